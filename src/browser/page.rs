//! Runs the shell in a page: from the page's events to the shell's, and from the shell's commands to the page's.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::editing;
use super::messages::{PageCommand, PageEvent, Span};
use super::painter::Painter;
use super::storage::Storage;
use crate::app::{
    AppSetup, ArcadeCommand, ChordKey, Destination, KeyPress, LoadedRecording, Modifiers, PlatformCommand, ShellEvent,
    Standalone, Start, TouchButtons, WindowCommand,
};
use crate::devices::{Gamepads, PadAxis, PadSignal, Wheel, key_at};
use crate::disk::page::PageContent;
use crate::disk::saves::GameIdentity;
use crate::model::image::Image;
use crate::model::keys;
use crate::model::sources::{FileId, Patch, Sources};
use crate::model::touch::{BUTTON_KEYS, STICK_KEYS};
use crate::net::{NetCommand, NetEvent};
use crate::raster;
use crate::shell::{GameLaunch, Shell};

/// A cycle that is due this soon after a frame runs in it. Otherwise a screen of 60 Hz, whose frames come a little
/// early or late, would get two cycles in some and none in others.
const EARLY: Duration = Duration::from_millis(3);
/// After this long a frame is painted, even if more cycles are due.
const LONGEST_FRAME: Duration = Duration::from_millis(24);
const ICON_SIDE: u32 = 64;

/// The buttons of a gamepad in the standard layout of the web's Gamepad API. A stick's own button has no name.
#[rustfmt::skip]
const PAD_BUTTONS: [Option<&str>; 16] = [
    Some("pad_south"), Some("pad_east"), Some("pad_west"), Some("pad_north"),
    Some("pad_left_bumper"), Some("pad_right_bumper"), Some("pad_left_trigger"), Some("pad_right_trigger"),
    Some("pad_select"), Some("pad_start"), None, None,
    Some("pad_up"), Some("pad_down"), Some("pad_left"), Some("pad_right"),
];
/// Its axes, each with the sign that makes right and up positive.
const PAD_AXES: [(PadAxis, f32); 4] =
    [(PadAxis::LeftX, 1.0), (PadAxis::LeftY, -1.0), (PadAxis::RightX, 1.0), (PadAxis::RightY, -1.0)];

/// The shell, and what stands for the devices and files of a desktop.
pub struct Page {
    shell: Shell,
    /// The time of the newest event.
    now: Instant,
    /// For the page, since its last event.
    commands: Vec<PageCommand>,
    storage: Storage,
    painter: Painter,
    gamepads: Gamepads,
    wheel: Wheel,
    /// The page's game and its files, unless the page is of a recording.
    game: Option<(GameIdentity, Sources)>,
    /// What has been changed in those files, if the page has an editor.
    edits: Option<Patch>,
    /// What the page was last offered.
    touch_controls: TouchButtons,
}

impl Default for Page {
    fn default() -> Self {
        let (commands, storage, painter, gamepads, wheel, game, touch_controls) = Default::default();
        let (shell, now) = (Shell::new(None, AppSetup::default(), |_| ()), Instant::now());
        Self { shell, now, commands, storage, painter, gamepads, wheel, game, edits: None, touch_controls }
    }
}

impl Page {
    /// Answers an `event` that happened `age` milliseconds ago.
    pub fn answer(&mut self, event: PageEvent, age: f64) -> Vec<PageCommand> {
        let age = Duration::try_from_secs_f64(age / 1000.0).unwrap_or_default();
        self.now = self.now.max(Instant::now().checked_sub(age).unwrap_or(self.now));
        let is_frequent = matches!(
            event,
            PageEvent::Frame { .. }
                | PageEvent::Pointer { .. }
                | PageEvent::PadAxis { .. }
                | PageEvent::Received { .. }
        );
        self.take(event);
        self.obey();
        if !is_frequent || self.storage.is_due() {
            let recording = self.shell.game().and_then(|game| game.recording.as_ref());
            self.commands.extend(self.storage.changes(recording.map(|recording| &*recording.path)));
        }
        if self.shell.app.browser().is_touched && self.shell.app.touch_buttons() != self.touch_controls {
            self.touch_controls = self.shell.app.touch_buttons();
            self.commands.push(PageCommand::Touch { controls: self.touch_controls.clone() });
        }
        std::mem::take(&mut self.commands)
    }

    fn take(&mut self, event: PageEvent) {
        match event {
            PageEvent::Start { content, saved, kept, tools, mac } => {
                saved.into_iter().for_each(|(path, text)| self.storage.receive(path, text));
                kept.into_iter().for_each(|(path, base64)| self.storage.receive_kept(path, &base64));
                if let Err(text) = self.start(&content, tools, mac) {
                    self.commands.push(PageCommand::Fail { text });
                }
            }
            PageEvent::Frame { sound_frames } => self.frame(sound_frames),
            PageEvent::KeyDown { code, text, repeat, ctrl, alt, logo } => {
                let key = KeyPress { name: key_at(&code), text, repeat, modifiers: Modifiers { ctrl, alt, logo } };
                // The game still hears of a key that it has no use for now, as it may read what that types.
                if self.takes(&key) || !key.is_shortcut(false) {
                    self.send(ShellEvent::KeyDown(key));
                }
            }
            PageEvent::KeyUp { code } => self.send(ShellEvent::KeyUp(key_at(&code))),
            PageEvent::Button { name, down } => {
                let mut buttons = STICK_KEYS.iter().chain(&BUTTON_KEYS).chain(keys::NAMES);
                let name = buttons.find(|known| **known == name).copied().unwrap_or_else(|| key_at(&name));
                self.send(if down { ShellEvent::KeyDown(KeyPress::button(name)) } else { ShellEvent::KeyUp(name) });
            }
            PageEvent::Paste { text } => self.send(ShellEvent::Pasted(text)),
            PageEvent::Pointer { x, y } => self.send(ShellEvent::PointerMoved([x, y])),
            PageEvent::Wheel { notches } => {
                let way = KeyPress::button(if notches > 0.0 { "wheel_up" } else { "wheel_down" });
                if let Some(name) = self.takes(&way).then(|| self.wheel.turn(notches)).flatten() {
                    self.send(ShellEvent::KeyDown(KeyPress::button(name)));
                    self.send(ShellEvent::KeyUp(name));
                }
            }
            PageEvent::PadButton { pad, index, value } => {
                if let Some(Some(name)) = PAD_BUTTONS.get(index) {
                    self.signal(pad, PadSignal::Button(name, value));
                }
            }
            PageEvent::PadAxis { pad, index, value } => {
                if let Some((axis, sign)) = PAD_AXES.get(index) {
                    self.signal(pad, PadSignal::Axis(*axis, sign * value));
                }
            }
            PageEvent::PadGone { pad } => self.signal(pad, PadSignal::Gone),
            PageEvent::Touched { on } => self.shell.app.browser().is_touched = on,
            PageEvent::StorageRefused => self.shell.app.browser().refuses_storage = true,
            PageEvent::Resized { width, height, ratio } => {
                self.shell.app.browser().pixel_ratio = Some(ratio);
                self.painter.window = [width, height];
                self.send(ShellEvent::Resized([width, height]));
            }
            PageEvent::Focus { on } => self.send(ShellEvent::Focus(on)),
            PageEvent::Fullscreen { on } => self.send(ShellEvent::Fullscreen(on)),
            PageEvent::ListFiles { content } => self.commands.extend(editing::list_files(&content)),
            PageEvent::Edited { files } => {
                let edits = self.edits.insert(editing::patch_of(files));
                let sources = self.game.as_ref().map(|(_, sources)| sources.patched(edits));
                sources.into_iter().for_each(|sources| self.send(ShellEvent::FilesChanged(sources)));
            }
            PageEvent::Stored { path, text } => {
                self.storage.receive(path, text);
                self.shell.take_other_scores();
            }
            PageEvent::Trouble { message } => self.send(ShellEvent::trouble(message)),
            PageEvent::Connected => self.send(ShellEvent::Net(NetEvent::Opened)),
            PageEvent::Received { base64 } => {
                self.send(ShellEvent::Net(NetEvent::Received(0, BASE64.decode(base64).unwrap_or_default())));
            }
            // A browser does not say why.
            PageEvent::Disconnected => {
                self.send(ShellEvent::Net(NetEvent::Closed(0, "the host cannot be reached".into())))
            }
            PageEvent::Closing => self.shell.finish(),
        }
    }

    /// Opens what the page holds. A recording and a page with an editor always have the `tools`.
    fn start(&mut self, content: &PageContent, tools: bool, mac: bool) -> Result<(), String> {
        let chord_key = if mac { ChordKey::Cmd } else { ChordKey::Ctrl };
        let has_editor = self.edits.is_some();
        let standalone = Some(Standalone { tools: tools || has_editor || content.game.is_none(), in_page: true });
        let setup = AppSetup { chord_key, standalone, has_editor, ..AppSetup::default() };
        self.storage.use_settings_of(content.game.as_ref());
        // A page may fill the screen only when the player asks.
        self.shell = Shell::new(Some(self.storage.home.clone()), setup, |settings| settings.fullscreen = false);
        if content.joins {
            self.storage.keeps_recordings = false;
            self.shell.join(None);
            return Ok(());
        }
        let recording = content.recording()?;
        self.game = content.game.clone().map(|game| (game, recording.sources().clone()));
        match self.game {
            Some(_) => self.play(Start::Offer),
            None => {
                self.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording { recording, from: 0, back: None })))
            }
        }
        Ok(())
    }

    fn play(&mut self, start: Start) {
        if let Some((identity, sources)) = self.game.clone() {
            let sources = sources.patched(self.edits.as_ref().unwrap_or(&Patch::new()));
            self.storage.use_settings_of(Some(&identity));
            self.shell.play(GameLaunch { identity, sources, start, ..GameLaunch::default() });
        }
    }

    /// Runs the cycles that are due, paints the result, and mixes `sound_frames` of sound.
    fn frame(&mut self, sound_frames: usize) {
        let (began, latest) = (Instant::now(), self.now + EARLY);
        let due = |shell: &Shell| shell.app.next_tick().filter(|due| *due <= latest);
        loop {
            self.now = self.now.max(due(&self.shell).unwrap_or(self.now));
            self.send(ShellEvent::Tick { frames: self.painter.frames });
            self.obey();
            if due(&self.shell).is_none() || began.elapsed() > LONGEST_FRAME {
                break;
            }
        }
        self.commands.extend(self.painter.paint(began.elapsed()));
        if sound_frames > 0 {
            let mut frames = vec![[0.0; 2]; sound_frames];
            self.shell.mix.playback().render(&mut frames);
            self.commands.push(PageCommand::Sound { bytes: Span::owning(bytemuck::cast_slice(&frames).to_vec()) });
        }
    }

    fn send(&mut self, event: ShellEvent) {
        self.shell.send(event, self.now);
    }

    /// Says whether the app has a use for `key`. If it has none, the browser gets it.
    fn takes(&mut self, key: &KeyPress) -> bool {
        let has_use = self.shell.app.has_use_for(key);
        self.commands.extend((!has_use).then_some(PageCommand::PassKey));
        has_use
    }

    fn signal(&mut self, pad: usize, signal: PadSignal) {
        self.gamepads.apply(pad, signal).into_iter().for_each(|event| self.send(event));
    }

    fn obey(&mut self) {
        while let Some(command) = self.shell.commands.pop_front() {
            match command {
                PlatformCommand::Window(WindowCommand::Open { title: text, view, .. }) => {
                    self.commands.extend([PageCommand::Title { text }, PageCommand::View { size: view.size }]);
                }
                PlatformCommand::Window(command) => self.commands.extend(for_window(command)),
                PlatformCommand::Paint(picture) => self.painter.show(picture),
                PlatformCommand::Print(text) | PlatformCommand::Log(text) | PlatformCommand::Fail(text) => {
                    self.commands.push(PageCommand::Log { text });
                }
                PlatformCommand::Open(Destination::Game(_, start)) => self.play(start),
                PlatformCommand::Mark { error, is_warning } => self.commands.push(editing::mark(*error, is_warning)),
                PlatformCommand::Arcade(ArcadeCommand::EditLine(FileId { folder, path }, line)) => {
                    self.commands.push(PageCommand::EditLine { folder, path, line });
                }
                PlatformCommand::Net(command) => self.commands.push(match command {
                    NetCommand::Connect => PageCommand::Connect,
                    NetCommand::Send(_, bytes) => PageCommand::Send { bytes: Span::owning(bytes) },
                    NetCommand::Close(_) => PageCommand::Disconnect,
                }),
                // The browser copies and pastes by itself.
                PlatformCommand::Copy(_) | PlatformCommand::Paste => {}
                // A page has no home screen, and no way to close itself.
                PlatformCommand::Open(_) | PlatformCommand::Arcade(_) | PlatformCommand::Quit => {}
            }
        }
    }
}

fn for_window(command: WindowCommand) -> Option<PageCommand> {
    Some(match command {
        WindowCommand::Open { title: text, .. } | WindowCommand::SetTitle(text) => PageCommand::Title { text },
        WindowCommand::Fit(view) => PageCommand::View { size: view.size },
        WindowCommand::TakeText(on) => PageCommand::TakeText { on },
        WindowCommand::SetIcon(image) => {
            PageCommand::Icon { bytes: png_of(&image.unwrap_or_else(|| raster::icon(ICON_SIDE)))? }
        }
        WindowCommand::SetFullscreen(on) => PageCommand::Fullscreen { on },
        WindowCommand::ShowCursor(on) => PageCommand::Cursor { on },
        WindowCommand::KeepAwake(on) => PageCommand::KeepAwake { on },
    })
}

fn png_of(image: &Image) -> Option<Span> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&image.rgba)).ok()?;
    Some(Span::owning(bytes))
}
