//! A screenshot or a GIF that has yet to be drawn. Drawing it is slow, so the shell chooses when and where.

use std::io::{self, Write};
use std::sync::Arc;

use crate::model::display::DisplayList;
use crate::raster::{Effects, GIF_CENTISECONDS, GIF_CYCLES, GifWriter, Raster, picture_size};

/// A GIF fits inside this many pixels.
const GIF_ROOM: [u32; 2] = [640, 640];

/// What the game drew, without overlays.
pub struct Capture {
    /// At least one. A screenshot has no more.
    frames: Vec<Arc<DisplayList>>,
    animated: bool,
    size: [u32; 2],
    effects: Effects,
}

impl Capture {
    /// One frame, as large as it is in a `window` of this many pixels.
    pub(super) fn screenshot(frame: Arc<DisplayList>, window: [u32; 2], effects: Effects) -> Self {
        Self { size: picture_size(&frame, window), frames: vec![frame], animated: false, effects }
    }

    /// An animation, unless there are no `frames`.
    pub(super) fn gif(frames: Vec<Arc<DisplayList>>, effects: Effects) -> Option<Self> {
        Some(Self { size: picture_size(frames.last()?, GIF_ROOM), frames, animated: true, effects })
    }

    /// How long it plays.
    pub(super) fn seconds(&self) -> f32 {
        self.frames.len() as f32 * f32::from(GIF_CENTISECONDS) / 100.0
    }

    /// The ending of its file's name.
    pub fn ending(&self) -> &'static str {
        if self.animated { "gif" } else { "png" }
    }

    /// Draws it and writes the file.
    pub fn write(self, out: impl Write) -> io::Result<()> {
        let mut raster = Raster::new();
        if !self.animated {
            return raster.render(&self.frames[0], self.size, self.effects, 0).write_png(out);
        }
        let mut gif = GifWriter::new(out, self.size)?;
        for frame in self.frames {
            gif.frame(raster.render(&frame, self.size, self.effects, GIF_CYCLES as u32), GIF_CENTISECONDS)?;
        }
        gif.finish()
    }
}
