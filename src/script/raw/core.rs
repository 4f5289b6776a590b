//! What Lua calls back into: the allocator, the instruction hook and the message handler.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::{CStr, c_int, c_void};

use mlua::ffi::{self, lua_State};

use super::heap::Heap;
use super::stack::Stack;
use super::table::Keys;
use crate::model::limits;
use crate::script::failure::{Cause, Failure, Frame, HOST_CHUNK};

/// Instructions between two calls of the hook.
pub const STRIDE: c_int = 1000;
/// Garbage that may pile up between scheduled collections before it is collected regardless.
pub const SLACK: usize = 64 << 20;
/// A refused allocation makes Lua collect everything, which a script must not get for free.
const REFUSAL_COST: i64 = 500_000;
/// A collection that leaves less room than this has failed, or the next would come too soon.
const MARGIN: usize = 16 << 20;
const DEEPEST_TRACE: c_int = 24;

/// The meters of one Lua state.
pub struct Core {
    pub heap: Heap,
    /// Set as the state starts, before any call.
    pub keys: OnceCell<Keys>,
    /// Instructions left to the running call.
    pub left: Cell<i64>,
    /// The memory limit in force. It is lifted while the host itself works, so that only scripts run out.
    pub limit: Cell<usize>,
    /// The memory limit for scripts.
    pub allowance: Cell<usize>,
    /// The use at which a script's next allocation causes a collection.
    pub ceiling: Cell<usize>,
    /// Whether the running call has spent its budget, and is being unwound.
    pub stopped: Cell<bool>,
    /// Whether the running call has been refused memory.
    pub refused: Cell<bool>,
    /// Whether the last allocation was refused, so that the next follows a collection.
    retrying: Cell<bool>,
    /// The error in flight, with the stack as it stood.
    pub failure: RefCell<Option<Failure>>,
}

impl Core {
    pub fn new() -> Self {
        Self {
            heap: Heap::new(),
            keys: OnceCell::new(),
            left: Cell::new(i64::MAX),
            limit: Cell::new(usize::MAX),
            allowance: Cell::new(limits::MEMORY),
            ceiling: Cell::new(SLACK),
            stopped: Cell::new(false),
            refused: Cell::new(false),
            retrying: Cell::new(false),
            failure: RefCell::new(None),
        }
    }

    /// The core of a state made with [`allocate`].
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        let mut core = std::ptr::null_mut();
        // SAFETY: the allocator's data is the core, which outlives the state.
        unsafe {
            ffi::lua_getallocf(state, &mut core);
            &*core.cast()
        }
    }

    #[inline]
    pub fn keys(&self) -> &Keys {
        self.keys.get().expect("the state has started")
    }

    /// Takes `cost` instructions from the running call, and says whether it had them.
    #[inline]
    pub fn charge(&self, cost: i64) -> bool {
        self.left.set(self.left.get().saturating_sub(cost.max(0)));
        self.left.get() >= 0
    }

    /// Whether to refuse a new object that there is room for. Lua answers by collecting, and asks once more.
    #[inline]
    fn declines(&self, tag: c_int, size: usize) -> bool {
        // Building long strings takes time that no instruction count sees.
        if size >= 1024 && tag == ffi::LUA_TSTRING && !self.charge((size / 128) as i64) {
            return true;
        }
        let used = self.heap.used.get();
        if used <= self.ceiling.get()
            || self.limit.get() == usize::MAX
            || !(ffi::LUA_TSTRING..=ffi::LUA_TFUNCTION).contains(&tag)
        {
            return false;
        }
        // A ceiling of 0 marks the second asking.
        let first = self.ceiling.get() != 0;
        self.ceiling.set(if first { 0 } else { used + SLACK });
        self.charge(if first { 0 } else { (used / 128) as i64 });
        first
    }
}

pub unsafe extern "C" fn allocate(core: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: Lua passes back the core that it was given, and a block with its true size.
    // For a new block `old` is the type of the object instead.
    unsafe {
        let core = &*core.cast::<Core>();
        if block.is_null() && core.declines(old as c_int, new) {
            return std::ptr::null_mut();
        }
        let old = if block.is_null() { 0 } else { old };
        let margin = if new > old && core.retrying.replace(false) { MARGIN } else { 0 };
        let moved = core.heap.resize(block.cast(), old, new, core.limit.get() - margin);
        if moved.is_null() && new != 0 {
            core.refused.set(true);
            core.retrying.set(true);
            core.charge(REFUSAL_COST);
        }
        moved.cast()
    }
}

/// Sets the hook of a thread. Coroutines inherit it from the thread that creates them.
pub unsafe fn arm(state: *mut lua_State, stride: c_int) {
    // SAFETY: the caller passes a live thread.
    unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, stride) }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a count hook may raise an error; nothing here needs dropping.
    unsafe {
        let core = Core::of(state);
        if !core.charge(STRIDE.into()) {
            stop(state, core);
        }
    }
}

/// Ends the running call. From now on every instruction of this thread raises, so `pcall` cannot carry on.
pub unsafe fn stop(state: *mut lua_State, core: &Core) -> ! {
    // SAFETY: the failure is stored before anything can raise.
    unsafe {
        if !core.stopped.replace(true) {
            core.failure.replace(Some(Failure { cause: Cause::Budget, frames: frames(state), ..Failure::default() }));
        }
        arm(state, 1);
        ffi::lua_pushboolean(state, 0);
        ffi::lua_error(state)
    }
}

/// The message handler: notes where the error was raised, and leaves the error as it is.
pub unsafe extern "C-unwind" fn note_failure(state: *mut lua_State) -> c_int {
    // SAFETY: reading the stack raises nothing.
    unsafe {
        let core = Core::of(state);
        if !core.stopped.get() {
            let message = Stack::of(state).error_text(1);
            let mut noted = core.failure.borrow_mut();
            // An error passed on from an `init`, a module or a coroutine keeps its deeper stack.
            if noted.as_ref().is_none_or(|failure| failure.message != message) {
                *noted = Some(Failure { message, frames: frames(state), ..Failure::default() });
            }
        }
    }
    1
}

/// The script's own calls on a thread, innermost first.
pub unsafe fn frames(state: *mut lua_State) -> Vec<Frame> {
    let frame = |level| {
        // SAFETY: `lua_getinfo` fills the record with strings that live as long as the function does.
        unsafe {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(state, level, &mut record) == 0 {
                return None;
            }
            ffi::lua_getinfo(state, c"Sln".as_ptr(), &mut record);
            let text = |text| CStr::from_ptr(text).to_string_lossy().into_owned();
            let chunk = text(record.short_src.as_ptr());
            let line = u32::try_from(record.currentline).ok().filter(|_| chunk != HOST_CHUNK);
            let name = (!record.name.is_null()).then(|| text(record.name)).filter(|name| name != "?");
            Some(line.map(|line| Frame { chunk, line, name }))
        }
    };
    let all: Vec<Option<Frame>> = (0..DEEPEST_TRACE).map_while(frame).collect();
    // A name comes from the caller, so one that the host's own code gave would mean nothing to a modder.
    let named = |level: usize| all.get(level + 1).is_none_or(Option::is_some);
    let own = all.iter().cloned().enumerate().filter_map(|(level, frame)| Some((level, frame?)));
    own.map(|(level, frame)| Frame { name: frame.name.filter(|_| named(level)), ..frame }).collect()
}
