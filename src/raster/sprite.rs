//! Pictures, scaled without smoothing.

use super::budget;
use super::ink::Ink;
use super::quad::Quad;
use super::surface::{Spot, Surface, centred};
use crate::model::display::Image;

/// Stretches `image` from the corner `from` to the corner `to`, multiplied by `tint`.
pub fn draw(surface: &mut Surface, image: &Image, [from, to]: [Spot; 2], tint: Ink) {
    let (width, height) = (image.width as usize, image.height as usize);
    let texels = image.rgba.as_chunks::<4>().0;
    let covered = |axis: usize, limit| centred(from[axis].min(to[axis]), from[axis].max(to[axis]), limit);
    let (columns, rows) = (covered(0, surface.width), covered(1, surface.height));
    let cost = rows.len() * (budget::SETUP + columns.len() * budget::PLOTTED);
    if width == 0 || height == 0 || texels.len() / width < height || !surface.budget.spend(cost) {
        return;
    }
    let steps = [width as f64 / (to[0] - from[0]), height as f64 / (to[1] - from[1])];
    let source = |axis: usize, pixel: usize| (pixel as f64 + 0.5 - from[axis]) * steps[axis];
    let fixed = |texels: f64| (texels * (1u64 << 32) as f64) as i64;
    let (first, step) = (fixed(source(0, columns.start)), fixed(steps[0]));
    for y in rows {
        let texels = &texels[(source(1, y) as usize).min(height - 1) * width..][..width];
        let mut x = first;
        let mut next = || {
            let rgba = texels[((x.max(0) >> 32) as usize).min(width - 1)];
            x = x.wrapping_add(step);
            u32::from_be_bytes(rgba).rotate_right(8)
        };
        let (quads, rest) = surface.row(y)[columns.clone()].as_chunks_mut();
        for quad in quads {
            tint.cover_with(quad, Quad::from_array([next(), next(), next(), next()]));
        }
        for pixel in rest {
            let mut quad = [*pixel; 4];
            tint.cover_with(&mut quad, Quad::splat(next()));
            *pixel = quad[0];
        }
    }
}
