//! How long a test may take. This is the one limit that reads the time, and it decides no game.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::script::vm::Lua;

/// A test that has run for this long is probably waiting for something that never comes.
const SLOW: Duration = Duration::from_secs(20);

/// The time of one test.
pub struct TestClock {
    started: Instant,
    timeout: Option<Duration>,
    on_slow: Box<dyn Fn(String)>,
    told: Cell<bool>,
    ran_out: Cell<bool>,
}

impl TestClock {
    /// Starts now. Once the test has run for twenty seconds, `on_slow` is given a sentence that says where it is.
    pub fn start(timeout: Option<Duration>, on_slow: impl Fn(String) + 'static) -> Rc<Self> {
        let (told, ran_out) = Default::default();
        Rc::new(Self { started: Instant::now(), timeout, on_slow: Box::new(on_slow), told, ran_out })
    }

    /// Looks at the running test, and says whether it may go on.
    pub(super) fn allows(&self, lua: &Lua) -> bool {
        let elapsed = self.started.elapsed();
        if elapsed >= SLOW
            && !self.told.get()
            && let Some(frame) = lua.frames().first()
        {
            self.told.set(true);
            (self.on_slow)(format!("still running after {} s, at {}:{}", SLOW.as_secs(), frame.chunk, frame.line));
        }
        self.ran_out.set(
            self.ran_out.get() || self.timeout.is_some_and(|timeout| elapsed >= timeout && !lua.frames().is_empty()),
        );
        !self.ran_out.get()
    }

    /// Whether its time is up, for work of the host's that runs no line of the test.
    pub(super) fn has_run_out(&self) -> bool {
        self.ran_out.set(self.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout));
        self.ran_out.get()
    }

    /// Why the test was stopped, if it was for taking too long.
    pub(super) fn verdict(&self) -> Option<String> {
        let timeout = self.timeout.filter(|_| self.ran_out.get())?;
        Some(format!("the test was still running after its --timeout of {} s", timeout.as_secs_f64()))
    }
}
