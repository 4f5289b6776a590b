//! The names of keys, mouse buttons and gamepad buttons, as `game.lua` and the settings spell them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::text::{did_you_mean, quoted};

/// For each action, the keys and buttons that cause it.
pub type Bindings = BTreeMap<String, Vec<String>>;

/// The name that the keys of `player` for `action` go by: `fire` for the first player, and `2:fire` for the second.
pub fn player_action(player: u8, action: &str) -> String {
    if player == 1 { action.into() } else { format!("{player}:{action}") }
}

/// Every key and button that a game may bind, apart from those of [`on_pad`]. A key is named for its place on a US
/// keyboard.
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
    "pad_aim_left", "pad_aim_right", "pad_aim_up", "pad_aim_down",
    "mouse_left", "mouse_right", "mouse_middle", "wheel_up", "wheel_down",
];

/// How many gamepads have names of their own, from `pad1_` to `pad8_`.
pub const PADS: usize = super::limits::PLAYERS as usize;

/// Each `pad_` name, once for each numbered gamepad.
static NUMBERED: LazyLock<Vec<String>> = LazyLock::new(|| {
    let buttons = NAMES.iter().filter_map(|name| name.strip_prefix("pad_"));
    buttons.flat_map(|button| (1..=PADS).map(move |number| format!("pad{number}_{button}"))).collect()
});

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

/// The keys that `name` stands for, in any case and with spaces or dashes for `_`.
pub fn resolve(name: &str) -> Result<Vec<&'static str>, String> {
    let lower = name.trim().to_lowercase();
    if let Some((_, keys)) = ALIASES.iter().find(|(alias, _)| *alias == lower) {
        return Ok(keys.to_vec());
    }
    let plain = lower.replace([' ', '-'], "_");
    if let Some(key) = all().find(|key| *key == plain) {
        return Ok(vec![key]);
    }
    let function_key = plain.strip_prefix('f').is_some_and(|number| number.parse::<u8>().is_ok());
    if function_key || ["escape", "esc"].contains(&plain.as_str()) || button_of(&plain) == Some("start") {
        return Err(format!("the key {} belongs to the window; choose another", quoted(name)));
    }
    let of_mouse = ["mouse", "click", "wheel", "scroll"].iter().any(|word| plain.contains(word));
    let hint = did_you_mean(&plain, all())
        .or_else(|| {
            of_mouse.then(|| "; the mouse has mouse_left, mouse_right, mouse_middle, wheel_up and wheel_down".into())
        })
        .unwrap_or_else(|| r#"; keys have names such as "a", "left", "space" and "left_shift""#.into());
    Err(format!("unknown key {}{hint}", quoted(name)))
}

/// Every name that a game may bind.
fn all() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().chain(NUMBERED.iter().map(String::as_str))
}

/// The name that `name` has on gamepad `number` alone: `pad2_south` for 2 and `pad_south`.
pub fn on_pad(number: usize, name: &str) -> Option<&'static str> {
    let wanted = format!("pad{number}_{}", button_of(name)?);
    all().find(|known| *known == wanted)
}

/// `name` without the number of a gamepad: `pad_south` for `pad2_south`.
pub fn on_any_pad(name: &str) -> String {
    button_of(name).map_or_else(|| name.into(), |button| format!("pad_{button}"))
}

/// The part of a gamepad button's name that says which button it is: `south` for `pad_south` or `pad2_south`.
pub fn button_of(name: &str) -> Option<&str> {
    name.strip_prefix("pad")?.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix('_')
}

/// Which gamepad `name` belongs to, if it is one gamepad's alone.
pub fn pad_number(name: &str) -> Option<usize> {
    name.strip_prefix("pad")?.split_once('_')?.0.parse().ok()
}

/// Whether `name` is on a gamepad.
pub fn is_button(name: &str) -> bool {
    button_of(name).is_some()
}

/// Whether `name` is a button or the wheel of the mouse.
pub fn is_mouse(name: &str) -> bool {
    name.starts_with("mouse_") || name.starts_with("wheel_")
}

#[cfg(test)]
mod tests {
    use super::{on_pad, resolve};

    #[test]
    fn another_engines_name_for_a_mouse_button_gets_ours_as_its_hint() {
        assert!(resolve("mouse1").unwrap_err().contains("mouse_left"));
    }

    #[test]
    fn eight_gamepads_have_names_of_their_own_but_start_is_the_windows_on_each() {
        assert_eq!(resolve("Pad4 aim-left"), Ok(vec!["pad4_aim_left"]));
        assert_eq!((on_pad(2, "pad_south"), on_pad(9, "pad_south")), (Some("pad2_south"), None));
        assert!(resolve("pad9_south").unwrap_err().starts_with("unknown key"));
        assert!(resolve("pad1_start").unwrap_err().contains("belongs to the window"));
    }
}
