//! A spatial index over circles of about one size.

use std::ops::Range;

use crate::model::geometry::{Circle, Space};

/// So few circles are quicker to test one by one.
const FEW: usize = 12;

/// A circle, inside the edges where space wraps, and its flyer's place in the roster.
#[derive(Clone, Copy, Debug, Default)]
pub struct IndexedCircle {
    pub circle: Circle,
    pub place: u32,
}

/// How one direction is cut into cells.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    start: f64,
    /// Cells for each pixel.
    density: f64,
    cells: usize,
    /// The size of space, where it wraps.
    period: Option<f64>,
}

impl Axis {
    /// Where space has no edges, the outermost cells take everything beyond them.
    #[inline]
    fn cell(&self, at: f64) -> usize {
        (((at - self.start) * self.density) as u32 as usize).min(self.cells - 1)
    }

    /// The cells within `reach` of `at`, as two runs that share none.
    #[inline]
    fn runs(&self, at: f64, reach: f64) -> [Range<usize>; 2] {
        let (low, high) = (at - reach, at + reach);
        let (first, last) = match self.period {
            Some(period) if reach * 2.0 >= period => return [0..self.cells, 0..0],
            Some(period) if low < 0.0 => (self.cell(low + period), self.cell(high)),
            Some(period) if high >= period => (self.cell(low), self.cell(high - period)),
            _ => return [self.cell(low)..self.cell(high) + 1, 0..0],
        };
        [0..last + 1, first.max(last + 1)..self.cells]
    }
}

/// Circles sorted by cell, row by row, so that a run of cells in a row is one slice.
#[derive(Debug, Default)]
pub struct Grid {
    /// What to index; fill it, then call [`Grid::build`].
    pub entries: Vec<IndexedCircle>,
    sorted: Vec<IndexedCircle>,
    /// Where each cell begins in `sorted`, and where the last ends.
    starts: Vec<u32>,
    cells: Vec<u32>,
    columns: Axis,
    rows: Axis,
    widest: f64,
    /// Allows for rounding, which grows with the coordinates.
    slack: f64,
}

impl Grid {
    /// Indexes `entries` for searches that typically go `reach` beyond a circle.
    pub fn build(&mut self, space: &Space, reach: f64) {
        if self.entries.len() <= FEW {
            return;
        }
        let (mut widest, mut farthest) = (0.0f64, 0.0f64);
        for IndexedCircle { circle, .. } in &self.entries {
            widest = widest.max(circle.radius);
            farthest = farthest.max(circle.at.x.abs() + circle.at.y.abs());
        }
        (self.widest, self.slack) = (widest, slack(farthest + widest + space.width + space.height));
        let (across, down) = match space.wrap {
            true => (0.0..space.width, 0.0..space.height),
            false => (self.bulk(|circle| circle.at.x), self.bulk(|circle| circle.at.y)),
        };
        // Rows as high as a search make it touch two of them; narrow columns cost nothing, as runs are slices.
        let most = self.entries.len() as f64;
        let search = 2.0 * (reach + widest).max(1e-3);
        let rows = ((down.end - down.start) / search).clamp(1.0, 2.0 * most.sqrt());
        let columns = ((across.end - across.start) / search * 4.0).clamp(1.0, (4.0 * most / rows).max(1.0));
        let axis = |span: Range<f64>, cells: f64| {
            let cells = (cells as usize).max(1);
            let density = cells as f64 / (span.end - span.start).max(1e-3);
            Axis { start: span.start, density, cells, period: space.wrap.then_some(span.end) }
        };
        (self.columns, self.rows) = (axis(across, columns), axis(down, rows));
        self.sort();
    }

    /// The span of all but the outliers, judged from a sample, so that one stray does not coarsen the cells.
    fn bulk(&self, part: impl Fn(&Circle) -> f64) -> Range<f64> {
        let step = self.entries.len().div_ceil(64);
        let mut sample: Vec<f64> = self.entries.iter().step_by(step).map(|entry| part(&entry.circle)).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let outliers = sample.len() / 24;
        sample[outliers].clamp(-1e100, 1e100)..sample[sample.len() - 1 - outliers].clamp(-1e100, 1e100)
    }

    fn sort(&mut self) {
        let (columns, rows) = (self.columns, self.rows);
        self.cells.clear();
        self.cells.extend(self.entries.iter().map(|entry| {
            let at = entry.circle.at;
            (rows.cell(at.y) * columns.cells + columns.cell(at.x)) as u32
        }));
        self.starts.clear();
        self.starts.resize(columns.cells * rows.cells + 1, 0);
        for cell in &self.cells {
            self.starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.resize(self.entries.len(), IndexedCircle::default());
        for (entry, cell) in self.entries.iter().zip(&self.cells).rev() {
            let start = &mut self.starts[*cell as usize];
            *start -= 1;
            self.sorted[*start as usize] = *entry;
        }
    }

    /// Writes to `found` what `make` gives for the place of every circle but the seeker's own that is within `gap` of it,
    /// once each and in no order, and returns how many there are. `found` must have room for every entry.
    #[inline]
    pub fn search<T>(
        &self,
        space: &Space,
        IndexedCircle { circle, place }: IndexedCircle,
        gap: f64,
        found: &mut [T],
        make: impl Fn(u32) -> T,
    ) -> usize {
        let mut count = 0;
        let test = |entry: &IndexedCircle| {
            // Writing first and counting after leaves the processor nothing to guess.
            found[count] = make(entry.place);
            count += usize::from(space.within(circle, entry.circle, gap) & (entry.place != place));
        };
        if self.entries.len() <= FEW {
            self.entries.iter().for_each(test);
        } else {
            self.each_candidate(circle, gap, 0, test);
        }
        count
    }

    /// Writes to the start of `pairs` the places of every two circles that are within `gap` of each other, once and in
    /// no order. Returns how many pairs there are, unless that is over `most` or the circles were too few to sort.
    pub fn find_pairs(&self, space: &Space, gap: f64, most: usize, pairs: &mut Vec<[u32; 2]>) -> Option<usize> {
        if self.entries.len() <= FEW {
            return None;
        }
        pairs.resize(pairs.len().max(most + self.entries.len()), [0; 2]);
        let (pairs, mut count) = (pairs.as_mut_slice(), 0);
        for (index, one) in self.sorted.iter().enumerate() {
            self.each_candidate(one.circle, gap, index + 1, |other| {
                pairs[count] = [one.place, other.place];
                count += usize::from(space.within(one.circle, other.circle, gap));
            });
            if count > most {
                return None;
            }
        }
        Some(count)
    }

    /// Visits once each of the sorted circles, from the index `from` on, that may be within `gap` of this one.
    #[inline(always)]
    fn each_candidate(
        &self,
        Circle { at, radius }: Circle,
        gap: f64,
        from: usize,
        mut visit: impl FnMut(&IndexedCircle),
    ) {
        let extent = at.x.abs() + at.y.abs() + radius + gap.abs();
        let reach = (radius + gap + self.widest).max(0.0) + self.slack + slack(extent);
        if reach > 1e100 {
            return self.sorted[from..].iter().for_each(visit);
        }
        let ([left, right], [upper, lower]) = (self.columns.runs(at.x, reach), self.rows.runs(at.y, reach));
        let run = |row: usize, columns: &Range<usize>| {
            let starts = &self.starts[row * self.columns.cells..];
            from.max(starts[columns.start] as usize)..from.max(starts[columns.end] as usize)
        };
        if upper.len() == 2 && right.is_empty() && lower.is_empty() {
            // This is the usual case, and the end of one loop is easier to foresee than the ends of several.
            let (first, second) = (run(upper.start, &left), run(upper.start + 1, &left));
            let skipped = second.start - first.end;
            return (first.start..second.end - skipped)
                .for_each(|index| visit(&self.sorted[index + skipped * usize::from(index >= first.end)]));
        }
        for row in upper.chain(lower) {
            self.sorted[run(row, &left)].iter().chain(&self.sorted[run(row, &right)]).for_each(&mut visit);
        }
    }
}

fn slack(extent: f64) -> f64 {
    extent * 1e-12
}
