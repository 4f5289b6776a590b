//! Where a game's view lies in a window.

use std::ops::Range;

use crate::model::display::{DisplayList, Point};

/// The mapping between game pixels and window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Window pixels to each game pixel. Always above zero.
    pub scale: f32,
    /// The window pixel at the view's top left corner.
    pub origin: Point,
}

impl View {
    /// Where `list` is shown in `window`: in the middle, and as large as fits.
    pub fn of(list: &DisplayList, window: [u32; 2]) -> Self {
        let area = PixelRect::showing(list, window);
        let fitted = if area.is_empty() { 1.0 } else { scale_to_fit(list.size, window) };
        let scale = whole_multiple(list, window).map_or(fitted, |multiple| multiple as f32);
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

    /// The pixels that `list` takes up in `window`.
    pub(super) fn showing(list: &DisplayList, window: [u32; 2]) -> Self {
        let Some(multiple) = whole_multiple(list, window) else { return Self::fit(list.size, window) };
        let own = own_pixels(list);
        // The margins are whole multiples too, so the picture is in the same place if all of the window is enlarged.
        let [left, top] = [0, 1].map(|axis| ((window[axis] / multiple - own[axis]) / 2 * multiple) as usize);
        Self { left, top, width: (own[0] * multiple) as usize, height: (own[1] * multiple) as usize }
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

/// How many times `list` is enlarged in `window`, if it is pixel art and fits there.
pub fn whole_multiple(list: &DisplayList, window: [u32; 2]) -> Option<u32> {
    let own = own_pixels(list);
    Some((window[0] / own[0]).min(window[1] / own[1])).filter(|multiple| list.pixel_art && *multiple > 0)
}

/// The size of a file that shows `list` with no bars, inside `room`. Pixel art is never made smaller than it is.
pub fn picture_size(list: &DisplayList, room: [u32; 2]) -> [u32; 2] {
    if list.pixel_art {
        return own_pixels(list).map(|side| side * whole_multiple(list, room).unwrap_or(1));
    }
    let area = PixelRect::fit(list.size, room);
    [area.width, area.height].map(|side| side.max(1) as u32)
}

/// The size of `list` in whole game pixels.
pub(super) fn own_pixels(list: &DisplayList) -> [u32; 2] {
    list.size.map(|side| (side as u32).clamp(1, super::LONGEST_SIDE))
}

fn scale_to_fit(list_size: Point, window: [u32; 2]) -> f32 {
    (window[0] as f32 / list_size[0]).min(window[1] as f32 / list_size[1])
}
