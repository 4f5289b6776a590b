//! Opening and closing a Lua state.

use std::cell::Cell;
use std::rc::Rc;

use mlua::ffi;
use mlua::{Lua, StdLib, Table};

use super::core::{self, Core};
use super::table::{KEY_NAMES, Keys};
use super::{Inner, Vm};

/// Owns a Lua state, and closes it when dropped. Functions inside the state may keep a [`Vm`], but not this.
pub struct Owner(pub Vm);

impl Owner {
    /// A state with the standard libraries in its globals, which scripts are never given.
    pub fn new() -> mlua::Result<Self> {
        let core = Rc::new(Core::new());
        // SAFETY: the core outlives the state, as does mlua's handle. With no limit yet, nothing here raises.
        unsafe {
            let state = ffi::lua_newstate(core::allocate, Rc::as_ptr(&core).cast_mut().cast());
            if state.is_null() {
                return Err(mlua::Error::MemoryError("cannot start Lua".into()));
            }
            // Collections happen only when `collect` says, so that weak tables empty at the same cycle in every run.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            ffi::lua_gc(state, ffi::LUA_GCSTOP);
            ffi::luaL_requiref(state, c"_G".as_ptr(), ffi::luaopen_base, 1);
            ffi::lua_settop(state, 0);
            let lua = Lua::get_or_init_from_ptr(state);
            lua.load_std_libs(StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8)?;
            lua.load_std_libs(StdLib::COROUTINE | StdLib::DEBUG)?;
            let (held, vec_meta) = (lua.create_table()?, lua.create_table()?);
            let keys = keys(lua, &vec_meta)?;
            core.keys.get_or_init(|| keys);
            lua.set_named_registry_value("held", &held)?;
            ffi::lua_checkstack(state, 64);
            ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, c"held".as_ptr());
            ffi::lua_pushcfunction(state, core::note_failure);
            core::arm(state, core::STRIDE);
            let (free_slots, blocks, bodies, running) = Default::default();
            let (state, held_block) = (Cell::new(state), held.to_pointer().cast());
            Ok(Self(Vm(Rc::new(Inner {
                core,
                state,
                lua,
                running,
                held,
                held_block,
                vec_meta,
                free_slots,
                blocks,
                bodies,
            }))))
        }
    }
}

fn keys(lua: &Lua, vec_meta: &Table) -> mlua::Result<Keys> {
    let model = lua.create_table_with_capacity(0, 2)?;
    model.raw_set("x", 1.5)?;
    model.raw_set("y", 2.5)?;
    model.set_metatable(Some(vec_meta.clone()))?;
    let names = KEY_NAMES.iter().map(|name| lua.create_string(name)).collect::<mlua::Result<Vec<_>>>()?;
    let mut pointers = [std::ptr::null(); KEY_NAMES.len()];
    for (pointer, name) in pointers.iter_mut().zip(&names) {
        // SAFETY: it only reads the value that mlua has pushed. mlua's own `to_pointer` gives a string's bytes.
        unsafe { lua.exec_raw::<()>(name, |state| *pointer = ffi::lua_topointer(state, -1).cast())? };
    }
    lua.set_named_registry_value("key names", names)?;
    lua.set_named_registry_value("model vector", &model)?;
    // SAFETY: the registry keeps the names and the model, and so its metatable, for as long as the state lives.
    let keys = unsafe { Keys::new(pointers, model.to_pointer().cast(), vec_meta.to_pointer().cast()) };
    keys.ok_or_else(|| mlua::Error::runtime("this Lua does not lay out its tables as 5.4 does"))
}

impl Drop for Owner {
    fn drop(&mut self) {
        let inner = &self.0.0;
        // SAFETY: no call is running, since calls borrow the owner's world; `Vm` refuses a closed state.
        unsafe { ffi::lua_close(inner.state.replace(std::ptr::null_mut())) };
        inner.bodies.take();
    }
}
