//! Pictures, scaled without smoothing.

use super::budget;
use super::ink::{FULL, Ink};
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
        for pixel in &mut surface.row(y)[columns.clone()] {
            let texel = texels[((x.max(0) >> 32) as usize).min(width - 1)];
            if texel[3] > 0 {
                *pixel = tint.tinted(texel).over(*pixel, FULL);
            }
            x = x.wrapping_add(step);
        }
    }
}
