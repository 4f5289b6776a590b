//! What the app hands to a shell to paint.

use std::sync::Arc;

use crate::disk::settings::Settings;
use crate::model::display::DisplayList;
use crate::model::resolution::Resolution;
use crate::raster::{Canvas, Effects, PixelRect, Raster, ResolutionChooser, pixel_art_divisor};

/// All that the window shows at one moment.
#[derive(Clone)]
pub struct Picture {
    /// What the game drew.
    pub game: Arc<DisplayList>,
    /// What the window draws over it.
    pub overlay: Arc<DisplayList>,
    /// How the game's lines shine.
    pub effects: Effects,
    /// How many pixels to draw.
    pub resolution: Resolution,
    /// How many cycles have run since the picture before.
    pub cycles: u32,
    /// Whether it does not follow from the picture before, which must leave no afterglow.
    pub cut: bool,
}

impl Picture {
    /// This in place of one that was `skipped`, whose cycles still count towards the afterglow.
    pub fn replacing(self, skipped: Option<&Self>) -> Self {
        let Some(skipped) = skipped else { return self };
        Self { cycles: self.cycles.saturating_add(skipped.cycles), cut: self.cut || skipped.cut, ..self }
    }

    /// The number by which to divide the size of a `window` to draw it.
    pub fn divisor(&self, window: [u32; 2], chooser: &mut ResolutionChooser) -> u32 {
        pixel_art_divisor(&self.game, window, !self.overlay.items.is_empty(), chooser.divisor(window, self.resolution))
    }

    /// Draws it at `size`, and returns the canvas with boxes that cover every pixel which has changed.
    pub fn draw<'a>(&self, raster: &'a mut Raster, size: [u32; 2]) -> (&'a Canvas, Vec<PixelRect>) {
        if self.cut {
            raster.forget();
        }
        raster.render(&self.game, size, self.effects, self.cycles);
        raster.overlay(&self.overlay);
        raster.take_changes()
    }
}

/// Collects what has changed since the last [`Picture`], so that one which holds still is painted only once.
pub struct NextPicture {
    picture: Picture,
    /// Whether glow and afterglow suit what is shown.
    allows_effects: bool,
    changed: bool,
}

impl Default for NextPicture {
    fn default() -> Self {
        let empty = Arc::new(DisplayList::new([1.0; 2]));
        let picture = Picture {
            game: empty.clone(),
            overlay: empty,
            effects: Effects::NONE,
            resolution: Resolution::Auto,
            cycles: 0,
            cut: false,
        };
        Self { picture, allows_effects: true, changed: false }
    }
}

impl NextPicture {
    /// Shows what the next cycle drew.
    pub fn advance(&mut self, drawn: &DisplayList, allows_effects: bool) {
        self.allows_effects = allows_effects;
        // Afterglow goes on fading even when nothing moves.
        if self.picture.effects.afterglow || *self.picture.game != *drawn {
            self.picture.game = Arc::new(drawn.clone());
            self.picture.cycles += 1;
            self.changed = true;
        }
    }

    /// Shows `drawn` with no trace of what came before, as after a jump in time.
    pub fn cut_to(&mut self, drawn: &DisplayList, allows_effects: bool) {
        self.picture.game = Arc::new(drawn.clone());
        (self.allows_effects, self.picture.cut, self.changed) = (allows_effects, true, true);
    }

    /// Has the picture painted again, although nothing in it has changed.
    pub fn repaint(&mut self) {
        self.changed = true;
    }

    /// What the game last drew.
    pub fn game(&self) -> &Arc<DisplayList> {
        &self.picture.game
    }

    /// The effects that both the player and the game want.
    pub fn effects(&self, settings: &Settings) -> Effects {
        Effects { glow: self.allows_effects && settings.glow, afterglow: self.allows_effects && settings.afterglow }
    }

    /// The picture with `overlay` on it, unless it is the same as the last.
    pub fn finish(&mut self, overlay: DisplayList, settings: &Settings) -> Option<Picture> {
        if !std::mem::take(&mut self.changed) && overlay == *self.picture.overlay {
            return None;
        }
        (self.picture.overlay, self.picture.effects) = (Arc::new(overlay), self.effects(settings));
        self.picture.resolution = settings.resolution;
        let picture = self.picture.clone();
        (self.picture.cycles, self.picture.cut) = (0, false);
        Some(picture)
    }
}
