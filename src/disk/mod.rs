//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod builtin;
pub mod bundle;
mod folder;
mod game_folders;
pub mod home;
mod json_file;
mod layer;
mod map_files;
pub mod mods;
mod reading;
pub mod recordings;
pub mod saves;
pub mod selection;
pub mod settings;
pub mod template;
mod tests_folder;
mod warnings;
mod watcher;

pub use folder::Links;
pub use game_folders::GameFolders;
pub use watcher::Watcher;
