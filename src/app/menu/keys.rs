//! The page on which a game's keys are rebound.

use std::collections::BTreeMap;

use super::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::overlay::{Overlay, Tone, draw_page};
use crate::app::{KeyPress, ShellCommand, ShellEvent};
use crate::model::keys::{self, Bindings, is_button, pad_number};
use crate::model::manifest::Manifest;

enum Target {
    Action(String),
    Defaults,
}

/// One game's actions, and the keys that the player is giving them.
pub struct KeysPage {
    /// The name that the game's keys are saved under.
    game: String,
    title: String,
    labels: BTreeMap<String, String>,
    defaults: Bindings,
    keys: Bindings,
    cursor: Cursor,
    /// The action that gets the next key pressed, and whether that joins its keys instead of replacing them.
    waiting: Option<(String, bool)>,
}

/// What the menus call an action: the game's label for it, or else its name in plain words.
pub fn action_label(manifest: &Manifest, action: &str) -> String {
    manifest.labels.get(action).cloned().unwrap_or_else(|| capitalised(action))
}

/// The actions in the order that the menus list them. A game's main actions tend to have one-word names, such as
/// `fire`, so those come before the likes of `co_op_2_fire`.
pub fn listed(bindings: &Bindings) -> Vec<(&String, &Vec<String>)> {
    let mut actions: Vec<_> = bindings.iter().collect();
    actions.sort_by_key(|(action, _)| action.contains('_'));
    actions
}

/// What the menus call a key or a button.
pub fn key_label(key: &str) -> String {
    capitalised(key.strip_prefix("pad_").unwrap_or(key))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl KeysPage {
    /// The page for the game whose keys are saved under the name `game`.
    pub fn new(game: &str, manifest: &Manifest) -> Self {
        Self {
            game: game.into(),
            title: manifest.title.clone(),
            labels: manifest.keys.keys().map(|action| (action.clone(), action_label(manifest, action))).collect(),
            defaults: manifest.default_keys.clone(),
            keys: manifest.keys.clone(),
            cursor: Cursor::default(),
            waiting: None,
        }
    }

    /// The actions whose keys differ from the game's own.
    pub fn rebound(&self) -> Bindings {
        let mut rebound = self.keys.clone();
        rebound.retain(|action, keys| self.defaults.get(action) != Some(keys));
        rebound
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: &ShellEvent, context: &mut Context) -> bool {
        if self.waiting.is_some() {
            if let ShellEvent::KeyDown(key @ KeyPress { repeat: false, .. }) = event {
                self.take_key(key.name, context);
            }
            return true;
        }
        match self.cursor.update(self.page(), event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Target::Action(action), Gesture::Accept)) => self.waiting = Some((action, false)),
            Some(Outcome::Row(Target::Action(action), Gesture::Right)) => self.waiting = Some((action, true)),
            Some(Outcome::Row(Target::Action(action), Gesture::Reset)) => self.set(action, None, context),
            Some(Outcome::Row(Target::Defaults, Gesture::Accept)) => {
                self.rebound().into_keys().for_each(|action| self.set(action, None, context));
            }
            _ => {}
        }
        true
    }

    /// Draws it.
    pub fn draw(&self, overlay: &mut Overlay) {
        draw_page(overlay, &self.page(), self.cursor);
    }

    /// A key replaces the action's keys and a gamepad button its buttons, so the other device keeps working.
    fn take_key(&mut self, key: &'static str, context: &mut Context) {
        if matches!(key, "escape" | "pad_start") {
            self.waiting = None;
        } else if pad_number(key).is_some() {
            // The same press comes again under its name for any gamepad.
        } else if keys::resolve(key).is_err() {
            context.notices.add("a game cannot use that key; press another", Tone::Caution);
        } else if let Some((action, joins)) = self.waiting.take() {
            // An action that the game gives to one gamepad stays with that gamepad.
            let pad = self.defaults.get(&action).into_iter().flatten().find_map(|old| pad_number(old));
            let key = pad.and_then(|number| keys::on_pad(number, key)).unwrap_or(key);
            let mut bound = self.keys[&action].clone();
            bound.retain(|old| old != key && (joins || is_button(old) != is_button(key)));
            bound.push(key.into());
            self.set(action, Some(bound), context);
        }
    }

    /// Gives `action` these keys, or the game's own.
    fn set(&mut self, action: String, keys: Option<Vec<String>>, context: &mut Context) {
        let now = keys.clone().or_else(|| self.defaults.get(&action).cloned());
        self.keys.insert(action.clone(), now.unwrap_or_default());
        context.send(ShellCommand::SaveKeys { game: self.game.clone(), action, keys });
    }

    /// A sentence for each key that `action` shares with another, unless the game itself has them share it.
    fn clashes(&self, action: &str) -> Vec<String> {
        let meant = |key: &str, action: &str| actions_of(key, &self.defaults).any(|known| known == action);
        let mut clashes = Vec::new();
        for key in &self.keys[action] {
            for other in actions_of(key, &self.keys).filter(|other| *other != action) {
                if !(meant(key, action) && meant(key, other)) {
                    clashes.push(format!("{} is also the key for \"{}\".", key_label(key), self.labels[other]));
                }
            }
        }
        clashes
    }

    fn row(&self, action: &str) -> Row<Target> {
        let row = Row::new(&self.labels[action], Target::Action(action.into()));
        if self.waiting.as_ref().is_some_and(|(waiting, _)| waiting == action) {
            return Row { detail: "Press a key or a button...".into(), ..row };
        }
        let list = |buttons: bool| {
            let keys = self.keys[action].iter().filter(|key| is_button(key) == buttons);
            keys.map(|key| key_label(key)).collect::<Vec<_>>().join(", ")
        };
        let (keys, buttons, clashes) = (list(false), list(true), self.clashes(action));
        let note = match clashes.is_empty() {
            true => [("Keys", &keys), ("Gamepad", &buttons)]
                .map(|(device, list)| format!("{device}: {}", if list.is_empty() { "none" } else { list }))
                .join("\n"),
            false => clashes.join(" "),
        };
        Row { detail: keys, value: Value::Text(buttons), warns: !clashes.is_empty(), note, ..row }
    }

    fn page(&self) -> Page<Target> {
        let mut rows: Vec<_> = listed(&self.keys).into_iter().map(|(action, _)| self.row(action)).collect();
        rows.extend([Row::new("Restore defaults", Target::Defaults), Row::back("Back")]);
        let hints: &[_] = match self.waiting {
            Some(_) => &[("Esc", "cancel")],
            None => &[("Enter", "change"), ("→", "add a key"), ("Backspace", "default"), ("Esc", "back")],
        };
        Page { title: self.title.clone(), tag: "KEYS", shape: Shape::Wide, rows, hints }
    }
}
