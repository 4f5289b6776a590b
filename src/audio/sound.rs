//! A decoded sound, and the limits that every decoder keeps to.

use super::{Frame, RATE};

/// Seconds in one sound file.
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
    /// How many frames it has: at least one.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.len() as f64 / self.rate
    }

    /// The sound at `position`, in frames, on a cubic through its neighbours. The end joins the start.
    pub fn at(&self, position: f64) -> Frame {
        let (index, part) = (position as usize, position.fract() as f32);
        let near = match self.frames.get(index.wrapping_sub(1)..index + 3) {
            Some(&[a, b, c, d]) => [a, b, c, d],
            _ => [0, 1, 2, 3].map(|step| self.frames[(index + self.len() + step - 1) % self.len()]),
        };
        let curve = |side: usize| {
            let sample = |index: usize| f32::from(near[index][side]);
            let (a, b, c, d) = (sample(0), sample(1), sample(2), sample(3));
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + part * (3.0 * (b - c) + d - a);
            (b + 0.5 * part * (c - a + part * bend)) / 32768.0
        };
        [curve(0), curve(1)]
    }
}

/// The seconds of sound that may still be decoded. Asking first bounds the memory and time that files can cost.
pub struct Room(pub f64);

impl Room {
    /// Uses up `seconds`, if there are that many left.
    pub fn take(&mut self, seconds: f64) -> Result<(), String> {
        if seconds > self.0 {
            return Err(format!("with this one, the game's sounds last more than the {TOTAL_SECONDS} seconds allowed"));
        }
        self.0 -= seconds;
        Ok(())
    }

    /// Starts a sound of `length` frames, if a file's header describes one that is allowed.
    pub fn begin(&mut self, rate: u32, channels: usize, length: usize) -> Result<Builder, String> {
        if !(1_000..=384_000).contains(&rate) {
            return Err(format!("its sample rate is {rate} Hz; it must be from 1000 to 384000"));
        }
        if !(1..=8).contains(&channels) {
            return Err(format!("it has {channels} channels; it must have from 1 to 8"));
        }
        let seconds = length as f64 / f64::from(rate);
        if seconds > FILE_SECONDS {
            return Err(format!("it lasts {} seconds; a sound may last {FILE_SECONDS}", seconds.ceil()));
        }
        self.take(seconds)?;
        let group = rate.div_ceil(RATE) as usize;
        let frames = Vec::with_capacity(length / group);
        Ok(Builder { frames, rate: f64::from(rate) / group as f64, group, sum: [0.0; 2], summed: 0 })
    }
}

/// Collects a sound frame by frame.
pub struct Builder {
    frames: Vec<[i16; 2]>,
    rate: f64,
    /// How many frames of the file are averaged into one.
    group: usize,
    sum: Frame,
    summed: usize,
}

impl Builder {
    /// Adds a frame of one sample for each channel. Surround sound becomes mono, since formats order it differently.
    pub fn push(&mut self, channels: &[f32]) {
        let frame = match channels {
            [left, right] => [*left, *right],
            _ => [channels.iter().sum::<f32>() / channels.len() as f32; 2],
        };
        self.sum = [self.sum[0] + frame[0], self.sum[1] + frame[1]];
        self.summed += 1;
        if self.summed == self.group {
            // The cast clamps, and turns a NaN into silence.
            let scale = 32768.0 / self.group as f32;
            self.frames.push([(self.sum[0] * scale).round() as i16, (self.sum[1] * scale).round() as i16]);
            (self.sum, self.summed) = ([0.0; 2], 0);
        }
    }

    /// The sound, unless it is empty.
    pub fn finish(self) -> Result<Sound, String> {
        let (Some(first), Some(last)) = (self.frames.first(), self.frames.last()) else {
            return Err("it holds no samples".into());
        };
        // A join is a seam when it is steeper than anything near it.
        let step = |a: &[i16; 2], b: &[i16; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]));
        let steps = || self.frames.windows(2).map(|pair| step(&pair[0], &pair[1]));
        let steepest = steps().take(1024).chain(steps().rev().take(1024)).max().unwrap_or(0);
        let seamless = u32::from(step(last, first)) <= u32::from(steepest) * 3 / 2;
        Ok(Sound { frames: self.frames, rate: self.rate, seamless })
    }
}
