//! A list's lights, and darkening a picture by them.
//!
//! Lights are soft, so on a large picture they are summed at *nodes* a few pixels apart, and blended between those.
//! This has nothing to do with the glow of lines.

use std::ops::Range;

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::line::Segment;
use super::paint::FULL;
use super::quad::{Channels, Quad, Shares};
use super::target::{PixelPoint, Target, centred};
use super::view::PixelRect;
use super::{budget, polygon};
use crate::model::color::Color;

/// The nodes that are worked on at once.
const GROUP: usize = 8;
/// The most nodes, unless the picture is pixel art.
const MOST_NODES: usize = 140_000;

/// One light, in the pixels of the view.
pub struct Light<Edges> {
    pub at: PixelPoint,
    pub radius: f64,
    pub color: Color,
    /// The outline that it is cut to.
    pub cut: Option<Edges>,
    /// The pixels that it is confined to.
    pub clip: PixelRect,
}

/// How much light falls on each part of a view.
#[derive(Default)]
pub struct Lighting {
    /// Pixels from one node to the next: 1, or a multiple of 4.
    spacing: usize,
    pixel_art: bool,
    /// Groups of nodes from one row to the next.
    stride: usize,
    /// The red, green and blue of each group, in 65,535ths.
    sums: Vec<[u16x8; 3]>,
}

impl Lighting {
    /// Makes it a view of this many pixels with no lights.
    pub fn reset(&mut self, [width, height]: [usize; 2], pixel_art: bool) {
        let few_enough = |spacing: &usize| pixel_art || width * height <= MOST_NODES * spacing * spacing;
        self.spacing = [1, 4, 8, 16, 32].into_iter().find(few_enough).unwrap_or(64);
        self.pixel_art = pixel_art;
        // The last pixels lie between two nodes too.
        self.stride = (width / self.spacing + 2).div_ceil(GROUP);
        self.sums.clear();
        self.sums.resize(self.stride * (height / self.spacing + 2), [u16x8::splat(0); 3]);
    }

    /// Adds a light, and returns the cost. Once that passes `most`, its cut is left unfinished.
    pub fn add(&mut self, light: Light<impl Iterator<Item = Segment>>, most: usize) -> usize {
        let spacing = self.spacing;
        // In these units, the middle of the square at a whole place is a node.
        let in_nodes = |at: PixelPoint| at.map(|at| (at - 0.5) / spacing as f64 + 0.5);
        let (at, radius) = (in_nodes(light.at), light.radius / spacing as f64);
        let reached = |axis: usize, clip: Range<usize>| {
            let lit = centred(at[axis] - radius, at[axis] + radius, (clip.end - 1).div_ceil(spacing) + 1);
            lit.start.max(clip.start / spacing)..lit.end
        };
        let (columns, rows) = (reached(0, light.clip.columns()), reached(1, light.clip.rows()));
        if columns.is_empty() || rows.is_empty() || radius <= 0.0 {
            return budget::SETUP;
        }
        let groups = columns.start / GROUP..columns.end.div_ceil(GROUP);
        let (left, width) = (groups.start * GROUP, groups.len() * GROUP);
        let mut cost = rows.len() * (budget::SETUP + width * budget::SOLID);
        let mask = light.cut.map(|edges| {
            let placed = |end: PixelPoint| [in_nodes(end)[0] - left as f64, in_nodes(end)[1] - rows.start as f64];
            let (mut mask, work) = polygon::coverage(edges.map(|edge| edge.map(placed)), [width, rows.len()], most);
            cost += work;
            if self.pixel_art {
                polygon::harden(&mut mask);
            }
            mask
        });

        // A light's strength is the square of one less the square of the distance, as a share of the radius.
        let squared = |node: usize, axis: usize| (((node as f64 + 0.5 - at[axis]) / radius).powi(2) * 65_535.0) as u16;
        let across = |x: usize| if columns.contains(&x) { squared(x, 0) } else { u16::MAX };
        let across: Vec<u16> = (left..left + width).map(across).collect();
        let Color([red, green, blue, alpha]) = light.color;
        let color =
            [red, green, blue].map(|part| u16x8::splat((u32::from(part) * u32::from(alpha) * 257 / 255) as u16));
        for (row, y) in rows.enumerate() {
            let down = u16x8::splat(u16::MAX - squared(y, 1));
            let mask = mask.as_ref().map(|mask| mask[row * width..].as_chunks::<GROUP>().0);
            let sums = &mut self.sums[y * self.stride..][groups.clone()];
            for (index, (sums, &across)) in sums.iter_mut().zip(across.as_chunks().0).enumerate() {
                let nearness = down.saturating_sub(u16x8::from_array(across));
                let mut strength = nearness.mul_keep_high(nearness);
                if let Some(mask) = mask {
                    let shares = u16x8::from_u8x16_low(cast::<_, u8x16>([mask[index], [0; GROUP]]));
                    strength = strength.mul_keep_high(shares * u16x8::splat(257));
                }
                *sums = [0, 1, 2].map(|part| sums[part].saturating_add(strength.mul_keep_high(color[part])));
            }
        }
        cost
    }

    /// Multiplies `target`, whose first pixel is at `corner` of the view, by `ambient` plus the lights.
    pub fn darken(&self, target: &mut Target, corner: [usize; 2], ambient: Color) {
        let (width, height, spacing) = (target.width, target.height, self.spacing);
        if !target.budget.spend(height * (budget::SETUP + self.stride * GROUP * spacing * budget::BLENDED)) {
            return;
        }
        target.mark_all();
        let Color([red, green, blue, _]) = Color::WHITE.mixed(ambient);
        let ambient = [red, green, blue].map(|part| u16x8::splat(u16::from(part) << 8));
        let (mut nodes, mut above, mut below) = (Vec::new(), Vec::new(), Vec::new());
        for y in 0..height {
            let (row, phase) = ((corner[1] + y) / spacing, (corner[1] + y) % spacing);
            if spacing == 1 {
                self.factors(row, ambient, &mut nodes);
                multiply(target.row(y), &nodes[corner[0]..], &nodes[corner[0]..], 0);
                continue;
            }
            if y == 0 {
                self.factors(row, ambient, &mut nodes);
                spread_out(&nodes, spacing, &mut below);
            }
            if y == 0 || phase == 0 {
                std::mem::swap(&mut above, &mut below);
                self.factors(row + 1, ambient, &mut nodes);
                spread_out(&nodes, spacing, &mut below);
            }
            let down = FULL * phase as u32 / spacing as u32;
            multiply(&mut target.row(y)[..width], &above[corner[0]..], &below[corner[0]..], down);
        }
    }

    /// What each node of a row multiplies a pixel by, as a pixel.
    fn factors(&self, row: usize, ambient: [u16x8; 3], nodes: &mut Vec<u32>) {
        // `multiply` reads whole quads.
        nodes.resize(self.stride * GROUP + 4, 0);
        for (nodes, sums) in nodes.as_chunks_mut::<GROUP>().0.iter_mut().zip(&self.sums[row * self.stride..]) {
            let [red, green, blue] = [0, 1, 2].map(|part| sums[part].saturating_add(ambient[part]));
            let (high, low): (u16x8, u16x8) = (red >> 8, green & u16x8::splat(0xff00) | blue >> 8);
            let (high, low) = (high.to_array(), low.to_array());
            *nodes = std::array::from_fn(|index| 0xff00_0000 | u32::from(high[index]) << 16 | u32::from(low[index]));
        }
    }
}

/// Blends between `nodes` that are `spacing` pixels apart, to give a factor for each pixel.
fn spread_out(nodes: &[u32], spacing: usize, pixels: &mut Vec<u32>) {
    pixels.resize((nodes.len() - 1) * spacing, 0);
    for start in (0..spacing).step_by(4) {
        let shares = Shares::each([0, 1, 2, 3].map(|lane| FULL * (start + lane) as u32 / spacing as u32));
        for (pixels, pair) in pixels.chunks_exact_mut(spacing).zip(nodes.windows(2)) {
            let blended = Channels::of(Quad::splat(pair[1])).over(Quad::splat(pair[0]), shares);
            pixels[start..start + 4].copy_from_slice(&blended.to_array());
        }
    }
}

/// Multiplies a row by the factors that lie `down` 256ths of the way from `above` to `below`.
#[inline]
fn multiply(row: &mut [u32], above: &[u32], below: &[u32], down: u32) {
    let darkened = |pixels: [u32; 4], (&above, &below): (&[u32; 4], &[u32; 4])| -> [u32; 4] {
        let factors = Channels::of(cast(below)).over(cast(above), Shares::all(down));
        cast(Channels::of(cast(pixels)).times(Channels::of(factors)).quad())
    };
    let (quads, rest) = row.as_chunks_mut::<4>();
    let factors = || above.as_chunks().0.iter().zip(below.as_chunks().0);
    quads.iter_mut().zip(factors()).for_each(|(pixels, factors)| *pixels = darkened(*pixels, factors));
    if let Some(factors) = factors().nth(quads.len()) {
        let last = darkened(std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)), factors);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}
