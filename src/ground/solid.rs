//! One convex piece of ground, and where a moving box first touches it.
//!
//! A box touches a solid when its middle reaches the solid grown by half the box. That grown solid is the inside of at
//! most six straight faces, so every question here is one about a point and some lines.

use super::grid::Area;
use crate::model::geometry::Vec2;

/// How far a box may be inside a solid and count as only touching it, in pixels. It is far more than any rounding
/// error, so a box that slides along one tile cannot catch on the side of the next.
pub const SKIN: f64 = 1e-6;
/// Half the side of the smallest box, and half the thickness of a line. Anything thinner could slip between two tiles.
const LEAST_HALF: f64 = 4.0 * SKIN;
/// The upward part of the normal of the steepest floor, which rises at 50 degrees.
const STEEPEST_FLOOR: f64 = 0.64;

/// An upright box that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its middle.
    pub at: Vec2,
    /// Half its width and height.
    pub half: Vec2,
}

impl Body {
    /// A box of at least the smallest size.
    pub fn new(at: Vec2, half: Vec2) -> Self {
        Self { at, half: Vec2::new(half.x.max(LEAST_HALF), half.y.max(LEAST_HALF)) }
    }

    /// The area that it passes over in moving `by`.
    pub(super) fn swept(self, by: Vec2) -> Area {
        Area::between(self.at, self.at + by).grown(self.half)
    }
}

/// A straight side of a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// It points out of the solid, and has length 1.
    pub normal: Vec2,
    /// The dot product of the normal and any point of the face.
    offset: f64,
}

impl Face {
    /// The face from `a` to `b` that has the solid on its right, as seen on the screen. None if it is level or upright.
    fn slant(a: Vec2, b: Vec2) -> Option<Self> {
        let along = b - a;
        let normal = Vec2::new(along.y, -along.x) * (1.0 / along.length());
        (along.x != 0.0 && along.y != 0.0 && normal.is_finite()).then(|| Self { normal, offset: normal.dot(a) })
    }

    /// How far `at` is outside it. It is negative on the solid's side.
    pub fn gap(self, at: Vec2) -> f64 {
        self.normal.dot(at) - self.offset
    }

    /// Whether a box can stand on it.
    pub fn is_floor(self) -> bool {
        self.normal.y < -STEEPEST_FLOOR
    }

    /// Whether it faces down as much as a floor faces up.
    pub fn is_ceiling(self) -> bool {
        self.normal.y > STEEPEST_FLOOR
    }

    /// `at`, moved onto it: straight up or down for a floor, and otherwise by the shortest way.
    pub fn onto(self, at: Vec2) -> Vec2 {
        let Self { normal, offset } = self;
        if self.is_floor() || normal.x == 0.0 {
            Vec2::new(at.x, (offset - normal.x * at.x) / normal.y)
        } else if normal.y == 0.0 {
            Vec2::new(offset / normal.x, at.y)
        } else {
            at - normal * self.gap(at)
        }
    }
}

/// Where a moving box meets a solid.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The share of the move after which it would be deeper than [`SKIN`]. The hit with the least comes first.
    pub entry: f64,
    /// The face of the grown solid that the box's middle meets.
    pub face: Face,
    /// What it meets.
    pub solid: Solid,
}

/// A rectangle, whose top and bottom may each be cut by a slanted face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Whether it stops only what comes down on it from above.
    pub one_way: bool,
    /// Which of the platforms it is, unless it is part of the map.
    pub(super) platform: Option<u32>,
    area: Area,
    slants: [Option<Face>; 2],
}

impl Solid {
    /// All of `area`.
    pub fn block(area: Area) -> Self {
        Self { one_way: false, platform: None, area, slants: [None; 2] }
    }

    /// The half of `area` under the diagonal that rises to the right.
    pub fn slope_up(area @ Area { low, high }: Area) -> Self {
        Self { slants: [Face::slant(Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)), None], ..Self::block(area) }
    }

    /// The half of `area` under the diagonal that falls to the right.
    pub fn slope_down(area: Area) -> Self {
        Self { slants: [Face::slant(area.low, area.high), None], ..Self::block(area) }
    }

    /// A thin wall or floor from `a` to `b`.
    pub fn line(a: Vec2, b: Vec2) -> Self {
        let thick = |face: Face| Face { offset: face.offset + LEAST_HALF, ..face };
        let area = Area::between(a, b).grown(Vec2::new(LEAST_HALF, LEAST_HALF));
        Self { slants: [Face::slant(a, b).map(thick), Face::slant(b, a).map(thick)], ..Self::block(area) }
    }

    /// The inside of any outline, as upright slices from one corner's `x` to the next. The time that it takes grows
    /// with the square of the number of points.
    pub fn polygon(points: &[Vec2]) -> Vec<Self> {
        let mut cuts: Vec<f64> = points.iter().map(|point| point.x).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        let sides = || points.iter().zip(points.iter().cycle().skip(1));
        let mut pieces = Vec::new();
        for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
            let mut crossings: Vec<[Vec2; 2]> = sides()
                .filter(|(a, b)| a.x.min(b.x) <= left && right <= a.x.max(b.x))
                .map(|(a, b)| [left, right].map(|x| Vec2::new(x, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))))
                .collect();
            crossings.sort_by(|a, b| (a[0].y + a[1].y).total_cmp(&(b[0].y + b[1].y)));
            pieces.extend(crossings.as_chunks().0.iter().map(|[top, bottom]| {
                let low = Vec2::new(left, top[0].y.min(top[1].y));
                let high = Vec2::new(right, bottom[0].y.max(bottom[1].y));
                let slants = [Face::slant(top[0], top[1]), Face::slant(bottom[1], bottom[0])];
                Self { slants, ..Self::block(Area { low, high }) }
            }));
        }
        pieces
    }

    /// This solid, moved `by`.
    pub fn moved(self, by: Vec2) -> Self {
        let moved = |face: Face| Face { offset: face.offset + face.normal.dot(by), ..face };
        let area = Area { low: self.area.low + by, high: self.area.high + by };
        Self { area, slants: self.slants.map(|slant| slant.map(moved)), ..self }
    }

    /// This solid, one-way or not.
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// The rectangle round it.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Its faces, once it is grown by `half` a box. Those that are likeliest to be floors come first, and win ties.
    #[inline]
    pub(super) fn faces(&self, half: Vec2) -> impl Iterator<Item = Face> {
        let Area { low, high } = self.area.grown(half);
        let side = |x, y, offset| Some(Face { normal: Vec2::new(x, y), offset });
        let grown = |Face { normal, offset }| Face {
            normal,
            offset: offset + normal.x.abs() * half.x + normal.y.abs() * half.y,
        };
        let (upper, lower) = (self.slants[0].map(grown), self.slants[1].map(grown));
        [side(0.0, -1.0, -low.y), upper, side(0.0, 1.0, high.y), lower, side(-1.0, 0.0, -low.x), side(1.0, 0.0, high.x)]
            .into_iter()
            .flatten()
    }

    /// Whether `body` is inside it by more than rounding explains. Nothing is ever inside a one-way solid.
    #[inline]
    pub(super) fn holds(&self, body: Body) -> bool {
        !self.one_way && self.faces(body.half).all(|face| face.gap(body.at) < -SKIN / 2.0)
    }

    /// Where `body` would meet it in moving `by`. A body that starts inside it does not meet it.
    #[inline]
    pub(super) fn hit(&self, body: Body, by: Vec2) -> Option<Hit> {
        let (mut entry, mut exit, mut entered) = (f64::NEG_INFINITY, 1.0f64, None);
        for face in self.faces(body.half) {
            let (gap, closing) = (face.gap(body.at) + SKIN, -face.normal.dot(by));
            if gap >= closing.max(0.0) {
                return None;
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            } else if closing > 0.0 && gap / closing > entry {
                (entry, entered) = (gap / closing, Some(face));
            }
        }
        let face = entered.filter(|face| entry < exit && face.gap(body.at) > -2.0 * SKIN)?;
        (!self.one_way || face.is_floor()).then_some(Hit { entry, face, solid: *self })
    }
}
