//! The seven steps, for one coin.

mod calls;
mod dispatch;
mod inspect;
mod loading;
mod memory;
mod profile;
mod steps;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Value};

pub use self::calls::SwitchedOff;
use self::dispatch::Dispatch;
pub use self::inspect::FlyerSummary;
pub use self::profile::Profile;
use crate::api::{Cabinet, Coin, Host};
use crate::fleets::{KindId, Meetings};
use crate::model::error::ScriptError;
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::model::sources::Sources;
use crate::model::text::unknown;
use crate::script::{CallMonitor, Failure, Fault, Owner, Slot, plain, report};

/// One Lua state, and the flyers in it.
pub struct World {
    /// What scripts work on.
    pub host: Rc<Host>,
    /// The mistakes met since these were last taken.
    pub errors: RefCell<Vec<ScriptError>>,
    /// The handlers that have run away.
    pub switched_off: RefCell<Vec<SwitchedOff>>,
    /// Where the time goes, while someone is asking.
    pub profile: Option<Profile>,
    dispatch: Dispatch,
    meetings: RefCell<Meetings>,
    /// The residents whose `init` failed, to be added once their file is fixed.
    owed: RefCell<BTreeSet<KindId>>,
    /// The kinds that have been seen with no position.
    placeless: RefCell<BTreeSet<KindId>>,
    /// For each kind, the id of the newest flyer when it was last reloaded.
    reloaded_after: Vec<u64>,
    /// What the camera added to the positions of the flyers that used one, by id.
    cameras: RefCell<Vec<(u64, Vec2)>>,
    /// The instructions of this cycle.
    spent: Cell<i64>,
    /// How often the memory limit has been raised so that other scripts can go on.
    reprieves: Cell<usize>,
    /// Whether a file failed when it was first loaded.
    incomplete: bool,
    cycles: u64,
    fleets: Slot,
    screen: Slot,
    is: Function,
    /// Last, so that the state closes after all that points into it.
    _owner: Owner,
}

impl World {
    /// Loads `sources` into a fresh state with an empty mix. A file that fails is reported and left out.
    pub fn new(
        sources: Sources,
        cabinet: Rc<Cabinet>,
        monitor: Arc<CallMonitor>,
        switched_off: Vec<SwitchedOff>,
    ) -> Self {
        // No script has run and no limit is in force, so only a broken build or machine can fail here.
        let mut world = Self::empty(cabinet, monitor).expect("Lua starts");
        world.switched_off.replace(switched_off);
        world.load(sources);
        world
    }

    /// A world that has the API and no files.
    pub fn empty(cabinet: Rc<Cabinet>, monitor: Arc<CallMonitor>) -> mlua::Result<Self> {
        let owner = Owner::new()?;
        let (host, is) = Host::install(&owner.0, cabinet, monitor)?;
        Ok(Self {
            errors: RefCell::default(),
            switched_off: RefCell::default(),
            profile: None,
            dispatch: Dispatch::default(),
            meetings: RefCell::default(),
            owed: RefCell::default(),
            placeless: RefCell::default(),
            reloaded_after: Vec::new(),
            cameras: RefCell::default(),
            spent: Cell::default(),
            reprieves: Cell::default(),
            incomplete: false,
            cycles: 0,
            fleets: host.vm.hold(&host.fleets)?,
            screen: host.vm.hold(&host.screen)?,
            is,
            host,
            _owner: owner,
        })
    }

    /// Replaces the mix with what `coin` adds and then the residents. If the coin fails, the mix is left empty.
    pub fn seed(&mut self, coin: &Coin) -> Result<(), Box<ScriptError>> {
        self.clear();
        if let Err(error) = self.run_coin(coin) {
            self.clear();
            return Err(error);
        }
        let kinds = self.host.kinds.borrow();
        let mut residents: Vec<_> = kinds.present().filter(|(_, blueprint)| blueprint.resident).collect();
        residents.sort_by_key(|(_, blueprint)| &blueprint.name);
        residents.into_iter().for_each(|(kind, _)| self.add_resident(kind));
        self.apply();
        self.host.vm.collect(true);
        Ok(())
    }

    /// Whether `coin` found nothing to run, which a file that did not load may be the reason for.
    pub fn misses(&self, coin: &Coin) -> bool {
        self.incomplete && coin.name.is_none() && self.host.rules.borrow().manifest.start.is_none()
    }

    fn clear(&self) {
        self.host.mix.borrow_mut().remove_where(|_| true);
        self.host.coin.take();
        self.apply();
    }

    fn run_coin(&self, coin: &Coin) -> Result<(), Box<ScriptError>> {
        let host = &self.host;
        let rules = host.rules.borrow().clone();
        let Some(name) = coin.name.as_ref().or(rules.manifest.start.as_ref()) else { return Ok(()) };
        let missing =
            || ScriptError::in_file("game.lua", unknown("coin", name, rules.coins.keys().map(String::as_str)));
        let function = rules.coins.get(name).ok_or_else(missing)?;
        let site = ScriptError {
            context: Some(format!("in the coin {name}")),
            ..report::at_function(&host.library, function)
        };
        let seed = || {
            let data = coin.data.as_ref().map(|data| plain::from_data(&host.vm, data)).transpose()?;
            host.sandbox().nested(function, (&host.fleets, data)).map(drop)
        };
        let result = host.sandbox().run(&site, limits::CALL_INSTRUCTIONS, seed);
        result.map_err(|failure| Box::new(report::explain(&host.library, &failure, &site)))
    }

    fn add_resident(&self, kind: KindId) {
        let host = &self.host;
        let kinds = host.kinds.borrow();
        let Some(blueprint) = &kinds.all[kind].blueprint else { return };
        let site = match blueprint.handlers.get("init") {
            Some(init) => report::at_function(&host.library, init),
            None => ScriptError::in_file(host.library.sources().label(&blueprint.files[0]), ""),
        };
        let site = ScriptError { context: Some("while adding the resident".into()), ..site };
        let mark = host.vm.newest_serial();
        let add = || match host.add(&blueprint.name, &Value::Nil) {
            Ok(_) => Ok(()),
            Err(Fault::Failed(failure)) => Err(failure),
            Err(Fault::Wrong(message)) => Err(Box::new(Failure { message, ..Failure::default() })),
        };
        self.owed.borrow_mut().remove(&kind);
        if let Err(failure) = host.sandbox().run(&site, limits::CALL_INSTRUCTIONS, add) {
            self.undo_adds_since(mark);
            self.owed.borrow_mut().insert(kind);
            self.errors.borrow_mut().push(report::explain(&host.library, &failure, &site));
        }
    }

    /// Step 6: makes the waiting adds and removes.
    pub fn apply(&self) {
        self.host.mix.borrow_mut().apply(|body| self.host.vm.release(body));
    }

    fn undo_adds_since(&self, mark: u64) {
        self.host.mix.borrow_mut().turn_away_since(mark).into_iter().for_each(|body| self.host.vm.release(body));
    }
}
