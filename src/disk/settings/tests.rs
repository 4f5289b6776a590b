use std::fs;

use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::*;
use crate::model::keys::NAMES;

fn sample() -> String {
    decode(include_bytes!("../../../tests/samples/settings-1.toml"))
}

fn home_with(file: impl AsRef<[u8]>) -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    fs::write(path(&home), file).unwrap();
    (folder, home)
}

fn load(file: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    Settings::load(&home_with(file).1)
}

fn text(home: &Home) -> String {
    fs::read_to_string(path(home)).unwrap()
}

fn bindings(actions: &[(&str, &[&str])]) -> Bindings {
    actions
        .iter()
        .map(|(action, keys)| (action.to_string(), keys.iter().map(|key| key.to_string()).collect()))
        .collect()
}

#[test]
fn the_first_run_writes_a_commented_file_of_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().join("not yet made"));
    assert_eq!(Settings::load(&home), (Settings::default(), vec![]));
    assert!(
        text(&home).starts_with("# ")
            && text(&home).parse::<toml_edit::DocumentMut>().unwrap().len() == OPTIONS.len() + 1
    );
}

#[test]
fn a_file_in_format_1_opens_however_it_was_saved() {
    let windows = format!("\u{feff}{}", sample().replace('\n', "\r\n"));
    let latin = (sample() + "# caf\u{e9}\n").chars().map(|letter| letter as u8).collect();
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let smash = ("smash", &["left_shift", "right_shift"][..]);
    let keys = bindings(&[("up", &["w"]), ("down", &["s", "pad_down"]), smash, ("taunt", &[])]);
    for file in [sample().into(), windows.clone().into(), latin, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let (settings, notices) = load(file);
        assert_eq!(
            (settings.options(), notices),
            (["0.5", "true", "false", "false", "true", "\"auto\"", "1"].map(String::from), vec![])
        );
        assert_eq!((settings.bindings("Pong"), settings.bindings("other")), (keys.clone(), Bindings::new()));
    }
}

#[test]
fn keys_can_be_written_in_any_of_the_ways_that_toml_allows() {
    for file in ["keys.pong.up = '1'", "[keys]\npong = { up = ['1'] }", "['keys'.\"pong\"] # mine\n  up = 1"] {
        let (settings, notices) = load(file);
        assert_eq!((settings.bindings("pong"), notices), (bindings(&[("up", &["1"])]), vec![]), "{file}");
    }
    let (settings, notices) = load("[keys.pong]\nup = [ # or [w]\n  '=', \"]\",\n  '#x',\n]\ndown = [\n'=',\n\"]\"\n]");
    assert_eq!((settings.bindings("pong"), notices.len()), (bindings(&[("down", &["equals", "right_bracket"])]), 1));
}

#[test]
fn a_mistake_names_its_line_and_costs_only_that_setting() {
    for (line, mistake, cause) in [
        (4, "volume = 80", "from 0 to 1"),
        (4, "volume = nan", "from 0 to 1"),
        (4, "volume = 0,5", ""),
        (4, "volume: 0.5", ""),
        (4, "volme = 0.5", r#"did you mean "volume"?"#),
        (5, r#"mute = "true""#, "true or false"),
        (5, r#"mute = """"#, ""),
        (5, r#"fire = ["x"]"#, "[keys.GAME]"),
        (12, r#"up = "spcae""#, r#"did you mean "space"?"#),
        (12, r#"up = ["w", "f5"]"#, "belongs to the window"),
        (12, r#"up = ["w", "x""#, "unclosed array"),
        (12, "up = w", "quoted"),
        (12, "up = “w”", "quoted"),
        (12, "up = true", "names in quotes"),
        (12, "mute = false", "top of the file"),
        (12, r#"up = "\u001b[2J""#, "unknown key"),
    ] {
        let with = |new| {
            let sample = sample();
            load(
                sample
                    .lines()
                    .zip(1..)
                    .map(|(old, at)| if at == line { new } else { old })
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        };
        let (settings, notices) = with(mistake);
        assert_eq!(settings, with("").0, "{mistake}");
        let named = |notice: &str| notice.contains(&format!("settings.toml:{line}: ")) && notice.contains(cause);
        assert!(matches!(&notices[..], [only] if named(only) && !only.contains('\x1b')), "{mistake}: {notices:?}");
    }
}

#[test]
fn keys_under_a_broken_heading_do_not_go_to_the_game_above() {
    let (settings, notices) = load("[keys.a]\nup = 'a'\n[keys.b\nup = 'b'\n[keys.c]\nup = 'c'");
    assert!(matches!(&notices[..], [only] if only.contains(":3: ")), "{notices:?}");
    assert_eq!(["a", "c"].map(|game| settings.bindings(game)["up"].concat()), ["a", "c"]);
}

#[test]
fn of_two_lines_for_one_setting_the_later_counts_and_says_so() {
    let (settings, notices) = load("volume = 0.1\nvolume = 0.2");
    assert!(settings.volume == 0.2 && notices[0].contains(":2: this overrides line 1"));
}

#[test]
fn saving_changes_only_the_values_that_were_changed() {
    let file = format!("{}oops = [\n", sample()).replace('\n', "\r\n");
    let (_folder, home) = home_with(&file);
    let mut settings = Settings::load(&home).0;
    let edited_meanwhile = file.replace("mute = true", "mute=false # mine");
    fs::write(path(&home), &edited_meanwhile).unwrap();
    (settings.volume, settings.fullscreen) = (0.6 + 0.1, false);
    settings.save(&home).unwrap();
    assert_eq!(text(&home), edited_meanwhile.replace("0.5", "0.7").replace("fullscreen = true", "fullscreen = false"));
}

#[test]
fn what_is_saved_is_loaded_whatever_the_file_held() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let pieces = [
        "\n",
        "\n",
        "\n",
        "volume",
        "mute",
        " = ",
        "=",
        "[",
        "]",
        "keys.pong",
        "\"",
        "'''",
        "#",
        "1",
        ",",
        "{",
        "}",
        "é",
    ];
    let defaults = bindings(&[("up", &["w"])]);
    for _ in 0..2000 {
        let mut text: String =
            (0..random.random_range(0..20)).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let (before, remarks) = read::settings(&text);
        edit::offer(&mut text, "pong", &defaults);
        edit::set(&mut text, "volume", "0.25");
        let (after, later) = read::settings(&text);
        assert!(after.volume == 0.25 && after.keys == before.keys && later.len() <= remarks.len(), "{text:?}");
    }
}

#[test]
fn a_games_keys_are_offered_once_as_comments_ready_to_edit() {
    let (_folder, home) = home_with(sample());
    let (game, defaults) = ("My \"game\"]\n", bindings(&[("fire", &["space", "pad_south"]), ("odd = #\n", &["x"])]));
    let settings = Settings::load(&home).0;
    assert!(settings.offer_keys(&home, game, &defaults, &[]).is_empty());
    let offered = text(&home);
    settings.offer_keys(&home, game, &defaults, &[]);
    assert!(
        offered.starts_with(&sample()) && text(&home) == offered && offered.parse::<toml_edit::DocumentMut>().is_ok()
    );
    assert_eq!(load(&offered), (settings, vec![]));
    assert_eq!(load(offered.replace("# fire", "fire").replace("# \"odd", "\"odd")).0.bindings(game), defaults);
}

#[test]
fn a_new_action_joins_its_games_table_and_an_unknown_one_is_named() {
    let (_folder, home) = home_with("[keys.pong]\n# up = ['w']\nsrve = 'x'\n\n[keys.other]\nfly = 'f'\n");
    let notices =
        Settings::default().offer_keys(&home, "pong", &bindings(&[("up", &["w"]), ("serve", &["space"])]), &[]);
    assert!(matches!(&notices[..], [only] if only.ends_with(r#":3: unknown action "srve"; did you mean "serve"?"#)));
    assert_eq!(
        text(&home),
        "[keys.pong]\n# up = ['w']\nsrve = 'x'\n# serve = [\"space\"]\n\n[keys.other]\nfly = 'f'\n"
    );
}

#[test]
fn a_file_that_is_newer_or_huge_is_reported_and_never_changed() {
    for (file, cause) in [("version = 2\n".into(), "a newer Flyers"), ("#".repeat(SIZE + 1), "larger than")] {
        let (_folder, home) = home_with(&file);
        let (mut settings, notices) = Settings::load(&home);
        settings.mute = true;
        settings.offer_keys(&home, "pong", &bindings(&[("up", &["w"])]), &[]);
        assert!(notices[0].contains(cause) && settings.save(&home).unwrap_err().contains(cause) && text(&home) == file);
    }
}

#[test]
fn a_file_of_nonsense_gives_the_defaults_and_only_a_few_notices() {
    let (settings, notices) = load("what\n".repeat(500));
    assert_eq!((settings, notices.len()), (Settings::default(), NOTICES + 1));
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_linked() {
    let (folder, home) = home_with("");
    fs::rename(path(&home), folder.path().join("real")).unwrap();
    std::os::unix::fs::symlink("real", path(&home)).unwrap();
    Settings { mute: true, ..Settings::default() }.save(&home).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("real")).unwrap(), "mute = true\n");
}

#[test]
fn the_manual_names_every_setting_and_key() {
    let manual = include_str!("../../../docs/settings.md");
    let in_a_range = |name: &str| name.len() == 1 || name.len() == 5 && name.starts_with("num_");
    for name in OPTIONS.iter().chain(NAMES).filter(|name| !in_a_range(name)) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    let (settings, notices) = load(manual.split("```toml").nth(1).unwrap().split("```").next().unwrap());
    assert!(notices.is_empty() && !settings.keys.is_empty());
}

#[test]
fn the_resolution_is_a_word_or_a_number_of_rows() {
    use Resolution::{Auto, Full, Rows};
    for (value, wanted) in [("'Full'", Full), ("'auto'", Auto), ("1080", Rows(1080)), ("'720p'", Rows(720))] {
        let (settings, notices) = load(format!("resolution = {value}"));
        assert_eq!((settings.resolution, notices), (wanted, vec![]));
    }
    for value in ["0", "'high'", "true"] {
        let (settings, notices) = load(format!("resolution = {value}"));
        assert!(settings.resolution == Auto && notices[0].contains("such as 1080"), "{notices:?}");
    }
}
