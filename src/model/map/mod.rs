//! A level as a map editor saved it, in one form for every editor. Nothing here changes once it has been read.

mod layout;
mod object;
mod pieces;
mod scattered;
mod tiles;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::layout::{Cell, Layout, Orientation};
pub use self::object::{Object, Outline};
pub use self::pieces::{Owner, Piece, Pieces};
pub use self::scattered::Scattered;
pub use self::tiles::{FLIPPED_ACROSS, FLIPPED_DOWN, Look, NUMBER, Picture, Place, Tile, Tiles};
pub use self::view::{BLOCK, Block, LayerView, UNCHANGED, block_of};
use super::color::Color;
use super::data::Data;
use super::geometry::Vec2;

/// The fields that a map's author has added to something, by name.
pub type Properties = Vec<(String, Data)>;

/// A Tiled map, or one level of an LDtk project. Places are pixels from its top left corner.
#[derive(Debug)]
pub struct Level {
    /// Its name in LDtk, or that of its file without the ending.
    pub name: String,
    /// In pixels.
    pub size: Vec2,
    /// Its main grid. In LDtk a layer may have another.
    pub layout: Layout,
    /// The tiles that its objects show, by their numbers in Tiled.
    pub tiles: Arc<Tiles>,
    /// The colour that the editor shows behind it.
    pub background: Option<Color>,
    /// Its own fields.
    pub properties: Properties,
    /// The levels that touch it.
    pub neighbours: Vec<Neighbour>,
    /// Back to front.
    pub layers: Vec<Layer>,
    /// Stands for the files that it was read from, and for which of their levels it is.
    pub checksum: u64,
    /// By the hash of its id, the indexes of each object's layer and of the object there.
    pub object_index: BTreeMap<u64, [usize; 2]>,
}

impl Level {
    /// A level with nothing but its layers.
    pub fn new(name: &str, size: Vec2, layout: Layout, layers: Vec<Layer>) -> Self {
        let (tiles, background, properties, neighbours, checksum, object_index) = Default::default();
        Self {
            name: name.into(),
            size,
            layout,
            tiles,
            background,
            properties,
            neighbours,
            layers,
            checksum,
            object_index,
        }
    }

    /// This level, with its `checksum`, and ready to find its objects.
    pub fn finished(mut self, checksum: u64) -> Self {
        for (outer, layer) in self.layers.iter().enumerate() {
            let objects = layer.objects.iter().enumerate();
            self.object_index.extend(objects.map(|(inner, object)| (object.id.stir_into(0), [outer, inner])));
        }
        Self { checksum, ..self }
    }

    /// The object with this id.
    pub fn object(&self, id: &Data) -> Option<&Object> {
        let [layer, index] = *self.object_index.get(&id.stir_into(0))?;
        Some(&self.layers[layer].objects[index]).filter(|object| object.id == *id)
    }
}

/// A level that touches another.
#[derive(Debug)]
pub struct Neighbour {
    /// Its name.
    pub name: String,
    /// The side that it lies on, such as `north`.
    pub side: &'static str,
    /// Its top left corner, from that of the other level.
    pub corner: Vec2,
    /// In pixels.
    pub size: Vec2,
}

/// One layer, with all that its groups add to it.
#[derive(Debug)]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// What tells it from the level's other layers, even after it has been renamed or moved among them.
    pub key: i64,
    /// The names of the groups that it is in, outermost first.
    pub groups: Vec<String>,
    /// Whether it and all its groups are shown in the editor.
    pub visible: bool,
    /// Its tint and opacity, which multiply its pictures.
    pub color: Color,
    /// Where its own top left corner is in the level.
    pub offset: Vec2,
    /// How it moves with the camera.
    pub parallax: Parallax,
    /// How far apart its copies lie along each axis, or zero where it does not repeat.
    pub repeat: Vec2,
    /// Its tiles, if it has a grid of them.
    pub grid: Option<Grid>,
    /// The pictures that lie on no grid.
    pub pieces: Pieces,
    /// In the editor's order.
    pub objects: Vec<Object>,
    /// Its own fields.
    pub properties: Properties,
}

impl Layer {
    /// A visible layer with nothing in it.
    pub fn new(name: &str, key: i64) -> Self {
        Self {
            name: name.into(),
            key,
            groups: Vec::new(),
            visible: true,
            color: Color::WHITE,
            offset: Vec2::default(),
            parallax: Parallax { factor: Vec2::new(1.0, 1.0), origin: Vec2::default(), scale: 1.0 },
            repeat: Vec2::default(),
            grid: None,
            pieces: Pieces::default(),
            objects: Vec::new(),
            properties: Properties::new(),
        }
    }

    /// Whether `name` is its own, alone or after those of its groups, as in `cave/walls`.
    pub fn is_called(&self, name: &str) -> bool {
        let after_groups =
            || self.groups.iter().try_fold(name, |rest, group| rest.strip_prefix(group)?.strip_prefix('/'));
        self.name == name || after_groups() == Some(&self.name)
    }

    /// Whether `name` means it, or a group that it is in.
    pub fn answers_to(&self, name: &str) -> bool {
        self.is_called(name) || self.groups.iter().any(|group| group == name)
    }
}

/// How a layer seems nearer or further than the level itself.
#[derive(Clone, Copy, Debug)]
pub struct Parallax {
    /// How fast it scrolls along each axis. At 1 it keeps up with the level, and at 0 it stays in the view.
    pub factor: Vec2,
    /// The layer is in its own place when this one is in the middle of the view.
    pub origin: Vec2,
    /// How much larger it is drawn.
    pub scale: f64,
}

impl Parallax {
    /// How far the layer is moved when `middle` is in the middle of the view.
    pub fn shift(&self, middle: Vec2) -> Vec2 {
        let away = middle - self.origin;
        Vec2::new(away.x * (1.0 - self.factor.x), away.y * (1.0 - self.factor.y))
    }
}

/// What the cells of a grid are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    /// Tiles that were placed by hand.
    Tiles,
    /// LDtk's IntGrid values.
    Values,
    /// Tiles that LDtk placed by rules, to decorate another layer.
    Automatic,
}

/// A layer's tiles, or its IntGrid values.
#[derive(Debug)]
pub struct Grid {
    /// Where its cells are.
    pub layout: Layout,
    /// Row by row, the [`NUMBER`] of each cell's tile with its flips, or zero.
    pub cells: Vec<u32>,
    /// What those numbers stand for.
    pub tiles: Arc<Tiles>,
    /// Whether the layer's pieces show it, so that only a cell that a script has changed is drawn from here.
    pub shown_by_pieces: bool,
    /// What its cells are.
    pub filling: Filling,
}

impl Grid {
    /// What the editor put in `cell`, which must be on the grid.
    #[inline]
    pub fn at(&self, cell: Cell) -> u32 {
        self.cells[self.layout.index(cell)]
    }
}
