//! The pictures, tilesets and templates that a game's maps name. They are read wherever they lie in its folder, and
//! nothing else beside them is.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{self, GAME, belongs, is_litter};
use super::layer::Files;
use super::reading::Reading;
use crate::maps;
use crate::model::text::composed;

/// Adds to `files` what its maps name outside the parts of a game, and what those files name in turn.
/// `fetch` gives the file with a key, if there is one.
pub fn add_named(files: &mut Files, mut fetch: impl FnMut(&str) -> Option<Reading>) {
    let mut waiting: Vec<String> = files.keys().filter(|key| maps::is_map(key)).cloned().collect();
    let mut seen = BTreeSet::new();
    while let Some(key) = waiting.pop() {
        let file =
            files.get(&key).or_else(|| files.iter().find(|(own, _)| own.eq_ignore_ascii_case(&key)).map(|it| it.1));
        let Some(Ok(bytes)) = file else { continue };
        for named in maps::named_by(&key, bytes) {
            if !seen.insert(named.clone()) || folder::check_count(seen.len()).is_err() {
                continue;
            }
            let is_allowed = folder::check_depth(&named).is_ok() && !named.split('/').any(is_litter);
            if is_allowed
                && !belongs(&named, GAME)
                && let Some(reading) = fetch(&named)
            {
                files.insert(named.clone(), reading);
            }
            waiting.push(named);
        }
    }
}

/// Where the file with this `key` is in the folder `root`, or would be. Names match as they do on Windows and macOS.
pub fn locate(root: &Path, key: &str) -> PathBuf {
    key.split('/').fold(root.to_owned(), |folder, name| {
        let alike = || {
            let paths = fs::read_dir(&folder).ok()?.flatten().take(folder::MOST_ENTRIES).map(|entry| entry.path());
            paths.filter(|path| path.file_name().is_some_and(|own| is_alike(&own.to_string_lossy(), name))).min()
        };
        Some(folder.join(name)).filter(|exact| exact.exists()).or_else(alike).unwrap_or_else(|| folder.join(name))
    })
}

/// Whether `path` is what a map means by `key`.
pub fn is_alike(path: &str, key: &str) -> bool {
    composed(path).to_lowercase() == key.to_lowercase()
}
