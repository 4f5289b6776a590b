//! A store as JSON that people can read, and that loses nothing. `docs/settings.md` describes it.

use serde_json::{Value, json};

use crate::model::data::{Data, Store, is_list};
use crate::model::geometry::Vec2;
use crate::model::limits::DATA_DEPTH;
use crate::model::text::{decode, quoted, shortened};

const VERSION: u64 = 1;
/// Bytes in a save: enough for a full store of text that is all escapes.
pub const SIZE: usize = 32 << 20;

/// Why a file gave no store.
pub enum Fault {
    /// It is no save; this says where it goes wrong.
    Damaged(String),
    /// A later release wrote it, in this version of the format.
    Newer(u64),
}

/// The text of a save: a line for each key, and for each entry of a list of tables.
pub fn write(store: &Store) -> String {
    let entry = |(key, data): (&String, &Data)| {
        let value = match to_json(data) {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                format!("[{}\n    ]", items.iter().map(|item| format!("\n      {item}")).collect::<Vec<_>>().join(","))
            }
            other => other.to_string(),
        };
        format!("\n    {}: {value}", json!(key))
    };
    let entries = store.iter().map(entry).collect::<Vec<_>>().join(",");
    format!("{{\n  \"version\": {VERSION},\n  \"store\": {{{entries}\n  }}\n}}\n")
}

/// The store in the bytes of a save.
pub fn read(bytes: &[u8]) -> Result<Store, Fault> {
    let damaged = |cause: &str| Fault::Damaged(cause.into());
    if bytes.len() > SIZE {
        return Err(damaged("it is far too large"));
    }
    let file: Value = serde_json::from_str(&decode(bytes)).map_err(|error| damaged(&error.to_string()))?;
    match file["version"].as_u64() {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => return Err(Fault::Newer(newer)),
        _ => return Err(damaged("it has no version")),
    }
    let entry = |(key, value): (&String, &Value)| match from_json(value, 0) {
        Some(data) => Ok((key.clone(), data)),
        None => Err(damaged(&format!("{} is not plain data: {}", quoted(key), shortened(&value.to_string(), 60)))),
    };
    file["store"].as_object().ok_or_else(|| damaged("it has no store"))?.iter().map(entry).collect()
}

/// What JSON has no form for becomes an object whose only key starts with `$`.
pub fn to_json(data: &Data) -> Value {
    match data {
        Data::Text(bytes) if str::from_utf8(bytes).is_err() => json!({ "$bytes": bytes }),
        Data::Vector(Vec2 { x, y }) => json!({ "$vec": [x, y] }),
        Data::Table(pairs) if is_list(pairs) => pairs.iter().map(|(_, value)| to_json(value)).collect(),
        Data::Table(pairs) => {
            let field = |(key, _): &(Data, Data)| match key {
                Data::Text(name) if !name.starts_with(b"$") => String::from_utf8(name.clone()).ok(),
                _ => None,
            };
            match pairs.iter().map(field).collect::<Option<Vec<_>>>() {
                Some(names) => names.into_iter().zip(pairs.iter().map(|(_, value)| to_json(value))).collect(),
                None => {
                    let pairs = pairs.iter().map(|(key, value)| Value::Array(vec![to_json(key), to_json(value)]));
                    Value::from_iter([("$pairs", pairs.collect::<Value>())])
                }
            }
        }
        Data::Flyer(_) => Value::Null,
        Data::Boolean(_) | Data::Integer(_) | Data::Number(_) | Data::Text(_) => data.to_json(),
    }
}

fn from_json(value: &Value, depth: usize) -> Option<Data> {
    let inner = |value| from_json(value, depth + 1);
    let table = |pairs: Option<Vec<_>>| pairs.filter(|_| depth <= DATA_DEPTH).map(Data::Table);
    let text = |text: &String| Data::Text(text.clone().into_bytes());
    match value {
        Value::Null => None,
        Value::Bool(truth) => Some(Data::Boolean(*truth)),
        Value::Number(number) => number.as_i64().map(Data::Integer).or_else(|| number.as_f64().map(Data::Number)),
        Value::String(string) => Some(text(string)),
        Value::Array(items) => {
            table(items.iter().zip(1..).map(|(item, index)| Some((Data::Integer(index), inner(item)?))).collect())
        }
        Value::Object(fields) => {
            match fields.iter().next().filter(|(tag, _)| fields.len() == 1 && tag.starts_with('$')) {
                None => table(fields.iter().map(|(name, value)| Some((text(name), inner(value)?))).collect()),
                Some((tag, items)) => match (tag.as_str(), items.as_array()?.as_slice()) {
                    ("$vec", [x, y]) => Some(Data::Vector(Vec2::new(x.as_f64()?, y.as_f64()?))),
                    ("$bytes", bytes) => bytes
                        .iter()
                        .map(|byte| u8::try_from(byte.as_u64()?).ok())
                        .collect::<Option<_>>()
                        .map(Data::Text),
                    ("$pairs", pairs) => table(pairs.iter().map(|pair| pair_from_json(pair, depth + 1)).collect()),
                    _ => None,
                },
            }
        }
    }
}

fn pair_from_json(pair: &Value, depth: usize) -> Option<(Data, Data)> {
    let [key, value] = pair.as_array()?.as_slice() else { return None };
    let key = from_json(key, depth).filter(|key| !matches!(key, Data::Table(_) | Data::Vector(_)))?;
    Some((key, from_json(value, depth)?))
}
