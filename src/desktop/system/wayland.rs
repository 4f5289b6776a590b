//! Wayland's idle-inhibit protocol, which keeps the screen on while a window is visible.

use std::sync::Arc;

use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;

/// The means to keep the screen on for one window.
pub struct IdleInhibitor {
    active: Option<ZwpIdleInhibitorV1>,
    manager: ZwpIdleInhibitManagerV1,
    surface: WlSurface,
    queue: EventQueue<NoEvents>,
    /// Last, so that the display and the surface outlive the fields that point to them.
    _window: Arc<Window>,
}

/// None of these objects has an event that matters here.
struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl IdleInhibitor {
    /// None unless `window` is on a Wayland compositor that has the protocol.
    #[allow(unsafe_code)]
    pub fn of(window: Arc<Window>) -> Option<Self> {
        let handles = (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else { return None };
        // SAFETY: This is winit's live display, which stays open for as long as `_window` holds its window.
        let connection =
            Connection::from_backend(unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) });
        // SAFETY: This is the window's own `wl_surface`, which lives as long as the window does.
        let surface = unsafe { ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()) };
        let surface = WlSurface::from_id(&connection, surface.ok()?).ok()?;
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        let manager = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        Some(Self { active: None, manager, surface, queue, _window: window })
    }

    /// Stops the screen from blanking, or lets it blank again.
    pub fn set(&mut self, awake: bool) {
        if awake {
            self.active.get_or_insert_with(|| self.manager.create_inhibitor(&self.surface, &self.queue.handle(), ()));
        } else if let Some(inhibitor) = self.active.take() {
            inhibitor.destroy();
        }
        let _ = self.queue.flush();
    }
}
