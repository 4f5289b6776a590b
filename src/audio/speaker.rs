//! The mix, played on the machine's sound device whenever there is one.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::device::{self, DeviceOutput, Render};
use super::mixer::{Mixer, VOICES, parts};
use super::music::{Choice, MusicPlayer};
use super::{Bank, StereoSample};
use crate::model::cue::Cue;

/// How long after failing to open a device it tries again.
const RETRY: Duration = Duration::from_millis(400);
/// The longest wait for the device to close, which a sound server that has hung can block for ever.
const CLOSING: Duration = Duration::from_millis(500);
/// Time for the last sounds to fade out and leave the device's buffer.
const LAST_FADE: Duration = Duration::from_millis(80);

/// The device takes samples at its own pace and cycles only steer the voices, so a late or slow cycle leaves no gap.
pub struct Speaker {
    mix: Arc<Playback>,
    /// The music last asked for.
    choice: RefCell<Choice>,
    long_sounds: RefCell<LongSounds>,
    /// Tells the thread that keeps the device to close it.
    close: Sender<()>,
    /// From that thread, which hangs up when it ends.
    notices: Receiver<&'static str>,
}

/// The music has its own lock, so that a cycle does not wait while it is decoded.
#[derive(Default)]
struct Playback {
    mixer: Mutex<Mixer>,
    music: Mutex<MusicPlayer>,
}

/// Long sounds are decoded when they are first cued, on a thread, and start when that is done.
#[derive(Default)]
struct LongSounds {
    worker: Option<JoinHandle<()>>,
    waiting: Vec<Cue>,
}

impl Speaker {
    /// Starts looking for the default device, without waiting for it.
    pub fn open() -> Self {
        Self::on(device::opener())
    }

    /// Plays on whatever `open` gives, asking it again whenever there is no device.
    pub(super) fn on(open: impl FnMut(Render) -> Option<Box<dyn DeviceOutput>> + Send + 'static) -> Self {
        let mix = Arc::new(Playback::default());
        let ((close, closing), (tell, notices)) = (channel(), channel());
        let shared = mix.clone();
        // With no thread there is no sound, and the game goes on.
        thread::Builder::new().name("sound".into()).spawn(move || keep_device(open, &shared, &closing, &tell)).ok();
        Self { mix, choice: RefCell::default(), long_sounds: RefCell::default(), close, notices }
    }

    /// A line for the player, when the device has been found missing or has come back.
    pub fn take_notice(&self) -> Option<String> {
        self.notices.try_recv().ok().map(String::from)
    }

    /// Plays one cycle's `cues`. Call it for every cycle, also with none: that is what ends a loop.
    pub fn cycle(&self, bank: &Bank, cues: &[Cue]) {
        // Worked out first, so that the device never waits for it.
        let parts = parts(bank, &self.long_sounds.borrow_mut().ready(bank, cues));
        lock(&self.mix.mixer).cycle(parts);
    }

    /// Loops the track with this name at this volume, fading from the last. The same name again does not restart it.
    pub fn set_music(&self, bank: &Bank, music: Option<(&str, f32)>) {
        let choice = bank.music(music);
        let identity = |choice: &Choice| choice.as_ref().map(|(clip, volume)| (Arc::as_ptr(clip), *volume));
        if identity(&self.choice.replace(choice.clone())) != identity(&choice) {
            lock(&self.mix.music).play(choice);
        }
    }

    /// Falls silent and holds every sound and the music where they are, or goes on from there.
    pub fn set_paused(&self, paused: bool) {
        lock(&self.mix.mixer).set_paused(paused);
    }

    /// From 0, which mutes, to 1.
    pub fn set_volume(&self, volume: f32) {
        lock(&self.mix.mixer).set_volume(volume);
    }

    /// The music's share of that volume, from 0 to 1.
    pub fn set_music_volume(&self, volume: f32) {
        lock(&self.mix.music).set_volume(volume);
    }

    /// Ends every sound but the music, as after a seek or a change of game.
    pub fn stop_all(&self) {
        self.long_sounds.borrow_mut().waiting.clear();
        lock(&self.mix.mixer).stop_all();
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.set_paused(true);
        if self.close.send(()).is_ok() {
            while self.notices.recv_timeout(CLOSING).is_ok() {}
        }
    }
}

impl Playback {
    fn render(&self, out: &mut [StereoSample]) {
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
            let Some(decode) = bank.decoding(&cue.name) else {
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

/// Keeps a device open until `closing` says otherwise, and tells when there is none.
fn keep_device(
    mut open: impl FnMut(Render) -> Option<Box<dyn DeviceOutput>>,
    mix: &Arc<Playback>,
    closing: &Receiver<()>,
    tell: &Sender<&'static str>,
) {
    let mut missing = false;
    loop {
        let (shared, began) = (mix.clone(), Instant::now());
        let output = open(Box::new(move |out| shared.render(out)));
        if std::mem::replace(&mut missing, output.is_none()) != missing {
            let absent = "no sound device was found, so the game is silent until one appears";
            tell.send(if missing { absent } else { "a sound device was found" }).ok();
        }
        if let Some(mut output) = output {
            while output.play() {
                if closing.try_recv() != Err(TryRecvError::Empty) {
                    let closed = Instant::now();
                    while closed.elapsed() < LAST_FADE && output.play() {}
                    return;
                }
            }
        }
        if closing.recv_timeout(RETRY.saturating_sub(began.elapsed())) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        // What was cued in the silence would all sound at once.
        lock(&mix.mixer).stop_all();
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
