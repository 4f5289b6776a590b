//! `sprite`: making a picture from rows or from a file, and finding its image when it is drawn.

mod images;
mod methods;
mod pixels;
mod sheets;

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

pub use self::images::{CopiedImages, DescribedImages};
use self::pixels::{Header, NAMED, Pixels, ROWS};
use super::args::Args;
use super::library::{counted, locked_metatable};
use crate::model::color::Color;
use crate::model::display::ImagePart;
use crate::model::image::Image;
use crate::model::limits::{DRAWN_PICTURES, ROWS_SIDE};
use crate::model::text::quoted;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Lua, Table, Value};

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let metatable = locked_metatable(lua, "sprite");
    if !lua.rules().plain_sprites {
        methods::install(lua, sandbox, metatable);
    }
    sheets::install(lua, sandbox, metatable);
    let make = counted("sprite", 1, |args| {
        let (packed, size) = match args.get(1) {
            Value::Text(name) => describe(args, [&[NAMED], name.bytes()].concat())?,
            Value::Table(rows) => from_rows(args, rows)?,
            other => {
                let got = other.type_name();
                Err(format!("sprite: expected rows such as {{ \".#.\" }} or an image's name, got {got}"))?
            }
        };
        args.reply(new_sprite(args.call, Value::Text(args.call.text(packed)), size, args.call.upvalue(1).as_table()))
    });
    sandbox.shared(lua).set("sprite", lua.native(&[Value::Table(metatable)], costly(make)));
}

/// The table that scripts know as a sprite.
fn new_sprite<'a>(
    lua: &'a Lua,
    packed: Value<'a>,
    [width, height]: [u16; 2],
    metatable: Option<Table<'a>>,
) -> Table<'a> {
    let sprite = lua.list([packed]);
    sprite.set("width", i64::from(width));
    sprite.set("height", i64::from(height));
    sprite.set_metatable(metatable);
    sprite
}

/// `packed`, and the size of the image that it describes.
fn describe(args: Args, packed: Vec<u8>) -> Result<(Vec<u8>, [u16; 2]), String> {
    let image = images::described(args, &packed)?;
    Ok((packed, ImagePart::all_of(&image).size))
}

/// Item 1 of the sprite of `table`, and its size.
fn from_rows(args: Args, table: Table) -> Result<(Vec<u8>, [u16; 2]), String> {
    let read = |index: usize| {
        let row = table.get(index);
        let wrong = || format!("sprite: row {index} should be a string such as \"..##..\", got {}", row.type_name());
        let row = row.as_bytes().ok_or_else(wrong)?;
        Ok(String::from_utf8_lossy(&row[..row.len().min(4 * ROWS_SIDE + 4)]).chars().collect())
    };
    let rows: Vec<Vec<char>> = (1..=table.length().clamp(1, ROWS_SIDE + 1)).map(read).collect::<Result<_, String>>()?;
    let is_clear = |dot: &char| matches!(dot, '.' | ' ');
    let colors = colors(args, table)?;
    if colors.is_empty() {
        let lines =
            rows.iter().flat_map(|row| row.iter().map(|dot| if is_clear(dot) { b'.' } else { b'#' }).chain([b'\n']));
        return describe(args, [ROWS].into_iter().chain(lines).collect());
    }
    args.call.charge(rows.iter().map(Vec::len).sum());
    let usual = |dot: &char| if is_clear(dot) { [0; 4] } else { Color::WHITE.0 };
    let image = images::from_rows(&rows, |dot| colors.get(dot).map_or_else(|| usual(dot), |color| color.0))?;
    args.call.charge(image.rgba.len() / 16);
    Ok((pixels::pack(&image), ImagePart::all_of(&image).size))
}

/// The colours that `rows` gives to letters.
fn colors(args: Args, rows: Table) -> Result<HashMap<char, Color>, String> {
    let mut colors = HashMap::new();
    if args.call.rules().plain_sprites || rows.get("colors").is_nil() {
        return Ok(colors);
    }
    let example = || r#"colors should give each letter a colour, such as colors = { r = "red" }"#.to_owned();
    let Some(table) = rows.get("colors").as_table() else {
        args.refuse("colors", format!("sprite: {}", example()))?;
        return Ok(colors);
    };
    args.call.charge(16 * table.count_keys().capacity);
    for key in table.sorted_keys() {
        let entry = || {
            let letter: char = key.as_text().and_then(|letter| letter.parse().ok()).ok_or_else(example)?;
            let name = table.get(key).as_text().ok_or_else(example)?;
            let color = Color::parse(&name)
                .map_err(|problem| format!("the letter {}: {problem}", quoted(&letter.to_string())))?;
            Ok::<_, String>((letter, color))
        };
        match entry() {
            Ok((letter, color)) => _ = colors.insert(letter, color),
            Err(problem) => {
                args.call.charge(2000);
                args.refuse("colors", format!("sprite: {problem}"))?;
            }
        }
    }
    Ok(colors)
}

/// A sprite that a script has passed.
pub struct Sprite<'a> {
    table: Table<'a>,
    pixels: Found<'a>,
    /// The size of the whole picture.
    size: [u16; 2],
    /// What it shows of that.
    pub part: ImagePart,
}

/// [`Pixels`], with the image of a name or of rows looked up.
enum Found<'a> {
    Image(Arc<Image>),
    Fixed(Header, &'a [u8]),
    Changeable(Header, &'a [Cell<u8>]),
}

impl<'a> Sprite<'a> {
    /// The sprite at `index`. None if that is something else.
    #[inline]
    pub fn argument(args: Args<'a>, index: usize) -> Result<Option<Self>, String> {
        let Some((table, pixels)) = args.get(index).as_table().and_then(|table| Some((table, Pixels::of(table)?)))
        else {
            return Ok(None);
        };
        let (size, pixels) = match pixels {
            Pixels::Described(packed) => {
                let image = images::described(args, packed)?;
                (ImagePart::all_of(&image).size, Found::Image(image))
            }
            Pixels::Fixed(header, rgba) => (header.size, Found::Fixed(header, rgba)),
            Pixels::Changeable(header, block) => (header.size, Found::Changeable(header, block)),
        };
        let cut = pixels::unpack_part(table.get(2i64)).filter(|_| !args.call.rules().plain_sprites);
        let part = cut.unwrap_or(ImagePart { corner: [0; 2], size });
        let fits = |axis: usize| part.size[axis] > 0 && part.corner[axis].saturating_add(part.size[axis]) <= size[axis];
        if !(fits(0) && fits(1)) {
            let (function, [width, height]) = (args.function, size);
            return Err(format!("{function}: this frame lies outside its sheet, which is now {width} x {height}"));
        }
        Ok(Some(Self { table, pixels, size, part }))
    }

    /// The whole picture as it is now, for the display list.
    #[inline]
    pub fn into_image(self, args: Args) -> Result<Arc<Image>, String> {
        let drawing = &args.host().drawing;
        let charged = |rgba: Vec<u8>| {
            args.call.charge(rgba.len() / 16);
            rgba
        };
        let image = match self.pixels {
            Found::Image(image) => return Ok(image),
            Found::Fixed(header, rgba) => drawing.copied_images.borrow_mut().get(header, || charged(rgba.to_vec())),
            Found::Changeable(header, block) => {
                let rgba = || charged(pixels::colors_of(block).as_flattened().iter().map(Cell::get).collect());
                drawing.copied_images.borrow_mut().get(header, rgba)
            }
        };
        image.ok_or_else(|| {
            drawing.overflowed.set(true);
            format!("too much drawing: a cycle may draw {} MB of pictures that scripts have made", DRAWN_PICTURES >> 20)
        })
    }

    /// The number in the whole picture of the part's pixel at column `x` and row `y`, which must lie inside it.
    fn index(&self, [x, y]: [u16; 2]) -> usize {
        usize::from(self.part.corner[1] + y) * usize::from(self.size[0]) + usize::from(self.part.corner[0] + x)
    }

    /// The colour of that pixel.
    fn color(&self, at: [u16; 2]) -> [u8; 4] {
        match &self.pixels {
            Found::Image(image) => image.rgba.as_chunks().0[self.index(at)],
            Found::Fixed(_, rgba) => rgba.as_chunks().0[self.index(at)],
            Found::Changeable(_, block) => pixels::colors_of(block)[self.index(at)].each_ref().map(Cell::get),
        }
    }
}
