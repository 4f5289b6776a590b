//! Which modules are used, and which are passed over because another has their name.

use std::collections::BTreeSet;

use crate::model::error::ScriptError;
use crate::model::lua_text::Token::{Sign, Text, Word};
use crate::model::lua_text::tokens;
use crate::model::rules::Rules;
use crate::model::sources::{FileId, Sources};
use crate::model::text::quoted;
use crate::script::modules::{Modules, is_vendored, module_file, module_name};
use crate::script::wording::text_of;

/// The files that a `require` of a plain string leads to from `roots`, directly or not, whether or not it has run.
/// The text of a library in `vendor/` is not followed, since it may require files for other versions of Lua.
pub fn required_files(sources: &Sources, roots: impl IntoIterator<Item = FileId>) -> BTreeSet<FileId> {
    let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(roots));
    while let Some(file) = waiting.pop() {
        let text = text_of(sources, &file);
        let tokens = tokens(&text);
        let names = (0..tokens.len()).filter_map(|start| match tokens[start..] {
            [Word("require"), Text(name), ..] | [Word("require"), Sign('('), Text(name), ..] => Some(name),
            _ => None,
        });
        for module in names.filter_map(|name| module_file(&Rules::default(), sources, &file, name)) {
            if found.insert(module.clone()) && !is_vendored(&module) {
                waiting.push(module);
            }
        }
    }
    found
}

/// A warning for each module that nothing uses, and that has the name of another which is used in its place.
pub fn unused_for_their_name(modules: &Modules) -> impl Iterator<Item = ScriptError> {
    let sources = modules.sources();
    let is_script = |file: &FileId| file.path.ends_with(".lua");
    let required = required_files(&sources, sources.files().filter(|file| is_script(file) && !file.path.contains('/')));
    let candidates: Vec<FileId> = sources.under("lib/").chain(sources.under("vendor/")).filter(is_script).collect();
    let is_used = move |file: &FileId| required.contains(file) || modules.has_run(file);
    candidates.into_iter().filter_map(move |file| {
        let name = module_name(&file);
        let other = match name.strip_prefix("vendor.") {
            Some(short) => {
                module_file(&modules.rules, &sources, &FileId { folder: file.folder, path: String::new() }, short)?
            }
            None => module_file(
                &modules.rules,
                &sources,
                &FileId { folder: file.folder.checked_sub(1)?, path: String::new() },
                &name,
            )?,
        };
        (!is_used(&file) && is_used(&other)).then(|| {
            let (name, other) = (quoted(&name), sources.label(&other));
            let message = if is_vendored(&file) {
                format!("nothing uses this library, since {other} has its name; require it as {name}")
            } else {
                format!(
                    "this cannot replace {other}, since only this folder and those above it see it; to change that \
                     module, delete this file, and set the fields of require {name} from another"
                )
            };
            ScriptError::in_file(sources.label(&file), message)
        })
    })
}
