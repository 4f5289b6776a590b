//! The mix of a game that is being played.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::mixer::{Mixer, VOICES, parts};
use super::music::{Choice, MusicPlayer};
use super::{Bank, StereoSample};
use crate::model::cue::{Cue, Music};

/// A device takes samples at its own pace and cycles only steer the voices, so a late or slow cycle leaves no gap.
#[derive(Default)]
pub struct LiveMix {
    playback: Arc<Playback>,
    /// The music last asked for.
    choice: RefCell<Option<Choice>>,
    long_sounds: RefCell<LongSounds>,
}

/// What a device takes its samples from. The music has its own lock, so that a cycle does not wait while it is decoded.
#[derive(Default)]
pub struct Playback {
    mixer: Mutex<Mixer>,
    music: Mutex<MusicPlayer>,
}

/// Long sounds are decoded when they are first cued, on a thread, and start when that is done.
#[derive(Default)]
struct LongSounds {
    worker: Option<JoinHandle<()>>,
    waiting: Vec<Cue>,
}

impl LiveMix {
    /// Its samples.
    pub fn playback(&self) -> &Arc<Playback> {
        &self.playback
    }

    /// Plays one cycle's `cues`. Call it for every cycle, also with none: that is what ends a loop.
    pub fn cycle(&self, bank: &Bank, cues: &[Cue]) {
        // Worked out first, so that the device never waits for it.
        let parts = parts(bank, &self.long_sounds.borrow_mut().ready(bank, cues));
        lock(&self.playback.mixer).cycle(parts);
    }

    /// Loops `music`, fading from the last track. The same name again does not restart it.
    pub fn set_music(&self, bank: &Bank, music: Option<&Music>) {
        let choice = Choice::of(bank, music);
        if self.choice.replace(choice.clone()) != choice {
            lock(&self.playback.music).play(choice);
        }
    }

    /// Falls silent and holds every sound and the music where they are, or goes on from there.
    pub fn set_paused(&self, paused: bool) {
        lock(&self.playback.mixer).set_paused(paused);
    }

    /// From 0, which mutes, to 1.
    pub fn set_volume(&self, volume: f32) {
        lock(&self.playback.mixer).set_volume(volume);
    }

    /// The music's share of that volume, from 0 to 1.
    pub fn set_music_volume(&self, volume: f32) {
        lock(&self.playback.music).set_volume(volume);
    }

    /// Ends every sound but the music, as after a seek or a change of game.
    pub fn stop_all(&self) {
        self.long_sounds.borrow_mut().waiting.clear();
        self.playback.stop_all();
    }
}

impl Playback {
    /// Ends every sound but the music.
    pub(super) fn stop_all(&self) {
        lock(&self.mixer).stop_all();
    }

    /// Fills `out` with the next frames.
    pub fn render(&self, out: &mut [StereoSample]) {
        out.fill([0.0; 2]);
        let running = lock(&self.mixer).is_running();
        if running {
            lock(&self.music).add_to(out);
        }
        lock(&self.mixer).render(out);
    }
}

impl LongSounds {
    /// Those of `cues`, and of the cues that have been waiting, that can be played without decoding.
    fn ready(&mut self, bank: &Bank, cues: &[Cue]) -> Vec<Cue> {
        let mut ready = Vec::new();
        for cue in std::mem::take(&mut self.waiting).into_iter().chain(cues.iter().cloned()) {
            // A page has no threads, so there the cycle waits for the decoding.
            let Some(decode) = bank.decoding(&cue.name).filter(|_| cfg!(desktop)) else {
                ready.push(cue);
                continue;
            };
            if self.worker.as_ref().is_none_or(JoinHandle::is_finished) {
                self.worker = thread::Builder::new().name("decoding".into()).spawn(decode).ok();
            }
            // A loop is cued again in every cycle.
            if !cue.sustain && self.waiting.len() < VOICES {
                self.waiting.push(cue);
            }
        }
        ready
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
