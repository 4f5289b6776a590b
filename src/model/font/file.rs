//! A font from a TrueType or OpenType file.

use std::fmt;

use ab_glyph::{Font, FontVec, GlyphId, OutlineCurve};

use super::{composed, lay_out};

/// The height of a capital as a share of the em square, for a font that has no `H` to measure.
const USUAL_CAPITAL_HEIGHT: f32 = 0.7;

/// A font that has been read. All its measures are shares of the height of a capital.
pub struct FileFont {
    font: FontVec,
    /// The height of a capital, in the file's units.
    capital_height: f64,
    checksum: u32,
}

impl FileFont {
    /// Reads a file, or says what is wrong with it.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let font = FontVec::try_from_vec(bytes.to_vec()).map_err(|_| match bytes.first_chunk() {
            Some(b"wOFF" | b"wOF2") => "this is a WOFF web font, which Flyers does not read; save it as TTF or OTF",
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => "this font is damaged or cut short",
            _ => "this is not a font that Flyers reads; save it as TTF or OTF",
        })?;
        if !(1..font.glyph_count()).any(|glyph| font.outline(GlyphId(glyph as u16)).is_some()) {
            return Err("this font has no outlines of letters: it is damaged, cut short or made of bitmaps".into());
        }
        let capital = Some(font.glyph_id('H')).filter(|glyph| glyph.0 != 0).and_then(|glyph| font.outline(glyph));
        let measured = capital.map(|outline| outline.bounds.min.y.max(outline.bounds.max.y)).filter(|top| *top >= 1.0);
        let capital_height = measured.unwrap_or(USUAL_CAPITAL_HEIGHT * font.units_per_em().unwrap_or(1000.0)).into();
        Ok(Self { font, capital_height, checksum: crc32fast::hash(bytes) })
    }

    /// A checksum of the file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The width of the longest line of `text`.
    pub fn text_width(&self, text: &str) -> f64 {
        composed(text).split('\n').map(|line| lay_out(line, Some(self), |_, _| {})).fold(0.0, f64::max)
    }

    /// The edges of a glyph as cubic Bézier curves, with y down and the origin level with the top of a capital.
    pub fn outline(&self, glyph: u16) -> Vec<[[f64; 2]; 4]> {
        let place =
            |at: ab_glyph::Point| [f64::from(at.x) / self.capital_height, 1.0 - f64::from(at.y) / self.capital_height];
        let towards = |from: [f64; 2], to: [f64; 2]| [0, 1].map(|axis| (from[axis] + 2.0 * to[axis]) / 3.0);
        let cubic = |curve| match curve {
            OutlineCurve::Line(from, to) => [from, from, to, to].map(place),
            OutlineCurve::Quad(from, control, to) => {
                let [from, control, to] = [from, control, to].map(place);
                [from, towards(from, control), towards(to, control), to]
            }
            OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to].map(place),
        };
        self.font.outline(GlyphId(glyph)).into_iter().flat_map(|outline| outline.curves).map(cubic).collect()
    }

    /// The number of a character's glyph, if the font has one.
    pub(super) fn glyph(&self, character: char) -> Option<u16> {
        Some(self.font.glyph_id(character).0).filter(|&glyph| glyph != 0)
    }

    /// The distance from the start of a glyph to the start of the next.
    pub(super) fn advance(&self, glyph: u16) -> f64 {
        f64::from(self.font.h_advance_unscaled(GlyphId(glyph))) / self.capital_height
    }

    /// What to add to the advance between two particular glyphs.
    pub(super) fn kerning(&self, first: u16, second: u16) -> f64 {
        f64::from(self.font.kern_unscaled(GlyphId(first), GlyphId(second))) / self.capital_height
    }
}

impl PartialEq for FileFont {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.font.as_slice() == other.font.as_slice()
    }
}

impl fmt::Debug for FileFont {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "FileFont({:08x})", self.checksum)
    }
}
