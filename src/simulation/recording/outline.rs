//! The shape that its rewinds give a recording, which is read without playing it.
//!
//! A *position* counts every cycle that was played, also those that a rewind then undid. A *frame* is the game's own
//! count, which a rewind takes back.

use std::rc::Rc;

use super::{CursorPlace, Entry, Recording, RecordingPlace};
use crate::model::sources::{Patch, Sources};

/// A place in a recording, by both counts.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub position: u64,
    pub frame: u64,
}

/// Where each stretch of play begins that no rewind has wholly undone. The first begins at 0, and is not listed.
#[derive(Default)]
pub struct Stretches(Vec<Moment>);

impl Stretches {
    pub fn note_rewind(&mut self, to: Moment) {
        self.0.retain(|start| start.frame < to.frame);
        self.0.push(to);
    }

    /// Drops those that begin at `position` or later.
    pub fn forget_from(&mut self, position: u64) {
        self.0.retain(|start| start.position < position);
    }

    /// The position at which the cycle `frame` was last played.
    pub fn position_of(&self, frame: u64) -> u64 {
        let start = self.0.iter().rfind(|start| start.frame < frame).copied().unwrap_or_default();
        start.position + frame - start.frame
    }

    /// The frame at `position`, unless a rewind has undone that.
    pub fn frame_at(&self, position: u64) -> Option<u64> {
        let start = self.0.iter().rfind(|start| start.position < position).copied().unwrap_or_default();
        Some(start.frame + position - start.position).filter(|frame| self.position_of(*frame) == position)
    }
}

/// Where a recording has a checkpoint, and the files as they were there.
pub struct CheckpointPlace {
    pub moment: Moment,
    pub place: CursorPlace,
    pub sources: Rc<Sources>,
}

/// What is left of a recording when all of its rewinds have been made.
#[derive(Default)]
pub struct Outline {
    pub stretches: Stretches,
    pub end: Moment,
    /// The last one that no rewind goes back to or past, and that has a cycle after it.
    pub checkpoint: Option<CheckpointPlace>,
}

impl Outline {
    pub fn of(recording: &Recording) -> Self {
        let (mut outline, mut cursor) = (Self::default(), RecordingPlace::after_start(recording));
        let (mut sources, mut patch) = (Rc::new(recording.sources().clone()), Patch::new());
        let mut checkpoints: Vec<CheckpointPlace> = Vec::new();
        while let (place, Ok(Some(entry))) = (cursor.place(), cursor.next(recording)) {
            let now = &mut outline.end;
            match entry {
                Entry::File(file, content) => {
                    patch.push((file, content));
                    continue;
                }
                Entry::Reload => sources = Rc::new(sources.patched(&patch)),
                Entry::Cycle(_) => (now.position, now.frame) = (now.position + 1, now.frame + 1),
                Entry::Checkpoint(_) => {
                    checkpoints.push(CheckpointPlace { moment: *now, place, sources: sources.clone() })
                }
                Entry::Rewind(cycles) => {
                    now.frame = now.frame.saturating_sub(cycles);
                    outline.stretches.note_rewind(*now);
                    checkpoints.truncate(checkpoints.partition_point(|it| it.moment.frame < now.frame));
                }
                _ => {}
            }
            patch.clear();
        }
        Self { checkpoint: checkpoints.into_iter().rfind(|it| it.moment.frame < outline.end.frame), ..outline }
    }
}
