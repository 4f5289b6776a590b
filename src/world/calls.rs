//! Calling one handler, and containing whatever goes wrong in it.

use std::rc::Rc;
use std::time::Instant;

use super::Runner;
use super::dispatch::Handler;
use super::readable::with_ancestors;
use crate::api::FieldError;
use crate::fleets::{KindId, Member};
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::sources::FileId;
use crate::script::sandbox::call_budget;
use crate::script::vm::{Argument, Budget, Cause, Failure, Slot, Table};
use crate::script::wording::{self, nil_field_hint, unset_field_hint};

/// What a failure counts for in the cycle's budget, and one that has to be put into words.
const FAILURE_COST: i64 = 1000;
const EXPLAINING_COST: i64 = 300_000;
const MOST_EXPLAINED: usize = 16;

/// A handler that ran away. It is not called until one of `files` changes, whatever coins are inserted.
#[derive(Clone, Debug)]
pub struct SwitchedOff {
    pub(super) kind: Rc<str>,
    pub(super) handler: String,
    pub(super) files: Vec<FileId>,
}

/// How one handler has fared.
#[derive(Clone, Default)]
pub struct Account {
    pub off: bool,
    /// What it has used in this cycle.
    spent: Budget,
    /// Its latest failures in words, since one that repeats for every flyer in every cycle must stay cheap.
    explained: Vec<(String, ScriptError)>,
}

impl Runner<'_> {
    pub(super) fn begin_accounts(&mut self) {
        self.bookkeeping.spent = Budget::default();
        self.bookkeeping.accounts.iter_mut().for_each(|account| account.spent = Budget::default());
    }

    #[inline]
    pub(super) fn is_on(&self, handler: &Handler) -> bool {
        !self.bookkeeping.accounts[handler.number].off
    }

    #[inline(always)]
    pub(super) fn call<const N: usize>(&mut self, handler: &Handler, member: &Member<Slot>, arguments: [Argument; N]) {
        if self.bookkeeping.onlooker.is_some() {
            self.tell_onlooker_of(handler, member, &{ arguments });
        }
        let lua = self.lua;
        self.has_called = true;
        let (mark, start) = (lua.newest_serial(), self.profile.is_some().then(Instant::now));
        let (mut used, result) = self.host.modules.sandbox.monitor.during(
            handler.site_number,
            #[inline(always)]
            || lua.call_held(handler.function, arguments, call_budget(lua.rules())),
        );
        if let (Some(profile), Some(start)) = (&mut self.profile, start) {
            profile.add_calls(handler, 1, start.elapsed());
        }
        if let Err(failure) = result {
            used.instructions += self.contain(handler, member, &failure, mark);
        }
        self.account(handler, used);
    }

    /// Counts one call of `handler` against the cycle's budget.
    #[inline]
    pub(super) fn account(&mut self, handler: &Handler, used: Budget) {
        let bookkeeping = &mut *self.bookkeeping;
        for spent in [&mut bookkeeping.accounts[handler.number].spent, &mut bookkeeping.spent] {
            spent.instructions += used.instructions;
            spent.work += used.work + limits::HANDLER_WORK;
        }
        if bookkeeping.spent.instructions > limits::CYCLE_INSTRUCTIONS && used.instructions > 0 {
            self.switch_off_greediest(|spent| &mut spent.instructions);
        } else if bookkeeping.spent.work > limits::CYCLE_WORK && !self.lua.rules().unmetered_work {
            self.switch_off_greediest(|spent| &mut spent.work);
        }
    }

    /// Switches off the handler that has used most of one part of the cycle's budget, and gives its share back.
    #[cold]
    fn switch_off_greediest(&mut self, part: fn(&mut Budget) -> &mut i64) {
        let (dispatch, bookkeeping) = (self.bookkeeping.dispatch.clone(), &mut *self.bookkeeping);
        let share = |handler: &&Handler| *part(&mut { bookkeeping.accounts[handler.number].spent });
        let Some(greediest) = dispatch.handlers.iter().max_by_key(share) else { return };
        *part(&mut bookkeeping.spent) -= std::mem::take(part(&mut bookkeeping.accounts[greediest.number].spent));
        if self.is_on(greediest) {
            let millions = limits::CYCLE_INSTRUCTIONS / 1_000_000;
            let message = format!("ran past the instruction budget of {millions} million for a whole cycle");
            let hint = greediest.name.starts_with("interact").then(|| "`within` limits whom a flyer meets".into());
            let error = wording::at_site(&self.host.modules.sources(), &greediest.site, message);
            self.switch_off(greediest, ScriptError { hint, ..error }, Vec::new());
        }
    }

    /// Reports a failure and undoes what it must. Returns what that work counts for in the cycle's budget.
    #[cold]
    fn contain(&mut self, handler: &Handler, member: &Member<Slot>, failure: &Failure, mark: u64) -> i64 {
        if self.host.crowded_at.get() > mark || failure.cause != Cause::Error {
            // What a runaway added would swamp the game.
            self.undo_adds_since(mark);
        }
        if failure.cause == Cause::Error {
            let (identity, explained) = (failure.identity(), &self.bookkeeping.accounts[handler.number].explained);
            if let Some((_, error)) = explained.iter().find(|(known, _)| *known == identity) {
                self.report(error.clone());
                return FAILURE_COST;
            }
            let error = self.explain(handler, member, failure);
            self.report(error.clone());
            let explained = &mut self.bookkeeping.accounts[handler.number].explained;
            explained.truncate(MOST_EXPLAINED);
            explained.insert(0, (identity, error));
            return EXPLAINING_COST;
        }
        if failure.cause != Cause::Memory || !self.make_room(handler.kind) {
            let sources = self.host.modules.sources();
            let involved = failure.frames.iter().filter_map(|frame| wording::locate(&sources, &frame.chunk));
            self.switch_off(handler, self.explain(handler, member, failure), involved.collect());
        }
        FAILURE_COST
    }

    fn explain(&self, handler: &Handler, member: &Member<Slot>, failure: &Failure) -> ScriptError {
        let modules = &self.host.modules;
        let context = handler.site.context.as_ref().map(|context| format!("{context} #{}", member.id));
        let mut error = modules.explain(
            self.lua,
            failure,
            &ScriptError { context, flyer: Some(member.id), ..handler.site.clone() },
        );
        let predates = self.bookkeeping.reloaded_after.get(member.kind).is_some_and(|newest| member.id <= *newest);
        let code: String =
            self.files_of(member.kind).iter().map(|file| wording::text_of(&modules.sources(), file)).collect();
        let flyer = self.lua.held_table(member.body);
        error.hint = unset_field_hint(&error, &code, predates, |field| flyer.get(field).is_nil()).or(error.hint);
        // Elsewhere, `self` is likely to be some other table.
        let is_own = self.files_of(member.kind).iter().any(|file| modules.sources().label(file) == error.file);
        if error.hint.is_none() && is_own && error.flyer == Some(member.id) {
            let keys = with_ancestors(flyer).flat_map(Table::entries).take(1000);
            error.hint = nil_field_hint(&error, &Vec::from_iter(keys.filter_map(|(key, _)| key.as_text())));
        }
        error
    }

    fn files_of(&self, kind: KindId) -> Vec<FileId> {
        self.host.kinds().all[kind].blueprint.as_ref().map(|blueprint| blueprint.files.clone()).unwrap_or_default()
    }

    pub(super) fn switch_off(&mut self, handler: &Handler, mut error: ScriptError, mut files: Vec<FileId>) {
        self.bookkeeping.accounts[handler.number].off = true;
        let kind = handler.kind_name.clone();
        error.message += &format!("; {} of {kind} is switched off until its file changes", handler.name);
        self.report(error);
        files.extend(self.files_of(handler.kind));
        self.bookkeeping.switched_off.push(SwitchedOff { kind, handler: handler.name.clone(), files });
    }

    /// Warns, once for each kind, of a flyer that has `within` and nothing to measure it from.
    #[cold]
    pub(super) fn warn_of_no_position(&mut self, member: &Member<Slot>) {
        if self.bookkeeping.placeless.insert(member.kind)
            && let Some(kind) = &self.host.kinds().all[member.kind].blueprint
            && !kind.within.is_empty()
        {
            let message = format!("{} #{} has no position, so nothing is ever within its reach", kind.name, member.id);
            let warning = wording::at_word(&self.host.modules.sources(), &kind.files[0], "within", message);
            self.host.output.borrow_mut().warnings.push(*warning);
        }
    }

    /// Reports a field that the host cannot use. No line is running, so it points to where the kind mentions it.
    #[cold]
    pub(super) fn blame(&self, member: &Member<Slot>, problem: &FieldError) {
        // Thousands of flyers can go wrong together, and one report of that is enough.
        let repeats = self.blamed.replace(Some(member.kind)) == Some(member.kind);
        if let Some(file) = self.files_of(member.kind).first().filter(|_| !repeats) {
            let message = format!("{} #{}: its {problem}", self.host.kinds().all[member.kind].name, member.id);
            self.report(*wording::at_word(&self.host.modules.sources(), file, problem.field, message));
        }
    }
}
