//! `screen`: each call checks its arguments and adds to the display list.

use std::borrow::Cow;
use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use super::args::Args;
use super::library::Library;
use super::{shape, sprite};
use crate::model::color::Color;
use crate::model::display::{Align, DisplayList, Figure, Point, Stroke, text_width};
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::model::text::unknown;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Reply, Table, Value};

/// Far beyond any view, and small enough that the rasteriser's sums stay finite.
const FAR: f64 = 1e15;
const TEXT_SIZE: f64 = 16.0;
const COLORS_KEPT: usize = 2039;

type NamedColor = (Vec<u8>, Color);

/// The state of step 7.
#[derive(Clone, Default)]
pub struct Drawing {
    /// What has been drawn so far. There is a list only while the step is under way.
    pub list: RefCell<Option<DisplayList>>,
    /// Whether a call has been refused because the list is full.
    pub overflowed: Cell<bool>,
    /// What the first `camera` of this `draw` added to positions.
    pub first_shift: Cell<Option<Vec2>>,
    shift: Cell<Vec2>,
    /// One less the opacity.
    faded: Cell<f64>,
    /// Colours that have been read, each at the place that its name's hash gives. It only saves time, so snapshots
    /// share it.
    colors: Rc<RefCell<Vec<Option<NamedColor>>>>,
}

impl Drawing {
    /// Readies it for the next flyer's `draw`.
    #[inline]
    pub fn reset(&self) {
        self.first_shift.set(None);
        self.shift.take();
        self.faded.take();
    }
}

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
            let (at, radius) = (call.at(2, "at")?, narrow(call.args.finite(3, "the radius")?));
            call.draw(Figure::Circle { at, radius, filled }, 4)
        });
    }
    for (name, filled) in [("screen:rect", false), ("screen:fill_rect", true)] {
        method(all, name, 4, move |call| {
            call.draw(Figure::Rect { at: call.at(2, "at")?, size: point(call.args.place(3, "the size")?), filled }, 4)
        });
    }
    method(all, "screen:shape", 6, |call| call.shape(None));
    method(all, "screen:fill_shape", 6, |call| call.shape(Some(Stroke::Filled)));
    method(all, "screen:sprite", 5, |call| {
        let packed = call.args.packed(2).ok_or_else(|| call.args.wrong(2, "the first argument", "made by sprite"))?;
        let (image, at) = (sprite::picture_of(call.args, packed)?, call.at(3, "at")?);
        call.draw(Figure::sprite(image, at, narrow(call.args.finite_or(4, "the scale", 1.0)?)), 5)
    });
    method(all, "screen:text", 6, |call| call.text());
    method(all, "screen:text_width", 3, |call| {
        call.args.reply(f64::from(text_width(&call.words()?, 1.0)) * call.args.finite_or(3, "the size", TEXT_SIZE)?)
    });
    method(all, "screen:camera", 2, |ScreenCall { drawing, args }| {
        let middle = Vec2::new(args.host().space().width, args.host().space().height) * 0.5;
        let shift = if args.get(2).is_nil() { Vec2::default() } else { middle - args.place(2, "at")? };
        drawing.shift.set(shift);
        drawing.first_shift.set(drawing.first_shift.get().or(Some(shift)));
        Ok(Reply::Nothing)
    });
    method(all, "screen:fade", 2, |ScreenCall { drawing, args }| {
        drawing.faded.set(1.0 - args.finite_or(2, "the opacity", 1.0)?.clamp(0.0, 1.0));
        Ok(Reply::Nothing)
    });
    screen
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

#[inline]
fn point(vector: Vec2) -> Point {
    [narrow(vector.x), narrow(vector.y)]
}

impl<'a> ScreenCall<'a> {
    #[inline]
    fn at(self, index: usize, name: &str) -> Result<Point, String> {
        Ok(point(self.args.place(index, name)? + self.drawing.shift.get()))
    }

    #[inline]
    fn color(self, index: usize) -> Result<Color, String> {
        let Color([red, green, blue, alpha]) = match self.args.get(index) {
            Value::Text(name) => self.named_color(name.bytes())?,
            Value::Nil => Color::WHITE,
            _ => return Err(self.args.wrong(index, "the colour", r##"a string such as "cyan" or "#ff8800""##)),
        };
        Ok(Color([red, green, blue, (f64::from(alpha) * (1.0 - self.drawing.faded.get()) + 0.5) as u8]))
    }

    #[inline]
    fn named_color(self, name: &[u8]) -> Result<Color, String> {
        let name = &name[..name.len().min(100)];
        let hash = name.iter().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()));
        let mut colors = self.drawing.colors.borrow_mut();
        colors.resize(COLORS_KEPT, None);
        match &mut colors[hash % COLORS_KEPT] {
            Some((known, color)) if known == name => Ok(*color),
            place => Ok(place.insert((name.to_vec(), Color::parse(&String::from_utf8_lossy(name))?)).1),
        }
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
    fn draw(self, figure: Figure, color_index: usize) -> Answer<'a> {
        self.list(0)?.push(figure, self.color(color_index)?);
        Ok(Reply::Nothing)
    }

    #[inline]
    fn shape(self, stroke: Option<Stroke>) -> Answer<'a> {
        let args = self.args;
        let wrong = || args.wrong(2, "the first argument", "made by shape");
        let (own_stroke, points) = args.packed(2).and_then(shape::unpack).ok_or_else(wrong)?;
        let at = args.place(3, "at")? + self.drawing.shift.get();
        let turn = Vec2::from_angle(args.finite_or(4, "the angle", 0.0)?) * args.finite_or(5, "the scale", 1.0)?;
        let (color, mut list) = (self.color(6)?, self.list(points.len())?);
        list.push_path(points.map(|corner| point(at + corner.turned(turn))), stroke.unwrap_or(own_stroke), color);
        Ok(Reply::Nothing)
    }

    fn words(self) -> Result<Cow<'a, str>, String> {
        let value = self.args.get(2);
        self.args.call.charge(value.as_bytes().map_or(0, <[u8]>::len) / 4);
        match value.as_number() {
            Some(number) => {
                Ok(value.to_integer().map_or_else(|| (number as f32).to_string(), |whole| whole.to_string()).into())
            }
            None => self.args.text(2, "the text"),
        }
    }

    fn text(self) -> Answer<'a> {
        let (text, at, size) = (self.words()?, self.at(3, "at")?, self.args.finite_or(4, "the size", TEXT_SIZE)?);
        let align = if self.args.get(6).is_nil() { "left".into() } else { self.args.text(6, "the alignment")? };
        let align = match &*align {
            "left" => Align::Left,
            "center" | "centre" => Align::Center,
            "right" => Align::Right,
            other => return Err(unknown("alignment", other, ["left", "center", "right"]).into()),
        };
        self.list(text.len())?.push_text(&text, at, narrow(size), self.color(5)?, align);
        Ok(Reply::Nothing)
    }
}
