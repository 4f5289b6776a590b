//! Plain data: what the store keeps, a coin is handed and `--state` shows.

use std::collections::BTreeMap;

use super::digest::{stir, stir_bytes};
use super::geometry::Vec2;

/// A copy of a Lua value that depends on no Lua state.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// True or false.
    Boolean(bool),
    /// A Lua integer.
    Integer(i64),
    /// A finite Lua float.
    Number(f64),
    /// A Lua string, which need not be UTF-8.
    Text(Vec<u8>),
    /// A finite `vec`.
    Vector(Vec2),
    /// Keys and values in the order of `pairs`. A key is a boolean, a number or a text.
    Table(Vec<(Data, Data)>),
    /// Another flyer, by id. It is shown, but never stored.
    Flyer(u64),
}

/// What `store.set` has kept.
pub type Store = BTreeMap<String, Data>;

impl Data {
    /// What it counts for against [`DATA_SIZE`](super::limits::DATA_SIZE).
    pub fn size(&self) -> usize {
        16 + match self {
            Self::Text(bytes) => bytes.len(),
            Self::Table(pairs) => pairs.iter().map(|(key, value)| key.size() + value.size()).sum(),
            _ => 0,
        }
    }

    /// Mixes it into a running hash.
    pub fn stir_into(&self, hash: u64) -> u64 {
        match self {
            Self::Boolean(value) => stir(stir(hash, 0), (*value).into()),
            Self::Integer(value) => stir(stir(hash, 1), *value as u64),
            Self::Number(value) => stir(stir(hash, 2), value.to_bits()),
            Self::Text(bytes) => stir_bytes(stir(hash, 3), bytes),
            Self::Vector(Vec2 { x, y }) => stir(stir(stir(hash, 4), x.to_bits()), y.to_bits()),
            Self::Table(pairs) => {
                let start = stir(stir(hash, 5), pairs.len() as u64);
                pairs.iter().fold(start, |hash, (key, value)| value.stir_into(key.stir_into(hash)))
            }
            Self::Flyer(id) => stir(stir(hash, 6), *id),
        }
    }

    /// As `--state` writes it: a list is an array, and any other table an object.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::{Value, json};
        match self {
            Self::Boolean(value) => json!(value),
            Self::Integer(value) => json!(value),
            Self::Number(value) => json!(value),
            Self::Text(bytes) => json!(String::from_utf8_lossy(bytes)),
            Self::Vector(Vec2 { x, y }) => json!({ "x": x, "y": y }),
            Self::Flyer(id) => json!({ "ref": id }),
            Self::Table(pairs) if is_list(pairs) => pairs.iter().map(|(_, value)| value.to_json()).collect(),
            Self::Table(pairs) => {
                let name = |key: &Self| match key.to_json() {
                    Value::String(text) => text,
                    other => other.to_string(),
                };
                Value::Object(pairs.iter().map(|(key, value)| (name(key), value.to_json())).collect())
            }
        }
    }
}

/// Whether the keys are 1, 2, 3 and so on.
pub fn is_list(pairs: &[(Data, Data)]) -> bool {
    pairs.iter().zip(1..).all(|((key, _), index)| *key == Data::Integer(index))
}
