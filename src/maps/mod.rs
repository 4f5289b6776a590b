//! Reads the files of Tiled and LDtk into [levels](Level).

mod files;
mod ldtk;
mod node;
mod paths;
mod shelf;
mod tiled;
mod xml;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::files::find;
use self::files::{Asked, Files};
#[cfg(desktop)]
pub use self::paths::named_by;
pub use self::paths::{is_map, is_part_of_map};
pub use self::shelf::{Shelf, Unread};
use crate::model::digest::stir;
use crate::model::map::Level;
use crate::model::sources::Sources;

/// The cause given for a file that a map names, and that is not there.
pub const MISSING: &str = "there is no such file in the game's folder";

/// All that one map file holds.
pub struct Project {
    /// Where the file is in a game's folder.
    pub path: String,
    /// One for Tiled, and at least one for LDtk.
    pub levels: Vec<Arc<Level>>,
    /// About how many bytes reading it took, with its pictures. The time that it took is in proportion.
    pub weight: usize,
    /// How many of those bytes each picture took, by its path. Other maps share them.
    pub pictures: BTreeMap<String, usize>,
    asked: Asked,
}

impl Project {
    fn new(path: &str, levels: Vec<Level>, files: Files) -> Self {
        let checksum = files.checksum();
        let finished = |(index, level): (u64, Level)| Arc::new(level.finished(stir(checksum, index)));
        Self {
            path: path.into(),
            levels: (0..).zip(levels).map(finished).collect(),
            weight: files.spent,
            pictures: files.images.into_iter().map(|((path, _), image)| (path, image.rgba.len())).collect(),
            asked: files.asked,
        }
    }

    /// Whether `sources` hold all of its files just as it read them.
    pub fn is_current(&self, sources: &Sources) -> bool {
        self.asked.iter().all(|(path, then)| match (then, find(sources, path)) {
            (Some(Ok(then)), Some((_, Ok(now)))) => is_same(then, now),
            _ => false,
        })
    }

    /// The level called `name`, or the first.
    pub fn level(&self, name: Option<&str>) -> Option<&Arc<Level>> {
        self.levels.iter().find(|level| name.is_none_or(|name| level.name == name))
    }
}

/// Whether two files hold the same bytes. It is quick for a file that has not been read again.
fn is_same(a: &Arc<[u8]>, b: &Arc<[u8]>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}
