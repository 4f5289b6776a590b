//! Host functions that scripts call.
//!
//! Lua raises an error by `longjmp`, which skips destructors. So the safe body of a function only reads its
//! arguments and returns; whatever may raise happens here, once the body's values are gone.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::core::{self, Core};
use super::stack::{KEYS, Key, Stack};
use crate::model::geometry::Vec2;

/// Composing an error takes far longer than an instruction, and `pcall` in a loop must pay for it.
const ERROR_COST: i64 = 2000;

/// What a native gives back to its caller.
#[derive(Clone, Copy)]
pub enum Reply {
    /// No value.
    Nothing,
    /// Nil.
    Nil,
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A float.
    Number(f64),
    /// A new vector.
    Vector(Vec2),
    /// No value, but the first argument gets this as a new `position`.
    Position(Vec2),
}

/// Calls the `F` that the upvalue after the keys points to.
pub unsafe extern "C-unwind" fn call_native<F>(state: *mut lua_State) -> c_int
where
    F: Fn(&Stack) -> Result<Reply, String>,
{
    // SAFETY: `Vm::native` made the closure with these upvalues, and keeps the body alive.
    unsafe {
        let stack = Stack::of_native(state);
        let body = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(KEYS + 1)).cast::<F>();
        match body(&stack) {
            Err(message) => raise(state, message),
            Ok(Reply::Nothing) => return 0,
            Ok(Reply::Nil) => ffi::lua_pushnil(state),
            Ok(Reply::Boolean(value)) => ffi::lua_pushboolean(state, value.into()),
            Ok(Reply::Integer(value)) => ffi::lua_pushinteger(state, value),
            Ok(Reply::Number(value)) => ffi::lua_pushnumber(state, value),
            Ok(Reply::Vector(value)) => push_vector(&stack, value),
            Ok(Reply::Position(value)) => {
                if stack.is_table(1) {
                    ffi::lua_pushvalue(state, stack.key(Key::Position));
                    push_vector(&stack, value);
                    ffi::lua_rawset(state, 1);
                }
                return 0;
            }
        }
        1
    }
}

#[inline]
unsafe fn push_vector(stack: &Stack, vector: Vec2) {
    let state = stack.state;
    // SAFETY: a native has twenty free slots; running out of memory raises past nothing that needs dropping.
    unsafe {
        ffi::lua_createtable(state, 0, 2);
        for (key, value) in [(Key::X, vector.x), (Key::Y, vector.y)] {
            ffi::lua_pushvalue(state, stack.key(key));
            ffi::lua_pushnumber(state, value);
            ffi::lua_rawset(state, -3);
        }
        ffi::lua_pushvalue(state, stack.key(Key::VecMeta));
        ffi::lua_setmetatable(state, -2);
    }
}

/// Charges what the `F` in the upvalue after the keys says, then becomes the C function in the next one, if any.
pub unsafe extern "C-unwind" fn call_charged<F: Fn(&Stack) -> i64>(state: *mut lua_State) -> c_int {
    // SAFETY: `Vm::charged` made the closure with these upvalues, around a function that has none of its own.
    unsafe {
        let cost = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(KEYS + 1)).cast::<F>();
        let core = Core::of(state);
        if !core.charge(cost(&Stack::of_native(state))) {
            core::stop(state, core);
        }
        ffi::lua_tocfunction(state, ffi::lua_upvalueindex(KEYS + 2)).map_or(0, |function| function(state))
    }
}

/// Calls the mlua function in the first upvalue, which returns `true, value`, or `false, message` to blame its
/// caller, or `nil, message` to pass an error on. Scripts thus catch plain strings, never mlua's own errors.
pub unsafe extern "C-unwind" fn call_guarded(state: *mut lua_State) -> c_int {
    // SAFETY: `Vm::function` made the closure with this upvalue; only `raise` holds a value that needs dropping.
    unsafe {
        let core = Core::of(state);
        let limit = core.limit.get();
        if core.heap.used.get() > limit {
            // The last call went past the limit; this allocation makes Lua collect, or raise if that is not enough.
            ffi::lua_createtable(state, 0, 0);
            ffi::lua_pop(state, 1);
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        core.limit.set(usize::MAX);
        let status = ffi::lua_pcall(state, ffi::lua_gettop(state) - 1, 2, 0);
        core.limit.set(limit);
        let stack = Stack::plain(state);
        if !core.charge(40) {
            core::stop(state, core);
        } else if status != ffi::LUA_OK {
            raise(state, stack.error_text(-1));
        } else if stack.is_nil(1) {
            ffi::lua_error(state);
        } else if ffi::lua_toboolean(state, 1) == 0 {
            raise(state, stack.error_text(2));
        }
        1
    }
}

/// Raises `message` at the nearest line of a script.
#[cold]
pub unsafe fn raise(state: *mut lua_State, message: String) -> ! {
    // SAFETY: with both limits lifted, pushing the text cannot raise before the strings are dropped.
    unsafe {
        let core = Core::of(state);
        {
            let (limit, left) = (core.limit.replace(usize::MAX), core.left.replace(i64::MAX));
            let text = match core::frames(state).first() {
                Some(frame) => format!("{}:{}: {message}", frame.chunk, frame.line),
                None => message.clone(),
            };
            drop(message);
            ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
            core.limit.set(limit);
            core.left.set(left);
        }
        if !core.charge(ERROR_COST) {
            core::stop(state, core);
        }
        ffi::lua_error(state)
    }
}
