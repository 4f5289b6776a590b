//! A thread that makes small changes in the data folder, in order, so that a slow disk never stalls the game.

use std::sync::mpsc::{self, Sender};
use std::thread;

use super::link::Inbox;
use super::retrying_writer::FLUSH_TIMEOUT;
use crate::disk::home::Home;

type Job = Box<dyn FnOnce(&Home) -> Vec<String> + Send>;

/// Runs jobs in the data folder. With no folder, it drops them.
pub struct DiskThread(Sender<Job>);

impl DiskThread {
    /// Starts the thread, which reports the jobs' troubles to `inbox`.
    pub fn start(home: Option<Home>, inbox: Inbox) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        if let Some(home) = home {
            thread::spawn(move || {
                jobs.iter().flat_map(|job| job(&home)).for_each(|trouble| inbox.report(Err(trouble)))
            });
        }
        Self(sender)
    }

    /// Has `job` run after those before it. It returns what went wrong.
    pub fn run<T: IntoIterator<Item = String>>(&self, job: impl FnOnce(&Home) -> T + Send + 'static) {
        let _ = self.0.send(Box::new(|home| job(home).into_iter().collect()));
    }

    /// Waits until the jobs so far are done.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.run(move |_| {
            drop(done);
            None
        });
        let _ = wait.recv_timeout(FLUSH_TIMEOUT);
    }
}
