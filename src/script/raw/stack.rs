//! Reading Lua values where they lie. Nothing here allocates, raises or runs a metamethod.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::core::Core;
use super::heap::Heap;
use super::table::{Found, Key, Keys, Table};
use crate::model::geometry::Vec2;
use crate::script::failure::wording;

/// A field that should hold a `T`: nothing if it is nil, and the name of its type if that is wrong.
pub type Field<T> = Result<Option<T>, &'static str>;

fn type_name(tag: c_int) -> &'static str {
    let names = ["nil", "boolean", "userdata", "number", "string", "table", "function", "userdata", "thread"];
    names.get(tag as usize).unwrap_or(&"nil")
}

/// A window on a Lua stack with a few free slots. Values are counted from 1.
pub struct Stack {
    pub(super) state: *mut lua_State,
    keys: *const Keys,
}

impl Stack {
    /// The stack of a live thread, whose state has been given its keys.
    #[inline]
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        // SAFETY: the caller passes a live thread.
        Self { state, keys: unsafe { Core::of(state) }.keys() }
    }

    #[inline]
    pub(super) fn keys(&self) -> &Keys {
        // SAFETY: the core outlives every stack.
        unsafe { &*self.keys }
    }

    #[inline]
    pub(super) fn tag(&self, index: c_int) -> c_int {
        // SAFETY: an index past the top is acceptable to Lua, and reads as "none".
        unsafe { ffi::lua_type(self.state, index) }
    }

    /// How many values there are.
    pub fn count(&self) -> c_int {
        // SAFETY: it only reads the height of the stack.
        unsafe { ffi::lua_gettop(self.state) }
    }

    /// Whether the value is nil or was not given.
    #[inline]
    pub fn is_nil(&self, index: c_int) -> bool {
        self.tag(index) <= ffi::LUA_TNIL
    }

    /// What `type` would say.
    pub fn type_name(&self, index: c_int) -> &'static str {
        type_name(self.tag(index))
    }

    /// The value, if it is a number.
    #[inline]
    pub fn number(&self, index: c_int) -> Option<f64> {
        // SAFETY: the value is a number.
        (self.tag(index) == ffi::LUA_TNUMBER).then(|| unsafe { ffi::lua_tonumber(self.state, index) })
    }

    /// The value, if Lua would take it as a whole number.
    pub fn integer(&self, index: c_int) -> Option<i64> {
        let mut whole = 0;
        // SAFETY: the conversion changes nothing on the stack.
        let value = unsafe { ffi::lua_tointegerx(self.state, index, &mut whole) };
        (whole != 0).then_some(value)
    }

    /// Whether the value is of Lua's integer subtype.
    pub fn is_integer(&self, index: c_int) -> bool {
        // SAFETY: it only reads the value's type.
        unsafe { ffi::lua_isinteger(self.state, index) != 0 }
    }

    /// The value, if it is a string.
    #[inline]
    pub fn bytes(&self, index: c_int) -> Option<&[u8]> {
        // SAFETY: no collection can run while the stack is borrowed, so the string stays where it is.
        (self.tag(index) == ffi::LUA_TSTRING).then(|| unsafe {
            let mut length = 0;
            let start = ffi::lua_tolstring(self.state, index, &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }

    /// The raw length of a string or a table, and 0 for anything else.
    pub fn length(&self, index: c_int) -> i64 {
        // SAFETY: it runs no metamethod.
        unsafe { ffi::lua_rawlen(self.state, index) as i64 }
    }

    /// The string that a table holds at index 1, which is how shapes and sprites are kept.
    pub fn packed(&self, index: c_int) -> Option<&[u8]> {
        // SAFETY: the value is a table, which keeps the string alive once it is popped.
        (self.tag(index) == ffi::LUA_TTABLE).then(|| unsafe {
            ffi::lua_rawgeti(self.state, index, 1);
            let bytes = self.bytes(-1);
            ffi::lua_pop(self.state, 1);
            bytes
        })?
    }

    /// When a table, a closure or a coroutine was made, as a number that only grows.
    #[inline]
    pub fn serial(&self, index: c_int) -> Option<u64> {
        // SAFETY: each of these pointers is the start of a block of the heap. A C function is one only if
        // it has upvalues, and a thread's block starts with its extra space.
        unsafe {
            let block = match self.tag(index) {
                ffi::LUA_TTABLE => ffi::lua_topointer(self.state, index),
                ffi::LUA_TTHREAD => ffi::lua_getextraspace(ffi::lua_tothread(self.state, index)),
                ffi::LUA_TFUNCTION => {
                    if ffi::lua_iscfunction(self.state, index) != 0 {
                        if ffi::lua_getupvalue(self.state, index, 1).is_null() {
                            return None;
                        }
                        ffi::lua_pop(self.state, 1);
                    }
                    ffi::lua_topointer(self.state, index)
                }
                _ => return None,
            };
            Some(Heap::serial_of(block.cast()))
        }
    }

    /// Whether the value is a table.
    #[inline]
    pub fn is_table(&self, index: c_int) -> bool {
        self.tag(index) == ffi::LUA_TTABLE
    }

    /// The value, if it is a table.
    #[inline]
    pub fn table(&self, index: c_int) -> Option<Fields<'_>> {
        // SAFETY: the value is a table, and stays on the stack while that is borrowed.
        self.is_table(index).then(|| unsafe { Fields::new(self.keys(), ffi::lua_topointer(self.state, index).cast()) })
    }

    /// The value, if it is a table with numbers `x` and `y`.
    #[inline]
    pub fn vector(&self, index: c_int) -> Option<Vec2> {
        // SAFETY: the table is live.
        self.table(index).and_then(|fields| unsafe { fields.keys.vector(fields.table) })
    }

    /// What an error value says.
    pub(super) fn error_text(&self, index: c_int) -> String {
        wording(self.bytes(index), self.number(index), self.type_name(index))
    }
}

/// The own and inherited fields of a table.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    keys: &'a Keys,
    table: *const Table,
}

impl<'a> Fields<'a> {
    /// `table` must stay live for as long as `keys` is borrowed.
    #[inline]
    pub(super) unsafe fn new(keys: &'a Keys, table: *const Table) -> Self {
        Self { keys, table }
    }

    /// A field that should be a vector.
    #[inline]
    pub fn vector(self, key: Key) -> Field<Vec2> {
        // SAFETY: the table is live, and so is what it holds.
        unsafe {
            match self.keys.inherited(self.table, key) {
                Found::Table(vector) => self.keys.vector(vector).map(Some).ok_or("table without x and y"),
                other => unwanted(other),
            }
        }
    }

    /// A field that should be a number.
    #[inline]
    pub fn number(self, key: Key) -> Field<f64> {
        // SAFETY: the table is live.
        match unsafe { self.keys.inherited(self.table, key) } {
            Found::Number(number) => Ok(Some(number)),
            other => unwanted(other),
        }
    }
}

fn unwanted<T>(found: Found) -> Field<T> {
    match found {
        Found::Nil => Ok(None),
        Found::Number(_) => Err("number"),
        Found::Table(_) => Err("table"),
        Found::Other(tag) => Err(type_name(tag)),
    }
}
