//! Running changed files again, all or nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Loaded, Modules, Need};
use crate::model::error::ScriptError;
use crate::model::sources::{FileId, Sources};
use crate::script::vm::{CallResult, Lua, Value};

/// A reload under way, which ends in [`Modules::commit`] or [`Modules::roll_back`].
pub struct Reload {
    /// The files as they were.
    pub before: Rc<Loaded>,
    /// The files that must run again, or are gone.
    pub stale: BTreeSet<FileId>,
    /// Everything that the reload makes has a later serial number.
    mark: u64,
}

impl Reload {
    /// Whether it brings `file` for the first time.
    pub fn is_new(&self, file: &FileId) -> bool {
        self.before.sources.get(file).is_none()
    }
}

impl Loaded {
    fn needed_by<'a>(&'a self, file: &FileId) -> impl Iterator<Item = &'a FileId> + use<'a> {
        self.needs.get(file).into_iter().flat_map(BTreeMap::values).flatten()
    }

    /// Lets go of the results that `kept` does not have.
    fn release_all_but(&self, lua: &Lua, kept: &Self) {
        let dropped = self.results.iter().filter(|(file, slot)| kept.results.get(file) != Some(slot));
        dropped.for_each(|(_, slot)| lua.release(*slot));
    }
}

impl Modules {
    /// Takes on new sources, and forgets every file that they change and all that needs one.
    pub fn begin_reload(&self, lua: &Lua, sources: Rc<Sources>) -> Reload {
        let before = self.loaded.borrow().clone();
        let mut stale = before.sources.changes(&sources);
        let redirected = |(file, needs): &(&FileId, &BTreeMap<Need, Vec<FileId>>)| {
            needs.iter().any(|(need, found)| need.resolve(&self.rules, &sources, file) != *found)
        };
        stale.extend(before.needs.iter().filter(redirected).map(|(file, _)| file.clone()));
        while let Some(file) = (before.needs.keys())
            .find(|file| !stale.contains(file) && before.needed_by(file).any(|found| stale.contains(found)))
        {
            stale.insert(file.clone());
        }
        self.change_loaded(|loaded| {
            loaded.sources = sources;
            loaded.results.retain(|file, _| !stale.contains(file));
            loaded.needs.retain(|file, _| !stale.contains(file));
        });
        Reload { before, stale, mark: lua.newest_serial() }
    }

    /// Runs again the stale modules that were required while the game ran rather than while a file loaded.
    pub fn load_stale_modules(&self, lua: &Lua, reload: &Reload, mut failed: impl FnMut(&FileId, ScriptError)) {
        let sources = self.sources();
        let modules = reload.stale.iter().filter(|file| file.path.contains('/') && !file.path.starts_with("tests/"));
        for file in modules.filter(|file| reload.before.has_run(file) && sources.get(file).is_some()) {
            if let Err(error) = self.load(lua, file) {
                failed(file, *error);
            }
        }
    }

    /// `file` and all that it needs, directly or not, before or during the reload.
    pub fn with_needs(&self, reload: &Reload, file: &FileId) -> BTreeSet<FileId> {
        let loaded = self.loaded.borrow();
        let (mut found, mut waiting) = (BTreeSet::new(), vec![file]);
        while let Some(file) = waiting.pop() {
            if found.insert(file.clone()) {
                waiting.extend(loaded.needed_by(file).chain(reload.before.needed_by(file)));
            }
        }
        found
    }

    /// Goes back to the files as they were.
    pub fn roll_back(&self, lua: &Lua, reload: Reload) {
        self.loaded.replace(reload.before.clone()).release_all_but(lua, &reload.before);
    }

    /// Copies what the files gave this time into the tables that they gave before. Returns a warning if a file
    /// was too large for that.
    pub fn commit(&self, lua: &Lua, reload: &Reload) -> CallResult<Option<ScriptError>> {
        let (now, before, mark) = (self.loaded.borrow().clone(), &reload.before, reload.mark);
        if before.results.is_empty() {
            return Ok(None);
        }
        let fresh = now.results.iter().filter(|(file, slot)| before.results.get(file) != Some(slot));
        let fresh: Vec<_> = (fresh.map(|(file, slot)| (file, lua.held(*slot))))
            .filter(|(_, result)| matches!(result, Value::Table(_) | Value::Function(_)))
            .collect();
        let old = |file| before.results.get(file).map_or(Value::Boolean(false), |slot| lua.held(*slot));
        let versions = lua.list(fresh.iter().map(|(file, new)| lua.list([old(*file), *new])));
        before.release_all_but(lua, &now);
        let are_versions = lua.native(&[], move |call| {
            let modules = call.lent::<Self>();
            let [old, new] = [1, 2].map(|index| call.argument(index).serial().unwrap_or(0));
            call.reply(
                old <= mark && new > mark && modules.maker(old).is_some_and(|file| Some(file) == modules.maker(new)),
            )
        });
        let follows_metatables = Value::Boolean(!lua.rules().ignores_metatables);
        let arguments =
            [Value::Table(versions), Value::Integer(mark as i64), Value::Function(are_versions), follows_metatables];
        let refilled = lua.call_host(lua.held_function(self.refill), &arguments)?;
        let (kept, too_large) = (refilled[0].as_table(), refilled[1].as_integer());
        for ((file, _), result) in fresh.iter().zip(kept.into_iter().flat_map(|kept| kept.items())) {
            self.remember(lua, file, result);
        }
        let message = "this holds too many tables to refill in place, so flyers that keep one of them have the old \
                       version; press F5 to restart this coin, or look them up again in `reloaded`";
        Ok(too_large.map(|place| ScriptError::in_file(now.sources.label(fresh[place as usize - 1].0), message)))
    }

    /// The file that was running when the thing with this serial number was made.
    fn maker(&self, serial: u64) -> Option<FileId> {
        let makers = self.makers.borrow();
        makers[..makers.partition_point(|(from, _)| *from < serial)].last()?.1.clone()
    }
}
