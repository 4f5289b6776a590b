//! Likely mistakes in kinds that load without error.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use mlua::Value;

use super::hints::{all_code, mentions};
use super::kinds::{Blueprint, HANDLERS, MEETING_PREFIX, fields, is_handler, parents};
use super::library::Library;
use super::report;
use crate::model::error::ScriptError;
use crate::model::text::{absent_kind, code_lines, nearest, quoted};

const FIELDS: [&str; 7] = ["within", "extends", "resident", "radius", "layer", "position", "velocity"];

/// What other engines call our handlers.
const FOREIGN: [(&str, &str); 5] =
    [("update", "tick"), ("render", "draw"), ("load", "init"), ("collide", "interact_with"), ("new", "init")];

/// Warnings about every kind's own file.
pub fn lint(library: &Library, kinds: &[Blueprint]) -> Vec<ScriptError> {
    let known = || kinds.iter().map(|kind| kind.name.as_str());
    let absent = |name: &str| known().all(|kind| kind != name).then(|| absent_kind(name, known()));
    let code = LazyCell::new(|| all_code(library));
    let mut warnings = Vec::new();
    for kind in kinds {
        let all = fields(&kind.table);
        let mut warn = |word: &str, message: String| {
            // An inherited name is reported in the file that has it.
            let has = |file: &&_| super::hints::has_word(&report::text_of(&library.sources(), file), word);
            let file = kind.files.iter().find(has).unwrap_or(&kind.files[0]);
            warnings.push(*report::at_word(library, file, word, message));
        };
        for (name, value) in &all {
            if let Some(problem) = name.strip_prefix(MEETING_PREFIX).and_then(absent) {
                warn(name, format!("{name} is never called: {problem}"));
            } else if let Some(meant) = meant_for(name, value.is_function(), known())
                .filter(|meant| !all.contains_key(meant))
                .or_else(|| inherited_twin(kind, name, &all))
                && mentions(&code, name) == 1
            {
                warn(name, format!("nothing uses {name}; did you mean {}?", quoted(&meant)));
            }
        }
        let own_code = report::text_of(&library.sources(), &kind.files[0]);
        for slip in ["self.super", "super:"] {
            if code_lines(&own_code).any(|line| line.contains(slip)) {
                warn("super", format!("{slip} goes wrong; call up as in Kind.super.tick(self, dt, fleets)"));
            }
        }
        if kind.handlers.is_empty()
            && kind.files.len() == 1
            && !parents(&library.sources(), &kind.files[0], &kind.name).is_empty()
        {
            let name = quoted(&kind.name);
            warn(
                "return",
                format!("this replaces {name} with a kind that does nothing; to change it, add extends = {name}"),
            );
        }
        for name in kind.within.keys().filter(|name| *name != "*") {
            let handled = |other: &Blueprint| {
                other.lineage.contains(&kind.name) && other.handlers.contains_key(&format!("{MEETING_PREFIX}{name}"))
            };
            if let Some(problem) = absent(name) {
                warn(name, format!("the within entry does nothing: {problem}"));
            } else if !kinds.iter().any(handled) {
                warn(name, format!("the within entry does nothing: there is no {MEETING_PREFIX}{name}"));
            }
        }
    }
    warnings
}

/// The inherited name that the kind's own, new `name` may be a slip for.
fn inherited_twin(kind: &Blueprint, name: &str, all: &BTreeMap<String, Value>) -> Option<String> {
    let is_own = |name: &str| kind.table.raw_get::<Value>(name).is_ok_and(|value| !value.is_nil());
    let inherited = all.keys().map(String::as_str).filter(|other| !is_own(other));
    nearest(name, inherited).filter(|_| is_own(name) && !is_handler(name)).map(str::to_owned)
}

/// The handler or field that `name` may be a slip for.
fn meant_for<'a>(name: &str, function: bool, mut kinds: impl Iterator<Item = &'a str>) -> Option<String> {
    if is_handler(name) || FIELDS.contains(&name) {
        return None;
    } else if !function {
        return nearest(name, FIELDS).map(str::to_owned);
    }
    let foreign = FOREIGN.iter().find(|(theirs, _)| *theirs == name).map(|(_, ours)| *ours);
    let plain = foreign.or_else(|| nearest(name, HANDLERS.map(|(handler, _)| handler)));
    plain.map(str::to_owned).or_else(|| {
        kinds.find_map(|kind| {
            let start = name.to_lowercase().strip_suffix(kind)?.to_owned();
            let near = ["collide_with_", "collides_with_", "interact_", MEETING_PREFIX].contains(&start.as_str());
            (near || nearest(&start, [MEETING_PREFIX]).is_some()).then(|| format!("{MEETING_PREFIX}{kind}"))
        })
    })
}
