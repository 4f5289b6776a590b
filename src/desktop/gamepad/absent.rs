//! The gamepads of a build without them.

use crate::devices::PadSignal;

/// No gamepads: on this platform they need the `gamepad` feature.
pub struct Pads;

impl Pads {
    /// Listens to nothing.
    pub fn open() -> Self {
        Self
    }

    /// Always empty.
    pub fn poll(&mut self) -> Vec<(usize, PadSignal)> {
        Vec::new()
    }
}
