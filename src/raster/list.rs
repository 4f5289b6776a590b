//! Places each item of a list on a target, and again across the edges where the list wraps.

use super::line::Segment;
use super::paint::Paint;
use super::polygon::PolygonFiller;
use super::sprite::{self, Placement};
use super::stroker::Stroker;
use super::target::{PixelPoint, SNAPS_FROM, Target, bounds, direction, turned};
use super::text::{TextDrawer, TextStyle};
use super::view::PixelRect;
use super::{budget, circle, map, wrap};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure, Item, Point, Stroke};

/// A solid or a line up to this many game pixels thick is all light. A thicker one is less so.
const BEAM_WIDTH: f64 = 4.0;
/// A disc, a polygon or a line this many game pixels thick gives off no light.
const MATTE_SHAPE: f64 = 40.0;
/// The same for a box or a sprite, which may be one tile of a large picture.
const MATTE_TILE: f64 = 8.0;
/// The share of text that is light. Its strokes lie close together, and their glow adds up.
const TEXT_LIGHT: f64 = 0.6;
/// The widest line in pixels. It is wider than any target.
const WIDEST_LINE: f64 = 100_000.0;

/// Memory that is reused from one list to the next.
#[derive(Default)]
pub struct Scratch {
    /// The points that place the current item.
    points: Vec<PixelPoint>,
    stroker: Stroker,
    filler: PolygonFiller,
    text: TextDrawer,
}

impl Scratch {
    /// Must be called before each list, but for a nested one.
    pub fn begin_list(&mut self) {
        self.text.begin_list();
    }
}

/// Draws one list.
pub struct ListDrawer<'a, 'pixels> {
    target: &'a mut Target<'pixels>,
    scratch: &'a mut Scratch,
    list: &'a DisplayList,
    /// Pixels to each game pixel. The two differ only by the rounding of the target's size.
    scales: PixelPoint,
    scale: f64,
    lit: bool,
    /// The direction in which the current item's own x axis points, if it is a turned box, sprite or text.
    turn: Option<PixelPoint>,
}

impl<'a, 'pixels> ListDrawer<'a, 'pixels> {
    /// Unless `lit`, nothing gives off light, and the top byte of every pixel stays zero.
    pub fn new(target: &'a mut Target<'pixels>, scratch: &'a mut Scratch, list: &'a DisplayList, lit: bool) -> Self {
        let scales = [0, 1].map(|axis| target.size()[axis] / f64::from(list.size[axis]));
        let scale = scales[usize::from(list.size[1] > list.size[0])];
        Self { target, scratch, list, scales, scale, lit, turn: None }
    }

    /// Draws from back to front, until the items or the budget run out.
    pub fn draw(mut self) {
        for item in &self.list.items {
            if !self.target.budget.spend(budget::SETUP) {
                break;
            }
            if let Figure::MapLayer(view) = &item.figure {
                self.target.budget.spend(map::cost(view));
                map::for_each_sprite(view, item, |sprite| {
                    if self.place(sprite) {
                        self.draw_copy(sprite, bounds(&self.scratch.points), [0.0; 2]);
                    }
                    self.target.budget.spend(budget::SETUP)
                });
            } else if item.color.0[3] > 0 && self.place(item) {
                self.draw_copies(item);
            }
        }
    }

    /// Sets `points` and `turn`. False if there are no points, or they are not all finite.
    fn place(&mut self, item: &Item) -> bool {
        let (scales, scale) = (self.scales, self.scale);
        let point = |at: Point| [f64::from(at[0]) * scales[0], f64::from(at[1]) * scales[1]];
        let around = |[x, y]: PixelPoint, [wide, high]: PixelPoint| [[x - wide, y - high], [x + wide, y + high]];
        let points = &mut self.scratch.points;
        points.clear();
        match &item.figure {
            Figure::Line { from, to } => points.extend([point(*from), point(*to)]),
            Figure::Circle { at, radius, .. } => {
                points.extend(around(point(*at), [f64::from(radius.abs()) * scale; 2]))
            }
            Figure::Rect { at, size, filled } => {
                self.turn = direction(item.style.angle);
                let (corner, size) = (point(*at), point(*size));
                // Turned tiles overlap by a pixel, because two smoothed edges would leave a seam between them.
                let tile = *filled && item.color.0[3] == u8::MAX && size.iter().all(|side| side.abs() >= SNAPS_FROM);
                let bleed = size.map(|side| if tile && self.turn.is_some() { 0.5f64.copysign(side) } else { 0.0 });
                points.extend(corners(corner, bleed.map(|x| -x), [size[0] + bleed[0], size[1] + bleed[1]], self.turn));
            }
            Figure::Path { points: range, .. } => points.extend(self.list.points_of(range).iter().copied().map(point)),
            Figure::Sprite { part, at, scale, angle, .. } => {
                self.turn = direction(*angle);
                let size = point(part.size.map(f32::from));
                let half = [0, 1].map(|axis| size[axis] * f64::from(scale[axis]) / 2.0);
                match self.turn {
                    None => points.extend(around(point(*at), half)),
                    // The corners are turned in game pixels, so that tiles meet although the two scales differ.
                    turn => {
                        let half = [half[0] / scales[0], half[1] / scales[1]];
                        let corners = corners(at.map(f64::from), half.map(|x| -x), half, turn);
                        points.extend(corners.map(|[x, y]| [x * scales[0], y * scales[1]]));
                    }
                }
            }
            Figure::Text { at, .. } => {
                self.turn = direction(item.style.angle);
                points.push(point(*at));
            }
            Figure::Nested { at, size, .. } => points.extend(corners(point(*at), [0.0; 2], point(*size), None)),
            Figure::MapLayer(_) => {}
        }
        !points.is_empty() && points.iter().map(|[x, y]| x + y).sum::<f64>().is_finite()
    }

    /// The width of an item's lines in pixels.
    fn line_width(&self, item: &Item) -> f64 {
        let width = f64::from(item.style.line_width) * self.scale;
        if width > 1.0 { width.min(WIDEST_LINE) } else { 1.0 }
    }

    fn draw_copies(&mut self, item: &Item) {
        let [low, high] = bounds(&self.scratch.points);
        if let Figure::Text { .. } | Figure::Nested { .. } = item.figure {
            return self.draw_copy(item, [low, high], [0.0; 2]);
        }
        let (size, margin, wraps) = (self.target.size(), self.line_width(item) / 2.0 + 0.5, self.list.wrap);
        if wraps && (item.style.zoom != 1.0 || item.style.angle != 0.0) {
            let reach = [low.map(|side| side - margin), high.map(|side| side + margin)];
            return wrap::camera_shifts(reach, size, item.style).for_each(|by| self.draw_copy(item, [low, high], by));
        }
        let inside = |axis: usize| low[axis] >= margin && high[axis] <= size[axis] - margin;
        if inside(0) && inside(1) {
            return self.draw_copy(item, [low, high], [0.0; 2]);
        }
        let shifts = |axis: usize| wrap::shifts(low[axis] - margin, high[axis] + margin, size[axis], wraps);
        for down in shifts(1) {
            for across in shifts(0) {
                self.draw_copy(item, [low, high], [across, down]);
            }
        }
    }

    /// Draws an item whose points lie between two `corners`, moved by `shift`.
    fn draw_copy(&mut self, item: &Item, corners: [PixelPoint; 2], shift: PixelPoint) {
        if !self.target.budget.spend(budget::SETUP + self.scratch.points.len() * budget::MEASURED) {
            return;
        }
        let moved = |[x, y]: PixelPoint| [x + shift[0], y + shift[1]];
        let [low, high] = corners.map(moved);
        let (lit, scale, width, turn) = (self.lit, self.scale, self.line_width(item), self.turn);
        let paint = |light: f64| if lit { Paint::lit(item.color, light) } else { Paint::matte(item.color) };
        let line = || paint(light_of_solid(item.style.line_width.into(), MATTE_SHAPE));
        let solid = |matte| paint(light_of_solid((high[0] - low[0]).min(high[1] - low[1]) / scale, matte));
        let (target, Scratch { points, stroker, filler, text }) = (&mut *self.target, &mut *self.scratch);
        // A box or a sprite is as bright when it is turned as when it is upright.
        let turned_tile = || {
            let side = |[x, y]: PixelPoint| (x - points[0][0]).powi(2) + (y - points[0][1]).powi(2);
            paint(light_of_solid(side(points[1]).min(side(points[3])).sqrt() / scale, MATTE_TILE))
        };
        let edges = |closed: bool| edges(points, closed).map(|edge| edge.map(moved));
        match &item.figure {
            Figure::Line { .. } => stroker.stroke(target, edges(false), [low, high], width, line()),
            Figure::Rect { filled: false, .. } => stroker.stroke(target, edges(true), [low, high], width, line()),
            Figure::Rect { .. } if turn.is_some() => filler.fill(target, edges(true), [low, high], turned_tile()),
            Figure::Rect { .. } => target.fill_box(low, high, solid(MATTE_TILE)),
            Figure::Path { stroke: Stroke::Filled, .. } => {
                filler.fill(target, edges(true), [low, high], solid(MATTE_SHAPE))
            }
            Figure::Path { stroke, .. } => {
                stroker.stroke(target, edges(*stroke == Stroke::Closed), [low, high], width, line())
            }
            Figure::Circle { filled, .. } => {
                let (at, radius) = ([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), (high[0] - low[0]) / 2.0);
                match filled {
                    true => circle::fill(target, at, None, radius, solid(MATTE_SHAPE)),
                    false => circle::fill(target, at, Some(radius - width / 2.0), radius + width / 2.0, line()),
                }
            }
            Figure::Sprite { image, part, .. } => {
                let (placement, tint) = match turn {
                    None => (Placement::Upright([points[0], points[1]].map(moved)), solid(MATTE_TILE)),
                    Some(_) => (Placement::Turned([0, 1, 2, 3].map(|index| moved(points[index]))), turned_tile()),
                };
                sprite::draw(target, image, *part, placement, tint);
            }
            Figure::Text { text: range, size, align, font, .. } => {
                let style = TextStyle { size: f64::from(*size) * scale, align: *align, font: font.as_deref(), turn };
                text.draw(target, self.list.text_of(range), low, style, paint(TEXT_LIGHT));
            }
            Figure::Nested { list, .. } => self.draw_nested(list, [low, high]),
            Figure::MapLayer(_) => {}
        }
    }

    /// Draws another list in as much of the box between two corners as lies on the target.
    fn draw_nested(&mut self, list: &DisplayList, [low, high]: [PixelPoint; 2]) {
        let limits = self.target.size();
        let edge = |at: PixelPoint| [0, 1].map(|axis| at[axis].round().clamp(0.0, limits[axis]) as usize);
        let ([left, top], [right, bottom]) = (edge(low), edge(high));
        let fitted = PixelRect::fit(list.size, [(right - left) as u32, (bottom - top) as u32]);
        if fitted.is_empty() {
            return;
        }
        self.target.inside(PixelRect { left: left + fitted.left, top: top + fitted.top, ..fitted }, |target| {
            target.fill_box([0.0; 2], target.size(), Paint::matte(Color::BLACK));
            target.fill_box([0.0; 2], target.size(), Paint::matte(list.background));
            ListDrawer::new(target, self.scratch, list, self.lit).draw();
        });
    }
}

/// The corners, in order round it, of the box that reaches from `low` to `high` about `origin` and is turned about it.
fn corners(origin: PixelPoint, low: PixelPoint, high: PixelPoint, turn: Option<PixelPoint>) -> [PixelPoint; 4] {
    [low, [high[0], low[1]], high, [low[0], high[1]]].map(|corner| {
        let [x, y] = turn.map_or(corner, |turn| turned(corner, turn));
        [origin[0] + x, origin[1] + y]
    })
}

/// Each point joined to the one before. A point alone is joined to itself, and shows as a dot.
fn edges(points: &[PixelPoint], closed: bool) -> impl Iterator<Item = Segment> {
    let last = points.len() - 1;
    let first = usize::from(!closed && last > 0);
    (first..=last).map(move |index| [points[if index == 0 { last } else { index - 1 }], points[index]])
}

/// The share of a solid that is light, given its thickness and the thickness at which it would give off none.
#[inline]
fn light_of_solid(thickness: f64, matte: f64) -> f64 {
    if thickness <= BEAM_WIDTH {
        return 1.0;
    }
    ((matte / thickness - 1.0) / (matte / BEAM_WIDTH - 1.0)).clamp(0.0, 1.0)
}
