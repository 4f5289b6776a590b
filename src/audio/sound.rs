//! A decoded sound, and the limits that every decoder keeps to.

use std::ops::Range;

use super::looping::{AFTER, BEFORE, Looping, PADDED, PATCH};
use super::resample::cubic;
use super::{RATE, StereoSample};

/// Seconds in a file that is played as a sound. Music may be longer.
pub const FILE_SECONDS: f64 = 300.0;
/// Seconds in all the sounds of a game and its mods.
pub const TOTAL_SECONDS: f64 = 1800.0;

/// Stereo samples at the rate of their file, halved or more if that is above the mix's.
#[derive(Debug, PartialEq)]
pub struct Sound {
    frames: Vec<[i16; 2]>,
    /// The sample that a stored 1 stands for.
    unit: f32,
    /// Frames in a second.
    pub rate: f64,
    /// The frames that repeat when it loops: at least one.
    lap: Range<usize>,
    /// What a loop plays in place of the last frames of one lap and, in its second half, the first of the next.
    seam: Vec<StereoSample>,
}

/// What must be known about frames to make a sound of them.
pub struct Format {
    /// Frames in a second.
    pub rate: u32,
    /// The largest sample that they can hold.
    pub peak: f32,
    /// Where they loop.
    pub looping: Looping,
}

impl Default for Format {
    fn default() -> Self {
        Self { rate: RATE, peak: 1.0, looping: Looping::default() }
    }
}

impl Sound {
    /// Each of `frames` stands for a `group` of those that `format` describes.
    fn new(frames: Vec<[i16; 2]>, format: &Format, group: u32) -> Result<Self, String> {
        if frames.is_empty() {
            return Err("it holds no samples".into());
        }
        let (unit, length, looping) = (format.peak / 32768.0, frames.len(), format.looping);
        let part = |part: Range<usize>| frames[part].iter().map(|frame| frame.map(|side| f32::from(side) * unit));
        let index = |frame: u64| (frame / u64::from(group)).min(length as u64) as usize;
        let end = looping.end.map(index).filter(|end| (1..length).contains(end)).unwrap_or_else(|| {
            let last = || part(length.saturating_sub(PADDED)..length).collect::<Vec<_>>();
            length - looping.padding.map_or(0, |padding| padding.within(&last()))
        });
        let start = Some(index(looping.start)).filter(|start| *start < end).unwrap_or(0);
        let [before, after, reach] = [BEFORE, AFTER, PATCH].map(|frames| frames.min(end - start));
        let mut joined: Vec<_> = part(end - before..end).chain(part(start..start + after)).collect();
        looping.mend(&mut joined, before);
        let (rate, seam) = (f64::from(format.rate) / f64::from(group), joined[before - reach..before + reach].to_vec());
        Ok(Self { frames, unit, rate, lap: start..end, seam })
    }

    /// How many frames it has: at least one.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.len() as f64 / self.rate
    }

    /// The sound at `position`, in frames, when it is played once.
    pub fn at(&self, position: f64) -> StereoSample {
        between(position, |index| self.frame(index.min(self.len() - 1)))
    }

    /// The sound at `position` when it loops. It moves `position` on by `step` frames, and round the loop.
    pub fn next_in_loop(&self, position: &mut f64, step: f64) -> StereoSample {
        let (reach, length) = (self.seam.len() / 2, self.lap.len());
        let (seam_start, seam_end) = (self.lap.end - reach, self.lap.end + reach);
        let frame = between(*position, |index| {
            let index = if index < seam_end { index } else { seam_end - length + (index - seam_end) % length };
            index.checked_sub(seam_start).map_or_else(|| self.frame(index), |index| self.seam[index])
        });
        *position += step;
        while *position >= (seam_end + 1) as f64 {
            *position -= length as f64;
        }
        frame
    }

    fn frame(&self, index: usize) -> StereoSample {
        self.frames[index].map(|side| f32::from(side) * self.unit)
    }
}

/// The sound at `position`, on a cubic through the four frames nearest to it.
fn between(position: f64, frame: impl Fn(usize) -> StereoSample) -> StereoSample {
    let index = position as usize;
    let near = [index.saturating_sub(1), index, index + 1, index + 2].map(frame);
    [0, 1].map(|side| cubic(near.map(|frame| frame[side]), (position - index as f64) as f32))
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

    /// The sound made of `frames`. It takes no more of them than there is room for.
    pub fn collect(&mut self, format: &Format, frames: impl Iterator<Item = StereoSample>) -> Result<Sound, String> {
        let rate = format.rate;
        let most = (self.0.min(FILE_SECONDS) * f64::from(rate)) as usize;
        // At a rate above the mix's, this many frames are averaged into one.
        let group = rate.div_ceil(RATE);
        let (mut kept, mut sum, mut count, scale) = (Vec::new(), [0.0; 2], 0_u32, 32768.0 / format.peak / group as f32);
        for [left, right] in frames.take(most + 2) {
            (sum, count) = ([sum[0] + left, sum[1] + right], count + 1);
            if count.is_multiple_of(group) {
                // The cast clamps.
                kept.push(std::mem::take(&mut sum).map(|side| (side * scale).round() as i16));
            }
        }
        self.take(f64::from(count) / f64::from(rate))?;
        kept.shrink_to_fit();
        Sound::new(kept, format, group)
    }
}
