//! A transparent layer over the whole window, and the boxes and text that are drawn on it.

use std::sync::Arc;

use super::{PANEL_COLOR, RULE, Target, faded};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Align, DisplayList, Figure, Point, Stroke};

/// Overlays are laid out for this size. A window of another shape has more room one way.
const LEAST_SIZE: Point = [1024.0, 768.0];
/// Where that would make a unit smaller than this many of a page's pixels, the overlay is compact instead.
const SMALLEST_UNIT: f32 = 0.7;
/// The unit of a compact overlay in a page's pixels, and the fewest units that it has each way.
const COMPACT_UNIT: f32 = 0.8;
const COMPACT_SIDE: f32 = 480.0;
/// What a panel leaves free at each side of a compact overlay.
const COMPACT_EDGE: f32 = 8.0;

/// A box on an overlay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// In the overlay's units.
    pub width: f32,
    /// In the overlay's units.
    pub height: f32,
}

impl Rect {
    /// A box from its top left corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// Its right edge.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// Its bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Half-way between its left and right edges.
    pub fn middle(self) -> f32 {
        self.x + self.width / 2.0
    }

    /// The same with `margin` taken from every side.
    pub fn inset(self, margin: f32) -> Self {
        Self::new(self.x + margin, self.y + margin, self.width - 2.0 * margin, self.height - 2.0 * margin)
    }

    /// Whether the point is inside.
    pub fn holds(self, [x, y]: Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// How many characters of `size` fit across it.
    pub fn columns(self, size: f32) -> usize {
        (self.width / (size * ADVANCE)) as usize
    }
}

/// An overlay being drawn.
pub struct Overlay {
    list: DisplayList,
    window: [u32; 2],
    /// Window pixels to each of the overlay's units.
    scale: f32,
    /// How much of the foot of the overlay is taken, which notices stay above.
    pub foot: f32,
    /// The pixel of the window that the mouse is over, for what lights up under it.
    pub pointer: Option<Point>,
    /// Whether it has too few units for the usual layouts, so that its letters can be read on a small screen.
    pub is_compact: bool,
    /// Whether it is worked with a finger.
    pub is_touch: bool,
    pub(super) targets: Vec<(Rect, Target)>,
}

impl Overlay {
    /// An empty overlay for a window of this many pixels.
    pub fn new(window: [u32; 2]) -> Self {
        Self::scaled(window, scale_to_fit(window, LEAST_SIZE))
    }

    /// An empty overlay for a page that has `pixel_ratio` of the window's pixels to each of its own.
    pub fn in_page(window: [u32; 2], pixel_ratio: f32, is_touch: bool) -> Self {
        let usual = scale_to_fit(window, LEAST_SIZE);
        let is_compact = usual < SMALLEST_UNIT * pixel_ratio;
        let compact = (COMPACT_UNIT * pixel_ratio).min(scale_to_fit(window, [COMPACT_SIDE; 2]));
        Self { is_compact, is_touch, ..Self::scaled(window, if is_compact { compact } else { usual }) }
    }

    fn scaled(window: [u32; 2], scale: f32) -> Self {
        Self {
            list: DisplayList::new(window.map(|side| side.max(1) as f32 / scale)),
            window,
            scale,
            foot: 0.0,
            pointer: None,
            is_compact: false,
            is_touch: false,
            targets: Vec::new(),
        }
    }

    /// What was drawn.
    pub fn finish(self) -> DisplayList {
        self.list
    }

    /// The window's size in pixels.
    pub fn window(&self) -> [u32; 2] {
        self.window
    }

    /// The place on the overlay over a pixel of the window.
    pub fn over(&self, pixel: Point) -> Point {
        pixel.map(|part| part / self.scale)
    }

    /// The whole overlay.
    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.list.size[0], self.list.size[1])
    }

    /// A box of this size in the middle. On a compact overlay it is no larger than fits.
    pub fn centered(&self, mut width: f32, mut height: f32) -> Rect {
        let all = self.area();
        if self.is_compact {
            let room = all.inset(COMPACT_EDGE);
            (width, height) = (width.min(room.width), height.min(room.height));
        }
        Rect::new(((all.width - width) / 2.0).round(), ((all.height - height) / 2.0).round(), width, height)
    }

    /// Darkens the game.
    pub fn dim(&mut self) {
        self.fill(self.area(), faded(Color::BLACK, 0.75));
    }

    /// A solid box.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.list.push(Figure::Rect { at: [area.x, area.y], size: [area.width, area.height], filled: true }, color);
    }

    /// The edge of a box.
    pub fn outline(&mut self, area: Rect, color: Color) {
        self.list.push(Figure::Rect { at: [area.x, area.y], size: [area.width, area.height], filled: false }, color);
    }

    /// A straight line.
    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        self.list.push(Figure::Line { from, to }, color);
    }

    /// A solid shape with an edge.
    pub fn edged_polygon(&mut self, corners: &[Point], fill: Color, edge: Color) {
        self.list.push_path(corners.iter().copied(), Stroke::Filled, fill);
        self.list.push_path(corners.iter().copied(), Stroke::Closed, edge);
    }

    /// Another picture, fitted into `area`.
    pub fn nested(&mut self, list: Arc<DisplayList>, area: Rect) {
        self.list.push(Figure::Nested { list, at: [area.x, area.y], size: [area.width, area.height] }, Color::WHITE);
    }

    /// A ring or a disc.
    pub fn circle(&mut self, at: Point, radius: f32, filled: bool, color: Color) {
        self.list.push(Figure::Circle { at, radius, filled }, color);
    }

    /// The edge or the inside of a polygon.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, filled: bool, color: Color) {
        self.list.push_path(corners, if filled { Stroke::Filled } else { Stroke::Closed }, color);
    }

    /// A dark box to write on, with a stripe of `color` along its top.
    pub fn panel(&mut self, area: Rect, color: Color) {
        self.fill(area, PANEL_COLOR);
        self.outline(area, RULE);
        self.fill(Rect::new(area.x - 1.0, area.y - 1.0, area.width + 2.0, 3.0), color);
    }

    /// A thin line across `area`, at height `y`.
    pub fn rule(&mut self, area: Rect, y: f32) {
        self.fill(Rect::new(area.x, y, area.width, 1.0), RULE);
    }

    /// A bar that is `share` full.
    pub fn bar(&mut self, area: Rect, share: f32, color: Color) {
        self.fill(area, RULE);
        self.fill(Rect { width: area.width * share.clamp(0.0, 1.0), ..area }, color);
    }

    /// Text that starts `at`.
    pub fn text(&mut self, text: &str, at: Point, size: f32, color: Color) {
        self.list.push_text(text, at, size, color, Align::Left);
    }

    /// Text that ends `at`.
    pub fn text_ending(&mut self, text: &str, at: Point, size: f32, color: Color) {
        self.list.push_text(text, at, size, color, Align::Right);
    }

    /// Text whose middle is `at`.
    pub fn text_around(&mut self, text: &str, at: Point, size: f32, color: Color) {
        self.list.push_text(text, at, size, color, Align::Center);
    }
}

/// The most pixels of `window` to a unit with which `size` fits in it.
fn scale_to_fit(window: [u32; 2], size: Point) -> f32 {
    (window[0].max(1) as f32 / size[0]).min(window[1].max(1) as f32 / size[1])
}
