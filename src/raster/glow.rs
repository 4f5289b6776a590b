//! The halo round lines: their light, blurred at a quarter of the resolution and laid back over the picture.

use super::ink::{RUN, bytes, bytes_mut, light_of};

/// Pixels along each side of a cell.
const CELL: usize = 4;
/// Channels in a cell or a pixel. One is always dark.
const CHANNELS: usize = 4;
/// Blurs, each of which reaches twice as far as the one before.
const LEVELS: usize = 5;
/// Dark cells after each row, so that no blur carries light into the next.
const GUTTER: usize = 1 << LEVELS;
/// How much each level adds to the halo at scale 1. Doubling the scale moves each share up a level.
const SHARES: [f32; 3] = [0.55, 0.5, 0.4];
/// The brightest that the halo gets, in 255ths. Crowds of lines would otherwise drown in it.
const CEILING: u16 = 88;

/// The halo of one scene. A cell's channel is the sum of that of its sixteen pixels.
#[derive(Default)]
pub struct Glow {
    /// Channels from one row of cells to the next.
    stride: usize,
    light: Vec<u16>,
    spare: Vec<u16>,
    halo: Vec<u16>,
    /// The rows of `halo` above and below the row of pixels in hand, stretched to the width of the scene.
    above: Vec<u16>,
    below: Vec<u16>,
}

impl Glow {
    /// Works out the halo of a scene that has `scale` pixels to each game pixel.
    pub fn gather(&mut self, scene: &[u32], width: usize, scale: f32) {
        self.shrink(scene, width);
        self.spare.resize(self.light.len(), 0);
        self.halo.clear();
        self.halo.resize(self.light.len(), 0);
        let shift = scale.log2().clamp(-1.0, (LEVELS - SHARES.len()) as f32);
        for level in 0..(SHARES.len() as f32 + shift).ceil() as usize {
            blur(&self.light, &mut self.spare, CHANNELS << level);
            blur(&self.spare, &mut self.light, self.stride << level);
            let nearness = |index: usize| (1.0 - ((index as f32 + shift).max(0.0) - level as f32).abs()).max(0.0);
            let share: f32 = SHARES.iter().enumerate().map(|(index, share)| share * nearness(index)).sum();
            let share = (share * 65536.0) as u16;
            for (halo, &light) in self.halo.iter_mut().zip(&self.light) {
                *halo += high_product(light, share);
            }
        }
        // A parabola that levels out at the ceiling, where the light has reached twice that.
        let knee = 2 * CEILING * (CELL * CELL) as u16;
        let bend = ((1 << 27) / u32::from(knee)) as u16;
        for halo in &mut self.halo {
            let light = (*halo).min(knee);
            *halo = light - high_product(light, high_product(light * 16, bend));
        }
    }

    /// Lays the halo over row `y` of the picture. Rows must come in order, from the top.
    pub fn show(&mut self, row: &mut [u32], y: usize) {
        // A cell's value belongs to its middle, so each pair of rows of cells spans half of both.
        let (lower, phase) = ((y + CELL / 2) / CELL, (y + CELL / 2) % CELL);
        if y == 0 || phase == 0 {
            std::mem::swap(&mut self.above, &mut self.below);
            let start = (lower * self.stride).min(self.halo.len() - self.stride);
            stretch(&self.halo[start..][..row.len().div_ceil(CELL) * CHANNELS], &mut self.below);
        }
        if y == 0 {
            self.above.clone_from(&self.below);
        }
        let down = 2 * phase as u16 + 1;
        for ((channel, &above), &below) in bytes_mut(row).iter_mut().zip(&self.above).zip(&self.below) {
            // The halo takes a share of the room that is left, so bright colours keep their hue.
            let halo = above.wrapping_mul(8 - down).wrapping_add(below.wrapping_mul(down));
            *channel = channel.wrapping_add(high_product(halo, u16::from(!*channel)) as u8);
        }
    }

    /// Sums the scene's light into cells.
    fn shrink(&mut self, scene: &[u32], width: usize) {
        self.stride = (width.next_multiple_of(RUN) / CELL + GUTTER) * CHANNELS;
        self.light.clear();
        self.light.resize((scene.len() / width).div_ceil(CELL) * self.stride, 0);
        for (rows, cells) in scene.chunks(CELL * width).zip(self.light.chunks_exact_mut(self.stride)) {
            for (start, cells) in (0..width).step_by(RUN).zip(cells.as_chunks_mut::<{ RUN / CELL * CHANNELS }>().0) {
                let mut columns = [0u16; RUN * CHANNELS];
                let mut lit = false;
                for row in rows.chunks_exact(width) {
                    let Some(light) = light_of(&row[start..width.min(start + RUN)], 0) else { continue };
                    columns.iter_mut().zip(bytes(&light)).for_each(|(sum, &light)| *sum += u16::from(light));
                    lit = true;
                }
                if lit {
                    // No channel's sum carries into the next, so four are added as one number.
                    let columns: [[u64; CELL]; RUN / CELL] = bytemuck::cast(columns);
                    *cells = bytemuck::cast(columns.map(|cell| cell.iter().sum::<u64>()));
                }
            }
        }
    }
}

/// `a` times `b` 65,536ths.
#[inline(always)]
fn high_product(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

/// Mixes each value with those `gap` before and after it. Beyond the ends it is dark.
fn blur(from: &[u16], to: &mut [u16], gap: usize) {
    let inner = gap.min(from.len())..from.len().saturating_sub(gap).max(gap.min(from.len()));
    let at = |index: usize| from.get(index).copied().unwrap_or(0);
    for index in (0..inner.start).chain(inner.end..from.len()) {
        to[index] = (at(index.wrapping_sub(gap)) + 2 * at(index) + at(index + gap)) / 4;
    }
    let neighbours = from.iter().zip(from.get(2 * gap..).unwrap_or(&[]));
    for ((to, &middle), (&before, &after)) in to[inner.clone()].iter_mut().zip(&from[inner]).zip(neighbours) {
        *to = (before + 2 * middle + after) / 4;
    }
}

/// Turns a row of cells into a row of pixels, whose channels are in 8,192ths.
fn stretch(cells: &[u16], pixels: &mut Vec<u16>) {
    pixels.resize(cells.len() * CELL, 0);
    let cells = cells.as_chunks::<CHANNELS>().0;
    // No channel carries into the next, so four are mixed as one number.
    let cell = |index: usize| bytemuck::cast::<_, u64>(cells[index.min(cells.len() - 1)]);
    let mix = |own: u64, share: u64, other: u64| ((own * share + other * (8 - share)) >> 2) & 0x3fff_3fff_3fff_3fff;
    for (index, pixels) in pixels.as_chunks_mut::<{ CELL * CHANNELS }>().0.iter_mut().enumerate() {
        let (left, own, right) = (cell(index.saturating_sub(1)), cell(index), cell(index + 1));
        *pixels = bytemuck::cast([mix(own, 5, left), mix(own, 7, left), mix(own, 7, right), mix(own, 5, right)]);
    }
}
