//! Flyers: a desktop arcade whose every game object is a Lua script.
//!
//! The product is the `flyers` command, which [`main`] runs. [`Game`] plays a game with no window, for tests and
//! bots written in Rust.

mod api;
mod app;
mod audio;
#[cfg(not(desktop))]
mod browser;
#[cfg(desktop)]
mod cli;
#[cfg(desktop)]
mod console;
#[cfg(desktop)]
mod desktop;
mod devices;
mod disk;
#[cfg(desktop)]
mod explore;
mod fleets;
#[cfg(desktop)]
mod game;
mod ground;
mod maps;
mod model;
mod net;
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
#[cfg(desktop)]
pub use game::{Game, Options};
// The benchmark needs it. It is no part of what stays the same from one release to the next.
#[cfg(desktop)]
#[doc(hidden)]
pub use net::simulated;
