//! The language that scripts get: Lua, less what reaches outside, hangs, or differs between runs.

mod call_monitor;
mod costs;
mod pairs;
pub mod plain;
mod reflect;

use std::sync::Arc;

pub use self::call_monitor::CallMonitor;
pub use self::costs::{call_budget, costly};
use super::vm::{Answer, Call, CallResult, Function, IntoValue, Lua, Slot, Table, Value};
use crate::model::error::ScriptError;

/// The parts of a Lua state that make it safe for scripts.
#[derive(Clone)]
pub struct Sandbox {
    /// Where calls are announced. It only looks, so snapshots share it.
    pub monitor: Arc<CallMonitor>,
    /// What `sandbox.lua` returns.
    tools: Slot,
    /// The methods of the API's objects, by the objects' names.
    objects: Slot,
    /// The modules that the host provides, by name.
    built_in_modules: Slot,
    /// What [`reflect`] makes.
    reflect: Slot,
}

/// Runs Lua that is part of the host, with the real globals, and returns what it returns.
pub fn run_host_chunk<'a>(lua: &'a Lua, code: &str, arguments: &[Value<'a>]) -> Vec<Value<'a>> {
    lua.compile_host(code).and_then(|chunk| lua.call_host(chunk, arguments)).expect("the host's own Lua runs")
}

/// The same, for Lua that returns a function.
pub fn host_function<'a>(lua: &'a Lua, code: &str, argument: impl IntoValue<'a>) -> Function<'a> {
    run_host_chunk(lua, code, &[argument.into_value(lua)])[0].as_function().expect("the chunk returns a function")
}

fn table_at<'a>(table: Table<'a>, name: &str) -> Table<'a> {
    table.get(name).as_table().expect("no script can reach the host's own tables")
}

impl Sandbox {
    /// Takes over the libraries of a new state. `note_ignored_change` is called when a script writes to what it takes
    /// for the metatable of a string or of one of the API's values.
    pub fn new<'a>(lua: &'a Lua, monitor: Arc<CallMonitor>, note_ignored_change: Function<'a>) -> Self {
        let (host, reflect) = (lua.table(), reflect::install(lua));
        host.set("charge", costs::install(lua));
        host.set("metatable_of", reflect.get("metatable_of"));
        host.set("note_failure", lua.message_handler());
        host.set("pairs", pairs::install(lua));
        host.set("stopped", lua.native(&[], |call| call.reply(call.instructions_left() < 0)));
        host.set("shows_address", lua.native(&[], shows_address));
        host.set("note_ignored_change", note_ignored_change);
        let code = lua.rules().sandbox.unwrap_or(&[include_str!("sandbox.lua")]);
        let tools = run_host_chunk(lua, code[0], &[Value::Table(host)])[0];
        code[1..].iter().for_each(|code| _ = run_host_chunk(lua, code, &[tools, Value::Table(host)]));
        let [objects, built_in_modules] = [(); 2].map(|()| lua.hold(lua.table()));
        Self { monitor, tools: lua.hold(tools), objects, built_in_modules, reflect: lua.hold(reflect) }
    }

    /// What `require` gives where no file has the name, which is written here without `lib.`.
    pub fn built_in_modules<'a>(&self, lua: &'a Lua) -> Table<'a> {
        lua.held_table(self.built_in_modules)
    }

    /// The globals that each file gets a copy of. The API is added here.
    pub fn shared<'a>(&self, lua: &'a Lua) -> Table<'a> {
        table_at(lua.held_table(self.tools), "shared")
    }

    /// The functions with which the host's own Lua looks inside tables and closures.
    pub fn reflect<'a>(&self, lua: &'a Lua) -> Table<'a> {
        lua.held_table(self.reflect)
    }

    /// The globals of one file. `note_global` is told the name of each global that the file assigns.
    pub fn new_globals<'a>(
        &self,
        lua: &'a Lua,
        require: Function<'a>,
        note_global: Function<'a>,
    ) -> CallResult<Table<'a>> {
        let make = lua.held_table(self.tools).get("new_globals").as_function().expect("sandbox.lua has it");
        let made = lua.call_host(make, &[require, note_global].map(Value::Function))?;
        Ok(made[0].as_table().expect("it returns the globals"))
    }

    /// Sets the function that [`Sandbox::add_vendor_globals`] calls.
    pub fn set_vendor_globals<'a>(&self, lua: &'a Lua, add: Function<'a>) {
        lua.held_table(self.tools).set("add_vendor_globals", add);
    }

    /// Makes `globals` those of a file in `vendor/`. Its `package.loaded` writes to `declared`, and reads from that and
    /// then from `find_loaded`.
    pub fn add_vendor_globals<'a>(
        &self,
        lua: &'a Lua,
        globals: Table<'a>,
        declared: Table<'a>,
        find_loaded: Function<'a>,
    ) -> CallResult<()> {
        let add = lua.held_table(self.tools).get("add_vendor_globals").as_function().expect("the API has set it");
        lua.call_host(add, &[Value::Table(globals), Value::Table(declared), Value::Function(find_loaded)]).map(drop)
    }

    /// Runs `work`, which calls scripts, as one call to `site` with a budget of its own.
    pub fn run<T>(&self, lua: &Lua, site: &ScriptError, work: impl FnOnce() -> CallResult<T>) -> CallResult<T> {
        self.monitor.during(self.monitor.register(site), || lua.metered(call_budget(lua.rules()), work).1)
    }

    /// Sets a field of `space` in every file's copy of it.
    pub fn set_in_every_space<'a>(&self, lua: &'a Lua, name: &str, value: Value<'a>) {
        let copies = table_at(lua.held_table(self.tools), "spaces").entries().filter_map(|(copy, _)| copy.as_table());
        copies.chain([table_at(self.shared(lua), "space")]).for_each(|space| space.set(name, value));
    }

    /// About how many bytes `values` keep alive, counting no further than a few tens of
    /// megabytes of tables.
    pub fn weigh<'a>(&self, lua: &'a Lua, values: impl IntoIterator<Item = Value<'a>>) -> usize {
        let weigh = host_function(lua, include_str!("weigh.lua"), self.reflect(lua));
        let weight = lua.call_host(weigh, &[Value::Table(lua.list(values))]);
        weight.ok().and_then(|weight| weight[0].as_integer()).unwrap_or(0) as usize
    }

    /// Adds an object's methods to the [`Sandbox::vocabulary`].
    pub fn add_object(&self, lua: &Lua, object: &str, methods: Table) {
        lua.held_table(self.objects).set(object, methods);
    }

    /// Every name that scripts are given, sorted: `print`, `math.sin`, `screen:line` and so on.
    pub fn vocabulary(&self, lua: &Lua) -> Vec<String> {
        fn named<'a>(table: Table<'a>) -> impl Iterator<Item = (String, Value<'a>)> {
            table.entries().filter_map(|(name, value)| Some((name.as_text()?.into_owned(), value)))
        }
        let members = |(owner, table): (String, Value), mark: char| -> Vec<String> {
            let members = table.as_table().into_iter().flat_map(named).filter(|(_, value)| value.as_table().is_none());
            members.map(|(member, _)| format!("{owner}{mark}{member}")).collect()
        };
        let mut names = ["require", "load", "flyer:is"].map(str::to_owned).to_vec();
        names.extend(named(self.shared(lua)).map(|(name, _)| name));
        names.extend(named(self.shared(lua)).flat_map(|library| members(library, '.')));
        names.extend(named(lua.held_table(self.objects)).flat_map(|object| members(object, ':')));
        names.sort();
        names
    }
}

/// Whether `string.format` would print an address for these arguments.
fn shows_address(call: &Call) -> Answer<'_> {
    if !call.rules().free_loops {
        call.pay_work(4 * call.argument(1).length() as i64)?;
    }
    let pointer = |after: &[u8]| after.iter().find(|byte| !matches!(byte, b'-' | b'0'..=b'9')) == Some(&b'p');
    let shows = (2..=call.count())
        .any(|index| matches!(call.argument(index).type_name(), "table" | "function" | "thread"))
        || call.argument(1).as_bytes().is_some_and(|pattern| pattern.split(|byte| *byte == b'%').skip(1).any(pointer));
    call.reply(shows)
}
