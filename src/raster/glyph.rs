//! The coverage of one glyph, of the built-in font or of a font file.

use super::budget;
use super::line::{MaskLayout, Segment, trace_round};
use super::paint::{NO_AFTERGLOW, Paint, widened};
use super::polygon;
use super::target::{PixelPoint, Target, bounds, touched, turned};
use crate::model::font::{
    ADVANCE, BASELINE, BODY, FileFont, Glyph, MEANLINE, PIXEL_CAPITAL, PIXEL_FONT, STROKE_FONT, StrokePiece,
};

/// How much wider than a stroke a dot is.
const DOT: f64 = 1.6;
/// The most that one glyph of a font file may cost. No sound glyph comes near it, even on the largest screen.
const COSTLIEST: usize = 400_000_000;

/// Where a glyph is drawn, and how large.
#[derive(Clone, Copy)]
pub struct GlyphPlace {
    /// The start of the glyph, level with the top of a capital.
    pub origin: PixelPoint,
    /// The height of a capital.
    pub size: f64,
    /// The direction of the line of text, unless that is to the right.
    pub turn: Option<PixelPoint>,
    /// Whether to move the built-in font's strokes onto whole pixels. The origin must then be a whole pixel.
    pub fitted: bool,
    /// In pixel art, the side of one pixel of the built-in font. No glyph is then smoothed.
    pub pixel: Option<f64>,
}

/// A glyph's coverage of a box of pixels.
pub struct GlyphMask {
    /// The box's top left pixel.
    corner: [i32; 2],
    width: usize,
    /// In 255ths.
    coverage: Vec<u8>,
    /// What making it costs.
    pub cost: usize,
}

impl GlyphMask {
    /// The part of a glyph that lies on a target of `size`.
    pub fn new(glyph: Glyph, font: Option<&FileFont>, place: GlyphPlace, size: PixelPoint) -> Self {
        let (mut segments, weight): (Vec<Segment>, _) = match glyph {
            Glyph::BuiltIn(letter) if let Some(pixel) = place.pixel => {
                // It shares the baseline of a font file whose capitals are of another height.
                let corner = [place.origin[0], place.origin[1] + place.size - PIXEL_CAPITAL * pixel];
                let dots = PIXEL_FONT.strokes(letter);
                (dots.iter().flat_map(|dot| square(corner, dot.from, pixel)).collect(), None)
            }
            Glyph::BuiltIn(letter) => {
                let metrics = (if place.fitted { Metrics::fitted } else { Metrics::free })(place.origin, place.size);
                let strokes = STROKE_FONT.strokes(letter);
                (strokes.iter().flat_map(|piece| metrics.flatten(piece)).collect(), Some(metrics.weight))
            }
            Glyph::File(number) => {
                let placed = |at: PixelPoint| [0, 1].map(|axis| place.origin[axis] + at[axis] * place.size);
                let curves = font.into_iter().flat_map(|font| font.outline(number));
                (curves.flat_map(|curve| flatten_cubic(curve.map(placed))).collect(), None)
            }
        };
        if let Some(turn) = place.turn {
            for end in segments.as_flattened_mut() {
                let [x, y] = turned([end[0] - place.origin[0], end[1] - place.origin[1]], turn);
                *end = [place.origin[0] + x, place.origin[1] + y];
            }
        }
        let [low, high] = bounds(segments.as_flattened());
        let reach = weight.map_or(0.0, |weight| weight * DOT / 2.0 + 0.5);
        let [columns, rows] = [0, 1].map(|axis| touched(low[axis] - reach, high[axis] + reach, size[axis] as usize));
        let layout = MaskLayout { width: columns.len(), height: rows.len(), stride: columns.len() };
        let setup = (segments.len() + 4) * 4 * budget::SETUP;
        let segments = segments.iter().map(|ends| ends.map(|[x, y]| [x - columns.start as f64, y - rows.start as f64]));
        let (mut coverage, cost) = match weight {
            Some(weight) => stroke(segments, layout, weight),
            None => polygon::coverage(segments, [layout.width, layout.height], COSTLIEST),
        };
        if place.pixel.is_some() {
            polygon::harden(&mut coverage);
        }
        Self { corner: [columns.start as i32, rows.start as i32], width: layout.width, coverage, cost: setup + cost }
    }

    /// Paints the target through the mask, moved by `shift`.
    pub fn apply(&self, target: &mut Target, shift: [i32; 2], paint: Paint) {
        target.budget.spend(4 * budget::SETUP + self.coverage.len() * budget::PLOTTED);
        let (left, top) = (self.corner[0] + shift[0], self.corner[1] + shift[1]);
        let visible = |start: i32, length: usize, limit| touched(start.into(), f64::from(start) + length as f64, limit);
        let columns = visible(left, self.width, target.width);
        if columns.is_empty() {
            return;
        }
        let rows = visible(top, self.coverage.len() / self.width, target.height);
        target.mark(columns.clone(), rows.clone(), paint);
        let flag = if paint.is_lit() { NO_AFTERGLOW } else { 0 };
        for y in rows {
            let row = &self.coverage[(y as i32 - top) as usize * self.width + (columns.start as i32 - left) as usize..];
            for (pixel, &coverage) in target.row(y)[columns.clone()].iter_mut().zip(row) {
                if coverage > 0 {
                    *pixel = paint.over(*pixel, widened(coverage)) | flag;
                }
            }
        }
    }
}

/// The coverage of lines `weight` wide, and its cost.
fn stroke(segments: impl Iterator<Item = Segment>, layout: MaskLayout, weight: f64) -> (Vec<u8>, usize) {
    let mut coverage = vec![0; layout.width * layout.height];
    let trace = |segment: Segment| {
        let width = if segment[0] == segment[1] { weight * DOT } else { weight };
        trace_round(&mut coverage, layout, segment, width / 2.0 + 0.5, |_, _| {})
    };
    let cost = segments.map(trace).sum();
    (coverage, cost)
}

/// The edges of the square at a column and a row of a grid that starts at `corner`.
fn square(corner: PixelPoint, [column, row]: [f64; 2], side: f64) -> [Segment; 4] {
    let at = |across: f64, down: f64| [corner[0] + (column + across) * side, corner[1] + (row + down) * side];
    let [a, b, c, d] = [at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)];
    [[a, b], [b, c], [c, d], [d, a]]
}

/// A cubic Bézier curve as straight lines, enough of them to look smooth.
fn flatten_cubic(points: [PixelPoint; 4]) -> impl Iterator<Item = Segment> {
    let [low, high] = bounds(&points);
    let straight = points[0] == points[1] && points[2] == points[3];
    let steps = if straight { 1 } else { ((2.0 * (high[0] - low[0] + high[1] - low[1])).sqrt() as u32).clamp(2, 48) };
    let at = move |step: u32| {
        let done = f64::from(step) / f64::from(steps);
        let left = 1.0 - done;
        let pulls = [left * left * left, 3.0 * left * left * done, 3.0 * left * done * done, done * done * done];
        [0, 1].map(|axis| (0..4).map(|index| pulls[index] * points[index][axis]).sum())
    };
    (0..steps).map(move |step| [at(step), at(step + 1)])
}

/// Where the built-in font's guide lines fall, in pixels.
struct Metrics {
    /// The left side, the middle and the right side of a letter.
    columns: [f64; 3],
    /// The top of a capital, the top of a small letter and the baseline.
    rows: [f64; 3],
    /// The width of a stroke.
    weight: f64,
}

impl Metrics {
    fn free([left, top]: PixelPoint, size: f64) -> Self {
        // Strokes grow more slowly than letters do, so large text still looks like lines.
        let weight = (0.26 * size.powf(0.65)).max(size / 16.0).min(size / 5.0);
        let (middle, half) = (left + f64::from(ADVANCE) * size / 2.0, size * BODY / BASELINE / 2.0);
        let rows = [0.0, MEANLINE, BASELINE].map(|y| top + weight / 2.0 + y / BASELINE * (size - weight));
        Self { columns: [middle - half, middle, middle + half], rows, weight }
    }

    fn fitted(origin: PixelPoint, size: f64) -> Self {
        let Self { columns, rows, weight } = Self::free(origin, size);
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

    fn place(&self, [x, y]: PixelPoint) -> PixelPoint {
        let between = |at: f64, guides: [f64; 3], pixels: [f64; 3]| {
            let far = if at < guides[1] { 0 } else { 2 };
            pixels[1] + (at - guides[1]) / (guides[far] - guides[1]) * (pixels[far] - pixels[1])
        };
        [between(x, [0.0, BODY / 2.0, BODY], self.columns), between(y, [0.0, MEANLINE, BASELINE], self.rows)]
    }

    /// A piece as straight lines, enough of them to look smooth.
    fn flatten(&self, piece: &StrokePiece) -> impl Iterator<Item = Segment> {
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
