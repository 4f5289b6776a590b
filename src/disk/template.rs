//! Writes the folder of a new game or mod, with the set-up for an editor.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use super::builtin;
use super::folder::whole_path;
use crate::model::text::{decode, unknown};

/// Files to write, by their paths inside a folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Why a folder was not written.
pub enum TemplateError {
    /// The folder or the game that was asked for will not do.
    Refused(String),
    /// A file could not be written.
    Failed(String),
}

impl fmt::Display for TemplateError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Refused(message) | Self::Failed(message)) = self;
        formatter.write_str(message)
    }
}

/// The files of one of the binary's folders, such as `scripts/lib`, with `prefix` before each path.
pub fn built_in_files(folder: &str, prefix: &str) -> Files {
    builtin::files(folder).into_iter().map(|(name, bytes)| (format!("{prefix}{name}"), bytes.to_vec())).collect()
}

/// The small whole games in `assets/template/games`. The first is the default.
pub const GAME_TEMPLATES: [&str; 2] = ["maze", "platformer"];

/// Writes the game that is one of [`GAME_TEMPLATES`], and returns the names of its own files.
pub fn write_game(folder: &Path, template: &str) -> Result<Vec<String>, TemplateError> {
    write_folder(folder, with_id(built_in_files(&format!("assets/template/games/{template}"), ""), folder), None)
}

/// Writes a mod of the built-in game `base`, and returns the names of its own files.
pub fn write_mod(folder: &Path, base: &str) -> Result<Vec<String>, TemplateError> {
    if !builtin::games().contains(&base) {
        return Err(TemplateError::Refused(unknown("built-in game", base, builtin::games())));
    }
    // A game may have an example flyer of its own. The rest share one that works in any game.
    let mut files = built_in_files(&format!("assets/template/examples/{base}"), "");
    if files.is_empty() {
        files = built_in_files("assets/template/examples/any", "");
    }
    for (name, bytes) in builtin::files("assets/template/mod") {
        files.insert(name, String::from_utf8_lossy(bytes).replace("BASE_GAME", base).into_bytes());
    }
    write_folder(folder, with_id(files, folder), Some(base))
}

/// `files`, with an `id` that no other game has as the first setting of their `game.lua`.
fn with_id(mut files: Files, folder: &Path) -> Files {
    let name = whole_path(folder).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: String = name.chars().filter(char::is_ascii_alphanumeric).take(20).chain(['-']).collect();
    let id = format!("{}{:012x}", words.trim_start_matches('-'), rand::random::<u64>() >> 16);
    let start = format!("\nreturn {{\n  id = \"{id}\", -- saves are kept under this, so leave it as it is\n");
    files.entry("game.lua".into()).and_modify(|file| *file = decode(file).replacen("\nreturn {\n", &start, 1).into());
    files
}

/// Writes `files` and the editor set-up into `folder`, or nothing if one of them is there already, and returns the
/// names of `files`. The set-up has copies of the shared modules and of the built-in game `base`, which give the
/// editor their types.
pub fn write_folder(folder: &Path, mut files: Files, base: Option<&str>) -> Result<Vec<String>, TemplateError> {
    let names = files.keys().cloned().collect();
    let mut copies = built_in_files("scripts/lib", "lib/");
    copies.retain(|name, _| !files.contains_key(name));
    copies.extend(base.map(|base| built_in_files(&format!("scripts/{base}"), "")).unwrap_or_default());
    copies.retain(|name, _| name.ends_with(".lua") && !name.starts_with("tests/"));
    files.extend(copies.into_iter().map(|(name, bytes)| (format!(".types/built-in/{name}"), bytes)));
    files.extend(built_in_files("assets/types", ".types/"));
    files.extend(built_in_files("assets/template/editor", "."));
    if let Some(taken) = files.keys().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(TemplateError::Refused(format!(
            "{} already exists, so nothing was written; choose another folder",
            taken.display()
        )));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .map_err(|error| TemplateError::Refused(format!("cannot make {}: {error}", parent.display())))?;
        let file = OpenOptions::new().write(true).create_new(true).open(&path);
        file.and_then(|mut file| file.write_all(&bytes))
            .map_err(|error| TemplateError::Failed(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(names)
}
