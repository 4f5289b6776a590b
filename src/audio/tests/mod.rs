//! Nobody listens in a test, so these measure.

mod files;
mod loops;
mod mixing;
mod music;
mod recipes;
mod songs;
mod speaker;

use std::f32::consts::TAU;

use super::mixer::{Mixer, parts};
use super::music::{Choice, MusicPlayer};
use super::{Bank, CYCLE_FRAMES, RATE, StereoSample};
use crate::model::cue::{Cue, Music};
use crate::model::error::ScriptError;
use crate::model::sources::{Folder, Sources};

/// A low, pure loop, in which any click stands out.
const HUM: &str = "seconds = 1\nvolume = 0.5\nloop = true\n[[layer]]\npitch = 110\n";

fn sources(files: &[(&str, &[u8])]) -> Sources {
    let files = files.iter().map(|(name, bytes)| (format!("sounds/{name}"), Ok((*bytes).into()))).collect();
    Sources { folders: vec![Folder { label: "mod".into(), files }] }
}

fn bank(files: &[(&str, &[u8])]) -> Bank {
    let mut bank = Bank::new();
    assert_eq!((bank.update(&sources(files)), bank.take_warnings()), (vec![], vec![]));
    bank
}

fn refusal(name: &str, bytes: &[u8]) -> ScriptError {
    let errors = Bank::new().update(&sources(&[(name, bytes)]));
    assert_eq!(errors.len(), 1, "{}", String::from_utf8_lossy(bytes));
    errors[0].clone()
}

fn play(name: &str) -> Cue {
    Cue { name: name.into(), pan: 0.0, volume: 1.0, pitch: 1.0, sustain: false }
}

fn sustain(name: &str) -> Cue {
    Cue { sustain: true, ..play(name) }
}

fn track(name: &str, volume: f32) -> Option<Music> {
    Some(Music { name: name.into(), volume, intensity: 1.0 })
}

/// A file of `tests/samples/sounds`.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/sounds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A mixer, and all that it has played.
struct Rig {
    bank: Bank,
    mixer: Mixer,
    music: MusicPlayer,
    heard: Vec<StereoSample>,
}

impl Rig {
    fn new(files: &[(&str, &[u8])]) -> Self {
        Self { bank: bank(files), mixer: Mixer::default(), music: MusicPlayer::default(), heard: Vec::new() }
    }

    fn cue(&mut self, cues: &[Cue]) {
        self.mixer.cycle(parts(&self.bank, cues));
    }

    fn listen(&mut self, frames: usize) -> Vec<StereoSample> {
        let mut out = vec![[0.0; 2]; frames];
        self.music.add_to(&mut out);
        self.mixer.render(&mut out);
        self.heard.extend(&out);
        out
    }

    /// Gives `cues` in each of `count` cycles.
    fn cycles(&mut self, count: usize, cues: &[Cue]) -> Vec<StereoSample> {
        let cycle = |_| {
            self.cue(cues);
            self.listen(CYCLE_FRAMES)
        };
        (0..count).flat_map(cycle).collect()
    }

    /// Asks for `music` in each of `count` cycles, as a game does.
    fn music(&mut self, count: usize, music: Option<Music>) -> Vec<StereoSample> {
        let cycle = |_| {
            self.music.play(Choice::of(&self.bank, music.as_ref()));
            self.cycles(1, &[])
        };
        (0..count).flat_map(cycle).collect()
    }
}

/// The samples of the sound in one file, as they were decoded.
fn decoded(name: &str, bytes: &[u8]) -> Vec<StereoSample> {
    let bank = bank(&[(name, bytes)]);
    let sound = bank.get(name.split_once('.').unwrap().0).unwrap();
    (0..sound.len()).map(|index| sound.at(index as f64)).collect()
}

/// A WAV file with any format code, which `data` need not suit.
fn wav_file(code: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let words = [code, channels, rate as u16, (rate >> 16) as u16, 0, 0, bits / 8 * channels, bits];
    let format = words.map(u16::to_le_bytes).concat();
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], b"data", &(data.len() as u32).to_le_bytes(), data].concat()
}

/// A WAV file of a sine at half volume.
fn sine_file(hertz: f32, rate: u32, seconds: u32) -> Vec<u8> {
    let sample = |index: u32| (16384.0 * (TAU * hertz * (index % rate) as f32 / rate as f32).sin()) as i16;
    wav_file(1, 1, rate, 16, &(0..rate * seconds).map(sample).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

fn peak(frames: &[StereoSample]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn rms(frames: &[StereoSample], side: usize) -> f32 {
    (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

/// The largest jump from one sample to the next.
fn steepest(frames: &[StereoSample]) -> f32 {
    let step = |pair: &[StereoSample]| (pair[1][0] - pair[0][0]).abs().max((pair[1][1] - pair[0][1]).abs());
    frames.windows(2).map(step).fold(0.0, f32::max)
}

/// The amplitude of the part of one side that is a sine at `hertz`.
fn strength(frames: &[StereoSample], side: usize, hertz: f32) -> f32 {
    let angle = |index: usize| TAU * (hertz * index as f32 / RATE as f32).fract();
    let part = |wave: fn(f32) -> f32| frames.iter().enumerate().map(|(at, frame)| frame[side] * wave(angle(at))).sum();
    2.0 * f32::hypot(part(f32::sin), part(f32::cos)) / frames.len() as f32
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, slack: f32) {
    assert!((found - wanted).abs() <= slack, "{found} is not within {slack} of {wanted}");
}
