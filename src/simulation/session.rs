//! A game being played: it is recorded, it reports, and it can be looked back through and rewound.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::history::Position;
use super::marks::{Mark, Marks};
use super::recording::{Entry, Recorder};
use super::snapshots::SnapshotCost;
use super::timeline::Timeline;
use super::{CallMonitor, Event, Output, Report, Setup, Simulation};
use crate::api::LiveStore;
use crate::model::CYCLES_PER_SECOND;
use crate::model::data::Store;
use crate::model::error::ScriptError;
use crate::model::input::{Edit, Input};
use crate::model::keys::Bindings;
use crate::model::sources::Sources;

/// A checksum is recorded, and the recording written out, after this many cycles.
const CHECK_CYCLES: u64 = CYCLES_PER_SECOND;

/// A [`Timeline`] with a player. Whatever changes the game while it stands in the past first rewinds to there.
pub struct Session {
    pub(super) timeline: Timeline,
    /// What has happened in it, by frame.
    pub marks: Marks,
    /// What the game has to tell.
    pub report: Report,
    recorder: Option<Recorder>,
    /// The end of the timeline, while the session stands before that.
    present: Option<Present>,
    /// The input that a rewind has undone, and how many coins went in during it.
    pub(super) future: VecDeque<Input>,
    future_coins: usize,
    /// The edits that it has undone, each with the frame that it follows.
    pub(super) future_edits: VecDeque<(u64, Edit)>,
    recorded_cycles: u64,
    /// The cycles and edits since the last checksum.
    unchecked: u64,
    /// The store's digest when it was last taken.
    saved: u64,
}

/// What a rewind takes back with it.
struct Present {
    frame: u64,
    running: Sources,
    latest: Rc<Sources>,
    store: LiveStore,
    bindings: Rc<Bindings>,
}

impl Session {
    /// Starts a game, which `recorder` must have been begun for.
    pub fn start(setup: Setup, monitor: Arc<CallMonitor>, recorder: Option<Recorder>) -> Self {
        let (timeline, output) = Timeline::start(setup, monitor);
        let mut report = Report::default();
        report.warn(timeline.simulation.world().lint());
        report.add(output);
        Self {
            timeline,
            marks: Marks::default(),
            report,
            recorder,
            present: None,
            future: VecDeque::new(),
            future_coins: 0,
            future_edits: VecDeque::new(),
            recorded_cycles: 0,
            unchecked: 0,
            saved: 0,
        }
    }

    /// The game where the session stands.
    pub fn simulation(&self) -> &Simulation {
        &self.timeline.simulation
    }

    /// The same, to profile it. Events must go through the session.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.timeline.simulation
    }

    /// Saves the time of snapshots, for a game that will not go back.
    pub fn take_no_snapshots(&mut self) {
        self.timeline.take_no_snapshots();
    }

    /// What its snapshots have cost.
    pub fn snapshot_cost(&self) -> SnapshotCost {
        self.timeline.snapshot_cost()
    }

    /// Runs one cycle, with the undone input instead of `input` while there is any.
    pub fn cycle(&mut self, input: Input) {
        self.resume();
        self.redo_edits();
        let (input, errors) = (self.future.pop_front().unwrap_or(input), self.report.errors.counted().count());
        self.record(|| Entry::Cycle(input.clone()));
        self.apply(Event::Cycle(input));
        self.recorded_cycles += 1;
        self.unchecked += 1;
        // An error names the recording, which must then hold the cycle that had it.
        let failed = self.report.errors.counted().count() > errors;
        if failed {
            self.marks.add(self.simulation().frame(), Mark::Error);
        }
        if self.unchecked >= CHECK_CYCLES || failed {
            self.check();
        }
    }

    /// Runs a line of Lua, and returns its values as text. A mistake in it is no error of the game's.
    pub fn edit(&mut self, edit: Edit) -> Result<String, Box<ScriptError>> {
        self.resume();
        self.redo_edits();
        self.apply_edit(edit)
    }

    fn apply_edit(&mut self, edit: Edit) -> Result<String, Box<ScriptError>> {
        self.record(|| Entry::Edit(edit.clone()));
        self.unchecked += 1;
        self.apply(Event::Edit(edit)).answer.expect("an edit has an answer")
    }

    /// Makes again the undone edits that followed this frame.
    pub fn redo_edits(&mut self) {
        while self.future_edits.front().is_some_and(|(frame, _)| *frame <= self.simulation().frame()) {
            self.future_edits.pop_front().map(|(_, edit)| self.apply_edit(edit));
        }
    }

    /// Takes on the files as they now are, and returns what messages call those that took effect.
    pub fn reload(&mut self, sources: Sources) -> Vec<String> {
        let latest = self.present.as_ref().map_or(&self.simulation().state.latest, |present| &present.latest);
        let patch = latest.patch_to(&sources);
        if patch.is_empty() {
            return Vec::new();
        }
        self.resume();
        patch.iter().for_each(|(file, content)| self.record(|| Entry::File(file.clone(), content.clone())));
        self.record(|| Entry::Reload);
        self.report.errors.forget_told();
        let reloaded = self.apply(Event::Reload(patch)).reloaded;
        if !reloaded.is_empty() {
            self.report.warn(self.timeline.simulation.world().lint());
        }
        self.check();
        reloaded
    }

    /// Inserts this coin again.
    pub fn restart(&mut self) {
        self.resume();
        self.future_coins = 0;
        self.record(|| Entry::Restart);
        self.report.errors.forget_told();
        self.apply(Event::Restart);
        self.check();
    }

    /// Keeps this game out of the high scores, because the player has used a tool.
    pub fn unrank(&mut self) {
        // A session that stands in the past is unranked by the rewind that goes on from there.
        if self.present.is_none() && self.simulation().is_ranked() {
            self.record(|| Entry::Unrank);
            self.apply(Event::Unrank);
        }
    }

    /// Gives the game the player's new keys.
    pub fn rebind(&mut self, bindings: Bindings) {
        self.resume();
        self.record(|| Entry::Rebind(bindings.clone()));
        self.apply(Event::Rebind(Rc::new(bindings)));
    }

    /// The frames that it can seek to.
    pub fn frames(&self) -> RangeInclusive<u64> {
        self.timeline.frames()
    }

    /// Shows the game as it was after the cycle `frame`, which changes and records nothing. A long way may take several
    /// calls: it gives up for now at `deadline`, and says whether it has arrived.
    pub fn seek(&mut self, frame: u64, deadline: Option<Instant>) -> bool {
        self.leave_present();
        let arrived = match frame >= *self.frames().end() {
            true => self.timeline.go_to_end(deadline),
            false => self.timeline.go_to_frame(frame, deadline),
        };
        self.return_if_at_end();
        arrived
    }

    /// Whether it stands before its last event.
    pub fn is_in_past(&self) -> bool {
        !self.timeline.is_at_end()
    }

    /// Seeks one cycle on, and returns what the game told the first time.
    pub fn step_through_past(&mut self) -> Output {
        let (frame, mut told) = (self.simulation().frame(), Output::default());
        while self.simulation().frame() == frame
            && let Some(output) = self.timeline.step()
        {
            told.absorb(output);
        }
        self.return_if_at_end();
        told
    }

    /// Goes to just after the cycle `frame` as if nothing had come after it, unless `deadline` comes first.
    pub(super) fn forget_after(&mut self, frame: u64, deadline: Option<Instant>) -> bool {
        self.leave_present();
        let arrived = self.timeline.go_to(Position { frame, others: 0 }, deadline);
        if arrived {
            self.timeline.cut();
            self.marks.cut(frame);
            (self.present, self.report.errors) = Default::default();
        }
        arrived
    }

    pub(super) fn return_if_at_end(&mut self) {
        self.present.take_if(|_| self.timeline.is_at_end());
    }

    /// Goes back `cycles`, or as far as the first cycle of this coin, and goes on under the current scripts.
    pub fn rewind(&mut self, cycles: u64) {
        let (now, coin) = (self.simulation().frame(), self.simulation().coin().frame);
        // One cycle of the coin at least is kept, so that there is a picture to show.
        self.rewind_to(now.saturating_sub(cycles).max(coin + 1).min(now));
    }

    /// Goes back to `frame`, whatever its coin, and goes on under the current scripts.
    pub fn rewind_to(&mut self, frame: u64) {
        self.leave_present();
        self.timeline.go_to_frame(frame, None);
        self.go_on_from_here();
    }

    /// Rewinds to the frame that it stands at, which it will often return to. The `unwanted` edits are not made again.
    pub fn rewind_for_loop(&mut self, unwanted: &[Edit]) {
        self.leave_present();
        self.timeline.go_to_frame(self.simulation().frame(), None);
        self.timeline.keep_snapshot();
        self.go_on_from_here();
        self.future_edits.retain(|(_, edit)| !unwanted.contains(edit));
    }

    /// Makes the moment that it has sought the present.
    pub fn resume(&mut self) {
        if self.present.is_some() {
            self.rewind_to(self.simulation().frame());
        }
    }

    pub(super) fn leave_present(&mut self) {
        if self.present.is_none() {
            if self.unchecked > 0 {
                self.check();
            }
            let simulation = &self.timeline.simulation;
            self.present = Some(Present {
                frame: simulation.frame(),
                running: simulation.sources().clone(),
                latest: simulation.state.latest.clone(),
                store: simulation.real_store(),
                bindings: simulation.world().host.carried.borrow().bindings.clone(),
            });
        }
    }

    fn go_on_from_here(&mut self) {
        let Some(present) = self.present.take() else { return };
        self.record(|| Entry::Rewind(present.frame - self.simulation().frame()));
        let edits = self.timeline.history().edits_after(self.timeline.cursor());
        edits.into_iter().rev().for_each(|edit| self.future_edits.push_front(edit));
        self.marks.cut(self.simulation().frame());
        let (undone, coins) = self.timeline.cut();
        undone.into_iter().rev().for_each(|input| self.future.push_front(input));
        self.future_coins += coins;
        // First the versions that are running, so that a file that is broken now keeps its last good one.
        let (simulation, state) = (self.simulation(), &self.simulation().state);
        let unchanged = *simulation.sources() == present.running && state.latest == present.latest;
        let skipped = unchanged && !simulation.world().rules().rewind_always_reloads;
        for sources in [&present.running, &present.latest].into_iter().filter(|_| !skipped) {
            let patch = self.simulation().state.latest.patch_to(sources);
            if !patch.is_empty() {
                self.timeline.apply(Event::Reload(patch));
            }
        }
        if present.bindings != self.simulation().world().host.carried.borrow().bindings {
            self.timeline.apply(Event::Rebind(present.bindings));
        }
        self.timeline.apply(Event::Rewound(present.store));
        self.report.errors = Default::default();
        self.check();
    }

    /// Whether undone input is playing forward.
    pub fn is_playing_back(&self) -> bool {
        !self.future.is_empty()
    }

    /// How many cycles of it there are.
    pub fn undone_cycles(&self) -> u64 {
        self.future.len() as u64
    }

    /// How many cycles it has run and recorded, those that were undone too.
    pub fn recorded_cycles(&self) -> u64 {
        self.recorded_cycles
    }

    /// Drops the undone input, so that the player's own counts again.
    pub fn take_over(&mut self) {
        self.resume();
        self.future.clear();
        self.future_edits.clear();
        self.future_coins = 0;
    }

    /// A copy of the store, if it has changed since this was last called. What a rewound coin sets is left out.
    pub fn take_store(&mut self) -> Option<Store> {
        let store =
            self.present.as_ref().map_or_else(|| self.simulation().real_store(), |present| present.store.clone());
        (std::mem::replace(&mut self.saved, store.digest) != store.digest).then(|| store.to_store())
    }

    /// Records a checksum, and writes out the recording so far.
    pub fn check(&mut self) {
        self.unchecked = 0;
        if self.present.is_none() {
            self.record(|| Entry::Check(self.simulation().checksum()));
        }
        self.recorder.iter().for_each(Recorder::flush);
    }

    fn record(&self, entry: impl FnOnce() -> Entry) {
        if let Some(recorder) = &self.recorder {
            recorder.push(entry());
        }
    }

    /// Applies an event that has been recorded, and returns the part of its output that is not for the report.
    fn apply(&mut self, event: Event) -> Output {
        let mark = match event {
            Event::Reload(_) => Some(Mark::Reload),
            Event::Edit(_) => Some(Mark::Edit),
            _ => None,
        };
        let mut output = self.timeline.apply(event);
        let (frame, new_coin) = (self.simulation().frame(), output.new_coin);
        mark.into_iter().chain(new_coin.then_some(Mark::Coin)).for_each(|mark| self.marks.add(frame, mark));
        let mut rest = Output::default();
        (rest.reloaded, rest.answer) = (std::mem::take(&mut output.reloaded), output.answer.take());
        self.report.add(output);
        if new_coin && self.future_coins > 0 {
            // The player has already seen how this game goes.
            self.future_coins -= 1;
            self.unrank();
        } else if new_coin {
            self.future.clear();
            self.future_edits.clear();
        }
        rest
    }
}
