//! A font from a TrueType or OpenType file.

use std::fmt;

use ab_glyph::{Font, FontVec, GlyphId, OutlineCurve, VariableFont};
use unicode_normalization::char::decompose_canonical;

use super::layout::{LayoutCache, Run, ShapedGlyph};
use super::shaper::Shaper;

/// The height of a capital as a share of the em square, for a font that has no `H` to measure.
const USUAL_CAPITAL_HEIGHT: f32 = 0.7;
/// The weight of ordinary text. Many variable fonts default to their thinnest instead.
const REGULAR_WEIGHT: f32 = 400.0;
/// The heights of a capital, in a font's own pixels, that a pixel font may have.
const PIXEL_HEIGHTS: std::ops::RangeInclusive<u8> = 3..=32;

/// A font that has been read. All its measures are shares of the height of a capital.
pub struct FileFont {
    font: FontVec,
    /// The height of a capital, in the file's units.
    capital_height: f64,
    capital_pixels: Option<f64>,
    checksum: u32,
    shaper: Option<Shaper>,
    pub(super) layouts: LayoutCache,
}

impl FileFont {
    /// Reads a file, or says what is wrong with it.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Self::decode_with_weight(bytes, REGULAR_WEIGHT)
    }

    /// As [`FileFont::decode`]. A variable font whose own weight is less than the `least` is drawn at that.
    pub fn decode_with_weight(bytes: &[u8], least: f32) -> Result<Self, String> {
        let mut font = FontVec::try_from_vec(bytes.to_vec()).map_err(|_| match bytes.first_chunk() {
            Some(b"wOFF" | b"wOF2") => "this is a WOFF web font, which Flyers does not read; save it as TTF or OTF",
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => "this font is damaged or cut short",
            _ => "this is not a font that Flyers reads; save it as TTF or OTF",
        })?;
        if !(1..font.glyph_count()).any(|glyph| font.outline(GlyphId(glyph as u16)).is_some()) {
            return Err("this font has no outlines of letters: it is damaged, cut short or made of bitmaps".into());
        }
        let light = font.variations().into_iter().find(|axis| axis.tag == *b"wght" && axis.default_value < least);
        let weight = light.map(|_| least).filter(|&weight| font.set_variation(b"wght", weight));
        let capital = Some(font.glyph_id('H')).filter(|glyph| glyph.0 != 0).and_then(|glyph| font.outline(glyph));
        let measured = capital.map(|outline| outline.bounds.min.y.max(outline.bounds.max.y)).filter(|top| *top >= 1.0);
        let capital_height = measured.unwrap_or(USUAL_CAPITAL_HEIGHT * font.units_per_em().unwrap_or(1000.0)).into();
        let (checksum, shaper) = (crc32fast::hash(bytes), Shaper::new(bytes, weight));
        let font =
            Self { font, capital_height, capital_pixels: None, checksum, shaper, layouts: LayoutCache::default() };
        Ok(Self { capital_pixels: font.find_pixels(), ..font })
    }

    /// A checksum of the file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The height of a capital in the font's own pixels, if its letters are made of pixels.
    pub fn capital_pixels(&self) -> Option<f64> {
        self.capital_pixels
    }

    /// The file's tables, and the height of a capital in their units.
    pub fn face(&self) -> (&FontVec, f64) {
        (&self.font, self.capital_height)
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

    /// Whether it can draw a character, whole or as a letter with accents.
    pub(super) fn has(&self, character: char) -> bool {
        let has_glyph = |character| self.font.glyph_id(character).0 != 0;
        let has_parts = || {
            // The shaper makes spaces of other widths from the plain one.
            let character = if character.is_whitespace() && character != '\t' { ' ' } else { character };
            let mut all = true;
            decompose_canonical(character, |part| all &= has_glyph(part));
            all
        };
        self.shaper.is_some() && (has_glyph(character) || has_parts())
    }

    /// Adds the glyphs of a `run` of `text`, from left to right.
    pub(super) fn shape(&self, text: &str, run: &Run, glyphs: &mut Vec<ShapedGlyph>) {
        if let Some(shaper) = &self.shaper {
            shaper.shape(self.font.as_slice(), self.capital_height, text, run, glyphs);
        }
    }

    /// The coarsest grid that every corner of some common letters lies on, if all their edges run along it.
    fn find_pixels(&self) -> Option<f64> {
        let glyphs =
            "HABEIMORSVXaegos02".chars().map(|letter| self.font.glyph_id(letter).0).filter(|&glyph| glyph != 0);
        let mut lengths = Vec::new();
        for [from, first, second, to] in glyphs.flat_map(|glyph| self.outline(glyph)) {
            if !(0..2).any(|axis| [first, second, to].iter().all(|at| at[axis] == from[axis])) {
                return None;
            }
            lengths.extend([from[1], to[0] - from[0]]);
        }
        let fits =
            |pixels: &f64| lengths.iter().all(|length| (length * pixels - (length * pixels).round()).abs() < 0.06);
        PIXEL_HEIGHTS.map(f64::from).find(fits).filter(|_| !lengths.is_empty())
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
