//! The keys, as the menu lists them.

use super::layer::{Overlay, Rect};
use super::words::clip;
use super::{ACCENT, FAINT, TEXT};
use crate::app::tools::{ChordKey, TOOLS};
use crate::model::keys::{Bindings, is_button};
use crate::model::manifest::Manifest;

const SIZE: f32 = 11.0;
const LINE: f32 = 22.0;
const UNDER_HEADING: f32 = 30.0;

/// Draws a small heading, and returns the room beneath it.
pub fn heading(overlay: &mut Overlay, area: Rect, words: &str) -> Rect {
    overlay.text(words, [area.x, area.y], SIZE, ACCENT);
    Rect { y: area.y + UNDER_HEADING, height: area.height - UNDER_HEADING, ..area }
}

/// Lists each action with its keys and then its buttons, as many as fit.
pub fn game_keys(overlay: &mut Overlay, area: Rect, bindings: &Bindings) {
    if bindings.values().flatten().any(|key| is_button(key)) {
        overlay.text_ending("GAMEPAD", [area.right(), area.y], SIZE, ACCENT);
    }
    let area = heading(overlay, area, "THIS GAME'S KEYS");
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
        overlay.text(&clip(action, name_columns), at, SIZE, FAINT);
        overlay.text(&format!("{:name_columns$}  {keys}", ""), at, SIZE, TEXT);
        let room = columns.saturating_sub(keys.len() + 2);
        let mut lists = (1..=buttons.len()).rev().map(|count| buttons[..count].join(", "));
        if let Some(buttons) = lists.find(|list| list.len() <= room) {
            overlay.text_ending(&buttons, [area.right(), at[1]], SIZE, FAINT);
        }
    }
    if bindings.len() > shown {
        let more = format!("and {} more in the settings file", bindings.len() - shown);
        overlay.text(&more, [area.x, area.y + shown as f32 * line], SIZE, FAINT);
    }
}

/// Lists the tools that the game allows, each with its function key and, if the game leaves that free, its chord.
pub fn window_keys(overlay: &mut Overlay, area: Rect, manifest: &Manifest, chord_key: ChordKey) {
    let area = heading(overlay, area, "TOOLS");
    let tools: Vec<_> = TOOLS.iter().filter(|(tool, ..)| manifest.tool_keys || !tool.alters_play()).collect();
    let rows = tools.len().div_ceil(3);
    for (index, (_, key, letter, does)) in tools.into_iter().enumerate() {
        let (x, y) = (area.x + (index / rows) as f32 * area.width / 3.0, area.y + (index % rows) as f32 * 20.0);
        overlay.text(&key.to_uppercase(), [x, y], SIZE, TEXT);
        if chord_key.is_free(letter, &manifest.keys) {
            overlay.text(&format!("{}+{}", chord_key.label(), letter.to_uppercase()), [x + 42.0, y], SIZE, TEXT);
        }
        overlay.text(does, [x + 116.0, y], SIZE, FAINT);
    }
}
