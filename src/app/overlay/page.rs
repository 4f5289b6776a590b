//! How a page of a menu looks, and which of its rows the mouse is over.

use super::hints::{HINT_SIZE, HintRows};
use super::layer::{Overlay, Rect};
use super::words::{clip, first_lines, wrap};
use super::{ACCENT, CAUTION, FAINT, TEXT, faded};
use crate::app::menu::{Cursor, Gesture, Page, Row, Shape, Value};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Point, text_width};

/// The most rows that a page shows. With more, or with less room, it scrolls.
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
const MOST_NOTE_LINES: usize = 4;
/// The hints reach this far into the panel's margin.
const HINTS_OVERHANG: f32 = 9.0;
/// The size of a question, the margin, the top of the rows, and the tallest row, on a compact overlay.
const COMPACT_QUESTION_SIZE: Point = [640.0, 380.0];
const COMPACT_MARGIN: f32 = 18.0;
const COMPACT_ROWS_TOP: f32 = 42.0;
const TALLEST_ROW: f32 = 58.0;
/// The lowest that a finger can hit, with one line of text and with two.
const LOWEST_ROWS: [f32; 2] = [40.0, 54.0];
/// A row that is narrower than this has its detail on a second line.
const ONE_LINE_WIDTH: f32 = 800.0;
/// A compact page that is narrower than this has no room beside its rows.
const SIDE_BY_SIDE_WIDTH: f32 = 740.0;

/// Where the parts of one page lie.
struct Layout {
    panel: Rect,
    inside: Rect,
    /// The first row that is shown.
    first_row: Rect,
    /// How many rows are shown at a time.
    visible: usize,
    /// The top of the rule above the hints.
    foot: f32,
    hints: HintRows<'static>,
}

impl Layout {
    fn of<A>(overlay: &Overlay, page: &Page<A>) -> Self {
        let layout = Self::with(overlay, page, &[]);
        // A finger has neither a wheel nor arrow keys.
        match overlay.is_touch && page.rows.len() > layout.visible {
            true => Self::with(overlay, page, &[("PgUp", "↑ earlier"), ("PgDn", "↓ later")]),
            false => layout,
        }
    }

    fn with<A>(overlay: &Overlay, page: &Page<A>, more_hints: &[(&'static str, &'static str)]) -> Self {
        let [width, height] = match (page.shape, overlay.is_compact) {
            (Shape::Question, false) => QUESTION_SIZE,
            (Shape::Question, true) => COMPACT_QUESTION_SIZE,
            _ => PAGE_SIZE,
        };
        let panel = overlay.centered(width, height);
        let inside = panel.inset(if overlay.is_compact { COMPACT_MARGIN } else { MARGIN });
        // A finger chooses a row by touching it.
        let hints: Vec<_> = page.hints.iter().copied().filter(|it| !overlay.is_touch || it.0 != "Enter").collect();
        let hints = HintRows::new(overlay, &[more_hints, &hints], HINT_SIZE, inside.width);
        let gap = if overlay.is_compact || overlay.is_touch { 8.0 } else { 20.0 };
        let foot = inside.bottom() + HINTS_OVERHANG - hints.height() - gap;
        let is_narrow = page.shape == Shape::Narrow && inside.width >= SIDE_BY_SIDE_WIDTH;
        let width = if is_narrow && !overlay.is_touch { NARROW_ROW[0] } else { inside.width };
        if !overlay.is_compact {
            let height = if page.shape == Shape::Wide { ROW_HEIGHT } else { NARROW_ROW[1] };
            let first_row = Rect::new(inside.x, inside.y + ROWS_TOP, width, height);
            return Self { panel, inside, first_row, visible: VISIBLE_ROWS, foot, hints };
        }
        let note_lines = page.rows.iter().map(|row| note_lines(&row.note, inside).len()).max().unwrap_or(0);
        let top = inside.y + COMPACT_ROWS_TOP;
        let room = foot - 6.0 - note_lines as f32 * NOTE_LINE - top;
        let lowest = LOWEST_ROWS[usize::from(page.shape == Shape::Wide && width < ONE_LINE_WIDTH)];
        let visible = ((room / lowest) as usize).clamp(1, page.rows.len().min(VISIBLE_ROWS));
        let first_row = Rect::new(inside.x, top, width, (room / visible as f32).min(TALLEST_ROW).floor());
        Self { panel, inside, first_row, visible, foot, hints }
    }

    /// The rows that are shown, each with its index.
    fn rows(&self, count: usize, cursor: Cursor) -> Vec<(usize, Rect)> {
        let (top, first) = (cursor.top_for(self.visible), self.first_row);
        let area = |place: usize| Rect { y: first.y + place as f32 * first.height, ..first };
        (top..count).take(self.visible).map(|index| (index, area(index - top))).collect()
    }
}

/// Draws `page` over a dimmed screen. It returns the room beside a narrow page's rows, and the room beneath them, if
/// there is any.
pub fn draw_page<A>(overlay: &mut Overlay, page: &Page<A>, cursor: Cursor) -> [Option<Rect>; 2] {
    let layout = Layout::of(overlay, page);
    let Layout { panel, inside, first_row, visible, foot, .. } = layout;
    let color = if page.shape == Shape::Question { CAUTION } else { ACCENT };
    overlay.dim();
    overlay.panel(panel, color);
    let title_room = Rect { width: inside.width - text_width(page.tag, SIZE), ..inside };
    let (title_size, under_title) = if overlay.is_compact { (19.0, 34.0) } else { (24.0, 46.0) };
    overlay.text(&clip(&page.title, title_room.columns(title_size) - 1), [inside.x, inside.y], title_size, TEXT);
    overlay.text_ending(page.tag, [inside.right(), inside.y + title_size - SIZE], SIZE, color);
    overlay.rule(inside, inside.y + under_title);

    let selected = cursor.row.min(page.rows.len() - 1);
    let mut bottom = inside.y;
    for (index, area) in layout.rows(page.rows.len(), cursor) {
        if index == selected {
            overlay.fill(area, faded(color, 0.16));
            overlay.fill(Rect { width: 3.0, ..area }, color);
        }
        draw_row(overlay, &page.rows[index], area, (index == selected).then_some(color));
        bottom = area.bottom();
    }
    if page.rows.len() > visible {
        let share = (visible as f32 * first_row.height) / page.rows.len() as f32;
        let thumb_top = first_row.y + cursor.top_for(visible) as f32 * share;
        overlay.fill(Rect::new(inside.right() + 10.0, thumb_top, 4.0, visible as f32 * share), FAINT);
    }

    let Row { note, warns, .. } = &page.rows[selected];
    for (from_foot, line) in note_lines(note, inside).iter().rev().enumerate() {
        let at = [inside.x, foot - (from_foot + 1) as f32 * NOTE_LINE - if overlay.is_compact { 0.0 } else { 6.0 }];
        overlay.text(line, at, SMALL_SIZE, if *warns { CAUTION } else { FAINT });
    }
    overlay.rule(inside, foot);
    layout.hints.draw(overlay, [inside.middle(), inside.bottom() + HINTS_OVERHANG]);

    let (left, top) = (first_row.right() + 40.0, first_row.y + 12.0);
    let bottom = if overlay.is_compact { foot } else { bottom.max(foot - 170.0) };
    let has_room = left < inside.right();
    [
        has_room.then(|| Rect::new(left, top, inside.right() - left, bottom - top - 8.0)),
        (has_room && !overlay.is_compact).then_some(Rect { y: bottom, height: foot - bottom, ..inside }),
    ]
}

/// How many rows of `page` are shown at a time.
pub fn visible_rows<A>(overlay: &Overlay, page: &Page<A>) -> usize {
    Layout::of(overlay, page).visible
}

/// The row of `page` under a pixel of the window, and what a click there does.
pub fn page_hit<A>(overlay: &Overlay, page: &Page<A>, cursor: Cursor, pixel: Point) -> Option<(usize, Gesture)> {
    let at = overlay.over(pixel);
    let mut rows = Layout::of(overlay, page).rows(page.rows.len(), cursor).into_iter();
    let (index, area) = rows.find(|(_, area)| area.holds(at))?;
    let (adjuster, bar) = (adjuster(area), level_bar(area));
    let gesture = match page.rows[index].value {
        Value::Level(_) if (bar.x - 6.0..bar.right() + 6.0).contains(&at[0]) => {
            Gesture::Fill(((at[0] - bar.x) / bar.width * 100.0).clamp(0.0, 100.0) as u8)
        }
        Value::Adjustable(_) | Value::Level(_) if at[0] >= adjuster.middle() => Gesture::Right,
        Value::Adjustable(_) | Value::Level(_) if at[0] >= adjuster.x - PADDING => Gesture::Left,
        _ => Gesture::Accept,
    };
    Some((index, gesture))
}

fn note_lines(note: &str, inside: Rect) -> Vec<String> {
    first_lines(wrap(note, inside.columns(SMALL_SIZE)), MOST_NOTE_LINES)
}

fn level_bar(row: Rect) -> Rect {
    Rect { x: adjuster(row).x + 28.0, width: ADJUSTER_WIDTH - 112.0, ..row }
}

fn adjuster(row: Rect) -> Rect {
    Rect { x: row.right() - PADDING - ADJUSTER_WIDTH, width: ADJUSTER_WIDTH, ..row }
}

fn draw_row<A>(overlay: &mut Overlay, row: &Row<A>, area: Rect, selected: Option<Color>) {
    let color = if row.warns { CAUTION } else { selected.unwrap_or(TEXT) };
    let lesser = if selected.is_some() || row.warns { color } else { FAINT };
    let (has_text, columns) =
        (matches!(row.value, Value::Text(_)), |width: f32, size: f32| (width / (size * ADVANCE)) as usize);
    let has_two_lines = area.width < ONE_LINE_WIDTH
        && (!row.detail.is_empty() || matches!(&row.value, Value::Text(text) if !text.is_empty()));
    let shift = if has_two_lines { 11.0 } else { 0.0 };
    let top = |size: f32, shift: f32| (area.y + (area.height - size) / 2.0 + shift).round();
    let label_width = match (has_text, row.detail.is_empty() || has_two_lines) {
        (true, true) => area.width - PADDING,
        (false, true) => area.width - PADDING - ADJUSTER_WIDTH,
        (_, false) => DETAIL_LEFT,
    };
    let label = clip(&row.label, columns(label_width - PADDING, SIZE) - 1);
    overlay.text(&label, [area.x + PADDING, top(SIZE, -shift)], SIZE, color);

    let (adjuster, y) = (adjuster(area), top(SMALL_SIZE, if has_text { shift } else { -shift }));
    let value_width = match &row.value {
        Value::Text(text) => {
            let text = clip(text, if has_two_lines { 14 } else { 24 });
            overlay.text_ending(&text, [adjuster.right(), y], SMALL_SIZE, lesser);
            text_width(&text, SMALL_SIZE)
        }
        Value::Adjustable(text) => {
            overlay.text_around(&clip(text, 15), [adjuster.middle(), y], SMALL_SIZE, color);
            ADJUSTER_WIDTH
        }
        Value::Level(level) => {
            overlay.bar(Rect { y: y + 4.0, height: 6.0, ..level_bar(area) }, *level, color);
            overlay.text_ending(&format!("{:.0}%", level * 100.0), [adjuster.right() - 26.0, y], SMALL_SIZE, color);
            ADJUSTER_WIDTH
        }
    };
    if !has_text {
        overlay.text("←", [adjuster.x, y], SMALL_SIZE, lesser);
        overlay.text_ending("→", [adjuster.right(), y], SMALL_SIZE, lesser);
    }
    let (left, taken) = match has_two_lines {
        true => (PADDING, if has_text { value_width } else { 0.0 }),
        false => (DETAIL_LEFT, value_width),
    };
    let detail = clip(&row.detail, columns(area.width - left - taken - 2.0 * PADDING, SMALL_SIZE));
    overlay.text(&detail, [area.x + left, top(SMALL_SIZE, shift)], SMALL_SIZE, lesser);
}
