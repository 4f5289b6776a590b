//! Lines of text. Small glyphs are fitted to the pixel grid, which keeps them sharp.

use std::collections::HashMap;

use super::budget;
use super::font::{BASELINE, BODY, FONT, MEANLINE, Piece};
use super::ink::{FLEETING, Ink, widened};
use super::line::{Grid, Segment, trace_round};
use super::surface::{Spot, Surface, bounds, touched};
use crate::model::display::{ADVANCE, Align, LINE_HEIGHT};

/// Capitals of these heights in pixels are fitted to the grid. Larger ones grow and move smoothly instead.
const FITTED: std::ops::Range<f64> = 5.0..32.0;
/// A fitted size is rounded to this many parts of a pixel.
const SIZE_STEPS: f64 = 4.0;
/// Fitted glyphs that are kept between lists. With more, the collection starts again.
const KEPT: usize = 4096;
/// How much wider than a stroke a dot is.
const DOT: f64 = 1.6;

/// Draws text, and keeps the glyphs that it has fitted.
#[derive(Default)]
pub struct Typesetter {
    /// Each with the last list that paid for it.
    stamps: HashMap<(char, u32), (Stamp, u64)>,
    /// The number of the list in hand.
    list: u64,
}

/// A glyph's coverage of a box of pixels.
struct Stamp {
    /// The box's corner on the surface, or in the glyph's cell if it is kept.
    corner: [i32; 2],
    width: usize,
    /// In 255ths.
    coverage: Vec<u8>,
    /// What making it took from the budget.
    cost: usize,
}

impl Typesetter {
    /// Must be called before each list.
    pub fn begin(&mut self) {
        self.list += 1;
        if self.stamps.len() > KEPT {
            self.stamps.clear();
        }
    }

    /// Draws `text` with capitals `size` pixels high, whose tops are level with `at`.
    pub fn draw(&mut self, surface: &mut Surface, text: &str, at: Spot, size: f64, align: Align, ink: Ink) {
        if !(size > 0.0 && size.is_finite() && surface.budget.spend(text.len() * budget::PLOTTED)) {
            return;
        }
        let advance = f64::from(ADVANCE) * size;
        let [width, height] = surface.size();
        for (row, line) in text.split('\n').enumerate() {
            let top = at[1] + row as f64 * f64::from(LINE_HEIGHT) * size;
            if top + 1.5 * size + 1.0 < 0.0 || top - 0.5 * size - 1.0 > height {
                continue;
            }
            let before = match align {
                Align::Left => 0.0,
                Align::Center => line.chars().count() as f64 / 2.0,
                Align::Right => line.chars().count() as f64,
            };
            for (column, character) in line.chars().enumerate().filter(|(_, character)| *character != ' ') {
                let left = at[0] + (column as f64 - before) * advance;
                if left + advance + 1.0 > 0.0 && left - 1.0 < width && !surface.budget.is_spent() {
                    self.draw_glyph(surface, character, [left, top], size, ink);
                }
            }
        }
    }

    fn draw_glyph(&mut self, surface: &mut Surface, character: char, cell: Spot, size: f64, ink: Ink) {
        if !FITTED.contains(&size) {
            let stamp = Stamp::new(FONT.glyph(character), &Metrics::free(cell, size), surface.size());
            surface.budget.spend(stamp.cost);
            return stamp.press(surface, [0, 0], ink);
        }
        let steps = (size * SIZE_STEPS).round();
        let (stamp, paid_in) = self.stamps.entry((character, steps as u32)).or_insert_with(|| {
            let size = steps / SIZE_STEPS;
            // The cell is set in from the corner to leave room for what overhangs it.
            let inset = size.ceil();
            let stamp = Stamp::new(FONT.glyph(character), &Metrics::fitted(inset, size), [4.0 * inset; 2]);
            (Stamp { corner: stamp.corner.map(|side| side - inset as i32), ..stamp }, 0)
        });
        // Each list pays as if nothing had been kept, so what it shows never depends on the lists before it.
        if std::mem::replace(paid_in, self.list) != self.list {
            surface.budget.spend(stamp.cost);
        }
        stamp.press(surface, cell.map(|side| (side + 0.5).floor() as i32), ink);
    }
}

/// Where the font's guide lines fall, in pixels.
struct Metrics {
    /// The left side, the middle and the right side of a letter.
    columns: [f64; 3],
    /// The top of a capital, the top of a small letter and the baseline.
    rows: [f64; 3],
    /// The width of a stroke.
    weight: f64,
}

impl Metrics {
    fn free([left, top]: Spot, size: f64) -> Self {
        // Strokes grow more slowly than letters do, so titles still look drawn by a beam.
        let weight = (0.26 * size.powf(0.65)).max(size / 16.0).min(size / 5.0);
        let (middle, half) = (left + f64::from(ADVANCE) * size / 2.0, size * BODY / BASELINE / 2.0);
        let rows = [0.0, MEANLINE, BASELINE].map(|y| top + weight / 2.0 + y / BASELINE * (size - weight));
        Self { columns: [middle - half, middle, middle + half], rows, weight }
    }

    fn fitted(inset: f64, size: f64) -> Self {
        let Self { columns, rows, weight } = Self::free([inset; 2], size);
        // A stroke is sharpest on the middle of a pixel if it is an odd number of them wide, and else between two.
        let phase = if weight.round() % 2.0 == 1.0 { 0.5 } else { 0.0 };
        let snap = |at: f64| (at - phase).round() + phase;
        let (middle, body) = (snap(columns[1]), (columns[2] - columns[0]).round());
        let left = middle - (body / 2.0).ceil();
        let top = snap(rows[0]);
        let baseline = top + (rows[2] - rows[0]).round();
        Self {
            columns: [left, middle, left + body],
            rows: [top, top + (rows[1] - rows[0] - 0.2).round(), baseline],
            weight,
        }
    }

    fn place(&self, [x, y]: Spot) -> Spot {
        let between = |at: f64, guides: [f64; 3], pixels: [f64; 3]| {
            let far = if at < guides[1] { 0 } else { 2 };
            pixels[1] + (at - guides[1]) / (guides[far] - guides[1]) * (pixels[far] - pixels[1])
        };
        [between(x, [0.0, BODY / 2.0, BODY], self.columns), between(y, [0.0, MEANLINE, BASELINE], self.rows)]
    }

    /// A piece as straight lines, enough of them to look smooth.
    fn flatten(&self, piece: &Piece) -> impl Iterator<Item = Segment> {
        let (from, to) = (self.place(piece.from), self.place(piece.to));
        let corner = piece.corner.map_or(from, |corner| self.place(corner));
        let chord = (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
        let steps = if piece.corner.is_some() { (chord.sqrt() as u32).saturating_add(1).clamp(2, 32) } else { 1 };
        let at = move |step: u32| {
            let share = f64::from(step) / f64::from(steps);
            // This weight on the corner makes a square one a quarter of a circle.
            let pulls = [(1.0 - share).powi(2), std::f64::consts::SQRT_2 * share * (1.0 - share), share * share];
            let all: f64 = pulls.iter().sum();
            [0, 1].map(|axis| (pulls[0] * from[axis] + pulls[1] * corner[axis] + pulls[2] * to[axis]) / all)
        };
        (0..steps).map(move |step| [at(step), at(step + 1)])
    }
}

impl Stamp {
    /// The part of a glyph that lies on a surface of `size`.
    fn new(glyph: &[Piece], metrics: &Metrics, size: Spot) -> Self {
        let segments: Vec<Segment> = glyph.iter().flat_map(|piece| metrics.flatten(piece)).collect();
        let [low, high] = bounds(segments.as_flattened());
        let reach = metrics.weight * DOT / 2.0 + 0.5;
        let [columns, rows] = [0, 1].map(|axis| touched(low[axis] - reach, high[axis] + reach, size[axis] as usize));
        let grid = Grid { width: columns.len(), height: rows.len(), stride: columns.len() };
        let mut coverage = vec![0; grid.width * grid.height];
        let mut cost = (segments.len() + 4) * 4 * budget::SETUP;
        for segment in segments {
            let reach = if segment[0] == segment[1] { reach } else { metrics.weight / 2.0 + 0.5 };
            let segment = segment.map(|[x, y]| [x - columns.start as f64, y - rows.start as f64]);
            cost += trace_round(&mut coverage, grid, segment, reach);
        }
        Self { corner: [columns.start as i32, rows.start as i32], width: grid.width, coverage, cost }
    }

    fn press(&self, surface: &mut Surface, shift: [i32; 2], ink: Ink) {
        surface.budget.spend(4 * budget::SETUP + self.coverage.len() * budget::PLOTTED);
        let (left, top) = (self.corner[0] + shift[0], self.corner[1] + shift[1]);
        let columns = touched(f64::from(left), f64::from(left) + self.width as f64, surface.width);
        if columns.is_empty() {
            return;
        }
        let mark = if ink.is_lit() { FLEETING } else { 0 };
        let height = surface.height as i32;
        for (y, row) in (top..height).zip(self.coverage.chunks_exact(self.width)).filter(|(y, _)| *y >= 0) {
            let row = &row[(columns.start as i32 - left) as usize..];
            for (pixel, &coverage) in surface.row(y as usize)[columns.clone()].iter_mut().zip(row) {
                if coverage > 0 {
                    *pixel = ink.over(*pixel, widened(coverage)) | mark;
                }
            }
        }
    }
}
