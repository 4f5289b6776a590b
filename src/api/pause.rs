//! The state behind `fleets:pause`.

use crate::model::CYCLES_PER_SECOND;

/// Whether the world is paused, and for how long.
#[derive(Clone, Copy, Default)]
pub struct Pause {
    /// How many of the cycles to come are paused.
    cycles: u64,
    /// Whether steps 1 to 5 of a paused cycle are under way.
    is_under_way: bool,
}

impl Pause {
    /// Pauses from the next cycle for at least `seconds`, which may be infinite. It never shortens a pause.
    pub(super) fn extend(&mut self, seconds: f64) {
        // The small allowance keeps 0.05 s, which is a little over three cycles in binary, from becoming four.
        self.cycles = self.cycles.max((seconds * CYCLES_PER_SECOND as f64 - 1e-6).ceil() as u64);
    }

    /// What `fleets:paused` says.
    pub(super) fn is_on(self) -> bool {
        self.cycles > 0 || self.is_under_way
    }

    /// Starts a cycle, and says whether it is paused.
    pub fn begin_cycle(&mut self) -> bool {
        *self = Self { cycles: self.cycles.saturating_sub(1), is_under_way: self.cycles > 0 };
        self.is_under_way
    }

    /// Notes that step 5 has ended.
    pub fn end_steps(&mut self) {
        self.is_under_way = false;
    }
}
