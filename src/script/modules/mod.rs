//! Runs each file of a game once, in globals of its own, and remembers which file needs which.

mod reload;
mod require;
mod resolve;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use self::reload::Reload;
pub use self::resolve::{Need, is_vendored, kind_of, module_file, module_name, parents};
use super::sandbox::{Sandbox, host_function};
use super::vm::{CallResult, Failure, Function, IntoValue, Lua, Slot, Value};
use super::wording::Explainer;
use crate::model::error::ScriptError;
use crate::model::rules::Rules;
use crate::model::sources::{FileId, Sources};
use crate::model::text::decode;

/// From which serial number on each file was running, which tells what file made a table.
type Makers = Vec<(u64, Option<FileId>)>;

/// The sources, and what running them gave.
#[derive(Clone, Default)]
pub struct Loaded {
    sources: Rc<Sources>,
    results: BTreeMap<FileId, Slot>,
    needs: BTreeMap<FileId, BTreeMap<Need, Vec<FileId>>>,
}

impl Loaded {
    /// Whether `file` ran without error.
    pub fn has_run(&self, file: &FileId) -> bool {
        self.results.contains_key(file)
    }
}

/// The files of one Lua state. It must be [lent](Lua::lent) to every visit that runs a script.
#[derive(Clone)]
pub struct Modules {
    /// Where they run.
    pub sandbox: Sandbox,
    /// The rules that say which file a name means.
    pub rules: Rules,
    /// The globals that scripts have assigned since this was last emptied, which are usually a forgotten `local`.
    pub stray_globals: RefCell<Vec<ScriptError>>,
    loaded: RefCell<Rc<Loaded>>,
    running: RefCell<Vec<FileId>>,
    makers: RefCell<Rc<Makers>>,
    /// What libraries have put in `package.loaded`.
    declared: Slot,
    refill: Slot,
}

impl Modules {
    /// With no files yet.
    pub fn new(lua: &Lua, sandbox: Sandbox) -> Self {
        let refill = lua.hold(host_function(lua, include_str!("refill.lua"), sandbox.reflect(lua)));
        let (stray_globals, loaded, running, makers) = Default::default();
        Self {
            sandbox,
            rules: *lua.rules(),
            stray_globals,
            loaded,
            running,
            makers,
            declared: lua.hold(lua.table()),
            refill,
        }
    }

    /// The files as they are running.
    pub fn sources(&self) -> Rc<Sources> {
        self.loaded.borrow().sources.clone()
    }

    fn change_loaded<T>(&self, change: impl FnOnce(&mut Loaded) -> T) -> T {
        change(Rc::make_mut(&mut self.loaded.borrow_mut()))
    }

    /// Puts into words a failure of a call to `site`.
    pub fn explain(&self, lua: &Lua, failure: &Failure, site: &ScriptError) -> ScriptError {
        Explainer { lua, sandbox: &self.sandbox, sources: self.sources() }.explain(failure, site)
    }

    /// Runs `work`, which calls scripts, as one call to `site` with a budget of its own.
    pub fn run_at<T>(
        &self,
        lua: &Lua,
        site: &ScriptError,
        work: impl FnOnce() -> CallResult<T>,
    ) -> Result<T, Box<ScriptError>> {
        self.sandbox.run(lua, site, work).map_err(|failure| Box::new(self.explain(lua, &failure, site)))
    }

    /// Runs `file` on a budget of its own, unless it has run, and returns what it gave.
    pub fn load<'a>(&self, lua: &'a Lua, file: &FileId) -> Result<Value<'a>, Box<ScriptError>> {
        self.run_at(lua, &self.loading_site(file), || self.run_once(lua, file))
    }

    /// The same, but the result is not remembered until the caller has checked it and calls [`Modules::remember`].
    pub fn try_out<'a>(&self, lua: &'a Lua, file: &FileId) -> Result<Value<'a>, Box<ScriptError>> {
        self.run_at(lua, &self.loading_site(file), || self.run(lua, file))
    }

    /// The place that stands for the loading of `file`.
    pub fn loading_site(&self, file: &FileId) -> ScriptError {
        let label = self.sources().label(file);
        ScriptError { context: Some(format!("while loading {}", file.path)), ..ScriptError::in_file(label, "") }
    }

    /// Whether `file` has run without error.
    pub fn has_run(&self, file: &FileId) -> bool {
        self.loaded.borrow().has_run(file)
    }

    /// What `file` gave, if it has run.
    pub fn result<'a>(&self, lua: &'a Lua, file: &FileId) -> Option<Value<'a>> {
        self.loaded.borrow().results.get(file).map(|slot| lua.held(*slot))
    }

    /// Notes that `file` has run, and gave `result`.
    pub fn remember(&self, lua: &Lua, file: &FileId, result: Value) {
        let replaced = self.change_loaded(|loaded| loaded.results.insert(file.clone(), lua.hold(result)));
        replaced.into_iter().for_each(|slot| lua.release(slot));
    }

    /// Notes that `asking` was given `found`, so that a change to that runs it again.
    pub fn note_need(&self, asking: &FileId, need: Need, found: Vec<FileId>) {
        if self.loaded.borrow().needs.get(asking).and_then(|needs| needs.get(&need)) != Some(&found) {
            self.change_loaded(|loaded| loaded.needs.entry(asking.clone()).or_default().insert(need, found));
        }
    }

    /// Notes that the file that is loading, if one is, has read the data that `need` names.
    pub fn note_reading(&self, need: Need) {
        let is_new =
            |file: &&FileId| self.loaded.borrow().needs.get(*file).is_none_or(|needs| !needs.contains_key(&need));
        if let Some(loading) = self.running.borrow().last().filter(is_new) {
            let found = need.resolve(&self.rules, &self.sources(), loading);
            self.note_need(loading, need, found);
        }
    }

    /// The file that `file` extends.
    pub fn parent_of(&self, file: &FileId) -> Option<FileId> {
        let loaded = self.loaded.borrow();
        loaded.needs.get(file)?.iter().find(|(need, _)| matches!(need, Need::Kind(_)))?.1.first().cloned()
    }

    /// Compiles `file` without running it.
    pub fn compile<'a>(&self, lua: &'a Lua, file: &FileId) -> CallResult<Function<'a>> {
        let sources = self.sources();
        let bytes = match sources.get(file) {
            Some(Ok(bytes)) => bytes,
            Some(Err(cause)) => return Err(Failure::of_file(file, cause)),
            None => return Err(Failure::of_file(file, "the file is gone")),
        };
        let mut text = self.rules.decode_text.unwrap_or(decode)(bytes);
        if text.starts_with('\u{1b}') {
            return Err(Failure::of_file(file, "this is compiled Lua; only source text can run"));
        } else if text.starts_with('#') {
            text.insert_str(0, "--");
        }
        lua.charge(text.len() / 4);
        lua.compile(&text, &format!("@{}", sources.label(file)), self.globals_for(lua, file)?)
    }

    fn run_once<'a>(&self, lua: &'a Lua, file: &FileId) -> CallResult<Value<'a>> {
        if let Some(result) = self.result(lua, file) {
            return Ok(result);
        }
        self.run(lua, file).inspect(|result| self.remember(lua, file, *result))
    }

    /// Runs `file` inside the call that is under way.
    fn run<'a>(&self, lua: &'a Lua, file: &FileId) -> CallResult<Value<'a>> {
        let chunk = self.compile(lua, file)?;
        let module = module_name(file).into_value(lua);
        let declared = lua.held_table(self.declared);
        declared.set(module, Value::Nil);
        let note_maker = || {
            let maker = self.running.borrow().last().cloned();
            Rc::make_mut(&mut self.makers.borrow_mut()).push((lua.newest_serial(), maker));
        };
        self.running.borrow_mut().push(file.clone());
        note_maker();
        let results = lua.call(chunk, &[module]);
        self.running.borrow_mut().pop();
        note_maker();
        Ok(results?.first().copied().filter(|result| !result.is_nil()).unwrap_or_else(|| declared.get(module)))
    }
}
