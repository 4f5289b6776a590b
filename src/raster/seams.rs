//! Smooth edges that leave no seam where two solids meet.
//!
//! Two solids that each cover half a pixel would, painted one over the other, leave a quarter of the background showing.
//! So each partly covered pixel is remembered, and the next solid is taken to cover the part that is still free.

use super::paint::{FULL, NO_AFTERGLOW, Paint};
use super::target::Target;

/// How many 256ths the shares of a pixel may be out by, through rounding, and still make a whole.
const SLACK: u32 = 3;

/// The partly covered pixels of one list.
#[derive(Default)]
pub struct Seams {
    /// For each pixel of the picture, `forgotten` plus its place in `edges`, counting from 1.
    places: Vec<u32>,
    /// How many pixels earlier lists had. Counting on from there saves clearing `places` for each list.
    forgotten: u32,
    edges: Vec<EdgePixel>,
}

#[derive(Clone, Copy)]
struct EdgePixel {
    /// What it was before any solid covered a part of it.
    under: u32,
    /// What it was made. If it differs now, something else has been drawn over it.
    painted: u32,
    /// In 256ths.
    covered: u32,
    /// The [`spread`] colour of each covered part times its share, summed.
    sum: u64,
}

impl Seams {
    /// Forgets every pixel.
    pub fn clear(&mut self) {
        self.forgotten += self.edges.len() as u32;
        self.edges.clear();
        if self.forgotten > u32::MAX / 2 {
            *self = Self::default();
        }
    }

    /// Covers `coverage` 256ths of a pixel, but does not mark it or pay for it.
    #[inline]
    pub fn cover(&mut self, target: &mut Target, [x, y]: [usize; 2], paint: Paint, coverage: u32) {
        let index = (target.corner[1] + y) * target.stride + target.corner[0] + x;
        let pixel = &mut target.pixels[y * target.stride + x];
        if coverage == 0 {
            return;
        }
        if coverage >= FULL {
            *pixel = paint.over(*pixel, FULL);
            return;
        }
        if self.places.len() <= index {
            self.places.resize(index + target.stride, 0);
        }
        let fresh = EdgePixel { under: *pixel, painted: *pixel, covered: 0, sum: 0 };
        if self.places[index] <= self.forgotten {
            // Most edges meet no other, so this path is kept short.
            let sum = spread(paint.over(*pixel, FULL)) * u64::from(coverage);
            *pixel = gathered(sum + spread(*pixel) * u64::from(FULL - coverage)) & !NO_AFTERGLOW;
            self.edges.push(EdgePixel { painted: *pixel, covered: coverage, sum, ..fresh });
            self.places[index] = self.forgotten + self.edges.len() as u32;
            return;
        }
        let edge = &mut self.edges[(self.places[index] - self.forgotten - 1) as usize];
        if edge.painted != *pixel || edge.covered == FULL {
            *edge = fresh;
        }
        let free = FULL - edge.covered;
        let share = if edge.covered > 0 && coverage + SLACK >= free { free } else { coverage };
        edge.covered += share;
        edge.sum += spread(paint.over(edge.under, FULL)) * u64::from(share);
        edge.painted = gathered(edge.sum + spread(edge.under) * u64::from(FULL - edge.covered)) & !NO_AFTERGLOW;
        // Parts that come to more than a whole must overlap, so the rest goes on top.
        if coverage > free + SLACK {
            edge.painted = paint.over(edge.painted, coverage - free);
        }
        *pixel = edge.painted;
    }
}

/// The four bytes of a pixel, each with a byte of room above it.
#[inline]
fn spread(pixel: u32) -> u64 {
    u64::from(pixel & 0x00ff_00ff) | u64::from(pixel & 0xff00_ff00) << 24
}

/// A pixel from [`spread`] channels in 256ths.
#[inline]
fn gathered(sum: u64) -> u32 {
    (sum >> 8) as u32 & 0x00ff_00ff | (sum >> 32) as u32 & 0xff00_ff00
}
