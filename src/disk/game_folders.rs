//! The folders of a game and its mods, in the order that they lie over each other.

use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::folder::{self, GAME, GAME_AND_TESTS, LONGEST_CHAIN, Links, Parts};
use super::layer::{self, Files, Layer};
use super::reading::{Reader, Unread};
use super::saves::GameIdentity;
use super::{Watcher, builtin, warnings};
use crate::model::error::ScriptError;
use crate::model::sources::{FileId, Folder, Sources, declared_base};
use crate::model::text::{did_you_mean, quoted};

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
    /// The zips and indexes that the layers were found through.
    bundles: Vec<PathBuf>,
    reader: Reader,
}

impl GameFolders {
    /// The folders beneath every game: the assets and the shared modules.
    pub const BENEATH: usize = 2;

    /// Finds `game` (a built-in name, a folder or a zip) and all that it extends, and lays `mods` over it.
    pub fn open(game: &str, mods: &[PathBuf]) -> Result<Self, String> {
        Self::open_following(game, mods, Links::Inside)
    }

    /// Opens a game as [`GameFolders::open`] does, with a choice of which links are followed.
    pub fn open_following(game: &str, mods: &[PathBuf], links: Links) -> Result<Self, String> {
        let mut folders = Self::beneath(builtin::games().into_iter().any(is_checked_out));
        folders.push_game(game, Path::new(""), links, 0)?;
        folders.game = folders.layers.len() - 1;
        for path in mods {
            let bundle = Self::layers_at(path, GAME_AND_TESTS, links)?;
            folders.push_all(bundle);
        }
        let mut files = 0;
        for layer in folders.own_layers() {
            let refused = |cause| format!("{} {cause}", layer.label);
            files += layer.count().map_err(refused)?;
            folder::check_count(files).map_err(refused)?;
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
        Self { layers, names: Vec::new(), game: Self::BENEATH, bundles: Vec::new(), reader: Reader::default() }
    }

    /// The folder at `path`, or the folders of the zip there, of which only `parts` are unpacked.
    pub(super) fn layers_at(path: &Path, parts: Parts, links: Links) -> Result<Bundle, String> {
        let text = path.to_string_lossy();
        let carried = text.strip_prefix(BUILT_IN).filter(|inside| !path.exists() && !builtin::files(inside).is_empty());
        if let Some(inside) = carried {
            Ok(Bundle::of(Layer::built_in(inside, false, GAME)))
        } else if path.is_file() {
            Bundle::open(path, parts)
        } else {
            path.read_dir().map_err(|error| format!("cannot open the folder {text}: {error}"))?;
            Bundle::in_folder(path, links)
        }
    }

    fn push_game(&mut self, game: &str, beside: &Path, links: Links, depth: usize) -> Result<(), String> {
        let (games, path) = (builtin::games(), beside.join(game));
        if games.contains(&game) {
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
        let bundle = Self::layers_at(&path, GAME_AND_TESTS, links)?;
        if let Some(base) = &bundle.base {
            self.push_built_in(base);
        } else if let Some(lowest) = bundle.layers.first().filter(|_| !bundle.complete) {
            self.push_base_of(lowest, &path, links, depth)?;
        }
        self.push_all(bundle);
        Ok(())
    }

    /// Adds the game that `layer`, found at `path`, extends.
    fn push_base_of(&mut self, layer: &Layer, path: &Path, links: Links, depth: usize) -> Result<(), String> {
        let name = path.display();
        let missing =
            || format!("{name} has no game.lua; to lay it over a game, write {} --mod {name}", builtin::games()[0]);
        let (key, text) = layer.game_file().ok_or_else(missing)?;
        let Some(base) = declared_base(&text) else { return Ok(()) };
        let line = text.lines().position(|line| line.contains("extends")).unwrap_or(0) + 1;
        let place = |error| if depth == 0 { format!("{}/{key}:{line}: {error}", layer.label) } else { error };
        if path.is_file() && !builtin::games().contains(&base.as_str()) {
            return Err(place(format!(
                "a zip may extend only a built-in game or a folder that it holds, and {} is neither; make it with \
                 flyers bundle, or lay it over that game with --mod",
                quoted(&base)
            )));
        }
        self.push_game(&base, path, links, depth + 1).map_err(place)
    }

    fn push_all(&mut self, bundle: Bundle) {
        self.bundles.extend(bundle.file);
        bundle.layers.into_iter().for_each(|layer| self.push(layer));
    }

    fn push_built_in(&mut self, game: &str) {
        self.push(Layer::built_in(&format!("scripts/{game}"), is_checked_out(game), GAME));
    }

    fn push(&mut self, mut layer: Layer) {
        // An error's file is known by its folder's label.
        if self.layers.iter().any(|lower| lower.label == layer.label) {
            layer.label += &format!(" ({})", self.names.len() + 1);
        }
        self.names.push(layer.name.clone());
        self.layers.push(layer);
    }

    /// Makes the sources include the `tests` folders.
    pub fn with_tests(mut self) -> Self {
        self.layers[Self::BENEATH..].iter_mut().for_each(|layer| layer.parts = GAME_AND_TESTS);
        self
    }

    /// The index, among the sources' folders, of the one that was named as the game. The mods come after it.
    pub fn game_folder(&self) -> usize {
        self.game
    }

    /// The index of the first folder that a bundle holds. A built-in game that the game extends is only named, since
    /// every player has it.
    pub fn first_packed(&self) -> usize {
        Self::BENEATH + usize::from(self.layers[Self::BENEATH].place.is_none() && self.game > Self::BENEATH)
    }

    /// The name of the game beneath all the mods, for its settings and files.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// The name of the folder that was given as the game, unless that was a built-in one.
    pub fn given_folder(&self) -> Option<&str> {
        let layer = &self.layers[self.game];
        (self.game > Self::BENEATH || layer.place.is_some()).then_some(&layer.name)
    }

    /// What its save and its keys are found by, when its files are `sources`.
    pub fn identity(&self, sources: &Sources) -> GameIdentity {
        GameIdentity::of(self.own_layers(), &sources.folders[Self::BENEATH..])
    }

    /// Reads every file. One that cannot be read is there with the reason.
    pub fn read(&self) -> Sources {
        self.sources_of(layer::read_all(&self.layers, &self.reader))
    }

    /// Reads every file, or names one that the game may need and that cannot be read.
    pub fn read_whole(&self) -> Result<Sources, String> {
        let all = layer::read_all(&self.layers, &self.reader);
        for (layer, files) in self.layers.iter().zip(&all) {
            for (key, content) in files {
                if let Err(Unread::Fault(cause)) = content {
                    return Err(format!("{}/{key} {cause}", layer.label));
                }
            }
        }
        Ok(self.sources_of(all))
    }

    fn sources_of(&self, all: Vec<Files>) -> Sources {
        let cause = |(Unread::Format(cause) | Unread::Fault(cause))| cause;
        let folder = |(layer, files): (&Layer, Files)| Folder {
            label: layer.label.clone(),
            files: files.into_iter().map(|(key, content)| (key, content.map_err(cause))).collect(),
        };
        Sources { folders: self.layers.iter().zip(all).map(folder).collect() }
    }

    /// Every file on disk that the game is read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        // Only reading its maps finds the files that they name.
        self.read();
        let entries = self.layers.iter().flat_map(|layer| layer.entries().unwrap_or_default());
        entries.map(|entry| entry.path).chain(self.bundles.iter().cloned()).collect()
    }

    /// What the game will not use of its folders, of which `sources` were read, and what to do about it.
    pub fn warnings(&self, sources: &Sources) -> Vec<ScriptError> {
        let mods = self.game + 1 - Self::BENEATH;
        let of_folders =
            [warnings::misplaced_kinds(self.own_layers(), sources), warnings::foreign_mods(self.own_layers(), mods)];
        of_folders
            .into_iter()
            .flatten()
            .chain(warnings::unused_files(sources))
            .chain(warnings::misread_scripts(sources))
            .collect()
    }

    /// Starts watching for the files to differ from `from`.
    pub fn watch(&self, from: Sources) -> Watcher {
        Watcher::start(self.clone(), from)
    }

    /// The whole path of `file`, or why it has none.
    pub fn path_of(&self, file: &FileId) -> Result<PathBuf, String> {
        let layer = self.layers.get(file.folder).ok_or("that file is not of this game")?;
        let advice = if layer.place.is_none() { "flyers export writes out a copy" } else { "unpack its zip" };
        let root = layer.path().ok_or_else(|| format!("{}/{} is no file on disk; {advice}", layer.label, file.path))?;
        std::path::absolute(root.join(&file.path)).map_err(|cause| cause.to_string())
    }

    /// One layer for each of the sources' folders.
    pub(super) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers of the game and its mods, without those beneath every game.
    pub(super) fn own_layers(&self) -> &[Layer] {
        &self.layers[Self::BENEATH..]
    }
}

/// Whether the current folder is a checkout of the project that has the built-in `game`.
fn is_checked_out(game: &str) -> bool {
    Path::new("scripts").join(game).join("game.lua").is_file()
}
