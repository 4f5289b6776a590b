//! How the methods of a map draw on `screen`.

use std::sync::Arc;

use super::{FAR, ScreenCall};
use crate::api::args::Args;
use crate::model::camera::Camera;
use crate::model::color::Color;
use crate::model::display::Figure;
use crate::model::geometry::Vec2;
use crate::model::map::{Block, LayerView, Picture, Place};
use crate::script::vm::Refusal;

/// The `screen` that a map has been passed.
pub struct MapScreen<'a>(ScreenCall<'a>);

impl<'a> MapScreen<'a> {
    /// The argument at `index`, which must be the screen.
    pub fn argument(args: Args<'a>, index: usize) -> Result<Self, String> {
        let is_screen = args.get(index).as_table().is_some_and(|screen| args.call.holds(args.host().screen, screen));
        let screen = is_screen.then(|| Self(ScreenCall { drawing: &args.host().drawing, args }));
        screen.ok_or_else(|| args.wrong(index, "the first argument", "the screen that draw is passed"))
    }

    /// The camera of the `draw` that is running.
    pub fn camera(&self) -> Camera {
        self.0.drawing.camera.get()
    }

    /// Draws a layer, which its parallax has moved by `shift`.
    pub fn layer(&self, view: LayerView, shift: Vec2) -> Result<(), Refusal> {
        if !is_near(view.origin) {
            return Ok(());
        }
        // The list keeps a copy of the changes.
        self.0.args.call.pay((size_of::<Block>() * view.changes.len() / 16) as i64)?;
        let color = view.layer().color;
        // The layer scrolls by whole pixels at its own pace, as if it had a camera of its own.
        let focus = self.camera().focus();
        self.0.drawing.set_focus(focus.map(|focus| focus - self.camera().direction_to_view(shift)));
        let pushed = self.push(Figure::MapLayer(Arc::new(view)), color);
        self.0.drawing.set_focus(focus);
        pushed
    }

    /// Draws a picture that lies at `place` in the world.
    pub fn picture(&self, picture: &Picture, Place { corner, across, down }: Place) -> Result<(), Refusal> {
        let camera = self.camera();
        let [across, down] = [across, down].map(|edge| camera.direction_to_view(edge));
        let place = Place { corner: camera.to_view(corner), across, down };
        if place.corners().into_iter().all(is_near) { self.push(picture.figure(place), picture.color) } else { Ok(()) }
    }

    fn push(&self, figure: Figure, color: Color) -> Result<(), Refusal> {
        let color = color.faded(1.0 - self.0.drawing.faded.get());
        self.0.push(&mut *self.0.list(0)?, figure, color).map(drop)
    }
}

/// Whether a place is near enough to the view for the display list to hold it.
fn is_near(at: Vec2) -> bool {
    at.x.abs() < FAR && at.y.abs() < FAR
}
