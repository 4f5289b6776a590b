//! One layer as one cycle drew it. It shares the level, so its size does not depend on how many tiles show.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::{Cell, Grid, Layer, Level, Owner, Picture, Place};
use crate::model::area::Area;
use crate::model::digest::{stir, stir_bytes};
use crate::model::geometry::Vec2;

/// The side of the squares of cells in which scripts' changes are kept.
pub const BLOCK: i32 = 16;
/// What a block holds for a cell that is still as the editor saved it.
pub const UNCHANGED: u32 = u32::MAX;

/// The changes to one square of cells, row by row.
pub type Block = [u32; (BLOCK * BLOCK) as usize];

/// The key of the block that holds `cell`, and the cell's index in it.
#[inline]
pub fn block_of([column, row]: Cell) -> (i64, usize) {
    (i64::from(row / BLOCK) << 32 | i64::from(column / BLOCK), (row % BLOCK * BLOCK + column % BLOCK) as usize)
}

/// A layer seen through a camera.
#[derive(Debug)]
pub struct LayerView {
    /// The level that has it.
    pub level: Arc<Level>,
    /// Which of the level's layers it is.
    pub index: usize,
    /// Where its top left corner is in the view.
    pub origin: Vec2,
    /// One pixel of its x axis, as the view shows it.
    pub axis: Vec2,
    /// The part of it that the view covers.
    pub area: Area,
    /// How long its tiles have been animated for.
    pub millis: u64,
    /// What scripts have changed in that part, by the key of each block.
    pub changes: BTreeMap<i64, Block>,
    /// The numbers of the classes whose pieces are left out, in order.
    pub hidden: Vec<usize>,
}

impl PartialEq for LayerView {
    fn eq(&self, other: &Self) -> bool {
        self.checksum() == other.checksum()
    }
}

impl LayerView {
    /// The layer itself.
    pub fn layer(&self) -> &Layer {
        &self.level.layers[self.index]
    }

    /// The columns and the rows of the layer's grid whose tiles may show.
    pub fn cells(&self) -> [Range<i32>; 2] {
        self.layer().grid.as_ref().map_or([0..0, 0..0], |grid| {
            let reach = Vec2::new(1.0, 1.0) * grid.tiles.reach();
            grid.layout.cells_in(self.area.grown(reach))
        })
    }

    /// Stands for all that it draws. Recordings store this, so it may never change.
    pub fn checksum(&self) -> u64 {
        let placing = [self.origin.x, self.origin.y, self.axis.x, self.axis.y].map(f64::to_bits);
        let numbers = [self.index as u64, self.millis].into_iter().chain(placing);
        let hash = numbers.chain(self.hidden.iter().map(|class| *class as u64)).fold(self.level.checksum, stir);
        let stir_block = |hash, (key, block): (&i64, &Block)| {
            stir_bytes(stir(hash, *key as u64), block.map(u32::to_le_bytes).as_flattened())
        };
        self.changes.iter().fold(hash, stir_block)
    }

    /// Visits each picture that may show, from back to front, with its place in the view.
    pub fn visit(&self, mut visit: impl FnMut(&Picture, Place) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut show = |picture: &Picture, Place { corner, across, down }: Place| {
            let [corner, across, down] = [corner, across, down].map(|vector| vector.turned(self.axis));
            visit(picture, Place { corner: self.origin + corner, across, down })
        };
        self.visit_pieces(&mut show)?;
        let Some(grid) = &self.layer().grid else { return ControlFlow::Continue(()) };
        if grid.shown_by_pieces && self.changes.is_empty() {
            return ControlFlow::Continue(());
        }
        grid.layout.visit(self.cells(), |cell| {
            let value = self.change(grid, cell).unwrap_or_else(|| if grid.shown_by_pieces { 0 } else { grid.at(cell) });
            match grid.tiles.get(value) {
                Some(tile) => show(tile.look.at(self.millis), tile.in_cell(&grid.layout, cell, value)),
                None => ControlFlow::Continue(()),
            }
        })
    }

    fn visit_pieces(&self, show: &mut impl FnMut(&Picture, Place) -> ControlFlow<()>) -> ControlFlow<()> {
        let (layer, Area { low, high }) = (self.layer(), self.area);
        let copies = |low: f64, high: f64, apart: f64| match apart > 0.0 {
            true => (low / apart).floor() as i64..=(high / apart).floor() as i64,
            false => 0..=0,
        };
        for row in copies(low.y, high.y, layer.repeat.y) {
            for column in copies(low.x, high.x, layer.repeat.x) {
                let shift = Vec2::new(column as f64 * layer.repeat.x, row as f64 * layer.repeat.y);
                // Every copy shows its picture, which lies at the layer's corner, so that the visitor can end a long loop.
                let area = if layer.repeat == Vec2::default() { self.area } else { Area::default() };
                for piece in layer.pieces.within(area).filter(|piece| self.shows(piece.owner)) {
                    show(piece.look.at(self.millis), Place { corner: piece.place.corner + shift, ..piece.place })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn shows(&self, owner: Owner) -> bool {
        match (owner, &self.layer().grid) {
            (Owner::Cell(cell), Some(grid)) => self.change(grid, cell).is_none(),
            (Owner::Class(class), _) => self.hidden.binary_search(&class).is_err(),
            _ => true,
        }
    }

    /// What a script has put in `cell`, if that is not what the editor did.
    #[inline]
    fn change(&self, grid: &Grid, cell: Cell) -> Option<u32> {
        let (key, index) = block_of(cell);
        Some(self.changes.get(&key)?[index]).filter(|value| ![UNCHANGED, grid.at(cell)].contains(value))
    }
}
