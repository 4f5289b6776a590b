//! Outlines. All of one is gathered in a mask and then inked, so no pixel is inked twice where its lines meet.

use std::ops::Range;

use super::budget::{self, Budget};
use super::ink::Ink;
use super::line::{self, Grid, PATCH, Segment, Stretch};
use super::surface::{Spot, Surface, centred};

/// The pixels of the largest box that is worth fetching ahead.
const SMALL: usize = 4096;
/// What a stretch takes from the budget besides its pixels. It also bounds the memory that they take.
const STRETCH_COST: usize = 3 * budget::SETUP;

/// Draws outlines, and keeps the memory for doing so.
#[derive(Default)]
pub struct Pen {
    /// The outline's coverage of each pixel of the box round it, in 255ths. All zero between outlines.
    mask: Vec<u8>,
    stretches: Vec<Stretch>,
}

impl Pen {
    /// Draws `segments`, which lie between the corners `low` and `high`, as one figure.
    pub fn stroke(
        &mut self,
        surface: &mut Surface,
        segments: impl Iterator<Item = Segment>,
        [low, high]: [Spot; 2],
        width: f64,
        ink: Ink,
    ) {
        let reach = width / 2.0 + 0.5;
        let columns = centred(low[0] - reach, high[0] + reach, surface.width);
        let rows = centred(low[1] - reach, high[1] + reach, surface.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // A patch may start in the last column.
        let grid = Grid { width: columns.len(), height: rows.len(), stride: columns.len() + PATCH };
        let cells = grid.stride * grid.height;
        if self.mask.len() < cells {
            self.mask.resize(cells, 0);
        }
        if cells <= SMALL {
            fetch(surface, &columns, rows.clone());
        }

        let (left, top) = (columns.start as f64, rows.start as f64);
        let size = [grid.width as f64, grid.height as f64];
        let segments = segments.map(|[from, to]| [[from[0] - left, from[1] - top], [to[0] - left, to[1] - top]]);
        let visible = segments.filter_map(|segment| line::clipped(segment, size, reach));
        let patched = self.trace(visible, grid, reach, &mut surface.budget);

        let stencil = Stencil { mask: &mut self.mask[..cells], grid, corner: [columns.start, rows.start], ink };
        let whole = grid.width.next_multiple_of(8);
        // The patches of a small outline overlap so much that its whole box is less work.
        if reach > line::LONGEST_REACH || whole * grid.height <= 2 * patched {
            stencil.press(surface, 0..whole, 0..grid.height);
            return stencil.mask.fill(0);
        }
        for Stretch { left, rows, .. } in &self.stretches {
            stencil.press(surface, *left..left + PATCH, rows.clone());
            rows.clone().for_each(|y| stencil.mask[y * grid.stride + left..][..PATCH].fill(0));
        }
    }

    /// Fills in the mask, as far as the budget goes. Returns the area of all the patches.
    #[inline(always)]
    fn trace(
        &mut self,
        mut segments: impl Iterator<Item = Segment>,
        grid: Grid,
        reach: f64,
        budget: &mut Budget,
    ) -> usize {
        self.stretches.clear();
        if reach > line::LONGEST_REACH {
            segments.all(|segment| budget.spend(line::trace_round(&mut self.mask, grid, segment, reach)));
            return 0;
        }
        // Cutting up every line before tracing any lets the processor overlap their square roots.
        segments.all(|segment| {
            let before = self.stretches.len();
            line::chop(segment, reach, grid, &mut self.stretches);
            budget.spend((self.stretches.len() - before) * STRETCH_COST)
        });
        let mut patched = 0;
        for stretch in &self.stretches {
            stretch.trace(&mut self.mask, grid.stride);
            patched += PATCH * stretch.rows.len();
            if !budget.spend(PATCH * stretch.rows.len() * budget::SOLID) {
                break;
            }
        }
        patched
    }
}

/// A mask, and where it lies on the surface.
struct Stencil<'a> {
    mask: &'a mut [u8],
    grid: Grid,
    corner: [usize; 2],
    ink: Ink,
}

impl Stencil<'_> {
    /// Inks the surface through a box of the mask.
    #[inline(always)]
    fn press(&self, surface: &mut Surface, columns: Range<usize>, rows: Range<usize>) {
        let left = self.corner[0] + columns.start;
        let length = columns.len().min(surface.width - left);
        surface.budget.spend(length * rows.len() * budget::BLENDED);
        for y in rows {
            let pixels = &mut surface.pixels[(self.corner[1] + y) * surface.stride + left..][..length];
            self.ink.cover_through(pixels, &self.mask[y * self.grid.stride + columns.start..][..length]);
        }
    }
}

/// Reads both ends of each row, so that the box comes into the cache all at once instead of a row at a time.
#[inline(always)]
fn fetch(surface: &Surface, columns: &Range<usize>, rows: Range<usize>) {
    let ends = |y: usize| {
        surface.pixels[y * surface.stride + columns.start] | surface.pixels[y * surface.stride + columns.end - 1]
    };
    std::hint::black_box(rows.fold(0, |all, y| all | ends(y)));
}
