//! What the window shows and how it answers the player, apart from any platform.

mod picture;

pub use picture::Picture;
