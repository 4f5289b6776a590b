//! Any number of channels to stereo, with the weights of ITU-R BS.775.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use symphonia::core::audio::Position;

use crate::audio::StereoSample;

/// What each channel gives to the left and to the right.
#[derive(Default)]
pub struct Downmix(Vec<StereoSample>);

impl Downmix {
    /// For `count` channels, which lie in the order of their `positions`, or in the usual order if those do not fit.
    pub fn new(count: usize, positions: Option<Position>) -> Self {
        let usual = Position::from_bits_truncate(match count {
            0..=2 => return Self(if count == 2 { vec![[1.0, 0.0], [0.0, 1.0]] } else { vec![[1.0; 2]] }),
            3 => 0x07,
            4 => 0x33,
            5 => 0x37,
            6 => 0x3f,
            7 => 0x70f,
            _ => 0x63f,
        });
        let positions = positions.filter(|positions| positions.iter().count() == count).unwrap_or(usual);
        Self(positions.iter().map(weights).collect())
    }

    /// How many channels it takes.
    pub fn channels(&self) -> usize {
        self.0.len()
    }

    /// The largest sample that it can give.
    pub fn peak(&self) -> f32 {
        let [left, right] = [0, 1].map(|side| self.0.iter().map(|weights| weights[side]).sum::<f32>());
        left.max(right)
    }

    /// One frame, from a sample of each channel.
    pub fn frame(&self, samples: &[f32]) -> StereoSample {
        samples.iter().zip(&self.0).fold([0.0; 2], |[left, right], (sample, weights)| {
            // A file of floats may hold anything.
            let sample = if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
            [left + sample * weights[0], right + sample * weights[1]]
        })
    }
}

fn weights(position: Position) -> StereoSample {
    match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::FRONT_LEFT_CENTER | Position::SIDE_LEFT | Position::REAR_LEFT => [HALF_POWER, 0.0],
        Position::FRONT_RIGHT_CENTER | Position::SIDE_RIGHT | Position::REAR_RIGHT => [0.0, HALF_POWER],
        Position::FRONT_CENTER => [HALF_POWER; 2],
        // The standard drops the bass channel, but an explosion may have its thud there alone.
        _ => [0.5; 2],
    }
}
