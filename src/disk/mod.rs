//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod home;
pub mod saves;
pub mod settings;
