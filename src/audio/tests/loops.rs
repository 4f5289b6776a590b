use std::f32::consts::SQRT_2;

use super::*;
use crate::audio::looped_file::LoopedFile;
use crate::audio::resample::Resampler;

/// A quarter of a second each of 200, 400 and 600 Hz, as in the `points` samples, whose loop is the second of those.
fn three_tones() -> Vec<u8> {
    let sample = |index: u16| (16384.0 * (TAU * f32::from((index / 2000 + 1) * (index % 40)) / 40.0).sin()) as i16;
    wav_file(1, 1, 8000, 16, &(0..6000).map(sample).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

/// `wav` with a sampler chunk whose loop runs from the frame `first` to the frame `last`.
fn with_loop(wav: &[u8], first: u32, last: u32) -> Vec<u8> {
    let body = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat();
    [wav, b"smpl\x3c\0\0\0", &body].concat()
}

/// `seconds` of `file` at 48 kHz in each of the ways that it can loop: as short music, sustained, and as long music.
fn looped(file: &[u8], rate: u32, seconds: usize) -> [Vec<StereoSample>; 3] {
    let rig = || Rig::new(&[("x.wav", file)]);
    let sustained = rig().cycles(seconds * 60, &[sustain("x")]);
    let (mut long, mut resampler) = (LoopedFile::open(&file.into()).unwrap(), Resampler::default());
    let streamed =
        (0..seconds * RATE as usize).map(|_| resampler.next(f64::from(rate) / f64::from(RATE), || long.next()));
    [
        rig().music(seconds * 60, track("x", 1.0)),
        sustained.iter().map(|frame| frame.map(|side| side * SQRT_2)).collect(),
        streamed.map(Option::unwrap).collect(),
    ]
}

#[test]
fn a_file_plays_its_opening_once_and_then_goes_round_between_its_loop_points() {
    let tagged = ["points.ogg", "points.flac", "points.mp3"].map(|name| (name, sample(name)));
    for (name, file) in tagged.into_iter().chain([("wav", with_loop(&three_tones(), 2000, 3999))]) {
        for heard in looped(&file, 8000, 2) {
            assert!(strength(&heard[2400..9600], 0, 200.0) > 0.45, "{name}");
            // One frame too many or too few in each lap would shift the wave, and its parts would cancel.
            let [opening, lap, tail] = [200.0, 400.0, 600.0].map(|hertz| strength(&heard[12_000..], 0, hertz));
            assert!(lap > 0.46 && opening < 0.01 && tail < 0.01, "{name}: {opening} {lap} {tail}");
        }
    }
}

#[test]
fn a_long_loop_comes_round_to_the_exact_frame() {
    let level = |index: u32| (index * 7919 % 20_000) as i16;
    let wav = wav_file(1, 1, 8000, 16, &(0..100_000).map(level).flat_map(i16::to_le_bytes).collect::<Vec<_>>());
    let played = LoopedFile::open(&with_loop(&wav, 20_000, 89_999).into()).unwrap();
    let wanted = (0..90_000).chain(20_000..90_000).chain(20_000..90_000).chain(20_000..30_000).map(level);
    assert!(played.take(240_000).map(|frame| (frame[0] * 32768.0) as i16).eq(wanted));
}

#[test]
fn a_file_with_loop_points_is_heard_whole_when_it_is_played_once() {
    assert_eq!(decoded("x.ogg", &sample("points.ogg")).len(), 6000);
}

#[test]
fn loop_points_that_make_no_sense_get_a_warning_and_the_whole_file_loops() {
    let mut misspelt = sample("points.flac");
    let at = misspelt.windows(7).position(|bytes| bytes == b"0:00.25").unwrap();
    misspelt[at..at + 7].copy_from_slice(b"the top");
    for (file, cause) in [
        (with_loop(&three_tones(), 7000, 8000), "starts at sample 7000, but it has only 6000"),
        (with_loop(&three_tones(), 3000, 2000), "starts at sample 3000, but ends at 2001"),
        (misspelt, "neither a count of samples nor a time"),
    ] {
        let mut rig = Rig::new(&[]);
        assert_eq!(rig.bank.update(&sources(&[("x.wav", &file)])), []);
        let warnings = rig.bank.take_warnings();
        assert!(matches!(&warnings[..], [warning] if warning.message.contains(cause)), "{warnings:?}");
        assert!(strength(&rig.music(60, track("x", 1.0))[38_400..45_600], 0, 200.0) > 0.45);
    }
}

#[test]
fn a_loop_of_any_length_and_one_that_runs_past_the_end_keep_playing() {
    for (first, last) in [(10, 10), (2000, 2019), (0, 700), (5999, 5999), (4000, u32::MAX)] {
        for heard in looped(&with_loop(&three_tones(), first, last), 8000, 2) {
            assert!(peak(&heard[90_000..]) > 0.1, "{first} to {last}");
        }
    }
}

#[test]
fn mp3_and_adpcm_files_loop_without_a_gap_or_a_click() {
    // Each holds half a second of 200 and 300 Hz, which starts and ends far from zero.
    for name in ["loop.mp3", "loop-bare.mp3", "loop-ms-adpcm.wav", "loop-ima-adpcm.wav"] {
        for (way, heard) in looped(&sample(name), 22_050, 2).iter().enumerate() {
            let (middle, seams) = (&heard[7200..19_200], &heard[7200..]);
            let quietest = seams.chunks_exact(480).map(|part| rms(part, 0)).fold(1.0, f32::min);
            assert!(quietest > 0.8 * rms(middle, 0), "{name}, way {way}: a gap, at {quietest}");
            assert!(steepest(seams) < 1.5 * steepest(middle), "{name}, way {way}: a click of {}", steepest(seams));
        }
    }
}

#[test]
fn a_file_that_states_its_length_loops_at_exactly_that() {
    for heard in looped(&sample("loop.mp3"), 22_050, 4) {
        assert_near(strength(&heard[4800..], 0, 200.0), strength(&heard[4800..19_200], 0, 200.0), 0.003);
    }
}

#[test]
fn surround_sound_keeps_its_sides_and_has_its_middle_channel_in_both() {
    // From the front left to the rear right, with nothing in the bass channel.
    let pitches = [200.0, 300.0, 400.0, 0.0, 500.0, 600.0];
    let frame = |index: u16| pitches.map(|hertz| 0.2 * (TAU * hertz * f32::from(index) / 8000.0).sin());
    let wav = wav_file(3, 6, 8000, 32, &(0..4000).flat_map(frame).flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    for file in [wav, sample("surround.ogg")] {
        let heard = Rig::new(&[("x.wav", &file)]).music(24, track("x", 1.0));
        let sides =
            [(200.0, [0.2, 0.0]), (300.0, [0.0, 0.2]), (400.0, [0.14; 2]), (500.0, [0.14, 0.0]), (600.0, [0.0, 0.14])];
        for (hertz, wanted) in sides {
            (0..2).for_each(|side| assert_near(strength(&heard[4800..], side, hertz), wanted[side], 0.02));
        }
    }
}
