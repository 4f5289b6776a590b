//! Playing together over a network: the protocol, as bytes in and bytes out. It has no socket, and is told the time.
//!
//! The [`Host`] plays the game on an ordinary timeline, and never waits for anyone. It puts each guest's input into the
//! cycle that it was meant for, or into the next one if it comes late, and sends every guest what it records.
//!
//! A [`Guest`] plays those events on a timeline of its own, which thus holds only what is confirmed. What it shows is a
//! prediction: the cycles that the host has yet to confirm are run on a copy, with this player's own input and the
//! others' last, and are then taken back.

mod follower;
mod guest;
mod host;
mod inputs;
mod lead;
mod link;
mod places;
#[cfg(desktop)]
pub mod simulated;
mod sounds;
#[cfg(test)]
mod tests;
mod wire;

pub use self::follower::{Effort, Shown};
pub use self::guest::{Guest, GuestNews, Stage};
pub use self::host::{Host, HostNews};
pub use self::link::Link;
pub use self::places::Visitor;
pub use self::wire::{Pace, Status};

/// Tells one connection from every other that this program has had.
pub type Connection = u64;

/// Something that happened to a connection.
#[derive(Clone, Debug)]
pub enum NetEvent {
    /// The connection that a guest asked for is open.
    Opened,
    /// One whole message has come.
    Received(Connection, Vec<u8>),
    /// It has ended, or could not be made, for this reason.
    Closed(Connection, String),
}

/// Something to do with a connection. A guest has one at a time, which is number 0.
#[derive(Clone, Debug)]
#[cfg_attr(not(desktop), expect(dead_code, reason = "a page has one connection"))]
pub enum NetCommand {
    /// Connect to the host, in place of any connection that there is.
    Connect,
    /// Send one message.
    Send(Connection, Vec<u8>),
    /// End it, after what has been sent. No event tells of that.
    Close(Connection),
}
