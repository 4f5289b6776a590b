//! `sprite`: a picture's rows, or the name of an image, packed into a string and turned into pixels when drawn.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Host;
use super::args::Args;
use super::library::{counted, locked_metatable};
use crate::model::image::{Image, check_size};
use crate::model::limits::SPRITE_SIDE;
use crate::model::text::unknown;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Lua, Table, Value};

const NAMED: u8 = b'n';
const ROWS: u8 = b'r';
const MOST_KEPT: usize = 256 << 20;

/// The pictures of the sprites that have been used, by their packed form. Making one costs instructions, so which are
/// kept is part of the game's state.
#[derive(Clone, Default)]
pub struct Pictures {
    images: HashMap<Rc<[u8]>, Arc<Image>>,
    bytes: usize,
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let make = counted("sprite", 1, |args| {
        let packed = match args.get(1) {
            Value::Text(name) => [&[NAMED], name.bytes()].concat(),
            Value::Table(rows) => pack(rows)?,
            other => Err(format!(
                "sprite: expected rows such as {{ \".#.\" }} or an image's name, got {}",
                other.type_name()
            ))?,
        };
        let image = picture_of(args, &packed)?;
        let sprite = args.call.list([args.call.text(packed)]);
        sprite.set("width", i64::from(image.width));
        sprite.set("height", i64::from(image.height));
        sprite.set_metatable(args.call.upvalue(1).as_table());
        args.reply(sprite)
    });
    sandbox.shared(lua).set("sprite", lua.native(&[Value::Table(locked_metatable(lua, "sprite"))], costly(make)));
}

/// One line for each row, of `#` and `.`.
fn pack(rows: Table) -> Result<Vec<u8>, String> {
    let side = SPRITE_SIDE as usize;
    let mut packed = vec![ROWS];
    for index in 1..=rows.length().clamp(1, side + 1) {
        let row = rows.get(index);
        let wrong = || format!("sprite: row {index} should be a string such as \"..##..\", got {}", row.type_name());
        let row = row.as_bytes().ok_or_else(wrong)?;
        let row = String::from_utf8_lossy(&row[..row.len().min(4 * side + 4)]);
        packed.extend(row.chars().map(|dot| if matches!(dot, '.' | ' ') { b'.' } else { b'#' }));
        packed.push(b'\n');
    }
    Ok(packed)
}

/// The pixels of a packed sprite.
pub fn picture_of(args: Args, packed: &[u8]) -> Result<Arc<Image>, String> {
    args.call.charge(packed.len() / 16);
    let mut pictures = args.host().pictures.borrow_mut();
    if let Some(image) = pictures.images.get(packed) {
        return Ok(image.clone());
    }
    let image = Arc::new(match packed.split_first() {
        Some((&NAMED, name)) => load(args.host(), &String::from_utf8_lossy(name))?,
        Some((&ROWS, rows)) => from_rows(rows)?,
        _ => return Err("screen:sprite: the first argument should be made by sprite".into()),
    });
    args.call.charge(image.rgba.len() / 16);
    if pictures.bytes > MOST_KEPT {
        *pictures = Rc::default();
    }
    let pictures = Rc::make_mut(&mut pictures);
    pictures.bytes += image.rgba.len() + packed.len() + 256;
    pictures.images.insert(packed.into(), image.clone());
    Ok(image)
}

fn from_rows(rows: &[u8]) -> Result<Image, String> {
    let rows = || rows.strip_suffix(b"\n").unwrap_or(rows).split(|byte| *byte == b'\n');
    let (width, height) = (rows().map(<[u8]>::len).max().unwrap_or(0), rows().count());
    check_size(width, height).map_err(|problem| format!("sprite: {problem}"))?;
    let pixel = |row: &[u8], column| if row.get(column) == Some(&b'#') { [255; 4] } else { [0; 4] };
    let rgba = rows().flat_map(|row| (0..width).flat_map(move |column| pixel(row, column))).collect();
    Ok(Image::new(width as u32, height as u32, rgba))
}

fn load(host: &Host, name: &str) -> Result<Image, String> {
    let sources = host.modules.sources();
    let Some(asset) = sources.image(name) else {
        return Err(unknown("image", name, sources.image_names().iter().map(String::as_str)));
    };
    asset.content.and_then(|bytes| Image::decode(&bytes)).map_err(|cause| format!("{}: {cause}", asset.label))
}
