//! Coins, the generator, the store, recording and replay: a whole game, as a function of its sources, seed and input.

mod machine;
mod recorder;
mod recording;
mod replay;
mod session;
mod test_run;
mod watchdog;

pub use machine::{Setup, Simulation};
pub use recorder::Recorder;
pub use recording::Recording;
pub use replay::Replay;
pub use session::{Rewind, Session};
pub use test_run::TestRun;
pub use watchdog::Watchdog;

pub use crate::script::CallMonitor;
pub use crate::world::{FlyerSummary, Profile};
