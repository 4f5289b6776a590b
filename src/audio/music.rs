//! A track that loops, decoded as it plays, and fades into the next.

use std::sync::Arc;

use super::bank::{Clip, Samples};
use super::decode::Decoder;
use super::resample::Resampler;
use super::voice::{Ramp, gain};
use super::{RATE, StereoSample};

/// Frames in which one track gives way to the next, or to silence.
pub const FADE: u32 = RATE;
/// Tracks that may be fading out at once.
const MOST_FADING: usize = 3;

/// A track, and its volume from 0 to 1.
pub type Choice = Option<(Arc<Clip>, f32)>;

/// The track that is playing, and those that are fading out.
pub struct MusicPlayer {
    current: Option<Track>,
    fading: Vec<Track>,
    /// The player's setting.
    volume: Ramp,
}

struct Track {
    clip: Arc<Clip>,
    /// For a file, once its first frame is wanted.
    decoder: Option<Decoder>,
    /// The place in a sound that is already decoded.
    position: f64,
    resampler: Resampler,
    volume: Ramp,
    fade: Ramp,
}

impl Default for MusicPlayer {
    fn default() -> Self {
        Self { current: None, fading: Vec::new(), volume: Ramp::new(1.0) }
    }
}

impl MusicPlayer {
    /// Changes to `choice`. The track that is already playing goes on, at the new volume.
    pub fn play(&mut self, choice: Choice) {
        if let (Some(track), Some((clip, volume))) = (&mut self.current, &choice)
            && Arc::ptr_eq(&track.clip, clip)
        {
            return track.volume.aim(*volume);
        }
        if let Some(mut last) = self.current.take() {
            last.fade.aim_over(0.0, FADE);
            self.fading.push(last);
        }
        self.fading.sort_by(|a, b| b.fade.level().total_cmp(&a.fade.level()));
        self.fading.retain(|track| track.fade.level() > 0.0);
        self.fading.truncate(MOST_FADING);
        self.current = choice.map(|(clip, volume)| {
            let mut fade = Ramp::new(0.0);
            // After silence a track keeps its opening.
            if self.fading.is_empty() {
                fade.aim(1.0)
            } else {
                fade.aim_over(1.0, FADE)
            }
            let (resampler, volume) = (Resampler::default(), Ramp::new(volume));
            Track { clip, decoder: None, position: 0.0, resampler, volume, fade }
        });
    }

    /// The player's setting, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume.aim(gain(volume));
    }

    /// Adds the next frames to `mix`.
    pub fn add_to(&mut self, mix: &mut [StereoSample]) {
        for frame in mix {
            let volume = self.volume.advance();
            for track in self.current.iter_mut().chain(&mut self.fading) {
                let level = volume * track.volume.advance() * track.fade.advance();
                let [left, right] = track.next();
                *frame = [frame[0] + left * level, frame[1] + right * level];
            }
        }
        self.fading.retain(|track| track.fade.level() > 0.0);
    }
}

impl Track {
    fn next(&mut self) -> StereoSample {
        let (file, rate) = match &self.clip.samples {
            Samples::Decoded(sound) => {
                let frame = sound.at(self.position);
                self.position = (self.position + sound.rate / f64::from(RATE)) % sound.len() as f64;
                return frame;
            }
            Samples::Encoded { file, rate, .. } => (file, f64::from(*rate)),
        };
        let decoder = &mut self.decoder;
        let looped = || {
            decoder.as_mut().and_then(Iterator::next).or_else(|| {
                *decoder = Decoder::open(file).ok();
                decoder.as_mut()?.next()
            })
        };
        let frame = self.resampler.next(rate / f64::from(RATE), looped).unwrap_or_default();
        // A file of floats may hold anything.
        frame.map(|side| if side.is_nan() { 0.0 } else { side.clamp(-1.0, 1.0) })
    }
}
