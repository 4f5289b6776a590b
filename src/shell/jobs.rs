//! Work that is done in order and in the background, so that a slow disk never stalls the game.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::app::ShellEvent;

type Job = Box<dyn FnOnce() -> Vec<ShellEvent> + Send>;

/// A queue of jobs, each of which returns what the app should be told. Where there are no threads, as in a page, each
/// job is done at once.
pub struct Jobs {
    queue: Option<Sender<Job>>,
    done: (Sender<Vec<ShellEvent>>, Receiver<Vec<ShellEvent>>),
    unfinished: usize,
}

impl Default for Jobs {
    fn default() -> Self {
        let ((queue, jobs), done) = (mpsc::channel::<Job>(), mpsc::channel());
        let tell = done.0.clone();
        let work = move || jobs.iter().for_each(|job| _ = tell.send(job()));
        let has_thread = cfg!(desktop) && thread::Builder::new().name("jobs".into()).spawn(work).is_ok();
        Self { queue: has_thread.then_some(queue), done, unfinished: 0 }
    }
}

impl Jobs {
    /// Has `job` done after those before it.
    pub fn run<T: IntoIterator<Item = ShellEvent>>(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        let job = || job().into_iter().collect();
        self.unfinished += 1;
        match &self.queue {
            Some(queue) => _ = queue.send(Box::new(job)),
            None => _ = self.done.0.send(job()),
        }
    }

    /// Whether the news of every job has been taken.
    pub fn is_idle(&self) -> bool {
        self.unfinished == 0
    }

    /// The news of the jobs that are done. It waits for up to `patience` for each of the others.
    pub fn take_news(&mut self, patience: Duration) -> Vec<ShellEvent> {
        let mut news = Vec::new();
        while !self.is_idle()
            && let Ok(events) = self.done.1.try_recv().or_else(|_| self.done.1.recv_timeout(patience))
        {
            self.unfinished -= 1;
            news.extend(events);
        }
        news
    }
}
