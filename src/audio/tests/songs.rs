use super::*;

/// Frames in a beat of the songs that [`song`] makes.
const BEAT: usize = RATE as usize / 5;
const BEAT_CYCLES: usize = BEAT / CYCLE_FRAMES;
const PITCHES: [(&str, f32); 5] = [("a4", 440.0), ("c5", 523.25), ("e5", 659.26), ("f#5", 739.99), ("a5", 880.0)];

/// A song with the fields `top`, a steady sine called `lead`, and then `rest`, which starts on line 7.
fn song(top: &str, rest: &str) -> String {
    format!("tempo = 300\nvolume = 0.2\n{top}\n[instrument.lead]\nfade = 0\n\n{rest}")
}

fn rig(song: &str) -> Rig {
    Rig::new(&[("x.toml", song.as_bytes())])
}

fn at_intensity(intensity: f32) -> Option<Music> {
    Some(Music { name: "x".into(), volume: 1.0, intensity })
}

/// The notes that sound in the middle of each beat of `heard`, as a song would write them.
fn notes(heard: &[StereoSample]) -> String {
    let chord = |beat: &[StereoSample]| {
        let sounding = PITCHES.iter().filter(|(_, hertz)| strength(&beat[1200..8400], 0, *hertz) > 0.1);
        let names: Vec<&str> = sounding.map(|(name, _)| *name).collect();
        if names.is_empty() { ".".into() } else { names.join("+") }
    };
    heard.chunks_exact(BEAT).map(chord).collect::<Vec<_>>().join(" ")
}

impl Rig {
    fn beats(&mut self, count: usize) -> String {
        notes(&self.music(count * BEAT_CYCLES, track("x", 1.0)))
    }

    fn save(&mut self, song: &str) -> usize {
        self.bank.update(&sources(&[("x.toml", song.as_bytes())])).len()
    }
}

/// The frames at which a sound starts after a silence.
fn onsets(heard: &[StereoSample]) -> Vec<usize> {
    let loud: Vec<usize> = (0..heard.len()).filter(|index| heard[*index][0].abs() > 0.001).collect();
    loud[..1]
        .iter()
        .copied()
        .chain(loud.windows(2).filter(|pair| pair[1] - pair[0] > 300).map(|pair| pair[1]))
        .collect()
}

#[test]
fn notes_have_their_pitches_and_lengths_with_rests_chords_and_ties() {
    let bars = "a4 C5 . e5 | f#5:2 a4+e5\n  gb5:3 a5:1 # a comment\n ~:2 rest:1 c5 |";
    let mut rig = rig(&song("", &format!("[pattern.one]\nlead = '''\n{bars}'''")));
    assert_eq!(rig.beats(17), "a4 c5 . e5 f#5 f#5 a4+e5 a4+e5 f#5 f#5 f#5 a5 a5 a5 . c5 a4");
    // No note starts or ends with a click.
    assert!(steepest(&rig.heard) < 0.04);
}

#[test]
fn the_opening_plays_once_and_then_the_loop_goes_round() {
    let patterns = "[pattern.a]\nlead = 'a4'\n[pattern.c]\nlead = 'c5 | .'\n[pattern.e]\nlead = 'e5'";
    for (order, wanted) in [
        ("", "a4 c5 . e5 a4 c5 . e5"),
        ("opening = 'e'", "e5 a4 c5 . a4 c5 . a4"),
        ("opening = ['a', 'a']\nloop = ['e', 'c + a']", "a4 a4 e5 a4+c5 a4 e5 a4+c5 a4"),
        ("opening = ['e', 'a']\nloop = []", "e5 a4 . . . . . ."),
    ] {
        assert_eq!(rig(&song(&format!("beats = 1\n{order}"), patterns)).beats(8), wanted, "{order}");
    }
}

#[test]
fn drums_divide_the_beat_and_keep_time_round_the_loop() {
    let drum = "[instrument.drum]\nwave = 'noise'\nseconds = 0.01\n[pattern.one]\ndrum = 'x.x. xox'";
    let heard = rig(&song("beats = 2", drum)).music(40 * BEAT_CYCLES, track("x", 1.0));
    let wanted = (0..20).flat_map(|bar| [0, 3, 6, 8, 10].map(|sixth| (bar * 12 + sixth) * BEAT / 6));
    let found = onsets(&heard);
    assert_eq!(found.len(), 100);
    // The limiter delays the whole mix by 96 frames.
    found.iter().zip(wanted).for_each(|(at, wanted)| assert_near((at - 96) as f32, wanted as f32, 64.0));
    assert_near(peak(&heard[found[8]..found[9]]) / peak(&heard[found[7]..found[8]]), 0.5, 0.01);
}

#[test]
fn an_instrument_has_layers_a_side_and_a_ring() {
    let bell = "[instrument.bell]\npan = -1\nring = 0.2\nlayer = [{ fade = 0 }, { pitch = 'a5', fade = 0 }]";
    let heard = rig(&song("", &format!("{bell}\n[pattern.one]\nbell = 'a4 . . .'"))).music(48, track("x", 1.0));
    assert_eq!(notes(&heard), "a4+a5 a4+a5 . .");
    assert!(rms(&heard, 1) < rms(&heard, 0) / 5.0);
}

#[test]
fn intensity_brings_in_instruments_and_quickens_the_tempo() {
    let text = song("beats = 1", "[instrument.top]\nfade = 0\nintensity = 0.7\n[pattern.one]\nlead = 'a4'\ntop = 'e5'");
    let mut rising = rig(&text);
    assert_eq!(notes(&rising.music(2 * BEAT_CYCLES, at_intensity(0.45))), "a4 a4");
    assert_eq!(notes(&rising.music(5 * BEAT_CYCLES, at_intensity(0.7))), "a4 a4 a4 a4+e5 a4+e5");
    let quickening = song("beats = 1", "[pattern.one]\nlead = 'x.'").replace("300", "[120, 240]");
    let beats = |intensity| onsets(&rig(&quickening).music(118, at_intensity(intensity))).len();
    assert_eq!([0.0, 0.5, 1.0].map(beats), [4, 6, 8]);
}

#[test]
fn a_save_changes_a_song_without_losing_its_place() {
    let version = |order: &str, second: &str| {
        song(order, &format!("[pattern.one]\nlead = 'a4:4'\n[pattern.two]\nlead = 'c5:4 | {second}'"))
    };
    let mut rig = rig(&version("", "e5 e5 e5 e5"));
    assert_eq!(rig.beats(9), "a4 a4 a4 a4 c5 c5 c5 c5 e5");
    rig.music(1, track("x", 1.0));
    assert_eq!(rig.save(&version("opening = ['one', 'one']\nloop = ['one', 'two']", "a5 a5 f#5 a5")), 0);
    rig.music(BEAT_CYCLES - 1, track("x", 1.0));
    assert_eq!(rig.beats(1), "f#5");
    assert_eq!(rig.save(&version("", "e5")), 1);
    assert_eq!(rig.beats(2), "a5 a4");
    assert!(steepest(&rig.heard) < 0.04);
}

#[test]
fn a_save_that_removes_the_place_goes_on_in_the_song_that_is_left() {
    let mut rig = rig(&song("", "[pattern.one]\nlead = 'a4:4'\n[pattern.two]\nlead = 'c5 c5 c5 c5 | c5 c5 c5 c5'"));
    rig.beats(11);
    assert_eq!(rig.save(&song("beats = 2", "[pattern.other]\nlead = 'e5 a5'")), 0);
    assert!(rig.beats(3).ends_with("e5 a5"));
}

#[test]
fn a_song_is_made_whole_only_when_it_is_played_as_a_sound() {
    let mut rig = rig(&song("", "[pattern.one]\nlead = 'a4 c5 e5 a5'"));
    rig.beats(1);
    assert!(rig.bank.clip("x").unwrap().needs_decoding());
    rig.music(61, None);
    rig.cue(&[play("x")]);
    assert_eq!(notes(&rig.cycles(5 * BEAT_CYCLES, &[])), "a4 c5 e5 a5 .");
}

#[test]
fn a_mistake_names_its_line() {
    let voice = |bars: &str| song("", &format!("[pattern.one]\nlead = \"\"\"\nc4:4\n{bars}\n\"\"\""));
    let order = |top: &str| song(top, "[pattern.one]\nlead = 'c4:4 | c4:4'\n[pattern.two]\nlead = '.:4|.:4|.:4'");
    for (text, line, cause) in [
        (voice("c4:4 | c4 d4 e4"), 10, "bar 3 of lead has 3 beats, not 4"),
        (voice("c4:2 d4 e4"), 10, "has 6 beats, not 4: \"c4:2 d4 e4\"; a note with no length"),
        (voice("x...x...x...x..."), 10, "put a space between one beat and the next"),
        (voice("c4 h4 e4 f4"), 10, "\"h4\" is not a note"),
        (voice("c4:0 c4:4"), 10, "must have a length"),
        (voice("c4:1/0"), 10, "must have a length"),
        (voice(&format!("{}c4:4", "c4+".repeat(8))), 10, "more than the 8 notes"),
        (song("", "[pattern.one]\nlead = '~:4'"), 8, "this is the first"),
        (song("", "[pattern.one]\nleed = 'c4:4'"), 8, "unknown instrument \"leed\""),
        (song("", "[pattern.one]\nlead = ['c4']"), 8, "bars of notes in quotes"),
        (song("", "[pattern.one]\nlead = 'c4:4'\nloop = ['one']"), 9, "belongs at the top"),
        (song("", "[instrument.bass]\nwav = 'saw'"), 8, "unknown field \"wav\""),
        (order("loop = ['one', 'three']"), 3, "unknown pattern \"three\""),
        (order("loop = ['one+two']"), 3, "one has 2 bars and two has 3"),
        (order("loop = []"), 3, "needs an opening"),
        (order("").replace("300", "3000"), 1, "tempo must be a number from 20 to 400"),
    ] {
        let error = refusal("x.toml", text.as_bytes());
        assert!(error.line == Some(line) && error.message.contains(cause), "{cause}: {error}");
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(refusal("x.toml", windows.as_bytes()), error);
    }
}

#[test]
fn far_too_many_notes_at_once_stay_within_bounds() {
    let layers = "[[instrument.big.layer]]\n".repeat(16);
    let bar = "c4+d4+e4+f4+g4+a4+b4+c9:1/32 ".repeat(32);
    let text = song("beats = 1", &format!("[instrument.big]\nring = 10\n{layers}[pattern.one]\nbig = '{bar}'"));
    assert!((0.001..=1.0).contains(&peak(&rig(&text).music(20, track("x", 1.0)))));
}

#[test]
fn the_songs_in_the_manual_play() {
    let manual = crate::model::text::decode(include_bytes!("../../../docs/songs.md"));
    let examples = manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert_eq!(examples.map(|text| assert!(peak(&rig(text).music(180, track("x", 1.0))) > 0.02)).count(), 2);
}
