//! The calls that are under way, as an observer has seen them begin. Unlike Lua's own stack, it keeps a function that
//! ended in a tail call, and goes on from a coroutine to whoever resumed it.

use crate::script::vm::Running;

/// Tail calls can go on for ever, so the oldest calls are forgotten past this many.
const DEEPEST: usize = 200;

/// Something for each call, outermost first.
pub struct CallStack<T> {
    calls: Vec<(usize, T)>,
    /// The frame of the call that is returning.
    ending: Option<usize>,
}

impl<T> Default for CallStack<T> {
    fn default() -> Self {
        Self { calls: Vec::new(), ending: None }
    }
}

impl<T> CallStack<T> {
    /// Catches up with what is `running`, and returns what it keeps for that call. `begin` makes that for a new one.
    pub fn follow(&mut self, running: &Running, begin: impl FnOnce(Option<&T>) -> T) -> &mut T {
        let ended = std::mem::replace(&mut self.ending, running.returns.then_some(running.frame));
        while self.calls.pop_if(|(frame, _)| Some(*frame) == ended).is_some() {}
        // The calls above it have failed, or have yielded.
        let known = self.calls.iter().rposition(|(frame, _)| *frame == running.frame);
        self.calls.truncate(known.map_or(usize::MAX, |index| index + 1));
        if known.is_none() || running.begins_call.is_some() {
            self.calls.drain(..self.calls.len().saturating_sub(DEEPEST));
            self.calls.push((running.frame, begin(self.calls.last().map(|(_, caller)| caller))));
        }
        &mut self.calls.last_mut().expect("the call has been found or added").1
    }

    /// What it keeps for each call, innermost first.
    pub fn calls(&self) -> impl Iterator<Item = &T> {
        self.calls.iter().rev().map(|(_, call)| call)
    }
}
