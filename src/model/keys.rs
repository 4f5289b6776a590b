//! The names of keys and gamepad buttons, as `game.lua` and the settings spell them.

use std::collections::BTreeMap;

use super::text::{did_you_mean, quoted};

/// For each action, the keys and buttons that cause it.
pub type Bindings = BTreeMap<String, Vec<String>>;

/// Every key and button that a game may bind. A key is named for its place on a US keyboard.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "left", "right", "up", "down", "space", "enter", "tab", "backspace",
    "left_shift", "right_shift", "left_ctrl", "right_ctrl", "left_alt", "right_alt",
    "insert", "delete", "home", "end", "page_up", "page_down",
    "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "quote",
    "backquote", "comma", "period", "slash",
    "num_0", "num_1", "num_2", "num_3", "num_4", "num_5", "num_6", "num_7", "num_8", "num_9",
    "num_plus", "num_minus", "num_enter",
    "pad_left", "pad_right", "pad_up", "pad_down", "pad_south", "pad_east", "pad_west", "pad_north",
    "pad_left_bumper", "pad_right_bumper", "pad_left_trigger", "pad_right_trigger", "pad_select",
];

/// Other spellings that people bring from other engines, and the names that stand for a pair of keys.
const ALIASES: &[(&str, &[&str])] = &[
    ("return", &["enter"]),
    ("shift", &["left_shift", "right_shift"]),
    ("ctrl", &["left_ctrl", "right_ctrl"]),
    ("alt", &["left_alt", "right_alt"]),
    ("-", &["minus"]),
    ("=", &["equals"]),
    ("[", &["left_bracket"]),
    ("]", &["right_bracket"]),
    ("\\", &["backslash"]),
    (";", &["semicolon"]),
    ("'", &["quote"]),
    ("`", &["backquote"]),
    (",", &["comma"]),
    (".", &["period"]),
    ("/", &["slash"]),
    ("lshift", &["left_shift"]),
    ("rshift", &["right_shift"]),
    ("lctrl", &["left_ctrl"]),
    ("rctrl", &["right_ctrl"]),
    ("lalt", &["left_alt"]),
    ("ralt", &["right_alt"]),
];

/// The entries of [`NAMES`] that `name` stands for, in any case and with spaces or dashes for `_`.
pub fn resolve(name: &str) -> Result<Vec<&'static str>, String> {
    let lower = name.trim().to_lowercase();
    if let Some((_, keys)) = ALIASES.iter().find(|(alias, _)| *alias == lower) {
        return Ok(keys.to_vec());
    }
    let plain = lower.replace([' ', '-'], "_");
    if let Some(key) = NAMES.iter().find(|key| **key == plain) {
        return Ok(vec![key]);
    }
    let function_key = plain.strip_prefix('f').is_some_and(|number| number.parse::<u8>().is_ok());
    if function_key || ["escape", "esc", "pad_start"].contains(&plain.as_str()) {
        return Err(format!("the key {} belongs to the window; choose another", quoted(name)));
    }
    let hint = did_you_mean(&plain, NAMES.iter().copied())
        .unwrap_or_else(|| r#"; keys have names such as "a", "left", "space" and "left_shift""#.into());
    Err(format!("unknown key {}{hint}", quoted(name)))
}

/// Whether `name` is on a gamepad rather than the keyboard.
pub fn is_button(name: &str) -> bool {
    name.starts_with("pad_")
}
