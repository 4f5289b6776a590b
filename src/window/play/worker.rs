//! A thread that writes things down, so that a slow disk never stalls the game.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// A disk that has stopped answering must not keep the window from closing.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long after a failure it tries again, since a full disk or a locked file may have been freed.
const RETRY: Duration = Duration::from_secs(5);

enum Job<T> {
    Write(T),
    /// Dropped once everything before it is written.
    Flush(Sender<()>),
}

/// Writes the newest of the values that it is sent. Its thread ends when the last copy is dropped.
#[derive(Clone)]
pub struct Worker<T>(Sender<Job<T>>);

impl<T: Send + 'static> Worker<T> {
    /// Starts a thread that calls `write`, which says whether it is done with the value.
    pub fn start(mut write: impl FnMut(&T) -> bool + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        thread::spawn(move || {
            let mut newest = None;
            loop {
                let first = jobs.recv_timeout(RETRY);
                if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                    return;
                }
                let mut waiting = Vec::new();
                for job in first.into_iter().chain(jobs.try_iter()) {
                    match job {
                        Job::Write(value) => newest = Some(value),
                        Job::Flush(waiter) => waiting.push(waiter),
                    }
                }
                newest.take_if(|value| write(value));
                drop(waiting);
            }
        });
        Self(sender)
    }

    /// Has `value` written, in place of any that is still waiting.
    pub fn send(&self, value: T) {
        let _ = self.0.send(Job::Write(value));
    }

    /// Waits until what was sent has been written.
    pub fn flush(&self) {
        let (waiter, done) = mpsc::channel();
        let _ = self.0.send(Job::Flush(waiter));
        let _ = done.recv_timeout(PATIENCE);
    }
}
