//! Runs a timeline's cycles again on a copy of the game, to see the lines that run in them. The timeline stays where
//! it is.

use std::rc::Rc;
use std::time::Instant;

use super::history::Position;
use super::seek::is_past;
use super::state::Snapshot;
use super::timeline::Past;
use super::{Simulation, Timeline};
use crate::model::sources::Sources;
use crate::world::{Onlooker, Trace, TraceMaker};

/// A copy of the game at some moment. It is of use only for as long as the timeline is not cut before that.
#[derive(Default)]
pub struct Rerun(Option<(Position, Snapshot)>);

impl Rerun {
    /// Has `maker` trace the cycle that `timeline` stands after, and returns that with the files that it ran under. It
    /// gives up for now at `deadline`.
    pub fn trace(
        &mut self,
        timeline: &mut Timeline,
        maker: Rc<TraceMaker>,
        deadline: Option<Instant>,
    ) -> Result<Option<(Trace, Sources)>, String> {
        let (here, history) = (timeline.cursor(), timeline.history());
        if here.frame <= *timeline.frames().start() {
            watch_first_coin(timeline, maker.clone());
            return Ok(Some((maker.take(), timeline.setup.sources.clone())));
        }
        let (mut at, end) = (history.position_before(Position::at(here.frame)), history.position_at(here.frame));
        timeline.aside(|simulation, past| {
            if !self.reach(simulation, past, at, deadline)? {
                return Ok(None);
            }
            let sources = simulation.sources().clone();
            simulation.watched(maker.clone(), |simulation| {
                while let Some(event) = past.history.event_after(at).filter(|_| at < end.min(here)) {
                    simulation.apply(&event);
                    at = at.after(&event);
                }
            });
            Ok(Some((maker.take(), sources)))
        })
    }

    /// Makes `simulation` the game at `target`. It gives up for now at `deadline`, and says whether it has arrived.
    pub(super) fn reach(
        &mut self,
        simulation: &mut Simulation,
        past: Past,
        target: Position,
        deadline: Option<Instant>,
    ) -> Result<bool, String> {
        let kept = past.snapshots.latest(target).ok_or("this game is too large to be run again on a copy")?;
        let own = self.0.as_ref().filter(|(at, _)| (kept.0..=target).contains(at));
        let (start, snapshot) = own.map_or(kept, |(at, snapshot)| (*at, snapshot));
        simulation.restore(snapshot);
        let mut at = start;
        while at < target && (at == start || !is_past(deadline)) {
            let event = past.history.event_after(at).ok_or("that moment is out of reach")?;
            simulation.apply(&event);
            at = at.after(&event);
        }
        if at > start {
            self.keep(simulation, past, at);
        }
        Ok(at == target)
    }

    /// Takes a copy of `simulation`, which stands `at` that moment.
    pub(super) fn keep(&mut self, simulation: &Simulation, past: Past, at: Position) {
        self.0 = Some((at, simulation.snapshot(past.snapshots.latest(at).map(|(_, like)| like))));
    }
}

/// Shows `onlooker` how the mix was seeded before the first cycle, if the timeline still reaches back to there.
pub(super) fn watch_first_coin(timeline: &Timeline, onlooker: Rc<dyn Onlooker>) {
    if *timeline.frames().start() == timeline.history().start().frame {
        let mut simulation = Simulation::load(&timeline.setup, timeline.monitor.clone());
        simulation.watched(onlooker, |Simulation { world, state, .. }| _ = world.seed(&state.coin.0));
    }
}
