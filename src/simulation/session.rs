//! A game being played: it is recorded, and it remembers its input since the coin so that it can be rewound.

use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::machine::{Checkpoint, Setup, Simulation};
use super::recorder::Recorder;
use super::recording::Event;
use crate::model::CYCLES_PER_SECOND;
use crate::model::data::Store;
use crate::model::input::Input;
use crate::model::sources::Sources;
use crate::script::CallMonitor;

/// A checksum is recorded, and the recording written out, after this many cycles.
const CHECK_CYCLES: u64 = CYCLES_PER_SECOND;

/// An [`Simulation`] with a past.
pub struct Session {
    simulation: Simulation,
    recorder: Option<Recorder>,
    /// The events since the coin, packed as in a recording, since a game can be left running for days.
    /// Here `Rewind` only marks where the coin became a rewound one.
    history: Vec<u8>,
    /// The coin that `history` starts from.
    since: Weak<Checkpoint>,
    /// The input that a rewind has undone.
    future: VecDeque<Input>,
    unchecked: u64,
}

/// A rewind under way. The game itself is untouched until [`Session::finish_rewind`].
pub struct Rewind {
    simulation: Simulation,
    history: Vec<u8>,
    /// How much of `history` has been run again.
    offset: usize,
    target: u64,
}

impl Rewind {
    /// Runs at most `cycles` more cycles of the past, and says whether it has arrived.
    pub fn advance(&mut self, cycles: u64) -> bool {
        let stop = self.target.min(self.simulation.frame().saturating_add(cycles));
        let mut files = None;
        while self.simulation.frame() < stop {
            match Event::read(&self.history, &mut self.offset) {
                Some(Event::Cycle(input)) => self.simulation.cycle(&input),
                Some(Event::File(file, content)) => {
                    files.get_or_insert_with(|| self.simulation.latest().clone()).set(&file, content)
                }
                Some(Event::Reload) => drop(files.take().map(|files| self.simulation.reload(files))),
                Some(Event::Restart) => self.simulation.restart(),
                Some(_) => self.simulation.mark_rewound(),
                None => return true,
            }
        }
        self.simulation.frame() >= self.target
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let start = self.simulation.checkpoint.frame;
        (self.simulation.frame() - start) as f32 / self.target.saturating_sub(start).max(1) as f32
    }
}

impl Session {
    /// Starts a game, which `recorder` must have been begun for.
    pub fn start(setup: Setup, monitor: Arc<CallMonitor>, recorder: Option<Recorder>) -> Self {
        let simulation = Simulation::start(setup, monitor);
        let since = Rc::downgrade(&simulation.checkpoint);
        Self { simulation, recorder, history: Vec::new(), since, future: VecDeque::new(), unchecked: 0 }
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The same, to take its output. Cycles and reloads must go through the session.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// Runs one cycle, with the undone input instead of `input` while there is any.
    pub fn cycle(&mut self, input: Input) {
        let input = self.future.pop_front().unwrap_or(input);
        self.note(&Event::Cycle(input.clone()));
        let errors = self.simulation.errors().counted().count();
        self.simulation.cycle(&input);
        self.follow_coin();
        self.unchecked += 1;
        // An error names the recording, which must then hold the cycle that had it.
        if self.unchecked >= CHECK_CYCLES || self.simulation.errors().counted().count() > errors {
            self.check();
        }
    }

    /// Records a checksum, and writes out the recording so far.
    pub fn check(&mut self) {
        self.unchecked = 0;
        if let Some(recorder) = &self.recorder {
            recorder.push(&Event::Check(self.simulation.checksum()));
            recorder.flush();
        }
    }

    /// Takes on the files as they now are, and returns what messages call those that took effect.
    pub fn reload(&mut self, sources: Sources) -> Vec<String> {
        let patch: Vec<Event> = Event::patch(self.simulation.latest(), &sources).collect();
        if patch.is_empty() {
            return Vec::new();
        }
        patch.iter().chain([&Event::Reload]).for_each(|event| self.note(event));
        let applied = self.simulation.reload(sources);
        self.follow_coin();
        self.check();
        applied
    }

    /// Inserts this coin again.
    pub fn restart(&mut self) {
        self.note(&Event::Restart);
        self.simulation.restart();
        self.follow_coin();
        self.check();
    }

    /// Goes back `cycles`, or as far as the first cycle of this coin, and goes on under the current scripts.
    pub fn rewind(&mut self, cycles: u64) {
        self.finish_rewind(self.begin_rewind(cycles));
    }

    /// Starts to go back `cycles`, or as far as the first cycle of this coin.
    pub fn begin_rewind(&self, cycles: u64) -> Rewind {
        let (now, start) = (self.simulation.frame(), self.simulation.checkpoint.frame);
        // One cycle at least is run, so that there is a picture to show.
        let target = now.saturating_sub(cycles).max(start + 1).min(now);
        Rewind { simulation: self.simulation.at_its_coin(), history: self.history.clone(), offset: 0, target }
    }

    /// Makes the past the present, under the current scripts. No cycle may have run since the rewind began.
    pub fn finish_rewind(&mut self, mut rewind: Rewind) {
        rewind.advance(u64::MAX);
        let Rewind { mut simulation, offset, .. } = rewind;
        if let Some(recorder) = &self.recorder {
            recorder.push(&Event::Rewind(self.simulation.frame() - simulation.frame()));
        }
        let (mut undone, mut cursor) = (VecDeque::new(), offset);
        while let Some(event) = Event::read(&self.history, &mut cursor) {
            if let Event::Cycle(input) = event {
                undone.push_back(input);
            }
        }
        undone.append(&mut self.future);
        self.future = undone;
        self.history.truncate(offset);
        // First the versions that are running, so that a file that is broken now keeps its last good one.
        for sources in [self.simulation.sources(), self.simulation.latest()] {
            Event::patch(simulation.latest(), sources)
                .chain([Event::Reload])
                .for_each(|event| event.append_to(&mut self.history));
            simulation.reload(sources.clone());
        }
        Event::Rewind(0).append_to(&mut self.history);
        simulation.succeed(&mut self.simulation);
        self.simulation = simulation;
        self.follow_coin();
        self.check();
    }

    /// Whether undone input is playing forward.
    pub fn is_playing_back(&self) -> bool {
        !self.future.is_empty()
    }

    /// Drops the undone input, so that the player's own counts again.
    pub fn take_over(&mut self) {
        self.future.clear();
    }

    /// The store, when there may be something new to save.
    pub fn take_store(&mut self) -> Option<Store> {
        self.simulation.take_store()
    }

    fn note(&mut self, event: &Event) {
        event.append_to(&mut self.history);
        if let Some(recorder) = &self.recorder {
            recorder.push(event);
        }
    }

    fn follow_coin(&mut self) {
        if self.since.as_ptr() != Rc::as_ptr(&self.simulation.checkpoint) {
            self.since = Rc::downgrade(&self.simulation.checkpoint);
            self.history = Vec::new();
            self.future.clear();
        }
    }
}
