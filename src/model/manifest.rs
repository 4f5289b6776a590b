//! What a game says about itself.

use std::collections::BTreeMap;

use super::color::Color;
use super::geometry::Space;
use super::keys::Bindings;
use super::text::unknown;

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
    /// The game's keys with the player's own laid over them, by their names in [`NAMES`](super::keys::NAMES).
    pub keys: Bindings,
    /// The game's keys alone.
    pub default_keys: Bindings,
    /// What the menu calls each action, where the game says.
    pub labels: BTreeMap<String, String>,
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
        let numbered = name.split_once(':').and_then(|(number, action)| Some((number.parse::<i64>().ok()?, action)));
        let action = numbered.map_or(name, |(_, action)| action);
        match numbered {
            Some((number, _)) if self.keys.contains_key(action) => Ok((Some(self.find_player(number)?), action)),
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
            default_keys: Bindings::new(),
            labels: BTreeMap::new(),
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
