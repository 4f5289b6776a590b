//! Plain data that the other layers pass around. Nothing here runs Lua or touches the machine.

pub mod area;
pub mod camera;
pub mod color;
pub mod cue;
pub mod data;
pub mod device;
pub mod digest;
pub mod display;
pub mod error;
pub mod font;
pub mod game_id;
pub mod geometry;
pub mod image;
pub mod input;
pub mod keys;
pub mod limits;
pub mod lua_text;
pub mod manifest;
pub mod map;
pub mod resolution;
pub mod rules;
pub mod scores;
pub mod sheet;
pub mod sources;
pub mod summary;
pub mod text;
pub mod touch;

/// How many cycles make a second of game time.
pub const CYCLES_PER_SECOND: u64 = 60;

/// The length of a cycle in seconds.
pub const DT: f64 = 1.0 / CYCLES_PER_SECOND as f64;
