//! Scores as the host knows them: what `lib.scores` keeps in the store, and what is noted beside each recording.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::data::{Data, Store};

/// The store's key for the table of high scores: a list of `{ score = N, name = "ABC" }`.
const HIGH_SCORES: &str = "high_scores";
/// The store's key for `{ score = N }` of the game that ended last, whether or not it earned a place.
pub const LAST_SCORE: &str = "last_score";
/// The most rows that are read of a table.
const MOST_ROWS: usize = 100;

/// One place in a table of high scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    /// Above 0.
    pub score: i64,
    /// The player's initials.
    pub name: String,
}

/// What happened in one recording.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The game's title, with its mods.
    pub title: String,
    /// The date, if this was a daily game.
    pub daily: Option<String>,
    /// The length of the recording.
    pub cycles: u64,
    /// The games that ended with a score, in order.
    pub finishes: Vec<Finish>,
}

/// One game within a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// What it scored.
    pub score: i64,
    /// Whether that is in the table of high scores.
    pub placed: bool,
    /// The cycle of the recording at which it began.
    pub from: u64,
    /// The cycle at which it ended.
    pub to: u64,
}

/// The high scores in `store`, best first. Whatever else is kept under their key is left out.
pub fn table(store: &Store) -> Vec<HighScore> {
    let Some(Data::Table(rows)) = store.get(HIGH_SCORES) else { return Vec::new() };
    let high_score = |(_, row): &(Data, Data)| {
        let name = match field(row, "name") {
            Some(Data::Text(name)) => String::from_utf8_lossy(name).into_owned(),
            _ => String::new(),
        };
        Some(HighScore { score: score_of(row).filter(|score| *score > 0)?, name })
    };
    let mut table: Vec<HighScore> = rows.iter().filter_map(high_score).collect();
    table.sort_by_key(|row| Reverse(row.score));
    table.truncate(MOST_ROWS);
    table
}

/// The `score` field of a table, rounded down.
pub fn score_of(row: &Data) -> Option<i64> {
    match field(row, "score")? {
        Data::Integer(score) => Some(*score),
        Data::Number(score) => Some(score.floor() as i64),
        _ => None,
    }
}

fn field<'a>(table: &'a Data, name: &str) -> Option<&'a Data> {
    let Data::Table(pairs) = table else { return None };
    pairs.iter().find(|(key, _)| matches!(key, Data::Text(key) if key == name.as_bytes())).map(|(_, value)| value)
}
