//! A stretch that plays round and round, and the trail of the picked flyer through it.
//!
//! A change rewinds the game to the loop's start, so the lap after it is played and recorded like any other. Later laps
//! only look through that one again, and so cost no memory and no recording.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::GameScreen;
use super::mode::Mode;
use super::seeking::SLICE;
use crate::app::context::Context;
use crate::model::CYCLES_PER_SECOND;
use crate::model::geometry::Vec2;
use crate::model::input::Edit;
use crate::simulation::Tracer;

/// How long a loop is whose start has not been marked.
const USUAL_CYCLES: u64 = 3 * CYCLES_PER_SECOND;
/// A trail shows no more of a loop than this.
const TRAIL_CYCLES: u64 = 120 * CYCLES_PER_SECOND;
/// The part of a frame that working out a trail may take while the loop plays.
const TRACING_SLICE: Duration = Duration::from_millis(8);

/// A loop.
#[derive(Default)]
pub struct Repeat {
    /// The cycle that each lap follows, and its last.
    pub ends: [u64; 2],
    /// What has been dragged since the last save. It is done at the loop's start.
    tweaks: Vec<Edit>,
    /// The trail of the flyer that is picked.
    pub trail: Option<Trail>,
}

/// Where one flyer is in each cycle of a loop.
pub struct Trail {
    flyer: (u64, Rc<str>),
    /// As the loop goes now.
    pub path: BTreeMap<u64, Vec2>,
    /// As it went before the last change.
    pub ghost: BTreeMap<u64, Vec2>,
    /// Whether `path` has been begun for the loop as it goes now.
    is_fresh: bool,
    tracer: Option<Tracer>,
}

impl GameScreen {
    /// Makes the loop start here. A new one runs to the end of the timeline.
    pub(super) fn mark_loop_start(&mut self, context: &mut Context) {
        let here = self.destination();
        let end = self.repeat.as_ref().map(|repeat| repeat.ends[1]).filter(|end| *end > here);
        self.set_loop([here, end.unwrap_or(u64::MAX)], context);
    }

    /// Makes the loop end here, and plays it.
    pub(super) fn mark_loop_end(&mut self, context: &mut Context) {
        let here = self.destination();
        let start = self.repeat.as_ref().map(|repeat| repeat.ends[0]).filter(|start| *start < here);
        self.set_loop([start.unwrap_or(here.saturating_sub(USUAL_CYCLES)), here], context);
        self.mode.set_base(Mode::Running);
    }

    /// Gives the loop these ends, as far as the timeline reaches, and goes to its start.
    pub(super) fn set_loop(&mut self, ends: [u64; 2], context: &mut Context) {
        self.settle(context);
        let (first, last) = self.playhead.range().into_inner();
        if first == last {
            return;
        }
        let start = ends[0].min(ends[1]).clamp(first, last - 1);
        let repeat = self.repeat.get_or_insert_default();
        (repeat.ends, repeat.trail) = ([start, ends[0].max(ends[1]).clamp(start + 1, last)], None);
        self.mode.close_errors();
        self.restart_loop(|_| {});
        self.after_jump(context);
    }

    /// Lets the game go on from wherever in the loop it is.
    pub(super) fn end_loop(&mut self) {
        if self.repeat.take().is_some() && self.playhead.is_live() {
            self.speed = 1.0;
        }
    }

    /// Goes back to the loop's start under the current scripts, with the tweaks as `change` leaves them.
    pub(super) fn restart_loop(&mut self, change: impl FnOnce(&mut Vec<Edit>)) {
        let Some(Repeat { ends: [start, _], tweaks, trail }) = &mut self.repeat else { return };
        self.playhead.seek(*start, None);
        self.playhead.with_session(|session| {
            session.rewind_for_loop(tweaks);
            change(tweaks);
            tweaks.iter().for_each(|tweak| _ = session.edit(tweak.clone()));
        });
        trail.iter_mut().for_each(|trail| trail.is_fresh = false);
        self.playback = None;
    }

    /// Keeps the trail as a ghost, since the loop is about to go otherwise.
    pub(super) fn keep_ghost(&mut self) {
        if let Some(trail) = self.repeat.as_mut().and_then(|repeat| repeat.trail.as_mut()) {
            (trail.ghost, trail.is_fresh) = (trail.path.clone(), false);
        }
    }

    /// Begins the next lap, if the loop has run out.
    pub(super) fn go_round(&mut self, context: &mut Context) {
        if let Some(Repeat { ends: [start, end], .. }) = self.repeat
            && !(start..end).contains(&self.playhead.position())
        {
            self.playhead.seek(start, None);
            self.collect_replayed_output(false, context);
            self.after_jump(context);
        }
    }

    /// Whether a trail is still being worked out.
    pub(super) fn is_tracing(&self) -> bool {
        self.repeat.as_ref().and_then(|repeat| repeat.trail.as_ref()).is_some_and(|trail| trail.tracer.is_some())
    }

    /// Works on the trail of the picked flyer. A recording's grows as it plays.
    pub(super) fn follow_trail(&mut self) {
        let slice = if self.is_frozen() || self.drag.is_some() { SLICE } else { TRACING_SLICE };
        let Some(Repeat { ends: [start, end], trail, .. }) = &mut self.repeat else { return };
        let flyer = self.inspector.picked.as_ref().map(|picked| (picked.id, picked.kind.clone()));
        trail.take_if(|trail| Some(&trail.flyer) != flyer.as_ref());
        let Some(flyer) = flyer else { return };
        let (path, ghost, is_fresh, tracer) = Default::default();
        let Trail { flyer: (id, kind), path, is_fresh, tracer, .. } =
            trail.get_or_insert(Trail { flyer, path, ghost, is_fresh, tracer });
        let cycles = *start..=(*end).min(*start + TRAIL_CYCLES);
        if !std::mem::replace(is_fresh, true) {
            path.clear();
            *tracer = self.playhead.with_session(|session| session.tracer(cycles.clone()));
        }
        let mut note = |cycle: u64, at: Vec2| path.extend(cycles.contains(&cycle).then_some((cycle, at)));
        let here = self.playhead.simulation().world().position_of(*id, kind);
        here.into_iter().for_each(|at| note(self.playhead.position(), at));
        let deadline = Instant::now() + slice;
        tracer
            .take_if(|tracer| self.playhead.with_session(|session| session.trace(tracer, (*id, kind), deadline, note)));
    }
}
