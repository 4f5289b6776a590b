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
    /// For each pixel of the picture, its place in `edges`. It is never cleared, so the entry there may be another's.
    places: Vec<u32>,
    edges: Vec<EdgePixel>,
}

#[derive(Clone, Copy)]
struct EdgePixel {
    /// Its index in the picture.
    index: u32,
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
        self.edges.clear();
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
        let fresh = EdgePixel { index: index as u32, under: *pixel, painted: *pixel, covered: 0, sum: 0 };
        if self.edges.get(self.places[index] as usize).is_none_or(|edge| edge.index != fresh.index) {
            self.places[index] = self.edges.len() as u32;
            self.edges.push(fresh);
        }
        let edge = &mut self.edges[self.places[index] as usize];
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
