//! A whole game, as a function of its sources and its events: coins, rewinding, recording, replay and tests.
//!
//! A [`Simulation`] changes only through [`Simulation::apply`]. A [`Timeline`] is fed events by any source, such as the
//! player's keys or a [`Replay`]. It remembers them and keeps snapshots, so that it can stand at any of them and go on
//! from there, and it tells each one to its [`Listeners`].

mod checkpoint;
mod history;
mod listeners;
mod marks;
mod recording;
mod replay;
mod report;
mod rerun;
mod seek;
mod snapshots;
mod state;
#[cfg(desktop)]
mod testing;
mod timeline;
mod trail;
mod undone;
mod views;
#[cfg(desktop)]
mod watchdog;
mod when;
mod why;

pub use listeners::Listeners;
pub use marks::{Mark, Marks};
pub use recording::{Entry, EntryReader, LiveRecording, MemoryFile, Recorder, Recording, RecordingError};
pub use replay::Replay;
pub use report::Report;
pub use rerun::Rerun;
#[cfg(desktop)]
pub use state::Snapshot;
pub use state::{Event, EventsAhead, Setup, Simulation};
#[cfg(desktop)]
pub use testing::{TestClock, TestRun};
pub use timeline::Timeline;
pub use trail::{Tracer, redraw};
#[cfg(desktop)]
pub use watchdog::Watchdog;
pub use when::{LineSearch, Times};
pub use why::{Answer, Question, Search};

pub use crate::api::Output;
pub use crate::script::sandbox::CallMonitor;
#[cfg(desktop)]
pub use crate::world::Coverage;
pub use crate::world::{
    FlyerSummary, LineWatch, Profile, Sighting, Step, Trace, TraceMaker, Variable, lines_with_code,
};
