//! X11 and Wayland.

use std::sync::Arc;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

use super::wayland::IdleInhibitor;

/// More states than a window can have at once.
const MOST_STATES: u32 = 64;

/// The desktop round one window.
pub struct System {
    window: Arc<Window>,
    /// On X11, a connection of our own and the window's id.
    x11: Option<(RustConnection, u32)>,
    wayland: Option<IdleInhibitor>,
}

impl System {
    /// The desktop that `window` is on.
    pub fn of(window: Arc<Window>) -> Self {
        let x11 = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => {
                RustConnection::connect(None).ok().map(|(connection, _)| (connection, handle.window as u32))
            }
            _ => None,
        };
        Self { x11, wayland: IdleInhibitor::of(window.clone()), window }
    }

    /// Whether the window fills the screen, whoever made it so. On X11 winit knows only what it was last asked for.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen_on_x11().unwrap_or_else(|| self.window.fullscreen().is_some())
    }

    /// Stops the screen from blanking, or lets it blank again. X11 has to be reminded every few seconds.
    pub fn keep_awake(&mut self, awake: bool) {
        if let Some((connection, _)) = self.x11.as_ref().filter(|_| awake) {
            let _ = connection.force_screen_saver(ScreenSaver::RESET).and_then(|_| connection.flush());
        }
        if let Some(inhibitor) = &mut self.wayland {
            inhibitor.set(awake);
        }
    }

    fn is_fullscreen_on_x11(&self) -> Option<bool> {
        let (connection, window) = self.x11.as_ref()?;
        let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (states, fullscreen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
        let property = connection.get_property(false, *window, states, AtomEnum::ATOM, 0, MOST_STATES);
        Some(property.ok()?.reply().ok()?.value32()?.any(|state| state == fullscreen))
    }
}
