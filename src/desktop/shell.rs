//! The main thread: it owns the window, and stamps each event with the time before anything else can delay it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::link::{Event, Inbox, Key, Request};
use super::painter::{self, PictureSlot};
use super::size::first_size;
use super::surface::{Renderer, Surface};
use super::{MAY_BE_X11, cause, keymap};
use crate::model::display::Point;
use crate::raster;

const ICON_SIDE: u32 = 64;
/// How often to look for events, and for how long after a frame.
const GLANCE: Duration = Duration::from_millis(4);
const VIGIL: Duration = Duration::from_millis(50);

/// The window, and the threads that work for it.
pub struct Shell {
    renderer: Renderer,
    inbox: Inbox,
    proxy: EventLoopProxy<Request>,
    slot: Arc<PictureSlot>,
    threads: Vec<JoinHandle<()>>,
    window: Option<Arc<Window>>,
    failure: Option<String>,
    modifiers: ModifiersState,
    focused: bool,
    cursor: Point,
    cursor_shown: bool,
    dragging: bool,
    painted: Option<Instant>,
}

impl Shell {
    /// A shell that opens its window when `stage` asks.
    pub fn new(
        renderer: Renderer,
        inbox: Inbox,
        proxy: EventLoopProxy<Request>,
        slot: Arc<PictureSlot>,
        stage: JoinHandle<()>,
    ) -> Self {
        Self {
            renderer,
            inbox,
            proxy,
            slot,
            threads: vec![stage],
            window: None,
            failure: None,
            modifiers: ModifiersState::empty(),
            focused: false,
            cursor: [0.0; 2],
            cursor_shown: true,
            dragging: false,
            painted: None,
        }
    }

    /// Waits for the stage to save its work, and says what went wrong, if anything did.
    pub fn finish(mut self) -> Result<(), String> {
        self.stop();
        self.failure.map_or(Ok(()), Err)
    }

    fn stop(&mut self) {
        self.inbox.send(Instant::now(), Event::Close);
        self.slot.close();
        for thread in self.threads.drain(..) {
            if thread.join().is_err() {
                self.failure.get_or_insert("the window stopped because of a bug in flyers".into());
            }
        }
        self.window = None;
    }

    fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
        self.inbox.send(Instant::now(), Event::Close);
    }

    fn open(&mut self, event_loop: &ActiveEventLoop, title: &str, size: Point, fullscreen: bool) -> Result<(), String> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()).into());
        let icon = raster::icon(ICON_SIDE);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::<f32>::from(first_size(size, room)))
            .with_window_icon(Icon::from_rgba(icon.rgba, icon.width, icon.height).ok())
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| format!("cannot open a window: {}", cause(&error.to_string())))?);
        // Windows and macOS make a surface only on this thread, but let any thread use it.
        let surface = Surface::open(&window, self.renderer)?;
        let (slot, proxy) = (self.slot.clone(), self.proxy.clone());
        let painter = thread::Builder::new().name("painter".into()).spawn(move || {
            let painted = || _ = MAY_BE_X11.then(|| proxy.send_event(Request::Painted));
            if let Err(reason) = painter::paint(&slot, surface, painted) {
                let _ = proxy.send_event(Request::Fail(format!("cannot draw in the window: {reason}")));
            }
        });
        self.threads.push(painter.map_err(|error| format!("cannot start drawing: {error}"))?);
        self.inbox.send(Instant::now(), self.resized(window.inner_size()));
        self.window = Some(window);
        Ok(())
    }

    fn resized(&self, size: PhysicalSize<u32>) -> Event {
        self.slot.resize(size.into());
        Event::Resized(size.into())
    }

    fn key(&self, event: KeyEvent) -> Event {
        let name = keymap::name(event.physical_key);
        match event.state {
            ElementState::Released => Event::Up(name),
            ElementState::Pressed => Event::Down(Key {
                name: if name == "enter" && self.modifiers.alt_key() { "f11" } else { name },
                text: event.text.map(String::from).unwrap_or_default(),
                repeat: event.repeat,
            }),
        }
    }

    fn show_cursor(&mut self, shown: bool) {
        if let Some(window) = &self.window
            && std::mem::replace(&mut self.cursor_shown, shown) != shown
        {
            window.set_cursor_visible(shown);
        }
    }

    fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        match event {
            // A made-up event tells of a key that went down or up in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.show_cursor(false);
                return Some(self.key(event));
            }
            // Some desktops begin by saying that there is no focus, which is not the loss of it.
            WindowEvent::Focused(focused) if focused != self.focused => {
                self.focused = focused;
                self.dragging = false;
                return Some(Event::Focus(focused));
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.show_cursor(true);
                self.cursor = position.into();
                return self.dragging.then_some(Event::Drag(self.cursor));
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.dragging = state.is_pressed();
                return self.dragging.then_some(Event::Click(self.cursor));
            }
            WindowEvent::Resized(size) => return Some(self.resized(size)),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Event::Close),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(hidden) => self.slot.hide(hidden),
            WindowEvent::RedrawRequested => self.slot.repaint(),
            _ => {}
        }
        None
    }
}

impl ApplicationHandler<Request> for Shell {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let at = Instant::now();
        if let Some(event) = self.translate(event) {
            self.inbox.send(at, event);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match (request, &self.window) {
            (Request::Open { title, size, fullscreen }, _) => {
                if let Err(reason) = self.open(event_loop, &title, size, fullscreen) {
                    self.fail(reason);
                }
            }
            (Request::Title(title), Some(window)) => window.set_title(&title),
            (Request::Fullscreen(on), Some(window)) => {
                window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
            }
            (Request::Title(_) | Request::Fullscreen(_), None) => {}
            (Request::Painted, _) => self.painted = Some(Instant::now()),
            (Request::Fail(reason), _) => self.fail(reason),
            (Request::Exit, _) => event_loop.exit(),
        }
    }

    /// On X11 the painter and the GPU's driver read from the same connection, and can take in a key without waking
    /// this thread. So while frames flow it does not rely on being woken.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let vigilant = self.painted.is_some_and(|painted| painted.elapsed() < VIGIL);
        event_loop.set_control_flow(if vigilant { ControlFlow::wait_duration(GLANCE) } else { ControlFlow::Wait });
    }

    /// After Quit on macOS the process ends as soon as this returns, so the saving cannot wait.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
