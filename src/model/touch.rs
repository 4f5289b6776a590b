//! The stick and the buttons that a game has on a touch screen, as it asks for them or as they follow from its keys.

use std::collections::BTreeMap;

use super::keys::{Bindings, is_button, is_mouse, pad_number};
use super::manifest::Manifest;

/// The ways that the stick goes.
pub const WAYS: [&str; 4] = ["left", "right", "up", "down"];
/// The keys that a page presses for the stick and for the buttons. No game binds them by name.
pub const STICK_KEYS: [&str; 4] = ["touch_left", "touch_right", "touch_up", "touch_down"];
pub const BUTTON_KEYS: [&str; 6] = ["touch_1", "touch_2", "touch_3", "touch_4", "touch_5", "touch_6"];

/// For each way, the keys whose actions the stick may take, best first.
const WAY_KEYS: [[&str; 3]; 4] =
    [["pad_left", "left", "a"], ["pad_right", "right", "d"], ["pad_up", "up", "w"], ["pad_down", "down", "s"]];
const FACE_BUTTONS: [&str; 4] = ["pad_south", "pad_west", "pad_east", "pad_north"];

/// Whether `name` is a key of the stick or of a button.
pub fn is_key(name: &str) -> bool {
    name.starts_with("touch_")
}

/// A stick, some buttons and a tap, with the actions that each causes. By default there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TouchControls {
    /// For each of the [`WAYS`].
    pub stick: [Vec<String>; 4],
    /// The most used first, and no more than there are [`BUTTON_KEYS`].
    pub buttons: Vec<TouchButton>,
    /// For a touch on the picture, which is the mouse's left button too.
    pub tap: Option<String>,
}

/// One button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TouchButton {
    /// At least one.
    pub actions: Vec<String>,
    /// What it says, if not the label of its first action.
    pub label: Option<String>,
}

/// What the `game.lua` files come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TouchSettings {
    /// For every coin that has none of its own.
    pub usual: TouchControls,
    /// Whether a file gave those. Otherwise they follow from the keys.
    pub is_declared: bool,
    /// By the name of the coin.
    pub coins: BTreeMap<String, TouchControls>,
}

impl TouchButton {
    /// What it says.
    pub fn label(&self, manifest: &Manifest) -> String {
        self.label.clone().unwrap_or_else(|| manifest.label(&self.actions[0]))
    }
}

impl TouchControls {
    /// A stick, the face buttons of a gamepad that `bindings` has, and a button for each action that is still out of reach.
    pub fn from_keys(bindings: &Bindings) -> Self {
        let mut actions: Vec<_> = bindings.iter().collect();
        // A button that both fires and starts is known for firing.
        actions.sort_by_key(|(action, _)| (action.contains('_'), ["start", "erase"].contains(&action.as_str())));
        let actions_of = |key: &str| -> Vec<String> {
            actions.iter().filter(|(_, keys)| keys.iter().any(|it| it == key)).map(|it| it.0.clone()).collect()
        };
        // An action that a gamepad has on a button stays off the stick, where a thumb that strays would cause it.
        let suits_stick =
            |key: &str, action: &String| is_button(key) || !bindings[action].iter().any(|it| is_button(it));
        let on_stick = |key: &str| Vec::from_iter(actions_of(key).into_iter().filter(|it| suits_stick(key, it)));
        let stick = WAY_KEYS.map(|keys| keys.into_iter().map(on_stick).find(|it| !it.is_empty()).unwrap_or_default());
        let faces = FACE_BUTTONS.into_iter().map(actions_of).filter(|actions| !actions.is_empty());
        let buttons = faces.map(|actions| TouchButton { actions, label: None }).collect();
        let takes_mouse = !actions_of("mouse_left").is_empty();
        let tap = (bindings.contains_key("start") && !takes_mouse).then(|| "start".into());
        let mut controls = Self { stick, buttons, tap };
        for (action, keys) in &actions {
            let mut caused = keys.first().map(|key| actions_of(key)).unwrap_or_default();
            caused.sort_by_key(|other| other != *action);
            controls.add_button(caused, keys);
        }
        controls
    }

    /// `bindings` with the keys that these controls press.
    pub fn added_to(&self, bindings: &Bindings) -> Bindings {
        let stick = self.stick.iter().map(Vec::as_slice).zip(STICK_KEYS);
        let buttons = self.buttons.iter().map(|button| button.actions.as_slice()).zip(BUTTON_KEYS);
        let mut bindings = bindings.clone();
        for (actions, key) in stick.chain(buttons).chain([(self.tap.as_slice(), "mouse_left")]) {
            for action in actions {
                bindings.get_mut(action).into_iter().for_each(|keys| keys.push(key.into()));
            }
        }
        bindings
    }

    /// What causes `action`, for a prompt: the labels of buttons, the likes of `stick left`, and `tap`.
    pub fn names(&self, action: &str, manifest: &Manifest) -> Vec<String> {
        let has = |actions: &[String]| actions.iter().any(|it| it == action);
        let buttons = self.buttons.iter().filter(|button| has(&button.actions)).map(|button| button.label(manifest));
        let ways = self.stick.iter().zip(WAYS).filter(|(actions, _)| has(actions)).map(|it| format!("stick {}", it.1));
        let is_click = manifest.keys.get(action).is_some_and(|keys| keys.iter().any(|key| key == "mouse_left"));
        let mut names: Vec<_> = buttons.chain(ways).collect();
        // Where the game has a tap for it, that is the way to name first.
        if has(self.tap.as_slice()) {
            names.insert(0, "tap".into());
        } else if is_click {
            names.push("tap".into());
        }
        names
    }

    /// Adds a button for `actions`, if there is room and the first of them, which has these `keys`, needs one.
    fn add_button(&mut self, actions: Vec<String>, keys: &[String]) {
        let Some(action) = actions.first() else { return };
        let mut reached = self.stick.iter().chain(self.buttons.iter().map(|button| &button.actions)).flatten();
        // The picture itself takes touches as the mouse, and one screen has no room for a second player or stick.
        let needs_none = |key: &String| is_mouse(key) || pad_number(key).is_some() || key.contains("_aim_");
        if !reached.any(|it| it == action) && !keys.iter().any(needs_none) && self.buttons.len() < BUTTON_KEYS.len() {
            self.buttons.push(TouchButton { actions, label: None });
        }
    }
}

impl TouchSettings {
    /// The controls of `coin`.
    pub fn of_coin(&self, coin: Option<&str>) -> &TouchControls {
        coin.and_then(|coin| self.coins.get(coin)).unwrap_or(&self.usual)
    }

    /// Follows a `game.lua` that has brought the game's keys to `bindings`. The actions that it has `added` without a
    /// word about touch each get a button, so that a mod's action can be reached.
    pub fn follow(&mut self, bindings: &Bindings, added: &[&String]) {
        if !self.is_declared {
            self.usual = TouchControls::from_keys(bindings);
        }
        for controls in self.coins.values_mut().chain([&mut self.usual]) {
            for action in added {
                controls.add_button(vec![(*action).clone()], &bindings[*action]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The actions of the stick, and those of the buttons.
    fn controls(keys: &[(&str, &[&str])]) -> [String; 2] {
        let keys =
            keys.iter().map(|(action, keys)| (action.to_string(), keys.iter().map(|it| it.to_string()).collect()));
        let TouchControls { stick, buttons, .. } = TouchControls::from_keys(&keys.collect());
        let buttons: Vec<_> = buttons.iter().map(|button| button.actions.join("+")).collect();
        [stick.map(|actions| actions.join("+")).join(","), buttons.join(",")]
    }

    #[test]
    fn a_game_for_gamepads_gets_its_face_buttons_under_their_main_actions_and_off_the_stick() {
        let found = controls(&[
            ("left", &["left", "pad_left"]),
            ("hyperspace", &["down", "pad_east"]),
            ("start", &["enter", "pad_south"]),
            ("zap", &["space", "pad_south"]),
            ("map", &["m", "pad_select"]),
            ("aim", &["mouse_left"]),
            ("second_fire", &["slash", "pad2_south"]),
        ]);
        assert_eq!(found, ["left,,,", "zap+start,hyperspace,map"]);
    }

    #[test]
    fn a_game_for_the_keyboard_alone_has_every_action_in_reach() {
        let found =
            controls(&[("west", &["a"]), ("east", &["d"]), ("jump", &["z"]), ("talk", &["z"]), ("start", &["enter"])]);
        assert_eq!(found, ["west,east,,", "jump+talk,start"]);
    }
}
