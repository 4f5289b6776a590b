//! The only `unsafe` code: a Lua state with our own allocator and instruction hook, and the calls that are made
//! thousands of times a cycle. Everything else goes through mlua.

#![allow(unsafe_code)]

mod core;
mod heap;
mod native;
mod owner;
mod stack;
mod table;
mod walk;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{IntoLua, Lua, Table, Value};

use self::core::Core;
use self::heap::Heap;
pub use self::native::Reply;
pub use self::owner::Owner;
pub use self::stack::{Fields, Stack};
pub use self::table::Key;
pub use self::walk::stir;
use super::failure::{Cause, Failure};

/// Between calls, the main stack has the table of held values and then the message handler.
const HELD: c_int = 1;
const HANDLER: c_int = 2;

/// A Lua value that the host can push without going through mlua.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

/// An argument of [`Vm::call`].
#[derive(Clone, Copy)]
pub enum Arg {
    /// A held value.
    Held(Slot),
    /// A float.
    Number(f64),
}

/// A handle on a Lua state.
#[derive(Clone)]
pub struct Vm(Rc<Inner>);

struct Inner {
    core: Rc<Core>,
    /// Null once the state is closed.
    state: Cell<*mut lua_State>,
    lua: *const Lua,
    /// Whether a script is running, so that the main stack is not as [`Owner::new`] laid it out.
    running: Cell<bool>,
    held: Table,
    held_block: *const table::Table,
    vec_meta: Table,
    free_slots: RefCell<Vec<Slot>>,
    /// For each slot that holds a table, its block; otherwise null.
    blocks: RefCell<Vec<*const table::Table>>,
    bodies: RefCell<Vec<Rc<dyn Any>>>,
}

impl Vm {
    /// mlua's view of the state. It must not be kept past the [`Owner`].
    pub fn lua(&self) -> &Lua {
        assert!(!self.0.state.get().is_null(), "the Lua state is closed");
        // SAFETY: mlua keeps its handle in the registry until the state closes.
        unsafe { &*self.0.lua }
    }

    #[inline]
    fn idle_state(&self) -> *mut lua_State {
        let state = self.0.state.get();
        assert!(!state.is_null() && !self.0.running.get(), "the Lua state is closed or busy");
        state
    }

    /// The metatable of vectors, which starts empty.
    pub fn vec_meta(&self) -> &Table {
        &self.0.vec_meta
    }

    /// When a table was made, as a number that only grows.
    pub fn serial(&self, table: &Table) -> u64 {
        // SAFETY: a table is a block of the heap of the state that made it, and every state has such a heap.
        unsafe { Heap::serial_of(table.to_pointer().cast()) }
    }

    /// The serial number of the newest thing.
    pub fn newest_serial(&self) -> u64 {
        self.0.core.heap.serial.get()
    }

    /// Keeps `value` where [`Vm::call`] can reach it, until [`Vm::release`].
    pub fn hold(&self, value: impl IntoLua) -> mlua::Result<Slot> {
        let (value, mut blocks) = (value.into_lua(self.lua())?, self.0.blocks.borrow_mut());
        let slot = self.0.free_slots.borrow_mut().pop().unwrap_or(Slot(blocks.len().max(1) as u32));
        self.0.held.raw_seti(slot.0 as usize, &value)?;
        let length = blocks.len().max(slot.0 as usize + 1);
        blocks.resize(length, std::ptr::null());
        blocks[slot.0 as usize] = value.as_table().map_or(std::ptr::null(), |table| table.to_pointer().cast());
        Ok(slot)
    }

    /// Asks the processor to fetch three held tables, in the order that they will be wanted.
    #[inline]
    pub fn warm(&self, slots: [Slot; 3]) {
        self.idle_state();
        let blocks = self.0.blocks.borrow();
        // SAFETY: a block is listed only while its table is held, in a state that is open.
        unsafe { self.0.core.keys().warm(slots.map(|slot| blocks[slot.0 as usize])) };
    }

    /// Asks the processor to fetch what passing a held value as an argument needs.
    #[inline]
    pub fn warm_argument(&self, slot: Slot) {
        self.idle_state();
        // SAFETY: the state is open, and keeps the table of held values.
        unsafe { table::warm_entry(self.0.held_block, slot.0 as usize) };
    }

    /// A held value.
    pub fn held(&self, slot: Slot) -> Value {
        self.0.held.raw_get(slot.0).unwrap_or(Value::Nil)
    }

    /// Lets go of a held value.
    pub fn release(&self, slot: Slot) {
        self.0.blocks.borrow_mut()[slot.0 as usize] = std::ptr::null();
        // False, not nil, keeps the table a plain array.
        if self.0.held.raw_seti(slot.0 as usize, false).is_ok() {
            self.0.free_slots.borrow_mut().push(slot);
        }
    }

    /// Reads a held table between calls. Anything else held reads as a table with no fields.
    #[inline]
    pub fn peek<T>(&self, slot: Slot, read: fn(Fields) -> T) -> T {
        self.idle_state();
        let block = Some(self.0.blocks.borrow()[slot.0 as usize]).filter(|block| !block.is_null());
        // SAFETY: a block is listed only while its table is held, and `read` has no way to run Lua.
        read(unsafe { Fields::new(self.0.core.keys(), block.unwrap_or(self.0.held_block)) })
    }

    /// A hash of a held table's own fields, and of the small tables among them.
    pub fn digest(&self, slot: Slot) -> u64 {
        let state = self.idle_state();
        // SAFETY: the main stack is as `Owner::new` left it, and is put back so.
        unsafe {
            ffi::lua_rawgeti(state, HELD, slot.0.into());
            let digest = walk::digest(&Stack::of(state), 3, 256);
            ffi::lua_settop(state, HANDLER);
            digest
        }
    }

    /// Calls a held function with up to eight arguments. Returns the instructions that it took, and how it ended.
    #[inline]
    pub fn call(&self, function: Slot, args: &[Arg], budget: i64) -> (i64, Result<(), Box<Failure>>) {
        let state = self.idle_state();
        assert!(args.len() <= 8);
        // SAFETY: the main stack is as `Owner::new` left it, and the call is protected.
        self.metered(budget, || unsafe {
            ffi::lua_rawgeti(state, HELD, function.0.into());
            for arg in args {
                match *arg {
                    Arg::Held(slot) => drop(ffi::lua_rawgeti(state, HELD, slot.0.into())),
                    Arg::Number(number) => ffi::lua_pushnumber(state, number),
                }
            }
            self.0.core.limit.set(self.0.core.allowance.get());
            if ffi::lua_pcall(state, args.len() as c_int, 0, HANDLER) == ffi::LUA_OK {
                return Ok(());
            }
            let message = Stack::of(state).error_text(-1);
            ffi::lua_settop(state, HANDLER);
            Err(self.failure(message))
        })
    }

    /// Runs `work`, which calls scripts through [`Vm::limited`], on one budget.
    #[inline]
    pub fn metered<T>(
        &self,
        budget: i64,
        work: impl FnOnce() -> Result<T, Box<Failure>>,
    ) -> (i64, Result<T, Box<Failure>>) {
        let (state, core) = (self.idle_state(), &self.0.core);
        core.left.set(budget);
        core.refused.set(false);
        self.0.running.set(true);
        let mut result = work();
        self.0.running.set(false);
        core.limit.set(usize::MAX);
        if core.left.get() < 0 {
            result = result.and_then(|_| Err(self.failure(String::new())));
            // SAFETY: the state is open.
            unsafe { core::arm(state, core::STRIDE) };
            core.stopped.set(false);
        }
        if core.failure.borrow().is_some() {
            core.failure.take();
        }
        (budget - core.left.replace(i64::MAX).max(0), result)
    }

    /// Runs `work` under the scripts' memory limit.
    pub fn limited<T>(&self, work: impl FnOnce() -> T) -> T {
        let core = &self.0.core;
        let limit = core.limit.replace(core.allowance.get());
        let result = work();
        core.limit.set(limit);
        result
    }

    /// All that is known of the error that has just come out of a protected call.
    #[cold]
    pub fn failure(&self, message: String) -> Box<Failure> {
        let core = &self.0.core;
        let spent = core.left.get() < 0;
        let noted = core.failure.borrow().clone().filter(|noted| spent || noted.message == message);
        let mut failure = noted.unwrap_or(Failure { message, ..Failure::default() });
        if core.refused.get() && (spent || failure.message.ends_with("not enough memory")) {
            failure.cause = Cause::Memory;
        } else if spent {
            failure.cause = Cause::Budget;
        } else if failure.message.ends_with("stack overflow") {
            failure.cause = Cause::Recursion;
        }
        Box::new(failure)
    }

    /// Notes a failure that a host function is about to raise again, so that it keeps its details.
    pub fn pass_on(&self, failure: Failure) {
        self.0.core.failure.replace(Some(failure));
    }

    /// The script's calls on the running thread, innermost first.
    pub fn frames(&self) -> Vec<super::failure::Frame> {
        // SAFETY: mlua knows which thread is running.
        unsafe { core::frames(self.lua().state()) }
    }

    /// Takes `cost` instructions from the running call. It is stopped once the host function returns.
    pub fn charge(&self, cost: usize) {
        self.0.core.charge(cost as i64);
    }

    /// The instructions left to the running call.
    pub fn left(&self) -> i64 {
        self.0.core.left.get()
    }

    /// The bytes that Lua holds.
    pub fn memory(&self) -> usize {
        self.0.core.heap.used.get()
    }

    /// Sets the scripts' memory limit.
    pub fn allow(&self, bytes: usize) {
        self.0.core.allowance.set(bytes);
    }

    /// Collects the young garbage, or all of it.
    pub fn collect(&self, all: bool) {
        let state = self.idle_state();
        // SAFETY: the state is open. In generational mode a step of size 0 is always a minor collection.
        unsafe {
            if all {
                ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
                self.0.core.ceiling.set(self.memory() + core::SLACK);
            } else {
                ffi::lua_gc(state, ffi::LUA_GCSTEP, 0);
            }
            // What the host ran since the last cycle must not shift where the next one's budget runs out.
            core::arm(state, core::STRIDE);
        }
    }
}
