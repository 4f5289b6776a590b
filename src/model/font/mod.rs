//! Fonts: the shapes of letters, and the room that text takes.

mod built_in;
mod file;

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub use built_in::{BASELINE, BODY, BUILT_IN, MEANLINE, StrokePiece};
pub use file::FileFont;

/// The width of each letter of the built-in font, as a share of the text's size.
pub const ADVANCE: f32 = 0.9;

/// The distance from one line to the next, as a share of the text's size.
pub const LINE_HEIGHT: f32 = 1.7;

/// A character, and the accents that follow it as characters of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter {
    /// The character.
    pub base: char,
    /// Only the first two accents are drawn.
    pub marks: [Option<char>; 2],
}

/// One thing to draw of a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    /// A letter of the built-in font.
    BuiltIn(Letter),
    /// A glyph of a font file, by its number there.
    File(u16),
}

/// The same text with each accent joined to its letter where Unicode has one character for both.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// The letters of a line of [`composed`] text.
fn letters(line: &str) -> impl Iterator<Item = Letter> {
    let mut characters = line.chars().peekable();
    std::iter::from_fn(move || {
        let mut letter = Letter { base: characters.next()?, marks: [None; 2] };
        let mut free = letter.marks.iter_mut();
        while let Some(mark) = characters.next_if(|&next| !next.is_ascii() && is_combining_mark(next)) {
            if let Some(place) = free.next() {
                *place = Some(mark);
            }
        }
        Some(letter)
    })
}

/// Calls `place` with each glyph of a line of [`composed`] text and its distance from the start, and returns the width
/// of the line. Distances are shares of the text's size. A letter that `font` lacks comes from the built-in font.
pub fn lay_out(line: &str, font: Option<&FileFont>, mut place: impl FnMut(Glyph, f64)) -> f64 {
    let (mut x, mut previous) = (0.0, None);
    for letter in letters(line) {
        let Some((font, base)) = font.and_then(|font| Some((font, font.glyph(letter.base)?))) else {
            place(Glyph::BuiltIn(letter), x);
            (x, previous) = (x + f64::from(ADVANCE), None);
            continue;
        };
        x += previous.replace(base).map_or(0.0, |previous| font.kerning(previous, base));
        for glyph in [base].into_iter().chain(letter.marks.iter().filter_map(|&mark| font.glyph(mark?))) {
            place(Glyph::File(glyph), x);
            x += font.advance(glyph);
        }
    }
    x
}

/// The width of the longest line of `text` in the built-in font, with capitals `size` high.
pub fn text_width(text: &str, size: f32) -> f32 {
    let longest = composed(text).split('\n').map(|line| letters(line).count()).max();
    longest.unwrap_or(0) as f32 * ADVANCE * size
}

/// The characters of `text` that neither `font` nor the built-in font can draw, in order and with repeats.
pub fn missing_characters(text: &str, font: Option<&FileFont>) -> Vec<char> {
    // These only choose between the forms of the character before them.
    let selects_form = |character| ('\u{fe00}'..='\u{fe0f}').contains(&character);
    let in_file = |character| font.is_some_and(|font| font.glyph(character).is_some());
    let drawn = |character: char| selects_form(character) || BUILT_IN.has(character) || in_file(character);
    if text.bytes().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        return Vec::new();
    }
    composed(text).chars().filter(|&character| !drawn(character)).collect()
}
