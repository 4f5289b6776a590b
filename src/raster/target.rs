//! The pixels that a list is drawn on, and filling an upright box of them.

use std::ops::Range;

use super::budget::{self, PixelBudget};
use super::paint::{FULL, Paint};
use super::tiles::Tiles;
use super::view::PixelRect;

/// A place on a target, in its pixels. The wide type keeps every scaled `f32` finite.
pub type PixelPoint = [f64; 2];

/// The area of the largest box that is worth reading into the cache beforehand.
const SMALL_BOX: usize = 4096;

/// The tiles of a picture that have been drawn on.
#[derive(Default)]
pub struct DrawnTiles {
    /// With paint that gives off no light.
    pub matte: Tiles,
    /// With paint that does.
    pub lit: Tiles,
}

/// A box of pixels, at least one each way, and the work that may still be done on it.
pub struct Target<'a> {
    pub pixels: &'a mut [u32],
    /// From one row to the next.
    pub stride: usize,
    pub width: usize,
    pub height: usize,
    pub budget: PixelBudget,
    /// Whoever writes a pixel must [`Target::mark`] it here.
    drawn: &'a mut DrawnTiles,
    /// Where the box lies in the whole picture.
    pub corner: [usize; 2],
}

impl<'a> Target<'a> {
    pub fn new(pixels: &'a mut [u32], stride: usize, [width, height]: [usize; 2], drawn: &'a mut DrawnTiles) -> Self {
        Self { pixels, stride, width, height, budget: PixelBudget::new(width * height), drawn, corner: [0; 2] }
    }

    /// Calls `draw` with the part of this target in `area`, which must not be empty. The two share a budget.
    pub fn inside(&mut self, area: PixelRect, draw: impl FnOnce(&mut Target)) {
        let mut part = Target {
            pixels: &mut self.pixels[area.top * self.stride + area.left..],
            stride: self.stride,
            width: area.width,
            height: area.height,
            budget: self.budget,
            drawn: self.drawn,
            corner: [self.corner[0] + area.left, self.corner[1] + area.top],
        };
        draw(&mut part);
        self.budget = part.budget;
    }

    /// Records that a box of pixels may have been drawn on with `paint`.
    #[inline]
    pub fn mark(&mut self, columns: Range<usize>, rows: Range<usize>, paint: Paint) {
        let [left, top] = self.corner;
        let tiles = if paint.is_lit() { &mut self.drawn.lit } else { &mut self.drawn.matte };
        tiles.mark_pixels(left + columns.start..left + columns.end, top + rows.start..top + rows.end);
    }

    /// Records that any pixel may have changed, though none gives off more light than it did.
    pub fn mark_all(&mut self) {
        let [left, top] = self.corner;
        self.drawn.matte.mark_pixels(left..left + self.width, top..top + self.height);
    }

    /// Reads both ends of each row of a small box, so that it comes into the cache at once instead of row by row.
    #[inline(always)]
    pub fn prefetch(&self, columns: &Range<usize>, rows: &Range<usize>) {
        if !columns.is_empty() && columns.len() * rows.len() <= SMALL_BOX {
            let ends = |start: usize| self.pixels[start + columns.start] | self.pixels[start + columns.end - 1];
            std::hint::black_box(rows.clone().fold(0, |all, y| all | ends(y * self.stride)));
        }
    }

    pub fn size(&self) -> PixelPoint {
        [self.width as f64, self.height as f64]
    }

    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.stride..][..self.width]
    }

    /// Covers part of a row evenly and pays for it, but does not mark it.
    pub fn span(&mut self, y: usize, columns: Range<usize>, paint: Paint, coverage: u32) {
        let cost = if paint.is_opaque() && coverage == FULL { budget::SOLID } else { budget::BLENDED };
        self.budget.spend(budget::SETUP / 4 + columns.len() * cost);
        paint.cover(&mut self.row(y)[columns], coverage);
    }

    /// Fills a box whose corners are whole pixels.
    pub fn fill_box(&mut self, low: PixelPoint, high: PixelPoint, paint: Paint) {
        let (columns, rows) = (touched(low[0], high[0], self.width), touched(low[1], high[1], self.height));
        self.mark(columns.clone(), rows.clone(), paint);
        self.budget.spend(rows.len() * budget::PLOTTED);
        rows.for_each(|y| self.span(y, columns.clone(), paint, FULL));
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

/// The unit vector at `angle`, or None for an angle of zero.
#[inline]
pub fn direction(angle: f32) -> Option<PixelPoint> {
    (angle != 0.0).then(|| {
        let (sine, cosine) = libm::sincosf(angle);
        // An `f32` only comes near a quarter turn. Treating it as exact keeps the rows of a sprite straight.
        [cosine, sine].map(|part| if part.abs() < 1e-6 { 0.0 } else { f64::from(part) })
    })
}

/// `point` turned about the origin, so that the x axis points in `direction`.
#[inline]
pub fn turned([x, y]: PixelPoint, direction: PixelPoint) -> PixelPoint {
    [x * direction[0] - y * direction[1], x * direction[1] + y * direction[0]]
}

/// The corners of the smallest box round `points`.
#[inline]
pub fn bounds(points: &[PixelPoint]) -> [PixelPoint; 2] {
    let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for point in points {
        low = [0, 1].map(|axis| if point[axis] < low[axis] { point[axis] } else { low[axis] });
        high = [0, 1].map(|axis| if point[axis] > high[axis] { point[axis] } else { high[axis] });
    }
    [low, high]
}
