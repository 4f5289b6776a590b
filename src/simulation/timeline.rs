//! A game with a past: it can stand at any moment of it, by restoring a snapshot and applying the events after that.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::history::{History, Position};
use super::snapshots::{SnapshotCost, Snapshots};
use super::state::Snapshot;
use super::{CallMonitor, Event, Output, Setup, Simulation};
use crate::model::CYCLES_PER_SECOND;
use crate::model::input::Input;
use crate::world::Witness;

/// How far back a timeline reaches. It is a fixed number of cycles, so that a replay can make every recorded rewind.
const REACH: u64 = 4 * 3600 * CYCLES_PER_SECOND;
/// The seconds of running that a step back should need, and that it may spend on making later steps quick.
const STEP_TIME: f64 = 0.005;
const SPARE_TIME: f64 = 0.008;
/// Stepping back uses up snapshots faster than fewer cycles than this for each step would make them.
const LEAST_SPARE_CYCLES: u64 = 3;

/// A simulation, the events that it has been through, and snapshots along the way.
pub struct Timeline {
    /// The game at `cursor`. It must not be given events but through [`Timeline::apply`].
    pub simulation: Simulation,
    cursor: Position,
    history: History,
    snapshots: Snapshots,
    /// The highest frame that there has ever been.
    furthest: u64,
    /// What stands in for a snapshot of the beginning, when the game is too large to have one.
    setup: Setup,
    monitor: Arc<CallMonitor>,
}

impl Timeline {
    /// Starts a game.
    pub fn start(setup: Setup, monitor: Arc<CallMonitor>) -> (Self, Output) {
        let (simulation, output) = Simulation::start(&setup, monitor.clone());
        let (cursor, history, mut snapshots) = (Position::default(), History::default(), Snapshots::default());
        snapshots.keep(&simulation, cursor, false);
        (Self { simulation, cursor, history, snapshots, furthest: 0, setup, monitor }, output)
    }

    /// The frames that it can stand at.
    pub fn frames(&self) -> RangeInclusive<u64> {
        self.furthest.saturating_sub(REACH)..=self.history.end().frame
    }

    /// Whether it stands after its last event.
    pub fn is_at_end(&self) -> bool {
        self.cursor == self.history.end()
    }

    /// Where it stands.
    pub fn cursor(&self) -> Position {
        self.cursor
    }

    /// Its events.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The latest moment at or before `position` that it has a snapshot of.
    pub fn snapshot_before(&self, position: Position) -> Option<Position> {
        self.snapshots.latest(position).map(|(position, _)| position)
    }

    /// That moment, and a snapshot of it for the caller to keep.
    pub fn copy_before(&mut self, position: Position) -> Option<(Position, Snapshot)> {
        let (found, kept) = self.snapshots.latest(position)?;
        let here = self.simulation.snapshot(Some(kept));
        self.simulation.restore(kept);
        let copy = self.simulation.snapshot(Some(kept));
        self.simulation.restore(&here);
        Some((found, copy))
    }

    /// Makes it quick to come back to where it stands.
    pub fn keep_snapshot(&mut self) {
        self.snapshots.keep_lasting(&self.simulation, self.cursor);
    }

    /// Applies the next event again, unless it stands at its end.
    pub fn step(&mut self) -> Option<Output> {
        self.history.event_after(self.cursor).map(|event| self.advance(&event).0)
    }

    /// Lets `work` do anything to the game, and then puts the game back as it was.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Simulation) -> T) -> T {
        let snapshot = self.simulation.snapshot(self.snapshots.latest(self.cursor).map(|(_, like)| like));
        let profile = self.simulation.workspace.profile.take();
        let result = work(&mut self.simulation);
        self.simulation.restore(&snapshot);
        self.simulation.workspace.profile = profile;
        result
    }

    /// Has `witness` watch the first coin go into another copy of the game.
    pub fn start_again_under(&self, witness: Rc<Witness>) {
        let Simulation { mut world, state, .. } = Simulation::load(&self.setup, self.monitor.clone());
        world.watch(witness, "by the host");
        _ = world.seed(&state.coin.0);
        world.stop_watching();
    }

    /// Stops taking snapshots in play. Going back still works, but runs the game again from its start.
    pub fn take_no_snapshots(&mut self) {
        self.snapshots.unwanted = true;
    }

    /// What its snapshots have cost.
    pub fn snapshot_cost(&self) -> SnapshotCost {
        self.snapshots.cost()
    }

    /// Applies a new event. It must stand at its end.
    pub fn apply(&mut self, event: Event) -> Output {
        assert!(self.is_at_end());
        let (output, seconds) = self.advance(&event);
        self.history.push(event, output.new_coin);
        self.furthest = self.furthest.max(self.cursor.frame);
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

    /// Makes where it stands its end. Returns the input of the cycles that are undone, and how many coins went in.
    pub fn cut(&mut self) -> (Vec<Input>, usize) {
        self.snapshots.cut(self.cursor);
        self.history.cut(self.cursor)
    }

    /// Goes to just after the cycle `frame`, or as near as it reaches. It gives up for now at `deadline`, and says
    /// whether it has arrived.
    pub fn go_to_frame(&mut self, frame: u64, deadline: Option<Instant>) -> bool {
        let frame = frame.clamp(*self.frames().start(), *self.frames().end());
        self.go_to(self.history.position_at(frame), deadline)
    }

    /// The same, for the moment after its last event.
    pub fn go_to_end(&mut self, deadline: Option<Instant>) -> bool {
        self.go_to(self.history.end(), deadline)
    }

    /// The same, for any moment that it reaches.
    pub fn go_to(&mut self, target: Position, deadline: Option<Instant>) -> bool {
        let step = self.snapshots.cycles_in(STEP_TIME);
        let nearest = self.snapshots.latest(target).map_or(Position::default(), |(position, _)| position);
        if !(nearest..=target).contains(&self.cursor) {
            let is_step = target < self.cursor && self.cursor.frame - target.frame <= step;
            let spare = self.snapshots.cycles_in(SPARE_TIME).max(LEAST_SPARE_CYCLES);
            match self.wide_gap(target, spare) {
                Some(start) if is_step => {
                    self.restore(start);
                    let stop = Position { frame: start.frame + spare.min((target.frame - start.frame) / 2), others: 0 };
                    self.run_to(stop, None);
                    self.snapshots.keep(&self.simulation, self.cursor, true);
                    self.restore(target);
                }
                Some(start) => self.restore(start),
                None => self.restore(target),
            }
        }
        // Each snapshot on the way halves what is left, so that they lie thickly just behind the target.
        while self.cursor < target {
            let stop = self.cursor.frame + step.max((target.frame - self.cursor.frame) / 2);
            let stop = Position { frame: stop, others: 0 }.min(target);
            if self.snapshots.latest(stop).is_some_and(|(position, _)| position > self.cursor) {
                self.restore(stop);
            } else if !self.run_to(stop, deadline) {
                // The next call would begin to fill the same gap again, and might never get further.
                if self.cursor < nearest {
                    self.restore(target);
                }
                return false;
            } else if stop < target {
                self.snapshots.keep(&self.simulation, stop, true);
            }
        }
        true
    }

    /// The start of the nearest gap between snapshots that is too wide for how closely it lies behind `target`.
    /// The gaps of the distant past would take too long to fill, and are left as they are.
    fn wide_gap(&self, target: Position, narrow: u64) -> Option<Position> {
        let widest = 3 * self.snapshots.cycles_in(self.snapshots.spacing());
        let near = self
            .snapshots
            .gaps(target)
            .take_while(|(start, end)| end.frame - start.frame <= widest && target.frame - end.frame <= widest);
        near.filter(|(start, end)| end.frame - start.frame > narrow + target.frame - end.frame)
            .map(|(start, _)| start)
            .next()
    }

    /// Goes to the latest snapshot at or before `position`.
    pub fn restore(&mut self, position: Position) {
        match self.snapshots.latest(position) {
            Some((position, snapshot)) => {
                self.simulation.restore(snapshot);
                self.cursor = position;
            }
            None => {
                let Simulation { world, state, .. } = Simulation::start(&self.setup, self.monitor.clone()).0;
                (self.simulation.world, self.simulation.state, self.cursor) = (world, state, Position::default());
            }
        }
    }

    /// Applies the events up to `stop` again, unless `deadline` comes first. Their output has been told before.
    fn run_to(&mut self, stop: Position, deadline: Option<Instant>) -> bool {
        while self.cursor < stop {
            self.advance(&self.history.event_after(self.cursor).expect("the history has every event before its end"));
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        self.cursor >= stop
    }
}
