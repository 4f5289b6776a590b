//! An error on its way out of Lua, before it is put into words.

use crate::model::sources::FileId;
use crate::model::text::without_digits;

/// What Lua calls the host's own chunks. Their frames are left out of every trace.
pub const HOST_CHUNK: &str = "[host]";

/// Why a call ended early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    /// It raised an error.
    #[default]
    Error,
    /// It ran past its budget.
    Budget,
    /// It ran out of memory.
    Memory,
    /// It called too deeply.
    Recursion,
}

/// One call on a script's stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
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
    pub frames: Vec<StackFrame>,
    /// The call inside the host's own call that failed, such as `in init of comet #7`.
    pub context: Option<String>,
    /// The id of the flyer that the context names.
    pub flyer: Option<u64>,
    /// The file at fault, when no line is.
    pub file: Option<FileId>,
    /// What an error object's `__tostring` gave. It becomes the message when the error leaves Lua.
    pub(super) own_text: Option<String>,
    /// The serial number of that object.
    pub(super) object: Option<u64>,
}

impl Failure {
    /// A failure with only a message.
    pub fn new(message: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), ..Self::default() })
    }

    /// A failure of a file as a whole.
    pub fn of_file(file: &FileId, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { file: Some(file.clone()), ..*Self::new(message) })
    }

    /// What two failures share that would be explained alike.
    pub fn identity(&self) -> String {
        format!("{:?} {}", self.frames.first(), without_digits(&self.message))
    }
}

/// Why a native raises an error.
#[derive(Debug)]
pub enum Refusal {
    /// Its caller made a mistake. The message is raised at the caller's line.
    Wrong(String),
    /// A script that it ran failed.
    Failed(Box<Failure>),
    /// Its caller cannot pay for it.
    OutOfBudget,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::Wrong(message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self::Wrong(message.into())
    }
}

impl From<Box<Failure>> for Refusal {
    fn from(failure: Box<Failure>) -> Self {
        Self::Failed(failure)
    }
}

/// For the host's own calls of what scripts call too.
impl From<Refusal> for Box<Failure> {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Wrong(message) => Failure::new(message),
            Refusal::Failed(failure) => failure,
            Refusal::OutOfBudget => Box::new(Failure { cause: Cause::Budget, ..Failure::default() }),
        }
    }
}
