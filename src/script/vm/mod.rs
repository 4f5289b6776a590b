//! A Lua state that is metered and can be snapshotted, behind a safe interface. This is the only module that names
//! mlua, whose bindings of Lua's C API it uses, and it has all of the simulation's `unsafe` code.
//!
//! Lua owns nothing outside its own heap: the host refers to Lua values by [`Slot`], and a native finds the host's
//! state through [`Lua::lent`]. So a copy of the heap and a clone of the host's state make a whole snapshot.

#![allow(unsafe_code)]

mod bytes;
mod calls;
mod core;
mod failure;
mod fields;
mod heap;
mod layout;
mod lines;
mod link;
mod lua;
mod native;
mod page;
mod roots;
mod slots;
mod snapshot;
#[cfg(all(test, unix))]
mod stock_tests;
#[cfg(test)]
mod tests;
mod trace;
mod value;
mod walk;

use std::any::Any;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};

pub use self::calls::{Argument, Budget, CallResult};
use self::core::Core;
pub use self::failure::{Cause, Failure, HOST_CHUNK, Refusal};
use self::fields::Names;
pub use self::fields::{FieldName, Fields};
pub use self::lines::Running;
pub use self::lua::Lua;
pub use self::native::{Answer, Call, NativeBody, Reply};
pub use self::slots::Slot;
pub use self::snapshot::VmSnapshot;
pub use self::value::{Function, IntoValue, Table, Value};
use crate::model::limits;
use crate::model::rules::Rules;

/// A Lua state. It needs no closing, since all that it owns lies in its heap.
pub struct Vm {
    core: Rc<Core>,
    main_thread: *mut lua_State,
}

impl Vm {
    /// A state with Lua's libraries in its [globals](Lua::globals), but for `io`, `os`, `package` and `debug`.
    pub fn new(rules: Rules) -> Self {
        layout::check();
        let core = Rc::new(Core::new(rules));
        let libraries: [(_, ffi::lua_CFunction); 6] = [
            (c"_G", ffi::luaopen_base),
            (c"string", ffi::luaopen_string),
            (c"table", ffi::luaopen_table),
            (c"math", ffi::luaopen_math),
            (c"utf8", ffi::luaopen_utf8),
            (c"coroutine", ffi::luaopen_coroutine),
        ];
        // SAFETY: the core outlives the state. With no memory limit yet, nothing here fails or raises.
        let main_thread = unsafe {
            let state = ffi::lua_newstate(core::allocate, Rc::as_ptr(&core).cast_mut().cast());
            // Collections happen only when `collect` says, so that weak tables empty at the same cycle in every run.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            ffi::lua_gc(state, ffi::LUA_GCSTOP);
            libraries.into_iter().for_each(|(name, open)| ffi::luaL_requiref(state, name.as_ptr(), open, 1));
            ffi::lua_settop(state, 0);
            link::arm(state, link::STRIDE);
            state
        };
        let vm = Self { core, main_thread };
        vm.enter(&[], |lua| _ = vm.core.names.set(Names::new(lua)));
        vm
    }

    /// The rules that it runs under.
    pub fn rules(&self) -> &Rules {
        &self.core.rules
    }

    fn share(&self) -> Self {
        Self { core: self.core.clone(), main_thread: self.main_thread }
    }

    /// Visits the state. Natives can reach each of `lent`, at most three things of different types, until `work` ends.
    /// It panics during another visit.
    #[inline]
    pub fn enter<T>(&self, lent: &[&dyn Any], work: impl FnOnce(&Lua) -> T) -> T {
        /// Ends the visit even if `work` panics.
        struct Visit<'a>(&'a Vm);
        impl Drop for Visit<'_> {
            fn drop(&mut self) {
                // SAFETY: the visit's values have ended, and between visits the main stack is empty.
                unsafe {
                    self.0.core.cut_roots(0);
                    ffi::lua_settop(self.0.main_thread, 0);
                }
                self.0.core.lent.take();
                self.0.core.entered.set(false);
            }
        }
        assert!(lent.len() <= 3 && !self.core.entered.replace(true), "the Lua state is busy");
        let _visit = Visit(self);
        self.core.link.other_work.set(limits::CYCLE_WORK);
        self.core.link.other_count.set(self.core.stride.get());
        let entry = |thing: &&dyn Any| ((**thing).type_id(), std::ptr::from_ref(*thing).cast());
        self.core.lent.set(std::array::from_fn(|index| lent.get(index).map(entry)));
        // SAFETY: the main thread is idle and has twenty free slots, and no limit is in force between calls.
        work(&unsafe { Lua::of(self.main_thread) })
    }
}
