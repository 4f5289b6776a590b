//! A game that runs by itself, with no keys, sound, recording or save.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::input::Input;
use crate::model::manifest::Manifest;
use crate::simulation::{CallMonitor, Event, Setup, Simulation};

/// The time that one machine may take of each of the home screen's cycles. A slower game runs less often.
const SHARE: Duration = Duration::from_millis(5);
/// A game is stopped when its cycles take this long, since the keys would wait for every one.
const STUCK: Duration = Duration::from_millis(100);

/// A game's first coin, which is its attract mode.
pub struct Attract {
    simulation: Simulation,
    first_error: Option<ScriptError>,
    /// The time that it has taken beyond its share.
    debt: Duration,
    /// How long its last cycles took. It goes by the least, since a busy machine can hold up any one of them.
    times: [Duration; 3],
}

impl Attract {
    /// Loads a game and runs its first cycle.
    pub fn start(setup: &Setup, monitor: Arc<CallMonitor>) -> Self {
        let (simulation, output) = Simulation::start(setup, monitor);
        let first_error = output.errors.into_iter().next();
        let mut attract = Self { simulation, first_error, debt: Duration::ZERO, times: Default::default() };
        attract.cycle_unless_stuck();
        attract
    }

    /// Runs one cycle, unless the earlier ones have used up its time.
    pub fn cycle_in_its_share(&mut self) {
        self.debt = self.debt.saturating_sub(SHARE);
        if self.debt < SHARE {
            self.cycle_unless_stuck();
        }
    }

    /// Runs one cycle, unless it is far too slow. Of its output only the picture and the first error are kept.
    pub fn cycle_unless_stuck(&mut self) {
        if self.cycle_time() > STUCK {
            return;
        }
        let began = Instant::now();
        let input = Input::scripted(self.simulation.frame() + 1, Vec::new(), &[]);
        let error = self.simulation.apply(&Event::Cycle(input)).errors.into_iter().next();
        self.first_error = self.first_error.take().or(error);
        self.times = [began.elapsed(), self.times[0], self.times[1]];
        self.debt += self.cycle_time();
    }

    fn cycle_time(&self) -> Duration {
        self.times.into_iter().min().unwrap_or_default()
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        self.simulation.manifest()
    }

    /// What the last cycle drew.
    pub fn display(&self) -> &DisplayList {
        self.simulation.display()
    }

    /// The first mistake that its scripts made.
    pub fn first_error(&self) -> Option<&ScriptError> {
        self.first_error.as_ref()
    }
}
