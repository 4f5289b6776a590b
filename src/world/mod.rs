//! One coin's flyers, and the seven steps that they go through.

mod call_stack;
mod calls;
mod code_lines;
mod coins;
mod console;
#[cfg(desktop)]
mod coverage;
mod cycle;
mod dispatch;
mod inspect;
mod line_watch;
mod loading;
mod memory;
mod onlooker;
mod prefetch;
mod profile;
mod readable;
mod steps;
mod trace;
mod variables;
mod witness;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use self::calls::{Account, SwitchedOff};
pub use self::code_lines::lines_with_code;
#[cfg(desktop)]
pub use self::coverage::Coverage;
use self::dispatch::Dispatch;
pub use self::inspect::FlyerSummary;
pub use self::line_watch::{LineWatch, Sighting};
pub use self::onlooker::{CallStart, Onlooker};
pub use self::profile::Profile;
pub use self::readable::is_name;
pub use self::trace::{Step, Trace, TraceMaker};
pub use self::variables::Variable;
pub use self::witness::{Subject, Testimony, Witness};
use crate::api::{Carried, Host, Output};
use crate::fleets::{Batch, KindId, Meetings};
use crate::model::camera::Camera;
use crate::model::error::ScriptError;
use crate::model::geometry::Circle;
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::model::rules::Rules;
use crate::model::sources::Sources;
use crate::script::sandbox::CallMonitor;
use crate::script::vm::{Budget, Lua, Slot, Vm, VmSnapshot};

/// About what the host itself keeps for each flyer: its slot, and its place in the roster.
const HOST_BYTES_A_FLYER: usize = 64;

/// One Lua state, and the flyers in it.
pub struct World {
    vm: Vm,
    /// What scripts work on.
    pub host: Host,
    bookkeeping: Bookkeeping,
    /// Copies of what lives in the host's cells, so that they can be lent out.
    manifest: Rc<Manifest>,
    sources: Rc<Sources>,
}

/// A world as it was.
pub struct WorldSnapshot {
    vm: VmSnapshot,
    host: Host,
    bookkeeping: Bookkeeping,
}

/// What the world remembers beside the [`Host`], and scripts never touch.
#[derive(Clone, Default)]
struct Bookkeeping {
    dispatch: Rc<Dispatch>,
    /// For each of the dispatch's handlers.
    accounts: Vec<Account>,
    /// What this cycle has used.
    spent: Budget,
    /// The handlers that have run away.
    switched_off: Vec<SwitchedOff>,
    /// The residents whose `init` failed, to be added once their file is fixed.
    owed: BTreeSet<KindId>,
    /// The kinds that have been seen with no position.
    placeless: BTreeSet<KindId>,
    /// For each kind, the id of the newest flyer when it was last reloaded.
    reloaded_after: Vec<u64>,
    /// What the camera added to the positions of the flyers that used one, by id.
    cameras: Vec<(u64, Camera)>,
    /// How often the memory limit has been raised so that other scripts can go on.
    reprieves: usize,
    /// Whether a file failed when it was first loaded.
    incomplete: bool,
    cycles: u64,
    /// The globals of the console, once it has been used.
    console: Option<Slot>,
    /// Who is watching this world, and who will watch those of later coins.
    onlooker: Option<Rc<dyn Onlooker>>,
    next_onlooker: Option<Rc<dyn Onlooker>>,
}

/// What a cycle works with but does not depend on, so that no snapshot needs it.
#[derive(Default)]
pub struct Workspace {
    meetings: Meetings,
    batch: Batch,
    /// By place in the roster, the circles of the flyers that step 1 has moved with no call of Lua.
    drifted: Vec<Option<Circle>>,
    /// Where the time goes, while someone is asking.
    pub profile: Option<Profile>,
    /// Whether this cycle is a guess that nobody will see, and so need not be drawn.
    pub is_unseen: bool,
    /// Whether drawing has ever taken a random number. A guess that left it out would then go astray, and flicker.
    draws_at_random: bool,
}

/// A world while its scripts can run.
struct Runner<'a> {
    lua: &'a Lua,
    host: &'a Host,
    bookkeeping: &'a mut Bookkeeping,
    profile: Option<&'a mut Profile>,
    /// Whether it has called a handler.
    has_called: bool,
    /// The latest kind that it has reported a field of.
    blamed: Cell<Option<KindId>>,
}

impl World {
    /// Loads `sources` into a fresh state with an empty mix. A file that fails is reported and left out.
    pub fn new(rules: Rules, sources: Rc<Sources>, carried: Carried, monitor: Arc<CallMonitor>) -> Self {
        Self::load(rules, sources, carried, Bookkeeping::default(), monitor)
    }

    fn load(
        rules: Rules,
        sources: Rc<Sources>,
        carried: Carried,
        bookkeeping: Bookkeeping,
        monitor: Arc<CallMonitor>,
    ) -> Self {
        let vm = Vm::new(rules);
        let host = vm.enter(&[], |lua| Host::new(lua, carried, monitor));
        vm.enter(&[], Lua::begin_scripts);
        let mut world = Self::of(vm, host, bookkeeping);
        world.run(None, |runner| {
            runner.tell_onlooker(|| ("as the scripts were loaded".into(), None));
            runner.load(sources);
        });
        world
    }

    fn of(vm: Vm, host: Host, bookkeeping: Bookkeeping) -> Self {
        Self { manifest: host.manifest(), sources: host.modules.sources(), vm, host, bookkeeping }
    }

    /// A fresh world for the next coin. It has this one's files, and the same handlers are switched off.
    pub fn successor(&self, carried: Carried) -> Self {
        let monitor = self.host.modules.sandbox.monitor.clone();
        let Bookkeeping { switched_off, next_onlooker, .. } = self.bookkeeping.clone();
        let bookkeeping =
            Bookkeeping { switched_off, onlooker: next_onlooker.clone(), next_onlooker, ..Default::default() };
        Self::load(*self.rules(), self.sources.clone(), carried, bookkeeping, monitor)
    }

    fn run<T>(&mut self, profile: Option<&mut Profile>, work: impl FnOnce(&mut Runner) -> T) -> T {
        let Self { vm, host, bookkeeping, .. } = self;
        let result = host.enter(vm, |lua| {
            work(&mut Runner { lua, host, bookkeeping, profile, has_called: false, blamed: Cell::new(None) })
        });
        (self.manifest, self.sources) = (self.host.manifest(), self.host.modules.sources());
        result
    }

    /// The rules that it runs under.
    pub fn rules(&self) -> &Rules {
        self.vm.rules()
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The files as they are running.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// How many handlers have run away and been switched off.
    pub fn switched_off_count(&self) -> usize {
        self.bookkeeping.switched_off.len()
    }

    /// Makes `input.keys` and the manifest follow the player's new keys.
    pub fn rebind(&mut self, bindings: Rc<Bindings>) {
        self.host.carried.get_mut().bindings = bindings;
        self.run(None, |Runner { lua, host, .. }| host.follow(lua, host.definition(lua)));
    }

    /// Visits its Lua state between events.
    pub fn enter<T>(&self, work: impl FnOnce(&Lua) -> T) -> T {
        self.host.enter(&self.vm, work)
    }

    /// Collects garbage in a visit of its own, so that nothing that the host has had in hand is kept.
    fn collect(&self, all: bool) {
        self.enter(|lua| lua.collect(all));
    }

    /// Makes the waiting adds and removes, as step 6 does.
    #[cfg(desktop)]
    pub fn apply_changes(&mut self) {
        self.run(None, |runner| runner.apply_changes());
    }

    /// What has been put out since this was last called.
    pub fn take_output(&self) -> Output {
        let mut output = self.host.output.take();
        output.stray_globals = self.host.modules.stray_globals.take();
        output
    }

    /// A copy that can be put back. It shares with `like` the memory that has not changed.
    pub fn snapshot(&self, like: Option<&WorldSnapshot>) -> WorldSnapshot {
        let vm = self.vm.snapshot(like.map(|like| &like.vm));
        WorldSnapshot { vm, host: self.host.clone(), bookkeeping: self.bookkeeping.clone() }
    }

    /// The bytes that a snapshot would have to look at.
    pub fn size(&self) -> usize {
        self.vm.size()
    }
}

impl WorldSnapshot {
    /// The world as it was. The one that it was taken of has the same Lua state, and must not be used again.
    pub fn restore(&self) -> World {
        World::of(self.vm.restore(), self.host.clone(), self.bookkeeping.clone())
    }

    /// About how many bytes it keeps alive that `other` does not.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        let flyers = self.host.mix.borrow().population() * HOST_BYTES_A_FLYER;
        self.vm.size_beyond(other.map(|other| &other.vm)) + flyers
    }
}

impl Runner<'_> {
    /// Step 6.
    fn apply_changes(&self) {
        self.host.mix.borrow_mut().apply(|body| self.lua.release(body));
    }

    fn undo_adds_since(&self, mark: u64) {
        self.host.mix.borrow_mut().turn_away_since(mark).into_iter().for_each(|body| self.lua.release(body));
    }

    fn report(&self, error: ScriptError) {
        self.host.output.borrow_mut().errors.push(error);
    }
}
