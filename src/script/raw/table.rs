//! Lua 5.4's tables as they lie in memory. Reading a vector through the C API takes nine calls, and a crowded
//! cycle reads tens of thousands. [`Keys::new`] checks the layout whenever a state starts.

use std::ffi::{c_int, c_uint};
use std::ptr;

use crate::model::geometry::Vec2;

/// Lua's tags, with its bit for things that are collected.
const INTEGER: u8 = 3;
const FLOAT: u8 = 3 | 1 << 4;
const SHORT_STRING: u8 = 4 | 1 << 6;
const TABLE: u8 = 5 | 1 << 6;

/// The start of `TString`.
#[repr(C)]
pub struct Text {
    next: *const u8,
    bytes: [u8; 4],
    hash: c_uint,
}

#[derive(Clone, Copy)]
#[repr(C)]
union Payload {
    integer: i64,
    float: f64,
    text: *const Text,
    table: *const Table,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Node {
    value: Payload,
    tag: u8,
    key_tag: u8,
    next: c_int,
    key: Payload,
}

/// The start of `Table`.
#[repr(C)]
pub struct Table {
    next: *const u8,
    bytes: [u8; 3],
    log_nodes: u8,
    array_limit: c_uint,
    array: *const u8,
    nodes: *mut Node,
    last_free: *const Node,
    metatable: *const Table,
}

/// The fields that the host reads.
#[derive(Clone, Copy)]
pub enum Key {
    /// `x`
    X,
    /// `y`
    Y,
    /// `position`
    Position,
    /// `velocity`
    Velocity,
    /// `radius`
    Radius,
    /// `layer`
    Layer,
    /// `__index`
    Index,
}

pub const KEY_NAMES: [&str; 7] = ["x", "y", "position", "velocity", "radius", "layer", "__index"];

/// What a field holds.
pub enum Found {
    Nil,
    Number(f64),
    Table(*const Table),
    /// Anything else, by Lua's number for its type.
    Other(c_int),
}

/// The interned names, and a vector to copy. The state keeps them all alive.
///
/// # Safety
/// Every method must be given live tables of that state.
#[derive(Clone, Copy)]
pub struct Keys {
    names: [*const Text; KEY_NAMES.len()],
    model: *const Table,
    /// Which of the model's two nodes is `x`.
    x_node: usize,
}

impl Keys {
    /// `model` is `{ x = 1.5, y = 2.5 }` with `metatable`. `None` if it does not read so.
    pub unsafe fn new(
        names: [*const Text; KEY_NAMES.len()],
        model: *const Table,
        metatable: *const Table,
    ) -> Option<Self> {
        // SAFETY: the first two reads lie inside any table, and vouch for the rest.
        unsafe {
            if (*model).log_nodes != 1 || (*model).metatable != metatable {
                return None;
            }
            let keys = Self { names, model, x_node: usize::from((*(*model).nodes).key.text != names[Key::X as usize]) };
            (keys.vector(model) == Some(Vec2::new(1.5, 2.5))).then_some(keys)
        }
    }

    /// A table's own field, found as `luaH_getshortstr` finds it.
    #[inline]
    pub unsafe fn own(&self, table: *const Table, key: Key) -> Found {
        let name = self.names[key as usize];
        // SAFETY: a table has at least one node, each chain stays inside them, and a tag says what a payload is.
        unsafe {
            let mut node = (*table).nodes.add((*name).hash as usize & ((1 << (*table).log_nodes) - 1));
            while (*node).key_tag != SHORT_STRING || (*node).key.text != name {
                if (*node).next == 0 {
                    return Found::Nil;
                }
                node = node.offset((*node).next as isize);
            }
            match (*node).tag {
                FLOAT => Found::Number((*node).value.float),
                TABLE => Found::Table((*node).value.table),
                INTEGER => Found::Number((*node).value.integer as f64),
                tag if tag & 15 == 0 => Found::Nil,
                tag => Found::Other((tag & 15).into()),
            }
        }
    }

    /// Its own or inherited field, following `__index` tables but never functions.
    #[inline]
    pub unsafe fn inherited(&self, mut table: *const Table, key: Key) -> Found {
        for _ in 0..64 {
            // SAFETY: what a live table points to is live.
            unsafe {
                match self.own(table, key) {
                    Found::Nil if !(*table).metatable.is_null() => match self.own((*table).metatable, Key::Index) {
                        Found::Table(parent) => table = parent,
                        _ => break,
                    },
                    found => return found,
                }
            }
        }
        Found::Nil
    }

    /// Its `x` and `y`, if both are numbers.
    #[inline]
    pub unsafe fn vector(&self, table: *const Table) -> Option<Vec2> {
        // SAFETY: the caller passes a live table.
        match unsafe { (self.own(table, Key::X), self.own(table, Key::Y)) } {
            (Found::Number(x), Found::Number(y)) => Some(Vec2::new(x, y)),
            _ => None,
        }
    }

    /// Makes a vector of `empty`, a new table with room for exactly two fields.
    #[inline]
    pub unsafe fn fill_vector(&self, empty: *mut Table, vector: Vec2) {
        // SAFETY: it has two nodes, as the model does. It comes to point only to things that are never collected,
        // so the collector need not be told, and its search for a free node skips those in use.
        unsafe {
            let nodes = (*empty).nodes;
            ptr::copy_nonoverlapping((*self.model).nodes, nodes, 2);
            (*nodes.add(self.x_node)).value.float = vector.x;
            (*nodes.add(1 - self.x_node)).value.float = vector.y;
            (*empty).metatable = (*self.model).metatable;
        }
    }

    /// Prefetches, for three flyers in the order that they will be wanted: the first's vectors, the second's
    /// fields, and the third itself. Thousands of flyers outgrow the cache. Each may be null.
    #[inline]
    pub unsafe fn warm(&self, [first, second, third]: [*const Table; 3]) {
        prefetch(third.cast(), 0);
        // SAFETY: the caller passes live tables.
        unsafe {
            if !second.is_null() {
                prefetch((*second).nodes.cast(), size_of::<Node>() << (*second).log_nodes.min(5));
            }
            for key in [Key::Position, Key::Velocity].into_iter().filter(|_| !first.is_null()) {
                if let Found::Table(vector) = self.own(first, key) {
                    // Its nodes were allocated just after it.
                    prefetch(vector.cast(), 64);
                }
            }
        }
    }
}

/// Prefetches the entry `index` of a live table's array part.
#[inline]
pub unsafe fn warm_entry(table: *const Table, index: usize) {
    // SAFETY: the caller passes a live table.
    prefetch(unsafe { (*table).array }.wrapping_add(index.wrapping_sub(1).wrapping_mul(16)).cast(), 0);
}

/// Asks for the memory from `start` to `bytes` after it.
#[inline]
pub fn prefetch(start: *const i8, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..=bytes).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: prefetching any address is harmless.
        unsafe { _mm_prefetch(start.wrapping_add(offset), _MM_HINT_T0) };
    }
    let _ = (start, bytes);
}
