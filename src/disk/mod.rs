//! Folders, built-in games, the watcher, and what is kept from one run to the next.

mod atomic;
pub mod builtin;
mod folder;
pub mod home;
pub mod saves;
pub mod settings;
mod stack;
mod watcher;

pub use stack::Stack;
pub use watcher::Watcher;
