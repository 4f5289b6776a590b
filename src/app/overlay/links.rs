//! Makes each `file:line` and each flyer's name in a message answer the mouse.

use super::layer::{Overlay, Rect};
use super::{ACCENT, Target, faded};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Point, text_width};
use crate::model::sources::has_ending;

impl Overlay {
    /// Text that starts `at`, with its links underlined. Its lines ran for the `flyer` with this id.
    pub fn linked_text(&mut self, text: &str, at: Point, size: f32, color: Color, flyer: Option<u64>) {
        self.text(text, at, size, color);
        // The width of a text leaves out the gap after its last letter.
        let x_at = |end: usize| at[0] + text_width(&format!("{}_", &text[..end]), size) - text_width("_", size);
        let (mut start, mut word_before) = (0, 0);
        for whole in text.split(' ') {
            let word = whole.trim_end_matches([',', ':', ';']);
            let place = word.rsplit_once(':').filter(|(file, _)| has_ending(file, "lua"));
            let link = match (place, word.strip_prefix('#')) {
                (Some((file, line)), _) => {
                    line.parse().ok().map(|line| (start, Target::Place(file.into(), line, flyer)))
                }
                (_, Some(id)) => id.parse().ok().map(|id| (word_before, Target::Flyer(id))),
                _ => None,
            };
            if let Some((from, target)) = link {
                let area = Rect::new(x_at(from), at[1] - 3.0, x_at(start + word.len()) - x_at(from), size + 7.0);
                let is_pointed_at = self.target(area, target);
                let line = Rect::new(area.x, area.bottom(), area.width - size * ADVANCE / 4.0, 1.0);
                self.fill(
                    if is_pointed_at { area } else { line },
                    faded(ACCENT, if is_pointed_at { 0.25 } else { 0.6 }),
                );
            }
            (word_before, start) = (start, start + whole.len() + 1);
        }
    }
}
