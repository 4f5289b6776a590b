//! What the numbers in a grid stand for, and where a flipped tile lies.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};
use std::sync::Arc;

use super::{Cell, Layout, Orientation, Outline, Properties};
use crate::model::area::Area;
use crate::model::color::Color;
use crate::model::display::{Figure, Image, ImagePart};
use crate::model::geometry::Vec2;

/// The bits of a cell that are its tile's number. The others are flips, as Tiled stores them.
pub const NUMBER: u32 = 0x0fff_ffff;
/// Left and right are swapped.
pub const FLIPPED_ACROSS: u32 = 1 << 31;
/// Top and bottom are swapped.
pub const FLIPPED_DOWN: u32 = 1 << 30;
/// The axes are swapped, before the other flips. A hexagon is turned by a sixth instead.
const TRANSPOSED: u32 = 1 << 29;
/// A hexagon is turned by a third.
const TURNED_A_THIRD: u32 = 1 << 28;

/// Part of an image, multiplied by a colour.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The whole sheet.
    pub image: Arc<Image>,
    /// What is shown of it.
    pub part: ImagePart,
    /// What that is multiplied by.
    pub color: Color,
}

impl Picture {
    /// The box of `image` with this corner and size, if it is not empty and lies inside.
    pub fn cut(image: &Arc<Image>, corner: Vec2, size: Vec2) -> Option<Self> {
        let end = corner + size;
        let fits = corner.x.min(corner.y) >= 0.0 && end.x <= image.width.into() && end.y <= image.height.into();
        let part = ImagePart { corner: [corner.x as u16, corner.y as u16], size: [size.x as u16, size.y as u16] };
        (fits && !part.size.contains(&0)).then(|| Self { image: image.clone(), part, color: Color::WHITE })
    }

    /// The box of this picture with this corner and size, if it is not empty and lies inside the image.
    pub fn part_at(&self, corner: Vec2, size: Vec2) -> Option<Self> {
        Self::cut(&self.image, Vec2::new(self.part.corner[0].into(), self.part.corner[1].into()) + corner, size)
    }

    /// All of `image`.
    pub fn whole(image: Arc<Image>) -> Self {
        Self { part: ImagePart::all_of(&image), image, color: Color::WHITE }
    }

    /// One pixel of `color`.
    pub fn plain(color: Color) -> Self {
        Self { color, ..Self::whole(Arc::new(Image::new(1, 1, vec![u8::MAX; 4]))) }
    }

    /// The sprite that shows it at `place` in the view.
    #[inline]
    pub fn figure(&self, place @ Place { across, down, .. }: Place) -> Figure {
        let (angle, size) = match across {
            Vec2 { y: 0.0, .. } => (0.0, Vec2::new(across.x, down.y)),
            Vec2 { x: 0.0, .. } => (FRAC_PI_2, Vec2::new(across.y, -down.x)),
            Vec2 { x, y } => {
                (libm::atan2(y, x), Vec2::new(across.length(), (x * down.y - y * down.x) / across.length()))
            }
        };
        let (middle, own) = (place.middle(), self.size());
        let [at, scale] =
            [[middle.x, middle.y], [size.x / own.x, size.y / own.y]].map(|point| point.map(|part| part as f32));
        Figure::Sprite { image: self.image.clone(), part: self.part, at, scale, angle: angle as f32 }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.part.size[0].into(), self.part.size[1].into())
    }
}

/// What a tile shows.
#[derive(Clone, Debug)]
pub enum Look {
    /// One picture.
    Still(Picture),
    /// One or more in a loop, each with the millisecond at which it ends. The last ends after zero.
    Animated(Arc<[(u64, Picture)]>),
}

impl Look {
    /// The picture that shows after so many milliseconds.
    #[inline]
    pub fn at(&self, millis: u64) -> &Picture {
        match self {
            Self::Still(picture) => picture,
            Self::Animated(frames) => {
                let millis = millis % frames[frames.len() - 1].0;
                &frames[frames.partition_point(|(end, _)| *end <= millis)].1
            }
        }
    }
}

/// Where a picture lies, with any flips and turns.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The picture's own top left corner.
    pub corner: Vec2,
    /// From there along its top edge.
    pub across: Vec2,
    /// From there along its left edge.
    pub down: Vec2,
}

impl Place {
    /// An upright box.
    #[inline]
    pub fn upright(corner: Vec2, size: Vec2) -> Self {
        Self { corner, across: Vec2::new(size.x, 0.0), down: Vec2::new(0.0, size.y) }
    }

    /// The place of a point of the picture, given as shares of its width and height.
    #[inline]
    pub fn point(self, share: Vec2) -> Vec2 {
        self.corner + self.across * share.x + self.down * share.y
    }

    /// Its middle.
    pub fn middle(self) -> Vec2 {
        self.point(Vec2::new(0.5, 0.5))
    }

    /// The picture's own top left, top right, bottom right and bottom left corners.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.corner, self.corner + self.across, self.corner + self.across + self.down, self.corner + self.down]
    }

    /// Mirrored about its middle, as the bits of `cell` say.
    #[inline]
    pub fn flipped(self, cell: u32) -> Self {
        if cell & (FLIPPED_ACROSS | FLIPPED_DOWN) == 0 {
            return self;
        }
        let [x, y] = [FLIPPED_ACROSS, FLIPPED_DOWN].map(|bit| if cell & bit == 0 { 1.0 } else { -1.0 });
        let [across, down] = [self.across, self.down].map(|edge| Vec2::new(edge.x * x, edge.y * y));
        Self { corner: self.middle() - (across + down) * 0.5, across, down }
    }

    /// Turned about `pivot` by the angle of `turn`, a unit vector.
    pub fn turned(self, pivot: Vec2, turn: Vec2) -> Self {
        let corner = pivot + (self.corner - pivot).turned(turn);
        Self { corner, across: self.across.turned(turn), down: self.down.turned(turn) }
    }
}

/// A tile of a tileset, or an IntGrid value.
#[derive(Debug)]
pub struct Tile {
    /// What it shows.
    pub look: Look,
    /// How large it is on a grid, in pixels.
    pub size: Vec2,
    /// How far it is drawn from its place, as shares of its size.
    pub offset: Vec2,
    /// Whether it keeps its shape in a box of another.
    pub keeps_shape: bool,
    /// The point of it that lies at an object's place, as shares of its size.
    pub anchor: Vec2,
    /// Its class; or its name in LDtk, and then that of its group; or the values of its enum there.
    pub names: Vec<String>,
    /// Its own fields.
    pub properties: Properties,
    /// Its collision shapes, whose points are shares of its width and height.
    pub outlines: Vec<Outline>,
}

impl Tile {
    /// A tile that is as large as its picture, and has nothing else.
    pub fn new(picture: Picture) -> Self {
        Self {
            size: picture.size(),
            look: Look::Still(picture),
            offset: Vec2::default(),
            keeps_shape: false,
            anchor: Vec2::default(),
            names: Vec::new(),
            properties: Properties::new(),
            outlines: Vec::new(),
        }
    }

    /// Whether `name` is one of its names.
    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Where it lies, upright, when it fills the box with this top left corner and size.
    #[inline]
    pub fn filling(&self, mut corner: Vec2, mut size: Vec2) -> Place {
        if self.keeps_shape {
            let own = self.look.at(0).size();
            let fitted = own * (size.x / own.x).min(size.y / own.y);
            (corner, size) = (corner + (size - fitted) * 0.5, fitted);
        }
        Place::upright(corner + Vec2::new(self.offset.x * size.x, self.offset.y * size.y), size)
    }

    /// How far its collision shapes may lie outside its cell, however it is flipped.
    pub fn overhang(&self, layout: &Layout) -> f64 {
        let places = (0..8).map(|flips| self.in_cell(layout, [0; 2], flips * TRANSPOSED));
        let shares = || self.outlines.iter().flat_map(|outline| &outline.points);
        let Area { low, high } = Area::holding(places.flat_map(|place| shares().map(move |share| place.point(*share))));
        [-low.x, -low.y, high.x - layout.tile.x, high.y - layout.tile.y].into_iter().fold(0.0, f64::max)
    }

    /// Where it lies in `cell` with these `flips`. A tile of any size stands on the bottom left corner of its cell.
    #[inline]
    pub fn in_cell(&self, layout: &Layout, cell: Cell, flips: u32) -> Place {
        let place = self.filling(layout.corner(cell) + Vec2::new(0.0, layout.tile.y - self.size.y), self.size);
        if let Orientation::Staggered { side: Some(_), .. } = layout.orientation {
            let sixths = u8::from(flips & TRANSPOSED != 0) + 2 * u8::from(flips & TURNED_A_THIRD != 0);
            place.flipped(flips).turned(place.middle(), Vec2::from_angle(f64::from(sixths) * FRAC_PI_3))
        } else if flips & TRANSPOSED != 0 {
            let (width, height) = (place.across.x, place.down.y);
            let corner = place.corner + Vec2::new(0.0, height - width);
            Place { corner, across: Vec2::new(0.0, width), down: Vec2::new(height, 0.0) }.flipped(flips)
        } else {
            place.flipped(flips)
        }
    }
}

/// Tiles by their numbers, which start at 1 and may have gaps.
#[derive(Debug, Default)]
pub struct Tiles {
    list: Vec<Option<Tile>>,
    reach: f64,
}

impl Tiles {
    /// How many bytes it grows by when it is given a tile with this number.
    pub fn growth(&self, number: u32) -> usize {
        size_of::<Tile>().saturating_mul((number as usize).saturating_sub(self.list.len()).saturating_add(1))
    }

    /// The tile with this number, to be changed.
    pub fn get_mut(&mut self, number: u32) -> Option<&mut Tile> {
        self.list.get_mut(number as usize)?.as_mut()
    }

    /// Gives `tile` a number.
    pub fn insert(&mut self, number: u32, tile: Tile) {
        let longest = tile.size.x.max(tile.size.y);
        self.reach = self.reach.max(longest * (1.0 + tile.offset.x.abs().max(tile.offset.y.abs())));
        self.list.resize_with(self.list.len().max(number as usize + 1), || None);
        self.list[number as usize] = Some(tile);
    }

    /// The tile in a cell that holds `value`.
    #[inline]
    pub fn get(&self, value: u32) -> Option<&Tile> {
        self.list.get((value & NUMBER) as usize)?.as_ref()
    }

    /// One more than the highest number.
    pub fn end(&self) -> u32 {
        self.list.len().max(1) as u32
    }

    /// Every tile, with its number.
    pub fn all(&self) -> impl Iterator<Item = (u32, &Tile)> {
        (0..).zip(&self.list).filter_map(|(number, tile)| Some((number, tile.as_ref()?)))
    }

    /// No tile lies further outside its cell than this.
    pub fn reach(&self) -> f64 {
        self.reach
    }
}
