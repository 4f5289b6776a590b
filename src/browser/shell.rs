//! Runs the app in a page: it opens the page's content, runs the cycles, and carries out the app's commands.

use std::time::{Duration, Instant};

use super::messages::{PageCommand, Span};
use super::painter::Painter;
use super::storage::Storage;
use crate::app::{
    App, AppSetup, ChordKey, Destination, GameChoice, LoadedGame, LoadedRecording, ShellCommand, ShellEvent, Standalone,
};
use crate::audio::LiveMix;
use crate::devices::{Gamepads, Wheel};
use crate::disk::bundle::{PageContent, PageGame};
use crate::disk::home::{RECORDING_ENDING, dated_name, seconds_now};
use crate::disk::settings::Settings;
use crate::model::image::Image;
use crate::model::sources::Sources;
use crate::raster;
use crate::simulation::{MemoryFile, Recorder, Setup};

/// A cycle that is due this soon after a frame runs in it. Otherwise a screen of 60 Hz, whose frames come a little
/// early or late, would get two cycles in some and none in others.
const EARLY: Duration = Duration::from_millis(3);
/// After this long a frame is painted, even if more cycles are due.
const LONGEST_FRAME: Duration = Duration::from_millis(24);
const ICON_SIDE: u32 = 64;

/// The app, and what stands for the devices and files of a desktop.
pub struct Shell {
    pub app: App,
    /// The time of the newest event.
    pub now: Instant,
    /// For the page, since its last event.
    pub commands: Vec<PageCommand>,
    /// The bytes that those commands point to.
    pub lent: Vec<Vec<u8>>,
    pub storage: Storage,
    pub painter: Painter,
    pub gamepads: Gamepads,
    pub wheel: Wheel,
    mix: LiveMix,
    /// The page's game and its files, unless the page is of a recording.
    game: Option<(PageGame, Sources)>,
    recording: MemoryFile,
}

impl Default for Shell {
    fn default() -> Self {
        Self {
            app: App::new(AppSetup::default()),
            now: Instant::now(),
            commands: Vec::new(),
            lent: Vec::new(),
            storage: Storage::default(),
            painter: Painter::default(),
            gamepads: Gamepads::default(),
            wheel: Wheel::default(),
            mix: LiveMix::default(),
            game: None,
            recording: MemoryFile::default(),
        }
    }
}

impl Shell {
    /// Opens what the page holds. A recording always has the `tools`.
    pub fn start(&mut self, content: &PageContent, tools: bool, mac: bool) -> Result<(), String> {
        let recording = content.recording()?;
        let (mut settings, mistakes) = Settings::load(&self.storage.home);
        // A page may fill the screen only when the player asks.
        settings.fullscreen = false;
        let chord_key = if mac { ChordKey::Cmd } else { ChordKey::Ctrl };
        let standalone = Some(Standalone { tools: tools || content.game.is_none(), in_page: true });
        self.app = App::new(AppSetup { settings, chord_key, standalone, ..AppSetup::default() });
        self.report(mistakes);
        self.game = content.game.clone().map(|game| (game, recording.sources().clone()));
        if self.game.is_some() {
            self.play();
        } else {
            self.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording { recording, from: 0, back: None })));
            self.obey(ShellCommand::SetIcon(None));
        }
        Ok(())
    }

    /// Starts the page's game afresh.
    fn play(&mut self) {
        let Some((PageGame { name, save }, sources)) = self.game.clone() else { return };
        let (store, damage) = self.storage.open(&save);
        let bindings = Settings::load(&self.storage.home).0.bindings(&name);
        let (seed, began) = (rand::random::<u32>().into(), Some(seconds_now()));
        let setup = Setup { sources, seed, began, store, bindings, ..Setup::default() };
        self.recording = MemoryFile::default();
        let recorder = Some(Recorder::new(vec![Box::new(self.recording.clone())], &setup));
        let recording_note = Some("the recording, which the menu saves".into());
        let game =
            LoadedGame { choice: GameChoice::default(), name, mod_names: vec![], setup, recorder, recording_note };
        self.send(ShellEvent::GameLoaded(Box::new(game)));
        self.report(damage);
        self.offer_touch_controls();
    }

    /// Has the app save what it must.
    pub fn close(&mut self) {
        self.send(ShellEvent::Closing);
        self.write_save();
    }

    /// Runs the cycles that are due, paints the result, and mixes `sound_frames` of sound.
    pub fn frame(&mut self, sound_frames: usize) {
        let (began, latest) = (Instant::now(), self.now + EARLY);
        let due = |app: &App| app.next_tick().filter(|due| *due <= latest);
        loop {
            self.now = self.now.max(due(&self.app).unwrap_or(self.now));
            self.send(ShellEvent::Tick { frames: self.painter.frames });
            if due(&self.app).is_none() || began.elapsed() > LONGEST_FRAME {
                break;
            }
        }
        self.commands.extend(self.painter.paint(began.elapsed()));
        if sound_frames > 0 {
            let mut frames = vec![[0.0; 2]; sound_frames];
            self.mix.playback().render(&mut frames);
            let bytes = self.lend(bytemuck::cast_slice(&frames).to_vec());
            self.commands.push(PageCommand::Sound { bytes });
        }
        if self.storage.is_due() {
            self.write_save();
        }
    }

    /// Hands the app an event, and carries out its commands.
    pub fn send(&mut self, event: ShellEvent) {
        self.app.update(event, self.now).into_iter().for_each(|command| self.obey(command));
    }

    /// Tells the player of each of `troubles`.
    pub fn report(&mut self, troubles: impl IntoIterator<Item = String>) {
        for trouble in troubles {
            self.commands.push(PageCommand::Log { text: trouble.clone() });
            self.send(ShellEvent::Report(Err(trouble)));
        }
    }

    /// Hands the page the store that is waiting.
    pub fn write_save(&mut self) {
        let troubles = self.storage.write();
        self.store_files(troubles);
    }

    fn store_files(&mut self, troubles: impl IntoIterator<Item = String>) {
        self.commands.extend(self.storage.changes());
        self.report(troubles);
    }

    fn obey(&mut self, command: ShellCommand) {
        match command {
            ShellCommand::OpenWindow { title: text, .. } | ShellCommand::SetTitle(text) => {
                self.commands.push(PageCommand::Title { text });
            }
            ShellCommand::SetIcon(image) => self.set_icon(&image.unwrap_or_else(|| raster::icon(ICON_SIDE))),
            ShellCommand::SetFullscreen(on) => self.commands.push(PageCommand::Fullscreen { on }),
            ShellCommand::ShowCursor(on) => self.commands.push(PageCommand::Cursor { on }),
            ShellCommand::KeepAwake(on) => self.commands.push(PageCommand::KeepAwake { on }),
            ShellCommand::Paint(picture) => self.painter.show(picture),
            ShellCommand::PlayCues(cues) => self.mix.cycle(self.app.sounds(), &cues),
            ShellCommand::PlayMusic(music) => {
                self.mix.set_music(self.app.sounds(), music.as_ref());
            }
            ShellCommand::PauseSound(paused) => self.mix.set_paused(paused),
            ShellCommand::StopSounds => self.mix.stop_all(),
            ShellCommand::SetVolume { all, music } => {
                self.mix.set_volume(all);
                self.mix.set_music_volume(music);
            }
            ShellCommand::Print(text) | ShellCommand::Log(text) | ShellCommand::Fail(text) => {
                self.commands.push(PageCommand::Log { text });
            }
            ShellCommand::SaveStore(store) => self.storage.save(store),
            ShellCommand::SaveSetting(change) => self.store_files(change.save(&self.storage.home).err()),
            ShellCommand::SaveKeys { game, action, keys } => {
                self.store_files(Settings::save_keys(&self.storage.home, &game, &action, keys.as_deref()).err());
                self.offer_touch_controls();
            }
            ShellCommand::SaveRecording | ShellCommand::WriteTest(_) => {
                self.download(RECORDING_ENDING, [self.recording.bytes(), Recorder::ending()].concat());
            }
            ShellCommand::SaveCapture(capture) => {
                let (ending, mut bytes) = (capture.ending(), Vec::new());
                match capture.write(&mut bytes) {
                    Ok(()) => self.download(ending, bytes),
                    Err(cause) => self.report([format!("cannot save a picture: {cause}")]),
                }
            }
            ShellCommand::Open(Destination::Game(_)) => {
                self.close();
                self.play();
            }
            // A page has no home screen, no settings file to edit, and no way to close itself.
            ShellCommand::Open(_)
            | ShellCommand::SaveSummary(_)
            | ShellCommand::SaveMods { .. }
            | ShellCommand::LoadMods(_)
            | ShellCommand::NewMod(_)
            | ShellCommand::ListRecentGames
            | ShellCommand::OfferKeys(_)
            | ShellCommand::Quit => {}
        }
    }

    fn set_icon(&mut self, image: &Image) {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
        encoder.set_color(png::ColorType::Rgba);
        if encoder.write_header().and_then(|mut writer| writer.write_image_data(&image.rgba)).is_ok() {
            let bytes = self.lend(bytes);
            self.commands.push(PageCommand::Icon { bytes });
        }
    }

    fn offer_touch_controls(&mut self) {
        self.commands.extend(self.app.touch_controls().map(|controls| PageCommand::Touch { controls }));
    }

    fn download(&mut self, ending: &str, bytes: Vec<u8>) {
        let Some((game, _)) = &self.game else { return };
        let (name, bytes) = (dated_name(&game.name, seconds_now(), ending), self.lend(bytes));
        self.send(ShellEvent::Report(Ok(format!("downloading {name}"))));
        self.commands.push(PageCommand::Download { name, bytes });
    }

    fn lend(&mut self, bytes: Vec<u8>) -> Span {
        Span::of(self.lent.push_mut(bytes))
    }
}
