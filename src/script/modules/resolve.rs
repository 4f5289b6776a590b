//! Which file a name means.

use crate::model::rules::Rules;
use crate::model::sources::{FileId, Sources, name_in};
use crate::model::text::{composed, did_you_mean, quoted};

/// How one file asked for another. The answer can change when files come and go.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// By `require`.
    Module(String),
    /// By `extends`.
    Kind(String),
    /// By reading this path inside `data/`.
    DataFile(String),
    /// By listing the files whose paths begin with this.
    Directory(String),
    /// By cutting up, copying or reading the image of this name.
    Image(String),
    /// By listing the frames of the animation of this name.
    Animation(String),
}

impl Need {
    /// The files that it means when `asking` has it.
    pub(super) fn resolve(&self, rules: &Rules, sources: &Sources, asking: &FileId) -> Vec<FileId> {
        match self {
            Self::Kind(name) => parents(sources, asking, name).into_iter().take(1).collect(),
            Self::Module(name) => module_file(rules, sources, asking, name).into_iter().collect(),
            Self::DataFile(path) => sources.data(path).map(|data| data.file).into_iter().collect(),
            Self::Image(name) => sources.image(rules, name).map(|image| image.file).into_iter().collect(),
            Self::Animation(name) => sources.animation(rules, name).map(|frames| frames.file).into_iter().collect(),
            Self::Directory(directory) => sources.under(directory).collect(),
        }
    }
}

/// The file that `require(name)` means in `asking`: that of the topmost folder that has one, from its own down.
pub fn module_file(rules: &Rules, sources: &Sources, asking: &FileId, name: &str) -> Option<FileId> {
    if let Some(find) = rules.find_module {
        return find(sources, asking, name);
    }
    // Libraries from elsewhere require each other by their bare names.
    let roots = if is_vendored(asking) { ["", "vendor/", "lib/"] } else { ["", "lib/", "vendor/"] };
    let path = composed(name).replace('.', "/");
    let paths = roots.map(|root| ["", "/init"].map(|leaf| format!("{root}{path}{leaf}.lua")));
    let paths = paths.iter().flatten().filter(|path| path.contains('/'));
    (0..=asking.folder).rev().find_map(|folder| {
        paths.clone().map(|path| FileId { folder, path: path.clone() }).find(|file| sources.get(file).is_some())
    })
}

/// `name` less any `lib.` before it.
pub(super) fn without_lib(name: &str) -> &str {
    name.strip_prefix("lib.").or(name.strip_prefix("lib/")).unwrap_or(name)
}

/// The full name of the module in `file`, which it is passed as it loads.
pub fn module_name(file: &FileId) -> String {
    file.path.trim_end_matches(".lua").trim_end_matches("/init").replace('/', ".")
}

/// Whether `file` is part of someone else's library.
pub fn is_vendored(file: &FileId) -> bool {
    file.path.starts_with("vendor/")
}

/// The kind that a file defines, if it defines one.
pub fn kind_of(file: &FileId) -> Option<String> {
    name_in(&file.path, "", &["lua"]).filter(|name| name != "game")
}

/// The files that `extends = name` in `child` may mean, best first.
pub fn parents(sources: &Sources, child: &FileId, name: &str) -> Vec<FileId> {
    let same = kind_of(child).as_deref() == Some(name);
    let fits = |file: &FileId| kind_of(file).as_deref() == Some(name) && (!same || file.folder < child.folder);
    sources.files().rev().filter(fits).collect()
}

/// The message for a `require` that finds nothing.
pub(super) fn missing_module(sources: &Sources, asking: &FileId, name: &str) -> String {
    let modules: Vec<String> = sources
        .files()
        .filter(|file| file.folder <= asking.folder && file.path.contains('/'))
        .filter_map(|file| Some(file.path.strip_suffix(".lua")?.trim_end_matches("/init").replace('/', ".")))
        .collect();
    if let Some(kind) = sources.files().find(|file| file.path.strip_suffix(".lua") == Some(name)) {
        return format!("{} is a kind, which cannot be required; move a module into lib/", sources.label(&kind));
    }
    let hint = did_you_mean(name, modules.iter().map(String::as_str))
        .unwrap_or_else(|| "; a module is a file in a lib folder, such as lib/gunner.lua for \"lib.gunner\"".into());
    format!("no module {}{hint}", quoted(name))
}
