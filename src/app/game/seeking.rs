//! The mode in which a recording is run to another cycle, a moment at a time.

use std::time::{Duration, Instant};

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::model::input::Input;

/// How long a seek works before the app looks at keys again and shows the progress.
const SLICE: Duration = Duration::from_millis(25);

/// A seek under way.
#[derive(Clone, Copy)]
pub struct Seek {
    /// The cycle that it is going to.
    pub target: u64,
    /// Whether the recording is paused when it gets there.
    pub then_frozen: bool,
    /// The cycle that it began running from, once it has taken more than one slice.
    pub slow_from: Option<u64>,
}

impl GameScreen {
    /// The seek under way, if any.
    pub(super) fn seek(&self) -> Option<Seek> {
        if let Mode::Seeking(seek) = self.mode { Some(seek) } else { None }
    }

    /// Whether a recording is paused, or will be when its seek ends.
    pub(super) fn is_frozen(&self) -> bool {
        matches!(self.mode.base(), Mode::Frozen | Mode::Seeking(Seek { then_frozen: true, .. }))
    }

    /// Starts a seek to `cycle`. Nothing is drawn before the first cycle, so that is as far back as it goes.
    pub(super) fn seek_to(&mut self, cycle: u64) {
        let Some(watching) = &self.watching else { return };
        let (target, slow_from) = (cycle.max(1).min(watching.length), self.seek().and_then(|seek| seek.slow_from));
        self.mode = Mode::Seeking(Seek { target, then_frozen: self.is_frozen(), slow_from });
    }

    /// Seeks by `cycles`. It counts from a seek that is under way, so that quick presses add up.
    pub(super) fn seek_by(&mut self, cycles: i64) {
        let from = self.seek().map_or(self.playhead.position(), |seek| seek.target);
        self.seek_to(from.saturating_add_signed(cycles));
    }

    /// Works on the seek for one slice. The clock is read only to end the slice, and never changes the outcome.
    pub(super) fn continue_seek(&mut self, context: &mut Context) {
        let Some(seek) = self.seek() else { return };
        let deadline = Instant::now() + SLICE;
        self.playhead.go_back_to(seek.target);
        let from = self.playhead.position();
        while self.playhead.position() < seek.target {
            self.collect_replayed_output(false, context);
            if Instant::now() >= deadline && self.playhead.position() > from {
                self.mode = Mode::Seeking(Seek { slow_from: Some(seek.slow_from.unwrap_or(from).min(from)), ..seek });
                return;
            } else if !self.playhead.step(Input::default()) {
                self.end_recording_here();
                break;
            }
        }
        self.end_seek(context);
    }

    /// Ends the seek wherever it has got to.
    pub(super) fn end_seek(&mut self, context: &mut Context) {
        self.mode = if self.is_frozen() { Mode::Frozen } else { Mode::Running };
        self.after_jump(context);
    }
}
