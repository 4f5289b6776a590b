//! The setting for how many pixels the window draws.

/// How many pixels to draw. Fewer than the window has are enlarged by a whole number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolution {
    /// As many as there is time for.
    #[default]
    Auto,
    /// All of the window's.
    Full,
    /// At most this many rows.
    Rows(u32),
}
