//! Fonts: the shapes of letters, and the room that text takes.
//!
//! Every measure is a share of the text's size, which is the height of a capital, unless it says otherwise.

mod built_in;
mod file;
mod layout;
mod letters;
mod shaper;
mod typeface;
mod wrapping;

pub use built_in::{BASELINE, BODY, MEANLINE, PIXEL_CAPITAL, PIXEL_FONT, STROKE_FONT, StrokePiece};
pub use file::FileFont;
pub use layout::Glyph;
pub use letters::{composed, missing_characters, paragraphs};
pub use typeface::Typeface;

/// The width of each letter of the built-in font, as a share of the text's size.
pub const ADVANCE: f32 = 0.9;

/// The width of the longest line of `text` in the built-in font, with capitals `size` high.
pub fn text_width(text: &str, size: f32) -> f32 {
    Typeface::new(None, 1.0, false).measure(text, f32::INFINITY)[0] as f32 * size
}
