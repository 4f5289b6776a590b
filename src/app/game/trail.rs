//! The trail of the picked flyer through a loop.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::app::inspector::Picked;
use crate::app::overlay::{Overlay, draw_trail};
use crate::app::playhead::Playhead;
use crate::model::CYCLES_PER_SECOND;
use crate::model::geometry::Vec2;
use crate::raster::View;
use crate::simulation::Tracer;

/// A trail shows no more of a loop than this.
const TRAIL_CYCLES: u64 = 120 * CYCLES_PER_SECOND;

/// Where one flyer is in each cycle of a loop.
#[derive(Default)]
pub struct Trail {
    /// The flyer's id and kind, and the ends of the loop.
    subject: Option<(u64, Rc<str>, [u64; 2])>,
    /// As the loop goes now.
    path: BTreeMap<u64, Vec2>,
    /// As it went before the last change.
    ghost: BTreeMap<u64, Vec2>,
    /// Whether `path` has been begun for the loop as it goes now.
    is_fresh: bool,
    tracer: Option<Tracer>,
}

impl Trail {
    /// Keeps the path as a ghost, since the loop is about to go otherwise.
    pub fn keep_ghost(&mut self) {
        self.ghost.clone_from(&self.path);
    }

    /// Has the path worked out again.
    pub fn outdate(&mut self) {
        self.is_fresh = false;
    }

    /// Whether the path is still being worked out.
    pub fn is_busy(&self) -> bool {
        self.tracer.is_some()
    }

    /// Works on the path of the `picked` flyer for up to `slice`.
    pub fn work(&mut self, picked: Option<&Picked>, playhead: &mut Playhead, slice: Duration) {
        let subject = picked.zip(playhead.loop_ends()).map(|(picked, ends)| (picked.id, picked.kind.clone(), ends));
        if subject != self.subject {
            *self = Self { subject, ..Self::default() };
        }
        let Self { subject: Some((id, kind, [start, end])), path, is_fresh, tracer, .. } = self else { return };
        let cycles = *start..=(*end).min(*start + TRAIL_CYCLES);
        if playhead.is_busy() {
            return;
        } else if !std::mem::replace(is_fresh, true) {
            path.clear();
            let (frames, ahead) =
                (playhead.frame_near(*start)..=playhead.frame_near(*cycles.end()), playhead.events_ahead());
            *tracer = Tracer::new(playhead.timeline_in_place(), frames, ahead);
        }
        let mut note = |cycle: u64, at: Vec2| path.extend(cycles.contains(&cycle).then_some((cycle, at)));
        playhead.simulation().world().position_of(*id, kind).into_iter().for_each(|at| note(playhead.position(), at));
        let (mut found, deadline) = (Vec::new(), Instant::now() + slice);
        tracer.take_if(|it| {
            it.run(playhead.timeline_in_place(), (*id, kind), deadline, |frame, at| found.push((frame, at)))
        });
        found.into_iter().for_each(|(frame, at)| note(playhead.position_of(frame), at));
    }

    /// Draws the ghost and the path.
    pub fn draw(&self, overlay: &mut Overlay, picked: &Picked, playhead: &Playhead) {
        if self.subject.is_some() {
            let space = playhead.simulation().manifest().space;
            let view = View::of(playhead.simulation().display(), overlay.window());
            draw_trail(overlay, [&self.ghost, &self.path], playhead.destination(), space, view, picked.camera);
        }
    }
}
