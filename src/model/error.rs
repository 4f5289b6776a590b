//! A mistake in a script, as the terminal and the window both show it.

use std::fmt;

use super::text::{printable, without_digits};

/// One mistake, with all that is known about where it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptError {
    /// The file, as [`Sources::label`](super::sources::Sources::label) calls it.
    pub file: String,
    /// The line, from 1, when the mistake has one.
    pub line: Option<u32>,
    /// What went wrong.
    pub message: String,
    /// The text of that line.
    pub source: Option<String>,
    /// What the host was running, such as `in tick of comet #7`.
    pub context: Option<String>,
    /// The id of the flyer that the context names first.
    pub flyer: Option<u64>,
    /// The likely fix.
    pub hint: Option<String>,
    /// The script's calls, innermost first, such as `mod/comet.lua:12: in steer`.
    pub trace: Vec<String>,
}

impl ScriptError {
    /// A mistake in a file as a whole.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), message: message.into(), ..Self::default() }
    }

    /// `file:line`, or the file alone.
    pub fn place(&self) -> String {
        match self.line {
            Some(line) => format!("{}:{line}", self.file),
            None => self.file.clone(),
        }
    }

    /// What two reports of one mistake share. Numbers are left out, since ids and positions vary.
    pub fn identity(&self) -> String {
        format!("{}: {}", self.place(), without_digits(&self.message))
    }
}

/// Several lines, the first being `file:line: message`. They are safe to write to a terminal.
impl fmt::Display for ScriptError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![format!("{}: {}", self.place(), self.message)];
        if let (Some(line), Some(source)) = (self.line, &self.source) {
            lines.push(format!("  {line} | {source}"));
        }
        lines.extend(self.context.iter().map(|context| format!("  {context}")));
        lines.extend(self.trace.iter().map(|call| format!("    {call}")));
        lines.extend(self.hint.iter().map(|hint| format!("  hint: {hint}")));
        out.write_str(&printable(&lines.join("\n")))
    }
}

/// The mistakes met so far, each kept once and counted.
#[derive(Debug, Default)]
pub struct ErrorLog {
    entries: Vec<Entry>,
    /// How many of the entries [`ErrorLog::take_new`] has handed out.
    told: usize,
}

#[derive(Debug)]
struct Entry {
    identity: String,
    error: ScriptError,
    count: u64,
}

impl ErrorLog {
    /// A script that words each error differently must not fill the memory or the terminal.
    const MOST_AT_ONE_PLACE: usize = 20;

    /// Counts `error`, and keeps it if it is the first of its sort.
    pub fn push(&mut self, error: ScriptError) {
        let identity = error.identity();
        let here = |entry: &Entry| entry.error.line == error.line && entry.error.file == error.file;
        let full = self.entries.iter().filter(|entry| here(entry)).count() >= Self::MOST_AT_ONE_PLACE;
        match self.entries.iter_mut().rfind(|entry| entry.identity == identity || full && here(entry)) {
            Some(entry) => entry.count += 1,
            None => self.entries.push(Entry { identity, error, count: 1 }),
        }
    }

    /// The mistakes first met since the last call.
    pub fn take_new(&mut self) -> Vec<ScriptError> {
        let told = std::mem::replace(&mut self.told, self.entries.len());
        self.entries[told..].iter().map(|entry| entry.error.clone()).collect()
    }

    /// Each mistake and how often it has happened, oldest first.
    pub fn counted(&self) -> impl Iterator<Item = (&ScriptError, u64)> {
        self.entries.iter().map(|entry| (&entry.error, entry.count))
    }

    /// For each mistake that has happened more than once, a line that says how often.
    pub fn repeats(&self) -> impl Iterator<Item = String> {
        let repeated = self.counted().filter(|(_, count)| *count > 1);
        repeated.map(|(error, count)| format!("the error at {} happened {count} times", error.place()))
    }

    /// Forgets the mistakes already handed out, so that one that survives a fix is new again.
    pub fn forget_told(&mut self) {
        self.entries.drain(..std::mem::take(&mut self.told));
    }
}
