//! Text as paragraphs and letters, before any font is chosen.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{FileFont, STROKE_FONT};

/// A character, and the accents that follow it as characters of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter {
    /// The character.
    pub base: char,
    /// The built-in fonts draw only the first two accents.
    pub marks: [Option<char>; 2],
}

/// The same text with each accent joined to its letter where Unicode has one character for both.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// The parts of `text` between its line breaks, each with the place in `text` at which it starts.
pub fn paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (start, rest) = next.take().map(|start| (start, &text[start..]))?;
        let Some((length, ending)) = rest.char_indices().find(|&(_, character)| ends_line(character)) else {
            return Some((start, rest));
        };
        next = Some(start + length + if rest[length..].starts_with("\r\n") { 2 } else { ending.len_utf8() });
        Some((start, &rest[..length]))
    })
}

fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether a character only steers the text round it, and so has no shape and no width. Unicode calls these *default
/// ignorable*.
#[rustfmt::skip]
pub fn is_invisible(character: char) -> bool {
    !character.is_ascii() && matches!(u32::from(character),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
        | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
        | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

/// The letters of some [`composed`] text, each with the place at which it starts. Invisible characters are left out.
pub fn letters(text: &str) -> impl Iterator<Item = (usize, Letter)> {
    let mut characters = text.char_indices().filter(|&(_, character)| !is_invisible(character)).peekable();
    std::iter::from_fn(move || {
        let (start, base) = characters.next()?;
        let mut letter = Letter { base, marks: [None; 2] };
        let mut free = letter.marks.iter_mut();
        while let Some((_, mark)) = characters.next_if(|&(_, next)| !next.is_ascii() && is_combining_mark(next)) {
            if let Some(place) = free.next() {
                *place = Some(mark);
            }
        }
        Some((start, letter))
    })
}

/// The characters of `text` that neither `font` nor the built-in font can draw, in order and with repeats.
pub fn missing_characters(text: &str, font: Option<&FileFont>) -> Vec<char> {
    if text.bytes().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        return Vec::new();
    }
    let in_file = |character| font.is_some_and(|font| font.has(character));
    let drawn = |character: char| is_invisible(character) || in_file(character) || STROKE_FONT.has(character);
    composed(text).chars().filter(|&character| !drawn(character)).collect()
}
