//! The games and assets that the binary carries.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The names of the built-in games, sorted.
pub fn games() -> Vec<&'static str> {
    let games = SCRIPTS.dirs().filter(|game| game.contains(game.path().join("game.lua")));
    let mut names: Vec<_> = games.filter_map(|game| game.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// Every file under a folder of the project, such as `scripts/lib` or `assets`, by its path inside that folder.
pub fn files(folder: &str) -> Vec<(String, &'static [u8])> {
    let (root, inside) = folder.split_once('/').unwrap_or((folder, ""));
    let mut found = Vec::new();
    let mut waiting = vec![if root == "assets" { &ASSETS } else { &SCRIPTS }];
    while let Some(directory) = waiting.pop() {
        for entry in directory.entries() {
            match (entry, entry.path().strip_prefix(Path::new(inside))) {
                (DirEntry::Dir(directory), _) => waiting.push(directory),
                (DirEntry::File(file), Ok(path)) => {
                    found.push((path.to_string_lossy().replace('\\', "/"), file.contents()))
                }
                (DirEntry::File(_), Err(_)) => {}
            }
        }
    }
    found.sort_unstable();
    found
}
