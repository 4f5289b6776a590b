//! Natives: Rust functions that scripts call. [`Lua::native`] is the one way to make one.
//!
//! Lua raises an error by `longjmp`, which skips destructors. So the body of a native only returns, and whatever may
//! raise happens here, once the body's values are gone.

use std::ffi::c_int;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi::{self, lua_State};

use super::failure::{Failure, Refusal};
use super::layout::{self, CClosure, Tagged};
use super::link;
use super::lua::Lua;
use super::value::{Function, IntoValue, Value};

/// Composing an error takes far longer than an instruction, and `pcall` in a loop must pay for it.
const ERROR_COST: i64 = 2000;

/// What a native gives back to its caller.
#[derive(Clone, Copy)]
pub enum Reply<'a> {
    /// No value.
    Nothing,
    /// One value.
    One(Value<'a>),
    /// Two values.
    Two(Value<'a>, Value<'a>),
    /// Three values.
    Three(Value<'a>, Value<'a>, Value<'a>),
    /// What this function of Lua's own library gives for the same arguments.
    Forward(Function<'a>),
}

/// How a native ends.
pub type Answer<'a> = Result<Reply<'a>, Refusal>;

/// The body of a native. It is copied into the Lua state, so Lua owns nothing on Rust's heap and can be snapshotted.
/// What it works on is [lent](Lua::lent) to it, or is among its [upvalues](Call::upvalue).
pub trait NativeBody: for<'a> Fn(&'a Call) -> Answer<'a> + Copy + 'static {}

impl<F: for<'a> Fn(&'a Call) -> Answer<'a> + Copy + 'static> NativeBody for F {}

/// One call of a native.
pub struct Call {
    lua: Lua,
    count: usize,
}

impl Deref for Call {
    type Target = Lua;

    #[inline]
    fn deref(&self) -> &Lua {
        &self.lua
    }
}

impl Call {
    /// The slot of the running function. The stack moves when it grows, so this is not kept.
    #[inline]
    fn base(&self) -> *mut Tagged {
        // SAFETY: whenever the body has control, the thread's frame is this call's.
        unsafe { (*(*layout::thread(self.state)).frame).function }
    }

    /// How many arguments there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The argument at `index`, counting from 1, or nil.
    #[inline]
    pub fn argument(&self, index: usize) -> Value<'_> {
        // SAFETY: the arguments stay on the stack until the native returns.
        if (1..=self.count).contains(&index) { unsafe { self.wrap(*self.base().add(index)) } } else { Value::Nil }
    }

    /// The value at `index`, counting from 1, of those that the native was made with.
    #[inline]
    pub fn upvalue(&self, index: usize) -> Value<'_> {
        // SAFETY: a native is a C closure, and its first upvalue is its body.
        unsafe {
            let closure = (*self.base()).payload.object.cast::<CClosure>();
            assert!((1..usize::from((*closure).upvalue_count)).contains(&index));
            self.rooted(*(&raw const (*closure).upvalues).cast::<Tagged>().add(index))
        }
    }

    /// Changes one of those values.
    #[inline]
    pub fn set_upvalue<'a>(&'a self, index: usize, value: impl IntoValue<'a>) {
        self.upvalue(index);
        let value = self.tagged(value.into_value(self));
        // SAFETY: the upvalue exists, and copying to it raises nothing.
        unsafe {
            self.push(value);
            ffi::lua_copy(self.state, -1, ffi::lua_upvalueindex(index as c_int + 1));
            self.drop_top();
        }
    }

    /// The answer that gives one value.
    #[inline]
    pub fn reply<'a>(&'a self, value: impl IntoValue<'a>) -> Answer<'a> {
        Ok(Reply::One(value.into_value(self)))
    }

    /// Takes `cost` instructions from the running call, and refuses if it has too few.
    #[inline]
    pub fn pay(&self, cost: i64) -> Result<(), Refusal> {
        if self.core().charge(cost) { Ok(()) } else { Err(Refusal::OutOfBudget) }
    }

    /// The same for work; see [`Budget`](super::Budget).
    #[inline]
    pub fn pay_work(&self, work: i64) -> Result<(), Refusal> {
        if self.core().charge_work(work) { Ok(()) } else { Err(Refusal::OutOfBudget) }
    }
}

impl Lua {
    /// A function that runs `body`, and that keeps `upvalues` for it.
    pub fn native<'a, F>(&'a self, upvalues: &[Value<'a>], body: F) -> Function<'a>
    where
        F: for<'c> Fn(&'c Call) -> Answer<'c> + Copy + 'static,
    {
        assert!(upvalues.len() <= 5);
        upvalues.iter().for_each(|value| _ = self.tagged(*value));
        // SAFETY: a visit has eight free slots. The body has no destructor, so Lua may copy or free its bytes.
        let function = unsafe {
            if size_of::<F>() == 0 {
                self.push(Tagged::NIL);
            } else {
                // A body is smaller where addresses are, and the memory limit must not show that.
                let size = size_of::<F>().next_multiple_of(if self.rules().counts_host_lua { 1 } else { 128 });
                ffi::lua_newuserdatauv(self.state, size, 0).cast::<F>().write_unaligned(body);
            }
            upvalues.iter().for_each(|value| self.push(self.tagged(*value)));
            ffi::lua_pushcclosure(self.state, run::<F>, upvalues.len() as c_int + 1);
            self.pop()
        };
        function.as_function().expect("Lua has pushed a function")
    }
}

/// What is left to do once a body has returned. None of it needs dropping.
enum Ending {
    Return(c_int),
    Forward(ffi::lua_CFunction),
    /// Raises the value on top of the stack.
    Raise,
    Stop,
}

unsafe extern "C-unwind" fn run<F: NativeBody>(state: *mut lua_State) -> c_int {
    // SAFETY: `Lua::native` made this closure, and Lua gives it twenty free slots. The body's values end with `call`,
    // and those that it returns are on the stack before the roots are cut back.
    unsafe {
        let thread = layout::thread(state);
        let base = (*(*thread).frame).function;
        let call = Call { lua: Lua::of(state), count: (*thread).top.offset_from_unsigned(base) - 1 };
        let core = call.core();
        let body = if size_of::<F>() == 0 {
            std::ptr::dangling::<F>().read()
        } else {
            let closure = (*base).payload.object.cast::<CClosure>();
            layout::userdata_bytes(*(&raw const (*closure).upvalues).cast()).cast::<F>().read_unaligned()
        };
        let called_by_host = core.link.in_host_lua();
        if called_by_host {
            link::switch_accounts(state);
        }
        let (limit, roots, used) = (core.limit.replace(usize::MAX), core.root_count(), core.used());
        let ending = catch_unwind(AssertUnwindSafe(|| match body(&call) {
            Ok(reply) => push_reply(&call, reply),
            Err(refusal) => push_error(&call, refusal),
        }));
        let ending = ending.unwrap_or_else(|_| push_error(&call, "Flyers itself failed here; please report it".into()));
        core.cut_roots(roots);
        core.limit.set(limit);
        if core.used() > used && core.used() > limit.min(core.ceiling.get()) {
            // The body allocated with no limit. This allocation makes Lua collect, or raise if that is not enough.
            ffi::lua_createtable(state, 0, 0);
            call.drop_top();
        }
        let has_overspent = (core.left.get() | core.link.work.get()) < 0 && !core.stopped.get();
        // Whatever catches an error puts the account back.
        let count = match ending {
            Ending::Raise => ffi::lua_error(state),
            Ending::Stop => link::stop(state),
            _ if has_overspent && !core.rules.free_loops => link::stop(state),
            Ending::Return(count) => count,
            Ending::Forward(function) => function(state),
        };
        if called_by_host {
            link::switch_accounts(state);
        }
        count
    }
}

#[inline]
fn push_reply(call: &Call, reply: Reply) -> Ending {
    let push = |values: &[Value]| {
        // SAFETY: the values are alive, and a native has twenty free slots.
        values.iter().for_each(|value| unsafe { call.push(call.tagged(*value)) });
        Ending::Return(values.len() as c_int)
    };
    match reply {
        Reply::Nothing => Ending::Return(0),
        Reply::One(first) => push(&[first]),
        Reply::Two(first, second) => push(&[first, second]),
        Reply::Three(first, second, third) => push(&[first, second, third]),
        Reply::Forward(Function(function)) => {
            assert_eq!(function.raw.tag, layout::BARE_C_FUNCTION, "only a library function can be forwarded to");
            // SAFETY: it is a C function that has no upvalues to miss.
            Ending::Forward(unsafe {
                std::mem::transmute::<*mut layout::Object, ffi::lua_CFunction>(function.raw.payload.object)
            })
        }
    }
}

#[cold]
fn push_error(call: &Call, refusal: Refusal) -> Ending {
    let core = call.core();
    let (message, cost) = match refusal {
        Refusal::OutOfBudget => return Ending::Stop,
        Refusal::Wrong(message) => match call.frames().first() {
            Some(frame) => (format!("{}:{}: {message}", frame.chunk, frame.line), ERROR_COST),
            None => (message, ERROR_COST),
        },
        Refusal::Failed(failure) => {
            // The failure is noted again, so that it keeps its stack and its context.
            core.failure.replace(Some(Failure::clone(&failure)));
            (failure.message, 0)
        }
    };
    let left = core.left.get();
    let message = call.tagged(message.into_value(call));
    core.left.set(left);
    // SAFETY: the string is alive, and a native has twenty free slots.
    unsafe { call.push(message) };
    if core.charge(cost) { Ending::Raise } else { Ending::Stop }
}
