//! Where the copies of a figure lie in a list whose edges meet.

use super::target::{PixelPoint, bounds, turned};
use crate::model::display::Style;

/// The most copies along either axis that a camera zoomed far out shows of one figure.
const MOST_COPIES: f64 = 64.0;

/// Calls `draw` with each distance by which a figure that lies between two corners is moved to show in a view of `size`.
#[inline]
pub fn for_each_copy(
    [low, high]: [PixelPoint; 2],
    size: PixelPoint,
    wrap: bool,
    style: Style,
    mut draw: impl FnMut(PixelPoint),
) {
    if wrap && (style.zoom != 1.0 || style.angle != 0.0) {
        return camera_shifts([low, high], size, style).for_each(draw);
    }
    if (0..2).all(|axis| low[axis] >= 0.0 && high[axis] <= size[axis]) {
        return draw([0.0; 2]);
    }
    let along = |axis: usize| shifts(low[axis], high[axis], size[axis], wrap);
    along(1).for_each(|down| along(0).for_each(|across| draw([across, down])));
}

/// The distances along one axis by which something that reaches from `low` to `high` is moved to where it shows.
fn shifts(low: f64, high: f64, size: f64, wrap: bool) -> impl Iterator<Item = f64> {
    let laps: &[f64] = if wrap { &[-1.0, 1.0, 0.0] } else { &[0.0] };
    let astray = if wrap && (low > size || high < 0.0) { ((low + high) / 2.0 / size).floor() } else { 0.0 };
    laps.iter().map(move |lap| (lap - astray) * size).filter(move |shift| high + shift > 0.0 && low + shift < size)
}

/// The same along both axes at once, for a view of `size` whose camera zooms or turns.
fn camera_shifts([low, high]: [PixelPoint; 2], size: PixelPoint, style: Style) -> impl Iterator<Item = PixelPoint> {
    let (sine, cosine) = libm::sincos(style.angle.into());
    let lap = size.map(|side| side * f64::from(style.zoom));
    let middle = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
    // The corners of the view as seen from the figure, along the world's own axes.
    let corners = [[0.0, 0.0], [size[0], 0.0], size, [0.0, size[1]]];
    let [near, far] = bounds(&corners.map(|[x, y]| turned([x - middle[0], y - middle[1]], [cosine, -sine])));
    let radius = ((high[0] - low[0]) + (high[1] - low[1])) / 2.0;
    let laps = move |axis: usize| {
        // As with no camera, a figure larger than the world is not drawn from more than a lap away.
        let reach = radius.min(lap[axis]);
        let (first, last) = (((near[axis] - reach) / lap[axis]).ceil(), ((far[axis] + reach) / lap[axis]).floor());
        let count = (last - first + 1.0).min(MOST_COPIES);
        let first = ((first + last + 1.0 - count) / 2.0).floor();
        (0..count as u32).map(move |index| (first + f64::from(index)) * lap[axis])
    };
    let shifts = laps(1).flat_map(move |down| laps(0).map(move |across| turned([across, down], [cosine, sine])));
    shifts.filter(|shift| shift[0].is_finite() && shift[1].is_finite())
}
