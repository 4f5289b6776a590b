//! A game that runs by itself, with no keys, sound, recording or save.

use std::sync::Arc;

use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::input::Input;
use crate::model::manifest::Manifest;
use crate::simulation::{CallMonitor, Event, Setup, Simulation};

/// A game's first coin, which is its attract mode.
pub struct Attract {
    simulation: Simulation,
    first_error: Option<ScriptError>,
}

impl Attract {
    /// Loads a game and runs its first cycle.
    pub fn start(setup: &Setup, monitor: Arc<CallMonitor>) -> Self {
        let (simulation, output) = Simulation::start(setup, monitor);
        let mut attract = Self { simulation, first_error: output.errors.into_iter().next() };
        attract.cycle();
        attract
    }

    /// Runs one cycle. Of its output only the picture and the first error are kept.
    pub fn cycle(&mut self) {
        let input = Input::scripted(self.simulation.frame() + 1, Vec::new(), &[]);
        let error = self.simulation.apply(&Event::Cycle(input)).errors.into_iter().next();
        self.first_error = self.first_error.take().or(error);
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
