//! How the app's thread talks with the others.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::painter::PictureSlot;
use crate::app::{ShellEvent, WindowCommand};

/// How late a timed wait on a channel may end. Windows ends them only on its timer's ticks, 15.6 ms apart.
const WAIT_ERROR: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });
/// The longest that a message waits while the thread sleeps instead.
const SHORT_SLEEP: Duration = Duration::from_millis(1);

/// What the app's thread is sent.
pub enum Message {
    /// Something for the app, and when it happened.
    Event(Instant, ShellEvent),
    /// The window is to close.
    Close,
}

/// Something for the main thread to do.
#[derive(Clone, Debug, PartialEq)]
pub enum WindowRequest {
    /// What the app has asked for.
    App(WindowCommand),
    /// The painter has used the connection to the desktop, so look there for events.
    Painted,
    /// The painter has lost its surface, and waits for a new one of this kind.
    Reopen(super::surface::Renderer),
    /// Close the window, and make this the command's error.
    Fail(String),
    /// The app's thread has ended.
    Exit,
}

/// Takes messages to the app's thread, from any thread. They are dropped once that has ended.
#[derive(Clone)]
pub struct Inbox(pub Sender<Message>);

impl Inbox {
    /// Sends an event that happened `at`.
    pub fn send(&self, at: Instant, event: ShellEvent) {
        let _ = self.0.send(Message::Event(at, event));
    }

    /// Asks the app's thread to save its work and end.
    pub fn close(&self) {
        let _ = self.0.send(Message::Close);
    }
}

/// The app thread's ends of the channels. Dropping it closes the window.
pub struct Link {
    /// Wakes the main thread.
    pub proxy: EventLoopProxy<WindowRequest>,
    /// What was sent to the inbox.
    pub arrivals: Receiver<Message>,
    /// Where pictures are left for the painter.
    pub slot: Arc<PictureSlot>,
}

impl Link {
    /// Asks the main thread for something.
    pub fn ask(&self, request: WindowRequest) {
        let _ = self.proxy.send_event(request);
    }

    /// The oldest message. With none, it sleeps until one comes or until `deadline`.
    pub fn receive(&self, deadline: Instant) -> Option<Message> {
        receive_by(deadline, WAIT_ERROR, Instant::now, |wait| self.arrivals.recv_timeout(wait).ok(), thread::sleep)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.ask(WindowRequest::Exit);
    }
}

/// Waits with `receive`, which may end up to `error` late, and spends the last part of the time in `sleep`, which is
/// precise: on Windows the standard library gives `thread::sleep` a high-resolution timer.
fn receive_by<T>(
    deadline: Instant,
    error: Duration,
    now: impl Fn() -> Instant,
    receive: impl Fn(Duration) -> Option<T>,
    sleep: impl Fn(Duration),
) -> Option<T> {
    let left = || deadline.saturating_duration_since(now());
    loop {
        let message = receive(left().saturating_sub(error));
        if message.is_some() || left().is_zero() {
            return message;
        }
        sleep(left().min(SHORT_SLEEP));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How late each of 60 cycles is when timed waits end only on ticks 15.625 ms apart, as on Windows.
    fn lateness(error: Duration) -> Vec<Duration> {
        let (start, tick, time) = (Instant::now(), 15_625, Cell::new(Duration::ZERO));
        let receive = |wait: Duration| {
            if !wait.is_zero() {
                time.set(Duration::from_micros(((time.get() + wait).as_micros() as u64).next_multiple_of(tick)));
            }
            None::<()>
        };
        let late = |due: Duration| {
            receive_by(start + due, error, || start + time.get(), receive, |nap| time.set(time.get() + nap));
            time.get() - due
        };
        (1..=60).map(|cycle| Duration::from_micros(cycle * 16_667)).map(late).collect()
    }

    #[test]
    fn cycles_are_on_time_although_timed_waits_end_on_coarse_ticks() {
        assert!(lateness(Duration::ZERO).iter().any(|late| late.as_millis() > 10));
        assert!(lateness(Duration::from_millis(16)).iter().all(Duration::is_zero));
    }
}
