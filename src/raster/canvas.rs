//! A finished picture.

use std::io::{self, Write};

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

    /// Leaves the pixels for the caller to fill.
    pub(super) fn resize(&mut self, [width, height]: [u32; 2]) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width as usize * height as usize, 0);
    }
}

/// The red, green and blue of a pixel.
pub(super) fn channels(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
