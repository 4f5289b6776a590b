//! How a page of a menu looks, and which of its rows the mouse is over.

use super::layer::{Overlay, Rect};
use super::words::{clip, first_lines, wrap};
use super::{ACCENT, CAUTION, FAINT, TEXT, faded};
use crate::app::menu::{Cursor, Gesture, Page, Row, Shape, Value};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Point, text_width};

/// A page with more rows than this scrolls.
pub const VISIBLE_ROWS: usize = 13;

const PAGE_SIZE: Point = [960.0, 704.0];
const QUESTION_SIZE: Point = [560.0, 340.0];
const MARGIN: f32 = 32.0;
const ROWS_TOP: f32 = 62.0;
const ROW_HEIGHT: f32 = 33.0;
const NARROW_ROW: Point = [280.0, 44.0];
/// Where the middle column starts, from the left of a row.
const DETAIL_LEFT: f32 = 320.0;
/// The width of a value that has arrows, with them.
const ADJUSTER_WIDTH: f32 = 220.0;
const PADDING: f32 = 18.0;
const SIZE: f32 = 15.0;
const SMALL_SIZE: f32 = 13.0;
const NOTE_LINE: f32 = 23.0;

/// Draws `page` over a dimmed screen. It returns the room beside a narrow page's rows, and the room beneath them.
pub fn draw_page<A>(overlay: &mut Overlay, page: &Page<A>, cursor: Cursor) -> [Rect; 2] {
    let panel = panel(overlay, page.shape);
    let inside = panel.inset(MARGIN);
    let color = if page.shape == Shape::Question { CAUTION } else { ACCENT };
    overlay.dim();
    overlay.panel(panel, color);
    let title_room = Rect { width: inside.width - text_width(page.tag, SIZE), ..inside };
    overlay.text(&clip(&page.title, title_room.columns(24.0) - 1), [inside.x, inside.y], 24.0, TEXT);
    overlay.text_ending(page.tag, [inside.right(), inside.y + 9.0], SIZE, color);
    overlay.rule(inside, inside.y + 46.0);

    let selected = cursor.row.min(page.rows.len() - 1);
    let mut bottom = inside.y;
    for (index, area) in row_areas(overlay, page, cursor) {
        if index == selected {
            overlay.fill(area, faded(color, 0.16));
            overlay.fill(Rect { width: 3.0, ..area }, color);
        }
        draw_row(overlay, &page.rows[index], area, (index == selected).then_some(color));
        bottom = area.bottom();
    }
    if page.rows.len() > VISIBLE_ROWS {
        let share = (VISIBLE_ROWS as f32 * ROW_HEIGHT) / page.rows.len() as f32;
        let thumb_top = inside.y + ROWS_TOP + cursor.top as f32 * share;
        overlay.fill(Rect::new(inside.right() + 10.0, thumb_top, 4.0, VISIBLE_ROWS as f32 * share), FAINT);
    }

    let foot = inside.bottom() - 36.0;
    let Row { note, warns, .. } = &page.rows[selected];
    let lines = first_lines(wrap(note, inside.columns(SMALL_SIZE)), 4);
    for (from_foot, line) in lines.iter().rev().enumerate() {
        let at = [inside.x, foot - 6.0 - (from_foot + 1) as f32 * NOTE_LINE];
        overlay.text(line, at, SMALL_SIZE, if *warns { CAUTION } else { FAINT });
    }
    overlay.rule(inside, foot);
    overlay.hints(page.hints, [inside.middle(), inside.bottom() - 10.0]);

    let (left, top) = (inside.x + NARROW_ROW[0] + 40.0, inside.y + ROWS_TOP + 12.0);
    let bottom = bottom.max(foot - 170.0);
    [
        Rect::new(left, top, inside.right() - left, bottom - top - 8.0),
        Rect { y: bottom, height: foot - bottom, ..inside },
    ]
}

/// The row of `page` under a pixel of the window, and what a click there does.
pub fn page_hit<A>(window: [u32; 2], page: &Page<A>, cursor: Cursor, pixel: Point) -> Option<(usize, Gesture)> {
    let overlay = Overlay::new(window);
    let at = overlay.over(pixel);
    let (index, area) = row_areas(&overlay, page, cursor).into_iter().find(|(_, area)| area.holds(at))?;
    let adjuster = adjuster(area);
    let gesture = match page.rows[index].value {
        Value::Adjustable(_) | Value::Level(_) if at[0] >= adjuster.middle() => Gesture::Right,
        Value::Adjustable(_) | Value::Level(_) if at[0] >= adjuster.x - PADDING => Gesture::Left,
        _ => Gesture::Accept,
    };
    Some((index, gesture))
}

fn panel(overlay: &Overlay, shape: Shape) -> Rect {
    let [width, height] = if shape == Shape::Question { QUESTION_SIZE } else { PAGE_SIZE };
    overlay.centered(width, height)
}

/// The rows that are shown, each with its index.
fn row_areas<A>(overlay: &Overlay, page: &Page<A>, cursor: Cursor) -> Vec<(usize, Rect)> {
    let inside = panel(overlay, page.shape).inset(MARGIN);
    let [width, height] = match page.shape {
        Shape::Wide => [inside.width, ROW_HEIGHT],
        Shape::Narrow => NARROW_ROW,
        Shape::Question => [inside.width, NARROW_ROW[1]],
    };
    let area = |place: usize| Rect::new(inside.x, inside.y + ROWS_TOP + place as f32 * height, width, height);
    (cursor.top..page.rows.len()).take(VISIBLE_ROWS).map(|index| (index, area(index - cursor.top))).collect()
}

fn adjuster(row: Rect) -> Rect {
    Rect { x: row.right() - PADDING - ADJUSTER_WIDTH, width: ADJUSTER_WIDTH, ..row }
}

fn draw_row<A>(overlay: &mut Overlay, row: &Row<A>, area: Rect, selected: Option<Color>) {
    let color = if row.warns { CAUTION } else { selected.unwrap_or(TEXT) };
    let lesser = if selected.is_some() || row.warns { color } else { FAINT };
    let top = |size: f32| (area.y + (area.height - size) / 2.0).round();
    let columns = |width: f32, size: f32| (width / (size * ADVANCE)) as usize;
    let label_width = if row.detail.is_empty() { area.width - PADDING } else { DETAIL_LEFT };
    overlay.text(
        &clip(&row.label, columns(label_width - PADDING, SIZE) - 1),
        [area.x + PADDING, top(SIZE)],
        SIZE,
        color,
    );

    let (adjuster, y) = (adjuster(area), top(SMALL_SIZE));
    let value_width = match &row.value {
        Value::Text(text) => {
            let text = clip(text, 24);
            overlay.text_ending(&text, [adjuster.right(), y], SMALL_SIZE, lesser);
            text_width(&text, SMALL_SIZE)
        }
        Value::Adjustable(text) => {
            overlay.text_around(&clip(text, 15), [adjuster.middle(), y], SMALL_SIZE, color);
            ADJUSTER_WIDTH
        }
        Value::Level(level) => {
            overlay.bar(Rect::new(adjuster.x + 28.0, y + 4.0, ADJUSTER_WIDTH - 112.0, 6.0), *level, color);
            overlay.text_ending(&format!("{:.0}%", level * 100.0), [adjuster.right() - 26.0, y], SMALL_SIZE, color);
            ADJUSTER_WIDTH
        }
    };
    if !matches!(row.value, Value::Text(_)) {
        overlay.text("←", [adjuster.x, y], SMALL_SIZE, lesser);
        overlay.text_ending("→", [adjuster.right(), y], SMALL_SIZE, lesser);
    }
    let detail_columns = columns(area.width - DETAIL_LEFT - value_width - 2.0 * PADDING, SMALL_SIZE);
    overlay.text(&clip(&row.detail, detail_columns), [area.x + DETAIL_LEFT, y], SMALL_SIZE, lesser);
}
