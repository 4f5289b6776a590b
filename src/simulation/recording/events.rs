//! From a recording's entries to the events that they stand for.

use std::rc::Rc;

use super::Entry;
use crate::model::sources::Patch;
use crate::simulation::Event;

/// Reads entries in their order. It keeps the files that the next reload brings.
#[derive(Default)]
pub struct EntryReader(Patch);

impl EntryReader {
    /// The event that `entry` stands for, if it is one.
    pub fn event_of(&mut self, entry: Entry) -> Option<Event> {
        if let Entry::File(file, content) = entry {
            self.0.push((file, content));
            return None;
        }
        // Files with no reload after them are left from a program that was killed between the two.
        let patch = std::mem::take(&mut self.0);
        Some(match entry {
            Entry::Cycle(input) => Event::Cycle(input),
            Entry::Reload => Event::Reload(patch),
            Entry::Restart => Event::Restart,
            Entry::Title => Event::Title,
            Entry::Device(device) => Event::Device(device),
            Entry::Scores(tables) => Event::Scores(Rc::new(tables)),
            Entry::Unrank => Event::Unrank,
            Entry::Rebind(bindings) => Event::Rebind(Rc::new(bindings)),
            Entry::Edit(edit) => Event::Edit(edit),
            Entry::Start(_)
            | Entry::File(..)
            | Entry::Check(_)
            | Entry::Checkpoint(_)
            | Entry::Rewind(_)
            | Entry::End => {
                return None;
            }
        })
    }
}
