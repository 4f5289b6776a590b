//! What belongs to a Lua state and lies outside its heap, and the allocator that holds scripts to the memory limit.

use std::any::TypeId;
use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::ptr;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};

use super::failure::Failure;
use super::fields::Names;
use super::heap::{HEADER, Heap};
use super::layout::{self, Tagged};
use super::lines::LinePlace;
use super::link::{LuaLink, STRIDE};
use super::lua::Lua;
use super::roots::Roots;
use super::slots::Slots;
use crate::model::limits;
use crate::model::rules::Rules;

/// Garbage that may pile up between scheduled collections before it is collected regardless.
pub const SLACK: usize = 64 << 20;
/// A refused allocation makes Lua collect everything, which a script must not get for free.
const REFUSAL_COST: i64 = 500_000;
/// The work of such a collection, for each byte in use.
const COLLECTING_WORK: i64 = 2;
/// The bits of a serial number that count what the host's own Lua makes. The order of `next` follows the others.
pub const HOST_SERIAL_BITS: u32 = 16;
/// A collection that leaves less room than this has failed, or the next would come too soon.
const MARGIN: usize = 16 << 20;
/// From this size on, filling a new block takes time that is worth counting.
const COSTLY_BLOCK: usize = 1024;

/// Looks at a running script from the hook, and says whether it may go on.
pub type Observer = Rc<dyn Fn(&Lua) -> bool>;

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
    /// The bytes that the host's own Lua held before any script ran, which do not count against that limit.
    pub host_bytes: Cell<usize>,
    /// The use at which a script's next allocation causes a collection.
    pub ceiling: Cell<usize>,
    /// The serial number of the newest table, closure or coroutine.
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
    /// Whether such an observer sees only where lines begin and calls return.
    pub lines_only: Cell<bool>,
    pub line_place: Cell<LinePlace>,
}

impl Core {
    pub fn new(rules: Rules) -> Self {
        Self {
            link: LuaLink::new(&rules),
            left: Cell::new(i64::MAX),
            limit: Cell::new(usize::MAX),
            allowance: Cell::new(limits::MEMORY),
            host_bytes: Cell::new(0),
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
            lines_only: Cell::new(false),
            line_place: Cell::default(),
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
        let skipped = if self.link.in_host_lua() { 0 } else { (1 << HOST_SERIAL_BITS) - 1 };
        self.serial.set((self.serial.get() | skipped) + 1);
        // SAFETY: the header is ours, and is aligned for a word.
        unsafe { block.sub(HEADER).cast::<u64>().write(self.serial.get()) };
    }

    /// Lets Lua find the link from any other new block.
    ///
    /// # Safety
    /// `block` has just come from the heap.
    #[inline]
    pub unsafe fn sign(&self, block: *mut u8) {
        // SAFETY: the header is ours, and is aligned for a word.
        unsafe { block.sub(HEADER).cast::<*const Self>().write(self) };
    }

    /// Charges for a collection that a script has caused: in work, or else as so many `instructions`.
    fn charge_collection(&self, instructions: i64) {
        match self.rules.free_loops {
            true => self.charge(instructions),
            false => self.charge_work((self.used().saturating_sub(self.host_bytes.get())) as i64 * COLLECTING_WORK),
        };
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
        self.charge_collection(REFUSAL_COST);
        ptr::null_mut()
    }

    /// Whether to refuse a script a new object that there is room for. Lua answers by collecting, and asks once more.
    fn declines(&self, sort: c_int, size: usize) -> bool {
        // Filling long strings and large tables takes time that no instruction count sees.
        let affordable = match sort {
            _ if size < COSTLY_BLOCK => true,
            ffi::LUA_TSTRING if !self.link.in_host_lua() => self.charge((size / 128) as i64),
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
        if first {
            self.charge_collection(0);
        } else if self.rules.free_loops {
            self.charge((used / 128) as i64);
        }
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
            _ if block.is_null() => core.sign(moved),
            _ => {
                core.sign(moved);
                ptr::copy_nonoverlapping(block, moved, old.min(new));
                core.with_heap(|heap| heap.give_back(block, old));
            }
        }
        moved.cast()
    }
}
