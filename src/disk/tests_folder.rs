//! The recordings that tests play.

use std::fs::File;
use std::path::{Component, Path};

use super::GameFolders;

impl GameFolders {
    /// Opens the file at `path` inside the folder with this index among the sources' folders.
    pub fn open_inside(&self, folder: usize, path: &str) -> Result<File, String> {
        let layer = &self.layers()[folder];
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(format!("the path must lie inside {}, as tests/crash.flyrec does", layer.label));
        }
        let whole = layer.path().ok_or_else(|| format!("{} is not a folder on disk", layer.label))?.join(path);
        match whole.is_file() {
            true => File::open(&whole).map_err(|error| format!("cannot open {}: {error}", whole.display())),
            false => Err(format!("there is no file {}", whole.display())),
        }
    }
}
