//! How the console looks, and the answer to a why. Each lies above whatever is at the foot of the window.

use super::layer::{Overlay, Rect};
use super::words::{clip, first_lines, wrap};
use super::{ACCENT, CAUTION, FAINT, TEXT, Target};
use crate::app::console::Console;
use crate::model::color::Color;
use crate::model::display::text_width;

const SIZE: f32 = 10.0;
const LINE: f32 = 18.0;
const MARGIN: f32 = 12.0;
const MOST_ROWS: usize = 14;

/// How many characters fit in a line.
fn columns(overlay: &Overlay) -> usize {
    overlay.area().inset(2.0 * MARGIN).columns(SIZE)
}

/// Draws `lines` on a panel, and returns the room that the last takes. Places in them ran for the `flyer` with this id.
fn sheet(overlay: &mut Overlay, lines: &[(String, Color)], color: Color, flyer: Option<u64>) -> Rect {
    let (all, height) = (overlay.area(), lines.len() as f32 * LINE + 2.0 * MARGIN - 6.0);
    overlay.foot += height + 8.0;
    let panel = Rect::new(MARGIN, all.bottom() - overlay.foot, all.width - 2.0 * MARGIN, height);
    overlay.panel(panel, color);
    overlay.target(panel, Target::Panel);
    let mut row = Rect { height: LINE, y: panel.y + MARGIN - LINE, ..panel.inset(MARGIN) };
    for (line, color) in lines {
        row.y += LINE;
        overlay.linked_text(line, [row.x, row.y], SIZE, *color, flyer);
    }
    row
}

/// Draws the console, if it is open, with `advice` above its first line.
pub fn draw_console(overlay: &mut Overlay, console: &Console, advice: &str) {
    if !console.open {
        return;
    }
    let columns = columns(overlay);
    let newest = console.output.iter().rev().skip(console.scrolled);
    let rows = newest.flat_map(|(line, tone)| wrap(line, columns).into_iter().rev().map(|row| (row, tone.color())));
    let mut lines: Vec<_> =
        rows.chain(wrap(advice, columns).into_iter().rev().map(|row| (row, FAINT))).take(MOST_ROWS).collect();
    lines.reverse();
    // A long line slides left, so that the cursor stays in sight.
    let hidden = console.before_cursor().chars().count().saturating_sub(columns - 6);
    let visible = |text: &str| format!("> {}", text.chars().skip(hidden).take(columns).collect::<String>());
    lines.push((clip(&visible(&console.line), columns), TEXT));
    let row = sheet(overlay, &lines, ACCENT, None);
    let x =
        row.x + text_width(&(visible(console.before_cursor()).replace('\n', " ") + "_"), SIZE) - text_width("_", SIZE);
    overlay.fill(Rect::new(x - 1.0, row.y - 3.0, 2.0, SIZE + 6.0), ACCENT);
}

/// Draws the answer to a why, which names a handler of the `actor`, and, if there `is_more` to find, the ways to look further back.
pub fn draw_explanation(overlay: &mut Overlay, text: &str, actor: Option<u64>, is_more: bool) {
    let lines = first_lines(wrap(text, columns(overlay)), 8).into_iter().map(|line| (line, TEXT));
    let room = vec![(String::new(), TEXT); if is_more { 2 } else { 0 }];
    let last = sheet(overlay, &lines.chain(room).collect::<Vec<_>>(), CAUTION, actor);
    if is_more {
        let hints = [("", "Click the field again for the change before, or"), ("W", "for the last by another line")];
        overlay.small_hints(&hints, [last.middle(), last.y - 4.0]);
    }
}
