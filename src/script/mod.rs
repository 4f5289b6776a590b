//! Lua, in four layers, each of which uses only those before it: [`vm`], [`sandbox`], [`modules`] and [`kinds`].
//! Beside them, [`wording`] puts failures into words for the upper two, and [`lint`] looks for likely mistakes in kinds.

pub mod kinds;
pub mod lint;
pub mod modules;
pub mod sandbox;
pub mod vm;
pub mod wording;
