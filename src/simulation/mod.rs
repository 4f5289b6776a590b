//! A whole game, as a function of its sources and its events: coins, rewinding, recording, replay and tests.
//!
//! A [`Simulation`] changes only through [`Simulation::apply`]. A [`Timeline`](timeline::Timeline) remembers the events
//! and keeps snapshots, so that it can stand at any of them. A [`Session`] is a timeline that is being played.

mod history;
mod marks;
mod recording;
mod replay;
mod report;
mod session;
mod snapshots;
mod state;
mod testing;
mod timeline;
mod trail;
mod views;
mod watchdog;
mod why;

pub use marks::{Mark, Marks};
pub use recording::{MemoryFile, Recorder, Recording};
pub use replay::Replay;
pub use report::Report;
pub use session::Session;
pub use state::{Event, Setup, Simulation};
pub use testing::{TestClock, TestRun};
pub use trail::Tracer;
pub use watchdog::Watchdog;
pub use why::{Question, Search};

pub use crate::api::Output;
pub use crate::script::sandbox::CallMonitor;
pub use crate::world::{FlyerSummary, Profile};
