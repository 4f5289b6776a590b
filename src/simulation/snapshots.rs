//! Which snapshots a timeline keeps: evenly through the last minute, thinly with age before that, and thickly just
//! behind wherever the user has gone. It reads the clock to decide, which is safe because no snapshot changes a game.

use std::time::Instant;

use super::history::Position;
use super::state::{Simulation, Snapshot};
use crate::model::CYCLES_PER_SECOND;

/// The bytes that all of them may take. A game that needs more than a third of this for one gets none.
const BUDGET: usize = 230 << 20;
/// The part of that which the last minute is planned to take.
const RECENT_BUDGET: f64 = (170 << 20) as f64;
/// A minute, and the stretch before it that its first seek starts from.
const RECENT: u64 = 65 * CYCLES_PER_SECOND;
/// In play, the cycles between two snapshots take at least this many times as long as a snapshot does.
const WORK_FOR_EACH: f64 = 22.0;
/// In seconds, as are the other times here.
const LEAST_SPACING: f64 = 0.016;
/// Saving memory may stretch the spacing, and so a seek, this far.
const LONGEST_SPACING: f64 = 0.16;
const MOST_TEMPORARY: usize = 48;

struct Kept {
    position: Position,
    snapshot: Snapshot,
    /// What it takes beyond the one before it.
    size: usize,
    /// Whether it was taken only to make stepping back quick.
    temporary: bool,
}

/// What taking snapshots has cost in play.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnapshotCost {
    /// The seconds that the events themselves have taken.
    pub playing: f64,
    /// The seconds that all the snapshots have taken.
    pub copying: f64,
    /// Those that the longest took.
    pub longest: f64,
    /// The bytes that those which are kept take.
    #[cfg(desktop)]
    pub bytes: usize,
}

/// Snapshots of one simulation, oldest first.
#[derive(Default)]
pub struct Snapshots {
    kept: Vec<Kept>,
    /// How long a cycle has lately taken, and a snapshot, and how large a snapshot has been.
    cycle_time: f64,
    copy_time: f64,
    usual_size: f64,
    /// How long it has lately taken to make a copy of the game and put that back, and to predict a cycle.
    round_trip_time: f64,
    predicted_cycle_time: f64,
    /// The time of the cycles played since the last snapshot.
    unsaved_time: f64,
    /// The latest one to be taken. Its size is a guess, since asking for it at once would wait for another thread.
    unmeasured: Option<Position>,
    cost: SnapshotCost,
    /// Whether play takes none, because nobody will go back.
    pub unwanted: bool,
}

/// Moves `mean` towards `sample`, but not far for one that is due to a stall.
fn smooth(mean: &mut f64, sample: f64, weight: f64) {
    *mean = if *mean == 0.0 { sample } else { *mean + (sample.min(*mean * 4.0) - *mean) * weight };
}

impl Snapshots {
    /// Notes how long a cycle took.
    pub fn time_cycle(&mut self, seconds: f64) {
        smooth(&mut self.cycle_time, seconds, 0.05);
        // A game that was once too slow to copy is tried again in the end.
        self.round_trip_time *= 0.999;
    }

    /// Notes how long a prediction took to copy the game and put it back, and how long for each of its cycles.
    pub fn time_prediction(&mut self, round_trip: f64, cycle: f64) {
        smooth(&mut self.round_trip_time, round_trip, 0.05);
        smooth(&mut self.predicted_cycle_time, cycle, 0.05);
    }

    /// How many cycles can be predicted, after one that is played for good, in about this many seconds.
    pub fn predictable_in(&self, seconds: f64) -> u64 {
        let each = Some(self.predicted_cycle_time).filter(|time| *time > 0.0).unwrap_or(f64::MAX).min(self.cycle_time);
        ((seconds - self.round_trip_time - self.cycle_time) / each.max(1e-6)) as u64
    }

    /// How many cycles take about this many seconds.
    pub fn cycles_in(&self, seconds: f64) -> u64 {
        (seconds / self.cycle_time.max(1e-6)).ceil() as u64
    }

    /// How much running lies between two snapshots of the last minute.
    pub fn spacing(&self) -> f64 {
        let for_memory = RECENT as f64 * self.cycle_time * self.usual_size / RECENT_BUDGET;
        for_memory.clamp(LEAST_SPACING, LONGEST_SPACING).max(WORK_FOR_EACH * self.copy_time)
    }

    /// Notes an event that has just been played, and takes a snapshot if one is due. Says whether it did.
    pub fn follow_play(&mut self, simulation: &Simulation, position: Position, seconds: f64) -> bool {
        self.unsaved_time += seconds;
        self.cost.playing += seconds;
        // Only a cycle counts as going on. Each step back ends in another event, and must keep the temporary snapshots.
        let due = !self.unwanted && position.others == 0 && self.unsaved_time >= self.spacing();
        if due {
            self.unsaved_time = 0.0;
            let start = Instant::now();
            self.thin(position.frame);
            self.keep(simulation, position, false);
            let seconds = start.elapsed().as_secs_f64();
            (self.cost.copying, self.cost.longest) = (self.cost.copying + seconds, self.cost.longest.max(seconds));
            smooth(&mut self.copy_time, seconds, 0.08);
        }
        due
    }

    /// Takes a snapshot of `simulation`, which stands at `position`.
    pub fn keep(&mut self, simulation: &Simulation, position: Position, temporary: bool) {
        if self.index_of(position).is_ok() || simulation.world().size() > BUDGET / 3 {
            return;
        }
        if let Some(index) = self.unmeasured.replace(position).and_then(|latest| self.index_of(latest).ok()) {
            self.measure(index);
            self.measure(index + 1);
            if index > 0 && !self.kept[index].temporary {
                smooth(&mut self.usual_size, self.kept[index].size as f64, 0.2);
            }
        }
        self.fit_budget(position.frame);
        let index = self.up_to(position).len();
        let snapshot = simulation.snapshot(self.kept[..index].last().map(|before| &before.snapshot));
        self.kept.insert(index, Kept { position, snapshot, size: self.usual_size as usize, temporary });
    }

    fn index_of(&self, position: Position) -> Result<usize, usize> {
        self.kept.binary_search_by_key(&position, |kept| kept.position)
    }

    /// Takes a snapshot that going on with the game does not drop, as it does a temporary one.
    pub fn keep_lasting(&mut self, simulation: &Simulation, position: Position) {
        self.keep(simulation, position, false);
        self.kept.iter_mut().filter(|kept| kept.position == position).for_each(|kept| kept.temporary = false);
    }

    /// The latest snapshot at or before `position`.
    pub fn latest(&self, position: Position) -> Option<(Position, &Snapshot)> {
        self.up_to(position).last().map(|kept| (kept.position, &kept.snapshot))
    }

    /// The positions of each two neighbouring snapshots at or before `position`, latest first.
    pub fn gaps(&self, position: Position) -> impl Iterator<Item = (Position, Position)> {
        self.up_to(position).windows(2).rev().map(|pair| (pair[0].position, pair[1].position))
    }

    fn up_to(&self, position: Position) -> &[Kept] {
        &self.kept[..self.kept.partition_point(|kept| kept.position <= position)]
    }

    /// Drops the snapshots after `position`.
    pub fn cut(&mut self, position: Position) {
        self.kept.truncate(self.up_to(position).len());
        // The play that goes on from here must not leave a longer gap than usual.
        let last = self.kept.iter().rfind(|kept| !kept.temporary).map_or(0, |kept| kept.position.frame);
        self.unsaved_time = (position.frame - last) as f64 * self.cycle_time;
    }

    /// Drops the snapshots that are not needed to reach `frame`. Returns the frame of the oldest one that is left, if
    /// that reaches it.
    pub fn forget_before(&mut self, frame: u64) -> Option<u64> {
        let first = self.up_to(Position { frame, others: 0 }).len().checked_sub(1)?;
        self.kept.drain(..first);
        self.measure(0);
        self.kept[0].temporary = false;
        Some(self.kept[0].position.frame)
    }

    /// What they have cost so far.
    #[cfg(desktop)]
    pub fn cost(&self) -> SnapshotCost {
        SnapshotCost { bytes: self.size(), ..self.cost }
    }

    fn size(&self) -> usize {
        self.kept.iter().map(|kept| kept.size).sum()
    }

    fn measure(&mut self, index: usize) {
        if index < self.kept.len() {
            let before = index.checked_sub(1).map(|index| &self.kept[index].snapshot);
            self.kept[index].size = self.kept[index].snapshot.size_beyond(before);
        }
    }

    fn remove(&mut self, index: usize) {
        self.kept.remove(index);
        self.measure(index);
    }

    /// The cycles from the snapshot before this one to the one after it.
    fn gap_without(&self, index: usize) -> u64 {
        self.kept[index + 1].position.frame - self.kept[index - 1].position.frame
    }

    /// Drops the temporary snapshots, and of those before the last minute so many that their gaps grow with their age.
    fn thin(&mut self, now: u64) {
        for index in (1..self.kept.len().saturating_sub(1)).rev() {
            let age = now.saturating_sub(self.kept[index + 1].position.frame);
            if self.kept[index].temporary || self.gap_without(index) + RECENT <= age {
                self.remove(index);
            }
        }
    }

    /// Drops those that are least use to someone at `frame`, until the rest fit with one more. The first always stays.
    fn fit_budget(&mut self, frame: u64) {
        loop {
            let temporary = || (1..self.kept.len()).filter(|index| self.kept[*index].temporary);
            let too_large = self.size() + self.usual_size as usize > BUDGET;
            // Stepping back leaves snapshots ahead, which count as four times as far.
            let distance = |index: &usize| {
                let own = self.kept[*index].position.frame;
                own.abs_diff(frame) * if own > frame { 4 } else { 1 } + 1
            };
            let worth = |index: &usize| self.gap_without(*index) as f64 / (distance(index) + RECENT) as f64;
            let unwanted = match temporary().count() {
                count if count > MOST_TEMPORARY || too_large && count > 8 => temporary().max_by_key(distance),
                _ if too_large => {
                    let inner = 1..self.kept.len().saturating_sub(1);
                    inner.min_by(|a, b| worth(a).total_cmp(&worth(b))).or((self.kept.len() > 1).then_some(1))
                }
                _ => None,
            };
            let Some(index) = unwanted else { return };
            self.remove(index);
        }
    }
}
