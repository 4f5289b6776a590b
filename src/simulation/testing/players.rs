//! The players of a test, and what they do in its next cycle.

use std::collections::BTreeMap;

use crate::model::input::{FULL_TILT, Input, PlayerInput, Press};

/// Something that a test has one player do.
pub enum Gesture {
    Press(Press),
    Hold { action: String, down: bool },
    Tilt { action: String, tilt: u8 },
    Point([i16; 2]),
}

/// The input that a test is putting together.
pub struct TestPlayers {
    /// What has been typed since the last cycle.
    pub typed: String,
    /// The extra milliseconds that the next cycle takes.
    pub stalled: u32,
    /// By number, those who are here, each with the actions that they held in the last cycle.
    here: BTreeMap<u8, (PlayerInput, Vec<String>)>,
}

impl Default for TestPlayers {
    fn default() -> Self {
        Self { typed: String::new(), stalled: 0, here: [(1, Default::default())].into() }
    }
}

impl TestPlayers {
    /// The numbers of those who are here, in order.
    pub fn numbers(&self) -> Vec<u8> {
        self.here.keys().copied().collect()
    }

    /// Adds the player with this `number`, or with the lowest free one up to `most`, and returns it.
    pub fn join(&mut self, number: Option<u8>, most: u8) -> Result<u8, String> {
        let number = number.or_else(|| (1..=most).find(|number| !self.here.contains_key(number)));
        let number = number.ok_or_else(|| format!("t:join: the game is full, since game.lua has players = {most}"))?;
        self.here.entry(number).or_default();
        Ok(number)
    }

    /// Takes a player away.
    pub fn leave(&mut self, number: u8) -> Result<(), String> {
        self.here.remove(&number).map(drop).ok_or_else(|| format!("t:leave: player {number} is not here"))
    }

    /// Has player `number` make a `gesture`. One who is not here joins with any but a release.
    pub fn make(&mut self, number: u8, gesture: Gesture) {
        if matches!(gesture, Gesture::Hold { down: false, .. }) && !self.here.contains_key(&number) {
            return;
        }
        let (player, _) = self.here.entry(number).or_default();
        let (action, down, tilt) = match gesture {
            Gesture::Press(press) => return player.presses.push(press),
            Gesture::Point(at) => return player.pointer = Some(at),
            Gesture::Hold { action, down } => (action, down, 0),
            // A real stick counts as down from half of its travel.
            Gesture::Tilt { action, tilt } => (action, tilt >= FULL_TILT / 2, tilt),
        };
        player.held.retain(|held| *held != action);
        player.tilts.retain(|(tilted, _)| *tilted != action);
        player.tilts.extend((tilt > 0).then(|| (action.clone(), tilt)));
        player.held.extend(down.then_some(action));
    }

    /// The input of cycle number `cycle`. What is held stays held.
    pub fn take(&mut self, cycle: u64) -> Input {
        let players = self.here.iter_mut().map(|(number, (next, before))| {
            let mut player = PlayerInput::scripted(*number, next.held.clone(), before);
            before.clone_from(&next.held);
            player.presses.append(&mut next.presses);
            PlayerInput { pointer: next.pointer.take(), tilts: next.tilts.clone(), ..player }
        });
        let input = Input::timed(cycle, players.collect());
        let elapsed = input.elapsed.saturating_add(std::mem::take(&mut self.stalled));
        Input { elapsed, typed: std::mem::take(&mut self.typed), ..input }
    }
}
