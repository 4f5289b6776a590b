//! What tells a game and its mods from any other.

use serde::{Deserialize, Serialize};

#[cfg(desktop)]
use crate::{
    disk::layer::Layer,
    model::game_id::{declared, declared_id},
    model::sources::Folder,
};

/// A game with its mods, as saves and keys know it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameIdentity {
    /// The name of the lowest folder, and then that of each over it.
    pub names: Vec<String>,
    /// For each of those, its traits, unless it comes with Flyers.
    pub(super) folders: Vec<Option<Traits>>,
}

/// All that is known of a folder that does not come with Flyers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Traits {
    /// What its `game.lua` says. One with no title goes by its name.
    pub id: Option<String>,
    pub title: String,
    /// Where it is: a path, or words that are no path.
    pub place: String,
    /// A hash of its files.
    pub digest: u32,
    /// The name of its save if it has no id, unless another folder has taken that.
    pub placed_name: String,
}

#[cfg(desktop)]
impl GameIdentity {
    /// The game in `layers`, whose files are `folders`.
    pub(in crate::disk) fn of(layers: &[Layer], folders: &[Folder]) -> Self {
        let traits = |(layer, folder): (&Layer, &Folder)| {
            let place = layer.place.clone()?;
            let (text, mut digest) = (layer.game_file().unwrap_or_default().1, crc32fast::Hasher::new());
            for (path, content) in &folder.files {
                digest.update(path.as_bytes());
                digest.update(content.as_deref().unwrap_or_default());
            }
            let title = declared(&text, "title").unwrap_or_else(|| layer.name.clone());
            let placed_name = placed_name(&layer.name, &place);
            Some(Traits { id: declared_id(&text), title, place, digest: digest.finalize(), placed_name })
        };
        let names = layers.iter().map(|layer| layer.name.clone()).collect();
        Self { names, folders: layers.iter().zip(folders).map(traits).collect() }
    }

    /// The same game in the program at `path`, which tells it from another program with its title.
    pub fn in_program(mut self, path: &std::path::Path) -> Self {
        self.folders.iter_mut().flatten().for_each(|traits| traits.place = format!("the program {}", path.display()));
        self
    }

    /// The same game in a page that stands at `place`. Nothing in it then tells where it was made, so a folder with no
    /// id is known by its name and its files.
    pub(in crate::disk) fn in_page(mut self, place: &str) -> Self {
        for (name, traits) in self.names.iter().zip(&mut self.folders) {
            let Some(traits) = traits else { continue };
            traits.digest ^= crc32fast::hash(name.as_bytes());
            let mark = if traits.id.is_some() { traits.title.clone() } else { format!("{:08x}", traits.digest) };
            traits.place = format!("the page {mark}");
            traits.placed_name = placed_name(name, place);
        }
        self
    }
}

/// A name for the folder `name` that is its own for as long as it stays at `place`.
pub(super) fn placed_name(name: &str, place: &str) -> String {
    format!("{name}-at-{:08x}", crc32fast::hash(place.as_bytes()))
}
