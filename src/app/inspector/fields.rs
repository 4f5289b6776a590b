//! A field's value in a few words.

use crate::model::data::{Data, is_list};

/// More than a row shows, and little enough that a huge table costs nothing.
const ENOUGH: usize = 60;

/// The start of `value`, written much as Lua would.
pub fn describe(value: &Data) -> String {
    let mut text = String::new();
    write(value, &mut text);
    text
}

fn write(value: &Data, text: &mut String) {
    let start = |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(ENOUGH)]).into_owned();
    match value {
        Data::Boolean(value) => *text += &value.to_string(),
        Data::Integer(value) => *text += &value.to_string(),
        Data::Number(value) => *text += &number(*value, 3),
        Data::Text(bytes) => *text += &format!("{:?}", start(bytes)),
        Data::Vector(vector) => *text += &format!("({}, {})", number(vector.x, 1), number(vector.y, 1)),
        Data::Flyer(id) => *text += &format!("#{id}"),
        Data::Table(pairs) => {
            let list = is_list(pairs);
            text.push('{');
            for (index, (key, value)) in pairs.iter().enumerate() {
                if text.len() > ENOUGH {
                    break;
                }
                *text += if index == 0 { "" } else { ", " };
                match key {
                    _ if list => {}
                    Data::Text(name) => *text += &format!("{}=", start(name)),
                    _ => *text += &format!("[{}]=", describe(key)),
                }
                write(value, text);
            }
            text.push('}');
        }
    }
}

/// With a fixed number of decimals, so that a changing value does not jitter.
fn number(value: f64, decimals: usize) -> String {
    if value.abs() < 1e9 { format!("{value:.decimals$}") } else { format!("{value:.2e}") }
}
