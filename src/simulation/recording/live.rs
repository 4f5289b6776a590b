//! A recording that others follow while it is written.

use super::{Entry, MemoryFile, Recorder};

/// All of a recording so far, and each entry as it is added. Copies share them.
#[derive(Clone)]
pub struct LiveRecording {
    recorder: Recorder,
    file: MemoryFile,
}

impl LiveRecording {
    /// Follows `recorder` from now on. It must write to `file`, which holds all that came before.
    pub fn new(recorder: Recorder, file: MemoryFile) -> Self {
        recorder.keep_entries();
        Self { recorder, file }
    }

    /// The entries that have been added since the last call.
    pub fn take_entries(&self) -> Vec<Entry> {
        self.recorder.take_entries()
    }

    /// The bytes of the recording, as far as its last entry.
    pub fn so_far(&self) -> Vec<u8> {
        self.recorder.flush();
        self.file.bytes()
    }
}
