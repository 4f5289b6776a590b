//! Where a game's view lies in a window.

use std::ops::Range;

use crate::model::display::Point;

/// The mapping between game pixels and window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Window pixels to each game pixel. Always above zero.
    pub scale: f32,
    /// The window pixel at the view's top left corner.
    pub origin: Point,
}

impl View {
    /// The largest view of `list_size` that fits in the middle of `window`.
    pub fn fit(list_size: Point, window: [u32; 2]) -> Self {
        let area = PixelRect::fit(list_size, window);
        let scale = if area.is_empty() { 1.0 } else { scale_to_fit(list_size, window) };
        Self { scale, origin: [area.left as f32, area.top as f32] }
    }

    /// The place in the game under a window pixel.
    pub fn to_game(self, at: Point) -> Point {
        [0, 1].map(|axis| (at[axis] - self.origin[axis]) / self.scale)
    }

    /// The window pixel over a place in the game.
    pub fn to_window(self, at: Point) -> Point {
        [0, 1].map(|axis| at[axis] * self.scale + self.origin[axis])
    }
}

/// A box of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// Its first column.
    pub left: usize,
    /// Its first row.
    pub top: usize,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
}

impl PixelRect {
    /// The pixels that a view of `list_size` takes up in `window`. Empty if either size is zero or not a number.
    pub(super) fn fit(list_size: Point, window: [u32; 2]) -> Self {
        let scale = scale_to_fit(list_size, window);
        if !(scale.is_normal() && list_size.iter().all(|side| side.is_finite() && *side > 0.0)) {
            return Self::default();
        }
        let window = window.map(|side| side as usize);
        let [width, height] = [0, 1].map(|axis| ((list_size[axis] * scale).round() as usize).clamp(1, window[axis]));
        Self { left: (window[0] - width) / 2, top: (window[1] - height) / 2, width, height }
    }

    /// Its columns.
    pub fn columns(self) -> Range<usize> {
        self.left..self.left + self.width
    }

    /// Its rows.
    pub fn rows(self) -> Range<usize> {
        self.top..self.top + self.height
    }

    pub(super) fn is_empty(self) -> bool {
        self.width == 0
    }
}

fn scale_to_fit(list_size: Point, window: [u32; 2]) -> f32 {
    (window[0] as f32 / list_size[0]).min(window[1] as f32 / list_size[1])
}
