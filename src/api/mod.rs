//! What scripts can call: one file for each name, around the state that they share.

mod args;
mod carried;
mod color;
mod controls;
mod device;
mod files;
mod fleets;
mod ground;
mod input;
mod kinds;
mod library;
mod map;
mod math;
mod pause;
mod print;
mod screen;
mod shape;
mod sound;
mod space;
mod sprite;
mod store;
mod text_map;
mod vec;
mod vendor;
mod views;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

pub use self::args::{FieldError, circle_of, collider_of};
pub use self::carried::{Carried, Output};
pub use self::controls::Controls;
pub use self::kinds::Kinds;
pub use self::math::generator;
pub use self::screen::Drawing;
pub use self::space::drifted;
pub use self::store::LiveStore;
use crate::fleets::{Mix, Roster};
use crate::model::data::Data;
use crate::model::error::ScriptError;
use crate::model::geometry::Space;
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::script::kinds::{GameDefinition, KindLoader};
use crate::script::modules::Modules;
use crate::script::sandbox::{CallMonitor, Sandbox};
use crate::script::vm::{Lua, Slot, Value, Vm};
use crate::script::wording;

/// A script that makes up a new mistake in every cycle must not fill the memory with warnings.
const MOST_WARNED: usize = 100;

/// A coin, and what it is handed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coin {
    /// `None` is the game's `start`.
    pub name: Option<String>,
    /// Its second argument.
    pub data: Option<Rc<Data>>,
}

/// All that natives work on, for one Lua state. A clone shares nothing that can change, so it is a snapshot.
/// Its parts are in cells because a native may run a script that calls another.
#[derive(Clone)]
pub struct Host {
    /// The files that have run.
    pub modules: Modules,
    /// What makes kinds of them.
    pub kind_loader: KindLoader,
    /// The kinds.
    pub kinds: RefCell<Rc<Kinds>>,
    /// The flyers.
    pub mix: RefCell<Mix<Slot>>,
    /// What goes on to the next coin.
    pub carried: RefCell<Carried>,
    /// What the event under way has put out so far.
    pub output: RefCell<Output>,
    /// The coin that a script has inserted in this cycle.
    pub waiting_coin: RefCell<Option<Coin>>,
    /// What `fleets:pause` has asked for.
    pub pause: RefCell<pause::Pause>,
    /// What `space.look` has been given.
    pub looks: RefCell<views::Looks>,
    /// The state of step 7.
    pub drawing: Drawing,
    /// The editors' maps that scripts have loaded.
    pub maps: map::OpenMaps,
    /// Whether the game wants the system's cursor over the view.
    pub shows_cursor: Cell<bool>,
    /// Whether the game has asked for the keys that players have in common to be the later player's from the start.
    pub shares_keyboard: Cell<bool>,
    /// What decides the touch controls.
    pub touch: RefCell<device::TouchChoice>,
    /// A serial number later than the start of the last call that was refused an add because the mix is full.
    pub crowded_at: Cell<u64>,
    /// The `fleets` that handlers are passed.
    pub fleets: Slot,
    /// The `screen` that `draw` is passed.
    pub screen: Slot,
    settings: RefCell<Rc<Declared>>,
    space: Cell<Space>,
    /// Whether `space.box` has been called. Until then, no time goes on looking for hitboxes.
    has_boxes: Cell<bool>,
    /// For each flyer that has moved among platforms, where they then were. It is made when first needed.
    platform_places: Cell<Option<Slot>>,
    /// What `input.player` gives for each number. Each is made when first needed.
    player_inputs: [Cell<Option<Slot>>; limits::PLAYERS as usize],
    images: RefCell<Rc<sprite::DescribedImages>>,
    /// The tables that `lib.animation` has been given since a file last changed, by name.
    animations: Cell<Option<Slot>>,
    fonts: RefCell<Rc<screen::Fonts>>,
    colors: color::ColorCache,
    /// How many `init`s are running inside one another.
    pub init_depth: Cell<u32>,
    /// What has been warned of, so that each thing is said once.
    warned: RefCell<BTreeSet<String>>,
}

/// What the `game.lua` files and the names of the other files come to.
#[derive(Default)]
struct Declared {
    manifest: Rc<Manifest>,
    coins: BTreeMap<String, Slot>,
    warnings: Vec<ScriptError>,
    sounds: BTreeSet<String>,
}

impl Host {
    /// Gives a new state the whole API.
    pub fn new(lua: &Lua, carried: Carried, monitor: Arc<CallMonitor>) -> Self {
        let sandbox = Sandbox::new(lua, monitor, lua.native(&[], library::note_ignored_change));
        let libraries = [vec::install, math::install, print::install, space::install, input::install, sound::install];
        let more = [store::install, shape::install, sprite::install, files::install, text_map::install, map::install];
        libraries.into_iter().chain(more).for_each(|install| install(lua, &sandbox));
        device::install(lua, &sandbox);
        if !lua.rules().only_file_modules {
            vendor::install(lua, &sandbox);
        }
        Self {
            screen: lua.hold(screen::install(lua, &sandbox)),
            fleets: lua.hold(fleets::install(lua, &sandbox)),
            kind_loader: KindLoader::new(lua, fleets::is(lua)),
            modules: Modules::new(lua, sandbox),
            kinds: RefCell::default(),
            mix: RefCell::new(Mix::new()),
            carried: RefCell::new(carried),
            output: RefCell::default(),
            waiting_coin: RefCell::default(),
            pause: RefCell::default(),
            drawing: Drawing::default(),
            maps: map::OpenMaps::default(),
            shows_cursor: Cell::new(true),
            shares_keyboard: Cell::default(),
            touch: RefCell::default(),
            crowded_at: Cell::default(),
            settings: RefCell::default(),
            space: Cell::new(Manifest::default().space),
            looks: RefCell::default(),
            has_boxes: Cell::default(),
            platform_places: Cell::default(),
            player_inputs: Default::default(),
            images: RefCell::default(),
            animations: Cell::default(),
            fonts: RefCell::default(),
            colors: color::ColorCache::default(),
            init_depth: Cell::default(),
            warned: RefCell::default(),
        }
    }

    /// Visits `vm`, the state that this host was made for, so that scripts can run.
    #[inline]
    pub fn enter<T>(&self, vm: &Vm, work: impl FnOnce(&Lua) -> T) -> T {
        vm.enter(&[self, &self.modules], work)
    }

    /// The mix as it stands, which scripts can go on adding to and removing from.
    pub fn roster(&self) -> Rc<Roster<Slot>> {
        self.mix.borrow().roster().clone()
    }

    /// The kinds as they stand.
    pub fn kinds(&self) -> Rc<Kinds> {
        self.kinds.borrow().clone()
    }

    /// The size of the game.
    #[inline]
    pub fn space(&self) -> Space {
        self.space.get()
    }

    /// Whether any flyer can have a box.
    #[inline]
    pub fn has_boxes(&self) -> bool {
        self.has_boxes.get()
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> Rc<Manifest> {
        self.settings.borrow().manifest.clone()
    }

    /// The `game.lua` files that are in force.
    pub fn definition<'a>(&self, lua: &'a Lua) -> GameDefinition<'a> {
        let settings = self.settings.borrow();
        GameDefinition {
            effects: None,
            most_with_keys: 0,
            manifest: Manifest::clone(&settings.manifest),
            coins: settings.coins.iter().map(|(name, coin)| (name.clone(), lua.held_function(*coin))).collect(),
            warnings: settings.warnings.clone(),
        }
    }

    /// Makes the API follow these `game.lua` files, the player's keys, and the sources as they now are.
    pub fn follow(&self, lua: &Lua, GameDefinition { mut manifest, coins, warnings, .. }: GameDefinition) {
        let Space { width, height, wrap } = manifest.space;
        self.space.set(manifest.space);
        for (name, value) in [("width", whole(width)), ("height", whole(height)), ("wraps", Value::Boolean(wrap))] {
            self.modules.sandbox.set_in_every_space(lua, name, value);
        }
        manifest.rebind(&self.carried.borrow().bindings);
        let coins = coins.into_iter().map(|(name, coin)| (name, lua.hold(coin))).collect();
        let sounds = self.modules.sources().sound_names();
        let old = self.settings.replace(Rc::new(Declared { manifest: Rc::new(manifest), coins, warnings, sounds }));
        old.coins.values().for_each(|coin| lua.release(*coin));
        self.images.take();
        self.animations.take().into_iter().for_each(|tables| lua.release(tables));
        self.fonts.take();
        self.follow_maps();
    }

    /// A remark about the running line, unless there has been one on this `subject`.
    fn remark_once(&self, lua: &Lua, subject: String, message: impl FnOnce() -> String) -> Option<ScriptError> {
        let is_new = self.warned.borrow().len() < MOST_WARNED && self.warned.borrow_mut().insert(subject);
        is_new.then(|| wording::here(lua, &self.modules.sources(), message()))
    }
}

/// An integer where it can be, so that `math.random(space.width)` and `"" .. space.width` read as expected.
fn whole<'a>(number: f64) -> Value<'a> {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Number(number) }
}
