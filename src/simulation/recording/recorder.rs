//! Writes a recording as the game goes.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::blocks::{self, FULL_BLOCK};
use super::{Entry, Setup, Start, VERSION};
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::sources::Sources;
use crate::simulation::Event;

/// A recording being written. Copies share it, so that the watchdog can finish it while a script hangs.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Writer>>);

#[derive(Default)]
struct Writer {
    outs: Vec<Box<dyn Write + Send>>,
    /// Entries wait until the next checksum, or until they fill a block.
    waiting: Vec<u8>,
    /// The input of the cycle that is running.
    cycle: Option<Input>,
    failure: Option<String>,
    /// The entries that nobody has taken yet, if anyone follows the recording as it is written.
    untaken: Option<Vec<Entry>>,
}

impl Recorder {
    /// Begins the same recording in each of `outs`.
    pub fn new(outs: Vec<Box<dyn Write + Send>>, setup: &Setup) -> Self {
        let recorder = Self::continuing(outs);
        recorder.writer().write(&blocks::header(VERSION));
        let Setup { sources, revision, seed, began, coin, store, bindings, .. } = setup.clone();
        for (file, content) in Sources::default().patch_to(&sources) {
            recorder.push(Entry::File(file, content));
        }
        let folders = sources.folders.into_iter().map(|folder| folder.label).collect();
        recorder.push(Entry::Start(Start { revision, folders, seed, began, coin, store, bindings }));
        recorder.flush();
        recorder
    }

    /// Goes on with a recording whose whole blocks each of `outs` already holds.
    pub fn continuing(outs: Vec<Box<dyn Write + Send>>) -> Self {
        Self(Arc::new(Mutex::new(Writer { outs, ..Writer::default() })))
    }

    /// Goes on in `out` too, which must hold all that has been written so far.
    pub fn also_write_to(&self, out: Box<dyn Write + Send>) {
        self.writer().outs.push(out);
    }

    /// Keeps each entry from now on, until [`Recorder::take_entries`].
    pub(super) fn keep_entries(&self) {
        self.writer().untaken = Some(Vec::new());
    }

    pub(super) fn take_entries(&self) -> Vec<Entry> {
        self.writer().untaken.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Records an event that is about to be applied. A cycle waits for [`Recorder::end`].
    pub(in crate::simulation) fn begin(&self, event: &Event) {
        self.push(match event {
            Event::Cycle(input) => return self.writer().cycle = Some(input.clone()),
            Event::Reload(patch) => {
                patch.iter().cloned().for_each(|(file, content)| self.push(Entry::File(file, content)));
                Entry::Reload
            }
            Event::Restart => Entry::Restart,
            Event::Title => Entry::Title,
            Event::Device(device) => Entry::Device(*device),
            Event::Scores(tables) => Entry::Scores(tables.as_ref().clone()),
            Event::Unrank => Entry::Unrank,
            Event::Rebind(bindings) => Entry::Rebind(Bindings::clone(bindings)),
            Event::Edit(edit) => Entry::Edit(edit.clone()),
            Event::Rewound(_) => unreachable!("a rewind is recorded as a whole"),
        });
    }

    /// Records the cycle that was running, if any. What was typed in it is left out unless a script has `read_typing`.
    pub(in crate::simulation) fn end(&self, read_typing: bool) {
        let Some(mut input) = self.writer().cycle.take() else { return };
        if !read_typing {
            input.typed.clear();
        }
        self.push(Entry::Cycle(input));
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::simulation) fn push(&self, entry: Entry) {
        let mut writer = self.writer();
        writer.waiting.extend(entry.to_bytes());
        if let Some(untaken) = &mut writer.untaken {
            untaken.push(entry);
        }
        if writer.waiting.len() >= FULL_BLOCK {
            writer.write_block();
        }
    }

    pub(in crate::simulation) fn flush(&self) {
        self.writer().write_block();
    }

    /// Why writing to one of the files stopped, once. The game and the other files go on.
    pub fn take_failure(&self) -> Option<String> {
        self.writer().failure.take()
    }

    /// The bytes that make a whole recording of a copy of one that is still being written.
    pub fn ending() -> Vec<u8> {
        blocks::pack(&Entry::End.to_bytes())
    }

    /// Ends the recording. Nothing more is written after this.
    pub fn finish(&self) {
        self.end(false);
        self.push(Entry::End);
        let mut writer = self.writer();
        writer.write_block();
        writer.outs.clear();
    }
}

impl Writer {
    fn write_block(&mut self) {
        let entries = std::mem::take(&mut self.waiting);
        if !entries.is_empty() && !self.outs.is_empty() {
            self.write(&blocks::pack(&entries));
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.outs.retain_mut(|out| {
            let result = out.write_all(bytes).and_then(|()| out.flush());
            result.map_err(|error| self.failure = Some(format!("cannot write the recording: {error}"))).is_ok()
        });
    }
}
