//! Flyers: a desktop arcade whose every game object is a Lua script.
//!
//! The product is the `flyers` command, which [`main`] runs. [`Game`] plays a game with no window, for tests and
//! bots written in Rust.

// Much of the crate is there for the commands, which a page does not have.
#![cfg_attr(target_os = "emscripten", allow(dead_code, unused_imports))]

mod api;
mod app;
mod audio;
#[cfg(target_os = "emscripten")]
mod browser;
#[cfg(not(target_os = "emscripten"))]
mod cli;
mod console;
#[cfg(not(target_os = "emscripten"))]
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
mod simulation;
mod world;

#[cfg(target_os = "emscripten")]
pub use browser::main;
#[cfg(not(target_os = "emscripten"))]
pub use cli::main;
pub use game::{Game, Options};
