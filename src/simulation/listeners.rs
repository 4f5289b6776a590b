//! What hears each new event of a timeline: the recorder, the report and the marks.

use super::recording::{Entry, Recorder};
use super::{Event, Mark, Marks, Output, Report, Simulation};
use crate::model::CYCLES_PER_SECOND;

/// A checksum is recorded, and the recording written out, after this many cycles.
const CHECK_CYCLES: u64 = CYCLES_PER_SECOND;
/// Checkpoints are at least this many cycles apart, since fewer are quick to play again.
const CHECKPOINT_CYCLES: u64 = 10 * CYCLES_PER_SECOND;
/// A checkpoint holds the whole store, and may add this many bytes to the recording for each cycle since the last.
const CHECKPOINT_BYTES_A_CYCLE: u64 = 16;

/// The listeners of one timeline. Events that are only played again, to seek, do not reach them.
#[derive(Default)]
pub struct Listeners {
    /// What the game has to tell.
    pub report: Report,
    /// What has happened, by frame.
    pub marks: Marks,
    recorder: Option<Recorder>,
    cycles: u64,
    rewinds: u64,
    /// The events since the last checksum.
    unchecked: u64,
    /// The value of `cycles` at the last checkpoint.
    checkpointed: u64,
}

impl Listeners {
    /// Records from now on, to a recording that already holds `cycles`.
    pub fn record_to(&mut self, recorder: Option<Recorder>, cycles: u64) {
        (self.recorder, self.cycles) = (recorder, cycles);
    }

    /// How many cycles have been recorded, those that a rewind then undid too.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// How many rewinds there have been.
    pub fn rewinds(&self) -> u64 {
        self.rewinds
    }

    /// Hears of an event before it is applied, so that the recording has it even if it never ends.
    pub(super) fn before(&mut self, event: &Event) {
        self.recorder.iter().for_each(|recorder| recorder.begin(event));
        if matches!(event, Event::Reload(_) | Event::Restart | Event::Title) {
            self.report.errors.forget_told();
        }
    }

    /// Hears what `event` did, and moves the part of `output` that is for the report there.
    pub(super) fn after(&mut self, event: &Event, output: &mut Output, simulation: &Simulation) {
        self.recorder.iter().for_each(|recorder| recorder.end(output.read_typing));
        let (is_cycle, known_errors) = (matches!(event, Event::Cycle(_)), self.report.errors.counted().count());
        self.report.add(output);
        let failed = is_cycle && self.report.errors.counted().count() > known_errors;
        if !output.reloaded.is_empty() {
            self.report.warn(simulation.world().lint());
        }
        let marks = [
            (matches!(event, Event::Reload(_)), Mark::Reload),
            (matches!(event, Event::Edit(_)), Mark::Edit),
            (output.new_coin, Mark::Coin),
            (failed, Mark::Error),
        ];
        marks.into_iter().filter(|(is, _)| *is).for_each(|(_, mark)| self.marks.add(simulation.frame(), mark));
        (self.cycles, self.unchecked) = (self.cycles + u64::from(is_cycle), self.unchecked + 1);
        // An error names the recording, which must then hold the cycle that had it.
        if failed || output.new_coin || matches!(event, Event::Reload(_)) || self.unchecked >= CHECK_CYCLES {
            self.check(simulation);
        }
        if output.new_coin {
            self.record_checkpoint(simulation, output.read_typing);
        }
    }

    /// Hears that the game has gone back by `cycles`, and is now `simulation`.
    pub(super) fn rewound(&mut self, cycles: u64, simulation: &Simulation) {
        self.recorder.iter().for_each(|recorder| recorder.push(Entry::Rewind(cycles)));
        self.rewinds += 1;
        self.forget_after(simulation.frame());
        self.record_checksum(simulation);
    }

    /// Drops the errors, and the marks after `frame`.
    pub(super) fn forget_after(&mut self, frame: u64) {
        self.marks.cut(frame);
        self.report.errors = Default::default();
    }

    /// Records a checksum and writes out the recording, if anything has happened since that was last done.
    pub(super) fn check(&mut self, simulation: &Simulation) {
        if self.unchecked > 0 {
            self.record_checksum(simulation);
        }
    }

    fn record_checksum(&mut self, simulation: &Simulation) {
        self.unchecked = 0;
        if let Some(recorder) = &self.recorder {
            recorder.push(Entry::Check(simulation.checksum()));
            recorder.flush();
        }
    }

    fn record_checkpoint(&mut self, simulation: &Simulation, read_typing: bool) {
        let due = CHECKPOINT_CYCLES.max(simulation.store().size() as u64 / CHECKPOINT_BYTES_A_CYCLE);
        if let Some(recorder) = self.recorder.as_ref().filter(|_| self.cycles - self.checkpointed >= due)
            && let Some(checkpoint) = simulation.checkpoint(read_typing)
        {
            recorder.push(Entry::Checkpoint(checkpoint.to_bytes()));
            self.checkpointed = self.cycles;
        }
    }
}
