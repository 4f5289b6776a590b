use super::*;
use crate::audio::music::FADE;

/// `low` and `high` are long enough to be decoded as they play, and `hum` is a recipe.
fn rig() -> Rig {
    Rig::new(&[
        ("low.wav", &sine_file(100.0, 2000, 11)),
        ("high.wav", &sine_file(300.0, 8000, 11)),
        ("hum.toml", HUM.as_bytes()),
    ])
}

#[test]
fn a_long_track_loops_without_a_seam_and_is_never_decoded_whole() {
    let mut rig = rig();
    let heard = rig.music(12 * 60, track("low", 1.0));
    // A gap or a restart would shift the wave, and the halves would cancel.
    assert_near(strength(&heard[10 * 48_000..], 0, 100.0), 0.5, 0.005);
    assert!(steepest(&heard) < 0.01);
    assert!(rig.bank.clip("low").unwrap().needs_decoding());
}

#[test]
fn one_track_fades_into_the_next_and_then_into_silence() {
    let (mut rig, fade) = (rig(), FADE as usize / CYCLE_FRAMES);
    assert_near(strength(&rig.music(30, track("low", 1.0))[4800..], 0, 100.0), 0.5, 0.005);
    let both = rig.music(fade, track("high", 1.0));
    [100.0, 300.0].into_iter().for_each(|hertz| assert_near(strength(&both, 0, hertz), 0.25, 0.01));
    let next = rig.music(30, track("high", 1.0));
    assert!(strength(&next, 0, 100.0) < 0.001 && strength(&next, 1, 300.0) > 0.49);
    assert_near(strength(&rig.music(fade + 1, None), 0, 300.0), 0.25, 0.01);
    assert_eq!(peak(&rig.music(5, None)), 0.0);
    assert!(steepest(&rig.heard) < 0.03);
}

#[test]
fn a_script_and_the_player_each_set_the_volume_without_restarting_the_track() {
    let mut rig = rig();
    let full = rig.music(90, track("hum", 1.0));
    let mut rig = self::rig();
    rig.music(7, track("hum", 1.0));
    rig.music.set_volume(0.5);
    rig.music(83, track("hum", 0.5));
    for (full, quiet) in full.iter().zip(&rig.heard).skip(10 * CYCLE_FRAMES) {
        assert_near(quiet[0], full[0] / 8.0, 1e-5);
    }
    assert_near(peak(&full), 0.5, 0.005);
}

#[test]
fn changing_the_track_in_every_cycle_stays_within_bounds() {
    let mut rig = rig();
    for cycle in 0..60 {
        rig.music(
            1,
            [track("low", 1.0), track("high", 1.0), None, track("unknown", 1.0), track("hum", 0.5)][cycle % 5].clone(),
        );
    }
    assert!((0.1..1.0).contains(&peak(&rig.heard)));
}
