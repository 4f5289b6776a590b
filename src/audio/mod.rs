//! Cues and music to samples, and samples to a device or a file.

mod bank;
mod clip;
mod decode;
#[cfg(desktop)]
mod device;
mod fields;
mod limiter;
mod live_mix;
mod looped_file;
mod looping;
mod mixer;
mod music;
mod recipe;
mod resample;
mod song;
mod sound;
#[cfg(desktop)]
mod speaker;
mod voice;
#[cfg(desktop)]
mod wav_writer;

pub use bank::Bank;
#[cfg(desktop)]
pub use decode::check_format;
pub use live_mix::LiveMix;
#[cfg(desktop)]
pub use speaker::Speaker;
#[cfg(desktop)]
pub use wav_writer::WavWriter;

/// Frames in a second of the mix.
const RATE: u32 = 48_000;

/// Frames in a cycle.
#[cfg(desktop)]
const CYCLE_FRAMES: usize = RATE as usize / crate::model::CYCLES_PER_SECOND as usize;

/// One moment of sound: left, then right, each from -1 to 1.
type StereoSample = [f32; 2];

#[cfg(test)]
mod tests;
