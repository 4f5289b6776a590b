//! The folder where saves, settings, recordings and captures are kept.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use time::UtcDateTime;

/// The ending of a recording's name.
pub const RECORDING_ENDING: &str = "flyrec";
/// Characters of a game's name that reach a file name.
const NAME_LENGTH: usize = 64;

/// The player's data folder. Nothing is created until it is needed.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `$FLYERS_HOME`, or the platform's data folder.
    #[cfg(desktop)]
    pub fn find() -> Result<Self, String> {
        let chosen = std::env::var_os("FLYERS_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "flyers")?.data_dir().to_owned());
        let lost = "this account has no home folder to keep scores and settings in; set FLYERS_HOME to a folder";
        chosen.or_else(usual).map(Self).ok_or_else(|| lost.into())
    }

    /// The folder at `path`.
    #[cfg(any(test, not(desktop)))]
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new file in `folder`, named after `game` and the time, and ending in `ending`.
    pub fn new_file(&self, folder: &str, game: &str, ending: &str) -> io::Result<(PathBuf, File)> {
        let folder = self.0.join(folder);
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
        fs::create_dir_all(&folder).map_err(named)?;
        let now = seconds_now();
        // A name that is taken moves on by a second, which keeps the names alike and in order.
        for seconds in now..now + 10_000 {
            let path = folder.join(format!("{}-{}.{ending}", file_name(game), stamp(seconds)));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return Ok((path, made.map_err(named)?)),
            }
        }
        Err(named(io::ErrorKind::AlreadyExists.into()))
    }
}

/// Whether Windows keeps this name, in lower case, for a device.
pub(super) fn is_reserved(name: &str) -> bool {
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

/// `name` as part of a file name that is harmless on every platform, and differs when names do, even only in case.
pub(super) fn file_name(name: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() || "-+".contains(letter) { letter } else { '_' };
    let plain: String = name.chars().take(NAME_LENGTH).map(safe).collect::<String>().to_lowercase();
    let plain = plain.trim_start_matches('-');
    if plain == name && !plain.bytes().all(|letter| letter.is_ascii_digit()) && !is_reserved(plain) {
        return name.into();
    }
    // FNV-1a, spelt out because a save must keep its name in every release.
    let hash = name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{plain}~{hash:016x}")
}

/// Today's date in UTC, as `YYYY-MM-DD`.
pub fn today() -> String {
    UtcDateTime::now().date().to_string()
}

/// The seconds since 1970.
pub fn seconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// `seconds` after 1970 as `YYYYMMDD-HHMMSS`, in UTC.
fn stamp(seconds: u64) -> String {
    let time = UtcDateTime::from_unix_timestamp(seconds as i64).unwrap_or(UtcDateTime::MAX);
    let ((year, month, day), (hour, minute, second)) = (time.to_calendar_date(), time.as_hms());
    format!("{year}{:02}{day:02}-{hour:02}{minute:02}{second:02}", u8::from(month))
}

#[cfg(test)]
mod tests;
