//! Which file `require` meant in the first two revisions.

use crate::model::sources::{FileId, Sources};

/// Where the shared modules are among the sources' folders.
const SHARED_FOLDER: usize = 1;
/// The shared modules of the first revision. A later one gave way to a library in `vendor/`, and these did not.
const FIRST_SHARED: [&str; 9] =
    ["clock", "dungeon", "expect", "key_names", "machine", "scores", "sequence", "threat", "timer"];
/// The folders that were searched after the others.
const SEARCHED_LAST: [&str; 5] = ["sounds/", "images/", "fonts/", "data/", "vendor/"];

pub fn find(sources: &Sources, asking: &FileId, name: &str) -> Option<FileId> {
    let path = name.replace('.', "/");
    let find = |root: &str, last: bool| {
        let is_last = |path: &str| SEARCHED_LAST.iter().any(|folder| path.starts_with(folder));
        let paths = ["", root].map(|root| ["", "/init"].map(|leaf| format!("{root}{path}{leaf}.lua")));
        let paths = paths.iter().flatten().filter(|path| path.contains('/') && is_last(path) == last);
        (0..=asking.folder).rev().find_map(|folder| {
            paths.clone().map(|path| FileId { folder, path: path.clone() }).find(|file| sources.get(file).is_some())
        })
    };
    let (in_lib, in_vendor) = (find("lib/", false), || find("vendor/", true));
    let first_part = path.strip_prefix("lib/").unwrap_or(&path).split('/').next().unwrap_or_default();
    let is_newly_shared = |file: &FileId| file.folder == SHARED_FOLDER && !FIRST_SHARED.contains(&first_part);
    let vendor_first = asking.path.starts_with("vendor/") || in_lib.as_ref().is_none_or(is_newly_shared);
    if vendor_first { in_vendor().or(in_lib) } else { in_lib }
}
