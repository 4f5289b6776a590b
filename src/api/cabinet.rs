//! What outlives a coin: the state that goes on, and what each cycle puts out.

use std::cell::{Cell, RefCell};

use rand_pcg::Pcg64;

use super::input::Controls;
use crate::model::cue::Cue;
use crate::model::data::Store;
use crate::model::display::DisplayList;
use crate::model::error::ErrorLog;
use crate::model::keys::Bindings;

/// The state that one coin hands to the next. With the sources and the input, it decides the game.
#[derive(Clone)]
pub struct Carried {
    /// Behind `math.random`.
    pub generator: Pcg64,
    /// Behind `input`.
    pub controls: Controls,
    /// Behind `store`.
    pub store: Store,
}

/// The machine that the worlds of successive coins run in.
pub struct Cabinet {
    /// What goes on from coin to coin.
    pub carried: RefCell<Carried>,
    /// The player's own keys.
    pub bindings: Bindings,
    /// Whether this coin has been rewound.
    pub rewound: Cell<bool>,
    /// Whether the store has changed since this was last cleared.
    pub stored: Cell<bool>,
    /// What this cycle has drawn.
    pub display: RefCell<DisplayList>,
    /// What this cycle has played.
    pub cues: RefCell<Vec<Cue>>,
    /// The lines that scripts have printed, and their size in bytes.
    pub printed: RefCell<(Vec<String>, usize)>,
    /// Likely mistakes.
    pub warnings: RefCell<ErrorLog>,
}

impl Cabinet {
    /// A cabinet that has put out nothing yet.
    pub fn new(carried: Carried, bindings: Bindings) -> Self {
        Self {
            carried: RefCell::new(carried),
            bindings,
            rewound: Cell::default(),
            stored: Cell::default(),
            display: RefCell::new(DisplayList::new([1.0, 1.0])),
            cues: RefCell::default(),
            printed: RefCell::default(),
            warnings: RefCell::default(),
        }
    }
}
