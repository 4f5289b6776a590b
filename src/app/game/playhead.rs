//! The one place where the game screen moves a simulation, whether it is being played or replayed.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

use crate::model::data::Store;
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::sources::Sources;
use crate::simulation::{CallMonitor, Marks, Recorder, Recording, Replay, Report, Session, Setup, Simulation};

/// A simulation, and where its cycles come from.
pub struct Playhead(Source);

enum Source {
    Live(Box<Session>),
    /// Once the player has taken over, the replay's session is played like a live one, with no recorder.
    Recorded {
        replay: Box<Replay>,
        length: u64,
        taken_over: bool,
    },
}

impl Playhead {
    /// Starts a game for the player.
    pub fn live(setup: Setup, monitor: Arc<CallMonitor>, recorder: Option<Recorder>) -> Self {
        Self(Source::Live(Box::new(Session::start(setup, monitor, recorder))))
    }

    /// Stands at the start of a recording.
    pub fn recorded(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        let length = recording.cycles();
        Self(Source::Recorded { replay: Box::new(Replay::new(recording, monitor)), length, taken_over: false })
    }

    /// The session, live or not.
    pub fn session(&self) -> &Session {
        match &self.0 {
            Source::Live(session) => session,
            Source::Recorded { replay, .. } => &replay.session,
        }
    }

    fn session_mut(&mut self) -> &mut Session {
        match &mut self.0 {
            Source::Live(session) => session,
            Source::Recorded { replay, .. } => &mut replay.session,
        }
    }

    fn replay(&self) -> Option<&Replay> {
        if let Source::Recorded { replay, taken_over: false, .. } = &self.0 { Some(replay) } else { None }
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        if let Source::Recorded { replay, taken_over: false, .. } = &mut self.0 { Some(replay) } else { None }
    }

    /// Whether the player's keys and edits reach the game.
    pub fn is_live(&self) -> bool {
        self.replay().is_none()
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        self.session().simulation()
    }

    /// The same, to profile it.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        self.session_mut().simulation_mut()
    }

    /// What the game has to tell.
    pub fn report(&self) -> &Report {
        &self.session().report
    }

    /// The same, to take it.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.session_mut().report
    }

    /// The cycles played of a recording, or the cycle that a live game is at.
    pub fn position(&self) -> u64 {
        self.replay().map_or(self.simulation().frame(), Replay::position)
    }

    /// The position of the game's cycle `frame`.
    pub fn position_of(&self, frame: u64) -> u64 {
        self.replay().map_or(frame, |replay| replay.position_of(frame))
    }

    /// The positions that it can seek to, undone input included. Nothing is drawn before the first cycle.
    pub fn range(&self) -> RangeInclusive<u64> {
        let (first, last) = match self.0 {
            Source::Recorded { length, taken_over: false, .. } => (0, length),
            _ => (*self.session().frames().start(), self.session().frames().end() + self.session().undone_cycles()),
        };
        first.max(1).min(last)..=last
    }

    /// What has happened, by position.
    pub fn marks(&self) -> &Marks {
        self.replay().map_or(&self.session().marks, Replay::marks)
    }

    /// Runs one cycle, unless a recording has ended. `input` counts only when none was recorded or undone. A live game
    /// that stands in the past goes on from there under the current scripts, unless it `only_looks`.
    pub fn step(&mut self, input: Input, only_looks: bool) -> bool {
        if let Some(replay) = self.replay_mut() {
            return replay.step();
        }
        match self.session_mut() {
            session if only_looks && session.is_in_past() => _ = session.step_through_past(),
            session => session.cycle(input),
        }
        true
    }

    /// Goes to `target`, which is in its range. It gives up for now at `deadline`, and says whether it has arrived.
    pub fn seek(&mut self, target: u64, deadline: Option<Instant>) -> bool {
        if let Some(replay) = self.replay_mut() {
            return replay.seek(target, deadline);
        }
        let session = self.session_mut();
        let mut in_time = session.seek(target, deadline);
        while in_time && session.simulation().frame() < target && session.is_playing_back() {
            session.cycle(Input::default());
            in_time = deadline.is_none_or(|deadline| Instant::now() < deadline);
        }
        in_time
    }

    /// Lets `look` move the session through its past. It must change nothing.
    pub fn look_back<T>(&mut self, look: impl FnOnce(&mut Session) -> T) -> T {
        match self.replay_mut() {
            Some(replay) => replay.look_back(look),
            None => look(self.session_mut()),
        }
    }

    /// The first checked cycle at which a replay differed from its recording.
    pub fn divergence(&self) -> Option<u64> {
        self.replay().and_then(Replay::divergence)
    }

    /// Takes on saved files, and returns the names of those that took effect.
    pub fn reload(&mut self, sources: Sources) -> Vec<String> {
        self.with_session(|session| session.reload(sources))
    }

    /// Inserts this coin again.
    pub fn restart(&mut self) {
        self.with_session(Session::restart);
    }

    /// Goes back `cycles`, and says whether there is now undone input to play forward.
    pub fn rewind(&mut self, cycles: u64) -> bool {
        self.with_session(|session| session.rewind(cycles));
        self.is_playing_back()
    }

    /// Whether input that a rewind undid is playing forward.
    pub fn is_playing_back(&self) -> bool {
        self.session().is_playing_back()
    }

    /// Drops the recorded input that lies ahead, so that the player's own counts.
    pub fn take_over(&mut self) {
        if let Source::Recorded { taken_over, .. } = &mut self.0 {
            *taken_over = true;
        }
        self.with_session(Session::take_over);
    }

    /// Replaces the player's own keys.
    pub fn rebind(&mut self, bindings: Bindings) {
        self.with_session(|session| session.rebind(bindings));
    }

    /// Keeps the game out of the high scores.
    pub fn unrank(&mut self) {
        self.with_session(Session::unrank);
    }

    /// Writes out the recording so far.
    pub fn flush_recording(&mut self) {
        self.with_session(Session::check);
    }

    /// The store of a live game, when there may be something new to save.
    pub fn take_store(&mut self) -> Option<Store> {
        self.with_session(Session::take_store)
    }

    /// Does something that only a live game can do. A recording ignores it.
    pub fn with_session<T: Default>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        if self.is_live() { act(self.session_mut()) } else { T::default() }
    }
}
