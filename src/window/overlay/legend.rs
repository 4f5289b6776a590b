//! The keys, as the menu lists them.

use super::sheet::{Area, Sheet};
use super::words::clip;
use super::{ACCENT, FAINT, TEXT};
use crate::model::keys::{Bindings, is_button};

const SIZE: f32 = 11.0;
const LINE: f32 = 22.0;
const UNDER_HEADING: f32 = 30.0;

/// Each of the window's keys, what it does, and whether a game may switch it off.
const WINDOW_KEYS: &[(&str, &str, bool)] = &[
    ("Esc", "menu", false),
    ("F1", "inspector", false),
    ("F2", "freeze", true),
    ("F3", "step", true),
    ("F4", "slow motion", true),
    ("F5", "restart", true),
    ("F6", "rewind", true),
    ("F7", "save a GIF", false),
    ("F8", "mute", false),
    ("F11", "fullscreen", false),
    ("F12", "screenshot", false),
];

/// Draws a small heading, and returns the room beneath it.
pub fn heading(sheet: &mut Sheet, area: Area, words: &str) -> Area {
    sheet.text(words, [area.x, area.y], SIZE, ACCENT);
    Area { y: area.y + UNDER_HEADING, height: area.height - UNDER_HEADING, ..area }
}

/// Lists each action with its keys and then its buttons, as many as fit.
pub fn game_keys(sheet: &mut Sheet, area: Area, bindings: &Bindings) {
    if bindings.values().flatten().any(|key| is_button(key)) {
        sheet.text_ending("GAMEPAD", [area.right(), area.y], SIZE, ACCENT);
    }
    let area = heading(sheet, area, "THIS GAME'S KEYS");
    let rows = (area.height / 17.0) as usize;
    let line = (area.height / bindings.len().clamp(1, rows) as f32).min(LINE).floor();
    let shown = if bindings.len() > rows { rows - 1 } else { rows };
    let name_columns = bindings.keys().map(|action| action.chars().count()).max().unwrap_or(0).min(14);
    let columns = area.columns(SIZE) - name_columns - 2;
    for (row, (action, bound)) in bindings.iter().take(shown).enumerate() {
        let at = [area.x, area.y + row as f32 * line];
        let (buttons, keys): (Vec<&str>, Vec<&str>) = bound.iter().map(String::as_str).partition(|key| is_button(key));
        let keys = clip(&keys.join(", ").replace('_', " "), columns);
        let buttons: Vec<String> = buttons.iter().map(|button| button["pad_".len()..].replace('_', " ")).collect();
        sheet.text(&clip(action, name_columns), at, SIZE, FAINT);
        sheet.text(&format!("{:name_columns$}  {keys}", ""), at, SIZE, TEXT);
        let room = columns.saturating_sub(keys.len() + 2);
        let mut lists = (1..=buttons.len()).rev().map(|count| buttons[..count].join(", "));
        if let Some(buttons) = lists.find(|list| list.len() <= room) {
            sheet.text_ending(&buttons, [area.right(), at[1]], SIZE, FAINT);
        }
    }
    if bindings.len() > shown {
        let more = format!("and {} more in the settings file", bindings.len() - shown);
        sheet.text(&more, [area.x, area.y + shown as f32 * line], SIZE, FAINT);
    }
}

/// Lists the window's own keys, in four columns.
pub fn window_keys(sheet: &mut Sheet, area: Area, tool_keys: bool) {
    let area = heading(sheet, area, "THE WINDOW'S KEYS");
    let keys: Vec<_> = WINDOW_KEYS.iter().filter(|(_, _, is_tool)| tool_keys || !is_tool).collect();
    let rows = keys.len().div_ceil(4);
    for (index, (key, does, _)) in keys.into_iter().enumerate() {
        let (x, y) = (area.x + (index / rows) as f32 * area.width / 4.0, area.y + (index % rows) as f32 * LINE);
        sheet.text(key, [x, y], SIZE, TEXT);
        sheet.text(does, [x + 44.0, y], SIZE, FAINT);
    }
}
