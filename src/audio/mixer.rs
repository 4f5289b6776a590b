//! Cues in, samples out. It knows no clock and no device.

use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::sync::Arc;

use super::limiter::Limiter;
use super::sound::Sound;
use super::voice::{Part, RAMP, Ramp, Voice, gain};
use super::{Bank, RATE, StereoSample};
use crate::model::cue::Cue;

/// Sounds at once, not counting loops.
pub const VOICES: usize = 32;
/// Loops at once.
pub const LOOPS: usize = 16;
/// Copies of one sound at once, so that a hail of them cannot crowd out the rest.
pub const COPIES: usize = 8;
/// How far to one side the edge of the view sounds. Sound in one ear alone is unpleasant in headphones.
const WIDTH: f32 = 0.8;
/// Frames without a cycle after which loops stop: longer than a cycle in slow motion, shorter than a hang.
const STALL: usize = RATE as usize / 2;

/// The voices that are playing, and the controls over them all.
pub struct Mixer {
    voices: Vec<Voice>,
    limiter: Limiter,
    paused: bool,
    /// Falls to 0 in a pause, and then the voices stand still.
    running: Ramp,
    volume: Ramp,
    since_cycle: usize,
}

impl Default for Mixer {
    fn default() -> Self {
        let (running, volume) = (Ramp::new(1.0), Ramp::new(1.0));
        Self { voices: Vec::new(), limiter: Limiter::default(), paused: false, running, volume, since_cycle: 0 }
    }
}

/// The gain of each side for a `pan` from -1 to 1. Their power is always 1.
pub fn panned(pan: f32) -> StereoSample {
    let (right, left) = libm::sincosf((pan.clamp(-1.0, 1.0) * WIDTH + 1.0) * FRAC_PI_4);
    [left, right]
}

/// What `cues` ask for, loudest first. Cues that are alike but for place and volume become one part, since copies in
/// step would only be one copy many times as loud.
pub fn parts(bank: &Bank, cues: &[Cue]) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for cue in cues.iter().filter(|cue| (cue.pan + cue.volume + cue.pitch).is_finite()) {
        let Some(sound) = bank.get(&cue.name) else { continue };
        let gains = panned(cue.pan).map(|side| side * cue.volume.clamp(0.0, 1.0));
        let (pitch, sustain) = (cue.pitch.clamp(0.25, 4.0), cue.sustain);
        let alike =
            |part: &&mut Part| Arc::ptr_eq(&part.sound, sound) && (part.pitch, part.sustain) == (pitch, sustain);
        match parts.iter_mut().find(alike) {
            Some(part) => part.gains = [0, 1].map(|side| libm::hypotf(part.gains[side], gains[side])),
            None => parts.push(Part { sound: sound.clone(), pitch, gains, sustain }),
        }
    }
    let loudness = |part: &Part| libm::hypotf(part.gains[0], part.gains[1]);
    for part in &mut parts {
        let excess = (loudness(part) / SQRT_2).max(1.0);
        part.gains = part.gains.map(|gain| gain / excess);
    }
    parts.retain(|part| part.sustain || loudness(part) > 0.0);
    parts.sort_by(|a, b| loudness(b).total_cmp(&loudness(a)));
    parts
}

impl Mixer {
    /// Takes one cycle's [`parts`]. Loops play until a cycle leaves them out, however long that cycle is in coming.
    pub fn cycle(&mut self, parts: Vec<Part>) {
        self.since_cycle = 0;
        let (loops, shots): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.sustain);
        self.sustain(first_few(loops, LOOPS));
        // Cycles stepped through in a pause would all sound at once when it ends.
        if !self.paused {
            first_few(shots, VOICES).into_iter().for_each(|part| self.start(part));
        }
        self.voices.retain(|voice| !voice.is_over());
    }

    /// Fades out and holds every sound where it is, or goes on from there.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.running.aim(if paused { 0.0 } else { 1.0 });
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume.aim(gain(volume));
    }

    /// Fades out every sound for good.
    pub fn stop_all(&mut self) {
        self.voices.iter_mut().for_each(Voice::release);
        let silent = self.running.level() == 0.0;
        self.voices.retain(|voice| !silent && !voice.is_over());
    }

    /// Whether sounds are moving on: they stand still once a pause has faded them out.
    pub fn is_running(&self) -> bool {
        !self.paused || self.running.level() > 0.0
    }

    /// Adds the next frames to the music or silence in `out`, and sets the level of the whole. It does not allocate.
    pub fn render(&mut self, out: &mut [StereoSample]) {
        for block in out.chunks_mut(RAMP as usize) {
            if self.is_running() {
                self.play(block);
            }
            for frame in block {
                let (running, volume) = (self.running.advance(), self.volume.advance());
                let [left, right] = self.limiter.pass([frame[0] * running, frame[1] * running]);
                *frame = [left * volume, right * volume];
            }
        }
    }

    fn play(&mut self, block: &mut [StereoSample]) {
        self.since_cycle = self.since_cycle.saturating_add(block.len());
        if self.since_cycle > STALL {
            self.voices.iter_mut().filter(|voice| voice.part.sustain).for_each(Voice::release);
        }
        self.voices.iter_mut().for_each(|voice| voice.add_to(block));
        self.voices.retain(|voice| !voice.is_over());
    }

    /// Cues have no identity, so each loop goes on as the part of its sound that is nearest in pitch.
    fn sustain(&mut self, mut parts: Vec<Part>) {
        for voice in self.voices.iter_mut().filter(|voice| voice.part.sustain && !voice.released) {
            let gap = |index: &usize| (parts[*index].pitch - voice.part.pitch).abs();
            let same_sound = (0..parts.len()).filter(|index| Arc::ptr_eq(&parts[*index].sound, &voice.part.sound));
            match same_sound.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                Some(nearest) => voice.follow(parts.remove(nearest)),
                None => voice.release(),
            }
        }
        self.voices.extend(parts.into_iter().map(Voice::new));
    }

    fn start(&mut self, part: Part) {
        self.make_room(COPIES, |sound| Arc::ptr_eq(sound, &part.sound));
        self.make_room(VOICES, |_| true);
        self.voices.push(Voice::new(part));
    }

    /// If there are `most` voices of the sounds `among`, releases the one nearest its end, which is missed least.
    fn make_room(&mut self, most: usize, among: impl Fn(&Arc<Sound>) -> bool) {
        let rival = |voice: &Voice| !voice.released && !voice.part.sustain && among(&voice.part.sound);
        if self.voices.iter().filter(|voice| rival(voice)).count() >= most {
            let rivals = self.voices.iter_mut().filter(|voice| rival(voice));
            rivals.min_by(|a, b| a.frames_left().total_cmp(&b.frames_left())).map(Voice::release);
        }
    }
}

/// At most `most` of `parts`, and of those at most [`COPIES`] of any one sound.
fn first_few(parts: Vec<Part>, most: usize) -> Vec<Part> {
    parts.into_iter().fold(Vec::new(), |mut kept: Vec<Part>, part| {
        if kept.len() < most && kept.iter().filter(|other| Arc::ptr_eq(&other.sound, &part.sound)).count() < COPIES {
            kept.push(part);
        }
        kept
    })
}
