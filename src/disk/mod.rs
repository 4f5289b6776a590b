//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod builtin;
mod folder;
mod game_folders;
pub mod home;
pub mod saves;
pub mod settings;
pub mod template;
mod watcher;

pub use game_folders::GameFolders;
pub use watcher::Watcher;
