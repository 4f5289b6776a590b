//! Keeps the mix from clipping by turning it down just before each peak.

use super::{RATE, StereoSample};

/// No sample leaves louder than this.
pub const CEILING: f32 = 0.95;
/// Frames that it looks ahead, and so delays the sound by: 2 ms.
const AHEAD: usize = 96;
/// Frames that it stays down after a peak: longer than a wave of bass, which it would otherwise distort.
const HOLD: usize = RATE as usize / 40;
/// How much of the gain comes back each frame.
const RELEASE: f32 = 4.0 / RATE as f32;

/// A look-ahead peak limiter. Quiet sound passes unchanged.
pub struct Limiter {
    /// The last frames, each with the gain that was wanted when it came.
    recent: [(StereoSample, f32); AHEAD],
    oldest: usize,
    /// The sum of those gains. Their mean glides down, and arrives as the peak leaves the delay.
    gains: f64,
    wanted: f32,
    hold: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { recent: [([0.0; 2], 1.0); AHEAD], oldest: 0, gains: AHEAD as f64, wanted: 1.0, hold: 0 }
    }
}

impl Limiter {
    /// Takes in one frame and gives out an earlier one.
    pub fn pass(&mut self, frame: StereoSample) -> StereoSample {
        let allowed = CEILING / frame[0].abs().max(frame[1].abs()).max(CEILING);
        // A peak that the gain could outgrow before it leaves the delay holds the gain down too.
        if allowed < (self.wanted + RELEASE * AHEAD as f32).min(1.0) {
            (self.wanted, self.hold) = (self.wanted.min(allowed), HOLD);
        } else if self.hold > 0 {
            self.hold -= 1;
        } else {
            self.wanted = (self.wanted + RELEASE).min(1.0);
        }
        let (_, forgotten) = std::mem::replace(&mut self.recent[self.oldest], (frame, self.wanted));
        self.gains += f64::from(self.wanted) - f64::from(forgotten);
        self.oldest = (self.oldest + 1) % AHEAD;
        let (gain, ([left, right], _)) = ((self.gains / AHEAD as f64) as f32, self.recent[self.oldest]);
        [left * gain, right * gain]
    }
}
