//! Showing a small picture at another size, without smoothing.

use std::ops::Range;

/// A picture that is stretched over a box of pixels.
pub struct Enlargement<'a> {
    /// Row by row.
    pub pixels: &'a [u32],
    /// Its own width and height.
    pub from: [usize; 2],
    /// Those of the box.
    pub to: [usize; 2],
}

impl Enlargement<'_> {
    /// The pixels of the box, along an axis, that may show a range of the picture's.
    pub fn covered(&self, range: Range<usize>, axis: usize) -> Range<usize> {
        let (from, to) = (self.from[axis], self.to[axis]);
        range.start * to / from..(range.end * to).div_ceil(from)
    }

    /// Writes some of the box, whose pixels begin `out` and whose rows are `stride` apart.
    pub fn write(&self, columns: Range<usize>, rows: Range<usize>, out: &mut [u32], stride: usize) {
        let source = |at: usize, axis: usize| (2 * at + 1) * self.from[axis] / (2 * self.to[axis]);
        let sources: Vec<usize> = columns.clone().map(|x| source(x, 0)).collect();
        for y in rows.clone() {
            let start = y * stride + columns.start;
            if y > rows.start && source(y, 1) == source(y - 1, 1) {
                out.copy_within(start - stride..start - stride + columns.len(), start);
                continue;
            }
            let row = &self.pixels[source(y, 1) * self.from[0]..];
            out[start..].iter_mut().zip(&sources).for_each(|(pixel, &x)| *pixel = row[x]);
        }
    }
}
