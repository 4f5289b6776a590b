//! The built-in font, whose letters are strokes. `assets/font.txt` describes its own format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use unicode_normalization::char::{canonical_combining_class, decompose_canonical, is_combining_mark};

use super::Letter;

/// The height of a capital, in the font's units. Its top is at zero.
pub const BASELINE: f64 = 20.0;
/// The top of a small letter.
pub const MEANLINE: f64 = 6.0;
/// The width of an ordinary letter. Its left side is at zero.
pub const BODY: f64 = 12.0;

/// The built-in font. A test shows that it parses.
pub static BUILT_IN: LazyLock<StrokeFont> = LazyLock::new(|| StrokeFont::parse(SOURCE).unwrap_or_default());

const SOURCE: &str = include_str!("../../../assets/font.txt");

/// Unicode's combining classes of the accents that stand above a letter, and of the horn at its top right.
const ABOVE: u8 = 230;
const HORN: u8 = 216;
/// How far an accent stands above the one before it.
const ACCENT_HEIGHT: f64 = 6.0;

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
#[derive(Default)]
pub struct StrokeFont(BTreeMap<char, Vec<StrokePiece>>);

impl StrokeFont {
    /// Whether it can draw a character, whole or as a letter with accents.
    pub fn has(&self, character: char) -> bool {
        self.0.contains_key(&character)
            || character.is_whitespace()
            || self.parts(character).iter().all(|part| self.0.contains_key(part))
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
        let found = self.0.get(&base).or_else(|| self.0.get(&'□')).filter(|_| !base.is_whitespace());
        let mut strokes = found.cloned().unwrap_or_default();
        self.add_accents(&mut strokes, &parts);
        strokes
    }

    /// The character itself if it has strokes of its own, and otherwise its letter and accents.
    fn parts(&self, character: char) -> Vec<char> {
        if self.0.contains_key(&character) {
            return vec![character];
        }
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        parts
    }

    /// Accents are drawn to suit a small letter. This moves them clear of a taller or deeper one, and of each other.
    fn add_accents(&self, strokes: &mut Vec<StrokePiece>, marks: &[char]) {
        let heights = || strokes.iter().flat_map(|piece| [piece.from[1], piece.to[1]]);
        let mut rise = MEANLINE - heights().fold(MEANLINE, f64::min);
        let descends = heights().any(|y| y > BASELINE + 2.0);
        let mut previous = None;
        for (&mark, accent) in marks.iter().filter_map(|mark| self.0.get_key_value(mark)) {
            let class = canonical_combining_class(mark);
            // Vietnamese sets a grave, an acute or a hook beside a circumflex, which keeps it clear of the line above.
            let beside = previous.replace(mark) == Some('\u{302}') && matches!(mark, '\u{300}' | '\u{301}' | '\u{309}');
            let shift = match class {
                ABOVE if beside => [5.8, ACCENT_HEIGHT / 2.0 - rise],
                ABOVE | HORN => [0.0, -rise],
                _ => [if descends { 4.5 } else { 0.0 }, 0.0],
            };
            rise += if class == ABOVE { ACCENT_HEIGHT } else { 0.0 };
            strokes.extend(accent.iter().map(|piece| piece.moved(shift)));
        }
    }

    /// Reads a font, or names its first bad line.
    fn parse(source: &str) -> Result<Self, String> {
        let mut font = Self::default();
        for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with("--"))
        {
            font.add(line).ok_or_else(|| format!("font.txt:{number}: cannot read {line:?}"))?;
        }
        Ok(font)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let (name, rest) = line.split_once(' ')?;
        let character = match name.strip_prefix("U+") {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?)?,
            None => name.parse().ok()?,
        };
        if let Some(others) = rest.trim().strip_prefix("also ") {
            let glyph = self.0.get(&character)?.clone();
            return others.chars().all(|other| self.0.insert(other, glyph.clone()).is_none()).then_some(());
        }
        let stroke = |text: &str| match text.trim().strip_prefix('=') {
            Some(other) => self.0.get(&other.parse().ok()?).cloned(),
            None => parse_stroke(text),
        };
        let strokes: Vec<_> = rest.split('|').map(stroke).collect::<Option<_>>()?;
        self.0.insert(character, strokes.concat()).is_none().then_some(())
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_font_parses_and_a_bad_line_is_named() {
        use super::{SOURCE, StrokeFont};
        assert_eq!(StrokeFont::parse(SOURCE).err(), None);
        assert_eq!(StrokeFont::parse(&SOURCE.replace("\r", "").replace('\n', "\r\n")).err(), None);
        for bad in ["A  0,0 1", "A  0,0 (1,1)", "AB  0,0", "Z  also z", "B  1,1", "A  =Z", "U+D800  0,0"] {
            let error = StrokeFont::parse(&format!("B  0,0 1,1\n{bad}")).err();
            assert!(error.is_some_and(|error| error.starts_with("font.txt:2:")), "{bad}");
        }
    }
}
