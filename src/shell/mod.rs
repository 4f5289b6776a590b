//! Runs the app on any platform: it opens games, keeps their files and mixes their sound.
//!
//! A platform hands [`Shell::send`] each event, and carries out the [`PlatformCommand`]s that are left. It supplies a
//! window, a device for [`Shell::mix`], and a data folder.

mod jobs;
mod open_game;
mod page_words;
mod saver;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use self::jobs::Jobs;
pub use self::open_game::{GameLaunch, OpenGame};
use crate::app::{App, AppSetup, PlatformCommand, ShellCommand, ShellEvent};
use crate::audio::LiveMix;
use crate::disk::home::{Home, RECORDING_ENDING};
use crate::disk::recordings;
use crate::disk::saves::{Owners, Saves};
use crate::disk::settings::Settings;

/// The least time between two writes of a save, which spares the disk when a script stores something in every cycle.
const SAVE_PERIOD: Duration = Duration::from_millis(750);
/// A disk that has stopped answering must not keep the window from closing.
const DISK_PATIENCE: Duration = Duration::from_secs(10);

/// Lets another thread finish the open game's files when a script hangs.
#[derive(Clone, Default)]
pub struct Rescue(Arc<Mutex<Option<OpenGame>>>);

impl Rescue {
    /// Replaces the game that it would finish, and returns the one that it had.
    pub fn replace(&self, game: Option<OpenGame>) -> Option<OpenGame> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), game)
    }
}

/// The app, and the files and the sound that work for it.
pub struct Shell {
    /// What the window shows.
    pub app: App,
    /// The sound.
    pub mix: Rc<LiveMix>,
    /// Whether the volume has ever been above 0. Until then no sound is mixed, and no device is needed.
    pub is_audible: bool,
    /// For the platform, oldest first.
    pub commands: VecDeque<PlatformCommand>,
    /// For a watchdog.
    pub rescue: Rescue,
    /// Where a game that is joined is recorded, besides the data folder.
    record_joined: Option<PathBuf>,
    /// None when there is nowhere to save, or when nothing may be saved.
    home: Option<Home>,
    in_page: bool,
    game: Option<OpenGame>,
    next_save: Instant,
    disk: Jobs,
    /// By the ending of their files. Only one of a sort is made at a time, which bounds the memory.
    captures: BTreeMap<&'static str, Jobs>,
}

impl Shell {
    /// A shell that shows nothing yet. `adjust` may override the player's settings for this run.
    pub fn new(home: Option<Home>, setup: AppSetup, adjust: impl FnOnce(&mut Settings)) -> Self {
        // The file's mistakes are reported when a game opens, which reads it again.
        let mut settings = home.as_ref().map(|home| Settings::load(home).0).unwrap_or_default();
        adjust(&mut settings);
        let in_page = setup.standalone.is_some_and(|standalone| standalone.in_page);
        let (app, next_save) = (App::new(AppSetup { settings, ..setup }), Instant::now());
        let (mix, is_audible, commands, rescue, record_joined, game, disk, captures) = Default::default();
        Self { app, mix, is_audible, commands, rescue, record_joined, home, in_page, game, next_save, disk, captures }
    }

    /// The data folder.
    #[cfg(desktop)]
    pub fn home(&self) -> Option<&Home> {
        self.home.as_ref()
    }

    /// The files of the game that is being played.
    pub fn game(&self) -> Option<&OpenGame> {
        self.game.as_ref()
    }

    /// Hands the app an event that happened `at`, and carries out its commands.
    pub fn send(&mut self, event: ShellEvent, at: Instant) {
        let event = match (event, &self.home) {
            (ShellEvent::Report(Err(trouble)), Some(home)) if self.in_page => {
                ShellEvent::trouble(page_words::without_paths(&trouble, home))
            }
            (event, _) => event,
        };
        // A hidden page gets no more ticks, and may be ended without notice.
        if matches!(event, ShellEvent::Focus(false)) {
            self.next_save = at;
        }
        self.app.update(event, at).into_iter().for_each(|command| self.obey(command));
        if let Some(saver) = self.game.as_ref().and_then(|game| game.saver.clone())
            && at >= self.next_save
            && saver.has_work()
            && self.disk.is_idle()
        {
            self.next_save = at + SAVE_PERIOD;
            self.disk.run(move || saver.write().into_iter().map(ShellEvent::trouble));
        }
        let queues = self.captures.values_mut().chain([&mut self.disk]);
        let mut news: Vec<_> = queues.flat_map(|jobs| jobs.take_news(Duration::ZERO)).collect();
        news.extend(self.game.as_ref().and_then(|game| game.recorder.take_failure()).map(ShellEvent::trouble));
        self.tell(news);
    }

    /// Hands the app `events` that happen now.
    pub fn tell(&mut self, events: impl IntoIterator<Item = ShellEvent>) {
        events.into_iter().for_each(|event| self.send(event, Instant::now()));
    }

    /// Gives the open game the high scores in its save, which another copy has written.
    #[cfg(not(desktop))]
    pub fn take_other_scores(&mut self) {
        let Some(saver) = self.game.as_ref().and_then(|game| game.saver.clone()) else { return };
        self.tell(saver.write().into_iter().map(ShellEvent::trouble));
        let tables = saver.on_disk().map(|store| crate::model::scores::tables(&store));
        self.tell(tables.map(ShellEvent::ScoresChanged));
    }

    /// Closes what is open, and plays a game.
    pub fn play(&mut self, launch: GameLaunch) {
        self.close();
        let mut news = Vec::new();
        let (open, game) = OpenGame::open(launch, self.home.as_ref(), self.in_page, &mut news);
        self.keep_open(open, [ShellEvent::GameLoaded(Box::new(game))].into_iter().chain(news));
    }

    /// Closes what is open, and joins the online game that the platform connects to. It is also recorded at `record`.
    pub fn join(&mut self, record: Option<PathBuf>) {
        self.close();
        self.record_joined = record;
        self.tell([ShellEvent::Joining]);
    }

    /// Makes `game` the one whose files it keeps, and tells the app the `news`.
    fn keep_open(&mut self, game: OpenGame, news: impl IntoIterator<Item = ShellEvent>) {
        self.game = Some(game);
        self.rescue.replace(self.game.clone());
        self.tell(news);
        let can_be_watched = !self.in_page;
        self.change_files(move |home| {
            recordings::prune(home, can_be_watched);
            None
        });
    }

    /// Has the app save what it must, and waits until the open game's files are finished.
    pub fn close(&mut self) {
        self.tell([ShellEvent::Closing]);
        self.finish_game();
    }

    fn finish_game(&mut self) {
        self.rescue.replace(None);
        if let Some(game) = self.game.take() {
            self.disk.run(move || game.finish().into_iter().map(ShellEvent::trouble));
        }
        self.wait_for_disk();
    }

    /// Waits until every change to the data folder so far has been made.
    pub fn wait_for_disk(&mut self) {
        let news = self.disk.take_news(DISK_PATIENCE);
        self.tell(news);
    }

    /// Closes what is open, and waits for the captures that are still being written.
    pub fn finish(&mut self) {
        self.close();
        let news: Vec<_> = self.captures.values_mut().flat_map(|jobs| jobs.take_news(Duration::MAX)).collect();
        self.tell(news);
    }

    /// Has `job` done in the data folder, after those before it. It returns what went wrong.
    pub fn change_files<T: IntoIterator<Item = String>>(&mut self, job: impl FnOnce(&Home) -> T + Send + 'static) {
        if let Some(home) = self.home.clone() {
            self.disk.run(move || job(&home).into_iter().map(ShellEvent::trouble).collect::<Vec<_>>());
        }
    }

    fn obey(&mut self, command: ShellCommand) {
        let (saver, sounds) = (self.game.as_ref().and_then(|game| game.saver.as_ref()), self.app.sounds());
        match command {
            ShellCommand::Platform(command) => self.commands.push_back(command),
            ShellCommand::PlayCues(_) | ShellCommand::PlayMusic(_) if !self.is_audible => {}
            ShellCommand::PlayCues(cues) => self.mix.cycle(sounds, &cues),
            ShellCommand::PlayMusic(music) => self.mix.set_music(sounds, music.as_ref()),
            ShellCommand::PauseSound(paused) => self.mix.set_paused(paused),
            ShellCommand::StopSounds => self.mix.stop_all(),
            ShellCommand::SetVolume { all, music } => {
                self.is_audible |= all > 0.0;
                self.mix.set_volume(all);
                self.mix.set_music_volume(music);
            }
            ShellCommand::SaveStore(store) => saver.into_iter().for_each(|saver| saver.set(store.clone())),
            ShellCommand::AdoptStore(store) => saver.into_iter().for_each(|saver| saver.adopt(store.clone())),
            ShellCommand::SaveSummary(summary) => {
                if let Some(recording) = self.game.as_ref().and_then(|game| game.recording.clone()) {
                    self.change_files(move |_| recording.write_summary(summary).err());
                }
            }
            ShellCommand::ShareSave(shares) => {
                if let Some(identity) = self.game.as_ref().map(|game| game.identity.clone()) {
                    self.change_files(move |home| {
                        let claim = Owners::load(home).unwrap_or_default().claim(&identity, shares);
                        let copied = if shares { Saves::open(home, &claim.save).0.keep_copy() } else { Ok(()) };
                        copied.and_then(|()| Owners::register(home, &identity, shares)).err()
                    });
                }
            }
            ShellCommand::SaveSetting(change) => self.change_files(move |home| change.save(home).err()),
            ShellCommand::SaveKeys { game, action, keys } => {
                self.change_files(move |home| Settings::save_keys(home, &game, &action, keys.as_deref()).err());
            }
            // Nobody can edit the settings file of a page.
            ShellCommand::OfferKeys(..) if self.in_page => {}
            ShellCommand::OfferKeys(keys, names) => {
                let name = self.game.as_ref().map(|game| game.keys_name.clone()).unwrap_or_default();
                self.change_files(move |home| Settings::default().offer_keys(home, &name, &keys, &names));
            }
            ShellCommand::KeepJoinedGame { so_far, recorder, keys_name } => {
                self.finish_game();
                let (home, record) = (self.home.as_ref(), self.record_joined.as_deref());
                let keys = home.map(|home| Settings::load(home).0.bindings(&keys_name)).unwrap_or_default();
                let mut news = vec![ShellEvent::KeysLoaded(keys)];
                let game = OpenGame::join(&so_far, recorder, home, record, &mut news);
                self.keep_open(game, news);
            }
            ShellCommand::SaveCapture(capture) => self.capture(capture.ending(), |out| capture.write(out)),
            ShellCommand::SaveRecording => match self.game.as_ref().map(OpenGame::recording_so_far).transpose() {
                Ok(bytes) => self.capture(RECORDING_ENDING, move |out| out.write_all(&bytes.unwrap_or_default())),
                Err(trouble) => self.tell([ShellEvent::trouble(trouble)]),
            },
        }
    }

    /// Has `write` fill a new file in `captures/`. A page hands whatever appears there to the player.
    fn capture(&mut self, ending: &'static str, write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static) {
        let (Some(home), Some(game)) = (self.home.clone(), &self.game) else {
            return self.tell([ShellEvent::trouble("there is no folder to save it in; set FLYERS_HOME".into())]);
        };
        let (jobs, name, in_page) =
            (self.captures.entry(ending).or_default(), game.identity.names[0].clone(), self.in_page);
        if !jobs.is_idle() {
            return self.tell([ShellEvent::Remark(format!("the last {} is still being saved", ending.to_uppercase()))]);
        }
        jobs.run(move || {
            let saved = home.new_file("captures", &name, ending).and_then(|(path, file)| {
                let mut out = BufWriter::new(file);
                let written = write(&mut out).and_then(|()| out.flush());
                drop(out);
                written.inspect_err(|_| _ = fs::remove_file(&path))?;
                Ok(match in_page {
                    // A browser may refuse, as it does in some frames, and tells the page nothing.
                    true => format!("asked the browser to save {}", path.file_name().unwrap_or_default().display()),
                    false => format!("saved {}", path.display()),
                })
            });
            [ShellEvent::Report(
                saved.map_err(|cause| format!("cannot save a picture in {}: {cause}", home.path().display())),
            )]
        });
    }
}
