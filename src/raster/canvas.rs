//! A finished picture.

use std::io::{self, Write};

use super::view::PixelRect;

/// Pixels ready for a window or a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// `0x00RRGGBB`, row by row from the top.
    pub pixels: Vec<u32>,
}

impl Canvas {
    /// Writes the picture as a PNG file. One with no pixels is an error.
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        let rgb: Vec<u8> = self.pixels.iter().flat_map(|&pixel| channels(pixel)).collect();
        let mut encoder = png::Encoder::new(&mut out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        out.flush()
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.width as usize, self.height as usize]
    }

    /// All of it.
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a browser enlarges the picture itself"))]
    pub fn area(&self) -> PixelRect {
        PixelRect { left: 0, top: 0, width: self.width as usize, height: self.height as usize }
    }

    /// The pixels of a `window` that `area` covers when each of its own is `factor` wide and high. The last column and
    /// row also cover whatever is left of the window.
    pub fn enlarged(&self, area: PixelRect, factor: u32, window: [u32; 2]) -> PixelRect {
        let edge = |at: usize, axis: usize| {
            if at == self.size()[axis] { window[axis] as usize } else { at * factor as usize }
        };
        let (left, top) = (edge(area.left, 0), edge(area.top, 1));
        PixelRect { left, top, width: edge(area.columns().end, 0) - left, height: edge(area.rows().end, 1) - top }
    }

    /// Copies `area` to where it is [`Canvas::enlarged`] in the `pixels` of a window, which must be large enough.
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a browser enlarges the picture itself"))]
    pub fn enlarge_into(&self, area: PixelRect, factor: u32, pixels: &mut [u32], window: [u32; 2]) {
        let stride = window[0] as usize;
        for y in area.rows() {
            let source = &self.pixels[y * self.width as usize..][area.columns()];
            let place = self.enlarged(PixelRect { top: y, height: 1, ..area }, factor, window);
            let start = place.top * stride + place.left;
            let (row, rest) = pixels[start..][..place.width].split_at_mut(source.len() * factor as usize);
            match factor {
                1 => row.copy_from_slice(source),
                2 => repeat_each::<2>(source, row),
                3 => repeat_each::<3>(source, row),
                _ => row.chunks_exact_mut(factor as usize).zip(source).for_each(|(wide, &pixel)| wide.fill(pixel)),
            }
            rest.fill(source.last().copied().unwrap_or(0));
            for copy in 1..place.height {
                pixels.copy_within(start..start + place.width, start + copy * stride);
            }
        }
    }
}

fn repeat_each<const TIMES: usize>(source: &[u32], row: &mut [u32]) {
    row.as_chunks_mut().0.iter_mut().zip(source).for_each(|(wide, &pixel)| *wide = [pixel; TIMES]);
}

/// The red, green and blue of a pixel.
pub(super) fn channels(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
