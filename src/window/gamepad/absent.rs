//! What stands for gamepads in a build without them.

/// No gamepads: on this platform they need the `gamepad` feature.
pub struct Pads;

impl Pads {
    /// Listens to nothing.
    pub fn open() -> Self {
        Self
    }

    /// Always empty.
    pub fn poll(&mut self) -> Vec<(&'static str, bool)> {
        Vec::new()
    }
}
