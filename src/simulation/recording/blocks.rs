//! The container that every version of a recording shares: a mark, a version, and checked blocks of deflated bytes.

use std::io::{self, BufRead, BufReader, Read};

use super::RecordingError;
use crate::model::limits;

const MAGIC: &[u8; 12] = b"FLYERS REC\r\n";
const LARGEST_FILE: u64 = 1 << 30;
pub const LARGEST_BLOCK: usize = limits::ASSET_SIZE as usize + (16 << 20);
/// All the blocks together, once inflated, counting [`BLOCK_OVERHEAD`] for each.
pub const LARGEST_WHOLE: usize = 1 << 30;
pub const BLOCK_OVERHEAD: usize = 1000;
/// A block of this size is mostly sounds and images, which gain little from the slower levels of compression.
pub const FULL_BLOCK: usize = 1 << 20;
/// The bytes before each block's data.
const BLOCK_HEADER: usize = 12;

/// The length of a file that holds `blocks`.
pub fn length_of(blocks: &[Vec<u8>]) -> u64 {
    (header(0).len() + blocks.iter().map(|block| BLOCK_HEADER + block.len()).sum::<usize>()) as u64
}

/// How a file of this version begins.
pub fn header(version: u32) -> Vec<u8> {
    [&MAGIC[..], &version.to_le_bytes()].concat()
}

/// The block that holds `bytes`.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    framed(&miniz_oxide::deflate::compress_to_vec(bytes, if bytes.len() < FULL_BLOCK { 6 } else { 1 }))
}

/// A deflated `block` with its length and its checksums.
pub fn framed(block: &[u8]) -> Vec<u8> {
    let header = [block.len() as u32, crc32fast::hash(block)].map(u32::to_le_bytes).concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes(), block].concat()
}

/// Reads a file from its start.
pub struct BlockReader<R>(BufReader<io::Take<R>>);

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes)
}

impl<R: Read> BlockReader<R> {
    pub fn new(from: R) -> Self {
        Self(BufReader::new(from.take(LARGEST_FILE)))
    }

    /// The next `count` bytes, or as many as are left.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.by_ref().take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    /// The version, unless the file ends before it.
    pub fn version(&mut self) -> Result<Option<u32>, RecordingError> {
        if self.take(MAGIC.len())? != MAGIC {
            return Err(RecordingError::Foreign);
        }
        Ok(word(&self.take(4)?, 0))
    }

    /// Every whole block, still deflated.
    pub fn blocks(mut self) -> Result<Vec<Vec<u8>>, RecordingError> {
        let mut blocks = Vec::new();
        loop {
            let header = self.take(BLOCK_HEADER)?;
            let (Some(length), Some(sum), Some(own_sum)) = (word(&header, 0), word(&header, 1), word(&header, 2))
            else {
                return Ok(blocks);
            };
            if crc32fast::hash(&header[..8]) != own_sum || length as usize > LARGEST_BLOCK {
                return self.end_at(&header, blocks, "has a wrong header");
            }
            let block = self.take(length as usize)?;
            if block.len() < length as usize {
                return Ok(blocks);
            } else if crc32fast::hash(&block) != sum {
                return self.end_at(&block, blocks, "fails its checksum");
            } else if blocks.len() > LARGEST_WHOLE / BLOCK_OVERHEAD {
                return Err(RecordingError::TooLarge);
            }
            blocks.push(block);
        }
    }

    /// A power cut can leave a file's end as zeros, from anywhere on. If that is why `wrong` is wrong, the blocks
    /// before it are the recording. Otherwise the file is damaged.
    fn end_at(
        mut self,
        wrong: &[u8],
        blocks: Vec<Vec<u8>>,
        problem: &'static str,
    ) -> Result<Vec<Vec<u8>>, RecordingError> {
        let mut zeros = wrong.last() == Some(&0);
        while zeros {
            let rest = self.0.fill_buf()?;
            let length = rest.len();
            if length == 0 {
                return Ok(blocks);
            }
            zeros = rest.iter().all(|byte| *byte == 0);
            self.0.consume(length);
        }
        Err(RecordingError::Damaged(blocks.len() + 1, problem))
    }
}
