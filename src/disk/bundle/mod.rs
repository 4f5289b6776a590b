//! A game in one file. `docs/sharing.md` describes the format.
//!
//! A bundle is a zip of one folder, or of several with an index that gives their order. A bundled program is a
//! Flyers program with such a zip at its end, or beside it in an app.

mod app;
mod program;
mod read;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::app::App;
pub use self::program::{Program, System, own_game};
pub use self::write::{Member, Packed, zip_of};
use super::folder::{self, Links, Parts, whole_path};
use super::layer::{Layer, Origin, label_of};
use super::{atomic, builtin};
use crate::model::text::{decode, quoted};

/// The name of the index.
const INDEX: &str = "flyers-bundle.json";
/// Bytes in the index.
const INDEX_SIZE: usize = 64 << 10;
/// The version of the index.
const VERSION: u32 = 1;
/// Folders in one bundle.
const MOST_FOLDERS: usize = 256;

/// Says which folders of a bundle make the game.
#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    /// The built-in game that the folders lie over.
    extends: Option<String>,
    /// Lowest first.
    folders: Vec<String>,
    /// The game's title, which tells its save from others wherever the file is moved to.
    #[serde(default)]
    title: String,
}

/// The folders that one path stands for.
pub struct Bundle {
    /// The built-in game that an index puts beneath them.
    pub(super) base: Option<String>,
    /// At least one, lowest first.
    pub(super) layers: Vec<Layer>,
    /// Whether an index lists them, so that their `extends` needs no following.
    pub(super) complete: bool,
    /// The zip or the index that they were found through.
    pub(super) file: Option<PathBuf>,
}

impl Bundle {
    /// Just `layer`.
    pub(super) fn of(layer: Layer) -> Self {
        Self { base: None, layers: vec![layer], complete: false, file: None }
    }

    /// The folder at `path`, or those in it if it is a bundle that someone has unpacked.
    pub(super) fn in_folder(path: &Path, links: Links) -> Result<Self, String> {
        let inside = |name: &str| {
            let inside = path.join(name);
            links.check(path, &inside).map_err(|cause| format!("{} {cause}", inside.display())).map(|()| inside)
        };
        let file = inside(INDEX)?;
        let Ok(Some(index)) = atomic::read(&file, INDEX_SIZE) else {
            return Ok(Self::of(Layer::on_disk(path, links)));
        };
        let index = Index::read(&index).map_err(|cause| format!("{}: {cause}", path.display()))?;
        let layers = index.folders.iter().map(|name| Ok(Layer::on_disk(&inside(name)?, links)));
        let layers = layers.collect::<Result<_, String>>()?;
        Ok(Self { base: index.extends, layers, complete: true, file: Some(file) })
    }

    /// Reads these `parts` of the zip at `path` into memory.
    pub(super) fn open(path: &Path, parts: Parts) -> Result<Self, String> {
        Self::read(path, &path.file_stem().unwrap_or_default().to_string_lossy(), parts, false)
    }

    /// `name` is for a folder that has none in the zip.
    fn read(path: &Path, name: &str, parts: Parts, is_program: bool) -> Result<Self, String> {
        let read::Contents { index, folders } =
            read::zip(path, parts).map_err(|cause| format!("{} {cause}", path.display()))?;
        let place = match &index {
            Some(index) if is_program => place_of_program(&index.title),
            _ => whole_path(path).to_string_lossy().into_owned(),
        };
        let layer = |(inside, files): (String, _)| {
            let name = inside.split_terminator('/').next_back().unwrap_or(name).to_owned();
            let label = format!("{}/{inside}", label_of(path)).trim_end_matches('/').to_owned();
            let origin = Origin::Zip(Arc::new(files));
            Layer {
                name,
                label,
                place: Some(place.clone()),
                origin,
                parts: folder::GAME,
                links: Links::Inside,
                named_by_maps: Default::default(),
            }
        };
        let (layers, file) = (folders.into_iter().map(layer).collect(), Some(path.into()));
        Ok(Self { complete: index.is_some(), base: index.and_then(|index| index.extends), layers, file })
    }
}

impl Index {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| format!("its {INDEX} is damaged: {cause}");
        let json: serde_json::Value = serde_json::from_str(&decode(bytes)).map_err(|error| damaged(&error))?;
        if json["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err("a newer Flyers made it; update to play it".into());
        }
        let index: Self = serde_json::from_value(json).map_err(|error| damaged(&error))?;
        let is_plain = |name: &String| !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        if !(1..=MOST_FOLDERS).contains(&index.folders.len()) || !index.folders.iter().all(is_plain) {
            return Err(damaged(&format!("it must name from 1 to {MOST_FOLDERS} folders beside it")));
        }
        match index.extends.as_deref().filter(|game| !builtin::games().contains(game)) {
            Some(game) => Err(format!("it needs the built-in game {}, which this Flyers does not have", quoted(game))),
            None => Ok(index),
        }
    }
}

/// What stands for the place of a program's or a page's game, whose save must not depend on where its file is.
pub(super) fn place_of_program(title: &str) -> String {
    format!("the program {title}")
}

/// Whether `path` ends as a bundle or any other zip does. One that is called something else still opens.
pub fn is_named_as_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["flyers", "zip"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
