//! What the desktop and the stage say to each other.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use winit::event_loop::EventLoopProxy;

use super::painter::PictureSlot;
use crate::app::Picture;
use crate::console;
use crate::model::display::Point;

/// A key or a gamepad button going down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// Its place on the keyboard: a name that games bind, or one of the window's, such as `escape` or `f1`.
    pub name: &'static str,
    /// What it types in the player's layout.
    pub text: String,
    /// Whether the system is only repeating a key that is held.
    pub repeat: bool,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key went down.
    Down(Key),
    /// A key came up.
    Up(&'static str),
    /// The mouse button went down, at this pixel of the window.
    Click(Point),
    /// The mouse moved with its button down.
    Drag(Point),
    /// The window opened, or has a new size in pixels.
    Resized([u32; 2]),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// Work in the background has good news, or trouble.
    Outcome(Result<String, String>),
    /// The window is to close.
    Close,
}

/// Something for the main thread to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open the window, for a game of this size.
    Open { title: String, size: Point, fullscreen: bool },
    /// Change the title.
    Title(String),
    /// Enter or leave fullscreen.
    Fullscreen(bool),
    /// The painter has used the connection to the desktop, so look there for events.
    Painted,
    /// Close the window, and make this the command's error.
    Fail(String),
    /// The stage has ended.
    Exit,
}

/// Takes events to the stage, from any thread.
#[derive(Clone)]
pub struct Inbox(pub(super) Sender<(Instant, Event)>);

impl Inbox {
    /// Sends an event that happened `at`. A stage that has ended needs none.
    pub fn send(&self, at: Instant, event: Event) {
        let _ = self.0.send((at, event));
    }

    /// Tells how work in the background went: in the terminal, and in the window unless that has closed.
    pub fn report(&self, outcome: Result<String, String>) {
        let (Ok(message) | Err(message)) = &outcome;
        console::complain(message);
        self.send(Instant::now(), Event::Outcome(outcome));
    }
}

/// The part of a [`Link`] that can be copied.
#[derive(Clone)]
pub struct Post {
    /// For work in the background to report to.
    pub inbox: Inbox,
    pub(super) proxy: EventLoopProxy<Request>,
}

impl Post {
    /// Asks the main thread for something.
    pub fn ask(&self, request: Request) {
        let _ = self.proxy.send_event(request);
    }
}

/// The stage's hold on the desktop. Dropping it closes the window.
pub struct Link {
    /// Where messages go.
    pub post: Post,
    pub(super) arrivals: Receiver<(Instant, Event)>,
    pub(super) slot: Arc<PictureSlot>,
}

impl Link {
    /// Every event so far, oldest first. With none, it sleeps until one comes or until `deadline`.
    pub fn events(&self, deadline: Instant) -> impl Iterator<Item = (Instant, Event)> {
        let first = self.arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        first.into_iter().chain(self.arrivals.try_iter())
    }

    /// Hands the painter a picture, in place of any that it has yet to start on.
    pub fn show(&self, picture: Picture) {
        self.slot.show(picture);
    }

    /// How many frames have reached the screen.
    pub fn frames(&self) -> u64 {
        self.slot.frames()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.post.ask(Request::Exit);
    }
}
