//! Likely mistakes in kinds.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::MOST_WARNINGS;
use crate::model::error::ScriptError;
use crate::model::lua_text::without_prose;
use crate::model::sources::Sources;
use crate::model::text::{absent_kind, nearest, quoted};
use crate::script::kinds::{Blueprint, CONSTRUCTORS, HANDLERS, MEETING_PREFIX, fields, is_handler};
use crate::script::modules::{kind_of, parents};
use crate::script::vm::Lua;
use crate::script::wording::{self, all_code, words};

const FIELDS: [&str; 8] = ["within", "extends", "resident", "runs_paused", "radius", "layer", "position", "velocity"];

/// What other engines call our handlers.
const FOREIGN: [(&str, &str); 5] =
    [("update", "tick"), ("render", "draw"), ("load", "init"), ("collide", "interact_with"), ("new", "init")];

/// How many pairs of names are compared in search of slips, which would otherwise grow with the square of the fields.
const MOST_COMPARISONS: usize = 200_000;

struct Lint<'a> {
    lua: &'a Lua,
    sources: &'a Sources,
    /// Every kind that has a file, whether or not that has loaded.
    kinds: BTreeSet<&'a str>,
    /// Each kind and handler such that the kind, or one that extends it, has the handler.
    handled: BTreeSet<(&'a str, &'a str)>,
    /// How often each word stands in any script.
    mentions: HashMap<&'a str, usize>,
    comparisons_left: usize,
    warnings: Vec<ScriptError>,
}

/// Warnings about every kind's own file.
pub fn lint(lua: &Lua, sources: &Sources, kinds: &[&Blueprint]) -> Vec<ScriptError> {
    let code = all_code(sources);
    let libraries: String = sources.under("vendor/").map(|file| wording::text_of(sources, &file) + "\n").collect();
    let mut versions = BTreeMap::<String, usize>::new();
    sources.files().filter_map(|file| kind_of(&file)).for_each(|name| *versions.entry(name).or_default() += 1);
    let mut lint = Lint {
        lua,
        sources,
        kinds: versions.keys().map(String::as_str).collect(),
        handled: BTreeSet::new(),
        mentions: HashMap::new(),
        comparisons_left: MOST_COMPARISONS,
        warnings: Vec::new(),
    };
    words(&code).for_each(|word| *lint.mentions.entry(word).or_default() += 1);
    // A name that a library has is never taken for a slip.
    words(&libraries).for_each(|word| *lint.mentions.entry(word).or_default() += 2);
    for (ancestor, kind) in kinds.iter().flat_map(|kind| kind.lineage.iter().map(move |ancestor| (ancestor, kind))) {
        lint.handled.extend(kind.handlers.keys().map(|handler| (ancestor.as_str(), handler.as_str())));
    }
    for kind in kinds {
        lint.check_names(kind);
        lint.check_code(kind, versions[&kind.name] > 1);
        lint.check_within(kind);
    }
    lint.warnings.extend(kinds.iter().filter_map(|kind| uncalled_constructor(lua, sources, kind)).take(MOST_WARNINGS));
    lint.warnings
}

/// A class library calls its constructor by a name of its own, which the host does not.
fn uncalled_constructor(lua: &Lua, sources: &Sources, kind: &Blueprint) -> Option<ScriptError> {
    let table = lua.held_table(kind.table);
    let is_class = table.metatable().is_some_and(|metatable| !metatable.get("__call").is_nil());
    let own_place = |name: &str| {
        let place = wording::at_function(sources, table.get(name).as_function()?);
        (place.file == sources.label(&kind.files[0])).then_some(place)
    };
    let mut constructors = CONSTRUCTORS.into_iter().filter(|_| is_class && own_place("init").is_none());
    let (name, place) = constructors.find_map(|name| Some((name, own_place(name)?)))?;
    Some(wording::at_site(
        sources,
        &place,
        format!("fleets:add does not call {name}; rename it init, or call it from init"),
    ))
}

impl Lint<'_> {
    fn warn(&mut self, kind: &Blueprint, word: &str, message: impl FnOnce(&Self) -> String) {
        if self.warnings.len() < MOST_WARNINGS {
            // An inherited name is reported in the file that has it.
            let has = |file: &&_| words(&wording::text_of(self.sources, file)).any(|found| found == word);
            let file = kind.files.iter().find(has).unwrap_or(&kind.files[0]);
            self.warnings.push(*wording::at_word(self.sources, file, word, message(self)));
        }
    }

    fn absent(&self, name: &str) -> String {
        absent_kind(name, self.kinds.iter().copied())
    }

    fn check_names(&mut self, kind: &Blueprint) {
        let table = self.lua.held_table(kind.table);
        let all = fields(table);
        let is_own = |name: &str| !table.get(name).is_nil();
        let inherited: Vec<&str> = all.keys().map(String::as_str).filter(|name| !is_own(name)).collect();
        for (name, value) in &all {
            if let Some(other) = name.strip_prefix(MEETING_PREFIX).filter(|other| !self.kinds.contains(other)) {
                self.warn(kind, name, |lint| format!("{name} is never called: {}", lint.absent(other)));
            } else if self.mentions.get(name.as_str()) == Some(&1) && !is_handler(name) {
                let meant =
                    self.meant_for(name, value.as_function().is_some()).filter(|meant| !all.contains_key(meant));
                if let Some(meant) = meant.or_else(|| is_own(name).then(|| self.nearest_of(name, &inherited))?) {
                    self.warn(kind, name, |_| format!("nothing uses {name}; did you mean {}?", quoted(&meant)));
                }
            }
        }
    }

    fn nearest_of(&mut self, name: &str, others: &[&str]) -> Option<String> {
        self.comparisons_left = self.comparisons_left.checked_sub(others.len())?;
        nearest(name, others.iter().copied()).map(str::to_owned)
    }

    /// The handler or field that `name` may be a slip for.
    fn meant_for(&self, name: &str, function: bool) -> Option<String> {
        if FIELDS.contains(&name) {
            return None;
        } else if !function {
            return nearest(name, FIELDS).map(str::to_owned);
        }
        let foreign = FOREIGN.iter().find(|(theirs, _)| *theirs == name).map(|(_, ours)| *ours);
        let plain = foreign.or_else(|| nearest(name, HANDLERS.map(|(handler, _)| handler)));
        plain.map(str::to_owned).or_else(|| {
            let lower = name.to_lowercase();
            let splits = (1..MEETING_PREFIX.len() + 5).filter_map(|place| lower.split_at_checked(place));
            splits.filter(|(_, kind)| self.kinds.contains(kind)).find_map(|(start, kind)| {
                let near = ["collide_with_", "collides_with_", "interact_", MEETING_PREFIX].contains(&start);
                (near || nearest(start, [MEETING_PREFIX]).is_some()).then(|| format!("{MEETING_PREFIX}{kind}"))
            })
        })
    }

    fn check_code(&mut self, kind: &Blueprint, has_other_versions: bool) {
        let own_code = without_prose(&wording::text_of(self.sources, &kind.files[0]));
        for slip in ["self.super", "super:"] {
            if own_code.contains(slip) {
                self.warn(kind, "super", |_| {
                    format!("{slip} goes wrong; call up as in Kind.super.tick(self, dt, fleets)")
                });
            }
        }
        let replaces = || has_other_versions && !parents(self.sources, &kind.files[0], &kind.name).is_empty();
        if kind.handlers.is_empty() && kind.files.len() == 1 && replaces() {
            let name = quoted(&kind.name);
            self.warn(kind, "return", |_| {
                format!("this replaces {name} with a kind that does nothing; to change it, add extends = {name}")
            });
        }
    }

    fn check_within(&mut self, kind: &Blueprint) {
        for name in kind.within.keys().filter(|name| *name != "*") {
            let handler = format!("{MEETING_PREFIX}{name}");
            if !self.kinds.contains(name.as_str()) {
                self.warn(kind, name, |lint| format!("the within entry does nothing: {}", lint.absent(name)));
            } else if !self.handled.contains(&(kind.name.as_str(), handler.as_str())) {
                self.warn(kind, name, |_| format!("the within entry does nothing: there is no {handler}"));
            }
        }
    }
}
