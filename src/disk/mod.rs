//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod builtin;
pub mod bundle;
mod folder;
mod game_folders;
pub mod home;
mod layer;
mod reading;
pub mod saves;
pub mod settings;
pub mod template;
mod warnings;
mod watcher;

pub use game_folders::GameFolders;
pub use watcher::Watcher;
