//! What the mouse can hold: the game's place on the timeline, an end of the loop, a number or a flyer.

use crate::app::inspector::Dial;
use crate::model::camera::Camera;
use crate::model::display::Point;
use crate::model::geometry::Vec2;
use crate::model::input::Edit;
use crate::raster::View;
use crate::simulation::Simulation;

/// A click that moves by fewer pixels than this drags nothing.
const CLICK_SLACK: f32 = 4.0;

/// What the mouse's button is holding.
pub enum Drag {
    /// The game's place on the timeline.
    Playhead,
    /// The loop's start or its end.
    LoopEnd(usize),
    /// A value of a flyer.
    Value(HeldValue),
}

/// A value of the flyer `id`, which was taken hold of at the pixel `from`.
pub struct HeldValue {
    /// Whether it has been moved.
    pub has_moved: bool,
    id: u64,
    handle: Handle,
    from: Point,
}

/// A value as it was when it was taken hold of.
pub enum Handle {
    /// A number in the inspector.
    Number(Dial),
    /// The flyer's position, and the camera that it was seen through.
    Position(Vec2, Camera),
}

impl Drag {
    /// Takes hold of a value of the flyer `id` at the pixel `from`.
    pub fn value(id: u64, handle: Handle, from: Point) -> Self {
        Self::Value(HeldValue { has_moved: false, id, handle, from })
    }
}

impl HeldValue {
    /// The assignment that moves it to `pixel`, unless the mouse has so far only been clicked.
    pub fn moved_to(&self, pixel: Point, window: [u32; 2], simulation: &Simulation) -> Option<Edit> {
        let Self { has_moved, id, handle, from } = self;
        if !has_moved && (pixel[0] - from[0]).hypot(pixel[1] - from[1]) < CLICK_SLACK {
            return None;
        }
        let line = match handle {
            Handle::Number(dial) => dial.turned((pixel[0] - from[0]).into()),
            Handle::Position(at, camera) => {
                let view = View::of(simulation.display(), window);
                let world = |pixel| view.to_game(pixel).map(f64::from);
                let [to, from] = [pixel, *from].map(world).map(|[x, y]| camera.to_world(Vec2::new(x, y)));
                let at = simulation.manifest().space.wrapped(*at + (to - from));
                format!("self.position = vec({:.1}, {:.1})", at.x, at.y)
            }
        };
        Some(Edit { line, flyer: Some(*id) })
    }
}

/// Whether two of the assignments that dragging makes are to the same value.
pub fn have_same_target(one: &Edit, other: &Edit) -> bool {
    one.flyer == other.flyer && one.line.split(" = ").next() == other.line.split(" = ").next()
}
