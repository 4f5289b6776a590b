//! The recording format, and reading it. `docs/recordings.md` describes the bytes.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::machine::Setup;
use crate::model::data::Store;
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::limits;
use crate::model::sources::{Content, FileId, Folder, Sources};

pub(super) const MAGIC: &[u8; 12] = b"FLYERS REC\r\n";
pub(super) const VERSION: u32 = 1;

const LARGEST_FILE: u64 = 1 << 30;
const LARGEST_BLOCK: usize = limits::ASSET_SIZE as usize + (16 << 20);
/// All the blocks together, once inflated.
const LARGEST_WHOLE: usize = 1 << 30;
/// Events but `File` take far more room in memory than in the file, so they have tighter bounds.
const LARGEST_START: usize = 2 * limits::DATA_SIZE;
const LARGEST_EVENT: usize = 64 << 10;
const MOST_FILES: usize = 100_000;
const MOST_FOLDERS: usize = 1000;

/// One thing that happened. Variants are stored by position, so new ones go last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Event {
    /// A file was written or deleted; it takes effect at the next `Start` or `Reload`.
    File(FileId, Option<Content>),
    Start {
        folders: Vec<String>,
        seed: u64,
        coin: Option<String>,
        store: Store,
        bindings: Bindings,
    },
    Cycle(Input),
    Reload,
    Restart,
    /// The game went back this many cycles.
    Rewind(u64),
    /// The checksum of the state at this point.
    Check(u64),
    /// The program ended in good order.
    End,
}

impl Event {
    /// The events that turn `old` into `new`.
    pub fn patch(old: &Sources, new: &Sources) -> impl Iterator<Item = Self> {
        old.changes(new).into_iter().map(|file| Self::File(file.clone(), new.get(&file).cloned()))
    }

    pub fn append_to(&self, bytes: &mut Vec<u8>) {
        // Writing these types to memory cannot fail.
        bytes.extend(postcard::to_stdvec(self).unwrap_or_default());
    }

    /// Reads the event at `offset`, and moves past it.
    pub fn read(bytes: &[u8], offset: &mut usize) -> Option<Self> {
        let rest = bytes.get(*offset..)?;
        let largest = match rest.first()? {
            0 => LARGEST_BLOCK,
            1 => LARGEST_START,
            2..0x80 => LARGEST_EVENT,
            _ => return None,
        };
        let window = &rest[..rest.len().min(largest)];
        let (event, after) = postcard::take_from_bytes(window).ok()?;
        *offset += window.len() - after.len();
        Some(event)
    }
}

/// A game that has been read and found whole. Its events stay compressed until they are played.
pub struct Recording {
    pub(super) setup: Setup,
    blocks: Vec<Vec<u8>>,
    cycles: u64,
    cut_short: bool,
}

/// A place among a recording's events.
#[derive(Default)]
pub(super) struct Cursor {
    next_block: usize,
    bytes: Vec<u8>,
    offset: usize,
    inflated: usize,
}

impl Cursor {
    pub fn next(&mut self, recording: &Recording) -> Result<Option<Event>, String> {
        while self.offset == self.bytes.len() {
            let Some(block) = recording.blocks.get(self.next_block) else { return Ok(None) };
            self.next_block += 1;
            self.bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(block, LARGEST_BLOCK)
                .map_err(|_| damaged(self.next_block, "cannot be unpacked"))?;
            (self.offset, self.inflated) = (0, self.inflated + self.bytes.len() + 1000);
            if self.inflated > LARGEST_WHOLE {
                return Err("the recording is too large to open".into());
            }
        }
        Event::read(&self.bytes, &mut self.offset)
            .map(Some)
            .ok_or_else(|| damaged(self.next_block, "cannot be understood"))
    }
}

fn damaged(block: usize, fault: &str) -> String {
    format!("the recording is damaged: block {block} {fault}")
}

impl Recording {
    /// Reads and checks a whole recording. One that was cut short keeps every whole block.
    pub fn read(from: impl Read) -> Result<Self, String> {
        let mut from = std::io::BufReader::new(from.take(LARGEST_FILE));
        let mut take = |count: usize| {
            let mut bytes = Vec::new();
            from.by_ref().take(count as u64).read_to_end(&mut bytes).map(|_| bytes).map_err(|error| error.to_string())
        };
        let word = |bytes: &[u8], index: usize| bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
        if take(MAGIC.len())? != MAGIC {
            return Err("this is not a Flyers recording".into());
        }
        match word(&take(4)?, 0) {
            Some(VERSION) | None => {}
            Some(0) => return Err("the recording is damaged: it has no version".into()),
            Some(newer) => {
                return Err(format!(
                    "the recording is of version {newer}, made by a newer Flyers; this one reads {VERSION}"
                ));
            }
        }
        let mut blocks = Vec::new();
        loop {
            let header = take(12)?;
            let (Some(length), Some(sum), Some(own_sum)) = (word(&header, 0), word(&header, 1), word(&header, 2))
            else {
                break;
            };
            // A power cut can leave a file's end as zeros.
            if header == [0; 12] && take(1 << 20)?.iter().all(|byte| *byte == 0) {
                break;
            } else if crc32fast::hash(&header[..8]) != own_sum || length as usize > LARGEST_BLOCK {
                return Err(damaged(blocks.len() + 1, "has a wrong header"));
            }
            let block = take(length as usize)?;
            if block.len() < length as usize {
                break;
            } else if crc32fast::hash(&block) != sum {
                return Err(damaged(blocks.len() + 1, "fails its checksum"));
            } else if blocks.len() > LARGEST_WHOLE / 1000 {
                return Err("the recording is too large to open".into());
            }
            blocks.push(block);
        }
        Self { setup: Setup::default(), blocks, cycles: 0, cut_short: true }.surveyed()
    }

    /// Reads every event once, so that playing can meet no surprise.
    fn surveyed(mut self) -> Result<Self, String> {
        let mut cursor = Cursor::default();
        let (mut first_files, mut setup, mut files) = (Vec::new(), None, 0);
        while let Some(event) = cursor.next(&self)? {
            files += usize::from(matches!(event, Event::File(..)));
            match (event, &setup) {
                (Event::File(file, _), _) if file.path.len() > 4096 || files > MOST_FILES => {
                    return Err(damaged(cursor.next_block, "holds more files or longer names than a game can"));
                }
                (Event::File(file, content), None) => first_files.push((file, content)),
                (Event::Start { folders, seed, coin, store, bindings }, None)
                    if folders.len() <= MOST_FOLDERS && folders.iter().all(|label| label.len() <= 4096) =>
                {
                    let folders = folders.into_iter().map(|label| Folder { label, ..Folder::default() }).collect();
                    let mut sources = Sources { folders };
                    first_files.drain(..).for_each(|(file, content)| sources.set(&file, content));
                    setup = Some(Setup { sources, seed, coin, store, bindings });
                }
                (Event::Start { .. }, _) | (_, None) => return Err(damaged(cursor.next_block, "is out of order")),
                (Event::Cycle(_), _) => self.cycles += 1,
                (Event::End, _) => self.cut_short = false,
                _ => {}
            }
        }
        self.setup = setup.ok_or("the recording is cut short before its game begins")?;
        Ok(self)
    }

    /// How many cycles it plays.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Whether the program that wrote it ended without closing it.
    pub fn cut_short(&self) -> bool {
        self.cut_short
    }
}
