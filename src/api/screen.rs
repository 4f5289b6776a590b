//! `screen`: each call checks its arguments and adds to the display list.

use std::borrow::Cow;
use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use mlua::Table;

use super::args::Args;
use super::{Host, shape, sprite};
use crate::model::color::Color;
use crate::model::display::{Align, DisplayList, Figure, Point, Stroke, text_width};
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::model::text::unknown;
use crate::script::Reply;

/// Far beyond any view, and small enough that the rasteriser's sums stay finite.
const FAR: f64 = 1e15;
const TEXT_SIZE: f64 = 16.0;
const COLORS_KEPT: usize = 2039;

type NamedColor = (Vec<u8>, Color);

/// What lasts for one call of `draw`.
#[derive(Default)]
pub struct Pen {
    /// Whether step 7 is under way.
    pub down: Cell<bool>,
    /// Whether a call has been refused because the display list is full.
    pub overflowed: Cell<bool>,
    /// What the first `camera` of this `draw` added to positions.
    pub first_shift: Cell<Option<Vec2>>,
    shift: Cell<Vec2>,
    /// One less the opacity.
    faded: Cell<f64>,
    /// Colours that have been read, each at the place that its name's hash gives.
    colors: RefCell<Vec<Option<NamedColor>>>,
}

impl Pen {
    /// Readies it for the next flyer.
    #[inline]
    pub fn reset(&self) {
        self.first_shift.set(None);
        self.shift.take();
        self.faded.take();
    }
}

/// One call of a method of `screen`. Its own arguments begin at 2.
struct Call<'a> {
    host: &'a Host,
    args: Args<'a>,
}

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let all = host.methods_of(&host.screen, "screen")?;
    add(host, &all, "screen:line", |call| call.draw(Figure::Line { from: call.at(2, "a")?, to: call.at(3, "b")? }, 4))?;
    for (name, filled) in [("screen:circle", false), ("screen:fill_circle", true)] {
        add(host, &all, name, move |call| {
            let (at, radius) = (call.at(2, "at")?, narrow(call.args.finite(3, "the radius")?));
            call.draw(Figure::Circle { at, radius, filled }, 4)
        })?;
    }
    for (name, filled) in [("screen:rect", false), ("screen:fill_rect", true)] {
        add(host, &all, name, move |call| {
            call.draw(Figure::Rect { at: call.at(2, "at")?, size: point(call.args.place(3, "the size")?), filled }, 4)
        })?;
    }
    add(host, &all, "screen:shape", |call| call.shape(None))?;
    add(host, &all, "screen:fill_shape", |call| call.shape(Some(Stroke::Filled)))?;
    add(host, &all, "screen:sprite", |call| {
        let packed =
            call.args.stack.packed(2).ok_or_else(|| call.args.wrong(2, "the first argument", "made by sprite"))?;
        let (image, at) = (sprite::picture_of(call.host, packed)?, call.at(3, "at")?);
        call.draw(Figure::sprite(image, at, narrow(call.args.finite_or(4, "the scale", 1.0)?)), 5)
    })?;
    add(host, &all, "screen:text", |call| call.text())?;
    add(host, &all, "screen:text_width", |call| {
        Ok(Reply::Number(f64::from(text_width(&call.words()?, 1.0)) * call.args.finite_or(3, "the size", TEXT_SIZE)?))
    })?;
    add(host, &all, "screen:camera", |Call { host, args }| {
        let middle = Vec2::new(host.space().width, host.space().height) * 0.5;
        let shift = if args.stack.is_nil(2) { Vec2::default() } else { middle - args.place(2, "at")? };
        host.pen.shift.set(shift);
        host.pen.first_shift.set(host.pen.first_shift.get().or(Some(shift)));
        Ok(Reply::Nothing)
    })?;
    add(host, &all, "screen:fade", |Call { host, args }| {
        host.pen.faded.set(1.0 - args.finite_or(2, "the opacity", 1.0)?.clamp(0.0, 1.0));
        Ok(Reply::Nothing)
    })
}

fn add(
    host: &Rc<Host>,
    methods: &Table,
    name: &'static str,
    body: impl Fn(Call) -> Result<Reply, String> + 'static,
) -> mlua::Result<()> {
    let (this, screen) = (host.clone(), host.vm.serial(&host.screen));
    let native = host.vm.native(move |stack| {
        if stack.serial(1) != Some(screen) {
            return Err(format!("call {name}(...) with a colon, not a dot"));
        }
        body(Call { host: &this, args: Args::of(stack, name) })
    })?;
    methods.raw_set(name.trim_start_matches("screen:"), native)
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

impl Call<'_> {
    #[inline]
    fn at(&self, index: i32, name: &str) -> Result<Point, String> {
        Ok(point(self.args.place(index, name)? + self.host.pen.shift.get()))
    }

    #[inline]
    fn color(&self, index: i32) -> Result<Color, String> {
        let Color([red, green, blue, alpha]) = match self.args.stack.bytes(index) {
            Some(name) => self.named_color(name)?,
            None if self.args.stack.is_nil(index) => Color::WHITE,
            None => return Err(self.args.wrong(index, "the colour", r##"a string such as "cyan" or "#ff8800""##)),
        };
        Ok(Color([red, green, blue, (f64::from(alpha) * (1.0 - self.host.pen.faded.get()) + 0.5) as u8]))
    }

    #[inline]
    fn named_color(&self, name: &[u8]) -> Result<Color, String> {
        let name = &name[..name.len().min(100)];
        let hash = name.iter().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()));
        let mut colors = self.host.pen.colors.borrow_mut();
        colors.resize(COLORS_KEPT, None);
        match &mut colors[hash % COLORS_KEPT] {
            Some((known, color)) if known == name => Ok(*color),
            place => Ok(place.insert((name.to_vec(), Color::parse(&String::from_utf8_lossy(name))?)).1),
        }
    }

    /// The display list, if it has room for a figure with this many points or letters.
    #[inline]
    fn list(&self, parts: usize) -> Result<RefMut<'_, DisplayList>, String> {
        let list = self.host.cabinet.display.borrow_mut();
        if !self.host.pen.down.get() {
            return Err(format!("{} works only while the flyers draw; move it to draw", self.args.function));
        }
        if list.items.len() >= limits::DRAWING_CALLS
            || list.points.len() + list.text.len() + parts > limits::DRAWN_POINTS
        {
            self.host.pen.overflowed.set(true);
            let (calls, points) = (limits::DRAWING_CALLS, limits::DRAWN_POINTS);
            return Err(format!("too much drawing: a cycle may make {calls} calls, with {points} points and letters"));
        }
        Ok(list)
    }

    #[inline]
    fn draw(&self, figure: Figure, color_index: i32) -> Result<Reply, String> {
        self.list(0)?.push(figure, self.color(color_index)?);
        Ok(Reply::Nothing)
    }

    #[inline]
    fn shape(&self, stroke: Option<Stroke>) -> Result<Reply, String> {
        let Self { args, host } = self;
        let wrong = || args.wrong(2, "the first argument", "made by shape");
        let (own_stroke, points) = args.stack.packed(2).and_then(shape::unpack).ok_or_else(wrong)?;
        let at = args.place(3, "at")? + host.pen.shift.get();
        let turn = Vec2::from_angle(args.finite_or(4, "the angle", 0.0)?) * args.finite_or(5, "the scale", 1.0)?;
        let (color, mut list) = (self.color(6)?, self.list(points.len())?);
        list.push_path(points.map(|corner| point(at + corner.turned(turn))), stroke.unwrap_or(own_stroke), color);
        Ok(Reply::Nothing)
    }

    fn words(&self) -> Result<Cow<'_, str>, String> {
        let stack = self.args.stack;
        self.host.vm.charge(stack.bytes(2).map_or(0, <[u8]>::len) / 4);
        match (stack.integer(2), stack.number(2)) {
            (Some(whole), Some(_)) => Ok(whole.to_string().into()),
            (None, Some(number)) => Ok((number as f32).to_string().into()),
            _ => self.args.text(2, "the text"),
        }
    }

    fn text(&self) -> Result<Reply, String> {
        let (text, at, size) = (self.words()?, self.at(3, "at")?, self.args.finite_or(4, "the size", TEXT_SIZE)?);
        let align = if self.args.stack.is_nil(6) { "left".into() } else { self.args.text(6, "the alignment")? };
        let align = match &*align {
            "left" => Align::Left,
            "center" | "centre" => Align::Center,
            "right" => Align::Right,
            other => return Err(unknown("alignment", other, ["left", "center", "right"])),
        };
        self.list(text.len())?.push_text(&text, at, narrow(size), self.color(5)?, align);
        Ok(Reply::Nothing)
    }
}
