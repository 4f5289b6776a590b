//! Putting places on whole pixels. Every figure rounds in the one way, so that those which share an edge still do.

use super::target::PixelPoint;

/// A solid narrower than this keeps its fractional edges, so that sparks and stars move smoothly.
pub const SNAPS_FROM: f64 = 3.0;

/// Added before rounding. Places often lie exactly between two pixels, and the errors of `f32` would then decide.
const NUDGE: f64 = 0.0007;
/// A length this near to a whole number of pixels is one.
const NEARLY_WHOLE: f64 = 0.0001;

/// The nearest whole number, and the greater of two.
#[inline]
pub fn snap(at: f64) -> f64 {
    // Unlike `floor`, a cast needs no library call.
    let at = at + 0.5 + NUDGE;
    let whole = at as i64 as f64;
    if whole > at { whole - 1.0 } else { whole }
}

/// The two ends of something that is placed by its middle. They may be in either order.
///
/// A whole length is kept, and is hung from the pixel nearest to its middle. Things of odd and even lengths thus step
/// to the next pixel together. Any other length has each end rounded, so that a row of them has no gap.
#[inline]
pub fn snap_centred(from: f64, to: f64) -> [f64; 2] {
    let length = (to - from).abs();
    let whole = snap(length);
    if (length - whole).abs() > NEARLY_WHOLE {
        return [snap(from), snap(to)];
    }
    let low = snap((from + to) / 2.0) - snap(whole / 2.0);
    if from < to { [low, low + whole] } else { [low + whole, low] }
}

/// What to add to every place, so that a camera which puts `focus` at `middle` moves the world by whole pixels.
pub fn steadying(focus: PixelPoint, middle: PixelPoint) -> PixelPoint {
    let fraction = |at: f64| if at.abs() < 1e15 { at - snap(at) } else { 0.0 };
    [0, 1].map(|axis| fraction(focus[axis]) - fraction(middle[axis]))
}

/// Whether something that is turned to `direction` still has its sides along the rows and columns.
#[inline]
pub fn is_upright(direction: Option<PixelPoint>) -> bool {
    direction.is_none_or(|[x, y]| x == 0.0 || y == 0.0)
}
