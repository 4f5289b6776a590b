//! The handle through which the host works in a Lua state.
//!
//! Lua raises an error by `longjmp`, which skips destructors, so nothing here may raise. That holds because the memory
//! limit is lifted whenever Rust code has the handle, and every call into Lua is protected.

use std::any::{Any, TypeId};
use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::core::{Core, HOST_SERIAL_BITS};
use super::fields::Names;
use super::layout::{self, Tagged};
use super::value::{Function, IntoValue, Opaque, Table, Text, Value};
use crate::model::limits;
use crate::model::rules::Rules;

/// A visit to a Lua state: [`Vm::enter`](super::Vm::enter) makes one, and so does each call of a native.
/// The values that it gives are kept alive until the visit ends.
pub struct Lua {
    pub(super) state: *mut lua_State,
    core: *const Core,
}

impl Lua {
    /// # Safety
    /// `state` is the running thread of a live state, with at least eight free slots. The handle is used only while
    /// that holds and the memory limit is lifted, and no roots are cut back that it has added.
    #[inline]
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        // SAFETY: the caller passes a live thread.
        Self { state, core: unsafe { Core::of(state) } }
    }

    #[inline]
    pub(super) fn core(&self) -> &Core {
        // SAFETY: the core outlives every visit.
        unsafe { &*self.core }
    }

    #[inline]
    pub(super) fn names(&self) -> &Names {
        self.core().names.get().expect("the state has started")
    }

    /// The value as Lua keeps it. It panics if the value belongs to another state.
    #[inline]
    pub(super) fn tagged(&self, value: Value) -> Tagged {
        let (tagged, owner) = value.parts();
        assert!(owner.is_none_or(|owner| owner.core == self.core), "the value belongs to another Lua state");
        tagged
    }

    /// # Safety
    /// Something keeps `raw`, a value of this state, alive for as long as this visit lasts.
    #[inline]
    pub(super) unsafe fn wrap(&self, raw: Tagged) -> Value<'_> {
        let lua = self;
        // SAFETY: the tag says what the payload is.
        unsafe {
            match raw.tag {
                layout::TABLE => Value::Table(Table { lua, raw: raw.payload.table }),
                layout::FLOAT => Value::Number(raw.payload.float),
                layout::INTEGER => Value::Integer(raw.payload.integer),
                tag @ (layout::SHORT_STRING | layout::LONG_STRING) => {
                    Value::Text(Text { lua, raw: raw.payload.text, tag })
                }
                layout::FALSE | layout::TRUE => Value::Boolean(raw.tag == layout::TRUE),
                layout::LUA_CLOSURE | layout::C_CLOSURE | layout::BARE_C_FUNCTION => {
                    Value::Function(Function(Opaque { lua, raw }))
                }
                _ if raw.sort() == layout::NIL => Value::Nil,
                _ => Value::Other(Opaque { lua, raw }),
            }
        }
    }

    /// # Safety
    /// `raw` is a value of this state, and is alive now.
    #[inline]
    pub(super) unsafe fn rooted(&self, raw: Tagged) -> Value<'_> {
        self.core().root(raw);
        // SAFETY: the root keeps it alive.
        unsafe { self.wrap(raw) }
    }

    /// # Safety
    /// `raw` is a live value of this state, and the stack has a free slot.
    #[inline]
    pub(super) unsafe fn push(&self, raw: Tagged) {
        // SAFETY: the caller vouches for the slot.
        unsafe {
            let top = &mut (*layout::thread(self.state)).top;
            raw.write(*top);
            *top = top.add(1);
        }
    }

    /// # Safety
    /// The top value is one that this visit pushed, or had Lua push.
    #[inline]
    pub(super) unsafe fn drop_top(&self) -> Tagged {
        // SAFETY: the caller vouches for the slot.
        unsafe {
            let top = &mut (*layout::thread(self.state)).top;
            *top = top.sub(1);
            **top
        }
    }

    /// # Safety
    /// As for [`Lua::drop_top`].
    #[inline]
    pub(super) unsafe fn pop(&self) -> Value<'_> {
        // SAFETY: the stack has kept the value alive until now.
        unsafe { self.rooted(self.drop_top()) }
    }

    /// The rules that this state runs under.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.core().rules
    }

    /// The `T` that [`Vm::enter`](super::Vm::enter) was lent. It panics if there is none.
    #[inline]
    pub fn lent<T: Any>(&self) -> &T {
        let lent = self.core().lent.get().into_iter().flatten().find(|(sort, _)| *sort == TypeId::of::<T>());
        // SAFETY: `enter` borrows what it is lent for as long as any visit lasts, and the type has been checked.
        unsafe { &*lent.expect("the native's state has been lent").1.cast() }
    }

    /// A new string.
    pub fn text(&self, bytes: impl AsRef<[u8]>) -> Text<'_> {
        let bytes = bytes.as_ref();
        // SAFETY: Lua copies the bytes and pushes a string.
        let Value::Text(text) = (unsafe {
            ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len());
            self.pop()
        }) else {
            unreachable!("Lua has pushed a string")
        };
        text
    }

    /// A new, empty table.
    pub fn table(&self) -> Table<'_> {
        self.table_with_room(0, 0)
    }

    /// A new table with room for so many items of a list, and so many other fields.
    pub fn table_with_room(&self, items: usize, fields: usize) -> Table<'_> {
        let [items, fields] = [items, fields].map(|count| count.min(1 << 24) as c_int);
        // SAFETY: Lua allows these sizes, and pushes a table.
        unsafe {
            ffi::lua_createtable(self.state, items, fields);
            self.pop_table()
        }
    }

    /// A new table that keeps none of its keys alive.
    pub fn weak_keyed_table(&self) -> Table<'_> {
        let (table, weak) = (self.table(), self.table());
        weak.set("__mode", "k");
        table.set_metatable(Some(weak));
        table
    }

    /// A new list.
    pub fn list<'a>(&'a self, items: impl IntoIterator<Item = impl IntoValue<'a>>) -> Table<'a> {
        let items = items.into_iter();
        let list = self.table_with_room(items.size_hint().0, 0);
        items.zip(1i64..).for_each(|(item, index)| list.set(index, item));
        list
    }

    /// The real globals, with Lua's libraries. Scripts are never given them.
    pub fn globals(&self) -> Table<'_> {
        self.registry().get(ffi::LUA_RIDX_GLOBALS).as_table().expect("the registry has the globals")
    }

    pub(super) fn registry(&self) -> Table<'_> {
        // SAFETY: the registry is a table.
        unsafe {
            ffi::lua_pushvalue(self.state, ffi::LUA_REGISTRYINDEX);
            self.pop_table()
        }
    }

    unsafe fn pop_table(&self) -> Table<'_> {
        // SAFETY: the caller has pushed the value.
        unsafe { self.pop() }.as_table().expect("Lua has pushed a table")
    }

    /// The serial number of the newest table, closure or coroutine.
    #[inline]
    pub fn newest_serial(&self) -> u64 {
        self.core().serial.get()
    }

    /// The bytes that count against the scripts' memory limit.
    pub fn memory(&self) -> usize {
        self.core().used().saturating_sub(self.core().host_bytes.get())
    }

    /// Sets the scripts' memory limit.
    pub fn allow_memory(&self, bytes: usize) {
        self.core().allowance.set(bytes.clamp(64 << 20, 1 << 30) + self.core().host_bytes.get());
    }

    /// Marks the end of what the host itself makes in a new state, so that no game depends on how much that is.
    pub fn begin_scripts(&self) {
        let core = self.core();
        core.serial.set(core.rules.objects_before_scripts.unwrap_or(1 << 20) << HOST_SERIAL_BITS);
        if !core.rules.counts_host_lua {
            self.collect(true);
            core.host_bytes.set(core.used());
            self.allow_memory(limits::MEMORY);
        }
    }

    /// Collects the young garbage, or all of it. What this visit has in hand is not garbage.
    pub fn collect(&self, all: bool) {
        let core = self.core();
        // SAFETY: every value in hand is rooted. In generational mode a step of size 0 is always a minor collection.
        unsafe {
            if all {
                ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT);
                core.ceiling.set(core.used() + super::core::SLACK);
            } else {
                ffi::lua_gc(self.state, ffi::LUA_GCSTEP, 0);
            }
            // What the host ran since the last cycle must not shift where the next one's budget runs out.
            super::link::arm(self.state, core.stride.get());
        }
    }
}
