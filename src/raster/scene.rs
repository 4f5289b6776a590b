//! A frame before any effect, and where its light is.

use super::ink::{FLEETING, FULL, Ink, RGB};
use super::quad::{Channels, Quad, Shares, any_bits};
use super::surface::Surface;
use crate::model::color::Color;

/// The pixels in a [`Run`].
pub const RUN: usize = 16;

/// Pixels side by side. Effects skip runs that have no light.
pub type Run = [Quad; RUN / 4];

/// Pixels as [`super::ink`] describes them.
#[derive(Default)]
pub struct Scene {
    /// Row by row. Those past the width hold the background.
    pub runs: Vec<Run>,
    /// Runs from one row to the next.
    pub stride: usize,
    /// For each run, whether it gives off light. Empty until [`Scene::find_light`].
    pub lit: Vec<bool>,
    /// How much of the scene is light that lingers, from 0 to 1.
    pub crowding: f32,
}

impl Scene {
    /// Starts a frame.
    pub fn blank(&mut self, width: usize, height: usize, background: Color) -> Surface<'_> {
        // Rows a power of two apart would compete for the same few lines of the processor's cache.
        self.stride = width.div_ceil(RUN) | 1;
        self.lit.clear();
        self.runs.clear();
        self.runs.resize(self.stride * height, [Quad::splat(Ink::matte(background).over(0, FULL)); _]);
        Surface::new(bytemuck::cast_slice_mut(&mut self.runs), self.stride * RUN, width, height)
    }

    pub fn find_light(&mut self) {
        let mut total = 0u64;
        self.lit.clear();
        for row in self.runs.chunks_exact(self.stride) {
            let mut sums = Quad::splat(0);
            self.lit.extend(row.iter().map(|&[a, b, c, d]| {
                // A quarter of the pixels is sample enough.
                sums += lingering(a) >> 24;
                any_bits((a | b | c | d) >> 24)
            }));
            total += u64::from(sums.to_array().iter().sum::<u32>());
        }
        self.crowding = total as f32 / (255 * 4 * self.runs.len()) as f32;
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
    quad & (quad & Quad::splat(FLEETING)).simd_eq(Quad::splat(0))
}
