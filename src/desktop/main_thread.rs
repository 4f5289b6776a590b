//! The main thread: it owns the window, and stamps each event with the time before anything else can delay it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::devices::Devices;
use super::link::{Inbox, WindowRequest};
use super::painter::{self, PictureSlot};
use super::size::WindowFitter;
use super::surface::{Renderer, Surface};
use super::system::System;
use super::{MAY_BE_X11, cause};
use crate::app::{ShellEvent, ViewSize, WindowCommand};
use crate::model::image::Image;
use crate::raster;

const ICON_SIDE: u32 = 64;
const LARGEST_ICON: u32 = 1024;
/// How often to look for events, and for how long after a frame.
const POLL_PERIOD: Duration = Duration::from_millis(4);
const POLL_AFTER_FRAME: Duration = Duration::from_millis(50);
/// How often the desktop is reminded to keep the screen on.
const AWAKE_PERIOD: Duration = Duration::from_secs(2);

/// The window, and the threads that work for it.
pub struct MainThread {
    renderer: Renderer,
    inbox: Inbox,
    proxy: EventLoopProxy<WindowRequest>,
    slot: Arc<PictureSlot>,
    threads: Vec<JoinHandle<()>>,
    window: Option<Arc<Window>>,
    fitter: WindowFitter,
    failure: Option<String>,
    system: Option<System>,
    /// It may be given before the window opens.
    icon: Option<Icon>,
    devices: Devices,
    focused: bool,
    /// Whether the window filled the screen when that was last looked at.
    fullscreen: bool,
    /// While the screen must stay on, when the desktop was last told so.
    kept_awake: Option<Instant>,
    painted: Option<Instant>,
}

impl MainThread {
    /// One that opens its window when `app_thread` asks.
    pub fn new(
        renderer: Renderer,
        inbox: Inbox,
        proxy: EventLoopProxy<WindowRequest>,
        slot: Arc<PictureSlot>,
        app_thread: JoinHandle<()>,
    ) -> Self {
        Self {
            renderer,
            inbox,
            proxy,
            slot,
            threads: vec![app_thread],
            window: None,
            fitter: WindowFitter::default(),
            failure: None,
            system: None,
            icon: None,
            devices: Devices::default(),
            focused: false,
            fullscreen: false,
            kept_awake: None,
            painted: None,
        }
    }

    /// Waits for the app's thread to save its work, and says what went wrong, if anything did.
    pub fn finish(mut self) -> Result<(), String> {
        self.stop();
        self.failure.map_or(Ok(()), Err)
    }

    fn stop(&mut self) {
        self.inbox.close();
        self.slot.close();
        for thread in self.threads.drain(..) {
            if thread.join().is_err() {
                self.failure.get_or_insert("the window stopped because of a bug in flyers".into());
            }
        }
        (self.system, self.window) = (None, None);
    }

    fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
        self.inbox.close();
    }

    fn obey(&mut self, event_loop: &ActiveEventLoop, command: WindowCommand) -> Result<(), String> {
        let window = self.window.iter();
        match command {
            WindowCommand::Open { title, view, fullscreen } => self.open(event_loop, &title, view, fullscreen)?,
            WindowCommand::Fit(view) => self.fit(view),
            WindowCommand::SetTitle(title) => window.for_each(|window| window.set_title(&title)),
            WindowCommand::SetFullscreen(on) => window.for_each(|window| set_fullscreen(window, on)),
            WindowCommand::ShowCursor(shown) => window.for_each(|window| window.set_cursor_visible(shown)),
            WindowCommand::SetIcon(image) => {
                self.icon = icon(image);
                window.for_each(|window| window.set_window_icon(self.icon.clone()));
            }
            // Elsewhere dead keys combine by themselves, and an input method would take the game's keys.
            WindowCommand::TakeText(on) if cfg!(target_os = "macos") => window.for_each(|it| it.set_ime_allowed(on)),
            WindowCommand::TakeText(_) => {}
            WindowCommand::KeepAwake(awake) => self.keep_awake(awake),
        }
        Ok(())
    }

    fn open(
        &mut self,
        event_loop: &ActiveEventLoop,
        title: &str,
        view: ViewSize,
        fullscreen: bool,
    ) -> Result<(), String> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let attributes = self
            .fitter
            .open(Window::default_attributes(), view, monitor)
            .with_title(title)
            .with_window_icon(self.icon.clone().or_else(|| icon(None)))
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        // This is the `app_id` on Wayland and the class on X11, by which a desktop groups windows and finds icons.
        #[cfg(not(any(windows, target_os = "macos")))]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "flyers", "flyers");
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| format!("cannot open a window: {}", cause(&error.to_string())))?);
        // Windows and macOS make a surface only on this thread, but let any thread use it.
        let surface = Surface::open(&window, self.renderer)?;
        let (slot, proxy) = (self.slot.clone(), self.proxy.clone());
        let painter = thread::Builder::new().name("painter".into()).spawn(move || {
            let painted = || _ = MAY_BE_X11.then(|| proxy.send_event(WindowRequest::Painted));
            let reopen = |renderer| _ = proxy.send_event(WindowRequest::Reopen(renderer));
            if let Err(reason) = painter::paint(&slot, surface, painted, reopen) {
                let _ = proxy.send_event(WindowRequest::Fail(format!("cannot draw in the window: {reason}")));
            }
        });
        self.threads.push(painter.map_err(|error| format!("cannot start drawing: {error}"))?);
        self.resized(window.inner_size());
        (self.system, self.window) = (Some(System::of(window.clone())), Some(window));
        Ok(())
    }

    fn fit(&mut self, view: ViewSize) {
        let Some(window) = &self.window else { return };
        // Some desktops answer at once, and then send no event.
        if let Some(size) = self.fitter.fit(window, view).and_then(|size| window.request_inner_size(size)) {
            self.resized(size);
        }
    }

    fn resized(&mut self, size: PhysicalSize<u32>) {
        self.slot.resize(size.into());
        self.inbox.send(Instant::now(), ShellEvent::Resized(size.into()));
        self.check_fullscreen();
    }

    /// Tells the app when the window has entered or left fullscreen, which the window manager can do unasked.
    fn check_fullscreen(&mut self) {
        let fullscreen = self.system.as_ref().is_some_and(System::is_fullscreen);
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.inbox.send(Instant::now(), ShellEvent::Fullscreen(fullscreen));
        }
    }

    fn keep_awake(&mut self, awake: bool) {
        self.kept_awake = awake.then(Instant::now);
        if let Some(system) = &mut self.system {
            system.keep_awake(awake);
        }
    }
}

/// A game's `image` as an icon, or else the icon of Flyers. A huge one would be more than X11 takes in one request.
fn icon(image: Option<Image>) -> Option<Icon> {
    let image =
        image.filter(|image| image.width.max(image.height) <= LARGEST_ICON).unwrap_or_else(|| raster::icon(ICON_SIDE));
    Icon::from_rgba(image.rgba, image.width, image.height).ok()
}

fn set_fullscreen(window: &Window, on: bool) {
    let ask = |on: bool| window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
    // On X11 winit ignores a request for the state that it believes the window to be in, and it may be wrong.
    if MAY_BE_X11 && window.fullscreen().is_some() == on {
        ask(!on);
    }
    ask(on);
}

impl ApplicationHandler<WindowRequest> for MainThread {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let at = Instant::now();
        match event {
            // Some desktops begin by saying that there is no focus, which is not the loss of it.
            WindowEvent::Focused(focused) if focused != self.focused => {
                self.focused = focused;
                self.devices.lose_focus();
                self.inbox.send(at, ShellEvent::Focus(focused));
                self.check_fullscreen();
            }
            WindowEvent::Resized(size) => {
                self.resized(size);
                self.fitter.note_size(size).into_iter().for_each(|view| self.fit(view));
            }
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } => {
                let size = self.window.as_ref().and_then(|window| self.fitter.rescale(window, scale_factor));
                // If the desktop refuses, the game only has bars.
                _ = size.map(|size| inner_size_writer.request_inner_size(size));
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.inbox.close(),
            WindowEvent::DroppedFile(path) => self.inbox.send(at, ShellEvent::Dropped(path)),
            WindowEvent::Occluded(hidden) => self.slot.hide(hidden),
            WindowEvent::RedrawRequested => self.slot.repaint(),
            other => self.devices.translate(other).into_iter().for_each(|event| self.inbox.send(at, event)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        match event {
            DeviceEvent::Key(key) if cfg!(windows) => {
                self.devices.translate_raw(key).into_iter().for_each(|event| self.inbox.send(Instant::now(), event));
            }
            DeviceEvent::Button { button, state } if MAY_BE_X11 => {
                self.devices.note_x11_button(button, state.is_pressed());
            }
            _ => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: WindowRequest) {
        match request {
            WindowRequest::App(command) => self.obey(event_loop, command).unwrap_or_else(|reason| self.fail(reason)),
            WindowRequest::Reopen(renderer) => {
                self.window.iter().for_each(|window| self.slot.replace_surface(Surface::open(window, renderer)));
            }
            WindowRequest::Painted => self.painted = Some(Instant::now()),
            WindowRequest::Fail(reason) => self.fail(reason),
            WindowRequest::Exit => event_loop.exit(),
        }
    }

    /// On X11 the painter and the GPU's driver read from the same connection, and can take in a key without waking
    /// this thread. So while frames flow it does not rely on being woken.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.kept_awake.is_some_and(|told| told.elapsed() >= AWAKE_PERIOD) {
            self.keep_awake(true);
        }
        let polling = self.painted.is_some_and(|painted| painted.elapsed() < POLL_AFTER_FRAME);
        let wait = polling.then_some(POLL_PERIOD).or(self.kept_awake.map(|_| AWAKE_PERIOD));
        event_loop.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }

    /// After Quit on macOS the process ends as soon as this returns, so the saving cannot wait.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
