//! What scripts can call: one file for each name, around the state that they share.

mod args;
mod cabinet;
mod fleets;
mod input;
mod kinds;
mod math;
mod print;
mod screen;
mod shape;
mod sound;
mod space;
mod sprite;
mod store;
mod vec;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

pub use self::args::circle_of;
pub use self::cabinet::{Cabinet, Carried};
pub use self::kinds::Kinds;
pub use self::math::generator;
pub use self::screen::Pen;
use crate::fleets::{Mix, Roster};
use crate::model::data::Data;
use crate::model::geometry::Space;
use crate::model::manifest::Manifest;
use crate::script::{CallMonitor, Library, Rules, Sandbox, Slot, Vm};

/// A coin, and what it is handed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coin {
    /// `None` is the game's `start`.
    pub name: Option<String>,
    /// Its second argument.
    pub data: Option<Data>,
}

/// What the API works on, for one Lua state.
pub struct Host {
    /// The state.
    pub vm: Vm,
    /// The files that have run in it.
    pub library: Rc<Library>,
    /// What outlives it.
    pub cabinet: Rc<Cabinet>,
    /// The merged `game.lua` files.
    pub rules: RefCell<Rules>,
    /// The kinds.
    pub kinds: RefCell<Kinds>,
    /// The flyers.
    pub mix: RefCell<Mix<Slot>>,
    /// The coin that a script has inserted in this cycle.
    pub coin: RefCell<Option<Coin>>,
    /// The state of the running `draw`.
    pub pen: Pen,
    /// A serial number later than the start of the last call that was refused an add because the mix is full.
    pub crowded_at: Cell<u64>,
    /// The `fleets` that handlers are passed.
    pub fleets: Table,
    /// The `screen` that `draw` is passed.
    pub screen: Table,
    space: Cell<Space>,
    sounds: RefCell<BTreeSet<String>>,
    pictures: RefCell<sprite::Pictures>,
    init_depth: Cell<u32>,
    /// The unknown kinds that have been warned about.
    absent_kinds: RefCell<BTreeSet<String>>,
}

impl Host {
    /// Gives a new state the whole API. Also returns every flyer's `is`.
    pub fn install(vm: &Vm, cabinet: Rc<Cabinet>, monitor: Arc<CallMonitor>) -> mlua::Result<(Rc<Self>, Function)> {
        let host = Rc::new(Self {
            vm: vm.clone(),
            library: Library::new(Rc::new(Sandbox::new(vm.clone(), monitor)?))?,
            cabinet,
            rules: RefCell::default(),
            kinds: RefCell::default(),
            mix: RefCell::new(Mix::new()),
            coin: RefCell::default(),
            pen: Pen::default(),
            crowded_at: Cell::default(),
            fleets: vm.lua().create_table()?,
            screen: vm.lua().create_table()?,
            space: Cell::new(Manifest::default().space),
            sounds: RefCell::default(),
            pictures: RefCell::default(),
            init_depth: Cell::default(),
            absent_kinds: RefCell::default(),
        });
        let modules = [vec::install, math::install, print::install, space::install, input::install, sound::install];
        let objects = [store::install, shape::install, sprite::install, screen::install, fleets::install];
        modules.into_iter().chain(objects).try_for_each(|install| install(&host))?;
        let is = fleets::is(&host)?;
        Ok((host, is))
    }

    /// The language.
    pub fn sandbox(&self) -> &Sandbox {
        &self.library.sandbox
    }

    /// The mix as it stands, which scripts can go on adding to and removing from.
    pub fn roster(&self) -> Rc<Roster<Slot>> {
        self.mix.borrow().roster().clone()
    }

    /// The size of the game.
    pub fn space(&self) -> Space {
        self.space.get()
    }

    /// Makes the API follow `rules` and the library's sources.
    pub fn follow(&self, mut rules: Rules) -> mlua::Result<()> {
        let Space { width, height, wrap } = rules.manifest.space;
        self.space.set(rules.manifest.space);
        for (name, value) in [("width", whole(width)), ("height", whole(height)), ("wraps", Value::Boolean(wrap))] {
            self.sandbox().set_in_every_space(name, value)?;
        }
        for (action, keys) in &mut rules.manifest.keys {
            if let Some(own) = self.cabinet.bindings.get(action) {
                keys.clone_from(own);
            }
        }
        self.rules.replace(rules);
        self.sounds.replace(self.library.sources().sound_names());
        self.pictures.take();
        Ok(())
    }

    /// Adds a library to every file's globals, and returns it.
    fn library(&self, name: &str) -> mlua::Result<Table> {
        let library = self.vm.lua().create_table()?;
        self.sandbox().shared.raw_set(name, &library).map(|()| library)
    }

    /// A metatable that scripts can neither read nor replace.
    fn locked(&self, name: &str) -> mlua::Result<Table> {
        self.vm.lua().create_table_from([("__name", name), ("__metatable", name)])
    }

    /// Makes `object` an unchangeable front for the methods that the caller puts in the returned table.
    fn methods_of(&self, object: &Table, name: &'static str) -> mlua::Result<Table> {
        let (methods, metatable) = (self.vm.lua().create_table()?, self.locked(name)?);
        metatable.raw_set("__index", &methods)?;
        metatable.raw_set("__newindex", self.vm.native(move |_| Err(format!("{name} cannot be changed")))?)?;
        object.set_metatable(Some(metatable))?;
        self.sandbox().teach(name, &methods);
        Ok(methods)
    }
}

/// An integer where it can be, so that `math.random(space.width)` and `"" .. space.width` read as expected.
fn whole(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Number(number) }
}
