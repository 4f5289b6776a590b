//! The bound on one frame's work. It counts pixels, not time, so a list gives the same picture on any machine.
//!
//! Each cost is roughly in proportion to the time taken.

/// A pixel of an opaque span.
pub const SOLID: usize = 1;
/// A pixel of a translucent span or of an outline.
pub const BLENDED: usize = 3;
/// A pixel of a sprite or a glyph.
pub const PLOTTED: usize = 8;
/// A pixel whose coverage takes a square root, or a point of a path.
pub const MEASURED: usize = 24;
/// Setting up a figure, a segment, a character or a row.
pub const SETUP: usize = 60;
/// Shaping a byte of text in a font file.
pub const SHAPED: usize = 400;

/// What any frame may spend, and what each pixel of the view adds to that.
const ALLOWANCE: usize = 200_000_000;
const ALLOWANCE_A_PIXEL: usize = 48;

/// What is left to spend.
#[derive(Clone, Copy)]
pub struct PixelBudget(pub usize);

impl PixelBudget {
    /// The budget of a view of so many pixels.
    pub fn new(pixels: usize) -> Self {
        Self(pixels.saturating_mul(ALLOWANCE_A_PIXEL).saturating_add(ALLOWANCE))
    }

    /// Pays for work that is about to be done. Once this has been false, it always is.
    pub fn spend(&mut self, cost: usize) -> bool {
        self.0 = self.0.saturating_sub(cost);
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
