//! Host functions that scripts call.
//!
//! Lua raises an error by `longjmp`, which skips destructors. So the safe body of a function only reads its
//! arguments and returns; whatever may raise happens here, once the body's values are gone.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, IntoLua, Value};

use super::Vm;
use super::core::{self, Core};
use super::stack::Stack;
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

impl Vm {
    /// A fast function that reads its arguments in place. An `Err` is raised at the caller's line.
    pub fn native<F>(&self, body: F) -> mlua::Result<Function>
    where
        F: Fn(&Stack) -> Result<Reply, String> + 'static,
    {
        self.closure(call_native::<F>, self.upvalues(body, "position".into_lua(self.lua())?))
    }

    /// A function of Lua's own library (or nil, for one that does nothing) that first pays what `cost` says.
    pub fn charged<F: Fn(&Stack) -> i64 + 'static>(&self, function: Value, cost: F) -> mlua::Result<Function> {
        self.closure(call_charged::<F>, self.upvalues(cost, function))
    }

    /// Wraps an mlua function that reports errors as `call_guarded` describes.
    pub fn guarded(&self, function: Function) -> mlua::Result<Function> {
        self.closure(call_guarded, vec![Value::Function(function)])
    }

    /// The scripts' `pairs`, whose order is the same in every run.
    pub fn pairs(&self) -> mlua::Result<Function> {
        self.closure(super::walk::pairs, Vec::new())
    }

    /// The message handler that [`Vm::failure`] relies on.
    pub fn message_handler(&self) -> mlua::Result<Function> {
        self.closure(core::note_failure, Vec::new())
    }

    fn upvalues<F: 'static>(&self, body: F, last: Value) -> Vec<Value> {
        let body = Rc::new(body);
        let pointer = Value::LightUserData(mlua::LightUserData(Rc::as_ptr(&body).cast_mut().cast()));
        self.0.bodies.borrow_mut().push(body);
        vec![pointer, last]
    }

    fn closure(&self, function: ffi::lua_CFunction, upvalues: Vec<Value>) -> mlua::Result<Function> {
        let count = upvalues.len() as c_int;
        let upvalues = mlua::MultiValue::from_vec(upvalues);
        // SAFETY: mlua pushes the upvalues and protects the call.
        unsafe { self.lua().exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, function, count)) }
    }
}

/// Calls the `F` that the first upvalue points to. The second is the string `position`.
unsafe extern "C-unwind" fn call_native<F>(state: *mut lua_State) -> c_int
where
    F: Fn(&Stack) -> Result<Reply, String>,
{
    // SAFETY: `Vm::native` made the closure with these upvalues, and keeps the body alive.
    unsafe {
        let stack = Stack::of(state);
        let body = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<F>();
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
                    ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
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
        stack.keys().fill_vector(ffi::lua_topointer(state, -1).cast_mut().cast(), vector);
    }
}

/// Charges what the `F` in the first upvalue says, then becomes the C function in the next one, if any.
unsafe extern "C-unwind" fn call_charged<F: Fn(&Stack) -> i64>(state: *mut lua_State) -> c_int {
    // SAFETY: `Vm::charged` made the closure with these upvalues, around a function that has none of its own.
    unsafe {
        let cost = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<F>();
        let core = Core::of(state);
        if !core.charge(cost(&Stack::of(state))) {
            core::stop(state, core);
        }
        ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |function| function(state))
    }
}

/// Calls the mlua function in the first upvalue, which returns `true, value`, or `false, message` to blame its
/// caller, or `nil, message` to pass an error on. Scripts thus catch plain strings, never mlua's own errors.
unsafe extern "C-unwind" fn call_guarded(state: *mut lua_State) -> c_int {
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
        let stack = Stack::of(state);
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
