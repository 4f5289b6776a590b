//! The two built-in fonts: one of strokes, and one of pixels. Their files in `assets` describe their own formats.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use unicode_normalization::char::{canonical_combining_class, decompose_canonical, is_combining_mark};

use super::letters::Letter;

/// The height of a capital, in the stroke font's units. Its top is at zero.
pub const BASELINE: f64 = 20.0;
/// The top of a small letter.
pub const MEANLINE: f64 = 6.0;
/// The width of an ordinary letter. Its left side is at zero.
pub const BODY: f64 = 12.0;

/// The height of a capital of the pixel font, in its pixels.
pub const PIXEL_CAPITAL: f64 = 7.0;

/// The usual font. A test shows that it parses.
pub static STROKE_FONT: LazyLock<BuiltInFont> = LazyLock::new(|| BuiltInFont::read(&STROKES, STROKE_SOURCE).0);
/// The font of pixel art, in which each piece is a dot that stands for a pixel. A test shows that it parses.
pub static PIXEL_FONT: LazyLock<BuiltInFont> = LazyLock::new(|| BuiltInFont::read(&PIXELS, PIXEL_SOURCE).0);

const STROKE_SOURCE: &str = include_str!("../../../assets/font.txt");
const PIXEL_SOURCE: &str = include_str!("../../../assets/pixel_font.txt");

/// How a font is written down, and where it puts accents, in its own units.
struct Design {
    parse_stroke: fn(&str) -> Option<Vec<StrokePiece>>,
    /// The top of a small letter.
    meanline: f64,
    /// A letter that reaches below this has a tail.
    deepest: f64,
    /// How far an accent stands above the one before it.
    accent_height: f64,
    /// How far an accent moves to stand beside a circumflex instead of above it.
    beside_accent: [f64; 2],
    /// How far across an accent moves to clear a tail.
    beside_tail: f64,
}

const STROKES: Design = Design {
    parse_stroke,
    meanline: MEANLINE,
    deepest: BASELINE + 2.0,
    accent_height: 6.0,
    beside_accent: [5.8, 3.0],
    beside_tail: 4.5,
};
const PIXELS: Design = Design {
    parse_stroke: parse_pixels,
    meanline: 2.0,
    deepest: 6.0,
    accent_height: 2.0,
    beside_accent: [2.0, 1.0],
    beside_tail: -2.0,
};

/// Unicode's combining classes of the accents that stand above a letter, and of the horn at its top right.
const ABOVE: u8 = 230;
const HORN: u8 = 216;

/// A straight or curved part of a stroke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StrokePiece {
    /// Where it starts.
    pub from: [f64; 2],
    /// The corner that a curve rounds off.
    pub corner: Option<[f64; 2]>,
    /// Where it ends. A piece that ends where it starts is a dot.
    pub to: [f64; 2],
}

impl StrokePiece {
    fn moved(self, [across, down]: [f64; 2]) -> Self {
        let moved = |[x, y]: [f64; 2]| [x + across, y + down];
        Self { from: moved(self.from), corner: self.corner.map(moved), to: moved(self.to) }
    }
}

/// The strokes of each character.
pub struct BuiltInFont {
    glyphs: BTreeMap<char, Vec<StrokePiece>>,
    design: &'static Design,
}

impl BuiltInFont {
    /// Whether it can draw a character, whole or as a letter with accents.
    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character)
            || character.is_whitespace()
            || self.parts(character).iter().all(|part| self.glyphs.contains_key(part))
    }

    /// The strokes of a letter: none for a space, and a box for a character that the font lacks.
    pub fn strokes(&self, letter: Letter) -> Vec<StrokePiece> {
        let mut parts = self.parts(letter.base);
        parts.extend(letter.marks.iter().flatten());
        // An accent at the start of a line has no letter to stand on.
        let base = if is_combining_mark(parts[0]) { ' ' } else { parts.remove(0) };
        let covered = parts.iter().any(|&mark| canonical_combining_class(mark) == ABOVE);
        let base = match base {
            'i' | 'і' if covered => 'ı',
            'j' | 'ј' if covered => 'ȷ',
            other => other,
        };
        let found = self.glyphs.get(&base).or_else(|| self.glyphs.get(&'□')).filter(|_| !base.is_whitespace());
        let mut strokes = found.cloned().unwrap_or_default();
        self.add_accents(&mut strokes, &parts);
        strokes
    }

    /// The character itself if it has strokes of its own, and otherwise its letter and accents.
    fn parts(&self, character: char) -> Vec<char> {
        if self.glyphs.contains_key(&character) {
            return vec![character];
        }
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        parts
    }

    /// Accents are drawn to suit a small letter. This moves them clear of a taller or deeper one, and of each other.
    fn add_accents(&self, strokes: &mut Vec<StrokePiece>, marks: &[char]) {
        let Design { meanline, deepest, accent_height, beside_accent, beside_tail, .. } = *self.design;
        let heights = || strokes.iter().flat_map(|piece| [piece.from[1], piece.to[1]]);
        let mut rise = meanline - heights().fold(meanline, f64::min);
        let descends = heights().any(|y| y > deepest);
        let mut previous = None;
        for (&mark, accent) in marks.iter().filter_map(|mark| self.glyphs.get_key_value(mark)) {
            let class = canonical_combining_class(mark);
            // Vietnamese sets a grave, an acute or a hook beside a circumflex, which keeps it clear of the line above.
            let beside = previous.replace(mark) == Some('\u{302}') && matches!(mark, '\u{300}' | '\u{301}' | '\u{309}');
            let shift = match class {
                ABOVE if beside => [beside_accent[0], beside_accent[1] - rise],
                ABOVE | HORN => [0.0, -rise],
                _ => [if descends { beside_tail } else { 0.0 }, 0.0],
            };
            rise += if class == ABOVE { accent_height } else { 0.0 };
            strokes.extend(accent.iter().map(|piece| piece.moved(shift)));
        }
    }

    /// Reads a font as far as its first bad line, and gives the number of that too.
    fn read(design: &'static Design, source: &str) -> (Self, Option<usize>) {
        let mut font = Self { glyphs: BTreeMap::new(), design };
        let mut lines = (1..).zip(source.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with("--"));
        let bad = lines.find(|(_, line)| font.add(line).is_none());
        (font, bad.map(|(number, _)| number))
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let (name, rest) = line.split_once(' ')?;
        let character = match name.strip_prefix("U+") {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?)?,
            None => name.parse().ok()?,
        };
        if let Some(others) = rest.trim().strip_prefix("also ") {
            let glyph = self.glyphs.get(&character)?.clone();
            return others.chars().all(|other| self.glyphs.insert(other, glyph.clone()).is_none()).then_some(());
        }
        let stroke = |text: &str| match text.trim().strip_prefix('=') {
            Some(other) => self.glyphs.get(&other.parse().ok()?).cloned(),
            None => (self.design.parse_stroke)(text),
        };
        let strokes: Vec<_> = rest.split('|').map(stroke).collect::<Option<_>>()?;
        self.glyphs.insert(character, strokes.concat()).is_none().then_some(())
    }
}

fn parse_stroke(text: &str) -> Option<Vec<StrokePiece>> {
    let point = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let mut words = text.split_whitespace();
    let mut from = point(words.next()?)?;
    let mut pieces = Vec::new();
    while let Some(word) = words.next() {
        let (corner, to) = match word.strip_prefix('(') {
            Some(corner) => (Some(point(corner.strip_suffix(')')?)?), point(words.next()?)?),
            None => (None, point(word)?),
        };
        pieces.push(StrokePiece { from, corner, to });
        from = to;
    }
    if pieces.is_empty() {
        pieces.push(StrokePiece { from, corner: None, to: from });
    }
    Some(pieces)
}

fn parse_pixels(text: &str) -> Option<Vec<StrokePiece>> {
    let mut words = text.split_whitespace().peekable();
    let top: i32 = words.peek()?.parse().inspect(|_| _ = words.next()).unwrap_or(0);
    let mut dots = Vec::new();
    for (y, row) in (top..).zip(words) {
        for (x, pixel) in (0..).zip(row.chars()) {
            let at = [f64::from(x), f64::from(y)];
            match pixel {
                '#' => dots.push(StrokePiece { from: at, corner: None, to: at }),
                '.' => {}
                _ => return None,
            }
        }
    }
    Some(dots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fonts_parse_and_a_bad_line_is_named() {
        for (design, source) in [(&STROKES, STROKE_SOURCE), (&PIXELS, PIXEL_SOURCE)] {
            assert_eq!(BuiltInFont::read(design, source).1, None);
            assert_eq!(BuiltInFont::read(design, &source.replace("\r", "").replace('\n', "\r\n")).1, None);
        }
        for bad in ["A  0,0 1", "A  0,0 (1,1)", "AB  0,0", "Z  also z", "B  1,1", "A  =Z", "U+D800  0,0"] {
            assert_eq!(BuiltInFont::read(&STROKES, &format!("B  0,0 1,1\n{bad}")).1, Some(2), "{bad}");
        }
        assert_eq!(BuiltInFont::read(&PIXELS, "A  .#.\nB  2 .x.").1, Some(2));
    }

    #[test]
    fn the_two_fonts_have_the_same_characters() {
        assert!(STROKE_FONT.glyphs.keys().all(|&character| PIXEL_FONT.has(character)));
        assert!(PIXEL_FONT.glyphs.keys().all(|&character| STROKE_FONT.has(character)));
    }
}
