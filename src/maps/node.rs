//! A parsed file, whether it was JSON or XML. Unlike `serde_json::Value`, it keeps a layer's cells in four bytes each.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::model::color::Color;
use crate::model::data::Data;
use crate::model::geometry::Vec2;
use crate::model::text::quoted;

/// No editor gives one thing more fields than this, and a field is found by looking at each.
pub const MOST_FIELDS: usize = 256;
/// No place or size is larger, which keeps every sum of them finite.
const LARGEST: f64 = 1e10;

/// One value of a file.
#[derive(Clone, Debug, Default)]
pub enum Node {
    #[default]
    Absent,
    Flag(bool),
    Integer(i64),
    Number(f64),
    /// Also any attribute in XML, whatever its type.
    Text(Box<str>),
    /// A list of nothing but whole numbers that fit.
    Cells(Vec<u32>),
    List(Vec<Node>),
    Fields(Vec<(Box<str>, Node)>),
}

impl Node {
    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => format!("the file is cut short at line {}", error.line()),
            false => format!("this is not JSON: {error}"),
        })
    }

    pub fn get(&self, key: &str) -> &Self {
        let Self::Fields(fields) = self else { return &Self::Absent };
        fields.iter().find(|(name, _)| **name == *key).map_or(&Self::Absent, |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Self::Absent)
    }

    /// The items of the list at `key`, unless they are [`Node::Cells`].
    pub fn list(&self, key: &str) -> &[Self] {
        if let Self::List(items) = self.get(key) { items } else { &[] }
    }

    /// The text at `key`, or an empty one.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).as_text()
    }

    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Number(number) => Some(*number),
            _ => self.as_text().trim().parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    pub fn flag(&self, key: &str, default: bool) -> bool {
        match self.get(key) {
            Self::Absent => default,
            Self::Flag(flag) => *flag,
            other => other.as_text() == "true" || other.as_number() == Some(1.0),
        }
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64, String> {
        match self.get(key) {
            Self::Absent => Ok(default),
            value => {
                value.as_number().filter(|number| number.abs() <= LARGEST).ok_or_else(|| self.wrong(key, "a number"))
            }
        }
    }

    /// The whole number at `key`, which is not negative. It is zero if there is none.
    pub fn whole(&self, key: &str) -> Result<u32, String> {
        let number = self.number(key, 0.0)?;
        if f64::from(number as u32) == number { Ok(number as u32) } else { Err(self.wrong(key, "a whole number")) }
    }

    /// The numbers at two keys.
    pub fn vector(&self, [x, y]: [&str; 2], default: f64) -> Result<Vec2, String> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    /// The list of exactly `N` numbers at `key`.
    pub fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N], String> {
        let numbers = match self.get(key) {
            Self::Cells(cells) => <[u32; N]>::try_from(&cells[..]).ok().map(|cells| cells.map(f64::from)),
            Self::List(items) => <&[Self; N]>::try_from(&items[..])
                .ok()
                .map(|items| items.each_ref().map(|item| item.as_number().unwrap_or(f64::INFINITY))),
            _ => None,
        };
        let numbers = numbers.filter(|numbers| numbers.iter().all(|number| number.abs() <= LARGEST));
        numbers.ok_or_else(|| self.wrong(key, &format!("a list of {N} numbers")))
    }

    /// The list of two numbers at `key`.
    pub fn pair(&self, key: &str) -> Result<Vec2, String> {
        self.numbers(key).map(|[x, y]| Vec2::new(x, y))
    }

    /// The colour at `key`, which editors write as `#rrggbb` or `#aarrggbb`, and sometimes with no `#`.
    pub fn color(&self, key: &str) -> Result<Option<Color>, String> {
        let digits = self.text(key).trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (0, _) => Ok(None),
            (6, Ok([_, red, green, blue])) => Ok(Some(Color([red, green, blue, u8::MAX]))),
            (8, Ok([alpha, red, green, blue])) => Ok(Some(Color([red, green, blue, alpha]))),
            _ => Err(self.wrong(key, "a colour")),
        }
    }

    /// The complaint that the value at `key` is not what was `expected`.
    pub fn wrong(&self, key: &str, expected: &str) -> String {
        let got = match self.get(key) {
            Self::Absent => "missing".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => quoted(text),
            _ => "something else".into(),
        };
        format!("{} should be {expected}, but is {got}", quoted(key))
    }

    /// As a script sees it.
    pub fn to_data(&self) -> Option<Data> {
        Some(match self {
            Self::Absent => return None,
            Self::Flag(flag) => Data::Boolean(*flag),
            Self::Integer(number) => Data::Integer(*number),
            Self::Number(number) => Data::Number(*number),
            Self::Text(text) => text_data(text),
            Self::Cells(cells) => list_data(cells.iter().map(|cell| Data::Integer((*cell).into()))),
            Self::List(items) => list_data(items.iter().filter_map(Self::to_data)),
            Self::Fields(fields) => Data::Table(
                fields.iter().filter_map(|(name, value)| Some((text_data(name), value.to_data()?))).collect(),
            ),
        })
    }
}

pub fn text_data(text: &str) -> Data {
    Data::Text(text.into())
}

pub fn list_data(items: impl IntoIterator<Item = Data>) -> Data {
    Data::Table((1..).map(Data::Integer).zip(items).collect())
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Absent)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        Ok(Node::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        Ok(i64::try_from(number).map_or(Node::Number(number as f64), Node::Integer))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let (mut cells, mut list) = (Vec::new(), Vec::new());
        while let Some(item) = items.next_element()? {
            match item {
                Node::Integer(cell @ 0..=0xffff_ffff) if list.is_empty() => cells.push(cell as u32),
                _ => list.extend(cells.drain(..).map(|cell| Node::Integer(cell.into())).chain([item])),
            }
        }
        Ok(if list.is_empty() { Node::Cells(cells) } else { Node::List(list) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = entries.next_entry()? {
            if fields.len() == MOST_FIELDS {
                return Err(A::Error::custom(format_args!("an object has more than {MOST_FIELDS} fields")));
            }
            fields.push(field);
        }
        Ok(Node::Fields(fields))
    }
}
