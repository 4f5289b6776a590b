//! From a list's game pixels to a target's pixels, for a group of items that share a state.

use super::grid::{self, SNAPS_FROM, is_upright, snap};
use super::target::{PixelPoint, direction, touched};
use super::view::PixelRect;
use crate::model::color::Color;
use crate::model::display::{DisplayList, DrawState, Figure, Item, Point};

/// Where a group's items fall in the view.
pub struct Projection {
    /// Of the whole view, in pixels.
    pub size: PixelPoint,
    /// Pixels to each game pixel. The two differ only by the rounding of the target's size.
    pub scales: PixelPoint,
    pub scale: f64,
    pub state: DrawState,
    /// What makes the group's camera move the world by whole pixels.
    steady: PixelPoint,
    /// Of the view, in game pixels.
    middle: Point,
    pixel_art: bool,
}

impl Projection {
    /// For a view of `list` that is `size` pixels large.
    pub fn new(list: &DisplayList, size: PixelPoint, state: DrawState) -> Self {
        let stretch = [0, 1].map(|axis| size[axis] / f64::from(list.size[axis]));
        let scales = if list.pixel_art { [1.0; 2] } else { stretch };
        let scaled = |at: PixelPoint| [0, 1].map(|axis| at[axis] * scales[axis]);
        let middle = list.size.map(|side| side / 2.0);
        let steady = state
            .focus
            .map_or([0.0; 2], |focus| grid::steadying(scaled([focus.x, focus.y]), scaled(middle.map(f64::from))));
        let scale = scales[usize::from(list.size[1] > list.size[0])];
        Self { size, scales, scale, state, steady, middle, pixel_art: list.pixel_art }
    }

    /// A place or a size in pixels.
    #[inline]
    pub fn point(&self, at: Point) -> PixelPoint {
        [f64::from(at[0]) * self.scales[0], f64::from(at[1]) * self.scales[1]]
    }

    /// The pixels that the group may draw on, unless there are none.
    pub fn clip(&self) -> Option<PixelRect> {
        let [at, size] = self.state.clip.map_or([[0.0; 2], self.size], |clip| clip.map(|part| self.point(part)));
        let [columns, rows] = [0, 1].map(|axis| {
            let (from, to) = (snap(at[axis]), snap(at[axis] + size[axis]));
            touched(from.min(to), from.max(to), self.size[axis] as usize)
        });
        let clip = PixelRect { left: columns.start, top: rows.start, width: columns.len(), height: rows.len() };
        (clip.width > 0 && clip.height > 0).then_some(clip)
    }

    /// A colour with the group's tint.
    #[inline]
    pub fn tinted(&self, color: Color) -> Color {
        self.state.tint.map_or(color, |tint| color.mixed(tint))
    }

    /// What to add to a place of `item` before it is rounded. A camera that turns the world has no pixels to keep to.
    #[inline]
    pub fn steadying_of_edges(&self, item: &Item) -> PixelPoint {
        if is_upright(direction(item.style.angle)) { self.steady } else { [0.0; 2] }
    }

    /// How far `item` is moved, so that things which stand still keep their distances as the camera moves. Smooth
    /// figures are not moved, as they need no whole pixels.
    #[inline]
    pub fn steadying(&self, item: &Item) -> PixelPoint {
        let keeps_to_pixels = self.steady != [0.0; 2]
            && match item.figure {
                // A turned sprite that the camera follows would shimmer.
                Figure::Sprite { at, angle, .. } => at != self.middle || is_upright(direction(angle)),
                _ if self.pixel_art => true,
                Figure::Rect { size, filled, .. } => filled && self.point(size).iter().any(|x| x.abs() >= SNAPS_FROM),
                Figure::Text { .. } => true,
                _ => false,
            };
        if keeps_to_pixels { self.steadying_of_edges(item) } else { [0.0; 2] }
    }
}
