//! The window: its loop, its pacing and its overlays.

mod gamepad;

use std::fs::File;

use crate::arcade::Recording;
use crate::disk::Stack;

/// How the picture reaches the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Renderer {
    /// `pixels` on a real GPU, and `software` otherwise
    Auto,
    /// Through the GPU
    Pixels,
    /// Without one
    Software,
}

/// How the window opens.
pub struct Look {
    /// How the picture reaches the screen.
    pub renderer: Renderer,
    /// Whether the sound starts off.
    pub mute: bool,
    /// Whether it starts on the whole screen.
    pub fullscreen: bool,
}

/// What to play.
pub struct PlayOptions {
    /// The game and its mods.
    pub stack: Stack,
    /// The first coin, if it is not the game's own.
    pub coin: Option<String>,
    /// The seed, if it is not to be random.
    pub seed: Option<u64>,
    /// Where to record, besides the recordings that are always kept.
    pub record: Option<File>,
    /// How the window opens.
    pub look: Look,
}

/// Plays a game in the window.
pub fn play(_: PlayOptions) -> Result<(), String> {
    Err("this build has no window yet; use `flyers run`".into())
}

/// Shows a recording in the window.
pub fn show_replay(_: Recording, _: Look) -> Result<(), String> {
    Err("this build has no window yet; use --verify".into())
}
