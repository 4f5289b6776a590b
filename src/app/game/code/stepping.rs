//! Moving through the steps of a trace.

use crate::simulation::Step;

/// A way to move from one step to another.
#[derive(Clone, Copy)]
pub enum Stride {
    /// To the next line or the one before, passing over the functions that are called unless it goes `into` them.
    Along { forward: bool, into: bool },
    /// To the line that called this function.
    Out,
}

impl Stride {
    /// The one that `key` asks for.
    pub fn of(key: &str) -> Option<Self> {
        let along = Self::Along { forward: matches!(key, "j" | "i"), into: matches!(key, "u" | "i") };
        matches!(key, "j" | "k" | "u" | "i").then_some(along).or((key == "o").then_some(Self::Out))
    }

    /// The step that it leads to `from` that one, or why there is none.
    pub fn take(self, steps: &[Step], from: Option<usize>) -> Result<usize, &'static str> {
        let (Self::Along { forward, into }, from) = (self, from.filter(|from| *from < steps.len())) else {
            return from.and_then(|from| steps.get(from)?.caller).ok_or("the host itself called this handler");
        };
        let stops_at = |index: &usize| into || steps[*index].depth <= from.map_or(0, |from| steps[from].depth);
        match forward {
            true => (from.map_or(0, |from| from + 1)..steps.len())
                .find(stops_at)
                .ok_or("no later line ran for it in this cycle"),
            false => (0..from.unwrap_or(steps.len())).rfind(stops_at).ok_or("no earlier line ran for it in this cycle"),
        }
    }
}
