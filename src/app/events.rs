//! What a shell tells the app.

use std::path::PathBuf;

use super::{Catalog, GameChoice, HomePage, ModdedGame, RecentGame, Start};
use crate::model::data::Store;
use crate::model::display::Point;
use crate::model::error::ScriptError;
use crate::model::keys::Bindings;
use crate::model::sources::Sources;
use crate::model::summary::Summary;
use crate::net::NetEvent;
use crate::simulation::{LiveRecording, Recorder, Recording, Setup};

/// Something that happened outside the app.
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no home screen and no folders"))]
pub enum ShellEvent {
    /// Time has passed: the app does what is due and paints the result. `frames` have reached the screen so far.
    Tick { frames: u64 },
    /// A key, a mouse button or a gamepad button went down. A notch of the wheel is a press and a release.
    KeyDown(KeyPress),
    /// It came up.
    KeyUp(&'static str),
    /// A gamepad's stick, trigger or button is this far past its dead zone, from 0 to `FULL_TILT`.
    Tilt(&'static str, u8),
    /// The gamepad with this number, as in `pad2_south`, was unplugged.
    PadGone(usize),
    /// This text was pasted.
    Pasted(String),
    /// A file or a folder was dropped on the window.
    Dropped(PathBuf),
    /// The mouse is now over this pixel of the window.
    PointerMoved(Point),
    /// The window opened, or has a new size in pixels.
    Resized([u32; 2]),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window entered or left fullscreen, whoever asked for that.
    Fullscreen(bool),
    /// Work that the shell was doing succeeded or failed.
    Report(Result<String, String>),
    /// The shell has something else for the player to read.
    Remark(String),
    /// The shell found a likely mistake among the open game's files.
    Warning(Box<ScriptError>),
    /// The home screen is ready to be shown.
    HomeLoaded(Box<Catalog>),
    /// The answer to `LoadMods`.
    ModsLoaded(Result<Box<ModdedGame>, String>),
    /// The answer to `NewMod`, with the name that the mod has.
    ModWritten(String),
    /// The answer to `ListRecentGames`, newest first.
    RecentGamesListed(Vec<RecentGame>),
    /// A game is ready to be played.
    GameLoaded(Box<LoadedGame>),
    /// A recording is ready to be watched.
    RecordingLoaded(Box<LoadedRecording>),
    /// The platform is ready to connect to an online game.
    Joining,
    /// The answer to `KeepJoinedGame`: the keys that the player has chosen for that game.
    KeysLoaded(Bindings),
    /// Something happened to a connection of an online game.
    Net(NetEvent),
    /// The open game's files were saved, and are now these.
    FilesChanged(Sources),
    /// Another copy of the open game has saved, and these are now its tables of high scores.
    #[cfg_attr(all(desktop, not(test)), expect(dead_code, reason = "only a page hears of another copy's saves"))]
    ScoresChanged(Store),
    /// What is open is about to be closed or replaced, so this is the last chance to save.
    Closing,
}

impl ShellEvent {
    /// The report of work that failed for this `reason`.
    pub fn trouble(reason: String) -> Self {
        Self::Report(Err(reason))
    }
}

/// A key or a button going down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPress {
    /// Its place on the keyboard: a name that games bind, or one of the window's, such as `escape` or `f1`.
    pub name: &'static str,
    /// What it types in the player's layout, as if Ctrl and Cmd were up.
    pub text: String,
    /// Whether the system is only repeating a key that is held.
    pub repeat: bool,
    /// The modifiers that are down with it.
    pub modifiers: Modifiers,
}

/// Which modifier keys are down. AltGr is none of them, except where the system reports it as Ctrl and Alt together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Ctrl.
    pub ctrl: bool,
    /// Either Alt, or Option on a Mac.
    pub alt: bool,
    /// Cmd on a Mac, and the Windows key elsewhere.
    pub logo: bool,
}

impl KeyPress {
    /// The first press of a button that types nothing.
    pub fn button(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    /// Whether it is a shortcut, such as Ctrl+S. Ctrl makes none while it `is_ctrl_bound`, since people fire
    /// with it and press other keys meanwhile.
    #[cfg(any(test, not(desktop)))]
    pub fn is_shortcut(&self, is_ctrl_bound: bool) -> bool {
        let Modifiers { ctrl, alt, logo } = self.modifiers;
        logo || ctrl && !alt && !is_ctrl_bound && !self.name.ends_with("_ctrl")
    }

    /// Whether it is Ctrl+V or Cmd+V.
    pub fn asks_to_paste(&self) -> bool {
        // A shortcut goes by the letter on the key, and by the key's place in a layout with no Latin letters.
        let letter = if self.text.is_ascii() && !self.text.is_empty() { &self.text } else { self.name };
        (self.modifiers.ctrl || self.modifiers.logo) && !self.modifiers.alt && letter.eq_ignore_ascii_case("v")
    }

    /// What a game gets as typed text, which leaves out the letters of shortcuts such as Ctrl+S.
    pub fn typed(&self) -> &str {
        let Modifiers { ctrl, alt, logo } = self.modifiers;
        let alt_gr = ctrl && alt && !self.text.chars().all(|letter| letter.is_ascii_alphanumeric());
        if logo || ctrl && !alt_gr { "" } else { &self.text }
    }
}

/// A game's files, its save and the place for its recording.
#[derive(Default)]
pub struct LoadedGame {
    /// What was asked for.
    pub choice: GameChoice,
    /// The name of the game beneath all the mods.
    pub name: String,
    /// The name that its keys are saved under.
    pub keys_name: String,
    /// The folders that lie over the game, lowest first.
    pub mod_names: Vec<String>,
    /// All that the game starts from.
    pub setup: Setup,
    /// A recording that has been begun for `setup`, or that goes on from the game that was `left`.
    pub recorder: Option<Recorder>,
    /// A line that says where that recording is.
    pub recording_note: Option<String>,
    /// Whether it is kept, so that the game can be continued.
    pub is_kept: bool,
    /// How the game was asked to start.
    pub start: Start,
    /// The game to go on with, under the files and the keys of `setup`.
    pub left: Option<LeftGame>,
    /// A game that this one may be, whose save it would then have. The player is asked.
    pub same_game: Option<String>,
    /// Some if it is hosted: how friends join, and its recording for them to follow.
    pub hosted: Option<(Invitation, LiveRecording)>,
}

/// What friends need to join a game that this machine hosts.
#[derive(Clone, Default)]
pub struct Invitation {
    /// The link for the network that they are likeliest to be in.
    pub link: String,
    /// Those for this machine's other networks.
    #[cfg(desktop)]
    pub other_links: Vec<String>,
    /// The first link's QR code, by rows, in which true is dark.
    pub code: Vec<Vec<bool>>,
    /// Whether the link works only on this machine, so that friends need a tunnel.
    pub is_for_tunnel: bool,
    /// Whether a browser can play from the link.
    pub has_web_player: bool,
}

/// A game that was left in progress.
pub struct LeftGame {
    /// All of it.
    pub recording: Recording,
    /// What was noted of it.
    pub summary: Summary,
}

/// A recording, and how to show it.
pub struct LoadedRecording {
    /// All of it.
    pub recording: Recording,
    /// The cycle to start at.
    pub from: u64,
    /// The page of the home screen that leaving it returns to. With none, leaving ends the program.
    pub back: Option<HomePage>,
}
