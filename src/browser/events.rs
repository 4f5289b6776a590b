//! From the page's events to the app's.

use std::time::{Duration, Instant};

use super::messages::{PageCommand, PageEvent};
use super::shell::Shell;
use crate::app::{KeyPress, Modifiers, ShellEvent};
use crate::devices::{PadAxis, PadSignal, key_at};
use crate::model::keys;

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

impl Shell {
    /// Answers an `event` that happened `age` milliseconds ago.
    pub fn answer(&mut self, event: PageEvent, age: f64) -> Vec<PageCommand> {
        self.lent.clear();
        let age = Duration::try_from_secs_f64(age / 1000.0).unwrap_or_default();
        self.now = self.now.max(Instant::now().checked_sub(age).unwrap_or(self.now));
        match event {
            PageEvent::Start { content, saved, tools, mac } => {
                saved.into_iter().for_each(|(path, text)| self.storage.receive(path, text));
                if let Err(text) = self.start(&content, tools, mac) {
                    self.commands.push(PageCommand::Fail { text });
                }
            }
            PageEvent::Frame { sound_frames } => self.frame(sound_frames),
            PageEvent::KeyDown { code, text, repeat, ctrl, alt, logo } => {
                let key = KeyPress { name: key_at(&code), text, repeat, modifiers: Modifiers { ctrl, alt, logo } };
                if self.app.has_use_for(&key) {
                    self.send(ShellEvent::KeyDown(key));
                } else {
                    self.commands.push(PageCommand::PassKey);
                }
            }
            PageEvent::KeyUp { code } => self.send(ShellEvent::KeyUp(key_at(&code))),
            PageEvent::Button { name, down } => {
                let name = keys::resolve(&name).map_or_else(|_| key_at(&name), |names| names[0]);
                self.send(if down { ShellEvent::KeyDown(KeyPress::button(name)) } else { ShellEvent::KeyUp(name) });
            }
            PageEvent::Pointer { x, y } => self.send(ShellEvent::PointerMoved([x, y])),
            PageEvent::Wheel { notches } => {
                if let Some(name) = self.wheel.turn(notches) {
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
            PageEvent::Resized { width, height } => {
                self.painter.window = [width, height];
                self.send(ShellEvent::Resized([width, height]));
            }
            PageEvent::Focus { on } => {
                self.send(ShellEvent::Focus(on));
                // A hidden tab gets no more frames, and may be ended without notice.
                self.write_save();
            }
            PageEvent::Fullscreen { on } => self.send(ShellEvent::Fullscreen(on)),
            PageEvent::Stored { path, text } => self.storage.receive(path, text),
            PageEvent::Trouble { message } => self.report([message]),
            PageEvent::Closing => self.close(),
        }
        std::mem::take(&mut self.commands)
    }

    fn signal(&mut self, pad: usize, signal: PadSignal) {
        self.gamepads.apply(pad, signal).into_iter().for_each(|event| self.send(event));
    }
}
