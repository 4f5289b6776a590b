//! Flyers: a desktop arcade whose every game object is a Lua script.
//!
//! The product is the `flyers` command, which [`main`] runs. [`Game`] plays a game with no window, for tests and
//! bots written in Rust.

// Much of the crate is there for the commands, which a page does not have.
#![cfg_attr(not(desktop), allow(dead_code, unused_imports))]

mod api;
mod app;
mod audio;
#[cfg(not(desktop))]
mod browser;
#[cfg(desktop)]
mod cli;
mod console;
#[cfg(desktop)]
mod desktop;
mod devices;
mod disk;
mod fleets;
mod game;
mod ground;
mod maps;
mod model;
mod past;
mod raster;
mod script;
mod shell;
mod simulation;
mod world;

#[cfg(not(desktop))]
pub use browser::main;
#[cfg(desktop)]
pub use cli::main;
pub use game::{Game, Options};
