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
mod palette;
mod pen;
mod polygon;
mod quad;
mod scene;
mod sprite;
mod surface;
mod text;
mod view;

#[cfg(test)]
mod tests;

pub use animation::{GIF_CENTISECONDS, GIF_CYCLES, GifWriter};
pub use canvas::Canvas;
pub use icon::icon;
pub use view::View;

use crate::model::display::DisplayList;
use afterglow::Afterglow;
use glow::Glow;
use ink::RGB;
use painter::{Painter, Scratch};
use quad::Quad;
use scene::{RUN, Scene};
use surface::Surface;
use view::Area;

/// The bars beside the view: just lighter than a black game.
const BARS: u32 = 0x0c_0c_10;

/// Longer than any screen, and short enough for `f32` to place a line well within a pixel.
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
    scene: Scene,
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
        let surface = self.scene.blank(area.width, area.height, list.background);
        Painter::new(surface, &mut self.scratch, list, true).paint();
        if effects != Effects::NONE {
            self.scene.find_light();
        }
        if effects.glow {
            self.glow.gather(&self.scene, area.width as f32 / list.size[0]);
        }
        self.compose(effects);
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
        self.scene.lit.clear();
        self.afterglow.forget();
    }

    /// Copies the scene to the canvas, with its effects.
    fn compose(&mut self, effects: Effects) {
        let Self { canvas, area, scene, glow, afterglow, .. } = self;
        let rows = canvas.pixels.chunks_exact_mut(canvas.width as usize).skip(area.top);
        for (y, (row, runs)) in rows.zip(scene.runs.chunks_exact(scene.stride)).enumerate() {
            if effects.glow {
                glow.begin_row(y);
            }
            let (whole, rest) = row[area.left..][..area.width].as_chunks_mut::<RUN>();
            let mut last = [0; RUN];
            for (column, (pixels, &[a, b, c, d])) in whole.iter_mut().chain([&mut last]).zip(runs).enumerate() {
                let rgb = Quad::splat(RGB);
                let run = afterglow.show([a & rgb, b & rgb, c & rgb, d & rgb], y * scene.stride + column);
                *pixels = bytemuck::cast(if effects.glow { glow.show(run, column) } else { run });
            }
            rest.copy_from_slice(&last[..rest.len()]);
        }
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
