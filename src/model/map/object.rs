//! What a map's author has placed by hand.

use std::f64::consts::TAU;

use super::{Look, Place, Properties};
use crate::model::data::Data;
use crate::model::geometry::Vec2;

/// The corners of the polygon that stands for an ellipse.
const ROUND_CORNERS: u8 = 16;

/// A Tiled object, or an LDtk entity.
#[derive(Debug)]
pub struct Object {
    /// Tiled's number for it, or LDtk's `iid`.
    pub id: Data,
    /// Empty if it has none.
    pub class: String,
    /// Empty if it has none.
    pub name: String,
    /// Such as `rectangle` or `polyline`.
    pub shape: &'static str,
    /// Its middle.
    pub position: Vec2,
    /// Before it is turned.
    pub size: Vec2,
    /// How far it is turned clockwise.
    pub angle: f64,
    /// The corners of a polygon, or the places on a path.
    pub points: Vec<Vec2>,
    /// What the editor shows for it, with places from its middle.
    pub looks: Vec<(Look, Place)>,
    /// The number of that tile in Tiled with its flips, or zero.
    pub tile: u32,
    /// Its own fields, after those of its tile and its template. Of two with one name, the later counts.
    pub properties: Properties,
}

/// A collision shape.
#[derive(Debug)]
pub struct Outline {
    /// Its corners.
    pub points: Vec<Vec2>,
    /// Whether it is a polygon, and not only lines.
    pub is_closed: bool,
}

impl Outline {
    /// The same shape with each point moved.
    pub fn mapped(&self, moved: impl Fn(Vec2) -> Vec2) -> Self {
        Self { points: self.points.iter().copied().map(moved).collect(), is_closed: self.is_closed }
    }
}

impl Object {
    /// Where its box lies, flipped and turned.
    pub fn place(&self) -> Place {
        let upright = Place::upright(self.position - self.size * 0.5, self.size).flipped(self.tile);
        if self.angle == 0.0 { upright } else { upright.turned(self.position, Vec2::from_angle(self.angle)) }
    }

    /// Its shape, unless it is a point.
    pub fn outline(&self) -> Option<Outline> {
        let (place, shortest) = (self.place(), self.size.x.min(self.size.y));
        // Each quarter of the ellipse with these radii, as shares of the box, lies in its own corner of the box.
        let rounded = |radii: Vec2| {
            let corner = |index: u8| {
                let Vec2 { x, y } = Vec2::from_angle((f64::from(index) + 0.5) * TAU / f64::from(ROUND_CORNERS));
                let reach = libm::cos(0.5 * TAU / f64::from(ROUND_CORNERS));
                let share = |along: f64, radius: f64| 0.5 + (0.5 - radius).copysign(along) + along / reach * radius;
                place.point(Vec2::new(share(x, radii.x), share(y, radii.y)))
            };
            (0..ROUND_CORNERS).map(corner).collect()
        };
        let points = match self.shape {
            "polygon" | "polyline" => self.points.clone(),
            _ if shortest <= 0.0 => return None,
            "ellipse" => rounded(Vec2::new(0.5, 0.5)),
            "capsule" => rounded(Vec2::new(shortest / self.size.x, shortest / self.size.y) * 0.5),
            _ => place.corners().into(),
        };
        Some(Outline { points, is_closed: self.shape != "polyline" })
    }
}
