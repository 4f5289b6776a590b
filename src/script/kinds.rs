//! Kinds: which file is which, what `extends` does, and what the host reads from the table.

use std::collections::btree_map::{BTreeMap, Entry};

use mlua::{Function, Table, Value};

use super::failure::Failure;
use super::library::{Library, Need};
use super::report;
use super::sandbox::{number_of, type_name};
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::sources::{FileId, Sources, name_in};
use crate::model::text::{quoted, unknown};

/// What the name of a handler for one other kind begins with.
pub const MEETING_PREFIX: &str = "interact_with_";

/// Every handler but those for one other kind, with what it is passed after `self`.
pub(super) const HANDLERS: [(&str, &[&str]); 8] = [
    ("init", &["fleets"]),
    ("move", &["dt", "fleets"]),
    ("begin_interactions", &["fleets"]),
    ("interact_with", &["other", "fleets"]),
    ("end_interactions", &["fleets"]),
    ("tick", &["dt", "fleets"]),
    ("draw", &["screen"]),
    ("reloaded", &["fleets"]),
];

/// Longer chains than this are a mistake, and lookups along them slow.
const LONGEST_CHAIN: usize = 32;

fn parameters(handler: &str) -> Option<&'static [&'static str]> {
    let name = if handler.starts_with(MEETING_PREFIX) { "interact_with" } else { handler };
    HANDLERS.iter().find(|(known, _)| *known == name).map(|(_, parameters)| *parameters)
}

/// Whether the host would call a function of this name.
pub fn is_handler(name: &str) -> bool {
    parameters(name).is_some()
}

/// The kind that a file defines, if it defines one.
pub fn kind_of(file: &FileId) -> Option<String> {
    name_in(&file.path, "", &["lua"]).filter(|name| name != "game")
}

/// The files that `extends = name` in `child` may mean, best first.
pub(super) fn parents(sources: &Sources, child: &FileId, name: &str) -> Vec<FileId> {
    let same = kind_of(child).as_deref() == Some(name);
    let fits = |file: &FileId| kind_of(file).as_deref() == Some(name) && (!same || file.folder < child.folder);
    sources.files().rev().filter(fits).collect()
}

/// The topmost version of a kind, as the host needs it.
pub struct Blueprint {
    /// Its name.
    pub name: String,
    /// What its flyers inherit from.
    pub table: Table,
    /// Its file, and then those that it extends.
    pub files: Vec<FileId>,
    /// Its name, and then those of its ancestors.
    pub lineage: Vec<String>,
    /// Its own and inherited handlers.
    pub handlers: BTreeMap<String, Function>,
    /// The merged `within`.
    pub within: BTreeMap<String, f64>,
    /// Whether one is added after every coin.
    pub resident: bool,
}

/// A table's named fields with those that it inherits through `__index` tables. No script runs.
pub fn fields(table: &Table) -> BTreeMap<String, Value> {
    let parent = |table: &Table| table.metatable()?.raw_get::<Table>("__index").ok();
    let mut fields = BTreeMap::new();
    for table in std::iter::successors(Some(table.clone()), parent).take(2 * LONGEST_CHAIN) {
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            if let Value::String(name) = key {
                fields.entry(name.to_string_lossy()).or_insert(value);
            }
        }
    }
    fields
}

fn finite(value: &Value) -> Option<f64> {
    number_of(value).filter(|number| number.is_finite())
}

impl Library {
    /// Loads every kind. Returns the file that now stands for each, and hands each file that fails to `failed`.
    /// Where the topmost version fails, the one beneath stands in.
    pub fn load_kinds(&self, is: &Function, mut failed: impl FnMut(&FileId, ScriptError)) -> BTreeMap<String, FileId> {
        let sources = self.sources();
        let mut tops = BTreeMap::new();
        let mut seen = BTreeMap::new();
        for (name, file) in sources.files().rev().filter_map(|file| Some((kind_of(&file)?, file))) {
            if let Some(twin) = seen.insert((name.clone(), file.folder), file.clone()) {
                let (label, other) = (sources.label(&file), sources.label(&twin));
                let message =
                    format!("this file and {other} are both the kind {}; rename or delete one", quoted(&name));
                [&file, &twin].into_iter().for_each(|file| failed(file, ScriptError::in_file(&label, &message)));
            }
            if let Entry::Vacant(top) = tops.entry(name) {
                match self.load_kind(&file, is, &mut Vec::new()) {
                    Ok(_) => drop(top.insert(file)),
                    Err(error) => failed(&file, *error),
                }
            }
        }
        tops
    }

    fn load_kind(&self, file: &FileId, is: &Function, chain: &mut Vec<FileId>) -> Result<Table, Box<ScriptError>> {
        if let Some(Value::Table(table)) = self.shelf.borrow().results.get(file) {
            return Ok(table.clone());
        }
        let site = self.loading_site(file);
        let explain = |failure: Box<Failure>| Box::new(report::explain(self, &failure, &site));
        let result = self.sandbox.run(&site, limits::CALL_INSTRUCTIONS, || self.run(file)).map_err(explain)?;
        let Value::Table(table) = result else {
            return Err(report::no_table(self, file, &result));
        };
        chain.push(file.clone());
        let parent = self.load_parent(file, &table, is, chain);
        chain.pop();
        let parent = parent?;
        self.check(file, &table)?;
        self.link(file, &table, parent, is).map_err(|error| explain(error.into()))?;
        self.shelf.borrow_mut().results.insert(file.clone(), Value::Table(table.clone()));
        Ok(table)
    }

    fn load_parent(
        &self,
        file: &FileId,
        table: &Table,
        is: &Function,
        chain: &mut Vec<FileId>,
    ) -> Result<Option<(FileId, Table)>, Box<ScriptError>> {
        let wrong = |message: String| report::at_word(self, file, "extends", message);
        let name = match table.raw_get("extends").unwrap_or(Value::Nil) {
            Value::Nil => return Ok(None),
            Value::String(name) => name.to_string_lossy(),
            other => {
                return Err(wrong(format!("extends should be a kind's name in quotes, got {}", type_name(&other))));
            }
        };
        let sources = self.sources();
        let mut first_error = None;
        for parent in parents(&sources, file, &name) {
            if chain.contains(&parent) || chain.len() >= LONGEST_CHAIN {
                let names: Vec<_> = chain.iter().chain([&parent]).filter_map(kind_of).collect();
                let fault = if chain.contains(&parent) { "in a circle" } else { "too deeply" };
                return Err(wrong(format!(
                    "kinds extend each other {fault}: {}; remove one extends",
                    names.join(" -> ")
                )));
            }
            match self.load_kind(&parent, is, chain) {
                Ok(table) => {
                    self.note_need(file, Need::Kind(name), &parent);
                    return Ok(Some((parent, table)));
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| {
            if kind_of(file).as_ref() == Some(&name) {
                return wrong(format!("{} extends itself, and no folder beneath has that kind", quoted(&name)));
            }
            let kinds: Vec<String> = sources.files().filter_map(|file| kind_of(&file)).collect();
            wrong(format!("extends an {}", unknown("kind", &name, kinds.iter().map(String::as_str))))
        }))
    }

    /// Refuses fields that the host could not use.
    fn check(&self, file: &FileId, table: &Table) -> Result<(), Box<ScriptError>> {
        for (name, value) in fields(table) {
            let wrong = |should: &str| {
                let message = format!("{name} should be {should}, got {}", type_name(&value));
                Err(report::at_word(self, file, &name, message))
            };
            match (name.as_str(), &value) {
                ("within", Value::Table(within)) => {
                    let sound = |(kind, gap): (Value, Value)| {
                        kind.is_string() && (finite(&gap).is_some() || gap == Value::Boolean(false))
                    };
                    if !within.pairs().flatten().all(sound) {
                        let message =
                            "each entry of within should be a kind and a finite gap or false, as in { rock = 0 }";
                        return Err(report::at_word(self, file, &name, message.into()));
                    }
                }
                ("within", _) => return wrong("a table such as { rock = 0 }"),
                ("resident", value) if !value.is_boolean() => return wrong("true or false"),
                (_, Value::Function(handler)) => self.check_parameters(&name, handler)?,
                (_, value) if is_handler(&name) && *value != Value::Boolean(false) => return wrong("a function"),
                _ => {}
            }
        }
        Ok(())
    }

    /// Catches `function Comet.move(dt)`, whose `dt` would be the flyer, and `function Comet:tick(fleets)`.
    fn check_parameters(&self, name: &str, handler: &Function) -> Result<(), Box<ScriptError>> {
        let parameter = |index: usize| {
            let getlocal = self.sandbox.debug.raw_get::<Function>("getlocal").ok()?;
            getlocal.call::<Option<String>>((handler, index + 1)).ok()?
        };
        let Some(expected) = parameters(name) else { return Ok(()) };
        let place_of = |name: &str| (0..=expected.len()).find(|index| parameter(*index).as_deref() == Some(name));
        let Some(misplaced) =
            expected.iter().zip(1..).find(|(name, place)| place_of(name).is_some_and(|at| at != *place))
        else {
            return Ok(());
        };
        let message = match parameter(0).as_deref() {
            Some("self" | "_") => format!("{name} is passed {} in another place", misplaced.0),
            _ if place_of(misplaced.0) != Some(misplaced.1 - 1) => return Ok(()),
            _ => format!("{name} is defined with a dot, so its first parameter would be the flyer"),
        };
        let hint = Some(format!("write it as function Kind:{name}({})", expected.join(", ")));
        Err(Box::new(ScriptError { message, hint, ..report::at_function(self, handler) }))
    }

    fn link(&self, file: &FileId, table: &Table, parent: Option<(FileId, Table)>, is: &Function) -> mlua::Result<()> {
        let lua = self.sandbox.vm.lua();
        let new_super: Function = self.sandbox.tools.raw_get("new_super")?;
        // A kind made with a class library has a parent of its own.
        let above = parent.as_ref().map(|(_, table)| table.clone()).or(table.raw_get("super").ok());
        table.raw_set("super", new_super.call::<Table>(above)?)?;
        let Some((parent_file, parent)) = parent else { return table.raw_set("is", is) };
        let within = lua.create_table()?;
        for version in [&parent, table] {
            if let Some(Value::Table(entries)) = fields(version).get("within") {
                entries.for_each(|kind: Value, gap: Value| within.raw_set(kind, finite(&gap).map(|_| gap)))?;
            }
        }
        table.raw_set("within", within)?;
        if kind_of(&parent_file) != kind_of(file) && table.raw_get::<Value>("resident")?.is_nil() {
            table.raw_set("resident", false)?;
        }
        table.set_metatable(Some(lua.create_table_from([("__index", parent)])?))
    }

    /// Reads the kind that `file` has loaded.
    pub fn blueprint(&self, file: &FileId) -> Option<Blueprint> {
        let shelf = self.shelf.borrow();
        let table = shelf.results.get(file)?.as_table()?.clone();
        let parent = |file: &FileId| {
            shelf
                .needs
                .get(file)?
                .iter()
                .find(|(need, _)| matches!(need, Need::Kind(_)))
                .map(|(_, found)| found.clone())
        };
        let files: Vec<FileId> = std::iter::successors(Some(file.clone()), parent).take(LONGEST_CHAIN + 1).collect();
        let mut lineage: Vec<String> = files.iter().filter_map(kind_of).collect();
        lineage.dedup();
        let all = fields(&table);
        let within = all.get("within").and_then(Value::as_table).map(fields).unwrap_or_default();
        Some(Blueprint {
            name: kind_of(file)?,
            within: within.into_iter().filter_map(|(kind, gap)| Some((kind, finite(&gap)?))).collect(),
            resident: all.get("resident") == Some(&Value::Boolean(true)),
            handlers: all
                .iter()
                .filter(|(name, _)| is_handler(name))
                .filter_map(|(name, value)| Some((name.clone(), value.as_function()?.clone())))
                .collect(),
            table,
            files,
            lineage,
        })
    }
}
