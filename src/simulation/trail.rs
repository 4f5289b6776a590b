//! What a game would show: the path that a flyer will take, and the picture under files that have just been saved.
//! Both are worked out on a copy, so nothing of them is recorded.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::state::Snapshot;
use super::{Event, Mark, Session};
use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::geometry::Vec2;

/// A copy of the game that is running ahead.
pub struct Tracer {
    snapshot: Snapshot,
    events: std::vec::IntoIter<Event>,
}

impl Session {
    /// A copy that will run through `frames`, with the undone input where they lie ahead. A game that is too large for
    /// snapshots has none.
    pub fn tracer(&mut self, frames: RangeInclusive<u64>) -> Option<Tracer> {
        let (mut position, snapshot) =
            self.timeline.copy_before(self.timeline.history().position_at(*frames.start()))?;
        let (mut events, mut inputs) = (Vec::new(), self.future.iter().cloned());
        let mut edits = self.future_edits.iter().cloned().peekable();
        while position.frame < *frames.end() {
            let history = self.timeline.history();
            let event = match position < history.end() {
                true => history.event_after(position),
                false => (edits.next_if(|(frame, _)| *frame <= position.frame).map(|(_, edit)| Event::Edit(edit)))
                    .or_else(|| inputs.next().map(Event::Cycle)),
            };
            let Some(event) = event else { break };
            position = position.after(&event);
            events.push(event);
        }
        Some(Tracer { snapshot, events: events.into_iter() })
    }

    /// Runs the copy until `deadline`, and gives `note` the flyer's position after each cycle that has it. Says whether
    /// the copy has come to its end.
    pub fn trace(
        &mut self,
        tracer: &mut Tracer,
        (id, kind): (u64, &str),
        deadline: Instant,
        mut note: impl FnMut(u64, Vec2),
    ) -> bool {
        self.timeline.aside(|simulation| {
            simulation.restore(&tracer.snapshot);
            for event in tracer.events.by_ref() {
                simulation.apply(&event);
                simulation.world().position_of(id, kind).into_iter().for_each(|at| note(simulation.frame(), at));
                if Instant::now() >= deadline {
                    tracer.snapshot = simulation.snapshot(Some(&tracer.snapshot));
                    return false;
                }
            }
            true
        })
    }

    /// What the flyers would draw now, and their mistakes, if a save or an edit has come since the last cycle.
    pub fn redraw(&mut self) -> Option<(DisplayList, Vec<ScriptError>)> {
        let is_stale =
            self.marks.since(self.simulation().frame()).any(|(_, mark)| matches!(mark, Mark::Reload | Mark::Edit));
        (is_stale && !self.is_in_past()).then(|| self.timeline.aside(|simulation| simulation.draw_again()))
    }
}
