//! Where a straight line first meets a solid.

use super::slide::longer_part;
use super::solid::{Body, Hit, SKIN};
use super::surroundings::Surroundings;
use crate::model::geometry::Vec2;

/// How far to each side of a ray its two lines run.
const ASIDE: f64 = 16.0 * SKIN;

/// Where a ray ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The point of the surface.
    pub at: Vec2,
    /// It points out of the surface, and has length 1. It is zero if the ray starts inside a solid.
    pub normal: Vec2,
    /// The platform that it meets, unless it meets the map.
    pub platform: Option<usize>,
}

/// Where the line between two points first meets a solid.
///
/// One line could pass between two tiles that touch. So two are followed, one just to each side, and the ray ends where
/// the second of them is stopped. A ray that only runs along a surface is thus clear.
pub fn cast_ray(around: &mut Surroundings, from: Vec2, to: Vec2) -> Option<RayHit> {
    let line = to - from;
    let aside = Some(Vec2::new(-line.y, line.x) * (ASIDE / longer_part(line))).filter(|aside| aside.is_finite());
    let aside = aside.unwrap_or(Vec2::new(ASIDE, ASIDE));
    let mut follow = |start: Vec2| {
        if let Some(solid) = around.holder(point(start)) {
            return Some((-1.0, Vec2::default(), solid));
        }
        let Hit { face, solid, .. } = first_on_line(around, start, start + line)?;
        Some(((face.gap(from) / -face.normal.dot(line)).clamp(0.0, 1.0), face.normal, solid))
    };
    let (left, right) = (follow(from - aside)?, follow(from + aside)?);
    let (share, normal, solid) = if left.0 >= right.0 { left } else { right };
    let platform = solid.platform.map(|number| number as usize);
    Some(RayHit { at: if share > 0.0 { from + line * share } else { from }, normal, platform })
}

/// The first solid that a point meets on its way from one place to another.
pub(super) fn first_on_line(around: &mut Surroundings, from: Vec2, to: Vec2) -> Option<Hit> {
    let (line, mut done) = (to - from, 0.0);
    while done < 1.0 && line.is_finite() && !around.is_spent() {
        let start = point(from + line * done);
        // From very far away a stride may be too small a share of the line to count.
        let share = (around.stride(start) / longer_part(line)).min(1.0 - done);
        if let Some(hit) = around.first_hit(start, line * share) {
            return Some(hit);
        }
        done = (done + share).max(f64::next_up(done));
    }
    None
}

fn point(at: Vec2) -> Body {
    Body { at, half: Vec2::default() }
}
