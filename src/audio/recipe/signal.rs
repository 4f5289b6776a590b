//! The parts of the synthesiser that run for every frame. They use plain arithmetic and a seeded generator, so their
//! samples are the same everywhere.

use std::f64::consts::{PI, SQRT_2, TAU};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Wave;
use crate::audio::RATE;

/// A wave, and how far round it is.
pub struct Oscillator {
    wave: Wave,
    /// From 0 up to 1.
    phase: f64,
    random: Pcg32,
    noise: f64,
}

impl Oscillator {
    /// At the start of `wave`. The `seed` is for noise.
    pub(super) fn new(wave: Wave, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        Self { wave, phase: 0.0, noise: random.random_range(-1.0..1.0), random }
    }

    /// The next sample, after which it moves on by `step` of a wave.
    #[inline]
    pub fn next(&mut self, step: f64, duty: f64) -> f64 {
        let phase = self.phase;
        let later = |part: f64| if phase + part >= 1.0 { phase + part - 1.0 } else { phase + part };
        let triangle = || 4.0 * (later(0.75) - 0.5).abs() - 1.0;
        let value = match self.wave {
            Wave::Sine => sine(triangle() * TAU / 4.0),
            Wave::Triangle => triangle(),
            Wave::Saw => saw(phase, step),
            // Two saws make a pulse that is centred on zero at any duty.
            Wave::Square => saw(later(1.0 - duty), step) - saw(phase, step),
            Wave::Noise => self.noise,
        };
        self.phase += step;
        if self.phase >= 1.0 {
            (self.phase, self.noise) = (self.phase - 1.0, self.random.random_range(-1.0..1.0));
        }
        value
    }
}

/// The sine of an `angle` within a quarter turn of zero, by its series, to within 4 parts in a million.
fn sine(angle: f64) -> f64 {
    let terms = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    angle * terms.into_iter().fold(0.0, |sum, term| sum * (angle * angle) + term)
}

/// A rising ramp whose drop is spread over two frames, which keeps high notes from aliasing.
fn saw(phase: f64, step: f64) -> f64 {
    let rounding = |distance: f64| if distance < step { (1.0 - distance / step).powi(2) } else { 0.0 };
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}

/// A two-pole state-variable filter, which stays stable however fast its cutoff moves.
#[derive(Default)]
pub struct Filter {
    gain: f64,
    feedback: f64,
    scale: f64,
    band: f64,
    low: f64,
}

/// A sample, split at a filter's cutoff.
pub struct Filtered {
    /// What a lowpass keeps.
    pub low: f64,
    /// What a highpass keeps.
    pub high: f64,
}

impl Filter {
    /// Sets the cutoff, in hertz. It costs far more than a sample does.
    pub fn tune(&mut self, cutoff: f64, resonance: f64) {
        self.gain = libm::tan(PI * cutoff / f64::from(RATE));
        self.feedback = SQRT_2 * (1.0 - 0.93 * resonance) + self.gain;
        self.scale = 1.0 / (1.0 + self.gain * self.feedback);
    }

    /// Takes the next sample.
    #[inline]
    pub fn pass(&mut self, sample: f64) -> Filtered {
        let high = (sample - self.feedback * self.band - self.low) * self.scale;
        let band = self.gain * high + self.band;
        let low = self.gain * band + self.low;
        (self.band, self.low) = (band + self.gain * high, low + self.gain * band);
        Filtered { low, high }
    }
}
