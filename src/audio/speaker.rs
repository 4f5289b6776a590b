//! The mix, played on the machine's sound device whenever there is one.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::device::{self, DeviceOutput, Render};
use super::live_mix::{LiveMix, Playback};

/// How long after failing to open a device it tries again.
const RETRY: Duration = Duration::from_millis(400);
/// The longest wait for the device to close, which a sound server that has hung can block for ever.
const CLOSING: Duration = Duration::from_millis(500);
/// Time for the last sounds to fade out and leave the device's buffer.
const LAST_FADE: Duration = Duration::from_millis(80);

/// A mix, and the thread that plays it.
pub struct Speaker {
    mix: Rc<LiveMix>,
    /// Tells the thread that keeps the device to close it.
    close: Sender<()>,
    /// From that thread, which hangs up when it ends.
    notices: Receiver<&'static str>,
}

impl Speaker {
    /// Starts looking for the default device, without waiting for it.
    pub fn open(mix: Rc<LiveMix>) -> Self {
        Self::on(mix, device::opener())
    }

    /// Plays on whatever `open` gives, asking it again whenever there is no device.
    pub(super) fn on(
        mix: Rc<LiveMix>,
        open: impl FnMut(Render) -> Option<Box<dyn DeviceOutput>> + Send + 'static,
    ) -> Self {
        let ((close, closing), (tell, notices)) = (channel(), channel());
        let shared = mix.playback().clone();
        // With no thread there is no sound, and the game goes on.
        thread::Builder::new().name("sound".into()).spawn(move || keep_device(open, &shared, &closing, &tell)).ok();
        Self { mix, close, notices }
    }

    /// A line for the player, when the device has been found missing or has come back.
    pub fn take_notice(&self) -> Option<String> {
        self.notices.try_recv().ok().map(String::from)
    }
}

impl Deref for Speaker {
    type Target = LiveMix;

    fn deref(&self) -> &LiveMix {
        &self.mix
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
        mix.stop_all();
    }
}
