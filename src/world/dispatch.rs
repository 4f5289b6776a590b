//! Which handler each step calls for each kind, worked out once for each load.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::api::Host;
use crate::fleets::{KindId, Rule};
use crate::model::error::ScriptError;
use crate::script::{Blueprint, MEETING_PREFIX, Slot, report};

/// The handlers that are called once for each flyer.
#[derive(Clone, Copy)]
pub enum Step {
    Move,
    Begin,
    End,
    Tick,
    Draw,
    Reloaded,
}

const STEP_NAMES: [&str; 6] = ["move", "begin_interactions", "end_interactions", "tick", "draw", "reloaded"];

/// One function, as one kind uses it.
pub struct Handler {
    pub kind: KindId,
    pub name: String,
    pub function: Slot,
    /// Where it is defined, and its number with the monitor.
    pub site: ScriptError,
    pub beat: u32,
    pub off: Cell<bool>,
    /// Its instructions in this cycle.
    pub spent: Cell<i64>,
    /// Its calls and their time, while profiling.
    pub timing: Cell<(u64, Duration)>,
    /// Its latest failures in words, since one that repeats for every flyer in every cycle must stay cheap.
    pub explained: RefCell<Vec<(String, ScriptError)>>,
}

#[derive(Default)]
pub struct Dispatch {
    pub handlers: Vec<Handler>,
    /// For each step and kind, an index into `handlers`.
    steps: [Vec<Option<u32>>; 6],
    /// For each kind, whom it meets.
    pub rules: Vec<Vec<Rule>>,
}

impl Dispatch {
    pub fn new(host: &Host) -> mlua::Result<Self> {
        let kinds = host.kinds.borrow();
        let count = kinds.all.len();
        let steps = STEP_NAMES.map(|_| vec![None; count]);
        let mut dispatch = Self { handlers: Vec::new(), steps, rules: vec![Vec::new(); count] };
        for (kind, blueprint) in kinds.present() {
            let first = dispatch.handlers.len();
            for (name, function) in blueprint.handlers.iter().filter(|(name, _)| *name != "init") {
                let context = Some(format!("in {name} of {}", blueprint.name));
                let site = ScriptError { context, ..report::at_function(&host.library, function) };
                let (function, beat) = (host.vm.hold(function)?, host.sandbox().monitor.register(&site));
                let (off, spent, timing, explained) = Default::default();
                dispatch.handlers.push(Handler {
                    kind,
                    name: name.clone(),
                    function,
                    site,
                    beat,
                    off,
                    spent,
                    timing,
                    explained,
                });
            }
            let own = &dispatch.handlers[first..];
            let find =
                |name: &str| own.iter().position(|handler| handler.name == name).map(|index| (first + index) as u32);
            for (step, name) in dispatch.steps.iter_mut().zip(STEP_NAMES) {
                step[kind] = find(name);
            }
            let rule = |(other, theirs): (KindId, &Blueprint)| {
                let named = theirs
                    .lineage
                    .iter()
                    .find_map(|name| Some((find(&format!("{MEETING_PREFIX}{name}"))?, name.as_str())));
                let (handler, entry) = named.or_else(|| Some((find("interact_with")?, "*")))?;
                Some(Rule { other, handler, gap: blueprint.within.get(entry).copied() })
            };
            dispatch.rules[kind] = kinds.present().filter_map(rule).collect();
        }
        Ok(dispatch)
    }

    /// The handler of `kind` for `step`, unless it has none or it is switched off.
    #[inline]
    pub fn handler(&self, step: Step, kind: KindId) -> Option<&Handler> {
        self.steps[step as usize][kind].map(|index| &self.handlers[index as usize]).filter(|handler| !handler.off.get())
    }
}
