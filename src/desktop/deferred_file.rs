//! The file of `--record`, which is neither created nor emptied unless the window really opens.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Keeps what is written in memory until it is told to create the file. Copies share it.
#[derive(Clone)]
pub struct DeferredFile(Arc<Mutex<State>>);

enum State {
    Waiting(PathBuf, Vec<u8>),
    Created(File),
}

impl DeferredFile {
    /// One that is to be created at `path`.
    pub fn new(path: PathBuf) -> Self {
        Self(Arc::new(Mutex::new(State::Waiting(path, Vec::new()))))
    }

    /// Creates the file with all that was written so far, unless that has been done.
    pub fn create(&self) -> Result<(), String> {
        let mut state = self.state();
        if let State::Waiting(path, bytes) = &*state {
            let file = File::create(path).and_then(|mut file| file.write_all(bytes).map(|()| file));
            *state = State::Created(file.map_err(|cause| format!("cannot write {}: {cause}", path.display()))?);
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for DeferredFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut *self.state() {
            State::Waiting(_, waiting) => waiting.write(bytes),
            State::Created(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
