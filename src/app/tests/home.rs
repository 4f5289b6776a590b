use std::time::Duration;

use super::*;
use crate::model::scores::HighScore;

fn choice(game: &str, mods: &[&str]) -> GameChoice {
    GameChoice {
        game: game.into(),
        mods: mods.iter().map(|name| format!("mods/{name}").into()).collect(),
        ..GameChoice::default()
    }
}

fn link() -> ReplayLink {
    ReplayLink { path: "best.flyrec".into(), from: 60 }
}

/// Three games, of which the second was played last.
pub(super) fn home() -> TestShell {
    let known = |name: &str| CatalogMod {
        name: name.into(),
        description: format!("About {name}."),
        path: format!("mods/{name}").into(),
        script: (name == "shield").then(|| "mods/shield/ship.lua".into()),
    };
    let row = |score, link| (HighScore { score, name: "ADA".into() }, link);
    let game = |name: &str| CatalogGame {
        choice: choice(name, &[]),
        name: name.into(),
        setup: Setup { sources: sources(ARCADE), ..Setup::default() },
        mods: Some(vec![known("boss"), known("shield")]),
        keys_name: name.into(),
        saved: SavedPlay {
            tables: vec![
                ScoreTable { mode: None, rows: vec![row(900, None), row(70, Some(link()))] },
                ScoreTable { mode: Some("co op".into()), rows: vec![row(1234, None)] },
            ],
            has_left_game: name == "c",
        },
        ..CatalogGame::default()
    };
    let catalog = Catalog {
        games: ["a", "b", "c"].map(game).into(),
        selected: 1,
        today: "2026-12-25".into(),
        mods_folder: Some("mods".into()),
        ..Catalog::default()
    };
    let mut shell = TestShell::new(AppSetup::default());
    shell.send(ShellEvent::HomeLoaded(Box::new(catalog)));
    shell.wait(1);
    shell
}

/// Answers the request to load the ticked mods, of which `boss` has this script.
fn load_mods(shell: &mut TestShell, boss: &str) {
    let mut sources = sources(ARCADE);
    sources
        .folders
        .push(Folder { label: "mods/boss".into(), files: [("boss.lua".into(), Ok(boss.as_bytes().into()))].into() });
    let game =
        ModdedGame { setup: Setup { sources, ..Setup::default() }, saved: SavedPlay::default(), keys_name: "b".into() };
    shell.send(ShellEvent::ModsLoaded(Ok(Box::new(game))));
    shell.wait(1);
}

fn saved_mods(shell: &TestShell) -> String {
    shell
        .last(
            |it| {
                if let Platform(Arcade(ArcadeCommand::SaveMods { mods, .. })) = it {
                    Some(mods.join(" "))
                } else {
                    None
                }
            },
        )
        .unwrap()
}

#[test]
fn every_game_runs_its_attract_mode_in_silence_beside_its_best_score() {
    let mut shell = home();
    assert!(shell.shows("A line about it.") && shell.shows("BEST 900 ADA"));
    shell.wait(9);
    let age = |item: &crate::model::display::Item| match &item.figure {
        Figure::Nested { list, .. } => Some(texts(list)[0].to_owned()),
        _ => None,
    };
    assert_eq!(shell.picture().game.items.iter().filter_map(age).collect::<Vec<_>>(), ["10", "11", "9"]);
    assert!(!shell.commands.iter().any(|it| matches!(it, ShellCommand::PlayCues(_) | ShellCommand::SaveStore(_))));
}

#[test]
fn enter_plays_the_last_game_and_keyboard_gamepad_and_mouse_each_reach_the_others() {
    for (keys, game) in [
        ("enter", "b"),
        ("right right enter", "a"),
        ("pad_left pad_down pad_south", "a"),
        ("wheel_down pad_start", "c"),
    ] {
        let mut shell = home();
        shell.tap(keys);
        let start = if game == "c" { Start::Continue } else { Start::Offer };
        assert_eq!(shell.opened(), Some(Destination::Game(choice(game, &[]), start)), "{keys}");
    }
    let mut shell = home();
    shell.click([850.0, 400.0]);
    assert!(shell.opened().is_none());
    shell.click_on("DAILY");
    let daily = Some(Daily { date: "2026-12-25".into(), coin: "play".into() });
    assert_eq!(shell.opened(), Some(Destination::Game(GameChoice { daily, ..choice("c", &[]) }, Start::Offer)));
    shell.tap("up escape enter");
    assert!(shell.has_quit());
}

#[test]
fn mods_are_ticked_and_ordered_and_saved_only_once_they_have_been_tried() {
    let mut shell = home();
    shell.click_on("MODS");
    shell.tap("enter down enter left");
    assert!(shell.shows("About shield.") && saved_mods(&shell).is_empty());
    load_mods(&mut shell, "return {}");
    assert_eq!(saved_mods(&shell), "shield boss");
    shell.tap("down down down enter");
    assert_eq!(shell.opened(), Some(Destination::Game(choice("b", &["shield", "boss"]), Start::Offer)));
}

#[test]
fn a_new_mod_is_asked_its_name_and_then_selected_with_its_first_step_and_its_buttons() {
    let asked = |shell: &TestShell| {
        shell.last(|command| match command {
            Platform(Arcade(ArcadeCommand::NewMod { game, name })) => Some(format!("new {name} of {game}")),
            Platform(Arcade(ArcadeCommand::EditFile(file))) => Some(format!("edit {}", file.display())),
            Platform(Arcade(ArcadeCommand::ShowFolder(folder))) => Some(format!("show {}", folder.display())),
            _ => None,
        })
    };
    let mut shell = home();
    shell.click_on("MODS");
    shell.tap("down enter");
    shell.click_on("New mod");
    for (name, text) in [("s", "S"), ("a", "a"), ("space", " "), ("w", "w"), ("d", "d"), ("backspace", "\u{8}")] {
        shell.tap_key(KeyPress { text: text.into(), ..KeyPress::button(name) });
    }
    assert!(shell.shows("Sa w_") && asked(&shell).is_none());
    shell.tap("enter");
    assert_eq!(asked(&shell).unwrap(), "new Sa w of b");
    shell.tap("backspace backspace");
    shell.click_on("[×] Sa_");
    assert_eq!(asked(&shell).unwrap(), "new Sa of b");
    shell.tap("escape");
    assert!(shell.shows("New mod") && !shell.shows("First change"));

    shell.send(ShellEvent::ModWritten("shield".into()));
    shell.tap("down enter");
    assert!(shell.shows("First change color to \"gold\" in ship.lua."));
    assert_eq!(asked(&shell).unwrap(), "edit mods/shield/ship.lua");
    shell.click_on("    Show its folder");
    assert_eq!(asked(&shell).unwrap(), "show mods/shield");
}

#[test]
fn a_broken_mod_shows_its_error_and_can_be_unticked() {
    let mut shell = home();
    shell.click_on("MODS");
    shell.tap("enter");
    load_mods(&mut shell, "return { resident = true, tick = function() error('oops') end }");
    assert!(shell.shows("broken: boss/boss.lua:1: oops"));
    shell.tap("enter");
    load_mods(&mut shell, "return {}");
    assert!(!shell.shows("oops") && saved_mods(&shell).is_empty());
}

#[test]
fn each_mode_has_its_table_and_with_mods_the_screen_says_whose_it_shows() {
    let mut shell = home();
    shell.click_on("SCORES");
    assert!(shell.shows("standard") && !shell.shows("1234"));
    shell.tap("right");
    assert!(shell.shows("co op") && shell.shows("1234"));
    shell.tap("escape");
    assert!(shell.shows("BEST 900"));

    shell.click_on("MODS");
    shell.tap("enter");
    load_mods(&mut shell, "return {}");
    shell.tap("escape");
    assert!(shell.shows("NO SCORES YET") && !shell.shows("BEST 900"));
    shell.click_on("SCORES");
    assert!(shell.shows("with boss") && shell.shows("No scores yet"));
    shell.tap("right");
    assert!(shell.shows("daily game") && shell.shows("without mods"));
}

#[test]
fn a_high_score_and_a_recent_game_can_be_watched() {
    let mut shell = home();
    shell.click_on("SCORES");
    shell.tap("down enter");
    assert!(shell.opened().is_none() && shell.shows("No recording"));
    shell.click_on("Watch");
    assert_eq!(shell.opened(), Some(Destination::Recording { link: link(), back: HomePage::Scores { table: 0 } }));
    shell.tap("left");
    assert!(shell.shows("daily game") && shell.shows("No scores yet"));

    shell.tap("escape");
    shell.click_on("REPLAYS");
    let game = RecentGame {
        title: "Arcade".into(),
        score: Some(70),
        mode: Some("co_op".into()),
        cycles: Some(3900),
        age: Duration::from_secs(7300),
        link: link(),
    };
    shell.send(ShellEvent::RecentGamesListed(vec![game]));
    shell.tap("enter");
    assert!(["Arcade: co op", "70 points", "1:05", "2 hours ago"].iter().all(|text| shell.shows(text)));
    assert_eq!(shell.opened(), Some(Destination::Recording { link: link(), back: HomePage::Replays }));
}

#[test]
fn its_song_plays_until_the_window_loses_the_focus_or_a_game_starts() {
    let (mut shell, mix) = (home(), crate::audio::LiveMix::default());
    let is_heard = |shell: &mut TestShell| {
        shell.wait(2);
        for command in shell.commands.drain(..) {
            match command {
                ShellCommand::PlayMusic(music) => mix.set_music(shell.app.sounds(), music.as_ref()),
                ShellCommand::PauseSound(paused) => mix.set_paused(paused),
                _ => {}
            }
        }
        let mut frames = vec![[0.0; 2]; 60_000];
        mix.playback().render(&mut frames);
        frames[50_000..].iter().any(|frame| frame[0].abs() > 0.001)
    };
    assert!(is_heard(&mut shell));
    shell.send(ShellEvent::Focus(false));
    assert!(!is_heard(&mut shell));
    shell.send(ShellEvent::Focus(true));
    assert!(is_heard(&mut shell));
    shell.load(GameChoice::default(), sources(&[]));
    assert!(!is_heard(&mut shell));
}
