//! All that touches the desktop: the event loop, the surface and the thread that paints it.

mod gpu;
mod keymap;
mod link;
mod painter;
mod shell;
mod size;
mod surface;

use std::sync::{Arc, mpsc};
use std::thread;

use winit::event_loop::EventLoop;

pub use link::{Event, Inbox, Key, Link, Post, Request};
pub use surface::Renderer;

const MAY_BE_X11: bool = cfg!(not(any(windows, target_os = "macos")));

/// Lua and the readers of nested data recurse, and a new thread gets less stack than the main one.
const STAGE_STACK: usize = 32 << 20;

/// Runs `stage` on a thread of its own, and serves it until it returns. `without` says what needs no display.
pub fn run(renderer: Renderer, without: &str, stage: impl FnOnce(Link) + Send + 'static) -> Result<(), String> {
    let event_loop = EventLoop::<Request>::with_user_event()
        .build()
        .map_err(|error| format!("cannot open a window: {}\n{without}", cause(&error.to_string())))?;
    let (events, arrivals) = mpsc::channel();
    let inbox = Inbox(events);
    let slot = Arc::new(painter::PictureSlot::default());
    let proxy = event_loop.create_proxy();
    let link = Link { post: Post { inbox: inbox.clone(), proxy: proxy.clone() }, arrivals, slot: slot.clone() };
    let stage = thread::Builder::new()
        .name("stage".into())
        .stack_size(STAGE_STACK)
        .spawn(move || stage(link))
        .map_err(|error| format!("cannot start the game: {error}"))?;
    let mut shell = shell::Shell::new(renderer, inbox, proxy, slot, stage);
    let ran = event_loop.run_app(&mut shell);
    shell.finish()?;
    ran.map_err(|error| format!("the window failed: {}", cause(&error.to_string())))
}

/// The end of one of winit's messages, without the place in its source that they begin with.
fn cause(message: &str) -> &str {
    message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(message, |(_, cause)| cause)
}
