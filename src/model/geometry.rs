//! Vectors, and the space that they live in.

use std::ops::{Add, Mul, Sub};

/// A position or a direction, in pixels with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Vec2 {
    /// A vector from its parts.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle`. `libm` gives the same bits on every processor.
    pub fn from_angle(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Turned by the angle of `turn`, and scaled by its length.
    pub fn turned(self, turn: Self) -> Self {
        Self::new(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    /// Whether neither part is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// Its centre.
    pub at: Vec2,
    /// Never negative.
    pub radius: f64,
}

/// The room that a flyer takes up: a circle, or an upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Collider {
    /// The circle itself, or one round the box with the same centre.
    pub circle: Circle,
    /// Half the width and height, if it is a box.
    pub half_box: Option<Vec2>,
}

impl Collider {
    /// A box centred on `at`, whose sides are not negative.
    pub fn boxed(at: Vec2, size: Vec2) -> Self {
        // The circle is a little large, so that rounding never leaves a corner outside it.
        let radius = libm::hypot(size.x / 2.0, size.y / 2.0) * (1.0 + 1e-9);
        Self { circle: Circle { at, radius }, half_box: Some(size * 0.5) }
    }

    /// The same, inside the edges where space wraps.
    #[inline]
    pub fn wrapped(self, space: &Space) -> Self {
        Self { circle: Circle { at: space.wrapped(self.circle.at), ..self.circle }, ..self }
    }
}

impl From<Circle> for Collider {
    #[inline]
    fn from(circle: Circle) -> Self {
        Self { circle, half_box: None }
    }
}

/// The size of a game, and whether its edges meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// In pixels.
    pub width: f64,
    /// In pixels.
    pub height: f64,
    /// Whether leaving by one edge enters by the opposite one.
    pub wrap: bool,
}

impl Space {
    /// The same place, inside the edges where space wraps.
    #[inline]
    pub fn wrapped(&self, at: Vec2) -> Vec2 {
        let inside = |value: f64, size: f64| {
            if !self.wrap || (0.0..size).contains(&value) {
                return value;
            }
            // A tiny negative value rounds up to `size` itself.
            let value = value.rem_euclid(size);
            if value >= size { 0.0 } else { value }
        };
        Vec2::new(inside(at.x, self.width), inside(at.y, self.height))
    }

    /// The short way from one place to another.
    #[inline]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let short = |gap: f64, size: f64| {
            if !self.wrap || gap.abs() <= size / 2.0 {
                return gap;
            }
            let gap = if gap.abs() < size { gap } else { gap % size };
            if gap.abs() <= size / 2.0 { gap } else { gap - size.copysign(gap) }
        };
        Vec2::new(short(to.x - from.x, self.width), short(to.y - from.y, self.height))
    }

    /// Whether the gap between two circles, both [`Space::wrapped`], is at most `gap`. It has no branch to mispredict.
    #[inline]
    pub fn within(&self, a: Circle, b: Circle, gap: f64) -> bool {
        let short = |straight: f64, size: f64| {
            let round = if self.wrap { size } else { f64::INFINITY } - straight;
            if round < straight { round } else { straight }
        };
        let (x, y) = (short((b.at.x - a.at.x).abs(), self.width), short((b.at.y - a.at.y).abs(), self.height));
        let reach = a.radius + b.radius + gap;
        (reach >= 0.0) & (x * x + y * y <= reach * reach)
    }

    /// The same for two colliders, both [wrapped](Collider::wrapped). A negative gap is the depth of an overlap.
    pub fn colliders_within(&self, a: Collider, b: Collider, gap: f64) -> bool {
        let circles_within = self.within(a.circle, b.circle, gap);
        if !circles_within || a.half_box.or(b.half_box).is_none() {
            return circles_within;
        }
        // A box has no radius, and a circle is a box of no size with one.
        let radius = |collider: Collider| if collider.half_box.is_some() { 0.0 } else { collider.circle.radius };
        let halves = a.half_box.unwrap_or_default() + b.half_box.unwrap_or_default();
        let offset = self.offset(a.circle.at, b.circle.at);
        let apart = Vec2::new(offset.x.abs(), offset.y.abs()) - halves;
        let distance = if apart.x > 0.0 && apart.y > 0.0 { apart.length() } else { apart.x.max(apart.y) };
        distance <= radius(a) + radius(b) + gap
    }
}
