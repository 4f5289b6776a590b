//! What Lua calls back into: the allocator, the instruction hook, and the functions of the [`LuaLink`].

use std::any::TypeId;
use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::ptr;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};

use super::failure::{Cause, Failure};
use super::fields::Names;
use super::heap::{HEADER, Heap};
use super::layout::{self, Tagged};
use super::lua::Lua;
use super::roots::{Mark, Roots};
use super::slots::Slots;
use crate::model::limits;
use crate::model::rules::Rules;

/// Instructions between two calls of the hook.
pub const STRIDE: c_int = 1000;
/// Garbage that may pile up between scheduled collections before it is collected regardless.
pub const SLACK: usize = 64 << 20;
/// A refused allocation makes Lua collect everything, which a script must not get for free.
const REFUSAL_COST: i64 = 500_000;
/// A collection that leaves less room than this has failed, or the next would come too soon.
const MARGIN: usize = 16 << 20;
/// From this size on, filling a new block takes time that is worth counting.
const COSTLY_BLOCK: usize = 1024;

/// Looks at a running script from the hook, and says whether it may go on.
pub type Observer = Rc<dyn Fn(&Lua) -> bool>;

/// What our changes to Lua's sources know of the host: `flyers_Link` in `build/lua_changes.rs`.
#[repr(C)]
pub struct LuaLink {
    /// The work left to the running call.
    pub work: Cell<i64>,
    power: extern "C" fn(f64, f64) -> f64,
    shown: extern "C" fn(f64) -> f64,
    roots: unsafe extern "C" fn(*const Core, c_int, Mark, *mut c_void),
    stop: unsafe extern "C-unwind" fn(*mut lua_State) -> !,
}

/// All that belongs to one Lua state and lies outside its heap. Lua keeps its address, so it never moves.
#[repr(C)]
pub struct Core {
    pub link: LuaLink,
    /// The instructions left to the running call.
    pub left: Cell<i64>,
    /// The memory limit in force. It is lifted while the host itself works, so that only scripts run out.
    pub limit: Cell<usize>,
    /// The memory limit for scripts.
    pub allowance: Cell<usize>,
    /// The use at which a script's next allocation causes a collection.
    pub ceiling: Cell<usize>,
    /// How many tables, closures and coroutines have been made.
    pub serial: Cell<u64>,
    /// Whether the running call has spent its budget, and is being unwound.
    pub stopped: Cell<bool>,
    /// Whether the running call has been refused memory.
    pub refused: Cell<bool>,
    /// Whether the last allocation was refused, so that the next follows a collection.
    pub retrying: Cell<bool>,
    /// Whether a [`Lua`] exists, so that the memory must not be copied or put back.
    pub entered: Cell<bool>,
    pub rules: Rules,
    roots: UnsafeCell<Roots>,
    heap: UnsafeCell<Heap>,
    pub slots: RefCell<Slots>,
    /// Set as the state starts, before any script runs.
    pub names: OnceCell<Names>,
    /// The error in flight, with the stack as it stood.
    pub failure: RefCell<Option<Failure>>,
    /// What `Vm::enter` has lent to the natives.
    pub lent: Cell<[Option<(TypeId, *const ())>; 3]>,
    pub observer: RefCell<Option<Observer>>,
    /// The instructions between two calls of the hook: [`STRIDE`], or 1 for an observer that sees each.
    pub stride: Cell<c_int>,
}

impl Core {
    pub fn new(rules: Rules) -> Self {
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
        let work = Cell::new(i64::MAX);
        Self {
            link: match rules.platform_numbers {
                true => LuaLink { work, power: platform_power, shown: as_it_is, roots: mark_roots, stop },
                false => LuaLink { work, power: portable_power, shown: with_one_nan, roots: mark_roots, stop },
            },
            left: Cell::new(i64::MAX),
            limit: Cell::new(usize::MAX),
            allowance: Cell::new(limits::MEMORY),
            ceiling: Cell::new(SLACK),
            serial: Cell::new(0),
            stopped: Cell::new(false),
            refused: Cell::new(false),
            retrying: Cell::new(false),
            entered: Cell::new(false),
            rules,
            roots: UnsafeCell::default(),
            heap: UnsafeCell::new(Heap::new()),
            slots: RefCell::default(),
            names: OnceCell::new(),
            failure: RefCell::new(None),
            lent: Cell::default(),
            observer: RefCell::new(None),
            stride: Cell::new(STRIDE),
        }
    }

    /// # Safety
    /// `state` is a live thread of a state that was made with [`allocate`], and the result is not kept past that.
    #[inline]
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        // SAFETY: the allocator's data is the core.
        unsafe { &*(*(*layout::thread(state)).global).allocator_data.cast() }
    }

    /// # Safety
    /// `work` does not call Lua or this method.
    #[inline]
    pub unsafe fn with_heap<T>(&self, work: impl FnOnce(&mut Heap) -> T) -> T {
        // SAFETY: the caller makes this the only reference.
        work(unsafe { &mut *self.heap.get() })
    }

    /// The bytes that Lua holds.
    #[inline]
    pub fn used(&self) -> usize {
        // SAFETY: it only reads a field.
        unsafe { self.with_heap(|heap| heap.used) }
    }

    /// # Safety
    /// `work` does not call Lua or this method, and takes away no root that is still needed.
    #[inline]
    pub unsafe fn with_roots<T>(&self, work: impl FnOnce(&mut Roots) -> T) -> T {
        // SAFETY: the caller makes this the only reference.
        work(unsafe { &mut *self.roots.get() })
    }

    /// Keeps `value` alive until the roots are cut back.
    #[inline]
    pub fn root(&self, value: Tagged) {
        if value.tag & layout::COLLECTED != 0 {
            // SAFETY: the tag says that the payload is an object.
            unsafe { self.with_roots(|roots| roots.in_hand.push(value.payload.object)) };
        }
    }

    #[inline]
    pub fn root_count(&self) -> usize {
        // SAFETY: it only reads a length.
        unsafe { self.with_roots(|roots| roots.in_hand.len()) }
    }

    /// # Safety
    /// No value that was rooted after the first `count` is used again, unless something else keeps it alive.
    #[inline]
    pub unsafe fn cut_roots(&self, count: usize) {
        // SAFETY: the caller has no more need of them.
        unsafe { self.with_roots(|roots| roots.in_hand.truncate(count)) };
    }

    /// Takes `cost` instructions from the running call, and says whether it had them.
    #[inline]
    pub fn charge(&self, cost: i64) -> bool {
        self.left.set(self.left.get().saturating_sub(cost.max(0)));
        self.left.get() >= 0
    }

    /// Takes `work` from the running call, and says whether it had that much.
    #[inline]
    pub fn charge_work(&self, work: i64) -> bool {
        // Lua's own subtractions must have room below this.
        self.link.work.set(self.link.work.get().saturating_sub(work.max(0)).max(i64::MIN / 2));
        self.link.work.get() >= 0
    }

    /// Gives a new table, closure or coroutine its serial number.
    ///
    /// # Safety
    /// `block` has just come from the heap.
    #[inline]
    pub unsafe fn number(&self, block: *mut u8) {
        self.serial.set(self.serial.get() + 1);
        // SAFETY: the header is ours, and is aligned for a word.
        unsafe { block.sub(HEADER).cast::<u64>().write(self.serial.get()) };
    }

    /// A block for Lua, or null. `sort` is Lua's number for the type of a new object, and `old` the size that it frees.
    #[inline]
    fn take(&self, sort: c_int, old: usize, new: usize) -> *mut u8 {
        let after = (self.used() - old).saturating_add(new);
        if new >= COSTLY_BLOCK || after > self.ceiling.get() || after > self.limit.get() || self.retrying.get() {
            return self.take_carefully(sort, old, new);
        }
        // SAFETY: the heap calls nothing.
        let block = unsafe { self.with_heap(|heap| heap.take(new, self.limit.get())) };
        if block.is_null() { self.refuse() } else { block }
    }

    #[cold]
    fn take_carefully(&self, sort: c_int, old: usize, new: usize) -> *mut u8 {
        if self.declines(sort, new) {
            return ptr::null_mut();
        }
        let grows = new > old;
        let margin = if grows && self.retrying.replace(false) { MARGIN } else { 0 };
        if grows && (self.used() - old).saturating_add(new) > self.limit.get() - margin {
            return self.refuse();
        }
        // SAFETY: the heap calls nothing.
        let block = unsafe { self.with_heap(|heap| heap.take(new, self.limit.get())) };
        if block.is_null() { self.refuse() } else { block }
    }

    #[cold]
    fn refuse(&self) -> *mut u8 {
        if self.limit.get() == usize::MAX {
            // Lua would raise an error through the host's own frames.
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>());
        }
        self.refused.set(true);
        self.retrying.set(true);
        self.charge(REFUSAL_COST);
        ptr::null_mut()
    }

    /// Whether to refuse a script a new object that there is room for. Lua answers by collecting, and asks once more.
    fn declines(&self, sort: c_int, size: usize) -> bool {
        // Filling long strings and large tables takes time that no instruction count sees.
        let affordable = match sort {
            _ if size < COSTLY_BLOCK => true,
            ffi::LUA_TSTRING => self.charge((size / 128) as i64),
            _ => {
                self.charge_work((size.min(limits::MEMORY) / 2) as i64);
                true
            }
        };
        let used = self.used();
        if self.limit.get() == usize::MAX {
            return false;
        } else if !affordable {
            return true;
        } else if used <= self.ceiling.get() || !(ffi::LUA_TSTRING..=ffi::LUA_TFUNCTION).contains(&sort) {
            return false;
        }
        // A ceiling of 0 marks the second asking.
        let first = self.ceiling.get() != 0;
        self.ceiling.set(if first { 0 } else { used + SLACK });
        self.charge(if first { 0 } else { (used / 128) as i64 });
        first
    }
}

/// Lua's `lua_Alloc`. For a new block, `old` is the type of the object instead of a size.
pub unsafe extern "C" fn allocate(core: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: Lua passes back the core that it was given, and a block with its true size.
    unsafe {
        let (core, block) = (&*core.cast::<Core>(), block.cast::<u8>());
        if new == 0 {
            if !block.is_null() {
                core.with_heap(|heap| heap.give_back(block, old));
            }
            return ptr::null_mut();
        }
        let (sort, old) = if block.is_null() { (old as c_int, 0) } else { (0, old) };
        let moved = core.take(sort, old, new);
        match sort {
            _ if moved.is_null() => {}
            ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD => core.number(moved),
            ffi::LUA_TSTRING => moved.sub(HEADER).cast::<*const Core>().write(core),
            _ if block.is_null() => {}
            _ => {
                ptr::copy_nonoverlapping(block, moved, old.min(new));
                core.with_heap(|heap| heap.give_back(block, old));
            }
        }
        moved.cast()
    }
}

unsafe extern "C" fn mark_roots(core: *const Core, young_only: c_int, mark: Mark, collector: *mut c_void) {
    // SAFETY: Lua passes back the core, and marking calls nothing of ours.
    unsafe {
        (*core).with_roots(|roots| roots.mark((*core).names.get(), young_only != 0, |object| mark(collector, object)))
    }
}

/// Sets the hook of a thread. Coroutines inherit it from the thread that creates them.
///
/// # Safety
/// `state` is a live thread.
pub unsafe fn arm(state: *mut lua_State, stride: c_int) {
    // SAFETY: the caller passes a live thread.
    unsafe { ffi::lua_sethook(state, Some(hook), 0, stride) }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a count hook may raise an error, and nothing that needs dropping is alive when this does.
    unsafe {
        let core = Core::of(state);
        let allowed = core.observer.borrow().is_none() || Lua::look_from_hook(state);
        if !core.charge(core.stride.get().into()) || core.link.work.get() < 0 || !allowed {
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
