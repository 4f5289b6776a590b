//! What the app asks of a shell.

use std::path::PathBuf;

use super::{Capture, Picture, ReplayLink, SettingChange};
use crate::disk::TestAim;
use crate::model::cue::{Cue, Music};
use crate::model::data::Store;
use crate::model::display::Point;
use crate::model::error::ScriptError;
use crate::model::image::Image;
use crate::model::keys::Bindings;
use crate::model::sources::FileId;
use crate::model::summary::Summary;
use crate::net::{Link, NetCommand};
use crate::simulation::Recorder;

/// Something for the shell to do.
pub enum ShellCommand {
    /// Something that each platform does in its own way.
    Platform(PlatformCommand),
    /// Play one cycle's sounds, from [`App::sounds`](super::App::sounds). It comes for every cycle, also with none.
    PlayCues(Vec<Cue>),
    /// Loop this track, or none. The same track again does not restart.
    PlayMusic(Option<Music>),
    /// Hold every sound where it is, or let them go on.
    PauseSound(bool),
    /// End every sound but the music.
    StopSounds,
    /// Set the volume and the music's share of it, each from 0 to 1. No device is needed until `all` is above 0.
    SetVolume { all: f32, music: f32 },
    /// Keep what the open game has stored.
    SaveStore(Store),
    /// Take this as what the open game had stored when it was left, so that only later changes are kept.
    AdoptStore(Store),
    /// Note whether the open game is the one that it looks like, and so has that one's save from now on.
    ShareSave(bool),
    /// Keep what the open game's recording holds so far, for the list of replays.
    SaveSummary(Summary),
    /// Keep the keys that the player gave to an action of `game`. None means the game's own.
    SaveKeys { game: String, action: String, keys: Option<Vec<String>> },
    /// Keep a setting that the player changed.
    SaveSetting(SettingChange),
    /// List the open game's actions in the settings file, where they can be edited. The names are all that it may bind.
    OfferKeys(Bindings, Vec<String>),
    /// Keep the recording of an online game that has been joined: `so_far`, and then what `recorder` writes. It is
    /// answered with `KeysLoaded`, for the game whose keys are saved under `keys_name`.
    KeepJoinedGame { so_far: Vec<u8>, recorder: Recorder, keys_name: String },
    /// Hand the player the recording so far. Only a page asks for this.
    SaveRecording,
    /// Keep a screenshot or a GIF.
    SaveCapture(Capture),
}

/// Something for the desktop or the browser to do.
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no home screen and no folders"))]
pub enum PlatformCommand {
    /// Change the window.
    Window(WindowCommand),
    /// Put this on the screen, in place of any picture that is still waiting.
    Paint(Picture),
    /// Write a line that a script printed to standard output.
    Print(String),
    /// Write a message to standard error.
    Log(String),
    /// Show a mistake at its line, in the editor of a page.
    #[cfg_attr(desktop, expect(dead_code, reason = "only a page has an editor"))]
    Mark { error: Box<ScriptError>, is_warning: bool },
    /// Read the clipboard. It is answered with `Pasted`.
    Paste,
    /// Put this text on the clipboard.
    Copy(String),
    /// Work with the connections of an online game.
    Net(NetCommand),
    /// Work with the games and mods on this machine.
    Arcade(ArcadeCommand),
    /// Load something else. If that can be done, it is answered with `Closing` and then what was loaded.
    Open(Destination),
    /// End with this error, when the program ends.
    Fail(String),
    /// End the program. It is answered with `Closing`.
    Quit,
}

/// A change to the window.
#[derive(Clone, Debug, PartialEq)]
pub enum WindowCommand {
    /// Open it, for a view of this size. It is asked once, and answered with `Resized`.
    Open { title: String, view: ViewSize, fullscreen: bool },
    /// Give it the proportions of another view.
    Fit(ViewSize),
    /// Change its title.
    SetTitle(String),
    /// Give it a game's icon, or that of Flyers.
    SetIcon(Option<Image>),
    /// Enter or leave fullscreen.
    SetFullscreen(bool),
    /// Show or hide the mouse's cursor over it.
    ShowCursor(bool),
    /// Stop the screen from blanking, or let it blank again.
    KeepAwake(bool),
    /// Let dead keys and a keyboard on the screen type, or no longer.
    TakeText(bool),
}

/// Something that needs the folders of games and mods.
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no home screen and no folders"))]
pub enum ArcadeCommand {
    /// Keep the names of the mods that are ticked for `game`.
    SaveMods { game: String, mods: Vec<String> },
    /// Read a game with these mods, once everything so far has been saved. It is answered with `ModsLoaded`.
    LoadMods(GameChoice),
    /// Write a new mod of `game`, tick it, and show the page of mods again. It is answered with `ModWritten`. An empty
    /// name is made up.
    NewMod { game: String, name: String },
    /// Show this folder in the system's file manager.
    ShowFolder(PathBuf),
    /// Open this file in the user's editor.
    EditFile(PathBuf),
    /// List the recent games. It is answered with `RecentGamesListed`.
    ListRecentGames,
    /// Write the recording so far into the topmost mod, with a test that plays it.
    WriteTest(TestAim),
    /// Open this line of the open game's file in the user's editor.
    EditLine(FileId, u32),
}

impl From<PlatformCommand> for ShellCommand {
    fn from(command: PlatformCommand) -> Self {
        Self::Platform(command)
    }
}

impl From<WindowCommand> for ShellCommand {
    fn from(command: WindowCommand) -> Self {
        PlatformCommand::Window(command).into()
    }
}

impl From<ArcadeCommand> for ShellCommand {
    fn from(command: ArcadeCommand) -> Self {
        PlatformCommand::Arcade(command).into()
    }
}

/// What opening a game does about one that was left in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// It starts a new game, and the other can still be continued.
    #[default]
    Afresh,
    /// It goes on with that game.
    Continue,
    /// It shows that game, and asks whether to go on with it.
    Offer,
}

/// Something that the window can show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A game, to play.
    Game(GameChoice, Start),
    /// The game that someone else hosts at this link.
    Online(Link),
    /// The home screen, open at this page.
    Home(HomePage),
    /// A recording, and the page to go back to from it.
    Recording { link: ReplayLink, back: HomePage },
    /// A game, a mod or a recording, whichever is at `path`. A mod that names no game is laid `over` this one.
    Path { path: PathBuf, over: GameChoice },
}

/// A page of the home screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no home screen and no folders"))]
pub enum HomePage {
    /// The games themselves.
    #[default]
    Games,
    /// The selected game's mods.
    Mods,
    /// One of its tables of high scores, counting from 0.
    Scores { table: usize },
    /// The recent games.
    Replays,
}

/// A game and its mods, as the command line names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameChoice {
    /// A built-in game or a folder.
    pub game: String,
    /// Lowest first.
    pub mods: Vec<PathBuf>,
    /// Some for the daily game.
    pub daily: Option<Daily>,
    /// Whether others can join it. It then has a save of its own.
    pub is_hosted: bool,
}

impl GameChoice {
    /// Whether `other` is the same game with the same mods.
    #[cfg(desktop)]
    pub fn has_folders_of(&self, other: &Self) -> bool {
        (&self.game, &self.mods) == (&other.game, &other.mods)
    }
}

/// The game that is the same for everyone on one date. It has a save of its own, and so a table of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    /// As `YYYY-MM-DD`.
    pub date: String,
    /// The coin that it starts with.
    pub coin: String,
}

impl Daily {
    /// The date's digits as one number, which `--seed` takes too.
    pub fn seed(&self) -> u64 {
        self.date.replace('-', "").parse().unwrap_or_default()
    }
}

/// What the size of a window depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewSize {
    /// In game pixels.
    pub size: Point,
    /// Whether it is shown only at whole multiples of that.
    pub pixel_art: bool,
}
