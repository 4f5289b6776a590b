//! Where a game's time goes. The clock is read only while profiling, and changes no outcome.

use std::time::Duration;

use super::dispatch::Dispatch;
use crate::api::Kinds;

pub const STEP_NAMES: [&str; 8] = [
    "move",
    "begin_interactions",
    "interact_with",
    "end_interactions",
    "tick",
    "add and remove",
    "draw",
    "collect garbage",
];

/// The time that one handler of one kind took, with all that it called.
#[derive(Clone, Debug)]
pub struct HandlerTime {
    /// The kind of the flyers that it was called for.
    pub kind: String,
    /// Its name.
    pub handler: String,
    /// How often it was called.
    pub calls: u64,
    /// In all.
    pub time: Duration,
}

/// Totals over some cycles.
#[derive(Clone, Debug)]
pub struct Profile {
    /// How many.
    pub cycles: u64,
    /// Each step, in the cycle's order.
    pub steps: Vec<(&'static str, Duration)>,
    /// Slowest first.
    pub handlers: Vec<HandlerTime>,
}

impl Default for Profile {
    fn default() -> Self {
        Self { cycles: 0, steps: STEP_NAMES.map(|name| (name, Duration::ZERO)).into(), handlers: Vec::new() }
    }
}

impl Profile {
    pub(super) fn add_cycle(&mut self, steps: [Duration; STEP_NAMES.len()], dispatch: &Dispatch, kinds: &Kinds) {
        self.cycles += 1;
        self.steps.iter_mut().zip(steps).for_each(|((_, total), time)| *total += time);
        for handler in dispatch.handlers.iter().filter(|handler| handler.timing.get().0 > 0) {
            let ((calls, time), kind) = (handler.timing.take(), &*kinds.all[handler.kind].name);
            match self.handlers.iter_mut().find(|row| row.kind == kind && row.handler == handler.name) {
                Some(row) => (row.calls, row.time) = (row.calls + calls, row.time + time),
                None => {
                    self.handlers.push(HandlerTime { kind: kind.into(), handler: handler.name.clone(), calls, time })
                }
            }
        }
        self.handlers.sort_by_key(|row| std::cmp::Reverse(row.time));
    }
}
