//! The game as one value, and the events that change it.

use std::rc::Rc;
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use crate::api::{Carried, Coin, LiveStore, Output};
use crate::model::cue::Cue;
use crate::model::data::Store;
use crate::model::device::Device;
use crate::model::digest::{stir, stir_bytes};
use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::input::{Edit, Input};
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::model::sources::{Patch, Sources};
use crate::past::Revision;
use crate::script::sandbox::CallMonitor;
use crate::world::{Onlooker, Workspace, World, WorldSnapshot};

/// All that decides a game but its events.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The game and its mods.
    pub sources: Sources,
    /// The rules that they run under.
    pub revision: Revision,
    /// For `math.random`.
    pub seed: u64,
    /// When the game began, in seconds since 1970, if it is played in a window.
    pub began: Option<u64>,
    /// The first coin, if it is not the game's `start`.
    pub coin: Option<String>,
    /// What `store.get` finds at first.
    pub store: Store,
    /// The player's own keys, which `input.keys` shows.
    pub bindings: Bindings,
    /// A later coin to start from. It takes the place of the five fields above.
    pub checkpoint: Option<Checkpoint>,
}

/// Everything that can happen to a game.
#[derive(Clone, Debug)]
pub enum Event {
    /// One cycle runs, and then the coin that it inserted, if any.
    Cycle(Input),
    /// Files have been saved.
    Reload(Patch),
    /// This coin is inserted again.
    Restart,
    /// The game's `start` is inserted.
    Title,
    /// The game has come back here from a later moment, when the store was this. Its high scores stay.
    Rewound(LiveStore),
    /// The player has used a tool, so this game enters no high score.
    Unrank,
    /// The player has chosen other keys.
    Rebind(Rc<Bindings>),
    /// The user has run a line of Lua, so this game enters no high score.
    Edit(Edit),
    /// The player has taken up this device.
    Device(Device),
    /// Another copy of the game has saved, and these are now the tables of high scores.
    Scores(Rc<Store>),
}

/// The events that are to come after a timeline's end, as far as they are known.
pub type EventsAhead = Box<dyn Iterator<Item = Event>>;

/// A running game.
pub struct Simulation {
    pub(super) world: World,
    pub(super) state: State,
    pub(super) workspace: Workspace,
    /// The one player whose view is shown. It is no part of the game, so no snapshot has it.
    pub(super) viewer: Option<u8>,
}

/// A game as it was. It can be put back only into the simulation that it was taken of.
pub struct Snapshot {
    world: WorldSnapshot,
    state: State,
}

/// What a rewind takes back with it from the moment that it leaves.
#[derive(Clone)]
pub(super) struct Present {
    pub latest: Rc<Sources>,
    pub store: LiveStore,
    running: Sources,
    bindings: Rc<Bindings>,
}

/// What a game consists of beside its current [`World`].
#[derive(Clone)]
pub(super) struct State {
    pub frame: u64,
    /// The coin that is running, and the frame at which it went in.
    pub coin: (Coin, u64),
    /// Whether that coin failed, so that a fix should insert it again.
    stalled: bool,
    /// Whether a coin replaces only the mix, as in a test, which lives in the Lua state.
    pub keeps_lua_state: bool,
    /// The files as they were last saved, whether or not they loaded.
    pub latest: Rc<Sources>,
    /// What the running coin was handed, if that and the latest files are all that it takes to insert it again.
    handed: Option<Rc<Carried>>,
    /// The store for the next coin, under rules that forget what a rewound coin sets.
    kept_store: Option<LiveStore>,
    /// What the last cycle drew and played.
    pub display: Arc<DisplayList>,
    pub cues: Vec<Cue>,
    /// A hash of what every cycle so far has drawn and played.
    pub shown: u64,
    /// Whether the last cycle asked what was typed.
    pub reads_typing: bool,
}

impl Simulation {
    /// Loads a game and inserts its first coin.
    pub fn start(setup: &Setup, monitor: Arc<CallMonitor>) -> (Self, Output) {
        let mut simulation = Self::load(setup, monitor);
        let Self { world, state, .. } = &mut simulation;
        let failure = world.seed(&state.coin.0).err();
        state.stalled = failure.is_some() || world.misses(&state.coin.0);
        if let Some(checkpoint) = &setup.checkpoint {
            let carried = world.host.carried.get_mut();
            carried.cues.clone_from(&checkpoint.waiting_cues);
            carried.controls.forget_typing();
        }
        let mut output = world.take_output();
        output.errors.extend(failure.map(|error| *error));
        (simulation, output)
    }

    /// What a game says about itself, unless a file fails to load, which may hide some of that.
    #[cfg(desktop)]
    pub fn manifest_of(sources: Sources, monitor: Arc<CallMonitor>) -> Option<Manifest> {
        let simulation = Self::load(&Setup { sources, ..Setup::default() }, monitor);
        simulation.world.take_output().errors.is_empty().then(|| simulation.manifest().clone())
    }

    /// Loads a game, and leaves its mix empty and its output in the world.
    pub(super) fn load(setup: &Setup, monitor: Arc<CallMonitor>) -> Self {
        let (coin, carried) = setup.checkpoint.as_ref().map_or_else(
            || {
                let carried = Carried::new(setup.seed, setup.began, &setup.store, setup.bindings.clone());
                (Coin { name: setup.coin.clone(), data: None }, carried)
            },
            Checkpoint::handed,
        );
        let (frame, shown) = setup.checkpoint.as_ref().map_or((0, 0), |it| (it.frame, it.shown));
        let latest = Rc::new(setup.sources.clone());
        let world = World::new(setup.revision.rules(), latest.clone(), carried, monitor);
        let state = State {
            frame,
            coin: (coin, frame),
            stalled: false,
            keeps_lua_state: false,
            latest,
            handed: None,
            kept_store: None,
            display: Arc::new(blank_list(None, world.manifest())),
            cues: Vec::new(),
            shown,
            reads_typing: false,
        };
        Self { world, state, workspace: Workspace::default(), viewer: None }
    }

    /// The one way in which a game changes.
    pub fn apply(&mut self, event: &Event) -> Output {
        let mut output = Output::default();
        match event {
            Event::Cycle(input) => self.cycle(input, &mut output),
            Event::Reload(patch) => self.reload(patch, &mut output),
            Event::Restart => self.restart(&mut output),
            Event::Title => self.insert(Coin::default(), true, &mut output),
            Event::Rewound(later) => {
                self.state.kept_store = self.world.rules().forgets_rewound_store.then(|| later.clone());
                let carried = self.world.host.carried.get_mut();
                (carried.rewound, carried.ranked) = (true, false);
                if self.state.kept_store.is_none() {
                    carried.store.take_high_scores(later);
                }
            }
            Event::Unrank => self.world.host.carried.get_mut().ranked = false,
            Event::Rebind(bindings) => self.world.rebind(bindings.clone()),
            Event::Device(device) => self.world.host.carried.get_mut().device = *device,
            Event::Scores(tables) => self.world.host.carried.get_mut().store.take_high_scores(&LiveStore::new(tables)),
            Event::Edit(edit) => {
                self.world.host.carried.get_mut().ranked = false;
                output.answer = Some(self.world.edit(edit));
            }
        }
        output.absorb(self.world.take_output());
        if matches!(event, Event::Cycle(_)) {
            self.state.reads_typing = output.read_typing;
        }
        output
    }

    /// Lets `onlooker` see the events that `work` applies, through any coins. `work` must neither take nor restore a
    /// snapshot. The game goes as it would have, but a call that runs past its budget is stopped at another point.
    pub fn watched<T>(&mut self, onlooker: Rc<dyn Onlooker>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.world.watch(onlooker.clone(), "by the host");
        self.world.watch_successors(onlooker);
        let result = work(self);
        self.world.stop_watching();
        result
    }

    /// A copy of the whole game. It shares with `like` the memory that has not changed.
    pub fn snapshot(&self, like: Option<&Snapshot>) -> Snapshot {
        Snapshot { world: self.world.snapshot(like.map(|like| &like.world)), state: self.state.clone() }
    }

    /// Runs a line of Lua that only looks, and returns its values as text. It is no event, so the game stays ranked.
    #[cfg(desktop)]
    pub fn evaluate(&mut self, line: String) -> Result<String, Box<ScriptError>> {
        let answer = self.world.edit(&Edit { line, flyer: None });
        self.world.take_output();
        answer
    }

    /// Puts the game back as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        (self.world, self.state) = (snapshot.world.restore(), snapshot.state.clone());
    }

    /// What a rewind from here takes back with it.
    pub(super) fn present(&self) -> Present {
        let bindings = self.world.host.carried.borrow().bindings.clone();
        Present { latest: self.state.latest.clone(), store: self.store(), running: self.sources().clone(), bindings }
    }

    /// The events that give a game which has gone back to here what it had in the `present`.
    pub(super) fn events_to_reach(&self, Present { latest, store, running, bindings }: Present) -> Vec<Event> {
        let mut events = Vec::new();
        if *self.sources() != running || self.state.latest != latest || self.world.rules().rewind_always_reloads {
            // First the versions that are running, so that a file that is broken now keeps its last good one.
            let patches = [self.state.latest.patch_to(&running), running.patch_to(&latest)];
            events.extend(patches.into_iter().filter(|patch| !patch.is_empty()).map(Event::Reload));
        }
        events.extend((bindings != self.world.host.carried.borrow().bindings).then_some(Event::Rebind(bindings)));
        events.push(Event::Rewound(store));
        events
    }

    /// What the game can be started again from, just after an event that inserted a coin. It holds what was typed only
    /// if that event has `read_typing`.
    pub(super) fn checkpoint(&self, read_typing: bool) -> Option<Checkpoint> {
        let mut handed = Carried::clone(self.state.handed.as_ref()?);
        if !read_typing {
            handed.controls.forget_typing();
        }
        Some(Checkpoint::new(&self.state, handed, self.world.host.carried.borrow().cues.clone()))
    }

    /// Runs step 7 alone, and returns what it drew and its mistakes. That changes the game, so restore it afterwards.
    pub(super) fn draw_again(&mut self) -> (DisplayList, Vec<ScriptError>) {
        let drawn = self.world.draw(blank_list(None, self.manifest()));
        (drawn.seen_by(self.viewer).clone(), self.world.take_output().errors)
    }

    fn cycle(&mut self, input: &Input, output: &mut Output) {
        let Self { world, state, workspace, .. } = self;
        state.frame += 1;
        world.host.carried.get_mut().controls.advance(input);
        let spare = Arc::get_mut(&mut state.display).map(|list| std::mem::replace(list, DisplayList::new([1.0; 2])));
        state.display = Arc::new(world.cycle(blank_list(spare, world.manifest()), workspace));
        self.insert_waiting_coin(output);
        // Text that lasted to the next event would have to be recorded though the cycle did not read it. A test looks
        // at it after the cycle, and is not recorded.
        if !self.world.rules().typing_outlasts_its_cycle && !self.state.keeps_lua_state {
            self.world.host.carried.get_mut().controls.forget_typing();
        }
        let (state, carried) = (&mut self.state, self.world.host.carried.get_mut());
        state.cues = std::mem::take(&mut carried.cues);
        state.shown = stir(state.shown, state.display.checksum());
        for Cue { name, pan, volume, pitch, sustain } in &state.cues {
            let numbers = [pan.to_bits(), volume.to_bits(), pitch.to_bits(), u32::from(*sustain)].map(u64::from);
            state.shown = numbers.into_iter().fold(stir_bytes(state.shown, name.as_bytes()), stir);
        }
        if let Some(music) = &carried.music {
            state.shown = stir(stir_bytes(state.shown, music.name.as_bytes()), music.volume.to_bits().into());
            if music.intensity < 1.0 {
                state.shown = stir(state.shown, music.intensity.to_bits().into());
            }
        }
    }

    pub(super) fn insert_waiting_coin(&mut self, output: &mut Output) {
        if let Some(coin) = self.world.host.waiting_coin.take() {
            // A coin with data goes on with the same game, such as its next level.
            let ranked = coin.data.is_none() || self.is_ranked();
            self.insert(coin, ranked, output);
        }
    }

    fn restart(&mut self, output: &mut Output) {
        let coin = self.state.coin.0.clone();
        let ranked = coin.data.is_none();
        self.insert(coin, ranked, output);
    }

    /// If the coin fails, the old world goes on, unless that had failed too.
    fn insert(&mut self, coin: Coin, ranked: bool, output: &mut Output) {
        output.absorb(self.world.take_output());
        let before = self.world.host.carried.get_mut().clone();
        let carried = Carried { store: self.store(), rewound: false, ranked, ..before.clone() };
        let is_plain = *self.sources() == *self.state.latest && self.world.switched_off_count() == 0;
        let handed = is_plain.then(|| Rc::new(carried.clone()));
        let mut fresh = None;
        let world = if self.state.keeps_lua_state {
            *self.world.host.carried.get_mut() = carried;
            &mut self.world
        } else {
            fresh.insert(self.world.successor(carried))
        };
        let failure = world.seed(&coin).err();
        output.absorb(world.take_output());
        if failure.is_none() || self.state.stalled {
            self.state.stalled = failure.is_some() || world.misses(&coin);
            (self.state.coin, self.state.kept_store, output.new_coin) = ((coin, self.state.frame), None, true);
            self.state.handed = handed;
            fresh.into_iter().for_each(|fresh| self.world = fresh);
        } else {
            *self.world.host.carried.get_mut() = before;
        }
        output.errors.extend(failure.map(|error| *error));
    }

    fn reload(&mut self, patch: &Patch, output: &mut Output) {
        let latest = Rc::new(self.state.latest.patched(patch));
        let touched = self.state.latest.changes(&latest);
        if touched.is_empty() {
            return;
        }
        self.state.latest = latest.clone();
        let mut applied = self.world.reload(&latest, &touched);
        if self.state.stalled && !applied.is_empty() {
            self.restart(output);
        } else if self.sources().changes(&latest).is_disjoint(&touched) {
            // Undoing a mistake brings back the version that is running, and is a fix all the same.
            applied.extend(touched);
        }
        if self.state.frame == 0 {
            self.state.display = Arc::new(blank_list(None, self.manifest()));
        }
        output.reloaded = applied.iter().map(|file| latest.label(file)).collect();
    }

    /// The store that the next coin gets and that is saved.
    pub(super) fn store(&self) -> LiveStore {
        self.state.kept_store.clone().unwrap_or_else(|| self.world.host.carried.borrow().store.clone())
    }
}

impl Snapshot {
    /// About how many bytes it keeps alive that `other` does not.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        let size =
            |(_, view): (_, &DisplayList)| size_of_val(view.items.as_slice()) + size_of_val(view.points.as_slice());
        let drawn: usize = self.state.display.each_view().into_iter().map(size).sum();
        self.world.size_beyond(other.map(|other| &other.world)) + drawn
    }
}

/// An empty view as the game describes it, in the memory of `spare` if there is one.
fn blank_list(spare: Option<DisplayList>, manifest: &Manifest) -> DisplayList {
    let mut list = spare.unwrap_or_else(|| DisplayList::new([1.0; 2]));
    list.clear();
    list.size = [manifest.space.width as f32, manifest.space.height as f32];
    (list.wrap, list.pixel_art, list.background) = (manifest.space.wrap, manifest.pixel_art, manifest.background);
    list
}
