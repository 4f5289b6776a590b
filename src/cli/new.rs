//! `flyers new`: starts a mod or a game from a template.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Stop;
use super::output::{command, say, unwritten};
use crate::disk::builtin;

/// Files to write, by their paths inside a folder.
pub type Files = BTreeMap<String, &'static [u8]>;

#[derive(Args)]
pub struct New {
    /// The folder to write; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Starts a whole game instead of a mod of Asteroids
    #[arg(long)]
    game: bool,
}

impl New {
    pub fn run(self) -> Result<(), Stop> {
        let template = if self.game { "assets/template/game" } else { "assets/template/mod" };
        let files: Files = builtin::files(template).into_iter().collect();
        let names = files.keys().cloned().collect::<Vec<_>>().join(", ");
        write_folder(&self.folder, files, !self.game)?;
        say(format_args!("Wrote {names} and the editor set-up in {}.", self.folder.display()));
        say(format_args!("Play it, and save a change while it runs:\n  {}", command("play", &self.folder)));
        say(format_args!("Test it:\n  {}", command("test", &self.folder)));
        Ok(())
    }
}

/// Writes `files` and the editor set-up into `folder`, or nothing if one of them is there already. The set-up has
/// copies of the shared modules and, for a mod, of the game beneath it, which give the editor their types.
pub fn write_folder(folder: &Path, mut files: Files, is_mod: bool) -> Result<(), Stop> {
    let shared = builtin::files("scripts/lib").into_iter().map(|(name, bytes)| (format!("lib/{name}"), bytes));
    let game = if is_mod { builtin::files(&format!("scripts/{}", builtin::games()[0])) } else { Vec::new() };
    let game = game.into_iter().filter(|(name, _)| name.ends_with(".lua") && !name.starts_with("tests/"));
    let copies: Vec<_> = shared.filter(|(name, _)| !files.contains_key(name)).chain(game).collect();
    files.extend(copies.into_iter().map(|(name, bytes)| (format!(".types/built-in/{name}"), bytes)));
    files.extend(builtin::files("assets/types").into_iter().map(|(name, bytes)| (format!(".types/{name}"), bytes)));
    files.extend(builtin::files("assets/template/editor").into_iter().map(|(name, bytes)| (format!(".{name}"), bytes)));
    if let Some(taken) = files.keys().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Stop::WrongCall(format!(
            "{} already exists, so nothing was written; choose another folder",
            taken.display()
        )));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .map_err(|error| Stop::WrongCall(format!("cannot make {}: {error}", parent.display())))?;
        let file = OpenOptions::new().write(true).create_new(true).open(&path);
        file.and_then(|mut file| file.write_all(bytes)).map_err(unwritten(&path))?;
    }
    Ok(())
}
