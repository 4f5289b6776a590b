//! Saves and settings in a browser.
//!
//! They are the desktop's own files, in a data folder that Emscripten keeps in memory. The page fills that folder from
//! the browser's storage, and is handed each file that changes.

use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, Instant};

use super::messages::PageCommand;
use crate::disk::home::Home;
use crate::disk::saves::Saves;
use crate::model::data::Store;

/// A game may store something in every cycle, so its save is written at most this often.
const SAVE_PERIOD: Duration = Duration::from_secs(1);

/// The data folder, and the save of the open game.
pub struct Storage {
    /// The folder.
    pub home: Home,
    /// The text of each file that the browser is known to have, by its path in the folder.
    known: BTreeMap<String, String>,
    saves: Option<Saves>,
    unsaved: Option<Store>,
    last_save: Option<Instant>,
}

impl Default for Storage {
    fn default() -> Self {
        Self { home: Home::at("/browser"), known: BTreeMap::new(), saves: None, unsaved: None, last_save: None }
    }
}

impl Storage {
    /// Takes in a file from the browser's storage.
    pub fn receive(&mut self, path: String, text: String) {
        let file = self.home.path().join(&path);
        // A name that cannot be a file is none of ours.
        if file.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok()) && fs::write(file, &text).is_ok() {
            self.known.insert(path, text);
        }
    }

    /// Opens the save called `name`. Returns its store, and lines for the player about anything wrong with it.
    pub fn open(&mut self, name: &str) -> (Store, Vec<String>) {
        let (saves, store, damage) = Saves::open(&self.home, &name.into());
        self.saves = Some(saves);
        (store, damage)
    }

    /// Has `store` written by a later [`Storage::write`].
    pub fn save(&mut self, store: Store) {
        self.unsaved = Some(store);
    }

    /// Whether a store is waiting, and the last was written long enough ago.
    pub fn is_due(&self) -> bool {
        self.unsaved.is_some() && self.last_save.is_none_or(|then| then.elapsed() >= SAVE_PERIOD)
    }

    /// Writes the store that is waiting, and returns lines for the player about anything that went wrong.
    pub fn write(&mut self) -> Vec<String> {
        let (Some(saves), Some(store)) = (&mut self.saves, self.unsaved.take()) else { return Vec::new() };
        self.last_save = Some(Instant::now());
        let failure = saves.write(&store).err();
        saves.take_notices().into_iter().chain(failure).collect()
    }

    /// The commands that store each file which has changed. The browser replaces a file whole, so it needs no backups.
    pub fn changes(&mut self) -> Vec<PageCommand> {
        let saves = fs::read_dir(self.home.path().join("saves")).into_iter().flatten().flatten();
        let saves = saves.map(|file| format!("saves/{}", file.file_name().display()));
        let mut commands = Vec::new();
        for path in saves.filter(|path| path.ends_with(".json")).chain(["settings.toml".into()]) {
            let Ok(text) = fs::read_to_string(self.home.path().join(&path)) else { continue };
            if self.known.insert(path.clone(), text.clone()).is_none_or(|known| known != text) {
                commands.push(PageCommand::Store { path, text });
            }
        }
        commands
    }
}
