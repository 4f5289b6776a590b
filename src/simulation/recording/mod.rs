//! Recordings: reading every version, and writing the newest. `docs/recordings.md` describes the bytes.

mod blocks;
mod events;
mod live;
mod memory_file;
mod outline;
mod recorder;
mod v1;
mod v2;

use std::io::Read;

use self::RecordingError::{Damaged, TooLarge};
use self::blocks::{BLOCK_OVERHEAD, LARGEST_BLOCK, LARGEST_WHOLE};
pub use self::events::EntryReader;
pub use self::live::LiveRecording;
pub use self::memory_file::MemoryFile;
pub use self::outline::{Moment, Outline, Stretches};
pub use self::recorder::Recorder;
pub use self::v1::StoredData;
use super::Setup;
use crate::model::data::Store;
use crate::model::device::Device;
use crate::model::input::{Edit, Input};
use crate::model::keys::Bindings;
use crate::model::limits;
use crate::model::sources::{Content, FileId, Folder, Sources};
use crate::past::Revision;

/// The version that is written.
const VERSION: u32 = 2;

/// Entries other than files take far more room in memory than in the file, so they have tighter bounds.
const LARGEST_START: usize = 2 * limits::DATA_SIZE;
const LARGEST_ENTRY: usize = 64 << 10;
const MOST_FILES: usize = 100_000;
const MOST_FOLDERS: usize = 1000;
const LONGEST_NAME: usize = 4096;

/// Why a file gave no recording.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The system could not read it.
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// It is another sort of file.
    #[error("this is not a Flyers recording")]
    Foreign,
    /// A later release wrote it in this version of the format.
    #[error("the recording is of version {0}, made by a newer Flyers; this one reads up to {VERSION}")]
    NewerVersion(u32),
    /// A later release played it under this revision.
    #[error("the recording is of revision {0} of the rules, made by a newer Flyers")]
    NewerRevision(u32),
    /// It would unpack past the limit.
    #[error("the recording is too large to open")]
    TooLarge,
    /// Its version is 0.
    #[error("the recording is damaged: it has no version")]
    NoVersion,
    /// The block with this number has this problem.
    #[error("the recording is damaged: block {0} {1}")]
    Damaged(usize, &'static str),
    /// It ends before its start entry.
    #[error("the recording is cut short before its game begins")]
    Unbegun,
}

/// One thing that a recording holds, whatever its version.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A file was written or deleted; it takes effect at the next `Start` or `Reload`.
    File(FileId, Option<Content>),
    Start(Start),
    Cycle(Input),
    Reload,
    Restart,
    Title,
    /// The game went back this many cycles.
    Rewind(u64),
    Unrank,
    Rebind(Bindings),
    Edit(Edit),
    Device(Device),
    Scores(Store),
    /// The checksum of the state at this point.
    Check(u64),
    /// The bytes of a [`Checkpoint`](super::checkpoint::Checkpoint) of the coin that has just gone in.
    Checkpoint(Vec<u8>),
    /// The program ended in good order.
    End,
}

/// A [`Setup`] less its files, which are entries of their own.
#[derive(Clone, Debug)]
pub struct Start {
    revision: Revision,
    folders: Vec<String>,
    seed: u64,
    began: Option<u64>,
    coin: Option<String>,
    store: Store,
    bindings: Bindings,
}

/// A game that has been read and found whole. Its entries stay compressed until they are played.
pub struct Recording {
    pub(super) setup: Setup,
    version: u32,
    blocks: Vec<Vec<u8>>,
    cycles: u64,
    cut_short: bool,
}

/// A place among a recording's entries.
#[derive(Default)]
pub struct RecordingPlace {
    next_block: usize,
    bytes: Vec<u8>,
    offset: usize,
    inflated: usize,
}

/// Where a cursor has been, without the bytes that it had unpacked.
#[derive(Clone, Copy)]
pub struct CursorPlace {
    next_block: usize,
    offset: usize,
}

impl RecordingPlace {
    /// The place after the entries that a recording's [`Setup`] is made of.
    pub fn after_start(recording: &Recording) -> Self {
        let mut cursor = Self::default();
        while matches!(cursor.next(recording), Ok(Some(Entry::File(..)))) {}
        cursor
    }

    /// Where it is.
    pub fn place(&self) -> CursorPlace {
        CursorPlace { next_block: self.next_block, offset: self.offset }
    }

    /// A cursor at a place where one has been in `recording`.
    pub fn at(CursorPlace { next_block, offset }: CursorPlace, recording: &Recording) -> Self {
        let block = &recording.blocks[next_block - 1];
        let bytes = miniz_oxide::inflate::decompress_to_vec(block).expect("the block has been unpacked before");
        Self { next_block, bytes, offset, inflated: 0 }
    }

    /// Goes back over the entry that it has just read from `place`.
    pub fn return_to(&mut self, place: CursorPlace) {
        self.offset = if place.next_block == self.next_block { place.offset } else { 0 };
    }

    /// Reads the entry at this place, and moves past it.
    pub fn next(&mut self, recording: &Recording) -> Result<Option<Entry>, RecordingError> {
        while self.offset == self.bytes.len() {
            let Some(block) = recording.blocks.get(self.next_block) else { return Ok(None) };
            self.next_block += 1;
            self.bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(block, LARGEST_BLOCK)
                .map_err(|_| Damaged(self.next_block, "cannot be unpacked"))?;
            (self.offset, self.inflated) = (0, self.inflated + self.bytes.len() + BLOCK_OVERHEAD);
            if self.inflated > LARGEST_WHOLE {
                return Err(TooLarge);
            }
        }
        let (entry, length) = Entry::at_start_of(&self.bytes[self.offset..], recording.version)
            .ok_or(Damaged(self.next_block, "cannot be understood"))?;
        self.offset += length;
        entry.map(Some)
    }
}

impl Entry {
    /// As the newest version stores it.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&v2::StoredEntry::from(self.clone())).expect("writing to memory cannot fail")
    }

    /// The one that `bytes` begin with, in the newest version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::at_start_of(bytes, VERSION)?.0.ok()
    }

    /// The one that `bytes` of this `version` begin with, and its length.
    fn at_start_of(bytes: &[u8], version: u32) -> Option<(Result<Self, RecordingError>, usize)> {
        // In every version, the first byte of an entry says its sort.
        let largest = match *bytes.first()? {
            0 | v2::CHECKPOINT => LARGEST_BLOCK,
            1 => LARGEST_START,
            _ => LARGEST_ENTRY,
        };
        let window = &bytes[..bytes.len().min(largest)];
        let (entry, after) = match version {
            1 => postcard::take_from_bytes(window).map(|(it, after): (v1::StoredEntry, _)| (Ok(it.into()), after)),
            _ => postcard::take_from_bytes(window).map(|(it, after): (v2::StoredEntry, _)| (it.try_into(), after)),
        }
        .ok()?;
        Some((entry, window.len() - after.len()))
    }
}

impl Recording {
    /// Reads and checks a whole recording. One that was cut short keeps every whole block.
    pub fn read(from: impl Read) -> Result<Self, RecordingError> {
        let mut reader = blocks::BlockReader::new(from);
        let version = match reader.version()?.unwrap_or(VERSION) {
            0 => return Err(RecordingError::NoVersion),
            known @ 1..=VERSION => known,
            newer => return Err(RecordingError::NewerVersion(newer)),
        };
        Self { setup: Setup::default(), version, blocks: reader.blocks()?, cycles: 0, cut_short: true }.surveyed()
    }

    /// Reads every entry once, so that playing can meet no surprise.
    fn surveyed(mut self) -> Result<Self, RecordingError> {
        let mut cursor = RecordingPlace::default();
        let (mut first_files, mut setup, mut files) = (Vec::new(), None, 0);
        while let Some(entry) = cursor.next(&self)? {
            files += usize::from(matches!(entry, Entry::File(..)));
            self.cut_short = !matches!(entry, Entry::End);
            match (entry, &setup) {
                (Entry::File(file, _), _) if file.path.len() > LONGEST_NAME || files > MOST_FILES => {
                    return Err(Damaged(cursor.next_block, "holds more files or longer names than a game can"));
                }
                (Entry::File(file, content), None) => first_files.push((file, content)),
                (Entry::Start(Start { revision, folders, seed, began, coin, store, bindings }), None)
                    if folders.len() <= MOST_FOLDERS && folders.iter().all(|label| label.len() <= LONGEST_NAME) =>
                {
                    let folders = folders.into_iter().map(|label| Folder { label, ..Folder::default() }).collect();
                    let sources = Sources { folders }.patched(&first_files);
                    setup = Some(Setup { sources, revision, seed, began, coin, store, bindings, checkpoint: None });
                }
                (Entry::Start(_), _) | (_, None) => return Err(Damaged(cursor.next_block, "is out of order")),
                (Entry::Cycle(_), _) => self.cycles += 1,
                _ => {}
            }
        }
        self.setup = setup.ok_or(RecordingError::Unbegun)?;
        Ok(self)
    }

    /// The files that it starts from.
    pub fn sources(&self) -> &Sources {
        &self.setup.sources
    }

    /// How many cycles it plays.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Whether the program that wrote it ended without closing it.
    pub fn cut_short(&self) -> bool {
        self.cut_short
    }

    /// How many bytes of its file are whole blocks, which more can be written after.
    pub fn whole_length(&self) -> u64 {
        blocks::length_of(&self.blocks)
    }

    /// Those bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.blocks.iter().fold(blocks::header(self.version), |mut bytes, block| {
            bytes.extend(blocks::framed(block));
            bytes
        })
    }

    /// Whether its game can be played on from its end, with `sources` in place of its files.
    pub fn can_go_on_with(&self, sources: &Sources) -> bool {
        !self.is_of_earlier_release() && self.sources().folders.len() == sources.folders.len()
    }

    /// Whether it was made under rules that have since been revised.
    pub fn is_of_earlier_release(&self) -> bool {
        self.setup.revision < Revision::default()
    }
}
