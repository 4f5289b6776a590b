use std::io::Cursor;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::*;

/// Half a second at 22,050 Hz and half volume: 440 Hz on the left, and 660 Hz on the right.
const OGG: &[u8] = include_bytes!("../../../tests/samples/tones.ogg");

/// Half a second of 440 Hz at half volume on every channel.
fn tone(rate: u32, channels: u16) -> impl Iterator<Item = f32> {
    let sample = move |index| 0.5 * (TAU * 440.0 * index as f32 / rate as f32).sin();
    (0..rate / 2).flat_map(move |index| std::iter::repeat_n(sample(index), channels.into()))
}

fn pcm(sample_rate: u32, channels: u16, bits_per_sample: u16) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format: hound::SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    let full = 2_f32.powi(i32::from(bits_per_sample) - 1);
    tone(sample_rate, channels).for_each(|sample| writer.write_sample((sample * full).round() as i32).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// The half second after playing `file` once.
fn heard(name: &str, file: &[u8]) -> Vec<StereoSample> {
    let mut rig = Rig::new(&[(name, file)]);
    rig.cue(&[play("x")]);
    rig.cycles(30, &[])
}

/// The sample Ogg file with the bytes from its header number `sort` on changed by `edit`, and checksums that match.
fn with_header(sort: u8, edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let find = |mark: &[u8]| (0..OGG.len()).filter(|at| OGG[*at..].starts_with(mark)).collect::<Vec<_>>();
    let mut file = OGG.to_vec();
    edit(&mut file[find(&[&[sort], &b"vorbis"[..]].concat())[0]..]);
    for page in [find(b"OggS"), vec![OGG.len()]].concat().windows(2) {
        let page = &mut file[page[0]..page[1]];
        page[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    }
    file
}

#[test]
fn wav_files_of_every_common_shape_sound_alike() {
    let plain = pcm(44_100, 1, 16);
    let odd_chunk_first = [&plain[..12], b"LIST\x03\0\0\0abc\0", &plain[12..]].concat();
    let piped = [&plain[..40], &[0xff; 4], &plain[44..]].concat();
    let twelve_bits = [&plain[..34], &[12, 0], &plain[36..]].concat();
    let samples_first = [&plain[..12], &plain[36..], &plain[12..36]].concat();
    let single = wav_file(3, 2, 48_000, 32, &tone(48_000, 2).flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    let double =
        wav_file(3, 1, 32_000, 64, &tone(32_000, 1).map(f64::from).flat_map(f64::to_le_bytes).collect::<Vec<_>>());
    let depths = [pcm(8000, 1, 8), pcm(22_050, 2, 16), pcm(96_000, 2, 24), pcm(192_000, 1, 32)];
    for file in depths.into_iter().chain([odd_chunk_first, piped, twelve_bits, samples_first, single, double]) {
        let heard = heard("x.wav", &file);
        (0..2).for_each(|side| assert_near(strength(&heard, side, 440.0), 0.35, 0.005));
    }
}

#[test]
fn an_ogg_file_keeps_its_sides_and_exact_length_whatever_it_is_called() {
    let heard = heard("x.wav", OGG);
    assert_near(strength(&heard, 0, 440.0), 0.35, 0.02);
    assert_near(strength(&heard, 1, 660.0), 0.35, 0.02);
    assert!(strength(&heard, 0, 660.0) < 0.03);
    assert_eq!(decoded("x.ogg", OGG).len(), 11_025);
}

#[test]
fn every_format_plays_whatever_it_is_called_and_with_a_cover() {
    let wavs = ["mu-law.wav", "a-law.wav", "ms-adpcm.wav", "ima-adpcm.wav"];
    for name in ["cover.mp3", "bare.mp3", "cover.flac", "cover.ogg", "tone.aiff"].into_iter().chain(wavs) {
        for called in ["x.wav", "x.MP3", "x"] {
            let loudness = strength(&heard(called, &sample(name))[9600..19_200], 0, 440.0);
            assert!((loudness - 0.35).abs() < 0.03, "{name} as {called}: {loudness}");
        }
    }
    // An encoder's padding would be a gap in a loop.
    assert_eq!(["cover.mp3", "cover.flac", "cover.ogg"].map(|name| decoded("x.ogg", &sample(name)).len()), [4000; 3]);
}

#[test]
fn ogg_files_that_are_joined_play_one_after_the_other_even_at_different_rates() {
    assert_eq!(decoded("x.ogg", &[OGG, OGG].concat()).len(), 2 * 11_025);
    let mut rig = Rig::new(&[("x.ogg", &[OGG, &sample("cover.ogg")].concat())]);
    rig.cue(&[play("x")]);
    let heard = rig.cycles(60, &[]);
    assert_near(strength(&heard[..24_000], 1, 660.0), 0.35, 0.02);
    assert_near(strength(&heard[24_000..], 1, 440.0), 0.35, 0.02);
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes() {
    let wav = pcm(8000, 2, 16);
    assert_eq!(decoded("x.wav", &wav[..44 + 4 * 3000 + 1]).len(), 3000);
    let mp3 = sample("bare.mp3");
    assert!((1000..4000).contains(&decoded("x.wav", &mp3[..mp3.len() / 2]).len()));
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let mut flipped = OGG.to_vec();
    flipped[500] ^= 1;
    for (file, cause) in [
        (Vec::new(), "empty"),
        (b"ID3\x04 and so on".to_vec(), "damaged"),
        (b"<html>".to_vec(), "no sound that can be played; save it as"),
        (sample("tone.opus"), "it is Opus, which cannot be played; save it as"),
        (sample("tone.m4a"), "it is M4A"),
        (b"MThd\0\0\0\x06".to_vec(), "it is MIDI"),
        (pcm(8000, 1, 8)[..30].to_vec(), "damaged"),
        (wav_file(49, 1, 8000, 0, &[0; 100]), "save it as"),
        (wav_file(1, 0, 8000, 16, &[0; 100]), "0 channels"),
        (wav_file(1, 1, 999, 16, &[0; 100]), "999 Hz"),
        (wav_file(1, 1, 8000, 16, &[]), "no samples"),
        (OGG[..100].to_vec(), "damaged"),
        (flipped, "damaged"),
        (with_header(5, |setup| setup[11..16].fill(0xff)), "far too large"),
    ] {
        let error = refusal("bad.ogg", &file);
        assert!(error.file == "mod/sounds/bad.ogg" && error.message.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn comments_that_claim_to_be_huge_do_not_stop_an_ogg_file_playing() {
    assert_eq!(decoded("x.ogg", &with_header(3, |comments| comments[7..15].fill(0xff))), decoded("x.ogg", OGG));
}

#[test]
fn long_files_count_towards_the_limits_only_once_they_are_played_as_sounds() {
    let (long, longer) = (wav_file(1, 1, 1000, 8, &vec![0; 280_000]), wav_file(1, 1, 1000, 8, &vec![0; 301_000]));
    let mut files =
        ["a.wav", "b.wav", "c.wav", "g.wav", "h.wav", "i.wav", "d.wav"].map(|name| (name, &long[..])).to_vec();
    files.push(("e.wav", &longer));
    let mut bank = bank(&files);
    assert_eq!(["a", "b", "c", "g", "h", "i"].map(|name| bank.get(name).is_some()), [true; 6]);
    assert_eq!(["d", "e", "e"].map(|name| bank.get(name).is_some()), [false; 3]);
    let warnings = bank.take_warnings();
    assert!(matches!(&warnings[..], [d, e] if d.message.contains("1800 seconds") && e.message.contains("sound.music")));
    let layered = format!("seconds = 10\n{}", "[[layer]]\n".repeat(13));
    files.push(("f.toml", layered.as_bytes()));
    assert!(bank.update(&sources(&files))[0].message.contains("1800 seconds"));
}

#[test]
fn randomly_damaged_files_either_play_or_are_refused() {
    let (mut random, mut refused) = (Pcg32::seed_from_u64(4), 0);
    for round in 0..150 {
        let mut damage =
            |bytes: &mut [u8]| (0..2).for_each(|_| bytes[random.random_range(0..bytes.len())] = random.random());
        let mut wav = wav_file(1, 2, 8000, 16, &[7; 24]);
        damage(&mut wav);
        let mut recipe = b"seconds=0.05\n[[layer]]\nnotes=['a4',30]\nlowpass=[90,900]".to_vec();
        damage(&mut recipe);
        let ogg = with_header([1, 5, 5][round % 3], |rest| damage(&mut rest[..[30, 200, 3000][round % 3]]));
        let mut other = sample(["cover.mp3", "cover.flac", "tone.aiff", "ms-adpcm.wav"][round % 4]);
        damage(&mut other[..400]);
        let mut rig = Rig::new(&[]);
        refused += rig
            .bank
            .update(&sources(&[("a.wav", &wav), ("b.toml", &recipe), ("c.ogg", &ogg), ("d.mp3", &other)]))
            .len();
        assert!(peak(&rig.cycles(1, &[sustain("a"), play("b"), play("c"), play("d")])) < 1.0);
    }
    assert!((50..450).contains(&refused), "{refused}");
}

#[test]
fn a_saved_sound_takes_effect_and_a_broken_one_keeps_the_last_good_version() {
    let mut rig = Rig::new(&[("hum.toml", HUM.as_bytes())]);
    let mut save = |files: &[(&str, &[u8])]| {
        let errors = rig.bank.update(&sources(files)).len();
        rig.cycles(2, &[sustain("hum")]);
        let heard = rig.cycles(6, &[sustain("hum")]);
        (errors, [110.0, 220.0, 440.0].into_iter().find(|hertz| strength(&heard, 0, *hertz) > 0.3))
    };
    assert_eq!(save(&[("hum.toml", HUM.replace("110", "220").as_bytes())]), (0, Some(220.0)));
    assert_eq!(save(&[("hum.toml", b"seconds =")]), (1, Some(220.0)));
    assert_eq!(save(&[("hum.toml", b"seconds =")]), (0, Some(220.0)));
    assert_eq!(save(&[("hum.toml", HUM.as_bytes()), ("Hum.wav", &pcm(8000, 1, 16))]), (0, Some(440.0)));
    assert_eq!(save(&[]), (0, None));
}
