//! Loading a game's files, and reloading those that change while it runs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::calls::Account;
use super::dispatch::{Dispatch, Step};
use super::{Runner, World};
use crate::fleets::KindId;
use crate::model::error::ScriptError;
use crate::model::image::Image;
use crate::model::sheet::Export;
use crate::model::sources::{Content, FileId, Sources, is_sheet_json};
use crate::script::kinds::{Blueprint, GameDefinition};
use crate::script::modules::{Reload, kind_of};
use crate::script::vm::Argument::Held;
use crate::script::wording;

/// The file that stands for each kind.
type TopFiles = BTreeMap<String, FileId>;

/// A file that did not load.
struct FailedFile {
    error: ScriptError,
    /// It, and every file that may have caused that.
    suspects: BTreeSet<FileId>,
    /// Whether going on would lose a version that works, or take in a new file that does not.
    blocks: bool,
}

impl World {
    /// Takes on as much of `wanted` as loads, and returns the files that took effect. It reports only the
    /// errors that have to do with a file in `touched`, since the others have been reported before.
    pub fn reload(&mut self, wanted: &Sources, touched: &BTreeSet<FileId>) -> BTreeSet<FileId> {
        if !self.host.maps.is_empty() {
            // A room that the game has let go of must not add flyers when its map is saved.
            self.collect(true);
        }
        let changed = self.run(None, |runner| runner.reload(wanted, touched));
        self.collect(true);
        changed
    }
}

impl Runner<'_> {
    pub(super) fn load(&mut self, sources: Rc<Sources>) {
        let reload = self.host.modules.begin_reload(self.lua, sources);
        let (tops, failures) = self.run_files(&reload);
        self.bookkeeping.incomplete = !failures.is_empty();
        failures.into_iter().for_each(|failed| self.report(failed.error));
        self.take_on(&reload, &tops);
    }

    fn reload(&mut self, wanted: &Sources, touched: &BTreeSet<FileId>) -> BTreeSet<FileId> {
        let (lua, host) = (self.lua, self.host);
        let running = host.modules.sources();
        let mut changed = running.changes(wanted);
        changed.retain(|file| !self.spoils_picture(&running, wanted, file, touched));
        if lua.rules().has("lib.editor_map") {
            host.hold_back_maps(wanted, &mut changed, touched).into_iter().for_each(|error| self.report(error));
        }
        let mut holding_back = Vec::new();
        while !changed.is_empty() {
            let patch = changed.iter().map(|file| (file.clone(), wanted.get(file).cloned())).collect();
            let definition = host.definition(lua);
            let reload = host.modules.begin_reload(lua, Rc::new(running.patched(&patch)));
            let (tops, failures) = self.run_files(&reload);
            for failed in failures.iter().filter(|failed| !failed.suspects.is_disjoint(touched)) {
                // It may have failed only for want of a change that an earlier error keeps out.
                holding_back.drain(..).chain([failed.error.clone()]).for_each(|error| self.report(error));
            }
            let blocking = || failures.iter().filter(|failed| failed.blocks && !failed.suspects.is_disjoint(&changed));
            let suspects: BTreeSet<_> = blocking().flat_map(|failed| &failed.suspects).collect();
            let untold = blocking().filter(|failed| failed.suspects.is_disjoint(touched));
            holding_back.extend(untold.map(|failed| failed.error.clone()));
            if suspects.is_empty() {
                self.renew(&reload, &tops);
                break;
            }
            host.modules.roll_back(lua, reload);
            host.follow(lua, definition);
            // The files that had no part in the failure get a try of their own.
            changed.retain(|file| !suspects.contains(file));
        }
        changed
    }

    /// Whether the `wanted` version of `file` is no picture or sheet's JSON, where the `running` one is.
    /// It warns of that once.
    fn spoils_picture(&self, running: &Sources, wanted: &Sources, file: &FileId, touched: &BTreeSet<FileId>) -> bool {
        let read = |bytes: &[u8]| match is_sheet_json(&file.path) {
            true => Export::read(bytes).map(drop),
            false => Image::decode_under(self.lua.rules(), bytes).map(drop),
        };
        let fault = |content: &Content| content.clone().and_then(|bytes| read(&bytes)).err();
        let was_picture = || file.path.starts_with("images/") && running.get(file).map(fault) == Some(None);
        let is_checked = self.lua.rules().must_be_picture.map_or_else(was_picture, |rule| rule(file));
        let Some(cause) = wanted.get(file).filter(|_| is_checked).and_then(fault) else { return false };
        if touched.contains(file) {
            self.host.output.borrow_mut().warnings.push(ScriptError::in_file(wanted.label(file), cause));
        }
        true
    }

    /// Runs every file that has not run.
    fn run_files(&self, reload: &Reload) -> (TopFiles, Vec<FailedFile>) {
        let (lua, host, modules) = (self.lua, self.host, &self.host.modules);
        let (sources, mut failures) = (modules.sources(), Vec::new());
        let mut failed = |file: &FileId, error: ScriptError| failures.push((file.clone(), error));
        // A `game.lua` may use a sound or an image as it loads, and a kind may read the size of space.
        host.follow(lua, host.definition(lua));
        host.follow(lua, GameDefinition::load(lua, modules, &mut failed));
        let tops = host.kind_loader.load_all(lua, modules, &mut failed);
        modules.load_stale_modules(lua, reload, &mut failed);
        let describe = |(file, error): (FileId, ScriptError)| {
            let mut suspects = modules.with_needs(reload, &file);
            suspects.extend(sources.files().find(|file| sources.label(file) == error.file));
            // Deleting a file can uncover one that is broken, which must not take the kind's flyers with it.
            let lost = kind_of(&file).filter(|kind| !tops.contains_key(kind) && host.kinds().find(kind).is_some());
            suspects.extend(reload.stale.iter().filter(|stale| lost.is_some() && kind_of(stale) == lost).cloned());
            FailedFile {
                error,
                suspects,
                blocks: lost.is_some() || reload.before.has_run(&file) || reload.is_new(&file),
            }
        };
        let failures = failures.into_iter().map(describe).collect();
        (tops, failures)
    }

    /// Makes what has loaded the code that runs.
    fn take_on(&mut self, reload: &Reload, tops: &TopFiles) {
        let (lua, host) = (self.lua, self.host);
        match host.modules.commit(lua, reload) {
            Ok(warning) => host.output.borrow_mut().warnings.extend(warning),
            Err(failure) => self.report(ScriptError::in_file("flyers", failure.message)),
        }
        host.define(lua, tops.values().filter_map(|file| Blueprint::read(lua, &host.modules, file)).collect());
        let bookkeeping = &mut *self.bookkeeping;
        bookkeeping.dispatch = Rc::new(Dispatch::new(lua, host));
        bookkeeping.accounts = vec![Account::default(); bookkeeping.dispatch.handlers.len()];
        for (account, handler) in bookkeeping.accounts.iter_mut().zip(&bookkeeping.dispatch.handlers) {
            account.off =
                bookkeeping.switched_off.iter().any(|off| off.kind == handler.kind_name && off.handler == handler.name);
        }
    }

    /// Brings each map's fields, and the flyers that it has spawned, up to date with its file.
    fn follow_saved_maps(&self) {
        let (lua, modules) = (self.lua, &self.host.modules);
        for (function, argument) in self.host.describe_maps(lua) {
            let context = Some("while following a map that was saved".into());
            let site = ScriptError { context, ..wording::at_function(&modules.sources(), function) };
            if let Err(error) = modules.run_at(lua, &site, || lua.call(function, &[argument])) {
                self.report(*error);
            }
        }
        self.apply_changes();
    }

    /// Takes on a reload, and brings the mix up to date with it.
    fn renew(&mut self, reload: &Reload, tops: &TopFiles) {
        let host = self.host;
        let describe = || -> BTreeMap<KindId, (Vec<FileId>, bool)> {
            host.kinds()
                .present()
                .map(|(kind, blueprint)| (kind, (blueprint.files.clone(), blueprint.resident)))
                .collect()
        };
        let before = describe();
        let is_stale = |files: &[FileId]| files.iter().any(|file| reload.stale.contains(file));
        let switched_off = &mut self.bookkeeping.switched_off;
        switched_off
            .retain(|off| !is_stale(&off.files) && tops.get(&*off.kind).is_some_and(|top| off.files.contains(top)));
        self.take_on(reload, tops);
        let after = describe();
        let affected =
            |kind: &KindId| after.get(kind).is_some_and(|now| is_stale(&now.0) || before.get(kind) != Some(now));

        host.mix.borrow_mut().remove_where(|member| !after.contains_key(&member.kind));
        self.apply_changes();
        self.begin_accounts();
        self.bookkeeping.reloaded_after.resize(host.kinds().all.len(), 0);
        for kind in after.keys().filter(|kind| affected(kind)) {
            self.bookkeeping.reloaded_after[*kind] = host.mix.borrow().last_id();
        }
        self.follow_saved_maps();
        let dispatch = self.bookkeeping.dispatch.clone();
        for member in host.roster().members.iter().filter(|member| affected(&member.kind)) {
            if let Some(handler) = dispatch.handler(Step::Reloaded, member.kind).filter(|handler| self.is_on(handler)) {
                self.call(handler, member, [member.body, host.fleets].map(Held));
            }
        }
        self.apply_changes();
        let roster = host.roster();
        for (kind, _) in after.iter().filter(|(kind, (_, resident))| *resident && roster.of_kind(**kind).is_empty()) {
            if !before.get(kind).is_some_and(|(_, resident)| *resident) || self.bookkeeping.owed.contains(kind) {
                self.add_resident(*kind);
            }
        }
        self.apply_changes();
    }
}
