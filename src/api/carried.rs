//! What outlives a coin: the state that goes on to the next, and what is put out.

use std::rc::Rc;

use rand_pcg::Pcg64;

use super::controls::Controls;
use super::vendor::time_from_seed;
use super::{LiveStore, generator};
use crate::maps::Shelf;
use crate::model::cue::{Cue, Music};
use crate::model::data::Store;
use crate::model::device::Device;
use crate::model::error::ScriptError;
use crate::model::keys::Bindings;

/// The state that one coin hands to the next.
#[derive(Clone)]
pub struct Carried {
    /// Behind `math.random`.
    pub generator: Pcg64,
    /// When the game began, in seconds since 1970, which is behind `os.time`.
    pub began: u64,
    /// Behind `input`.
    pub controls: Controls,
    /// The player's own keys.
    pub bindings: Rc<Bindings>,
    /// What the player used last.
    pub device: Device,
    /// Behind `store`.
    pub store: LiveStore,
    /// Whether this coin has been rewound.
    pub rewound: bool,
    /// Whether this game may enter a high score.
    pub ranked: bool,
    /// What has been played since the last cycle ended.
    pub cues: Vec<Cue>,
    /// The track that is playing.
    pub music: Option<Music>,
    /// The maps that have been read. Snapshots share it, as it changes nothing in a game.
    pub maps: Rc<Shelf>,
}

impl Carried {
    /// As a game begins.
    pub fn new(seed: u64, began: Option<u64>, store: &Store, bindings: Bindings) -> Self {
        Self {
            generator: generator(seed),
            began: began.unwrap_or_else(|| time_from_seed(seed)),
            controls: Controls::default(),
            bindings: Rc::new(bindings),
            device: Device::default(),
            store: LiveStore::new(store),
            rewound: false,
            ranked: true,
            cues: Vec::new(),
            music: None,
            maps: Rc::default(),
        }
    }
}

/// What one event has to tell whoever runs the game.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The lines that scripts printed, as they wrote them.
    pub printed: Vec<String>,
    /// The size of those lines, which is limited.
    pub(super) printed_bytes: usize,
    /// What failed.
    pub errors: Vec<ScriptError>,
    /// Likely mistakes.
    pub warnings: Vec<ScriptError>,
    /// The globals that scripts assigned, which only `check` tells of.
    pub stray_globals: Vec<ScriptError>,
    /// What messages call the files that took effect, if the event was a reload.
    pub reloaded: Vec<String>,
    /// Whether a coin went in.
    pub new_coin: bool,
    /// Whether a script called `input.typed`.
    pub read_typing: bool,
    /// The values of a console line as text, or its mistake, if the event was one.
    pub answer: Option<Result<String, Box<ScriptError>>>,
}

impl Output {
    /// Adds what scripts have put out in `later`.
    pub fn absorb(&mut self, later: Self) {
        self.read_typing |= later.read_typing;
        self.printed.extend(later.printed);
        self.errors.extend(later.errors);
        self.warnings.extend(later.warnings);
        self.stray_globals.extend(later.stray_globals);
    }
}
