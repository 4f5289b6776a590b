//! The mode in which the game is taken to another cycle, a moment at a time.

use std::time::{Duration, Instant};

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::model::input::Input;

/// How long a seek or a search works before the app looks at keys again and shows the progress.
pub const SLICE: Duration = Duration::from_millis(25);

/// A seek under way.
#[derive(Clone, Copy)]
pub struct Seek {
    /// The cycle that it is going to.
    pub target: u64,
    /// Whether the game is frozen when it gets there.
    pub then_frozen: bool,
    /// The cycle that it began running from, once it has taken more than one slice.
    pub slow_from: Option<u64>,
}

impl GameScreen {
    /// The seek under way, if any.
    pub(super) fn seek(&self) -> Option<Seek> {
        if let Mode::Seeking(seek) = self.mode { Some(seek) } else { None }
    }

    /// Whether the game is frozen, or will be when its seek or its search ends.
    pub(super) fn is_frozen(&self) -> bool {
        !matches!(self.mode.base(), Mode::Running | Mode::Seeking(Seek { then_frozen: false, .. }))
    }

    /// The cycle that the game is at or on its way to.
    pub(super) fn destination(&self) -> u64 {
        match &self.mode {
            Mode::Seeking(seek) => seek.target,
            Mode::Asking(inquiry) => inquiry.origin,
            _ => self.playhead.position(),
        }
    }

    /// Starts a seek to `cycle`, or as near as there is.
    pub(super) fn seek_to(&mut self, cycle: u64) {
        let (range, slow_from) = (self.playhead.range(), self.seek().and_then(|seek| seek.slow_from));
        let then_frozen = self.is_frozen() || self.playhead.is_live() && self.repeat.is_none();
        self.mode = Mode::Seeking(Seek { target: cycle.clamp(*range.start(), *range.end()), then_frozen, slow_from });
        self.playback = None;
    }

    /// Seeks by `cycles`. It counts from a seek that is under way, so that quick presses add up.
    pub(super) fn seek_by(&mut self, cycles: i64) {
        self.seek_to(self.destination().saturating_add_signed(cycles));
    }

    /// Seeks to `cycle`, and stays there.
    pub(super) fn freeze_at(&mut self, cycle: u64) {
        self.seek_to(cycle);
        if let Mode::Seeking(seek) = &mut self.mode {
            seek.then_frozen = true;
        }
    }

    /// Works on the seek for one slice. The clock is read only to end the slice, and never changes the outcome.
    pub(super) fn continue_seek(&mut self, context: &mut Context) {
        let Some(seek) = self.seek() else { return };
        // A recording plays the last cycle in the ordinary way, so that what that prints or gets wrong is shown.
        let plays_last = !self.playhead.is_live() && seek.target > 0 && seek.target != self.playhead.position();
        let arrived = self.playhead.seek(seek.target - u64::from(plays_last), Some(Instant::now() + SLICE));
        self.collect_replayed_output(false, context);
        if arrived {
            if plays_last {
                self.playhead.step(Input::default(), true);
            }
            return self.end_seek(context);
        }
        let from = self.playhead.position();
        self.mode = Mode::Seeking(Seek { slow_from: Some(seek.slow_from.unwrap_or(from).min(from)), ..seek });
    }

    /// Ends the seek wherever it has got to.
    pub(super) fn end_seek(&mut self, context: &mut Context) {
        self.mode = if self.is_frozen() { Mode::Frozen } else { Mode::Running };
        self.after_jump(context);
    }

    /// Ends any seek or search at once, at the cycle that is shown for it, so that the game can be changed there.
    pub(super) fn settle(&mut self, context: &mut Context) {
        if matches!(self.mode, Mode::Seeking(_) | Mode::Asking(_)) {
            self.playhead.seek(self.destination(), None);
            self.collect_replayed_output(false, context);
            self.end_seek(context);
        }
    }
}
