//! Reads checked values from TOML tables, remembering where each mistake is.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::text::{quoted, unknown};

/// A value and its place in the text.
pub type Value<'a> = Spanned<DeValue<'a>>;

/// What is wrong with a recipe.
pub struct Mistake {
    /// The byte where it is, when it is in one place.
    pub at: Option<usize>,
    /// The cause.
    pub message: String,
}

impl Mistake {
    /// A mistake in `part`.
    pub fn at<T>(part: &Spanned<T>, message: impl Into<String>) -> Self {
        Self { at: Some(part.span().start), message: message.into() }
    }

    /// The field `name` holds `value` rather than what is `wanted`.
    pub fn wanted(name: &str, wanted: &str, value: &Value) -> Self {
        let found = match value.get_ref() {
            DeValue::String(text) => quoted(text),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Array(list) => format!("a list of {}", list.len()),
            other => as_number(other).map_or_else(|| format!("a {}", other.type_str()), |number| format!("{number:?}")),
        };
        Self::at(value, format!("{name} must be {wanted}, not {}", found.trim_end_matches(".0")))
    }
}

/// A table that holds only known fields.
pub struct Fields<'a>(&'a DeTable<'a>);

impl<'a> Fields<'a> {
    /// Refuses any field but the `known`.
    pub fn of(table: &'a DeTable<'a>, known: &[&str]) -> Result<Self, Mistake> {
        match table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())).min_by_key(|key| key.span().start) {
            Some(key) => Err(Mistake::at(key, unknown("field", key.get_ref(), known.iter().copied()))),
            None => Ok(Self(table)),
        }
    }

    /// The field `name`, unchecked.
    pub fn get(&self, name: &str) -> Option<&'a Value<'a>> {
        self.0.get(name)
    }

    /// The field `name`, a number within `range`.
    pub fn number(&self, name: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, Mistake> {
        self.get(name).map(|value| number(name, value, &range)).transpose()
    }

    /// The field `name`, one item or a list of up to `most`, each given to `read`.
    pub fn list<T>(
        &self,
        name: &str,
        most: usize,
        read: impl Fn(&'a Value<'a>) -> Result<T, Mistake>,
    ) -> Result<Option<Vec<T>>, Mistake> {
        let items = |value: &'a Value<'a>| match value.get_ref().as_array() {
            None => Ok(vec![read(value)?]),
            Some(list) if (1..=most).contains(&list.len()) => list.iter().map(&read).collect(),
            Some(_) => Err(Mistake::wanted(name, &format!("a list of 1 to {most}"), value)),
        };
        self.get(name).map(items).transpose()
    }
}

/// `value`, a number within `range`.
pub fn number(name: &str, value: &Value, range: &RangeInclusive<f64>) -> Result<f64, Mistake> {
    // A limit that was worked out, such as 0.3 - 0.1, must not refuse the number that it rounds to.
    let near = range.start() - 1e-9..=range.end() + 1e-9;
    let shown = (range.end() * 1e6).round() / 1e6;
    as_number(value.get_ref())
        .filter(|number| near.contains(number))
        .map(|number| number.min(*range.end()).max(*range.start()))
        .ok_or_else(|| Mistake::wanted(name, &format!("a number from {} to {shown}", range.start()), value))
}

fn as_number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    }
}
