//! Going back in time, and watching the recorded input play forward.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::overlay::{Sign, Tone};
use crate::model::CYCLES_PER_SECOND;

/// How far each press goes back.
const REWIND_CYCLES: u64 = 5 * CYCLES_PER_SECOND;

/// The stretch of recorded input that lies ahead after a rewind.
#[derive(Clone, Copy)]
pub struct Playback {
    /// The cycle that it follows.
    pub from: u64,
    /// Its last cycle.
    pub to: u64,
}

impl GameScreen {
    /// Goes back five seconds.
    pub(super) fn rewind(&mut self, context: &mut Context) {
        self.settle(context);
        let to = *self.playhead.range().end();
        // Whoever had stopped the game is about to edit it, and would miss the moment if it played at once.
        let waits = !matches!(self.mode, Mode::Running);
        let has_input = self.playhead.rewind(REWIND_CYCLES);
        let from = self.playhead.position();
        self.playback = has_input.then_some(Playback { from, to: to.max(from) });
        self.mode = if has_input && waits { Mode::Rewound } else { Mode::Running };
        if !has_input {
            context.notices.add("there is nothing to rewind: this coin has just begun", Tone::Plain);
        }
        self.after_jump(context);
    }

    /// Lets a rewound game that was waiting run.
    pub(super) fn start_playback(&mut self) {
        if matches!(self.mode.base(), Mode::Rewound) {
            self.mode.set_base(Mode::Running);
        }
    }

    /// The sign for a rewound game, while its recorded input lasts.
    pub(super) fn playback_sign(&self) -> Option<Sign> {
        let Playback { from, to } = self.playback?;
        let left = to.saturating_sub(self.playhead.position());
        let done = 1.0 - left as f32 / (to - from).max(1) as f32;
        Some(if matches!(self.mode, Mode::Rewound) { Sign::Rewound(left) } else { Sign::PlayingBack(left, done) })
    }
}
