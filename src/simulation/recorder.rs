//! Writes a recording as the game goes.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::machine::Setup;
use super::recording::{Event, MAGIC, VERSION};
use crate::model::sources::Sources;

/// Events wait until the next checksum, or until there is this much.
const FULL_BLOCK: usize = 1 << 20;

/// A recording being written. Copies share it, so that the watchdog can finish it while a script hangs.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Writer>>);

#[derive(Default)]
struct Writer {
    outs: Vec<Box<dyn Write + Send>>,
    waiting: Vec<u8>,
    failure: Option<String>,
}

impl Recorder {
    /// Begins the same recording in each of `outs`.
    pub fn new(outs: Vec<Box<dyn Write + Send>>, setup: &Setup) -> Self {
        let recorder = Self(Arc::new(Mutex::new(Writer { outs, ..Writer::default() })));
        recorder.writer().write(&[&MAGIC[..], &VERSION.to_le_bytes()].concat());
        Event::patch(&Sources::default(), &setup.sources).for_each(|event| recorder.push(&event));
        let Setup { sources, seed, coin, store, bindings } = setup.clone();
        let folders = sources.folders.into_iter().map(|folder| folder.label).collect();
        recorder.push(&Event::Start { folders, seed, coin, store, bindings });
        recorder.flush();
        recorder
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn push(&self, event: &Event) {
        let mut writer = self.writer();
        event.append_to(&mut writer.waiting);
        if writer.waiting.len() >= FULL_BLOCK {
            writer.write_block();
        }
    }

    pub(super) fn flush(&self) {
        self.writer().write_block();
    }

    /// Why writing to one of the files stopped, once. The game and the other files go on.
    pub fn take_failure(&self) -> Option<String> {
        self.writer().failure.take()
    }

    /// Ends the recording. Nothing more is written after this.
    pub fn finish(&self) {
        self.push(&Event::End);
        let mut writer = self.writer();
        writer.write_block();
        writer.outs.clear();
    }
}

impl Writer {
    fn write_block(&mut self) {
        let events = std::mem::take(&mut self.waiting);
        if events.is_empty() || self.outs.is_empty() {
            return;
        }
        // Large blocks are sounds and images, which gain little from the slower levels.
        let block = miniz_oxide::deflate::compress_to_vec(&events, if events.len() < FULL_BLOCK { 6 } else { 1 });
        let header = [block.len() as u32, crc32fast::hash(&block)].map(u32::to_le_bytes).concat();
        self.write(&[&header[..], &crc32fast::hash(&header).to_le_bytes(), &block].concat());
    }

    fn write(&mut self, bytes: &[u8]) {
        self.outs.retain_mut(|out| {
            let result = out.write_all(bytes).and_then(|()| out.flush());
            result.map_err(|error| self.failure = Some(format!("cannot write the recording: {error}"))).is_ok()
        });
    }
}
