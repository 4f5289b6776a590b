//! The default device of Windows or macOS.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{DeviceOutput, Render};
use crate::audio::RATE;
use crate::audio::resample::Resampler;

/// Frames that are mixed at a time.
const BLOCK: usize = 128;

struct Device {
    _stream: cpal::Stream,
    /// Hears when the device has gone, or is no longer the default one.
    lost: Receiver<()>,
}

/// What opens the device.
pub fn opener() -> impl FnMut(Render) -> Option<Box<dyn DeviceOutput>> + Send + 'static {
    open
}

fn open(mut render: Render) -> Option<Box<dyn DeviceOutput>> {
    let device = cpal::default_host().default_output_device()?;
    // On macOS, asking for another rate would change it for every program.
    let config = device.default_output_config().ok()?.config();
    let (channels, step) =
        (usize::from(config.channels).max(1), f64::from(RATE) / f64::from(config.sample_rate.max(1)));
    let (mut block, mut taken, mut resampler) = ([[0.0; 2]; BLOCK], BLOCK, Resampler::default());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        for frame in samples.chunks_exact_mut(channels) {
            let mixed = || {
                if taken == BLOCK {
                    render(&mut block);
                    taken = 0;
                }
                taken += 1;
                Some(block[taken - 1])
            };
            let [left, right] = resampler.next(step, mixed).unwrap_or_default();
            match frame {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    };
    let (report, lost) = channel();
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            report.send(()).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some(Box::new(Device { _stream: stream, lost }))
}

impl DeviceOutput for Device {
    fn play(&mut self) -> bool {
        self.lost.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
    }
}
