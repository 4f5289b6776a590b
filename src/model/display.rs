//! The display list: what one cycle drew, in game pixels with y down, back to front.

use std::ops::Range;
use std::sync::Arc;

use super::color::Color;

/// A place or a size in game pixels.
pub type Point = [f32; 2];

/// How far the pen moves for each character, as a share of the text's size.
pub const ADVANCE: f32 = 0.9;

/// How far the pen moves down for each `\n`, as a share of the text's size.
pub const LINE_HEIGHT: f32 = 1.7;

/// The width of the longest line of `text`, whose capitals are `size` high.
pub fn text_width(text: &str, size: f32) -> f32 {
    let longest = text.split('\n').map(|line| line.chars().count()).max();
    longest.unwrap_or(0) as f32 * ADVANCE * size
}

/// A picture, row by row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, with straight alpha.
    pub rgba: Vec<u8>,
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
    /// A picture centred on `at`, `scale` game pixels to each of its own, multiplied by the colour.
    Sprite { image: Arc<Image>, at: Point, scale: f32 },
    /// A range of [`DisplayList::text`], with capitals `size` high whose tops are level with `at`.
    Text { text: Range<u32>, at: Point, size: f32, align: Align },
}

/// One drawing call.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Where it is.
    pub figure: Figure,
    /// What it is drawn in.
    pub color: Color,
}

/// Everything in one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    /// The size of the view.
    pub size: Point,
    /// Whether what crosses an edge (text excepted) also shows at the opposite one.
    pub wrap: bool,
    /// What lies behind everything.
    pub background: Color,
    /// Back to front.
    pub items: Vec<Item>,
    /// The points of every path.
    pub points: Vec<Point>,
    /// The characters of every text.
    pub text: String,
}

impl DisplayList {
    /// An empty black view that does not wrap.
    pub fn new(size: Point) -> Self {
        Self { size, wrap: false, background: Color::BLACK, items: Vec::new(), points: Vec::new(), text: String::new() }
    }

    /// Forgets what was drawn, and keeps the memory for the next frame.
    pub fn clear(&mut self) {
        self.truncate([0; 3]);
    }

    /// How much has been drawn, for [`DisplayList::truncate`].
    pub fn extent(&self) -> [usize; 3] {
        [self.items.len(), self.points.len(), self.text.len()]
    }

    /// Forgets what was drawn after `extent` was taken.
    pub fn truncate(&mut self, [items, points, text]: [usize; 3]) {
        self.items.truncate(items);
        self.points.truncate(points);
        self.text.truncate(text);
    }

    /// Draws a figure in front of all the others.
    pub fn push(&mut self, figure: Figure, color: Color) {
        self.items.push(Item { figure, color });
    }

    /// Draws a path through `points`.
    pub fn push_path(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke, color: Color) {
        let start = self.points.len() as u32;
        self.points.extend(points);
        let points = start..self.points.len() as u32;
        self.push(Figure::Path { points, stroke }, color);
    }

    /// Draws `text`.
    pub fn push_text(&mut self, text: &str, at: Point, size: f32, color: Color, align: Align) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let text = start..self.text.len() as u32;
        self.push(Figure::Text { text, at, size, align }, color);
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
