//! The sound device, which is opened only when there is first something to hear.

use std::time::Instant;

use super::link::Inbox;
use crate::app::ShellEvent;
use crate::audio::Speaker;
use crate::console;

/// The speaker, if there is one.
#[derive(Default)]
pub struct SoundOutput {
    speaker: Option<Speaker>,
    paused: bool,
}

impl SoundOutput {
    /// Sets the volume. The first one above 0 opens the device.
    pub fn set_volume(&mut self, volume: f32) {
        if volume > 0.0 && self.speaker.is_none() {
            self.speaker.insert(Speaker::open()).set_paused(self.paused);
        }
        self.with(|speaker| speaker.set_volume(volume));
    }

    /// Tells the player when the device is missing, and when it is back.
    pub fn report(&self, inbox: &Inbox) {
        if let Some(notice) = self.speaker.as_ref().and_then(Speaker::take_notice) {
            console::complain(&notice);
            inbox.send(Instant::now(), ShellEvent::Remark(notice));
        }
    }

    /// Holds every sound where it is, or lets them go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.with(|speaker| speaker.set_paused(paused));
    }

    /// Uses the speaker, if there is one.
    pub fn with(&self, act: impl FnOnce(&Speaker)) {
        self.speaker.as_ref().map(act);
    }
}
