//! Where a game's time goes. The clock is read only while profiling, and changes no outcome.

use std::time::{Duration, Instant};

use super::Runner;
use super::dispatch::{Dispatch, Handler};

const STEP_NAMES: [&str; 8] = [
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
    /// The calls and the time of each handler in the cycle under way, by its number.
    this_cycle: Vec<(u64, Duration)>,
    /// When the last step of the cycle under way ended.
    step_ended: Option<Instant>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            cycles: 0,
            steps: STEP_NAMES.map(|name| (name, Duration::ZERO)).into(),
            handlers: Vec::new(),
            this_cycle: Vec::new(),
            step_ended: None,
        }
    }
}

impl Runner<'_> {
    /// Runs the step with this `number`, and times it if there is a profile.
    pub(super) fn step<T>(&mut self, number: usize, step: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.profile.is_some().then(Instant::now);
        let result = step(self);
        if let (Some(profile), Some(start)) = (&mut self.profile, start) {
            profile.steps[number - 1].1 += *profile.step_ended.insert(Instant::now()) - start;
        }
        result
    }
}

impl Profile {
    pub(super) fn add_calls(&mut self, handler: &Handler, calls: u64, time: Duration) {
        self.this_cycle.resize(self.this_cycle.len().max(handler.number + 1), Default::default());
        self.this_cycle[handler.number].0 += calls;
        self.this_cycle[handler.number].1 += time;
    }

    /// Ends a cycle. The time since its last step has gone on collecting garbage.
    pub(super) fn finish_cycle(&mut self, dispatch: &Dispatch) {
        self.steps[7].1 += self.step_ended.take().map(|ended| ended.elapsed()).unwrap_or_default();
        self.cycles += 1;
        for (handler, (calls, time)) in
            dispatch.handlers.iter().zip(self.this_cycle.drain(..)).filter(|(_, (calls, _))| *calls > 0)
        {
            let kind = &*handler.kind_name;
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
