//! The gamepads of this machine.

#[cfg_attr(not(gamepads), path = "absent.rs")]
mod device;

pub use device::Pads;
