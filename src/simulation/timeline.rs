//! The one owner of a game's time. New events go in through [`Timeline::play`], and every rewind is
//! [`Timeline::rewind_to`].

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

use super::history::{History, Position};
use super::snapshots::Snapshots;
use super::state::Present;
use super::undone::Undone;
use super::{CallMonitor, Event, EventsAhead, Listeners, Output, Profile, Recorder, Setup, Simulation, seek};
use crate::api::LiveStore;
use crate::model::CYCLES_PER_SECOND;
use crate::model::error::ScriptError;
use crate::model::input::{Edit, Input};
use crate::model::sources::Sources;

/// How far back a timeline reaches. It is a fixed number of cycles, so that a replay can make every recorded rewind.
const REACH: u64 = 4 * 3600 * CYCLES_PER_SECOND;

/// A simulation, the events that it has been through, and snapshots along the way. It stands at any moment by
/// restoring a snapshot and applying the events after that.
pub struct Timeline {
    /// They hear each new event.
    pub listeners: Listeners,
    /// The game at `cursor`.
    simulation: Simulation,
    cursor: Position,
    history: History,
    snapshots: Snapshots,
    /// What a rewind takes back with it. It is noted as the cursor leaves the end.
    present: Option<Present>,
    undone: Undone,
    /// The highest frame that there has ever been.
    furthest: u64,
    /// What the game can be started from again, when it is too large for a snapshot.
    pub(super) setup: Setup,
    pub(super) monitor: Arc<CallMonitor>,
}

/// What a timeline remembers.
#[derive(Clone, Copy)]
pub(super) struct Past<'a> {
    pub history: &'a History,
    pub snapshots: &'a Snapshots,
}

impl Timeline {
    /// Starts a game, which `recorder` must have been begun for.
    pub fn start(setup: Setup, monitor: Arc<CallMonitor>, recorder: Option<Recorder>) -> Self {
        let (simulation, mut output) = Simulation::start(&setup, monitor.clone());
        let mut listeners = Listeners::default();
        listeners.record_to(recorder, 0);
        listeners.report.warn(simulation.world().lint());
        listeners.report.add(&mut output);
        let (cursor, mut snapshots) = (Position::at(simulation.frame()), Snapshots::default());
        snapshots.keep(&simulation, cursor, false);
        let (history, undone) = (History::starting_at(cursor.frame), Undone::default());
        let furthest = cursor.frame;
        Self { listeners, simulation, cursor, history, snapshots, present: None, undone, furthest, setup, monitor }
    }

    /// The game where it stands.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Shows what one player sees, or with none, all of the views.
    pub fn show_only(&mut self, player: Option<u8>) {
        self.simulation.show_only(player);
    }

    /// The frames that it can stand at.
    pub fn frames(&self) -> RangeInclusive<u64> {
        self.furthest.saturating_sub(REACH).max(self.history.start().frame)..=self.history.end().frame
    }

    /// Whether it stands before its last event.
    pub fn is_in_past(&self) -> bool {
        self.cursor < self.history.end()
    }

    /// How many cycles of undone input lie beyond its end.
    pub fn undone_cycles(&self) -> u64 {
        self.undone.inputs.len() as u64
    }

    /// That input, with the edits among it.
    pub fn undone_events(&self) -> EventsAhead {
        let (mut undone, mut at) = (self.undone.clone(), self.history.end());
        Box::new(std::iter::from_fn(move || undone.next_event(at.frame).inspect(|event| at = at.after(event))))
    }

    /// The store as it is at its end, wherever it stands.
    pub fn store(&self) -> LiveStore {
        self.present.as_ref().map_or_else(|| self.simulation.store(), |present| present.store.clone())
    }

    /// Applies a new event, and returns the part of its output that is not for the report. If it stands in the past, it
    /// first rewinds to there.
    pub fn play(&mut self, event: Event) -> Output {
        self.resume();
        self.listeners.before(&event);
        let mut output = self.append(&event);
        self.listeners.after(&event, &mut output, &self.simulation);
        if matches!(event, Event::Restart | Event::Title) {
            self.undone = Undone::default();
        } else if output.new_coin && self.undone.pass_coin() {
            self.unrank();
        }
        output
    }

    /// Plays one cycle, with the undone input instead of `input` while there is any.
    pub fn cycle(&mut self, input: Input) {
        self.redo_edits();
        let input = self.undone.inputs.pop_front().unwrap_or(input);
        self.play(Event::Cycle(input));
    }

    /// Makes again the undone edits that followed this frame.
    pub fn redo_edits(&mut self) {
        self.resume();
        while let Some(edit) = self.undone.next_edit(self.cursor.frame) {
            self.play(edit);
        }
    }

    /// Runs a line of Lua, and returns its values as text. A mistake in it is no error of the game's.
    pub fn edit(&mut self, edit: Edit) -> Result<String, Box<ScriptError>> {
        self.redo_edits();
        self.play(Event::Edit(edit)).answer.expect("an edit has an answer")
    }

    /// Takes on the files as they now are, and returns what messages call those that took effect. Any change but one to
    /// a sound could alter the score, and so unranks the game.
    pub fn reload(&mut self, sources: &Sources) -> Vec<String> {
        let latest = self.present.as_ref().map_or(&self.simulation.state.latest, |present| &present.latest);
        let patch = latest.patch_to(sources);
        if patch.is_empty() {
            return Vec::new();
        } else if patch.iter().any(|(file, _)| !file.path.starts_with("sounds/") || file.path.ends_with(".lua")) {
            self.unrank();
        }
        self.play(Event::Reload(patch)).reloaded
    }

    /// Keeps this game out of the high scores. In the past there is no need, since going on from there is a rewind.
    pub fn unrank(&mut self) {
        if !self.is_in_past() && self.simulation.is_ranked() {
            self.play(Event::Unrank);
        }
    }

    /// Shows the game as it was after the cycle `frame`, which changes and records nothing. A long way may take several
    /// calls: it gives up for now at `deadline`, and says whether it has arrived.
    pub fn seek(&mut self, frame: u64, deadline: Option<Instant>) -> bool {
        let end = self.history.end();
        seek::go_to(self, if frame >= end.frame { end } else { self.position_of(frame) }, deadline)
    }

    /// Seeks one cycle on, and returns what the game told the first time.
    pub fn step_through_past(&mut self) -> Output {
        let (frame, mut told) = (self.cursor.frame, Output::default());
        while self.cursor.frame == frame
            && let Some(output) = self.step()
        {
            told.absorb(output);
        }
        told
    }

    /// Goes back `cycles`, or as far as the first cycle of this coin, which is kept so that there is a picture to show.
    pub fn rewind(&mut self, cycles: u64) {
        let (now, coin) = (self.cursor.frame, self.simulation.coin().frame);
        self.rewind_to(now.saturating_sub(cycles).max(coin + 1).min(now));
    }

    /// Makes `frame` the present, under the scripts and keys as they are now. The input after it becomes undone input.
    pub fn rewind_to(&mut self, frame: u64) {
        let (present, last) = (self.note_present().clone(), self.history.end().frame);
        seek::go_to(self, self.position_of(frame), None);
        let undone = self.cut();
        self.undone.prepend(undone);
        for event in self.simulation.events_to_reach(present) {
            self.append(&event);
        }
        self.listeners.rewound(last - self.cursor.frame, &self.simulation);
    }

    /// Makes a rewind of `cycles` that was recorded. The input that was then played forward is recorded like any other.
    pub fn repeat_rewind(&mut self, cycles: u64) {
        self.rewind_to(self.cursor.frame.saturating_sub(cycles));
        self.take_over();
    }

    /// Rewinds to `frame`, which it will often return to. The `unwanted` edits are not made again.
    pub fn rewind_for_loop(&mut self, frame: u64, unwanted: &[Edit]) {
        seek::go_to(self, self.position_of(frame), None);
        self.snapshots.keep_lasting(&self.simulation, self.cursor);
        self.rewind_to(frame);
        self.undone.edits.retain(|(_, edit)| !unwanted.contains(edit));
    }

    /// Drops the undone input, so that the player's own counts again.
    pub fn take_over(&mut self) {
        self.resume();
        self.undone = Undone::default();
    }

    /// Has the recording brought up to date.
    pub fn flush(&mut self) {
        // Nothing is left to record once the cursor has left the end.
        self.listeners.check(&self.simulation);
    }

    /// Where the cycles' time goes, which is measured while this is Some.
    pub fn profile(&mut self) -> &mut Option<Profile> {
        &mut self.simulation.workspace.profile
    }

    /// Its snapshots.
    pub fn snapshots(&self) -> &Snapshots {
        &self.snapshots
    }

    /// Saves the time of snapshots, for a game that will not go back. Going back then runs it again from its start.
    #[cfg(desktop)]
    pub fn take_no_snapshots(&mut self) {
        self.snapshots.unwanted = true;
    }

    /// Runs cycles with `inputs`, shows `look` the game after each, and then puts the game back as it was. Only the last
    /// is sure to be drawn. It waits for no other thread.
    pub fn predict(&mut self, inputs: Vec<Input>, mut look: impl FnMut(&Simulation)) {
        let (start, cycles) = (Instant::now(), inputs.len());
        let (snapshot, copied) = (self.simulation.snapshot(None), Instant::now());
        for (number, input) in (1..).zip(inputs) {
            self.simulation.workspace.is_unseen = number < cycles;
            self.simulation.apply(&Event::Cycle(input));
            look(&self.simulation);
        }
        let running = copied.elapsed();
        self.simulation.restore(&snapshot);
        drop(snapshot);
        let copying = start.elapsed().saturating_sub(running);
        self.snapshots.time_prediction(copying.as_secs_f64(), running.as_secs_f64() / cycles.max(1) as f64);
    }

    /// Lets `work` do anything to the game, and then puts the game back as it was.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Simulation, Past) -> T) -> T {
        let snapshot = self.simulation.snapshot(self.snapshots.latest(self.cursor).map(|(_, like)| like));
        let profile = self.profile().take();
        let result = work(&mut self.simulation, Past { history: &self.history, snapshots: &self.snapshots });
        self.simulation.restore(&snapshot);
        *self.profile() = profile;
        result
    }

    pub(super) fn cursor(&self) -> Position {
        self.cursor
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    /// The latest moment at or before `position` that it has a snapshot of.
    pub(super) fn snapshot_before(&self, position: Position) -> Option<Position> {
        self.snapshots.latest(position).map(|(position, _)| position)
    }

    pub(super) fn keep_temporary_snapshot(&mut self) {
        self.snapshots.keep(&self.simulation, self.cursor, true);
    }

    /// Goes to the latest snapshot at or before `position`.
    pub(super) fn restore(&mut self, position: Position) {
        self.note_present();
        if let Some((position, snapshot)) = self.snapshots.latest(position) {
            self.simulation.restore(snapshot);
            self.cursor = position;
        } else {
            let Simulation { world, state, .. } = Simulation::start(&self.setup, self.monitor.clone()).0;
            (self.simulation.world, self.simulation.state, self.cursor) = (world, state, self.history.start());
        }
    }

    /// Applies the next event again, unless it stands at its end.
    pub(super) fn step(&mut self) -> Option<Output> {
        self.history.event_after(self.cursor).map(|event| self.advance(&event).0)
    }

    /// Makes where it stands its end, as if nothing had come after that, and returns what had.
    pub(super) fn cut(&mut self) -> Undone {
        self.present = None;
        self.snapshots.cut(self.cursor);
        self.history.cut(self.cursor)
    }

    /// The moment that stands for `frame`, or for the nearest that it reaches.
    fn position_of(&self, frame: u64) -> Position {
        self.history.position_at(frame.clamp(*self.frames().start(), *self.frames().end()))
    }

    fn resume(&mut self) {
        if self.is_in_past() {
            self.rewind_to(self.cursor.frame);
        }
    }

    fn note_present(&mut self) -> &Present {
        self.flush();
        self.present.get_or_insert_with(|| self.simulation.present())
    }

    /// Applies an event after the last.
    fn append(&mut self, event: &Event) -> Output {
        let (output, seconds) = self.advance(event);
        self.history.push(event, output.new_coin);
        (self.present, self.furthest) = (None, self.furthest.max(self.cursor.frame));
        if self.snapshots.follow_play(&self.simulation, self.cursor, seconds) && self.furthest > REACH {
            let oldest = self.snapshots.forget_before(self.furthest - REACH);
            oldest.into_iter().for_each(|frame| self.history.forget_before(frame));
        }
        output
    }

    /// Returns the event's output, and the seconds that it took.
    fn advance(&mut self, event: &Event) -> (Output, f64) {
        let start = Instant::now();
        let output = self.simulation.apply(event);
        let seconds = start.elapsed().as_secs_f64();
        self.cursor = self.cursor.after(event);
        if matches!(event, Event::Cycle(_)) {
            self.snapshots.time_cycle(seconds);
        }
        (output, seconds)
    }
}
