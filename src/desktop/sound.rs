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
    tried: bool,
    paused: bool,
}

impl SoundOutput {
    /// Sets the volume. The first one above 0 opens the device.
    pub fn set_volume(&mut self, volume: f32, inbox: &Inbox) {
        if volume > 0.0 && !std::mem::replace(&mut self.tried, true) {
            match Speaker::open() {
                Ok(speaker) => self.speaker.insert(speaker).set_paused(self.paused),
                Err(why) => {
                    console::complain(&why);
                    inbox.send(Instant::now(), ShellEvent::Remark(why));
                }
            }
        }
        self.with(|speaker| speaker.set_volume(volume));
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
