//! The window: its loop, its pacing and its overlays.

mod gamepad;
