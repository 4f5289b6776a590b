//! The name that a missing one was meant for. Only names that would have worked in its place are offered.

use std::collections::BTreeSet;

use super::hints::{all_code, words};
use super::{Explainer, foreign, locate, text_of};
use crate::model::error::ScriptError;
use crate::model::lua_text::{is_in_word, without_prose};
use crate::model::text::likely_slip;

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
    let assigned: BTreeSet<&str> =
        names(&code).filter(|(before, _, after)| is_assigned(before, after)).map(|(_, word, _)| word).collect();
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
