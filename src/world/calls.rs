//! Calling one handler, and containing whatever goes wrong in it.

use std::time::Instant;

use mlua::Value;

use super::World;
use super::dispatch::Handler;
use crate::fleets::Member;
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::sources::FileId;
use crate::script::{Arg, Cause, Failure, Slot, report, unset_field_hint};

/// What a failure counts for in the cycle's budget, and one that has to be put into words.
const FAILURE_COST: i64 = 1000;
const EXPLAINING_COST: i64 = 300_000;
const MOST_EXPLAINED: usize = 16;

/// A handler that ran away. It is not called until one of `files` changes, whatever coins are inserted.
#[derive(Clone, Debug)]
pub struct SwitchedOff {
    pub(super) kind: String,
    pub(super) handler: String,
    pub(super) files: Vec<FileId>,
}

impl World {
    pub(super) fn begin_accounts(&self) {
        if self.spent.take() != 0 {
            self.dispatch.handlers.iter().for_each(|handler| handler.spent.set(0));
        }
    }

    #[inline]
    pub(super) fn call(&self, handler: &Handler, member: &Member<Slot>, args: &[Arg]) {
        let vm = &self.host.vm;
        let (mark, start) = (vm.newest_serial(), self.profile.is_some().then(Instant::now));
        let call = || vm.call(handler.function, args, limits::CALL_INSTRUCTIONS);
        let (cost, result) = self.host.sandbox().monitor.during(handler.beat, call);
        if let Some(start) = start {
            let (calls, time) = handler.timing.get();
            handler.timing.set((calls + 1, time + start.elapsed()));
        }
        if let Err(failure) = result {
            self.account(handler, cost + self.contain(handler, member, &failure, mark));
        } else if cost > 0 {
            self.account(handler, cost);
        }
    }

    /// Past the cycle's budget, the handler that has used most of it is switched off and its share given back.
    fn account(&self, handler: &Handler, cost: i64) {
        handler.spent.set(handler.spent.get() + cost);
        self.spent.set(self.spent.get() + cost);
        if self.spent.get() > limits::CYCLE_INSTRUCTIONS
            && let Some(greediest) = self.dispatch.handlers.iter().max_by_key(|handler| handler.spent.get())
        {
            self.spent.set(self.spent.get() - greediest.spent.take());
            if !greediest.off.get() {
                let millions = limits::CYCLE_INSTRUCTIONS / 1_000_000;
                let message = format!("ran past the instruction budget of {millions} million for a whole cycle");
                let hint = greediest.name.starts_with("interact").then(|| "`within` limits whom a flyer meets".into());
                self.switch_off(greediest, ScriptError { message, hint, ..greediest.site.clone() }, Vec::new());
            }
        }
    }

    /// Reports a failure and undoes what it must. Returns what that work counts for in the cycle's budget.
    #[cold]
    fn contain(&self, handler: &Handler, member: &Member<Slot>, failure: &Failure, mark: u64) -> i64 {
        if self.host.crowded_at.get() > mark || failure.cause != Cause::Error {
            // What a runaway added would swamp the game.
            self.undo_adds_since(mark);
        }
        if failure.cause == Cause::Error {
            let (identity, mut explained) = (failure.identity(), handler.explained.borrow_mut());
            let known = explained.iter().find(|(known, _)| *known == identity).map(|(_, error)| error.clone());
            let cost = if known.is_some() { FAILURE_COST } else { EXPLAINING_COST };
            let error = known.unwrap_or_else(|| {
                explained.truncate(MOST_EXPLAINED);
                explained.insert(0, (identity, self.explain(handler, member, failure)));
                explained[0].1.clone()
            });
            self.errors.borrow_mut().push(error);
            return cost;
        }
        if failure.cause == Cause::Memory && self.make_room(handler.kind) {
            return FAILURE_COST;
        }
        let sources = self.host.library.sources();
        let involved = failure.frames.iter().filter_map(|frame| report::locate(&sources, &frame.chunk));
        self.switch_off(handler, self.explain(handler, member, failure), involved.collect());
        FAILURE_COST
    }

    fn explain(&self, handler: &Handler, member: &Member<Slot>, failure: &Failure) -> ScriptError {
        let host = &self.host;
        let context = handler.site.context.as_ref().map(|context| format!("{context} #{}", member.id));
        let mut error = report::explain(&host.library, failure, &ScriptError { context, ..handler.site.clone() });
        if let Value::Table(flyer) = host.vm.held(member.body) {
            let predates = self.reloaded_after.get(member.kind).is_some_and(|newest| member.id <= *newest);
            let sources = host.library.sources();
            let code: String = self.files_of(member.kind).iter().map(|file| report::text_of(&sources, file)).collect();
            let lacks = |field: &str| flyer.raw_get::<Value>(field).is_ok_and(|value| value.is_nil());
            error.hint = unset_field_hint(&error, &code, predates, lacks).or(error.hint);
        }
        error
    }

    fn files_of(&self, kind: usize) -> Vec<FileId> {
        self.host.kinds.borrow().all[kind]
            .blueprint
            .as_ref()
            .map(|blueprint| blueprint.files.clone())
            .unwrap_or_default()
    }

    pub(super) fn switch_off(&self, handler: &Handler, mut error: ScriptError, mut files: Vec<FileId>) {
        handler.off.set(true);
        let kind = self.host.kinds.borrow().all[handler.kind].name.to_string();
        error.message += &format!("; {} of {kind} is switched off until its file changes", handler.name);
        self.errors.borrow_mut().push(error);
        files.extend(self.files_of(handler.kind));
        self.switched_off.borrow_mut().push(SwitchedOff { kind, handler: handler.name.clone(), files });
    }

    /// Warns, once for each kind, of a flyer that has `within` and nothing to measure it from.
    #[cold]
    pub(super) fn warn_of_no_position(&self, member: &Member<Slot>) {
        if self.placeless.borrow_mut().insert(member.kind)
            && let Some(kind) = &self.host.kinds.borrow().all[member.kind].blueprint
            && !kind.within.is_empty()
        {
            let message = format!("{} #{} has no position, so nothing is ever within its reach", kind.name, member.id);
            let warning = report::at_word(&self.host.library, &kind.files[0], "within", message);
            self.host.cabinet.warnings.borrow_mut().push(*warning);
        }
    }

    /// Reports a field that the host cannot use. No line is running, so it points to where the kind mentions it.
    #[cold]
    pub(super) fn blame(&self, member: &Member<Slot>, fault: &str) {
        let (name, field) =
            (self.host.kinds.borrow().all[member.kind].name.clone(), fault.split(' ').next().unwrap_or(""));
        let mut errors = self.errors.borrow_mut();
        let start = format!("{name} #");
        // Thousands of flyers can go wrong together, and one of them tells the story.
        if let Some(file) = self.files_of(member.kind).first()
            && !errors.last().is_some_and(|error| error.message.starts_with(&start))
        {
            errors.push(*report::at_word(
                &self.host.library,
                file,
                field,
                format!("{start}{}: its {fault}", member.id),
            ));
        }
    }
}
