//! Moves boxes through a map's solids, and finds rays and paths among them. It knows no Lua and no map's format: a map
//! is anything that implements [`Ground`].

mod grid;
mod path;
mod platforms;
mod push_out;
mod ray;
mod slide;
mod solid;
mod surroundings;
#[cfg(test)]
mod tests;

pub use self::grid::{Area, Grid};
pub use self::path::shortest_path;
pub use self::platforms::{Platform, move_among};
pub use self::ray::cast_ray;
pub use self::slide::{Contacts, View};
pub use self::solid::{Body, Solid};
pub use self::surroundings::Surroundings;

/// The solids of a map.
pub trait Ground {
    /// Its tiles.
    fn grid(&self) -> Grid;

    /// Adds to `found` every solid that may touch `area`. Others, and repeats, do no harm.
    fn solids(&self, area: Area, found: &mut Vec<Solid>);
}
