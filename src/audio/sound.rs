//! A decoded sound, and the limits that every decoder keeps to.

use super::resample::cubic;
use super::{RATE, StereoSample};

/// Seconds in a file that is played as a sound. Music may be longer.
pub const FILE_SECONDS: f64 = 300.0;
/// Seconds in all the sounds of a game and its mods.
pub const TOTAL_SECONDS: f64 = 900.0;

/// Stereo samples at the rate of their file, halved or more if that is above the mix's.
#[derive(Debug, PartialEq)]
pub struct Sound {
    frames: Vec<[i16; 2]>,
    /// Frames in a second.
    pub rate: f64,
    /// Whether the end runs into the start without a jump.
    pub seamless: bool,
}

impl Sound {
    fn new(frames: Vec<[i16; 2]>, rate: f64) -> Result<Self, String> {
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
            return Err("it holds no samples".into());
        };
        // A join is a seam when it is steeper than anything near it.
        let step = |a: &[i16; 2], b: &[i16; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]));
        let steps = || frames.windows(2).map(|pair| step(&pair[0], &pair[1]));
        let steepest = steps().take(1024).chain(steps().rev().take(1024)).max().unwrap_or(0);
        let seamless = u32::from(step(last, first)) <= u32::from(steepest) * 3 / 2;
        Ok(Self { frames, rate, seamless })
    }

    /// How many frames it has: at least one.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.len() as f64 / self.rate
    }

    /// The sound at `position`, in frames, on a cubic through its neighbours. The end joins the start.
    pub fn at(&self, position: f64) -> StereoSample {
        let (index, part) = (position as usize, position.fract() as f32);
        let near = match self.frames.get(index.wrapping_sub(1)..index + 3) {
            Some(&[a, b, c, d]) => [a, b, c, d],
            _ => [0, 1, 2, 3].map(|step| self.frames[(index + self.len() + step - 1) % self.len()]),
        };
        let curve = |side: usize| cubic(near.map(|frame| f32::from(frame[side])), part) / 32768.0;
        [curve(0), curve(1)]
    }
}

/// The seconds of sound that may still be decoded, which bounds the memory and time that files can cost.
pub struct Room(pub f64);

impl Room {
    /// Refuses a sound of `seconds` that is too long in itself, or for the room that is left.
    pub fn check(&self, seconds: f64) -> Result<(), String> {
        if seconds > FILE_SECONDS {
            return Err(format!(
                "it lasts more than the {FILE_SECONDS} seconds that a sound may; play it with sound.music"
            ));
        } else if seconds > self.0 {
            return Err(format!("with this one, the game's sounds last more than the {TOTAL_SECONDS} seconds allowed"));
        }
        Ok(())
    }

    /// Uses up `seconds`, if there are that many left.
    pub fn take(&mut self, seconds: f64) -> Result<(), String> {
        self.check(seconds).map(|()| self.0 -= seconds)
    }

    /// The sound made of `frames`, which come at `rate`. It takes no more of them than there is room for.
    pub fn collect(&mut self, rate: u32, frames: impl Iterator<Item = StereoSample>) -> Result<Sound, String> {
        let most = (self.0.min(FILE_SECONDS) * f64::from(rate)) as usize;
        // At a rate above the mix's, this many frames are averaged into one.
        let group = rate.div_ceil(RATE) as usize;
        let (mut kept, mut sum, mut count, scale) = (Vec::new(), [0.0; 2], 0_usize, 32768.0 / group as f32);
        for [left, right] in frames.take(most + 2) {
            (sum, count) = ([sum[0] + left, sum[1] + right], count + 1);
            if count.is_multiple_of(group) {
                // The cast clamps, and turns a NaN into silence.
                kept.push(std::mem::take(&mut sum).map(|side| (side * scale).round() as i16));
            }
        }
        self.take(count as f64 / f64::from(rate))?;
        kept.shrink_to_fit();
        Sound::new(kept, f64::from(rate) / group as f64)
    }
}
