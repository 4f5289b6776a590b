//! What the game screen is doing, which decides whether time passes and who gets the keys.

use super::asking::Inquiry;
use super::menu::Menu;
use super::seeking::Seek;
use crate::app::overlay::ErrorPanel;

/// The state of the game screen. The menu and the error panel lie over another mode, and return to it.
#[derive(Default)]
pub enum Mode {
    /// Cycles run, unless the window has lost the focus or a recording has ended.
    #[default]
    Running,
    /// Cycles run only when they are stepped.
    Frozen,
    /// The game has gone back, and waits for a fix before its recorded input plays forward.
    Rewound,
    /// The game is being taken to another cycle.
    Seeking(Seek),
    /// The past is being searched for the answer to a why.
    Asking(Box<Inquiry>),
    /// The game has stopped to show a script's errors.
    Failed { panel: ErrorPanel, beneath: Box<Mode> },
    /// The menu is open.
    Menu { menu: Menu, beneath: Box<Mode> },
}

impl Mode {
    /// The mode beneath the menu and the error panel.
    pub fn base(&self) -> &Self {
        match self {
            Self::Failed { beneath, .. } | Self::Menu { beneath, .. } => beneath.base(),
            base => base,
        }
    }

    /// Replaces the mode beneath the menu and the error panel.
    pub fn set_base(&mut self, mode: Self) {
        match self {
            Self::Failed { beneath, .. } | Self::Menu { beneath, .. } => beneath.set_base(mode),
            base => *base = mode,
        }
    }

    /// Lays `menu` over this mode.
    pub fn open_menu(&mut self, menu: Menu) {
        *self = Self::Menu { menu, beneath: Box::new(std::mem::take(self)) };
    }

    /// Closes the menu, if it is open.
    pub fn close_menu(&mut self) {
        if let Self::Menu { beneath, .. } = self {
            *self = std::mem::take(beneath);
        }
    }

    /// Whether the error panel is open, even if the menu hides it.
    pub fn has_errors(&self) -> bool {
        match self {
            Self::Menu { beneath, .. } => beneath.has_errors(),
            other => matches!(other, Self::Failed { .. }),
        }
    }

    /// The error panel, which this opens if need be. It opens beneath the menu.
    pub fn open_errors(&mut self) -> &mut ErrorPanel {
        match self {
            Self::Menu { beneath, .. } => beneath.open_errors(),
            Self::Failed { panel, .. } => panel,
            other => {
                *other = Self::Failed { panel: ErrorPanel::default(), beneath: Box::new(std::mem::take(other)) };
                other.open_errors()
            }
        }
    }

    /// Closes the error panel, if it is open.
    pub fn close_errors(&mut self) {
        match self {
            Self::Menu { beneath, .. } => beneath.close_errors(),
            Self::Failed { beneath, .. } => *self = std::mem::take(beneath),
            _ => {}
        }
    }
}
