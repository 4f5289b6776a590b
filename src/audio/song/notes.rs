//! From the text of one voice, such as `c4 e4:0.5 g4 .:2 | x.x. x ~:2`, to its notes.

use super::{Note, Voice};
use crate::audio::fields::Mistake;
use crate::audio::recipe::hertz;
use crate::model::text::quoted;

/// Beats in the shortest note, rest or drum step.
const SHORTEST: f64 = 1.0 / 32.0;
/// Notes in a chord.
const CHORD: usize = 8;

/// Reads one voice out of the text of its file, so that each mistake has its exact place.
pub struct VoiceReader<'a> {
    file: &'a str,
    instrument: usize,
    name: &'a str,
    /// Beats in a bar.
    beats: f64,
    bars: Voice,
    /// The notes that a `~` would lengthen: their bar, and how many they are at the end of it.
    last: (usize, usize),
}

impl<'a> VoiceReader<'a> {
    /// For the instrument that has this index and `name`, in a song with `beats` in a bar.
    pub fn new(file: &'a str, instrument: usize, name: &'a str, beats: f64) -> Self {
        Self { file, instrument, name, beats, bars: Vec::new(), last: (0, 0) }
    }

    /// Adds the bars in `text`, which is a part of the file.
    pub fn read(&mut self, text: &'a str) -> Result<(), Mistake> {
        for line in text.lines() {
            // A sharp has a letter before it, and a comment does not.
            let is_comment = |at: &usize| !line[..*at].ends_with(char::is_alphabetic);
            let end = line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len());
            let line = line[..end].trim().trim_matches('|');
            line.split('|').filter(|bar| !bar.is_empty()).try_for_each(|bar| self.bar(bar))?;
        }
        Ok(())
    }

    /// All that it has read.
    pub fn finish(self) -> Voice {
        self.bars
    }

    fn bar(&mut self, text: &'a str) -> Result<(), Mistake> {
        self.bars.push(Vec::new());
        let (mut start, mut beats) = (0.0, 1.0);
        for word in text.split_whitespace() {
            let (sound, written) = word.split_once(':').map_or((word, None), |(sound, length)| (sound, Some(length)));
            if let Some(written) = written {
                let wanted = "must have a length in beats of 1/32 or more, such as c4:2, c4:0.5 or c4:1/3";
                beats = length(written).ok_or_else(|| self.mistake(word, format!("{} {wanted}", quoted(word))))?;
            }
            self.sound(sound, start, beats).map_err(|cause| self.mistake(word, format!("{} {cause}", quoted(word))))?;
            start += beats;
        }
        if (start - self.beats).abs() < 1e-6 {
            return Ok(());
        }
        let (number, found, shown) = (self.bars.len(), (start * 1e6).round() / 1e6, quoted(text.trim()));
        let hint = match text.split_whitespace().next() {
            None => "; write a bar's rest as .:".to_owned() + &self.beats.to_string(),
            Some(word) if is_drumming(word) && word.len() > 4 => "; put a space between one beat and the next".into(),
            Some(_) if text.contains(':') => "; a note with no length is as long as the one before it".into(),
            Some(_) => String::new(),
        };
        let (name, wanted, unit) = (self.name, self.beats, if found == 1.0 { "beat" } else { "beats" });
        Err(self.mistake(text, format!("bar {number} of {name} has {found} {unit}, not {wanted}: {shown}{hint}")))
    }

    /// Adds what one word plays, from `start` and for `beats`.
    fn sound(&mut self, word: &str, start: f64, beats: f64) -> Result<(), String> {
        let (instrument, bar) = (self.instrument, self.bars.len() - 1);
        let note = Note { instrument, start, beats, ratio: 1.0, level: 1.0 };
        if word == "~" {
            if bar == 0 && start == 0.0 {
                return Err("holds the note before it, but this is the first".into());
            }
            self.bars[self.last.0].iter_mut().rev().take(self.last.1).for_each(|held| held.beats += beats);
        } else if word.eq_ignore_ascii_case("rest") {
            self.last = (bar, 0);
        } else if is_drumming(word) {
            let step = beats / word.len() as f64;
            if step < SHORTEST {
                return Err("has steps of less than 1/32 of a beat".into());
            }
            let hits = word.bytes().enumerate().filter(|(_, hit)| *hit != b'.');
            self.bars[bar].extend(hits.map(|(index, hit)| {
                let level = if hit.eq_ignore_ascii_case(&b'o') { 0.5 } else { 1.0 };
                Note { start: start + step * index as f64, beats: step, level, ..note }
            }));
            self.last = (bar, usize::from(!word.ends_with('.')));
        } else {
            let wanted =
                "is not a note such as c4, f#3 or eb5, a chord such as c4+e4, a drum's x or o, a rest (.) or ~";
            let pitches = word.split('+').map(hertz).collect::<Option<Vec<_>>>().ok_or(wanted)?;
            if pitches.len() > CHORD {
                return Err(format!("has more than the {CHORD} notes that a chord may"));
            }
            self.bars[bar].extend(pitches.iter().map(|pitch| Note { ratio: pitch / 440.0, ..note }));
            self.last = (bar, pitches.len());
        }
        Ok(())
    }

    /// A mistake in `part` of the file.
    fn mistake(&self, part: &str, message: String) -> Mistake {
        Mistake { at: part.as_ptr().addr().checked_sub(self.file.as_ptr().addr()), message }
    }
}

/// Whether `word` is made of hits and rests.
fn is_drumming(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| "xXoO.".contains(letter))
}

/// The beats in `2`, `0.5` or `1/3`.
fn length(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|beats| (SHORTEST..1e6).contains(beats))
}
