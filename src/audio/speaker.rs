//! The mix, played on the machine's sound device.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Bank;
use super::mixer::{Mixer, parts};
use crate::model::cue::Cue;

/// The longest waits for the device.
const OPENING: Duration = Duration::from_secs(5);
const CLOSING: Duration = Duration::from_millis(500);
/// Time for the last sounds to fade out and leave the device's buffer.
const LAST_FADE: Duration = Duration::from_millis(50);

/// The device pulls samples at its own pace and cycles only steer the voices, so a late or slow cycle leaves no gap.
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// Tells the thread that keeps the device to close it.
    close: Sender<()>,
    /// Speaks once the device is open, and hangs up once it is closed.
    reports: Receiver<()>,
}

impl Speaker {
    /// Starts the default device, or says in one line that there is none.
    pub fn open() -> Result<Self, String> {
        // Left to choose, miniaudio ends at a backend that plays to nowhere, by way of JACK, which prints its failures.
        use Backend::{Alsa, Audio4, CoreAudio, DSound, Oss, PulseAudio, Sndio, Wasapi, WinMm};
        let backends = [Wasapi, DSound, WinMm, CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa];
        Self::open_first(backends.into_iter().filter(|backend| *backend != Alsa || alsa_is_set_up()))
    }

    /// Starts the default device of the first of `backends` that has one.
    pub(super) fn open_first(backends: impl IntoIterator<Item = Backend> + Send + 'static) -> Result<Self, String> {
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let ((close, closing), (report, reports)) = (channel(), channel());
        let shared = mixer.clone();
        // A sound server that has died can block opening and closing for ever, so the game only waits a while for them.
        let keeper = move || {
            let Some(device) = backends.into_iter().find_map(|backend| start(backend, shared.clone()).ok()) else {
                return;
            };
            if report.send(()).is_ok() && closing.recv().is_ok() {
                thread::sleep(LAST_FADE);
            }
            drop(device);
        };
        let opened = thread::Builder::new().name("sound".into()).spawn(keeper).is_ok();
        match opened && reports.recv_timeout(OPENING).is_ok() {
            true => Ok(Self { mixer, close, reports }),
            false => Err("no sound device was found, so the game is silent".into()),
        }
    }

    /// Plays one cycle's `cues`. Call it for every cycle, also with none: that is what ends a loop.
    pub fn cycle(&self, bank: &Bank, cues: &[Cue]) {
        // Worked out first, so that the device never waits for it.
        let parts = parts(bank, cues);
        lock(&self.mixer).cycle(parts);
    }

    /// Falls silent and holds every sound where it is, or goes on from there.
    pub fn set_paused(&self, paused: bool) {
        lock(&self.mixer).set_paused(paused);
    }

    /// From 0, which mutes, to 1.
    pub fn set_volume(&self, volume: f32) {
        lock(&self.mixer).set_volume(volume);
    }

    /// Ends every sound, as after a seek or a change of game.
    pub fn stop_all(&self) {
        lock(&self.mixer).stop_all();
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.stop_all();
        if self.close.send(()).is_ok() {
            let _ = self.reports.recv_timeout(CLOSING);
        }
    }
}

fn start(backend: Backend, mixer: Arc<Mutex<Mixer>>) -> maudio::MaResult<Device<f32>> {
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, samples| lock(&mixer).render(samples.as_chunks_mut().0))?;
    device.device_start()?;
    Ok(device)
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether there is a sound card, or a configuration that does without. Otherwise ALSA prints a page of complaints.
fn alsa_is_set_up() -> bool {
    let plays = |name: &str| name.starts_with("pcm") && name.ends_with('p');
    let mut devices = std::fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().to_str().is_some_and(plays))
        || Path::new("/etc/asound.conf").exists()
        || std::env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
}
