//! Which files of a folder belong to a game, and finding them on disk.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use crate::model::sources::is_optional;

/// Folders inside one another.
pub const DEEPEST: usize = 12;
/// Files in a game's folder. Optional files are counted apart, so that they crowd out no others.
pub const MOST_FILES: usize = 10_000;

/// The parts of a folder that are read: `""` (the kinds), and subfolders such as `lib` and `sounds`.
pub type Parts = &'static [&'static str];

/// The parts of a game or a mod that playing it needs.
pub const GAME: Parts = &["", "lib", "sounds", "images", "fonts", "data", "vendor"];
/// Those, and its tests.
pub const GAME_AND_TESTS: Parts = &["", "lib", "sounds", "images", "fonts", "data", "vendor", "tests"];

/// A file on disk that belongs to a game.
pub struct Entry {
    /// Its path inside the folder, with `/` between the parts.
    pub key: String,
    /// Where it is.
    pub path: PathBuf,
    /// What the system knows of it, through any link.
    pub metadata: io::Result<Metadata>,
}

/// Editors' locks, swap files and backups, and what Windows and macOS leave in folders and zips.
pub fn is_hidden(name: &str) -> bool {
    let system = ["thumbs.db", "desktop.ini", "__macosx"].iter().any(|known| name.eq_ignore_ascii_case(known));
    name.starts_with(['.', '#', '~']) || system
}

/// Whether the file at `key` is one that `parts` asks for.
pub fn belongs(key: &str, parts: Parts) -> bool {
    let part = key.split_once('/').map_or("", |(part, _)| part);
    let wanted = match part {
        "sounds" | "images" | "fonts" | "data" => !key.ends_with('~'),
        _ => key.to_lowercase().ends_with(".lua"),
    };
    wanted && parts.contains(&part) && !key.split('/').any(is_hidden)
}

/// The files of `root` that belong to a game, sorted.
pub fn list(root: &Path, parts: Parts) -> Vec<Entry> {
    let (mut found, mut counts) = (Vec::new(), [0; 2]);
    let mut linked = BTreeSet::new();
    let mut waiting = vec![(root.to_owned(), String::new())];
    while let Some((directory, prefix)) = waiting.pop() {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten().take(MOST_FILES) {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let key = format!("{prefix}{name}");
            let is_link = entry.file_type().is_ok_and(|sort| sort.is_symlink());
            if is_hidden(&name) {
                continue;
            } else if entry.file_type().is_ok_and(|sort| sort.is_dir()) || is_link && path.is_dir() {
                // `Sounds` is `sounds`, as it would be on Windows and macOS.
                let key = if prefix.is_empty() { key.to_lowercase() } else { key };
                let wanted =
                    (!prefix.is_empty() || parts.contains(&key.as_str())) && key.matches('/').count() < DEEPEST;
                let optional = is_optional(&format!("{key}/"));
                let full = counts[usize::from(optional)] >= MOST_FILES && (!optional || !prefix.is_empty());
                if wanted && !full && (!is_link || linked.insert((optional, path.canonicalize().unwrap_or_default()))) {
                    waiting.push((path, key + "/"));
                }
            } else if belongs(&key, parts) {
                let count = &mut counts[usize::from(is_optional(&key))];
                if *count < MOST_FILES {
                    *count += 1;
                    found.push(Entry { key, metadata: fs::metadata(&path), path });
                }
            }
        }
    }
    found.sort_by(|a, b| a.key.cmp(&b.key));
    found
}
