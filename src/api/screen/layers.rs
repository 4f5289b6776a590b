//! The methods of `screen` that light a scene, and that confine, blend and tint what is drawn.

use super::{ScreenCall, narrow, point};
use crate::api::shape;
use crate::model::color::Color;
use crate::model::display::{Blend, Figure};
use crate::model::text::unknown;
use crate::script::vm::{Answer, Reply};

impl<'a> ScreenCall<'a> {
    pub(super) fn clip(self) -> Answer<'a> {
        let args = self.args;
        let clip = match args.get(2).is_nil() && args.get(3).is_nil() {
            true => None,
            false => Some([point(args.place(2, "at")?), point(args.place(3, "the size")?)]),
        };
        self.drawing.change_state(|state| state.clip = clip);
        Ok(Reply::Nothing)
    }

    pub(super) fn blend(self) -> Answer<'a> {
        let named = |name: &str| {
            let found = Blend::ALL.into_iter().find(|blend| blend.name() == name);
            found.ok_or_else(|| unknown("blend mode", name, Blend::ALL.map(Blend::name)))
        };
        let blend = (!self.args.get(2).is_nil()).then(|| named(&self.args.text(2, "the mode")?)).transpose()?;
        self.drawing.change_state(|state| state.blend = blend);
        Ok(Reply::Nothing)
    }

    pub(super) fn tint(self) -> Answer<'a> {
        let (color, amount) = (self.args.color(2)?, self.args.finite_or(3, "the amount", 1.0)?.clamp(0.0, 1.0));
        // As in every other call the colour defaults to white, but with no arguments the tint is lifted.
        let tint = color.or((!self.args.get(3).is_nil()).then_some(Color::WHITE)).map(|color| color.faded(amount));
        self.drawing.change_state(|state| state.tint = tint.filter(|tint| tint.0[3] > 0));
        Ok(Reply::Nothing)
    }

    pub(super) fn light(self) -> Answer<'a> {
        let (args, camera) = (self.args, self.drawing.camera.get());
        let at = camera.to_view(args.place(2, "at")?);
        let (radius, color) = (narrow(args.not_negative(3, "the radius")? * camera.zoom()), self.color(4)?);
        let wrong = || args.wrong(5, "the last argument", "made by shape");
        let outline = (!args.get(5).is_nil()).then(|| args.packed(5).and_then(shape::unpack).ok_or_else(wrong));
        let corners = outline.transpose()?.map(|(_, corners)| corners);
        let mut list = self.list(corners.as_ref().map_or(0, ExactSizeIterator::len))?;
        let cut =
            list.add_points(corners.into_iter().flatten().map(|corner| point(at + camera.direction_to_view(corner))));
        self.push(&mut list, Figure::Light { at: point(at), radius, cut }, color)
    }

    pub(super) fn darken(self) -> Answer<'a> {
        // White would do nothing, so it is no use as a default.
        let color = self.args.color(2)?.unwrap_or(Color::BLACK).faded(1.0 - self.drawing.faded.get());
        self.push(&mut *self.list(0)?, Figure::Darkness, color)
    }
}
