//! Puts the API's functions into the tables where scripts find them.

use super::args::Args;
use crate::model::revision::Revision;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Answer, Body, Call, Lua, Table};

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

    /// Whether names that came with `revision` exist in this Lua state.
    pub fn has(self, revision: Revision) -> bool {
        self.lua.revision() >= revision
    }

    /// Adds the function that messages call `name`, such as `space.wrap` or `screen:line`. It takes `most` arguments,
    /// counting the one before a colon, and warns of more.
    pub fn add(self, name: &'static str, most: usize, body: impl for<'c> Fn(Args<'c>) -> Answer<'c> + Copy + 'static) {
        self.table.set(key_of(name), self.lua.native(&[], counted(name, most, body)));
    }

    /// The same, for a function that does more than a little arithmetic, and pays for that.
    pub fn add_costly(
        self,
        name: &'static str,
        most: usize,
        body: impl for<'c> Fn(Args<'c>) -> Answer<'c> + Copy + 'static,
    ) {
        self.table.set(key_of(name), self.lua.native(&[], costly(counted(name, most, body))));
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
) -> impl Body {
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
    if call.revision() >= Revision::Second && (most + 1..=call.count()).any(|index| !args.get(index).is_nil()) {
        let own = most - usize::from(function.contains(':') || function == "vec");
        let message = || {
            let takes = if own == 1 { "1 argument".into() } else { format!("{own} arguments") };
            format!("{function} takes {takes} and ignores the rest; remove them, or see its entry in docs/api.md")
        };
        args.advise("extra arguments", message);
    }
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
