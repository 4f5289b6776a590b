//! The player's `settings.toml`: a file that people edit, so the game only ever changes the values that it must.

mod edit;
mod lines;
mod read;
mod rebind;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use self::lines::{Body, Statement, statements};
use self::read::Remark;
use super::atomic::{self, Lock};
use super::home::Home;
use crate::model::keys::Bindings;
use crate::model::resolution::Resolution;
use crate::model::text::{decode, plain_name, printable, shortened};

const TEMPLATE: &str = include_str!("template.toml");
const VERSION: f64 = 1.0;
const OPTIONS: [&str; 7] = ["volume", "mute", "glow", "afterglow", "fullscreen", "resolution", "music_volume"];
/// Bytes in the file.
const SIZE: usize = 256 << 10;
/// Mistakes named at once. More than this means that the file is something else altogether.
const NOTICES: usize = 10;

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// From 0 to 1.
    pub volume: f32,
    /// The music's share of that volume, from 0 to 1.
    pub music_volume: f32,
    /// Whether sound is off.
    pub mute: bool,
    /// Whether lines have a halo.
    pub glow: bool,
    /// Whether moving lines leave a trail.
    pub afterglow: bool,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// How many pixels the window draws.
    pub resolution: Resolution,
    /// By the plain name of the game.
    keys: BTreeMap<String, Bindings>,
    /// The options as last loaded or saved. Only those that differ are written, so edits made meanwhile stay.
    on_disk: [String; OPTIONS.len()],
}

impl Default for Settings {
    fn default() -> Self {
        let (resolution, keys, on_disk) = Default::default();
        let settings = Self {
            volume: 0.8,
            music_volume: 1.0,
            mute: false,
            glow: true,
            afterglow: true,
            fullscreen: false,
            resolution,
            keys,
            on_disk,
        };
        Self { on_disk: settings.options(), ..settings }
    }
}

impl Settings {
    /// Reads the file, creating it on first use. Each mistake gives a notice with its line, and a default.
    pub fn load(home: &Home) -> (Self, Vec<String>) {
        let path = path(home);
        let text = read_text(&path).and_then(|found| found.map_or_else(|| change(&path, |_| ()), |(text, _)| Ok(text)));
        match text {
            Ok(text) => {
                let (settings, remarks) = read::settings(&text);
                (settings, notices(&path, &remarks))
            }
            Err(cause) => {
                (Self::default(), vec![printable(&format!("{}: {cause}; using the defaults", path.display()))])
            }
        }
    }

    /// Writes the options that have changed, and keeps every comment, key binding and mistake in the file.
    pub fn save(&mut self, home: &Home) -> Result<(), String> {
        let (path, options) = (path(home), self.options());
        let changed = (0..OPTIONS.len()).filter(|index| options[*index] != self.on_disk[*index]);
        change(&path, |text| changed.for_each(|index| edit::set(text, OPTIONS[index], &options[index])))
            .map_err(|cause| printable(&format!("cannot save {}: {cause}", path.display())))?;
        self.on_disk = options;
        Ok(())
    }

    /// The actions of `game` that the player has rebound. Each list replaces the game's own.
    pub fn bindings(&self, game: &str) -> Bindings {
        self.keys.get(&plain_name(game)).cloned().unwrap_or_default()
    }

    /// Lists the `defaults` of `game` in the file as comments, ready to edit, and names the lines that bind an action
    /// which is neither among them nor among `others`.
    pub fn offer_keys(&self, home: &Home, game: &str, defaults: &Bindings, others: &[String]) -> Vec<String> {
        let path = path(home);
        // The list is only a convenience, so a file that cannot be changed is no news.
        let offered = change(&path, |text| edit::offer(text, game, defaults)).ok();
        let text = offered.or_else(|| Some(read_text(&path).ok()??.0)).unwrap_or_default();
        notices(&path, &edit::unknown_actions(&text, game, defaults, others))
    }

    /// The values of [`OPTIONS`], as TOML.
    fn options(&self) -> [String; OPTIONS.len()] {
        // Steps of a tenth add up to the likes of 0.70000005.
        let rounded = |volume: f32| if volume > 0.0 { (volume.min(1.0) * 1000.0).round() / 1000.0 } else { 0.0 };
        let (volume, music_volume) = (rounded(self.volume), rounded(self.music_volume));
        let resolution = match self.resolution {
            Resolution::Auto => r#""auto""#.into(),
            Resolution::Full => r#""full""#.into(),
            Resolution::Rows(rows) => rows.to_string(),
        };
        let options: [&dyn ToString; _] =
            [&volume, &self.mute, &self.glow, &self.afterglow, &self.fullscreen, &resolution, &music_volume];
        options.map(ToString::to_string)
    }
}

fn path(home: &Home) -> PathBuf {
    home.path().join("settings.toml")
}

/// The file's text, and the line ending to write it back with.
fn read_text(path: &Path) -> io::Result<Option<(String, &'static str)>> {
    // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
    let text = |bytes: &[u8]| decode(bytes).replace('\u{a0}', " ");
    match atomic::read(path, SIZE)? {
        Some(bytes) if bytes.len() > SIZE => Err(io::Error::other(format!("it is larger than {} KB", SIZE >> 10))),
        found => Ok(found.map(|bytes| (text(&bytes), if bytes.contains(&b'\r') { "\r\n" } else { "\n" }))),
    }
}

/// Applies `edit` to the file as it is now, or to the template if there is none, and gives the new text.
fn change(path: &Path, edit: impl FnOnce(&mut String)) -> io::Result<String> {
    let lock = Lock::beside(path)?;
    let old = read_text(path)?;
    let (mut text, ending) = old.clone().unwrap_or_else(|| (decode(TEMPLATE.as_bytes()), "\n"));
    let newer = |it: &Statement| matches!(&it.body, Body::Value(value, _) if read::is_newer(&it.path, value));
    if statements(&text).iter().any(newer) {
        return Err(io::Error::other("a newer Flyers wrote it"));
    }
    edit(&mut text);
    if old.is_none_or(|(old, _)| old != text) {
        if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            return Err(io::Error::other("writing it would lose some of its characters; save it as UTF-8"));
        }
        let bytes = text.replace('\n', ending).into_bytes();
        if bytes.len() > SIZE {
            return Err(io::Error::other(format!("it would be larger than {} KB", SIZE >> 10)));
        }
        lock.replace(path, &bytes)?;
    }
    Ok(text)
}

fn notices(path: &Path, remarks: &[Remark]) -> Vec<String> {
    let notice = |(line, remark): &Remark| format!("{}:{line}: {}", path.display(), shortened(remark, 500));
    let more = (remarks.len() > NOTICES).then(|| format!("{}: and {} more", path.display(), remarks.len() - NOTICES));
    remarks.iter().take(NOTICES).map(notice).chain(more).map(|notice| printable(&notice)).collect()
}

#[cfg(test)]
mod tests;
