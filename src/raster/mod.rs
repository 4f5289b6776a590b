//! Display list to pixels.
