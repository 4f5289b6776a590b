//! Which handler each step calls for each kind, worked out once for each load.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::api::{Host, Kinds};
use crate::fleets::{KindId, Rule, Rules};
use crate::model::error::ScriptError;
use crate::script::kinds::MEETING_PREFIX;
use crate::script::vm::{Lua, Slot};
use crate::script::wording;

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
#[derive(Clone)]
pub struct Handler {
    /// Its place in [`Dispatch::handlers`].
    pub number: usize,
    pub kind: KindId,
    pub kind_name: Rc<str>,
    pub name: String,
    /// The kind's blueprint holds it.
    pub function: Slot,
    /// Whether that is `space.drift` itself.
    pub only_drifts: bool,
    /// Whether it has a parameter after `self`, and so may read the flyer that it meets.
    pub names_argument: bool,
    /// Where it is defined, and the call monitor's number for that.
    pub site: ScriptError,
    pub site_number: u32,
}

#[derive(Default)]
pub struct Dispatch {
    pub handlers: Vec<Handler>,
    /// For each step and kind, an index into `handlers`. A step that no kind has a handler for has no entries.
    steps: [Vec<Option<u32>>; 6],
    pub rules: Rules,
    /// What [`Dispatch::while_paused`] gives, once it has been asked.
    paused: OnceCell<Box<Self>>,
}

impl Dispatch {
    pub fn new(lua: &Lua, host: &Host) -> Self {
        let (kinds, sources, mut dispatch) = (host.kinds(), host.modules.sources(), Self::default());
        let count = kinds.all.len();
        let drift =
            host.modules.sandbox.shared(lua).get("space").as_table().and_then(|space| space.get("drift").as_function());
        dispatch.rules =
            Rules { of_kind: vec![Vec::new(); count], lineages: (0..count).map(|kind| kinds.lineage(kind)).collect() };
        for (kind, blueprint) in kinds.present() {
            for (name, function) in blueprint.handlers.iter().filter(|(name, _)| *name != "init") {
                let number = dispatch.handlers.len();
                let rule =
                    |family, entry| Rule { family, handler: number as u32, gap: blueprint.within.get(entry).copied() };
                if let Some(step) = STEP_NAMES.iter().position(|step| step == name) {
                    dispatch.steps[step].resize(count, None);
                    dispatch.steps[step][kind] = Some(number as u32);
                } else if let Some(other) = name.strip_prefix(MEETING_PREFIX) {
                    dispatch.rules.of_kind[kind].extend(kinds.find(other).map(|family| rule(Some(family), other)));
                } else {
                    dispatch.rules.of_kind[kind].push(rule(None, "*"));
                }
                let context = Some(format!("in {name} of {}", blueprint.name));
                let site = ScriptError { context, ..wording::at_function(&sources, lua.held_function(*function)) };
                let (kind_name, site_number) =
                    (kinds.all[kind].name.clone(), host.modules.sandbox.monitor.register(&site));
                let (name, function) = (name.clone(), *function);
                let only_drifts = Some(lua.held_function(function)) == drift;
                let names_argument = lua.held_function(function).parameter(1).is_some();
                dispatch.handlers.push(Handler {
                    number,
                    kind,
                    kind_name,
                    name,
                    function,
                    only_drifts,
                    names_argument,
                    site,
                    site_number,
                });
            }
            dispatch.rules.of_kind[kind].sort_by_key(|rule| rule.family);
        }
        dispatch
    }

    /// These handlers, less those of steps 1 to 5 for every one of `kinds` that a pause stops.
    pub fn while_paused(&self, kinds: &Kinds) -> &Self {
        self.paused.get_or_init(|| {
            let (mut steps, mut of_kind) = (self.steps.clone(), self.rules.of_kind.clone());
            for (kind, _) in kinds.present().filter(|(_, blueprint)| !blueprint.runs_paused) {
                let stopped = steps[..Step::Draw as usize].iter_mut().filter_map(|step| step.get_mut(kind));
                stopped.for_each(|handler| *handler = None);
                of_kind[kind].clear();
            }
            let rules = Rules { of_kind, lineages: self.rules.lineages.clone() };
            Box::new(Self { handlers: self.handlers.clone(), steps, rules, paused: OnceCell::new() })
        })
    }

    /// Whether any kind has a handler for `step`.
    pub fn has(&self, step: Step) -> bool {
        !self.steps[step as usize].is_empty()
    }

    /// The handler of `kind` for `step`.
    #[inline]
    pub fn handler(&self, step: Step, kind: KindId) -> Option<&Handler> {
        Some(&self.handlers[(*self.steps[step as usize].get(kind)?)? as usize])
    }
}
