//! Reading Lua values where they lie. Nothing here allocates, raises or runs a metamethod.

use std::ffi::{CStr, c_int};

use mlua::ffi::{self, lua_State};

use super::heap::Heap;
use crate::model::geometry::Vec2;
use crate::script::failure::wording;

/// Values that the hot paths need, kept where pushing one costs no hashing.
#[derive(Clone, Copy)]
pub enum Key {
    /// `"x"`
    X = 1,
    /// `"y"`
    Y,
    /// `"position"`
    Position,
    /// `"velocity"`
    Velocity,
    /// `"radius"`
    Radius,
    /// `"layer"`
    Layer,
    /// `"__index"`
    Index,
    /// The metatable of vectors.
    VecMeta,
}

pub const KEY_NAMES: [&CStr; 7] = [c"x", c"y", c"position", c"velocity", c"radius", c"layer", c"__index"];
pub const KEYS: c_int = Key::VecMeta as c_int;

/// A field that should hold a `T`: nothing if it is nil, and the name of its type if that is wrong.
pub type Field<T> = Result<Option<T>, &'static str>;

/// A window on a Lua stack with a few free slots. Values are counted from 1.
pub struct Stack {
    pub(super) state: *mut lua_State,
    /// Key `k` lies at `base + step * k`: among a native's upvalues, or at the bottom of the main stack.
    base: c_int,
    step: c_int,
}

impl Stack {
    /// The arguments of a native, whose first upvalues are the keys.
    pub(super) unsafe fn of_native(state: *mut lua_State) -> Self {
        Self { state, base: ffi::LUA_REGISTRYINDEX, step: -1 }
    }

    /// The main stack between calls, or any stack if no key is used.
    pub(super) unsafe fn plain(state: *mut lua_State) -> Self {
        Self { state, base: 0, step: 1 }
    }

    #[inline]
    pub(super) fn key(&self, key: Key) -> c_int {
        self.base + self.step * key as c_int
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
        let names = ["nil", "boolean", "userdata", "number", "string", "table", "function", "userdata", "thread"];
        names.get(self.tag(index) as usize).unwrap_or(&"nil")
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

    /// The value, if it is a table with numbers `x` and `y`. `index` counts from the bottom.
    #[inline]
    pub fn vector(&self, index: c_int) -> Option<Vec2> {
        // SAFETY: the value is a table.
        (self.tag(index) == ffi::LUA_TTABLE).then(|| unsafe {
            let vector = self.push_parts(index, index);
            ffi::lua_settop(self.state, -3);
            vector
        })?
    }

    /// Pushes `x` and `y` of a table, whose index is given as it will be for each of the two reads.
    #[inline]
    unsafe fn push_parts(&self, for_x: c_int, for_y: c_int) -> Option<Vec2> {
        // SAFETY: the caller passes a table.
        unsafe {
            ffi::lua_pushvalue(self.state, self.key(Key::X));
            let x = ffi::lua_rawget(self.state, for_x);
            ffi::lua_pushvalue(self.state, self.key(Key::Y));
            let y = ffi::lua_rawget(self.state, for_y);
            (x == ffi::LUA_TNUMBER && y == ffi::LUA_TNUMBER)
                .then(|| Vec2::new(ffi::lua_tonumber(self.state, -2), ffi::lua_tonumber(self.state, -1)))
        }
    }

    /// Whether the value is a table.
    #[inline]
    pub fn is_table(&self, index: c_int) -> bool {
        self.tag(index) == ffi::LUA_TTABLE
    }

    /// A table's own or inherited field, which should be a vector.
    #[inline]
    pub fn vector_field(&self, index: c_int, key: Key) -> Field<Vec2> {
        // SAFETY: each arm pops what it and `push_field` pushed.
        unsafe {
            if self.push_field(index, key) == ffi::LUA_TTABLE {
                let vector = self.push_parts(-2, -3);
                ffi::lua_settop(self.state, -4);
                vector.map(Some).ok_or("table without x and y")
            } else {
                self.pop_other()
            }
        }
    }

    /// A table's own or inherited field, which should be a number.
    #[inline]
    pub fn number_field(&self, index: c_int, key: Key) -> Field<f64> {
        // SAFETY: each arm pops what `push_field` pushed.
        unsafe {
            if self.push_field(index, key) == ffi::LUA_TNUMBER {
                let number = ffi::lua_tonumber(self.state, -1);
                ffi::lua_pop(self.state, 1);
                Ok(Some(number))
            } else {
                self.pop_other()
            }
        }
    }

    unsafe fn pop_other<T>(&self) -> Field<T> {
        let field = if self.is_nil(-1) { Ok(None) } else { Err(self.type_name(-1)) };
        // SAFETY: the caller pushed a value.
        unsafe { ffi::lua_pop(self.state, 1) };
        field
    }

    /// Pushes one value, following `__index` tables but never functions, and returns its type.
    #[inline]
    unsafe fn push_field(&self, index: c_int, key: Key) -> c_int {
        let state = self.state;
        // SAFETY: only tables are indexed, at most three slots are in use, and one is left at the end.
        unsafe {
            if !self.is_table(index) {
                ffi::lua_pushnil(state);
                return ffi::LUA_TNIL;
            }
            ffi::lua_pushvalue(state, self.key(key));
            let found = ffi::lua_rawget(state, index);
            if found != ffi::LUA_TNIL {
                return found;
            }
            let table = ffi::lua_gettop(state);
            ffi::lua_copy(state, index, table);
            for _ in 0..64 {
                if ffi::lua_getmetatable(state, table) == 0 {
                    break;
                }
                ffi::lua_pushvalue(state, self.key(Key::Index));
                if ffi::lua_rawget(state, -2) != ffi::LUA_TTABLE {
                    break;
                }
                ffi::lua_copy(state, -1, table);
                ffi::lua_pushvalue(state, self.key(key));
                let found = ffi::lua_rawget(state, table);
                if found != ffi::LUA_TNIL {
                    ffi::lua_copy(state, -1, table);
                    ffi::lua_settop(state, table);
                    return found;
                }
                ffi::lua_settop(state, table);
            }
            ffi::lua_settop(state, table - 1);
            ffi::lua_pushnil(state);
            ffi::LUA_TNIL
        }
    }

    /// What an error value says.
    pub(super) fn error_text(&self, index: c_int) -> String {
        wording(self.bytes(index), self.number(index), self.type_name(index))
    }
}
