//! Animated GIFs. Each frame holds only what changed, in a palette of its own.

use std::borrow::Cow;
use std::io::{self, Write};

use super::canvas::{Canvas, channels};
use super::palette::{MajorityVote, Palette, TOLERANCE, UNCHANGED, distance};
use crate::model::CYCLES_PER_SECOND;

/// A GIF of a game shows one cycle in this many, the fewest that make a whole number of its hundredths of a second.
pub const GIF_CYCLES: u64 = 3;
/// How long each of those frames shows.
pub const GIF_CENTISECONDS: u16 = (100 * GIF_CYCLES / CYCLES_PER_SECOND) as u16;

/// Writes frames to a GIF that loops for ever.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u16; 2],
    /// Each pixel as it was when last written. Empty before the first frame.
    written: Vec<u32>,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF whose frames are all of `size`.
    pub fn new(out: W, size: [u32; 2]) -> io::Result<Self> {
        let [Ok(width @ 1..), Ok(height @ 1..)] = size.map(u16::try_from) else {
            return Err(invalid(format!("a GIF cannot be {} x {} pixels", size[0], size[1])));
        };
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, size: [width, height], written: Vec::new() })
    }

    /// Adds a frame that shows for `centiseconds`.
    pub fn frame(&mut self, canvas: &Canvas, centiseconds: u16) -> io::Result<()> {
        let [width, height] = self.size.map(usize::from);
        if [canvas.width, canvas.height] != self.size.map(u32::from) || canvas.pixels.len() != width * height {
            return Err(invalid(format!(
                "a frame of {} x {} in a GIF of {width} x {height}",
                canvas.width, canvas.height
            )));
        }
        let background = commonest(&canvas.pixels);
        let changed = self.take_changes(canvas, background);
        let palette = Palette::new(background, changed.iter().map(|&[x, y]| self.written[y * width + x]));
        // A frame in which nothing changed is still needed for its time.
        let extent = |axis: usize| {
            let places = changed.iter().map(|at| at[axis]);
            let first = places.clone().min().unwrap_or(0);
            (first, places.max().unwrap_or(0) + 1 - first)
        };
        let ((left, wide), (top, high)) = (extent(0), extent(1));
        let mut indices = vec![UNCHANGED; wide * high];
        for &[x, y] in &changed {
            indices[(y - top) * wide + x - left] = palette.index_of(self.written[y * width + x]);
        }
        let frame = gif::Frame {
            delay: centiseconds,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: wide as u16,
            height: high as u16,
            palette: Some(palette.colors.iter().flat_map(|&color| channels(color)).collect()),
            buffer: Cow::Owned(indices),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io_error)?.flush()
    }

    /// The pixels that must be written again.
    fn take_changes(&mut self, canvas: &Canvas, background: u32) -> Vec<[usize; 2]> {
        let first = self.written.is_empty();
        self.written.resize(canvas.pixels.len(), 0);
        let width = usize::from(self.size[0]);
        let mut changed = Vec::new();
        for (y, (row, written)) in canvas.pixels.chunks(width).zip(self.written.chunks_mut(width)).enumerate() {
            for (x, (&pixel, written)) in row.iter().zip(written).enumerate() {
                if pixel == *written && !first {
                    continue;
                }
                // The background is always exact, so that what passes over it leaves no stain.
                let pixel = if distance(pixel, background) <= TOLERANCE { background } else { pixel };
                let slack = if pixel == background { 0 } else { TOLERANCE };
                if first || distance(pixel, *written) > slack {
                    *written = pixel;
                    changed.push([x, y]);
                }
            }
        }
        changed
    }
}

/// The colour of most of a picture if there is one, and else some colour in it.
fn commonest(pixels: &[u32]) -> u32 {
    let mut vote = MajorityVote::default();
    pixels.iter().step_by(37).for_each(|&pixel| vote.cast(pixel));
    vote.leader
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
