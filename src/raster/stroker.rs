//! Outlines. All of one is gathered in a mask and then painted, so no pixel is painted twice where its lines meet.

use std::ops::Range;

use super::budget::{self, PixelBudget};
use super::grid::snap;
use super::line::{self, LinePart, MaskLayout, PATCH, Segment};
use super::paint::Paint;
use super::polygon::harden;
use super::target::{PixelPoint, Target, centred};

/// What a part takes from the budget besides its pixels. It also bounds the memory that they take.
const PART_COST: usize = 3 * budget::SETUP;

/// Draws outlines, and keeps the memory for doing so.
#[derive(Default)]
pub struct Stroker {
    /// The outline's coverage of each pixel of the box round it, in 255ths. All zero between outlines.
    mask: Vec<u8>,
    /// The parts of a thin outline.
    parts: Vec<LinePart>,
    /// For each row of the mask, the columns that a wide or unsmoothed outline reaches.
    traced: Vec<Range<usize>>,
}

impl Stroker {
    /// Draws `segments`, which lie between the corners `low` and `high`, as one figure.
    pub fn stroke(
        &mut self,
        target: &mut Target,
        segments: impl Iterator<Item = Segment>,
        [low, high]: [PixelPoint; 2],
        width: f64,
        paint: Paint,
    ) {
        let reach = width / 2.0 + 0.5;
        let Some((corner, layout)) = self.lay_mask(target, [low, high], reach) else { return };
        let [left, top] = corner.map(|side| side as f64);
        let size = [layout.width as f64, layout.height as f64];
        let segments = segments.map(|[from, to]| [[from[0] - left, from[1] - top], [to[0] - left, to[1] - top]]);
        let visible = segments.filter_map(|segment| line::clipped(segment, size, reach));
        let patched = self.trace(visible, layout, reach, &mut target.budget);

        let mut placed = PlacedMask { mask: &mut self.mask[..layout.stride * layout.height], layout, corner, paint };
        if reach > line::LONGEST_REACH {
            return placed.apply_and_erase(target, &self.traced);
        }
        let whole = layout.width.next_multiple_of(8);
        // The patches of a small outline overlap so much that its whole box is less work.
        if whole * layout.height <= 2 * patched {
            placed.apply(target, 0..whole, 0..layout.height);
            return placed.mask.fill(0);
        }
        for LinePart { left, rows, .. } in &self.parts {
            placed.apply(target, *left..left + PATCH, rows.clone());
            rows.clone().for_each(|y| placed.mask[y * layout.stride + left..][..PATCH].fill(0));
        }
    }

    /// Draws `segments` as [`Stroker::stroke`] does, but in whole pixels. The `width` must be a whole number.
    pub fn stroke_unsmoothed(
        &mut self,
        target: &mut Target,
        segments: impl Iterator<Item = Segment>,
        corners: [PixelPoint; 2],
        width: f64,
        paint: Paint,
    ) {
        let reach = width / 2.0 + 0.5;
        let Some((corner, layout)) = self.lay_mask(target, corners, reach + 1.0) else { return };
        // An end goes to the middle of a pixel if the line is an odd number of them wide, and else between four.
        let place = |end: PixelPoint| [0, 1].map(|axis| snap(end[axis]) - corner[axis] as f64 + width % 2.0 / 2.0);
        let size = [layout.width as f64, layout.height as f64];
        begin_rows(&mut self.traced, layout);
        let mut traced = |y: usize, columns: &Range<usize>| widen(&mut self.traced[y], columns);
        segments.filter_map(|segment| line::clipped(segment.map(place), size, reach + 1.0)).all(|segment| {
            target.budget.spend(match width {
                1.0 => line::trace_thin(&mut self.mask, layout, segment, &mut traced),
                _ => line::trace_round(&mut self.mask, layout, segment, reach, &mut traced),
            })
        });
        for (row, columns) in self.mask.chunks_mut(layout.stride).zip(&self.traced) {
            row.get_mut(columns.clone()).into_iter().for_each(harden);
        }
        PlacedMask { mask: &mut self.mask, layout, corner, paint }.apply_and_erase(target, &self.traced);
    }

    /// Makes room for a mask of all within `reach` of a box. Returns its first pixel and its layout, unless it is empty.
    #[inline(always)]
    fn lay_mask(
        &mut self,
        target: &Target,
        [low, high]: [PixelPoint; 2],
        reach: f64,
    ) -> Option<([usize; 2], MaskLayout)> {
        let columns = centred(low[0] - reach, high[0] + reach, target.width);
        let rows = centred(low[1] - reach, high[1] + reach, target.height);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        // A patch may start in the last column.
        let layout = MaskLayout { width: columns.len(), height: rows.len(), stride: columns.len() + PATCH };
        let cells = layout.stride * layout.height;
        if self.mask.len() < cells {
            self.mask.resize(cells, 0);
        }
        target.prefetch(&columns, &rows);
        Some(([columns.start, rows.start], layout))
    }

    /// Fills in the mask, as far as the budget goes. Returns the area of all the patches.
    #[inline(always)]
    fn trace(
        &mut self,
        mut segments: impl Iterator<Item = Segment>,
        layout: MaskLayout,
        reach: f64,
        budget: &mut PixelBudget,
    ) -> usize {
        self.parts.clear();
        if reach > line::LONGEST_REACH {
            begin_rows(&mut self.traced, layout);
            let mut traced = |y: usize, columns: &Range<usize>| widen(&mut self.traced[y], columns);
            segments
                .all(|segment| budget.spend(line::trace_round(&mut self.mask, layout, segment, reach, &mut traced)));
            return 0;
        }
        // Cutting up every line before tracing any lets the processor overlap their square roots.
        segments.all(|segment| {
            let before = self.parts.len();
            line::split(segment, reach, layout, &mut self.parts);
            budget.spend((self.parts.len() - before) * PART_COST)
        });
        let mut patched = 0;
        for part in &self.parts {
            part.trace(&mut self.mask, layout.stride);
            patched += PATCH * part.rows.len();
            if !budget.spend(PATCH * part.rows.len() * budget::SOLID) {
                break;
            }
        }
        patched
    }
}

/// Gives each row of a mask a range of columns that is empty, and that [`widen`] replaces.
fn begin_rows(traced: &mut Vec<Range<usize>>, layout: MaskLayout) {
    traced.clear();
    traced.resize(layout.height, Range { start: layout.width, end: 0 });
}

fn widen(range: &mut Range<usize>, more: &Range<usize>) {
    *range = range.start.min(more.start)..range.end.max(more.end);
}

/// A mask, and where it lies on the target.
struct PlacedMask<'a> {
    mask: &'a mut [u8],
    layout: MaskLayout,
    corner: [usize; 2],
    paint: Paint,
}

impl PlacedMask<'_> {
    /// Paints the target through the `traced` columns of each row, and sets those to zero.
    fn apply_and_erase(&mut self, target: &mut Target, traced: &[Range<usize>]) {
        for (y, columns) in traced.iter().enumerate().filter(|(_, columns)| !columns.is_empty()) {
            // Pixels are blended eight at a time.
            self.apply(target, columns.start / 8 * 8..columns.end.next_multiple_of(8), y..y + 1);
            self.mask[y * self.layout.stride..][columns.clone()].fill(0);
        }
    }

    /// Paints the target through a box of the mask.
    #[inline(always)]
    fn apply(&self, target: &mut Target, columns: Range<usize>, rows: Range<usize>) {
        let left = self.corner[0] + columns.start;
        let length = columns.len().min(target.width - left);
        target.budget.spend(length * rows.len() * budget::BLENDED);
        target.mark(left..left + length, self.corner[1] + rows.start..self.corner[1] + rows.end, self.paint);
        for y in rows {
            let pixels = &mut target.pixels[(self.corner[1] + y) * target.stride + left..][..length];
            self.paint.cover_through(pixels, &self.mask[y * self.layout.stride + columns.start..][..length]);
        }
    }
}
