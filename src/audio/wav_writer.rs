//! The mix, written to a file.

use std::io::{self, BufWriter, Seek, Write};

use super::mixer::{Mixer, parts};
use super::music::{Choice, MusicPlayer};
use super::{Bank, CYCLE_FRAMES, RATE};
use crate::model::cue::{Cue, Music};

/// Cycles in six hours. A WAV file's lengths overflow soon after.
const MOST_CYCLES: usize = 6 * 3600 * RATE as usize / CYCLE_FRAMES;

trait Out: Write + Seek {}
impl<T: Write + Seek> Out for T {}

/// Writes what the speaker would play at full volume, as 16-bit stereo: exactly 1/60 s for each cycle.
pub struct WavWriter {
    mixer: Mixer,
    music: MusicPlayer,
    file: hound::WavWriter<BufWriter<Box<dyn Out>>>,
    cycles: usize,
}

impl WavWriter {
    /// Starts a WAV file in `out`.
    pub fn create(out: impl Write + Seek + 'static) -> io::Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let format = hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
        let file = hound::WavWriter::new(BufWriter::new(Box::new(out) as Box<dyn Out>), format).map_err(plain)?;
        Ok(Self { mixer: Mixer::default(), music: MusicPlayer::default(), file, cycles: 0 })
    }

    /// Sets the music for the cycles that follow.
    pub fn set_music(&mut self, bank: &Bank, music: Option<&Music>) {
        self.music.play(Choice::of(bank, music));
    }

    /// Adds one cycle, in which `cues` were given.
    pub fn cycle(&mut self, bank: &Bank, cues: &[Cue]) -> io::Result<()> {
        if self.cycles == MOST_CYCLES {
            return Err(io::Error::other("a WAV file holds at most six hours"));
        }
        self.cycles += 1;
        let mut frames = [[0.0; 2]; CYCLE_FRAMES];
        self.mixer.cycle(parts(bank, cues));
        self.music.add_to(&mut frames);
        self.mixer.render(&mut frames);
        let mut samples = self.file.get_i16_writer(2 * CYCLE_FRAMES as u32);
        frames.as_flattened().iter().for_each(|sample| samples.write_sample((sample * 32768.0).round() as i16));
        samples.flush().map_err(plain)
    }

    /// Writes the length into the header, and whatever is still buffered.
    pub fn finish(self) -> io::Result<()> {
        self.file.finalize().map_err(plain)
    }
}

fn plain(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
