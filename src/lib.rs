//! Flyers: a desktop arcade whose every game object is a Lua script.
//!
//! The product is the `flyers` command, which [`main`] runs. [`Game`] plays a game with no window, for tests and
//! bots written in Rust.

mod api;
mod app;
mod audio;
mod cli;
mod console;
mod desktop;
mod disk;
mod fleets;
mod game;
mod model;
mod raster;
mod script;
mod simulation;
mod world;

pub use cli::main;
pub use game::{Game, Options};
