//! Reads the files of a game from a zip, whoever made it. Nothing is written to disk.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use super::{INDEX, INDEX_SIZE, Index, is_named_as_zip};
use crate::disk::folder::{DEEPEST, GAME_AND_TESTS, MOST_FILES, belongs, is_hidden};
use crate::disk::layer::Files;
use crate::disk::reading::{Room, check_format, exactly, head};
use crate::model::text::quoted;

/// Files in a zip, counting those that are no part of the game.
const MOST_ENTRIES: usize = 10 * MOST_FILES;

type Archive = ZipArchive<BufReader<File>>;

/// What a zip holds of a game.
pub struct Contents {
    /// The folder in the zip that holds it all: empty, or ending in `/`.
    pub root: String,
    /// The index there, if any.
    pub index: Option<Index>,
    /// Each folder of the game, lowest first, by its path from the root.
    pub folders: Vec<(String, Files)>,
}

/// The game in the zip at `path`. An error is worded to follow the name of the file.
pub fn zip(path: &Path) -> Result<Contents, String> {
    let mut archive = open(path)?;
    let names = names(&archive)?;
    let root = root(&names);
    let index = match names.iter().find(|(_, name)| name.strip_prefix(&root) == Some(INDEX)) {
        Some((number, name)) => {
            let mut bytes = Vec::new();
            let file = archive.by_index(*number).map_err(|error| damaged_at(name, error))?;
            file.take(INDEX_SIZE as u64).read_to_end(&mut bytes).map_err(|error| damaged_at(name, error))?;
            Some(Index::read(&bytes).map_err(|cause| format!("cannot be played: {cause}"))?)
        }
        None => None,
    };
    let folders =
        index.as_ref().map_or(vec![String::new()], |it| it.folders.iter().map(|name| format!("{name}/")).collect());
    let mut folders: Vec<(String, Files)> = folders.into_iter().map(|folder| (folder, Files::new())).collect();

    // Every size is checked before any file is unpacked.
    let (mut room, mut wanted, mut count) = (Room::default(), Vec::new(), 0);
    for (place, (folder, files)) in folders.iter_mut().enumerate() {
        let prefix = format!("{root}{folder}");
        for (number, name, key) in names.iter().filter_map(|(number, name)| Some((*number, name, key(name, &prefix)?)))
        {
            count += 1;
            if count > 2 * MOST_FILES {
                return Err(format!("has too many files: a game may have {}", 2 * MOST_FILES));
            }
            match vet(&mut archive, number, name, &key, &mut room)? {
                Ok(()) => wanted.push((place, number, name, key)),
                Err(cause) => drop(files.insert(key, Err(cause))),
            }
        }
    }
    if count == 0 {
        return Err("holds no game or mod; zip the folder that has its Lua files".into());
    }
    for (place, number, name, key) in wanted {
        let mut file = archive.by_index(number).map_err(|error| damaged_at(name, error))?;
        let size = file.size();
        let bytes = exactly(&mut file, size).map_err(|error| damaged_at(name, error))?;
        // Reading to the end is what checks the checksum.
        if file.read(&mut [0]).map_err(|error| damaged_at(name, error))? > 0 {
            return Err(damaged_at(name, "it is longer than the zip says"));
        }
        folders[place].1.insert(key, Ok(bytes));
    }
    Ok(Contents { root, index, folders })
}

fn open(path: &Path) -> Result<Archive, String> {
    let unreadable = |error: io::Error| format!("cannot be read: {error}");
    let file = File::open(path).map_err(unreadable)?;
    let start = head(&file).map_err(unreadable)?;
    ZipArchive::new(BufReader::new(file)).map_err(|error| match is_named_as_zip(path) || start.starts_with(b"PK") {
        true => format!("is damaged, cut short or not a zip ({error})"),
        false => "is a file; give the folder that it is in, or a zip of that folder".into(),
    })
}

fn damaged_at(name: &str, cause: impl Display) -> String {
    format!("is damaged: {} cannot be unpacked ({cause})", quoted(name))
}

/// The number and path of each file that is not hidden.
fn names(archive: &Archive) -> Result<Vec<(usize, String)>, String> {
    if archive.len() > MOST_ENTRIES {
        return Err(format!("has too many files: a zip may have {MOST_ENTRIES}"));
    }
    let names: Result<Vec<_>, _> = archive.file_names().collect();
    let names = names.map_err(|error| format!("is damaged ({error})"))?;
    // The Finder writes an accent apart from its letter, and a script does not.
    let from_finder = names.iter().any(|name| name.starts_with("__MACOSX"));
    let mut found = Vec::new();
    for (number, written) in names.iter().enumerate() {
        // PowerShell writes backslashes.
        let name = written.replace('\\', "/");
        let name: String = if from_finder { name.nfc().collect() } else { name };
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/') || name.get(1..3) == Some(":/") || parts.contains(&"..") {
            return Err(format!("is refused: the name {} leads out of it", quoted(written)));
        } else if !name.ends_with('/') && parts.len() <= 2 * DEEPEST && !parts.iter().any(|part| is_hidden(part)) {
            found.push((number, parts.join("/")));
        }
    }
    Ok(found)
}

/// The first folder that holds part of a game, going down for as long as there is only one folder to go into.
fn root(names: &[(usize, String)]) -> String {
    let mut root = String::new();
    loop {
        let inside = || names.iter().filter_map(|(_, name)| name.strip_prefix(&root));
        let folders: BTreeSet<&str> = inside().filter_map(|name| Some(name.split_once('/')?.0)).collect();
        // A game's own folder may be called `data` or `lib`.
        let holds_game = |folder: &str| inside().any(|name| name.eq_ignore_ascii_case(&format!("{folder}/game.lua")));
        let is_top = |name: &str| name == INDEX || belongs(name, &[""]);
        let is_part = |folder: &str| GAME_AND_TESTS.contains(&folder.to_lowercase().as_str());
        match Vec::from_iter(folders)[..] {
            [only] if !inside().any(is_top) && (!is_part(only) || holds_game(only)) => root = format!("{root}{only}/"),
            _ => return root,
        }
    }
}

/// The path of the file `name` inside the folder `prefix`, if it belongs to a game there.
fn key(name: &str, prefix: &str) -> Option<String> {
    let inside = name.strip_prefix(prefix)?;
    let key = inside.split_once('/').map_or(inside.into(), |(part, rest)| format!("{}/{rest}", part.to_lowercase()));
    belongs(&key, GAME_AND_TESTS).then_some(key)
}

/// The outer error refuses the whole zip, and the inner one only this file.
fn vet(
    archive: &mut Archive,
    number: usize,
    name: &str,
    key: &str,
    room: &mut Room,
) -> Result<Result<(), String>, String> {
    let entry = archive.by_index_data(number).map_err(|error| damaged_at(name, error))?;
    let size = entry.size();
    if entry.encrypted() {
        return Err("has a password; zip the folder again without one".into());
    } else if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&entry.compression()) {
        return Err("is compressed in an unusual way; zip the folder again with Deflate, the usual method".into());
    } else if entry.is_symlink() {
        return Ok(Err("is a link, which a zip cannot follow".into()));
    }
    let start =
        archive.by_index(number).map_err(io::Error::from).and_then(head).map_err(|error| damaged_at(name, error))?;
    if let Err(cause) = check_format(key, &start) {
        return Ok(Err(cause));
    }
    room.take(key, size).map(Ok).map_err(|cause| format!("is refused: {} {cause}", quoted(name)))
}
