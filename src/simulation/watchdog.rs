//! The last resort against a mistake of our own: a call into a script that no budget ends.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::CallMonitor;
use crate::model::error::ScriptError;

/// A budget ends any call in a few seconds, and a busy machine must not be mistaken for a hang.
const PATIENCE_SECONDS: u64 = 60;

/// A thread that watches a [`CallMonitor`] until this is dropped. It only looks, so no outcome depends on its clock.
pub struct Watchdog {
    /// The thread ends when this is dropped.
    _sender: Sender<()>,
}

impl Watchdog {
    /// Calls `on_hang` once a single call into a script has taken a minute. That call cannot be ended, so `on_hang`
    /// should save what it can and exit.
    pub fn start(monitor: Arc<CallMonitor>, on_hang: impl FnOnce(ScriptError) + Send + 'static) -> Self {
        let (sender, dropped) = mpsc::channel();
        std::thread::spawn(move || {
            // Counting the seconds that it has waited, not reading the time, keeps a suspended process from seeming to hang.
            let (mut last, mut seconds) = (None, 0);
            while dropped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let call = monitor.call();
                (last, seconds) = (call, if call == last { seconds + 1 } else { 0 });
                if let Some(call) = call.filter(|_| seconds >= PATIENCE_SECONDS) {
                    let message = format!("stuck for {seconds} s in a call that its budget should have ended");
                    let hint = Some("this is a fault in Flyers; please report it with the recording".into());
                    return on_hang(ScriptError { message, hint, ..monitor.site_of(call) });
                }
            }
        });
        Self { _sender: sender }
    }
}
