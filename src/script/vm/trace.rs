//! Where a script is: its stack, the place of a function, and the message handler that notes where an error arose.

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi::{self, lua_State};

use super::core::Observer;
use super::failure::{Failure, HOST_CHUNK, StackFrame};
use super::layout::{self, Payload, Tagged};
use super::link;
use super::lua::Lua;
use super::value::{Function, Opaque, Value};
use crate::model::text::shortened;

const DEEPEST_TRACE: c_int = 24;

/// # Safety
/// `text` is null or a C string.
unsafe fn owned(text: *const c_char) -> Option<String> {
    // SAFETY: the caller passes a C string.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

impl Lua {
    /// The call at `level` of the running thread: nothing past the last, and an inner nothing for the host's own.
    pub(super) fn frame(&self, level: c_int) -> Option<Option<StackFrame>> {
        // SAFETY: `lua_getinfo` fills the record with strings that live as long as the function does.
        unsafe {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(self.state, level, &mut record) == 0 {
                return None;
            }
            ffi::lua_getinfo(self.state, c"Sln".as_ptr(), &mut record);
            let chunk = owned(record.short_src.as_ptr())?;
            let line = u32::try_from(record.currentline).ok().filter(|_| chunk != HOST_CHUNK);
            Some(line.map(|line| StackFrame { chunk, line, name: owned(record.name).filter(|name| name != "?") }))
        }
    }

    /// The script's own calls on the running thread, innermost first.
    pub fn frames(&self) -> Vec<StackFrame> {
        let all: Vec<Option<StackFrame>> = (0..DEEPEST_TRACE).map_while(|level| self.frame(level)).collect();
        // A name comes from the caller, so one that the host's own code gave would mean nothing to a modder.
        let named = |level: usize| all.get(level + 1).is_none_or(Option::is_some);
        let own = all.iter().cloned().enumerate().filter_map(|(level, frame)| Some((level, frame?)));
        own.map(|(level, frame)| StackFrame { name: frame.name.filter(|_| named(level)), ..frame }).collect()
    }

    /// The message handler, for Lua of the host's that makes protected calls of its own.
    pub fn message_handler(&self) -> Function<'_> {
        let raw = Tagged { payload: Payload { object: note_failure as *mut _ }, tag: layout::BARE_C_FUNCTION };
        Function(Opaque { lua: self, raw })
    }

    /// Has the hook show the running script to `observer`, or to nobody. With `every_instruction` the hook runs before
    /// each one, which moves the point where a budget runs out, so restore a snapshot afterwards.
    pub fn observe(&self, observer: Option<Observer>, every_instruction: bool) {
        let (core, stride) = (self.core(), if every_instruction { 1 } else { link::STRIDE });
        core.observer.replace(observer);
        core.lines_only.set(false);
        core.line_place.take();
        if core.stride.replace(stride) == stride {
            return;
        }
        // SAFETY: the list holds every object that has not been freed, and arming a thread changes no list.
        unsafe {
            let mut object = (*(*layout::thread(self.state)).global).all_objects;
            while !object.is_null() {
                if (*object).tag | layout::COLLECTED == layout::THREAD {
                    link::arm(object.cast(), stride);
                }
                object = (*object).next;
            }
        }
    }

    /// Runs `work` in a visit of its own, and gives nothing if it panics.
    ///
    /// # Safety
    /// Lua has called the caller on the thread `state`, with twenty free slots.
    unsafe fn visit<T>(state: *mut lua_State, work: impl FnOnce(&Lua) -> T) -> Option<T> {
        // SAFETY: the limit is lifted for the visit, and its values end before the roots are cut back.
        unsafe {
            let lua = Self::of(state);
            let (limit, roots) = (lua.core().limit.replace(usize::MAX), lua.core().root_count());
            let result = catch_unwind(AssertUnwindSafe(|| work(&lua))).ok();
            lua.core().cut_roots(roots);
            lua.core().limit.set(limit);
            result
        }
    }

    /// Shows the running script to the observer, and says whether it may go on.
    pub fn ask_observer(&self) -> bool {
        let observer = self.core().observer.borrow().clone();
        observer.is_none_or(|observer| observer(self))
    }

    /// The same, from the hook.
    ///
    /// # Safety
    /// The caller is the hook.
    #[cold]
    pub(super) unsafe fn look_from_hook(state: *mut lua_State) -> bool {
        // SAFETY: Lua gives a hook twenty free slots.
        unsafe { Self::visit(state, Self::ask_observer) }.unwrap_or(false)
    }

    /// What an error object says of itself through `__tostring`.
    fn own_text<'a>(&'a self, error: Value<'a>) -> Option<String> {
        let show = error.as_table()?.metatable()?.get("__tostring").as_function()?;
        let shown = (!self.rules().ignores_metatables).then(|| self.call(show, &[error]))?.ok()?;
        shown.first().filter(|text| text.as_bytes().is_some()).map(|text| text.error_text())
    }
}

/// The message handler: notes where the error was raised, and leaves the error as it is.
pub unsafe extern "C-unwind" fn note_failure(state: *mut lua_State) -> c_int {
    let note = |lua: &Lua| {
        let core = lua.core();
        // SAFETY: a message handler is passed one value, which stays on the stack.
        let error = unsafe { lua.wrap(*(*layout::thread(state)).top.sub(1)) };
        let (message, frames) = (error.error_text(), || lua.frames());
        // An error passed on from an `init`, a module or a coroutine keeps its deeper stack.
        let object = error.serial().filter(|_| !lua.rules().ignores_metatables);
        let is_another = |noted: &Failure| noted.message != message || object.is_some() && noted.object != object;
        if !core.stopped.get() && core.failure.borrow().as_ref().is_none_or(is_another) {
            // Noting it first keeps a `__tostring` that raises the same object from calling itself for ever.
            core.failure.replace(Some(Failure { message, frames: frames(), object, ..Failure::default() }));
            let noted = core.failure.borrow().clone();
            let own_text = lua.own_text(error);
            if !core.stopped.get() {
                core.failure.replace(noted.map(|noted| Failure { own_text, ..noted }));
            }
        }
    };
    // SAFETY: Lua gives a C function twenty free slots.
    unsafe { Lua::visit(state, note) };
    1
}

impl Value<'_> {
    /// What it says as an error, without running any script.
    pub(super) fn error_text(self) -> String {
        match (self.as_bytes(), self.as_number()) {
            (Some(text), _) => shortened(&String::from_utf8_lossy(&text[..text.len().min(16_000)]), 4000),
            (_, Some(number)) => number.to_string(),
            _ => {
                let name = self.as_table().and_then(|table| table.metatable()?.get("__name").as_text());
                let name = name.map_or(self.type_name().into(), |name| shortened(&name, 60));
                format!("error was given a {name} instead of a message")
            }
        }
    }
}

impl<'a> Function<'a> {
    /// The name and value of a Lua function's upvalue at `index`, counting from 1. A native's are its own affair.
    pub fn upvalue(self, index: u8) -> Option<(String, Value<'a>)> {
        let Opaque { lua, raw } = Some(self.0).filter(|function| function.raw.tag == layout::LUA_CLOSURE)?;
        // SAFETY: `lua_getupvalue` pushes the value only if it returns a name.
        unsafe {
            lua.push(raw);
            let found = owned(ffi::lua_getupvalue(lua.state, -1, index.into())).map(|name| (name, lua.pop()));
            lua.drop_top();
            found
        }
    }

    /// Changes that upvalue, if there is one.
    pub fn set_upvalue(self, index: u8, value: Value<'a>) {
        let (Opaque { lua, raw }, value) = (self.0, self.0.lua.tagged(value));
        if self.upvalue(index).is_some() {
            // SAFETY: the upvalue exists, so `lua_setupvalue` pops the value.
            unsafe {
                lua.push(raw);
                lua.push(value);
                ffi::lua_setupvalue(lua.state, -2, index.into());
                lua.drop_top();
            }
        }
    }

    /// The name that its chunk was compiled under, and the line where it begins. Only a Lua function has them.
    pub fn definition(self) -> Option<(String, u32)> {
        let lua = self.0.lua;
        // SAFETY: with `>`, `lua_getinfo` pops the function, which keeps the strings alive.
        unsafe {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            lua.push(self.0.raw);
            ffi::lua_getinfo(lua.state, c">S".as_ptr(), &mut record);
            Some((owned(record.source)?, u32::try_from(record.linedefined).ok()?))
        }
    }

    /// The name of its parameter at `index`, counting from 0.
    pub fn parameter(self, index: u8) -> Option<String> {
        let lua = self.0.lua;
        // SAFETY: with no record, `lua_getlocal` reads the function on top of the stack and pushes nothing.
        unsafe {
            lua.push(self.0.raw);
            let name = ffi::lua_getlocal(lua.state, std::ptr::null(), c_int::from(index) + 1);
            lua.drop_top();
            owned(name)
        }
    }
}
