//! Reads Aseprite's own files, by the specification in its repository's `docs/ase-file-specs.md`.
//!
//! A file is a header and then frames, and a frame is a list of chunks. The pixels are left packed until a frame is
//! composed. Slices, user data and colour profiles are passed over.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{DIRECTIONS, Tag};
use crate::model::image::check_size;

const FILE_MARK: [u8; 2] = [0xe0, 0xa5];
const FRAME_MARK: u16 = 0xf1fa;
const HEADER_BYTES: usize = 128;
/// Groups inside one another.
const DEEPEST_GROUP: usize = 64;

/// Whether the file that starts with `bytes` is Aseprite's.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&FILE_MARK)
}

/// An Aseprite file.
pub struct Document<'a> {
    pub(super) size: [usize; 2],
    /// 1 for indexed colours, 2 for greys and 4 for RGBA.
    pub(super) pixel_bytes: usize,
    /// The indexed colour that is clear in every layer but the background.
    pub(super) clear_index: u8,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<PackedFrame<'a>>,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    pub(super) tags: Vec<Tag>,
    has_layer_opacity: bool,
    /// Whether each group is composed by itself, and then blended as one picture.
    composes_groups: bool,
    /// The groups that the next layer may be in, outermost first.
    open_groups: Vec<usize>,
    palette: Rc<[[u8; 4]; 256]>,
    has_new_palette: bool,
}

pub(super) struct Layer {
    /// It and every group that it is in are visible, and it is not only a reference for the artist.
    pub shows: bool,
    pub is_background: bool,
    /// It is a group that is composed by itself.
    pub is_surface: bool,
    /// The group that it is composed in, unless it goes straight onto the canvas.
    pub surface: Option<usize>,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct PackedFrame<'a> {
    pub milliseconds: u16,
    /// By the number of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    pub palette: Rc<[[u8; 4]; 256]>,
}

/// What one layer has in one frame.
#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub corner: [i16; 2],
    pub opacity: u8,
    /// How many layers it is moved towards the front.
    pub z_index: i16,
    /// In pixels, or for a tilemap in tiles.
    pub size: [usize; 2],
    pub bytes: &'a [u8],
    pub is_compressed: bool,
    /// For a tilemap, the bits of a tile that give its number, and that flip it across, down and diagonally.
    pub tile_masks: Option<[u32; 4]>,
}

pub(super) struct Tileset<'a> {
    pub tile: [usize; 2],
    pub count: usize,
    /// The tiles one above another, compressed. None if they are in another file.
    pub bytes: Option<&'a [u8]>,
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| "it is cut short".into())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.take(N).map(|bytes| bytes.as_chunks().0[0])
    }

    fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_le_bytes)
    }

    fn long(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<[usize; 2], String> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    fn text(&mut self) -> Result<&'a [u8], String> {
        let length = self.word()?;
        self.take(length.into())
    }

    /// A part that begins with its own length.
    fn part(&mut self) -> Result<Self, String> {
        let length = self.long()? as usize;
        self.take(length.saturating_sub(4)).map(Self)
    }
}

/// The whole message for a file that is wrong in this way.
pub(super) fn damaged(cause: String) -> String {
    format!("this is not an Aseprite file that can be read: {cause}")
}

impl<'a> Document<'a> {
    /// Reads everything but the pixels.
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let document = Self::read_parts(Reader(bytes)).map_err(damaged)?;
        check_size(document.size[0], document.size[1])?;
        Ok(document)
    }

    fn read_parts(mut file: Reader<'a>) -> Result<Self, String> {
        let mut header = Reader(&file.take(HEADER_BYTES)?[6..]);
        let (frames, size, depth) = (header.word()?, header.size()?, header.word()?);
        let (flags, usual_milliseconds) = (header.long()?, header.word()?);
        header.take(8)?;
        if frames == 0 || ![8, 16, 32].contains(&depth) {
            return Err(format!("it has {frames} frames of {depth} bits a pixel"));
        }
        let mut document = Self {
            size,
            pixel_bytes: usize::from(depth / 8),
            clear_index: header.byte()?,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            has_layer_opacity: flags & 1 != 0,
            composes_groups: flags & 2 != 0,
            open_groups: Vec::new(),
            palette: Rc::new([[0; 4]; 256]),
            has_new_palette: false,
        };
        for _ in 0..frames {
            document.read_frame(file.part()?, usual_milliseconds)?;
        }
        Ok(document)
    }

    fn read_frame(&mut self, mut frame: Reader<'a>, usual_milliseconds: u16) -> Result<(), String> {
        let (mark, few_chunks, milliseconds) = (frame.word()?, frame.word()?, frame.word()?);
        let (_, many_chunks) = (frame.word()?, frame.long()?);
        if mark != FRAME_MARK {
            return Err(format!("frame {} is damaged", self.frames.len() + 1));
        }
        let mut cels = BTreeMap::new();
        for _ in 0..if many_chunks == 0 { few_chunks.into() } else { many_chunks } {
            let mut chunk = frame.part()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.read_old_palette(chunk, 255)?,
                0x0011 if !self.has_new_palette => self.read_old_palette(chunk, 63)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => cels.extend([self.read_cel(chunk)?]),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => self.read_palette(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                _ => {}
            }
        }
        let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
        self.frames.push(PackedFrame { milliseconds, cels, palette: self.palette.clone() });
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader) -> Result<(), String> {
        let (flags, sort, depth, _) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?), chunk.size()?);
        let (blend_mode, [opacity, ..], _) = (chunk.word()?, chunk.array::<4>()?, chunk.text()?);
        let [is_visible, is_background, is_reference] = [1, 8, 64].map(|bit| flags & bit != 0);
        if depth > DEEPEST_GROUP {
            return Err(format!("its groups are more than {DEEPEST_GROUP} deep"));
        }
        self.open_groups.truncate(depth);
        let group = self.open_groups.last().copied();
        self.open_groups.extend((sort == 1).then_some(self.layers.len()));
        self.layers.push(Layer {
            shows: is_visible && !is_reference && group.is_none_or(|group| self.layers[group].shows),
            is_background,
            is_surface: sort == 1 && self.composes_groups,
            surface: group.filter(|_| self.composes_groups),
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { u8::MAX },
            tileset: (sort == 2).then(|| chunk.long()).transpose()?,
        });
        Ok(())
    }

    /// A cel, with the number of its layer.
    fn read_cel(&self, mut chunk: Reader<'a>) -> Result<(usize, Cel<'a>), String> {
        let (layer, corner, opacity) = (usize::from(chunk.word()?), [chunk.short()?, chunk.short()?], chunk.byte()?);
        let (sort, z_index, _) = (chunk.word()?, chunk.short()?, chunk.take(5)?);
        if sort == 1 {
            let linked = self.frames.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer));
            return Ok((layer, Cel { corner, opacity, z_index, ..*linked.ok_or("a cel is linked to nothing")? }));
        }
        let size = chunk.size()?;
        let tile_masks = match sort {
            0 | 2 => None,
            3 if chunk.word()? == 32 => {
                let masks = [chunk.long()?, chunk.long()?, chunk.long()?, chunk.long()?];
                chunk.take(10).map(|_| Some(masks))?
            }
            _ => return Err("it has a sort of cel that Flyers does not know".into()),
        };
        Ok((layer, Cel { corner, opacity, z_index, size, bytes: chunk.0, is_compressed: sort != 0, tile_masks }))
    }

    fn read_tags(&mut self, mut chunk: Reader) -> Result<(), String> {
        let (count, _) = (chunk.word()?, chunk.take(8)?);
        for _ in 0..count {
            let ([from, to], direction, repeats, _) = (chunk.size()?, chunk.byte()?, chunk.word()?, chunk.take(10)?);
            let direction = DIRECTIONS.get(usize::from(direction)).unwrap_or(&DIRECTIONS[0]);
            self.tags.push(Tag { name: String::from_utf8_lossy(chunk.text()?).into(), from, to, direction, repeats });
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Reader) -> Result<(), String> {
        let (_, first, last, _) = (chunk.long()?, chunk.long()?, chunk.long()?, chunk.take(8)?);
        self.has_new_palette = true;
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            Rc::make_mut(&mut self.palette)[index as usize] = chunk.array()?;
            has_name.then(|| chunk.text()).transpose()?;
        }
        Ok(())
    }

    /// A palette with no alpha, whose channels go up to `full`. Aseprite still writes one where that is enough.
    fn read_old_palette(&mut self, mut chunk: Reader, full: u32) -> Result<(), String> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(|channel| (u32::from(channel) * 255 / full) as u8);
                Rc::make_mut(&mut self.palette)[index % 256] = [red, green, blue, u8::MAX];
                index += 1;
            }
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), String> {
        let (id, flags, count, tile) = (chunk.long()?, chunk.long()?, chunk.long()? as usize, chunk.size()?);
        let [is_linked, has_tiles] = [1, 2].map(|bit| flags & bit != 0);
        chunk.take(16)?;
        chunk.text()?;
        chunk.take(if is_linked { 8 } else { 0 })?;
        let bytes = has_tiles.then(|| chunk.long().and_then(|length| chunk.take(length as usize))).transpose()?;
        self.tilesets.insert(id, Tileset { tile, count, bytes });
        Ok(())
    }
}
