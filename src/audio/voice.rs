//! One sound while it plays.

use std::sync::Arc;

use super::sound::Sound;
use super::{RATE, StereoSample};

/// Frames that any change of level takes: 10 ms.
pub const RAMP: u32 = RATE / 100;
/// Frames in which a sound's own start and end are rounded off, since a file may begin or end in mid-wave.
const EDGES: (f64, f64) = (48.0, 144.0);

/// The gain for a `volume` setting from 0 to 1. It is squared, so that equal steps sound about equal.
pub fn gain(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 }
}

/// A level that moves to each new value in a straight line, so that it never clicks.
#[derive(Clone, Copy)]
pub struct Ramp {
    target: f32,
    step: f32,
    left: u32,
}

impl Ramp {
    /// At rest on `level`.
    pub fn new(level: f32) -> Self {
        Self { target: level, step: 0.0, left: 0 }
    }

    /// Where it is now.
    pub fn level(&self) -> f32 {
        self.target - self.step * self.left as f32
    }

    /// Starts moving to `target`, unless it is on its way there.
    pub fn aim(&mut self, target: f32) {
        self.aim_over(target, RAMP);
    }

    /// Starts a move to `target` that takes `frames`.
    pub fn aim_over(&mut self, target: f32, frames: u32) {
        if target != self.target {
            *self = Self { target, step: (target - self.level()) / frames as f32, left: frames };
        }
    }

    /// Moves on by one frame and gives the level there.
    pub fn advance(&mut self) -> f32 {
        self.left = self.left.saturating_sub(1);
        self.level()
    }
}

/// What a cycle asks of one voice.
pub struct Part {
    /// What to play.
    pub sound: Arc<Sound>,
    /// The playback rate.
    pub pitch: f32,
    /// The gain of each side.
    pub gains: StereoSample,
    /// Whether it loops.
    pub sustain: bool,
}

/// A sound, and how far it has got.
pub struct Voice {
    /// What it was last asked to play.
    pub part: Part,
    /// Whether it is fading out for good.
    pub released: bool,
    gains: [Ramp; 2],
    /// In the sound's own frames.
    position: f64,
    heard: bool,
}

impl Voice {
    /// Starts `part`. A loop fades in; anything else keeps its attack.
    pub fn new(part: Part) -> Self {
        let gains = part.gains.map(|gain| {
            let mut ramp = Ramp::new(if part.sustain { 0.0 } else { gain });
            ramp.aim(gain);
            ramp
        });
        Self { part, released: false, gains, position: 0.0, heard: false }
    }

    /// Goes on from where it is, with the pitch and gains of `part`.
    pub fn follow(&mut self, part: Part) {
        self.gains.iter_mut().zip(part.gains).for_each(|(ramp, gain)| ramp.aim(gain));
        self.part = part;
    }

    /// Fades out.
    pub fn release(&mut self) {
        self.released = true;
        self.gains.iter_mut().for_each(|ramp| ramp.aim(0.0));
    }

    /// Frames of the mix until the end of the sound.
    pub fn frames_left(&self) -> f64 {
        (self.part.sound.len() as f64 - self.position) / self.step()
    }

    /// Whether it can be dropped without a click.
    pub fn is_over(&self) -> bool {
        let silent = !self.heard || self.gains.iter().all(|ramp| ramp.level() == 0.0);
        self.released && silent || !self.part.sustain && self.frames_left() <= 0.0
    }

    /// Adds its next frames to `mix`.
    pub fn add_to(&mut self, mix: &mut [StereoSample]) {
        let Part { sound, sustain, .. } = &self.part;
        let (step, length) = (self.step(), sound.len() as f64);
        self.heard |= !mix.is_empty();
        for frame in mix {
            let [left, right] = if *sustain {
                sound.next_in_loop(&mut self.position, step)
            } else if self.position < length {
                let edge = (self.position / EDGES.0).min((length - self.position) / EDGES.1) / step;
                let frame = sound.at(self.position).map(|side| side * edge.min(1.0) as f32);
                self.position += step;
                frame
            } else {
                return;
            };
            frame[0] += left * self.gains[0].advance();
            frame[1] += right * self.gains[1].advance();
        }
    }

    fn step(&self) -> f64 {
        f64::from(self.part.pitch) * self.part.sound.rate / f64::from(RATE)
    }
}
