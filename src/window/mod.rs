//! The window: a game or a recording on screen, with its keys, menus and tools.
//!
//! Three threads keep out of each other's way. The main one only stamps and forwards the desktop's events, so a
//! press gets its time at once. The stage runs the cycles. The painter draws the newest picture and drops the rest.

mod desk;
mod gamepad;
mod inspector;
mod keyboard;
mod menu;
mod overlay;
mod play;
mod stage;
mod timing;
mod viewer;

use std::fs::File;

use crate::desktop::{self, Renderer};
use crate::disk::GameFolders;
use crate::simulation::Recording;

/// How the window starts, whatever it shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// What puts the picture on the screen.
    pub renderer: Renderer,
    /// Whether to start silent.
    pub mute: bool,
    /// Whether to start on the whole screen.
    pub fullscreen: bool,
}

/// What to play, and how.
pub struct PlayOptions {
    /// The game and its mods.
    pub folders: GameFolders,
    /// The first coin, if not the game's own.
    pub coin: Option<String>,
    /// The seed, if not a random one.
    pub seed: Option<u64>,
    /// Where to record, besides the data folder.
    pub record: Option<File>,
    /// How the window starts.
    pub look: Look,
}

/// Plays a game until the player leaves. Call it once, on the main thread.
pub fn play(options: PlayOptions) -> Result<(), String> {
    let without = "`flyers run GAME --frames N` plays a game with no window";
    desktop::run(options.look.renderer, without, |link| {
        let play = play::Play::start(options, &link);
        stage::run(play, &link);
    })
}

/// Shows a recording until the viewer leaves. Call it once, on the main thread.
pub fn show_replay(recording: Recording, look: Look) -> Result<(), String> {
    let without = "`flyers replay FILE --verify` and `flyers run` need no window";
    desktop::run(look.renderer, without, move |link| {
        let viewer = viewer::Viewer::start(recording, look, &link);
        stage::run(viewer, &link);
    })
}
