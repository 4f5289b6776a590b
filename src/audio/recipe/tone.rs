//! One layer of one note of a song, synthesised a few frames at a time.

use std::ops::Range;
use std::sync::Arc;

use super::Layer;
use super::signal::{Filter, Oscillator};
use super::synth::Track;
use crate::audio::StereoSample;

/// Frames for which a tone keeps one pitch and one cutoff, and its level moves in a straight line.
pub const BLOCK: usize = 32;

/// A layer while it sounds.
pub struct Tone {
    layer: Arc<Layer>,
    /// The frames of the note in which the layer sounds.
    span: Range<usize>,
    /// Frames since the note began.
    age: usize,
    /// What the layer's pitches are multiplied by.
    ratio: f64,
    gains: [f64; 2],
    level: f64,
    oscillator: Oscillator,
    highpass: Filter,
    lowpass: Filter,
}

impl Tone {
    /// Starts `layer` in a note of `seconds`, with its pitches times `ratio` and each side times its gain.
    pub fn new(layer: &Arc<Layer>, seed: u64, seconds: f64, ratio: f64, gains: [f64; 2]) -> Self {
        Self {
            layer: layer.clone(),
            span: layer.span(seconds),
            age: 0,
            ratio,
            gains: gains.map(|gain| gain * layer.volume),
            level: 0.0,
            oscillator: Oscillator::new(layer.wave, seed),
            highpass: Filter::default(),
            lowpass: Filter::default(),
        }
    }

    /// Makes its next block its last.
    pub fn cut(&mut self) {
        self.span.end = self.span.end.min(self.age + BLOCK);
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.age >= self.span.end
    }

    /// Adds its next frames to `mix`.
    pub fn add_to(&mut self, mix: &mut [StereoSample; BLOCK]) {
        let age = self.age;
        self.age += BLOCK;
        if !self.span.contains(&age) {
            return;
        }
        let (layer, frame) = (&*self.layer, age - self.span.start);
        let track = Track { layer, length: self.span.len(), round: false };
        let (step, duty) = (track.step(frame, self.ratio), track.sweep(&layer.duty, frame));
        let mut samples: [f64; BLOCK] = std::array::from_fn(|_| self.oscillator.next(step, duty));
        if let Some(cutoff) = &layer.highpass {
            self.highpass.tune(track.sweep(cutoff, frame), layer.resonance);
            samples.iter_mut().for_each(|sample| *sample = self.highpass.pass(*sample).high);
        }
        if let Some(cutoff) = &layer.lowpass {
            self.lowpass.tune(track.sweep(cutoff, frame), layer.resonance);
            samples.iter_mut().for_each(|sample| *sample = self.lowpass.pass(*sample).low);
        }
        let next_level = if self.is_over() { 0.0 } else { track.level(frame + BLOCK) };
        let (level, slope) = (self.level, (next_level - self.level) / BLOCK as f64);
        for (index, (out, sample)) in mix.iter_mut().zip(samples).enumerate() {
            let sample = sample * (level + slope * index as f64);
            *out = [0, 1].map(|side| out[side] + (sample * self.gains[side]) as f32);
        }
        self.level = next_level;
    }
}
