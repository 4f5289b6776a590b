//! What every screen shares: the settings, the notices, the picture, and the commands on their way to the shell.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::overlay::{Notices, Overlay, Tone};
use super::picture::NextPicture;
use super::tool_keys::CTRL_KEYS;
use super::{ChordKey, PlatformCommand, ShellCommand, ShellEvent, ViewSize, WindowCommand};
use crate::audio::Bank;
use crate::disk::settings::Settings;
use crate::model::device::Device;
use crate::model::display::Point;
use crate::model::error::ScriptError;
use crate::model::keys::{is_button, is_mouse};
use crate::model::manifest::Manifest;
use crate::model::text::{printable, shortened};
use crate::simulation::CallMonitor;

/// Desktops do not count a gamepad as activity, so the screen is kept on for this long after each of its buttons.
const AWAKE_AFTER_GAMEPAD: Duration = Duration::from_secs(5 * 60);

/// What a shell gives the app to begin with.
#[derive(Default)]
pub struct AppSetup {
    /// The player's settings, as the command line overrides them.
    pub settings: Settings,
    /// Where they are kept, if anywhere.
    pub settings_file: Option<String>,
    /// The modifier of the tools' chords.
    pub chord_key: ChordKey,
    /// Some if the program carries one game and offers no other.
    pub standalone: Option<Standalone>,
    /// Whether it is in a page that has an editor of the game's files.
    pub has_editor: bool,
    /// Every simulation reports its calls here, for a watchdog.
    pub monitor: Arc<CallMonitor>,
}

/// How a program that carries one game behaves. It has no home screen.
#[derive(Clone, Copy, Debug)]
pub struct Standalone {
    /// Whether the tools for working on a game are on, and errors are shown in full.
    pub tools: bool,
    /// Whether it is a web page, which cannot quit and keeps no recording unless it is asked to.
    pub in_page: bool,
}

/// What a page knows of the browser that it is in. On the desktop it stays as it is by default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Browser {
    /// The window's pixels to each of the page's own, which are about the same size on every screen.
    pub pixel_ratio: Option<f32>,
    /// Whether the screen has been touched more recently than a keyboard or a mouse was used.
    pub is_touched: bool,
    /// Whether it has refused to keep a file.
    pub refuses_storage: bool,
}

/// How a screen wants the window and the sound to be.
#[derive(Clone, PartialEq)]
pub struct ShellState {
    /// The window's title.
    pub title: String,
    /// The view, whose proportions the window takes.
    pub view: ViewSize,
    /// Whether the mouse's cursor shows.
    pub cursor: bool,
    /// Whether the screen must not blank.
    pub awake: bool,
    /// Whether sounds are held where they are.
    pub sound_paused: bool,
    /// Whether something is taking typed text.
    pub typing: bool,
}

/// The state that outlasts any one screen.
pub struct Context {
    /// The time of the event being answered.
    pub now: Instant,
    /// The window's size in pixels, once it is open.
    pub window: Option<[u32; 2]>,
    /// The pixel that the mouse was last over.
    pub pointer: Option<Point>,
    /// Whether the mouse has been used more recently than a key or a gamepad.
    pub using_mouse: bool,
    /// Whether a gamepad's button has been pressed more recently than any other.
    using_gamepad: bool,
    /// What a page has told of its browser.
    pub browser: Browser,
    /// Whether the window has the keyboard.
    pub focused: bool,
    /// The Ctrl keys that are down.
    pub ctrl_keys: BTreeSet<&'static str>,
    /// When a key or a button was last pressed.
    pub last_press: Instant,
    /// As they are now. [`Context::change_setting`] changes them.
    pub settings: Settings,
    /// Where they are kept, if anywhere.
    pub settings_file: Option<String>,
    /// The modifier of the tools' chords.
    pub chord_key: ChordKey,
    /// Some if the program carries one game and offers no other.
    pub standalone: Option<Standalone>,
    /// Whether it is in a page that has an editor of the game's files.
    pub has_editor: bool,
    /// For every simulation to report its calls to.
    pub monitor: Arc<CallMonitor>,
    /// The open game's sounds, or the home screen's song.
    pub sounds: Bank,
    /// Short messages in the corner.
    pub notices: Notices,
    /// What lies beneath the overlay.
    pub picture: NextPicture,
    began: Instant,
    last_gamepad_press: Option<Instant>,
    /// What the shell was last told.
    synced: Option<ShellState>,
    commands: Vec<ShellCommand>,
}

impl Context {
    /// The context before the window opens.
    pub fn new(AppSetup { settings, settings_file, chord_key, standalone, has_editor, monitor }: AppSetup) -> Self {
        let now = Instant::now();
        let mut context = Self {
            now,
            window: None,
            pointer: None,
            using_mouse: true,
            using_gamepad: false,
            browser: Browser::default(),
            focused: true,
            ctrl_keys: BTreeSet::new(),
            last_press: now,
            settings,
            settings_file,
            chord_key,
            standalone,
            has_editor,
            monitor,
            sounds: Bank::new(),
            notices: Notices::default(),
            picture: NextPicture::default(),
            began: now,
            last_gamepad_press: None,
            synced: None,
            commands: Vec::new(),
        };
        context.send_volume();
        context
    }

    /// Keeps up with the events that mean the same on every screen.
    pub fn observe(&mut self, event: &ShellEvent, at: Instant) {
        self.now = at;
        match event {
            ShellEvent::Resized(size) if !size.contains(&0) => self.window = Some(*size),
            ShellEvent::Focus(focused) => (self.focused, self.ctrl_keys) = (*focused, BTreeSet::new()),
            ShellEvent::KeyUp(key) => _ = self.ctrl_keys.remove(key),
            ShellEvent::Fullscreen(on) => self.settings.fullscreen = *on,
            ShellEvent::PointerMoved(pixel) => (self.pointer, self.using_mouse) = (Some(*pixel), true),
            ShellEvent::KeyDown(key) => {
                (self.last_press, self.using_mouse, self.using_gamepad) = (at, is_mouse(key.name), is_button(key.name));
                if is_button(key.name) {
                    self.last_gamepad_press = Some(at);
                } else if CTRL_KEYS.contains(&key.name) {
                    self.ctrl_keys.insert(key.name);
                }
            }
            _ => {}
        }
    }

    /// An empty overlay for the window, once that is open.
    pub fn overlay(&self) -> Option<Overlay> {
        Some(match self.browser.pixel_ratio {
            Some(ratio) => Overlay::in_page(self.window?, ratio, self.browser.is_touched),
            None => Overlay::new(self.window?),
        })
    }

    /// What the player used last.
    pub fn device(&self) -> Device {
        match (self.using_gamepad, self.browser.is_touched) {
            (true, _) => Device::Gamepad,
            (false, true) => Device::Touch,
            (false, false) => Device::Keyboard,
        }
    }

    /// The time of the event being answered, since the app began.
    pub fn milliseconds(&self) -> u64 {
        self.now.saturating_duration_since(self.began).as_millis() as u64
    }

    /// Asks the shell for something.
    pub fn send(&mut self, command: impl Into<ShellCommand>) {
        self.commands.push(command.into());
    }

    /// The commands since the last call.
    pub fn take_commands(&mut self) -> Vec<ShellCommand> {
        std::mem::take(&mut self.commands)
    }

    /// Says something in the terminal.
    pub fn log(&mut self, message: impl Display) {
        self.send(PlatformCommand::Log(message.to_string()));
    }

    /// Says something both in the window and in the terminal.
    pub fn announce(&mut self, message: &str, tone: Tone) {
        self.log(message);
        self.notices.add(message, tone);
    }

    /// Tells of a likely mistake, in full in the terminal and briefly in the window.
    pub fn warn(&mut self, warning: &ScriptError) {
        self.log(format_args!("warning: {warning}"));
        self.mark(warning, true);
        if self.has_tools() {
            self.notices.add(&format!("warning: {}: {}", warning.place(), warning.message), Tone::Caution);
        }
    }

    /// Has a mistake shown at its line, if there is an editor.
    pub fn mark(&mut self, error: &ScriptError, is_warning: bool) {
        if self.has_editor {
            self.send(PlatformCommand::Mark { error: Box::new(error.clone()), is_warning });
        }
    }

    /// Whether the person at the window can change the game's files, and so can fix a mistake.
    pub fn can_edit(&self) -> bool {
        self.has_editor || !self.is_in_page()
    }

    /// How a hint says that a mistake can be fixed now, if it can.
    pub fn fix_advice(&self) -> Option<&'static str> {
        self.can_edit().then_some(if self.has_editor { "type a fix, or" } else { "save a fix, or" })
    }

    /// Whether the person at the window may be working on the game, rather than only playing it.
    pub fn has_tools(&self) -> bool {
        self.standalone.is_none_or(|standalone| standalone.tools)
    }

    /// Whether the shell is a web page.
    pub fn is_in_page(&self) -> bool {
        self.standalone.is_some_and(|standalone| standalone.in_page)
    }

    /// The window for a game that stands still. Its `title` is followed by the `program`, unless that is the game itself.
    pub fn state_for(&self, manifest: &Manifest, title: &str, program: &str) -> ShellState {
        let name = printable(&shortened(title, 100)).replace(['\n', '\t'], " ");
        let title = match name.to_lowercase().as_str() {
            _ if self.standalone.is_some() => name,
            "" | "flyers" => program.into(),
            _ => format!("{name} - {program}"),
        };
        let size = [manifest.space.width as f32, manifest.space.height as f32];
        let view = ViewSize { size, pixel_art: manifest.pixel_art };
        ShellState { title, view, cursor: true, awake: false, sound_paused: true, typing: false }
    }

    /// Sends the commands that bring the shell to `state`.
    pub fn sync(&mut self, mut state: ShellState) {
        state.awake |= self.last_gamepad_press.is_some_and(|then| self.now - then < AWAKE_AFTER_GAMEPAD);
        let old = self.synced.replace(state.clone()).unwrap_or_else(|| {
            let (title, view) = (state.title.clone(), state.view);
            self.send(WindowCommand::Open { title: title.clone(), view, fullscreen: self.settings.fullscreen });
            ShellState { title, view, cursor: true, awake: false, sound_paused: false, typing: false }
        });
        let changes = [
            (old.title != state.title, WindowCommand::SetTitle(state.title).into()),
            (old.view != state.view, WindowCommand::Fit(state.view).into()),
            (old.cursor != state.cursor, WindowCommand::ShowCursor(state.cursor).into()),
            (old.awake != state.awake, WindowCommand::KeepAwake(state.awake).into()),
            (old.typing != state.typing, WindowCommand::TakeText(state.typing).into()),
            (old.sound_paused != state.sound_paused, ShellCommand::PauseSound(state.sound_paused)),
        ];
        self.commands.extend(changes.into_iter().filter_map(|(changed, command)| changed.then_some(command)));
    }

    /// Adds the notices to `overlay`, and has the picture painted if anything in it has changed.
    pub fn paint(&mut self, mut overlay: Overlay) {
        self.notices.draw(&mut overlay, self.now);
        let picture = self.picture.finish(overlay.finish(), &self.settings);
        self.commands.extend(picture.map(|picture| PlatformCommand::Paint(picture).into()));
    }
}
