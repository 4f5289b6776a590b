//! Loading kinds: which file stands for each, what `extends` does, and which tables the host refuses.

mod blueprint;
mod class;
mod game_file;
mod game_keys;
mod handlers;
pub mod touch;

use std::cell::OnceCell;
use std::collections::btree_map::{BTreeMap, Entry};

pub use self::blueprint::{Blueprint, fields};
pub use self::class::CONSTRUCTORS;
use self::class::{Class, MemberNames};
pub use self::game_file::GameDefinition;
pub use self::handlers::{HANDLERS, MEETING_PREFIX, is_handler};
use super::modules::{Modules, Need, kind_of, parents};
use super::sandbox::host_function;
use super::vm::{CallResult, Function, IntoValue, Lua, Slot, Table, Value};
use super::wording;
use crate::model::error::ScriptError;
use crate::model::sources::{FileId, Sources};
use crate::model::text::{quoted, unknown};

/// Longer chains than this are a mistake, and lookups along them slow.
const LONGEST_CHAIN: usize = 32;

type Loading<T> = Result<T, Box<ScriptError>>;

fn finite(value: Value) -> Option<f64> {
    value.as_number().filter(|number| number.is_finite())
}

/// What the loading of all kinds keeps track of.
#[derive(Default)]
struct Progress {
    /// The files that are waiting for the one that is loading.
    chain: Vec<FileId>,
    /// Gathered when the first class needs them.
    member_names: OnceCell<MemberNames>,
}

/// Makes kinds of the tables that files return.
#[derive(Clone, Copy)]
pub struct KindLoader {
    /// Every flyer's `is`.
    is: Slot,
    new_super: Slot,
}

impl KindLoader {
    /// A loader that gives every kind the method `is`.
    pub fn new(lua: &Lua, is: Function) -> Self {
        let names_handler =
            lua.native(&[], |call| call.reply(call.argument(1).as_text().is_some_and(|name| is_handler(&name))));
        Self { is: lua.hold(is), new_super: lua.hold(host_function(lua, include_str!("super.lua"), names_handler)) }
    }

    /// Loads every kind. Returns the file that now stands for each, and hands each file that fails to `failed`.
    /// Where the topmost version fails, the one beneath stands in.
    pub fn load_all(
        self,
        lua: &Lua,
        modules: &Modules,
        mut failed: impl FnMut(&FileId, ScriptError),
    ) -> BTreeMap<String, FileId> {
        let sources = modules.sources();
        let mut tops = BTreeMap::new();
        let (mut seen, mut progress) = (BTreeMap::new(), Progress::default());
        for (name, file) in sources.files().rev().filter_map(|file| Some((kind_of(&file)?, file))) {
            if let Some(twin) = seen.insert((name.clone(), file.folder), file.clone()) {
                let (label, other) = (sources.label(&file), sources.label(&twin));
                let message =
                    format!("this file and {other} are both the kind {}; rename or delete one", quoted(&name));
                [&file, &twin].into_iter().for_each(|file| failed(file, ScriptError::in_file(&label, &message)));
            }
            if let Entry::Vacant(top) = tops.entry(name) {
                match self.load(lua, modules, &file, &mut progress) {
                    Ok(_) => drop(top.insert(file)),
                    Err(error) => failed(&file, *error),
                }
            }
        }
        tops
    }

    fn load<'a>(self, lua: &'a Lua, modules: &Modules, file: &FileId, progress: &mut Progress) -> Loading<Table<'a>> {
        if let Some(Value::Table(table)) = modules.result(lua, file) {
            return Ok(table);
        }
        let (sources, result) = (modules.sources(), modules.try_out(lua, file)?);
        let table = result.as_table().ok_or_else(|| wording::no_table(&sources, file, result))?;
        let class = table.metatable().filter(|_| !lua.rules().ignores_metatables);
        let class = class.map(|_| Class { lua, modules, file, table });
        if let Some(class) = class {
            class.uncover(|| progress.member_names.get_or_init(|| MemberNames::of(&sources)));
        }
        progress.chain.push(file.clone());
        let parent = self.load_parent(lua, modules, file, table, progress);
        progress.chain.pop();
        let parent = parent?;
        check(&sources, file, table)?;
        if let Some((class, (_, parent))) = class.zip(parent.as_ref()) {
            class.keep_members(progress.member_names.get_or_init(|| MemberNames::of(&sources)), *parent);
        }
        let linked = self.link(lua, file, table, parent);
        linked.map_err(|failure| modules.explain(lua, &failure, &modules.loading_site(file)))?;
        modules.remember(lua, file, result);
        Ok(table)
    }

    fn load_parent<'a>(
        self,
        lua: &'a Lua,
        modules: &Modules,
        file: &FileId,
        table: Table,
        progress: &mut Progress,
    ) -> Loading<Option<(FileId, Table<'a>)>> {
        let (sources, extends) = (modules.sources(), table.get("extends"));
        if extends.is_nil() {
            return Ok(None);
        }
        let wrong = |message: String| wording::at_word(&sources, file, "extends", message);
        let no_name = || wrong(format!("extends should be a kind's name in quotes, got {}", extends.type_name()));
        let name = extends.as_text().ok_or_else(no_name)?.into_owned();
        let mut first_error = None;
        for parent in parents(&sources, file, &name) {
            let chain = &progress.chain;
            if chain.contains(&parent) || chain.len() >= LONGEST_CHAIN {
                let names = chain.iter().chain([&parent]).filter_map(kind_of).collect::<Vec<_>>().join(" -> ");
                let how = if chain.contains(&parent) { "in a circle" } else { "too deeply" };
                return Err(wrong(format!("kinds extend each other {how}: {names}; remove one extends")));
            }
            match self.load(lua, modules, &parent, progress) {
                Ok(table) => {
                    modules.note_need(file, Need::Kind(name), vec![parent.clone()]);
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

    /// Gives `table` its `super`, and makes it inherit from its parent.
    fn link<'a>(
        self,
        lua: &'a Lua,
        file: &FileId,
        table: Table<'a>,
        parent: Option<(FileId, Table<'a>)>,
    ) -> CallResult<()> {
        // A kind made with a class library has a parent of its own.
        let above = parent.as_ref().map(|(_, table)| *table).or(table.get("super").as_table());
        table.set("super", lua.call_host(lua.held_function(self.new_super), &[above.into_value(lua)])?[0]);
        let Some((parent_file, parent)) = parent else {
            table.set("is", lua.held(self.is));
            return Ok(());
        };
        let within = lua.table();
        for entries in [parent, table].into_iter().filter_map(|version| fields(version).get("within")?.as_table()) {
            entries.entries().for_each(|(kind, gap)| within.set(kind, finite(gap).map(|_| gap)));
        }
        table.set("within", within);
        if kind_of(&parent_file) != kind_of(file) && table.get("resident").is_nil() {
            table.set("resident", false);
        }
        let metatable = lua.table();
        metatable.set("__index", parent);
        if !lua.rules().ignores_metatables {
            // A class can still be called.
            metatable.set("__call", table.metatable().map(|class| class.get("__call")));
        }
        table.set_metatable(Some(metatable));
        Ok(())
    }
}

/// Refuses fields that the host could not use.
fn check(sources: &Sources, file: &FileId, table: Table) -> Loading<()> {
    for (name, value) in fields(table) {
        let wrong = |should: &str| {
            Err(wording::at_word(sources, file, &name, format!("{name} should be {should}, got {}", value.type_name())))
        };
        match (name.as_str(), value) {
            ("within", Value::Table(within)) => {
                let sound = |(kind, gap): (Value, Value)| {
                    kind.as_bytes().is_some() && (finite(gap).is_some() || gap.as_boolean() == Some(false))
                };
                if !within.entries().all(sound) {
                    let message = "each entry of within should be a kind and a finite gap or false, as in { rock = 0 }";
                    return Err(wording::at_word(sources, file, &name, message.into()));
                }
            }
            ("within", _) => return wrong("a table such as { rock = 0 }"),
            ("resident", value) if value.as_boolean().is_none() => return wrong("true or false"),
            (_, Value::Function(handler)) => check_parameters(sources, &name, handler)?,
            (_, value) if is_handler(&name) && value.is_true() => return wrong("a function"),
            _ => {}
        }
    }
    Ok(())
}

/// Catches `function Comet.move(dt)`, whose `dt` would be the flyer, and `function Comet:tick(fleets)`.
fn check_parameters(sources: &Sources, name: &str, handler: Function) -> Loading<()> {
    let Some(expected) = handlers::parameters(name) else { return Ok(()) };
    let place_of =
        |name: &str| (0..=expected.len() as u8).find(|index| handler.parameter(*index).as_deref() == Some(name));
    let Some(misplaced) = expected.iter().zip(1..).find(|(name, place)| place_of(name).is_some_and(|at| at != *place))
    else {
        return Ok(());
    };
    let message = match handler.parameter(0).as_deref() {
        Some("self" | "_") => format!("{name} is passed {} in another place", misplaced.0),
        _ if place_of(misplaced.0) != Some(misplaced.1 - 1) => return Ok(()),
        _ => format!("{name} is defined with a dot, so its first parameter would be the flyer"),
    };
    let hint = Some(format!("write it as function Kind:{name}({})", expected.join(", ")));
    Err(Box::new(ScriptError { hint, ..wording::at_site(sources, &wording::at_function(sources, handler), message) }))
}
