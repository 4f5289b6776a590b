//! The parts of an overlay that answer the mouse. They are noted as they are drawn, so a click finds what was shown.

use super::CodeTarget;
use super::layer::{Overlay, Rect};
use crate::app::inspector::Dial;
use crate::model::display::Point;

/// What hints write on a key, and its name.
#[rustfmt::skip]
const CAPS: &[(&str, &str)] = &[
    ("F1", "f1"), ("F2", "f2"), ("F3", "f3"), ("F4", "f4"), ("F5", "f5"), ("F6", "f6"), ("F9", "f9"), ("F10", "f10"),
    ("Enter", "enter"), ("Esc", "escape"), ("Tab", "tab"), ("Left", "left"), ("Right", "right"), ("Up", "up"),
    ("Down", "down"), (",", "comma"), (".", "period"), ("-", "minus"), ("=", "equals"), ("[", "left_bracket"),
    ("]", "right_bracket"), ("\\", "backslash"), ("H", "h"), ("T", "t"), ("W", "w"), ("E", "e"), ("I", "i"),
    ("J", "j"), ("K", "k"), ("N", "n"), ("O", "o"), ("P", "p"), ("U", "u"), ("V", "v"), ("Y", "y"),
    ("PgUp", "page_up"), ("PgDn", "page_down"), ("Backspace", "backspace"),
];

/// What a click means.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The same as this key.
    Key(&'static str),
    /// A place on the timeline.
    Track,
    /// The loop's start or its end.
    LoopEnd(usize),
    /// The next flyer of this kind.
    Kind(String),
    /// Asks why, of this field of the picked flyer, or of the flyer itself.
    Why(Option<String>),
    /// A number to drag.
    Dial(Dial),
    /// A file as a message calls it, a line of it, and the id of the flyer that the line ran for.
    Place(String, u32, Option<u64>),
    /// The flyer with this id.
    Flyer(u64),
    /// A part of the code panel.
    Code(CodeTarget),
    /// Nothing, and it does not reach what lies beneath.
    Panel,
}

impl Target {
    /// The key that hints write as `cap`.
    pub fn of_cap(cap: &str) -> Option<Self> {
        CAPS.iter().find(|(written, _)| *written == cap).map(|(_, name)| Self::Key(name))
    }
}

impl Overlay {
    /// Makes `area` answer the mouse, and says whether the mouse is over it.
    pub fn target(&mut self, area: Rect, target: Target) -> bool {
        self.targets.push((area, target));
        self.pointer.is_some_and(|pixel| area.holds(self.over(pixel)))
    }

    /// The topmost target over a pixel of the window.
    pub fn target_at(&self, pixel: Point) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.holds(self.over(pixel))).map(|(_, target)| target.clone())
    }
}
