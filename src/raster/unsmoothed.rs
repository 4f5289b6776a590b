//! Boxes and circles for pixel art, in which a pixel is covered wholly or not at all.

use super::budget;
use super::grid::{snap, snap_centred};
use super::paint::{FULL, Paint};
use super::target::{PixelPoint, Target, touched};

/// The whole pixels across a line of this `width`. It rounds down, so that the usual line is one.
pub fn line_width(width: f64) -> f64 {
    (width + 0.01).floor().max(1.0)
}

/// Fills a box. One that has any size covers at least a pixel.
pub fn fill_box(target: &mut Target, corners: [PixelPoint; 2], paint: Paint) {
    let [low, high] = snap_box(corners);
    target.fill_box(low, high, paint);
}

/// Draws the outermost pixels of those that [`fill_box`] would cover. A wider line grows to both sides.
pub fn outline_box(target: &mut Target, corners: [PixelPoint; 2], width: f64, paint: Paint) {
    let ([low, high], outside) = (snap_box(corners), (width / 2.0).floor());
    let [left, top] = low.map(|side| side - outside);
    let [right, bottom] = high.map(|side| side + outside);
    if (right - left).min(bottom - top) <= 2.0 * width {
        return target.fill_box([left, top], [right, bottom], paint);
    }
    target.fill_box([left, top], [right, top + width], paint);
    target.fill_box([left, top + width], [left + width, bottom - width], paint);
    target.fill_box([right - width, top + width], [right, bottom - width], paint);
    target.fill_box([left, bottom - width], [right, bottom], paint);
}

fn snap_box([low, high]: [PixelPoint; 2]) -> [PixelPoint; 2] {
    let least = |axis: usize| snap(low[axis]) + if high[axis] > low[axis] { 1.0 } else { 0.0 };
    [low.map(snap), [0, 1].map(|axis| snap(high[axis]).max(least(axis)))]
}

/// Draws a disc, or with a `width` its outline. It has the same shape wherever it is.
pub fn circle(target: &mut Target, at: PixelPoint, radius: f64, width: Option<f64>, paint: Paint) {
    let least = if radius > 0.0 { 0.5 } else { 0.0 };
    let radius = (snap(2.0 * radius) / 2.0).max(least) + width.map_or(0.0, |width| (width / 2.0).floor());
    let [x, y] = at.map(|at| snap_centred(at - radius, at + radius)[0] + radius);
    // Half the chord at a distance from the middle. The circle is a little small, which rounds off its corners.
    let half = |radius: f64, down: f64| (radius * radius - radius / 3.0 - down * down).max(0.0).sqrt();
    let limit = target.width;
    let chord = |half: f64| if half > 0.0 { touched(snap(x - half), snap(x + half), limit) } else { 0..0 };
    for row in touched(y - radius, y + radius, target.height) {
        if !target.budget.spend(budget::SETUP) {
            return;
        }
        let down = (row as f64 + 0.5 - y).abs();
        let outer = half(radius, down);
        let inner = match width {
            None => 0.0,
            // A thin outline is those pixels of the disc that have a neighbour outside it.
            Some(1.0) => half(radius, down + 1.0).min(outer - 1.0),
            Some(width) => half((radius - width).max(0.0), down),
        };
        let (all, hole) = (chord(outer), chord(inner));
        let hole = if hole.is_empty() { all.end..all.end } else { hole };
        for columns in [all.start..hole.start, hole.end..all.end].into_iter().filter(|columns| !columns.is_empty()) {
            target.mark(columns.clone(), row..row + 1, paint);
            target.span(row, columns, paint, FULL);
        }
    }
}
