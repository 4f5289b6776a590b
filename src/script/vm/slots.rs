//! Values that the host keeps from one visit to a Lua state to the next.

use mlua::ffi;

use super::fields::Fields;
use super::layout::{Tagged, prefetch};
use super::lua::Lua;
use super::value::{Function, IntoValue, Table, Value};
use crate::model::geometry::Vec2;

/// The number of a value that the host holds. Being only a number, it means the same in a restored snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(u32);

/// Every held value. A table in the Lua state has the same values, and keeps them alive.
#[derive(Clone, Default)]
pub struct Slots {
    values: Vec<Tagged>,
    free: Vec<Slot>,
}

impl Slots {
    #[inline]
    pub fn get(&self, slot: Slot) -> Tagged {
        self.values[slot.0 as usize]
    }
}

impl Lua {
    /// Keeps `value` until [`Lua::release`].
    pub fn hold<'a>(&'a self, value: impl IntoValue<'a>) -> Slot {
        let value = value.into_value(self);
        let slot = {
            let slots = &mut *self.core().slots.borrow_mut();
            slots.free.pop().unwrap_or_else(|| {
                slots.values.push(Tagged::NIL);
                Slot(slots.values.len() as u32 - 1)
            })
        };
        self.fill(slot, value);
        slot
    }

    /// Lets go of a held value.
    pub fn release(&self, slot: Slot) {
        // False, not nil, keeps the table a plain array.
        self.fill(slot, Value::Boolean(false));
        self.core().slots.borrow_mut().free.push(slot);
    }

    fn fill(&self, slot: Slot, value: Value) {
        let value = self.tagged(value);
        self.core().slots.borrow_mut().values[slot.0 as usize] = value;
        // SAFETY: the table is kept by the registry, and the value by its root.
        unsafe {
            self.push(self.names().held);
            self.push(value);
            ffi::lua_rawseti(self.state, -2, i64::from(slot.0) + 1);
            self.drop_top();
        }
    }

    /// A held value.
    #[inline]
    pub fn held(&self, slot: Slot) -> Value<'_> {
        let value = self.core().slots.borrow().get(slot);
        // SAFETY: a held value is alive.
        unsafe { self.rooted(value) }
    }

    /// A held table. It panics if the slot holds anything else.
    #[inline]
    pub fn held_table(&self, slot: Slot) -> Table<'_> {
        self.held(slot).as_table().expect("the slot holds a table")
    }

    /// A held function. It panics if the slot holds anything else.
    #[inline]
    pub fn held_function(&self, slot: Slot) -> Function<'_> {
        self.held(slot).as_function().expect("the slot holds a function")
    }

    /// Whether `slot` holds this table.
    #[inline]
    pub fn holds(&self, slot: Slot, table: Table) -> bool {
        self.core().slots.borrow().get(slot).table() == Some(table.raw)
    }

    /// Reads the fields of a held table, more quickly than through [`Lua::held_table`].
    #[inline(always)]
    pub fn peek<T>(&self, slot: Slot, read: impl FnOnce(Fields) -> T + 'static) -> T {
        let table = self.core().slots.borrow().get(slot).table().expect("the slot holds a table");
        // SAFETY: a held table is alive, and `read` has no way to reach Lua or to keep its argument.
        read(unsafe { Fields::new(self.names(), table) })
    }

    /// Gives a held table the `position` that `moved` works out from its fields, with no call of Lua, and passes on what
    /// else `moved` gives. It does nothing if `moved` gives nothing, if the table has no `position` of its own, if
    /// memory is short, or while there is an observer.
    #[inline]
    pub fn move_held<T>(&self, slot: Slot, moved: impl FnOnce(Fields) -> Option<(Vec2, T)> + 'static) -> Option<T> {
        let core = self.core();
        if core.used() + 1024 > core.ceiling.get().min(core.allowance.get()) || core.observer.borrow().is_some() {
            return None;
        }
        let table = core.slots.borrow().get(slot).table().expect("the slot holds a table");
        // SAFETY: a held table is alive, and `moved` has no way to reach Lua or to keep its argument.
        unsafe {
            let fields = Fields::new(self.names(), table);
            let (at, rest) = moved(fields)?;
            fields.replace_position(self, || self.new_vector(at)).then_some(rest)
        }
    }

    /// Asks the processor to fetch a held table's header, which leads to its fields.
    /// Thousands of flyers outgrow the cache, so each step fetches those whose turns are coming.
    #[inline]
    pub fn warm_header(&self, slot: Slot) {
        self.core().slots.borrow().get(slot).table().into_iter().for_each(|table| prefetch(table, 0));
    }

    /// The same, for all of its fields.
    #[inline]
    pub fn warm_fields(&self, slot: Slot) {
        self.peek(slot, |fields| fields.warm_all());
    }

    /// The same, for the places where its `position` and `velocity` are likely to be.
    #[inline]
    pub fn warm_motion(&self, slot: Slot) {
        self.peek(slot, |fields| fields.warm_motion());
    }

    /// The same, for those two vectors themselves.
    #[inline]
    pub fn warm_vectors(&self, slot: Slot) {
        self.peek(slot, |fields| fields.warm_vectors());
    }
}
