//! Lines of text. Small upright glyphs are fitted to the pixel grid, which keeps them sharp.

use std::collections::HashMap;

use super::budget;
use super::glyph::{GlyphMask, GlyphPlace};
use super::grid::snap;
use super::paint::Paint;
use super::target::{PixelPoint, Target, turned};
use crate::model::display::{Align, TextFlow};
use crate::model::font::{FileFont, Glyph, Typeface, composed, paragraphs};

/// Capitals of these heights in pixels are fitted to the grid. Larger ones grow and move smoothly instead.
const FITTED: std::ops::Range<f64> = 5.0..32.0;
/// In pixel art, capitals up to this height are fitted. A larger mask is cut to the target instead.
const LARGEST_PIXEL_ART: f64 = 200.0;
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
    pub typeface: Typeface<'a>,
    pub flow: TextFlow,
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
    /// A mask that serves at any place: the glyph, its font's checksum, and in [`STEPS`] its size, its offset, and the
    /// side of a pixel of the pixel font.
    Fitted(Glyph, u32, [u16; 3]),
    /// A mask for one place: the glyph, its font's checksum, and the bits of its place and of the target's size.
    Placed(Glyph, u32, Box<[u64; 8]>),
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
        let TextStyle { size, typeface, flow, turn } = style;
        let cost = match typeface.file {
            Some(_) => budget::SHAPED,
            None if text.is_ascii() && flow.width.is_infinite() => budget::MEASURED,
            None => 2 * budget::SETUP,
        };
        if !(size > 0.0 && size.is_finite() && target.budget.spend(text.len() * budget::PLOTTED)) {
            return;
        }
        let (limits, pixel) = (target.size(), typeface.pixel.map(|pixel| pixel * size));
        let near = |at: f64, axis: usize| at > -REACH * size - 1.0 && at < limits[axis] + REACH * size + 1.0;
        let fitted = turn.is_none() && if pixel.is_some() { size <= LARGEST_PIXEL_ART } else { FITTED.contains(&size) };
        // A pixel font is sharp only if its lines start on whole pixels.
        let starts_whole = turn.is_none() && (pixel.is_some() || fitted && typeface.file.is_some());
        let text = composed(text);
        let hidden_from = text.char_indices().nth(flow.shown as usize).map_or(text.len(), |(place, _)| place);
        let (mut down, line_height) = (0.0, typeface.line_height() * size);
        for (start, paragraph) in paragraphs(&text).take_while(|(start, _)| *start < hidden_from) {
            if turn.is_none() && !near(at[1] + down, 1) && (flow.width.is_infinite() || at[1] + down > 0.0) {
                down += line_height;
                continue;
            }
            if !target.budget.spend(budget::SETUP + paragraph.len() * cost) {
                return;
            }
            let layout = typeface.lay_out(paragraph, flow.width);
            for line in &layout.lines {
                let left = match flow.align {
                    Align::Left => 0.0,
                    Align::Center => -line.width * size / 2.0,
                    Align::Right => -line.width * size,
                };
                let [left, top] = [left, down].map(|side| if pixel.is_some() { snap(side) } else { side });
                let left = if starts_whole { snap(at[0] + left) - at[0] } else { left };
                for placed in &layout.glyphs[line.glyphs.clone()] {
                    let offset = [left + f64::from(placed.at[0]) * size, top + f64::from(placed.at[1]) * size];
                    let [x, y] = turn.map_or(offset, |turn| turned(offset, turn));
                    let origin = [at[0] + x, at[1] + y].map(|side| if pixel.is_some() { snap(side) } else { side });
                    let shown = start + (placed.source as usize) < hidden_from && !is_space(placed.glyph);
                    if shown && near(origin[0], 0) && near(origin[1], 1) && !target.budget.is_spent() {
                        let place = GlyphPlace { origin, size, turn, fitted, pixel };
                        self.draw_glyph(target, placed.glyph, typeface.file, place, paint);
                    }
                }
                down += line_height;
            }
        }
    }

    fn draw_glyph(&mut self, target: &mut Target, glyph: Glyph, font: Option<&FileFont>, at: GlyphPlace, paint: Paint) {
        let checksum = font.map_or(0, FileFont::checksum);
        let (key, place, limits, shift) = if at.fitted {
            let (steps, pixel_steps) = (snap(at.size * STEPS), at.pixel.map(|pixel| snap(pixel * STEPS).max(1.0)));
            let parts = if let Glyph::File(_) = glyph { STEPS } else { 1.0 };
            let (x, y) = (snap(at.origin[0] * parts) / parts, snap(at.origin[1]));
            // The mask is made away from the corner, to leave room for what lies above and left of the origin.
            let (size, pixel, offset) = (steps / STEPS, pixel_steps.map(|steps| steps / STEPS), x - x.floor());
            let inset = (REACH * size).ceil();
            let key =
                MaskKey::Fitted(glyph, checksum, [steps, offset * STEPS, pixel_steps.unwrap_or(0.0)].map(|x| x as u16));
            let place = GlyphPlace { origin: [inset + offset, inset], size, pixel, ..at };
            (key, place, [2.0 * inset; 2], [x.floor(), y].map(|side| (side - inset) as i32))
        } else {
            let ([x, y], [cosine, sine], [width, height]) = (at.origin, at.turn.unwrap_or_default(), target.size());
            let bits =
                Box::new([x, y, at.size, at.pixel.unwrap_or(0.0), cosine, sine, width, height].map(f64::to_bits));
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

fn is_space(glyph: Glyph) -> bool {
    matches!(glyph, Glyph::BuiltIn(letter) if letter.base == ' ' && letter.marks[0].is_none())
}
