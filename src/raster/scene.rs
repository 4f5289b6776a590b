//! A frame before any effect, and where its light is.

use super::paint::{FULL, NO_AFTERGLOW, Paint, RGB};
use super::quad::{Channels, Quad, Shares, any_bits};
use super::target::{DrawnTiles, Target};
use super::tiles::{TILE, TileSpan, Tiles};
use crate::model::color::Color;

/// The pixels in a [`PixelRun`].
pub const RUN: usize = TILE;

/// One row of a tile. Effects skip runs that have no light.
pub type PixelRun = [Quad; RUN / 4];

/// Pixels as [`super::paint`] describes them.
#[derive(Default)]
pub struct SceneBuffer {
    /// Row by row. Those past the width hold the background.
    pub runs: Vec<PixelRun>,
    /// Runs from one row to the next.
    pub stride: usize,
    pub height: usize,
    drawn: DrawnTiles,
    /// For each run, whether it gives off light. All false until [`SceneBuffer::find_light`].
    pub lit: Vec<bool>,
    /// The tiles that hold those runs.
    pub lit_tiles: Tiles,
    /// How much of the scene is light that leaves an afterglow, from 0 to 1.
    pub crowding: f32,
    width: usize,
    background: u32,
}

impl SceneBuffer {
    /// Makes it an empty black scene of this size.
    pub fn reset(&mut self, width: usize, height: usize) {
        // Rows a power of two apart would compete for the same few lines of the processor's cache.
        let stride = width.div_ceil(RUN) | 1;
        let (runs, lit) = (vec![PixelRun::default(); stride * height], vec![false; stride * height]);
        *self = Self { runs, stride, height, lit, width, ..Self::default() };
        for tiles in [&mut self.drawn.matte, &mut self.drawn.lit, &mut self.lit_tiles] {
            tiles.reset(width, height);
        }
    }

    /// Fills the scene with `background`, and marks the tiles that this changes in `erased`.
    pub fn erase(&mut self, background: Color, erased: &mut Tiles) {
        let background = Paint::matte(background).over(0, FULL);
        if std::mem::replace(&mut self.background, background) != background {
            self.drawn.matte.mark_all();
        }
        self.drawn.matte.add(&self.drawn.lit, 0);
        for span in self.drawn.matte.spans() {
            for y in span.pixel_rows(self.height) {
                self.runs[y * self.stride..][span.columns.clone()].fill([Quad::splat(background); _]);
            }
        }
        self.mark_drawn(erased);
        self.drawn.matte.clear();
        self.drawn.lit.clear();
        self.forget_light();
    }

    /// Marks the tiles that may hold something other than the background.
    pub fn mark_drawn(&self, tiles: &mut Tiles) {
        tiles.add(&self.drawn.matte, 0);
        tiles.add(&self.drawn.lit, 0);
    }

    /// The scene as something to draw on.
    pub fn target(&mut self) -> Target<'_> {
        let pixels = bytemuck::cast_slice_mut(&mut self.runs);
        Target::new(pixels, self.stride * RUN, [self.width, self.height], &mut self.drawn)
    }

    /// Undoes [`SceneBuffer::find_light`].
    pub fn forget_light(&mut self) {
        self.lit.fill(false);
        self.lit_tiles.clear();
    }

    /// Fills in `lit`, `lit_tiles` and `crowding`.
    pub fn find_light(&mut self) {
        let mut total = 0u64;
        for span in self.drawn.lit.spans() {
            let mut sums = Quad::splat(0);
            for y in span.pixel_rows(self.height) {
                let runs = &self.runs[y * self.stride..][span.columns.clone()];
                for (lit, &[a, b, c, d]) in self.lit[y * self.stride + span.columns.start..].iter_mut().zip(runs) {
                    // A quarter of the pixels is a large enough sample.
                    sums += lingering(a) >> 24;
                    *lit = any_bits((a | b | c | d) >> 24);
                }
            }
            total += u64::from(sums.to_array().iter().sum::<u32>());
            mark_flagged(&mut self.lit_tiles, &span, &self.lit, self.stride);
        }
        self.crowding = total as f32 / (255 * 4 * self.runs.len()) as f32;
    }
}

/// Marks each tile of `span` in which a run's flag is set. `flags` has one for each run of a scene.
pub fn mark_flagged(tiles: &mut Tiles, span: &TileSpan, flags: &[bool], stride: usize) {
    for column in span.columns.clone() {
        if span.pixel_rows(flags.len() / stride).any(|y| flags[y * stride + column]) {
            tiles.mark(column..column + 1, span.row..span.row + 1);
        }
    }
}

/// The light that four pixels give off, times `strength` 256ths.
#[inline(always)]
pub fn light_of(quad: Quad, strength: u32) -> Quad {
    Channels::of(quad & Quad::splat(RGB)).scaled(Shares::of_top_bytes(quad, strength))
}

/// Four pixels, with those whose light leaves no afterglow made black.
#[inline(always)]
pub fn lingering(quad: Quad) -> Quad {
    quad & (quad & Quad::splat(NO_AFTERGLOW)).simd_eq(Quad::splat(0))
}
