//! Turns time-stamped keys into each cycle's [`Input`]. Times are milliseconds of unpaused play.

mod seats;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use self::seats::Seats;
use crate::model::input::{FULL_TILT, Input, PlayerInput, Press};
use crate::model::keys::{Bindings, button_of, is_button, pad_number};
use crate::model::manifest::Manifest;

/// How many notches of the wheel may wait for their cycles.
const MOST_NOTCHES: usize = 3;

#[derive(Debug)]
enum Change {
    Down { key: &'static str, text: String, at: u64 },
    Up(&'static str),
    AllUp,
    Unplugged(usize),
}

/// The keys and buttons that the game has yet to hear of, and those that it knows to be down.
#[derive(Debug, Default)]
pub struct InputQueue {
    waiting: VecDeque<Change>,
    down: BTreeSet<&'static str>,
    /// How far each gamepad control is past its dead zone.
    tilts: BTreeMap<&'static str, u8>,
    /// Where the mouse is in the view, once it has been over it.
    pointer: Option<[i16; 2]>,
    /// The time that the last cycle was given.
    told: u64,
    seats: Seats,
    /// The one player whose keys and gamepads these all are, if they are not shared out.
    only_player: Option<u8>,
}

impl InputQueue {
    /// Notes that `key` went down `at`, and typed `text`.
    pub fn press(&mut self, key: &'static str, text: &str, at: u64) {
        // A wheel can turn faster than cycles run, and every other key would wait behind its notches.
        let is_same = |change: &Change| matches!(change, Change::Down { key: other, .. } if *other == key);
        if key.starts_with("wheel_") && self.waiting.iter().filter(|change| is_same(change)).count() >= MOST_NOTCHES {
            return;
        }
        let text = text.chars().filter(|letter| !letter.is_control()).collect();
        self.waiting.push_back(Change::Down { key, text, at });
    }

    /// Notes that `key` came up. The game need not have seen it go down.
    pub fn release(&mut self, key: &'static str) {
        self.waiting.push_back(Change::Up(key));
    }

    /// Notes how far a gamepad's control is past its dead zone.
    pub fn tilt(&mut self, key: &'static str, travel: u8) {
        self.tilts.insert(key, travel);
    }

    /// Notes the place in the view that is nearest to the mouse. It counts from when the mouse is first `inside`.
    pub fn point(&mut self, at: [i16; 2], inside: bool) {
        if inside || self.pointer.is_some() {
            self.pointer = Some(at);
        }
    }

    /// Notes that the gamepad with this number has gone.
    pub fn unplug(&mut self, pad: usize) {
        self.waiting.push_back(Change::Unplugged(pad));
    }

    /// Gives every key and gamepad to the player with this `number`, who uses the first player's bindings.
    pub fn be_one_player(&mut self, number: u8) {
        self.only_player = Some(number);
    }

    /// Says whether a key that players have in common is the later one's even before they have joined.
    pub fn share_keyboard(&mut self, shares: bool) {
        self.seats.shares_keyboard = shares;
    }

    /// Keeps the `players` of a continued game in it, before they have pressed anything.
    pub fn keep_players(&mut self, players: Vec<u8>) {
        self.seats.awaited.extend(players);
    }

    /// Has all but the first player leave, and frees every gamepad to join afresh.
    pub fn reset_players(&mut self) {
        self.seats = Seats::default();
    }

    /// Lets go of every key, since their releases will go to another window.
    pub fn release_all(&mut self) {
        self.waiting.push_back(Change::AllUp);
        self.tilts.clear();
    }

    /// Drops the presses and the time up to `now`, which were meant for a game that is gone.
    pub fn discard(&mut self, now: u64) {
        self.waiting.retain(|change| !matches!(change, Change::Down { .. }));
        self.told = self.told.max(now);
    }

    /// The input for a cycle that runs `now`.
    ///
    /// A cycle takes one press of each action from each player. A second one waits, with all that follows it, and the
    /// cycle's time is held back to that press, so that no script sees a press from before a time that it was already told.
    pub fn take(&mut self, now: u64, manifest: &Manifest) -> Input {
        let only_player = self.only_player.or((manifest.players == 1).then_some(1));
        let bindings_of = |seats: &Seats| match only_player {
            Some(number) => vec![(number, manifest.keys.clone())],
            None => seats.bindings(manifest),
        };
        let mut began: Vec<(u8, String, u64)> = Vec::new();
        let mut typed = String::new();
        let (mut latest, mut time) = (self.told, now);
        while let Some(change) = self.waiting.front() {
            match change {
                Change::Down { key, .. } if only_player.is_none() && self.down.iter().any(|it| echoes(key, it)) => {}
                Change::Down { key, text, at } => {
                    if only_player.is_none() {
                        self.seats.note_press(key, manifest);
                    }
                    let players = bindings_of(&self.seats);
                    let caused = || {
                        players
                            .iter()
                            .flat_map(|(n, keys)| actions_of_player(key, keys, only_player).map(|it| (*n, it)))
                    };
                    if caused().any(|(number, action)| began.iter().any(|it| it.0 == number && it.1 == *action)) {
                        time = *at;
                        break;
                    }
                    latest = latest.max(*at);
                    began.extend(caused().map(|(number, action)| (number, action.clone(), latest)));
                    typed.push_str(text);
                    self.down.insert(key);
                }
                Change::Up(key) => _ = self.down.remove(key),
                Change::AllUp => self.down.clear(),
                Change::Unplugged(pad) => self.seats.unplug(*pad),
            }
            self.waiting.pop_front();
        }
        let time = time.max(latest);
        let since = |then: u64| u32::try_from(time - then).unwrap_or(u32::MAX);
        let mut tilts = self.tilts.clone();
        if only_player.is_none() {
            tilts.retain(|key, _| !self.tilts.iter().any(|(other, travel)| *travel > 0 && echoes(key, other)));
        }
        let player = |(index, (number, bindings)): (usize, (u8, Bindings))| {
            let held = bindings.iter().filter(|(_, keys)| keys.iter().any(|key| self.down.contains(key.as_str())));
            let presses = began.iter().filter(|(player, ..)| *player == number);
            let tilt = |(action, keys): (&String, &Vec<String>)| Some((action.clone(), self.travel(keys, &tilts)?));
            PlayerInput {
                number,
                held: held.map(|(action, _)| action.clone()).collect(),
                presses: presses.map(|(_, action, at)| Press { action: action.clone(), ago: since(*at) }).collect(),
                pointer: self.pointer.filter(|_| index == 0),
                tilts: bindings.iter().filter_map(tilt).collect(),
            }
        };
        let players = bindings_of(&self.seats).into_iter().enumerate().map(player).collect();
        Input { elapsed: since(std::mem::replace(&mut self.told, time)), typed, players }
    }

    /// How far the furthest of `keys` is tilted, unless none is, or one of them is simply down.
    fn travel(&self, keys: &[String], tilts: &BTreeMap<&str, u8>) -> Option<u8> {
        let tilt = |key: &String| tilts.get(key.as_str()).copied().unwrap_or(0);
        let is_down = |key: &String| self.down.contains(key.as_str()) && (!is_button(key) || tilt(key) == FULL_TILT);
        keys.iter().map(tilt).max().filter(|travel| *travel > 0 && !keys.iter().any(is_down))
    }
}

/// Whether `key` is only the name for any gamepad of the button `other`, which is on one of them.
fn echoes(key: &str, other: &str) -> bool {
    pad_number(other).is_some() && key.strip_prefix("pad_") == button_of(other)
}

/// The actions that `key` causes for one player. Unless they are the `only_player`, no press of theirs comes twice.
fn actions_of_player<'a>(
    key: &str,
    bindings: &'a Bindings,
    only_player: Option<u8>,
) -> impl Iterator<Item = &'a String> {
    let comes_again = move |bound: &String| only_player.is_some() && echoes(bound, key);
    let causes = move |keys: &[String]| keys.iter().any(|bound| bound == key) && !keys.iter().any(comes_again);
    bindings.iter().filter(move |(_, keys)| causes(keys)).map(|(action, _)| action)
}

/// The actions that `key` causes.
pub fn actions_of<'a>(key: &str, bindings: &'a Bindings) -> impl Iterator<Item = &'a String> {
    // A button comes under its own gamepad's name and again under that of any gamepad, but it is one press.
    actions_of_player(key, bindings, Some(1))
}
