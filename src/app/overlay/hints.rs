//! Keys with what each does, which are also buttons. Under a finger they are only buttons, and large ones.

use super::layer::{Overlay, Rect};
use super::{FAINT, RULE, TEXT, Target, faded};
use crate::model::display::{Point, text_width};

/// The height of the letters of ordinary hints, and of small ones.
pub const HINT_SIZE: f32 = 12.0;
pub const SMALL_HINT_SIZE: f32 = 10.0;
const CAP_PADDING: f32 = 7.0;
const HINT_GAP: f32 = 26.0;
const COMPACT_HINT_GAP: f32 = 14.0;
/// How far a key's cap reaches above its letters, and by how much it is higher than they are.
const CAP_TOP: f32 = 6.0;
const CAP_EXTRA: f32 = 13.0;
const ROW_GAP: f32 = 6.0;
const BUTTON_HEIGHT: f32 = 48.0;
const LEAST_BUTTON_WIDTH: f32 = 64.0;
const BUTTON_PADDING: f32 = 14.0;

/// A key and what it does. One with no key is plain advice.
pub type Hint<'a> = (&'a str, &'a str);

/// Hints in as many rows as they need.
pub struct HintRows<'a> {
    rows: Vec<Vec<Hint<'a>>>,
    size: f32,
    as_buttons: bool,
    /// Between one hint and the next.
    gap: f32,
}

impl<'a> HintRows<'a> {
    /// Gives each of the `groups` a row. On a compact overlay, and as buttons, they fill rows of this `width` instead.
    pub fn new(overlay: &Overlay, groups: &[&[Hint<'a>]], size: f32, width: f32) -> Self {
        let gap = if overlay.is_touch { ROW_GAP } else { overlay.hint_gap() };
        let mut all = Self { rows: Vec::new(), size, as_buttons: overlay.is_touch, gap };
        if !overlay.is_compact && !overlay.is_touch {
            all.rows.extend(groups.iter().filter(|group| !group.is_empty()).map(|group| group.to_vec()));
            return all;
        }
        let is_shown = |(key, _): &Hint| !overlay.is_touch || key.is_empty() || Target::of_cap(key).is_some();
        let mut row = Vec::new();
        for hint in groups.concat().into_iter().filter(is_shown) {
            row.push(hint);
            if row.len() > 1 && all.width_of(&row) > width {
                row.pop();
                all.rows.push(std::mem::replace(&mut row, vec![hint]));
            }
        }
        all.rows.extend((!row.is_empty()).then_some(row));
        all
    }

    /// How wide the widest row is.
    pub fn width(&self) -> f32 {
        self.rows.iter().map(|row| self.width_of(row)).fold(0.0, f32::max)
    }

    /// How high they are together.
    pub fn height(&self) -> f32 {
        (self.rows.len() as f32 * (self.row_height() + ROW_GAP) - ROW_GAP).max(0.0)
    }

    /// Draws them with the middle of their lower edge `at`.
    pub fn draw(&self, overlay: &mut Overlay, [middle, bottom]: Point) {
        for (index, row) in self.rows.iter().enumerate() {
            let top = bottom - self.height() + index as f32 * (self.row_height() + ROW_GAP);
            let mut x = (middle - self.width_of(row) / 2.0).round();
            for hint in row {
                let area = Rect::new(x, top, self.hint_width(hint), self.row_height());
                if self.as_buttons {
                    draw_button(overlay, hint, area, self.size);
                } else {
                    draw_with_cap(overlay, hint, area, self.size);
                }
                x = area.right() + self.gap;
            }
        }
    }

    fn row_height(&self) -> f32 {
        if self.as_buttons { BUTTON_HEIGHT } else { self.size + CAP_EXTRA }
    }

    fn hint_width(&self, (key, does): &Hint) -> f32 {
        match self.as_buttons {
            true => (text_width(does, self.size) + 2.0 * BUTTON_PADDING).max(LEAST_BUTTON_WIDTH),
            false => cap_width(key, self.size) + text_width(does, self.size),
        }
    }

    fn width_of(&self, row: &[Hint]) -> f32 {
        (row.iter().map(|hint| self.hint_width(hint) + self.gap).sum::<f32>() - self.gap).max(0.0)
    }
}

impl Overlay {
    /// One row of hints with their keys, where the middle of the top of their letters is `at`.
    pub fn hints(&mut self, hints: &[Hint], at: Point) {
        self.row_of_hints(hints, at, HINT_SIZE);
    }

    /// One such row in smaller letters.
    pub fn small_hints(&mut self, hints: &[Hint], at: Point) {
        self.row_of_hints(hints, at, SMALL_HINT_SIZE);
    }

    fn hint_gap(&self) -> f32 {
        if self.is_compact { COMPACT_HINT_GAP } else { HINT_GAP }
    }

    fn row_of_hints(&mut self, hints: &[Hint], [middle, y]: Point, size: f32) {
        let row = HintRows { rows: vec![hints.to_vec()], size, as_buttons: false, gap: self.hint_gap() };
        row.draw(self, [middle, y - CAP_TOP + row.height()]);
    }
}

fn draw_with_cap(overlay: &mut Overlay, (key, does): &Hint, area: Rect, size: f32) {
    let is_pointed_at = Target::of_cap(key).is_some_and(|target| overlay.target(area.inset(-2.0), target));
    let y = area.y + CAP_TOP;
    if !key.is_empty() {
        let cap = Rect { width: cap_width(key, size) - CAP_PADDING, ..area };
        overlay.fill(cap, faded(if is_pointed_at { FAINT } else { RULE }, 0.8));
        overlay.text_around(key, [cap.middle(), y], size, TEXT);
    }
    overlay.text(does, [area.x + cap_width(key, size), y], size, if is_pointed_at { TEXT } else { FAINT });
}

fn draw_button(overlay: &mut Overlay, (key, does): &Hint, area: Rect, size: f32) {
    if let Some(target) = Target::of_cap(key) {
        overlay.target(area.inset(-ROW_GAP / 2.0), target);
        overlay.fill(area, faded(RULE, 0.8));
    }
    let at = [area.middle(), (area.y + (area.height - size) / 2.0).round()];
    overlay.text_around(does, at, size, if key.is_empty() { FAINT } else { TEXT });
}

/// The room for a key's cap and the gap after it.
fn cap_width(key: &str, size: f32) -> f32 {
    if key.is_empty() { 0.0 } else { text_width(key, size) + 3.0 * CAP_PADDING }
}
