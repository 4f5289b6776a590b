//! Turns the newest picture into pixels for the page's canvas.

use std::time::{Duration, Instant};

use super::messages::{PageCommand, Span};
use crate::app::Picture;
use crate::raster::{FrameTime, Raster, ResolutionChooser};

/// What lasts from one frame to the next.
#[derive(Default)]
pub struct Painter {
    /// The canvas's size in the screen's pixels.
    pub window: [u32; 2],
    /// How many frames have been painted.
    pub frames: u64,
    waiting: Option<Picture>,
    raster: Raster,
    resolution: ResolutionChooser,
    /// The raster's canvas, in the browser's order of bytes.
    rgba: Vec<u32>,
}

impl Painter {
    /// Replaces the picture that is waiting.
    pub fn show(&mut self, picture: Picture) {
        self.waiting = Some(picture.replacing(self.waiting.as_ref()));
    }

    /// Draws the picture that is waiting, if any. The cycles share its thread, and took `cycles` of this frame.
    pub fn paint(&mut self, cycles: Duration) -> Option<PageCommand> {
        let (picture, began) = (self.waiting.take()?, Instant::now());
        let divisor = picture.divisor(self.window, &mut self.resolution);
        let (canvas, changes) = picture.draw(&mut self.raster, self.window.map(|side| side / divisor));
        self.rgba.resize(canvas.pixels.len(), 0);
        for area in &changes {
            for start in area.rows().map(|row| row * canvas.width as usize) {
                let (from, to) = (&canvas.pixels[start..][area.columns()], &mut self.rgba[start..][area.columns()]);
                to.iter_mut().zip(from).for_each(|(to, from)| *to = (from << 8 | 0xff).to_be());
            }
        }
        self.frames += 1;
        self.resolution.record(FrameTime { drawing: began.elapsed(), presenting: cycles });
        let changes = changes.iter().map(|area| [area.left, area.top, area.width, area.height]).collect();
        let (bytes, spare, pixel_art) =
            (Span::of(&self.rgba), self.window.map(|side| side % divisor), picture.game.pixel_art);
        Some(PageCommand::Paint { bytes, width: canvas.width, height: canvas.height, changes, spare, pixel_art })
    }
}
