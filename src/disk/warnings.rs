//! Files and folders that a game does not use, though whoever put them there may expect it to.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic;
use super::folder::{GAME_AND_TESTS, is_litter, whole_path};
use super::layer::Layer;
use crate::model::error::ScriptError;
use crate::model::limits::SCRIPT_SIZE;
use crate::model::sheet::is_aseprite;
use crate::model::sources::{FileId, Sources, asset_name, declared_base, is_prose, is_script, is_sheet_json, name_in};
use crate::model::text::{decode, decode_checked, quoted};

/// Files and folders that are looked at in the search for misplaced kinds.
const SEARCHED: usize = 2000;
/// Warnings of one sort. A last one counts the rest.
const MOST: usize = 10;
/// What a kind's file is likely to hold, and other Lua is not.
const SIGNS_OF_A_KIND: [&str; 9] =
    [":tick(", ":draw(", ":move(", ":init(", ":interact_with", "resident", "extends", "radius", "within"];

/// Each file that could not be read, and each picture or sound that another beside it takes the name of.
pub fn unused_files(sources: &Sources) -> Vec<ScriptError> {
    let used = ["images/", "sounds/"].map(|directory| (directory, sources.assets(directory)));
    let rival = |file: &FileId| {
        let winner = used.iter().find_map(|(directory, used)| used.get(&asset_name(&file.path, directory)?))?;
        (winner.file != *file && winner.file.folder >= file.folder && winner.content.is_ok()).then_some(winner)
    };
    let is_kind = |file: &FileId| name_in(&file.path, "", &["lua"]).is_some();
    let has_frames = |file: &FileId, bytes: &[u8]| is_sheet_json(&file.path) || is_aseprite(bytes);
    let unused = |file: FileId| {
        let (cause, hint) = match (sources.get(&file)?, rival(&file)) {
            (Ok(bytes), Some(rival)) if rival.file.folder == file.folder && !has_frames(&file, bytes) => {
                (format!("{} has the same name", rival.label), "rename or remove one of them")
            }
            // A kind gets an error of its own, and credits are no mistake.
            (Err(cause), None) if !is_kind(&file) && (file.path.starts_with("data/") || !is_prose(&file.path)) => {
                (cause.clone(), "if the game does not need it, move it elsewhere")
            }
            // Nor is a file that a mod replaces, or a working file beside what was exported from it.
            _ => return None,
        };
        Some(warning(sources.label(&file), format!("is not used: {cause}"), hint.into()))
    };
    at_most(sources.files().filter_map(unused).collect())
}

/// Each script that is in an encoding which cannot be read, so that its accents are lost.
pub fn misread_scripts(sources: &Sources) -> Vec<ScriptError> {
    let misread = |file: FileId| {
        let line = Some(decode_checked(sources.get(&file)?.as_ref().ok()?).1?);
        let message = "this line is not UTF-8, so some of its characters cannot be read";
        Some(ScriptError { line, ..warning(sources.label(&file), message.into(), "save the file as UTF-8".into()) })
    };
    at_most(sources.files().filter(|file| is_script(&file.path)).filter_map(misread).collect())
}

/// Each Lua file that looks like a kind, in a subfolder that is not read.
pub fn misplaced_kinds(layers: &[Layer], sources: &Sources) -> Vec<ScriptError> {
    let roots: Vec<&Path> = layers.iter().filter_map(Layer::path).collect();
    let known = |name: &String| sources.files().any(|file| name_in(&file.path, "", &["lua"]).as_ref() == Some(name));
    let mut warnings = Vec::new();
    for root in &roots {
        for path in stray_scripts(root, &roots) {
            // A file with the name of a kind that the game has is a copy that someone has put aside.
            let name = path.file_name().and_then(|name| name_in(name.to_str()?, "", &["lua"]));
            if name.is_some_and(|name| !known(&name)) && looks_like_a_kind(&path) {
                let hint = format!("move it into {}, or into lib/ there if it is a module to require", root.display());
                warnings.push(warning(
                    path.display().to_string(),
                    "is not loaded: a kind cannot be in a subfolder".into(),
                    hint,
                ));
            }
        }
    }
    at_most(warnings)
}

/// Each of the layers from `first_mod` on that extends a game which is not beneath it.
pub fn foreign_mods(layers: &[Layer], first_mod: usize) -> Vec<ScriptError> {
    let foreign = |(index, layer): (usize, &Layer)| {
        let (key, text) = layer.game_file()?;
        let base = declared_base(&text)?;
        let folder = layer.path().map(|path| whole_path(&path.join(&base))).unwrap_or_else(|| base.clone().into());
        let is_base = |lower: &Layer| folder.file_name().is_some_and(|name| *name == *lower.name);
        (!layers[..index].iter().any(is_base)).then(|| {
            let message =
                format!("this is a mod of {}, but it is laid over {}", quoted(&base), quoted(&layers[0].name));
            let hint = format!("play {} itself, or remove extends if it suits any game", layer.label);
            let line = text.lines().position(|line| line.contains("extends")).map(|index| index as u32 + 1);
            ScriptError { line, ..warning(format!("{}/{key}", layer.label), message, hint) }
        })
    };
    layers.iter().enumerate().skip(first_mod).filter_map(foreign).collect()
}

/// The warning for a `layer` whose folder can no longer be listed, for this `cause`, while the game runs.
pub fn folder_lost(layer: &Layer, cause: &str) -> ScriptError {
    let message = format!("this folder {cause}, so the game goes on with the files that it last had");
    warning(layer.label.clone(), message, "put it back as it was, or start the game again".into())
}

fn warning(file: String, message: String, hint: String) -> ScriptError {
    ScriptError { hint: Some(hint), ..ScriptError::in_file(file, message) }
}

fn at_most(mut warnings: Vec<ScriptError>) -> Vec<ScriptError> {
    let more = warnings.len().saturating_sub(MOST);
    warnings.truncate(MOST);
    if let Some(last) = warnings.last_mut().filter(|_| more > 0) {
        last.message += &format!(" (and {more} more files)");
    }
    warnings
}

/// The Lua files one or two folders inside `root`, except in the parts of a game and in other games and mods.
fn stray_scripts(root: &Path, layers: &[&Path]) -> Vec<PathBuf> {
    let layers: Vec<PathBuf> = layers.iter().map(|layer| whole_path(layer)).collect();
    let (mut found, mut waiting, mut left) = (Vec::new(), vec![(root.to_owned(), 0)], SEARCHED);
    while let Some((directory, depth)) = waiting.pop() {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten().take(left) {
            left -= 1;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
            if is_litter(&name) || depth == 0 && (GAME_AND_TESTS.contains(&name.as_str()) || name == "mods") {
                continue;
            } else if depth > 0 && name.ends_with(".lua") && path.is_file() {
                found.push(path);
            } else if depth < 2
                && path.is_dir()
                && !path.join("game.lua").exists()
                && !layers.contains(&whole_path(&path))
            {
                waiting.push((path, depth + 1));
            }
        }
    }
    found.sort();
    found
}

fn looks_like_a_kind(path: &Path) -> bool {
    let text = atomic::read(path, SCRIPT_SIZE as usize).ok().flatten().map(|bytes| decode(&bytes)).unwrap_or_default();
    // An editor's definitions, which start with `@meta`, name every handler.
    !text.contains("---@meta") && text.contains("return") && SIGNS_OF_A_KIND.iter().any(|sign| text.contains(sign))
}
