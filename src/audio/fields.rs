//! Reads checked values from the TOML of a recipe or a song, remembering where each mistake is.

use std::ops::RangeInclusive;

use toml_edit::{Document, Item, TableLike, Value};

use crate::model::error::ScriptError;
use crate::model::text::{decode, quoted, shortened, unknown};

/// Bytes in one recipe or song.
const SIZE: usize = 64 << 10;

/// What `parse` makes of the top table and the text of the file that messages call `label`.
pub fn read<T>(
    label: &str,
    bytes: &[u8],
    parse: impl FnOnce(&dyn TableLike, &str) -> Result<T, Mistake>,
) -> Result<T, Box<ScriptError>> {
    let in_file = |message| Box::new(ScriptError::in_file(label, message));
    if bytes.len() > SIZE {
        return Err(in_file(format!("a recipe or a song may be at most {} KB", SIZE >> 10)));
    }
    // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
    let text = decode(bytes).replace('\u{a0}', " ");
    let document = Document::parse(text.as_str())
        .map_err(|error| Mistake { at: error.span().map(|span| span.start), message: error.message().into() });
    document.and_then(|document| parse(document.as_table(), &text)).map_err(|mistake| {
        let mut error = in_file(mistake.message);
        if let Some(at) = mistake.at {
            let before = text.trim_end().bytes().take(at).filter(|byte| *byte == b'\n').count();
            error.line = Some(before as u32 + 1);
            error.source = text.lines().nth(before).map(|line| shortened(line.trim(), 200));
        }
        error
    })
}

/// What is wrong with a recipe or a song.
pub struct Mistake {
    /// The byte where it is, when it is in one place.
    pub at: Option<usize>,
    /// The cause.
    pub message: String,
}

/// A mistake in the file as a whole.
impl From<String> for Mistake {
    fn from(message: String) -> Self {
        Self { at: None, message }
    }
}

impl Mistake {
    /// A mistake in `part`.
    pub fn at(part: &Item, message: impl Into<String>) -> Self {
        Self { at: part.span().map(|span| span.start), message: message.into() }
    }

    /// The field `name` holds `value` rather than what is `wanted`.
    pub fn wanted(name: &str, wanted: &str, value: &Item) -> Self {
        let found = match value {
            Item::Value(Value::String(text)) => quoted(text.value()),
            Item::Value(Value::Boolean(truth)) => truth.value().to_string(),
            _ if value.is_table_like() => "a table".into(),
            _ if let Some(list) = as_list(value) => format!("a list of {}", list.len()),
            other => {
                as_number(other).map_or_else(|| format!("a {}", other.type_name()), |number| format!("{number:?}"))
            }
        };
        Self::at(value, format!("{name} must be {wanted}, not {}", found.trim_end_matches(".0")))
    }
}

/// A table that holds only known fields.
pub struct Fields<'a>(&'a dyn TableLike);

impl<'a> Fields<'a> {
    /// Refuses any field but the `known`.
    pub fn of(table: &'a dyn TableLike, known: &[&str]) -> Result<Self, Mistake> {
        match table.iter().find(|(name, _)| !known.contains(name)) {
            Some((name, _)) => Err(Mistake {
                at: table.key(name).and_then(|key| key.span()).map(|span| span.start),
                message: unknown("field", name, known.iter().copied()),
            }),
            None => Ok(Self(table)),
        }
    }

    /// The field `name`, unchecked.
    pub fn get(&self, name: &str) -> Option<&'a Item> {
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
        read: impl Fn(&Item) -> Result<T, Mistake>,
    ) -> Result<Option<Vec<T>>, Mistake> {
        let items = |value: &Item| match as_list(value) {
            None => Ok(vec![read(value)?]),
            Some(list) if (1..=most).contains(&list.len()) => list.iter().map(&read).collect(),
            Some(_) => Err(Mistake::wanted(name, &format!("a list of 1 to {most}"), value)),
        };
        self.get(name).map(items).transpose()
    }
}

/// `value`, a number within `range`.
pub fn number(name: &str, value: &Item, range: &RangeInclusive<f64>) -> Result<f64, Mistake> {
    // A limit that was worked out, such as 0.3 - 0.1, must not refuse the number that it rounds to.
    let near = range.start() - 1e-9..=range.end() + 1e-9;
    let shown = (range.end() * 1e6).round() / 1e6;
    as_number(value)
        .filter(|number| near.contains(number))
        .map(|number| number.min(*range.end()).max(*range.start()))
        .ok_or_else(|| Mistake::wanted(name, &format!("a number from {} to {shown}", range.start()), value))
}

fn as_number(value: &Item) -> Option<f64> {
    value.as_float().or_else(|| Some(value.as_integer()? as f64))
}

/// The items of a list, whether it is written in brackets or as `[[tables]]`.
fn as_list(value: &Item) -> Option<Vec<Item>> {
    match value {
        Item::ArrayOfTables(tables) => Some(tables.iter().cloned().map(Item::Table).collect()),
        _ => Some(value.as_array()?.iter().cloned().map(Item::Value).collect()),
    }
}
