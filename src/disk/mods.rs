//! The mods that are known by name: those in the data folder's `mods`, and the examples that come with Flyers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::bundle::{Bundle, is_named_as_zip};
use super::home::{Home, is_reserved};
use super::{builtin, folder};
use crate::model::game_id::declared;
use crate::model::sources::{declared_base, is_script};
use crate::model::text::{composed, plain_name};

/// Where the examples are in the project.
const EXAMPLES: &str = "scripts/mods";

/// A mod, and what its `game.lua` says. The file is read as text, since running it could fail or hang.
pub struct KnownMod {
    /// Its folder's name, or its zip's without the ending.
    pub name: String,
    /// What `--mod` would be given.
    pub path: PathBuf,
    /// Its `description`, or else its `title`. It may be empty.
    pub description: String,
    /// The built-in game that it extends. With none, it can be laid over any.
    pub base: Option<String>,
}

/// The folder for the player's own mods.
pub fn folder_in(home: &Home) -> PathBuf {
    home.path().join("mods")
}

/// Every mod, by name. A whole game that lies among them is left out.
pub fn list(home: Option<&Home>) -> Vec<KnownMod> {
    paths(home).into_iter().filter_map(|(name, path)| describe(name, path)).collect()
}

/// `given` itself if there is such a file or folder, and otherwise the mod with that name, if there is one.
pub fn find(given: &Path) -> PathBuf {
    let wanted = plain_name(&composed(&given.to_string_lossy()));
    let named =
        || paths(Home::find().ok().as_ref()).into_iter().find(|(name, _)| plain_name(&composed(name)) == wanted);
    (!given.exists()).then(named).flatten().map_or_else(|| given.to_owned(), |(_, path)| path)
}

/// The place for a new mod of `game` that is called `name`, or why it cannot be. With no name, it makes one up.
pub fn new_path(home: &Home, game: &str, name: &str) -> Result<PathBuf, String> {
    // Commands find a mod by its plain name, so two that share one could not be told apart.
    let plain = |name: &str| plain_name(&composed(name));
    let taken: Vec<String> = paths(Some(home)).keys().map(|name| plain(name)).collect();
    let is_free = |name: &str| !taken.contains(&plain(name)) && folder_in(home).join(name).symlink_metadata().is_err();
    let mut made_up = std::iter::once(format!("my_{game}")).chain((2..).map(|number| format!("my_{game}_{number}")));
    let name = match name.trim() {
        "" => made_up.find(|name| is_free(name)).unwrap_or_default(),
        name => composed(name),
    };
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-".contains(letter);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) || folder::is_litter(&name) {
        Err("a mod's name begins with a letter or a digit, and has only those, spaces, - and _".into())
    } else if is_reserved(&plain(&name)) {
        Err(format!("Windows allows no folder called {name}; choose another name"))
    } else if !is_free(&name) || builtin::games().contains(&plain(&name).as_str()) {
        Err(format!("there is already a mod or a game called {name}; choose another name"))
    } else {
        Ok(folder_in(home).join(name))
    }
}

/// The script to open first in the mod at `path`, if that is a folder of the player's own: its first kind, if it has one.
pub fn first_script(home: &Home, path: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(path).ok().filter(|_| path.starts_with(folder_in(home)))?;
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let scripts = names.filter(|name| is_script(name) && !folder::is_litter(name));
    scripts.min_by_key(|name| (name == "game.lua", name.clone())).map(|name| path.join(name))
}

/// Where each mod is. One of the player's own takes the place of an example with its name.
fn paths(home: Option<&Home>) -> BTreeMap<String, PathBuf> {
    let example = |(file, _): (String, _)| {
        let name = file.split_once('/')?.0;
        let checked_out = Path::new(EXAMPLES).join(name);
        let path = if checked_out.is_dir() { checked_out } else { format!("built-in/{EXAMPLES}/{name}").into() };
        Some((name.to_owned(), path))
    };
    let own = |entry: fs::DirEntry| {
        let path = entry.path();
        let name = if path.is_dir() { path.file_name() } else { path.file_stem().filter(|_| is_named_as_zip(&path)) };
        Some(name?.to_string_lossy().into_owned()).filter(|name| !folder::is_litter(name)).map(|name| (name, path))
    };
    let entries = home.and_then(|home| fs::read_dir(folder_in(home)).ok()).into_iter().flatten().flatten();
    builtin::files(EXAMPLES).into_iter().filter_map(example).chain(entries.filter_map(own)).collect()
}

fn describe(name: String, path: PathBuf) -> Option<KnownMod> {
    // Only the top of each folder is unpacked, since a zip's pictures and sounds may be large.
    let Bundle { base, layers, .. } = match super::GameFolders::layers_at(&path, &[""], folder::Links::Inside) {
        Ok(bundle) => bundle,
        Err(cause) => return Some(KnownMod { name, path, description: cause, base: None }),
    };
    let texts: Vec<String> = layers.iter().filter_map(|layer| Some(layer.game_file()?.1)).collect();
    let setting = |name: &str| texts.iter().rev().find_map(|text| declared(text, name));
    let base = base.or_else(|| declared_base(texts.first()?));
    if base.is_none() && setting("start").is_some() {
        return None;
    }
    let description = setting("description").or_else(|| setting("title")).unwrap_or_default();
    Some(KnownMod { name, path, description, base: base.filter(|base| builtin::games().contains(&base.as_str())) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_mods_are_listed_with_the_examples_but_games_and_stray_files_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for (file, text) in [
            ("boss/game.lua", "\u{feff}return {\r\n  extends = 'swarm',\r\n  description = \"Mine.\",\r\n}"),
            ("Any Game/gem.lua", "return {"),
            ("whole/game.lua", "return { title = 'Whole', start = 'play' }"),
            (".git/game.lua", ""),
            ("notes.txt", ""),
            ("torn.zip", "PK"),
        ] {
            let path = folder_in(&home).join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mods = list(Some(&home));
        let found =
            |name: &str| mods.iter().find(|it| it.name == name).map(|it| (it.base.as_deref(), &*it.description));
        assert_eq!([found("boss"), found("Any Game")], [Some((Some("swarm"), "Mine.")), Some((None, ""))]);
        assert_eq!([found("whole"), found(".git"), found("notes")], [None; 3]);
        assert!(found("torn").unwrap().1.contains("torn.zip"));
        assert_eq!(found("shield").unwrap().0, Some("asteroids"));
    }

    #[test]
    fn a_new_mod_gets_only_a_name_that_is_free_and_that_any_system_takes() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let path = |name: &str| new_path(&home, "swarm", name);
        let (mods, first) = (folder_in(&home), path("").unwrap());
        assert_eq!([path(" Größe 2 ").unwrap(), first.clone()], [mods.join("Größe 2"), mods.join("my_swarm")]);
        assert!(crate::disk::template::write_mod(&first, "swarm").is_ok());
        assert_eq!(path(" "), Ok(mods.join("my_swarm_2")));
        for name in ["My Swarm", "Boss", "clock", "../up", "a/b", ".git", "-x", "what?", "NUL", "com1"] {
            assert!(path(name).is_err(), "{name}");
        }
        assert_eq!(first_script(&home, &first), Some(first.join("firefly.lua")));
        assert_eq!(first_script(&home, Path::new("scripts/mods/boss")), None);
    }

    #[test]
    fn listing_a_bundle_unpacks_none_of_its_data() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, text) in [("game.lua", "return { description = 'Listed.' }"), ("data/a.txt", "@")] {
            let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            zip.start_file(name, stored).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
        // Unpacking the data would now find that its checksum is wrong.
        let mut bytes = zip.finish().unwrap().into_inner();
        let at = bytes.windows(4).position(|bytes| bytes == b"txt@").unwrap();
        bytes[at + 3] = b'!';
        fs::create_dir(folder_in(&home)).unwrap();
        fs::write(folder_in(&home).join("large.flyers"), bytes).unwrap();
        assert_eq!(list(Some(&home)).iter().find(|it| it.name == "large").unwrap().description, "Listed.");
    }
}
