//! What the app asks of a shell.

use std::path::PathBuf;

use super::{Capture, Picture, SettingChange};
use crate::model::cue::Cue;
use crate::model::data::Store;
use crate::model::display::Point;
use crate::model::keys::Bindings;

/// Something for the shell to do.
pub enum ShellCommand {
    /// Open the window, for a view of this size. It is asked once, and answered with `Resized`.
    OpenWindow { title: String, size: Point, fullscreen: bool },
    /// Change the window's title.
    SetTitle(String),
    /// Enter or leave fullscreen.
    SetFullscreen(bool),
    /// Show or hide the mouse's cursor over the window.
    ShowCursor(bool),
    /// Stop the screen from blanking, or let it blank again.
    KeepAwake(bool),
    /// Put this on the screen, in place of any picture that is still waiting.
    Paint(Picture),
    /// Play one cycle's sounds, from [`App::sounds`](super::App::sounds). It comes for every cycle, also with none.
    PlayCues(Vec<Cue>),
    /// Hold every sound where it is, or let them go on.
    PauseSound(bool),
    /// End every sound.
    StopSounds,
    /// Set the volume, from 0 to 1. No device is needed until it is above 0.
    SetVolume(f32),
    /// Write a line that a script printed to standard output.
    Print(String),
    /// Write a message to standard error.
    Log(String),
    /// Keep what the open game has stored.
    SaveStore(Store),
    /// Keep a setting that the player changed.
    SaveSetting(SettingChange),
    /// List the open game's actions in the settings file, where they can be edited.
    OfferKeys(Bindings),
    /// Keep a screenshot or a GIF.
    SaveCapture(Capture),
    /// Load something else. If that can be done, it is answered with `Closing` and then what was loaded.
    Open(Destination),
    /// End with this error, when the program ends.
    Fail(String),
    /// End the program. It is answered with `Closing`.
    Quit,
}

/// Something that the window can show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A game, to play.
    Game(GameChoice),
}

/// A game and its mods, as the command line names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameChoice {
    /// A built-in game or a folder.
    pub game: String,
    /// Lowest first.
    pub mods: Vec<PathBuf>,
}
