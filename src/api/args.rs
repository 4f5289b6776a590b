//! Reads arguments, and says which was wrong, what was expected and what came.

use std::borrow::Cow;

use mlua::Value;

use crate::model::geometry::{Circle, Vec2};
use crate::script::{Fields, Key, Stack, type_name};

/// The arguments of a native called `function`.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub stack: &'a Stack,
    pub function: &'static str,
}

impl<'a> Args<'a> {
    #[inline]
    pub fn of(stack: &'a Stack, function: &'static str) -> Self {
        Self { stack, function }
    }

    #[cold]
    pub fn wrong(&self, index: i32, name: &str, expected: &str) -> String {
        let got = match (self.stack.number(index), self.stack.vector(index)) {
            (Some(number), _) => format!("the number {}", figure(number)),
            (_, Some(vector)) => describe(vector),
            _ => self.stack.type_name(index).to_owned(),
        };
        format!("{}: {name} should be {expected}, got {got}", self.function)
    }

    #[inline]
    pub fn number(&self, index: i32, name: &str) -> Result<f64, String> {
        self.stack.number(index).ok_or_else(|| self.wrong(index, name, "a number"))
    }

    #[inline]
    pub fn finite(&self, index: i32, name: &str) -> Result<f64, String> {
        self.stack
            .number(index)
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.wrong(index, name, "a finite number"))
    }

    #[inline]
    pub fn finite_or(&self, index: i32, name: &str, default: f64) -> Result<f64, String> {
        if self.stack.is_nil(index) { Ok(default) } else { self.finite(index, name) }
    }

    #[inline]
    pub fn vector(&self, index: i32, name: &str) -> Result<Vec2, String> {
        self.stack.vector(index).ok_or_else(|| self.wrong(index, name, "a vector such as vec(1, 2)"))
    }

    #[inline]
    pub fn place(&self, index: i32, name: &str) -> Result<Vec2, String> {
        Some(self.vector(index, name)?).filter(|at| at.is_finite()).ok_or_else(|| self.wrong(index, name, "finite"))
    }

    #[inline]
    pub fn text(&self, index: i32, name: &str) -> Result<Cow<'a, str>, String> {
        self.stack.bytes(index).map(String::from_utf8_lossy).ok_or_else(|| self.wrong(index, name, "a string"))
    }

    #[inline]
    pub fn flyer(&self, index: i32, name: &str) -> Result<Fields<'a>, String> {
        self.stack.table(index).ok_or_else(|| self.wrong(index, name, "a flyer"))
    }

    /// The first argument of a library function that is not a method, which a colon would displace.
    pub fn name(&self, name: &str) -> Result<Cow<'a, str>, String> {
        if self.stack.is_table(1) && self.stack.bytes(2).is_some() {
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

/// An argument of a function that goes through mlua, which should be a string.
pub fn text(value: &Value, function: &str, name: &str) -> Result<String, String> {
    let wrong = || format!("{function}: {name} should be a string, got {}", type_name(value));
    value.as_string().map(|text| text.to_string_lossy()).ok_or_else(wrong)
}

/// A flyer's `position` or `velocity`, or what is wrong with it.
#[inline]
pub fn vector_of(flyer: Fields, key: Key, name: &str) -> Result<Option<Vec2>, String> {
    match flyer.vector(key) {
        Ok(Some(vector)) if !vector.is_finite() => Err(format!("{name} is {}, which is not finite", describe(vector))),
        Ok(vector) => Ok(vector),
        Err(sort) => Err(format!("{name} is a {sort}, not a vector")),
    }
}

/// A flyer's circle if it has a position, or what is wrong with it.
#[inline]
pub fn circle_of(flyer: Fields) -> Result<Option<Circle>, String> {
    let Some(at) = vector_of(flyer, Key::Position, "position")? else { return Ok(None) };
    match flyer.number(Key::Radius).map(|radius| radius.unwrap_or(0.0)) {
        Ok(radius) if radius >= 0.0 && radius.is_finite() => Ok(Some(Circle { at, radius })),
        Ok(radius) => Err(format!("radius is {radius}, but should be finite and not negative")),
        Err(sort) => Err(format!("radius is a {sort}, not a number")),
    }
}
