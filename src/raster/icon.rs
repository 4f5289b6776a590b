//! The window's icon: a dart in flight on a dark tile.

use super::canvas::channels;
use super::{Effects, Raster};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Image, Stroke};

/// The icon is drawn in a view this wide, so small that its lines come out bold.
const VIEW: f32 = 24.0;
/// The radius of the tile's corners, as a share of its side.
const CORNER: f32 = 0.2;

/// The icon, `side` pixels square.
pub fn icon(side: u32) -> Image {
    let mut list = DisplayList::new([VIEW; 2]);
    list.background = Color([8, 12, 28, 255]);
    list.push_path([[8.3, 13.2], [4.6, 19.4], [10.8, 15.7]], Stroke::Open, Color([255, 160, 50, 255]));
    let dart = [[19.5, 4.5], [14.2, 19.0], [11.4, 12.6], [5.0, 9.8]];
    list.push_path(dart, Stroke::Closed, Color([150, 240, 255, 255]));

    let mut raster = Raster::new();
    let canvas = raster.render(&list, [side; 2], Effects::ALL, 0);
    let (side, half) = (canvas.width, canvas.width as f32 / 2.0);
    let radius = CORNER * side as f32;
    let rgba = (0..).zip(&canvas.pixels).flat_map(|(index, &pixel): (u32, _)| {
        let [x, y] = [index % side, index / side].map(|at| ((at as f32 + 0.5 - half).abs() - half + radius).max(0.0));
        let [red, green, blue] = channels(pixel);
        [red, green, blue, ((radius + 0.5 - x.hypot(y)) * 255.0) as u8]
    });
    Image::new(side, side, rgba.collect())
}
