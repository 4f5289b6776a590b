//! Animated GIFs. Each frame holds only what changed, in a palette of its own.

use std::borrow::Cow;
use std::io::{self, Write};

use super::canvas::{Canvas, channels};

/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;
/// A pixel is left alone while no channel has moved further than this: the faint rim of a glow is costly to follow.
const TOLERANCE: u8 = 5;
/// The bits of each channel that tell colours apart.
const BITS: u32 = 5;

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
        let changed = self.take_changes(canvas);
        let palette = Palette::new(changed.iter().map(|&[x, y]| canvas.pixels[y * width + x]));
        // A frame in which nothing changed is still needed for its time.
        let extent = |axis: usize| {
            let places = changed.iter().map(|at| at[axis]);
            let first = places.clone().min().unwrap_or(0);
            (first, places.max().unwrap_or(0) + 1 - first)
        };
        let ((left, wide), (top, high)) = (extent(0), extent(1));
        let mut indices = vec![UNCHANGED; wide * high];
        for &[x, y] in &changed {
            indices[(y - top) * wide + x - left] = palette.index_of(canvas.pixels[y * width + x]);
        }
        let frame = gif::Frame {
            delay: centiseconds,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: wide as u16,
            height: high as u16,
            palette: Some(palette.colors.concat()),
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
    fn take_changes(&mut self, canvas: &Canvas) -> Vec<[usize; 2]> {
        let first = self.written.is_empty();
        self.written.resize(canvas.pixels.len(), 0);
        let width = usize::from(self.size[0]);
        let mut changed = Vec::new();
        for (y, (row, written)) in canvas.pixels.chunks(width).zip(self.written.chunks_mut(width)).enumerate() {
            for (x, (&pixel, written)) in row.iter().zip(written).enumerate() {
                if first
                    || pixel != *written && (pixel == 0 || distance(channels(pixel), channels(*written)) > TOLERANCE)
                {
                    *written = pixel;
                    changed.push([x, y]);
                }
            }
        }
        changed
    }
}

/// Up to 255 colours that stand for those of a frame.
struct Palette {
    colors: Vec<[u8; 3]>,
    /// The index for each [`bucket`] that the frame uses.
    indices: Vec<u8>,
}

impl Palette {
    fn new(pixels: impl Iterator<Item = u32>) -> Self {
        let mut counts = vec![0u32; 1 << (3 * BITS)];
        let mut samples = vec![0; counts.len()];
        for pixel in pixels {
            counts[bucket(pixel)] += 1;
            samples[bucket(pixel)] = pixel;
        }
        let mut used: Vec<usize> = (0..counts.len()).filter(|&bucket| counts[bucket] > 0).collect();
        used.sort_by_key(|&bucket| std::cmp::Reverse(counts[bucket]));
        let mut palette = Self { colors: vec![[0; 3]], indices: vec![UNCHANGED; counts.len()] };
        let mut tolerance = TOLERANCE;
        'attempt: loop {
            palette.colors.truncate(1);
            for &bucket in &used {
                let color = channels(samples[bucket]);
                let nearest =
                    (0..=255).zip(&palette.colors).skip(1).map(|(index, &other)| (distance(color, other), index)).min();
                palette.indices[bucket] = match nearest {
                    Some((distance, index)) if distance <= tolerance => index,
                    _ if palette.colors.len() == 256 => {
                        tolerance = tolerance.saturating_add(tolerance / 2);
                        continue 'attempt;
                    }
                    _ => {
                        palette.colors.push(color);
                        (palette.colors.len() - 1) as u8
                    }
                };
            }
            return palette;
        }
    }

    fn index_of(&self, pixel: u32) -> u8 {
        self.indices[bucket(pixel)]
    }
}

fn bucket(pixel: u32) -> usize {
    channels(pixel).iter().fold(0, |bucket, channel| bucket << BITS | usize::from(channel >> (8 - BITS)))
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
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
