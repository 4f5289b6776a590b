//! Compiling Lua, calling it, and the budget that a call runs on.

use std::ffi::{CString, c_int};

use mlua::ffi;

use super::failure::{Cause, Failure, HOST_CHUNK};
use super::layout::{self, Payload, Tagged};
use super::link;
use super::lua::Lua;
use super::slots::Slot;
use super::trace::note_failure;
use super::value::{Function, IntoValue, Table, Value};
use crate::model::limits;

/// What a call may use, or has used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// Lua's instructions, and what host functions charge in the same unit.
    pub instructions: i64,
    /// The work of loops in C, which run no instructions. A unit is about a nanosecond.
    pub work: i64,
}

/// An argument of [`Lua::call_held`].
#[derive(Clone, Copy)]
pub enum Argument {
    /// A held value.
    Held(Slot),
    /// A float.
    Number(f64),
}

/// What a call gives, or why it ended early.
pub type CallResult<T> = Result<T, Box<Failure>>;

unsafe extern "C-unwind" {
    /// `lua_pcall` with no results, for the function in this slot, whose message handler is in the slot before.
    /// It is in `build/changes/speed.rs`.
    fn flyers_call_handler(state: *mut ffi::lua_State, function: *mut Tagged) -> c_int;
}

impl Lua {
    /// Compiles source text. Its globals are `globals`, and `name` begins with `@` for a file or `=` for anything else.
    pub fn compile<'a>(&'a self, code: &str, name: &str, globals: Table<'a>) -> CallResult<Function<'a>> {
        let name = CString::new(name.replace('\0', " ")).unwrap_or_default();
        let globals = self.tagged(globals.into_value(self));
        // SAFETY: loading is protected, and pushes a message or a closure whose one upvalue is its globals.
        let loaded = unsafe {
            let status =
                ffi::luaL_loadbufferx(self.state, code.as_ptr().cast(), code.len(), name.as_ptr(), c"t".as_ptr());
            if status == ffi::LUA_OK {
                self.push(globals);
                ffi::lua_setupvalue(self.state, -2, 1);
            }
            self.pop()
        };
        loaded.as_function().ok_or_else(|| match loaded.as_text() {
            Some(message) => Failure::new(message),
            None => self.failure(String::new()),
        })
    }

    /// Compiles Lua that is part of the host, with the real globals. Scripts do not pay for its instructions.
    pub fn compile_host(&self, code: &str) -> CallResult<Function<'_>> {
        // SAFETY: the thread is running, and compiling raises nothing, so the second switch undoes the first.
        let switch = || (!self.rules().counts_host_lua).then(|| unsafe { link::switch_accounts(self.state) });
        switch();
        let chunk = self.compile(code, &format!("={HOST_CHUNK}"), self.globals());
        switch();
        chunk
    }

    /// Calls a script under the scripts' memory limit, on the budget of the call that is under way.
    pub fn call<'a>(&'a self, function: Function<'a>, arguments: &[Value<'a>]) -> CallResult<Vec<Value<'a>>> {
        self.call_with_limit(function, arguments, self.core().allowance.get())
    }

    /// Calls Lua that is part of the host, with no limit to its memory or its work.
    pub fn call_host<'a>(&'a self, function: Function<'a>, arguments: &[Value<'a>]) -> CallResult<Vec<Value<'a>>> {
        let work = self.core().link.other_work.replace(i64::MAX);
        let results = self.call_with_limit(function, arguments, usize::MAX);
        self.core().link.other_work.set(work);
        results
    }

    fn call_with_limit(&self, function: Function, arguments: &[Value], limit: usize) -> CallResult<Vec<Value<'_>>> {
        let values = [Value::Function(function)].into_iter().chain(arguments.iter().copied());
        let values: Vec<Tagged> = values.map(|value| self.tagged(value)).collect();
        // SAFETY: the stack is made to hold the values with slots to spare, and is put back as it was.
        unsafe {
            let base = ffi::lua_gettop(self.state);
            if values.len() > 1 << 20 || ffi::lua_checkstack(self.state, values.len() as c_int + 10) == 0 {
                return Err(self.failure("stack overflow".into()));
            }
            ffi::lua_pushcfunction(self.state, note_failure);
            values.into_iter().for_each(|value| self.push(value));
            let status = self
                .limited(limit, || ffi::lua_pcall(self.state, arguments.len() as c_int, ffi::LUA_MULTRET, base + 1));
            let mut results: Vec<_> = (base + 1..ffi::lua_gettop(self.state)).map(|_| self.pop()).collect();
            self.drop_top();
            results.reverse();
            if status == ffi::LUA_OK { Ok(results) } else { Err(self.failure(results[0].error_text())) }
        }
    }

    /// Calls a held function on a budget of its own, as quickly as can be. Returns what it used, and how it ended.
    #[inline(always)]
    pub fn call_held<const N: usize>(
        &self,
        function: Slot,
        arguments: [Argument; N],
        budget: Budget,
    ) -> (Budget, CallResult<()>) {
        const { assert!(N <= 4) };
        let core = self.core();
        self.grant(budget);
        // SAFETY: a visit has eight free slots, held values are alive, and the stack is put back as it was.
        let result = unsafe {
            let (slots, top) = (core.slots.borrow(), (*layout::thread(self.state)).top);
            Tagged { payload: Payload { object: note_failure as *mut _ }, tag: layout::BARE_C_FUNCTION }.write(top);
            slots.get(function).write(top.add(1));
            for (index, argument) in arguments.into_iter().enumerate() {
                let value = match argument {
                    Argument::Held(slot) => slots.get(slot),
                    Argument::Number(float) => Tagged { payload: Payload { float }, tag: layout::FLOAT },
                };
                value.write(top.add(2 + index));
            }
            drop(slots);
            (*layout::thread(self.state)).top = top.add(2 + N);
            let status = self.limited(core.allowance.get(), || flyers_call_handler(self.state, top.add(1)));
            let result = if status == ffi::LUA_OK { Ok(()) } else { Err(self.failure(self.pop().error_text())) };
            self.drop_top();
            result
        };
        self.settle(budget, result)
    }

    /// Makes a protected call while Lua's memory is held to `limit`, and returns its status.
    #[inline(always)]
    fn limited(&self, limit: usize, call: impl FnOnce() -> c_int) -> c_int {
        self.core().limit.set(limit);
        let status = call();
        self.core().limit.set(usize::MAX);
        status
    }

    /// Runs `work`, which calls scripts, on one budget. Returns what it used, and how it ended.
    pub fn metered<T>(&self, budget: Budget, work: impl FnOnce() -> CallResult<T>) -> (Budget, CallResult<T>) {
        self.grant(budget);
        self.core().link.other_work.set(budget.work.max(limits::CYCLE_WORK));
        self.settle(budget, work())
    }

    /// Gives the call that is about to begin its budget.
    #[inline(always)]
    fn grant(&self, budget: Budget) {
        let core = self.core();
        core.left.set(budget.instructions);
        core.link.work.set(budget.work.max(0));
        core.refused.set(false);
    }

    /// Ends a call that was granted `budget`. Returns what it used, and its result unless it used too much.
    #[inline(always)]
    fn settle<T>(&self, budget: Budget, mut result: CallResult<T>) -> (Budget, CallResult<T>) {
        let core = self.core();
        if core.left.get() < 0 {
            result = result.and_then(|_| Err(self.failure(String::new())));
            // SAFETY: the thread is alive.
            unsafe { link::arm(self.state, core.stride.get()) };
            core.stopped.set(false);
            core.link.other_work.set(limits::CYCLE_WORK);
        }
        if core.failure.borrow().is_some() {
            core.failure.take();
        }
        let instructions = budget.instructions - core.left.replace(i64::MAX).clamp(0, budget.instructions);
        (Budget { instructions, work: budget.work - core.link.work.replace(i64::MAX).max(0) }, result)
    }

    /// All that is known of the error that has just come out of a protected call.
    #[cold]
    fn failure(&self, message: String) -> Box<Failure> {
        let core = self.core();
        let spent = core.left.get() < 0;
        let noted = core.failure.borrow().clone().filter(|noted| spent || noted.message == message);
        let mut failure = noted.unwrap_or(Failure { message, ..Failure::default() });
        failure.message = failure.own_text.take().unwrap_or(failure.message);
        if core.refused.get() && (spent || failure.message.ends_with("not enough memory")) {
            failure.cause = Cause::Memory;
        } else if spent {
            failure.cause = Cause::Budget;
        } else if failure.message.ends_with("stack overflow") {
            failure.cause = Cause::Recursion;
        }
        Box::new(failure)
    }

    /// Takes `cost` instructions from the running call. If it has too few, it is stopped as the native returns.
    #[inline]
    pub fn charge(&self, cost: usize) {
        self.core().charge(cost as i64);
    }

    /// Gives the running call more instructions, for work that it pays for in another way.
    pub fn refund(&self, instructions: i64) {
        let left = &self.core().left;
        if left.get() >= 0 {
            left.set(left.get().saturating_add(instructions.max(0)));
        }
    }

    /// The instructions left to the running call.
    #[inline]
    pub fn instructions_left(&self) -> i64 {
        self.core().left.get()
    }
}
