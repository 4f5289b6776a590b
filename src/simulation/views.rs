//! What a running game shows. None of it changes the game.

use rand::Rng;
use serde::Serialize;

use super::Simulation;
use crate::model::cue::{Cue, Music};
use crate::model::data::Data;
use crate::model::device::Device;
use crate::model::digest::stir;
use crate::model::display::DisplayList;
use crate::model::manifest::Manifest;
use crate::model::sources::Sources;
use crate::model::touch::TouchControls;
use crate::world::{FlyerSummary, World};

/// The coin that is running.
#[derive(Clone, Copy, Debug)]
pub struct RunningCoin<'a> {
    /// Its name, unless the game has no coins.
    pub name: Option<&'a str>,
    /// Whether it was handed data.
    pub has_data: bool,
    /// The frame at which it went in.
    pub frame: u64,
}

impl Simulation {
    /// How many cycles have run.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// The coin that is running.
    pub fn coin(&self) -> RunningCoin<'_> {
        let (coin, frame) = &self.state.coin;
        let name = coin.name.as_ref().or(self.manifest().start.as_ref()).map(String::as_str);
        RunningCoin { name, has_data: coin.data.is_some(), frame: *frame }
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        self.world.manifest()
    }

    /// The files as they are running.
    pub fn sources(&self) -> &Sources {
        self.world.sources()
    }

    /// The files as they were last saved, whether or not they loaded.
    pub fn saved_sources(&self) -> &Sources {
        &self.state.latest
    }

    /// What the last cycle drew: every view side by side, unless it has been told to [show only](Self::show_only) one.
    pub fn display(&self) -> &DisplayList {
        self.state.display.seen_by(self.viewer)
    }

    /// Makes [`Self::display`] give what one player sees, or with none, all of the views. Every view is still drawn.
    pub fn show_only(&mut self, player: Option<u8>) {
        self.viewer = player;
    }

    /// The numbers of the players who are here.
    pub fn players(&self) -> Vec<u8> {
        self.world.host.players()
    }

    /// Whether the game has called `input.share_keyboard` in this coin.
    pub fn shares_keyboard(&self) -> bool {
        self.world.host.shares_keyboard.get()
    }

    /// What the last cycle played.
    pub fn cues(&self) -> &[Cue] {
        &self.state.cues
    }

    /// The track that is playing.
    pub fn music(&self) -> Option<Music> {
        self.world.host.carried.borrow().music.clone()
    }

    /// Whether the game wants the system's cursor over the view.
    pub fn shows_cursor(&self) -> bool {
        self.world.host.shows_cursor.get()
    }

    /// The device that the game knows the player to be using.
    pub fn device(&self) -> Device {
        self.world.host.carried.borrow().device
    }

    /// The controls that the game wants on a touch screen.
    pub fn touch_controls(&self) -> TouchControls {
        self.world.host.touch_controls()
    }

    /// Whether the last cycle asked what was typed.
    pub fn reads_typing(&self) -> bool {
        self.state.reads_typing
    }

    /// Whether this game may enter a high score.
    pub fn is_ranked(&self) -> bool {
        self.world.host.carried.borrow().ranked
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
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no command line"))]
    pub fn state(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Flyers<'a> {
            frame: u64,
            flyers: &'a World,
        }
        Flyers { frame: self.frame(), flyers: &self.world }
    }

    /// The hash that recordings hold. It covers the flyers, the generator, and all that has been
    /// drawn, played and stored.
    pub fn checksum(&self) -> u64 {
        let carried = self.world.host.carried.borrow();
        let flyers = stir(self.world.checksum(), carried.generator.clone().next_u64());
        if self.world.rules().narrow_checksum {
            flyers
        } else {
            stir(stir(flyers, self.state.shown), carried.store.digest)
        }
    }
}
