//! Which files of a folder belong to a game, and finding them on disk.

use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use crate::model::limits::{FOLDER_DEPTH, SOURCE_FILES};
use crate::model::sources::is_script;
use crate::model::text::{composed, quoted};

/// Files and folders that are looked at in one folder or zip, counting those that are no part of the game.
pub const MOST_ENTRIES: usize = 5 * SOURCE_FILES;
/// Folders that extend one another.
pub const LONGEST_CHAIN: usize = 16;
/// Bytes in the path of a file inside its folder.
const LONGEST_KEY: usize = 4096;

/// What editors, merges and downloads put after the name of a file that they leave behind.
const LITTER_ENDINGS: [&str; 13] =
    ["autosave", "backup", "bak", "bck", "bk", "crdownload", "old", "orig", "rej", "swo", "swp", "temp", "tmp"];
/// Endings that mean litter only after another ending, as in `level.txt.save`.
const SECOND_LITTER_ENDINGS: [&str; 3] = ["new", "part", "save"];
/// What systems and editors call the files and folders that they keep for themselves.
const LITTER_NAMES: [&str; 5] = ["backups", "desktop.ini", "ehthumbs.db", "icon\r", "thumbs.db"];
/// What marks the copies that file synchronisers make, and the notes that Windows adds to a download.
const LITTER_MARKS: [&str; 3] = ["conflicted copy", ".sync-conflict-", "zone.identifier"];

/// The parts of a folder that are read: `""` (the kinds), and subfolders such as `lib` and `sounds`.
pub type Parts = &'static [&'static str];

/// The parts of a game or a mod that playing it needs.
pub const GAME: Parts = &["", "lib", "sounds", "images", "fonts", "data", "vendor"];
/// Those, and its tests.
pub const GAME_AND_TESTS: Parts = &["", "lib", "sounds", "images", "fonts", "data", "vendor", "tests"];

/// Which links in a game's folder are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Links {
    /// Only those that stay inside it.
    #[default]
    Inside,
    /// All, wherever they lead.
    Anywhere,
}

impl Links {
    /// Refuses `path`, which lies in the folder `root`, if a link on the way to it may not be followed.
    /// The error does not say where the link leads, since recordings hold it.
    pub fn check(self, root: &Path, path: &Path) -> Result<(), String> {
        // Hidden files, such as `.git/config`, lie in the folder but are no part of the game.
        let is_hidden = |inside: &Path| inside.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let leaves =
            || path.canonicalize().is_ok_and(|target| target.strip_prefix(whole_path(root)).map_or(true, is_hidden));
        match self == Self::Inside && leaves() {
            true => Err("is a link that leads out of the game; to allow that, add --follow-links".into()),
            false => Ok(()),
        }
    }
}

/// A file on disk that belongs to a game, or a link or a folder there that cannot be entered.
pub struct Entry {
    /// Its path inside the folder, with `/` between the parts.
    pub key: String,
    /// Where it is.
    pub path: PathBuf,
    /// What the system knows of it, through any link, or why it cannot be read.
    pub metadata: Result<Metadata, String>,
}

/// `path` from the root and through any links, where it exists.
pub fn whole_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The cause to give for a file that `error` kept from being read.
pub fn unreadable(error: io::Error) -> String {
    format!("cannot be read: {error}")
}

/// Whether a file or folder called `name` is hidden, or is a backup, a lock or the like. No game has any of these.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    // Backups may be numbered, as in `level.bak2` or `level.txt.bak.2`.
    let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "._-".contains(letter));
    let (stem, ending) = unnumbered.rsplit_once('.').unwrap_or_default();
    name.starts_with(['.', '#', '~'])
        || name.ends_with('~')
        || LITTER_ENDINGS.contains(&ending)
        || stem.contains('.') && SECOND_LITTER_ENDINGS.contains(&ending)
        || LITTER_NAMES.contains(&name.as_str())
        || LITTER_MARKS.iter().any(|mark| name.contains(mark))
}

/// Whether the file at `key` is one that `parts` asks for.
pub fn belongs(key: &str, parts: Parts) -> bool {
    let part = key.split_once('/').map_or("", |(part, _)| part);
    let wanted = matches!(part, "sounds" | "images" | "fonts" | "data") || is_script(key);
    wanted && parts.contains(&part) && !key.split('/').any(is_litter)
}

/// Refuses a game that has `count` files. Like the next, the error is worded to follow the name of a folder or a zip.
pub fn check_count(count: usize) -> Result<(), String> {
    match count > SOURCE_FILES {
        true => Err(format!("has too many files: a game and its mods may have {SOURCE_FILES}")),
        false => Ok(()),
    }
}

/// Refuses a game that has a file at `key`, if that lies too deep.
pub fn check_depth(key: &str) -> Result<(), String> {
    match key.matches('/').count() > FOLDER_DEPTH || key.len() > LONGEST_KEY {
        true => Err(format!("has {} too deep: a path may have {FOLDER_DEPTH} folders and 4 KB", quoted(key))),
        false => Ok(()),
    }
}

/// The files of `root` that belong to a game, sorted, or which limit they pass.
pub fn list(root: &Path, parts: Parts, links: Links) -> Result<Vec<Entry>, String> {
    let mut search = Search { root, parts, links, entered: Vec::new(), seen: 0, found: Vec::new() };
    search.enter(root, "")?;
    search.found.sort_by(|a, b| (&a.key, &a.path).cmp(&(&b.key, &b.path)));
    Ok(search.found)
}

struct Search<'a> {
    root: &'a Path,
    parts: Parts,
    links: Links,
    /// The whole paths of the folders that the search is inside, by which it knows a link that leads in a circle.
    entered: Vec<PathBuf>,
    seen: usize,
    found: Vec<Entry>,
}

impl Search<'_> {
    /// Searches the folder at `path`, whose files' keys begin with `prefix`.
    fn enter(&mut self, path: &Path, prefix: &str) -> Result<(), String> {
        let whole = whole_path(path);
        if self.entered.contains(&whole) {
            return Ok(());
        }
        check_depth(prefix)?;
        self.entered.push(whole);
        match fs::read_dir(path) {
            Ok(entries) => entries.flatten().try_for_each(|entry| self.visit(&entry, prefix))?,
            Err(error) if prefix.is_empty() => return Err(unreadable(error)),
            Err(error) => self.add(prefix.trim_end_matches('/').into(), path.into(), Err(unreadable(error)))?,
        }
        self.entered.pop();
        Ok(())
    }

    fn visit(&mut self, entry: &DirEntry, prefix: &str) -> Result<(), String> {
        self.seen += 1;
        if self.seen > MOST_ENTRIES {
            return Err(format!("has too many files: a folder may have {MOST_ENTRIES}, used or not"));
        }
        let (path, name) = (entry.path(), composed(&entry.file_name().to_string_lossy()));
        let is_link = entry.file_type().is_ok_and(|sort| sort.is_symlink());
        let is_folder = entry.file_type().is_ok_and(|sort| sort.is_dir()) || is_link && path.is_dir();
        // `Sounds` is `sounds`, as it would be on Windows and macOS.
        let key = if is_folder && prefix.is_empty() { name.to_lowercase() } else { format!("{prefix}{name}") };
        let is_wanted = match is_folder {
            true => !is_litter(&name) && (!prefix.is_empty() || self.parts.contains(&key.as_str())),
            false => belongs(&key, self.parts),
        };
        match if is_link && is_wanted { self.links.check(self.root, &path) } else { Ok(()) } {
            _ if !is_wanted => Ok(()),
            Err(cause) => self.add(key, path, Err(cause)),
            Ok(()) if is_folder => self.enter(&path, &(key + "/")),
            Ok(()) => self.add(key, path.clone(), fs::metadata(path).map_err(unreadable)),
        }
    }

    fn add(&mut self, key: String, path: PathBuf, metadata: Result<Metadata, String>) -> Result<(), String> {
        self.found.push(Entry { key, path, metadata });
        check_count(self.found.len())
    }
}
