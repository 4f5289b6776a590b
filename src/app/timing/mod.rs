//! When cycles run, and what time they are told it is. Both are handed the time, and read no clock themselves.

mod pacer;
mod stopwatch;
#[cfg(test)]
mod tests;

pub use pacer::{CYCLE, Pacer};
pub use stopwatch::Stopwatch;
