//! The desktop round the shell: the window, the sound device, gamepads, and the games on this machine.
//!
//! Three threads keep out of each other's way. The main one only stamps and forwards the desktop's events, so that a
//! press gets its time at once. The app's thread runs the cycles. The painter draws the newest picture and drops the rest.

mod app_thread;
mod arcade;
mod catalog;
mod deferred_file;
mod devices;
mod editor;
mod gamepad;
mod gpu;
mod link;
mod main_thread;
pub mod network;
mod painter;
mod picture_slot;
mod size;
mod software;
mod surface;
mod system;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use winit::event_loop::EventLoop;

use self::link::{Inbox, Link, WindowRequest};
use self::network::Listener;
pub use self::surface::Renderer;
use crate::app::{HomePage, Standalone};
use crate::disk::GameFolders;
use crate::shell::GameLaunch;
use crate::simulation::Recording;

const MAY_BE_X11: bool = cfg!(not(any(windows, target_os = "macos")));

/// Lua and the readers of nested data recurse, and a new thread gets less stack than the main one.
const APP_STACK: usize = 32 << 20;

/// How the window starts, whatever it shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowSetup {
    /// What puts the picture on the screen.
    pub renderer: Renderer,
    /// Whether to start silent.
    pub mute: bool,
    /// Whether to start on the whole screen.
    pub fullscreen: bool,
    /// Some if the program carries one game and offers no other.
    pub standalone: Option<Standalone>,
}

/// What the window shows first.
pub enum FirstScreen {
    /// The home screen, open at this page.
    Home(HomePage),
    /// The game in `folders`, which is also to be recorded at `record`. One that is hosted has a `listener`.
    Game {
        folders: Box<GameFolders>,
        launch: Box<GameLaunch>,
        record: Option<PathBuf>,
        listener: Option<Box<Listener>>,
    },
    /// The game that someone else hosts at `link`, which is also to be recorded at `record`.
    Guest { link: crate::net::Link, record: Option<PathBuf> },
    /// A recording. The window then reads no settings or saves, and writes no file.
    Recording(Box<Recording>),
}

/// Shows the window until the player leaves. Call it once, on the main thread.
pub fn run(first: FirstScreen, setup: WindowSetup) -> Result<(), String> {
    let without = match first {
        FirstScreen::Recording(_) => "`flyers replay FILE --verify` and `flyers run` need no window",
        _ => "`flyers run GAME --frames N` plays a game with no window",
    };
    let event_loop = EventLoop::<WindowRequest>::with_user_event()
        .build()
        .map_err(|error| format!("cannot open a window: {}\n{without}", cause(&error.to_string())))?;
    let (sender, arrivals) = mpsc::channel();
    let inbox = Inbox(sender);
    let slot = Arc::new(painter::PictureSlot::default());
    let proxy = event_loop.create_proxy();
    let link = Link { proxy: proxy.clone(), arrivals, slot: slot.clone() };
    let app_thread = thread::Builder::new()
        .name("app".into())
        .stack_size(APP_STACK)
        .spawn(move || app_thread::run(first, setup, link))
        .map_err(|error| format!("cannot start the game: {error}"))?;
    let mut main_thread = main_thread::MainThread::new(setup.renderer, inbox, proxy, slot, app_thread);
    let ran = event_loop.run_app(&mut main_thread);
    main_thread.finish()?;
    ran.map_err(|error| format!("the window failed: {}", cause(&error.to_string())))
}

/// The end of one of winit's messages, without the place in its source that they begin with.
fn cause(message: &str) -> &str {
    message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(message, |(_, cause)| cause)
}
