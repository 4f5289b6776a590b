//! `require`, and the globals that go with it.

use super::{Modules, Need, resolve};
use crate::model::sources::FileId;
use crate::model::text::quoted;
use crate::script::sandbox::costly;
use crate::script::vm::{Answer, Call, CallResult, IntoValue, Lua, Table, Value};
use crate::script::wording;

/// The globals that can also be required, by a file that has them.
const STANDARD: [&str; 10] = ["_G", "string", "table", "math", "utf8", "coroutine", "bit", "os", "debug", "package"];

/// No file has a longer name.
const LONGEST_NAME: usize = 4096;

/// The upvalues of the natives here: the file that they belong to, and its globals.
const FOLDER: usize = 1;
const PATH: usize = 2;
const GLOBALS: usize = 3;

impl Modules {
    /// New globals, whose `require` finds what `file` may use.
    pub fn globals_for<'a>(&self, lua: &'a Lua, file: &FileId) -> CallResult<Table<'a>> {
        let mut asking = [file.folder.into_value(lua), (&file.path).into_value(lua), Value::Nil];
        let note_global = lua.native(&[], costly(note_global));
        let globals = self.sandbox.new_globals(lua, lua.native(&asking, costly(require)), note_global)?;
        if !lua.rules().only_file_modules {
            asking[GLOBALS - 1] = Value::Table(globals);
            globals.set("require", lua.native(&asking, costly(require)));
            if resolve::is_vendored(file) {
                let find_loaded = lua.native(&asking, costly(find_loaded));
                self.sandbox.add_vendor_globals(lua, globals, lua.held_table(self.declared), find_loaded)?;
            }
        }
        Ok(globals)
    }
}

fn asking_file(call: &Call) -> FileId {
    let folder = call.upvalue(FOLDER).as_integer().unwrap_or(0) as usize;
    FileId { folder, path: call.upvalue(PATH).as_text().unwrap_or_default().into() }
}

fn require(call: &Call) -> Answer<'_> {
    let (modules, argument) = (call.lent::<Modules>(), call.argument(1));
    let wrong = || format!("require expects a name such as \"lib.timer\", got {}", argument.type_name());
    let name = argument.as_text().ok_or_else(wrong)?;
    let (sources, asking, need) = (modules.sources(), asking_file(call), Need::Module(name.to_string()));
    let Some(file) = resolve::module_file(call.rules(), &sources, &asking, &name) else {
        if call.rules().only_file_modules {
            return Err(resolve::missing_module(&sources, &asking, &name).into());
        }
        // A file of this name may yet appear. A handler asks again by itself, and must not fill the host's memory.
        if !modules.running.borrow().is_empty() && name.len() <= LONGEST_NAME {
            modules.note_need(&asking, need, Vec::new());
        }
        let missing = || match wording::absent_global(&name, resolve::is_vendored(&asking)) {
            Some(hint) => format!("no module {}; {hint}", quoted(&name)),
            None => resolve::missing_module(&sources, &asking, &name),
        };
        return call.reply(without_file(call, &name).ok_or_else(missing)?);
    };
    let start = modules.running.borrow().iter().position(|running| *running == file);
    if let Some(start) = start {
        let declared = call.held_table(modules.declared).get(resolve::module_name(&file));
        if !declared.is_nil() {
            modules.note_need(&asking, need, vec![file]);
            return call.reply(declared);
        }
        let circle: Vec<_> = modules.running.borrow()[start..].iter().map(|file| file.path.clone()).collect();
        return Err(format!("modules require each other in a circle: {} -> {}", circle.join(" -> "), file.path).into());
    }
    modules.note_need(&asking, need, vec![file.clone()]);
    call.reply(Some(modules.run_once(call, &file)?).filter(|result| !result.is_nil()).unwrap_or(Value::Boolean(true)))
}

/// The module called `name` that is no file: the asking file's copy of a standard library, one of the host's, or one
/// that a library has put in `package.loaded`.
fn without_file<'a>(call: &'a Call, name: &str) -> Option<Value<'a>> {
    let modules = call.lent::<Modules>();
    let standard = call.upvalue(GLOBALS).as_table().filter(|_| STANDARD.contains(&name));
    let standard = standard.and_then(|globals| globals.get(name).as_table()).into_value(call);
    let built_in = modules.sandbox.built_in_modules(call).get(resolve::without_lib(name));
    [standard, built_in, call.held_table(modules.declared).get(name)].into_iter().find(|module| !module.is_nil())
}

/// What `require` would give without running a file, or nil.
fn find_loaded(call: &Call) -> Answer<'_> {
    let modules = call.lent::<Modules>();
    call.reply(call.argument(1).as_text().and_then(|name| {
        let file = resolve::module_file(call.rules(), &modules.sources(), &asking_file(call), &name);
        file.map_or_else(|| without_file(call, &name), |file| modules.result(call, &file))
    }))
}

fn note_global(call: &Call) -> Answer<'_> {
    if let Some(name) = call.argument(1).as_text() {
        let modules = call.lent::<Modules>();
        let message = format!("{} is a global; did you mean to write `local`?", quoted(&name));
        let warning = wording::here(call, &modules.sources(), message);
        modules.stray_globals.borrow_mut().push(warning);
    }
    call.reply(Value::Nil)
}
