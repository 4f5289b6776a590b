//! An error on its way out of Lua, before it is put into words.

use crate::model::sources::FileId;
use crate::model::text::{shortened, without_digits};

/// What Lua calls the host's own chunks. Their frames are left out of every trace.
pub const HOST_CHUNK: &str = "[host]";

/// Why a call ended early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    /// It raised an error.
    #[default]
    Error,
    /// It ran past its instruction budget.
    Budget,
    /// It ran out of memory.
    Memory,
    /// It called too deeply.
    Recursion,
}

/// One call on a script's stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The file as Lua abbreviates it.
    pub chunk: String,
    /// The line that is running.
    pub line: u32,
    /// What the caller called the function.
    pub name: Option<String>,
}

/// A call that ended early.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Failure {
    /// Why.
    pub cause: Cause,
    /// As Lua raised it, usually beginning with `file:line:`.
    pub message: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
    /// The call inside the host's own call that failed, such as `in init of comet #7`.
    pub context: Option<String>,
    /// The file at fault, when no line is.
    pub file: Option<FileId>,
}

impl Failure {
    /// What two failures share that would be explained alike.
    pub fn identity(&self) -> String {
        format!("{:?} {}", self.frames.first(), without_digits(&self.message))
    }

    /// A fault of a file as a whole.
    pub fn of_file(file: &FileId, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), file: Some(file.clone()), ..Self::default() })
    }
}

impl From<mlua::Error> for Box<Failure> {
    fn from(error: mlua::Error) -> Self {
        let message = match error {
            mlua::Error::SyntaxError { message, .. } | mlua::Error::MemoryError(message) => message,
            other => other.to_string(),
        };
        Box::new(Failure { message, ..Failure::default() })
    }
}

/// Why a host function refuses.
#[derive(Debug)]
pub enum Fault {
    /// Its caller made a mistake.
    Wrong(String),
    /// A script that it ran failed.
    Failed(Box<Failure>),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Wrong(message)
    }
}

impl From<Box<Failure>> for Fault {
    fn from(failure: Box<Failure>) -> Self {
        Self::Failed(failure)
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::Wrong(Box::<Failure>::from(error).message)
    }
}

/// What an error value says, given its text or number if it is one.
pub fn wording(text: Option<&[u8]>, number: Option<f64>, type_name: &str) -> String {
    match (text, number) {
        (Some(text), _) => shortened(&String::from_utf8_lossy(&text[..text.len().min(16_000)]), 4000),
        (_, Some(number)) => number.to_string(),
        _ => format!("error was given a {type_name} instead of a message"),
    }
}
