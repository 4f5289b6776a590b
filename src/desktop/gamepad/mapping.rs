//! From what gamepads report to presses and releases of named buttons.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, EventType};

/// How far a stick or trigger must move to press, and how far back to release. The gap keeps it from chattering.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

/// An event of gilrs without its hardware code, which only a real device can supply.
#[derive(Clone, Copy)]
pub enum Signal {
    /// A button or trigger is this far down, from 0 to 1.
    Button(Button, f32),
    /// An axis is here, from -1 (left or down) to 1.
    Axis(Axis, f32),
    /// The pad was unplugged.
    Gone,
}

impl Signal {
    /// What `event` says, if it matters. Every press and release also comes as a change.
    pub fn of(event: EventType) -> Option<Self> {
        match event {
            EventType::ButtonChanged(button, depth, _) => Some(Self::Button(button, depth)),
            EventType::AxisChanged(axis, place, _) => Some(Self::Axis(axis, place)),
            EventType::Disconnected => Some(Self::Gone),
            _ => None,
        }
    }
}

/// A name is down while any control of any pad holds it.
#[derive(Default)]
pub struct Mapping {
    /// The pad, the name, and whether it is the stick that holds it.
    held: BTreeSet<(usize, &'static str, bool)>,
}

impl Mapping {
    /// The names that `signal` from `pad` releases (false), then those that it presses.
    pub fn apply(&mut self, pad: usize, signal: Signal) -> Vec<(&'static str, bool)> {
        let before = self.names();
        match signal {
            Signal::Button(button, depth) => {
                name(button).into_iter().for_each(|name| self.push((pad, name, false), depth))
            }
            Signal::Axis(axis, place) => {
                let (low, high) = match axis {
                    Axis::LeftStickX | Axis::DPadX => ("pad_left", "pad_right"),
                    Axis::LeftStickY | Axis::DPadY => ("pad_down", "pad_up"),
                    _ => return Vec::new(),
                };
                self.push((pad, low, axis.is_stick()), -place);
                self.push((pad, high, axis.is_stick()), place);
            }
            Signal::Gone => self.held.retain(|(holder, ..)| *holder != pad),
        }
        let after = self.names();
        let released = before.difference(&after).map(|name| (*name, false));
        released.chain(after.difference(&before).map(|name| (*name, true))).collect()
    }

    fn push(&mut self, control: (usize, &'static str, bool), depth: f32) {
        if depth >= PRESS {
            self.held.insert(control);
        } else if depth <= RELEASE {
            self.held.remove(&control);
        }
    }

    fn names(&self) -> BTreeSet<&'static str> {
        self.held.iter().map(|(_, name, _)| *name).collect()
    }
}

fn name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "pad_south",
        Button::East => "pad_east",
        Button::West => "pad_west",
        Button::North => "pad_north",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::LeftTrigger => "pad_left_bumper",
        Button::RightTrigger => "pad_right_bumper",
        Button::LeftTrigger2 => "pad_left_trigger",
        Button::RightTrigger2 => "pad_right_trigger",
        Button::Select => "pad_select",
        Button::Start => "pad_start",
        _ => return None,
    })
}
