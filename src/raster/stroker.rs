//! Outlines. All of one is gathered in a mask and then painted, so no pixel is painted twice where its lines meet.

use std::ops::Range;

use super::budget::{self, PixelBudget};
use super::line::{self, LinePart, MaskLayout, PATCH, Segment};
use super::paint::Paint;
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
    /// For each row of the mask, the columns that a wide outline reaches.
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
        let columns = centred(low[0] - reach, high[0] + reach, target.width);
        let rows = centred(low[1] - reach, high[1] + reach, target.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // A patch may start in the last column.
        let layout = MaskLayout { width: columns.len(), height: rows.len(), stride: columns.len() + PATCH };
        let cells = layout.stride * layout.height;
        if self.mask.len() < cells {
            self.mask.resize(cells, 0);
        }
        target.prefetch(&columns, &rows);

        let (left, top) = (columns.start as f64, rows.start as f64);
        let size = [layout.width as f64, layout.height as f64];
        let segments = segments.map(|[from, to]| [[from[0] - left, from[1] - top], [to[0] - left, to[1] - top]]);
        let visible = segments.filter_map(|segment| line::clipped(segment, size, reach));
        let patched = self.trace(visible, layout, reach, &mut target.budget);

        let placed = PlacedMask { mask: &mut self.mask[..cells], layout, corner: [columns.start, rows.start], paint };
        if reach > line::LONGEST_REACH {
            for (y, columns) in self.traced.iter().enumerate().filter(|(_, columns)| !columns.is_empty()) {
                // Pixels are blended eight at a time.
                placed.apply(target, columns.start / 8 * 8..columns.end.next_multiple_of(8), y..y + 1);
                placed.mask[y * layout.stride..][columns.clone()].fill(0);
            }
            return;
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
            self.traced.clear();
            self.traced.resize(layout.height, Range { start: layout.width, end: 0 });
            let mut widen = |y: usize, columns: &Range<usize>| {
                self.traced[y] = self.traced[y].start.min(columns.start)..self.traced[y].end.max(columns.end);
            };
            segments.all(|segment| budget.spend(line::trace_round(&mut self.mask, layout, segment, reach, &mut widen)));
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

/// A mask, and where it lies on the target.
struct PlacedMask<'a> {
    mask: &'a mut [u8],
    layout: MaskLayout,
    corner: [usize; 2],
    paint: Paint,
}

impl PlacedMask<'_> {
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
