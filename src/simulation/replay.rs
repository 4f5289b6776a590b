//! Plays a recording, and notices where it goes otherwise than it did.

use std::sync::Arc;

use super::machine::Simulation;
use super::recording::{Cursor, Event, Recording};
use super::session::Session;
use crate::model::sources::Sources;
use crate::script::CallMonitor;

/// A recording being played. It has only the recording's own files and store, and writes nothing.
pub struct Replay {
    recording: Arc<Recording>,
    cursor: Cursor,
    /// An event that has been read but not yet played.
    ahead: Option<Event>,
    /// The files that the next reload brings.
    files: Option<Sources>,
    session: Session,
    position: u64,
    divergence: Option<u64>,
}

impl Replay {
    /// At the start of `recording`.
    pub fn new(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        let session = Session::start(recording.setup.clone(), monitor, None);
        let mut cursor = Cursor::default();
        while matches!(cursor.next(&recording), Ok(Some(Event::File(..)))) {}
        Self { recording, cursor, ahead: None, files: None, session, position: 0, divergence: None }
    }

    /// Plays up to the next cycle and the checksum after it. False if there is no cycle left.
    pub fn step(&mut self) -> bool {
        let start = self.position;
        while let Some(event) = self.ahead.take().or_else(|| self.cursor.next(&self.recording).ok().flatten()) {
            if self.position > start && !matches!(event, Event::Check(_)) {
                self.ahead = Some(event);
                break;
            }
            self.play(event);
        }
        self.position > start
    }

    fn play(&mut self, event: Event) {
        let session = &mut self.session;
        match event {
            Event::Cycle(input) => {
                session.cycle(input);
                self.position += 1;
            }
            Event::File(file, content) => {
                self.files.get_or_insert_with(|| session.simulation().latest().clone()).set(&file, content)
            }
            Event::Reload => drop(self.files.take().map(|files| session.reload(files))),
            Event::Restart => session.restart(),
            Event::Rewind(cycles) => {
                session.rewind(cycles);
                // The input that was played forward is in the recording like any other.
                session.take_over();
            }
            Event::Check(sum) if self.divergence.is_none() && sum != session.simulation().checksum() => {
                self.divergence = Some(self.position);
            }
            Event::Check(_) | Event::Start { .. } | Event::End => {}
        }
    }

    /// How many cycles have been played, which is more than the game's own count after a rewind.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The first checked cycle whose state differed from the recorded one.
    pub fn divergence(&self) -> Option<u64> {
        self.divergence
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        self.session.simulation()
    }

    /// The same, to take its output.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        self.session.simulation_mut()
    }
}
