//! The gamepads of this machine, through gilrs.

use super::mapping::{Mapping, Signal};
use crate::app::{KeyPress, ShellEvent};

/// Every gamepad that is plugged in, now or later, acting as one.
pub struct Pads {
    gilrs: Option<gilrs::Gilrs>,
    mapping: Mapping,
}

impl Pads {
    /// Starts listening. Where the system will not allow it, there are simply no gamepads.
    pub fn open() -> Self {
        let gilrs = gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok();
        Self { gilrs, mapping: Mapping::default() }
    }

    /// The buttons that went down (true) or up since the last call, in order. It never waits.
    pub fn poll(&mut self) -> Vec<ShellEvent> {
        let events = std::iter::from_fn(|| self.gilrs.as_mut()?.next_event());
        let signals = events.filter_map(|event| Some((event.id.into(), Signal::of(event.event)?)));
        let changes = signals.flat_map(|(pad, signal)| self.mapping.apply(pad, signal));
        changes
            .map(
                |(name, down)| if down { ShellEvent::KeyDown(KeyPress::button(name)) } else { ShellEvent::KeyUp(name) },
            )
            .collect()
    }
}
