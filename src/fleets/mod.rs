//! The mix: order, ids, pending changes, and who is within reach of whom. It knows no Lua.

mod crowd;
mod grid;
mod meetings;
mod mix;
mod rules;

pub use meetings::{Batch, Meeting, Meetings};
pub use mix::{Member, Mix, Roster};
pub use rules::{Rule, Rules};

/// A kind, by its place in the world's list of them.
pub type KindId = usize;
