//! From places on the keyboard to the names that games bind.

/// Each place as the web's `KeyboardEvent.code` spells it, which winit's `KeyCode` follows.
#[rustfmt::skip]
const KEYS: &[(&str, &str)] = &[
    ("KeyA", "a"), ("KeyB", "b"), ("KeyC", "c"), ("KeyD", "d"), ("KeyE", "e"), ("KeyF", "f"), ("KeyG", "g"),
    ("KeyH", "h"), ("KeyI", "i"), ("KeyJ", "j"), ("KeyK", "k"), ("KeyL", "l"), ("KeyM", "m"), ("KeyN", "n"),
    ("KeyO", "o"), ("KeyP", "p"), ("KeyQ", "q"), ("KeyR", "r"), ("KeyS", "s"), ("KeyT", "t"), ("KeyU", "u"),
    ("KeyV", "v"), ("KeyW", "w"), ("KeyX", "x"), ("KeyY", "y"), ("KeyZ", "z"), ("Digit0", "0"), ("Digit1", "1"),
    ("Digit2", "2"), ("Digit3", "3"), ("Digit4", "4"), ("Digit5", "5"), ("Digit6", "6"), ("Digit7", "7"),
    ("Digit8", "8"), ("Digit9", "9"), ("Numpad0", "num_0"), ("Numpad1", "num_1"), ("Numpad2", "num_2"),
    ("Numpad3", "num_3"), ("Numpad4", "num_4"), ("Numpad5", "num_5"), ("Numpad6", "num_6"), ("Numpad7", "num_7"),
    ("Numpad8", "num_8"), ("Numpad9", "num_9"), ("NumpadAdd", "num_plus"), ("NumpadSubtract", "num_minus"),
    ("NumpadEnter", "num_enter"), ("ArrowLeft", "left"), ("ArrowRight", "right"), ("ArrowUp", "up"),
    ("ArrowDown", "down"), ("Space", "space"), ("Enter", "enter"), ("Tab", "tab"), ("Backspace", "backspace"),
    ("Insert", "insert"), ("Delete", "delete"), ("Home", "home"), ("End", "end"), ("PageUp", "page_up"),
    ("PageDown", "page_down"), ("Minus", "minus"), ("Backslash", "backslash"), ("Semicolon", "semicolon"),
    ("Quote", "quote"), ("Backquote", "backquote"), ("Comma", "comma"), ("Period", "period"), ("Slash", "slash"),
    ("Equal", "equals"), ("BracketLeft", "left_bracket"), ("BracketRight", "right_bracket"),
    ("ShiftLeft", "left_shift"), ("ShiftRight", "right_shift"), ("ControlLeft", "left_ctrl"),
    ("ControlRight", "right_ctrl"), ("AltLeft", "left_alt"), ("AltRight", "right_alt"), ("Escape", "escape"),
    ("F1", "f1"), ("F2", "f2"), ("F3", "f3"), ("F4", "f4"), ("F5", "f5"), ("F6", "f6"), ("F7", "f7"), ("F8", "f8"),
    ("F9", "f9"), ("F10", "f10"), ("F11", "f11"), ("F12", "f12"),
];

/// The name of the key at `place`. One that no game can bind may still type, so it too has a name.
pub fn key_at(place: &str) -> &'static str {
    KEYS.iter().find(|(code, _)| place == *code).map_or("other", |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::KEYS;
    use crate::model::keys::{NAMES, is_button, is_mouse};

    #[test]
    fn every_key_that_a_game_can_bind_has_exactly_one_place() {
        for name in NAMES.iter().filter(|name| !is_button(name) && !is_mouse(name)) {
            assert_eq!(KEYS.iter().filter(|(_, known)| known == name).count(), 1, "{name}");
        }
    }
}
