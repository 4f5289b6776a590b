//! Sixty cycles a second, whatever the screen does.

use std::time::{Duration, Instant};

use crate::model::CYCLES_PER_SECOND;

/// The length of a cycle at full speed.
pub const CYCLE: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(CYCLES_PER_SECOND));

/// A delay up to this long is made up for. Catching up after a longer one would run a burst of cycles.
const MOST_LAG: Duration = Duration::from_millis(70);

/// Says when the next cycle is due.
#[derive(Debug, Default)]
pub struct Pacer {
    /// None while nothing runs.
    next: Option<Instant>,
}

impl Pacer {
    /// Whether to run a cycle `now`, at `speed` times the usual rate.
    pub fn take(&mut self, now: Instant, speed: f64) -> bool {
        let due = self.next.filter(|due| now.saturating_duration_since(*due) <= MOST_LAG).unwrap_or(now);
        if due <= now {
            self.next = Some(due + CYCLE.div_f64(speed));
        }
        due <= now
    }

    /// Stops counting, so that no cycles are made up for after a pause.
    pub fn rest(&mut self) {
        self.next = None;
    }

    /// When to ask again; None when at rest.
    pub fn next(&self) -> Option<Instant> {
        self.next
    }
}
