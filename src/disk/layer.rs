//! One of the folders that lie over each other to make a game: on disk, in a zip, or in this program.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::folder::{self, Entry, Links, Parts, whole_path};
use super::reading::{Reader, Reading, Room, Unread};
use super::{builtin, map_files};
use crate::model::sources::is_script;
use crate::model::text::decode;

/// Files by their path inside a folder.
pub type Files = BTreeMap<String, Reading>;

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
    /// What messages and recordings call it.
    pub label: String,
    /// What tells it from another of its name, unless it comes with Flyers.
    pub place: Option<String>,
    /// Where its files are.
    pub origin: Origin,
    /// Which of them are read.
    pub parts: Parts,
    /// Which links in it are followed.
    pub links: Links,
    /// By key, where the files outside its parts lie that its maps named when it was last read, there or not.
    /// Its copies share this.
    pub named_by_maps: Arc<Mutex<BTreeMap<String, PathBuf>>>,
}

/// One file of a layer, which may not have been read yet.
enum Found {
    OnDisk(Entry),
    InMemory(Reading),
}

impl Layer {
    /// The folder at `path`.
    pub fn on_disk(path: &Path, links: Links) -> Self {
        let (path, whole) = (path.components().collect::<PathBuf>(), whole_path(path));
        Self {
            name: whole.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            label: label_of(&path),
            place: Some(whole.to_string_lossy().into_owned()),
            origin: Origin::Disk(path),
            parts: folder::GAME,
            links,
            named_by_maps: Arc::default(),
        }
    }

    /// A folder of the project, such as `scripts/asteroids`: the one in this program, or in the `checkout` on disk.
    pub fn built_in(path: &str, checkout: bool, parts: Parts) -> Self {
        let (label, origin) = match checkout {
            true => (path.into(), Origin::Disk(path.into())),
            false => (format!("built-in/{path}"), Origin::BuiltIn(path.into())),
        };
        let name = path.rsplit('/').next().unwrap_or(path).into();
        Self { name, label, place: None, origin, parts, links: Links::Inside, named_by_maps: Arc::default() }
    }

    /// Its folder, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    /// Its files on disk, if it has any there, or which limit they pass.
    pub fn entries(&self) -> Result<Vec<Entry>, String> {
        let Some(root) = self.path() else { return Ok(Vec::new()) };
        let mut entries = folder::list(root, self.parts, self.links)?;
        let named = self.named_by_maps.lock().unwrap_or_else(PoisonError::into_inner);
        entries.extend(named.iter().filter_map(|(key, path)| self.entry(root, key, path)));
        Ok(entries)
    }

    /// The file at `path` in its folder `root`, if there is one.
    fn entry(&self, root: &Path, key: &str, path: &Path) -> Option<Entry> {
        let metadata = path.metadata().ok()?;
        Some(Entry { key: key.into(), path: path.into(), metadata: self.links.check(root, path).map(|()| metadata) })
    }

    /// Adds to its `files` those that its maps name outside its parts.
    fn add_map_files(&self, files: &mut Files, reader: &Reader, room: &mut Room) {
        let mut named = BTreeMap::new();
        map_files::add_named(files, |key| {
            let found = match &self.origin {
                Origin::Disk(root) => {
                    let path = named.entry(key.to_owned()).or_insert(map_files::locate(root, key));
                    Found::OnDisk(self.entry(root, key, path)?)
                }
                Origin::BuiltIn(path) => {
                    let (_, bytes) = builtin::files(path).into_iter().find(|(own, _)| map_files::is_alike(own, key))?;
                    Found::InMemory(Ok(bytes.into()))
                }
                Origin::Zip(files) => Found::InMemory(files.get(key)?.clone()),
            };
            Some(found.read(key, reader, room))
        });
        *self.named_by_maps.lock().unwrap_or_else(PoisonError::into_inner) = named;
    }

    /// The path inside it and the text of its `game.lua`. The text is empty if the file cannot be read.
    pub fn game_file(&self) -> Option<(String, String)> {
        let (key, found) = self.find(&[""]).ok()?.into_iter().find(|(key, _)| key.eq_ignore_ascii_case("game.lua"))?;
        let content = found.read(&key, &Reader::default(), &mut Room::default());
        Some((key, content.map(|bytes| decode(&bytes)).unwrap_or_default()))
    }

    /// How many files it has, or which limit they pass.
    pub fn count(&self) -> Result<usize, String> {
        self.find(self.parts).map(|found| found.len())
    }

    fn find(&self, parts: Parts) -> Result<Vec<(String, Found)>, String> {
        Ok(match &self.origin {
            Origin::Disk(path) => {
                let entries = folder::list(path, parts, self.links)?.into_iter();
                entries.map(|entry| (entry.key.clone(), Found::OnDisk(entry))).collect()
            }
            Origin::BuiltIn(path) => {
                let files = builtin::files(path).into_iter().filter(|(key, _)| folder::belongs(key, parts));
                files.map(|(key, bytes)| (key, Found::InMemory(Ok(bytes.into())))).collect()
            }
            Origin::Zip(files) => {
                let files = files.iter().filter(|(key, _)| folder::belongs(key, parts));
                files.map(|(key, content)| (key.clone(), Found::InMemory(content.clone()))).collect()
            }
        })
    }
}

impl Found {
    fn read(&self, key: &str, reader: &Reader, room: &mut Room) -> Reading {
        match self {
            Self::OnDisk(entry) => reader.read(entry, room),
            Self::InMemory(content) => {
                let bytes = content.clone()?;
                room.take(key, bytes.len() as u64)?;
                Ok(bytes)
            }
        }
    }
}

/// The files of each of `layers`. Scripts get their room first.
pub fn read_all(layers: &[Layer], reader: &Reader) -> Vec<Files> {
    let mut found: Vec<(usize, String, Found)> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        // The folder may have gone, or have grown past a limit, since it was opened.
        let refusal = |cause| vec![("game.lua".into(), Found::InMemory(Err(format!("its folder {cause}").into())))];
        found.extend(layer.find(layer.parts).unwrap_or_else(refusal).into_iter().map(|(key, file)| (index, key, file)));
    }
    found.sort_by_key(|(_, key, _)| !is_script(key));
    let (mut all, mut room) = (vec![Files::new(); layers.len()], Room::default());
    for (index, key, file) in found {
        let content = match layers[index].origin {
            _ if all[index].contains_key(&key) => {
                Err(Unread::Fault("is there twice, under names that differ only in their accents' form or case".into()))
            }
            // What comes with Flyers takes none of a game's room.
            Origin::BuiltIn(_) => file.read(&key, reader, &mut Room::default()),
            _ => file.read(&key, reader, &mut room),
        };
        all[index].insert(key, content);
    }
    layers.iter().zip(&mut all).for_each(|(layer, files)| layer.add_map_files(files, reader, &mut room));
    all
}

/// What to call the folder or zip at `path`. Scripts see this in their errors, and recordings hold it, so it must not
/// tell where the player keeps things: it is `path` only if that leads down from the current folder.
pub fn label_of(path: &Path) -> String {
    let leads_down = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let whole = whole_path(path);
    let own_name = path.file_name().or(whole.file_name()).unwrap_or_default();
    if leads_down { path.as_os_str() } else { own_name }.to_string_lossy().into_owned()
}
