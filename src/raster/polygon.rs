//! Solid polygons and boxes, smoothed by the area of each pixel that they cover.

use super::budget;
use super::grid::{SNAPS_FROM, snap};
use super::line::Segment;
use super::paint::{FULL, Paint};
use super::seams::Seams;
use super::target::{PixelPoint, Target, touched};

/// The area of a pixel, in fixed point.
const WHOLE: i32 = 1 << 16;

/// Which edges of a polygon are smoothed.
#[derive(Clone, Copy)]
pub enum Smoothing {
    /// None: a pixel is covered if its centre is.
    None,
    /// Those that slope. Level and upright ones are moved by `steady` and rounded, to meet boxes and sprites.
    Slopes { steady: PixelPoint },
}

/// Fills polygons, and keeps the memory for doing so.
#[derive(Default)]
pub struct PolygonFiller {
    /// For each pixel of the polygon's box, how much more of it is covered than of the one to its left.
    /// All zero between polygons.
    changes: Vec<i32>,
    seams: Seams,
}

impl PolygonFiller {
    /// Must be called before each list.
    pub fn begin_list(&mut self) {
        self.seams.clear();
    }

    /// Fills an upright box. Its edges go to the nearest pixel, so tiles meet with no seam at any scale.
    pub fn fill_box(&mut self, target: &mut Target, [low, high]: [PixelPoint; 2], paint: Paint) {
        let snaps = [0, 1].map(|axis| high[axis] - low[axis] >= SNAPS_FROM);
        let [low, high] = [low, high].map(|at| [0, 1].map(|axis| if snaps[axis] { snap(at[axis]) } else { at[axis] }));
        if snaps == [true; 2] {
            return target.fill_box(low, high, paint);
        }
        let share = |pixel: usize, axis: usize| high[axis].min(pixel as f64 + 1.0) - low[axis].max(pixel as f64);
        let (columns, rows) = (touched(low[0], high[0], target.width), touched(low[1], high[1], target.height));
        target.mark(columns.clone(), rows.clone(), paint);
        target.budget.spend(rows.len() * (budget::SETUP + columns.len() * budget::PLOTTED));
        for y in rows {
            let coverage = share(y, 1) * f64::from(FULL);
            columns
                .clone()
                .for_each(|x| self.seams.cover(target, [x, y], paint, (coverage * share(x, 0) + 0.5) as u32));
        }
    }

    /// Fills what `edges` enclose, by the even-odd rule. They lie between the corners `low` and `high`.
    pub fn fill(
        &mut self,
        target: &mut Target,
        edges: impl Iterator<Item = Segment>,
        [low, high]: [PixelPoint; 2],
        smoothing: Smoothing,
        paint: Paint,
    ) {
        // Rounding and steadying may move an edge by a pixel and a half.
        let around = |axis: usize, limit| touched(low[axis] - 1.5, high[axis] + 1.5, limit);
        let (columns, rows) = (around(0, target.width), around(1, target.height));
        // An edge on the right side of the box changes the two cells after it.
        let stride = columns.len() + 2;
        let cells = stride * rows.len();
        if columns.is_empty() || !target.budget.spend(cells * budget::SOLID + rows.len() * budget::SETUP) {
            return;
        }
        if self.changes.len() < cells {
            self.changes.resize(cells, 0);
        }
        target.mark(columns.clone(), rows.clone(), paint);
        let (changes, height) = (&mut self.changes[..cells], rows.len());
        let snaps = (0..2).all(|axis| high[axis] - low[axis] >= SNAPS_FROM);
        for edge in edges {
            let edge @ [from, to] = edge.map(|[x, y]| [x - columns.start as f64, y - rows.start as f64]);
            let cost = match smoothing {
                Smoothing::None => add_unsmoothed_edge(changes, stride, height, edge),
                // The edge takes a detour, so its ends stay where the sloping edges beside it expect them.
                Smoothing::Slopes { steady } if snaps && is_level_or_upright(edge) => {
                    let [start, end] = edge.map(|at| [0, 1].map(|axis| snap(at[axis] + steady[axis])));
                    let detour = [[from, start], [start, end], [end, to]];
                    detour.into_iter().map(|edge| add_edge(changes, stride, height, edge)).sum()
                }
                Smoothing::Slopes { .. } => add_edge(changes, stride, height, edge),
            };
            if !target.budget.spend(cost) {
                return changes.fill(0);
            }
        }
        for (y, changes) in rows.zip(changes.chunks_exact_mut(stride)) {
            let (mut x, mut area) = (0, 0i32);
            while x < columns.len() {
                area = area.wrapping_add(std::mem::take(&mut changes[x]));
                let run = 1 + zeros(&changes[x + 1..columns.len()]);
                // By the even-odd rule, what is covered twice is empty.
                let odd = WHOLE - ((area & (2 * WHOLE - 1)) - WHOLE).abs();
                let (start, coverage) = (columns.start + x, (odd as u32 + FULL / 2) >> 8);
                if coverage == FULL {
                    target.span(y, start..start + run, paint, FULL);
                } else if coverage > 0 {
                    target.budget.spend(run * budget::PLOTTED);
                    (start..start + run).for_each(|x| self.seams.cover(target, [x, y], paint, coverage));
                }
                x += run;
            }
            changes[columns.len()..].fill(0);
        }
    }
}

/// Whether an edge runs along a row or a column, and is long enough to be rounded.
#[inline]
fn is_level_or_upright([from, to]: Segment) -> bool {
    let (wide, high) = ((to[0] - from[0]).abs(), (to[1] - from[1]).abs());
    wide.min(high) < 0.001 && wide.max(high) >= SNAPS_FROM
}

/// How much of each pixel of a box of `size` is enclosed by `edges`, in 255ths, and what finding that cost. Contours
/// that run the same way add up, as they do in a font. Once the cost passes `most`, further edges are left out.
pub fn coverage(edges: impl Iterator<Item = Segment>, [width, height]: [usize; 2], most: usize) -> (Vec<u8>, usize) {
    let mut changes = vec![0; (width + 2) * height];
    let mut cost = changes.len() * budget::BLENDED;
    for edge in edges {
        cost += add_edge(&mut changes, width + 2, height, edge);
        if cost > most {
            break;
        }
    }
    let mut coverage = vec![0; width * height];
    for (row, changes) in coverage.chunks_exact_mut(width.max(1)).zip(changes.chunks_exact_mut(width + 2)) {
        let mut area = 0i32;
        for change in changes.iter_mut() {
            area = area.wrapping_add(*change);
            *change = area;
        }
        // As a loop of its own, this is done many pixels at a time.
        row.iter_mut().zip(changes).for_each(|(share, area)| *share = (area.unsigned_abs() >> 8).min(255) as u8);
    }
    (coverage, cost)
}

/// Makes each share of some [`coverage`] all or nothing.
pub fn harden(coverage: &mut [u8]) {
    coverage.iter_mut().for_each(|share| *share = if *share >= 128 { u8::MAX } else { 0 });
}

/// Turns over the pixels whose centres lie to the right of an edge. Returns the cost.
fn add_unsmoothed_edge(changes: &mut [i32], stride: usize, height: usize, [from, to]: Segment) -> usize {
    let (top, bottom) = if from[1] < to[1] { (from, to) } else { (to, from) };
    let (rows, lean) = (touched(snap(top[1]), snap(bottom[1]), height), (bottom[0] - top[0]) / (bottom[1] - top[1]));
    let near = if top[1].abs() < bottom[1].abs() { top } else { bottom };
    for y in rows.clone() {
        let x = snap(near[0] + ((y as f64 + 0.5).clamp(top[1], bottom[1]) - near[1]) * lean);
        changes[y * stride + (x as usize).min(stride - 2)] ^= WHOLE;
    }
    budget::SETUP + rows.len() * budget::MEASURED
}

/// How many zeros `cells` starts with.
#[inline]
fn zeros(cells: &[i32]) -> usize {
    let blocks = cells.as_chunks::<8>().0.iter().take_while(|block| **block == [0; 8]).count();
    8 * blocks + cells[8 * blocks..].iter().take_while(|&&cell| cell == 0).count()
}

/// Adds the area to the right of a downward edge, or takes away that of an upward one. Returns the cost.
fn add_edge(changes: &mut [i32], stride: usize, height: usize, [from, to]: Segment) -> usize {
    let (top, bottom, sign) = if from[1] < to[1] { (from, to, 1.0) } else { (to, from, -1.0) };
    let mut cost = budget::SETUP;
    if bottom[1] - top[1] < 1e-9 {
        return cost;
    }
    let width = stride - 2;
    let lean = (bottom[0] - top[0]) / (bottom[1] - top[1]);
    // Measuring from the nearer end keeps the precision that a very far one would lose.
    let near = if top[1].abs() < bottom[1].abs() { top } else { bottom };
    for y in touched(top[1], bottom[1], height) {
        let (enters, leaves) = (top[1].max(y as f64), bottom[1].min(y as f64 + 1.0));
        let [first, second] = [enters, leaves].map(|y| near[0] + (y - near[1]) * lean);
        let (left, right) = if first < second { (first, second) } else { (second, first) };
        let weight = (leaves - enters) * sign * f64::from(WHOLE);
        let row = &mut changes[y * stride..][..stride];
        // The area between the edge and a line down the row at `x`, for a row of height one.
        let area_before = |x: f64| match x {
            x if x <= left => 0.0,
            x if x >= right => x - (left + right) / 2.0,
            x => (x - left) * (x - left) / (2.0 * (right - left)),
        };
        let crossed = touched(left, right, width);
        let (mut before, mut covered) = (area_before(crossed.start as f64), 0);
        for x in crossed.clone() {
            let after = area_before(f64::from(x as i32) + 1.0);
            let now = ((after - before) * weight) as i32;
            row[x] = row[x].wrapping_add(now.wrapping_sub(covered));
            (before, covered) = (after, now);
        }
        row[crossed.end] = row[crossed.end].wrapping_add((weight as i32).wrapping_sub(covered));
        cost += (crossed.len() + 2) * budget::MEASURED;
    }
    cost
}
