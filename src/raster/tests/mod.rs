//! Tests of the pixels that come out, and what they share.

mod camera;
mod changes;
mod effects;
mod exactness;
mod extremes;
mod figures;
mod files;
mod framing;
mod layers;
mod pixel_art;
mod resolution;
mod shaping;
mod sprites;
mod text;

use super::canvas::channels;
use super::{Canvas, Effects, Raster};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure, Point, Style};

const SIZE: [u32; 2] = [120, 90];
const HALF_WHITE: Color = Color([255, 255, 255, 128]);

fn blank() -> DisplayList {
    DisplayList::new(SIZE.map(|side| side as f32))
}

fn with(figure: Figure, color: Color) -> DisplayList {
    let mut list = blank();
    list.push(figure, color);
    list
}

/// The same list with every item in `style`.
fn styled(mut list: DisplayList, style: Style) -> DisplayList {
    list.items.iter_mut().for_each(|item| item.style = style);
    list
}

fn line(from: Point, to: Point) -> Figure {
    Figure::Line { from, to }
}

fn solid_box(at: Point, size: Point) -> Figure {
    Figure::Rect { at, size, filled: true }
}

fn picture(list: &DisplayList, size: [u32; 2], effects: Effects) -> Canvas {
    Raster::new().render(list, size, effects, 1).clone()
}

fn plain(list: &DisplayList) -> Canvas {
    picture(list, SIZE, Effects::NONE)
}

impl Canvas {
    fn at(&self, x: u32, y: u32) -> u32 {
        self.pixels[(y * self.width + x) as usize]
    }

    fn green(&self, x: u32, y: u32) -> u8 {
        channels(self.at(x, y))[1]
    }

    /// How many pixels' worth of white there is.
    fn ink(&self) -> f32 {
        self.pixels.iter().map(|&pixel| u32::from(channels(pixel)[1])).sum::<u32>() as f32 / 255.0
    }

    fn places(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    /// The left, top, right and bottom of what is at least a quarter white.
    fn extent(&self) -> [u32; 4] {
        let lit = self.places().filter(|&(x, y)| self.green(x, y) >= 64);
        lit.fold([u32::MAX, u32::MAX, 0, 0], |[a, b, c, d], (x, y)| [a.min(x), b.min(y), c.max(x + 1), d.max(y + 1)])
    }
}

#[track_caller]
fn assert_near(got: f32, wanted: f32, share: f32) {
    assert!((got - wanted).abs() <= wanted * share, "got {got}, wanted {wanted}");
}
