//! What the player is holding, which decides what prompts name.

use serde::{Deserialize, Serialize};

/// A sort of device. Recordings hold its place in this list, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// Keys, with or without a mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

impl Device {
    /// Each of them.
    #[cfg(desktop)]
    pub const ALL: [Self; 3] = [Self::Keyboard, Self::Gamepad, Self::Touch];

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Touch => "touch",
        }
    }
}
