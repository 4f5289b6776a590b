//! The Lua state: the sandbox, the budget, `require`, kinds and reloading.

mod call_monitor;
mod failure;
mod hints;
mod kinds;
mod library;
mod lint;
mod manifest;
pub mod plain;
mod raw;
pub mod report;
mod sandbox;

pub use call_monitor::CallMonitor;
pub use failure::{Cause, Failure, Fault};
pub use hints::{MEMORY_HINT, unset_field_hint};
pub use kinds::{Blueprint, MEETING_PREFIX, fields, kind_of};
pub use library::{Library, Staging};
pub use lint::lint;
pub use manifest::Rules;
pub use raw::{Arg, Fields, Key, Owner, Reply, Slot, Stack, Vm, stir};
pub use sandbox::{Sandbox, type_name};
