//! The revisions of the rules that decide a game.

/// What scripts can call, and what each call gives and costs. A recording names the revision that it was made under,
/// and is played under that one for good, so anything that could change a released game's course needs a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    /// Flyers 0.1, whose recordings are of version 1.
    First,
    /// The current one.
    #[default]
    Second,
}
