//! The other files that an editor's file names, and where those lie in a game's folder.

use std::collections::BTreeSet;

use quick_xml::escape::unescape;

use crate::model::text::{composed, decode};

/// The endings of the files that `Map.load` takes.
const MAPS: [&str; 3] = ["tmx", "tmj", "ldtk"];
/// Those of tilesets, templates and LDtk's separate levels.
const PARTS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];
/// Tiled also saves tilesets and templates with these.
const GENERAL: [&str; 2] = ["json", "xml"];
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "bmp", "ase", "aseprite"];
/// The attributes and fields whose values are the paths of files that a map needs.
const NAMING: [&str; 6] = ["source", "template", "image", "relPath", "bgRelPath", "externalRelPath"];
/// No path is longer.
const LONGEST: usize = 1024;

fn ends_in(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

/// Whether the file at `path` in a game's folder is a map that scripts can load.
pub fn is_map(path: &str) -> bool {
    path.starts_with("data/") && ends_in(path, &MAPS)
}

/// Whether the file at `path` is a tileset, a template or one level of a project.
pub fn is_part_of_map(path: &str) -> bool {
    ends_in(path, &PARTS)
}

/// The path in the game's folder of what the file at `from` calls `named`. None if that lies outside the folder.
pub fn resolve(from: &str, named: &str) -> Option<String> {
    if named.starts_with(['/', '\\']) || named.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in named.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    // The folders at the top of a game are known in lower case.
    let path = composed(&parts.join("/"));
    Some(path.split_once('/').map_or(path.clone(), |(top, rest)| format!("{}/{rest}", top.to_lowercase())))
}

/// The files that the map, tileset or template at `path` needs. It is asked whenever any file is saved, so it does not
/// parse the text, but only looks at what stands between quotes.
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page reads no folder"))]
pub fn named_by(path: &str, bytes: &[u8]) -> BTreeSet<String> {
    // A project repeats every path that its separate levels have.
    if ends_in(path, &PICTURES) || ends_in(path, &["ldtkl"]) {
        return BTreeSet::new();
    }
    let (text, mut named) = (decode(bytes), BTreeSet::new());
    let (is_xml, mut before) = (text.trim_start().starts_with('<'), [""; 2]);
    for piece in text.split('"') {
        let key = if is_xml {
            before[1].strip_suffix('=').and_then(|it| it.rsplit([' ', '\n', '\t']).next())
        } else {
            Some(before[0])
        };
        before = [before[1], piece];
        let is_path = key.is_some_and(|key| NAMING.contains(&key)) && piece.len() <= LONGEST;
        if is_path && [&PARTS[..], &GENERAL, &PICTURES].iter().any(|endings| ends_in(piece, endings)) {
            let unescaped: Option<String> = match is_xml {
                true => unescape(piece).ok().map(String::from),
                false => serde_json::from_str(&format!("\"{piece}\"")).ok(),
            };
            named.extend(unescaped.and_then(|named| resolve(path, &named)));
        }
    }
    named
}
