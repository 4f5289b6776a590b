//! The thread that runs the shell: it hands it each event, and carries out what is left of the app's commands.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arboard::Clipboard;

use super::arcade::Arcade;
use super::deferred_file::DeferredFile;
use super::gamepad::Pads;
use super::link::{Link, Message, WindowRequest};
use super::network::Network;
use super::{FirstScreen, WindowSetup};
use crate::app::{AppSetup, ChordKey, LoadedRecording, PlatformCommand, ShellEvent};
use crate::audio::Speaker;
use crate::console;
use crate::devices::Gamepads;
use crate::disk::home::Home;
use crate::shell::{Rescue, Shell};
use crate::simulation::{CallMonitor, Watchdog};

/// The longest sleep, so that gamepads and saved files are noticed while nothing runs.
const LONGEST_SLEEP: Duration = Duration::from_millis(30);

/// The shell, and the devices that work for it.
struct AppThread {
    shell: Shell,
    arcade: Arcade,
    /// The file of `--record`, until the window has opened.
    record: Option<DeferredFile>,
    /// It is opened only when there is first something to hear.
    speaker: Option<Speaker>,
    /// It is opened when it is first used, and kept, since on X11 what was copied lasts only as long as it does.
    clipboard: Option<Clipboard>,
    quitting: bool,
    /// Last, so that the window closes after everything else has.
    link: Link,
}

/// Runs the app until it quits or the window is closed.
pub fn run(first: FirstScreen, setup: WindowSetup, link: Link) {
    let home = (!matches!(first, FirstScreen::Recording(_))).then(find_home).transpose();
    let (home, trouble) =
        home.map_or_else(|why| (None, Some(format!("nothing will be saved: {why}"))), |it| (it, None));
    let settings_file = home.as_ref().map(|home| home.path().join("settings.toml").display().to_string());
    let chord_key = if cfg!(target_os = "macos") { ChordKey::Cmd } else { ChordKey::Ctrl };
    let (monitor, standalone) = (Arc::new(CallMonitor::default()), setup.standalone);
    let app = AppSetup { settings_file, chord_key, standalone, monitor: monitor.clone(), ..AppSetup::default() };
    let mut shell = Shell::new(home, app, |settings| {
        settings.mute |= setup.mute;
        settings.fullscreen |= setup.fullscreen;
    });
    let _watchdog = watch(monitor, shell.rescue.clone());
    let (mut arcade, mut record) = (Arcade::new(standalone.is_some()), None);
    match first {
        FirstScreen::Home(page) => arcade.show_home(page, &mut shell),
        FirstScreen::Game { folders, mut launch, record: path, listener } => {
            arcade.network = Network::with(listener.map(|listener| *listener));
            record = path.map(DeferredFile::new);
            launch.record = record.clone().map(|file| Box::new(file) as _);
            let failure = arcade.play_named(*folders, *launch, &mut shell).err();
            shell.commands.extend(failure.map(PlatformCommand::Fail));
        }
        FirstScreen::Guest { link, record } => arcade.join(link, record, &mut shell),
        FirstScreen::Recording(recording) => {
            let recording = LoadedRecording { recording: *recording, from: 0, back: None };
            shell.tell([ShellEvent::RecordingLoaded(Box::new(recording))]);
        }
    }
    shell.tell(trouble.map(ShellEvent::trouble));
    let mut thread = AppThread { shell, arcade, record, speaker: None, clipboard: None, quitting: false, link };
    thread.serve();
    thread.shell.finish();
    thread.obey();
    thread.arcade.network.finish();
}

fn find_home() -> Result<Home, String> {
    let home = Home::find()?;
    std::fs::create_dir_all(home.path()).map_err(|cause| format!("cannot use {}: {cause}", home.path().display()))?;
    Ok(home)
}

/// Starts a watchdog that names a script which hangs, finishes the open game's files and ends the process.
fn watch(monitor: Arc<CallMonitor>, rescue: Rescue) -> Watchdog {
    Watchdog::start(monitor, move |error| {
        console::complain(&error);
        if let Some(game) = rescue.replace(None) {
            game.finish().iter().for_each(console::complain);
            let path = game.recording.iter().map(|recording| recording.path.display());
            path.for_each(|path| console::complain(format_args!("the recording that reproduces it: {path}")));
        }
        std::process::exit(1);
    })
}

impl AppThread {
    fn serve(&mut self) {
        self.obey();
        let (mut pads, mut focused, mut wake) = (Pads::open(), true, Instant::now());
        let mut gamepads = Gamepads::default();
        while !self.quitting {
            // Every event that is waiting comes before the next cycle, so that a slow script delays no press.
            if let Some(message) = self.link.receive(wake) {
                let Message::Event(at, event) = message else { return };
                match event {
                    ShellEvent::Focus(has_focus) => focused = has_focus,
                    ShellEvent::Resized(_) => {
                        let failure = self.record.take().and_then(|file| file.create().err());
                        self.shell.commands.extend(failure.map(PlatformCommand::Fail));
                    }
                    _ => {}
                }
                self.shell.send(event, at);
                wake = at;
            } else {
                self.shell.tell(self.arcade.poll());
                // A gamepad speaks to every program at once, so only the window with the focus takes its presses.
                let events = pads.poll().into_iter().flat_map(|(pad, signal)| gamepads.apply(pad, signal));
                self.shell.tell(events.filter(|event| focused || matches!(event, ShellEvent::KeyUp(_))));
                self.shell.tell(self.speaker.as_ref().and_then(Speaker::take_notice).map(ShellEvent::Remark));
                self.shell.tell([ShellEvent::Tick { frames: self.link.slot.frames() }]);
                let latest = Instant::now() + LONGEST_SLEEP;
                wake = self.shell.app.next_tick().map_or(latest, |due| due.min(latest));
            }
            self.obey();
        }
    }

    fn obey(&mut self) {
        while let Some(command) = self.shell.commands.pop_front() {
            let mut outcome = Ok(());
            match command {
                PlatformCommand::Window(command) => self.link.ask(WindowRequest::App(command)),
                PlatformCommand::Fail(reason) => self.link.ask(WindowRequest::Fail(reason)),
                PlatformCommand::Paint(picture) => self.link.slot.show(picture),
                PlatformCommand::Print(line) => console::say(line),
                PlatformCommand::Log(message) => console::complain(message),
                PlatformCommand::Open(destination) => outcome = self.arcade.open(destination, &mut self.shell),
                PlatformCommand::Arcade(command) => outcome = self.arcade.obey(command, &mut self.shell),
                PlatformCommand::Mark { .. } => {}
                PlatformCommand::Paste => match self.clipboard().and_then(Clipboard::get_text) {
                    Ok(text) => self.shell.tell([ShellEvent::Pasted(text)]),
                    Err(arboard::Error::ContentNotAvailable) => self.shell.tell([ShellEvent::Pasted(String::new())]),
                    Err(cause) => outcome = Err(format!("cannot paste: {cause}")),
                },
                PlatformCommand::Copy(text) => {
                    let copied = self.clipboard().and_then(|clipboard| clipboard.set_text(text));
                    let report = copied.map(|()| "copied".into()).map_err(|cause| format!("cannot copy: {cause}"));
                    self.shell.tell([ShellEvent::Report(report)]);
                }
                PlatformCommand::Net(command) => self.arcade.network.obey(command),
                PlatformCommand::Quit => self.quitting = true,
            }
            self.shell.tell(outcome.err().map(ShellEvent::trouble));
        }
        self.arcade.network.flush();
        if self.shell.is_audible && self.speaker.is_none() {
            self.speaker = Some(Speaker::open(self.shell.mix.clone()));
        }
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }
}
