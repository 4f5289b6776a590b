//! A thread that writes the newest of a stream of values, so that a slow disk never stalls the game.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A disk that has stopped answering must not keep the window from closing.
pub const FLUSH_TIMEOUT: Duration = Duration::from_secs(10);
/// How long after a failure it tries again, since a full disk or a locked file may have been freed.
const RETRY: Duration = Duration::from_secs(5);
/// The least time between two writes, which spares the disk when a script stores something in every cycle.
const LEAST_GAP: Duration = Duration::from_millis(750);

enum Job<T> {
    Write(T),
    /// Dropped once everything before it is written.
    Flush(Sender<()>),
}

/// Writes the newest of the values that it is sent. Its thread ends when the last copy is dropped.
#[derive(Clone)]
pub struct RetryingWriter<T>(Sender<Job<T>>);

impl<T: Send + 'static> RetryingWriter<T> {
    /// Starts a thread that calls `write`, which says whether it is done with the value.
    pub fn start(mut write: impl FnMut(&T) -> bool + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        thread::spawn(move || {
            let (mut newest, mut due) = (None, Instant::now());
            loop {
                let first = jobs.recv_timeout(if newest.is_some() {
                    due.saturating_duration_since(Instant::now())
                } else {
                    RETRY
                });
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
                if newest.is_some() && (Instant::now() >= due || !waiting.is_empty()) {
                    newest.take_if(|value| write(value));
                    due = Instant::now() + if newest.is_some() { RETRY } else { LEAST_GAP };
                }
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
        let _ = done.recv_timeout(FLUSH_TIMEOUT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_writer_skips_to_the_newest_value_and_a_flush_waits_for_it() {
        let ((began, begins), (written, writes)) = (mpsc::channel(), mpsc::channel());
        let (hold, held) = mpsc::channel::<()>();
        let writer = RetryingWriter::start(move |value: &u32| {
            began.send(()).unwrap();
            let _ = held.recv();
            written.send(*value).is_ok()
        });
        writer.send(1);
        begins.recv().unwrap();
        (2..=5).for_each(|value| writer.send(value));
        drop(hold);
        writer.flush();
        assert_eq!(writes.try_iter().collect::<Vec<_>>(), [1, 5]);
    }

    #[test]
    fn a_write_that_failed_is_tried_again_on_the_way_out() {
        let (tried, tries) = mpsc::channel();
        let mut disk_is_full = true;
        let writer = RetryingWriter::start(move |value: &u32| {
            tried.send(*value).unwrap();
            !std::mem::take(&mut disk_is_full)
        });
        writer.send(7);
        (0..3).for_each(|_| writer.flush());
        assert_eq!(tries.try_iter().collect::<Vec<_>>(), [7, 7]);
    }

    #[test]
    fn a_value_that_changes_in_every_cycle_is_written_at_first_and_then_only_now_and_then() {
        let (written, writes) = mpsc::channel();
        let writer = RetryingWriter::start(move |value: &u32| written.send((*value, Instant::now())).is_ok());
        writer.send(1);
        let (_, first) = writes.recv().unwrap();
        writer.send(2);
        let (value, second) = writes.recv().unwrap();
        assert!(value == 2 && second - first >= LEAST_GAP);
    }
}
