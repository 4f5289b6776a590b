//! What a rewind has undone, which plays forward again until the player takes over.

use std::collections::VecDeque;

use super::Event;
use crate::model::input::{Edit, Input};

/// The source of a timeline's events after a rewind.
#[derive(Clone, Default)]
pub struct Undone {
    pub(super) inputs: VecDeque<Input>,
    /// Each with the frame that it follows.
    pub(super) edits: VecDeque<(u64, Edit)>,
    /// How many coins went in.
    pub(super) coins: usize,
}

impl Undone {
    /// Puts `earlier` before what it holds.
    pub fn prepend(&mut self, mut earlier: Self) {
        earlier.inputs.append(&mut self.inputs);
        earlier.edits.append(&mut self.edits);
        *self = Self { coins: earlier.coins + self.coins, ..earlier };
    }

    /// Takes the next edit, if it is due when the game is at `frame`.
    pub fn next_edit(&mut self, frame: u64) -> Option<Event> {
        self.edits.pop_front_if(|(after, _)| *after <= frame).map(|(_, edit)| Event::Edit(edit))
    }

    /// Takes the next edit that is due, or else the next cycle.
    pub fn next_event(&mut self, frame: u64) -> Option<Event> {
        self.next_edit(frame).or_else(|| self.inputs.pop_front().map(Event::Cycle))
    }

    /// Notes that a coin has gone in, and says whether the player has already seen how its game goes. A coin that did
    /// not go in before ends the undone input, which was meant for another game.
    pub fn pass_coin(&mut self) -> bool {
        let was_undone = self.coins > 0;
        if was_undone {
            self.coins -= 1;
        } else {
            *self = Self::default();
        }
        was_undone
    }
}
