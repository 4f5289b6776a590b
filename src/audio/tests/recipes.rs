use std::fs;
use std::path::Path;

use super::*;

fn rendered(recipe: &str) -> Vec<StereoSample> {
    decoded("x.toml", recipe.as_bytes())
}

/// A second of one layer at a steady level, with its peak at 0.5.
fn steady(layer: &str) -> Vec<StereoSample> {
    rendered(&format!("seconds = 1\nvolume = 0.5\n[[layer]]\nfade = 0\n{layer}"))
}

fn built_in() -> Vec<(String, String)> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sounds")).unwrap();
    let read = |path: &Path| (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap());
    folder.map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_built_in_sound_is_centred_free_of_clicks_and_about_as_loud_as_the_rest() {
    assert!(built_in().len() >= 16);
    for (name, recipe) in built_in() {
        let sound = rendered(&recipe);
        let loudest = sound.chunks(2400).map(|part| rms(part, 0)).fold(0.0, f32::max);
        assert!((0.04..0.35).contains(&loudest) && peak(&sound) <= 0.71, "{name}: {loudest}");
        assert!((sound.iter().map(|frame| frame[0]).sum::<f32>() / sound.len() as f32).abs() < 0.02, "{name}");
        let ends = [sound[sound.len() - 1], sound[0]];
        match recipe.contains("loop = true") {
            true => assert!(steepest(&ends) <= steepest(&sound), "{name}"),
            false => assert!(peak(&ends) < 0.002, "{name}"),
        }
    }
}

#[test]
fn the_manual_names_every_built_in_sound_and_its_recipes_load() {
    let manual = crate::model::text::decode(include_bytes!("../../../docs/sound.md"));
    built_in().iter().for_each(|(name, _)| assert!(manual.contains(&format!("`{name}`")), "{name}"));
    let examples = manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert_eq!(examples.map(|recipe| assert!(peak(&rendered(recipe)) > 0.1)).count(), 3);
}

#[test]
fn each_wave_has_its_own_overtones() {
    for (wave, second, third) in
        [("sine", 0.0, 0.0), ("triangle", 0.0, 0.111), ("square", 0.0, 0.333), ("saw", 0.5, 0.333)]
    {
        let sound = steady(&format!("wave = '{wave}'\npitch = 200"));
        let overtone = |number: f32| strength(&sound, 0, 200.0 * number) / strength(&sound, 0, 200.0);
        assert_near(overtone(2.0), second, 0.01);
        assert_near(overtone(3.0), third, 0.01);
        assert_near(peak(&sound), 0.5, 0.001);
    }
    assert!(strength(&steady("wave = 'square'\npitch = 200\nduty = 0.25"), 0, 400.0) > 0.15);
}

#[test]
fn notes_are_in_tune_and_share_the_time() {
    let sound = steady("notes = ['a4', 'C#5', 'rest', 'eb3', 1000]");
    let fifths: Vec<_> = sound.chunks(9600).collect();
    for (fifth, hertz) in [(0, 440.0), (1, 554.37), (3, 155.56), (4, 1000.0)] {
        assert_near(strength(fifths[fifth], 0, hertz), 0.5, 0.02);
    }
    assert_eq!(peak(fifths[2]), 0.0);
}

fn waves(frames: &[StereoSample]) -> f32 {
    frames.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count() as f32
}

#[test]
fn sweeps_and_vibrato_bend_the_pitch() {
    // Halfway from 500 to 8000 is 2000, two octaves from each.
    assert_near(waves(&steady("pitch = [500, 8000]")[22_800..25_200]), 100.0, 2.0);
    let wobbling = steady("pitch = 1000\nvibrato = { rate = 1, depth = 12 }");
    assert_near(waves(&wobbling[10_800..13_200]), 100.0, 2.0);
    assert_near(waves(&wobbling[34_800..37_200]), 25.0, 1.0);
}

#[test]
fn a_layer_starts_swells_holds_and_fades_on_time() {
    let sound = rendered(
        "seconds = 1\nvolume = 1\n[[layer]]\npitch = 3000\nstart = 0.1\nseconds = 0.8\nattack = 0.2\nhold = 0.2",
    );
    for (time, level) in [(0.05, 0.0), (0.2, 0.5), (0.4, 1.0), (0.7, 0.25), (0.95, 0.0)] {
        assert_near(peak(&sound[(time * 48_000.0) as usize..][..32]), level, 0.02);
    }
    assert_near(peak(&steady("tremolo = { rate = 1, depth = 0.8 }")[23_900..24_100]), 0.1, 0.005);
}

#[test]
fn filters_take_away_what_is_beyond_them() {
    let tilt = |filter| {
        let sound = steady(&format!("wave = 'saw'\npitch = 100\n{filter}"));
        strength(&sound, 0, 4000.0) / strength(&sound, 0, 100.0)
    };
    assert!(tilt("lowpass = 400") < tilt("") / 50.0 && tilt("highpass = 1000") > tilt("") * 50.0);
    assert!(tilt("lowpass = 4000\nresonance = 1") > tilt("") * 5.0);
}

#[test]
fn a_loop_has_no_seam_whatever_its_pitches_and_rates() {
    for layer in [
        "pitch = 123.4\nvibrato = { rate = 4.4, depth = 2 }\ntremolo = { rate = 2.3 }",
        "wave = 'noise'\nlowpass = 150\nresonance = 0.8",
        "wave = 'saw'\npitch = [61, 83, 61]\nlowpass = [100, 200, 100]",
    ] {
        let sound = rendered(&format!("seconds = 0.37\nloop = true\n[[layer]]\n{layer}"));
        let join = [&sound[sound.len() - 500..], &sound[..500]].concat();
        assert!(steepest(&join[499..501]) <= steepest(&sound) && peak(&join[450..550]) > 0.01, "{layer}");
    }
}

#[test]
fn a_recipe_gives_the_same_samples_however_it_was_saved() {
    let clean = "# Café\nseconds = 0.1\n[[layer]]\nwave = \"noise\"\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let latin = clean.chars().map(|letter| letter as u8).collect();
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [windows.clone().into_bytes(), latin, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert!(decoded("x.TOML", &bytes) == rendered(clean));
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (line, cause) in [
        ("pich = 3", r#"unknown field "pich"; did you mean "pitch"?"#),
        ("wave = 'sqare'", r#"did you mean "square"?"#),
        ("wave = square", "quoted"),
        ("pitch = 1e9", "pitch must be a number from 1 to 20000, not 1000000000"),
        ("pitch = nan", "not NaN"),
        ("pitch = []", "a list of 1 to 256"),
        ("notes = ['h2']", r#"not "h2""#),
        ("seconds = 2", "from 0.005 to 1, not 2"),
        ("vibrato = 3", "a table such as"),
        ("lowpass = [100,", "unclosed array"),
    ] {
        let error = refusal("zap.toml", format!("seconds = 1\r\n\r\n[[layer]]\r\n{line}\r\n").as_bytes());
        assert_eq!((error.place().as_str(), error.source.as_deref()), ("mod/sounds/zap.toml:4", Some(line)));
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_recipe_that_is_empty_or_too_big_is_refused() {
    for (recipe, cause) in [
        (String::new(), "needs its length"),
        ("seconds = 1".into(), "at least one [[layer]]"),
        ("seconds = 1e12\n[[layer]]".into(), "to 10,"),
        (format!("seconds = 1\n{}", "[[layer]]\n".repeat(17)), "1 to 16"),
        (format!("seconds = {}", "[".repeat(30_000)), "recurs"),
        ("#".repeat(70_000), "at most 64 KB"),
    ] {
        let error = refusal("zap.toml", recipe.as_bytes());
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn any_two_fields_at_their_limits_still_make_a_sound() {
    #[rustfmt::skip]
    let limits = [
        "pitch = [1, 20000]", "start = 0.005", "seconds = 0.005", "attack = 10", "hold = 10", "fade = 20",
        "duty = [0.05, 0.95]", "vibrato = { rate = 1000, depth = 48 }", "tremolo = { rate = 0, depth = 1 }",
        "lowpass = [20, 20000]", "highpass = [20000, 20]", "resonance = 1",
    ];
    for (index, first) in limits.iter().enumerate() {
        for (second, looped) in limits[..index].iter().flat_map(|second| [(second, true), (second, false)]) {
            let recipe = format!("seconds = 0.01\nloop = {looped}\n[[layer]]\nwave = 'square'\n{first}\n{second}");
            assert_near(peak(&rendered(&recipe)), 0.3, 0.001);
        }
    }
}
