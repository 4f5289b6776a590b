//! The page on which a game's keys are rebound.

use super::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::context::Context;
use crate::app::overlay::{Overlay, Tone, draw_page};
use crate::app::{KeyPress, ShellCommand, ShellEvent};
use crate::model::keys::{self, Bindings, is_button, pad_number, player_action};
use crate::model::manifest::Manifest;
use crate::model::text::capitalised;

enum Target {
    Player,
    Action(String),
    Defaults,
}

/// One game's actions, and the keys that its players are giving them.
pub struct KeysPage {
    /// The name that the game's keys are saved under.
    game: String,
    /// The game with the keys as they now are.
    manifest: Manifest,
    /// Every player's keys as the game has them.
    defaults: Bindings,
    /// Whose keys are shown.
    player: u8,
    cursor: Cursor,
    /// The action that gets the next key pressed, and whether that joins its keys instead of replacing them.
    waiting: Option<(String, bool)>,
}

/// What the menus call a key or a button.
pub fn key_label(key: &str) -> String {
    capitalised(key.strip_prefix("pad_").unwrap_or(key))
}

impl KeysPage {
    /// The page for the game whose keys are saved under the name `game`.
    pub fn new(game: &str, manifest: &Manifest) -> Self {
        let mut plain = manifest.clone();
        plain.rebind(&Bindings::new());
        let (manifest, defaults) = (manifest.clone(), plain.all_keys);
        Self { game: game.into(), manifest, defaults, player: 1, cursor: Cursor::default(), waiting: None }
    }

    /// The keys that the user has chosen.
    pub fn rebound(&self) -> Bindings {
        self.manifest.own_keys.clone()
    }

    /// Whether the next key is for an action.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: &ShellEvent, context: &mut Context) -> bool {
        if self.is_waiting() {
            let ShellEvent::KeyDown(key @ KeyPress { repeat: false, .. }) = event else { return true };
            let is_click = key.name == "mouse_left";
            if is_click && matches!({ self.cursor }.update(self.page(), event, context), Some(Outcome::Back)) {
                return false;
            }
            // A finger is no key.
            self.take_key(if is_click && context.browser.is_touched { "escape" } else { key.name }, context);
            return true;
        }
        match self.cursor.update(self.page(), event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Target::Action(action), Gesture::Accept)) => self.waiting = Some((action, false)),
            Some(Outcome::Row(Target::Action(action), Gesture::Right)) => self.waiting = Some((action, true)),
            Some(Outcome::Row(Target::Action(action), Gesture::Reset)) => self.set(&action, None, context),
            Some(Outcome::Row(Target::Player, Gesture::Left)) => self.turn_to(self.manifest.players - 1),
            Some(Outcome::Row(Target::Player, Gesture::Right | Gesture::Accept)) => self.turn_to(1),
            Some(Outcome::Row(Target::Defaults, Gesture::Accept)) => {
                let own = self.rebound();
                let is_own = |action: &&String| own.contains_key(&player_action(self.player, action));
                let actions: Vec<_> = self.manifest.keys.keys().filter(is_own).cloned().collect();
                actions.iter().for_each(|action| self.set(action, None, context));
            }
            _ => {}
        }
        true
    }

    /// Draws it.
    pub fn draw(&self, overlay: &mut Overlay) {
        draw_page(overlay, &self.page(), self.cursor);
    }

    /// Shows the keys of the player who is `steps` further on, counting round.
    fn turn_to(&mut self, steps: u8) {
        self.player = (self.player - 1 + steps) % self.manifest.players + 1;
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
            let pad = self
                .defaults
                .get(&player_action(self.player, &action))
                .into_iter()
                .flatten()
                .find_map(|old| pad_number(old));
            let key = pad.and_then(|number| keys::on_pad(number, key)).unwrap_or(key);
            let mut bound = self.manifest.keys_of(self.player, &action).to_vec();
            bound.retain(|old| old != key && (joins || is_button(old) != is_button(key)));
            bound.push(key.into());
            self.set(&action, Some(bound), context);
        }
    }

    /// Gives the player's `action` these keys, or the game's own. What was saved under its earlier names goes.
    fn set(&mut self, action: &str, keys: Option<Vec<String>>, context: &mut Context) {
        let (name, mut own) = (player_action(self.player, action), self.rebound());
        let is_same = |found: (Option<u8>, &str)| (found.0.unwrap_or(1), found.1) == (self.player, action);
        for old in self.manifest.renamed.keys().filter(|old| self.manifest.find_action(old).is_ok_and(is_same)) {
            context.send(ShellCommand::SaveKeys { game: self.game.clone(), action: old.clone(), keys: None });
        }
        own.remove(&name);
        own.extend(keys.clone().map(|keys| (name.clone(), keys)));
        self.manifest.rebind(&own);
        context.send(ShellCommand::SaveKeys { game: self.game.clone(), action: name, keys });
    }

    /// A sentence for each key that `action` shares with another, unless the game itself has them share it. Each player
    /// has a gamepad of their own, so only keys clash between players.
    fn clashes(&self, action: &str) -> Vec<String> {
        let meant = |key: &String, player: u8, action: &str| {
            self.defaults.get(&player_action(player, action)).is_some_and(|keys| keys.contains(key))
        };
        let mut clashes = Vec::new();
        for key in self.manifest.keys_of(self.player, action) {
            for player in (1..=self.manifest.players).filter(|player| *player == self.player || !is_button(key)) {
                let whose = if player == self.player { String::new() } else { format!(" of player {player}") };
                for other in self.manifest.keys.keys().filter(|other| (player, other.as_str()) != (self.player, action))
                {
                    let is_meant = || meant(key, self.player, action) && meant(key, player, other);
                    if self.manifest.keys_of(player, other).contains(key) && !is_meant() {
                        let other = self.manifest.label(other);
                        clashes.push(format!("{} is also the key for \"{other}\"{whose}.", key_label(key)));
                    }
                }
            }
        }
        clashes
    }

    fn row(&self, action: &str) -> Row<Target> {
        let row = Row::new(self.manifest.label(action), Target::Action(action.into()));
        if self.waiting.as_ref().is_some_and(|(waiting, _)| waiting == action) {
            return Row { detail: "Press a key or a button...".into(), ..row };
        }
        let list = |buttons: bool| {
            let keys = self.manifest.keys_of(self.player, action).iter().filter(|key| is_button(key) == buttons);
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
        let mut rows = Vec::new();
        if self.manifest.players > 1 {
            let value = Value::Adjustable(format!("{} of {}", self.player, self.manifest.players));
            let note = "A player joins by pressing a key of their own, or a button of a gamepad.".into();
            rows.push(Row { value, note, ..Row::new("Player", Target::Player) });
        }
        rows.extend(self.manifest.listed().into_iter().map(|(action, _)| self.row(action)));
        rows.extend([Row::new("Restore defaults", Target::Defaults), Row::back("Back")]);
        let hints: &[_] = match self.waiting {
            Some(_) => &[("Esc", "cancel")],
            None if self.manifest.players > 1 && self.cursor.row == 0 => &[("← →", "player"), ("Esc", "back")],
            None => &[("Enter", "change"), ("→", "add a key"), ("Backspace", "default"), ("Esc", "back")],
        };
        Page { title: self.manifest.title.clone(), tag: "KEYS", shape: Shape::Wide, rows, hints }
    }
}
