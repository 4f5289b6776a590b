use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::*;
use crate::audio::Speaker;
use crate::audio::device::{DeviceOutput, Render};

const PATIENCE: Duration = Duration::from_secs(30);

/// A device that plays a cycle's worth whenever the test listens, and is lost when the test hangs up.
struct Headphones(Render, SyncSender<Vec<StereoSample>>);

impl DeviceOutput for Headphones {
    fn play(&mut self) -> bool {
        let mut frames = vec![[0.0; 2]; CYCLE_FRAMES];
        self.0(&mut frames);
        self.1.send(frames).is_ok()
    }
}

/// A speaker with no device, and a way to plug one in.
fn unplugged() -> (Speaker, impl Fn() -> Receiver<Vec<StereoSample>>) {
    let socket = Arc::new(Mutex::new(None));
    let shared = socket.clone();
    let speaker = Speaker::on(Default::default(), move |render| {
        Some(Box::new(Headphones(render, shared.lock().unwrap().take()?)))
    });
    let plug = move || {
        let (sender, heard) = sync_channel(0);
        *socket.lock().unwrap() = Some(sender);
        heard
    };
    (speaker, plug)
}

fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        match found() {
            Some(it) => return it,
            None => assert!(began.elapsed() < PATIENCE),
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn sound_starts_when_a_device_appears_and_returns_after_it_is_lost() {
    let ((speaker, plug), bank) = (unplugged(), bank(&[("hum.toml", HUM.as_bytes())]));
    for _ in 0..2 {
        assert!(until(|| speaker.take_notice()).contains("no sound device"));
        let heard = plug();
        assert_eq!(until(|| speaker.take_notice()), "a sound device was found");
        until(|| {
            speaker.cycle(&bank, &[sustain("hum")]);
            (peak(&heard.recv_timeout(PATIENCE).unwrap()) > 0.3).then_some(())
        });
    }
}

#[test]
fn a_long_sound_starts_once_it_is_decoded_and_music_stands_still_in_a_pause() {
    let ((speaker, plug), bank) = (unplugged(), bank(&[("long.wav", &sine_file(120.0, 2000, 11))]));
    let heard = plug();
    let loudness = || {
        speaker.cycle(&bank, &[]);
        peak(&heard.recv_timeout(PATIENCE).unwrap())
    };
    assert_eq!(loudness(), 0.0);
    speaker.cycle(&bank, &[play("long")]);
    until(|| (loudness() > 0.3).then_some(()));
    speaker.stop_all();
    speaker.set_music(&bank, track("long", 0.2).as_ref());
    until(|| (0.09..0.11).contains(&loudness()).then_some(()));
    speaker.set_paused(true);
    until(|| (loudness() == 0.0).then_some(()));
    speaker.set_paused(false);
    until(|| (loudness() > 0.09).then_some(()));
}
