//! Puts the API's functions into the tables where scripts find them.

use super::Host;
use super::args::Args;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Answer, Call, Lua, NativeBody, Reply, Table};

/// For a function that takes any number of arguments, or that Lua itself lets have too many.
pub const ANY_NUMBER: usize = usize::MAX;

/// A table of the API's functions.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    pub lua: &'a Lua,
    pub table: Table<'a>,
}

impl<'a> Library<'a> {
    /// The library called `name` among every file's globals. It is made if there is none.
    pub fn named(lua: &'a Lua, sandbox: &Sandbox, name: &str) -> Self {
        let table = sandbox.shared(lua).get(name).as_table().unwrap_or_else(|| lua.table());
        sandbox.shared(lua).set(name, table);
        Self { lua, table }
    }

    /// A new object that scripts cannot change, and the library of its methods.
    pub fn object(lua: &'a Lua, sandbox: &Sandbox, name: &'static str) -> (Table<'a>, Self) {
        let (object, methods, metatable) = (lua.table(), lua.table(), locked_metatable(lua, name));
        metatable.set("__index", methods);
        metatable.set("__newindex", lua.native(&[], move |_| Err(format!("{name} cannot be changed").into())));
        object.set_metatable(Some(metatable));
        sandbox.add_object(lua, name, methods);
        (object, Self { lua, table: methods })
    }

    /// Adds the function that messages call `name`, such as `space.wrap` or `screen:line`. It takes `most` arguments,
    /// counting the one before a colon, and warns of more.
    pub fn add(self, name: &'static str, most: usize, body: impl for<'c> Fn(Args<'c>) -> Answer<'c> + Copy + 'static) {
        self.bind(name, counted(name, most, body));
    }

    /// The same, for a function that does more than a little arithmetic, and pays for that.
    pub fn add_costly(
        self,
        name: &'static str,
        most: usize,
        body: impl for<'c> Fn(Args<'c>) -> Answer<'c> + Copy + 'static,
    ) {
        self.bind(name, costly(counted(name, most, body)));
    }

    fn bind(self, name: &str, body: impl NativeBody) {
        if self.lua.rules().has(name) {
            self.table.set(key_of(name), self.lua.native(&[], body));
        }
    }
}

fn key_of(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

/// The native for `body`, which first warns of arguments past the `most` that it takes.
pub fn counted(
    function: &'static str,
    most: usize,
    body: impl for<'c> Fn(Args<'c>) -> Answer<'c> + Copy + 'static,
) -> impl NativeBody {
    move |call: &Call| -> Answer<'_> {
        let args = Args { call, function };
        if call.count() > most {
            warn_of_extra(args, most);
        }
        body(args)
    }
}

#[cold]
fn warn_of_extra(args: Args, most: usize) {
    let Args { call, function } = args;
    if !call.rules().fewer_warnings && (most + 1..=call.count()).any(|index| !args.get(index).is_nil()) {
        args.host().warn_of_extra(call, function, most - usize::from(function.contains(':') || function == "vec"));
    }
}

impl Host {
    /// Warns, once, that `function` has been passed more than the arguments that it `takes`.
    pub fn warn_of_extra(&self, lua: &Lua, function: &str, takes: usize) {
        let message = || {
            let what = match takes {
                0 => "takes no arguments and ignores them".into(),
                1 => "takes 1 argument and ignores the rest".into(),
                _ => format!("takes {takes} arguments and ignores the rest"),
            };
            let page = if function.starts_with("t:") { "testing" } else { "api" };
            format!("{function} {what}; remove them, or see its entry in docs/{page}.md")
        };
        let warning = self.remark_once(lua, format!("{function} extra arguments"), message);
        self.output.borrow_mut().warnings.extend(warning);
    }
}

/// Warns of a change to what `getmetatable` gives for a string or one of the API's values.
pub fn note_ignored_change(call: &Call) -> Answer<'_> {
    let message = "the metatables of strings, vectors and the API's other values cannot be changed, so this does \
                   nothing; write a function of your own instead";
    Args { call, function: "getmetatable" }.warn("changed", || message.into());
    Ok(Reply::Nothing)
}

/// A metatable that scripts can neither read nor replace.
pub fn locked_metatable<'a>(lua: &'a Lua, name: &str) -> Table<'a> {
    let metatable = lua.table();
    lock(metatable, name);
    metatable
}

/// Makes `metatable` such a one.
pub fn lock(metatable: Table, name: &str) {
    metatable.set("__name", name);
    metatable.set("__metatable", name);
}
