//! Lines of Lua that the user runs between cycles, and the names that they can use.

use std::collections::BTreeSet;

use super::readable::{in_full, is_name, look_up, with_ancestors};
use super::{Runner, World};
use crate::model::error::ScriptError;
use crate::model::input::Edit;
use crate::model::sources::FileId;
use crate::script::vm::{CallResult, Cause, IntoValue, Table, Value};

/// What messages call a line.
const CHUNK: &str = "console";
const MOST_VALUES: usize = 50;

impl World {
    /// Runs a line on the budget of one call, and returns its values as text.
    pub fn edit(&mut self, edit: &Edit) -> Result<String, Box<ScriptError>> {
        let answer = self.run(None, |runner| runner.edit(edit));
        self.collect(answer.is_err());
        answer
    }

    /// How many bytes at the end of `line` begin a name, and the names that they may be the start of.
    pub fn completions(&self, line: &str, flyer: Option<u64>) -> (usize, BTreeSet<String>) {
        let is_in_path = |letter: char| letter.is_ascii_alphanumeric() || "_.:".contains(letter);
        let (before, path) = line.split_at(line.trim_end_matches(is_in_path).len());
        let mut owners: Vec<&str> = path.rsplit("..").next().unwrap_or(path).split(['.', ':']).collect();
        let start = owners.pop().unwrap_or_default();
        let mut names = match before.ends_with(['"', '\'']) && owners.is_empty() {
            true => self.host.kinds().names().map(String::from).collect(),
            false => self.names_in(&owners, flyer),
        };
        names.retain(|name| name.starts_with(start));
        (start.len(), names)
    }

    /// The names in the table that the console would reach through `owners`, or with none its globals.
    fn names_in(&self, owners: &[&str], flyer: Option<u64>) -> BTreeSet<String> {
        self.enter(|lua| {
            let shared = self.host.modules.sandbox.shared(lua);
            let globals = self.bookkeeping.console.map_or(shared, |globals| lua.held_table(globals));
            let table = owners.iter().try_fold(globals, |table, name| match *name {
                "fleets" if table == globals => Some(lua.held_table(self.host.fleets)),
                "self" if table == globals => Some(lua.held_table(self.member(flyer?)?.body)),
                _ => look_up(table, name.into_value(lua)).as_table(),
            });
            let keys = table.into_iter().flat_map(with_ancestors).flat_map(|table| table.entries().take(10_000));
            let names = keys.filter_map(|(key, _)| key.as_text().map(String::from)).filter(|name| is_name(name));
            names.chain(["fleets", "self"].into_iter().filter(|_| owners.is_empty()).map(String::from)).collect()
        })
    }
}

impl<'a> Runner<'a> {
    fn edit(&mut self, Edit { line, flyer }: &Edit) -> Result<String, Box<ScriptError>> {
        let (lua, host, site) = (self.lua, self.host, ScriptError::in_file(CHUNK, ""));
        let (mark, strays) = (lua.newest_serial(), host.modules.stray_globals.take());
        self.tell_onlooker(|| (format!("in the console line {line}"), None));
        let ran = host.modules.sandbox.run(lua, &site, || {
            let globals = self.console_globals()?;
            let selected = flyer.and_then(|id| host.mix.borrow().find(id));
            globals.set("self", selected.map(|member| lua.held(member.body)));
            globals.set("fleets", lua.held(host.fleets));
            let compile = |code: &str| lua.compile(code, &format!("={CHUNK}"), globals);
            lua.call(compile(&format!("return {line}")).or_else(|_| compile(line))?, &[])
        });
        host.modules.stray_globals.replace(strays);
        if host.crowded_at.get() > mark || ran.as_ref().is_err_and(|failure| failure.cause != Cause::Error) {
            self.undo_adds_since(mark);
        }
        self.apply_changes();
        let values: Vec<Value> = ran.map_err(|failure| {
            let error = host.modules.explain(lua, &failure, &site);
            let message = error.message.trim_start_matches(&format!("{CHUNK}:1: ")).to_owned();
            ScriptError { message, ..error }
        })?;
        Ok(values.iter().take(MOST_VALUES).map(|value| in_full(lua, *value)).collect::<Vec<_>>().join("\t"))
    }

    /// Globals like those of a file in the topmost folder. They last from one line to the next.
    fn console_globals(&mut self) -> CallResult<Table<'a>> {
        let (lua, modules) = (self.lua, &self.host.modules);
        if let Some(globals) = self.bookkeeping.console {
            return Ok(lua.held_table(globals));
        }
        let file = FileId { folder: modules.sources().folders.len().saturating_sub(1), path: CHUNK.into() };
        let globals = modules.globals_for(lua, &file)?;
        self.bookkeeping.console = Some(lua.hold(globals));
        Ok(globals)
    }
}
