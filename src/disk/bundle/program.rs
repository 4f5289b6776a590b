//! A Flyers program that holds a game, and how it finds that game again.
//!
//! The bundle follows the program in its file. On Windows a signature may follow the bundle in turn.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::{Bundle, app};
use crate::disk::GameFolders;
use crate::disk::folder::GAME_AND_TESTS;

/// The comment of a bundled program's zip, and so its last bytes.
pub(super) const MARK: &str = "a game for the Flyers player, version 1";
/// The bytes at the start of a Windows program within which its headers lie.
const HEADERS_SIZE: u64 = 4096;
/// A signature starts at a multiple of this, after as many zeros as that takes.
const SIGNATURE_ALIGNMENT: usize = 8;

/// The system that a program runs on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

/// A Flyers program that holds no game yet.
pub struct Program {
    pub(super) bytes: Vec<u8>,
}

impl Program {
    /// The error says why `bytes` cannot hold a game, and is worded to follow the name of their file.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, String> {
        if ends_with_game(Cursor::new(&bytes)).unwrap_or(false) {
            return Err("already holds a game; give a plain flyers program".into());
        }
        // The signature would be wrong for the new program, and would keep it from being signed again.
        if let Some(Signature { entry, start }) = Signature::of(&bytes) {
            bytes[entry..entry + Signature::ENTRY_SIZE].fill(0);
            bytes.truncate(start as usize);
        }
        let program = Self { bytes };
        match program.has_text(MARK) {
            true => Ok(program),
            false => Err("is not a flyers program that can hold a game; give one of this version".into()),
        }
    }

    /// The system that it runs on.
    pub fn system(&self) -> System {
        match self.bytes[..] {
            [b'M', b'Z', ..] => System::Windows,
            // These are for one kind of processor, and for several.
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => System::MacOs,
            _ => System::Linux,
        }
    }

    /// Whether `text` is among its constants, which tells what its version can do.
    pub(super) fn has_text(&self, text: &str) -> bool {
        // This keeps the text in one piece in this program too.
        let text = std::hint::black_box(text.as_bytes());
        self.bytes.windows(text.len()).any(|bytes| bytes[0] == text[0] && bytes == text)
    }
}

/// Where a 64-bit Windows program has its Authenticode signature.
struct Signature {
    /// The place of the header's entry that points to it.
    entry: usize,
    start: u32,
}

impl Signature {
    const ENTRY_SIZE: usize = 8;

    /// The signature of the program that starts with `bytes`, if it has one.
    fn of(bytes: &[u8]) -> Option<Self> {
        let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let header = number(0x3c).filter(|_| bytes.starts_with(b"MZ"))? as usize;
        let is_64_bit = number(header)? == u32::from_le_bytes(*b"PE\0\0") && number(header + 24)? as u16 == 0x20b;
        let entry = header + 168;
        let (start, size) = (number(entry)?, number(entry + 4)?);
        (is_64_bit && start > 0 && size > 0).then_some(Self { entry, start })
    }
}

fn ends_with_game(mut program: impl Read + Seek) -> io::Result<bool> {
    let mut headers = Vec::new();
    program.by_ref().take(HEADERS_SIZE).read_to_end(&mut headers)?;
    let ends = [Some(program.seek(SeekFrom::End(0))?), Signature::of(&headers).map(|it| it.start.into())];
    for end in ends.into_iter().flatten() {
        let mut tail = [0; MARK.len() + SIGNATURE_ALIGNMENT];
        program.seek(SeekFrom::Start(end.saturating_sub(tail.len() as u64)))?;
        program.read_exact(&mut tail)?;
        let zeros = tail.iter().rev().take_while(|&&byte| byte == 0).count();
        if tail[..tail.len() - zeros].ends_with(MARK.as_bytes()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The game of the running program, if it has one: at its end, or in the app that it is part of.
pub fn own_game() -> Option<Result<GameFolders, String>> {
    let program = std::env::current_exe().ok()?;
    let name = program.file_name()?.to_string_lossy();
    let path = match File::open(&program).and_then(ends_with_game) {
        Ok(true) => program.clone(),
        _ => app::game_beside(&program)?,
    };
    Some(Bundle::read(&path, &name, GAME_AND_TESTS, true).map(GameFolders::of_bundle))
}
