//! The halo round lines: their light, blurred at a quarter of the resolution and laid back over the picture.
//!
//! Only the tiles that light can reach are worked on. Every cell outside them is zero.

use std::ops::Range;

use bytemuck::cast;
use wide::u16x8;

use super::paint::FULL;
use super::quad::{halves, joined};
use super::scene::{PixelRun, RUN, SceneBuffer, light_of};
use super::tiles::{TILE, TileSpan, Tiles};

/// Pixels along each side of a cell.
const CELL: usize = 4;
/// Cells along each side of a tile.
const TILE_CELLS: usize = TILE / CELL;
/// The most blurs. Each reaches twice as far as the one before.
const LEVELS: usize = 5;
/// Spare cells after each row, so that no blur carries light into the next.
const GUTTER: usize = 1 << LEVELS;
/// Dark rows above and below, as many as the widest blur reaches.
const MARGIN: usize = GUTTER / 2;
/// How much each level adds to the halo at scale 1, each at most one. Doubling the scale moves them up a level.
const SHARES: [f32; 3] = [0.8, 0.85, 0.85];
/// The brightest that the halo gets, in 255ths. A brighter one would hide lines that lie close together.
const CEILING: u16 = 85;
/// With this share of the scene lit, the halo is halved, because it would cover the whole picture.
const CROWDED: f32 = 0.15;
/// The bits of a cell that are bright enough to show.
const VISIBLE: Cell = 0xfff8_fff8_fff8_fff8;

/// The channels of a square of pixels, each summed. None carries into the next, so they can be added as one number.
type Cell = u64;

/// The halo of one run of pixels, two pixels to a vector, with channels in 8,192ths.
type RunHalo = [u16x8; RUN / 2];

/// The halo of one scene.
#[derive(Default)]
pub struct Glow {
    /// Cells from one row to the next. Always even, as they are worked on in pairs.
    stride: usize,
    /// Rows of cells, without the margins.
    rows: usize,
    /// The light as it is blurred, with margins.
    light: Vec<Cell>,
    /// The same between a blur across and a blur down.
    spare: Vec<Cell>,
    halo: Vec<Cell>,
    /// The tiles in which those three may be other than zero.
    reached: Tiles,
    /// The tiles in which the halo shows.
    pub tiles: Tiles,
    /// The rows of `halo` above and below the current row of pixels, enlarged to one cell a pixel.
    above: Vec<RunHalo>,
    below: Vec<RunHalo>,
    /// For each run of the current row, whether the halo shows there.
    shines: Vec<bool>,
    /// How far the current row is from `above` to `below`, in eighths.
    down: u16,
}

impl Glow {
    /// Works out the halo of a scene that has `scale` pixels to each game pixel. Every scene must be the same size.
    pub fn gather(&mut self, scene: &SceneBuffer, scale: f32) {
        self.erase(scene);
        if scene.lit_tiles.spans().next().is_none() {
            return;
        }
        self.shrink(scene);
        let shift = scale.log2().clamp(-1.0, (LEVELS - SHARES.len()) as f32);
        for level in 0..(SHARES.len() as f32 + shift).ceil() as usize {
            let nearness = |index: usize| (1.0 - ((index as f32 + shift).max(0.0) - level as f32).abs()).max(0.0);
            let share: f32 = SHARES.iter().enumerate().map(|(index, share)| share * nearness(index)).sum();
            self.reached.add(&scene.lit_tiles, ((2usize << level) - 1).div_ceil(TILE_CELLS));
            // Light that leaves by either side of a row passes through a gutter.
            self.reached.mark(scene.stride..usize::MAX, 0..usize::MAX);
            self.blur(1 << level, (share * 16.0).round() as u16);
        }
        self.limit_brightness(scene.stride);
    }

    /// Readies the halo for the runs in `columns` of row `y`. Call it for the rows of a tile in order, from the top.
    pub fn begin_row(&mut self, y: usize, columns: Range<usize>) {
        // A cell's value belongs to its middle, so each pair of rows of cells spans half of both.
        let (lower, phase) = ((y + CELL / 2) / CELL, (y + CELL / 2) % CELL);
        self.down = 2 * phase as u16 + 1;
        let first = y.is_multiple_of(TILE);
        if !first && phase > 0 {
            return;
        }
        let row = |index: usize| &self.halo[index.min(self.rows - 1) * self.stride..][..self.stride - GUTTER];
        let (upper, lower) = (row(lower.saturating_sub(1)), row(lower));
        std::mem::swap(&mut self.above, &mut self.below);
        for column in columns {
            let cells = column * TILE_CELLS..(column + 1) * TILE_CELLS;
            // Light too faint to show is also too faint to matter to the run beside it.
            let shines = is_visible(&upper[cells.clone()]) | is_visible(&lower[cells]);
            // Where the row before had a halo, it has already enlarged the upper cells.
            let has_upper = std::mem::replace(&mut self.shines[column], shines) && !first;
            if shines {
                enlarge(lower, column, &mut self.below[column]);
                if !has_upper {
                    enlarge(upper, column, &mut self.above[column]);
                }
            }
        }
    }

    /// Lays the halo over run number `column` of the current row.
    #[inline(always)]
    pub fn show(&self, run: PixelRun, column: usize) -> PixelRun {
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

    /// Sets every cell to zero, and makes the cells if this is the first scene.
    fn erase(&mut self, scene: &SceneBuffer) {
        if self.halo.is_empty() {
            (self.stride, self.rows) = (scene.stride * TILE_CELLS + GUTTER, scene.height.div_ceil(CELL));
            self.light = vec![0; (self.rows + 2 * MARGIN) * self.stride];
            self.spare = self.light.clone();
            self.halo = vec![0; self.rows * self.stride];
            self.above = vec![RunHalo::default(); scene.stride];
            self.below = self.above.clone();
            self.shines = vec![false; scene.stride];
        }
        for cells in cell_ranges(&self.reached, self.stride, self.rows) {
            self.light[MARGIN * self.stride..][cells.clone()].fill(0);
            self.spare[MARGIN * self.stride..][cells.clone()].fill(0);
            self.halo[cells].fill(0);
        }
        self.reached.reset(self.stride * CELL, scene.height);
        self.tiles.reset(scene.stride * RUN, scene.height);
    }

    /// Sums the scene's light into cells.
    fn shrink(&mut self, scene: &SceneBuffer) {
        let strength = (FULL as f32 / (1.0 + (scene.crowding / CROWDED).powi(2))) as u32;
        for span in scene.lit_tiles.spans() {
            for y in span.pixel_rows(scene.height) {
                let runs = y * scene.stride + span.columns.start..y * scene.stride + span.columns.end;
                let cells = self.light[(MARGIN + y / CELL) * self.stride..].as_chunks_mut::<TILE_CELLS>().0;
                let runs = scene.runs[runs.clone()].iter().zip(&mut cells[span.columns.start..]).zip(&scene.lit[runs]);
                for ((run, cells), _) in runs.filter(|(_, lit)| **lit) {
                    for (&quads, cells) in run.as_chunks::<2>().0.iter().zip(pairs_mut(cells)) {
                        // Each quad is one row of a cell. Its pixels are summed in pairs, and then the pairs.
                        let [[a, b], [c, d]]: [[Cell; 2]; 2] = quads.map(|quad| {
                            let [first, last] = halves(light_of(quad, strength));
                            cast(first + last)
                        });
                        *cells = cast(cast::<_, u16x8>(*cells) + cast::<_, u16x8>([a, c]) + cast::<_, u16x8>([b, d]));
                    }
                }
            }
        }
    }

    /// Mixes each cell with those `gap` cells away, across and then down, and adds `share` 16ths of it to the halo.
    fn blur(&mut self, gap: usize, share: u16) {
        let (margin, share) = (MARGIN * self.stride, u16x8::splat(share));
        for cells in cell_ranges(&self.reached, self.stride, self.rows) {
            let mixed = mixed(&self.light, margin + cells.start, gap);
            pairs_mut(&mut self.spare[margin..][cells]).zip(mixed).for_each(|(spare, mixed)| *spare = cast(mixed));
        }
        for cells in cell_ranges(&self.reached, self.stride, self.rows) {
            let mixed = mixed(&self.spare, margin + cells.start, gap * self.stride);
            let both = pairs_mut(&mut self.light[margin..][cells.clone()]).zip(pairs_mut(&mut self.halo[cells]));
            for ((light, halo), mixed) in both.zip(mixed) {
                *light = cast(mixed);
                *halo = cast(cast::<_, u16x8>(*halo) + ((mixed * share) >> 4));
            }
        }
    }

    /// Bends the halo's brightness along a parabola that levels out at the ceiling, and finds the tiles where it shows.
    fn limit_brightness(&mut self, columns: usize) {
        let knee = 2 * CEILING * (CELL * CELL) as u16;
        for TileSpan { row, columns: reached } in self.reached.spans() {
            for y in row * TILE_CELLS..self.rows.min((row + 1) * TILE_CELLS) {
                let tiles = self.halo[y * self.stride..].as_chunks_mut::<TILE_CELLS>().0;
                // A cell shows as far as the middle of the cells above and below it.
                let rows = y.saturating_sub(1) / TILE_CELLS..(y + 1) / TILE_CELLS + 1;
                for (column, cells) in tiles.iter_mut().enumerate().take(reached.end.min(columns)).skip(reached.start) {
                    for halo in pairs_mut(cells) {
                        let light: u16x8 = cast::<_, u16x8>(*halo).min(u16x8::splat(knee));
                        *halo = cast(light - light.mul_keep_high(light * u16x8::splat(32_768 / knee)));
                    }
                    if is_visible(cells) {
                        self.tiles.mark(column..column + 1, rows.clone());
                    }
                }
            }
        }
    }
}

/// The indices of the cells in `tiles`, a range for each row of each span.
fn cell_ranges(tiles: &Tiles, stride: usize, rows: usize) -> impl Iterator<Item = Range<usize>> {
    tiles.spans().flat_map(move |TileSpan { row, columns }| {
        let starts = (row * TILE_CELLS..rows.min((row + 1) * TILE_CELLS)).map(move |y| y * stride);
        starts.map(move |start| start + columns.start * TILE_CELLS..start + columns.end * TILE_CELLS)
    })
}

#[inline(always)]
fn is_visible(cells: &[Cell]) -> bool {
    cells.iter().fold(0, |all, cell| all | cell) & VISIBLE != 0
}

#[inline(always)]
fn pairs_mut(cells: &mut [Cell]) -> impl Iterator<Item = &mut [Cell; 2]> {
    cells.as_chunks_mut().0.iter_mut()
}

/// Each pair of cells from `start` on, mixed with those `gap` before and after it.
#[inline(always)]
fn mixed(cells: &[Cell], start: usize, gap: usize) -> impl Iterator<Item = u16x8> {
    let pairs = |start: usize| cells[start..].as_chunks::<2>().0.iter().map(|&pair| cast::<_, u16x8>(pair));
    let around = pairs(start - gap).zip(pairs(start + gap));
    pairs(start).zip(around).map(|(own, (before, after))| (before + own + own + after) >> 2)
}

/// Interpolates a row of cells to the pixels of run number `column`.
#[inline(always)]
fn enlarge(cells: &[Cell], column: usize, run: &mut RunHalo) {
    let twice = |index: usize| -> u16x8 { cast([cells[index.min(cells.len() - 1)]; 2]) };
    let eighths = |first: u16, second: u16| -> u16x8 { cast([[first; 4], [second; 4]]) };
    let start = column * TILE_CELLS;
    let (mut left, mut own) = (twice(start.saturating_sub(1)), twice(start));
    for (index, pixels) in run.as_chunks_mut().0.iter_mut().enumerate() {
        let right = twice(start + index + 1);
        *pixels =
            [(left * eighths(3, 1) + own * eighths(5, 7)) >> 2, (own * eighths(7, 5) + right * eighths(1, 3)) >> 2];
        (left, own) = (own, right);
    }
}
