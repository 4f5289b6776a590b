//! The files of the open game: its scripts, its recording and its save.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::GameLaunch;
use super::catalog::daily_save;
use super::deferred_file::DeferredFile;
use super::link::Inbox;
use super::retrying_writer::RetryingWriter;
use crate::app::{LoadedGame, ShellEvent};
use crate::console;
use crate::disk::home::{Home, seconds_now};
use crate::disk::saves::Saves;
use crate::disk::settings::Settings;
use crate::disk::{GameFolders, Watcher};
use crate::model::data::Store;
use crate::model::error::ScriptError;
use crate::model::sources::Sources;
use crate::simulation::{CallMonitor, Recorder, Setup, Watchdog};

/// What the shell keeps while a game is open.
pub struct GameFiles {
    /// The game's name, for its settings and the names of its files.
    pub name: String,
    /// Where its files come from.
    pub folders: GameFolders,
    /// Its recording in the data folder, and the name of its save.
    pub recording: Option<(PathBuf, String)>,
    /// The file of `--record`.
    pub extra_recording: Option<DeferredFile>,
    watcher: Watcher,
    outputs: Outputs,
}

/// What must reach the disk however the game ends.
#[derive(Clone)]
struct Outputs {
    recorder: Recorder,
    recording_note: Option<String>,
    saver: Option<RetryingWriter<Store>>,
}

/// Lets the watchdog finish the open game's files when a script hangs.
#[derive(Clone, Default)]
pub struct Rescue(Arc<Mutex<Option<Outputs>>>);

impl Rescue {
    /// Starts a watchdog that names a script which hangs, finishes the files and ends the process.
    pub fn watch(&self, monitor: Arc<CallMonitor>) -> Watchdog {
        let rescue = self.clone();
        Watchdog::start(monitor, move |error| {
            console::complain(&error);
            if let Some(outputs) = rescue.replace(None) {
                outputs.finish();
                outputs.recording_note.iter().for_each(console::complain);
            }
            std::process::exit(1);
        })
    }

    fn replace(&self, outputs: Option<Outputs>) -> Option<Outputs> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), outputs)
    }
}

impl GameFiles {
    /// Reads a game and its save, and begins its recording. Whatever goes wrong is reported to `inbox`.
    pub fn open(launch: GameLaunch, home: Option<&Home>, inbox: &Inbox, rescue: &Rescue) -> (Self, LoadedGame) {
        let GameLaunch { choice, folders, coin, seed, record } = launch;
        let name = folders.name().to_owned();
        let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
        let began = Some(seconds_now());
        let mut setup = Setup { sources: folders.read(), seed, began, coin, ..Setup::default() };
        let extra_recording = record.map(DeferredFile::new);
        let mut outs: Vec<Box<dyn Write + Send>> =
            extra_recording.iter().map(|file| Box::new(file.clone()) as _).collect();
        let (mut recording, mut recording_note, mut saver) = (None, None, None);
        if let Some(home) = home {
            let (settings, mistakes) = Settings::load(home);
            let save =
                choice.daily.as_ref().map_or_else(|| folders.save_name(), |daily| daily_save(&folders, &daily.date));
            let (saves, store, damage) = Saves::open(home, &save);
            (setup.bindings, setup.store) = (settings.bindings(&name), store);
            mistakes.into_iter().chain(damage).for_each(|trouble| inbox.report(Err(trouble)));
            saver = Some(start_saver(saves, inbox.clone()));
            match home.new_recording(&name) {
                Ok((path, file)) => {
                    recording_note = Some(format!("the recording that reproduces it: {}", path.display()));
                    recording = Some((path, save.as_str().to_owned()));
                    outs.push(Box::new(file));
                }
                Err(cause) => inbox.report(Err(format!("cannot record in {}: {cause}", home.path().display()))),
            }
        }
        let recorder = Recorder::new(outs, &setup);
        let outputs = Outputs { recorder: recorder.clone(), recording_note: recording_note.clone(), saver };
        rescue.replace(Some(outputs.clone()));
        let (watcher, mod_names) = (folders.watch(setup.sources.clone()), folders.mod_names().to_vec());
        let files = Self { name: name.clone(), folders, recording, extra_recording, watcher, outputs };
        (files, LoadedGame { choice, name, mod_names, setup, recorder: Some(recorder), recording_note })
    }

    /// The game's files, if they were saved since the last call. It also reports warnings about them, and a recording
    /// that has stopped.
    pub fn poll(&self, inbox: &Inbox) -> Option<Sources> {
        self.report_recorder(inbox);
        self.watcher
            .take_warnings()
            .into_iter()
            .for_each(|it| inbox.send(Instant::now(), ShellEvent::Warning(Box::new(it))));
        self.watcher.poll()
    }

    /// Writes the recording so far into the topmost folder, with a test that plays it. Returns what to tell the user.
    pub fn write_test(&self, error: Option<&ScriptError>) -> Result<String, String> {
        let (path, _) = self.recording.as_ref().ok_or("there is no recording to make a test of")?;
        let so_far = std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        let test = self.folders.write_test(&[so_far, Recorder::ending()].concat(), error)?;
        Ok(format!("wrote {}, which flyers test runs", test.display()))
    }

    /// Has `store` written to the save.
    pub fn save(&self, store: Store) {
        if let Some(saver) = &self.outputs.saver {
            saver.send(store);
        }
    }

    /// Ends the recording, and waits until the store is on disk.
    pub fn close(self, inbox: &Inbox, rescue: &Rescue) {
        rescue.replace(None);
        self.outputs.finish();
        self.report_recorder(inbox);
    }

    fn report_recorder(&self, inbox: &Inbox) {
        self.outputs.recorder.take_failure().into_iter().for_each(|failure| inbox.report(Err(failure)));
    }
}

impl Outputs {
    fn finish(&self) {
        self.saver.iter().for_each(RetryingWriter::flush);
        self.recorder.finish();
    }
}

fn start_saver(mut saves: Saves, inbox: Inbox) -> RetryingWriter<Store> {
    // A script may store something in every cycle, so the same failure is reported only once.
    let mut last_failure = None;
    RetryingWriter::start(move |store: &Store| {
        let failure = saves.write(store).err();
        let new_failure = failure.clone().filter(|_| failure != last_failure);
        last_failure = failure;
        for trouble in saves.take_notices().into_iter().chain(new_failure) {
            inbox.report(Err(trouble));
        }
        last_failure.is_none()
    })
}
