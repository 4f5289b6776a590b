//! Sets of square tiles. They record where something was drawn, so that the rest of a picture costs nothing.

use std::ops::Range;

use super::view::PixelRect;

/// Pixels along each side of a tile.
pub const TILE: usize = 16;

/// Which tiles of a picture are marked.
#[derive(Clone, Debug, Default)]
pub struct Tiles {
    columns: usize,
    rows: usize,
    marked: Vec<bool>,
}

/// Marked tiles side by side.
#[derive(Clone, Debug)]
pub struct TileSpan {
    pub row: usize,
    pub columns: Range<usize>,
}

impl TileSpan {
    /// Its rows of pixels, in a picture `height` pixels high.
    pub fn pixel_rows(&self, height: usize) -> Range<usize> {
        self.row * TILE..height.min((self.row + 1) * TILE)
    }

    /// Its columns of pixels, in a picture `width` pixels wide.
    pub fn pixel_columns(&self, width: usize) -> Range<usize> {
        width.min(self.columns.start * TILE)..width.min(self.columns.end * TILE)
    }
}

impl Tiles {
    /// Makes it the empty set for a picture of this many pixels.
    pub fn reset(&mut self, width: usize, height: usize) {
        (self.columns, self.rows) = (width.div_ceil(TILE), height.div_ceil(TILE));
        self.marked.clear();
        self.marked.resize(self.columns * self.rows, false);
    }

    pub fn clear(&mut self) {
        self.marked.fill(false);
    }

    pub fn mark_all(&mut self) {
        self.marked.fill(true);
    }

    /// Marks the tiles that hold a box of pixels. Any part outside the picture is ignored.
    #[inline]
    pub fn mark_pixels(&mut self, columns: Range<usize>, rows: Range<usize>) {
        if !columns.is_empty() && !rows.is_empty() {
            self.mark(columns.start / TILE..columns.end.div_ceil(TILE), rows.start / TILE..rows.end.div_ceil(TILE));
        }
    }

    /// Marks a box of tiles. Any part outside the picture is ignored.
    #[inline]
    pub fn mark(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let end = columns.end.min(self.columns);
        if columns.start >= end {
            return;
        }
        for row in rows.start..rows.end.min(self.rows) {
            match &mut self.marked[row * self.columns..][columns.start..end] {
                // Most figures are small, and these cases save a call to `memset`.
                [only] => *only = true,
                [first, second] => (*first, *second) = (true, true),
                tiles => tiles.fill(true),
            }
        }
    }

    /// Marks the tiles of `other`, and all within `distance` tiles of them.
    pub fn add(&mut self, other: &Self, distance: usize) {
        for TileSpan { row, columns } in other.spans() {
            let around = |range: Range<usize>| range.start.saturating_sub(distance)..range.end + distance;
            self.mark(around(columns), around(row..row + 1));
        }
    }

    /// The marked tiles, from the top.
    pub fn spans(&self) -> impl Iterator<Item = TileSpan> {
        self.marked.chunks_exact(self.columns.max(1)).enumerate().flat_map(|(row, tiles)| {
            let mut end = 0;
            std::iter::from_fn(move || {
                let start = end + tiles[end..].iter().position(|&marked| marked)?;
                end = start + tiles[start..].iter().take_while(|&&marked| marked).count();
                Some(TileSpan { row, columns: start..end })
            })
        })
    }

    /// A few boxes that do not overlap and cover the marked tiles, in a picture of this many pixels. They also cover
    /// narrow gaps, since each box costs a request to the desktop.
    pub fn covering_boxes(&self, width: usize, height: usize) -> Vec<PixelRect> {
        const BAND: usize = 2;
        const NARROW_GAP: usize = 4 * TILE;
        let mut bands = Self::default();
        bands.reset(width, height.div_ceil(BAND));
        self.spans().for_each(|span| bands.mark(span.columns, span.row / BAND..span.row / BAND + 1));
        let mut boxes: Vec<PixelRect> = Vec::new();
        for span in bands.spans() {
            let (columns, top) = (span.pixel_columns(width), span.row * BAND * TILE);
            let height = (height - top).min(BAND * TILE);
            match boxes.last_mut() {
                Some(last) if last.top == top && columns.start <= last.columns().end + NARROW_GAP => {
                    last.width = columns.end - last.left;
                }
                _ => boxes.push(PixelRect { left: columns.start, top, width: columns.len(), height }),
            }
        }
        boxes.dedup_by(|below, above| {
            let continues = below.columns() == above.columns() && below.top == above.rows().end;
            above.height += if continues { below.height } else { 0 };
            continues
        });
        boxes
    }
}
