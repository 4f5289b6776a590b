//! The thread that runs the app: it hands it each event, and carries out its commands.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::captures::Captures;
use super::disk_thread::DiskThread;
use super::game_files::{GameFiles, Rescue};
use super::gamepad::Pads;
use super::link::{Link, Message, WindowRequest};
use super::sound::SoundOutput;
use super::{FirstScreen, WindowSetup};
use crate::app::{App, AppSetup, ChordKey, GameChoice, LoadedRecording, ShellCommand, ShellEvent};
use crate::console;
use crate::devices::Gamepads;
use crate::disk::home::Home;
use crate::disk::selection::Selection;
use crate::disk::settings::Settings;
use crate::disk::summaries;
use crate::simulation::CallMonitor;

/// The longest sleep, so that gamepads and saved files are noticed while nothing runs.
const LONGEST_SLEEP: Duration = Duration::from_millis(30);

/// The app, and the devices and files that work for it.
pub struct AppThread {
    app: App,
    /// None when there is nowhere to save, or when nothing may be saved.
    pub home: Option<Home>,
    /// The files of the game that is open.
    pub game: Option<GameFiles>,
    /// The game that is open, or was last.
    pub last_game: Option<GameChoice>,
    /// The game that the player named or dropped, if it is not a built-in one without mods.
    pub guest: Option<GameChoice>,
    /// Whether the program carries one game and offers no other.
    pub standalone: bool,
    /// For the watchdog.
    pub rescue: Rescue,
    /// Makes the small changes in the data folder.
    pub disk: DiskThread,
    captures: Captures,
    sound: SoundOutput,
    quitting: bool,
    /// Last, so that the window closes after everything else has.
    pub link: Link,
}

/// Runs the app until it quits or the window is closed.
pub fn run(first: FirstScreen, setup: WindowSetup, link: Link) {
    let home = if matches!(first, FirstScreen::Recording(_)) { None } else { find_home(&link) };
    // The file's mistakes are reported when a game opens, which reads it again.
    let mut settings = home.as_ref().map(|home| Settings::load(home).0).unwrap_or_default();
    settings.mute |= setup.mute;
    settings.fullscreen |= setup.fullscreen;
    let settings_file = home.as_ref().map(|home| home.path().join("settings.toml").display().to_string());
    let chord_key = if cfg!(target_os = "macos") { ChordKey::Cmd } else { ChordKey::Ctrl };
    let (monitor, rescue) = (Arc::new(CallMonitor::default()), Rescue::default());
    let _watchdog = rescue.watch(monitor.clone());
    let mut thread = AppThread {
        app: App::new(AppSetup { settings, settings_file, chord_key, standalone: setup.standalone, monitor }),
        disk: DiskThread::start(home.clone(), link.inbox.clone()),
        home,
        game: None,
        last_game: None,
        guest: None,
        standalone: setup.standalone.is_some(),
        rescue,
        captures: Captures::default(),
        sound: SoundOutput::default(),
        quitting: false,
        link,
    };
    match first {
        FirstScreen::Home(page) => thread.show_home(page),
        FirstScreen::Game(launch) => thread.play_guest(*launch),
        FirstScreen::Recording(recording) => {
            thread.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording {
                recording: *recording,
                from: 0,
                back: None,
            })));
        }
    }
    thread.serve();
    thread.close_screen();
    thread.captures.finish();
}

fn find_home(link: &Link) -> Option<Home> {
    let home = Home::find().and_then(|home| match std::fs::create_dir_all(home.path()) {
        Ok(()) => Ok(home),
        Err(cause) => Err(format!("cannot use {}: {cause}", home.path().display())),
    });
    home.map_err(|why| link.inbox.report(Err(format!("nothing will be saved: {why}")))).ok()
}

impl AppThread {
    fn serve(&mut self) {
        let (mut pads, mut focused, mut wake) = (Pads::open(), true, Instant::now());
        let mut gamepads = Gamepads::default();
        while !self.quitting {
            // Every event that is waiting comes before the next cycle, so that a slow script delays no press.
            if let Some(message) = self.link.receive(wake) {
                let Message::Event(at, event) = message else { return };
                match event {
                    ShellEvent::Focus(has_focus) => focused = has_focus,
                    ShellEvent::Resized(_) => self.create_extra_recording(),
                    _ => {}
                }
                self.send_at(at, event);
                wake = at;
            } else if let Some(sources) = self.game.as_ref().and_then(|game| game.poll(&self.link.inbox)) {
                self.send(ShellEvent::FilesChanged(sources));
            } else {
                // A gamepad speaks to every program at once, so only the window with the focus takes its presses.
                let events = pads.poll().into_iter().flat_map(|(pad, signal)| gamepads.apply(pad, signal));
                events
                    .filter(|event| focused || matches!(event, ShellEvent::KeyUp(_)))
                    .for_each(|event| self.send(event));
                self.sound.report(&self.link.inbox);
                self.send(ShellEvent::Tick { frames: self.link.slot.frames() });
                let latest = Instant::now() + LONGEST_SLEEP;
                wake = self.app.next_tick().map_or(latest, |due| due.min(latest));
            }
        }
    }

    fn create_extra_recording(&mut self) {
        if let Some(Err(why)) = self.game.as_mut().and_then(|game| Some(game.extra_recording.take()?.create())) {
            self.link.ask(WindowRequest::Fail(why));
        }
    }

    /// Hands the app an event that happens now, and carries out its commands.
    pub fn send(&mut self, event: ShellEvent) {
        self.send_at(Instant::now(), event);
    }

    fn send_at(&mut self, at: Instant, event: ShellEvent) {
        let mut commands = self.app.update(event, at);
        // Opening something makes the app send commands of its own, which must come after all of these.
        commands.sort_by_key(|command| matches!(command, ShellCommand::Open(_) | ShellCommand::NewMod(_)));
        commands.into_iter().for_each(|command| self.obey(command));
    }

    fn obey(&mut self, command: ShellCommand) {
        let link = &self.link;
        match command {
            ShellCommand::OpenWindow { title, size, fullscreen } => {
                link.ask(WindowRequest::Open { title, size, fullscreen });
            }
            ShellCommand::SetTitle(title) => link.ask(WindowRequest::Title(title)),
            ShellCommand::SetIcon(image) => link.ask(WindowRequest::Icon(image)),
            ShellCommand::SetFullscreen(on) => link.ask(WindowRequest::Fullscreen(on)),
            ShellCommand::ShowCursor(shown) => link.ask(WindowRequest::Cursor(shown)),
            ShellCommand::KeepAwake(on) => link.ask(WindowRequest::KeepAwake(on)),
            ShellCommand::Fail(reason) => link.ask(WindowRequest::Fail(reason)),
            ShellCommand::Paint(picture) => link.slot.show(picture),
            ShellCommand::PlayCues(cues) => self.sound.with(|speaker| speaker.cycle(self.app.sounds(), &cues)),
            ShellCommand::PlayMusic(music) => self.sound.with(|speaker| {
                speaker.set_music(self.app.sounds(), music.as_ref());
            }),
            ShellCommand::PauseSound(paused) => self.sound.set_paused(paused),
            ShellCommand::StopSounds => self.sound.with(|speaker| speaker.stop_all()),
            ShellCommand::SetVolume { all, music } => {
                self.sound.set_volume(all);
                self.sound.with(|speaker| speaker.set_music_volume(music));
            }
            ShellCommand::Print(line) => console::say(line),
            ShellCommand::Log(message) => console::complain(message),
            ShellCommand::SaveStore(store) => self.game.iter().for_each(|game| game.save(store.clone())),
            ShellCommand::SaveSetting(change) => self.disk.run(move |home| change.save(home).err()),
            ShellCommand::SaveSummary(summary) => {
                if let Some((recording, save)) = self.game.as_ref().and_then(|game| game.recording.clone()) {
                    self.disk.run(move |home| summaries::write(home, &recording, save, summary).err());
                }
            }
            ShellCommand::SaveKeys { game, action, keys } => {
                self.disk.run(move |home| Settings::save_keys(home, &game, &action, keys.as_deref()).err());
            }
            ShellCommand::SaveMods { game, mods } => {
                self.disk.run(|home| Selection::change(home, |selection| _ = selection.mods.insert(game, mods)).err());
            }
            ShellCommand::LoadMods(choice) => {
                let loaded = self.read_catalog().modded(&choice).map(Box::new);
                self.send(ShellEvent::ModsLoaded(loaded));
            }
            ShellCommand::NewMod(game) => self.new_mod(game).unwrap_or_else(|why| self.link.inbox.report(Err(why))),
            ShellCommand::ListRecentGames => self.list_recent_games(),
            ShellCommand::OfferKeys(keys) => {
                let name = self.game_name();
                self.disk.run(move |home| Settings::default().offer_keys(home, &name, &keys));
            }
            ShellCommand::WriteTest(error) => {
                self.game.iter().for_each(|game| link.inbox.report(game.write_test(error.as_deref())));
            }
            // Here the recording is on disk already.
            ShellCommand::SaveRecording => {}
            ShellCommand::SaveCapture(capture) => {
                self.captures.save(capture, self.home.as_ref(), self.game_name(), &link.inbox);
            }
            ShellCommand::Open(destination) => {
                self.open(destination).unwrap_or_else(|why| self.link.inbox.report(Err(why)))
            }
            ShellCommand::Quit => self.quitting = true,
        }
    }

    fn game_name(&self) -> String {
        self.game.as_ref().map(|game| game.name.clone()).unwrap_or_default()
    }
}
