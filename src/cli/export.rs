//! `flyers export`: writes out a built-in game for someone who has only the binary.

use std::path::PathBuf;

use clap::Args;

use super::Stop;
use super::output::{command, counted, say};
use crate::disk::builtin;
use crate::disk::template::{Files, built_in_files, write_folder};
use crate::model::text::unknown;

#[derive(Args)]
pub struct Export {
    /// A built-in game, or an example mod such as mods/shield
    game: String,
    /// The folder to write; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<(), Stop> {
        let examples = builtin::files("scripts/mods").into_iter();
        let mut known: Vec<String> = builtin::games().into_iter().map(str::to_owned).collect();
        known.extend(examples.filter_map(|(path, _)| Some(format!("mods/{}", path.split_once('/')?.0))));
        known.dedup();
        if !known.contains(&self.game) {
            return Err(Stop::WrongCall(unknown("game", &self.game, known.iter().map(String::as_str))));
        }
        let mut files = built_in_files(&format!("scripts/{}", self.game), "");
        let is_mod = self.game.starts_with("mods/");
        if !is_mod {
            add_shared_modules(&mut files);
        }
        let (count, playable) = (counted(files.len(), "file"), files.contains_key("game.lua"));
        write_folder(&self.folder, files, is_mod.then(|| builtin::games()[0]))?;
        let play = command(if playable { "play" } else { "play --mod" }, &self.folder);
        say(format_args!("Wrote {count} in {}. Play your copy:\n  {play}", self.folder.display()));
        Ok(())
    }
}

/// Adds the shared modules that `files` mention, and those that they mention, so that all can be read and changed.
fn add_shared_modules(files: &mut Files) {
    let shared = builtin::files("scripts/lib");
    loop {
        let code: String = files.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        let wanted = |path: &str| {
            let module = path.split(['/', '.']).next().unwrap_or(path);
            !files.contains_key(&format!("lib/{path}")) && code.contains(&format!("\"lib.{module}"))
        };
        let more: Vec<_> = shared.iter().filter(|(path, _)| wanted(path)).collect();
        if more.is_empty() {
            return;
        }
        files.extend(more.into_iter().map(|(path, bytes)| (format!("lib/{path}"), bytes.to_vec())));
    }
}
