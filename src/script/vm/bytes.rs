//! Blocks of bytes that the host can change in place. They lie in Lua's heap, so its collector, its memory limit and
//! snapshots all cover them.

use std::cell::Cell;

use mlua::ffi;

use super::lua::Lua;
use super::value::Value;

impl Lua {
    /// A new userdata that holds a copy of `bytes`.
    pub fn byte_block(&self, bytes: &[u8]) -> Value<'_> {
        // SAFETY: Lua pushes a userdata and returns its memory, which is as long as was asked.
        unsafe {
            let block = ffi::lua_newuserdatauv(self.state, bytes.len(), 1);
            std::ptr::copy_nonoverlapping(bytes.as_ptr(), block.cast(), bytes.len());
            self.pop()
        }
    }
}

impl<'a> Value<'a> {
    /// The bytes of the value, if [`Lua::byte_block`] made it.
    pub fn as_byte_block(self) -> Option<&'a [Cell<u8>]> {
        let Self::Other(other) = self else { return None };
        let state = other.lua.state;
        // SAFETY: the value is alive for `'a`, and the memory of a userdata never moves. Only a byte block has a user
        // value, so these bytes are initialised and are never reached but through cells.
        unsafe {
            other.lua.push(other.raw);
            let is_block = ffi::lua_type(state, -1) == ffi::LUA_TUSERDATA && {
                let has_user_value = ffi::lua_getiuservalue(state, -1, 1) != ffi::LUA_TNONE;
                other.lua.drop_top();
                has_user_value
            };
            let bytes =
                || std::slice::from_raw_parts(ffi::lua_touserdata(state, -1).cast(), ffi::lua_rawlen(state, -1));
            let bytes = is_block.then(bytes);
            other.lua.drop_top();
            bytes
        }
    }
}
