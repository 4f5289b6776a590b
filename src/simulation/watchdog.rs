//! The last resort against a library call, such as a pattern match, that no instruction count sees.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::model::error::ScriptError;
use crate::script::CallMonitor;

const LOOKS_A_SECOND: u64 = 4;
const PATIENCE_SECONDS: u64 = 5;

/// A thread that watches a [`CallMonitor`] until this is dropped. It only looks, so no outcome depends on its clock.
pub struct Watchdog {
    _leash: Sender<()>,
}

impl Watchdog {
    /// Calls `on_hang` once a single call into a script has taken five seconds. That call cannot be ended, so
    /// `on_hang` should save what it can and exit.
    pub fn start(monitor: Arc<CallMonitor>, on_hang: impl FnOnce(ScriptError) + Send + 'static) -> Self {
        Self::with_patience(PATIENCE_SECONDS, monitor, on_hang)
    }

    /// The same, after `seconds`.
    pub fn with_patience(
        seconds: u64,
        monitor: Arc<CallMonitor>,
        on_hang: impl FnOnce(ScriptError) + Send + 'static,
    ) -> Self {
        let (leash, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            // Counting looks, not reading the time, keeps a suspended process from seeming to hang.
            let (mut last, mut looks) = (None, 0);
            while dropped.recv_timeout(Duration::from_millis(1000 / LOOKS_A_SECOND)) == Err(RecvTimeoutError::Timeout) {
                let call = monitor.call();
                (last, looks) = (call, if call == last { looks + 1 } else { 0 });
                if let Some(call) = call.filter(|_| looks >= seconds * LOOKS_A_SECOND) {
                    let message = format!("stuck for {seconds} s in a library call that cannot be interrupted");
                    let hint =
                        Some("look for a string pattern that backtracks, or a loop over very long strings".into());
                    return on_hang(ScriptError { message, hint, ..monitor.site_of(call) });
                }
            }
        });
        Self { _leash: leash }
    }
}
