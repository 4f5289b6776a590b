//! Keeps a song's time, starts each note when it is due, and adds up those that are sounding.

use std::sync::Arc;

use super::{Note, Song};
use crate::audio::recipe::{BLOCK, Tone};
use crate::audio::{RATE, StereoSample};

/// Layers that may sound at once. Past that, the oldest are cut.
const TONES: usize = 48;
/// Seconds in the longest note.
const LONGEST: f64 = 60.0;
/// Seconds in which the intensity goes from 0 to 1, so that one which flickers does not break up the music.
const GLIDE: f64 = 2.0;
const BLOCK_SECONDS: f64 = BLOCK as f64 / RATE as f64;

/// The frames of a song. They end only if the song does not loop.
pub struct SongPlayer {
    song: Arc<Song>,
    loops: bool,
    /// An index into the song's order. It is past the end once the song is over.
    section: usize,
    bar: usize,
    beat: f64,
    /// The notes of this bar that have yet to start, the next one last.
    due: Vec<Note>,
    /// Oldest first.
    tones: Vec<Tone>,
    intensity: f64,
    wanted_intensity: f64,
    block: [StereoSample; BLOCK],
    /// How many frames of `block` it has given.
    given: usize,
}

impl SongPlayer {
    /// Plays the opening, and then the loop for ever.
    pub fn looping(song: &Arc<Song>, intensity: f32) -> Self {
        let mut player = Self {
            song: song.clone(),
            loops: true,
            section: 0,
            bar: 0,
            beat: 0.0,
            due: Vec::new(),
            tones: Vec::with_capacity(2 * TONES),
            intensity: exact(intensity),
            wanted_intensity: exact(intensity),
            block: [[0.0; 2]; BLOCK],
            given: BLOCK,
        };
        player.list_notes(0.0);
        player
    }

    /// Plays the opening and the loop once, at full intensity, and lets the last notes ring.
    pub fn once(song: &Arc<Song>) -> Self {
        Self { loops: false, ..Self::looping(song, 1.0) }
    }

    /// Glides to `intensity`. If `song` is a newer version, goes on in it from the same beat of the same bar.
    pub fn follow(&mut self, song: &Arc<Song>, intensity: f32) {
        self.wanted_intensity = exact(intensity);
        if Arc::ptr_eq(&self.song, song) {
            return;
        }
        // Sections may have been added or removed, so the place is the nearest section of the same name.
        let name = self.song.order.get(self.section).map(|section| &section.name);
        let same = (0..song.order.len()).filter(|index| Some(&song.order[*index].name) == name);
        let moved = (self.section + song.order.len()).saturating_sub(self.song.order.len());
        let nearest = same.min_by_key(|index| (index.abs_diff(self.section), index.abs_diff(moved)));
        self.section = match nearest {
            Some(index) => index,
            None if name.is_some() && self.section < song.order.len() => self.section,
            // A song that has ended plays again, so that the change is heard.
            None => song.loop_start % song.order.len(),
        };
        (self.bar, self.beat) = (self.bar % song.order[self.section].bars, self.beat % song.beats);
        self.song = song.clone();
        self.list_notes(self.beat);
    }

    /// Lists the notes of this bar from the beat `from` on.
    fn list_notes(&mut self, from: f64) {
        let voices = self.song.order.get(self.section).into_iter().flat_map(|section| &section.voices);
        let notes = voices.flat_map(|voice| &voice[self.bar % voice.len()]);
        self.due.clear();
        self.due.extend(notes.filter(|note| note.start >= from));
        self.due.sort_by(|a, b| b.start.total_cmp(&a.start));
    }

    /// Moves on by one block, and starts the notes that fall in it.
    fn advance(&mut self) {
        let most = BLOCK_SECONDS / GLIDE;
        self.intensity = self.wanted_intensity.clamp(self.intensity - most, self.intensity + most);
        self.beat += self.song.pace(self.intensity) * BLOCK_SECONDS;
        self.start_due_notes();
        if self.beat >= self.song.beats {
            (self.bar, self.beat) = (self.bar + 1, self.beat - self.song.beats);
            if self.bar == self.song.order[self.section].bars {
                (self.section, self.bar) = (self.section + 1, 0);
            }
            if self.section == self.song.order.len() && self.loops {
                self.section = self.song.loop_start;
            }
            self.list_notes(0.0);
            self.start_due_notes();
        }
    }

    fn start_due_notes(&mut self) {
        while let Some(note) = self.due.pop_if(|note| note.start < self.beat) {
            let instrument = &self.song.instruments[note.instrument];
            let level = note.level * instrument.level(self.intensity);
            if level == 0.0 || self.tones.len() + instrument.layers.len() > 2 * TONES {
                continue;
            }
            let written = note.beats / self.song.pace(self.intensity);
            let seconds = (instrument.seconds.unwrap_or(written) + instrument.ring).min(LONGEST);
            let gains = instrument.gains.map(|gain| gain * level);
            let layers = instrument.layers.iter().zip(1..);
            self.tones.extend(layers.map(|(layer, seed)| Tone::new(layer, seed, seconds, note.ratio, gains)));
        }
    }

    fn next_block(&mut self) -> Option<()> {
        if self.section < self.song.order.len() {
            self.advance();
        } else if self.tones.is_empty() {
            return None;
        }
        let excess = self.tones.len().saturating_sub(TONES);
        self.tones[..excess].iter_mut().for_each(Tone::cut);
        (self.block, self.given) = ([[0.0; 2]; BLOCK], 0);
        self.tones.iter_mut().for_each(|tone| tone.add_to(&mut self.block));
        self.tones.retain(|tone| !tone.is_over());
        Some(())
    }
}

impl Iterator for SongPlayer {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        if self.given == BLOCK {
            self.next_block()?;
        }
        self.given += 1;
        Some(self.block[self.given - 1])
    }
}

/// `intensity` as it was written, so that a script's 0.7 reaches an instrument's 0.7 in spite of rounding.
fn exact(intensity: f32) -> f64 {
    (f64::from(intensity) * 1e6).round() / 1e6
}
