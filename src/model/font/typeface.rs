//! A font at the size at which a game uses it.

use std::sync::Arc;

use super::layout::{Layout, lay_out};
use super::{ADVANCE, FileFont, PIXEL_CAPITAL, composed, paragraphs};

/// The distance from one line to the next.
const LINE_HEIGHT: f64 = 1.7;
/// The width of each letter of the built-in pixel font, in its pixels.
const PIXEL_ADVANCE: f64 = 6.0;

/// The font that a text is set in, and the built-in one that stands in for what that lacks.
#[derive(Clone, Copy)]
pub struct Typeface<'a> {
    /// None if it is all in the built-in font.
    pub file: Option<&'a FileFont>,
    /// The height of a capital, in pixels of the world.
    pub size: f64,
    /// In pixel art, the side of one pixel of the built-in font.
    pub pixel: Option<f64>,
}

impl<'a> Typeface<'a> {
    /// In `pixel_art`, the size is made whole, and for a font of pixels a multiple of that font's own.
    pub fn new(file: Option<&'a FileFont>, size: f64, pixel_art: bool) -> Self {
        if !(pixel_art && size > 0.0) {
            return Self { file, size, pixel: None };
        }
        // It rounds down, so that text keeps within the room that it was given, or a pixel more.
        let multiple = |size: f64, own: f64| ((size + 1.0) / own).floor().max(1.0);
        let (size, own) = (size.round().max(1.0), file.map_or(Some(PIXEL_CAPITAL), FileFont::capital_pixels));
        let size = own.map_or(size, |own| own * multiple(size, own));
        Self { file, size, pixel: Some(multiple(size, PIXEL_CAPITAL) / size) }
    }

    /// The width of each letter of the built-in font.
    pub(super) fn advance(self) -> f64 {
        self.pixel.map_or(ADVANCE.into(), |pixel| pixel * PIXEL_ADVANCE)
    }

    /// The distance from one line to the next.
    pub fn line_height(self) -> f64 {
        if self.pixel.is_some() { (LINE_HEIGHT * self.size).round() / self.size } else { LINE_HEIGHT }
    }

    /// One of the [`paragraphs`] of some [`composed`] text, in lines no longer than `width`.
    pub fn lay_out(self, paragraph: &str, width: f32) -> Arc<Layout> {
        let fresh = || lay_out(paragraph, self, width.into());
        match self.file {
            Some(file) => file.layouts.get(paragraph, [self.advance(), width.into()], fresh),
            None => fresh().into(),
        }
    }

    /// The width of the longest line of `text` when it wraps at `width`, and the height from the top of its first
    /// capitals to its last baseline.
    pub fn measure(self, text: &str, width: f32) -> [f64; 2] {
        let (mut widest, mut lines) = (0.0, 0);
        for (_, paragraph) in paragraphs(&composed(text)) {
            let plain = paragraph.len() as f64 * self.advance();
            if self.file.is_none() && paragraph.is_ascii() && plain <= width.into() {
                (widest, lines) = (plain.max(widest), lines + 1);
                continue;
            }
            let layout = self.lay_out(paragraph, width);
            widest = layout.lines.iter().map(|line| line.width).fold(widest, f64::max);
            lines += layout.lines.len();
        }
        // A layout places its glyphs no more precisely than this.
        [f64::from(widest as f32), (lines - 1) as f64 * self.line_height() + 1.0]
    }
}
