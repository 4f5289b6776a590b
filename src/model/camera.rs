//! The mapping between places in the world and places in the view.

use super::geometry::{Space, Vec2};
use super::limits;

/// What a script asks of a camera. The default shows the world as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The place in the world that appears in the middle of the view. None is the middle of space.
    pub at: Option<Vec2>,
    /// Pixels of the view to each pixel of the world. It is above zero.
    pub zoom: f64,
    /// How far the camera is turned clockwise. The world appears turned the other way.
    pub angle: f64,
}

impl Default for Look {
    fn default() -> Self {
        Self { at: None, zoom: 1.0, angle: 0.0 }
    }
}

/// A [`Look`] at a space of a certain size. The default shows the world as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// What is added to a place in the world before it is zoomed and turned.
    shift: Vec2,
    /// The middle of the view, about which places are zoomed and turned.
    middle: Vec2,
    zoom: f64,
    angle: f64,
    /// The world's x axis as the view shows it: a vector `zoom` long.
    axis: Vec2,
}

/// The `axis` of a camera that neither zooms nor turns.
const PLAIN_AXIS: Vec2 = Vec2::new(1.0, 0.0);

impl Default for Camera {
    fn default() -> Self {
        Self { shift: Vec2::default(), middle: Vec2::default(), zoom: 1.0, angle: 0.0, axis: PLAIN_AXIS }
    }
}

impl Camera {
    /// The camera that gives `look`.
    pub fn new(space: Space, look: Look) -> Self {
        if look == Look::default() {
            return Self::default();
        }
        let middle = Vec2::new(space.width, space.height) * 0.5;
        let (zoom, angle) = (look.zoom.clamp(1.0 / limits::ZOOM, limits::ZOOM), look.angle);
        let turn = if angle == 0.0 { PLAIN_AXIS } else { Vec2::from_angle(-angle) };
        Self { shift: middle - look.at.unwrap_or(middle), middle, zoom, angle, axis: turn * zoom }
    }

    /// Pixels of the view to each pixel of the world.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The place that it looks at, zoomed and turned as a direction is. None if it shows the world as it is.
    pub fn focus(&self) -> Option<Vec2> {
        (*self != Self::default()).then(|| self.direction_to_view(self.middle - self.shift))
    }

    /// How far the world appears turned clockwise.
    pub fn apparent_angle(&self) -> f64 {
        0.0 - self.angle
    }

    /// Whether it zooms or turns, and does not only move.
    #[inline]
    pub fn zooms_or_turns(&self) -> bool {
        self.axis != PLAIN_AXIS
    }

    /// Where a place in the world appears.
    #[inline]
    pub fn to_view(self, at: Vec2) -> Vec2 {
        let shifted = at + self.shift;
        if self.zooms_or_turns() { self.middle + (shifted - self.middle).turned(self.axis) } else { shifted }
    }

    /// Where a place in the world appears. Where space wraps, that is the copy nearest to the middle of the view.
    pub fn to_nearest_view(self, space: Space, at: Vec2) -> Vec2 {
        let looked_at = self.middle - self.shift;
        let moves = self != Self::default();
        self.to_view(if space.wrap && moves { looked_at + space.offset(looked_at, at) } else { at })
    }

    /// The place in the world that appears `at` a place in the view.
    pub fn to_world(self, at: Vec2) -> Vec2 {
        if !self.zooms_or_turns() {
            return at - self.shift;
        }
        self.middle + (at - self.middle).turned(Vec2::from_angle(self.angle) * (1.0 / self.zoom)) - self.shift
    }

    /// How a direction in the world appears: zoomed and turned, but not moved.
    #[inline]
    pub fn direction_to_view(&self, direction: Vec2) -> Vec2 {
        if self.zooms_or_turns() { direction.turned(self.axis) } else { direction }
    }
}
