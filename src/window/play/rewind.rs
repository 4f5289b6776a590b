//! Going back in time, and watching the recorded input play forward.

use std::time::Instant;

use super::Play;
use crate::model::CYCLES_PER_SECOND;
use crate::simulation::Rewind;
use crate::window::overlay::{Sign, Tone};
use crate::window::stage::SLICE;

/// How far each press goes back.
const STRIDE: u64 = 5 * CYCLES_PER_SECOND;

/// A rewind that is still running the game again from its coin.
pub struct Rewinding {
    rewind: Rewind,
    cycles: u64,
    /// A rewind that ends within its first slice shows no sign.
    slices: u32,
}

/// The stretch of recorded input that lies ahead after a rewind.
#[derive(Clone, Copy)]
pub struct Playback {
    from: u64,
    to: u64,
    /// Whether it waits to be started, so that there is time to save a fix.
    pub waiting: bool,
}

impl Play {
    /// Goes back five seconds, or five more than the rewind under way.
    pub(super) fn begin_rewind(&mut self) {
        let cycles = self.rewinding.take().map_or(0, |under_way| under_way.cycles) + STRIDE;
        self.rewinding = Some(Rewinding { rewind: self.game.session.begin_rewind(cycles), cycles, slices: 0 });
    }

    /// Works on the rewind for a moment, and changes to the rewound game when it is ready.
    pub(super) fn continue_rewind(&mut self) {
        let Some(mut work) = self.rewinding.take() else { return };
        let deadline = Instant::now() + SLICE;
        while !work.rewind.advance(1) {
            if Instant::now() >= deadline {
                self.rewinding = Some(Rewinding { slices: work.slices + 1, ..work });
                return;
            }
        }
        let session = &mut self.game.session;
        let to = self.playback.map_or(session.simulation().frame(), |playback| playback.to);
        // Whoever had stopped the game is about to edit it, and would miss the moment if it played at once.
        let waiting = self.errors.is_open() || self.frozen || self.playback.is_some_and(|playback| playback.waiting);
        session.finish_rewind(work.rewind);
        let from = session.simulation().frame();
        self.playback = session.is_playing_back().then_some(Playback { from, to: to.max(from), waiting });
        if self.playback.is_none() {
            self.desk.notices.add("there is nothing to rewind: this coin has just begun", Tone::Plain);
        }
        self.frozen = false;
        self.after_jump();
    }

    /// Lets a playback that was waiting run.
    pub(super) fn start_playback(&mut self) {
        self.playback.iter_mut().for_each(|playback| playback.waiting = false);
    }

    /// Notes that the recorded input has run out.
    pub(super) fn check_playback(&mut self) {
        if self.playback.take_if(|_| !self.game.session.is_playing_back()).is_some() {
            self.desk.notices.add("the playback is over: you have the controls", Tone::Plain);
        }
    }

    /// The sign for a rewind under way.
    pub(super) fn rewinding_sign(&self) -> Option<Sign> {
        let work = self.rewinding.as_ref().filter(|work| work.slices > 0)?;
        Some(Sign::Rewinding(work.cycles, work.rewind.progress()))
    }

    /// The sign for the playback after one.
    pub(super) fn playback_sign(&self) -> Option<Sign> {
        let Playback { from, to, waiting } = self.playback?;
        let left = to.saturating_sub(self.game.session.simulation().frame());
        let done = 1.0 - left as f32 / (to - from).max(1) as f32;
        Some(if waiting { Sign::Rewound(left) } else { Sign::PlayingBack(left, done) })
    }
}
