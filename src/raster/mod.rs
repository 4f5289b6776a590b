//! Display list to pixels.
//!
//! A frame is drawn into a scene, in which the top byte of each pixel says how much of its colour is light. Only that
//! light glows and leaves an afterglow, so backgrounds and large solids keep their colours. Every step records which
//! tiles it touched, and a tile that holds only the background in this frame and the last is never visited.

mod afterglow;
mod animation;
mod budget;
mod canvas;
mod circle;
mod enlarge;
mod glow;
mod glyph;
mod grid;
mod icon;
mod item;
mod lighting;
mod line;
mod list;
mod map;
mod paint;
mod palette;
mod polygon;
mod projection;
mod quad;
mod resolution;
mod scene;
mod seams;
mod sprite;
mod stroker;
mod target;
mod text;
mod tiles;
mod unsmoothed;
mod view;
mod wrap;

#[cfg(test)]
mod tests;

pub use animation::{GIF_CENTISECONDS, GIF_CYCLES, GifWriter};
pub use canvas::Canvas;
pub use icon::icon;
pub use resolution::{FrameTime, ResolutionChooser, pixel_art_divisor};
pub use view::{PixelRect, View, picture_size};

use crate::model::display::DisplayList;
use afterglow::Afterglow;
use enlarge::Enlargement;
use glow::Glow;
use list::Scratch;
use paint::RGB;
use quad::Quad;
use scene::{RUN, SceneBuffer};
use target::{DrawnTiles, Target};
use tiles::Tiles;

/// The colour of the bars beside the view: just lighter than a black game.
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
    /// The part of the canvas that the scene takes up.
    area: PixelRect,
    scene: SceneBuffer,
    scratch: Scratch,
    glow: Glow,
    afterglow: Afterglow,
    /// The tiles of the scene that the next render must copy to the canvas, even if it draws nothing there.
    outdated: Tiles,
    /// The tiles of the canvas that an overlay has been drawn on since the last render. All are matte.
    overlaid: DrawnTiles,
    /// The tiles of the canvas that have been written since [`Raster::take_changes`].
    changed: Tiles,
    /// Draws pixel art at its own size, where it is shown at another. The scene and its effects are then unused.
    small: Option<Box<Raster>>,
}

impl Raster {
    /// One that has drawn nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fits `list` into `size`, in proportion and with bars. The `cycles` since the last render fade the afterglow.
    pub fn render(&mut self, list: &DisplayList, size: [u32; 2], effects: Effects, cycles: u32) -> &Canvas {
        let size = size.map(|side| side.min(LONGEST_SIDE));
        let (area, own) = (PixelRect::showing(list, size), view::own_pixels(list));
        let enlarges = list.pixel_art && own != [area.width as u32, area.height as u32];
        if area != self.area || size != [self.canvas.width, self.canvas.height] || enlarges != self.small.is_some() {
            self.reset(size, area, enlarges);
        }
        self.erase_overlay();
        if area.is_empty() {
            return &self.canvas;
        }
        if let Some(small) = &mut self.small {
            small.render(list, own, effects, cycles);
            self.enlarge_small();
            return &self.canvas;
        }

        if effects.afterglow {
            self.afterglow.fade(&self.scene, cycles);
        } else {
            self.afterglow = Afterglow::default();
        }
        self.scene.erase(list.background, &mut self.outdated);
        self.scratch.begin_list();
        list::draw(&mut self.scene.target(), &mut self.scratch, list, true);
        if effects != Effects::NONE {
            self.scene.find_light();
        }
        if effects.glow {
            self.glow.gather(&self.scene, area.width as f32 / list.size[0]);
        } else {
            self.glow = Glow::default();
        }

        self.scene.mark_drawn(&mut self.outdated);
        self.outdate_effects();
        self.compose(effects);
        self.outdated.clear();
        self.outdate_effects();
        &self.canvas
    }

    /// Draws `list` over the last render, fitted likewise, without its background and without effects.
    pub fn overlay(&mut self, list: &DisplayList) -> &Canvas {
        let area = PixelRect::fit(list.size, [self.canvas.width, self.canvas.height]);
        if !area.is_empty() {
            let size = self.canvas.size();
            let mut canvas = Target::new(&mut self.canvas.pixels, size[0], size, &mut self.overlaid);
            self.scratch.begin_list();
            canvas.inside(area, |target| list::draw(target, &mut self.scratch, list, false));
            self.changed.add(&self.overlaid.matte, 0);
        }
        &self.canvas
    }

    /// Drops the afterglow, for when the next frame does not follow from the last.
    pub fn forget(&mut self) {
        self.scene.forget_light();
        self.afterglow.forget();
        self.small.iter_mut().for_each(|small| small.forget());
    }

    /// The canvas, and boxes that cover every pixel of it that has changed since the last call.
    pub fn take_changes(&mut self) -> (&Canvas, Vec<PixelRect>) {
        let [width, height] = self.canvas.size();
        let changes = self.changed.covering_boxes(width, height);
        self.changed.clear();
        (&self.canvas, changes)
    }

    /// Starts afresh, with a canvas of `size` and a picture that takes up `area` of it.
    fn reset(&mut self, [width, height]: [u32; 2], area: PixelRect, enlarges: bool) {
        let canvas = Canvas { width, height, pixels: vec![BARS; width as usize * height as usize] };
        *self = Self { canvas, area, scratch: std::mem::take(&mut self.scratch), ..Self::default() };
        match enlarges {
            true => self.small = Some(Box::default()),
            false => self.scene.reset(area.width, area.height),
        }
        self.outdated.reset(area.width, area.height);
        self.outdated.mark_all();
        self.overlaid.matte.reset(width as usize, height as usize);
        self.changed.reset(width as usize, height as usize);
        self.changed.mark_all();
    }

    /// Puts back the bars where an overlay was, and has the scene copied there again.
    fn erase_overlay(&mut self) {
        let ([width, height], area) = (self.canvas.size(), self.area);
        let in_scene = |range: std::ops::Range<usize>, start: usize| {
            range.start.saturating_sub(start)..range.end.saturating_sub(start)
        };
        for span in self.overlaid.matte.spans() {
            let (columns, rows) = (span.pixel_columns(width), span.pixel_rows(height));
            rows.clone().for_each(|y| self.canvas.pixels[y * width..][columns.clone()].fill(BARS));
            self.outdated.mark_pixels(in_scene(columns, area.left), in_scene(rows, area.top));
        }
        self.changed.add(&self.overlaid.matte, 0);
        self.overlaid.matte.clear();
    }

    /// Copies to the canvas what has changed in the small picture, and what an overlay hid of it.
    fn enlarge_small(&mut self) {
        let Self { canvas, area, outdated, changed, small: Some(small), .. } = self else { return };
        let (picture, changes) = small.take_changes();
        let enlargement = Enlargement { pixels: &picture.pixels, from: picture.size(), to: [area.width, area.height] };
        for change in changes {
            outdated.mark_pixels(enlargement.covered(change.columns(), 0), enlargement.covered(change.rows(), 1));
        }
        let stride = canvas.width as usize;
        for part in outdated.covering_boxes(area.width, area.height) {
            enlargement.write(part.columns(), part.rows(), &mut canvas.pixels[area.top * stride + area.left..], stride);
            let part = PixelRect { left: area.left + part.left, top: area.top + part.top, ..part };
            changed.mark_pixels(part.columns(), part.rows());
        }
        outdated.clear();
    }

    fn outdate_effects(&mut self) {
        self.outdated.add(&self.glow.tiles, 0);
        self.outdated.add(&self.afterglow.tiles, 0);
    }

    /// Copies the outdated tiles of the scene to the canvas, with their effects.
    fn compose(&mut self, effects: Effects) {
        let Self { canvas, area, scene, glow, afterglow, outdated, changed, .. } = self;
        for span in outdated.spans() {
            let (columns, rows) = (span.pixel_columns(area.width), span.pixel_rows(area.height));
            let columns = area.left + columns.start..area.left + columns.end;
            changed.mark_pixels(columns.clone(), area.top + rows.start..area.top + rows.end);
            for y in rows {
                if effects.glow {
                    glow.begin_row(y, span.columns.clone());
                }
                let shown = |column: usize| -> [u32; RUN] {
                    let (index, rgb) = (y * scene.stride + column, Quad::splat(RGB));
                    let [a, b, c, d] = scene.runs[index];
                    let run = afterglow.show([a & rgb, b & rgb, c & rgb, d & rgb], index);
                    bytemuck::cast(if effects.glow { glow.show(run, column) } else { run })
                };
                let row = &mut canvas.pixels[(area.top + y) * canvas.width as usize..][columns.clone()];
                let (whole, rest) = row.as_chunks_mut::<RUN>();
                let mut last = [0; RUN];
                // One loop for whole runs and the last keeps `shown` inlined.
                for (column, pixels) in span.columns.clone().zip(whole.iter_mut().chain([&mut last])) {
                    *pixels = shown(column);
                }
                rest.copy_from_slice(&last[..rest.len()]);
            }
        }
    }
}
