//! Changing the player's settings.

use super::context::Context;
use super::{ShellCommand, WindowCommand};
use crate::disk::home::Home;
use crate::disk::settings::Settings;
use crate::model::resolution::Resolution;

const VOLUME_STEPS: f32 = 10.0;

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// Silence.
    Mute,
    /// The light round each line.
    Glow,
    /// The trail behind what moves.
    Afterglow,
    /// The whole screen.
    Fullscreen,
}

impl Switch {
    /// Whether it is on in `settings`.
    pub fn is_on(self, settings: &Settings) -> bool {
        match self {
            Self::Mute => settings.mute,
            Self::Glow => settings.glow,
            Self::Afterglow => settings.afterglow,
            Self::Fullscreen => settings.fullscreen,
        }
    }
}

/// One setting and its new value. Only that one is saved, so `--mute` and `--fullscreen` last for one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingChange {
    /// From 0 to 1.
    Volume(f32),
    /// From 0 to 1.
    MusicVolume(f32),
    /// How many pixels are drawn.
    Resolution(Resolution),
    /// On or off.
    Switch(Switch, bool),
}

impl SettingChange {
    /// Makes the change in the settings file in `home`.
    pub fn save(self, home: &Home) -> Result<(), String> {
        let mut settings = Settings::load(home).0;
        self.apply(&mut settings);
        settings.save(home)
    }

    fn apply(self, settings: &mut Settings) {
        match self {
            Self::Volume(volume) => settings.volume = volume,
            Self::MusicVolume(volume) => settings.music_volume = volume,
            Self::Resolution(resolution) => settings.resolution = resolution,
            Self::Switch(Switch::Mute, on) => settings.mute = on,
            Self::Switch(Switch::Glow, on) => settings.glow = on,
            Self::Switch(Switch::Afterglow, on) => settings.afterglow = on,
            Self::Switch(Switch::Fullscreen, on) => settings.fullscreen = on,
        }
    }
}

/// `volume` turned up or down by a number of steps.
pub fn turned(volume: f32, steps: i8) -> f32 {
    (((volume * VOLUME_STEPS).round() + f32::from(steps)) / VOLUME_STEPS).clamp(0.0, 1.0)
}

impl Context {
    /// Makes a change take effect, and has it saved.
    pub fn change_setting(&mut self, change: SettingChange) {
        change.apply(&mut self.settings);
        if let SettingChange::Switch(Switch::Fullscreen, on) = change {
            self.send(WindowCommand::SetFullscreen(on));
        }
        self.send_volume();
        self.picture.repaint();
        self.send(ShellCommand::SaveSetting(change));
    }

    /// Turns a setting on if it is off, and off if it is on.
    pub fn flip(&mut self, switch: Switch) {
        self.change_setting(SettingChange::Switch(switch, !switch.is_on(&self.settings)));
    }

    /// Tells the shell how loud to play.
    pub fn send_volume(&mut self) {
        let Settings { mute, volume, music_volume, .. } = self.settings;
        self.send(ShellCommand::SetVolume { all: if mute { 0.0 } else { volume }, music: music_volume });
    }
}
