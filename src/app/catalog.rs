//! What a shell gives the home screen to show.

use std::path::PathBuf;
use std::time::Duration;

use super::{GameChoice, HomePage};
use crate::model::scores::HighScore;
use crate::simulation::Setup;

/// The games, and which of them to show first.
#[derive(Default)]
pub struct Catalog {
    /// From left to right. There is at least one.
    pub games: Vec<CatalogGame>,
    /// The index of the one that was played last.
    pub selected: usize,
    /// The page to open.
    pub page: HomePage,
    /// Today in UTC, as `YYYY-MM-DD`.
    pub today: String,
    /// Where the player's own mods go, if anywhere.
    pub mods_folder: Option<String>,
}

/// One game on the home screen.
#[derive(Default)]
pub struct CatalogGame {
    /// How to open it, before any mod is ticked.
    pub choice: GameChoice,
    /// The name of its lowest folder.
    pub name: String,
    /// The name that its keys are saved under.
    pub keys_name: String,
    /// What its attract mode starts from.
    pub setup: Setup,
    /// The mods that can be laid over it, or None if its folders were given by the player and are fixed.
    pub mods: Option<Vec<CatalogMod>>,
    /// The names of those that are ticked, lowest first.
    pub ticked: Vec<String>,
    /// What is kept of it with those mods.
    pub saved: SavedPlay,
    /// What is kept of today's daily game.
    pub daily: SavedPlay,
}

/// What is kept of the games that were played with one save.
#[derive(Default)]
pub struct SavedPlay {
    /// The tables that have a score in them, the standard one first.
    pub tables: Vec<ScoreTable>,
    /// Whether one of those games can be continued.
    pub has_left_game: bool,
}

/// A mod that can be ticked.
#[derive(Clone, Default)]
pub struct CatalogMod {
    /// Its folder's name.
    pub name: String,
    /// A line about it, which may be empty.
    pub description: String,
    /// What `--mod` would be given.
    pub path: PathBuf,
    /// The script to edit first, if the mod is a folder of the player's own.
    pub script: Option<PathBuf>,
}

/// The high scores of one mode.
#[derive(Default)]
pub struct ScoreTable {
    /// The mode in words, or None for the standard table.
    pub mode: Option<String>,
    /// Best first, each with its recording if that is known.
    pub rows: Vec<(HighScore, Option<ReplayLink>)>,
}

/// A place in a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReplayLink {
    /// The recording.
    pub path: PathBuf,
    /// The cycle to start watching from.
    pub from: u64,
}

/// One line in the list of replays.
#[derive(Clone, Default)]
pub struct RecentGame {
    /// The game's title, or the file's name if that is not known.
    pub title: String,
    /// The coin that it began with, in a game with several modes.
    pub mode: Option<String>,
    /// What it scored, if it ended with a score.
    pub score: Option<i64>,
    /// Its length, if that is known.
    pub cycles: Option<u64>,
    /// How long ago its recording was last written.
    pub age: Duration,
    /// Where it is.
    pub link: ReplayLink,
}

/// A game with the mods that are ticked, ready to be tried.
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no home screen and no folders"))]
pub struct ModdedGame {
    /// What it starts from.
    pub setup: Setup,
    /// What is kept of it.
    pub saved: SavedPlay,
    /// The name that its keys are saved under.
    pub keys_name: String,
}
