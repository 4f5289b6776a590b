//! Which picture or font a name meant in the first two revisions, and how they read text.

use std::cmp::Reverse;

use crate::model::image::Image;
use crate::model::sheet::is_aseprite;
use crate::model::sources::{FileId, Sources, asset_name, name_in};
use crate::model::text::plain_name;

/// A PNG directly in `images/` came before any other file of its name, and an ending was never part of a name.
pub fn find_asset(sources: &Sources, directory: &str, name: &str) -> Option<FileId> {
    let name = Some(plain_name(name));
    let files = sources.under(directory).filter(|file| asset_name(&file.path, directory) == name);
    files.min_by_key(|file| {
        let comes_later = !must_be_picture(file);
        let is_unread = comes_later && sources.get(file).is_none_or(Result::is_err);
        (comes_later, is_unread, Reverse(file.folder), file.path.clone())
    })
}

pub fn must_be_picture(file: &FileId) -> bool {
    name_in(&file.path, "images/", &["png"]).is_some()
}

/// UTF-16 needed no mark, and a byte that was not UTF-8 was Latin-1.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => bytes.utf8_chunks().fold(String::new(), |mut text, chunk| {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|byte| char::from(*byte)));
            text
        }),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A picture had at most 2,048 pixels a side, and could not be an Aseprite file.
pub fn decode_picture(bytes: &[u8]) -> Result<Image, String> {
    if is_aseprite(bytes) {
        return Err("this is an Aseprite document, which Flyers does not read; save it as PNG, JPEG, GIF or BMP".into());
    }
    let image @ Image { width, height, .. } = Image::decode(bytes)?;
    let too_large = || format!("the picture is {width} x {height}; each side must be 1 to 2048");
    (width.max(height) <= 2048).then_some(image).ok_or_else(too_large)
}
