//! Which buttons a touch screen offers for a game. They follow from its keys, so a game needs to do nothing for them.

use serde::Serialize;

use super::menu::action_label;
use crate::model::keys::{is_mouse, pad_number};
use crate::model::manifest::Manifest;

/// For left, right, up and down, the keys that the stick may press, best first.
const DIRECTIONS: [[&str; 3]; 4] =
    [["pad_left", "left", "a"], ["pad_right", "right", "d"], ["pad_up", "up", "w"], ["pad_down", "down", "s"]];
const FACE_BUTTONS: [&str; 4] = ["pad_south", "pad_west", "pad_east", "pad_north"];
const MOST_BUTTONS: usize = 6;

/// A stick and some buttons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TouchControls {
    /// The keys that the stick presses for left, right, up and down.
    pub stick: [&'static str; 4],
    /// The label of each button and the key that it presses, the most used first.
    pub buttons: Vec<(String, String)>,
}

impl TouchControls {
    /// The face buttons of a gamepad that the game binds, and then a button for each action that is still out of reach.
    pub fn of(manifest: &Manifest) -> Self {
        let mut actions: Vec<_> = manifest.keys.iter().collect();
        // A button that both fires and starts is known for firing.
        actions.sort_by_key(|(action, _)| (action.contains('_'), ["start", "erase"].contains(&action.as_str())));
        let action_of = |key: &str| actions.iter().find(|(_, keys)| keys.iter().any(|it| it == key)).map(|it| it.0);
        let stick = DIRECTIONS.map(|keys| keys.into_iter().find(|key| action_of(key).is_some()).unwrap_or(keys[1]));
        let button = |action: &str, key: &str| (action_label(manifest, action), key.to_owned());
        let mut buttons: Vec<_> = FACE_BUTTONS.iter().filter_map(|key| Some(button(action_of(key)?, key))).collect();
        for (action, keys) in &actions {
            let is_reached = |key: &String| stick.contains(&key.as_str()) || buttons.iter().any(|it| it.1 == *key);
            // The picture itself takes touches as the mouse, and one screen has no room for a second player or stick.
            let needs_none = |key: &String| is_mouse(key) || pad_number(key).is_some() || key.contains("_aim_");
            if let Some(key) = keys.first().filter(|_| !keys.iter().any(|key| is_reached(key) || needs_none(key))) {
                buttons.push(button(action, key));
            }
        }
        buttons.truncate(MOST_BUTTONS);
        Self { stick, buttons }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn controls(keys: &[(&str, &[&str])]) -> ([&'static str; 4], String) {
        let keys =
            keys.iter().map(|(action, keys)| (action.to_string(), keys.iter().map(|it| it.to_string()).collect()));
        let TouchControls { stick, buttons } =
            TouchControls::of(&Manifest { keys: keys.collect(), ..Manifest::default() });
        (stick, buttons.iter().map(|(label, key)| format!("{label}={key}")).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_game_for_gamepads_gets_its_face_buttons_under_their_main_actions() {
        let (stick, buttons) = controls(&[
            ("left", &["left", "pad_left"]),
            ("start", &["enter", "pad_south"]),
            ("zap", &["space", "pad_south"]),
            ("map", &["m", "pad_select"]),
            ("aim", &["mouse_left"]),
            ("second_fire", &["slash", "pad2_south"]),
        ]);
        assert_eq!((stick, buttons.as_str()), (["pad_left", "right", "up", "down"], "Zap=pad_south Map=m"));
    }

    #[test]
    fn a_game_for_the_keyboard_alone_has_every_action_in_reach() {
        let (stick, buttons) = controls(&[("west", &["a"]), ("east", &["d"]), ("jump", &["z"]), ("start", &["enter"])]);
        assert_eq!((stick, buttons.as_str()), (["a", "d", "up", "down"], "Jump=z Start=enter"));
    }
}
