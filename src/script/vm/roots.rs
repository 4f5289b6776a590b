//! What the collector must keep alive for the host's sake.

use std::ffi::c_void;

use super::fields::{Fields, Names};
use super::layout::{Object, Table, prefetch};

/// Lua's function that marks an object, given the collector.
pub type Mark = unsafe extern "C" fn(*mut c_void, *mut Object);

/// The host's own roots.
#[derive(Clone, Default)]
pub struct Roots {
    /// The objects that the visits under way have in hand.
    pub in_hand: Vec<*mut Object>,
    /// The old tables that have been given a new `position` since the last collection, and before that one.
    ///
    /// Told of such a write, Lua would look through every field of the table at each of the next two young collections.
    /// We mark only its `position` at those two, which keeps exactly the same objects alive.
    pub moved: Vec<*mut Table>,
    moved_before: Vec<*mut Table>,
}

impl Roots {
    /// Hands each root to `mark`, in the middle of a collection.
    ///
    /// # Safety
    /// Every collection of the state calls this once, and `names` are that state's.
    pub unsafe fn mark(&mut self, names: Option<&Names>, young_only: bool, mark: impl Fn(*mut Object)) {
        self.in_hand.iter().copied().for_each(&mark);
        // A full collection looks through every table anyway, and is the only sort that frees an old one.
        let Some(names) = names.filter(|_| young_only) else {
            self.moved.clear();
            return self.moved_before.clear();
        };
        // SAFETY: the lists hold only old tables, and no full collection has run since they were added.
        let fields = |table: &*mut Table| unsafe { Fields::new(names, *table) };
        for (index, table) in self.moved.iter().enumerate() {
            if let (Some(third), Some(second), Some(first)) =
                (self.moved.get(index + 12), self.moved.get(index + 8), self.moved.get(index + 4))
            {
                prefetch(*third, 0);
                fields(second).warm_motion();
                fields(first).position_object().into_iter().for_each(|vector| prefetch(vector, 64));
            }
            fields(table).position_object().into_iter().for_each(&mark);
        }
        if self.moved_before != self.moved {
            self.moved_before.iter().filter_map(|table| fields(table).position_object()).for_each(&mark);
        }
        std::mem::swap(&mut self.moved, &mut self.moved_before);
        self.moved.clear();
    }
}
