//! A number in the inspector that can be dragged.

use crate::model::data::Data;
use crate::world::is_name;

/// A field that is a number, or one part of a field that is a vector.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    field: String,
    value: Data,
    /// For a vector, whether it is `y`.
    is_second: bool,
}

impl Dial {
    /// The dials of a field: one for a number, two for a vector, and otherwise none.
    pub fn all_of(field: &str, value: &Data) -> Vec<Self> {
        let count = match value {
            _ if !is_name(field) => 0,
            Data::Integer(_) | Data::Number(_) => 1,
            Data::Vector(_) => 2,
            _ => 0,
        };
        (0..count).map(|index| Self { field: field.into(), value: value.clone(), is_second: index == 1 }).collect()
    }

    /// The line of Lua that sets it, after a drag of so many `pixels` to the right. An integer stays one.
    pub fn turned(&self, pixels: f64) -> String {
        // A hundred pixels move it by the value of its leading digit's place.
        let moved = |value: f64, size: f64| {
            let power = if size == 0.0 { 1.0 } else { size.abs().log10().floor().max(-6.0) } - 2.0;
            format!("{:.*}", (-power).max(1.0) as usize, value + pixels.round() * 10f64.powf(power))
        };
        let value = match self.value {
            Data::Integer(value) => {
                let step = 10f64.powf((value as f64).abs().log10().floor().max(1.0) - 2.0);
                value.saturating_add((pixels * step).round() as i64).to_string()
            }
            Data::Vector(at) if self.is_second => format!("vec({:?}, {})", at.x, moved(at.y, at.length())),
            Data::Vector(at) => format!("vec({}, {:?})", moved(at.x, at.length()), at.y),
            Data::Number(value) => moved(value, value),
            _ => unreachable!("only numbers and vectors have dials"),
        };
        format!("self.{} = {value}", self.field)
    }
}
