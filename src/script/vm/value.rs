//! Lua's values, as safe Rust sees them. Each lives as long as the [`Lua`] that it came from, and every access is raw.

use std::borrow::Cow;

use mlua::ffi;

use super::fields::Fields;
use super::heap::HEADER;
use super::layout::{self, Payload, Tagged};
use super::lua::Lua;
use crate::model::geometry::Vec2;

/// Any value.
#[derive(Clone, Copy, Default)]
pub enum Value<'a> {
    /// Nil.
    #[default]
    Nil,
    /// True or false.
    Boolean(bool),
    /// A number of the integer subtype.
    Integer(i64),
    /// A number of the float subtype.
    Number(f64),
    /// A string.
    Text(Text<'a>),
    /// A table.
    Table(Table<'a>),
    /// A function, in Lua or not.
    Function(Function<'a>),
    /// A coroutine or a userdata.
    Other(Opaque<'a>),
}

/// A string.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub(super) lua: &'a Lua,
    pub(super) raw: *const layout::Text,
    pub(super) tag: u8,
}

/// A table. Two are equal if they are the same table.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(super) lua: &'a Lua,
    pub(super) raw: *mut layout::Table,
}

/// A function.
#[derive(Clone, Copy)]
pub struct Function<'a>(pub(super) Opaque<'a>);

/// A value that the host can only pass on.
#[derive(Clone, Copy)]
pub struct Opaque<'a> {
    pub(super) lua: &'a Lua,
    pub(super) raw: Tagged,
}

impl<'a> Value<'a> {
    /// What `type` would say.
    pub fn type_name(self) -> &'static str {
        self.parts().0.type_name()
    }

    /// Whether it is nil.
    #[inline]
    pub fn is_nil(self) -> bool {
        matches!(self, Self::Nil)
    }

    /// Whether `if` would take it as true.
    pub fn is_true(self) -> bool {
        !matches!(self, Self::Nil | Self::Boolean(false))
    }

    /// The value, if it is true or false.
    pub fn as_boolean(self) -> Option<bool> {
        if let Self::Boolean(flag) = self { Some(flag) } else { None }
    }

    /// The value, if it is a number of either subtype.
    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.parts().0.number()
    }

    /// The value, if it is of the integer subtype.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        if let Self::Integer(number) = self { Some(number) } else { None }
    }

    /// The value, if Lua would take it as a number, which it does with a string such as `"1.5"`.
    pub fn to_number(self) -> Option<f64> {
        self.numeric().as_number()
    }

    /// The value, if Lua would take it as a whole number, which it does with `2.0` and `"2"`.
    #[inline]
    pub fn to_integer(self) -> Option<i64> {
        match self.numeric() {
            Self::Number(number) if number.fract() == 0.0 && (-(2f64.powi(63))..2f64.powi(63)).contains(&number) => {
                Some(number as i64)
            }
            other => other.as_integer(),
        }
    }

    #[inline]
    fn numeric(self) -> Self {
        let Self::Text(text) = self else { return self };
        // SAFETY: a string ends with a zero byte, and the conversion pushes a number only if it returns a size.
        unsafe {
            match ffi::lua_stringtonumber(text.lua.state, text.bytes().as_ptr().cast()) {
                0 => Self::Nil,
                size => Some(text.lua.pop()).filter(|_| size == text.bytes().len() + 1).unwrap_or_default(),
            }
        }
    }

    /// The bytes of the value, if it is a string.
    #[inline]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        if let Self::Text(text) = self { Some(text.bytes()) } else { None }
    }

    /// The value, if it is a string. Bytes that are not UTF-8 are replaced.
    #[inline]
    pub fn as_text(self) -> Option<Cow<'a, str>> {
        self.as_bytes().map(String::from_utf8_lossy)
    }

    /// The value, if it is a table.
    #[inline]
    pub fn as_table(self) -> Option<Table<'a>> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// The value, if it is a function.
    #[inline]
    pub fn as_function(self) -> Option<Function<'a>> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    /// The value, if it is any table with numbers `x` and `y`.
    #[inline]
    pub fn as_vector(self) -> Option<Vec2> {
        self.as_table()?.fields().as_vector()
    }

    /// The raw length of a string or a table, and 0 for anything else.
    pub fn length(self) -> usize {
        self.as_table().map_or_else(|| self.as_bytes().map_or(0, <[u8]>::len), Table::length)
    }

    /// When a table, a closure or a coroutine was made, as a number that only grows.
    pub fn serial(self) -> Option<u64> {
        // SAFETY: the value is alive.
        unsafe { serial_of(self.parts().0) }
    }

    /// The value as Lua keeps it, and the state that it belongs to if it belongs to one.
    #[inline]
    pub(super) fn parts(self) -> (Tagged, Option<&'a Lua>) {
        let plain = |payload, tag| (Tagged { payload, tag }, None);
        match self {
            Self::Nil => (Tagged::NIL, None),
            Self::Boolean(flag) => plain(Payload { integer: 0 }, if flag { layout::TRUE } else { layout::FALSE }),
            Self::Integer(integer) => plain(Payload { integer }, layout::INTEGER),
            Self::Number(float) => plain(Payload { float }, layout::FLOAT),
            Self::Text(Text { lua, raw, tag }) => (Tagged { payload: Payload { text: raw }, tag }, Some(lua)),
            Self::Table(table) => (table.tagged(), Some(table.lua)),
            Self::Function(Function(Opaque { lua, raw })) | Self::Other(Opaque { lua, raw }) => (raw, Some(lua)),
        }
    }
}

/// # Safety
/// The value is alive.
#[inline]
pub(super) unsafe fn serial_of(value: Tagged) -> Option<u64> {
    // SAFETY: each of these is a block of the heap, whose header has its number. A thread's block starts earlier.
    unsafe {
        let block = match value.tag {
            layout::TABLE | layout::LUA_CLOSURE | layout::C_CLOSURE => value.payload.object.cast::<u8>(),
            layout::THREAD => ffi::lua_getextraspace(value.payload.object.cast()).cast(),
            _ => return None,
        };
        Some(block.sub(HEADER).cast::<u64>().read())
    }
}

impl<'a> Text<'a> {
    /// Its bytes.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        // SAFETY: the string is alive for `'a`.
        unsafe { layout::Text::bytes(self.raw) }
    }
}

impl PartialEq for Table<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl PartialEq for Function<'_> {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: every sort of function is a pointer.
        unsafe { self.0.raw.payload.object == other.0.raw.payload.object }
    }
}

impl<'a> Table<'a> {
    #[inline]
    pub(super) fn tagged(self) -> Tagged {
        Tagged { payload: Payload { table: self.raw }, tag: layout::TABLE }
    }

    /// The value at `key`.
    #[inline]
    pub fn get(self, key: impl IntoValue<'a>) -> Value<'a> {
        let lua = self.lua;
        let key = lua.tagged(key.into_value(lua));
        // SAFETY: both values are alive, and a raw read raises nothing.
        unsafe {
            lua.push(self.tagged());
            lua.push(key);
            ffi::lua_rawget(lua.state, -2);
            let value = lua.pop();
            lua.drop_top();
            value
        }
    }

    /// The value at 1, more quickly than [`Table::get`] gives it.
    #[inline]
    pub fn first(self) -> Value<'a> {
        // SAFETY: the table is alive, and its array has at least as many items as its limit.
        unsafe { if (*self.raw).array_limit > 0 { self.lua.rooted(*(*self.raw).array) } else { self.get(1i64) } }
    }

    /// Sets the value at `key`. Nil and NaN cannot be keys, and set nothing.
    #[inline]
    pub fn set(self, key: impl IntoValue<'a>, value: impl IntoValue<'a>) {
        let lua = self.lua;
        let (key, value) = (lua.tagged(key.into_value(lua)), lua.tagged(value.into_value(lua)));
        if key.sort() != layout::NIL && !key.number().is_some_and(f64::is_nan) {
            // SAFETY: the values are alive. With a valid key and no memory limit, a raw write raises nothing.
            unsafe {
                [self.tagged(), key, value].into_iter().for_each(|value| lua.push(value));
                ffi::lua_rawset(lua.state, -3);
                lua.drop_top();
            }
        }
    }

    /// What `rawlen` would say.
    pub fn length(self) -> usize {
        // SAFETY: the table is alive, and measuring it raises nothing.
        unsafe {
            self.lua.push(self.tagged());
            let length = ffi::lua_rawlen(self.lua.state, -1);
            self.lua.drop_top();
            length
        }
    }

    /// Every key and value, in the order of `next`.
    pub fn entries(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let mut place = 0;
        // SAFETY: the table is alive. Each step reads it afresh, so it may have been changed since the last.
        std::iter::from_fn(move || unsafe {
            let (key, value) = (*self.raw).next_entry(&mut place)?;
            Some((self.lua.rooted(key), self.lua.rooted(value)))
        })
    }

    /// The values at 1, 2, 3 and so on, up to the first nil.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        (1i64..).map(move |index| self.get(index)).take_while(|item| !item.is_nil())
    }

    /// Its real metatable, whatever `__metatable` says.
    #[inline]
    pub fn metatable(self) -> Option<Self> {
        // SAFETY: the table is alive.
        let metatable = Some(Self { raw: unsafe { (*self.raw).metatable }, ..self }).filter(|it| !it.raw.is_null())?;
        self.lua.core().root(metatable.tagged());
        Some(metatable)
    }

    /// Sets its metatable. It panics if that has `__gc`, since a finaliser would run outside every budget.
    pub fn set_metatable(self, metatable: Option<Self>) {
        assert!(metatable.is_none_or(|metatable| metatable.get("__gc").is_nil()));
        let metatable = self.lua.tagged(metatable.into_value(self.lua));
        // SAFETY: both values are alive, and setting a metatable raises nothing.
        unsafe {
            self.lua.push(self.tagged());
            self.lua.push(metatable);
            ffi::lua_setmetatable(self.lua.state, -2);
            self.lua.drop_top();
        }
    }

    /// When it was made, as a number that only grows.
    #[inline]
    pub fn serial(self) -> u64 {
        Value::Table(self).serial().unwrap_or_default()
    }

    /// The fields that the host reads quickly.
    #[inline]
    pub fn fields(self) -> Fields<'a> {
        // SAFETY: the table is alive for `'a`.
        unsafe { Fields::new(self.lua.names(), self.raw) }
    }
}

/// What can be handed to Lua.
pub trait IntoValue<'a> {
    /// The Lua value for it.
    fn into_value(self, lua: &'a Lua) -> Value<'a>;
}

macro_rules! into_value {
    ($($from:ty => |$it:ident, $lua:pat_param| $value:expr,)*) => {$(
        impl<'a> IntoValue<'a> for $from {
            #[inline]
            fn into_value(self, $lua: &'a Lua) -> Value<'a> {
                let $it = self;
                $value
            }
        }
    )*};
}

into_value! {
    Value<'a> => |it, _| it,
    bool => |it, _| Value::Boolean(it),
    i64 => |it, _| Value::Integer(it),
    usize => |it, _| Value::Integer(it as i64),
    f64 => |it, _| Value::Number(it),
    &str => |it, lua| Value::Text(lua.text(it)),
    &String => |it, lua| Value::Text(lua.text(it)),
    String => |it, lua| Value::Text(lua.text(it)),
    Vec2 => |it, lua| Value::Table(lua.vector(it)),
    Text<'a> => |it, _| Value::Text(it),
    Table<'a> => |it, _| Value::Table(it),
    Function<'a> => |it, _| Value::Function(it),
}

impl<'a, T: IntoValue<'a>> IntoValue<'a> for Option<T> {
    #[inline]
    fn into_value(self, lua: &'a Lua) -> Value<'a> {
        self.map_or(Value::Nil, |it| it.into_value(lua))
    }
}
