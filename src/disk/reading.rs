//! Reads a game's files within the limits on their size.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::SystemTime;

use super::folder::{Entry, unreadable};
use crate::audio;
use crate::model::image;
use crate::model::limits;
use crate::model::sources::is_script;
use crate::model::sources::is_sheet_json;

/// Bytes at the start of a file that tell its format.
const HEAD: usize = 512;
/// Bytes from which a file that has not changed is shared and not read again. A smaller one may be saved twice
/// within one tick of the disk's clock.
const LARGE: u64 = 256 << 10;

/// A file's length, and what else changes when it is saved.
pub type Stamp = (u64, Option<SystemTime>, i64);

/// The stamp of the file that `metadata` describes.
pub fn stamp(metadata: &Metadata) -> Stamp {
    // A copy that keeps the old time and length still moves the time of the last change of status.
    #[cfg(unix)]
    let status = std::os::unix::fs::MetadataExt::ctime_nsec(metadata);
    #[cfg(not(unix))]
    let status = 0;
    (metadata.len(), metadata.modified().ok(), status)
}

/// The bytes that a game and its mods may still take.
pub struct Room(u64);

impl Default for Room {
    fn default() -> Self {
        Self(limits::SOURCES_SIZE)
    }
}

impl Room {
    /// Takes room for the file at `key`, if it is within its own limit and fits.
    pub fn take(&mut self, key: &str, size: u64) -> Result<(), String> {
        let (sort, limit) =
            if is_script(key) { ("a script", limits::SCRIPT_SIZE) } else { ("a file", limits::ASSET_SIZE) };
        if size > limit {
            return Err(format!("is too large: {sort} may have {} MB", limit >> 20));
        }
        let full = || format!("does not fit: a game and its mods may have {} MB", limits::SOURCES_SIZE >> 20);
        self.0 = self.0.checked_sub(size).ok_or_else(full)?;
        Ok(())
    }
}

/// Why a file is not in memory.
#[derive(Clone, Debug)]
pub enum Unread {
    /// It is of no format that can be loaded, as an artist's working file is. The game is whole without it.
    Format(String),
    /// The game lacks a file that it may need.
    Fault(String),
}

impl From<String> for Unread {
    fn from(cause: String) -> Self {
        Self::Fault(cause)
    }
}

/// The bytes of a file, or why it is not in memory.
pub type Reading = Result<Arc<[u8]>, Unread>;

/// Refuses a picture or sound whose first bytes, `head`, are of no format that can be loaded.
/// So an artist's working files take no memory, and stay out of recordings and bundles.
pub fn check_format(key: &str, head: &[u8]) -> Result<(), Unread> {
    match key.split_once('/') {
        Some(("sounds", _)) => audio::check_format(key, head),
        Some(("images", _)) if !is_sheet_json(key) => image::check_format(head),
        _ => Ok(()),
    }
    .map_err(Unread::Format)
}

/// The first bytes of `from`, enough for [`check_format`].
pub fn head(from: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    from.take(HEAD as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// The next `size` bytes of `from`, read straight into their place so that a large file is never in memory twice.
pub fn exactly(mut from: impl Read, size: u64) -> io::Result<Arc<[u8]>> {
    let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, size as usize).collect();
    from.read_exact(Arc::make_mut(&mut bytes))?;
    Ok(bytes)
}

/// Large files that are still in memory from an earlier read.
type Known = BTreeMap<PathBuf, (Stamp, Weak<[u8]>)>;

/// Reads files on disk. Its copies share what they have read.
#[derive(Clone, Debug, Default)]
pub struct Reader(Arc<Mutex<Known>>);

impl Reader {
    /// What `entry` holds, if it is within its own limit and the `room` that the game has left.
    pub fn read(&self, entry: &Entry, room: &mut Room) -> Reading {
        if !entry.metadata.as_ref().map_err(String::clone)?.is_file() {
            return Err(Unread::Fault("is not a regular file".into()));
        }
        let mut file = File::open(&entry.path).map_err(unreadable)?;
        check_format(&entry.key, &head(&file).map_err(unreadable)?)?;
        // The file may have been saved again since it was listed.
        let now = stamp(&file.metadata().map_err(unreadable)?);
        room.take(&entry.key, now.0)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.retain(|_, (_, bytes)| bytes.strong_count() > 0);
        if let Some(bytes) =
            known.get(&entry.path).filter(|(then, _)| *then == now).and_then(|(_, bytes)| bytes.upgrade())
        {
            return Ok(bytes);
        }
        let bytes = file.rewind().and_then(|()| exactly(file, now.0)).map_err(unreadable)?;
        if now.0 >= LARGE {
            known.insert(entry.path.clone(), (now, Arc::downgrade(&bytes)));
        }
        Ok(bytes)
    }
}
