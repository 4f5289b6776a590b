//! The data folder in a browser.
//!
//! It is the desktop's own, in a file system that Emscripten keeps in memory. The page fills it from the browser's
//! storage, and is handed each file that changes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::messages::{PageCommand, Span};
use crate::disk::home::Home;
use crate::disk::saves::{GameIdentity, Owners};

/// How often the folder is looked through while only frames come.
const PERIOD: Duration = Duration::from_millis(100);
/// The settings in the data folder. The browser has this path from Flyers 0.2, whose pages all shared it.
const SETTINGS: &str = "settings.toml";
/// What the browser keeps each game's own settings under, followed by the name of its save.
const OWN_SETTINGS: &str = "settings/";

/// The data folder, and what the browser is known to have of it. Paths are inside the folder.
pub struct Storage {
    /// The folder.
    pub home: Home,
    /// Whether the browser is handed recordings too, so that a game can be continued.
    pub keeps_recordings: bool,
    /// The text of each save and of the settings.
    stored: BTreeMap<String, String>,
    /// The path under which the browser keeps this game's settings.
    own_settings: String,
    /// The length of each recording and summary.
    kept: BTreeMap<String, u64>,
    /// The name of the recording that is being written, without its ending.
    claimed: Option<String>,
    last_look: SystemTime,
}

impl Default for Storage {
    fn default() -> Self {
        let (stored, own_settings, kept, claimed) = Default::default();
        Self {
            home: Home::at("/browser"),
            keeps_recordings: true,
            stored,
            own_settings,
            kept,
            claimed,
            last_look: SystemTime::now(),
        }
    }
}

impl Storage {
    /// Takes in a save or the settings from the browser's storage.
    pub fn receive(&mut self, path: String, text: String) {
        let is_received = match path.as_str() {
            own if own == self.own_settings => self.write(SETTINGS, text.as_bytes()),
            other => other == SETTINGS || other.starts_with(OWN_SETTINGS) || self.write(other, text.as_bytes()),
        };
        if is_received {
            self.stored.insert(path, text);
        }
    }

    /// Puts the settings of `game`, or those of pages of recordings, in the folder. A game that has none yet starts from
    /// the shared ones, which stay as they are.
    pub fn use_settings_of(&mut self, game: Option<&GameIdentity>) {
        let save = game.map(|game| Owners::load(&self.home).unwrap_or_default().claim(game, false).save);
        let own = format!("{OWN_SETTINGS}{}", save.as_ref().map_or("", |save| save.as_str()));
        if std::mem::replace(&mut self.own_settings, own) != self.own_settings
            && let Some(text) = self.stored.get(&self.own_settings).or(self.stored.get(SETTINGS))
        {
            self.write(SETTINGS, text.as_bytes());
        }
    }

    /// Takes in a recording or a summary that the browser has kept.
    pub fn receive_kept(&mut self, path: String, base64: &str) {
        if let Some(bytes) = BASE64.decode(base64).ok().filter(|bytes| self.write(&path, bytes)) {
            self.kept.insert(path, bytes.len() as u64);
        }
    }

    /// Whether it is time to look for changes again.
    pub fn is_due(&self) -> bool {
        self.last_look.elapsed().map_or(true, |time| time >= PERIOD)
    }

    /// The commands that hand the page each file which has changed, while the game writes to `recording`.
    pub fn changes(&mut self, recording: Option<&Path>) -> Vec<PageCommand> {
        // A file's time is in whole milliseconds.
        let since = std::mem::replace(&mut self.last_look, SystemTime::now()) - Duration::from_millis(2);
        let mut commands = Vec::new();
        // The browser replaces a file whole, so it needs no backups.
        let saves = self.files_in("saves").into_iter().filter(|path| path.ends_with(".json"));
        for path in saves.chain([SETTINGS.into(), "owners.json".into()]) {
            let file = self.home.path().join(&path);
            let path = if path == SETTINGS { self.own_settings.clone() } else { path };
            if let Some(text) = was_written(&file, since).then(|| fs::read_to_string(file).ok()).flatten()
                && self.stored.insert(path.clone(), text.clone()).is_none_or(|known| known != text)
            {
                commands.push(PageCommand::Store { path, text });
            }
        }
        for path in self.files_in("captures") {
            let file = self.home.path().join(&path);
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            commands.extend(fs::read(&file).map(|bytes| PageCommand::Download { name, bytes: Span::owning(bytes) }));
            let _ = fs::remove_file(file);
        }
        if self.keeps_recordings {
            self.follow_recordings(recording, since, &mut commands);
        }
        commands
    }

    fn follow_recordings(&mut self, recording: Option<&Path>, since: SystemTime, commands: &mut Vec<PageCommand>) {
        let folder = self.home.path().to_owned();
        let gone = self.kept.extract_if(.., |path, _| !folder.join(path).exists());
        commands.extend(gone.map(|(path, _)| PageCommand::Forget { path }));
        let summaries = self.files_in("summaries").into_iter().filter(|path| path.ends_with(".json"));
        let paths: Vec<_> = self.files_in("recordings").into_iter().chain(summaries).collect();
        for path in paths.iter().filter(|path| was_written(&folder.join(path), since)) {
            // A recording only grows, and a summary is replaced.
            let offset = self.kept.get(path).copied().filter(|_| path.starts_with("recordings/")).unwrap_or(0);
            let mut bytes = Vec::new();
            let read = File::open(folder.join(path))
                .and_then(|mut file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_to_end(&mut bytes)));
            if let Ok(length @ 1..) = read {
                self.kept.insert(path.clone(), offset + length as u64);
                commands.push(PageCommand::Keep { path: path.clone(), offset, bytes: Span::owning(bytes) });
            }
        }
        let name = recording.and_then(Path::file_stem).map(|name| name.to_string_lossy().into_owned());
        if let Some(name) = name.filter(|name| self.claimed.as_ref() != Some(name)) {
            // The other recordings are left to other tabs, and so must not be continued here.
            for path in paths.iter().filter(|path| Path::new(path).file_stem().is_none_or(|stem| *stem != *name)) {
                self.kept.remove(path);
                let _ = fs::remove_file(folder.join(path));
            }
            commands.push(PageCommand::Claim { name: self.claimed.insert(name).clone() });
        }
    }

    /// Says whether it could. A name that cannot be a file is none of ours.
    fn write(&self, path: &str, bytes: &[u8]) -> bool {
        let file = self.home.path().join(path);
        file.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok()) && fs::write(file, bytes).is_ok()
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.home.path().join(folder)).into_iter().flatten().flatten();
        files.map(|file| format!("{folder}/{}", file.file_name().display())).collect()
    }
}

fn was_written(file: &Path, since: SystemTime) -> bool {
    fs::metadata(file).and_then(|file| file.modified()).is_ok_and(|modified| modified >= since)
}
