//! The newest store of a running game, on its way to the game's save.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::disk::saves::Saves;
use crate::model::data::Store;

/// Any thread may write with it. Handing it a store never waits for the disk.
pub struct Saver {
    waiting: Mutex<Option<Store>>,
    /// The save, and why it could not be written the last time.
    file: Mutex<(Saves, Option<String>)>,
}

impl Saver {
    /// One that writes to `saves`.
    pub fn new(saves: Saves) -> Self {
        Self { waiting: Mutex::new(None), file: Mutex::new((saves, None)) }
    }

    /// Has `store` written next, in place of any that is still waiting.
    pub fn set(&self, store: Store) {
        *lock(&self.waiting) = Some(store);
    }

    /// Takes `store` as already saved, so that only later changes to it are written.
    pub fn adopt(&self, store: Store) {
        lock(&self.file).0.adopt(store);
    }

    /// What the save holds now, if it can be read and has all that was handed over.
    #[cfg(not(desktop))]
    pub fn on_disk(&self) -> Option<Store> {
        lock(&self.file).0.on_disk().filter(|_| !self.has_work())
    }

    /// Whether a store is waiting.
    pub fn has_work(&self) -> bool {
        lock(&self.waiting).is_some()
    }

    /// Writes the store that is waiting, and returns lines for the player about anything that went wrong. After a
    /// failure the store waits again, since a full disk or a locked file may be freed.
    pub fn write(&self) -> Vec<String> {
        let (saves, last_failure) = &mut *lock(&self.file);
        let Some(store) = lock(&self.waiting).take() else { return Vec::new() };
        let failure = saves.write(&store).err();
        if failure.is_some() {
            lock(&self.waiting).get_or_insert(store);
        }
        // A script may store something in every cycle, so the same failure is told only once.
        let is_new = std::mem::replace(last_failure, failure.clone()) != failure;
        saves.take_notices().into_iter().chain(failure.filter(|_| is_new)).collect()
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
