//! Any Lua value as text for a person, and as a hash. No script runs, and the work is bounded.

use crate::model::digest::{stir, stir_bytes};
use crate::model::text::shortened;
use crate::script::sandbox::plain::{as_vec, host_type};
use crate::script::vm::{Lua, Table, Value};

const DEEPEST: usize = 4;
/// The entries that are written of one value, and that are hashed.
const MOST_WRITTEN: usize = 200;
const MOST_HASHED: usize = 20_000;
/// A table that is longer than this gets a line for each entry.
const LINE_WIDTH: usize = 72;

/// `value` much as Lua source would have it, on one line and with its numbers rounded. A flyer is only named.
pub fn brief(lua: &Lua, value: Value) -> String {
    on_one_line(lua, value, rounded)
}

/// The same, with every digit that Lua would write.
pub fn brief_unrounded(lua: &Lua, value: Value) -> String {
    on_one_line(lua, value, float)
}

fn on_one_line(lua: &Lua, value: Value, float: fn(f64) -> String) -> String {
    let text = Writer { lua, open: Vec::new(), room: 20, float }.write(value);
    shortened(&text.split('\n').map(str::trim).collect::<Vec<_>>().join(" "), 200)
}

/// `value` as the console prints it: a string as it is, and a flyer with its fields.
pub fn in_full(lua: &Lua, value: Value) -> String {
    let mut writer = Writer { lua, open: Vec::new(), room: MOST_WRITTEN, float };
    match value {
        Value::Text(_) => shortened(&value.as_text().unwrap_or_default(), 64 << 10),
        Value::Table(table) if is_flyer(table) => format!("{} {}", writer.write(value), writer.entries(table)),
        _ => writer.write(value),
    }
}

/// Whether `text` can follow a dot in Lua.
pub fn is_name(text: &str) -> bool {
    const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == text)
}

fn is_flyer(table: Table) -> bool {
    host_type(table).as_deref() == Some("flyer")
}

/// With Lua's fourteen digits.
fn float(number: f64) -> String {
    format!("{:?}", format!("{number:.13e}").parse().unwrap_or(number)).to_lowercase()
}

/// With two decimals, or three digits if it is small or huge.
fn rounded(number: f64) -> String {
    let digits = if (1.0..1e15).contains(&number.abs()) { format!("{number:.2}") } else { format!("{number:.2e}") };
    float(digits.parse().unwrap_or(number))
}

struct Writer<'a> {
    lua: &'a Lua,
    /// The tables that the value being written is inside.
    open: Vec<Table<'a>>,
    room: usize,
    float: fn(f64) -> String,
}

impl<'a> Writer<'a> {
    fn write(&mut self, value: Value<'a>) -> String {
        match value {
            Value::Boolean(flag) => flag.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => (self.float)(number),
            Value::Text(text) => {
                let start = &text.bytes()[..text.bytes().len().min(1000)];
                format!("{:?}", shortened(&String::from_utf8_lossy(start), 200))
            }
            Value::Table(table) if is_flyer(table) => {
                let kind = table.metatable().and_then(|metatable| metatable.get("kind").as_text());
                format!("{} #{}", kind.unwrap_or_default(), table.get("id").as_integer().unwrap_or(0))
            }
            Value::Table(table) => match (as_vec(self.lua, table), host_type(table)) {
                (Some(vector), _) => {
                    let [x, y] = [vector.x, vector.y].map(self.float);
                    format!("vec({}, {})", x.trim_end_matches(".0"), y.trim_end_matches(".0"))
                }
                (None, Some(name)) => name.into_owned(),
                (None, None) => self.entries(table),
            },
            other => other.type_name().into(),
        }
    }

    fn entries(&mut self, table: Table<'a>) -> String {
        if self.open.len() >= DEEPEST || self.open.contains(&table) {
            return "{...}".into();
        }
        let count = table.count_keys();
        if count.keys > MOST_HASHED {
            return format!("{{ {} entries }}", count.keys);
        }
        self.open.push(table);
        let (keys, mut parts) = (table.sorted_keys(), Vec::new());
        for key in &keys {
            if self.room == 0 {
                parts.push(format!("and {} more", keys.len() - parts.len()));
                break;
            }
            self.room -= 1;
            let name = match key.as_text() {
                _ if count.is_list => String::new(),
                Some(name) if name.len() <= 200 && is_name(&name) => format!("{name} = "),
                _ => format!("[{}] = ", self.write(*key)),
            };
            parts.push(name + &self.write(table.get(*key)));
        }
        self.open.pop();
        match parts.join(", ") {
            line if line.is_empty() => "{}".into(),
            line if line.len() <= LINE_WIDTH => format!("{{ {line} }}"),
            _ => format!("{{\n  {}\n}}", parts.join(",\n").replace('\n', "\n  ")),
        }
    }
}

/// A hash that changes when `value` does, also in place. Another flyer counts as who it is, not as what it holds.
pub fn fingerprint(value: Value) -> u64 {
    hash(value, DEEPEST, &mut { MOST_HASHED })
}

/// The same, but it looks at only the first entries of a table, and at its length.
pub fn quick_fingerprint(value: Value) -> u64 {
    stir(hash(value, DEEPEST, &mut { MOST_WRITTEN }), value.length() as u64)
}

fn hash(value: Value, depth: usize, room: &mut usize) -> u64 {
    match value {
        Value::Nil => 0,
        Value::Boolean(flag) => stir(1, flag.into()),
        Value::Integer(number) => stir(2, (number as f64).to_bits() ^ (number - number as f64 as i64) as u64),
        // Adding zero makes -0 the same as 0.
        Value::Number(number) => stir(2, if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }),
        Value::Text(text) => stir_bytes(stir(3, text.bytes().len() as u64), &text.bytes()[..value.length().min(4096)]),
        Value::Table(table) if depth > 0 && !is_flyer(table) => {
            let entries: Vec<_> = table.entries().take(*room).collect();
            *room -= entries.len();
            let hashes = entries.into_iter().map(|(key, value)| stir(hash(key, 0, room), hash(value, depth - 1, room)));
            stir(4, hashes.fold(0, u64::wrapping_add))
        }
        other => stir(5, other.serial().unwrap_or(0)),
    }
}

/// What a script would read at `key`, as far as that takes no call of a function.
pub fn look_up<'a>(table: Table<'a>, key: Value<'a>) -> Value<'a> {
    with_ancestors(table).map(|table| table.get(key)).find(|value| !value.is_nil()).unwrap_or_default()
}

/// `table`, and the tables that it takes missing fields from.
pub fn with_ancestors(table: Table<'_>) -> impl Iterator<Item = Table<'_>> {
    std::iter::successors(Some(table), |table| table.metatable()?.get("__index").as_table()).take(32)
}
