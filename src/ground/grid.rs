//! The tiles that a rectangle touches.

pub use crate::model::area::Area;
use crate::model::geometry::Vec2;

/// The rows and columns of a map. A *cell* is a column and a row, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The top left corner of the first cell.
    pub corner: Vec2,
    /// The size of a cell.
    pub tile: Vec2,
    /// The number of columns and of rows.
    pub size: [i32; 2],
}

impl Grid {
    /// The area of all its cells.
    pub fn bounds(&self) -> Area {
        Area { low: self.corner, high: self.corner_of(self.size) }
    }

    /// The area of one cell.
    pub fn area(&self, [column, row]: [i32; 2]) -> Area {
        Area { low: self.corner_of([column, row]), high: self.corner_of([column + 1, row + 1]) }
    }

    /// Whether `cell` is on the map.
    pub fn has(&self, [column, row]: [i32; 2]) -> bool {
        (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row)
    }

    /// The cell that `at` is in, unless that is off the map.
    pub fn cell(&self, at: Vec2) -> Option<[i32; 2]> {
        Some(self.any_cell(at)).filter(|cell| at.is_finite() && self.has(*cell))
    }

    /// The cells of the map that `area` touches, in reading order.
    pub fn cells(&self, area: Area) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [columns, rows] = self.spans(area);
        let rows = if columns.is_empty() { 0..0 } else { rows };
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    /// How many cells [`Grid::cells`] gives.
    pub(super) fn count(&self, area: Area) -> i64 {
        self.spans(area).iter().map(|span| span.len() as i64).product()
    }

    fn spans(&self, area: Area) -> [std::ops::Range<i32>; 2] {
        let (first, last) = (self.any_cell(area.low), self.any_cell(area.high));
        let span = |axis: usize| first[axis].max(0)..last[axis].saturating_add(1).min(self.size[axis]);
        [span(0), span(1)]
    }

    fn any_cell(&self, at: Vec2) -> [i32; 2] {
        // Every cell before the first counts as -1, so there is no need for `floor`, which is a slow call.
        let index = |tiles: f64| if tiles < 0.0 { -1 } else { tiles as i32 };
        [index((at.x - self.corner.x) / self.tile.x), index((at.y - self.corner.y) / self.tile.y)]
    }

    fn corner_of(&self, [column, row]: [i32; 2]) -> Vec2 {
        self.corner + Vec2::new(f64::from(column) * self.tile.x, f64::from(row) * self.tile.y)
    }
}
