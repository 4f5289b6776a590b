//! The keys, as the first page of the pause menu lists them.

use super::layer::{Overlay, Rect};
use super::words::clip;
use super::{ACCENT, FAINT, TEXT};
use crate::app::context::Context;
use crate::app::menu::key_label;
use crate::app::tool_keys::{TOOLS, Tool};
use crate::model::display::ADVANCE;
use crate::model::keys::is_button;
use crate::model::manifest::Manifest;

const SIZE: f32 = 12.0;
const LINE: f32 = 24.0;
const TIGHTEST_LINE: f32 = 19.0;
const UNDER_HEADING: f32 = 32.0;
const LONGEST_LABEL: usize = 20;

/// Draws a small heading, and returns the room beneath it.
fn heading(overlay: &mut Overlay, area: Rect, words: &str) -> Rect {
    overlay.text(words, [area.x, area.y], SIZE, ACCENT);
    Rect { y: area.y + UNDER_HEADING, height: area.height - UNDER_HEADING, ..area }
}

/// Lists each action with its keys and then its first gamepad button, as many as fit.
pub fn draw_game_keys(overlay: &mut Overlay, area: Rect, manifest: &Manifest) {
    let bindings = &manifest.keys;
    if bindings.values().flatten().any(|key| is_button(key)) {
        overlay.text_ending("GAMEPAD", [area.right(), area.y], SIZE, ACCENT);
    }
    let area = heading(overlay, area, if manifest.players > 1 { "PLAYER 1'S KEYS" } else { "THIS GAME'S KEYS" });
    let rows = (area.height / TIGHTEST_LINE) as usize;
    let line = (area.height / bindings.len().clamp(1, rows) as f32).min(LINE).floor();
    let shown = if bindings.len() > rows { rows - 1 } else { rows };
    let label = |action: &str| clip(&manifest.label(action), LONGEST_LABEL);
    let label_columns = bindings.keys().map(|action| label(action).chars().count()).max().unwrap_or(0) + 2;
    let columns = area.columns(SIZE) - label_columns;
    for (row, (action, bound)) in manifest.listed().into_iter().take(shown).enumerate() {
        let y = area.y + row as f32 * line;
        let keys: Vec<String> = bound.iter().filter(|key| !is_button(key)).map(|key| key_label(key)).collect();
        let keys = clip(&keys.join(", "), columns);
        overlay.text(&label(action), [area.x, y], SIZE, FAINT);
        overlay.text(&keys, [area.x + label_columns as f32 * ADVANCE * SIZE, y], SIZE, TEXT);
        let button = bound.iter().find(|key| is_button(key)).map(|key| key_label(key));
        if let Some(button) = button.filter(|button| keys.len() + button.len() + 2 <= columns) {
            overlay.text_ending(&button, [area.right(), y], SIZE, FAINT);
        }
    }
    if bindings.len() > shown {
        let more = format!("and {} more under Keys", bindings.len() - shown);
        overlay.text(&more, [area.x, area.y + shown as f32 * line], SIZE, FAINT);
    }
}

/// Lists the tools that are `allowed`, each with its function key and, if the game leaves that free, its chord.
pub fn draw_tool_keys(
    overlay: &mut Overlay,
    area: Rect,
    manifest: &Manifest,
    context: &Context,
    allowed: impl Fn(Tool) -> bool,
) {
    overlay.rule(area, area.y);
    let area = heading(overlay, Rect { y: area.y + 22.0, ..area }, "TOOLS");
    let tools: Vec<_> = TOOLS.iter().filter(|(tool, ..)| allowed(*tool)).collect();
    let rows = tools.len().div_ceil(3);
    for (index, (tool, key, letter, does)) in tools.into_iter().enumerate() {
        let (x, y) = (area.x + (index / rows) as f32 * area.width / 3.0, area.y + (index % rows) as f32 * LINE);
        overlay.text(&key.to_uppercase(), [x, y], SIZE, TEXT);
        if tool.has_chord(context) && context.chord_key.is_free(letter, &manifest.all_keys) {
            overlay.text(
                &format!("{}+{}", context.chord_key.label(), letter.to_uppercase()),
                [x + 46.0, y],
                SIZE,
                TEXT,
            );
        }
        let does = if *tool == Tool::Test { context.test_tool_label() } else { does };
        overlay.text(does, [x + 126.0, y], SIZE, FAINT);
    }
}
