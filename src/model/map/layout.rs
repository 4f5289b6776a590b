//! Where the cells of a grid lie, as Tiled lays them out.

use std::ops::{ControlFlow, Range};

use crate::model::area::Area;
use crate::model::geometry::Vec2;

/// A column and a row, counting from 0.
pub type Cell = [i32; 2];

/// How cells fit together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orientation {
    /// As boxes. Each of `backwards` says whether that axis is drawn from its last cell to its first.
    Orthogonal { backwards: [bool; 2] },
    /// As diamonds, with rows that run down to the right.
    Isometric,
    /// With every other column shifted, or every other row if `axis` is 1. Those are the odd ones unless `even`. The
    /// cells are hexagons with two sides of length `side`, or else diamonds.
    Staggered { axis: usize, even: bool, side: Option<f64> },
}

/// The shape of a grid.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// How its cells fit together.
    pub orientation: Orientation,
    /// Cells across.
    pub columns: i32,
    /// Cells down.
    pub rows: i32,
    /// The size of the box round one cell. Each side is at least 2 pixels where the grid is staggered, and else 1.
    pub tile: Vec2,
}

impl Layout {
    /// What Tiled calls its orientation.
    pub fn name(&self) -> &'static str {
        match self.orientation {
            Orientation::Orthogonal { .. } => "orthogonal",
            Orientation::Isometric => "isometric",
            Orientation::Staggered { side: None, .. } => "staggered",
            Orientation::Staggered { .. } => "hexagonal",
        }
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn has(&self, [column, row]: Cell) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// The number of `cell`, which must be on the grid, counting row by row.
    #[inline]
    pub fn index(&self, [column, row]: Cell) -> usize {
        (row * self.columns + column) as usize
    }

    /// From one column to the next, and from one row to the next, where the grid is not isometric.
    fn pitch(&self) -> [f64; 2] {
        let mut pitch = [self.tile.x, self.tile.y];
        if let Orientation::Staggered { axis, side, .. } = self.orientation {
            let side = side.unwrap_or(0.0);
            pitch[axis] = ((pitch[axis] - side) / 2.0).trunc() + side;
        }
        pitch
    }

    /// The top left corner of the box round `cell`.
    #[inline]
    pub fn corner(&self, cell: Cell) -> Vec2 {
        let ([column, row], pitch) = (cell.map(f64::from), self.pitch());
        let mut corner = [column * pitch[0], row * pitch[1]];
        match self.orientation {
            Orientation::Orthogonal { .. } => {}
            Orientation::Isometric => {
                corner = [(column - row + f64::from(self.rows - 1)) * pitch[0] / 2.0, (column + row) * pitch[1] / 2.0];
            }
            Orientation::Staggered { axis, even, .. } => {
                corner[1 - axis] += if (cell[axis] & 1 == 0) == even { pitch[1 - axis] / 2.0 } else { 0.0 };
            }
        }
        Vec2::new(corner[0], corner[1])
    }

    /// The size of the whole grid, in pixels.
    pub fn size(&self) -> Vec2 {
        let (right, bottom) = (self.columns - 1, self.rows - 1);
        let outermost = [[right, 0], [right, 1.min(bottom)], [0, bottom], [1.min(right), bottom], [right, bottom]];
        Area::holding(outermost.map(|cell| self.corner(cell))).high + self.tile
    }

    /// The column and row of a place, with their fractions. Where the grid is staggered, they may be one out.
    fn fractional_cell(&self, at: Vec2) -> Vec2 {
        let [across, down] = self.pitch();
        let (x, y) = (at.x / across, at.y / down);
        match self.orientation {
            Orientation::Isometric => Vec2::new(y + x - f64::from(self.rows) / 2.0, y - x + f64::from(self.rows) / 2.0),
            _ => Vec2::new(x, y),
        }
    }

    /// The cell that a place is in, if it is on the grid.
    pub fn cell_at(&self, at: Vec2) -> Option<Cell> {
        let Vec2 { x, y } = self.fractional_cell(at);
        let mut cell = [x, y].map(|along| along.floor().clamp(-1e9, 1e9) as i32);
        if let Orientation::Staggered { side, .. } = self.orientation {
            // A hexagon holds the places nearest to its middle, and so does a diamond once it is stretched to a square.
            let stretch = if side.is_some() { 1.0 } else { self.tile.x / self.tile.y };
            let distance = |cell: &Cell| {
                let away = self.corner(*cell) + self.tile * 0.5 - at;
                Vec2::new(away.x, away.y * stretch).length()
            };
            let near = [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|[across, down]| [cell[0] + across, cell[1] + down]);
            cell = near.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        }
        self.has(cell).then_some(cell)
    }

    /// The columns and the rows that hold every cell whose box meets `area`.
    pub fn cells_in(&self, Area { low, high }: Area) -> [Range<i32>; 2] {
        let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        let Area { low, high } = Area::holding(corners.map(|at| self.fractional_cell(at)));
        let range = |low: f64, high: f64, count: i32| {
            ((low - 1.0) as i32).clamp(0, count)..((high + 2.0) as i32).clamp(0, count)
        };
        [range(low.x, high.x, self.columns), range(low.y, high.y, self.rows)]
    }

    /// Visits these columns of these rows, from back to front.
    pub fn visit(
        &self,
        [columns, rows]: [Range<i32>; 2],
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.orientation {
            Orientation::Isometric => (columns.start + rows.start..columns.end + rows.end).try_for_each(|sum| {
                let mut level = columns.start.max(sum - rows.end + 1)..columns.end.min(sum - rows.start + 1);
                level.try_for_each(|column| visit([column, sum - column]))
            }),
            Orientation::Staggered { axis: 0, even, .. } => rows.into_iter().try_for_each(|row| {
                let those =
                    |shifted: bool| columns.clone().filter(move |column| ((column & 1 == 0) == even) == shifted);
                those(false).chain(those(true)).try_for_each(|column| visit([column, row]))
            }),
            orientation => {
                let backwards =
                    if let Orientation::Orthogonal { backwards } = orientation { backwards } else { [false; 2] };
                let along = |range: &Range<i32>, backwards: bool| {
                    let mirror = range.start + range.end - 1;
                    range.clone().map(move |index| if backwards { mirror - index } else { index })
                };
                along(&rows, backwards[1])
                    .try_for_each(|row| along(&columns, backwards[0]).try_for_each(|column| visit([column, row])))
            }
        }
    }
}
