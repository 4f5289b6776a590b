//! What scripts ask to be heard.

use serde::{Deserialize, Serialize};

/// The track that `sound.music` has asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music {
    /// As in a [`Cue`].
    pub name: String,
    /// From 0 to 1.
    pub volume: f32,
    /// From 0 to 1: which of a song's instruments play, and how fast.
    pub intensity: f32,
}

/// One call of `sound.play` or `sound.sustain` in one cycle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// One of [`Sources::sound_names`](super::sources::Sources::sound_names).
    pub name: String,
    /// From -1 (the left edge) to 1 (the right edge).
    pub pan: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// The playback rate, from 0.25 to 4.
    pub pitch: f32,
    /// Whether it loops for as long as every cycle repeats the cue.
    pub sustain: bool,
}
