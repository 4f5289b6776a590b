//! What our changes to Lua's sources know of the host, and the hook that counts instructions.

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mlua::ffi::{self, lua_State};

use super::core::Core;
use super::failure::{Cause, Failure};
use super::lines::is_observed;
use super::lua::Lua;
use super::roots::Mark;
use crate::model::rules::Rules;

/// Instructions between two calls of the hook.
pub const STRIDE: c_int = 1000;
/// The work that an instruction of the host's own Lua counts for.
const HOST_INSTRUCTION_WORK: i64 = 5;

/// `flyers_Link` in `build/flyers.h`.
///
/// There are two accounts: the script's, and that of the host's own Lua, which is there only to end a runaway. Natives
/// run on the script's, whoever calls them.
#[repr(C)]
pub struct LuaLink {
    /// The work left in the account that is in use.
    pub work: Cell<i64>,
    /// The work left in the other one, and its instructions until the next call of the hook.
    pub other_work: Cell<i64>,
    pub other_count: Cell<c_int>,
    pub in_host_lua: Cell<c_int>,
    pub every_loop_pays: c_int,
    pub power: extern "C" fn(f64, f64) -> f64,
    pub shown: extern "C" fn(f64) -> f64,
    pub roots: unsafe extern "C" fn(*const Core, c_int, Mark, *mut c_void),
    pub stop: unsafe extern "C-unwind" fn(*mut lua_State) -> !,
    pub note_refusal: unsafe extern "C" fn(*mut lua_State),
}

unsafe extern "C" {
    /// Changes to the other account. `state` is the running thread.
    #[link_name = "flyers_switch"]
    pub fn switch_accounts(state: *mut lua_State);
}

impl LuaLink {
    pub fn new(rules: &Rules) -> Self {
        extern "C" fn platform_power(base: f64, exponent: f64) -> f64 {
            base.powf(exponent)
        }
        extern "C" fn portable_power(base: f64, exponent: f64) -> f64 {
            libm::pow(base, exponent)
        }
        extern "C" fn as_it_is(number: f64) -> f64 {
            number
        }
        extern "C" fn with_one_nan(number: f64) -> f64 {
            if number.is_nan() { f64::from_bits(0x7ff8 << 48) } else { number }
        }
        Self {
            work: Cell::new(i64::MAX),
            other_work: Cell::new(i64::MAX),
            other_count: Cell::new(STRIDE),
            in_host_lua: Cell::new(0),
            every_loop_pays: (!rules.free_loops).into(),
            power: if rules.platform_numbers { platform_power } else { portable_power },
            shown: if rules.platform_numbers { as_it_is } else { with_one_nan },
            roots: mark_roots,
            stop,
            note_refusal,
        }
    }

    /// Whether the account in use is that of the host's own Lua.
    #[inline]
    pub fn in_host_lua(&self) -> bool {
        self.in_host_lua.get() != 0
    }
}

unsafe extern "C" fn mark_roots(core: *const Core, young_only: c_int, mark: Mark, collector: *mut c_void) {
    // SAFETY: Lua passes back the core, and marking calls nothing of ours.
    unsafe {
        (*core).with_roots(|roots| roots.mark((*core).names.get(), young_only != 0, |object| mark(collector, object)))
    }
}

unsafe extern "C" fn note_refusal(state: *mut lua_State) {
    // SAFETY: Lua passes the running thread, and reading its frames neither pushes nor allocates.
    let lua = unsafe { Lua::of(state) };
    if !lua.core().stopped.get() && !lua.rules().free_loops {
        let failure = Failure { frames: lua.frames(), ..*Failure::new("not enough memory") };
        lua.core().failure.replace(Some(failure));
    }
}

/// Sets the hook of a thread. Coroutines inherit it from the thread that creates them.
///
/// # Safety
/// `state` is a live thread.
pub unsafe fn arm(state: *mut lua_State, stride: c_int) {
    // SAFETY: the caller passes a live thread.
    unsafe {
        ffi::lua_sethook(state, Some(hook), 0, stride);
        Core::of(state).link.other_count.set(stride);
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a count hook may raise an error, and nothing that needs dropping is alive when this does.
    unsafe {
        let core = Core::of(state);
        let allowed = core.observer.borrow().is_none() || !is_observed(state, core) || Lua::look_from_hook(state);
        let instructions = i64::from(core.stride.get());
        let paid = match core.link.in_host_lua() {
            true => core.charge_work(instructions * HOST_INSTRUCTION_WORK) && !core.stopped.get(),
            false => core.charge(instructions),
        };
        if !paid || core.link.work.get() < 0 || !allowed {
            stop(state);
        }
    }
}

/// Ends the running call. From now on every instruction of this thread raises, so `pcall` cannot carry on.
///
/// # Safety
/// `state` is the running thread, and no Rust frame since the last protected call has anything to drop.
pub unsafe extern "C-unwind" fn stop(state: *mut lua_State) -> ! {
    // SAFETY: the failure is stored before anything can raise, and Lua keeps spare slots above every frame.
    unsafe {
        let core = Core::of(state);
        core.left.set(core.left.get().min(-1));
        if !core.stopped.replace(true) {
            let frames = Lua::of(state).frames();
            core.failure.replace(Some(Failure { cause: Cause::Budget, frames, ..Failure::default() }));
        }
        arm(state, 1);
        ffi::lua_pushboolean(state, 0);
        ffi::lua_error(state)
    }
}
