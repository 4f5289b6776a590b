//! What a page shows round the picture on a touch screen.

use serde::Serialize;

use crate::model::manifest::Manifest;
use crate::model::touch::{BUTTON_KEYS, STICK_KEYS, TouchControls};

/// A stick and some buttons, each with the key that it presses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TouchButtons {
    /// The keys that the stick presses for left, right, up and down. With none, there is no stick.
    pub stick: [Option<&'static str>; 4],
    /// The label of each button and the key that it presses, the most used first.
    pub buttons: Vec<(String, &'static str)>,
    /// The label of the button that presses Esc, if that does anything.
    pub escape: Option<&'static str>,
}

impl TouchButtons {
    /// Those that stand for a game's `controls`.
    pub fn of(controls: &TouchControls, manifest: &Manifest) -> Self {
        let stick = [0, 1, 2, 3].map(|way| (!controls.stick[way].is_empty()).then_some(STICK_KEYS[way]));
        let buttons = controls.buttons.iter().map(|button| button.label(manifest)).zip(BUTTON_KEYS).collect();
        Self { stick, buttons, escape: None }
    }
}
