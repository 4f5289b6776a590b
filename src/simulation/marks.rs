//! The moments that a timeline on the screen points out.

use std::collections::BTreeSet;

/// More than this would fill the screen, and a game could make any number. The oldest give way.
const MOST_MARKS: usize = 2000;

/// What happened at a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A coin went in.
    Coin,
    /// Files were saved.
    Reload,
    /// A console line ran, or something was dragged.
    Edit,
    /// A script failed in a new way.
    Error,
}

/// Marks by their cycle.
#[derive(Default)]
pub struct Marks(BTreeSet<(u64, Mark)>);

impl Marks {
    /// Adds one.
    pub fn add(&mut self, cycle: u64, mark: Mark) {
        self.0.insert((cycle, mark));
        if self.0.len() > MOST_MARKS {
            self.0.pop_first();
        }
    }

    /// Drops those after `cycle`.
    pub fn cut(&mut self, cycle: u64) {
        self.0.split_off(&(cycle + 1, Mark::Coin));
    }

    /// Those from `cycle` on, in order.
    pub fn since(&self, cycle: u64) -> impl Iterator<Item = (u64, Mark)> {
        self.0.range((cycle, Mark::Coin)..).copied()
    }
}
