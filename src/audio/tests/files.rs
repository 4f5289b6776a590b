use std::io::Cursor;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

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
fn heard(name: &str, file: &[u8]) -> Vec<Frame> {
    let mut rig = Rig::new(&[(name, file)]);
    rig.cue(&[play("x")]);
    rig.cycles(30, &[])
}

/// The sample Ogg file with its packets changed by `edit`, and checksums that match again.
fn repacked(edit: impl FnOnce(&mut [Vec<u8>])) -> Vec<u8> {
    let mut reader = ogg::PacketReader::new(Cursor::new(OGG));
    let mut packets: Vec<_> = std::iter::from_fn(|| reader.read_packet().unwrap()).map(|packet| packet.data).collect();
    edit(&mut packets);
    let mut writer = ogg::PacketWriter::new(Vec::new());
    for packet in packets {
        writer.write_packet(packet.into(), 1, ogg::PacketWriteEndInfo::EndPage, 11_025).unwrap();
    }
    writer.into_inner()
}

#[test]
fn wav_files_of_every_common_shape_sound_alike() {
    let plain = pcm(44_100, 1, 16);
    let odd_chunk_first = [&plain[..12], b"LIST\x03\0\0\0abc\0", &plain[12..]].concat();
    let piped = [&plain[..40], &[0xff; 4], &plain[44..]].concat();
    let single = wav_file(3, 2, 48_000, 32, &tone(48_000, 2).flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    let double =
        wav_file(3, 1, 32_000, 64, &tone(32_000, 1).map(f64::from).flat_map(f64::to_le_bytes).collect::<Vec<_>>());
    let depths = [pcm(8000, 1, 8), pcm(22_050, 2, 16), pcm(96_000, 2, 24), pcm(192_000, 1, 32), pcm(11_025, 6, 16)];
    for file in depths.into_iter().chain([odd_chunk_first, piped, single, double]) {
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
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let mut flipped = OGG.to_vec();
    flipped[500] ^= 1;
    for (file, cause) in [
        (Vec::new(), "empty"),
        (b"ID3\x04 and so on".to_vec(), "MP3"),
        (b"<html>".to_vec(), "neither a WAV nor"),
        (pcm(8000, 1, 8)[..30].to_vec(), "damaged"),
        (wav_file(2, 1, 8000, 4, &[0; 100]), "16-bit PCM"),
        (wav_file(1, 0, 8000, 16, &[0; 100]), "0 channels"),
        (wav_file(1, 1, 0, 16, &[0; 100]), "0 Hz"),
        (wav_file(1, 1, 8000, 16, &[]), "no samples"),
        (wav_file(1, 1, 1000, 8, &vec![0; 301_000]), "lasts 301 seconds"),
        (OGG[..100].to_vec(), "damaged"),
        (flipped, "damaged"),
        (repacked(|packets| packets[0] = b"OpusHead".into()), "not Vorbis"),
        (repacked(|packets| packets[2][11..16].fill(0xff)), "far too large"),
    ] {
        let error = refusal("bad.ogg", &file);
        assert!(error.file == "mod/sounds/bad.ogg" && error.message.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn comments_that_claim_to_be_huge_do_not_stop_an_ogg_file_playing() {
    assert_eq!(decoded("x.ogg", &repacked(|packets| packets[1][7..].fill(0xff))), decoded("x.ogg", OGG));
}

#[test]
fn the_sounds_of_a_game_have_a_limit_between_them() {
    let long = wav_file(1, 1, 1000, 8, &vec![0; 280_000]);
    let errors = Bank::new().update(&sources(&["a.wav", "b.wav", "c.wav", "d.wav"].map(|name| (name, &long[..]))));
    assert!(matches!(&errors[..], [only] if only.file.ends_with("d.wav") && only.message.contains("900 seconds")));
    let layered = format!("seconds = 10\n{}", "[[layer]]\n".repeat(7));
    let files = [("a.wav", &long[..]), ("b.wav", &long), ("c.wav", &long), ("d.toml", layered.as_bytes())];
    assert!(Bank::new().update(&sources(&files))[0].message.contains("900 seconds"));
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
        let ogg = repacked(|packets| damage(&mut packets[[0, 2, 2, 5][round % 4]]));
        let mut rig = Rig::new(&[]);
        refused += rig.bank.update(&sources(&[("a.wav", &wav), ("b.toml", &recipe), ("c.ogg", &ogg)])).len();
        assert!(peak(&rig.cycles(1, &[sustain("a"), play("b"), play("c")])) < 1.0);
    }
    assert!((100..450).contains(&refused), "{refused}");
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
