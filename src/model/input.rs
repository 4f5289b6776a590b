//! What the players did, one cycle at a time.

use serde::{Deserialize, Serialize};

use super::CYCLES_PER_SECOND;

/// A stick or a trigger at the end of its travel.
pub const FULL_TILT: u8 = 100;

/// The start of one action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    /// A name from the game's `keys`.
    pub action: String,
    /// How many milliseconds before the cycle's own time the key went down.
    pub ago: u32,
}

/// All that one cycle learns from outside. Times are relative, so that a rewound game needs no new clock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Real, unpaused milliseconds since the previous cycle.
    pub elapsed: u32,
    /// The printable characters typed since the previous cycle.
    pub typed: String,
    /// Those who are here, in order of number.
    pub players: Vec<PlayerInput>,
}

/// What one player does in one cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInput {
    /// From 1 to [`PLAYERS`](super::limits::PLAYERS).
    pub number: u8,
    /// The actions that are down now.
    pub held: Vec<String>,
    /// The actions that began since the previous cycle, each at most once. A short tap is here but not in `held`.
    pub presses: Vec<Press>,
    /// Where the mouse is, in whole pixels of the player's view. With none, it stays where it last was.
    pub pointer: Option<[i16; 2]>,
    /// The actions that a stick or a trigger alone is working, each with its travel from 0 to [`FULL_TILT`].
    pub tilts: Vec<(String, u8)>,
}

impl Input {
    /// The input of cycle number `cycle` with no window, in which `players` are here.
    pub fn timed(cycle: u64, players: Vec<PlayerInput>) -> Self {
        let time = |cycle: u64| cycle * 1000 / CYCLES_PER_SECOND;
        Self { elapsed: (time(cycle) - time(cycle.saturating_sub(1))) as u32, typed: String::new(), players }
    }

    /// Such an input for player 1 alone: `held` is down, and `before` was in the cycle before.
    pub fn scripted(cycle: u64, held: Vec<String>, before: &[String]) -> Self {
        Self::timed(cycle, vec![PlayerInput::scripted(1, held, before)])
    }
}

impl PlayerInput {
    /// Player `number` holds the actions `held`, and held `before` in the cycle before.
    pub fn scripted(number: u8, held: Vec<String>, before: &[String]) -> Self {
        let fresh = held.iter().filter(|action| !before.contains(action));
        let presses = fresh.map(|action| Press { action: action.clone(), ago: 0 }).collect();
        Self { number, held, presses, ..Self::default() }
    }
}

/// A line of Lua that the user runs between two cycles, by typing it or by dragging something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// At most [`CONSOLE_LINE`](super::limits::CONSOLE_LINE) bytes.
    pub line: String,
    /// The id of the flyer that the line knows as `self`.
    pub flyer: Option<u64>,
}
