//! One of the folders that lie over each other to make a game: on disk, in a zip, or in this program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin;
use super::folder::{self, Entry, Parts};
use super::reading::{Reader, Room};
use crate::model::sources::{Content, is_optional};
use crate::model::text::decode;

/// Files by their path inside a folder.
pub type Files = BTreeMap<String, Content>;

/// Where a layer's files are.
#[derive(Clone, Debug)]
pub enum Origin {
    /// In this folder.
    Disk(PathBuf),
    /// In this program, under this folder of the project, such as `scripts/lib`.
    BuiltIn(String),
    /// Already read from a zip.
    Zip(Arc<Files>),
}

/// A game, a mod, or one of the folders beneath every game.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its own name, without any path.
    pub name: String,
    /// What messages call it.
    pub label: String,
    /// What tells it from another of its name, unless it comes with Flyers.
    pub place: Option<String>,
    /// Where its files are.
    pub origin: Origin,
    /// Which of them are read.
    pub parts: Parts,
}

/// One file of a layer, which may not have been read yet.
enum Found {
    OnDisk(Entry),
    InMemory(Content),
}

impl Layer {
    /// The folder at `path`.
    pub fn on_disk(path: &Path) -> Self {
        let (path, whole) = (path.components().collect::<PathBuf>(), whole_path(path));
        Self {
            name: whole.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            label: path.to_string_lossy().into_owned(),
            place: Some(whole.to_string_lossy().into_owned()),
            origin: Origin::Disk(path),
            parts: folder::GAME,
        }
    }

    /// A folder of the project, such as `scripts/asteroids`: the one in this program, or in the `checkout` on disk.
    pub fn built_in(path: &str, checkout: bool, parts: Parts) -> Self {
        let (label, origin) = match checkout {
            true => (path.into(), Origin::Disk(path.into())),
            false => (format!("built-in/{path}"), Origin::BuiltIn(path.into())),
        };
        Self { name: path.rsplit('/').next().unwrap_or(path).into(), label, place: None, origin, parts }
    }

    /// Its folder, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    /// The path inside it and the text of its `game.lua`. The text is empty if the file cannot be read.
    pub fn game_file(&self) -> Option<(String, String)> {
        let (key, found) = self.find(&[""]).into_iter().find(|(key, _)| key.eq_ignore_ascii_case("game.lua"))?;
        let content = found.read(&key, &Reader::default(), &mut Room::default());
        Some((key, content.map(|bytes| decode(&bytes)).unwrap_or_default()))
    }

    fn find(&self, parts: Parts) -> Vec<(String, Found)> {
        match &self.origin {
            Origin::Disk(path) => {
                folder::list(path, parts).into_iter().map(|entry| (entry.key.clone(), Found::OnDisk(entry))).collect()
            }
            Origin::BuiltIn(path) => {
                let files = builtin::files(path).into_iter().filter(|(key, _)| folder::belongs(key, parts));
                files.map(|(key, bytes)| (key, Found::InMemory(Ok(bytes.into())))).collect()
            }
            Origin::Zip(files) => {
                let files = files.iter().filter(|(key, _)| folder::belongs(key, parts));
                files.map(|(key, content)| (key.clone(), Found::InMemory(content.clone()))).collect()
            }
        }
    }
}

impl Found {
    fn read(&self, key: &str, reader: &Reader, room: &mut Room) -> Content {
        match self {
            Self::OnDisk(entry) => reader.read(entry, room),
            Self::InMemory(content) => {
                content.clone().and_then(|bytes| room.take(key, bytes.len() as u64).map(|()| bytes))
            }
        }
    }
}

/// The files of each of `layers`. Optional files get only the room that the others leave.
pub fn read_all(layers: &[Layer], reader: &Reader) -> Vec<Files> {
    let mut found: Vec<(usize, String, Found)> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        found.extend(layer.find(layer.parts).into_iter().map(|(key, file)| (index, key, file)));
    }
    found.sort_by_key(|(_, key, _)| (is_optional(key), !key.starts_with("vendor/")));
    let (mut all, mut room) = (vec![Files::new(); layers.len()], Room::default());
    for (index, key, file) in found {
        let content = match layers[index].origin {
            // What comes with Flyers takes none of a game's room.
            Origin::BuiltIn(_) => file.read(&key, reader, &mut Room::default()),
            _ => file.read(&key, reader, &mut room),
        };
        all[index].insert(key, content);
    }
    all
}

/// `path` from the root and through any links, where it exists.
pub fn whole_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
