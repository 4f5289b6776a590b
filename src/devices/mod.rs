//! What every shell needs to turn a keyboard, a mouse wheel and gamepads into the names that games bind.

mod gamepads;
mod keyboard;
#[cfg(test)]
mod tests;
mod wheel;

#[cfg_attr(not(any(test, gamepads)), expect(unused_imports))]
pub use gamepads::PadAxis;
pub use gamepads::{Gamepads, PadSignal};
pub use keyboard::key_at;
pub use wheel::Wheel;
