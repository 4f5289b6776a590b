//! The coverage of lines.
//!
//! A line's *reach* is half its width plus half a pixel. A pixel is covered by as much as the reach exceeds its
//! distance from the line.

use std::ops::Range;

use bytemuck::pod_read_unaligned;
use wide::{f32x4, i16x8, u8x16};

use super::budget;
use super::grid::snap;
use super::target::{PixelPoint, centred, touched};

/// The width of a *patch*: the pixels of a row that are worked out at once.
pub const PATCH: usize = 16;
/// A line that reaches further leaves no room for a [`LinePart`] in a patch.
pub const LONGEST_REACH: f64 = 5.0;

/// The most that a part rises. Rounding errors add up row by row.
const TALLEST: f32 = 32.0;
/// A pixel's width in fixed point. Sixteen bits hold 64 of them either way.
const ONE: f32 = 512.0;

/// The two ends of a line.
pub type Segment = [PixelPoint; 2];

/// The layout of a mask.
#[derive(Clone, Copy)]
pub struct MaskLayout {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

/// A part of a line, short enough to fit a patch. Lengths are in fixed point.
pub struct LinePart {
    /// The first column of its patch.
    pub left: usize,
    pub rows: Range<usize>,
    /// From its middle to the first pixel of its patch, along the line and to its side.
    along: i16,
    aside: i16,
    half_length: i16,
    reach: i16,
    /// Its direction.
    cosine: i16,
    sine: i16,
}

/// Cuts a line into equal parts, and adds them to `parts`.
#[inline(always)]
pub fn split([from, to]: Segment, reach: f64, layout: MaskLayout, parts: &mut Vec<LinePart>) {
    let (wide, high, reach) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32, reach as f32);
    let length = (wide * wide + high * high).sqrt();
    let (cosine, sine) = if length > 1e-6 { (wide / length, high / length) } else { (1.0, 0.0) };
    let widest = PATCH as f32 - 0.01 - 2.0 * reach;
    let fits = (wide.abs() < widest) & (high.abs() < TALLEST);
    let count = if fits { 1 } else { (wide.abs() / widest).max(high.abs() / TALLEST) as i32 + 1 };
    let half = if fits { 0.5 } else { 0.5 / count as f32 };
    let extent = [wide.abs() * half + reach, high.abs() * half + reach];
    let [width, height] = [layout.width, layout.height].map(|side| side as i32 as f32);
    // Converting four numbers at once is much quicker than casting each.
    let rounded = |numbers: f32x4| numbers.fast_round_int().to_array();
    let fixed = |numbers: [f32; 4]| rounded(f32x4::from_array(numbers) * ONE).map(|number| number as i16);
    for index in 0..count {
        let share = (2 * index + 1) as f32 * half;
        let (x, y) = (from[0] as f32 + wide * share, from[1] as f32 + high * share);
        let sides = f32x4::from_array([x - extent[0], y - extent[1], y + extent[1], 0.0]).fast_max(f32x4::ZERO);
        let [left, top, bottom, _] = rounded(sides.fast_min(f32x4::from_array([width - 1.0, height, height, 0.0])));
        let (over, down) = (left as f32 + 0.5 - x, top as f32 + 0.5 - y);
        let [along, aside, ..] = fixed([over * cosine + down * sine, down * cosine - over * sine, 0.0, 0.0]);
        let [half_length, reach, cosine, sine] = fixed([length * half, reach, cosine, sine]);
        let (left, rows) = (left as usize, top as usize..bottom as usize);
        parts.push(LinePart { left, rows, along, aside, half_length, reach, cosine, sine });
    }
}

impl LinePart {
    /// Adds the part to a mask whose rows have a patch to spare.
    #[inline(always)]
    pub fn trace(&self, mask: &mut [u8], stride: usize) {
        let (cosine, sine) = (i16x8::splat(self.cosine), i16x8::splat(self.sine));
        let columns = [i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]), i16x8::from_array([8, 9, 10, 11, 12, 13, 14, 15])];
        let mut along = [self.along + columns[0] * cosine, self.along + columns[1] * cosine];
        let mut aside = [self.aside - columns[0] * sine, self.aside - columns[1] * sine];
        let coverage = |along: i16x8, aside: i16x8| -> i16x8 {
            let (beyond, aside) = (along.max(-along) - self.half_length, aside.max(-aside));
            // The ends are octagons, which at this size look round.
            let both: i16x8 = beyond + aside;
            (self.reach - beyond.max(aside).max(both - (both >> 2))) >> 1
        };
        for y in self.rows.clone() {
            let cells = &mut mask[y * stride + self.left..][..PATCH];
            // Narrowing clamps the coverage.
            let row = u8x16::narrow_i16x8(coverage(along[0], aside[0]), coverage(along[1], aside[1]));
            cells.copy_from_slice(&row.max(pod_read_unaligned(cells)).to_array());
            along = [along[0] + sine, along[1] + sine];
            aside = [aside[0] + cosine, aside[1] + cosine];
        }
    }
}

/// Adds a line of any width, with truly round ends, to a mask. It tells `traced` of each row and its columns, and
/// returns the cost.
pub fn trace_round(
    mask: &mut [u8],
    layout: MaskLayout,
    [from, to]: Segment,
    reach: f64,
    mut traced: impl FnMut(usize, &Range<usize>),
) -> usize {
    let (wide, high) = (to[0] - from[0], to[1] - from[1]);
    let squared = wide * wide + high * high;
    let inverse = if squared > 1e-12 { 1.0 / squared } else { 0.0 };
    let (left, right) = (from[0].min(to[0]) - reach, from[0].max(to[0]) + reach);
    // Where the endless line crosses a row, and how much of the row it covers to either side.
    let (lean, spread) =
        if high.abs() > 1e-6 { (wide / high, reach * squared.sqrt() / high.abs()) } else { (0.0, 1e9) };
    let mut cost = budget::SETUP;
    for y in centred(from[1].min(to[1]) - reach, from[1].max(to[1]) + reach, layout.height) {
        let down = y as f64 + 0.5 - from[1];
        let crossing = from[0] + down * lean;
        let columns = centred(left.max(crossing - spread), right.min(crossing + spread), layout.width);
        cost += budget::SETUP + columns.len() * budget::MEASURED;
        traced(y, &columns);
        for x in columns {
            let over = f64::from(x as i32) + 0.5 - from[0];
            let share = ((over * wide + down * high) * inverse).clamp(0.0, 1.0);
            let (off_x, off_y) = (over - share * wide, down - share * high);
            let cell = &mut mask[y * layout.stride + x];
            *cell = (*cell).max(((reach - (off_x * off_x + off_y * off_y).sqrt()) * 256.0) as u8);
        }
    }
    cost
}

/// Adds an unsmoothed line to a mask: one pixel for each step along its longer axis. It tells `traced` of each, and
/// returns the cost.
pub fn trace_thin(
    mask: &mut [u8],
    layout: MaskLayout,
    [from, to]: Segment,
    mut traced: impl FnMut(usize, &Range<usize>),
) -> usize {
    let (along, aside) = if (to[0] - from[0]).abs() >= (to[1] - from[1]).abs() { (0, 1) } else { (1, 0) };
    let (from, to) = if from[along] <= to[along] { (from, to) } else { (to, from) };
    let slope = (to[aside] - from[aside]) / (to[along] - from[along]).max(1e-9);
    let limits = [layout.width, layout.height];
    let steps = touched(from[along], to[along], limits[along]);
    for step in steps.clone() {
        let other = snap(from[aside] + (step as f64 + 0.5 - from[along]) * slope - 0.5);
        if (0.0..limits[aside] as f64).contains(&other) {
            let [x, y] = if along == 0 { [step, other as usize] } else { [other as usize, step] };
            mask[y * layout.stride + x] = u8::MAX;
            traced(y, &(x..x + 1));
        }
    }
    budget::SETUP + steps.len() * budget::MEASURED
}

/// The part of a segment within `margin` of a target of `size`.
#[inline(always)]
pub fn clipped(mut ends: Segment, size: PixelPoint, margin: f64) -> Option<Segment> {
    let inside = |at: PixelPoint| {
        (at[0] >= -margin) & (at[0] <= size[0] + margin) & (at[1] >= -margin) & (at[1] <= size[1] + margin)
    };
    if inside(ends[0]) & inside(ends[1]) {
        return Some(ends);
    }
    for (axis, other) in [(0, 1), (1, 0)] {
        let [from, to] = ends;
        let (low, high) = (-margin, size[axis] + margin);
        if from[axis].max(to[axis]) < low || from[axis].min(to[axis]) > high {
            return None;
        }
        // Measuring from the nearer end keeps the precision that a very far one would lose.
        let near = if from[axis].abs() < to[axis].abs() { from } else { to };
        let slope = (to[other] - from[other]) / (to[axis] - from[axis]);
        for end in ends.iter_mut().filter(|end| !(low..=high).contains(&end[axis])) {
            end[axis] = end[axis].clamp(low, high);
            end[other] = near[other] + (end[axis] - near[axis]) * slope;
        }
    }
    // Rounding can leave an end outside again.
    let ends = ends.map(|end| [0, 1].map(|axis| end[axis].clamp(-margin, size[axis] + margin)));
    (inside(ends[0]) && inside(ends[1])).then_some(ends)
}
