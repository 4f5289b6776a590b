//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod home;
mod json_file;
pub mod page;
pub mod recordings;
pub mod saves;
pub mod settings;
mod test_text;

// A page has no folders, and carries its game as a recording.
#[cfg(desktop)]
pub mod builtin;
#[cfg(desktop)]
pub mod bundle;
#[cfg(desktop)]
mod folder;
#[cfg(desktop)]
mod game_folders;
#[cfg(desktop)]
mod layer;
#[cfg(desktop)]
mod map_files;
#[cfg(desktop)]
pub mod mods;
#[cfg(desktop)]
mod reading;
#[cfg(desktop)]
pub mod selection;
#[cfg(desktop)]
pub mod template;
#[cfg(desktop)]
mod tests_folder;
#[cfg(desktop)]
mod warnings;
#[cfg(desktop)]
mod watcher;

pub use self::test_text::{FieldCheck, RightValue, TestAim};
#[cfg(desktop)]
pub use self::{folder::Links, game_folders::GameFolders, watcher::Watcher};
