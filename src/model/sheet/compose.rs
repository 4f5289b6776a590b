//! Makes the pictures of an Aseprite file's frames, as the editor shows them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::aseprite::{Cel, Document, Layer, PackedFrame, damaged};
use super::blend::{blended, product};
use super::{Frame, Sheet, check_total};
use crate::model::image::Image;
use crate::model::limits::{LAYER_PIXELS, SPRITE_PIXELS};

/// Looking at a layer, or starting to unpack a cel, counts as so many pixels.
const LAYER_COST: u64 = 16;
const CEL_COST: u64 = 256;

type Canvas = Vec<[u8; 4]>;

impl Document<'_> {
    /// The picture of its first frame.
    pub fn first_frame(&self) -> Result<Image, String> {
        Composer::new(self, &self.frames[..1])?.image(&self.frames[0])
    }

    /// All its frames and tags.
    pub fn sheet(&self) -> Result<Sheet, String> {
        let mut composer = Composer::new(self, &self.frames)?;
        let frames = self.frames.iter().map(|frame| {
            Ok(Frame { image: Arc::new(composer.image(frame)?), milliseconds: frame.milliseconds.max(1).into() })
        });
        Sheet::new(frames.collect::<Result<_, String>>()?, self.tags.clone())
    }

    /// About how many pixels are unpacked and blended to make `frame`.
    fn cost(&self, frame: &PackedFrame) -> u64 {
        let area = |[width, height]: [usize; 2]| width as u64 * height as u64;
        let cost = |(number, layer): (usize, &Layer)| match frame.cels.get(&number) {
            _ if !layer.shows => LAYER_COST,
            _ if layer.is_surface => area(self.size) + LAYER_COST * self.layers.len() as u64,
            Some(cel) if cel.tile_masks.is_some() => CEL_COST + area(cel.size) + area(self.size),
            Some(cel) => CEL_COST + area(cel.size),
            None => LAYER_COST,
        };
        self.layers.iter().enumerate().map(cost).sum()
    }
}

struct Composer<'a> {
    document: &'a Document<'a>,
    /// The tilesets that have been unpacked.
    tiles: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Composer<'a> {
    /// Refuses `frames` that would take too much memory or time.
    fn new(document: &'a Document<'a>, frames: &[PackedFrame]) -> Result<Self, String> {
        check_total(frames.len(), frames.len() as u64 * (document.size[0] * document.size[1]) as u64)?;
        let tiles = document.tilesets.values().map(|set| set.count as u64 * (set.tile[0] * set.tile[1]) as u64);
        let mut costs = tiles.chain(frames.iter().map(|frame| document.cost(frame)));
        let left = costs.try_fold(LAYER_PIXELS, u64::checked_sub);
        left.ok_or_else(|| format!("its visible layers have more than {LAYER_PIXELS} pixels in all; flatten some"))?;
        Ok(Self { document, tiles: BTreeMap::new() })
    }

    fn image(&mut self, frame: &PackedFrame) -> Result<Image, String> {
        let [width, height] = self.document.size.map(|side| side as u32);
        Ok(Image::new(width, height, self.compose(frame, None).map_err(damaged)?.into_flattened()))
    }

    /// The picture of the layers in the group `surface`, or with none of the whole frame.
    fn compose(&mut self, frame: &PackedFrame, surface: Option<usize>) -> Result<Canvas, String> {
        let Document { layers, size, .. } = self.document;
        let mut order: Vec<_> =
            layers.iter().enumerate().filter(|(_, layer)| layer.shows && layer.surface == surface).collect();
        order.sort_by_key(|(number, _)| {
            let z_index = frame.cels.get(number).map_or(0, |cel| i64::from(cel.z_index));
            (*number as i64 + z_index, z_index)
        });
        let mut canvas = vec![[0; 4]; size[0] * size[1]];
        for (number, layer) in order {
            if layer.is_surface {
                for (below, above) in canvas.iter_mut().zip(self.compose(frame, Some(number))?) {
                    *below = blended(*below, above, layer.opacity, layer.blend_mode);
                }
            } else if let Some(cel) = frame.cels.get(&number) {
                self.draw_cel(&mut canvas, frame, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&mut self, canvas: &mut Canvas, frame: &PackedFrame, layer: &Layer, cel: &Cel) -> Result<(), String> {
        let document @ &Document { pixel_bytes, clear_index, .. } = self.document;
        let color = |pixels: &[u8], index: usize| match pixels[index * pixel_bytes..][..pixel_bytes] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index != clear_index || layer.is_background => frame.palette[usize::from(index)],
            _ => [0; 4],
        };
        let Some([number_mask, flips @ ..]) = cel.tile_masks else {
            let pixels = unpack(cel.bytes, cel.is_compressed, cel.size, pixel_bytes)?;
            document.paint(canvas, layer, cel, cel.size, |x, y| color(&pixels, y * cel.size[0] + x));
            return Ok(());
        };
        let tileset = layer.tileset.and_then(|id| document.tilesets.get_key_value(&id));
        let (id, tileset) = tileset.ok_or("a tilemap has no tileset")?;
        let [wide, high] = tileset.tile;
        if !self.tiles.contains_key(id) {
            let bytes = tileset.bytes.ok_or("a tileset is in another file")?;
            self.tiles.insert(*id, unpack(bytes, true, [wide * high, tileset.count], pixel_bytes)?.into());
        }
        let (pixels, map) = (&self.tiles[id], unpack(cel.bytes, true, cel.size, 4)?);
        document.paint(canvas, layer, cel, [cel.size[0] * wide, cel.size[1] * high], |x, y| {
            let tile = u32::from_le_bytes(map.as_chunks().0[y / high * cel.size[0] + x / wide]);
            let (number, [across, down, diagonal]) =
                ((tile & number_mask) as usize, flips.map(|flip| tile & flip != 0));
            let x = if across { wide - 1 - x % wide } else { x % wide };
            let y = if down { high - 1 - y % high } else { y % high };
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            let exists = number < tileset.count && x < wide && y < high;
            if exists { color(pixels, (number * high + y) * wide + x) } else { [0; 4] }
        });
        Ok(())
    }
}

impl Document<'_> {
    /// Blends onto `canvas` the part of a cel of `size` pixels that lies on it. `color` gives each pixel of the cel.
    fn paint(
        &self,
        canvas: &mut Canvas,
        layer: &Layer,
        cel: &Cel,
        size: [usize; 2],
        color: impl Fn(usize, usize) -> [u8; 4],
    ) {
        let (corner, opacity) = (cel.corner.map(i64::from), product(cel.opacity, layer.opacity));
        let span = |axis: usize| corner[axis].max(0)..(corner[axis] + size[axis] as i64).min(self.size[axis] as i64);
        for y in span(1) {
            for x in span(0) {
                let pixel = &mut canvas[y as usize * self.size[0] + x as usize];
                let above = color((x - corner[0]) as usize, (y - corner[1]) as usize);
                *pixel = blended(*pixel, above, opacity, layer.blend_mode);
            }
        }
    }
}

/// The bytes of `size` pixels or tiles, each of `item_bytes`.
fn unpack(bytes: &[u8], is_compressed: bool, size: [usize; 2], item_bytes: usize) -> Result<Cow<'_, [u8]>, String> {
    let items = size[0].checked_mul(size[1]).filter(|items| *items <= SPRITE_PIXELS);
    let length = items.ok_or_else(|| format!("a cel has more than {SPRITE_PIXELS} pixels"))? * item_bytes;
    let unpacked = match is_compressed {
        true => decompress_to_vec_zlib_with_limit(bytes, length).ok().map(Cow::Owned),
        false => Some(Cow::Borrowed(bytes)),
    };
    unpacked.filter(|unpacked| unpacked.len() >= length).ok_or_else(|| "the pixels of a cel are damaged".into())
}
