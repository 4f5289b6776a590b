//! Pictures that lie anywhere in a layer, and not on its grid.

use std::collections::BTreeMap;

use super::{Cell, Look, Object, Place, Scattered};
use crate::model::area::Area;
use crate::model::geometry::Vec2;

/// What a piece is the picture of, which decides when it is left out.
#[derive(Clone, Copy, Debug)]
pub enum Owner {
    /// The layer itself.
    Layer,
    /// A cell of the layer's grid. It goes when a script changes that cell.
    Cell(Cell),
    /// An object with this one of [`Pieces::classes`]. It goes if the class names a kind, since a flyer draws itself.
    Class(usize),
}

/// One picture in its place.
#[derive(Debug)]
pub struct Piece {
    /// What it shows.
    pub look: Look,
    /// Where it lies in the layer.
    pub place: Place,
    /// What it is the picture of.
    pub owner: Owner,
}

/// The pieces of one layer.
#[derive(Debug, Default)]
pub struct Pieces {
    all: Scattered<Piece>,
    classes: BTreeMap<String, usize>,
}

impl Pieces {
    /// Adds a piece in front of the others.
    pub fn push(&mut self, look: Look, place: Place, owner: Owner) {
        self.all.push(Area::holding(place.corners()), Piece { look, place, owner });
    }

    /// Adds what `object` shows, in a layer whose corner is at `offset`.
    pub fn push_object(&mut self, object: &Object, offset: Vec2) {
        for (look, place) in &object.looks {
            let next = self.classes.len();
            let owner = Owner::Class(*self.classes.entry(object.class.clone()).or_insert(next));
            self.push(look.clone(), Place { corner: place.corner + object.position - offset, ..*place }, owner);
        }
    }

    /// Each class of object that has pieces, with its number.
    pub fn classes(&self) -> &BTreeMap<String, usize> {
        &self.classes
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// From back to front, those that meet `area`.
    pub fn within(&self, area: Area) -> impl Iterator<Item = &Piece> {
        self.all.within(area)
    }
}
