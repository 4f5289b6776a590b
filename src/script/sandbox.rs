//! The language that scripts get, and the safe ways for the host and a script to call each other.

use std::cell::RefCell;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::call_monitor::CallMonitor;
use super::failure::{Failure, Fault, HOST_CHUNK, wording};
use super::kinds::is_handler;
use super::raw::{Reply, Stack, Vm};
use crate::model::error::ScriptError;

/// A Lua state in which scripts can do no harm.
pub struct Sandbox {
    /// The state itself.
    pub vm: Vm,
    /// Where calls are announced.
    pub monitor: Arc<CallMonitor>,
    /// The globals that each file gets a copy of. The API is added here.
    pub shared: Table,
    /// What `lua/sandbox.lua` returns.
    pub(super) tools: Table,
    /// Lua's `debug` library, which scripts never see.
    pub(super) debug: Table,
    /// The methods of the API's objects, by the objects' names.
    objects: RefCell<Vec<(&'static str, Table)>>,
    xpcall: Function,
    note_failure: Function,
}

/// What `type` would say.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "number",
        Value::Error(_) | Value::LightUserData(_) | Value::Other(_) => "userdata",
        other => other.type_name(),
    }
}

/// The value, if it is a number of either subtype.
pub fn number_of(value: &Value) -> Option<f64> {
    value.as_number().or(value.as_integer().map(|number| number as f64))
}

impl Sandbox {
    /// Takes over the libraries of a new state.
    pub fn new(vm: Vm, monitor: Arc<CallMonitor>) -> mlua::Result<Self> {
        let lua = vm.lua();
        let globals = lua.globals();
        let debug: Table = globals.raw_get("debug")?;
        let note_failure = vm.message_handler()?;
        charge_for_bulk_work(&vm)?;
        let charge = vm.charged(Value::Nil, |args| args.integer(1).unwrap_or(0))?;
        let sort: Function = host_chunk(lua, include_str!("lua/sort.lua"), &charge)?;
        globals.raw_get::<Table>("table")?.raw_set("sort", sort)?;

        let host = lua.create_table()?;
        host.raw_set("charge", charge)?;
        host.raw_set("debug", &debug)?;
        host.raw_set("note_failure", &note_failure)?;
        host.raw_set("pairs", vm.pairs()?)?;
        let meter = vm.clone();
        host.raw_set("stopped", vm.native(move |_| Ok(Reply::Boolean(meter.left() < 0)))?)?;
        host.raw_set("shows_address", vm.native(|args| Ok(Reply::Boolean(shows_address(args))))?)?;
        let names_handler =
            |args: &Stack| args.bytes(1).and_then(|name| str::from_utf8(name).ok()).is_some_and(is_handler);
        host.raw_set("is_handler", vm.native(move |args| Ok(Reply::Boolean(names_handler(args))))?)?;
        let tools: Table = host_chunk(lua, include_str!("lua/sandbox.lua"), host)?;
        let (shared, xpcall) = (tools.raw_get("shared")?, globals.raw_get("xpcall")?);
        Ok(Self { vm, monitor, shared, tools, debug, objects: RefCell::default(), xpcall, note_failure })
    }

    /// Runs Lua that is part of the host, with the real globals.
    pub fn host_chunk<R: FromLuaMulti>(&self, code: &str, args: impl IntoLuaMulti) -> mlua::Result<R> {
        host_chunk(self.vm.lua(), code, args)
    }

    /// A host function for scripts. Its arguments should be plain [`Value`]s, so that it words its own errors.
    pub fn function<A, R>(&self, body: impl Fn(&Lua, A) -> Result<R, Fault> + 'static) -> mlua::Result<Function>
    where
        A: FromLuaMulti,
        R: IntoLua,
    {
        let vm = self.vm.clone();
        self.vm.guarded(self.vm.lua().create_function(move |lua, args| match body(lua, args) {
            Ok(value) => Ok((Some(true), value.into_lua(lua)?)),
            Err(Fault::Wrong(message)) => Ok((Some(false), message.into_lua(lua)?)),
            Err(Fault::Failed(failure)) => {
                let message = failure.message.as_str().into_lua(lua).unwrap_or(Value::Nil);
                vm.pass_on(*failure);
                Ok((None, message))
            }
        })?)
    }

    /// Calls a script from inside a call that is already under way, on that call's budget.
    pub fn nested(&self, function: &Function, args: impl IntoLuaMulti) -> Result<MultiValue, Box<Failure>> {
        let mut args = args.into_lua_multi(self.vm.lua())?;
        args.push_front(Value::Function(self.note_failure.clone()));
        args.push_front(Value::Function(function.clone()));
        let results = self.vm.limited(|| self.xpcall.call::<MultiValue>(args));
        let mut results = results.map_err(|error| self.vm.failure(Box::<Failure>::from(error).message))?;
        if results.pop_front() == Some(Value::Boolean(true)) {
            return Ok(results);
        }
        let error = results.pop_front().unwrap_or(Value::Nil);
        let text = error.as_string().map(|text| text.as_bytes());
        Err(self.vm.failure(wording(text.as_deref(), number_of(&error), type_name(&error))))
    }

    /// Runs `work`, which calls scripts through [`Sandbox::nested`], as one call to `site`.
    pub fn run<T>(
        &self,
        site: &ScriptError,
        budget: i64,
        work: impl FnOnce() -> Result<T, Box<Failure>>,
    ) -> Result<T, Box<Failure>> {
        self.monitor.during(self.monitor.register(site), || self.vm.metered(budget, work).1)
    }

    /// Sets a field of `space` in every file's copy of it.
    pub fn set_in_every_space(&self, name: &str, value: Value) -> mlua::Result<()> {
        self.shared.raw_get::<Table>("space")?.raw_set(name, &value)?;
        self.tools.raw_get::<Table>("spaces")?.for_each(|space: Table, _: Value| space.raw_set(name, &value))
    }

    /// About how many bytes `roots` keep alive, counting no further than a few tens of megabytes of tables.
    pub fn weigh(&self, roots: Vec<Value>) -> usize {
        let weigh = self.host_chunk::<Function>(include_str!("lua/weigh.lua"), &self.debug);
        weigh.and_then(|weigh| weigh.call(roots)).unwrap_or(0)
    }

    /// Adds an object's methods to the [`Sandbox::vocabulary`].
    pub fn teach(&self, object: &'static str, methods: &Table) {
        self.objects.borrow_mut().push((object, methods.clone()));
    }

    /// Every name that scripts are given: `print`, `math.sin`, `screen:line` and so on.
    pub fn vocabulary(&self) -> Vec<String> {
        let members = |owner: &str, mark: char, table: &Table| -> Vec<String> {
            let members = table.pairs::<String, Value>().flatten().filter(|(_, value)| !value.is_table());
            members.map(|(member, _)| format!("{owner}{mark}{member}")).collect()
        };
        let mut names = ["require", "load", "flyer:is"].map(str::to_owned).to_vec();
        for (name, value) in self.shared.pairs::<String, Value>().flatten() {
            names.extend(value.as_table().map(|library| members(&name, '.', library)).unwrap_or_default());
            names.push(name);
        }
        names.extend(self.objects.borrow().iter().flat_map(|(object, methods)| members(object, ':', methods)));
        names
    }
}

fn host_chunk<R: FromLuaMulti>(lua: &Lua, code: &str, args: impl IntoLuaMulti) -> mlua::Result<R> {
    lua.load(code).set_name(format!("={HOST_CHUNK}")).set_mode(ChunkMode::Text).call(args)
}

/// Whether `string.format` would print an address for these arguments.
fn shows_address(args: &Stack) -> bool {
    let pointer = |after: &[u8]| after.iter().find(|byte| !matches!(byte, b'-' | b'0'..=b'9')) == Some(&b'p');
    (2..=args.count()).any(|index| matches!(args.type_name(index), "table" | "function" | "thread"))
        || args.bytes(1).is_some_and(|pattern| pattern.split(|byte| *byte == b'%').skip(1).any(pointer))
}

/// Library calls that loop in C pay for their length first, since the instruction count does not see them.
fn charge_for_bulk_work(vm: &Vm) -> mlua::Result<()> {
    fn span(args: &Stack, first: i32, last: i32) -> i64 {
        args.integer(last).unwrap_or(args.length(1)).saturating_sub(args.integer(first).unwrap_or(1))
    }
    fn shifted(args: &Stack) -> i64 {
        args.integer(2).map_or(0, |place| args.length(1).saturating_sub(place.max(0)) / 2)
    }
    // A search may stop early, so it pays for at most a page of what is left, and an anchored one for nothing.
    fn searched(args: &Stack) -> i64 {
        let anchored = args.bytes(2).is_some_and(|pattern| pattern.starts_with(b"^"));
        let left = args.length(1).saturating_sub(args.integer(3).unwrap_or(0).max(0));
        if anchored { 0 } else { left.min(4000) / 8 }
    }
    type Cost = fn(&Stack) -> i64;
    let costs: [(&str, &str, Cost); 11] = [
        ("string", "find", searched),
        ("string", "match", searched),
        ("string", "gmatch", |args| args.length(1) / 8),
        ("string", "gsub", |args| args.length(1) / 8),
        ("utf8", "len", |args| args.length(1) / 16),
        ("string", "rep", |args| args.integer(2).unwrap_or(0) / 4),
        ("table", "move", |args| span(args, 2, 3)),
        ("table", "concat", |args| span(args, 3, 4)),
        ("table", "unpack", |args| span(args, 2, 3).min(1_000_000)),
        ("table", "insert", |args| if args.count() > 2 { shifted(args) } else { 0 }),
        ("table", "remove", shifted),
    ];
    for (library, name, cost) in costs {
        let library: Table = vm.lua().globals().raw_get(library)?;
        library.raw_set(name, vm.charged(library.raw_get(name)?, cost)?)?;
    }
    Ok(())
}
