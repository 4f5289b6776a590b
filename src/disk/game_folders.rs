//! The folders of a game and its mods, in the order that they lie over each other.

use std::path::{Path, PathBuf};

use super::folder::{self, Entry, Parts};
use super::{Watcher, builtin};
use crate::model::limits;
use crate::model::sources::{Folder, Sources, declared_base};
use crate::model::text::{decode, did_you_mean, quoted};

const GAME: Parts = &["", "lib", "sounds", "images"];
const GAME_AND_TESTS: Parts = &["", "lib", "sounds", "images", "tests"];
const LONGEST_CHAIN: usize = 16;

#[derive(Clone, Debug)]
struct Layer {
    /// For a folder of the project, such as `scripts/lib`, also its place in the binary.
    path: PathBuf,
    on_disk: bool,
    parts: Parts,
}

/// Where a game's files come from.
#[derive(Clone, Debug)]
pub struct GameFolders {
    layers: Vec<Layer>,
    /// The lowest game's name, and then that of each folder over it.
    names: Vec<String>,
    built_in: bool,
    mods: usize,
}

fn folder_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn game_file(folder: &Path) -> Option<Entry> {
    folder::list(folder, &[""]).into_iter().find(|entry| entry.key.eq_ignore_ascii_case("game.lua"))
}

fn check_folder(folder: &Path) -> Result<(), String> {
    if folder.is_file() {
        return Err(format!("{} is a file; give the folder that it is in", folder.display()));
    }
    folder.read_dir().map(drop).map_err(|error| format!("cannot open the folder {}: {error}", folder.display()))
}

impl GameFolders {
    /// Finds `game`, a built-in name or a folder, and all that it extends, and lays `mods` over it.
    pub fn open(game: &str, mods: &[PathBuf]) -> Result<Self, String> {
        let on_disk = |game: &str| Path::new("scripts").join(game).join("game.lua").is_file();
        let checkout = builtin::games().into_iter().any(on_disk);
        let beneath = |path: &str, part: &str, parts| Layer {
            on_disk: checkout && Path::new(path).join(part).is_dir(),
            path: path.into(),
            parts,
        };
        let layers = vec![beneath("assets", "sounds", &["sounds", "images"]), beneath("scripts", "lib", &["lib"])];
        let mut folders = Self { layers, names: Vec::new(), built_in: false, mods: mods.len() };
        folders.push_game(game, Path::new(""), 0)?;
        for folder in mods {
            check_folder(folder)?;
            folders.push_folder(folder);
        }
        Ok(folders)
    }

    fn push_game(&mut self, game: &str, beside: &Path, depth: usize) -> Result<(), String> {
        let games = builtin::games();
        if games.contains(&game) {
            let path = PathBuf::from(format!("scripts/{game}"));
            self.layers.push(Layer { on_disk: path.join("game.lua").is_file(), path, parts: GAME });
            self.names.push(game.into());
            self.built_in = true;
            return Ok(());
        }
        let folder = beside.join(game);
        if !folder.exists() {
            let hint = did_you_mean(game, games.iter().copied()).unwrap_or_default();
            return Err(format!(
                "{} is neither a folder nor a built-in game ({}){hint}",
                quoted(game),
                games.join(", ")
            ));
        } else if depth > LONGEST_CHAIN {
            return Err("folders extend each other in a circle".into());
        }
        check_folder(&folder)?;
        let name = folder.display();
        let missing = || format!("{name} has no game.lua; to lay it over a game, write {} --mod {name}", games[0]);
        let file = game_file(&folder).ok_or_else(missing)?;
        let text = folder::read(&file, &mut { limits::SOURCES_SIZE }).map(|bytes| decode(&bytes)).unwrap_or_default();
        if let Some(base) = declared_base(&text) {
            let line = text.lines().position(|line| line.contains("extends")).unwrap_or(0) + 1;
            let place = |error| if depth == 0 { format!("{}:{line}: {error}", file.path.display()) } else { error };
            self.push_game(&base, &folder, depth + 1).map_err(place)?;
        }
        self.push_folder(&folder);
        Ok(())
    }

    fn push_folder(&mut self, folder: &Path) {
        self.layers.push(Layer { path: folder.components().collect(), on_disk: true, parts: GAME });
        self.names.push(folder_name(folder));
    }

    /// Makes the sources include the `tests` folders.
    pub fn with_tests(mut self) -> Self {
        self.layers.iter_mut().filter(|layer| layer.parts == GAME).for_each(|layer| layer.parts = GAME_AND_TESTS);
        self
    }

    /// The index, among the sources' folders, of the one that was named as the game. The mods come after it.
    pub fn game_folder(&self) -> usize {
        self.layers.len() - 1 - self.mods
    }

    /// The name of the game beneath all the mods, for its settings and files.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// The name of the folder that was given as the game, unless that was a built-in one.
    pub fn given_folder(&self) -> Option<&str> {
        let index = self.names.len() - 1 - self.mods;
        (index > 0 || !self.built_in).then(|| self.names[index].as_str())
    }

    /// The names of the folders that lie over that game, lowest first.
    pub fn mod_names(&self) -> &[String] {
        &self.names[1..]
    }

    /// What its saves are known by. It differs for each set of mods, and between a built-in game and a copy.
    pub fn save_name(&self) -> String {
        format!("{}{}", if self.built_in { "" } else { "folder+" }, self.names.join("+"))
    }

    /// Reads every file. One that cannot be read is there with the reason.
    pub fn read(&self) -> Sources {
        let mut room = limits::SOURCES_SIZE;
        let read = |layer: &Layer| {
            let label = layer.path.to_string_lossy().into_owned();
            if layer.on_disk {
                let entries = folder::list(&layer.path, layer.parts).into_iter();
                return Folder {
                    label,
                    files: entries.map(|entry| (entry.key.clone(), folder::read(&entry, &mut room))).collect(),
                };
            }
            let files = builtin::files(&label).into_iter().filter(|(key, _)| folder::belongs(key, layer.parts));
            Folder {
                files: files.map(|(key, bytes)| (key, Ok(bytes.into()))).collect(),
                label: format!("built-in/{label}"),
            }
        };
        Sources { folders: self.layers.iter().map(read).collect() }
    }

    /// The files on disk, or `None` while one of the folders is itself away.
    pub(super) fn entries(&self) -> Option<Vec<Entry>> {
        let layers = self.layers.iter().filter(|layer| layer.on_disk);
        let lists = layers.map(|layer| layer.path.is_dir().then(|| folder::list(&layer.path, layer.parts)));
        Some(lists.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Starts watching for the files to differ from `from`.
    pub fn watch(&self, from: Sources) -> Watcher {
        Watcher::start(self.clone(), from)
    }
}
