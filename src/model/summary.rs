//! What is noted beside each recording: the games in it, and whether the last can be continued.

use serde::{Deserialize, Serialize};

/// What happened in one recording.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The game's title, with its mods.
    pub title: String,
    /// The date, if this was a daily game.
    pub daily: Option<String>,
    /// The length of the recording.
    pub cycles: u64,
    /// The games that were begun, in order.
    pub games: Vec<PlayedGame>,
    /// How the last of them stands.
    pub standing: Standing,
}

/// Whether the end of a recording is in the middle of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It is on the title screen, or its game has ended.
    #[default]
    Over,
    /// It has no title screen, and none of its keys has been pressed.
    Untouched,
    /// A game has begun and not ended.
    InProgress,
}

/// One game within a recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// The coin that it began with, unless that is the first one.
    pub mode: Option<String>,
    /// The cycle of the recording at which it began.
    pub from: u64,
    /// The cycle at which it ended or was left.
    pub to: u64,
    /// What it scored, if it ended with a score.
    pub score: Option<i64>,
    /// The store's key for the table of high scores in which that earned a place.
    pub table: Option<String>,
}
