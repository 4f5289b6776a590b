//! Notices saved files.
//!
//! It lists the folders a few times a second instead of asking the system for events. That works the same through
//! links, renames, network disks and folders that appear later, and a game has too few files for it to cost much.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use super::GameFolders;
use crate::model::sources::Sources;

const PERIOD: Duration = Duration::from_millis(50);
/// How many looks must find no further change before the files are read.
const SETTLED: u32 = 3;
/// An editor may empty a file or move it aside first, so those changes wait longer.
const SETTLED_AFTER_LOSS: u32 = 10;

/// Each file's length, and what else changes when it is saved.
type Stamps = BTreeMap<PathBuf, (u64, Option<SystemTime>, i64)>;

/// A thread that watches a [`GameFolders`] until this is dropped.
pub struct Watcher {
    changes: Receiver<Sources>,
    _leash: Sender<()>,
}

fn stamps(folders: &GameFolders) -> Option<Stamps> {
    let stamp = |metadata: std::fs::Metadata| {
        // A copy that keeps the old time and length still moves the time of the last change of status.
        #[cfg(unix)]
        let status = std::os::unix::fs::MetadataExt::ctime_nsec(&metadata);
        #[cfg(not(unix))]
        let status = 0;
        (metadata.len(), metadata.modified().ok(), status)
    };
    Some(
        folders
            .entries()?
            .into_iter()
            .map(|entry| (entry.path, entry.metadata.map(stamp).unwrap_or_default()))
            .collect(),
    )
}

impl Watcher {
    pub(super) fn start(folders: GameFolders, mut known: Sources) -> Self {
        let ((report, changes), (leash, dropped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut seen = stamps(&folders).unwrap_or_default();
            // The files may have changed between being read and being watched, so they are read once regardless.
            let (mut read, mut first, mut quiet) = (seen.clone(), true, 0);
            while dropped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let Some(now) = stamps(&folders) else { continue };
                quiet = if now == seen { u32::saturating_add(quiet, 1) } else { 0 };
                seen = now;
                let empty = |stamps: &Stamps, path| stamps.get(path).is_none_or(|(length, ..)| *length == 0);
                let loss =
                    seen.keys().chain(read.keys()).any(|path| empty(&seen, path) && seen.get(path) != read.get(path));
                if (first || seen != read) && quiet >= if loss { SETTLED_AFTER_LOSS } else { SETTLED } {
                    let sources = folders.read();
                    if stamps(&folders).as_ref() == Some(&seen) {
                        (read, first) = (seen.clone(), false);
                        if sources != known {
                            known = sources.clone();
                            report.send(sources).ok();
                        }
                    }
                }
            }
        });
        Self { changes, _leash: leash }
    }

    /// The files, if they have changed and settled since the last call. It never waits.
    pub fn poll(&self) -> Option<Sources> {
        self.changes.try_iter().last()
    }
}

#[cfg(test)]
mod tests;
