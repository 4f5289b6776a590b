//! One game from opening to closing, with its recording, its saves, its watcher and its watchdog.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::worker::Worker;
use crate::console;
use crate::desktop::Inbox;
use crate::disk::home::Home;
use crate::disk::saves::Saves;
use crate::disk::settings::Settings;
use crate::disk::{GameFolders, Watcher};
use crate::model::data::Store;
use crate::simulation::{CallMonitor, Recorder, Session, Setup, Watchdog};
use crate::window::desk::Desk;
use crate::window::overlay::Tone;

/// What the command line adds to the first game.
#[derive(Default)]
pub struct Launch {
    /// The first coin.
    pub coin: Option<String>,
    /// The seed.
    pub seed: Option<u64>,
    /// Another place to record to.
    pub record: Option<File>,
}

/// A game that is open.
pub struct Game {
    /// For file names.
    pub name: String,
    /// What follows its title, such as ` + comet`.
    pub mods: String,
    /// The game itself.
    pub session: Session,
    /// Tells of saved files.
    pub watcher: Watcher,
    keepers: Keepers,
    _watchdog: Watchdog,
}

/// What must reach the disk however the game ends.
#[derive(Clone)]
struct Keepers {
    recorder: Recorder,
    recording: Option<PathBuf>,
    saver: Option<Worker<Store>>,
}

impl Game {
    /// Loads and starts the game in `folders`. Whatever goes wrong is a notice on `desk`, or in the error log.
    pub fn open(folders: &GameFolders, launch: Launch, home: Option<&Home>, desk: &mut Desk) -> Self {
        let name = folders.name().to_owned();
        let seed = launch.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let mut setup = Setup { sources: folders.read(), seed, coin: launch.coin, ..Setup::default() };
        let mut outs: Vec<Box<dyn Write + Send>> = launch.record.into_iter().map(|file| Box::new(file) as _).collect();
        let (mut recording, mut saver, mut troubles) = (None, None, Vec::new());
        if let Some(home) = home {
            let (settings, mistakes) = Settings::load(home);
            let (saves, store, damage) = Saves::open(home, &folders.save_name());
            (setup.bindings, setup.store) = (settings.bindings(&name), store);
            troubles.extend(mistakes.into_iter().chain(damage));
            saver = Some(start_saver(saves, desk.post.inbox.clone()));
            match home.new_recording(&name) {
                Ok((path, file)) => {
                    recording = Some(path);
                    outs.push(Box::new(file));
                }
                Err(cause) => troubles.push(format!("cannot record in {}: {cause}", home.path().display())),
            }
        }

        let keepers = Keepers { recorder: Recorder::new(outs, &setup), recording, saver };
        let (monitor, rescue) = (Arc::new(CallMonitor::default()), keepers.clone());
        let watchdog = Watchdog::start(monitor.clone(), move |error| {
            console::complain(&error);
            rescue.finish();
            rescue.note().iter().for_each(console::complain);
            std::process::exit(1);
        });
        let watcher = folders.watch(setup.sources.clone());
        let session = Session::start(setup, monitor, Some(keepers.recorder.clone()));

        // A game.lua that failed to load has no actions, and every binding would be called a mistake.
        let keys = &session.simulation().manifest().keys;
        if let Some(home) = home.filter(|_| !keys.is_empty()) {
            troubles.extend(desk.settings.offer_keys(home, &name, keys));
        }
        troubles.iter().for_each(|trouble| desk.announce(trouble, Tone::Bad));
        let mods = folders.mod_names().iter().map(|name| format!(" + {name}")).collect();
        Self { name, mods, session, watcher, keepers, _watchdog: watchdog }
    }

    /// The line that names the recording, if there is one.
    pub fn recording_note(&self) -> Option<String> {
        self.keepers.note()
    }

    /// Sends what the game has stored to be saved, and tells of a recording that has stopped.
    pub fn keep(&mut self, desk: &mut Desk) {
        if let (Some(store), Some(saver)) = (self.session.take_store(), &self.keepers.saver) {
            saver.send(store);
        }
        if let Some(failure) = self.keepers.recorder.take_failure() {
            desk.announce(&failure, Tone::Bad);
        }
    }

    /// Says in the terminal how often each error has been repeated.
    pub fn tell_repeats(&self) {
        console::count_repeats(self.session.simulation().errors());
    }

    /// Ends the recording, and waits until the store is on disk.
    pub fn close(&mut self, desk: &mut Desk) {
        self.tell_repeats();
        self.session.check();
        self.keep(desk);
        self.keepers.finish();
        self.keep(desk);
    }
}

impl Keepers {
    fn finish(&self) {
        self.saver.iter().for_each(Worker::flush);
        self.recorder.finish();
    }

    fn note(&self) -> Option<String> {
        self.recording.as_ref().map(|path| format!("the recording that reproduces it: {}", path.display()))
    }
}

fn start_saver(mut saves: Saves, inbox: Inbox) -> Worker<Store> {
    // A script may store something in every cycle, and a full disk is news only once.
    let mut last_failure = None;
    Worker::start(move |store: &Store| {
        let failure = saves.write(store).err();
        let news = failure.clone().filter(|_| failure != last_failure);
        last_failure = failure;
        for trouble in saves.take_notices().into_iter().chain(news) {
            inbox.report(Err(trouble));
        }
        last_failure.is_none()
    })
}
