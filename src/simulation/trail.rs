//! What a game would show: the path that a flyer will take, and the picture under files that have just been saved.
//! Both are worked out on a copy, so nothing of them is recorded.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::state::Snapshot;
use super::{Event, EventsAhead, Mark, Timeline};
use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::geometry::Vec2;

/// A copy of the game that is running ahead.
pub struct Tracer {
    snapshot: Snapshot,
    events: std::vec::IntoIter<Event>,
}

impl Tracer {
    /// A copy that will run through `frames`, with the events `ahead` where they lie past the end. A game that is too large for
    /// snapshots has none.
    pub fn new(timeline: &mut Timeline, frames: RangeInclusive<u64>, mut ahead: EventsAhead) -> Option<Self> {
        let start = timeline.history().position_at(*frames.start());
        let (mut position, snapshot) = timeline.aside(|simulation, past| {
            let (position, kept) = past.snapshots.latest(start)?;
            simulation.restore(kept);
            Some((position, simulation.snapshot(Some(kept))))
        })?;
        let (history, mut events) = (timeline.history(), Vec::new());
        while position.frame < *frames.end()
            && let Some(event) = history.event_after(position).or_else(|| ahead.next())
        {
            position = position.after(&event);
            events.push(event);
        }
        Some(Self { snapshot, events: events.into_iter() })
    }

    /// Runs the copy until `deadline`, and gives `note` the flyer's position after each cycle that has it. Says whether
    /// the copy has come to its end.
    pub fn run(
        &mut self,
        timeline: &mut Timeline,
        (id, kind): (u64, &str),
        deadline: Instant,
        mut note: impl FnMut(u64, Vec2),
    ) -> bool {
        timeline.aside(|simulation, _| {
            simulation.restore(&self.snapshot);
            for event in self.events.by_ref() {
                simulation.apply(&event);
                simulation.world().position_of(id, kind).into_iter().for_each(|at| note(simulation.frame(), at));
                if Instant::now() >= deadline {
                    self.snapshot = simulation.snapshot(Some(&self.snapshot));
                    return false;
                }
            }
            true
        })
    }
}

/// What the flyers would draw now, and their mistakes, if a save or an edit has come since the last cycle.
pub fn redraw(timeline: &mut Timeline) -> Option<(DisplayList, Vec<ScriptError>)> {
    let is_change = |(_, mark)| matches!(mark, Mark::Reload | Mark::Edit);
    let is_stale = timeline.listeners.marks.since(timeline.simulation().frame()).any(is_change);
    (is_stale && !timeline.is_in_past()).then(|| timeline.aside(|simulation, _| simulation.draw_again()))
}
