//! What the host reads from a kind's table.

use std::collections::BTreeMap;

use super::{LONGEST_CHAIN, finite, is_handler};
use crate::model::sources::FileId;
use crate::script::modules::{Modules, kind_of};
use crate::script::vm::{Lua, Slot, Table, Value};

/// The topmost version of a kind, as the host needs it.
pub struct Blueprint {
    /// Its name.
    pub name: String,
    /// What its flyers inherit from.
    pub table: Slot,
    /// Its file, and then those that it extends.
    pub files: Vec<FileId>,
    /// Its name, and then those of its ancestors.
    pub lineage: Vec<String>,
    /// Its own and inherited handlers.
    pub handlers: BTreeMap<String, Slot>,
    /// The merged `within`.
    pub within: BTreeMap<String, f64>,
    /// Whether one is added after every coin.
    pub resident: bool,
    /// Whether its flyers take steps 1 to 5 while the world is paused.
    pub runs_paused: bool,
}

/// A table's named fields with those that it inherits through `__index` tables. No script runs.
pub fn fields<'a>(table: Table<'a>) -> BTreeMap<String, Value<'a>> {
    let parent = |table: &Table<'a>| table.metatable()?.get("__index").as_table();
    let mut fields = BTreeMap::new();
    for (key, value) in std::iter::successors(Some(table), parent).take(2 * LONGEST_CHAIN).flat_map(Table::entries) {
        if let Some(name) = key.as_text() {
            fields.entry(name.into_owned()).or_insert(value);
        }
    }
    fields
}

impl Blueprint {
    /// Reads the kind that `file` has loaded. It holds Lua values until [`Blueprint::release`].
    pub fn read(lua: &Lua, modules: &Modules, file: &FileId) -> Option<Self> {
        let (name, table) = (kind_of(file)?, modules.result(lua, file)?.as_table()?);
        let files = std::iter::successors(Some(file.clone()), |file| modules.parent_of(file));
        let files: Vec<FileId> = files.take(LONGEST_CHAIN + 1).collect();
        let mut lineage: Vec<String> = files.iter().filter_map(kind_of).collect();
        lineage.dedup();
        let all = fields(table);
        let within = all.get("within").and_then(|within| within.as_table()).map(fields).unwrap_or_default();
        let handlers = all.iter().filter(|(name, value)| is_handler(name) && value.as_function().is_some());
        let is_set = |name| all.get(name).and_then(|value| value.as_boolean()) == Some(true);
        Some(Self {
            name,
            table: lua.hold(table),
            files,
            lineage,
            handlers: handlers.map(|(name, handler)| (name.clone(), lua.hold(*handler))).collect(),
            within: within.into_iter().filter_map(|(kind, gap)| Some((kind, finite(gap)?))).collect(),
            resident: is_set("resident"),
            runs_paused: is_set("runs_paused"),
        })
    }

    /// Lets go of its Lua values.
    pub fn release(&self, lua: &Lua) {
        self.handlers.values().chain([&self.table]).for_each(|slot| lua.release(*slot));
    }
}
