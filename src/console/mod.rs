//! The terminal. Text reaches it only as text, and nobody may be reading, so a failed write is no error.

#[cfg(windows)]
pub mod windows;

use std::fmt::Display;
use std::io::{self, Write};

use crate::model::error::ErrorLog;
use crate::model::text::printable;

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    writeln!(io::stdout(), "{}", printable(&line.to_string())).ok();
}

/// Writes a line to standard error.
pub fn complain(line: impl Display) {
    writeln!(io::stderr(), "{}", printable(&line.to_string())).ok();
}

/// Says how often each error that came more than once did.
pub fn count_repeats(errors: &ErrorLog) {
    errors.repeats().for_each(complain);
}
