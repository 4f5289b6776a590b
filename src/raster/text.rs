//! Lines of text. Small upright glyphs are fitted to the pixel grid, which keeps them sharp.

use std::collections::HashMap;

use super::budget;
use super::glyph::{GlyphMask, GlyphPlace};
use super::paint::Paint;
use super::target::{PixelPoint, Target, turned};
use crate::model::display::Align;
use crate::model::font::{FileFont, Glyph, LINE_HEIGHT, composed, lay_out};

/// Capitals of these heights in pixels are fitted to the grid. Larger ones grow and move smoothly instead.
const FITTED: std::ops::Range<f64> = 5.0..32.0;
/// A fitted size, and the place of a font file's fitted glyph along its line, are rounded to this many parts of a pixel.
const STEPS: f64 = 4.0;
/// How far any glyph reaches from its origin, as a multiple of the text's size.
const REACH: f64 = 3.0;
/// The most fitted glyphs that are kept between lists.
const KEPT: usize = 4096;

/// How a text is drawn.
#[derive(Clone, Copy)]
pub struct TextStyle<'a> {
    /// The height of a capital, in pixels.
    pub size: f64,
    pub align: Align,
    pub font: Option<&'a FileFont>,
    /// The direction of its lines, unless that is to the right.
    pub turn: Option<PixelPoint>,
}

/// Draws text, and keeps the masks of its glyphs for later frames.
#[derive(Default)]
pub struct TextDrawer {
    /// Each with the number of the last list that used it.
    masks: HashMap<MaskKey, (GlyphMask, u64)>,
    /// The number of the current list.
    list: u64,
}

/// All that a mask depends on.
#[derive(PartialEq, Eq, Hash)]
enum MaskKey {
    /// A mask that serves at any place: the glyph, its font's checksum, and its size and offset in [`STEPS`].
    Fitted(Glyph, u32, [u8; 2]),
    /// A mask for one place: the glyph, its font's checksum, and the bits of its place and of the target's size.
    Placed(Glyph, u32, Box<[u64; 7]>),
}

impl TextDrawer {
    /// Must be called before each list.
    pub fn begin_list(&mut self) {
        self.list += 1;
        let crowded = self.masks.len() > KEPT;
        // A frame is up to two lists, so text that stands still is used again within two.
        self.masks.retain(|key, (_, used)| *used + 2 >= self.list || !crowded && matches!(key, MaskKey::Fitted(..)));
    }

    /// Draws `text` with the tops of its capitals level with `at`.
    pub fn draw(&mut self, target: &mut Target, text: &str, at: PixelPoint, style: TextStyle, paint: Paint) {
        let TextStyle { size, align, font, turn } = style;
        let cost = if font.is_some() || !text.is_ascii() { budget::SETUP } else { budget::PLOTTED };
        if !(size > 0.0 && size.is_finite() && target.budget.spend(text.len() * cost)) {
            return;
        }
        let limits = target.size();
        let near = |at: f64, axis: usize| at > -REACH * size - 1.0 && at < limits[axis] + REACH * size + 1.0;
        let fitted = turn.is_none() && FITTED.contains(&size);
        for (row, line) in composed(text).split('\n').enumerate() {
            let down = row as f64 * f64::from(LINE_HEIGHT) * size;
            if turn.is_none() && !near(at[1] + down, 1) {
                continue;
            }
            let before = match align {
                Align::Left => 0.0,
                Align::Center => lay_out(line, font, |_, _| {}) / 2.0,
                Align::Right => lay_out(line, font, |_, _| {}),
            };
            let start = at[0] - before * size;
            lay_out(line, font, |glyph, along| {
                let across = (along - before) * size;
                let [x, y] = turn.map_or([across, down], |turn| turned([across, down], turn));
                // A pixel font is sharp only if its line starts on a whole pixel.
                let x = if fitted && font.is_some() { start.round() + along * size } else { at[0] + x };
                let place = GlyphPlace { origin: [x, at[1] + y], size, turn, fitted };
                let blank = matches!(glyph, Glyph::BuiltIn(letter) if letter.base == ' ' && letter.marks[0].is_none());
                if !blank && near(place.origin[0], 0) && near(place.origin[1], 1) && !target.budget.is_spent() {
                    self.draw_glyph(target, glyph, font, place, paint);
                }
            });
        }
    }

    fn draw_glyph(&mut self, target: &mut Target, glyph: Glyph, font: Option<&FileFont>, at: GlyphPlace, paint: Paint) {
        let checksum = font.map_or(0, FileFont::checksum);
        let (key, place, limits, shift) = if at.fitted {
            let steps = (at.size * STEPS).round();
            let parts = if let Glyph::File(_) = glyph { STEPS } else { 1.0 };
            let (x, y) = ((at.origin[0] * parts + 0.5).floor() / parts, (at.origin[1] + 0.5).floor());
            // The mask is made away from the corner, to leave room for what lies above and left of the origin.
            let (size, offset) = (steps / STEPS, x - x.floor());
            let inset = (REACH * size).ceil();
            let key = MaskKey::Fitted(glyph, checksum, [steps as u8, (offset * STEPS) as u8]);
            let place = GlyphPlace { origin: [inset + offset, inset], size, ..at };
            (key, place, [2.0 * inset; 2], [x.floor(), y].map(|side| (side - inset) as i32))
        } else {
            let ([x, y], [cosine, sine], [width, height]) = (at.origin, at.turn.unwrap_or_default(), target.size());
            let bits = Box::new([x, y, at.size, cosine, sine, width, height].map(f64::to_bits));
            (MaskKey::Placed(glyph, checksum, bits), at, target.size(), [0; 2])
        };
        let (mask, used) = self.masks.entry(key).or_insert_with(|| (GlyphMask::new(glyph, font, place, limits), 0));
        // Each list pays as if nothing had been kept, so what it shows never depends on the lists before it.
        if std::mem::replace(used, self.list) != self.list {
            target.budget.spend(mask.cost);
        }
        mask.apply(target, shift, paint);
    }
}
