//! What the home screen remembers: the game that was played last, and the mods that are ticked.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::home::Home;
use super::json_file::{self, Format};

/// The contents of `selection.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The name of a built-in game.
    pub last_game: String,
    /// For each game, the names of its ticked mods, lowest first.
    pub mods: BTreeMap<String, Vec<String>>,
}

impl Format for Selection {}

impl Selection {
    /// Reads the file. With none, nothing is selected.
    pub fn load(home: &Home) -> Result<Self, String> {
        json_file::read(&path(home)).map(Option::unwrap_or_default)
    }

    /// Makes a change in the file. One that cannot be read is left as it is.
    pub fn change(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let old = Self::load(home)?;
        let mut new = old.clone();
        change(&mut new);
        if new == old { Ok(()) } else { json_file::write(&path(home), &new) }
    }
}

fn path(home: &Home) -> PathBuf {
    home.path().join("selection.json")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn version_1_opens_and_a_file_that_is_newer_or_damaged_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let sample = include_str!("../../tests/samples/selection-1.json");
        fs::write(path(&home), format!("\u{feff}{}", sample.replace('\n', "\r\n"))).unwrap();
        Selection::change(&home, |selection| selection.last_game = "swarm".into()).unwrap();
        let Selection { last_game, mods } = Selection::load(&home).unwrap();
        assert_eq!((last_game.as_str(), mods["asteroids"].join(" ")), ("swarm", "shield boss".into()));
        for text in [sample.replace("1,", "2,"), "{ \"version\": 1, ".into()] {
            fs::write(path(&home), &text).unwrap();
            assert!(
                Selection::change(&home, |selection| selection.mods.clear()).unwrap_err().contains("selection.json")
            );
            assert_eq!(fs::read_to_string(path(&home)).unwrap(), text);
        }
    }
}
