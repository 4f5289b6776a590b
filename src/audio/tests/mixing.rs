use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};
use std::fs::File;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::audio::WavWriter;
use crate::audio::limiter::{CEILING, Limiter};
use crate::audio::mixer::{COPIES, LOOPS, VOICES};

/// The hum's amplitude on each side when it is in the middle.
const MIDDLE: f32 = 0.5 * FRAC_1_SQRT_2;
/// Twice the steepest step of the hum. Cutting it off would make steps up to 35 times this.
const SMOOTH: f32 = 0.015;

fn humming() -> Rig {
    Rig::new(&[("hum.toml", HUM.as_bytes())])
}

/// Half a second of `cues`, once they have faded in.
fn settled(cues: &[Cue]) -> Vec<StereoSample> {
    let mut rig = humming();
    rig.cycles(2, cues);
    rig.cycles(30, cues)
}

#[test]
fn a_sound_plays_once_and_leaves_perfect_silence() {
    let mut rig = humming();
    assert_eq!(peak(&rig.cycles(2, &[play("unknown")])), 0.0);
    rig.cue(&[play("hum")]);
    assert_near(strength(&rig.cycles(60, &[]), 0, 110.0), MIDDLE, 0.005);
    rig.cycles(1, &[]);
    assert_eq!(peak(&rig.cycles(10, &[])), 0.0);
}

#[test]
fn panning_moves_a_sound_without_changing_its_power() {
    let sides = |pan| {
        let heard = settled(&[Cue { pan, ..sustain("hum") }]);
        (rms(&heard, 0), rms(&heard, 1))
    };
    let places = [-1.0, -0.5, 0.0, 0.5, 1.0].map(sides);
    places.iter().for_each(|(left, right)| assert_near(left.hypot(*right), MIDDLE, 0.002));
    assert!(places.is_sorted_by(|a, b| a.0 > b.0));
    assert!(places[0].0 > 6.0 * places[0].1 && places[4].1 > 6.0 * places[4].0);
    assert_near(places[2].0, places[2].1, 1e-6);
}

#[test]
fn a_cue_sets_volume_and_pitch() {
    for pitch in [0.4, 1.0, 1.6, 4.0] {
        let heard = settled(&[Cue { pitch, volume: 0.5, ..sustain("hum") }]);
        assert_near(strength(&heard, 0, 110.0 * pitch), MIDDLE / 2.0, 0.002);
    }
}

#[test]
fn a_loop_lasts_while_it_is_cued_and_no_longer() {
    let mut rig = humming();
    assert_near(strength(&rig.cycles(150, &[sustain("hum")]), 0, 110.0), MIDDLE, 0.003);
    rig.cycles(1, &[]);
    assert_eq!(peak(&rig.cycles(2, &[])), 0.0);
    assert!(steepest(&rig.heard) < SMOOTH);
}

#[test]
fn uneven_and_slow_cycles_leave_no_gap_in_a_loop() {
    let (mut rig, mut random) = (humming(), Pcg32::seed_from_u64(1));
    for _ in 0..30 {
        rig.cue(&[sustain("hum")]);
        rig.listen([0, 1, 441, 800, 1024, 8000][random.random_range(0..6)]);
    }
    let even = humming().cycles(rig.heard.len().div_ceil(CYCLE_FRAMES), &[sustain("hum")]);
    assert!(rig.heard.len() > RATE as usize / 2 && even.starts_with(&rig.heard));
}

#[test]
fn a_loop_stops_when_the_cycles_do() {
    let mut rig = humming();
    rig.cue(&[sustain("hum")]);
    rig.listen(RATE as usize * 6 / 10);
    assert_eq!(peak(&rig.listen(1000)), 0.0);
    assert!(peak(&rig.cycles(2, &[sustain("hum")])) > 0.3);
}

#[test]
fn like_cues_in_one_cycle_are_one_slightly_louder_sound() {
    assert_near(peak(&settled(&vec![sustain("hum"); 100])), MIDDLE * SQRT_2, 0.005);
    let both = settled(&[Cue { pan: -1.0, ..sustain("hum") }, Cue { pan: 1.0, ..sustain("hum") }]);
    assert_near(rms(&both, 0), rms(&both, 1), 1e-4);
}

#[test]
fn loops_of_one_sound_at_two_pitches_are_both_heard() {
    let chord = settled(&[sustain("hum"), Cue { pitch: 2.0, ..sustain("hum") }]);
    [110.0, 220.0].into_iter().for_each(|hertz| assert_near(strength(&chord, 0, hertz), MIDDLE, 0.003));
}

#[test]
fn a_pause_is_silent_and_sounds_go_on_from_where_they_were() {
    let mut rig = humming();
    rig.cue(&[play("hum")]);
    rig.cycles(30, &[]);
    rig.mixer.set_paused(true);
    rig.listen(CYCLE_FRAMES);
    assert_eq!(peak(&rig.cycles(90, &[play("hum")])), 0.0);
    rig.mixer.set_paused(false);
    assert_near(peak(&rig.cycles(25, &[])), MIDDLE, 0.005);
    rig.cycles(6, &[]);
    assert_eq!(peak(&rig.cycles(2, &[])), 0.0);
}

#[test]
fn what_is_stopped_in_a_pause_is_not_heard_after_it() {
    let mut rig = humming();
    rig.cycles(5, &[play("hum"), sustain("hum")]);
    rig.mixer.set_paused(true);
    rig.listen(CYCLE_FRAMES);
    rig.mixer.stop_all();
    rig.mixer.set_paused(false);
    assert_eq!(peak(&rig.listen(CYCLE_FRAMES)), 0.0);
}

#[test]
fn the_master_volume_scales_and_mutes() {
    for (volume, gain) in [(0.5, 0.25), (0.0, 0.0), (7.0, 1.0), (f32::NAN, 0.0)] {
        let mut rig = humming();
        rig.mixer.set_volume(volume);
        rig.cycles(1, &[sustain("hum")]);
        assert_near(peak(&rig.cycles(5, &[sustain("hum")])), MIDDLE * gain, gain / 100.0);
    }
}

#[test]
fn no_change_of_cues_or_controls_makes_a_click() {
    let (mut rig, mut random) = (humming(), Pcg32::seed_from_u64(2));
    for _ in 0..600 {
        let (pan, volume, pitch) = (random.random_range(-1.0..1.0), random.random(), random.random_range(0.5..1.0));
        match random.random_range(0..12) {
            0 => rig.mixer.set_paused(true),
            1..=3 => rig.mixer.set_paused(false),
            4 => rig.mixer.set_volume(random.random_range(0..2) as f32),
            5 => rig.mixer.stop_all(),
            6 => rig.cue(&[]),
            7 => assert_eq!(rig.bank.update(&sources(&[("hum.toml", format!("{HUM}# {pan}").as_bytes())])), []),
            _ => rig.cue(&[Cue { pan, volume, pitch, ..sustain("hum") }]),
        }
        rig.listen(random.random_range(0..1000));
    }
    assert!(peak(&rig.heard) > 0.3 && steepest(&rig.heard) < SMOOTH, "{}", steepest(&rig.heard));
}

/// A second at a steady level of 1/64: it starts and ends with a jump, and its copies can be counted by their sum.
fn plateau() -> Vec<u8> {
    wav_file(1, 1, 8000, 8, &[130; 8000])
}

fn copies(frames: &[StereoSample]) -> f32 {
    frames[frames.len() - 1][0] * 64.0 * SQRT_2
}

#[test]
fn a_hail_of_one_sound_keeps_to_its_share_without_a_click() {
    let mut rig = Rig::new(&[("flat.wav", &plateau())]);
    assert_near(copies(&rig.cycles(30, &[play("flat")])), COPIES as f32, 0.01);
    rig.cycles(62, &[]);
    assert!(steepest(&rig.heard) < 0.03 / 64.0 && copies(&rig.heard) == 0.0);
}

#[test]
fn voices_are_capped_and_never_crowd_out_a_loop() {
    let (file, names) = (plateau(), (0..50).map(|index| format!("{index}.wav")).collect::<Vec<_>>());
    let mut rig = Rig::new(&names.iter().map(|name| (&name[..], &file[..])).collect::<Vec<_>>());
    let all = |cue: fn(&str) -> Cue| (0..50).map(|index| cue(&index.to_string())).collect::<Vec<_>>();
    assert_near(copies(&rig.cycles(3, &all(play))), VOICES as f32, 0.01);
    assert_near(copies(&rig.cycles(3, &[all(sustain), all(play)].concat())), (VOICES + LOOPS) as f32, 0.01);
}

#[test]
fn a_file_that_was_not_made_to_loop_loops_without_a_click() {
    let slope: Vec<u8> = (0..4000_i16).flat_map(|step| (step * 8).to_le_bytes()).collect();
    let heard = Rig::new(&[("slope.wav", &wav_file(1, 1, RATE, 16, &slope))]).cycles(20, &[sustain("slope")]);
    assert!(peak(&heard[8000..]) > 0.6 && steepest(&heard) < SMOOTH);
}

#[test]
fn a_loud_mix_is_turned_down_rather_than_clipped() {
    let loud = HUM.replace("0.5", "1");
    let mut rig = Rig::new(&[("a.toml", loud.as_bytes()), ("b.toml", loud.as_bytes()), ("c.toml", loud.as_bytes())]);
    let heard = rig.cycles(60, &["a", "b", "c"].map(sustain));
    assert_near(peak(&heard), CEILING, 0.001);
    // A clipped sine would be rich in its third harmonic.
    assert!(strength(&heard[24_000..], 0, 330.0) < 0.001);
    rig.cycles(30, &[]);
    assert_near(peak(&rig.cycles(5, &[sustain("a")])), FRAC_1_SQRT_2, 0.001);
}

#[test]
fn no_peak_gets_past_the_limiter() {
    let (mut limiter, mut random) = (Limiter::default(), Pcg32::seed_from_u64(3));
    let frame = |_| {
        let size = if random.random_range(0..1500) == 0 { random.random_range(1.0_f32..7.0).powi(2) } else { 1.0 };
        limiter.pass([random.random_range(-size..size), random.random_range(-size..size)])
    };
    assert_near(peak(&(0..500_000).map(frame).collect::<Vec<_>>()), CEILING, 1e-4);
}

#[test]
fn cues_out_of_range_do_no_harm() {
    let odd = [f32::NAN, f32::INFINITY, -1e30, 0.0, 1.0, 1e30];
    let cues = odd.map(|pan| odd.map(|volume| odd.map(|pitch| Cue { pan, volume, pitch, ..sustain("hum") })));
    let heard = humming().cycles(5, cues.as_flattened().as_flattened());
    assert!(heard.as_flattened().iter().all(|sample| sample.abs() < 1.0) && peak(&heard) > 0.1);
}

#[test]
fn a_wav_file_holds_the_same_mix_and_a_sixtieth_of_a_second_for_each_cycle() {
    let (mut rig, folder) = (humming(), tempfile::tempdir().unwrap());
    let mut writer = WavWriter::create(File::create(folder.path().join("mix.wav")).unwrap()).unwrap();
    for cycle in 0..90 {
        let cues = [Cue { pan: -0.5, ..sustain("hum") }, play("hum")];
        let cues = &cues[..1 + usize::from(cycle == 7)];
        writer.cycle(&rig.bank, cues).unwrap();
        rig.cycles(1, cues);
    }
    writer.finish().unwrap();
    let mut file = hound::WavReader::open(folder.path().join("mix.wav")).unwrap();
    assert_eq!((file.spec().channels, file.spec().sample_rate, file.duration()), (2, 48_000, 72_000));
    for (written, heard) in file.samples::<i16>().zip(rig.heard.as_flattened()) {
        assert_near(f32::from(written.unwrap()), heard * 32768.0, 0.5);
    }
}
