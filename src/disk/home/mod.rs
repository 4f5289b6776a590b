//! The folder where saves, settings, recordings and captures are kept.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::summaries;

/// How many of the recordings that `play` makes by itself are kept.
const RECORDINGS: usize = 10;
/// The ending of a recording's name.
pub const RECORDING_ENDING: &str = "flyrec";
/// Characters of a game's name that reach a file name.
const NAME_LENGTH: usize = 64;

/// The player's data folder. Nothing is created until it is needed.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `$FLYERS_HOME`, or the platform's data folder.
    pub fn find() -> Result<Self, String> {
        let chosen = std::env::var_os("FLYERS_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "flyers")?.data_dir().to_owned());
        let lost = "this account has no home folder to keep scores and settings in; set FLYERS_HOME to a folder";
        chosen.or_else(usual).map(Self).ok_or_else(|| lost.into())
    }

    /// The folder at `path`.
    #[cfg(any(test, target_os = "emscripten"))]
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new file in `recordings/`. The oldest there make way for it, except those of high scores and those that
    /// someone has renamed.
    pub fn new_recording(&self, game: &str) -> io::Result<(PathBuf, File)> {
        let folder = self.0.join("recordings");
        let kept = summaries::of_high_scores(self);
        let ours = |entry: &fs::DirEntry| {
            entry.file_name().to_str().is_some_and(is_automatic) && !kept.contains(&entry.path())
        };
        let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut old: Vec<_> =
            fs::read_dir(&folder).into_iter().flatten().flatten().filter(ours).filter_map(dated).collect();
        old.sort();
        for (_, path) in old.iter().rev().skip(RECORDINGS - 1) {
            // One that cannot go now goes next time.
            if fs::remove_file(path).is_ok() {
                summaries::remove(self, path);
            }
        }
        new_file(&folder, game, RECORDING_ENDING)
    }

    /// A new file in `captures/`, ending in `ending`. These are never deleted.
    pub fn new_capture(&self, game: &str, ending: &str) -> io::Result<(PathBuf, File)> {
        new_file(&self.0.join("captures"), game, ending)
    }
}

/// `name` as part of a file name that is harmless on every platform, and differs when names do, even only in case.
pub(super) fn file_name(name: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() || "-+".contains(letter) { letter } else { '_' };
    let plain: String = name.chars().take(NAME_LENGTH).map(safe).collect::<String>().to_lowercase();
    let plain = plain.trim_start_matches('-');
    // Windows keeps these names for devices.
    let stem = plain.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if plain == name && !["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&stem) {
        return name.into();
    }
    // FNV-1a, spelt out because a save must keep its name in every release.
    let hash = name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{plain}~{hash:016x}")
}

/// The name of a recording or a capture of `game` that is made `seconds` after 1970.
pub fn dated_name(game: &str, seconds: u64, ending: &str) -> String {
    format!("{}-{}.{ending}", file_name(game), stamp(seconds))
}

fn new_file(folder: &Path, game: &str, ending: &str) -> io::Result<(PathBuf, File)> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(named)?;
    let now = seconds_now();
    // A name that is taken moves on by a second, which keeps the names alike and in order.
    for seconds in now..now + 10_000 {
        let path = folder.join(dated_name(game, seconds, ending));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => return Ok((path, made.map_err(named)?)),
        }
    }
    Err(named(io::ErrorKind::AlreadyExists.into()))
}

/// Whether `name` is one that [`Home::new_recording`] gives.
fn is_automatic(name: &str) -> bool {
    let shape = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "0");
    shape(name).ends_with(&shape(&format!("-{}.{RECORDING_ENDING}", stamp(0))))
}

/// Today's date in UTC, as `YYYY-MM-DD`.
pub fn today() -> String {
    let now = stamp(seconds_now());
    format!("{}-{}-{}", &now[..4], &now[4..6], &now[6..8])
}

/// The seconds since 1970.
pub fn seconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// `seconds` after 1970 as `YYYYMMDD-HHMMSS`, in UTC.
fn stamp(seconds: u64) -> String {
    let (mut year, mut month, mut days) = (1970_u64, 1, seconds / 86_400);
    loop {
        let length = match month {
            2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
            return format!("{year}{month:02}{:02}-{hour:02}{minute:02}{second:02}", days + 1);
        }
        (days, year, month) = (days - length, year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests;
