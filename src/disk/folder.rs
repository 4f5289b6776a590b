//! Which files of a folder belong to a game, and reading them.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::model::limits;
use crate::model::sources::{Content, IMAGE_ENDINGS, SOUND_ENDINGS, name_in};

const DEEPEST: usize = 12;
const MOST_FILES: usize = 10_000;

/// The parts of a folder that are read: some of `""` (the kinds), `lib`, `sounds`, `images` and `tests`.
pub type Parts = &'static [&'static str];

/// A file that belongs to a game.
pub struct Entry {
    /// Its path inside the folder, with `/` between the parts.
    pub key: String,
    /// Where it is.
    pub path: PathBuf,
    /// What the system knows of it, through any link.
    pub metadata: io::Result<Metadata>,
}

/// Editors' locks, swap files and backups, and the forks that macOS leaves on other disks.
fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
}

/// Whether the file at `key` is one that `parts` asks for.
pub fn belongs(key: &str, parts: Parts) -> bool {
    let part = key.split_once('/').map_or("", |(part, _)| part);
    let wanted = match part {
        "sounds" => name_in(key, "sounds/", SOUND_ENDINGS).is_some(),
        "images" => name_in(key, "images/", IMAGE_ENDINGS).is_some(),
        _ => key.to_lowercase().ends_with(".lua"),
    };
    wanted && parts.contains(&part) && !key.split('/').any(is_hidden)
}

/// The files of `root` that belong to a game, sorted.
pub fn list(root: &Path, parts: Parts) -> Vec<Entry> {
    let mut found = Vec::new();
    let mut linked = BTreeSet::new();
    let mut waiting = vec![(root.to_owned(), String::new())];
    while let Some((directory, prefix)) = waiting.pop() {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten().take(MOST_FILES) {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let key = format!("{prefix}{name}");
            let is_link = entry.file_type().is_ok_and(|sort| sort.is_symlink());
            if is_hidden(&name) || found.len() >= MOST_FILES {
                continue;
            } else if entry.file_type().is_ok_and(|sort| sort.is_dir()) || is_link && path.is_dir() {
                // `Sounds` is `sounds`, as it would be on Windows and macOS.
                let key = if prefix.is_empty() { key.to_lowercase() } else { key };
                let wanted =
                    (!prefix.is_empty() || parts.contains(&key.as_str())) && key.matches('/').count() < DEEPEST;
                if wanted && (!is_link || linked.insert(path.canonicalize().unwrap_or_default())) {
                    waiting.push((path, key + "/"));
                }
            } else if belongs(&key, parts) {
                found.push(Entry { key, metadata: fs::metadata(&path), path });
            }
        }
    }
    found.sort_by(|a, b| a.key.cmp(&b.key));
    found
}

/// Reads a file if it is within its own limit and the `room` that the game has left.
pub fn read(entry: &Entry, room: &mut u64) -> Content {
    let unreadable = |error: &io::Error| format!("cannot be read: {error}");
    let metadata = entry.metadata.as_ref().map_err(unreadable)?;
    let script = entry.key.to_lowercase().ends_with(".lua");
    let (sort, limit) =
        if script { ("a script", limits::SCRIPT_SIZE) } else { ("a sound or an image", limits::ASSET_SIZE) };
    if !metadata.is_file() {
        return Err("is not a regular file".into());
    } else if metadata.len() > limit {
        return Err(format!("is too large: {sort} may have {} MB", limit >> 20));
    }
    let full = || format!("does not fit: a game and its mods may have {} MB", limits::SOURCES_SIZE >> 20);
    *room = room.checked_sub(metadata.len()).ok_or_else(full)?;
    let mut bytes = Vec::new();
    fs::File::open(&entry.path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&error))?;
    Ok(bytes.into())
}
