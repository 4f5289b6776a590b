//! Reads arguments, and says which was wrong, what was expected and what came.

use std::borrow::Cow;

use super::Host;
use crate::model::geometry::{Circle, Collider, Vec2};
use crate::model::text::shortened;
use crate::script::vm::{Answer, Call, FieldName, Fields, IntoValue, Table, Value};

/// One call of the API's function that messages call `function`. Arguments count from 1.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub call: &'a Call,
    pub function: &'static str,
}

impl<'a> Args<'a> {
    #[inline]
    pub fn host(self) -> &'a Host {
        self.call.lent()
    }

    #[inline]
    pub fn get(self, index: usize) -> Value<'a> {
        self.call.argument(index)
    }

    #[inline]
    pub fn reply(self, value: impl IntoValue<'a>) -> Answer<'a> {
        self.call.reply(value)
    }

    #[cold]
    pub fn wrong(self, index: usize, name: &str, expected: &str) -> String {
        self.wrong_value(self.get(index), name, expected)
    }

    /// The message for a `value` that is not what was `expected`, such as a field of an argument.
    #[cold]
    pub fn wrong_value(self, value: Value, name: &str, expected: &str) -> String {
        let got = match (value.as_number(), value.as_vector()) {
            (Some(number), _) => format!("the number {}", figure(number)),
            (_, Some(vector)) => describe(vector),
            _ => {
                let name = value.as_table().and_then(|table| table.metatable()?.get("__name").as_text());
                let name = name.filter(|_| !self.call.rules().ignores_metatables);
                name.map_or(value.type_name().into(), |name| shortened(&name, 60))
            }
        };
        format!("{}: {name} should be {expected}, got {got}", self.function)
    }

    #[inline]
    pub fn number(self, index: usize, name: &str) -> Result<f64, String> {
        self.get(index).as_number().ok_or_else(|| self.wrong(index, name, "a number"))
    }

    #[inline]
    pub fn finite(self, index: usize, name: &str) -> Result<f64, String> {
        let finite = self.get(index).as_number().filter(|number| number.is_finite());
        finite.ok_or_else(|| self.wrong(index, name, "a finite number"))
    }

    #[inline]
    pub fn finite_or(self, index: usize, name: &str, default: f64) -> Result<f64, String> {
        if self.get(index).is_nil() { Ok(default) } else { self.finite(index, name) }
    }

    #[inline]
    pub fn vector(self, index: usize, name: &str) -> Result<Vec2, String> {
        self.get(index).as_vector().ok_or_else(|| self.wrong(index, name, "a vector such as vec(1, 2)"))
    }

    #[inline]
    pub fn place(self, index: usize, name: &str) -> Result<Vec2, String> {
        Some(self.vector(index, name)?).filter(|at| at.is_finite()).ok_or_else(|| self.wrong(index, name, "finite"))
    }

    #[inline]
    pub fn text(self, index: usize, name: &str) -> Result<Cow<'a, str>, String> {
        self.get(index).as_text().ok_or_else(|| self.wrong(index, name, "a string"))
    }

    #[inline]
    pub fn flyer(self, index: usize, name: &str) -> Result<Table<'a>, String> {
        self.get(index).as_table().ok_or_else(|| self.wrong(index, name, "a flyer"))
    }

    #[inline]
    pub fn not_negative(self, index: usize, name: &str) -> Result<f64, String> {
        let number = self.get(index).as_number().filter(|number| (0.0..f64::INFINITY).contains(number));
        number.ok_or_else(|| self.wrong(index, name, "a finite number that is not negative"))
    }

    /// Warns of a likely mistake, once for this function and `subject`.
    #[cold]
    pub fn warn(self, subject: &str, message: impl FnOnce() -> String) {
        let warning = self.host().remark_once(self.call, format!("{} {subject}", self.function), message);
        self.host().output.borrow_mut().warnings.extend(warning);
    }

    /// Fails with `message`, unless the rules forgive a wrong argument, which the caller then leaves out.
    #[cold]
    pub fn refuse(self, subject: &str, message: String) -> Result<(), String> {
        if !self.call.rules().forgives_arguments {
            return Err(message);
        }
        self.warn(subject, || message + "; it is ignored");
        Ok(())
    }

    /// The string in which a shape is packed.
    #[inline]
    pub fn packed(self, index: usize) -> Option<&'a [u8]> {
        self.get(index).as_table()?.first().as_bytes()
    }

    /// The first argument of a library function that is not a method, which a colon would displace.
    pub fn name(self, name: &str) -> Result<Cow<'a, str>, String> {
        if self.get(1).as_table().is_some() && self.get(2).as_bytes().is_some() {
            return Err(format!("call {}(...) with a dot, not a colon", self.function));
        }
        self.text(1, name)
    }
}

fn figure(number: f64) -> String {
    if number.abs() < 1e15 { number.to_string() } else { format!("{number:e}") }
}

pub fn describe(vector: Vec2) -> String {
    format!("vec({}, {})", figure(vector.x), figure(vector.y))
}

/// What is wrong with a field of a flyer that the host reads.
#[derive(Debug, thiserror::Error)]
#[error("{field} {fault}")]
pub struct FieldError {
    /// Its name.
    pub field: &'static str,
    /// The rest of a sentence about it.
    pub fault: String,
}

/// A flyer's `position` or `velocity`, or what is wrong with it.
#[inline]
pub fn vector_of(flyer: Fields, name: FieldName, field: &'static str) -> Result<Option<Vec2>, FieldError> {
    let fault = match flyer.vector(name) {
        Ok(Some(vector)) if !vector.is_finite() => format!("is {}, which is not finite", describe(vector)),
        Ok(vector) => return Ok(vector),
        Err(sort) => format!("is a {sort}, not a vector"),
    };
    Err(FieldError { field, fault })
}

/// The circle of a flyer whose position and radius are sound. It is quicker than [`collider_of`], as it words no error.
#[inline(always)]
pub fn circle_of(flyer: Fields) -> Option<Circle> {
    let at = flyer.vector(FieldName::Position).ok()?.filter(|at| at.is_finite())?;
    Some(Circle { at, radius: sound_radius(flyer)? })
}

/// A flyer's radius, unless something is wrong with it.
#[inline(always)]
pub fn sound_radius(flyer: Fields) -> Option<f64> {
    Some(flyer.number(FieldName::Radius).ok()?.unwrap_or(0.0)).filter(|radius| (0.0..f64::INFINITY).contains(radius))
}

/// The room that a flyer takes up if it has a position, or what is wrong with it. Unless there may be `boxes`, it is a circle.
#[inline]
pub fn collider_of(flyer: Fields, boxes: bool) -> Result<Option<Collider>, FieldError> {
    let Some(at) = vector_of(flyer, FieldName::Position, "position")? else { return Ok(None) };
    if boxes && let Some(hitbox) = flyer.hitbox() {
        let side = |name| hitbox.number(name).ok()?.filter(|side| (0.0..f64::INFINITY).contains(side));
        return match (side(FieldName::Width), side(FieldName::Height)) {
            (Some(width), Some(height)) => Ok(Some(Collider::boxed(at, Vec2::new(width, height)))),
            _ => Err(FieldError {
                field: "hitbox",
                fault: "should have a width and a height that are finite and not negative".into(),
            }),
        };
    }
    Ok(Some(Circle { at, radius: radius_of(flyer)? }.into()))
}

/// A flyer's radius, or what is wrong with it.
#[inline]
fn radius_of(flyer: Fields) -> Result<f64, FieldError> {
    let fault = match flyer.number(FieldName::Radius).map(|radius| radius.unwrap_or(0.0)) {
        Ok(radius) if radius >= 0.0 && radius.is_finite() => return Ok(radius),
        Ok(radius) => format!("is {radius}, but should be finite and not negative"),
        Err(sort) => format!("is a {sort}, not a number"),
    };
    Err(FieldError { field: "radius", fault })
}
