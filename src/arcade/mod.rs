//! Coins, the generator, the store, recording and replay: a whole game, as a function of its sources, seed and input.

mod machine;
mod recording;
mod replay;
mod session;
mod tape;
mod trial;
mod watchdog;

pub use machine::{Arcade, Setup};
pub use recording::Recording;
pub use replay::Replay;
pub use session::{Rewind, Session};
pub use tape::Tape;
pub use trial::Trial;
pub use watchdog::Watchdog;

pub use crate::script::Pulse;
pub use crate::world::{Profile, Sighting};
