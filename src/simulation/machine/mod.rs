//! One world after another, with what goes on between them.

mod views;

use std::rc::Rc;
use std::sync::Arc;

use crate::api::{Cabinet, Carried, Coin, generator};
use crate::model::cue::Cue;
use crate::model::data::Store;
use crate::model::display::DisplayList;
use crate::model::error::ErrorLog;
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::model::sources::Sources;
use crate::script::CallMonitor;
use crate::world::{SwitchedOff, World};

/// All that decides a game but the input.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The game and its mods.
    pub sources: Sources,
    /// For `math.random`.
    pub seed: u64,
    /// The first coin, if it is not the game's `start`.
    pub coin: Option<String>,
    /// What `store.get` finds at first.
    pub store: Store,
    /// The player's own keys, which `input.keys` shows.
    pub bindings: Bindings,
}

/// The moment at which a coin went in, from which its game can be run again.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub frame: u64,
    coin: Coin,
    carried: Carried,
    /// The last versions of the files that loaded.
    running: Sources,
    latest: Sources,
    switched_off: Vec<SwitchedOff>,
}

/// A running game.
pub struct Simulation {
    pub(super) world: World,
    pub(super) checkpoint: Rc<Checkpoint>,
    /// Whether a coin replaces only the mix, as in a test, which lives in the Lua state.
    pub(super) keeps_state: bool,
    cabinet: Rc<Cabinet>,
    monitor: Arc<CallMonitor>,
    frame: u64,
    /// The files as they were last saved, whether or not they loaded.
    latest: Sources,
    /// Whether the first coin failed, so that a fix should insert it again.
    stalled: bool,
    /// While this coin is rewound, the store as it really is.
    kept: Option<Store>,
    errors: ErrorLog,
    // Copies of what lives in the world's cells, so that they can be lent out.
    running: Rc<Sources>,
    manifest: Manifest,
    display: DisplayList,
    cues: Vec<Cue>,
}

impl Simulation {
    /// Loads a game and inserts its first coin. Whatever fails is in [`Simulation::errors`].
    pub fn start(setup: Setup, monitor: Arc<CallMonitor>) -> Self {
        let mut simulation = Self::load(setup, monitor);
        simulation.seed_first();
        simulation
    }

    /// What a game says about itself, unless a file fails to load, which may hide some of that.
    pub fn manifest_of(sources: Sources, monitor: Arc<CallMonitor>) -> Option<Manifest> {
        let simulation = Self::load(Setup { sources, ..Setup::default() }, monitor);
        (simulation.errors.counted().count() == 0).then_some(simulation.manifest)
    }

    /// Loads a game, and leaves its mix empty.
    pub(super) fn load(Setup { sources, seed, coin, store, bindings }: Setup, monitor: Arc<CallMonitor>) -> Self {
        let checkpoint = Checkpoint {
            frame: 0,
            coin: Coin { name: coin, data: None },
            carried: Carried { generator: generator(seed), controls: Default::default(), store },
            running: sources.clone(),
            latest: sources,
            switched_off: Vec::new(),
        };
        Self::load_at(Rc::new(checkpoint), bindings, monitor)
    }

    fn load_at(checkpoint: Rc<Checkpoint>, bindings: Bindings, monitor: Arc<CallMonitor>) -> Self {
        let Checkpoint { frame, carried, running, latest, switched_off, .. } = Checkpoint::clone(&checkpoint);
        let cabinet = Rc::new(Cabinet::new(carried, bindings));
        let world = World::new(running, cabinet.clone(), monitor.clone(), switched_off);
        let (errors, running, manifest, cues) = Default::default();
        let (keeps_state, stalled, kept, display) = (false, false, None, DisplayList::new([1.0, 1.0]));
        let mut simulation = Self {
            world,
            checkpoint,
            keeps_state,
            cabinet,
            monitor,
            frame,
            latest,
            stalled,
            kept,
            errors,
            running,
            manifest,
            display,
            cues,
        };
        simulation.follow_world();
        simulation
    }

    fn seed_first(&mut self) {
        let result = self.world.seed(&self.checkpoint.coin);
        self.stalled = result.is_err() || self.world.misses(&self.checkpoint.coin);
        self.world.errors.get_mut().extend(result.err().map(|error| *error));
        self.follow_world();
    }

    /// A second simulation, as this one was when its coin went in.
    pub(super) fn at_its_coin(&self) -> Self {
        let mut simulation =
            Self::load_at(self.checkpoint.clone(), self.cabinet.bindings.clone(), self.monitor.clone());
        simulation.seed_first();
        simulation
    }

    /// Takes the place of `present`, whose past this is, once it has taken on the present's files.
    pub(super) fn succeed(&mut self, present: &mut Self) {
        self.mark_rewound();
        self.kept = Some(present.real_store());
        self.world.profile = present.world.profile.take();
        self.cabinet.stored.set(present.cabinet.stored.get());
        self.cabinet.warnings.swap(&present.cabinet.warnings);
        self.errors = ErrorLog::default();
        self.cues.clear();
        self.take_printed();
    }

    pub(super) fn mark_rewound(&mut self) {
        self.kept = Some(self.real_store());
        self.cabinet.rewound.set(true);
    }

    /// Runs one cycle, and then the coin that it inserted, if any.
    pub fn cycle(&mut self, input: &Input) {
        self.frame += 1;
        self.cabinet.carried.borrow_mut().controls.advance(input);
        self.cabinet.display.borrow_mut().clear();
        self.world.cycle();
        std::mem::swap(&mut self.display, &mut self.cabinet.display.borrow_mut());
        self.frame_display();
        self.take_errors();
        if let Some(coin) = self.world.host.coin.take() {
            self.insert(coin);
        }
        self.cues = self.cabinet.cues.take();
    }

    /// Inserts this coin again.
    pub fn restart(&mut self) {
        self.errors.forget_told();
        self.insert(self.checkpoint.coin.clone());
    }

    pub(super) fn insert(&mut self, coin: Coin) {
        let before = self.cabinet.carried.borrow().clone();
        let carried = Carried { store: self.real_store(), ..before.clone() };
        let was_rewound = self.cabinet.rewound.replace(false);
        self.cabinet.carried.replace(carried.clone());
        let (running, switched_off) = (Sources::clone(&self.running), self.world.switched_off.borrow().clone());
        let checkpoint =
            Checkpoint { frame: self.frame, coin, carried, running, latest: self.latest.clone(), switched_off };
        let new_world = || {
            World::new(
                checkpoint.running.clone(),
                self.cabinet.clone(),
                self.monitor.clone(),
                checkpoint.switched_off.clone(),
            )
        };
        let mut fresh = (!self.keeps_state).then(new_world);
        let world = fresh.as_mut().unwrap_or(&mut self.world);
        let failure = world.seed(&checkpoint.coin).err();
        world.errors.take().into_iter().for_each(|error| self.errors.push(error));
        if failure.is_none() || self.stalled {
            if let Some(mut fresh) = fresh {
                fresh.profile = self.world.profile.take();
                self.world = fresh;
            }
            self.stalled = failure.is_some() || self.world.misses(&checkpoint.coin);
            (self.checkpoint, self.kept) = (Rc::new(checkpoint), None);
        } else {
            self.cabinet.carried.replace(before);
            self.cabinet.rewound.set(was_rewound);
        }
        failure.into_iter().for_each(|error| self.errors.push(*error));
        self.follow_world();
    }

    /// Takes on the files as they now are, and returns what messages call those that took effect.
    pub fn reload(&mut self, sources: Sources) -> Vec<String> {
        let touched = self.latest.changes(&sources);
        if touched.is_empty() {
            return Vec::new();
        }
        self.latest = sources;
        self.errors.forget_told();
        let mut applied = self.world.reload(&self.latest, &touched);
        self.follow_world();
        if self.stalled && !applied.is_empty() {
            self.restart();
        } else if self.running.changes(&self.latest).is_disjoint(&touched) {
            // Undoing a mistake brings back the version that is running, and is a fix all the same.
            applied = applied.union(&touched).cloned().collect();
        }
        applied.iter().map(|file| self.latest.label(file)).collect()
    }

    fn follow_world(&mut self) {
        self.running = self.world.host.library.sources();
        self.manifest = self.world.host.rules.borrow().manifest.clone();
        if self.frame == 0 {
            self.frame_display();
        }
        self.take_errors();
    }

    fn frame_display(&mut self) {
        let Manifest { space, background, .. } = self.manifest;
        self.display.size = [space.width as f32, space.height as f32];
        (self.display.wrap, self.display.background) = (space.wrap, background);
    }

    fn take_errors(&mut self) {
        self.world.errors.get_mut().drain(..).for_each(|error| self.errors.push(error));
    }

    fn real_store(&self) -> Store {
        self.kept.clone().unwrap_or_else(|| self.cabinet.carried.borrow().store.clone())
    }

    /// The store, if it may have changed since this was last called. What a rewound coin sets is left out.
    pub fn take_store(&mut self) -> Option<Store> {
        self.cabinet.stored.take().then(|| self.real_store())
    }
}
