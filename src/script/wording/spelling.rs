//! The name that a missing one was meant for. Only names that would have worked in its place are offered.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::hints::{all_code, has_word, words};
use super::{Explainer, foreign, locate, text_of};
use crate::model::error::ScriptError;
use crate::model::lua_text::{is_in_word, without_prose};
use crate::model::text::{likely_slip, nearest};

/// Each name in `code`, with the code before it and the code after it.
fn names(code: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    words(code).map(move |word| {
        let start = word.as_ptr().addr() - code.as_ptr().addr();
        (&code[..start], word, &code[start + word.len()..])
    })
}

/// Whether a name that follows `before` is a field or a method.
fn is_member(before: &str) -> bool {
    before.ends_with(['.', ':']) && !before.ends_with("..")
}

fn is_assigned(before: &str, after: &str) -> bool {
    let function = || before.trim_end_matches(|letter| is_in_word(letter) || ".:".contains(letter));
    after.trim_start().strip_prefix('=').is_some_and(|value| !value.starts_with('='))
        || after.starts_with('(') && function().ends_with("function ")
}

fn assigned_in(code: &str) -> BTreeSet<&str> {
    names(code).filter(|(before, _, after)| is_assigned(before, after)).map(|(_, word, _)| word).collect()
}

/// The fields that are read on the line of an `error` about a nil, each after the name of its owner.
fn fields_read(error: &ScriptError) -> Vec<(String, String)> {
    let is_about_nil = has_word(&error.message, "nil") || error.message.contains("no value");
    let line = without_prose(error.source.as_deref().filter(|_| is_about_nil).unwrap_or(""));
    let read = names(&line).filter(|(before, _, after)| is_member(before) && !is_assigned(before, after));
    let owned = read.filter_map(|(before, name, _)| Some((words(before.strip_suffix('.')?).last()?, name)));
    let named = owned.filter(|(_, name)| !name.starts_with(|first: char| first.is_ascii_digit()));
    named.map(|(owner, name)| (owner.into(), name.into())).collect()
}

/// The hint for an `error` about a nil, on a line that reads a field of `self` which is none of the flyer's `fields`.
pub fn nil_field_hint(error: &ScriptError, fields: &[Cow<str>]) -> Option<String> {
    let (read, line) = (fields_read(error), error.source.as_deref()?);
    // In `self.age or 0`, a nil is expected.
    let is_guarded = |name: &str| [" or ", " and "].iter().any(|word| line.contains(&format!("self.{name}{word}")));
    let is_nil = |name: &str| fields.iter().all(|field| field != name) && !is_guarded(name);
    let (_, name) = read.iter().find(|(owner, name)| owner == "self" && is_nil(name))?;
    let near = nearest(name, fields.iter().map(|field| &**field)).map(|near| format!("; did you mean `{near}`?"));
    Some(format!("`self.{name}` is nil{}", near.unwrap_or_default()))
}

/// The hint for a nil that Lua does not name, as when it is compared or passed on: a field on the line that no script
/// sets, and that is near one which some script does.
pub fn of_unnamed_nil(explainer: &Explainer, error: &ScriptError) -> Option<String> {
    let read = Some(fields_read(error)).filter(|read| !read.is_empty())?;
    let (code, given) = (without_prose(&all_code(&explainer.sources)), explainer.sandbox.vocabulary(explainer.lua));
    let assigned = assigned_in(&code);
    let is_known = |name: &str| assigned.contains(name) || given.iter().any(|it| words(it).last() == Some(name));
    read.iter().filter(|(_, name)| !is_known(name)).find_map(|(owner, name)| {
        Some(format!("no script sets `{owner}.{name}`; {}", suggest(name, assigned.iter().copied())?))
    })
}

fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    likely_slip(name, known).map(|near| format!("did you mean `{near}`?"))
}

/// The hint for a global that is nil.
pub fn of_global(explainer: &Explainer, error: &ScriptError, name: &str) -> Option<String> {
    let (sources, vocabulary) = (&*explainer.sources, explainer.sandbox.vocabulary(explainer.lua));
    let code = without_prose(&text_of(sources, &locate(sources, &error.file)?));
    let variables = || names(&code).filter(|(before, ..)| !is_member(before));
    if variables().any(|(before, word, after)| word == name && is_assigned(before, after)) {
        return None;
    }
    let assigns = |line: &str| line.strip_prefix(name).is_some_and(|after| is_assigned("", after));
    let defines =
        |line: &str| line.strip_prefix("function ").and_then(|it| it.split_once('(')).is_some_and(|it| it.0 == name);
    if without_prose(&all_code(sources)).lines().any(|line| assigns(line) || defines(line)) {
        return Some(format!("each file has its own globals; to share `{name}`, put it in a module in lib/"));
    }
    let given = vocabulary.iter().map(String::as_str).filter(|name| !name.contains(['.', ':']));
    suggest(name, given.chain(variables().map(|(_, word, _)| word)).collect::<BTreeSet<_>>())
}

/// The hint for a field or a method that is nil.
pub fn of_member(explainer: &Explainer, error: &ScriptError, name: &str) -> Option<String> {
    let (vocabulary, line) = (explainer.sandbox.vocabulary(explainer.lua), error.source.as_deref().unwrap_or(""));
    let before = names(line).find(|(before, word, _)| *word == name && is_member(before)).map(|(before, ..)| before);
    let owner = before.and_then(|before| before[..before.len() - 1].rsplit(|letter| !is_in_word(letter)).next());
    let members = vocabulary.iter().filter_map(|name| name.split_once(['.', ':']));
    let owners: Vec<&str> = members.clone().filter(|(of, _)| Some(*of) == owner).map(|(_, member)| member).collect();
    let code = without_prose(&all_code(&explainer.sources));
    let assigned = assigned_in(&code);
    match owner {
        Some(owner @ ("os" | "debug" | "package")) => {
            Some(format!("of `{owner}`, vendor/ has only os.time, os.clock, debug.traceback and package.loaded"))
        }
        // These are as often the names of a script's own variables.
        Some(owner) if !owners.is_empty() && !["flyer", "sprite", "shape", "test"].contains(&owner) => {
            let longer = || owners.iter().find(|known| name.len() > 2 && known.starts_with(name));
            (foreign::absent_member(owner, name).map(str::to_owned))
                .or_else(|| suggest(name, owners.iter().copied()))
                .or_else(|| longer().map(|known| format!("did you mean `{known}`?")))
                .or_else(|| (!owners.contains(&name)).then(|| format!("`{owner}` has {}", owners.join(", "))))
        }
        // A name that some script sets is more likely unset here than misspelt.
        _ if assigned.contains(name) => None,
        _ => {
            let methods = vocabulary.iter().filter_map(|name| Some(name.split_once(':')?.1));
            let methods = methods.filter(|_| before.is_some_and(|before| before.ends_with(':')));
            suggest(name, assigned.iter().copied().chain(methods))
        }
    }
}
