//! The terminal behind the window. Nobody may be reading it, so a failed write is no error.

use std::io::{self, Write};

use crate::model::text::printable;

/// Writes what scripts printed to standard output.
pub fn print(lines: Vec<String>) {
    for line in lines {
        let _ = writeln!(io::stdout(), "{}", printable(&line));
    }
}

/// Writes a message to standard error.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
