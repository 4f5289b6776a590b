//! The files of a game and its mods, held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::text::{code_lines, plain_name};

/// The endings of the files in `sounds/`, in order of preference.
pub const SOUND_ENDINGS: &[&str] = &["wav", "ogg", "toml"];

/// The endings of the files in `images/`.
pub const IMAGE_ENDINGS: &[&str] = &["png"];

/// The bytes of a file, or why they could not be read.
pub type Content = Result<Arc<[u8]>, String>;

/// A game, a mod, or one of the folders beneath every game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    /// What messages call it. It is never opened as a path.
    pub label: String,
    /// By path inside the folder, with `/` between the parts.
    pub files: BTreeMap<String, Content>,
}

/// Which file of which folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId {
    /// An index into [`Sources::folders`].
    pub folder: usize,
    /// A key of [`Folder::files`].
    pub path: String,
}

/// A sound or an image, found by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// What messages call the file; it ends as the file does.
    pub label: String,
    /// What it holds.
    pub content: Content,
}

/// Every file that a game can use. A copy shares the bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sources {
    /// Lowest first: the assets, the shared modules, the game, then each mod.
    pub folders: Vec<Folder>,
}

/// The plain name of a file that lies directly in `directory` (`""` or such as `"sounds/"`) with one of `endings`.
pub fn name_in(path: &str, directory: &str, endings: &[&str]) -> Option<String> {
    let (stem, ending) = path.strip_prefix(directory)?.rsplit_once('.')?;
    let wanted = !stem.contains('/') && endings.iter().any(|known| known.eq_ignore_ascii_case(ending));
    wanted.then(|| plain_name(stem))
}

/// The game that the text of a `game.lua` extends. It is read without running the file, which may itself need
/// that game's modules, or have a mistake in it.
pub fn declared_base(text: &str) -> Option<String> {
    let mut blocks = text.split("--[[");
    let code: String =
        blocks.next().into_iter().chain(blocks.filter_map(|block| Some(block.split_once("]]")?.1))).collect();
    let code = code_lines(&code).collect::<Vec<_>>().join("\n");
    code.split("extends").skip(1).find_map(|after| {
        let value = after.trim_start().strip_prefix('=')?.trim_start();
        let quote = value.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        Some(value[1..].split_once(quote)?.0.to_owned())
    })
}

impl Sources {
    /// What `file` holds, if it exists.
    pub fn get(&self, file: &FileId) -> Option<&Content> {
        self.folders.get(file.folder)?.files.get(&file.path)
    }

    /// Writes `file`, or deletes it when there is no content.
    pub fn set(&mut self, file: &FileId, content: Option<Content>) {
        if let Some(folder) = self.folders.get_mut(file.folder) {
            match content {
                Some(content) => folder.files.insert(file.path.clone(), content),
                None => folder.files.remove(&file.path),
            };
        }
    }

    /// What messages call `file`.
    pub fn label(&self, file: &FileId) -> String {
        match self.folders.get(file.folder) {
            Some(folder) => format!("{}/{}", folder.label, file.path),
            None => file.path.clone(),
        }
    }

    /// Every file, lowest folder first.
    pub fn files(&self) -> impl DoubleEndedIterator<Item = FileId> {
        self.folders.iter().enumerate().flat_map(|(index, folder)| {
            folder.files.keys().map(move |path| FileId { folder: index, path: path.clone() })
        })
    }

    /// The files that are new, changed or gone in `newer`.
    pub fn changes(&self, newer: &Self) -> BTreeSet<FileId> {
        self.files().chain(newer.files()).filter(|file| self.get(file) != newer.get(file)).collect()
    }

    /// The topmost sound called `name`.
    pub fn sound(&self, name: &str) -> Option<Asset> {
        self.asset("sounds/", SOUND_ENDINGS, name)
    }

    /// The topmost image called `name`.
    pub fn image(&self, name: &str) -> Option<Asset> {
        self.asset("images/", IMAGE_ENDINGS, name)
    }

    /// The name of every sound.
    pub fn sound_names(&self) -> BTreeSet<String> {
        self.files().filter_map(|file| name_in(&file.path, "sounds/", SOUND_ENDINGS)).collect()
    }

    /// The name of every image.
    pub fn image_names(&self) -> BTreeSet<String> {
        self.files().filter_map(|file| name_in(&file.path, "images/", IMAGE_ENDINGS)).collect()
    }

    fn asset(&self, directory: &str, endings: &[&str], name: &str) -> Option<Asset> {
        let name = Some(plain_name(name));
        self.folders.iter().rev().find_map(|folder| {
            let (path, content) = endings
                .iter()
                .find_map(|ending| folder.files.iter().find(|(path, _)| name_in(path, directory, &[ending]) == name))?;
            Some(Asset { label: format!("{}/{path}", folder.label), content: content.clone() })
        })
    }
}
