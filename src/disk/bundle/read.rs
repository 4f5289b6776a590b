//! Reads the files of a game from a zip, whoever made it. Nothing is written to disk.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use zip::{CompressionMethod, ZipArchive};

use super::{INDEX, INDEX_SIZE, Index, is_named_as_zip};
use crate::disk::folder::{self, GAME_AND_TESTS, LONGEST_CHAIN, MOST_ENTRIES, Parts, belongs, unreadable};
use crate::disk::layer::Files;
use crate::disk::reading::{Room, Unread, check_format, exactly, head};
use crate::disk::{builtin, map_files};
use crate::model::limits::{FOLDER_DEPTH, SCRIPT_SIZE};
use crate::model::sources::{declared_base, is_script};
use crate::model::text::{composed, decode, quoted};

type Archive = ZipArchive<BufReader<File>>;

/// What a zip holds of a game.
pub struct Contents {
    /// Its index, if any.
    pub index: Option<Index>,
    /// Each folder of the game, lowest first, by its path in the zip, which is empty or ends in `/`.
    pub folders: Vec<(String, Files)>,
}

/// A file in a zip.
struct Member {
    number: usize,
    /// With `/` between its parts.
    name: String,
    /// Whether the zip has the name in some Windows code page, so that `name` is a guess.
    is_guessed: bool,
}

/// These `parts` of the game in the zip at `path`. An error is worded to follow the name of the file.
pub fn zip(path: &Path, parts: Parts) -> Result<Contents, String> {
    let mut archive = open(path)?;
    let members = members(&archive)?;
    let root = root(&members);
    let index = match members.iter().find(|member| member.name.strip_prefix(&root) == Some(INDEX)) {
        Some(member) => {
            let bytes = start_of(&mut archive, member, INDEX_SIZE as u64)?;
            Some(Index::read(&bytes).map_err(|cause| format!("cannot be played: {cause}"))?)
        }
        None => None,
    };
    let folders = match &index {
        Some(index) => index.folders.iter().map(|name| format!("{root}{}/", composed(name))).collect(),
        None => unindexed_folders(&mut archive, &members, &root),
    };
    let mut folders: Vec<(String, Files)> = folders.into_iter().map(|folder| (folder, Files::new())).collect();

    // Every size is checked before any file is unpacked.
    let (mut room, mut wanted, mut count) = (Room::default(), Vec::new(), 0);
    for (place, (folder, files)) in folders.iter_mut().enumerate() {
        for (member, key) in members.iter().filter_map(|member| Some((member, key(&member.name, folder)?))) {
            count += 1;
            folder::check_count(count).and(folder::check_depth(&key))?;
            if belongs(&key, parts) {
                match vet(&mut archive, member, &key, &mut room)? {
                    Ok(()) => wanted.push((place, member, key)),
                    Err(cause) => drop(files.insert(key, Err(cause))),
                }
            }
        }
    }
    if count == 0 {
        return Err("holds no game or mod; zip the folder that has its Lua files".into());
    }
    for (place, member, key) in &wanted {
        folders[*place].1.insert(key.clone(), Ok(unpack(&mut archive, member)?));
    }
    for (folder, files) in &mut folders {
        let inside =
            members.iter().filter_map(|member| Some((member.name.strip_prefix(&*folder)?.to_lowercase(), member)));
        let inside: BTreeMap<String, &Member> = inside.collect();
        map_files::add_named(files, |key| {
            let member = inside.get(&key.to_lowercase())?;
            let vetted = vet(&mut archive, member, key, &mut room).unwrap_or_else(|cause| Err(cause.into()));
            Some(vetted.and_then(|()| Ok(unpack(&mut archive, member)?)))
        });
    }
    check_guesses(wanted.iter().filter(|(_, member, _)| member.is_guessed).map(|(.., key)| key.as_str()), &folders)?;
    Ok(Contents { index, folders })
}

fn unpack(archive: &mut Archive, Member { number, name, .. }: &Member) -> Result<Arc<[u8]>, String> {
    let mut file = archive.by_index(*number).map_err(|error| damaged_at(name, error))?;
    let size = file.size();
    let bytes = exactly(&mut file, size).map_err(|error| damaged_at(name, error))?;
    // Reading to the end is what checks the checksum.
    match file.read(&mut [0]).map_err(|error| damaged_at(name, error))? {
        0 => Ok(bytes),
        _ => Err(damaged_at(name, "it is longer than the zip says")),
    }
}

/// At most `most` bytes of `member`.
fn start_of(archive: &mut Archive, Member { number, name, .. }: &Member, most: u64) -> Result<Vec<u8>, String> {
    let (file, mut bytes) = (archive.by_index(*number).map_err(|error| damaged_at(name, error))?, Vec::new());
    file.take(most).read_to_end(&mut bytes).map_err(|error| damaged_at(name, error))?;
    Ok(bytes)
}

/// A zip does not say which code page its names are in. A guess is trusted only where the scripts have its words.
fn check_guesses<'a>(keys: impl Iterator<Item = &'a str>, folders: &[(String, Files)]) -> Result<(), String> {
    let words = |text: &str| -> BTreeSet<String> {
        let words = text.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphabetic());
        words.filter(|word| !word.is_ascii()).map(|word| composed(word).to_lowercase()).collect()
    };
    let written = LazyCell::new(|| {
        let scripts = folders.iter().flat_map(|(_, files)| files).filter(|(key, _)| is_script(key));
        scripts.flat_map(|(_, content)| content).flat_map(|bytes| words(&decode(bytes))).collect::<BTreeSet<_>>()
    });
    match keys.into_iter().find(|key| !words(key).is_subset(&written)) {
        Some(key) => Err(format!(
            "has names that are not UTF-8, such as {}; make it again with flyers bundle, or with 7-Zip and its \
             parameter cu=on",
            quoted(key)
        )),
        None => Ok(()),
    }
}

/// The folders of a zip with no index, lowest first: the game or mod at `root`, over any that it extends there.
/// Where several games lie side by side in `root`, one of them must extend all the others.
fn unindexed_folders(archive: &mut Archive, members: &[Member], root: &str) -> Vec<String> {
    let game_files = members.iter().filter_map(|member| {
        let (folder, name) = member.name.split_at(member.name.rfind('/').map_or(0, |slash| slash + 1));
        name.eq_ignore_ascii_case("game.lua").then_some((folder, member))
    });
    let game_files: BTreeMap<&str, &Member> = game_files.collect();
    let mut chain_from = |top: &str| {
        let mut chain = vec![top.to_owned()];
        while let Some(member) = game_files.get(chain[0].as_str()).filter(|_| chain.len() <= LONGEST_CHAIN) {
            // A file that cannot be unpacked is refused later, with its cause.
            let text = decode(&start_of(archive, member, SCRIPT_SIZE).unwrap_or_default());
            let base = declared_base(&text).filter(|base| !builtin::games().contains(&base.as_str()));
            match base.and_then(|base| joined(&chain[0], &composed(&base))) {
                Some(base) if game_files.contains_key(base.as_str()) && !chain.contains(&base) => chain.insert(0, base),
                _ => break,
            }
        }
        chain
    };
    if members.iter().any(|member| key(&member.name, root).is_some()) {
        return chain_from(root);
    }
    let is_beside = |folder: &&str| folder.strip_prefix(root).is_some_and(|name| name.matches('/').count() == 1);
    let games: Vec<&str> = game_files.keys().copied().filter(is_beside).take(LONGEST_CHAIN + 2).collect();
    let mut chains = games.iter().map(|top| chain_from(top));
    chains.find(|chain| games.iter().all(|game| chain.iter().any(|folder| folder == game))).unwrap_or_default()
}

/// The folder that the relative `path` leads to from `folder`, if it stays inside the zip.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.iter().map(|part| format!("{part}/")).collect())
}

fn open(path: &Path) -> Result<Archive, String> {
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

/// Every file that is not hidden.
fn members(archive: &Archive) -> Result<Vec<Member>, String> {
    if archive.len() > MOST_ENTRIES {
        return Err(format!("has too many files: a zip may have {MOST_ENTRIES}, used or not"));
    }
    let mut found = Vec::new();
    for (number, (written, bytes)) in archive.file_names().zip(archive.file_names_raw()).enumerate() {
        let written = written.map_err(|error| format!("is damaged ({error})"))?;
        // PowerShell writes backslashes.
        let name = composed(&written).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/') || name.get(1..3) == Some(":/") || parts.contains(&"..") {
            return Err(format!("is refused: the name {} leads out of it", quoted(&written)));
        } else if !name.ends_with('/') && !parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX") {
            found.push(Member { number, name: parts.join("/"), is_guessed: str::from_utf8(bytes).is_err() });
        }
    }
    Ok(found)
}

/// The first folder that holds part of a game, going down for as long as there is only one folder to go into.
fn root(members: &[Member]) -> String {
    let mut root = String::new();
    for _ in 0..FOLDER_DEPTH {
        let inside = || members.iter().filter_map(|member| member.name.strip_prefix(&root));
        let folders: BTreeSet<&str> = inside().filter_map(|name| Some(name.split_once('/')?.0)).collect();
        // A game's own folder may be called `data` or `lib`.
        let holds_game = |folder: &str| inside().any(|name| name.eq_ignore_ascii_case(&format!("{folder}/game.lua")));
        let is_top = |name: &str| name == INDEX || belongs(name, &[""]);
        let is_part = |folder: &str| GAME_AND_TESTS.contains(&folder.to_lowercase().as_str());
        match Vec::from_iter(folders)[..] {
            [only] if !inside().any(is_top) && (!is_part(only) || holds_game(only)) => root = format!("{root}{only}/"),
            _ => break,
        }
    }
    root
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
    &Member { number, ref name, .. }: &Member,
    key: &str,
    room: &mut Room,
) -> Result<Result<(), Unread>, String> {
    let entry = archive.by_index_data(number).map_err(|error| damaged_at(name, error))?;
    let size = entry.size();
    if entry.encrypted() {
        return Err("has a password; zip the folder again without one".into());
    } else if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&entry.compression()) {
        return Err("is compressed in an unusual way; zip the folder again with Deflate, the usual method".into());
    } else if entry.is_symlink() {
        return Ok(Err(Unread::Fault("is a link, which a zip cannot follow".into())));
    }
    let start =
        archive.by_index(number).map_err(io::Error::from).and_then(head).map_err(|error| damaged_at(name, error))?;
    if let Err(cause) = check_format(key, &start) {
        return Ok(Err(cause));
    }
    room.take(key, size).map(Ok).map_err(|cause| format!("is refused: {} {cause}", quoted(name)))
}
