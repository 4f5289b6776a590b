//! The messages, and their bytes.
//!
//! Both ends must be the same version of Flyers, so all of this may change, but for what lets them find that out: the
//! first message of each list, and its first field.

use serde::{Deserialize, Serialize};

use crate::model::input::PlayerInput;
use crate::model::limits;

/// What both ends must be.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A message from the host that holds no part of a recording takes far more room in memory than as bytes.
const LARGEST_PLAIN: usize = 64 << 10;

/// What a guest sends.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    /// The first message. A guest that comes back shows the same `ticket`, a random number that only it knows.
    Hello { version: String, ticket: u64 },
    /// What the player did. It is the one way in which a guest changes the game.
    Input(Sent),
    /// The guest is still there.
    Alive,
    /// The player has left, and needs the place no longer.
    Goodbye,
}

/// A player's input for one cycle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sent {
    /// The cycle that it is meant for, counting every one in the recording.
    pub cycle: u64,
    /// Its number means nothing, since the host decides who is who.
    pub input: PlayerInput,
    pub typed: String,
}

/// What the host sends.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToGuest {
    /// The guest may not stay, for this reason, and should not try again.
    Refusal(String),
    /// The recording so far follows in parts, and has this many bytes. The game's keys are saved under `keys_name`.
    Welcome { length: u64, keys_name: String },
    /// The next bytes of that recording.
    Part(Vec<u8>),
    /// The next entry of the recording, if that is not a cycle.
    Entry(Vec<u8>),
    /// The next cycle.
    Cycle(Cycle),
    /// It is sent when it changes, and twice a second.
    Status(Status),
}

/// One confirmed cycle, and what has become of this guest's input.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cycle {
    pub elapsed: u32,
    pub typed: String,
    /// None stands for the input that had the same place in the cycle before.
    pub players: Vec<Option<PlayerInput>>,
    /// How many of this guest's inputs the host has used, with this cycle.
    pub used: u64,
    /// Of those that have come since the cycle before, the one that was least early.
    pub arrival: Option<Arrival>,
}

/// When one of a guest's inputs reached the host.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arrival {
    /// How many had come before it.
    pub serial: u64,
    /// By how many cycles it was early. It is 0 if it was just in time.
    pub early: i8,
}

/// How things stand for one guest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The player that this guest controls. With none, it watches.
    pub player: Option<u8>,
    /// Whether it would have a player if the game were not full.
    pub is_waiting: bool,
    pub pace: Pace,
}

/// How the host's game is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// It runs at full speed, on everyone's input.
    Live,
    /// It runs slowly, or on input that a rewind has undone, so guests do not predict it.
    Steered,
    /// It stands still.
    #[default]
    Paused,
    /// It has stopped for an error.
    Failed,
}

/// The bytes of `message`.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("writing to memory cannot fail")
}

impl ToHost {
    /// The message that `bytes` are, if they are one.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        whole(bytes).filter(|_| bytes.len() <= limits::GUEST_MESSAGE)
    }

    /// The version that `bytes` name, if they are the first message of any version.
    pub fn version_in(bytes: &[u8]) -> Option<&str> {
        postcard::from_bytes::<(u8, &str)>(bytes).ok().filter(|(sort, _)| *sort == 0).map(|(_, version)| version)
    }
}

impl ToGuest {
    /// The message that `bytes` are, if they are one.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        // The first byte is the message's place in the list.
        let is_of_recording = matches!(bytes.first(), Some(2 | 3));
        (is_of_recording || bytes.len() <= LARGEST_PLAIN).then(|| whole(bytes))?
    }
}

fn whole<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(message, _)| message)
}
