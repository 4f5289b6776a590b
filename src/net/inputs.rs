//! How one player's inputs are put into cycles. The host does it for real, and a guest does it to predict.

use std::collections::VecDeque;

use super::wire::Sent;
use crate::model::input::PlayerInput;

/// The inputs of one player that no cycle has used yet.
#[derive(Clone, Default)]
pub struct Inputs {
    waiting: VecDeque<Sent>,
    /// What the last one that was used holds down.
    holding: PlayerInput,
    used: u64,
}

impl Inputs {
    /// Adds one after the others.
    pub fn push(&mut self, sent: Sent) {
        self.waiting.push_back(sent);
    }

    /// How many have been used.
    pub fn used(&self) -> u64 {
        self.used
    }

    /// How many there have been.
    pub fn count(&self) -> u64 {
        self.used + self.waiting.len() as u64
    }

    /// The input for `cycle`, and what is typed in it. Those that are late are put together, so that no press is lost.
    /// A second press of one action waits for the next cycle. With no input, the keys stay as they were.
    pub fn take(&mut self, cycle: u64) -> (PlayerInput, String) {
        let (mut happened, mut typed) = (PlayerInput::default(), String::new());
        while let Some(next) = self.waiting.front()
            && next.cycle <= cycle
            && !next.input.presses.iter().any(|press| has_pressed(&happened, &press.action))
            && let Some(sent) = self.use_next()
        {
            happened.presses.extend(sent.input.presses);
            happened.pointer = sent.input.pointer.or(happened.pointer);
            typed.push_str(&sent.typed);
        }
        (PlayerInput { presses: happened.presses, pointer: happened.pointer, ..self.holding.clone() }, typed)
    }

    /// Drops the oldest, until `used` have been used.
    pub fn skip_to(&mut self, used: u64) {
        while self.used < used && self.use_next().is_some() {}
    }

    /// Lets go of every key, until the next input.
    pub fn release(&mut self) {
        self.holding = PlayerInput::default();
    }

    fn use_next(&mut self) -> Option<Sent> {
        let sent = self.waiting.pop_front()?;
        (self.holding, self.used) = (held_on(&sent.input), self.used + 1);
        Some(sent)
    }
}

/// What follows `input` if the player does nothing new.
pub fn held_on(input: &PlayerInput) -> PlayerInput {
    PlayerInput { presses: Vec::new(), pointer: None, ..input.clone() }
}

fn has_pressed(input: &PlayerInput, action: &str) -> bool {
    input.presses.iter().any(|press| press.action == action)
}

/// Leaves the mouse out of an input unless it has moved. A cycle in which nothing is new then takes few bytes.
#[derive(Default)]
pub struct LastPointer(Option<[i16; 2]>);

impl LastPointer {
    /// Takes the mouse out of `input` if it is where it last was.
    pub fn drop_if_still(&mut self, input: &mut PlayerInput) {
        input.pointer = input.pointer.filter(|at| self.0.replace(*at) != Some(*at));
    }
}
