//! The folders of a game and its mods, in the order that they lie over each other.

use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::folder::{GAME, GAME_AND_TESTS};
use super::layer::{self, Layer};
use super::reading::Reader;
use super::saves::SaveName;
use super::{Watcher, builtin, warnings};
use crate::model::error::ScriptError;
use crate::model::sources::{Folder, Sources, declared_base};
use crate::model::text::{did_you_mean, quoted};

const LONGEST_CHAIN: usize = 16;
/// The layers beneath every game: the assets and the shared modules.
const BENEATH: usize = 2;
/// Starts the path of a folder that is in this program, such as `built-in/scripts/mods/comet`.
const BUILT_IN: &str = "built-in/";

/// Where a game's files come from.
#[derive(Clone, Debug)]
pub struct GameFolders {
    layers: Vec<Layer>,
    /// The lowest game's name, and then that of each folder over it.
    names: Vec<String>,
    /// The index of the layer that was named as the game.
    game: usize,
    reader: Reader,
}

impl GameFolders {
    /// Finds `game` (a built-in name, a folder or a zip) and all that it extends, and lays `mods` over it.
    pub fn open(game: &str, mods: &[PathBuf]) -> Result<Self, String> {
        let mut folders = Self::beneath(builtin::games().into_iter().any(is_checked_out));
        folders.push_game(game, Path::new(""), 0)?;
        folders.game = folders.layers.len() - 1;
        for path in mods {
            Self::layers_at(path)?.layers.into_iter().for_each(|layer| folders.push(layer));
        }
        Ok(folders)
    }

    /// The game in `bundle`, which takes nothing from the folder that it is started in.
    pub(super) fn of_bundle(bundle: Bundle) -> Self {
        let mut folders = Self::beneath(false);
        let base = bundle.base.map(|game| Layer::built_in(&format!("scripts/{game}"), false, GAME));
        base.into_iter().chain(bundle.layers).for_each(|layer| folders.push(layer));
        folders.game = folders.layers.len() - 1;
        folders
    }

    fn beneath(checkout: bool) -> Self {
        let layer =
            |path: &str, part, parts| Layer::built_in(path, checkout && Path::new(path).join(part).is_dir(), parts);
        let layers = vec![layer("assets", "sounds", &["sounds", "images"]), layer("scripts", "lib", &["lib"])];
        Self { layers, names: Vec::new(), game: BENEATH, reader: Reader::default() }
    }

    /// The folder at `path`, or the folders of the zip there.
    pub(super) fn layers_at(path: &Path) -> Result<Bundle, String> {
        let text = path.to_string_lossy();
        let carried = text.strip_prefix(BUILT_IN).filter(|inside| !path.exists() && !builtin::files(inside).is_empty());
        if let Some(inside) = carried {
            Ok(Bundle::of(Layer::built_in(inside, false, GAME)))
        } else if path.is_file() {
            Bundle::open(path)
        } else {
            path.read_dir().map_err(|error| format!("cannot open the folder {text}: {error}"))?;
            Bundle::in_folder(path)
        }
    }

    fn push_game(&mut self, game: &str, beside: &Path, depth: usize) -> Result<(), String> {
        let (games, path) = (builtin::games(), beside.join(game));
        let has_game = || Layer::on_disk(&path).game_file().is_some();
        if games.contains(&game) && (builtin::outranks_folder(game) || !has_game()) {
            self.push_built_in(game);
            return Ok(());
        } else if !path.exists() && !game.starts_with(BUILT_IN) {
            let hint = did_you_mean(game, games.iter().copied()).unwrap_or_default();
            return Err(format!(
                "{} is neither a folder nor a built-in game ({}){hint}",
                quoted(game),
                games.join(", ")
            ));
        } else if depth > LONGEST_CHAIN {
            return Err("folders extend each other in a circle".into());
        }
        let Bundle { base, layers, complete, .. } = Self::layers_at(&path)?;
        if let Some(base) = base {
            self.push_built_in(&base);
        } else if let Some(lowest) = layers.first().filter(|_| !complete) {
            self.push_base_of(lowest, &path, depth)?;
        }
        layers.into_iter().for_each(|layer| self.push(layer));
        Ok(())
    }

    /// Adds the game that `layer`, found at `path`, extends.
    fn push_base_of(&mut self, layer: &Layer, path: &Path, depth: usize) -> Result<(), String> {
        let name = path.display();
        let missing =
            || format!("{name} has no game.lua; to lay it over a game, write {} --mod {name}", builtin::games()[0]);
        let (key, text) = layer.game_file().ok_or_else(missing)?;
        let Some(base) = declared_base(&text) else { return Ok(()) };
        let line = text.lines().position(|line| line.contains("extends")).unwrap_or(0) + 1;
        let place = |error| if depth == 0 { format!("{}:{line}: {error}", path.join(key).display()) } else { error };
        // A zip stands where its folder did, so what lay beside that folder is looked for beside the zip.
        match (path.is_file(), path.parent(), base.strip_prefix("../")) {
            (true, Some(parent), Some(sibling)) => self.push_game(&format!("./{sibling}"), parent, depth + 1),
            _ => self.push_game(&base, path, depth + 1),
        }
        .map_err(place)
    }

    fn push_built_in(&mut self, game: &str) {
        self.push(Layer::built_in(&format!("scripts/{game}"), is_checked_out(game), GAME));
    }

    fn push(&mut self, layer: Layer) {
        self.names.push(layer.name.clone());
        self.layers.push(layer);
    }

    /// Makes the sources include the `tests` folders.
    pub fn with_tests(mut self) -> Self {
        self.layers[BENEATH..].iter_mut().for_each(|layer| layer.parts = GAME_AND_TESTS);
        self
    }

    /// The index, among the sources' folders, of the one that was named as the game. The mods come after it.
    pub fn game_folder(&self) -> usize {
        self.game
    }

    /// The name of the game beneath all the mods, for its settings and files.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// The name of the folder that was given as the game, unless that was a built-in one.
    pub fn given_folder(&self) -> Option<&str> {
        let layer = &self.layers[self.game];
        (self.game > BENEATH || layer.place.is_some()).then_some(&layer.name)
    }

    /// The names of the folders that lie over that game, lowest first.
    pub fn mod_names(&self) -> &[String] {
        &self.names[1..]
    }

    /// What its saves are known by. It differs for each set of mods, and between a built-in game and a copy.
    pub fn save_name(&self) -> SaveName {
        SaveName::of(self.own_layers())
    }

    /// Reads every file. One that cannot be read is there with the reason.
    pub fn read(&self) -> Sources {
        let folders = self.layers.iter().zip(layer::read_all(&self.layers, &self.reader));
        Sources { folders: folders.map(|(layer, files)| Folder { label: layer.label.clone(), files }).collect() }
    }

    /// What the game will not use of its folders, of which `sources` were read, and what to do about it.
    pub fn warnings(&self, sources: &Sources) -> Vec<ScriptError> {
        let mods = self.game + 1 - BENEATH;
        let of_folders =
            [warnings::misplaced_kinds(self.own_layers(), sources), warnings::foreign_mods(self.own_layers(), mods)];
        of_folders.into_iter().flatten().chain(warnings::unused_files(sources)).collect()
    }

    /// Starts watching for the files to differ from `from`.
    pub fn watch(&self, from: Sources) -> Watcher {
        Watcher::start(self.clone(), from)
    }

    /// The same, as if every folder that does not come with Flyers were at `place`.
    pub(super) fn placed_at(&self, place: &str) -> Self {
        let mut moved = self.clone();
        moved.layers.iter_mut().filter_map(|layer| layer.place.as_mut()).for_each(|old| *old = place.into());
        moved
    }

    /// One layer for each of the sources' folders.
    pub(super) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers of the game and its mods, without those beneath every game.
    pub(super) fn own_layers(&self) -> &[Layer] {
        &self.layers[BENEATH..]
    }
}

/// Whether the current folder is a checkout of the project that has the built-in `game`.
fn is_checked_out(game: &str) -> bool {
    Path::new("scripts").join(game).join("game.lua").is_file()
}
