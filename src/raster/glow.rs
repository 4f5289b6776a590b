//! The halo round lines: their light, blurred at a quarter of the resolution and laid back over the picture.

use bytemuck::cast;
use wide::u16x8;

use super::ink::FULL;
use super::quad::{halves, joined};
use super::scene::{RUN, Run, Scene, light_of};

/// Pixels along each side of a cell.
const CELL: usize = 4;
/// Blurs, each of which reaches twice as far as the one before.
const LEVELS: usize = 5;
/// Dark cells after each row, so that no blur carries light into the next.
const GUTTER: usize = 1 << LEVELS;
/// Dark rows above and below, as many as the widest blur reaches.
const MARGIN: usize = GUTTER / 2;
/// How much each level adds to the halo at scale 1, each at most one. Doubling the scale moves them up a level.
const SHARES: [f32; 3] = [0.8, 0.85, 0.85];
/// The brightest that the halo gets, in 255ths. Crowds of lines would otherwise drown in it.
const CEILING: u16 = 85;
/// With this share of the scene lit, the halo is halved, or it would be a fog.
const CROWDED: f32 = 0.15;

/// The channels of a square of pixels, each summed. None carries into the next, so they can be added as one number.
type Cell = u64;

/// The halo of one scene.
#[derive(Default)]
pub struct Glow {
    /// Cells from one row to the next. Always even, as they are worked on in pairs.
    stride: usize,
    /// These two have margins.
    light: Vec<Cell>,
    spare: Vec<Cell>,
    halo: Vec<Cell>,
    /// The rows of `halo` above and below the row of pixels in hand, stretched to one cell a pixel.
    above: Vec<[u16x8; RUN / 2]>,
    below: Vec<[u16x8; RUN / 2]>,
    /// For each run, whether either has any light there.
    shines: Vec<bool>,
    /// How far the row in hand is from `above` to `below`, in eighths.
    down: u16,
}

impl Glow {
    /// Works out the halo of a scene that has `scale` pixels to each game pixel.
    pub fn gather(&mut self, scene: &Scene, scale: f32) {
        self.shrink(scene);
        let margin = MARGIN * self.stride;
        let end = self.light.len() - margin;
        self.spare.resize(self.light.len(), 0);
        self.spare[..margin].fill(0);
        self.spare[end..].fill(0);
        self.halo.clear();
        self.halo.resize(end - margin, 0);

        let shift = scale.log2().clamp(-1.0, (LEVELS - SHARES.len()) as f32);
        for level in 0..(SHARES.len() as f32 + shift).ceil() as usize {
            blur(&self.light, &mut self.spare[margin..end], margin, 1 << level);
            blur(&self.spare, &mut self.light[margin..end], margin, self.stride << level);
            let nearness = |index: usize| (1.0 - ((index as f32 + shift).max(0.0) - level as f32).abs()).max(0.0);
            let share: f32 = SHARES.iter().enumerate().map(|(index, share)| share * nearness(index)).sum();
            let share = u16x8::splat((share * 16.0).round() as u16);
            for (halo, light) in pairs_mut(&mut self.halo).iter_mut().zip(pairs(&self.light[margin..])) {
                *halo = cast(cast::<_, u16x8>(*halo) + ((light * share) >> 4));
            }
        }

        // A parabola that levels out at the ceiling, where the light has reached twice that.
        let knee = 2 * CEILING * (CELL * CELL) as u16;
        for halo in pairs_mut(&mut self.halo) {
            let light: u16x8 = cast::<_, u16x8>(*halo).min(u16x8::splat(knee));
            *halo = cast(light - light.mul_keep_high(light * u16x8::splat(32_768 / knee)));
        }
    }

    /// Readies the halo for row `y` of the picture. Rows must come in order, from the top.
    pub fn begin_row(&mut self, y: usize) {
        // A cell's value belongs to its middle, so each pair of rows of cells spans half of both.
        let (lower, phase) = ((y + CELL / 2) / CELL, (y + CELL / 2) % CELL);
        self.down = 2 * phase as u16 + 1;
        if y > 0 && phase > 0 {
            return;
        }
        let row = |index: usize| {
            let start = (index * self.stride).min(self.halo.len() - self.stride);
            &self.halo[start..][..self.stride - GUTTER]
        };
        std::mem::swap(&mut self.above, &mut self.below);
        stretch(row(lower), &mut self.below);
        if y == 0 {
            self.above.clone_from(&self.below);
        }
        let both = row(lower.saturating_sub(1)).chunks_exact(RUN / CELL).zip(row(lower).chunks_exact(RUN / CELL));
        // Light too faint to show is also too faint to matter to the run beside it.
        const VISIBLE: Cell = 0xfff8_fff8_fff8_fff8;
        self.shines.clear();
        self.shines.extend(
            both.map(|(above, below)| above.iter().chain(below).fold(0, |all, cell| all | cell) & VISIBLE != 0),
        );
    }

    /// Lays the halo over run number `column` of the row in hand.
    #[inline(always)]
    pub fn show(&self, run: Run, column: usize) -> Run {
        if !self.shines[column] {
            return run;
        }
        let (above, below) = (&self.above[column], &self.below[column]);
        let (up, down) = (u16x8::splat(8 - self.down), u16x8::splat(self.down));
        // The halo takes a share of the room that is left, so it never clips a bright colour.
        let lit = |pair: u16x8, at: usize| {
            pair + (above[at] * up + below[at] * down).mul_keep_high(pair ^ u16x8::splat(0xff))
        };
        let quad = |index: usize| {
            let [first, last] = halves(run[index]);
            joined([lit(first, 2 * index), lit(last, 2 * index + 1)])
        };
        [quad(0), quad(1), quad(2), quad(3)]
    }

    /// Sums the scene's light into cells.
    fn shrink(&mut self, scene: &Scene) {
        self.stride = scene.stride * RUN / CELL + GUTTER;
        let rows = scene.runs.chunks_exact(scene.stride).zip(scene.lit.chunks_exact(scene.stride));
        self.light.clear();
        self.light.resize((rows.len().div_ceil(CELL) + 2 * MARGIN) * self.stride, 0);
        let strength = (FULL as f32 / (1.0 + (scene.crowding / CROWDED).powi(2))) as u32;
        for (y, (runs, lit)) in rows.enumerate() {
            let cells = self.light[(MARGIN + y / CELL) * self.stride..].as_chunks_mut::<{ RUN / CELL }>().0;
            for ((run, cells), _) in runs.iter().zip(cells).zip(lit).filter(|(_, lit)| **lit) {
                for (&quad, cell) in run.iter().zip(cells) {
                    let [first, last] = halves(light_of(quad, strength));
                    let [even, odd]: [Cell; 2] = cast(first + last);
                    *cell += even + odd;
                }
            }
        }
    }
}

#[inline(always)]
fn pairs(cells: &[Cell]) -> impl Iterator<Item = u16x8> {
    cells.as_chunks::<2>().0.iter().map(|&pair| cast(pair))
}

#[inline(always)]
fn pairs_mut(cells: &mut [Cell]) -> &mut [[Cell; 2]] {
    cells.as_chunks_mut().0
}

/// Mixes each cell from `start` on with those `gap` before and after it.
fn blur(from: &[Cell], to: &mut [Cell], start: usize, gap: usize) {
    let around = pairs(&from[start - gap..]).zip(pairs(&from[start + gap..]));
    for ((to, own), (before, after)) in pairs_mut(to).iter_mut().zip(pairs(&from[start..])).zip(around) {
        *to = cast((before + own + own + after) >> 2);
    }
}

/// Turns a row of cells into a row of pixels, whose channels are in 8,192ths.
fn stretch(cells: &[Cell], runs: &mut Vec<[u16x8; RUN / 2]>) {
    runs.resize(cells.len() * CELL / RUN, Default::default());
    let twice = |index: usize| -> u16x8 { cast([cells[index.min(cells.len() - 1)]; 2]) };
    let eighths = |first: u16, second: u16| -> u16x8 { cast([[first; 4], [second; 4]]) };
    let (mut left, mut own) = (twice(0), twice(0));
    for (index, pixels) in runs.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
        let right = twice(index + 1);
        *pixels =
            [(left * eighths(3, 1) + own * eighths(5, 7)) >> 2, (own * eighths(7, 5) + right * eighths(1, 3)) >> 2];
        (left, own) = (own, right);
    }
}
