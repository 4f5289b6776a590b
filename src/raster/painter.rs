//! Places each item of a list on a surface, and again across the edges where the list wraps.

use super::ink::Ink;
use super::line::Segment;
use super::pen::Pen;
use super::polygon::Filler;
use super::surface::{Spot, Surface, bounds};
use super::text::Typesetter;
use super::{budget, circle, sprite};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure, Item, Point, Stroke};

/// In game pixels.
const LINE_WIDTH: f64 = 1.5;
/// A solid up to this many game pixels thick is all light, like a line. A thicker one is less so.
const BEAM_WIDTH: f64 = 4.0;
/// A disc or a polygon this many game pixels thick gives off no light.
const MATTE_SHAPE: f64 = 40.0;
/// The same for a box or a sprite, which may be one tile of a large picture.
const MATTE_TILE: f64 = 8.0;
/// The share of text that is light. Its strokes lie close together, and their glow adds up.
const TEXT_LIGHT: f64 = 0.6;

/// Memory that outlives a frame.
#[derive(Default)]
pub struct Scratch {
    /// The points that place the item in hand.
    spots: Vec<Spot>,
    pen: Pen,
    filler: Filler,
    typesetter: Typesetter,
}

/// Paints one list.
pub struct Painter<'a> {
    surface: Surface<'a>,
    scratch: &'a mut Scratch,
    list: &'a DisplayList,
    /// Pixels to each game pixel. The two differ only by the rounding of the surface's size.
    scales: Spot,
    scale: f64,
    line_width: f64,
    lit: bool,
}

impl<'a> Painter<'a> {
    /// Unless `lit`, nothing gives off light, and the top byte of every pixel stays zero.
    pub fn new(surface: Surface<'a>, scratch: &'a mut Scratch, list: &'a DisplayList, lit: bool) -> Self {
        let scales = [0, 1].map(|axis| surface.size()[axis] / f64::from(list.size[axis]));
        let scale = scales[usize::from(list.size[1] > list.size[0])];
        let line_width = (LINE_WIDTH * scale).max(1.0);
        Self { surface, scratch, list, scales, scale, line_width, lit }
    }

    /// Paints from back to front, until the items or the budget run out.
    pub fn paint(mut self) {
        self.scratch.typesetter.begin();
        for item in &self.list.items {
            if !self.surface.budget.spend(budget::SETUP) {
                break;
            }
            if item.color.0[3] > 0 && self.place(&item.figure) {
                self.paint_copies(item);
            }
        }
    }

    /// Fills `spots`. False if there are none, or they are not all finite.
    fn place(&mut self, figure: &Figure) -> bool {
        let scales = self.scales;
        let spot = |at: Point| [f64::from(at[0]) * scales[0], f64::from(at[1]) * scales[1]];
        let around = |[x, y]: Spot, [wide, high]: Spot| [[x - wide, y - high], [x + wide, y + high]];
        let spots = &mut self.scratch.spots;
        spots.clear();
        match figure {
            Figure::Line { from, to } => spots.extend([spot(*from), spot(*to)]),
            Figure::Circle { at, radius, .. } => {
                spots.extend(around(spot(*at), [f64::from(radius.abs()) * self.scale; 2]));
            }
            Figure::Rect { at, size, .. } => {
                let ([x, y], [wide, high]) = (spot(*at), spot(*size));
                spots.extend([[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]]);
            }
            Figure::Path { points, .. } => spots.extend(self.list.points_of(points).iter().copied().map(spot)),
            Figure::Sprite { image, at, scale } => {
                let half = spot([image.width as f32, image.height as f32]).map(|side| side * f64::from(*scale) / 2.0);
                spots.extend(around(spot(*at), half));
            }
            Figure::Text { at, .. } => spots.push(spot(*at)),
        }
        !spots.is_empty() && spots.iter().map(|[x, y]| x + y).sum::<f64>().is_finite()
    }

    fn paint_copies(&mut self, item: &Item) {
        let [low, high] = bounds(&self.scratch.spots);
        if let Figure::Text { .. } = item.figure {
            return self.paint_copy(item, [low, high], [0.0; 2]);
        }
        let (size, margin) = (self.surface.size(), self.line_width / 2.0 + 0.5);
        let inside = |axis: usize| low[axis] >= margin && high[axis] <= size[axis] - margin;
        if inside(0) && inside(1) {
            return self.paint_copy(item, [low, high], [0.0; 2]);
        }
        let wrap = self.list.wrap;
        let shifts = |axis: usize| shifts(low[axis] - margin, high[axis] + margin, size[axis], wrap);
        for down in shifts(1) {
            for across in shifts(0) {
                self.paint_copy(item, [low, high], [across, down]);
            }
        }
    }

    fn paint_copy(&mut self, item: &Item, corners: [Spot; 2], shift: Spot) {
        if !self.surface.budget.spend(budget::SETUP + self.scratch.spots.len() * budget::MEASURED) {
            return;
        }
        let moved = |[x, y]: Spot| [x + shift[0], y + shift[1]];
        let [low, high] = corners.map(moved);
        let (lit, scale, width) = (self.lit, self.scale, self.line_width);
        let ink = |color: Color, light: f64| if lit { Ink::lit(color, light) } else { Ink::matte(color) };
        let beam = ink(item.color, 1.0);
        let solid = |matte| ink(item.color, light_of_solid((high[0] - low[0]).min(high[1] - low[1]) / scale, matte));
        let (surface, Scratch { spots, pen, filler, typesetter }) = (&mut self.surface, &mut *self.scratch);
        let edges = |closed: bool| edges(spots, closed).map(|edge| edge.map(moved));
        match &item.figure {
            Figure::Line { .. } => pen.stroke(surface, edges(false), [low, high], width, beam),
            Figure::Rect { filled: true, .. } => surface.fill_box(low, high, solid(MATTE_TILE)),
            Figure::Rect { .. } => pen.stroke(surface, edges(true), [low, high], width, beam),
            Figure::Path { stroke: Stroke::Filled, .. } => {
                filler.fill(surface, edges(true), [low, high], solid(MATTE_SHAPE))
            }
            Figure::Path { stroke, .. } => {
                pen.stroke(surface, edges(*stroke == Stroke::Closed), [low, high], width, beam)
            }
            Figure::Circle { filled, .. } => {
                let (at, radius) = ([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), (high[0] - low[0]) / 2.0);
                match filled {
                    true => circle::fill(surface, at, None, radius, solid(MATTE_SHAPE)),
                    false => circle::fill(surface, at, Some(radius - width / 2.0), radius + width / 2.0, beam),
                }
            }
            Figure::Sprite { image, .. } => {
                sprite::draw(surface, image, [moved(spots[0]), moved(spots[1])], solid(MATTE_TILE))
            }
            Figure::Text { text, size, align, .. } => {
                let size = f64::from(*size) * scale;
                typesetter.draw(surface, self.list.text_of(text), low, size, *align, ink(item.color, TEXT_LIGHT));
            }
        }
    }
}

/// Each spot joined to the one before. A spot alone is joined to itself, and shows as a dot.
fn edges(spots: &[Spot], closed: bool) -> impl Iterator<Item = Segment> {
    let last = spots.len() - 1;
    let first = usize::from(!closed && last > 0);
    (first..=last).map(move |index| [spots[if index == 0 { last } else { index - 1 }], spots[index]])
}

/// The distances along one axis by which something that reaches from `low` to `high` is moved to where it shows.
fn shifts(low: f64, high: f64, size: f64, wrap: bool) -> impl Iterator<Item = f64> {
    let laps: &[f64] = if wrap { &[-1.0, 1.0, 0.0] } else { &[0.0] };
    let astray = if wrap && (low > size || high < 0.0) { ((low + high) / 2.0 / size).floor() } else { 0.0 };
    laps.iter().map(move |lap| (lap - astray) * size).filter(move |shift| high + shift > 0.0 && low + shift < size)
}

/// The share of a solid that is light, given its thickness and that at which it would be matte.
fn light_of_solid(thickness: f64, matte: f64) -> f64 {
    let light = (matte / thickness - 1.0) / (matte / BEAM_WIDTH - 1.0);
    light.clamp(0.0, 1.0)
}
