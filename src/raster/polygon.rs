//! Solid polygons, anti-aliased by the area of each pixel that they cover.

use super::budget;
use super::line::Segment;
use super::paint::{FULL, Paint};
use super::target::{PixelPoint, Target, touched};

/// The area of a pixel, in fixed point.
const WHOLE: i32 = 1 << 16;

/// Fills polygons, and keeps the memory for doing so.
#[derive(Default)]
pub struct PolygonFiller {
    /// For each pixel of the polygon's box, how much more of it is covered than of the one to its left.
    /// All zero between polygons.
    changes: Vec<i32>,
}

impl PolygonFiller {
    /// Fills what `edges` enclose, by the even-odd rule. They lie between the corners `low` and `high`.
    pub fn fill(
        &mut self,
        target: &mut Target,
        edges: impl Iterator<Item = Segment>,
        [low, high]: [PixelPoint; 2],
        paint: Paint,
    ) {
        let (columns, rows) = (touched(low[0], high[0], target.width), touched(low[1], high[1], target.height));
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
        let changes = &mut self.changes[..cells];
        for edge in edges {
            let edge = edge.map(|[x, y]| [x - columns.start as f64, y - rows.start as f64]);
            if !target.budget.spend(add_edge(changes, stride, rows.len(), edge)) {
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
                if run == 1 {
                    let pixel = &mut target.pixels[y * target.stride + start];
                    *pixel = paint.over(*pixel, coverage);
                } else if coverage > 0 {
                    target.span(y, start..start + run, paint, coverage);
                }
                x += run;
            }
            changes[columns.len()..].fill(0);
        }
    }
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
    let rows = changes.chunks_exact(width + 2).flat_map(|row| {
        row[..width].iter().scan(0i32, |area, &change| {
            *area = area.wrapping_add(change);
            Some((area.unsigned_abs() >> 8).min(255) as u8)
        })
    });
    (rows.collect(), cost)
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
