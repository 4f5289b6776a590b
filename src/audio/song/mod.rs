//! Songs: instruments and notes in TOML, synthesised as they play. `docs/songs.md` explains the format.

mod notes;
mod parse;
mod player;

use std::sync::Arc;

pub use self::parse::{is_song, parse};
pub use self::player::SongPlayer;
use super::RATE;
use super::looping::Looping;
use super::recipe::Layer;
use super::sound::{Format, Room, Sound};

/// A song whose every value is in range.
pub struct Song {
    /// Beats in a minute, at the least intensity and at the most.
    tempo: [f64; 2],
    /// Beats in a bar.
    beats: f64,
    instruments: Vec<Instrument>,
    /// The opening and then the loop: at least one section.
    order: Vec<Section>,
    /// Where in `order` the loop starts. That is past its end if the song plays once.
    loop_start: usize,
}

struct Instrument {
    layers: Vec<Arc<Layer>>,
    /// How long each note sounds, if that is not its written length.
    seconds: Option<f64>,
    /// Seconds that a note sounds beyond that.
    ring: f64,
    /// The gain of each side.
    gains: [f64; 2],
    /// The intensity at which it is silent, and the one at which it is heard in full.
    intensity: [f64; 2],
}

/// One entry of the order: a pattern, or several that play together.
struct Section {
    name: String,
    bars: usize,
    /// The bars of each one divide the section's evenly.
    voices: Vec<Arc<Voice>>,
}

/// What one instrument plays in one pattern: the notes that start in each bar.
type Voice = Vec<Vec<Note>>;

#[derive(Clone, Copy)]
struct Note {
    /// An index into the song's instruments.
    instrument: usize,
    /// Beats from the start of its bar.
    start: f64,
    /// Its length, which may run into later bars.
    beats: f64,
    /// Its pitch over that of a4.
    ratio: f64,
    level: f64,
}

impl Song {
    /// Beats in a second.
    fn pace(&self, intensity: f64) -> f64 {
        (self.tempo[0] + (self.tempo[1] - self.tempo[0]) * intensity) / 60.0
    }
}

impl Instrument {
    /// How much of it is heard, from 0 to 1.
    fn level(&self, intensity: f64) -> f64 {
        match self.intensity {
            [silent, full] if silent == full => f64::from(intensity >= full),
            [silent, full] => ((intensity - silent) / (full - silent)).clamp(0.0, 1.0),
        }
    }
}

/// The opening and one round of the loop at full intensity, for when a song is played as a sound.
pub fn render(song: &Arc<Song>, room: &mut Room) -> Result<Sound, String> {
    let [opening, whole] = [&song.order[..song.loop_start], &song.order]
        .map(|sections| sections.iter().map(|section| section.bars as f64).sum::<f64>() * song.beats / song.pace(1.0));
    room.check(whole)?;
    let [start, end] = [opening, whole].map(|seconds| (seconds * f64::from(RATE)).round() as u64);
    let looping = Looping { start, end: Some(end), ..Looping::default() };
    // Instruments add up, and the mix's limiter deals with whatever is over 1.
    room.collect(&Format { peak: 4.0, looping, ..Format::default() }, SongPlayer::once(song))
}
