//! Kinds made with a class library.
//!
//! The host reads a kind without running scripts, so it sees only what tables hold. Some libraries hand out a class's
//! members through a function instead. The host asks for those once, as the file loads, and copies them into the kind.

use std::collections::BTreeSet;

use super::{HANDLERS, MEETING_PREFIX, fields, is_handler};
use crate::model::sources::{FileId, Sources};
use crate::script::modules::{Modules, kind_of};
use crate::script::sandbox::host_function;
use crate::script::vm::{Lua, Table, Value};
use crate::script::wording::{self, words};

/// What class libraries call a constructor. The lint looks for these.
pub const CONSTRUCTORS: [&str; 3] = ["new", "initialize", "constructor"];

/// The names worth asking a class for, since it cannot be made to list its own.
pub struct MemberNames {
    /// Those that the host reads.
    read_by_host: BTreeSet<String>,
    /// Every word in any script.
    written: BTreeSet<String>,
}

impl MemberNames {
    pub fn of(sources: &Sources) -> Self {
        let scripts = sources.files().filter(|file| file.path.to_lowercase().ends_with(".lua"));
        let code: String = scripts.map(|file| wording::text_of(sources, &file) + "\n").collect();
        let written: BTreeSet<String> = words(&code).collect::<BTreeSet<_>>().into_iter().map(String::from).collect();
        let meetings = sources.files().filter_map(|file| Some(format!("{MEETING_PREFIX}{}", kind_of(&file)?)));
        let fixed = ["extends", "within", "resident", "super", "position", "velocity", "radius", "layer", "hitbox"];
        let fixed = fixed.into_iter().chain(CONSTRUCTORS).chain(HANDLERS.map(|(handler, _)| handler));
        let handlers = written.iter().filter(|word| is_handler(word) || *word == "runs_paused").cloned();
        Self { read_by_host: fixed.map(String::from).chain(meetings).chain(handlers).collect(), written }
    }
}

/// One kind's table, as its file returned it.
#[derive(Clone, Copy)]
pub struct Class<'a, 'b> {
    pub lua: &'a Lua,
    pub modules: &'b Modules,
    pub file: &'b FileId,
    pub table: Table<'a>,
}

impl<'a> Class<'a, '_> {
    /// Whether looking up a member can end in a function.
    fn hides_members(self) -> bool {
        let index = |table: &Table<'a>| Some(table.metatable()?.get("__index"));
        let chain = std::iter::successors(Some(self.table), |table| index(table)?.as_table());
        chain.take(2 * super::LONGEST_CHAIN).any(|table| index(&table).and_then(Value::as_function).is_some())
    }

    fn keeps_own_elsewhere(self) -> bool {
        self.table.metatable().is_some_and(|metatable| !metatable.get("__newindex").is_nil())
    }

    /// Copies the hidden members that the host reads, where they are of a type that it can use.
    pub fn uncover<'n>(self, names: impl FnOnce() -> &'n MemberNames) {
        // A class that keeps its members behind `__newindex` may do so in a plain table.
        if let Some(extends) =
            fields(self.table).get("extends").filter(|it| it.as_bytes().is_some() && self.keeps_own_elsewhere())
        {
            self.table.set("extends", *extends);
        }
        if !self.hides_members() {
            return;
        }
        let seen = fields(self.table);
        for (name, value) in self.ask(names().read_by_host.iter().filter(|name| !seen.contains_key(*name))) {
            let wanted = match name.as_str() {
                "extends" => "string",
                "resident" | "runs_paused" => "boolean",
                "radius" | "layer" => "number",
                "within" | "super" | "position" | "velocity" | "hitbox" => "table",
                _ => "function",
            };
            if value.type_name() == wanted {
                self.table.set(name, value);
            }
        }
    }

    /// Copies all that the class has through its metatable, which `extends` is about to replace. What a base class
    /// has gives way to the `parent` kind, but what the class keeps behind `__newindex` is its own.
    pub fn keep_members(self, names: &MemberNames, parent: Table<'a>) {
        let (inherited, mut members) = (fields(parent), fields(self.table));
        if self.hides_members() {
            let hidden = self.ask(names.written.iter().filter(|name| !members.contains_key(*name)));
            members.extend(hidden);
        }
        let keeps_own_elsewhere = self.keeps_own_elsewhere();
        for (name, value) in members {
            if keeps_own_elsewhere || !inherited.contains_key(&name) {
                self.table.set(name, value);
            }
        }
        // A library's own `is` would hide the host's, which the parent has.
        if self.table.metatable().is_some_and(|metatable| !metatable.get("__call").is_nil()) || keeps_own_elsewhere {
            self.table.set("is", Value::Nil);
        }
    }

    /// What a script would get for each of `names` that the class has. A class that cannot answer has none.
    fn ask<'n>(self, names: impl Iterator<Item = &'n String>) -> Vec<(String, Value<'a>)> {
        let (lua, site) = (self.lua, self.modules.loading_site(self.file));
        let (ask, names) = (host_function(lua, include_str!("ask.lua"), self.table), Value::Table(lua.list(names)));
        let answers = self.modules.sandbox.run(lua, &site, || lua.call(ask, &[names]));
        answers.ok().and_then(|answers| answers[0].as_table()).map(fields).into_iter().flatten().collect()
    }
}
