//! A transparent layer over the whole window, and the boxes and text that are drawn on it.

use std::sync::Arc;

use super::{FAINT, PANEL_COLOR, RULE, TEXT, Target, faded};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Align, DisplayList, Figure, Point, Stroke, text_width};

/// Overlays are laid out for this size. A window of another shape has more room one way.
const LEAST_SIZE: Point = [1024.0, 768.0];
const HINT_SIZE: f32 = 12.0;
const SMALL_HINT_SIZE: f32 = 10.0;
const CAP_PADDING: f32 = 7.0;
const HINT_GAP: f32 = 26.0;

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
    pub(super) targets: Vec<(Rect, Target)>,
}

impl Overlay {
    /// An empty overlay for a window of this many pixels.
    pub fn new(window: [u32; 2]) -> Self {
        let pixels = window.map(|side| side.max(1) as f32);
        let scale = (pixels[0] / LEAST_SIZE[0]).min(pixels[1] / LEAST_SIZE[1]);
        Self {
            list: DisplayList::new(pixels.map(|side| side / scale)),
            window,
            scale,
            foot: 0.0,
            pointer: None,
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

    /// A box of this size in the middle.
    pub fn centered(&self, width: f32, height: f32) -> Rect {
        let all = self.area();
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

    /// How much room [`Overlay::hints`] takes.
    pub fn hints_width(hints: &[(&str, &str)]) -> f32 {
        row_width(hints, HINT_SIZE)
    }

    /// A row of keys and what each does, whose middle is `at`. Each is a button too. A hint with no key is plain advice.
    pub fn hints(&mut self, hints: &[(&str, &str)], at: Point) {
        self.row_of_hints(hints, at, HINT_SIZE);
    }

    /// The same, smaller.
    pub fn small_hints(&mut self, hints: &[(&str, &str)], at: Point) {
        self.row_of_hints(hints, at, SMALL_HINT_SIZE);
    }

    fn row_of_hints(&mut self, hints: &[(&str, &str)], [middle, y]: Point, size: f32) {
        let mut x = (middle - row_width(hints, size) / 2.0).round();
        for (key, does) in hints {
            let whole = Rect::new(x, y - 6.0, cap_width(key, size) + text_width(does, size), size + 13.0);
            let is_pointed_at = Target::of_cap(key).is_some_and(|target| self.target(whole.inset(-2.0), target));
            if !key.is_empty() {
                let cap = Rect { width: cap_width(key, size) - CAP_PADDING, ..whole };
                self.fill(cap, faded(if is_pointed_at { FAINT } else { RULE }, 0.8));
                self.text_around(key, [cap.middle(), y], size, TEXT);
            }
            self.text(does, [x + cap_width(key, size), y], size, if is_pointed_at { TEXT } else { FAINT });
            x = whole.right() + HINT_GAP;
        }
    }
}

fn row_width(hints: &[(&str, &str)], size: f32) -> f32 {
    let width = |(key, does): &(&str, &str)| cap_width(key, size) + text_width(does, size) + HINT_GAP;
    (hints.iter().map(width).sum::<f32>() - HINT_GAP).max(0.0)
}

/// The room for a key's cap and the gap after it.
fn cap_width(key: &str, size: f32) -> f32 {
    if key.is_empty() { 0.0 } else { text_width(key, size) + 3.0 * CAP_PADDING }
}
