//! How text was measured before it was shaped: a glyph for each character, and kerning only from a `kern` table.

use ab_glyph::{Font, GlyphId};
use unicode_normalization::char::is_combining_mark;

use crate::model::font::{ADVANCE, FileFont, composed};

/// The width of the longest line of `text`, as a share of its size.
pub fn width(text: &str, font: Option<&FileFont>) -> f64 {
    let text = composed(text);
    match font {
        Some(font) => text.split('\n').map(|line| width_in_file(line, font)).fold(0.0, f64::max),
        None => in_cells(text.split('\n').map(|line| letters(line).count())),
    }
}

/// As [`width`], but in the built-in font an accent that is a character of its own takes room.
pub fn width_with_accents_apart(text: &str, font: Option<&FileFont>) -> f64 {
    if font.is_some() { width(text, font) } else { in_cells(text.split('\n').map(|line| line.chars().count())) }
}

fn in_cells(lines: impl Iterator<Item = usize>) -> f64 {
    (lines.max().unwrap_or(0) as f32 * ADVANCE).into()
}

fn width_in_file(line: &str, font: &FileFont) -> f64 {
    let (face, capital_height) = font.face();
    let glyph = |character: char| Some(face.glyph_id(character)).filter(|glyph| *glyph != GlyphId(0));
    let (mut x, mut previous) = (0.0, None);
    for (base, marks) in letters(line) {
        let Some(base) = glyph(base) else {
            (x, previous) = (x + f64::from(ADVANCE), None);
            continue;
        };
        x += previous
            .replace(base)
            .map_or(0.0, |previous| f64::from(face.kern_unscaled(previous, base)) / capital_height);
        for glyph in [base].into_iter().chain(marks.into_iter().take(2).filter_map(glyph)) {
            x += f64::from(face.h_advance_unscaled(glyph)) / capital_height;
        }
    }
    x
}

/// Each character, with the accents that follow it.
fn letters(line: &str) -> impl Iterator<Item = (char, Vec<char>)> {
    let mut characters = line.chars().peekable();
    std::iter::from_fn(move || {
        let base = characters.next()?;
        Some((base, std::iter::from_fn(|| characters.next_if(|&next| is_combining_mark(next))).collect()))
    })
}
