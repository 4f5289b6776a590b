//! What the player keeps from one game to the next: a data folder, and settings.

use super::worker::Worker;
use crate::desktop::Link;
use crate::disk::home::Home;
use crate::disk::settings::Settings;
use crate::window::Look;
use crate::window::desk::Desk;
use crate::window::menu::Switch;
use crate::window::overlay::Tone;

const VOLUME_STEPS: f32 = 10.0;

/// The player's folder, and the settings on their way to it.
pub struct Player {
    /// None when there is nowhere to save.
    pub home: Option<Home>,
    /// What the player chose, without `--mute` and `--fullscreen`, which are for this run only.
    chosen: Settings,
    writer: Option<Worker<Settings>>,
}

impl Player {
    /// Finds the folder, and sets up a desk by its settings.
    pub fn arrive(link: &Link, look: Look) -> (Self, Desk) {
        let home = Home::find().and_then(|home| match std::fs::create_dir_all(home.path()) {
            Ok(()) => Ok(home),
            Err(cause) => Err(format!("cannot use {}: {cause}", home.path().display())),
        });
        // Its mistakes are told when a game opens, which reads it again.
        let chosen = home.as_ref().map(|home| Settings::load(home).0).unwrap_or_default();
        let mut desk = Desk::new(link, chosen.clone(), look);
        let home = home.map_err(|why| desk.announce(&format!("nothing will be saved: {why}"), Tone::Bad)).ok();
        let writer = home.clone().map(|home| {
            let (mut saved, inbox) = (chosen.clone(), link.post.inbox.clone());
            Worker::start(move |new: &Settings| {
                (saved.volume, saved.mute, saved.fullscreen) = (new.volume, new.mute, new.fullscreen);
                (saved.glow, saved.afterglow) = (new.glow, new.afterglow);
                if let Err(trouble) = saved.save(&home) {
                    inbox.report(Err(trouble));
                }
                // A failure has been told, and the next change writes this one too.
                true
            })
        });
        (Self { home, chosen, writer }, desk)
    }

    /// Puts a setting on or off, or flips it when not told which.
    pub fn switch(&mut self, desk: &mut Desk, switch: Switch, on: Option<bool>) {
        let on = on.unwrap_or(!*option(&mut desk.settings, switch));
        self.change(desk, |settings| *option(settings, switch) = on);
    }

    /// Turns the volume up or down.
    pub fn turn_volume(&mut self, desk: &mut Desk, steps: i8) {
        let volume = ((desk.settings.volume * VOLUME_STEPS).round() + f32::from(steps)) / VOLUME_STEPS;
        self.change(desk, |settings| settings.volume = volume.clamp(0.0, 1.0));
    }

    /// Waits until the settings are on disk.
    pub fn leave(self) {
        self.writer.iter().for_each(Worker::flush);
    }

    fn change(&mut self, desk: &mut Desk, change: impl Fn(&mut Settings)) {
        change(&mut desk.settings);
        change(&mut self.chosen);
        desk.apply_settings();
        if let Some(writer) = &self.writer {
            writer.send(self.chosen.clone());
        }
    }
}

fn option(settings: &mut Settings, switch: Switch) -> &mut bool {
    match switch {
        Switch::Mute => &mut settings.mute,
        Switch::Glow => &mut settings.glow,
        Switch::Afterglow => &mut settings.afterglow,
        Switch::Fullscreen => &mut settings.fullscreen,
    }
}
