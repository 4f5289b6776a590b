//! The stroke font. `assets/font.txt` describes its own format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::surface::Spot;

/// The height of a capital, in the font's units. Its top is at zero.
pub const BASELINE: f64 = 20.0;
/// The top of a small letter.
pub const MEANLINE: f64 = 6.0;
/// The width of an ordinary letter. Its left side is at zero.
pub const BODY: f64 = 12.0;

/// The one font. A test proves that it parses.
pub static FONT: LazyLock<Font> = LazyLock::new(|| Font::parse(SOURCE).unwrap_or_default());
/// The text of the font.
pub const SOURCE: &str = include_str!("../../assets/font.txt");

/// A straight or curved part of a stroke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub from: Spot,
    /// The corner that a curve rounds off.
    pub corner: Option<Spot>,
    pub to: Spot,
}

/// The strokes of each character.
#[derive(Default)]
pub struct Font(BTreeMap<char, Vec<Piece>>);

impl Font {
    /// Reads a font, or names its first bad line.
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut font = Self::default();
        for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with("--"))
        {
            font.add(line).ok_or_else(|| format!("font.txt:{number}: cannot read {line:?}"))?;
        }
        Ok(font)
    }

    /// The strokes of a character: none for a space, and a box for one that the font lacks.
    pub fn glyph(&self, character: char) -> &[Piece] {
        if character.is_whitespace() {
            return &[];
        }
        self.0.get(&character).or_else(|| self.0.get(&'□')).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let (name, rest) = line.split_once(' ')?;
        let character = name.parse().ok()?;
        if let Some(others) = rest.trim().strip_prefix("also ") {
            let glyph = self.0.get(&character)?.clone();
            return others.chars().all(|other| self.0.insert(other, glyph.clone()).is_none()).then_some(());
        }
        let strokes: Vec<_> = rest.split('|').map(parse_stroke).collect::<Option<_>>()?;
        self.0.insert(character, strokes.concat()).is_none().then_some(())
    }
}

fn parse_stroke(text: &str) -> Option<Vec<Piece>> {
    let point = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let mut words = text.split_whitespace();
    let mut from: Spot = point(words.next()?)?;
    let mut pieces = Vec::new();
    while let Some(word) = words.next() {
        let (corner, to) = match word.strip_prefix('(') {
            Some(corner) => (Some(point(corner.strip_suffix(')')?)?), point(words.next()?)?),
            None => (None, point(word)?),
        };
        pieces.push(Piece { from, corner, to });
        from = to;
    }
    if pieces.is_empty() {
        pieces.push(Piece { from, corner: None, to: from });
    }
    Some(pieces)
}
