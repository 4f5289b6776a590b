//! Notices saved files.
//!
//! It lists the folders a few times a second instead of asking the system for events. That works the same through
//! links, renames, network disks and folders that appear later, and a game has too few files for it to cost much.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::layer::Layer;
use super::reading::{Stamp, stamp};
use super::{GameFolders, warnings};
use crate::model::error::ScriptError;
use crate::model::sources::Sources;

const PERIOD: Duration = Duration::from_millis(50);
/// How many looks must find no further change before the files are read.
const SETTLED: u32 = 2;
/// An editor may empty a file or move it aside first, so those changes wait longer.
const SETTLED_AFTER_LOSS: u32 = 10;
/// Looks between two searches for files that the game does not use.
const LOOKS_BETWEEN_SEARCHES: u32 = 40;

/// The stamp of every file of a layer, or why its folder cannot be listed.
type LayerStamps = Result<BTreeMap<PathBuf, Stamp>, String>;
type Stamps = Vec<LayerStamps>;

/// A thread that watches a [`GameFolders`] until this is dropped.
pub struct Watcher {
    changes: Receiver<Sources>,
    warnings: Receiver<ScriptError>,
    /// The thread ends when this hangs up.
    _alive: Sender<()>,
}

/// What the thread knows.
struct Watch {
    folders: GameFolders,
    /// The files that the game was last given.
    known: Sources,
    /// The stamps at the last look, and when the files were last read.
    seen: Stamps,
    read: Stamps,
    /// Whether the files have been read, since they may have changed just before the watch began.
    checked: bool,
    /// Looks since the stamps last changed.
    quiet: u32,
    /// The warnings that hold now, and have been given.
    given: Vec<ScriptError>,
}

impl Watcher {
    pub(super) fn start(folders: GameFolders, known: Sources) -> Self {
        let ((report, changes), (warn, warnings)) = (mpsc::channel(), mpsc::channel());
        let (alive, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            let seen = stamps(&folders);
            let mut watch =
                Watch { folders, known, read: seen.clone(), seen, checked: false, quiet: 0, given: Vec::new() };
            let mut pause = PERIOD;
            while dropped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                watch.look();
                // A game with thousands of files is looked at less often, so that watching it takes little of a core.
                pause = (began.elapsed() * 10).clamp(PERIOD, PERIOD * 10);
                let read = watch.is_due();
                if read && let Some(sources) = watch.read_changes() {
                    report.send(sources).ok();
                }
                if read || (watch.quiet + 1).is_multiple_of(LOOKS_BETWEEN_SEARCHES) {
                    watch.new_warnings().into_iter().for_each(|warning| drop(warn.send(warning)));
                }
            }
        });
        Self { changes, warnings, _alive: alive }
    }

    /// The files, if they have changed and settled since the last call. It never waits.
    pub fn poll(&self) -> Option<Sources> {
        self.changes.try_iter().last()
    }

    /// What [`GameFolders::warnings`] has newly found, and any folder that has gone. It never waits.
    pub fn take_warnings(&self) -> Vec<ScriptError> {
        self.warnings.try_iter().collect()
    }
}

impl Watch {
    fn look(&mut self) {
        let now = stamps(&self.folders);
        self.quiet = if now == self.seen { self.quiet.wrapping_add(1) } else { 0 };
        self.seen = now;
    }

    fn is_due(&self) -> bool {
        let has_lost = |(seen, read): (&LayerStamps, &LayerStamps)| {
            let (Ok(seen), Ok(read)) = (seen, read) else { return seen != read };
            let empty = |path| seen.get(path).is_none_or(|(length, ..)| *length == 0);
            seen.keys().chain(read.keys()).any(|path| empty(path) && seen.get(path) != read.get(path))
        };
        (!self.checked || self.seen != self.read)
            && self.quiet >= if self.seen.iter().zip(&self.read).any(has_lost) { SETTLED_AFTER_LOSS } else { SETTLED }
    }

    /// The files, if they held still while they were read and differ from those that the game has.
    fn read_changes(&mut self) -> Option<Sources> {
        let mut sources = self.folders.read();
        if stamps(&self.folders) != self.seen {
            return None;
        }
        (self.read, self.checked) = (self.seen.clone(), true);
        for ((folder, known), stamps) in sources.folders.iter_mut().zip(&self.known.folders).zip(&self.read) {
            if stamps.is_err() {
                folder.clone_from(known);
            }
        }
        (sources != self.known).then(|| {
            self.known = sources.clone();
            sources
        })
    }

    fn new_warnings(&mut self) -> Vec<ScriptError> {
        let layers = self.folders.layers().iter().zip(&self.read);
        let lost = layers.filter_map(|(layer, stamps)| Some(warnings::folder_lost(layer, stamps.as_ref().err()?)));
        let now = lost.chain(self.folders.warnings(&self.known)).collect();
        let before = std::mem::replace(&mut self.given, now);
        self.given.iter().filter(|warning| !before.contains(warning)).cloned().collect()
    }
}

fn stamps(folders: &GameFolders) -> Stamps {
    let of_layer = |layer: &Layer| {
        if layer.path().is_some_and(|path| !path.is_dir()) {
            return Err("has been moved or deleted".into());
        }
        let entries = layer.entries()?.into_iter();
        Ok(entries.map(|entry| (entry.path, entry.metadata.as_ref().map(stamp).unwrap_or_default())).collect())
    };
    folders.layers().iter().map(of_layer).collect()
}

#[cfg(test)]
mod tests;
