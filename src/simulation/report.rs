//! Gathers what a game has to tell, until someone shows it.

use crate::api::Output;
use crate::model::error::{ErrorLog, ScriptError};

/// The output of many events.
#[derive(Debug, Default)]
pub struct Report {
    /// The mistakes met since the last reload, restart or rewind.
    pub errors: ErrorLog,
    warnings: ErrorLog,
    printed: Vec<String>,
    printed_bytes: usize,
}

impl Report {
    /// What waits to be shown is dropped past this size, since nobody may be reading it.
    const MOST_PRINTED: usize = 16 << 20;

    /// Takes the errors, the warnings and the printed lines out of one event's output.
    pub fn add(&mut self, output: &mut Output) {
        output.errors.drain(..).for_each(|error| self.errors.push(error));
        self.warn(output.warnings.drain(..));
        if self.printed_bytes < Self::MOST_PRINTED {
            self.printed_bytes += output.printed.iter().map(|line| line.len() + size_of::<String>()).sum::<usize>();
            self.printed.append(&mut output.printed);
        }
    }

    /// Takes in likely mistakes. Each is told once, however often it is found.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = ScriptError>) {
        warnings.into_iter().for_each(|warning| self.warnings.push(warning));
    }

    /// The likely mistakes first met since this was last called.
    pub fn take_warnings(&mut self) -> Vec<ScriptError> {
        self.warnings.take_new()
    }

    /// The lines printed since this was last called, as the scripts wrote them.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.printed_bytes = 0;
        std::mem::take(&mut self.printed)
    }
}
