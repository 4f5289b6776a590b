//! The one place where the game screen moves a simulation, whether it is being played or replayed.

use std::sync::Arc;

use crate::model::data::Store;
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::sources::Sources;
use crate::simulation::{CallMonitor, Recorder, Recording, Replay, Report, Session, Setup, Simulation};

/// A simulation, and where its cycles come from.
pub struct Playhead(Source);

enum Source {
    Live(Box<Session>),
    Recorded { replay: Box<Replay>, recording: Arc<Recording>, monitor: Arc<CallMonitor> },
}

impl Playhead {
    /// Starts a game for the player.
    pub fn live(setup: Setup, monitor: Arc<CallMonitor>, recorder: Option<Recorder>) -> Self {
        Self(Source::Live(Box::new(Session::start(setup, monitor, recorder))))
    }

    /// Stands at the start of a recording.
    pub fn recorded(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> Self {
        let replay = Box::new(Replay::new(recording.clone(), monitor.clone()));
        Self(Source::Recorded { replay, recording, monitor })
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        match &self.0 {
            Source::Live(session) => session.simulation(),
            Source::Recorded { replay, .. } => replay.simulation(),
        }
    }

    /// The same, to profile it.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        match &mut self.0 {
            Source::Live(session) => session.simulation_mut(),
            Source::Recorded { replay, .. } => replay.simulation_mut(),
        }
    }

    /// What the game has to tell.
    pub fn report(&self) -> &Report {
        match &self.0 {
            Source::Live(session) => &session.report,
            Source::Recorded { replay, .. } => replay.report(),
        }
    }

    /// The same, to take it.
    pub fn report_mut(&mut self) -> &mut Report {
        match &mut self.0 {
            Source::Live(session) => &mut session.report,
            Source::Recorded { replay, .. } => replay.report_mut(),
        }
    }

    /// The cycles played of a recording, or the cycle that a live game is at.
    pub fn position(&self) -> u64 {
        match &self.0 {
            Source::Live(session) => session.simulation().frame(),
            Source::Recorded { replay, .. } => replay.position(),
        }
    }

    /// Runs one cycle, unless a recording has ended. `input` counts only when none was recorded or undone.
    pub fn step(&mut self, input: Input) -> bool {
        match &mut self.0 {
            Source::Live(session) => session.cycle(input),
            Source::Recorded { replay, .. } => return replay.step(),
        }
        true
    }

    /// Moves a recording to `target` or to some cycle before it, from where it can be stepped.
    pub fn go_back_to(&mut self, target: u64) {
        if let Source::Recorded { replay, recording, monitor } = &mut self.0
            && target < replay.position()
        {
            **replay = Replay::new(recording.clone(), monitor.clone());
        }
    }

    /// The first checked cycle at which a replay differed from its recording.
    pub fn divergence(&self) -> Option<u64> {
        match &self.0 {
            Source::Live(_) => None,
            Source::Recorded { replay, .. } => replay.divergence(),
        }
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
        matches!(&self.0, Source::Live(session) if session.is_playing_back())
    }

    /// Drops that input, so that the player's own counts again.
    pub fn take_over(&mut self) {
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
    fn with_session<T: Default>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        match &mut self.0 {
            Source::Live(session) => act(session),
            Source::Recorded { .. } => T::default(),
        }
    }
}
