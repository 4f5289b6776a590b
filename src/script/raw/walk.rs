//! Walking tables in ways that do not depend on Lua's hash seed, which differs in every process.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::core::{self, Core};
use super::stack::Stack;

/// Where a key comes in `pairs`: numbers, strings, booleans, then other things by age.
#[derive(PartialEq, PartialOrd)]
enum Rank<'a> {
    /// The second part tells apart integers too large for a float.
    Number(f64, i64),
    Text(&'a [u8]),
    Boolean(bool),
    Made(u64),
    /// The library's own functions lie in the same order in every run of one binary.
    Builtin(usize),
}

unsafe fn rank(stack: &Stack, index: c_int) -> Rank<'_> {
    if let Some(text) = stack.bytes(index) {
        Rank::Text(text)
    } else if let Some(number) = stack.number(index) {
        Rank::Number(number, stack.integer(index).unwrap_or(0))
    } else if let Some(serial) = stack.serial(index) {
        Rank::Made(serial)
    } else if stack.tag(index) == ffi::LUA_TBOOLEAN {
        // SAFETY: the caller passes a valid index.
        Rank::Boolean(unsafe { ffi::lua_toboolean(stack.state, index) } != 0)
    } else {
        // SAFETY: the caller passes a valid index.
        Rank::Builtin(unsafe { ffi::lua_topointer(stack.state, index) } as usize)
    }
}

/// The scripts' `pairs`.
pub unsafe extern "C-unwind" fn pairs(state: *mut lua_State) -> c_int {
    // SAFETY: this follows Lua's own `pairs`; only `push_sorted_keys` holds a value that needs dropping.
    unsafe {
        let core = Core::of(state);
        let stack = Stack::of(state);
        if !stack.is_table(1) {
            super::native::raise(state, format!("pairs expects a table, got {}", stack.type_name(1)));
        }
        ffi::lua_settop(state, 1);
        if ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) != ffi::LUA_TNIL {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_call(state, 1, 3);
            return 3;
        }
        let (mut count, mut highest, mut counting) = (0, 0, true);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            ffi::lua_pop(state, 1);
            count += 1;
            let key = if stack.is_integer(2) { ffi::lua_tointeger(state, 2) } else { 0 };
            (highest, counting) = (highest.max(key), counting && key > 0);
        }
        let list = counting && highest == count;
        if !core.charge(if list { count } else { count * 8 }) {
            core::stop(state, core);
        }
        ffi::lua_pushvalue(state, 1);
        ffi::lua_pushinteger(state, 0);
        ffi::lua_pushinteger(state, count);
        if list {
            ffi::lua_pushnil(state);
        } else {
            push_sorted_keys(&stack, core, count as c_int);
        }
        ffi::lua_pushcclosure(state, step, 4);
        ffi::lua_pushvalue(state, 1);
        ffi::lua_pushnil(state);
        3
    }
}

unsafe fn push_sorted_keys(stack: &Stack, core: &Core, count: c_int) {
    let state = stack.state;
    // SAFETY: both tables are made before `ranks`, at full size, and with the limit lifted no collection runs
    // while it lives. The first of them keeps alive the strings that `ranks` borrows.
    unsafe {
        ffi::lua_createtable(state, count, 0);
        ffi::lua_createtable(state, count, 0);
        let (sorted, found) = (ffi::lua_gettop(state) - 1, ffi::lua_gettop(state));
        let limit = core.limit.replace(usize::MAX);
        let mut ranks = Vec::with_capacity(count as usize);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            let place = ranks.len() as i64 + 1;
            ranks.push((rank(stack, found + 1), place));
            ffi::lua_copy(state, -2, -1);
            ffi::lua_rawseti(state, found, place);
        }
        ranks.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        for ((_, from), to) in ranks.into_iter().zip(1..) {
            ffi::lua_rawgeti(state, found, from);
            ffi::lua_rawseti(state, sorted, to);
        }
        core.limit.set(limit);
        ffi::lua_settop(state, sorted);
    }
}

/// The iterator. Its upvalues are the table, how far it has come, how many keys there are, and the keys
/// (nil for a list). It skips a key whose value has been cleared meanwhile, as `next` does.
unsafe extern "C-unwind" fn step(state: *mut lua_State) -> c_int {
    let [table, done, count, keys] = [1, 2, 3, 4].map(ffi::lua_upvalueindex);
    // SAFETY: `pairs` made the closure with these upvalues, and raw reads raise nothing.
    unsafe {
        let list = ffi::lua_type(state, keys) == ffi::LUA_TNIL;
        for place in ffi::lua_tointeger(state, done) + 1..=ffi::lua_tointeger(state, count) {
            ffi::lua_pushinteger(state, place);
            ffi::lua_copy(state, -1, done);
            if !list {
                ffi::lua_rawget(state, keys);
            }
            ffi::lua_pushvalue(state, -1);
            if ffi::lua_rawget(state, table) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        ffi::lua_pushnil(state);
        1
    }
}

/// Stirs `value` into a running hash. Recordings hold the results, so this may never change.
pub fn stir(hash: u64, value: u64) -> u64 {
    let mixed = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

/// A hash of the value on top of the stack, down to `depth` levels of tables. A table with more than `widest`
/// keys, or one inside it with more than 16, counts only as being a table, which bounds the work.
pub unsafe fn digest(stack: &Stack, depth: u32, widest: usize) -> u64 {
    let state = stack.state;
    let tag = stack.tag(-1);
    // SAFETY: each level uses three slots, for which the main stack has room, and leaves it as it was.
    let value = unsafe {
        match tag {
            ffi::LUA_TBOOLEAN => ffi::lua_toboolean(state, -1) as u64,
            ffi::LUA_TNUMBER if ffi::lua_tonumber(state, -1).is_nan() => 0,
            ffi::LUA_TNUMBER => ffi::lua_tonumber(state, -1).to_bits(),
            ffi::LUA_TSTRING => stack.bytes(-1).into_iter().flatten().take(64).fold(0, |h, b| stir(h, (*b).into())),
            ffi::LUA_TTABLE if depth > 0 => {
                let table = ffi::lua_gettop(state);
                let (mut sum, mut count) = (0u64, 0);
                ffi::lua_pushnil(state);
                while count <= widest && ffi::lua_next(state, table) != 0 {
                    let value = digest(stack, depth - 1, 16);
                    ffi::lua_pop(state, 1);
                    sum = sum.wrapping_add(stir(digest(stack, 0, 0), value));
                    count += 1;
                }
                ffi::lua_settop(state, table);
                if count <= widest { sum } else { 0 }
            }
            _ => 0,
        }
    };
    stir(stir(0, tag as u64), value)
}
