//! Upright rectangles.

use super::geometry::Vec2;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub low: Vec2,
    /// Its bottom right corner.
    pub high: Vec2,
}

impl Area {
    /// The one that reaches `half` to each side of `middle`.
    pub fn around(middle: Vec2, half: Vec2) -> Self {
        Self { low: middle - half, high: middle + half }
    }

    /// The smallest that holds both points.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { low: Vec2::new(a.x.min(b.x), a.y.min(b.y)), high: Vec2::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The smallest that holds all of `points`.
    pub fn holding(points: impl IntoIterator<Item = Vec2>) -> Self {
        let joined =
            |a: Self, b: Self| Self { low: Self::between(a.low, b.low).low, high: Self::between(a.high, b.high).high };
        points.into_iter().map(|at| Self { low: at, high: at }).reduce(joined).unwrap_or_default()
    }

    /// This one, with each side moved outwards by `margin`.
    pub fn grown(self, margin: Vec2) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Its centre.
    pub fn middle(self) -> Vec2 {
        (self.low + self.high) * 0.5
    }

    /// Whether the two share a point.
    pub fn overlaps(self, other: Self) -> bool {
        self.distance(other) <= 0.0
    }

    /// Whether all of `other` is inside it.
    pub fn contains(self, other: Self) -> bool {
        self.low.x <= other.low.x
            && self.low.y <= other.low.y
            && other.high.x <= self.high.x
            && other.high.y <= self.high.y
    }

    /// The larger of the gaps across and down between the two. It is negative if they overlap.
    pub fn distance(self, other: Self) -> f64 {
        let (before, after) = (other.low - self.high, self.low - other.high);
        before.x.max(before.y).max(after.x).max(after.y)
    }
}
