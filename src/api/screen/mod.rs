//! `screen`: each call checks its arguments, passes them through the camera, and adds to the display list.

mod drawing;
mod layers;
mod maps;
mod text;

use std::cell::RefMut;
use std::f64::consts::{PI, TAU};

pub use self::drawing::Drawing;
pub use self::maps::MapScreen;
pub use self::text::Fonts;
use super::Host;
use super::args::Args;
use super::library::Library;
use super::shape;
use super::sprite::Sprite;
use crate::model::camera::{Camera, Look};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure, Item, Point, Stroke};
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Reply, Table};

/// Far beyond any view, and small enough that the rasteriser's sums stay finite.
const FAR: f64 = 1e15;

/// One call of a method of `screen`. Its own arguments begin at 2.
#[derive(Clone, Copy)]
struct ScreenCall<'a> {
    drawing: &'a Drawing,
    args: Args<'a>,
}

/// Returns the `screen` that `draw` is passed.
pub fn install<'a>(lua: &'a Lua, sandbox: &Sandbox) -> Table<'a> {
    let (screen, all) = Library::object(lua, sandbox, "screen");
    method(all, "screen:line", 4, |call| call.draw(Figure::Line { from: call.at(2, "a")?, to: call.at(3, "b")? }, 4));
    for (name, filled) in [("screen:circle", false), ("screen:fill_circle", true)] {
        method(all, name, 4, move |call| {
            let (at, radius) = (call.at(2, "at")?, narrow(call.args.finite(3, "the radius")? * call.zoom()));
            call.draw(Figure::Circle { at, radius, filled }, 4)
        });
    }
    for (name, filled) in [("screen:rect", false), ("screen:fill_rect", true)] {
        method(all, name, 4, move |call| {
            let (at, size) = (call.at(2, "at")?, point(call.args.place(3, "the size")? * call.zoom()));
            call.draw(Figure::Rect { at, size, filled }, 4)
        });
    }
    method(all, "screen:shape", 6, |call| call.shape(None));
    method(all, "screen:fill_shape", 6, |call| call.shape(Some(Stroke::Filled)));
    method(all, "screen:sprite", 6, |call| call.sprite());
    method(all, "screen:text", 6, |call| call.text());
    method(all, "screen:text_width", 3, |call| call.text_width());
    method(all, "screen:camera", 4, |call| call.camera());
    method(all, "screen:fade", 2, |ScreenCall { drawing, args }| {
        drawing.faded.set(1.0 - args.finite_or(2, "the opacity", 1.0)?.clamp(0.0, 1.0));
        Ok(Reply::Nothing)
    });
    method(all, "screen:font", 2, |call| call.font());
    method(all, "screen:line_width", 2, |ScreenCall { drawing, args }| {
        drawing.set_line_width((!args.get(2).is_nil()).then(|| args.not_negative(2, "the width")).transpose()?);
        Ok(Reply::Nothing)
    });
    method(all, "screen:clip", 3, |call| call.clip());
    method(all, "screen:blend", 2, |call| call.blend());
    method(all, "screen:tint", 3, |call| call.tint());
    method(all, "screen:light", 5, |call| call.light());
    method(all, "screen:darken", 2, |call| call.darken());
    screen
}

impl Host {
    /// Sets `screen.player`.
    pub fn set_screen_player(&self, lua: &Lua, player: Option<u8>) {
        let methods = lua.held_table(self.screen).metatable().and_then(|it| it.get("__index").as_table());
        methods.expect("no script can reach the screen's metatable").set("player", player.map(i64::from));
    }
}

fn method(
    all: Library,
    name: &'static str,
    most: usize,
    body: impl for<'c> Fn(ScreenCall<'c>) -> Answer<'c> + Copy + 'static,
) {
    all.add(name, most, move |args| {
        let host = args.host();
        if !args.get(1).as_table().is_some_and(|screen| args.call.holds(host.screen, screen)) {
            return Err(format!("call {name}(...) with a colon, not a dot").into());
        }
        body(ScreenCall { drawing: &host.drawing, args })
    });
}

#[inline]
fn narrow(number: f64) -> f32 {
    // Unlike `clamp`, this also turns NaN into a number.
    if number > -FAR { number.min(FAR) as f32 } else { -FAR as f32 }
}

/// The same direction from -π to π, where an `f32` is precise enough.
#[inline]
fn narrow_angle(angle: f64) -> f32 {
    narrow(if angle.abs() <= PI { angle } else { libm::remainder(angle, TAU) })
}

#[inline]
fn point(vector: Vec2) -> Point {
    [narrow(vector.x), narrow(vector.y)]
}

impl<'a> ScreenCall<'a> {
    /// Where the place at `index` is in the view.
    #[inline]
    fn at(self, index: usize, name: &str) -> Result<Point, String> {
        Ok(point(self.drawing.camera.get().to_view(self.args.place(index, name)?)))
    }

    #[inline]
    fn zoom(self) -> f64 {
        self.drawing.camera.get().zoom()
    }

    #[inline]
    fn color(self, index: usize) -> Result<Color, String> {
        Ok(self.args.color(index)?.unwrap_or(Color::WHITE).faded(1.0 - self.drawing.faded.get()))
    }

    /// The number at `index`, if there is one. It must be finite and above `floor`.
    #[inline]
    fn optional_number(self, index: usize, name: &str, floor: f64) -> Result<Option<f64>, String> {
        let (value, rules) = (self.args.get(index), self.args.call.rules());
        if value.is_nil() || rules.ignores_zoom_and_angle {
            return Ok(None);
        }
        let number = value.as_number().filter(|number| number.is_finite() && *number > floor);
        let expected = if floor == 0.0 { "a finite number above 0" } else { "a finite number" };
        if number.is_none() {
            self.args.refuse(name, self.args.wrong(index, name, expected))?;
        }
        Ok(number)
    }

    /// The display list, if it has room for a figure with this many points or letters.
    #[inline]
    fn list(self, parts: usize) -> Result<RefMut<'a, DisplayList>, String> {
        let Ok(list) = RefMut::filter_map(self.drawing.list.borrow_mut(), Option::as_mut) else {
            return Err(format!("{} works only while the flyers draw; move it to draw", self.args.function));
        };
        if list.items.len() >= limits::DRAWING_CALLS
            || list.points.len() + list.text.len() + parts > limits::DRAWN_POINTS
        {
            self.drawing.overflowed.set(true);
            let (calls, points) = (limits::DRAWING_CALLS, limits::DRAWN_POINTS);
            return Err(format!("too much drawing: a cycle may make {calls} calls, with {points} points and letters"));
        }
        Ok(list)
    }

    #[inline]
    fn push(self, list: &mut DisplayList, figure: Figure, color: Color) -> Answer<'a> {
        list.items.push(Item { figure, color, style: self.drawing.style.get() });
        Ok(Reply::Nothing)
    }

    #[inline]
    fn draw(self, figure: Figure, color_index: usize) -> Answer<'a> {
        self.push(&mut *self.list(0)?, figure, self.color(color_index)?)
    }

    #[inline]
    fn shape(self, stroke: Option<Stroke>) -> Answer<'a> {
        let (args, camera) = (self.args, self.drawing.camera.get());
        let wrong = || args.wrong(2, "the first argument", "made by shape");
        let (own_stroke, points) = args.packed(2).and_then(shape::unpack).ok_or_else(wrong)?;
        let at = camera.to_view(args.place(3, "at")?);
        let turn = Vec2::from_angle(args.finite_or(4, "the angle", 0.0)?) * args.finite_or(5, "the scale", 1.0)?;
        let (turn, color, mut list) = (camera.direction_to_view(turn), self.color(6)?, self.list(points.len())?);
        let points = list.add_points(points.map(|corner| point(at + corner.turned(turn))));
        self.push(&mut list, Figure::Path { points, stroke: stroke.unwrap_or(own_stroke) }, color)
    }

    #[inline]
    fn sprite(self) -> Answer<'a> {
        let (args, camera) = (self.args, self.drawing.camera.get());
        let sprite = Sprite::argument(args, 2)?.ok_or_else(|| self.not_a_sprite())?;
        let (at, scale) = (self.at(3, "at")?, point(self.sprite_scale()? * camera.zoom()));
        let angle = self.optional_number(6, "the angle", f64::NEG_INFINITY)?.unwrap_or(0.0);
        let (angle, part) = (narrow_angle(angle + camera.apparent_angle()), sprite.part);
        let (mut list, color) = (self.list(0)?, self.color(5)?);
        self.push(&mut list, Figure::Sprite { image: sprite.into_image(args)?, part, at, scale, angle }, color)
    }

    #[cold]
    fn not_a_sprite(self) -> String {
        let message = self.args.wrong(2, "the first argument", "made by sprite");
        let may_be_frame = self.args.get(2).is_nil() && !self.args.call.rules().plain_sprites;
        message + if may_be_frame { "; if it is a frame of a sheet, those count from 1 to #frames" } else { "" }
    }

    #[inline]
    fn sprite_scale(self) -> Result<Vec2, String> {
        if self.args.get(4).as_table().is_some() && !self.args.call.rules().plain_sprites {
            return self.args.place(4, "the scale");
        }
        self.args.finite_or(4, "the scale", 1.0).map(|scale| Vec2::new(scale, scale))
    }

    fn camera(self) -> Answer<'a> {
        let at = (!self.args.get(2).is_nil()).then(|| self.args.place(2, "at")).transpose()?;
        let zoom = self.optional_number(3, "the zoom", 0.0)?.unwrap_or(1.0);
        let angle = self.optional_number(4, "the angle", f64::NEG_INFINITY)?.unwrap_or(0.0);
        self.drawing.set_camera(Camera::new(self.args.host().space(), Look { at, zoom, angle }));
        Ok(Reply::Nothing)
    }
}
