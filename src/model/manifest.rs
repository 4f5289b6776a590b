//! What a game says about itself.

use std::collections::BTreeMap;

use super::color::Color;
use super::geometry::Space;
use super::keys::Bindings;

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
