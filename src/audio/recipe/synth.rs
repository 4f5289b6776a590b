//! Lays a layer out in time, and makes the whole of a recipe. `libm` makes its samples the same everywhere.

use std::f64::consts::TAU;
use std::ops::Range;

use super::signal::{Filter, Filtered, Oscillator};
use super::{Layer, Recipe, Sweep, Tune, Wobble};

const RATE: f64 = crate::audio::RATE as f64;
/// Seconds in which every note starts and ends, at the least.
const EDGES: (f64, f64) = (0.001, 0.004);
/// Seconds that a loop runs unheard, so that its filters begin in the state that they end in.
const WARM_UP: f64 = 0.5;
/// Frames between settings of a filter, which are costly to work out.
const FILTER_STRIDE: usize = 16;

/// How many frames make `seconds`.
fn frames(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

/// The recipe's sound, in mono.
pub(super) fn samples(recipe: &Recipe) -> Vec<f64> {
    let mut sum = vec![0.0; frames(recipe.seconds)];
    for (layer, seed) in recipe.layers.iter().zip(1..) {
        let place = layer.span(recipe.seconds);
        let track = Track { layer, length: place.len(), round: recipe.looped && place.len() == sum.len() };
        sum[place].iter_mut().zip(track.render(seed)).for_each(|(total, sample)| *total += sample);
    }
    scale_to(&mut sum, recipe.volume);
    sum
}

fn scale_to(samples: &mut [f64], peak: f64) {
    let loudest = samples.iter().fold(1e-9, |most, sample| sample.abs().max(most));
    samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
}

impl Layer {
    /// The frames in which it sounds, of a sound that lasts `whole` seconds.
    pub(super) fn span(&self, whole: f64) -> Range<usize> {
        let end = self.seconds.map_or(whole, |seconds| whole.min(self.start + seconds));
        frames(self.start.min(end))..frames(end)
    }
}

/// A layer laid out in frames.
pub(super) struct Track<'a> {
    pub layer: &'a Layer,
    pub length: usize,
    /// Whether it fills a loop, so that its end must join its start.
    pub round: bool,
}

impl Track<'_> {
    fn render(&self, seed: u64) -> Vec<f64> {
        let mut samples = self.oscillate(seed);
        if let Some(cutoff) = &self.layer.highpass {
            self.filter(&mut samples, cutoff, |split| split.high);
        }
        if let Some(cutoff) = &self.layer.lowpass {
            self.filter(&mut samples, cutoff, |split| split.low);
        }
        samples.iter_mut().enumerate().for_each(|(frame, sample)| *sample *= self.level(frame));
        scale_to(&mut samples, self.layer.volume);
        samples
    }

    fn oscillate(&self, seed: u64) -> Vec<f64> {
        let mut steps: Vec<f64> = (0..self.length).map(|frame| self.step(frame, 1.0)).collect();
        if self.round {
            let waves: f64 = steps.iter().sum();
            steps.iter_mut().for_each(|step| *step *= waves.round().max(1.0) / waves);
        }
        let mut oscillator = Oscillator::new(self.layer.wave, seed);
        let sample = |(frame, step)| oscillator.next(step, self.sweep(&self.layer.duty, frame));
        steps.into_iter().enumerate().map(sample).collect()
    }

    fn filter(&self, samples: &mut [f64], cutoff: &Sweep, pick: fn(Filtered) -> f64) {
        let warm_up = if self.round { frames(WARM_UP) } else { 0 };
        let first = self.length - warm_up % self.length.max(1);
        let mut filter = Filter::default();
        for (count, frame) in (0..self.length).cycle().skip(first).take(warm_up + self.length).enumerate() {
            if count == 0 || frame % FILTER_STRIDE == 0 {
                filter.tune(self.sweep(cutoff, frame), self.layer.resonance);
            }
            let split = filter.pass(samples[frame]);
            if count >= warm_up {
                samples[frame] = pick(split);
            }
        }
    }

    /// The share of a wave that `frame` takes, when every pitch is multiplied by `ratio`.
    pub fn step(&self, frame: usize, ratio: f64) -> f64 {
        (self.pitch(frame) * ratio / RATE).min(0.45)
    }

    fn pitch(&self, frame: usize) -> f64 {
        let plain = match &self.layer.tune {
            Tune::Glide(sweep) => self.sweep(sweep, frame),
            Tune::Notes(notes) => notes[frame * notes.len() / self.length].unwrap_or(440.0),
        };
        match self.layer.vibrato {
            Wobble { depth: 0.0, .. } => plain,
            vibrato => plain * libm::exp2(vibrato.depth / 12.0 * libm::sin(self.angle(vibrato, frame))),
        }
    }

    /// From 0 to 1.
    pub fn level(&self, frame: usize) -> f64 {
        let Layer { tune, attack, hold, fade, tremolo, .. } = self.layer;
        let dip = tremolo.depth * (1.0 - libm::cos(self.angle(*tremolo, frame))) / 2.0;
        let notes = match tune {
            Tune::Glide(_) if self.round && *attack == 0.0 && *fade == 0.0 => return 1.0 - dip,
            Tune::Glide(_) => 1,
            Tune::Notes(notes) if notes[frame * notes.len() / self.length].is_none() => return 0.0,
            Tune::Notes(notes) => notes.len(),
        };
        let seconds = self.length as f64 / RATE / notes as f64;
        let time = (frame * notes % self.length) as f64 / RATE / notes as f64;
        let left = seconds - time;
        let faded = if time > attack + hold { libm::pow(left / (seconds - attack - hold), *fade) } else { 1.0 };
        (time / attack.max(EDGES.0)).min(1.0) * (left / EDGES.1).min(1.0) * faded * (1.0 - dip)
    }

    /// How far round `wobble` is at `frame`. In a loop it goes round a whole number of times.
    fn angle(&self, wobble: Wobble, frame: usize) -> f64 {
        let turns = wobble.rate * self.length as f64 / RATE;
        let turns = if self.round && turns > 0.0 { turns.round().max(1.0) } else { turns };
        TAU * turns * frame as f64 / self.length as f64
    }

    /// Glides by equal ratios, which is how pitch is heard.
    pub fn sweep(&self, Sweep(values): &Sweep, frame: usize) -> f64 {
        let place = frame as f64 / self.length as f64 * (values.len() - 1) as f64;
        let from = values[place as usize];
        values.get(place as usize + 1).map_or(from, |to| from * libm::pow(to / from, place.fract()))
    }
}
