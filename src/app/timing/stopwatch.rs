//! Real time, less the pauses.

use std::time::{Duration, Instant};

/// Keeps the exact total and rounds only when read, so that rounding never adds up.
#[derive(Debug, Default)]
pub struct Stopwatch {
    earlier: Duration,
    running_since: Option<Instant>,
}

impl Stopwatch {
    /// Starts or stops it as of `at`. Saying the same twice changes nothing.
    pub fn set_running(&mut self, running: bool, at: Instant) {
        if running {
            self.running_since.get_or_insert(at);
        } else {
            self.earlier = self.total(at);
            self.running_since = None;
        }
    }

    /// Adds `time` that did not really pass, as a single step does.
    pub fn add(&mut self, time: Duration) {
        self.earlier += time;
    }

    /// The whole milliseconds that it had run by `at`.
    pub fn read(&self, at: Instant) -> u64 {
        self.total(at).as_millis() as u64
    }

    fn total(&self, at: Instant) -> Duration {
        self.earlier + self.running_since.map_or(Duration::ZERO, |since| at.saturating_duration_since(since))
    }
}
