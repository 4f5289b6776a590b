//! From winit's keyboard and mouse events to the app's.

use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, RawKeyEvent, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use crate::app::{KeyPress, Modifiers, ShellEvent};
use crate::devices::{Wheel, key_at};

const SHIFTS: [&str; 2] = ["left_shift", "right_shift"];
/// How many pixels of scrolling on a touchpad count as one notch of a wheel.
const NOTCH_PIXELS: f64 = 40.0;

/// What must be remembered of the keyboard and the mouse from one event to the next.
#[derive(Default)]
pub struct Devices {
    modifiers: ModifiersState,
    /// Which of [`SHIFTS`] are down.
    shifts: [bool; 2],
    wheel: Wheel,
    /// Whether the next turn of the wheel is really the release of one of X11's wheel buttons.
    wheel_released: bool,
}

impl Devices {
    /// What `event` means to the app, if it is from the keyboard or the mouse.
    pub fn translate(&mut self, event: WindowEvent) -> Vec<ShellEvent> {
        match event {
            // A synthetic event tells of a key that went down or up in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => vec![self.key(event)],
            // What a dead key and the key after it come to.
            WindowEvent::Ime(Ime::Commit(text)) => vec![self.press(key_at(""), text, false), self.release(key_at(""))],
            WindowEvent::CursorMoved { position, .. } => vec![ShellEvent::PointerMoved(position.into())],
            WindowEvent::MouseInput { state, button, .. } => {
                let name = match button {
                    MouseButton::Left => "mouse_left",
                    MouseButton::Right => "mouse_right",
                    MouseButton::Middle => "mouse_middle",
                    _ => return Vec::new(),
                };
                vec![if state.is_pressed() { self.press(name, String::new(), false) } else { self.release(name) }]
            }
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.wheel_released) => Vec::new(),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => self.scroll(lines.into()),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => self.scroll(by.y / NOTCH_PIXELS),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    /// The release of a Shift key, from the keyboard itself. While both are down, Windows sends the window nothing
    /// when the first comes up.
    pub fn translate_raw(&mut self, event: RawKeyEvent) -> Option<ShellEvent> {
        let name = key_name(event.physical_key);
        (!event.state.is_pressed() && self.shift(name).is_some_and(|down| *down)).then(|| self.release(name))
    }

    /// Takes note of an X11 mouse button, which comes just before the window's own event. Remote desktops and some
    /// virtual mice send the wheel as buttons 4 to 7, and winit reports both the press and the release as a turn.
    pub fn note_x11_button(&mut self, button: u32, pressed: bool) {
        self.wheel_released = (4..=7).contains(&button) && !pressed;
    }

    /// Forgets which keys are down, since their releases will go to another window.
    pub fn lose_focus(&mut self) {
        self.shifts = [false; 2];
    }

    fn key(&mut self, event: KeyEvent) -> ShellEvent {
        let (name, text) = (key_name(event.physical_key), event.text.map(String::from).unwrap_or_default());
        if event.state.is_pressed() { self.press(name, text, event.repeat) } else { self.release(name) }
    }

    fn press(&mut self, name: &'static str, text: String, repeat: bool) -> ShellEvent {
        // Windows has one state for both Shift keys, so it calls the second a repeat while the first is held.
        let repeat = self.shift(name).is_none_or(|down| std::mem::replace(down, true)) && repeat;
        let held = self.modifiers;
        let modifiers = Modifiers { ctrl: held.control_key(), alt: held.alt_key(), logo: held.super_key() };
        ShellEvent::KeyDown(KeyPress { name, text, repeat, modifiers })
    }

    fn release(&mut self, name: &'static str) -> ShellEvent {
        if let Some(down) = self.shift(name) {
            *down = false;
        }
        ShellEvent::KeyUp(name)
    }

    fn shift(&mut self, name: &str) -> Option<&mut bool> {
        SHIFTS.iter().position(|shift| *shift == name).map(|side| &mut self.shifts[side])
    }

    fn scroll(&mut self, notches: f64) -> Vec<ShellEvent> {
        let Some(name) = self.wheel.turn(notches) else { return Vec::new() };
        vec![self.press(name, String::new(), false), self.release(name)]
    }
}

fn key_name(place: PhysicalKey) -> &'static str {
    key_at(&if let PhysicalKey::Code(code) = place { format!("{code:?}") } else { String::new() })
}

#[cfg(test)]
mod tests {
    use winit::event::ElementState;
    use winit::keyboard::KeyCode;

    use super::*;

    fn is_repeat(devices: &mut Devices, name: &'static str, reported: bool) -> bool {
        matches!(devices.press(name, String::new(), reported), ShellEvent::KeyDown(KeyPress { repeat: true, .. }))
    }

    #[test]
    fn each_tap_of_one_shift_is_a_press_while_windows_holds_the_other_down() {
        let mut devices = Devices::default();
        assert!(!is_repeat(&mut devices, "left_shift", false));
        for _ in 0..2 {
            assert!(!is_repeat(&mut devices, "right_shift", true));
            assert!(is_repeat(&mut devices, "right_shift", true));
            let raw = RawKeyEvent { physical_key: KeyCode::ShiftRight.into(), state: ElementState::Released };
            assert!(matches!(devices.translate_raw(raw), Some(ShellEvent::KeyUp("right_shift"))));
        }
        assert!(is_repeat(&mut devices, "enter", true), "a key that was down before the window had the focus");
    }

    #[test]
    fn what_dead_keys_combine_to_is_typed() {
        let events = Devices::default().translate(WindowEvent::Ime(Ime::Commit("ñ".into())));
        assert!(matches!(&events[..], [ShellEvent::KeyDown(key), ShellEvent::KeyUp(_)] if key.typed() == "ñ"));
    }

    #[test]
    fn winit_spells_places_as_the_web_does() {
        let places = [KeyCode::KeyQ, KeyCode::Digit7, KeyCode::NumpadAdd, KeyCode::ControlRight, KeyCode::F11];
        assert_eq!(places.map(|place| key_name(place.into())), ["q", "7", "num_plus", "right_ctrl", "f11"]);
    }
}
