//! The files of a game and its mods, held in memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::lua_text::{Token, tokens};
use super::rules::Rules;
use super::sheet::is_aseprite;
use super::text::{composed, plain_name};

/// Of one folder's files with the same name, those with these endings are used first, in this order.
const USUAL_ENDINGS: [&str; 6] = ["png", "wav", "ogg", "toml", "ttf", "otf"];

/// The bytes of a file, or why they could not be read.
pub type Content = Result<Arc<[u8]>, String>;

/// Files that have been written, or deleted where they have no content.
pub type Patch = Vec<(FileId, Option<Content>)>;

/// A game, a mod, or one of the folders beneath every game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folder {
    /// What messages call it. It is never opened as a path.
    pub label: String,
    /// By path inside the folder, with `/` between the parts and [`composed`] accents.
    pub files: BTreeMap<String, Content>,
}

/// Which file of which folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    /// An index into [`Sources::folders`].
    pub folder: usize,
    /// A key of [`Folder::files`].
    pub path: String,
}

/// A sound, an image, a font or a data file, found by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Which file it is.
    pub file: FileId,
    /// What messages call the file; it ends as the file does.
    pub label: String,
    /// What it holds.
    pub content: Content,
}

/// Every file that a game can use. A copy shares the bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Lowest first: the assets, the shared modules, the game, then each mod.
    pub folders: Vec<Folder>,
}

/// The plain name of a file that lies directly in `directory` (`""` or such as `"sounds/"`) with one of `endings`.
pub fn name_in(path: &str, directory: &str, endings: &[&str]) -> Option<String> {
    let (stem, ending) = path.strip_prefix(directory)?.rsplit_once('.')?;
    let wanted = !stem.contains('/') && endings.iter().any(|known| known.eq_ignore_ascii_case(ending));
    wanted.then(|| plain_name(stem))
}

/// Whether the file at `path` is Lua that the game can run. One in `data/` is only text.
pub fn is_script(path: &str) -> bool {
    let part = path.split_once('/').map_or("", |(part, _)| part);
    ["", "lib", "vendor", "tests"].contains(&part) && has_ending(path, "lua")
}

/// Whether the file at `path` is for people to read, as the licence beside a font or the credits among sounds are.
#[cfg(desktop)]
pub fn is_prose(path: &str) -> bool {
    has_ending(path, "txt") || has_ending(path, "md")
}

/// Whether `path` ends in a dot and `ending`, in either case.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

/// Whether the file at `path` lies among the pictures, but only says where the frames are in one of them.
pub fn is_sheet_json(path: &str) -> bool {
    path.starts_with("images/") && has_ending(path, "json")
}

/// What scripts call the file at `path` in `directory`: `images/Ships/Hero.png` is `ships/hero`.
pub fn asset_name(path: &str, directory: &str) -> Option<String> {
    let inside = path.strip_prefix(directory)?;
    Some(plain_name(
        inside.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).map_or(inside, |(stem, _)| stem),
    ))
}

/// The game that the text of a `game.lua` extends. It is read without running the file, which may itself need
/// that game's modules, or have a mistake in it.
pub fn declared_base(text: &str) -> Option<String> {
    tokens(text).windows(3).find_map(|tokens| match tokens {
        [Token::Word("extends"), Token::Sign('='), Token::Text(base)] => Some((*base).to_owned()),
        _ => None,
    })
}

impl Sources {
    /// What `file` holds, if it exists.
    pub fn get(&self, file: &FileId) -> Option<&Content> {
        self.folders.get(file.folder)?.files.get(&file.path)
    }

    /// Writes `file`, or deletes it when there is no content.
    pub fn set(&mut self, file: &FileId, content: Option<Content>) {
        if let Some(folder) = self.folders.get_mut(file.folder) {
            match content {
                Some(content) => folder.files.insert(file.path.clone(), content),
                None => folder.files.remove(&file.path),
            };
        }
    }

    /// What messages call `file`.
    pub fn label(&self, file: &FileId) -> String {
        match self.folders.get(file.folder) {
            Some(folder) => format!("{}/{}", folder.label, file.path),
            None => file.path.clone(),
        }
    }

    /// The script that a person or a message calls `name`: by its label, its path, or the end of its label. Of several
    /// it is the topmost.
    pub fn script_called(&self, name: &str) -> Option<FileId> {
        let name = composed(&name.replace('\\', "/"));
        let name = name.trim_start_matches("./");
        let in_folder = |(folder, content): (usize, &Folder), path: Option<&str>| {
            let path = path.filter(|path| is_script(path) && content.files.contains_key(*path))?;
            Some(FileId { folder, path: path.into() })
        };
        let folders = || self.folders.iter().enumerate().rev();
        let ends = |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|rest| rest.ends_with(['/', ' ']));
        let is_near = |file: &FileId| ends(&self.label(file), name) || ends(name, &self.label(file));
        (folders().find_map(|it| in_folder(it, name.strip_prefix(&it.1.label)?.strip_prefix('/'))))
            .or_else(|| folders().find_map(|it| in_folder(it, Some(name))))
            .or_else(|| self.files().rev().filter(|file| is_script(&file.path)).find(is_near))
    }

    /// Every file, lowest folder first.
    pub fn files(&self) -> impl DoubleEndedIterator<Item = FileId> {
        self.folders.iter().enumerate().flat_map(|(index, folder)| {
            folder.files.keys().map(move |path| FileId { folder: index, path: path.clone() })
        })
    }

    /// The files that are new, changed or gone in `newer`.
    pub fn changes(&self, newer: &Self) -> BTreeSet<FileId> {
        self.files().chain(newer.files()).filter(|file| self.get(file) != newer.get(file)).collect()
    }

    /// What turns these files into `newer`.
    pub fn patch_to(&self, newer: &Self) -> Patch {
        self.changes(newer).into_iter().map(|file| (file.clone(), newer.get(&file).cloned())).collect()
    }

    /// These files with `patch` applied.
    pub fn patched(&self, patch: &Patch) -> Self {
        let mut patched = self.clone();
        patch.iter().for_each(|(file, content)| patched.set(file, content.clone()));
        patched
    }

    /// The image called `name`.
    pub fn image(&self, rules: &Rules, name: &str) -> Option<Asset> {
        self.named(rules, "images/", name)
    }

    /// The file in `directory` (such as `"sounds/"`) that a script means by `name`: the topmost folder's, whatever its
    /// ending. The name may be written with the ending of any folder's file.
    pub fn named(&self, rules: &Rules, directory: &str, name: &str) -> Option<Asset> {
        if let Some(find) = rules.find_asset {
            return self.asset(find(self, directory, name)?);
        }
        let name = plain_name(&composed(name));
        let is_spelt_out = |file: &FileId| plain_name(&file.path[directory.len()..]) == name;
        let best = |stem: &str| {
            let files = self.namesakes(directory, stem).filter(|file| !is_sheet_json(&file.path));
            files.min_by_key(|file| self.rank(file, is_spelt_out(file)))
        };
        let by_whole_name = || best(&asset_name(&self.under(directory).find(is_spelt_out)?.path, directory)?);
        self.asset(best(&name).or_else(by_whole_name)?)
    }

    /// The file that has the frames of the picture called `name`. It is the first of these that there is: the picture
    /// itself if it is Aseprite's, a JSON of its name in `images/`, an Aseprite file beside it, and a JSON in `data/`.
    pub fn animation(&self, rules: &Rules, name: &str) -> Option<Asset> {
        let is_drawing = |file: &FileId| self.is_aseprite(file);
        let picture = self.image(rules, name).map(|picture| picture.file);
        let stem = picture.as_ref().and_then(|picture| asset_name(&picture.path, "images/"));
        let stem = stem.unwrap_or_else(|| plain_name(&composed(name.strip_suffix(".json").unwrap_or(name))));
        let json = |directory| self.namesakes(directory, &stem).filter(|file| has_ending(&file.path, "json")).last();
        let beside = |file: &FileId| picture.as_ref().is_some_and(|picture| picture.folder == file.folder);
        let file = (picture.clone().filter(is_drawing))
            .or_else(|| json("images/"))
            .or_else(|| self.namesakes("images/", &stem).find(|file| beside(file) && is_drawing(file)))
            .or_else(|| json("data/"));
        self.asset(file?)
    }

    fn is_aseprite(&self, file: &FileId) -> bool {
        matches!(self.get(file), Some(Ok(bytes)) if is_aseprite(bytes))
    }

    /// The files in `directory` whose name is `stem`, lowest folder first.
    fn namesakes(&self, directory: &str, stem: &str) -> impl Iterator<Item = FileId> {
        self.under(directory).filter(move |file| asset_name(&file.path, directory).as_deref() == Some(stem))
    }

    /// The name of every sound.
    pub fn sound_names(&self) -> BTreeSet<String> {
        self.assets("sounds/").into_keys().collect()
    }

    /// The name of every image.
    pub fn image_names(&self) -> BTreeSet<String> {
        self.assets("images/").into_keys().collect()
    }

    /// The name of every font.
    pub fn font_names(&self) -> BTreeSet<String> {
        self.assets("fonts/").into_keys().collect()
    }

    /// The topmost file at exactly `path` inside `data/`.
    pub fn data(&self, path: &str) -> Option<Asset> {
        let path = format!("data/{path}");
        (0..self.folders.len()).rev().find_map(|folder| self.asset(FileId { folder, path: path.clone() }))
    }

    /// The path inside `data/` of every file there, in any folder.
    pub fn data_paths(&self) -> BTreeSet<String> {
        self.under("data/").map(|file| file.path["data/".len()..].to_owned()).collect()
    }

    /// The file that each name in `directory` (such as `"sounds/"`) stands for.
    pub fn assets(&self, directory: &str) -> BTreeMap<String, Asset> {
        let mut files: Vec<FileId> = self.under(directory).filter(|file| !is_sheet_json(&file.path)).collect();
        files.sort_by_cached_key(|file| Reverse(self.rank(file, false)));
        files.into_iter().filter_map(|file| Some((asset_name(&file.path, directory)?, self.asset(file)?))).collect()
    }

    /// The files in `directory` and its subfolders, lowest folder first.
    pub fn under(&self, directory: &str) -> impl Iterator<Item = FileId> {
        self.folders.iter().enumerate().flat_map(move |(index, folder)| {
            let paths = folder.files.range(directory.to_owned()..).map(|(path, _)| path);
            paths
                .take_while(move |path| path.starts_with(directory))
                .map(move |path| FileId { folder: index, path: path.clone() })
        })
    }

    /// Of the files that share a name, the one with the lowest rank is used. One that could not be read comes last,
    /// and an Aseprite file comes after whatever was exported from it.
    fn rank(&self, file: &FileId, is_spelt_out: bool) -> impl Ord + use<> {
        let is_unread = self.get(file).is_none_or(Result::is_err);
        let ending = USUAL_ENDINGS.iter().position(|ending| has_ending(&file.path, ending)).unwrap_or(usize::MAX);
        (is_unread, Reverse(file.folder), !is_spelt_out, self.is_aseprite(file), ending, file.path.clone())
    }

    fn asset(&self, file: FileId) -> Option<Asset> {
        Some(Asset { label: self.label(&file), content: self.get(&file)?.clone(), file })
    }
}
