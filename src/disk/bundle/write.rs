//! Writes a game as a zip, alone or at the end of a program. The same files always give the same bytes.

use std::io::{self, Cursor, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::{INDEX, Index, Program, VERSION, program};
use crate::disk::GameFolders;
use crate::disk::folder::{GAME, belongs};
use crate::model::sources::{Sources, is_script};

/// The files of a game that go into a bundle.
pub struct Packed {
    index: Index,
    /// The files of each of the index's folders.
    folders: Vec<Vec<(String, Arc<[u8]>)>>,
}

impl Packed {
    /// Takes from `sources`, which were read from `folders`, all that could be read but the tests.
    pub fn new(folders: &GameFolders, sources: &Sources, title: &str) -> Self {
        let extends = (folders.first_packed() > GameFolders::BENEATH).then(|| folders.name().to_owned());
        let own = folders.layers().iter().zip(&sources.folders).skip(folders.first_packed());
        let mut packed = Self {
            index: Index { version: VERSION, extends, folders: Vec::new(), title: title.into() },
            folders: Vec::new(),
        };
        for (layer, folder) in own {
            let files = folder.files.iter().filter(|(key, _)| belongs(key, GAME) || !is_script(key));
            packed
                .folders
                .push(files.filter_map(|(key, content)| Some((key.clone(), content.clone().ok()?))).collect());
            packed.index.folders.push(free_name(&layer.name, &packed.index.folders));
        }
        packed
    }

    /// The bundle. One folder needs no index, so its files lie at the top of the zip.
    pub fn zip(&self) -> io::Result<Vec<u8>> {
        self.write(ZipWriter::new(Cursor::new(Vec::new())), self.folders.len() > 1)
    }

    /// The bundle with its index, which a program needs for the title.
    pub(super) fn indexed_zip(&self) -> io::Result<Vec<u8>> {
        self.write(ZipWriter::new(Cursor::new(Vec::new())), true)
    }

    /// The program `player`, with the bundle at its end.
    pub fn program(&self, player: Program) -> io::Result<Vec<u8>> {
        let mut out = Cursor::new(player.bytes);
        out.set_position(out.get_ref().len() as u64);
        let mut zip = ZipWriter::new(out);
        zip.set_comment(program::MARK)?;
        self.write(zip, true)
    }

    fn write(&self, mut zip: ZipWriter<Cursor<Vec<u8>>>, indexed: bool) -> io::Result<Vec<u8>> {
        let options = options(false);
        if indexed {
            zip.start_file(INDEX, options)?;
            serde_json::to_writer_pretty(&mut zip, &self.index)?;
        }
        for (name, files) in self.index.folders.iter().zip(&self.folders) {
            for (key, bytes) in files {
                zip.start_file(if indexed { format!("{name}/{key}") } else { key.clone() }, options)?;
                zip.write_all(bytes)?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// A file that goes into a zip or a folder.
pub struct Member {
    /// With `/` between its parts.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
    /// Whether it is a program.
    pub runnable: bool,
}

/// A zip of `members`, with `prefix` before each path.
pub fn zip_of(prefix: &str, members: &[Member]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for Member { path, bytes, runnable } in members {
        zip.start_file(format!("{prefix}{path}"), options(*runnable))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn options(runnable: bool) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(if runnable { 0o755 } else { 0o644 })
}

/// `name` as that of a folder that any system can unpack, and that none of `taken` has.
fn free_name(name: &str, taken: &[String]) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || " -+".contains(letter) { letter } else { '_' };
    let plain: String = if name.is_empty() { "game".into() } else { name.chars().map(safe).collect() };
    let is_free = |name: &String| taken.iter().all(|other| other.to_lowercase() != name.to_lowercase());
    let mut numbered = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}-{number}")));
    numbered.find(is_free).unwrap_or_default()
}
