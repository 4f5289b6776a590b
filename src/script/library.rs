//! The files that have run: `require`, who needs whom, and running them again all or nothing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

use mlua::chunk::ChunkMode;
use mlua::{Function, Table, Value};

use super::failure::{Failure, Fault};
use super::raw::Reply;
use super::sandbox::{Sandbox, type_name};
use super::{kinds, report};
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::limits;
use crate::model::sources::{FileId, Sources};
use crate::model::text::{decode, did_you_mean, quoted};

/// How one file asked for another. The answer can change when files come and go.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// By `require`.
    Module(String),
    /// By `extends`.
    Kind(String),
}

/// The sources, and what running them gave.
#[derive(Clone, Default)]
pub struct Shelf {
    sources: Rc<Sources>,
    pub(super) results: BTreeMap<FileId, Value>,
    pub(super) needs: BTreeMap<FileId, BTreeMap<Need, FileId>>,
}

impl Shelf {
    /// Whether `file` ran without error.
    pub fn has_run(&self, file: &FileId) -> bool {
        self.results.contains_key(file)
    }

    fn needed_by<'a>(&'a self, file: &FileId) -> impl Iterator<Item = &'a FileId> + use<'a> {
        self.needs.get(file).into_iter().flat_map(BTreeMap::values)
    }
}

/// A reload under way, which ends in [`Library::commit`] or [`Library::roll_back`].
pub struct Staging {
    /// The shelf as it was.
    pub before: Shelf,
    /// The files that must run again, or are gone.
    pub stale: BTreeSet<FileId>,
    /// Everything that the reload makes has a later serial number.
    mark: u64,
}

impl Staging {
    /// Whether the reload brings `file` for the first time.
    pub fn is_new(&self, file: &FileId) -> bool {
        self.before.sources.get(file).is_none()
    }
}

/// Runs each file of a game once.
pub struct Library {
    /// Where they run.
    pub sandbox: Rc<Sandbox>,
    /// The globals that scripts have assigned, which are usually a forgotten `local`.
    pub stray_globals: RefCell<ErrorLog>,
    pub(super) shelf: RefCell<Shelf>,
    running: RefCell<Vec<FileId>>,
    /// From which serial number on each file was running, which tells what file made a table.
    makers: RefCell<Vec<(u64, Option<FileId>)>>,
    refill: Function,
    me: Weak<Self>,
}

impl Library {
    /// A library with no files.
    pub fn new(sandbox: Rc<Sandbox>) -> mlua::Result<Rc<Self>> {
        let serial = sandbox.vm.native(|args| Ok(Reply::Integer(args.serial(1).unwrap_or(0) as i64)))?;
        let refill = sandbox.host_chunk(include_str!("lua/refill.lua"), (&sandbox.debug, serial))?;
        let (stray_globals, shelf, running, makers) = Default::default();
        Ok(Rc::new_cyclic(|me| Self { sandbox, stray_globals, shelf, running, makers, refill, me: me.clone() }))
    }

    /// The files as they are running.
    pub fn sources(&self) -> Rc<Sources> {
        self.shelf.borrow().sources.clone()
    }

    /// Runs `file` on a budget of its own, unless it has run, and returns what it gave.
    pub fn load(&self, file: &FileId) -> Result<Value, Box<ScriptError>> {
        let site = self.loading_site(file);
        self.sandbox
            .run(&site, limits::CALL_INSTRUCTIONS, || self.result_of(file))
            .map_err(|failure| Box::new(report::explain(self, &failure, &site)))
    }

    pub(super) fn loading_site(&self, file: &FileId) -> ScriptError {
        let label = self.sources().label(file);
        ScriptError { context: Some(format!("while loading {}", file.path)), ..ScriptError::in_file(label, "") }
    }

    /// Compiles `file` without running it.
    pub fn compile(&self, file: &FileId) -> Result<Function, Box<Failure>> {
        let sources = self.sources();
        let bytes = match sources.get(file) {
            Some(Ok(bytes)) => bytes,
            Some(Err(cause)) => return Err(Failure::of_file(file, cause)),
            None => return Err(Failure::of_file(file, "the file is gone")),
        };
        let mut text = decode(bytes);
        if text.starts_with('\u{1b}') {
            return Err(Failure::of_file(file, "this is compiled Lua; only source text can run"));
        } else if text.starts_with('#') {
            text.insert_str(0, "--");
        }
        self.sandbox.vm.charge(text.len() / 4);
        let chunk = self.sandbox.vm.lua().load(text).set_name(format!("@{}", sources.label(file)));
        Ok(chunk.set_mode(ChunkMode::Text).set_environment(self.globals_for(file)?).into_function()?)
    }

    fn globals_for(&self, file: &FileId) -> mlua::Result<Table> {
        let (me, asking) = (self.me.clone(), file.clone());
        let require = self.sandbox.function(move |_, name: Value| match me.upgrade() {
            Some(library) => library.require(&asking, &name),
            None => Ok(Value::Nil),
        })?;
        let me = self.me.clone();
        let note_global = self.sandbox.function(move |_, name: Value| {
            if let (Some(library), Value::String(name)) = (me.upgrade(), name) {
                let name = quoted(&name.to_string_lossy());
                let warning = report::here(&library, format!("{name} is a global; did you mean to write `local`?"));
                library.stray_globals.borrow_mut().push(warning);
            }
            Ok(Value::Nil)
        })?;
        self.sandbox.tools.raw_get::<Function>("new_globals")?.call((require, note_global))
    }

    fn result_of(&self, file: &FileId) -> Result<Value, Box<Failure>> {
        if let Some(result) = self.shelf.borrow().results.get(file) {
            return Ok(result.clone());
        }
        let result = self.run(file)?;
        self.shelf.borrow_mut().results.insert(file.clone(), result.clone());
        Ok(result)
    }

    /// Runs `file` inside the call that is under way.
    pub(super) fn run(&self, file: &FileId) -> Result<Value, Box<Failure>> {
        let chunk = self.compile(file)?;
        let module = file.path.trim_end_matches(".lua").trim_end_matches("/init").replace('/', ".");
        let note_maker = || {
            let maker = self.running.borrow().last().cloned();
            self.makers.borrow_mut().push((self.sandbox.vm.newest_serial(), maker));
        };
        self.running.borrow_mut().push(file.clone());
        note_maker();
        let results = self.sandbox.nested(&chunk, module);
        self.running.borrow_mut().pop();
        note_maker();
        Ok(results?.pop_front().unwrap_or(Value::Nil))
    }

    fn require(&self, asking: &FileId, name: &Value) -> Result<Value, Fault> {
        let Value::String(name) = name else {
            return Err(format!("require expects a name such as \"lib.timer\", got {}", type_name(name)).into());
        };
        let (sources, need) = (self.sources(), Need::Module(name.to_string_lossy()));
        let file =
            resolve(&sources, asking, &need).ok_or_else(|| missing(&sources, asking, &name.to_string_lossy()))?;
        if let Some(start) = self.running.borrow().iter().position(|running| *running == file) {
            let circle: Vec<_> = self.running.borrow()[start..].iter().map(|file| file.path.clone()).collect();
            return Err(
                format!("modules require each other in a circle: {} -> {}", circle.join(" -> "), file.path).into()
            );
        }
        self.note_need(asking, need, &file);
        Ok(Some(self.result_of(&file)?).filter(|result| !result.is_nil()).unwrap_or(Value::Boolean(true)))
    }

    pub(super) fn note_need(&self, asking: &FileId, need: Need, found: &FileId) {
        self.shelf.borrow_mut().needs.entry(asking.clone()).or_default().insert(need, found.clone());
    }

    /// Takes on new sources, and forgets every file that they change and all that needs one.
    pub fn stage(&self, sources: Sources) -> Staging {
        let before = self.shelf.borrow().clone();
        let mut stale = before.sources.changes(&sources);
        loop {
            let outdated = |file: &FileId, needs: &BTreeMap<Need, FileId>| {
                needs
                    .iter()
                    .any(|(need, found)| stale.contains(found) || resolve(&sources, file, need).as_ref() != Some(found))
            };
            let next = before.needs.iter().find(|(file, needs)| !stale.contains(file) && outdated(file, needs));
            let Some((file, _)) = next else { break };
            stale.insert(file.clone());
        }
        let mut shelf = self.shelf.borrow_mut();
        shelf.sources = Rc::new(sources);
        shelf.results.retain(|file, _| !stale.contains(file));
        shelf.needs.retain(|file, _| !stale.contains(file));
        Staging { before, stale, mark: self.sandbox.vm.newest_serial() }
    }

    /// Runs again the stale modules that were required while the game ran rather than while a file loaded.
    pub fn load_stale_modules(&self, staging: &Staging, mut failed: impl FnMut(&FileId, ScriptError)) {
        let sources = self.sources();
        let modules = staging.stale.iter().filter(|file| file.path.contains('/') && !file.path.starts_with("tests/"));
        for file in modules.filter(|file| staging.before.has_run(file) && sources.get(file).is_some()) {
            if let Err(error) = self.load(file) {
                failed(file, *error);
            }
        }
    }

    /// `file` and all that it needs, directly or not, before or during the reload.
    pub fn with_needs(&self, staging: &Staging, file: &FileId) -> BTreeSet<FileId> {
        let shelf = self.shelf.borrow();
        let (mut found, mut waiting) = (BTreeSet::new(), vec![file]);
        while let Some(file) = waiting.pop() {
            if found.insert(file.clone()) {
                waiting.extend(shelf.needed_by(file).chain(staging.before.needed_by(file)));
            }
        }
        found
    }

    /// Goes back to the files as they were.
    pub fn roll_back(&self, staging: Staging) {
        self.shelf.replace(staging.before);
    }

    /// Pours what the files gave this time into the tables that they gave before.
    pub fn commit(&self, staging: &Staging) -> mlua::Result<()> {
        let (vm, mark) = (&self.sandbox.vm, staging.mark);
        let lua = vm.lua();
        let mut fresh = self.shelf.borrow().results.clone();
        fresh.retain(|file, result| {
            (staging.stale.contains(file) || !staging.before.has_run(file))
                && (result.is_table() || result.is_function())
        });
        if staging.before.results.is_empty() {
            return Ok(());
        }
        let versions = lua.create_table()?;
        for (file, new) in &fresh {
            let old = staging.before.results.get(file).cloned().unwrap_or(Value::Boolean(false));
            versions.raw_push(lua.create_sequence_from([old, new.clone()])?)?;
        }
        let me = self.me.clone();
        let are_versions = lua.create_function(move |_, (old, new): (Table, Table)| {
            Ok(me.upgrade().is_some_and(|library| {
                let [old, new] = [old, new].map(|table| library.sandbox.vm.serial(&table));
                old <= mark && new > mark && library.maker(old).is_some() && library.maker(old) == library.maker(new)
            }))
        })?;
        let kept: Vec<Value> = self.refill.call((versions, mark, are_versions))?;
        self.shelf.borrow_mut().results.extend(fresh.into_keys().zip(kept));
        Ok(())
    }

    fn maker(&self, serial: u64) -> Option<FileId> {
        let makers = self.makers.borrow();
        makers[..makers.partition_point(|(from, _)| *from < serial)].last()?.1.clone()
    }
}

/// The file that `need` means when `asking` has it.
fn resolve(sources: &Sources, asking: &FileId, need: &Need) -> Option<FileId> {
    match need {
        Need::Kind(name) => kinds::parents(sources, asking, name).into_iter().next(),
        Need::Module(name) => {
            let path = name.replace('.', "/");
            // Libraries from elsewhere require each other without the `lib.`.
            let paths = ["", "lib/"].map(|root| ["", "/init"].map(|leaf| format!("{root}{path}{leaf}.lua")));
            (0..=asking.folder).rev().find_map(|folder| {
                let files = paths.iter().flatten().map(|path| FileId { folder, path: path.clone() });
                files.filter(|file| file.path.contains('/')).find(|file| sources.get(file).is_some())
            })
        }
    }
}

fn missing(sources: &Sources, asking: &FileId, name: &str) -> String {
    let modules: Vec<String> = sources
        .files()
        .filter(|file| file.folder <= asking.folder && file.path.contains('/'))
        .filter_map(|file| Some(file.path.strip_suffix(".lua")?.trim_end_matches("/init").replace('/', ".")))
        .collect();
    if let Some(kind) = sources.files().find(|file| file.path.strip_suffix(".lua") == Some(name)) {
        return format!("{} is a kind, which cannot be required; move a module into lib/", sources.label(&kind));
    }
    let hint = did_you_mean(name, modules.iter().map(String::as_str))
        .unwrap_or_else(|| "; a module is a file in a lib folder, such as lib/gunner.lua for \"lib.gunner\"".into());
    format!("no module {}{hint}", quoted(name))
}
