//! The images that have been made for sprites. Making one costs instructions, so which are kept is part of the game's
//! state. Every one can be made again from Lua's memory and the game's files.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::pixels::{FRAME, Header, NAMED, ROWS};
use super::sheets;
use crate::api::args::Args;
use crate::model::image::Image;
use crate::model::limits;
use crate::model::sheet::Sheet;
use crate::model::text::{quoted, unknown};

/// With more bytes of images than this, [`DescribedImages`] starts again.
const MOST_KEPT: usize = 256 << 20;

/// The images of names and of rows, by the strings that describe them.
#[derive(Clone, Default)]
pub struct DescribedImages {
    images: HashMap<Rc<[u8]>, Arc<Image>>,
    /// The animations, by name.
    pub(super) sheets: HashMap<Rc<[u8]>, Arc<Sheet>>,
    bytes: usize,
}

impl DescribedImages {
    /// `kept`, ready to be given `bytes` more.
    pub(super) fn with_room(kept: &mut Rc<Self>, bytes: usize) -> &mut Self {
        if kept.bytes > MOST_KEPT {
            *kept = Rc::default();
        }
        let kept = Rc::make_mut(kept);
        kept.bytes += bytes + 256;
        kept
    }
}

/// The image that `packed` describes.
pub fn described(args: Args, packed: &[u8]) -> Result<Arc<Image>, String> {
    args.call.charge(packed.len() / 16);
    if let [FRAME, low, high, name @ ..] = packed {
        let (sheet, number) = (sheets::named(args, name)?, usize::from(u16::from_le_bytes([*low, *high])));
        return sheet.frames.get(number).map(|frame| frame.image.clone()).ok_or_else(|| {
            format!(
                "{}: {} no longer has a frame {}",
                args.function,
                quoted(&String::from_utf8_lossy(name)),
                number + 1
            )
        });
    }
    let mut kept = args.host().images.borrow_mut();
    if let Some(image) = kept.images.get(packed) {
        return Ok(image.clone());
    }
    let image = Arc::new(match packed.split_first() {
        Some((&NAMED, name)) => load(args, &String::from_utf8_lossy(name))?,
        Some((&ROWS, rows)) => white_rows(rows)?,
        _ => return Err(format!("{}: the first argument should be made by sprite", args.function)),
    });
    args.call.charge(image.rgba.len() / 16);
    DescribedImages::with_room(&mut kept, image.rgba.len() + packed.len()).images.insert(packed.into(), image.clone());
    Ok(image)
}

fn white_rows(rows: &[u8]) -> Result<Image, String> {
    let rows: Vec<_> = rows.strip_suffix(b"\n").unwrap_or(rows).split(|byte| *byte == b'\n').collect();
    from_rows(&rows, |dot| if *dot == b'#' { [255; 4] } else { [0; 4] })
}

/// The picture of `rows`, of which the short ones end in clear pixels.
pub fn from_rows<T>(rows: &[impl AsRef<[T]>], color: impl Fn(&T) -> [u8; 4]) -> Result<Image, String> {
    let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
    if ![width, rows.len()].iter().all(|side| (1..=limits::ROWS_SIDE).contains(side)) {
        let (height, most) = (rows.len(), limits::ROWS_SIDE);
        return Err(format!("sprite: the picture is {width} x {height}; each side must be 1 to {most}"));
    }
    let mut rgba = vec![[0; 4]; width * rows.len()];
    for (pixels, row) in rgba.chunks_mut(width).zip(rows) {
        pixels.iter_mut().zip(row.as_ref()).for_each(|(pixel, dot)| *pixel = color(dot));
    }
    Ok(Image::new(width as u32, rows.len() as u32, rgba.into_flattened()))
}

fn load(args: Args, name: &str) -> Result<Image, String> {
    let sources = args.host().modules.sources();
    let Some(asset) = sources.image(args.call.rules(), name) else {
        return Err(unknown("image", name, sources.image_names().iter().map(String::as_str)));
    };
    let image = asset.content.and_then(|bytes| Image::decode_under(args.call.rules(), &bytes));
    image.map_err(|cause| format!("{}: {cause}", asset.label))
}

/// The images of sprites whose colours lie in Lua's memory. Only those of the last cycle are kept, since a picture
/// that changes in every cycle is never wanted again.
#[derive(Clone, Default)]
pub struct CopiedImages {
    this_cycle: HashMap<Header, Arc<Image>>,
    last_cycle: HashMap<Header, Arc<Image>>,
    /// The size of those of this cycle.
    bytes: usize,
}

impl CopiedImages {
    /// The image with this `header`. If it has to be made, `rgba` gives its colours. None past the limit for a cycle.
    pub fn get(&mut self, header: Header, rgba: impl FnOnce() -> Vec<u8>) -> Option<Arc<Image>> {
        if let Some(image) = self.this_cycle.get(&header) {
            return Some(image.clone());
        }
        let [width, height] = header.size.map(u32::from);
        let bytes = self.bytes + (4 * width * height) as usize;
        if bytes > limits::DRAWN_PICTURES {
            return None;
        }
        let image = self.last_cycle.remove(&header).unwrap_or_else(|| Arc::new(Image::new(width, height, rgba())));
        self.bytes = bytes;
        self.this_cycle.insert(header, image.clone());
        Some(image)
    }

    /// Forgets the images that this cycle has not drawn.
    pub fn end_cycle(&mut self) {
        *self = Self { last_cycle: std::mem::take(&mut self.this_cycle), ..Self::default() };
    }
}
