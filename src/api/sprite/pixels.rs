//! How a sprite's pixels lie in Lua's memory.
//!
//! A sprite is a table. Its item 1 is a string whose first byte says what follows: an image's name, a frame of an
//! animation, rows of white and clear pixels, or a [`Header`] and colours.
//! A sprite that can be changed has a header and colours in a byte block
//! instead. That is item 1 of a metatable of its own, where scripts cannot reach it. Item 2 of a sprite that was cut
//! from another says which part it shows.

use std::cell::Cell;

use crate::model::display::ImagePart;
use crate::model::image::{Image, check_size, checksum_term};
use crate::script::vm::{Table, Value};

/// The first byte of an image's name.
pub const NAMED: u8 = b'n';
/// The first byte of a frame's number, in two bytes, and the name of its animation.
pub const FRAME: u8 = b'f';
/// The first byte of rows of `#` and `.`, each ended by a line feed.
pub const ROWS: u8 = b'r';
/// The first byte of a [`Header`].
const COLORS: u8 = b'p';
const HEADER_BYTES: usize = 13;

/// What stands before the colours, four bytes a pixel. It is short, and tells one picture from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Header {
    pub size: [u16; 2],
    checksum: u64,
}

impl Header {
    /// The header of `length` bytes that start with `bytes`, if they hold a whole picture.
    fn read(mut bytes: impl Iterator<Item = u8>, length: usize) -> Option<Self> {
        let [COLORS, a, b, c, d, checksum @ ..]: [u8; HEADER_BYTES] =
            std::array::from_fn(|_| bytes.next().unwrap_or(0))
        else {
            return None;
        };
        let size = [[a, b], [c, d]].map(u16::from_le_bytes);
        let [width, height] = size.map(usize::from);
        let whole = check_size(width, height).is_ok() && length == HEADER_BYTES + 4 * width * height;
        whole.then_some(Self { size, checksum: u64::from_le_bytes(checksum) })
    }

    fn bytes(self) -> impl Iterator<Item = u8> {
        [COLORS].into_iter().chain(self.size.into_iter().flat_map(u16::to_le_bytes)).chain(self.checksum.to_le_bytes())
    }
}

/// A header and the colours of `image`.
pub fn pack(image: &Image) -> Vec<u8> {
    let header = Header { size: ImagePart::all_of(image).size, checksum: image.checksum() };
    [&header.bytes().collect::<Vec<_>>()[..], &image.rgba].concat()
}

/// Item 1 of the sprite that is frame `number`, counted from 0, of the animation called `name`.
pub fn pack_frame(name: &[u8], number: u16) -> Vec<u8> {
    [&[FRAME][..], &number.to_le_bytes(), name].concat()
}

/// Where the pixels of a sprite are.
#[derive(Clone, Copy)]
pub enum Pixels<'a> {
    /// A name, a frame or rows, from which the host makes the picture.
    Described(&'a [u8]),
    /// Colours in a string.
    Fixed(Header, &'a [u8]),
    /// Colours in a byte block, which is given whole.
    Changeable(Header, &'a [Cell<u8>]),
}

impl<'a> Pixels<'a> {
    /// The pixels of `sprite`, if it is one.
    #[inline]
    pub fn of(sprite: Table<'a>) -> Option<Self> {
        if let Some(packed) = sprite.first().as_bytes() {
            let header = Header::read(packed.iter().copied(), packed.len());
            return Some(header.map_or(Self::Described(packed), |header| Self::Fixed(header, &packed[HEADER_BYTES..])));
        }
        let block = sprite.metatable()?.first().as_byte_block()?;
        Some(Self::Changeable(Header::read(block.iter().map(Cell::get), block.len())?, block))
    }
}

/// The colours of a byte block.
pub fn colors_of(block: &[Cell<u8>]) -> &[[Cell<u8>; 4]] {
    block[HEADER_BYTES..].as_chunks().0
}

/// Changes pixel number `index` of a byte block, and its checksum with it.
pub fn set_color(header: Header, block: &[Cell<u8>], index: usize, color: [u8; 4]) {
    let old = std::array::from_fn(|channel| colors_of(block)[index][channel].replace(color[channel]));
    let checksum = header.checksum.wrapping_sub(checksum_term(index, old)).wrapping_add(checksum_term(index, color));
    block.iter().zip(Header { checksum, ..header }.bytes()).for_each(|(cell, byte)| cell.set(byte));
}

/// Item 2 of a sprite that shows `part`.
pub fn pack_part(ImagePart { corner, size }: ImagePart) -> i64 {
    corner.into_iter().chain(size).fold(0, |packed, number| packed << 16 | i64::from(number))
}

/// The part that item 2 of a sprite stands for.
pub fn unpack_part(item: Value) -> Option<ImagePart> {
    let packed = item.as_integer()?;
    let [left, top, width, height] = [48, 32, 16, 0].map(|shift| (packed >> shift) as u16);
    Some(ImagePart { corner: [left, top], size: [width, height] })
}
