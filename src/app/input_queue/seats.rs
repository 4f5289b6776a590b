//! Which of the players at this machine has which keys and which gamepad.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::keys::{Bindings, is_button, on_pad, pad_number};
use crate::model::manifest::Manifest;

/// Who plays on what. Player 1 is always here, and the others join with a press.
#[derive(Debug, Default)]
pub struct Seats {
    /// Whether a key that players have in common makes the last of them join.
    pub shares_keyboard: bool,
    /// The players who have used the keyboard, the mouse or the screen.
    keyboard: BTreeSet<u8>,
    /// Those who were here when the game was left, and who stay until they have taken up their keys or a gamepad again.
    pub awaited: BTreeSet<u8>,
    /// The player of each gamepad that has been pressed, by the gamepad's number.
    pads: BTreeMap<usize, u8>,
}

impl Seats {
    /// Lets whoever has pressed `key` join.
    pub fn note_press(&mut self, key: &str, manifest: &Manifest) {
        let Some(pad) = pad_number(key) else {
            let owner = if is_button(key) { Some(1) } else { self.owner_of(key, manifest) };
            return self.keyboard.extend(owner);
        };
        let without_pad = || (1..=manifest.players).filter(|number| !self.has_pad(*number));
        // In a full game it goes to a player on the keyboard, who may have used that only to start.
        let free = without_pad().find(|number| !self.keyboard.contains(number)).or_else(|| without_pad().next());
        if let Some(number) = free {
            self.pads.entry(pad).or_insert(number);
        }
    }

    /// Takes a gamepad from its player, who leaves unless they have used the keyboard too.
    pub fn unplug(&mut self, pad: usize) {
        if let Some(number) = self.pads.remove(&pad) {
            self.awaited.remove(&number);
        }
    }

    /// Each player who is here, with the keys and the buttons that are theirs.
    pub fn bindings(&self, manifest: &Manifest) -> Vec<(u8, Bindings)> {
        let is_here = |number: &u8| {
            *number == 1 || self.keyboard.contains(number) || self.awaited.contains(number) || self.has_pad(*number)
        };
        let of = |number: u8| {
            let keys = |action: &String| {
                let bound = manifest.keys_of(number, action).iter();
                (action.clone(), bound.flat_map(|key| self.names_for(number, key, manifest)).map(Into::into).collect())
            };
            (number, manifest.keys.keys().map(keys).collect())
        };
        (1..=manifest.players).filter(is_here).map(of).collect()
    }

    /// The names under which player `number` can press `key`, which is among their bindings.
    fn names_for<'a>(&self, number: u8, key: &'a str, manifest: &Manifest) -> Vec<&'a str> {
        if !is_button(key) {
            let is_alone = self.keyboard.last().is_none_or(|last| *last == 1) && !self.shares_keyboard;
            let is_theirs = is_alone && number == 1 || self.owner_of(key, manifest) == Some(number);
            return is_theirs.then_some(key).into_iter().collect();
        }
        let pads = self.pads.iter().filter(|(pad, it)| **it == number && pad_number(key).is_none_or(|n| n == **pad));
        // A button that is on no numbered gamepad, such as one on a touch screen, is the first player's.
        let unnumbered = (number == 1 && pad_number(key).is_none()).then_some(key);
        pads.filter_map(|(pad, _)| -> Option<&'a str> { on_pad(*pad, key) }).chain(unnumbered).collect()
    }

    /// Of the players who have `key`, the last one who is at the keyboard, or else the first.
    fn owner_of(&self, key: &str, manifest: &Manifest) -> Option<u8> {
        let players = manifest.players_with(key);
        let is_there = |number: &&u8| self.keyboard.contains(number) || self.shares_keyboard && !self.has_pad(**number);
        players.iter().rfind(is_there).or(players.first()).copied()
    }

    fn has_pad(&self, number: u8) -> bool {
        self.pads.values().any(|player| *player == number)
    }
}
