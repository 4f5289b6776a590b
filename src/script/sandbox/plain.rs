//! Copies plain data out of Lua and back in.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use crate::model::data::Data;
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::model::text::shortened;
use crate::script::vm::{IntoValue, Lua, Table, Value};

/// The table's parts, if it is a `vec`.
pub fn as_vec(lua: &Lua, table: Table) -> Option<Vec2> {
    (table.metatable()? == lua.vector_metatable())
        .then(|| Some(Vec2::new(table.get("x").to_number()?, table.get("y").to_number()?)))?
}

/// What the host's own metatables call their tables: `vec`, `flyer`, `shape` and so on.
pub fn host_type(table: Table<'_>) -> Option<Cow<'_, str>> {
    let metatable = table.metatable()?;
    metatable.get("__name").as_text().filter(|name| metatable.get("__metatable").as_text().as_ref() == Some(name))
}

/// A copy of `value`, or why it is not plain data. Where `flyers` is true, a flyer is copied as its id.
pub fn to_data<'a>(lua: &'a Lua, value: Value<'a>, flyers: bool) -> Result<Data, String> {
    let mut copier = Copier::new(lua, flyers);
    let data = copier.copy(value);
    lua.charge(limits::DATA_SIZE - copier.room);
    data.map_err(|problem| match copier.path.is_empty() {
        true => format!("it is {problem}"),
        false => format!("{} is {problem}", shortened(copier.path.trim_start_matches('.'), 80)),
    })
}

/// The size from which a value that [`Repeats`] meets again is not copied again.
const LARGE: usize = 16 << 10;

/// Which table or string a value is: a table's serial number, or a string's address.
type Identity = (Option<u64>, Option<*const u8>);

/// Copies the fields of many flyers, so that a large table or string which they share is copied only once.
#[derive(Default)]
pub struct Repeats {
    /// The way to each large value that has been copied.
    places: HashMap<Identity, String>,
    /// The tables that have proved not to be plain data.
    refused: HashSet<u64>,
}

impl Repeats {
    /// A copy of the `value` at `place`, if it is plain data. A large part that has been copied before is
    /// `{ same_as = place }`.
    pub fn copy<'a>(&mut self, lua: &'a Lua, value: Value<'a>, place: String) -> Option<Data> {
        if value.serial().is_some_and(|serial| self.refused.contains(&serial)) {
            return None;
        }
        let mut copier = Copier { path: place, earlier: Some(&self.places), ..Copier::new(lua, true) };
        let (data, large) = (copier.copy(value).ok(), copier.large);
        match data {
            Some(_) => self.places.extend(large),
            None => self.refused.extend(value.serial()),
        }
        data
    }
}

struct Copier<'a, 'b> {
    lua: &'a Lua,
    flyers: bool,
    /// The tables that the value being copied is inside.
    open: Vec<Table<'a>>,
    /// The way to that value, left as it stands when the copy fails.
    path: String,
    room: usize,
    /// The large values of earlier copies, if such values are to be copied only once.
    earlier: Option<&'b HashMap<Identity, String>>,
    /// Those of this copy.
    large: HashMap<Identity, String>,
}

impl<'a> Copier<'a, '_> {
    fn new(lua: &'a Lua, flyers: bool) -> Self {
        let (open, path, earlier, large) = Default::default();
        Self { lua, flyers, open, path, room: limits::DATA_SIZE, earlier, large }
    }

    fn copy(&mut self, value: Value<'a>) -> Result<Data, String> {
        let Some(earlier) = self.earlier else { return self.copy_whole(value) };
        let (identity, room) = ((value.serial(), value.as_bytes().map(<[u8]>::as_ptr)), self.room);
        if let Some(place) = earlier.get(&identity).or(self.large.get(&identity)) {
            return Ok(Data::Table(vec![(Data::Text("same_as".into()), Data::Text(place.clone().into()))]));
        }
        let data = self.copy_whole(value)?;
        if room - self.room >= LARGE {
            self.large.insert(identity, self.path.clone());
        }
        Ok(data)
    }

    fn copy_whole(&mut self, value: Value<'a>) -> Result<Data, String> {
        let size = 16 + value.as_bytes().map_or(0, <[u8]>::len);
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        match value {
            Value::Boolean(value) => Ok(Data::Boolean(value)),
            Value::Integer(value) => Ok(Data::Integer(value)),
            Value::Number(value) if value.is_finite() => Ok(Data::Number(value)),
            Value::Number(_) => Err("a number that is not finite".into()),
            Value::Text(text) => Ok(Data::Text(text.bytes().to_vec())),
            Value::Table(table) => match host_type(table).as_deref() {
                None => self.copy_table(table),
                Some("vec") => (as_vec(self.lua, table).filter(|vector| vector.is_finite()).map(Data::Vector))
                    .ok_or_else(|| "a vector that is not finite".into()),
                Some("flyer") if self.flyers => {
                    table.get("id").as_integer().map(|id| Data::Flyer(id as u64)).ok_or_else(|| "a flyer".into())
                }
                Some(other) => Err(format!("a {other}")),
            },
            other => Err(format!("a {}", other.type_name())),
        }
    }

    fn copy_table(&mut self, table: Table<'a>) -> Result<Data, String> {
        if self.open.contains(&table) {
            return Err("a table that is inside itself".into());
        } else if self.open.len() >= limits::DATA_DEPTH {
            return Err(format!("nested more than {} tables deep", limits::DATA_DEPTH));
        }
        let entries: Vec<(Value, Value)> = table.entries().take(self.room / 32 + 1).collect();
        self.room = self.room.checked_sub(entries.len() * 16).ok_or_else(too_large)?;
        // Every failure must be the same in every run, so the keys are put in order before any is copied.
        if entries.len() * 16 > self.room {
            return Err(too_large());
        }
        let key = |key: Value| match key {
            Value::Boolean(key) => Some(Data::Boolean(key)),
            Value::Integer(key) => Some(Data::Integer(key)),
            Value::Number(key) if key.is_finite() => Some(Data::Number(key)),
            Value::Text(key) if key.bytes().len() <= 1024 => Some(Data::Text(key.bytes().to_vec())),
            _ => None,
        };
        let keyed: Option<Vec<_>> = entries.into_iter().map(|(name, value)| Some((key(name)?, value))).collect();
        let mut keyed = keyed.ok_or("a table with a key that is no number, boolean or short string")?;
        keyed.sort_by(|a, b| key_order(&a.0, &b.0));
        self.open.push(table);
        let mut pairs = Vec::with_capacity(keyed.len());
        for (key, value) in keyed {
            let parent = self.path.len();
            self.path.push_str(&match &key {
                Data::Text(name) => format!(".{}", String::from_utf8_lossy(name)),
                other => format!("[{}]", other.to_json()),
            });
            self.room = self.room.checked_sub(key.size() - 16).ok_or_else(too_large)?;
            pairs.push((key, self.copy(value)?));
            self.path.truncate(parent);
        }
        self.open.pop();
        Ok(Data::Table(pairs))
    }
}

fn too_large() -> String {
    format!("past the {} MB that plain data may take", limits::DATA_SIZE >> 20)
}

fn key_order(a: &Data, b: &Data) -> Ordering {
    let rank = |key: &Data| match *key {
        Data::Integer(number) => (0, number as f64, number),
        Data::Number(number) => (0, number, 0),
        Data::Boolean(flag) => (2, 0.0, flag.into()),
        _ => (1, 0.0, 0),
    };
    match (a, b) {
        (Data::Text(a), Data::Text(b)) => a.cmp(b),
        _ => rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal),
    }
}

/// A new Lua value like `data`.
pub fn from_data<'a>(lua: &'a Lua, data: &Data) -> Value<'a> {
    lua.charge(16);
    match data {
        Data::Boolean(value) => Value::Boolean(*value),
        Data::Integer(value) => Value::Integer(*value),
        Data::Number(value) => Value::Number(*value),
        Data::Text(bytes) => Value::Text(lua.text(bytes)),
        Data::Vector(vector) => vector.into_value(lua),
        Data::Flyer(_) => Value::Nil,
        Data::Table(pairs) => {
            let table = lua.table();
            pairs.iter().for_each(|(key, value)| table.set(from_data(lua, key), from_data(lua, value)));
            Value::Table(table)
        }
    }
}

/// A new Lua value like `json`. serde_json reads no more than 128 levels, which bounds this recursion.
pub fn from_json<'a>(lua: &'a Lua, json: &Json) -> Value<'a> {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into_value(lua), Value::Integer),
        Json::String(text) => text.into_value(lua),
        Json::Array(items) => {
            // A nil would end the list.
            let null = if lua.rules().lists_lose_nulls { Value::Nil } else { Value::Boolean(false) };
            Value::Table(lua.list(items.iter().map(|item| if item.is_null() { null } else { from_json(lua, item) })))
        }
        Json::Object(fields) => {
            let table = lua.table_with_room(0, fields.len());
            fields.iter().for_each(|(name, value)| table.set(name, from_json(lua, value)));
            Value::Table(table)
        }
    }
}
