//! Gamepads, whose buttons are keys with names that start with `pad_`.

#[cfg_attr(not(any(feature = "gamepad", windows, target_os = "macos")), path = "absent.rs")]
mod device;
#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod mapping;
#[cfg(all(test, any(feature = "gamepad", windows, target_os = "macos")))]
mod tests;

pub use device::Pads;
