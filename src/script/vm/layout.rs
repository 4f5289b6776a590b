//! Lua 5.4.9's structures as they lie in memory, or as much of their beginnings as we read.
//!
//! Reading a vector through Lua's C API takes nine calls, and a crowded cycle reads tens of thousands. We compile Lua
//! ourselves from sources of one exact version, and [`check`] compares every offset with the C compiler's.

use std::ffi::{c_int, c_uint, c_void};
use std::mem::offset_of;

use mlua::ffi::lua_State;

use super::link::LuaLink;

/// Lua's bit for the types that are collected.
pub const COLLECTED: u8 = 1 << 6;
pub const NIL: u8 = 0;
pub const FALSE: u8 = 1;
pub const TRUE: u8 = 1 | 1 << 4;
pub const INTEGER: u8 = 3;
pub const FLOAT: u8 = 3 | 1 << 4;
pub const SHORT_STRING: u8 = 4 | COLLECTED;
pub const LONG_STRING: u8 = 4 | 1 << 4 | COLLECTED;
pub const TABLE: u8 = 5 | COLLECTED;
pub const LUA_CLOSURE: u8 = 6 | COLLECTED;
pub const BARE_C_FUNCTION: u8 = 6 | 1 << 4;
pub const C_CLOSURE: u8 = 6 | 2 << 4 | COLLECTED;
pub const THREAD: u8 = 8 | COLLECTED;

/// The collector's mark for an object that it will not look into again unless it is told to.
pub const BLACK: u8 = 1 << 5;

/// The operations that end a call lie from the first of these to the last.
pub const TAIL_CALL: u8 = 69;
pub const RETURN: u8 = 70;
pub const RETURN_ONE: u8 = 72;
/// The step of an instruction whose line is listed in full.
pub const ABSOLUTE_LINE: i8 = -0x80;

/// The flag of a table whose array is longer than its limit.
const HAS_LONGER_ARRAY: u8 = 1 << 7;
/// What Lua allocates for a [`Table`], on every platform.
pub const TABLE_BYTES: usize = 56;

/// `Value`
#[derive(Clone, Copy)]
#[repr(C)]
pub union Payload {
    pub integer: i64,
    pub float: f64,
    pub object: *mut Object,
    pub text: *const Text,
    pub table: *mut Table,
}

/// `TValue`, which is also a slot of a stack.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tagged {
    pub payload: Payload,
    pub tag: u8,
}

impl Tagged {
    pub const NIL: Self = Self { payload: Payload { integer: 0 }, tag: NIL };

    /// Lua's number for its type.
    #[inline]
    pub fn sort(self) -> u8 {
        self.tag & 15
    }

    #[inline]
    pub fn table(self) -> Option<*mut Table> {
        // SAFETY: any bits make a raw pointer, and it is given out only if the tag says that it is one.
        (self.tag == TABLE).then_some(unsafe { self.payload.table })
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        // SAFETY: the tag says what the payload is.
        unsafe {
            match self.tag {
                FLOAT => Some(self.payload.float),
                INTEGER => Some(self.payload.integer as f64),
                _ => None,
            }
        }
    }

    /// What `type` would say.
    pub fn type_name(self) -> &'static str {
        let names = ["nil", "boolean", "userdata", "number", "string", "table", "function", "userdata", "thread"];
        names.get(usize::from(self.sort())).unwrap_or(&"userdata")
    }

    /// Writes it without touching the bytes after the tag, which Lua may be using.
    ///
    /// # Safety
    /// `place` is a slot of a stack or the value of a node.
    #[inline]
    pub unsafe fn write(self, place: *mut Self) {
        // SAFETY: the caller vouches for the place.
        unsafe { ((*place).payload, (*place).tag) = (self.payload, self.tag) };
    }
}

/// `GCObject`
#[repr(C)]
pub struct Object {
    pub next: *mut Object,
    pub tag: u8,
}

/// `TString`
#[repr(C)]
pub struct Text {
    next: *mut Object,
    header: [u8; 3],
    short_length: u8,
    pub hash: c_uint,
    long_length: usize,
    bytes: [u8; 0],
}

impl Text {
    /// # Safety
    /// The string stays alive for `'a`.
    #[inline]
    pub unsafe fn bytes<'a>(text: *const Self) -> &'a [u8] {
        // SAFETY: a string's bytes follow its header, and never change.
        unsafe {
            let length = if (*text).short_length == 0xff { (*text).long_length } else { (*text).short_length.into() };
            std::slice::from_raw_parts((&raw const (*text).bytes).cast(), length)
        }
    }
}

/// `Node`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node {
    pub value: Payload,
    pub tag: u8,
    pub key_tag: u8,
    pub next: c_int,
    pub key: Payload,
}

/// `Table`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Table {
    pub next: *mut Object,
    pub tag: u8,
    pub marked: u8,
    pub flags: u8,
    pub log_nodes: u8,
    pub array_limit: c_uint,
    pub array: *mut Tagged,
    pub nodes: *mut Node,
    pub last_free: *mut Node,
    pub metatable: *mut Table,
    pub gray_list: *mut Object,
}

impl Table {
    /// `luaH_realasize`
    #[inline]
    fn array_size(&self) -> usize {
        let limit = self.array_limit as usize;
        if self.flags & HAS_LONGER_ARRAY == 0 || limit == 0 { limit } else { limit.next_power_of_two() }
    }

    /// How many entries it has room for.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.array_size() + (1 << self.log_nodes)
    }

    /// The first key and value from `place` on, in the order of `next`. It moves `place` past them.
    ///
    /// # Safety
    /// The table is alive.
    #[inline]
    pub unsafe fn next_entry(&self, place: &mut usize) -> Option<(Tagged, Tagged)> {
        let array_size = self.array_size();
        while *place < self.capacity() {
            *place += 1;
            // SAFETY: the place lies inside the array or the nodes.
            let (key, value) = unsafe {
                if *place <= array_size {
                    (Tagged { payload: Payload { integer: *place as i64 }, tag: INTEGER }, *self.array.add(*place - 1))
                } else {
                    let node = *self.nodes.add(*place - 1 - array_size);
                    (Tagged { payload: node.key, tag: node.key_tag }, Tagged { payload: node.value, tag: node.tag })
                }
            };
            if value.sort() != NIL {
                return Some((key, value));
            }
        }
        None
    }

    /// The node where a search for the short string `name` begins.
    ///
    /// # Safety
    /// The table and the string are alive.
    #[inline]
    pub unsafe fn first_node(&self, name: *const Text) -> *mut Node {
        // SAFETY: a table has a power of two of nodes.
        unsafe { self.nodes.add((*name).hash as usize & ((1 << self.log_nodes) - 1)) }
    }

    /// The node whose key is the short string `name`, found as `luaH_getshortstr` finds it.
    ///
    /// # Safety
    /// The table and the string are alive.
    #[inline]
    pub unsafe fn node(&self, name: *const Text) -> Option<*mut Node> {
        // SAFETY: a table has at least one node, and each chain stays inside the nodes.
        unsafe {
            let mut node = self.first_node(name);
            while (*node).key_tag != SHORT_STRING || (*node).key.text != name {
                if (*node).next == 0 {
                    return None;
                }
                node = node.offset((*node).next as isize);
            }
            Some(node)
        }
    }
}

/// `CClosure`
#[repr(C)]
pub struct CClosure {
    next: *mut Object,
    header: [u8; 2],
    pub upvalue_count: u8,
    gray_list: *mut Object,
    function: *const c_void,
    pub upvalues: [Tagged; 0],
}

/// `LClosure`
#[repr(C)]
pub struct LuaClosure {
    next: *mut Object,
    header: [u8; 3],
    gray_list: *mut Object,
    pub prototype: *const Prototype,
}

/// `Proto`
#[repr(C)]
pub struct Prototype {
    next: *mut Object,
    header: [u8; 3],
    pub takes_any_arguments: u8,
    stack_size_and_owner: [u8; 2],
    upvalue_and_constant_counts: [c_int; 2],
    pub code_length: c_int,
    line_step_count: c_int,
    pub inner_count: c_int,
    local_count: c_int,
    pub absolute_line_count: c_int,
    pub first_line: c_int,
    last_line: c_int,
    constants: *const Tagged,
    pub code: *const u32,
    pub inner: *const *const Prototype,
    upvalues: *const c_void,
    /// For each instruction, how many lines it lies after the one before.
    pub line_steps: *const i8,
    /// Pairs of an instruction and its line.
    pub absolute_lines: *const [c_int; 2],
    locals: *const c_void,
    pub source: *const Text,
}

/// `Udata0`
#[repr(C)]
struct Userdata {
    next: *mut Object,
    header: [u8; 4],
    length: usize,
    metatable: *mut Table,
    bytes: [Payload; 0],
}

/// `CallInfo`
#[repr(C)]
pub struct CallFrame {
    /// The slot of the running function, which its arguments follow.
    pub function: *mut Tagged,
    top_and_neighbours: [*const c_void; 3],
    /// Only a call of a Lua function has it.
    pub next_instruction: *const u32,
}

/// `global_State`
#[repr(C)]
pub struct Global {
    allocate: *const c_void,
    pub allocator_data: *mut c_void,
    total_bytes: isize,
    pub debt: isize,
    estimates: [usize; 2],
    strings: *mut c_void,
    string_counts: [c_int; 2],
    registry_and_nil: [Tagged; 2],
    seed: c_uint,
    pub current_white: u8,
    collector_settings: [u8; 10],
    pub all_objects: *mut Object,
}

/// `lua_State`
#[repr(C)]
pub struct Thread {
    next: *mut Object,
    header: [u8; 6],
    /// The first free slot.
    pub top: *mut Tagged,
    pub global: *mut Global,
    pub frame: *mut CallFrame,
}

#[inline]
pub fn thread(state: *mut lua_State) -> *mut Thread {
    state.cast()
}

/// Asks the processor to fetch the memory from `start` to `bytes` after it.
#[inline]
pub fn prefetch<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..bytes / 64 + 1).map(|line| line * 64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: prefetching any address is harmless.
        unsafe { _mm_prefetch(start.cast::<i8>().wrapping_add(offset), _MM_HINT_T0) };
    }
    let _ = (start, bytes);
}

/// Where the bytes of a userdata with no user values begin, after `Udata0`'s header.
///
/// # Safety
/// `userdata` is one.
#[inline]
pub unsafe fn userdata_bytes(userdata: Tagged) -> *mut u8 {
    // SAFETY: the caller passes a userdata.
    unsafe { (&raw mut (*userdata.payload.object.cast::<Userdata>()).bytes).cast() }
}

/// Panics unless every tag, size and offset that we use is what `build/layout.c` finds, which lists them in this order.
pub fn check() {
    unsafe extern "C" {
        static flyers_layout: usize;
        safe static flyers_layout_length: usize;
    }
    macro_rules! offsets {
        ($structure:ty: $($field:ident),*) => { &[$(offset_of!($structure, $field)),*] };
    }
    let ours: &[&[usize]] = &[
        &[NIL, FALSE, TRUE, INTEGER, FLOAT, SHORT_STRING, LONG_STRING, TABLE].map(usize::from),
        &[LUA_CLOSURE, BARE_C_FUNCTION, C_CLOSURE, THREAD, COLLECTED, BLACK, HAS_LONGER_ARRAY].map(usize::from),
        &[size_of::<Tagged>()],
        offsets!(Tagged: payload, tag),
        offsets!(Object: next, tag),
        offsets!(Text: short_length, hash, long_length, bytes),
        &[size_of::<Node>()],
        offsets!(Node: value, tag, key_tag, next, key),
        &[TABLE_BYTES, size_of::<Table>()],
        offsets!(Table: next, tag, marked, flags, log_nodes, array_limit, array, nodes, last_free, metatable, gray_list),
        offsets!(CClosure: upvalue_count, upvalues),
        offsets!(Userdata: bytes),
        offsets!(CallFrame: function, next_instruction),
        offsets!(LuaClosure: prototype),
        offsets!(Prototype: takes_any_arguments, code_length, inner_count, absolute_line_count, first_line),
        offsets!(Prototype: code, inner, line_steps, absolute_lines, source),
        &[TAIL_CALL, RETURN, RETURN_ONE, ABSOLUTE_LINE as u8].map(usize::from),
        offsets!(Global: allocator_data, debt, current_white, all_objects),
        offsets!(Thread: top, global, frame),
        &[size_of::<LuaLink>()],
        offsets!(LuaLink: work, other_work, other_count, in_host_lua, every_loop_pays),
        offsets!(LuaLink: power, shown, roots, stop, note_refusal),
    ];
    // SAFETY: it is a constant array of that length.
    let theirs = unsafe { std::slice::from_raw_parts(&raw const flyers_layout, flyers_layout_length) };
    assert_eq!(ours.concat(), theirs, "this Lua is not laid out as the host expects");
}
