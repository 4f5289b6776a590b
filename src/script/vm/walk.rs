//! Walking tables in ways that do not depend on how Lua has laid them out: the order of `pairs`, and digests.

use std::cmp::Ordering;

use super::layout::{self, Tagged};
use super::lua::Lua;
use super::slots::Slot;
use super::value::{Table, Value};
use crate::model::digest::stir;

/// Where a key comes in `pairs`: numbers, strings, booleans, then other things by age.
#[derive(PartialEq, PartialOrd)]
enum Rank<'a> {
    /// The second part tells apart integers too large for a float.
    Number(f64, i64),
    Text(&'a [u8]),
    Boolean(bool),
    Made(u64),
    /// Lua's own library functions have no age. They lie in the same order in every run of one binary.
    Library(usize),
}

fn rank(key: Value) -> Rank {
    match key {
        Value::Text(text) => Rank::Text(text.bytes()),
        Value::Integer(number) => Rank::Number(number as f64, number),
        Value::Number(number) => Rank::Number(number, 0),
        Value::Boolean(flag) => Rank::Boolean(flag),
        // SAFETY: anything else is a pointer.
        _ => key.serial().map_or_else(|| Rank::Library(unsafe { key.parts().0.payload.object }.addr()), Rank::Made),
    }
}

/// What one pass over a table's keys finds.
pub struct KeyCount {
    /// How many there are.
    pub keys: usize,
    /// Whether they are 1, 2, 3 and so on.
    pub is_list: bool,
    /// How many places the pass had to look at.
    pub capacity: usize,
    /// The length of all its keys that are long strings.
    pub name_bytes: usize,
}

impl<'a> Table<'a> {
    /// Counts its keys.
    pub fn count_keys(self) -> KeyCount {
        let (mut place, mut keys, mut highest, mut all_positive) = (0, 0, 0, true);
        let mut name_bytes = 0;
        // SAFETY: the table is alive, and the tag says what a payload is.
        unsafe {
            while let Some((key, _)) = (*self.raw).next_entry(&mut place) {
                let index = if key.tag == layout::INTEGER { key.payload.integer } else { 0 };
                (keys, highest, all_positive) = (keys + 1, highest.max(index), all_positive && index > 0);
                if key.tag == layout::LONG_STRING {
                    name_bytes += layout::Text::bytes(key.payload.text).len();
                }
            }
        }
        KeyCount { keys, is_list: all_positive && highest == keys as i64, capacity: place, name_bytes }
    }

    /// Its keys, in the order of `pairs`.
    pub fn sorted_keys(self) -> Vec<Value<'a>> {
        let mut keys: Vec<_> = self.entries().map(|(key, _)| (rank(key), key)).collect();
        keys.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        keys.into_iter().map(|(_, key)| key).collect()
    }
}

impl Lua {
    /// A hash of a held table's own fields, and of the small tables among them.
    pub fn digest(&self, slot: Slot) -> u64 {
        // SAFETY: a held value is alive.
        unsafe { digest(self.core().slots.borrow().get(slot), 3, 256) }
    }
}

/// A hash of a live value, down to `depth` levels of tables. A table with more than `widest` keys, or one inside it
/// with more than 16, counts only as being a table, which bounds the work. Recordings hold the results.
unsafe fn digest(value: Tagged, depth: u32, widest: usize) -> u64 {
    // SAFETY: the tag says what the payload is, and what a live table holds is alive.
    let content = unsafe {
        match (value.tag, value.number()) {
            (_, Some(number)) if !number.is_nan() => number.to_bits(),
            (layout::TRUE, _) => 1,
            (layout::SHORT_STRING | layout::LONG_STRING, _) => {
                layout::Text::bytes(value.payload.text).iter().take(64).fold(0, |hash, byte| stir(hash, (*byte).into()))
            }
            (layout::TABLE, _) if depth > 0 => {
                let mut place = 0;
                let entries = std::iter::from_fn(|| (*value.payload.table).next_entry(&mut place)).take(widest + 1);
                let hashes = entries.map(|(key, value)| stir(digest(key, 0, 0), digest(value, depth - 1, 16)));
                let (sum, count) = hashes.fold((0u64, 0), |(sum, count), hash| (sum.wrapping_add(hash), count + 1));
                if count <= widest { sum } else { 0 }
            }
            _ => 0,
        }
    };
    stir(stir(0, value.sort().into()), content)
}
