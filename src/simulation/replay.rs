//! Plays a recording, and notices where it goes otherwise than it did.

use std::sync::Arc;

use super::recording::{Cursor, Entry, Recording};
use super::{CallMonitor, Report, Session, Simulation};
use crate::model::sources::Patch;

/// A recording being played. It has only the recording's own files and store, and writes nothing.
pub struct Replay {
    recording: Arc<Recording>,
    cursor: Cursor,
    /// An entry that has been read but not yet played.
    ahead: Option<Entry>,
    /// The files that the next reload brings.
    patch: Patch,
    session: Session,
    position: u64,
    divergence: Option<u64>,
}

impl Replay {
    /// At the start of `recording`.
    pub fn new(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        let session = Session::start(recording.setup.clone(), monitor, None);
        let mut cursor = Cursor::default();
        while matches!(cursor.next(&recording), Ok(Some(Entry::File(..)))) {}
        Self { recording, cursor, ahead: None, patch: Patch::new(), session, position: 0, divergence: None }
    }

    /// Plays up to the next cycle and the checksum after it. False if there is no cycle left.
    pub fn step(&mut self) -> bool {
        let start = self.position;
        while let Some(entry) = self.ahead.take().or_else(|| self.cursor.next(&self.recording).ok().flatten()) {
            if self.position > start && !matches!(entry, Entry::Check(_)) {
                self.ahead = Some(entry);
                break;
            }
            self.play(entry);
        }
        self.position > start
    }

    fn play(&mut self, entry: Entry) {
        let session = &mut self.session;
        match entry {
            Entry::Cycle(input) => {
                session.cycle(input);
                self.position += 1;
            }
            Entry::File(file, content) => self.patch.push((file, content)),
            Entry::Reload => {
                _ = session.reload(session.simulation().state.latest.patched(&std::mem::take(&mut self.patch)))
            }
            Entry::Restart => session.restart(),
            Entry::Rewind(cycles) => {
                session.rewind_to(session.simulation().frame().saturating_sub(cycles));
                // The input that was played forward is in the recording like any other.
                session.take_over();
            }
            Entry::Unrank => session.unrank(),
            Entry::Rebind(bindings) => session.rebind(bindings),
            Entry::Check(sum) if self.divergence.is_none() && sum != session.simulation().checksum() => {
                self.divergence = Some(self.position);
            }
            Entry::Check(_) | Entry::Start(_) | Entry::End => {}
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

    /// The same, to profile it.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        self.session.simulation_mut()
    }

    /// What the game has to tell.
    pub fn report(&self) -> &Report {
        &self.session.report
    }

    /// The same, to take it.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.session.report
    }
}
