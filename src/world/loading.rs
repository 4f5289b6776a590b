//! Loading a game's files, and reloading those that change while it runs.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use super::dispatch::{Dispatch, Step};
use crate::fleets::KindId;
use crate::model::error::ScriptError;
use crate::model::image::Image;
use crate::model::sources::{FileId, IMAGE_ENDINGS, Sources, name_in};
use crate::script::{Arg, Failure, Staging, kind_of, lint};

/// A file that did not load.
struct Casualty {
    error: ScriptError,
    /// It, and every file that may have caused that.
    suspects: BTreeSet<FileId>,
    /// Whether going on would lose a version that works, or take in a new file that does not.
    blocks: bool,
}

impl World {
    pub(super) fn load(&mut self, sources: Sources) {
        let staging = self.host.library.stage(sources);
        let (tops, casualties) = self.run_files(&staging);
        self.incomplete = !casualties.is_empty();
        self.errors.get_mut().extend(casualties.into_iter().map(|casualty| casualty.error));
        let result = self.take_on(&staging, &tops);
        self.note(result);
    }

    /// Takes on as much of `wanted` as loads, and returns the files that took effect. It reports only the
    /// errors that have to do with a file in `touched`, since the others have been reported before.
    pub fn reload(&mut self, wanted: &Sources, touched: &BTreeSet<FileId>) -> BTreeSet<FileId> {
        let running = self.host.library.sources();
        let mut changed = running.changes(wanted);
        changed.retain(|file| self.is_sound_if_image(wanted, file, touched));
        let mut holding_back = Vec::new();
        while !changed.is_empty() {
            let mut sources = Sources::clone(&running);
            changed.iter().for_each(|file| sources.set(file, wanted.get(file).cloned()));
            let rules = self.host.rules.borrow().clone();
            let staging = self.host.library.stage(sources);
            let (tops, casualties) = self.run_files(&staging);
            for casualty in casualties.iter().filter(|casualty| !casualty.suspects.is_disjoint(touched)) {
                // It may have failed only for want of a change that an earlier error keeps out.
                self.errors.get_mut().extend(holding_back.drain(..).chain([casualty.error.clone()]));
            }
            let blocking =
                || casualties.iter().filter(|casualty| casualty.blocks && !casualty.suspects.is_disjoint(&changed));
            let suspects: BTreeSet<_> = blocking().flat_map(|casualty| &casualty.suspects).collect();
            holding_back.extend(
                blocking()
                    .filter(|casualty| casualty.suspects.is_disjoint(touched))
                    .map(|casualty| casualty.error.clone()),
            );
            if suspects.is_empty() {
                let result = self.renew(&staging, &tops);
                self.note(result);
                break;
            }
            self.host.library.roll_back(staging);
            let result = self.host.follow(rules);
            self.note(result);
            // The files that had no part in the failure get a try of their own.
            changed.retain(|file| !suspects.contains(file));
        }
        self.host.vm.collect(true);
        changed
    }

    fn is_sound_if_image(&self, wanted: &Sources, file: &FileId, touched: &BTreeSet<FileId>) -> bool {
        let image = wanted.get(file).filter(|_| name_in(&file.path, "images/", IMAGE_ENDINGS).is_some());
        let Some(Err(cause)) = image.map(|content| content.clone().and_then(|bytes| Image::decode(&bytes))) else {
            return true;
        };
        if touched.contains(file) {
            self.errors.borrow_mut().push(ScriptError::in_file(wanted.label(file), cause));
        }
        false
    }

    /// Runs every file that has not run. Returns the file that stands for each kind, and those that failed.
    fn run_files(&self, staging: &Staging) -> (BTreeMap<String, FileId>, Vec<Casualty>) {
        let library = &self.host.library;
        let sources = library.sources();
        let mut failures = Vec::new();
        let mut failed = |file: &FileId, error: ScriptError| failures.push((file.clone(), error));
        // A file may use a sound or an image as it loads, and a kind may read the size of space.
        let earlier = self.host.rules.borrow().clone();
        self.note(self.host.follow(earlier));
        self.note(self.host.follow(library.load_rules(&mut failed)));
        let tops = library.load_kinds(&self.is, &mut failed);
        library.load_stale_modules(staging, &mut failed);
        let casualty = |(file, error): (FileId, ScriptError)| {
            let mut suspects = library.with_needs(staging, &file);
            suspects.extend(sources.files().find(|file| sources.label(file) == error.file));
            // Deleting a file can uncover one that is broken, which must not take the kind's flyers with it.
            let lost =
                kind_of(&file).filter(|kind| !tops.contains_key(kind) && self.host.kinds.borrow().find(kind).is_some());
            suspects.extend(staging.stale.iter().filter(|stale| lost.is_some() && kind_of(stale) == lost).cloned());
            Casualty {
                error,
                suspects,
                blocks: lost.is_some() || staging.before.has_run(&file) || staging.is_new(&file),
            }
        };
        let casualties = failures.into_iter().map(casualty).collect();
        (tops, casualties)
    }

    /// Makes what has loaded the code that runs.
    fn take_on(&mut self, staging: &Staging, tops: &BTreeMap<String, FileId>) -> mlua::Result<()> {
        let host = &self.host;
        host.library.commit(staging)?;
        let blueprints: Vec<_> = tops.values().filter_map(|file| host.library.blueprint(file)).collect();
        let warnings = [lint(&host.library, &blueprints), host.rules.borrow().warnings.clone()];
        warnings.into_iter().flatten().for_each(|warning| host.cabinet.warnings.borrow_mut().push(warning));
        host.define(blueprints)?;
        let old = std::mem::replace(&mut self.dispatch, Dispatch::new(host)?);
        old.handlers.iter().for_each(|handler| host.vm.release(handler.function));
        let kinds = host.kinds.borrow();
        for handler in &self.dispatch.handlers {
            let kind = &*kinds.all[handler.kind].name;
            handler
                .off
                .set(self.switched_off.borrow().iter().any(|off| off.kind == kind && off.handler == handler.name));
        }
        Ok(())
    }

    /// Takes on a reload, and brings the mix up to date with it.
    fn renew(&mut self, staging: &Staging, tops: &BTreeMap<String, FileId>) -> mlua::Result<()> {
        let host = self.host.clone();
        let describe = || -> BTreeMap<KindId, (Vec<FileId>, bool)> {
            host.kinds.borrow().present().map(|(kind, plan)| (kind, (plan.files.clone(), plan.resident))).collect()
        };
        let before = describe();
        let is_stale = |files: &[FileId]| files.iter().any(|file| staging.stale.contains(file));
        self.switched_off
            .get_mut()
            .retain(|off| !is_stale(&off.files) && tops.get(&off.kind).is_some_and(|top| off.files.contains(top)));
        self.take_on(staging, tops)?;
        let after = describe();
        let affected =
            |kind: &KindId| after.get(kind).is_some_and(|now| is_stale(&now.0) || before.get(kind) != Some(now));

        host.mix.borrow_mut().remove_where(|member| !after.contains_key(&member.kind));
        self.apply();
        self.begin_accounts();
        self.reloaded_after.resize(host.kinds.borrow().all.len(), 0);
        after
            .keys()
            .filter(|kind| affected(kind))
            .for_each(|kind| self.reloaded_after[*kind] = host.mix.borrow().last_id());
        let roster = host.roster();
        for member in roster.members.iter().filter(|member| affected(&member.kind)) {
            if let Some(handler) = self.dispatch.handler(Step::Reloaded, member.kind) {
                self.call(handler, member, &[member.body, self.fleets].map(Arg::Held));
            }
        }
        self.apply();
        let roster = host.roster();
        for (kind, _) in after.iter().filter(|(kind, (_, resident))| *resident && roster.of_kind(**kind).is_empty()) {
            if !before.get(kind).is_some_and(|(_, resident)| *resident) || self.owed.borrow().contains(kind) {
                self.add_resident(*kind);
            }
        }
        self.apply();
        Ok(())
    }

    /// The host's own use of Lua fails only when the machine has no memory left.
    fn note(&self, result: mlua::Result<()>) {
        if let Err(error) = result {
            self.errors.borrow_mut().push(ScriptError::in_file("flyers", Box::<Failure>::from(error).message));
        }
    }
}
