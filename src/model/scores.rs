//! Scores as the host knows them: what `lib.scores` keeps in the store.

use std::cmp::Reverse;

use super::data::{Data, Store};

/// How the store's key for a table of high scores begins. Each is a list of `{ score = N, name = "ABC" }`.
pub const HIGH_SCORES: &str = "high_scores";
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

/// The tables of high scores in `store`.
pub fn tables(store: &Store) -> Store {
    store.iter().filter(|(key, _)| is_table(key)).map(|(key, table)| (key.clone(), table.clone())).collect()
}

/// Whether the store keeps a table of high scores under `key`.
pub fn is_table(key: &str) -> bool {
    key.starts_with(HIGH_SCORES)
}

/// The mode whose table is under `key`, in words: "co op" for `high_scores_co_op`. None for the standard table.
#[cfg(desktop)]
pub fn mode(key: &str) -> Option<String> {
    let words = key.strip_prefix(HIGH_SCORES)?.replace('_', " ");
    Some(words.trim().to_owned()).filter(|words| !words.is_empty())
}

/// The tables and the last score in `store`.
pub fn only(store: &Store) -> Store {
    let scores = store.iter().filter(|(key, _)| is_table(key) || *key == LAST_SCORE);
    scores.map(|(key, data)| (key.clone(), data.clone())).collect()
}

/// The scores that the table `new` has and `old` had not.
pub fn gained(old: Option<&Data>, new: Option<&Data>) -> Vec<i64> {
    let mut gained: Vec<i64> = table(new).iter().map(|row| row.score).collect();
    for row in table(old) {
        gained.iter().position(|score| *score == row.score).map(|index| gained.remove(index));
    }
    gained
}

/// The high scores in `data`, best first. Whatever else it holds is left out.
pub fn table(data: Option<&Data>) -> Vec<HighScore> {
    let Some(Data::Table(rows)) = data else { return Vec::new() };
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
