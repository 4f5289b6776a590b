//! The games that the menu offers.

use crate::disk::{GameFolders, builtin};

/// The game that was launched, with its mods, and then every other built-in game, with none.
pub struct Shelf {
    launched: GameFolders,
    names: Vec<String>,
    /// The place of the game that is open.
    pub current: usize,
}

impl Shelf {
    /// A shelf on which `launched` is open.
    pub fn new(launched: GameFolders) -> Self {
        // The slash tells a folder from the built-in game that it may be a copy of.
        let first = launched.given_folder().map_or_else(|| launched.name().to_owned(), |folder| format!("{folder}/"));
        let others = builtin::games().into_iter().filter(|name| *name != first).map(String::from);
        let names = [first.clone()].into_iter().chain(others).collect();
        Self { launched, names, current: 0 }
    }

    /// What each game is called.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The places of the games that are not open.
    pub fn others(&self) -> Vec<usize> {
        (0..self.names.len()).filter(|place| *place != self.current).collect()
    }

    /// The folders of the game at `place`.
    pub fn folders(&self, place: usize) -> Result<GameFolders, String> {
        match self.names.get(place).filter(|_| place > 0) {
            Some(name) => GameFolders::open(name, &[]),
            None => Ok(self.launched.clone()),
        }
    }
}
