//! Pictures, and reading them from files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::limits::{SPRITE_PIXELS, SPRITE_SIDE};
use super::rules::Rules;
use super::sheet::{Document, is_aseprite};

/// The memory that a decoder may use: twice the largest picture at 16 bits a channel.
const DECODER_MEMORY: u64 = 16 * SPRITE_PIXELS as u64;

/// Formats that `image` does not recognise: a name, and bytes that such a file has at an offset.
const OTHER_FORMATS: &[(&str, usize, &[u8])] = &[
    ("an SVG drawing", 0, b"<svg"),
    ("an SVG drawing or other XML", 0, b"<?xml"),
    ("a HEIC picture", 4, b"ftyphei"),
    ("a HEIF picture", 4, b"ftypmif1"),
    ("a JPEG XL picture", 0, b"\xff\x0a"),
    ("a JPEG XL picture", 4, b"JXL "),
    ("a Photoshop document", 0, b"8BPS"),
    ("a GIMP document", 0, b"gimp xcf"),
    ("a PDF document", 0, b"%PDF"),
];

/// A picture, row by row from the top. Do not change one after making it, as that would outdate its checksum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel, with straight alpha.
    pub rgba: Vec<u8>,
    checksum: u64,
    translucent: bool,
}

impl Image {
    /// A picture of these pixels.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        let translucent = rgba.as_chunks().0.iter().any(|[_, _, _, alpha]| (1..u8::MAX).contains(alpha));
        Self { width, height, checksum: checksum(&rgba), translucent, rgba }
    }

    /// Whether any pixel is neither opaque nor clear.
    pub fn is_translucent(&self) -> bool {
        self.translucent
    }

    /// The [`checksum`] of its pixels.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Reads a picture for a script that runs under `rules`.
    pub fn decode_under(rules: &Rules, bytes: &[u8]) -> Result<Self, String> {
        rules.decode_picture.unwrap_or(Self::decode)(bytes)
    }

    /// Reads a PNG, JPEG or BMP file, or the first frame of a GIF or an Aseprite file. The content tells the format.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        if is_aseprite(bytes) {
            return Document::read(bytes)?.first_frame();
        }
        let format = readable_format(bytes)?;
        let damaged = |error: ImageError| format!("this is not a {} that can be read: {error}", name_of(format));
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(DECODER_MEMORY);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_size(width as usize, height as usize)?;

        // Cameras store a photograph as the sensor lay, with a note of which way is up.
        let orientation = if format == ImageFormat::Jpeg { decoder.orientation().ok() } else { None };
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if let Some(orientation) = orientation {
            picture.apply_orientation(orientation);
        }
        let (width, height, color) = (picture.width(), picture.height(), picture.color());
        let rgba = if color.bytes_per_pixel() == color.channel_count() {
            picture.into_rgba8().into_raw()
        } else {
            picture.into_rgba16().iter().map(|sample| (sample >> 8) as u8).collect()
        };
        Ok(Self::new(width, height, rgba))
    }
}

/// Refuses a size that no sprite may have.
pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    let rule = if ![width, height].iter().all(|side| (1..=SPRITE_SIDE as usize).contains(side)) {
        format!("each side must be 1 to {SPRITE_SIDE}")
    } else if width * height > SPRITE_PIXELS {
        format!("it may have {SPRITE_PIXELS} pixels in all")
    } else {
        return Ok(());
    };
    Err(format!("the picture is {width} x {height}; {rule}"))
}

/// The wrapping sum of each pixel's [`checksum_term`], so changing one pixel updates it in constant time.
pub fn checksum(rgba: &[u8]) -> u64 {
    let terms = rgba.as_chunks().0.iter().enumerate().map(|(index, &pixel)| checksum_term(index, pixel));
    terms.fold(0, u64::wrapping_add)
}

/// What pixel number `index` adds to a picture's checksum. This is the mixing step of SplitMix64.
#[inline]
pub fn checksum_term(index: usize, pixel: [u8; 4]) -> u64 {
    let word = (index as u64 + 1) << 32 | u64::from(u32::from_le_bytes(pixel));
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase().replace("WEBP", "WebP")
}

/// Refuses the file that starts with `bytes`, unless it is in a format that [`Image::decode`] reads.
#[cfg(desktop)]
pub fn check_format(bytes: &[u8]) -> Result<(), String> {
    if is_aseprite(bytes) { Ok(()) } else { readable_format(bytes).map(drop) }
}

/// The format of the file that starts with `bytes`. If it cannot be read, the error names it and says what to do.
fn readable_format(bytes: &[u8]) -> Result<ImageFormat, String> {
    let other = OTHER_FORMATS.iter().find(|(_, at, mark)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(mark)));
    let what = match (image::guess_format(bytes), other) {
        (Ok(format), _) if format.reading_enabled() => return Ok(format),
        (_, Some((name, ..))) => format!("this is {name}, which Flyers does not read"),
        (Ok(format), None) => format!("Flyers does not read {} pictures", name_of(format)),
        (Err(_), None) if bytes.is_empty() => "the file is empty".into(),
        (Err(_), None) => "this is not a picture that Flyers reads".into(),
    };
    Err(format!("{what}; save it as PNG, JPEG, GIF or BMP"))
}
