//! The gamepads of this machine, through gilrs.

use gilrs::{Axis, Button, EventType};

use crate::devices::{PadAxis, PadSignal};

/// Every gamepad that is plugged in, now or later.
pub struct Pads(Option<gilrs::Gilrs>);

impl Pads {
    /// Starts listening. Where the system will not allow it, there are simply no gamepads.
    pub fn open() -> Self {
        Self(gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok())
    }

    /// What each gamepad has done since the last call, in order. It never waits.
    pub fn poll(&mut self) -> Vec<(usize, PadSignal)> {
        let events = std::iter::from_fn(|| self.0.as_mut()?.next_event());
        events.filter_map(|event| Some((event.id.into(), signal(event.event)?))).collect()
    }
}

/// What `event` says, if it matters. Every press and release also comes as a change.
fn signal(event: EventType) -> Option<PadSignal> {
    match event {
        EventType::ButtonChanged(button, depth, _) => Some(PadSignal::Button(name(button)?, depth)),
        EventType::AxisChanged(moved, place, _) => Some(PadSignal::Axis(axis(moved)?, place)),
        EventType::Disconnected => Some(PadSignal::Gone),
        _ => None,
    }
}

fn axis(axis: Axis) -> Option<PadAxis> {
    Some(match axis {
        Axis::LeftStickX => PadAxis::LeftX,
        Axis::LeftStickY => PadAxis::LeftY,
        Axis::RightStickX => PadAxis::RightX,
        Axis::RightStickY => PadAxis::RightY,
        Axis::DPadX => PadAxis::DPadX,
        Axis::DPadY => PadAxis::DPadY,
        _ => return None,
    })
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

#[cfg(test)]
mod tests {
    use gilrs::Button::*;

    use crate::model::keys::{NAMES, is_button};

    #[test]
    fn every_button_that_a_game_can_bind_is_on_the_pad_and_so_is_start() {
        #[rustfmt::skip]
        let buttons = [
            DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North,
            LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Select, Start, Mode, LeftThumb, Unknown,
        ];
        let names = NAMES.iter().copied().filter(|name| is_button(name) && !name.contains("aim"));
        assert!(buttons.into_iter().filter_map(super::name).eq(names.chain(["pad_start"])));
    }
}
