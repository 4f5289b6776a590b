//! `sprite`: a picture's rows, or the name of a PNG, packed into a string and turned into pixels when drawn.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, Value};

use super::Host;
use crate::model::image::{Image, check_size};
use crate::model::limits::SPRITE_SIDE;
use crate::model::text::unknown;
use crate::script::{Fault, type_name};

const NAMED: u8 = b'n';
const ROWS: u8 = b'r';
const MOST_KEPT: usize = 256 << 20;

/// The pictures of the sprites that have been used, by their packed form.
#[derive(Default)]
pub struct Pictures {
    images: HashMap<Vec<u8>, Arc<Image>>,
    bytes: usize,
}

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let (metatable, this) = (host.locked("sprite")?, host.clone());
    let sprite = host.sandbox().function(move |lua, picture: Value| {
        let packed = match &picture {
            Value::String(name) => [&[NAMED], &*name.as_bytes()].concat(),
            Value::Table(rows) => pack(rows)?,
            other => Err(format!(
                "sprite: expected rows such as {{ \".#.\" }} or an image's name, got {}",
                type_name(other)
            ))?,
        };
        let image = picture_of(&this, &packed)?;
        let sprite = lua.create_sequence_from([lua.create_string(packed)?])?;
        sprite.raw_set("width", image.width)?;
        sprite.raw_set("height", image.height)?;
        sprite.set_metatable(Some(metatable.clone()))?;
        Ok(sprite)
    })?;
    host.sandbox().shared.raw_set("sprite", sprite)
}

/// One line for each row, of `#` and `.`.
fn pack(rows: &Table) -> Result<Vec<u8>, Fault> {
    let side = SPRITE_SIDE as usize;
    let mut packed = vec![ROWS];
    for index in 1..=rows.raw_len().clamp(1, side + 1) {
        let row = rows.raw_get::<Value>(index)?;
        let wrong = || format!("sprite: row {index} should be a string such as \"..##..\", got {}", type_name(&row));
        let row = row.as_string().ok_or_else(wrong)?.as_bytes();
        let row = String::from_utf8_lossy(&row[..row.len().min(4 * side + 4)]);
        packed.extend(row.chars().map(|dot| if matches!(dot, '.' | ' ') { b'.' } else { b'#' }));
        packed.push(b'\n');
    }
    Ok(packed)
}

/// The pixels of a packed sprite.
pub fn picture_of(host: &Host, packed: &[u8]) -> Result<Arc<Image>, String> {
    host.vm.charge(packed.len() / 16);
    let mut pictures = host.pictures.borrow_mut();
    if let Some(image) = pictures.images.get(packed) {
        return Ok(image.clone());
    }
    let image = Arc::new(match packed.split_first() {
        Some((&NAMED, name)) => load(host, &String::from_utf8_lossy(name))?,
        Some((&ROWS, rows)) => from_rows(rows)?,
        _ => return Err("screen:sprite: the first argument should be made by sprite".into()),
    });
    host.vm.charge(image.rgba.len() / 16);
    if pictures.bytes > MOST_KEPT {
        *pictures = Pictures::default();
    }
    pictures.bytes += image.rgba.len() + packed.len() + 256;
    pictures.images.insert(packed.to_vec(), image.clone());
    Ok(image)
}

fn from_rows(rows: &[u8]) -> Result<Image, String> {
    let rows = || rows.strip_suffix(b"\n").unwrap_or(rows).split(|byte| *byte == b'\n');
    let (width, height) = (rows().map(<[u8]>::len).max().unwrap_or(0), rows().count());
    check_size(width, height).map_err(|fault| format!("sprite: {fault}"))?;
    let pixel = |row: &[u8], column| if row.get(column) == Some(&b'#') { [255; 4] } else { [0; 4] };
    let rgba = rows().flat_map(|row| (0..width).flat_map(move |column| pixel(row, column))).collect();
    Ok(Image::new(width as u32, height as u32, rgba))
}

fn load(host: &Host, name: &str) -> Result<Image, String> {
    let sources = host.library.sources();
    let Some(asset) = sources.image(name) else {
        return Err(unknown("image", name, sources.image_names().iter().map(String::as_str)));
    };
    asset.content.and_then(|bytes| Image::decode(&bytes)).map_err(|cause| format!("{}: {cause}", asset.label))
}
