//! What the app hands to a shell to paint.

use std::sync::Arc;

use crate::model::display::DisplayList;
use crate::raster::Effects;

/// All that the window shows at one moment.
#[derive(Clone)]
pub struct Picture {
    /// What the game drew.
    pub game: Arc<DisplayList>,
    /// What the window draws over it.
    pub overlay: Arc<DisplayList>,
    /// How the game's lines shine.
    pub effects: Effects,
    /// How many cycles have run since the picture before.
    pub cycles: u32,
    /// Whether it does not follow from the picture before, which must leave no afterglow.
    pub cut: bool,
}
