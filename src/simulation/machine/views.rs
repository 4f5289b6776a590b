//! What a running game shows and puts out. None of it changes the game.

use rand::Rng;
use serde::Serialize;

use super::Simulation;
use crate::model::cue::Cue;
use crate::model::data::Data;
use crate::model::display::DisplayList;
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::manifest::Manifest;
use crate::model::sources::Sources;
use crate::script::stir;
use crate::world::{FlyerSummary, Profile, World};

impl Simulation {
    /// How many cycles have run.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The files as they are running.
    pub fn sources(&self) -> &Sources {
        &self.running
    }

    pub(in crate::simulation) fn latest(&self) -> &Sources {
        &self.latest
    }

    /// What the last cycle drew.
    pub fn display(&self) -> &DisplayList {
        &self.display
    }

    /// What the last cycle played.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The mistakes met since the last reload or restart.
    pub fn errors(&self) -> &ErrorLog {
        &self.errors
    }

    /// The same, to take the new ones.
    pub fn errors_mut(&mut self) -> &mut ErrorLog {
        &mut self.errors
    }

    /// The likely mistakes met since this was last called.
    pub fn take_warnings(&mut self) -> Vec<ScriptError> {
        self.cabinet.warnings.borrow_mut().take_new()
    }

    /// The lines printed since this was last called, as the scripts wrote them.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.cabinet.printed.take().0
    }

    /// The running world, to look at.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Every flyer, oldest first.
    pub fn survey(&self) -> Vec<FlyerSummary> {
        self.world.survey()
    }

    /// The plain-data fields of a flyer.
    pub fn fields(&self, id: u64) -> Option<Vec<(String, Data)>> {
        self.world.fields(id)
    }

    /// Those that it has from its kind.
    pub fn inherited(&self, id: u64) -> Option<Vec<(String, Data)>> {
        self.world.inherited(id)
    }

    /// What `--state` writes. Flyers are copied one at a time, as they are written.
    pub fn state(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct State<'a> {
            frame: u64,
            flyers: &'a World,
        }
        State { frame: self.frame, flyers: &self.world }
    }

    /// A hash of the flyers and the generator, which recordings hold.
    pub fn checksum(&self) -> u64 {
        stir(self.world.checksum(), self.cabinet.carried.borrow().generator.clone().next_u64())
    }

    /// Starts or stops timing the cycles.
    pub fn set_profiling(&mut self, on: bool) {
        self.world.profile = on.then(|| self.world.profile.take().unwrap_or_default());
    }

    /// The times since this was last called.
    pub fn take_profile(&mut self) -> Profile {
        self.world.profile.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
