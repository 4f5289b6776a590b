//! The neighbours in a kind that meets its own kind. Each pair is tested once, in the order of the grid's cells.

use std::ops::Range;

use super::grid::Grid;
use crate::model::geometry::Space;

/// With more pairs than this for each flyer, the lists would outgrow the cache, and each flyer searches for itself.
const MOST_PAIRS_A_FLYER: usize = 16;

/// For each flyer of one grid, the others that are within a gap of it.
#[derive(Debug, Default)]
pub struct Crowd {
    /// Each pair of places once, and then room for a search to write in.
    pairs: Vec<[u32; 2]>,
    /// Each pair both ways round, sorted by its second place.
    by_second: Vec<[u32; 2]>,
    /// The same, sorted by the first place and then the second.
    sorted: Vec<[u32; 2]>,
    /// By place in the roster, where a flyer's pairs begin in `sorted`, and where the last one's end.
    starts: Vec<u32>,
    cursors: Vec<u32>,
}

impl Crowd {
    /// Lists the neighbours in `grid`, whose places are below `places`. Says whether they were few enough.
    pub fn list(&mut self, space: &Space, grid: &Grid, gap: f64, places: usize) -> bool {
        let most = MOST_PAIRS_A_FLYER * grid.entries.len();
        let Some(count) = grid.find_pairs(space, gap, most, &mut self.pairs) else { return false };
        let Self { pairs, by_second, sorted, starts, cursors } = self;
        starts.clear();
        starts.resize(places + 1, 0);
        pairs[..count].as_flattened().iter().for_each(|place| starts[*place as usize] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += std::mem::replace(start, total);
        }
        // This is a counting sort by the second place and then by the first.
        let next = |cursors: &mut [u32], place: u32| {
            cursors[place as usize] += 1;
            cursors[place as usize] as usize - 1
        };
        by_second.resize(2 * count, [0; 2]);
        cursors.clone_from(starts);
        for &[one, other] in &pairs[..count] {
            by_second[next(cursors, other)] = [one, other];
            by_second[next(cursors, one)] = [other, one];
        }
        sorted.resize(2 * count, [0; 2]);
        cursors.clone_from(starts);
        for pair in by_second.iter() {
            sorted[next(cursors, pair[0])] = *pair;
        }
        true
    }

    /// Each flyer at these places with each of its neighbours, in the order of an all-pairs loop.
    #[inline]
    pub fn pairs(&self, places: Range<usize>) -> &[[u32; 2]] {
        &self.sorted[self.starts[places.start] as usize..self.starts[places.end] as usize]
    }
}
