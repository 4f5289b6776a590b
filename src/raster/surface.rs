//! The pixels that a list is painted on, and the plain box.

use std::ops::Range;

use super::budget::{self, Budget};
use super::ink::{FULL, Ink};

/// A place on a surface, in its pixels. The wide type keeps every scaled `f32` finite.
pub type Spot = [f64; 2];

/// A box narrower than this keeps its fractional edges, so that sparks and stars move smoothly.
const SNAPS_FROM: f64 = 3.0;

/// A box of pixels, at least one each way, and the work that may still be done on it.
pub struct Surface<'a> {
    pub pixels: &'a mut [u32],
    /// From one row to the next.
    pub stride: usize,
    pub width: usize,
    pub height: usize,
    pub budget: Budget,
}

impl<'a> Surface<'a> {
    pub fn new(pixels: &'a mut [u32], stride: usize, width: usize, height: usize) -> Self {
        Self { pixels, stride, width, height, budget: Budget::new(width * height) }
    }

    pub fn size(&self) -> Spot {
        [self.width as f64, self.height as f64]
    }

    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.stride..][..self.width]
    }

    /// Covers part of a row evenly, and pays for it.
    pub fn span(&mut self, y: usize, columns: Range<usize>, ink: Ink, coverage: u32) {
        let cost = if ink.is_opaque() && coverage == FULL { budget::SOLID } else { budget::BLENDED };
        self.budget.spend(budget::SETUP / 4 + columns.len() * cost);
        ink.cover(&mut self.row(y)[columns], coverage);
    }

    /// Fills a box. Its edges go to the nearest pixel, so tiles meet with no seam at any scale.
    pub fn fill_box(&mut self, low: Spot, high: Spot, ink: Ink) {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| match (low[axis], high[axis]) {
            (low, high) if high - low < SNAPS_FROM => (low, high),
            (low, high) => ((low + 0.5).floor(), (high + 0.5).floor()),
        });
        let share = |pixel: usize, low: f64, high: f64| high.min(pixel as f64 + 1.0) - low.max(pixel as f64);
        let columns = touched(left, right, self.width);
        for y in touched(top, bottom, self.height) {
            let coverage = share(y, top, bottom) * f64::from(FULL);
            if right - left >= SNAPS_FROM {
                self.span(y, columns.clone(), ink, coverage as u32);
                continue;
            }
            self.budget.spend(budget::SETUP);
            for x in columns.clone() {
                self.span(y, x..x + 1, ink, (coverage * share(x, left, right)) as u32);
            }
        }
        self.budget.spend(touched(top, bottom, self.height).len() * budget::PLOTTED);
    }
}

/// The pixels below `limit` that lie at least partly between `low` and `high`.
#[inline]
pub fn touched(low: f64, high: f64, limit: usize) -> Range<usize> {
    // Casts saturate and take NaN to zero, and unlike `floor` and `ceil` need no library call.
    let index = |at: f64| (at as i32).clamp(0, limit as i32) as usize;
    let start = index(low);
    start..index(high + (1.0 - 1e-6)).max(start)
}

/// The pixels below `limit` whose centres lie between `low` and `high`.
#[inline]
pub fn centred(low: f64, high: f64, limit: usize) -> Range<usize> {
    touched(low + 0.5, high - 0.5, limit)
}

/// The corners of the smallest box round `spots`.
#[inline]
pub fn bounds(spots: &[Spot]) -> [Spot; 2] {
    let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for spot in spots {
        low = [0, 1].map(|axis| if spot[axis] < low[axis] { spot[axis] } else { low[axis] });
        high = [0, 1].map(|axis| if spot[axis] > high[axis] { spot[axis] } else { high[axis] });
    }
    [low, high]
}
