//! The display list: what one cycle drew, in game pixels with y down, back to front.

mod checksum;
mod state;
mod views;

use std::ops::Range;
use std::sync::Arc;

pub use self::state::{Blend, DrawState};
use super::color::Color;
use super::font::FileFont;
pub use super::font::{ADVANCE, text_width};
pub use super::image::Image;
use super::map::LayerView;

/// A place or a size in game pixels.
pub type Point = [f32; 2];

/// The width of a line for which none is given, in game pixels.
pub const LINE_WIDTH: f32 = 1.5;

/// A box of an image's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImagePart {
    /// The column and row of its top left pixel, counting from 0.
    pub corner: [u16; 2],
    /// Its width and height.
    pub size: [u16; 2],
}

impl ImagePart {
    /// The whole of an image.
    pub fn all_of(image: &Image) -> Self {
        Self { corner: [0; 2], size: [image.width as u16, image.height as u16] }
    }
}

/// Which part of each line of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// How a text is set in lines, and how much of it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextFlow {
    /// Which part of each line lies at the text's position.
    pub align: Align,
    /// The width at which lines wrap, as a multiple of the text's size. It may be infinite.
    pub width: f32,
    /// How many of its characters are drawn. They lie where they do in the whole.
    pub shown: u32,
}

impl TextFlow {
    /// All of a text, not wrapped.
    pub fn whole(align: Align) -> Self {
        Self { align, width: f32::INFINITY, shown: u32::MAX }
    }
}

/// How the points of a path are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Each to the next.
    Open,
    /// Each to the next, and the last to the first.
    Closed,
    /// As a solid polygon, by the even-odd rule.
    Filled,
}

/// The geometry of one drawing call. Numbers are finite, but may be huge or negative.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A straight line.
    Line { from: Point, to: Point },
    /// A ring or a disc about `at`.
    Circle { at: Point, radius: f32, filled: bool },
    /// A box with a corner at `at`.
    Rect { at: Point, size: Point, filled: bool },
    /// A range of [`DisplayList::points`], already placed, turned and scaled.
    Path { points: Range<u32>, stroke: Stroke },
    /// Part of a picture, centred on `at` and multiplied by the colour. Each of its pixels is `scale` game pixels wide
    /// and high, where a negative number flips it. It is then turned clockwise by `angle`.
    Sprite { image: Arc<Image>, part: ImagePart, at: Point, scale: Point, angle: f32 },
    /// A range of [`DisplayList::text`], with capitals `size` high whose tops are level with `at`. With no `font`, it
    /// is in the built-in one.
    Text { text: Range<u32>, at: Point, size: f32, flow: TextFlow, font: Option<Arc<FileFont>> },
    /// A layer of an editor's map, multiplied by the colour. It is drawn once, even where the list wraps.
    MapLayer(Arc<LayerView>),
    /// Another list with its background, fitted into the box with its top left corner at `at` and clipped to it.
    Nested { list: Arc<DisplayList>, at: Point, size: Point },
    /// A soft light, which shows only through [`Figure::Darkness`]. Unless `cut` is empty, it is confined to the
    /// outline in that range of [`DisplayList::points`].
    Light { at: Point, radius: f32, cut: Range<u32> },
    /// Multiplies all that is behind it by the colour plus every light of the list. The colour's alpha is how far it
    /// departs from white.
    Darkness,
}

#[cfg(test)]
impl Figure {
    /// The whole of a picture, upright.
    pub fn sprite(image: Arc<Image>, at: Point, scale: f32) -> Self {
        Self::Sprite { part: ImagePart::all_of(&image), image, at, scale: [scale; 2], angle: 0.0 }
    }
}

/// How a figure is drawn, apart from its colour. A figure's own places, sizes and angle are already those of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The width of lines and outlines, in game pixels.
    pub line_width: f32,
    /// The camera's zoom. Where the list wraps, copies lie this many times the list's size apart.
    pub zoom: f32,
    /// How far the camera makes the world appear turned clockwise. It turns a box or a text about its `at`, and the
    /// directions in which copies lie.
    pub angle: f32,
}

impl Style {
    /// Ordinary lines, and a camera that neither zooms nor turns.
    pub const PLAIN: Self = Self { line_width: LINE_WIDTH, zoom: 1.0, angle: 0.0 };
}

impl Default for Style {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// One drawing call.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Where it is.
    pub figure: Figure,
    /// What it is drawn in.
    pub color: Color,
    /// How it is drawn.
    pub style: Style,
}

/// Everything in one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    /// The size of the view.
    pub size: Point,
    /// Whether what crosses an edge (text excepted) also shows at the opposite one.
    pub wrap: bool,
    /// Whether it is drawn at its own size with no smoothing, and shown at a whole multiple of that.
    pub pixel_art: bool,
    /// What lies behind everything.
    pub background: Color,
    /// Back to front.
    pub items: Vec<Item>,
    /// Each change of state, with the index of the first item that it holds for, in order.
    pub states: Vec<(usize, DrawState)>,
    /// The points of every path.
    pub points: Vec<Point>,
    /// The characters of every text.
    pub text: String,
    /// Where it lays several views side by side, whose each item is. None stands for the view that players share.
    pub views: Vec<Option<u8>>,
}

impl DisplayList {
    /// An empty black view that does not wrap.
    pub fn new(size: Point) -> Self {
        Self {
            size,
            wrap: false,
            pixel_art: false,
            background: Color::BLACK,
            items: Vec::new(),
            states: Vec::new(),
            points: Vec::new(),
            text: String::new(),
            views: Vec::new(),
        }
    }

    /// Forgets what was drawn, and keeps the memory for the next frame.
    pub fn clear(&mut self) {
        self.truncate([0; 3]);
        self.states.clear();
        self.views.clear();
    }

    /// How much has been drawn, for [`DisplayList::truncate`].
    pub fn extent(&self) -> [usize; 3] {
        [self.items.len(), self.points.len(), self.text.len()]
    }

    /// Forgets what was drawn after `extent` was taken. The state must then be set again.
    pub fn truncate(&mut self, [items, points, text]: [usize; 3]) {
        self.items.truncate(items);
        self.states.truncate(self.states.partition_point(|(first, _)| *first <= items));
        self.points.truncate(points);
        self.text.truncate(text);
    }

    /// Draws a figure in front of all the others.
    pub fn push(&mut self, figure: Figure, color: Color) {
        self.items.push(Item { figure, color, style: Style::PLAIN });
    }

    /// Draws a path through `points`.
    pub fn push_path(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke, color: Color) {
        let points = self.add_points(points);
        self.push(Figure::Path { points, stroke }, color);
    }

    /// Draws `text` in the built-in font.
    pub fn push_text(&mut self, text: &str, at: Point, size: f32, color: Color, align: Align) {
        let text = self.add_text(text);
        self.push(Figure::Text { text, at, size, flow: TextFlow::whole(align), font: None }, color);
    }

    /// Stores the points of a [`Figure::Path`], and returns their range.
    #[inline]
    pub fn add_points(&mut self, points: impl IntoIterator<Item = Point>) -> Range<u32> {
        let start = self.points.len() as u32;
        self.points.extend(points);
        start..self.points.len() as u32
    }

    /// Stores the characters of a [`Figure::Text`], and returns their range.
    pub fn add_text(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start..self.text.len() as u32
    }

    /// The points of a [`Figure::Path`].
    pub fn points_of(&self, range: &Range<u32>) -> &[Point] {
        &self.points[range.start as usize..range.end as usize]
    }

    /// The characters of a [`Figure::Text`].
    pub fn text_of(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }
}
