//! The gamepads of this machine, through gilrs.

use super::mapping::{Mapping, Signal};
use crate::app::ShellEvent;

/// Every gamepad that is plugged in, now or later.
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

    /// What the gamepads have done since the last call, in order. It never waits.
    pub fn poll(&mut self) -> Vec<ShellEvent> {
        let events = std::iter::from_fn(|| self.gilrs.as_mut()?.next_event());
        let signals = events.filter_map(|event| Some((event.id.into(), Signal::of(event.event)?)));
        signals.flat_map(|(pad, signal)| self.mapping.apply(pad, signal)).collect()
    }
}
