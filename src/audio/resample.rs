//! Sound at one rate, read at another.

use super::StereoSample;

/// The value at `part` of the way from the second of `near` to the third, on a cubic through all four.
pub fn cubic([a, b, c, d]: [f32; 4], part: f32) -> f32 {
    let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + part * (3.0 * (b - c) + d - a);
    b + 0.5 * part * (c - a + part * bend)
}

/// Changes the rate of frames that come one at a time.
pub struct Resampler {
    /// The last four frames that came.
    near: [StereoSample; 4],
    /// How far the next frame to give lies past the second of those.
    part: f64,
}

impl Default for Resampler {
    fn default() -> Self {
        Self { near: [[0.0; 2]; 4], part: 3.0 }
    }
}

impl Resampler {
    /// The next frame, which is `step` frames of `source` after the last; or nothing if `source` has run out.
    pub fn next(&mut self, step: f64, mut source: impl FnMut() -> Option<StereoSample>) -> Option<StereoSample> {
        while self.part >= 1.0 {
            self.near = [self.near[1], self.near[2], self.near[3], source()?];
            self.part -= 1.0;
        }
        let side = |side: usize| cubic(self.near.map(|frame| frame[side]), self.part as f32);
        let frame = [side(0), side(1)];
        self.part += step;
        Some(frame)
    }
}
