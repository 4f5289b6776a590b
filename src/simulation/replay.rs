//! Plays a recording, and notices where it goes otherwise than it did.
//!
//! A *position* counts every cycle that was played, also those that a rewind then undid. A *frame* is the game's own
//! count, which a rewind takes back.

use std::sync::Arc;
use std::time::Instant;

use super::marks::Marks;
use super::recording::{CursorPlace, Entry, Recording, RecordingPlace};
use super::{CallMonitor, Report, Session, Setup, Simulation};
use crate::model::error::ScriptError;
use crate::model::sources::{Patch, Sources};

/// A bookmark is made after this many cycles.
const BOOKMARK_CYCLES: u64 = 30;

/// A recording being played. It has only the recording's own files and store, and writes nothing.
pub struct Replay {
    recording: Arc<Recording>,
    monitor: Arc<CallMonitor>,
    cursor: RecordingPlace,
    /// The files that the next reload brings.
    patch: Patch,
    /// Whether it runs under other files than its own, so that its reloads and checksums mean nothing.
    has_other_files: bool,
    /// Whoever moves this but through [`Replay::look_back`] has taken it over, and must not move the replay again.
    pub session: Session,
    position: u64,
    /// The position that the cursor has been read up to, where the session's timeline ends.
    frontier: u64,
    stretches: Stretches,
    /// The moments on the session's timeline from which the recording can be read again, in order.
    bookmarks: Vec<(Moment, CursorPlace)>,
    marks: Marks,
    divergence: Option<u64>,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    position: u64,
    frame: u64,
}

/// Where each stretch of play begins that no rewind has wholly undone. The first begins at 0, and is not listed.
#[derive(Default)]
struct Stretches(Vec<Moment>);

impl Stretches {
    fn note_rewind(&mut self, to: Moment) {
        self.0.retain(|start| start.frame < to.frame);
        self.0.push(to);
    }

    /// The position at which the cycle `frame` was last played.
    fn position_of(&self, frame: u64) -> u64 {
        let start = self.0.iter().rfind(|start| start.frame < frame).copied().unwrap_or_default();
        start.position + frame - start.frame
    }

    /// The frame at `position`, unless a rewind has undone that.
    fn frame_at(&self, position: u64) -> Option<u64> {
        let start = self.0.iter().rfind(|start| start.position < position).copied().unwrap_or_default();
        Some(start.frame + position - start.position).filter(|frame| self.position_of(*frame) == position)
    }
}

impl Replay {
    /// At the start of `recording`.
    pub fn new(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        Self::from_setup(recording.setup.clone(), recording, monitor)
    }

    fn from_setup(setup: Setup, recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        let session = Session::start(setup, monitor.clone(), None);
        let mut cursor = RecordingPlace::default();
        while matches!(cursor.next(&recording), Ok(Some(Entry::File(..)))) {}
        let bookmarks = vec![(Moment::default(), cursor.place())];
        let (patch, has_other_files, position, frontier, stretches, marks, divergence) = Default::default();
        Self {
            recording,
            monitor,
            cursor,
            patch,
            has_other_files,
            session,
            position,
            frontier,
            stretches,
            bookmarks,
            marks,
            divergence,
        }
    }

    /// Plays up to the next cycle and the checksum after it. False if there is no cycle left.
    pub fn step(&mut self) -> bool {
        let start = self.position;
        if start >= self.frontier {
            self.session.seek(u64::MAX, None);
            self.read_on();
        } else if self.stretches.frame_at(start + 1) == Some(self.simulation().frame() + 1) {
            let output = self.session.step_through_past();
            self.session.report.add(output);
            self.position += 1;
        } else {
            self.return_to_bookmark(start, None);
            self.seek(start, None);
            self.read_on();
        }
        self.position > start
    }

    /// Goes to just after the cycle at `position`, or to the end, and keeps what the game tells on the way in its
    /// report. It gives up for now at `deadline`, and says whether it has arrived.
    pub fn seek(&mut self, position: u64, deadline: Option<Instant>) -> bool {
        if position < self.position {
            // An error that is played again is told again.
            self.session.report.errors = Default::default();
        }
        let known = position.min(self.frontier);
        let frame = if known == self.frontier { Some(u64::MAX) } else { self.stretches.frame_at(known) };
        let is_there = match frame.filter(|frame| frame >= self.session.frames().start()) {
            Some(frame) => {
                let arrived = self.session.seek(frame, deadline);
                self.follow_session();
                arrived
            }
            None => self.return_to_bookmark(known, deadline),
        };
        while is_there && self.position < position && self.read_on() {
            if self.position < position && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
        }
        is_there
    }

    /// Lets `look` move the session through its past, and follows it.
    pub fn look_back<T>(&mut self, look: impl FnOnce(&mut Session) -> T) -> T {
        let result = look(&mut self.session);
        self.follow_session();
        result
    }

    fn follow_session(&mut self) {
        self.position = match self.session.is_in_past() {
            true => self.stretches.position_of(self.simulation().frame()),
            false => self.frontier,
        };
    }

    /// Forgets all that it has read since the last bookmark at or before `position`.
    fn return_to_bookmark(&mut self, position: u64, deadline: Option<Instant>) -> bool {
        if *self.session.frames().start() > 0 {
            // A timeline that has forgotten its beginning could not make the recorded rewinds again.
            let fresh = Self::new(self.recording.clone(), self.monitor.clone());
            *self = Self { marks: std::mem::take(&mut self.marks), divergence: self.divergence, ..fresh };
        }
        let kept = self.bookmarks.partition_point(|(moment, _)| moment.position <= position);
        let (moment, place) = self.bookmarks[kept - 1];
        if !self.session.forget_after(moment.frame, deadline) {
            self.follow_session();
            return false;
        }
        self.bookmarks.truncate(kept);
        self.stretches.0.retain(|start| start.position < moment.position);
        (self.cursor, self.patch) = (RecordingPlace::at(place, &self.recording), Patch::new());
        (self.position, self.frontier) = (moment.position, moment.position);
        true
    }

    /// Plays the entries that follow the frontier, as far as one cycle and its checksum.
    fn read_on(&mut self) -> bool {
        let start = self.frontier;
        loop {
            let place = self.cursor.place();
            let Ok(Some(entry)) = self.cursor.next(&self.recording) else { break };
            if self.frontier > start && !matches!(entry, Entry::Check(_)) {
                self.cursor.return_to(place);
                break;
            }
            self.play(entry);
        }
        self.position = self.frontier;
        if self.frontier > start && self.frontier.is_multiple_of(BOOKMARK_CYCLES) && self.patch.is_empty() {
            let moment = Moment { position: self.frontier, frame: self.simulation().frame() };
            self.bookmarks.push((moment, self.cursor.place()));
        }
        self.frontier > start
    }

    fn play(&mut self, entry: Entry) {
        let session = &mut self.session;
        match entry {
            Entry::File(..) | Entry::Reload | Entry::Check(_) if self.has_other_files => {}
            Entry::Cycle(input) => {
                session.cycle(input);
                self.frontier += 1;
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
                let frame = session.simulation().frame();
                self.stretches.note_rewind(Moment { position: self.frontier, frame });
                return self.bookmarks.retain(|(moment, _)| moment.frame <= frame);
            }
            Entry::Unrank => session.unrank(),
            Entry::Rebind(bindings) => session.rebind(bindings),
            Entry::Edit(edit) => _ = session.edit(edit),
            Entry::Check(sum) if self.divergence.is_none() && sum != session.simulation().checksum() => {
                self.divergence = Some(self.frontier);
            }
            Entry::Check(_) | Entry::Start(_) | Entry::End => {}
        }
        for (_, mark) in self.session.marks.since(self.session.simulation().frame()) {
            self.marks.add(self.frontier, mark);
        }
    }

    /// Plays `recording` under `sources` instead of its own files, as far as `frame` of the timeline that its rewinds
    /// leave, or to its end. `go_on` is given what each cycle has printed, and may stop it.
    pub fn under(
        sources: Sources,
        recording: Arc<Recording>,
        frame: Option<u64>,
        monitor: Arc<CallMonitor>,
        mut go_on: impl FnMut(Vec<String>) -> bool,
    ) -> Result<Self, String> {
        let (stretches, last) = Self::outline(&recording);
        if let Some(frame) = frame.filter(|frame| *frame > last) {
            return Err(format!("cycle {frame} is past the end of the recording, which is cycle {last}"));
        }
        let setup = Setup { sources, revision: Default::default(), ..recording.setup.clone() };
        let mut replay = Self { has_other_files: true, ..Self::from_setup(setup, recording, monitor) };
        let end = frame.map_or(u64::MAX, |frame| stretches.position_of(frame));
        let mut failure: Option<(u64, ScriptError)> = None;
        let mut has_more = true;
        while failure.is_none() {
            // An error counts only if no rewind has undone it.
            let frame = if has_more { stretches.frame_at(replay.position) } else { Some(last) };
            failure = frame.zip(replay.report_mut().errors.take_new().into_iter().next());
            if !has_more || replay.position >= end || !go_on(replay.report_mut().take_printed()) {
                break;
            }
            has_more = replay.read_on();
        }
        go_on(replay.report_mut().take_printed());
        failure.map_or(Ok(replay), |(frame, error)| Err(format!("a script failed in cycle {frame}:\n{error}")))
    }

    /// The stretches that all of a recording's rewinds leave, and its last frame.
    fn outline(recording: &Recording) -> (Stretches, u64) {
        let (mut cursor, mut stretches, mut now) = (RecordingPlace::default(), Stretches::default(), Moment::default());
        while let Ok(Some(entry)) = cursor.next(recording) {
            match entry {
                Entry::Cycle(_) => now = Moment { position: now.position + 1, frame: now.frame + 1 },
                Entry::Rewind(cycles) => {
                    now.frame = now.frame.saturating_sub(cycles);
                    stretches.note_rewind(now);
                }
                _ => {}
            }
        }
        (stretches, now.frame)
    }

    /// How many cycles have been played, which is more than the game's own count after a rewind.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The position at which the game's cycle `frame` was last played.
    pub fn position_of(&self, frame: u64) -> u64 {
        self.stretches.position_of(frame)
    }

    /// What has been met so far, by position.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The first checked cycle whose state differed from the recorded one.
    pub fn divergence(&self) -> Option<u64> {
        self.divergence
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        self.session.simulation()
    }

    /// What the game has to tell.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.session.report
    }
}
