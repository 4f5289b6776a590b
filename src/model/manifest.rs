//! What a game says about itself.

use std::collections::BTreeMap;

use super::color::Color;
use super::geometry::Space;
use super::keys::{Bindings, is_button, on_any_pad, player_action};
use super::text::{capitalised, unknown};
use super::touch::TouchSettings;

/// Every folder's `game.lua`, merged.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    /// For the window and the menu.
    pub title: String,
    /// A line for the home screen.
    pub description: String,
    /// The name of the image that stands for the game.
    pub icon: Option<String>,
    /// The size of the view, and whether it wraps.
    pub space: Space,
    /// What lies behind everything.
    pub background: Color,
    /// The most who can play, from 1 to [`PLAYERS`](super::limits::PLAYERS).
    pub players: u8,
    /// For each action, the first player's keys: the game's, with the user's own laid over them.
    pub keys: Bindings,
    /// Those, and every other player's under a name such as `2:fire`.
    pub all_keys: Bindings,
    /// For each action, the keys that the game gives it.
    pub default_keys: Bindings,
    /// The keys that the game gives to other players, under such names.
    pub player_keys: Bindings,
    /// The keys that the user has chosen.
    pub own_keys: Bindings,
    /// For each name that an action once had, its name now.
    pub renamed: BTreeMap<String, String>,
    /// The actions whose names are written in a `game.lua`, in that order.
    pub action_order: Vec<String>,
    /// What the menu calls each action, where the game says.
    pub labels: BTreeMap<String, String>,
    /// The controls that it has on a touch screen.
    pub touch: TouchSettings,
    /// The coin that the daily seed plays.
    pub daily: Option<String>,
    /// The coin that the game begins with.
    pub start: Option<String>,
    /// The name of every coin, sorted.
    pub coins: Vec<String>,
    /// Whether the window pauses when it loses focus.
    pub pause_on_blur: bool,
    /// Whether single keys may freeze, step, slow, restart and rewind the game.
    pub tool_keys: bool,
    /// Whether glow and afterglow suit the game.
    pub effects: bool,
    /// Whether it is drawn at its own size with no smoothing, and shown at a whole multiple of that.
    pub pixel_art: bool,
}

impl Manifest {
    /// The action that `name` stands for, and the player that it names, as `2:fire` does.
    pub fn find_action<'a>(&'a self, name: &'a str) -> Result<(Option<u8>, &'a str), String> {
        if self.keys.contains_key(name) {
            return Ok((None, name));
        }
        let name = self.renamed.get(name).map_or(name, String::as_str);
        let numbered = name.split_once(':').and_then(|(number, action)| Some((number.parse::<i64>().ok()?, action)));
        let action = numbered.map_or(name, |(_, action)| action);
        match numbered {
            Some((number, _)) if self.keys.contains_key(action) => Ok((Some(self.find_player(number)?), action)),
            None if self.keys.contains_key(action) => Ok((None, action)),
            _ => Err(unknown("action", action, self.keys.keys().map(String::as_str))),
        }
    }

    /// The actions of player `number` among `names`, in which one with no number is player 1's.
    #[cfg(desktop)]
    pub fn actions_among(&self, number: u8, names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
        let own = |name: &str| {
            let (player, action) = self.find_action(name).unwrap_or((None, name));
            (player.unwrap_or(1) == number).then(|| action.to_owned())
        };
        names.into_iter().filter_map(|name| own(name.as_ref())).collect()
    }

    /// Refuses a player's number that the game has no room for.
    pub fn find_player(&self, number: i64) -> Result<u8, String> {
        let known = u8::try_from(number).ok().filter(|number| (1..=self.players).contains(number));
        known.ok_or_else(|| match number {
            ..1 => format!("there is no player {number}, since players count from 1"),
            _ => format!("there is no player {number}, since game.lua has players = {}", self.players),
        })
    }

    /// Each action with the first player's keys, in the order that the game lists them.
    pub fn listed(&self) -> Vec<(&String, &Vec<String>)> {
        let places: BTreeMap<&String, usize> = self.action_order.iter().zip(0..).collect();
        let mut actions: Vec<_> = self.keys.iter().collect();
        actions.sort_by_key(|(action, _)| places.get(action).copied().unwrap_or(usize::MAX));
        actions
    }

    /// The keys that `player` has for `action`.
    pub fn keys_of(&self, player: u8, action: &str) -> &[String] {
        let keys = if player == 1 { self.keys.get(action) } else { self.all_keys.get(&player_action(player, action)) };
        keys.map_or(&[], Vec::as_slice)
    }

    /// The players who have `key` for any action, in order.
    pub fn players_with(&self, key: &str) -> Vec<u8> {
        let has = |player: &u8| self.keys.keys().any(|action| self.keys_of(*player, action).iter().any(|it| it == key));
        (1..=self.players).filter(has).collect()
    }

    /// Lays the user's `own` keys over the game's. A later player with no gamepad button for an action has the first's.
    pub fn rebind(&mut self, own: &Bindings) {
        let mut keys = self.default_keys.clone();
        self.keys.clone_from(&keys);
        self.own_keys = self.under_new_names(own.clone());
        keys.iter_mut().for_each(|(action, keys)| *keys = self.own_keys.get(action).unwrap_or(keys).clone());
        self.all_keys.clone_from(&keys);
        for player in 2..=self.players {
            for (action, first) in &keys {
                let name = player_action(player, action);
                let mut bound = self.own_keys.get(&name).or(self.player_keys.get(&name)).cloned().unwrap_or_default();
                if !bound.iter().any(|key| is_button(key)) {
                    bound.extend(first.iter().filter(|key| is_button(key)).cloned());
                }
                self.all_keys.entry(name).or_insert(bound);
            }
        }
        self.keys = keys;
    }

    /// `bindings`, with the keys of each action that has been renamed under its new name. The first player's are added
    /// to the keys which that has, and another's stand in for them. A button is then that of the player's own gamepad.
    pub fn under_new_names(&self, mut bindings: Bindings) -> Bindings {
        for old in self.renamed.keys().filter(|old| !self.keys.contains_key(*old)) {
            let (Some(keys), Ok((player, action))) = (bindings.remove(old), self.find_action(old)) else { continue };
            let first = if player.unwrap_or(1) == 1 { self.default_keys.get(action) } else { None };
            let keys = keys.iter().map(|key| if player.is_some() { on_any_pad(key) } else { key.clone() });
            let name = player_action(player.unwrap_or(1), action);
            if let Some(first) = first {
                let bound = bindings.entry(name).or_insert_with(|| first.clone());
                keys.for_each(|key| bound.extend((!bound.contains(&key)).then_some(key)));
            } else {
                bindings.entry(name).or_insert_with(|| keys.collect());
            }
        }
        bindings
    }

    /// What the player is shown for an action: the game's label for it, or else its name in plain words.
    pub fn label(&self, action: &str) -> String {
        self.labels.get(action).cloned().unwrap_or_else(|| capitalised(action))
    }

    /// Whether its first coin is a title screen, as it is taken to be in a game that has others.
    pub fn has_title_screen(&self) -> bool {
        self.coins.len() > 1
    }
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            title: "Flyers".into(),
            space: Space { width: 1024.0, height: 768.0, wrap: false },
            background: Color::BLACK,
            players: 1,
            keys: Bindings::new(),
            all_keys: Bindings::new(),
            default_keys: Bindings::new(),
            player_keys: Bindings::new(),
            own_keys: Bindings::new(),
            renamed: BTreeMap::new(),
            action_order: Vec::new(),
            labels: BTreeMap::new(),
            touch: TouchSettings::default(),
            description: String::new(),
            icon: None,
            daily: None,
            start: None,
            coins: Vec::new(),
            pause_on_blur: true,
            tool_keys: true,
            effects: true,
            pixel_art: false,
        }
    }
}
