//! The quickest way to a moment of a timeline, and the snapshots to leave on the way so that steps back are quick too.

use std::time::Instant;

use super::Timeline;
use super::history::Position;
use super::snapshots::Snapshots;

/// The seconds of running that a step back should need, and that it may spend on making later steps quick.
const STEP_TIME: f64 = 0.005;
const SPARE_TIME: f64 = 0.008;
/// Stepping back uses up snapshots faster than fewer cycles than this for each step would make them.
const LEAST_SPARE_CYCLES: u64 = 3;

/// Takes `timeline` to `target`. It gives up for now at `deadline`, and says whether it has arrived.
pub fn go_to(timeline: &mut Timeline, target: Position, deadline: Option<Instant>) -> bool {
    let (step, here) = (timeline.snapshots().cycles_in(STEP_TIME), timeline.cursor());
    let nearest = timeline.snapshot_before(target).unwrap_or_default();
    if !(nearest..=target).contains(&here) {
        let is_step = target < here && here.frame - target.frame <= step;
        let spare = timeline.snapshots().cycles_in(SPARE_TIME).max(LEAST_SPARE_CYCLES);
        match wide_gap(timeline.snapshots(), target, spare, if is_step { 1 } else { 2 }) {
            Some(start) if is_step => {
                timeline.restore(start);
                run_to(timeline, Position::at(start.frame + spare.min((target.frame - start.frame) / 2)), None);
                timeline.keep_temporary_snapshot();
                timeline.restore(target);
            }
            Some(start) => timeline.restore(start),
            None => timeline.restore(target),
        }
    }
    // Each snapshot on the way halves what is left, so that they lie thickly just behind the target.
    while timeline.cursor() < target {
        let here = timeline.cursor();
        let stop = Position::at(here.frame + step.max((target.frame - here.frame) / 2)).min(target);
        if timeline.snapshot_before(stop).is_some_and(|position| position > here) {
            timeline.restore(stop);
        } else if !run_to(timeline, stop, deadline) {
            // The next call would begin to fill the same gap again, and might never get further.
            if timeline.cursor() < nearest {
                timeline.restore(target);
            }
            return false;
        } else if stop < target {
            timeline.keep_temporary_snapshot();
        }
    }
    true
}

/// The start of the nearest gap between snapshots that is too wide for how closely it lies behind `target`: wider than
/// `narrow`, and `slope` more for each cycle behind. A seek leaves more to the steps that may follow it.
/// The gaps of the distant past would take too long to fill, and are left as they are.
fn wide_gap(snapshots: &Snapshots, target: Position, narrow: u64, slope: u64) -> Option<Position> {
    let widest = 3 * snapshots.cycles_in(snapshots.spacing());
    let mut near = snapshots
        .gaps(target)
        .take_while(|(start, end)| end.frame - start.frame <= widest && target.frame - end.frame <= widest);
    near.find(|(start, end)| end.frame - start.frame > narrow + slope * (target.frame - end.frame))
        .map(|(start, _)| start)
}

/// Applies the events up to `stop` again, unless `deadline` comes first. Their output has been told before.
fn run_to(timeline: &mut Timeline, stop: Position, deadline: Option<Instant>) -> bool {
    while timeline.cursor() < stop {
        timeline.step().expect("the history has every event before its end");
        if is_past(deadline) {
            break;
        }
    }
    timeline.cursor() >= stop
}

/// Whether there is a deadline, and it has come.
pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
