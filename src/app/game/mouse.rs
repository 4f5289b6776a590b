//! What the mouse does to the tools: it presses their buttons, and drags the timeline, numbers and flyers.

use super::GameScreen;
use crate::app::KeyPress;
use crate::app::context::Context;
use crate::app::inspector::Dial;
use crate::app::overlay::{Overlay, Target, TimelineBar};
use crate::app::tools::Tool;
use crate::model::camera::Camera;
use crate::model::display::Point;
use crate::model::geometry::Vec2;
use crate::model::input::Edit;
use crate::raster::View;
use crate::simulation::Question;

/// A click that moves by fewer pixels than this drags nothing.
const CLICK_SLACK: f32 = 4.0;

/// What the mouse's button is holding.
pub enum Drag {
    /// The game's place on the timeline.
    Playhead,
    /// The loop's start or its end.
    LoopEnd(usize),
    /// A value of the flyer `id`, from the pixel `from`.
    Value { id: u64, handle: Handle, from: Point, has_moved: bool },
}

/// A value as it was when it was grasped.
pub enum Handle {
    /// A number in the inspector.
    Number(Dial),
    /// The flyer's position, and the camera that it was seen through.
    Position(Vec2, Camera),
}

impl GameScreen {
    /// Gives a press of the button to whichever tool lies under it, and says whether one did.
    pub(super) fn press_mouse(&mut self, context: &mut Context) -> bool {
        let (Some(window), Some(pixel)) = (context.window, context.pointer) else { return false };
        let mut overlay = Overlay::new(window);
        self.draw(&mut overlay, context);
        let picked = self.inspector.picked.as_ref().map(|picked| picked.id);
        let grasp = |id: Option<u64>, handle| id.map(|id| Drag::Value { id, handle, from: pixel, has_moved: false });
        match overlay.target_at(pixel) {
            Some(Target::Key(name)) => {
                // The console would take the key as typing.
                self.console.open &= name.starts_with('f');
                self.key_down(KeyPress { name, ..KeyPress::default() }, context);
            }
            Some(Target::Track) => self.drag = Some(Drag::Playhead),
            Some(Target::LoopEnd(end)) => self.drag = Some(Drag::LoopEnd(end)),
            Some(Target::Kind(kind)) => self.inspector.click_kind(self.playhead.simulation_mut(), &kind),
            Some(Target::Why(field)) => {
                picked
                    .into_iter()
                    .for_each(|id| self.ask(Question { id, field: field.iter().cloned().collect() }, context));
            }
            Some(Target::Dial(dial)) => self.drag = grasp(picked, Handle::Number(dial)),
            Some(Target::Panel) => {}
            None if self.inspector.open => {
                self.inspector.click(self.playhead.simulation_mut(), window, pixel);
                let spot = self.inspector.picked_spot();
                self.drag =
                    spot.and_then(|spot| grasp(Some(spot.id), Handle::Position(spot.collider.circle.at, spot.camera)));
            }
            None => return false,
        }
        self.drag_to(pixel, context);
        true
    }

    /// Moves whatever the mouse is holding.
    pub(super) fn drag_to(&mut self, pixel: Point, context: &mut Context) {
        let Some(window) = context.window else { return };
        let cycle = TimelineBar::cycle_at(window, pixel, self.scrubber.shown);
        match &mut self.drag {
            None => {}
            Some(Drag::Playhead) if self.repeat.is_some() => self.freeze_at(cycle),
            Some(Drag::Playhead) => self.seek_to(cycle),
            Some(Drag::LoopEnd(end)) => {
                self.repeat.iter_mut().for_each(|repeat| repeat.ends[*end] = cycle);
                self.freeze_at(cycle);
            }
            Some(Drag::Value { from, has_moved: false, .. })
                if (pixel[0] - from[0]).hypot(pixel[1] - from[1]) < CLICK_SLACK => {}
            Some(Drag::Value { id, handle, from, has_moved }) => {
                let line = match handle {
                    Handle::Number(dial) => dial.turned((pixel[0] - from[0]).into()),
                    Handle::Position(at, camera) => {
                        let view = View::fit(self.playhead.simulation().display().size, window);
                        let world = |pixel| view.to_game(pixel).map(f64::from);
                        let [to, from] = [pixel, *from].map(world).map(|[x, y]| camera.to_world(Vec2::new(x, y)));
                        let at = self.playhead.simulation().manifest().space.wrapped(*at + (to - from));
                        format!("self.position = vec({:.1}, {:.1})", at.x, at.y)
                    }
                };
                let edit = Edit { line, flyer: Some(*id) };
                if !std::mem::replace(has_moved, true) {
                    if !self.allows_or_says(Tool::Console, context) || !self.is_editable(context) {
                        return self.drag = None;
                    }
                    self.keep_ghost();
                }
                self.dragged = Some(edit);
            }
        }
    }

    /// Lets go of whatever the mouse is holding.
    pub(super) fn release_mouse(&mut self, context: &mut Context) {
        self.scrubber.held = None;
        if let (Some(Drag::LoopEnd(_)), Some(repeat)) = (self.drag.take(), &self.repeat) {
            self.set_loop(repeat.ends, context);
            self.play_or_freeze();
        }
    }
}
