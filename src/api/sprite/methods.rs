//! The methods of a sprite: cutting it up, and reading and changing its pixels.

use super::pixels::{self, FRAME, NAMED, ROWS};
use super::{Found, Sprite, new_sprite, sheets};
use crate::api::args::Args;
use crate::api::library::{Library, locked_metatable};
use crate::model::color::Color;
use crate::model::display::ImagePart;
use crate::model::image::Image;
use crate::model::limits::{SPRITE_FRAMES, SPRITE_SIDE};
use crate::script::modules::Need;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Reply, Table, Value};

/// What making one sprite's table costs, in instructions.
const TABLE_COST: usize = 50;

/// Gives the methods to the sprites that have `metatable`.
pub fn install(lua: &Lua, sandbox: &Sandbox, metatable: Table) {
    let methods = Library { lua, table: lua.table() };
    metatable.set("__index", methods.table);
    sandbox.add_object(lua, "sprite", methods.table);
    methods.add("sprite:frames", if lua.rules().gapless_sheets { 3 } else { 5 }, frames);
    methods.add("sprite:cut", 5, cut);
    methods.add("sprite:copy", 1, copy);
    methods.add("sprite:set", 4, set);
    methods.add("sprite:pixel", 3, |args| {
        let sprite = own(args)?;
        let color = place(args, &sprite)?.map(|at| sprite.color(at)).filter(|[.., alpha]| *alpha > 0);
        args.call.charge(20);
        args.reply(color.map(|color| Color(color).hex()))
    });
}

/// The sprite before the colon. A file that works with an image's size or pixels as it loads runs again if that changes.
fn own(args: Args<'_>) -> Result<Sprite<'_>, String> {
    let wrong = || format!("call {}(...) on a sprite, with a colon, not a dot", args.function);
    let sprite = Sprite::argument(args, 1)?.ok_or_else(wrong)?;
    let note =
        |need: fn(String) -> Need, name| args.host().modules.note_reading(need(String::from_utf8_lossy(name).into()));
    match sprite.table.first().as_bytes() {
        Some([NAMED, name @ ..]) => note(Need::Image, name),
        Some([FRAME, _, _, name @ ..]) => {
            note(Need::Image, name);
            note(Need::Animation, name);
        }
        _ => {}
    }
    Ok(sprite)
}

/// The pixel that arguments 2 and 3 fall in, unless that is outside the sprite.
fn place(args: Args, sprite: &Sprite) -> Result<Option<[u16; 2]>, String> {
    let at = [args.finite(2, "x")?, args.finite(3, "y")?];
    let inside = [0, 1].iter().all(|&axis| (0.0..f64::from(sprite.part.size[axis])).contains(&at[axis]));
    Ok(inside.then(|| at.map(|part| part as u16)))
}

fn whole_number(args: Args, index: usize, name: &str, least: i64) -> Result<i64, String> {
    let value = args.get(index);
    let whole = value.as_number().and(value.to_integer()).filter(|whole| *whole >= least);
    whole.ok_or_else(|| args.wrong(index, name, &format!("a whole number from {least} up")))
}

/// A function that makes a sprite of the box with a corner and a size in `sheet`. It shares the sheet's pixels.
fn cutter<'a>(args: Args<'a>, sheet: &Sprite<'a>) -> impl Fn([u16; 2], [u16; 2]) -> Table<'a> {
    let (origin, metatable) = (sheet.part.corner, sheet.table.metatable());
    let packed = match (&sheet.pixels, sheet.table.first()) {
        // Finding the image of rows means reading them all, which every frame would pay for whenever it was drawn.
        (Found::Image(image), Value::Text(rows)) if rows.bytes().starts_with(&[ROWS]) => {
            args.call.charge(image.rgba.len() / 16);
            Value::Text(args.call.text(pixels::pack(image)))
        }
        (_, packed) => packed,
    };
    move |corner, size| {
        let sprite = new_sprite(args.call, packed, size, metatable);
        sprite.set(2i64, pixels::pack_part(ImagePart { corner: [0, 1].map(|axis| origin[axis] + corner[axis]), size }));
        sprite
    }
}

fn cut(args: Args<'_>) -> Answer<'_> {
    let sheet = own(args)?;
    let [x, y] = [whole_number(args, 2, "x", 0)?, whole_number(args, 3, "y", 0)?];
    let [width, height] = [whole_number(args, 4, "the width", 1)?, whole_number(args, 5, "the height", 1)?];
    let [wide, high] = sheet.part.size.map(i64::from);
    if width > wide - x || height > high - y {
        let part = format!("{width} x {height} pixels at {x}, {y}");
        return Err(
            format!("sprite:cut: {part} reach outside the sheet, which is {wide} x {high} and counts from 0").into()
        );
    }
    args.call.charge(TABLE_COST);
    args.reply(cutter(args, &sheet)([x as u16, y as u16], [width as u16, height as u16]))
}

fn frames(args: Args<'_>) -> Answer<'_> {
    let (sheet, is_gapless) = (own(args)?, args.call.rules().gapless_sheets);
    let is_whole = || sheet.table.get(2i64).is_nil();
    match sheet.table.first().as_bytes() {
        Some([NAMED, name @ ..]) if !is_gapless && args.get(2).is_nil() && args.get(3).is_nil() && is_whole() => {
            args.host().modules.note_reading(Need::Animation(String::from_utf8_lossy(name).into()));
            args.reply(sheets::sprites(args, name, &*sheets::named(args, name)?, sheet.table.metatable())?)
        }
        _ => frames_of_size(args, &sheet),
    }
}

fn frames_of_size<'a>(args: Args<'a>, sheet: &Sprite<'a>) -> Answer<'a> {
    let [wide, high] = sheet.part.size.map(i64::from);
    let [width, height] = [whole_number(args, 2, "the width", 1)?, whole_number(args, 3, "the height", 1)?];
    let gap = |index, name| match args.get(index).is_nil() || args.call.rules().gapless_sheets {
        true => Ok(0),
        false => whole_number(args, index, name, 0).map(|gap| gap.min(SPRITE_SIDE.into())),
    };
    let (margin, spacing, sizes) = (gap(4, "the margin")?, gap(5, "the spacing")?, format!("{width} x {height}"));
    if width > wide - margin || height > high - margin {
        return Err(
            format!("sprite:frames: a frame of {sizes} reaches outside the sheet, which is {wide} x {high}").into()
        );
    }
    let strides = [width + spacing, height + spacing];
    let rooms = [wide, high].map(|side| side - margin + spacing);
    let (columns, count) = (rooms[0] / strides[0], (rooms[0] / strides[0] * (rooms[1] / strides[1])) as usize);
    if count > SPRITE_FRAMES {
        return Err(
            format!("sprite:frames: frames of {sizes} would make {count}, and the most is {SPRITE_FRAMES}").into()
        );
    }
    // After the last frame there may be a margin or a gap, or both.
    if [0, 1].iter().any(|&axis| ![0, margin, spacing, margin + spacing].contains(&(rooms[axis] % strides[axis]))) {
        let message = || {
            format!("sprite:frames: a sheet of {wide} x {high} is not whole frames of {sizes}; the rest is left out")
        };
        args.warn("remainder", message);
    }
    args.call.charge(count * TABLE_COST);
    let cut = cutter(args, sheet);
    let corner =
        |index: i64| [index % columns * strides[0], index / columns * strides[1]].map(|at| (margin + at) as u16);
    args.reply(args.call.list((0..count as i64).map(|index| cut(corner(index), [width as u16, height as u16]))))
}

fn copy(args: Args<'_>) -> Answer<'_> {
    let (sprite, lua) = (own(args)?, args.call);
    let [width, height] = sprite.part.size;
    lua.charge(2 * TABLE_COST + usize::from(width) * usize::from(height) / 2);
    let colors: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).map(|at| sprite.color(at)).collect();
    let metatable = locked_metatable(lua, "sprite");
    metatable.set("__index", sprite.table.metatable().map(|theirs| theirs.get("__index")));
    metatable
        .set(1i64, lua.byte_block(&pixels::pack(&Image::new(width.into(), height.into(), colors.into_flattened()))));
    args.reply(new_sprite(lua, Value::Nil, sprite.part.size, Some(metatable)))
}

fn set(args: Args<'_>) -> Answer<'_> {
    let sprite = own(args)?;
    let Found::Changeable(header, block) = sprite.pixels else {
        return Err(
            "sprite:set: this sprite cannot be changed; make one that can with local own = picture:copy()".into()
        );
    };
    let (at, color) = (place(args, &sprite)?, args.color(4)?.map_or([0; 4], |color| color.0));
    args.call.charge(10);
    if let Some(at) = at {
        pixels::set_color(header, block, sprite.index(at), color);
    }
    Ok(Reply::Nothing)
}
