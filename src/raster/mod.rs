//! Display list to pixels.
//!
//! A frame is painted into a scene, whose spare byte says how much of each pixel is the light of a beam. Only that
//! light glows and lingers, so backgrounds and big fills keep their colours.

mod afterglow;
mod animation;
mod budget;
mod canvas;
mod circle;
mod font;
mod glow;
mod icon;
mod ink;
mod line;
mod painter;
mod polygon;
mod sprite;
mod surface;
mod text;
mod view;

pub use animation::GifWriter;
pub use canvas::Canvas;
pub use icon::icon;
pub use view::View;

use crate::model::display::DisplayList;
use afterglow::Afterglow;
use glow::Glow;
use ink::{Ink, RGB};
use painter::{Painter, Scratch};
use surface::Surface;
use view::Area;

/// The bars beside the view: just lighter than a black game.
const BARS: u32 = 0x0c_0c_10;

/// Longer than any screen, and short enough for the fixed-point arithmetic of lines.
const LONGEST_SIDE: u32 = 16_384;

/// What makes the picture look like a vector monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// A soft halo round bright lines.
    pub glow: bool,
    /// Bright lines take a few cycles to fade.
    pub afterglow: bool,
}

impl Effects {
    /// Every effect.
    pub const ALL: Self = Self { glow: true, afterglow: true };
    /// The plain picture.
    pub const NONE: Self = Self { glow: false, afterglow: false };
}

/// Turns display lists into pixels, and keeps its buffers from one frame to the next.
#[derive(Default)]
pub struct Raster {
    canvas: Canvas,
    /// The part of the canvas that the last list took up.
    area: Area,
    /// The last list before any effect, the size of `area`.
    scene: Vec<u32>,
    scratch: Scratch,
    glow: Glow,
    afterglow: Afterglow,
}

impl Raster {
    /// One that has drawn nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fits `list` into `size`, in proportion and with bars. The `cycles` since the last render fade the afterglow.
    pub fn render(&mut self, list: &DisplayList, size: [u32; 2], effects: Effects, cycles: u32) -> &Canvas {
        let size = size.map(|side| side.min(LONGEST_SIDE));
        let area = Area::fit(list.size, size);
        if area != self.area || !effects.afterglow {
            self.forget();
        }
        self.area = area;
        self.canvas.resize(size);
        self.paint_bars();
        if area.is_empty() {
            return &self.canvas;
        }

        self.afterglow.fade(&self.scene, cycles);
        self.scene.clear();
        self.scene.resize(area.width * area.height, Ink::matte(list.background).over(0, 256));
        let scene = Surface::new(&mut self.scene, area.width, area.width, area.height);
        Painter::new(scene, &mut self.scratch, list, true).paint();

        if effects.glow {
            self.glow.gather(&self.scene, area.width, area.width as f32 / list.size[0]);
        }
        let rows = self.canvas.pixels.chunks_exact_mut(size[0] as usize).skip(area.top);
        for (y, (row, painted)) in rows.zip(self.scene.chunks_exact(area.width)).enumerate() {
            let row = &mut row[area.left..][..area.width];
            row.iter_mut().zip(painted).for_each(|(pixel, painted)| *pixel = painted & RGB);
            self.afterglow.show(row, y * area.width);
            if effects.glow {
                self.glow.show(row, y);
            }
        }
        &self.canvas
    }

    /// Draws `list` over the last render, fitted likewise, without its background and without effects.
    pub fn overlay(&mut self, list: &DisplayList) -> &Canvas {
        let area = Area::fit(list.size, [self.canvas.width, self.canvas.height]);
        if !area.is_empty() {
            let stride = self.canvas.width as usize;
            let pixels = &mut self.canvas.pixels[area.top * stride + area.left..];
            Painter::new(Surface::new(pixels, stride, area.width, area.height), &mut self.scratch, list, false).paint();
        }
        &self.canvas
    }

    /// Drops the afterglow, for when the next frame does not follow from the last.
    pub fn forget(&mut self) {
        self.scene.clear();
        self.afterglow.forget();
    }

    fn paint_bars(&mut self) {
        let Area { left, top, width, height } = self.area;
        for (y, row) in self.canvas.pixels.chunks_exact_mut(self.canvas.width.max(1) as usize).enumerate() {
            if (top..top + height).contains(&y) {
                row[..left].fill(BARS);
                row[left + width..].fill(BARS);
            } else {
                row.fill(BARS);
            }
        }
    }
}
