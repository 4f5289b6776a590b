//! Places one item on a target, and again across the edges where the list wraps.

use super::grid::is_upright;
use super::line::Segment;
use super::list::{self, Scratch};
use super::paint::Paint;
use super::polygon::Smoothing;
use super::projection::Projection;
use super::target::{PixelPoint, Target, bounds, direction, turned};
use super::text::TextStyle;
use super::view::PixelRect;
use super::{budget, circle, map, sprite, unsmoothed, wrap};
use crate::model::display::{DisplayList, Figure, Item, Stroke};
use crate::model::font::Typeface;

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

/// Draws the items of one group.
pub struct ItemDrawer<'a, 'pixels> {
    /// The part of the view that is inside the `clip`.
    pub target: &'a mut Target<'pixels>,
    pub scratch: &'a mut Scratch,
    pub list: &'a DisplayList,
    pub projection: &'a Projection,
    pub clip: PixelRect,
    /// Whether anything may give off light.
    pub glows: bool,
}

impl ItemDrawer<'_, '_> {
    /// Draws every copy of an item that shows.
    pub fn draw(&mut self, item: &Item) {
        let Figure::MapLayer(view) = &item.figure else {
            let wraps = self.list.wrap && !matches!(item.figure, Figure::Text { .. } | Figure::Nested { .. });
            return self.draw_copies(item, wraps);
        };
        self.target.budget.spend(map::cost(view));
        map::for_each_sprite(view, item, |sprite| {
            self.draw_copies(sprite, false);
            self.target.budget.spend(budget::SETUP)
        });
    }

    fn draw_copies(&mut self, item: &Item, wraps: bool) {
        let turn = match item.figure {
            Figure::Sprite { angle, .. } => direction(angle),
            Figure::Rect { .. } | Figure::Text { .. } => direction(item.style.angle),
            _ => None,
        };
        if !self.place(item, turn) {
            return;
        }
        let ([low, high], steady) = (bounds(&self.scratch.points), self.projection.steadying(item));
        let offset = [steady[0] - self.clip.left as f64, steady[1] - self.clip.top as f64];
        if let Figure::Text { .. } | Figure::Nested { .. } = item.figure {
            return self.draw_copy(item, [low, high], turn, offset);
        }
        // Rounding may move a figure by a pixel, and steadying by another.
        let margin = self.line_width(item) / 2.0 + 2.0;
        let reach = [low.map(|side| side - margin), high.map(|side| side + margin)];
        wrap::for_each_copy(reach, self.projection.size, wraps, item.style, |[across, down]| {
            self.draw_copy(item, [low, high], turn, [offset[0] + across, offset[1] + down]);
        });
    }

    /// Sets the scratch's `points`. False if there are none, or they are not all finite.
    fn place(&mut self, item: &Item, turn: Option<PixelPoint>) -> bool {
        let (projection, points) = (self.projection, &mut self.scratch.points);
        let point = |at| projection.point(at);
        points.clear();
        match &item.figure {
            Figure::Line { from, to } => points.extend([point(*from), point(*to)]),
            Figure::Circle { at, radius, .. } => {
                let radius = f64::from(radius.abs()) * projection.scale;
                points.extend([-radius, radius].map(|by| point(*at).map(|at| at + by)));
            }
            Figure::Rect { at, size, .. } => points.extend(corners(point(*at), [0.0; 2], point(*size), turn)),
            Figure::Path { points: range, .. } => points.extend(self.list.points_of(range).iter().copied().map(point)),
            Figure::Sprite { part, at, scale, .. } => {
                // The corners are turned in game pixels, so that tiles meet although the two scales differ.
                let half = [0, 1].map(|axis| f64::from(part.size[axis]) * f64::from(scale[axis]) / 2.0);
                let (corners, scales) = (corners(at.map(f64::from), half.map(|x| -x), half, turn), projection.scales);
                points.extend(corners.map(|[x, y]| [x * scales[0], y * scales[1]]));
            }
            Figure::Text { at, .. } => points.push(point(*at)),
            Figure::Nested { at, size, .. } => points.extend(corners(point(*at), [0.0; 2], point(*size), None)),
            Figure::MapLayer(_) | Figure::Light { .. } | Figure::Darkness => {}
        }
        !points.is_empty() && points.iter().map(|[x, y]| x + y).sum::<f64>().is_finite()
    }

    /// The width of an item's lines in pixels.
    fn line_width(&self, item: &Item) -> f64 {
        let width = f64::from(item.style.line_width) * self.projection.scale;
        let width = if width > 1.0 { width.min(WIDEST_LINE) } else { 1.0 };
        if self.list.pixel_art { unsmoothed::line_width(width) } else { width }
    }

    /// Draws an item whose points lie between two `corners`, moved by `shift`. Its own x axis points along `turn`.
    fn draw_copy(&mut self, item: &Item, corners: [PixelPoint; 2], turn: Option<PixelPoint>, shift: PixelPoint) {
        if !self.target.budget.spend(budget::SETUP + self.scratch.points.len() * budget::MEASURED) {
            return;
        }
        let moved = |[x, y]: PixelPoint| [x + shift[0], y + shift[1]];
        let corners @ [low, high] = corners.map(moved);
        let (projection, glows, width, pixel_art) =
            (self.projection, self.glows, self.line_width(item), self.list.pixel_art);
        let (state, scale) = (&projection.state, projection.scale);
        let in_color = |color, light: f64| Paint::lit(color, if glows { light } else { 0.0 }).blended(state.blend);
        let paint = |light: f64| in_color(projection.tinted(item.color), light);
        let line = || paint(light_of_solid(item.style.line_width.into(), MATTE_SHAPE));
        let solid = || paint(light_of_solid((high[0] - low[0]).min(high[1] - low[1]) / scale, MATTE_SHAPE));
        let (target, Scratch { points, stroker, filler, text, .. }) = (&mut *self.target, &mut *self.scratch);
        // A box or a sprite is as bright when it is turned as when it is upright.
        let light_of_tile = || {
            let side = |[x, y]: PixelPoint| (x - points[0][0]).powi(2) + (y - points[0][1]).powi(2);
            light_of_solid(side(points[1]).min(side(points[3])).sqrt() / scale, MATTE_TILE)
        };
        let edges = |closed: bool| edges(points, closed).map(|edge| edge.map(moved));
        let mut stroke = |target: &mut Target, closed: bool| match pixel_art {
            true => stroker.stroke_unsmoothed(target, edges(closed), corners, width, line()),
            false => stroker.stroke(target, edges(closed), corners, width, line()),
        };
        let smoothing = || match pixel_art {
            true => Smoothing::None,
            false => Smoothing::Slopes { steady: projection.steadying_of_edges(item) },
        };
        match &item.figure {
            Figure::Line { .. } => stroke(target, false),
            Figure::Rect { filled, .. } => match (filled, is_upright(turn)) {
                (false, true) if pixel_art => unsmoothed::outline_box(target, corners, width, line()),
                (false, _) => stroke(target, true),
                (true, true) if pixel_art => unsmoothed::fill_box(target, corners, paint(light_of_tile())),
                (true, true) => filler.fill_box(target, corners, paint(light_of_tile())),
                (true, false) => filler.fill(target, edges(true), corners, smoothing(), paint(light_of_tile())),
            },
            Figure::Path { stroke: Stroke::Filled, .. } => {
                filler.fill(target, edges(true), corners, smoothing(), solid())
            }
            Figure::Path { stroke: joining, .. } => stroke(target, *joining == Stroke::Closed),
            Figure::Circle { filled, .. } => {
                let (at, radius) = ([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), (high[0] - low[0]) / 2.0);
                match (filled, pixel_art) {
                    (true, true) => unsmoothed::circle(target, at, radius, None, solid()),
                    (false, true) => unsmoothed::circle(target, at, radius, Some(width), line()),
                    (true, false) => circle::fill(target, at, None, radius, solid()),
                    (false, false) => {
                        circle::fill(target, at, Some(radius - width / 2.0), radius + width / 2.0, line())
                    }
                }
            }
            Figure::Sprite { image, part, .. } => {
                let paint = in_color(item.color, light_of_tile()).tinted(state.tint);
                sprite::draw(target, image, *part, [0, 1, 2, 3].map(|index| moved(points[index])), turn, paint);
            }
            Figure::Text { text: range, size, font, flow, .. } => {
                let typeface = Typeface::new(font.as_deref(), f64::from(size / item.style.zoom), pixel_art);
                let style = TextStyle { size: f64::from(*size) * scale, typeface, flow: *flow, turn };
                text.draw(target, self.list.text_of(range), low, style, paint(TEXT_LIGHT));
            }
            Figure::Nested { list, .. } => list::draw_nested(target, self.scratch, list, corners, glows),
            Figure::MapLayer(_) | Figure::Light { .. } | Figure::Darkness => {}
        }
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
pub fn edges(points: &[PixelPoint], closed: bool) -> impl Iterator<Item = Segment> {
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
