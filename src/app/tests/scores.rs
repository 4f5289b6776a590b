use super::*;
use crate::model::summary::{PlayedGame, Standing, Summary};

const UNRANKED: &str = "no longer counts for a high score";

fn summary(shell: &TestShell) -> &Summary {
    shell.last(|it| if let ShellCommand::SaveSummary(summary) = it { Some(summary) } else { None }).unwrap()
}

fn games(shell: &mut TestShell) -> Vec<PlayedGame> {
    shell.send(ShellEvent::Closing);
    summary(shell).games.clone()
}

#[test]
fn a_game_runs_from_its_first_coin_through_its_levels_to_its_score() {
    let mut shell = TestShell::playing(ARCADE);
    for keys in ["other", "space", "z", "t", "space", "t", "space"] {
        shell.tap(keys);
        shell.wait(95);
    }
    let games = games(&mut shell);
    assert!(games.iter().all(|game| game.mode.as_deref() == Some("play")));
    let games: Vec<_> = games.iter().map(|it| (it.score, it.table.is_some(), it.from, it.to)).collect();
    assert_eq!(games, [(Some(70), true, 97, 289), (Some(70), false, 385, 481), (None, false, 577, 672)]);
}

#[test]
fn a_game_with_one_coin_is_in_progress_from_its_first_key_and_a_rewind_takes_a_game_back_from_its_end() {
    let mut shell = TestShell::playing(&[]);
    shell.tap("other");
    assert_eq!(summary(&shell).standing, Standing::Untouched);
    shell.tap("z");
    assert_eq!(summary(&shell).standing, Standing::InProgress);
    let mut shell = TestShell::playing(ARCADE);
    for (keys, standing) in [("space", Standing::InProgress), ("t", Standing::Over), ("f6 space", Standing::InProgress)]
    {
        shell.tap(keys);
        shell.wait(100);
        assert_eq!(summary(&shell).standing, standing, "{keys}");
    }
}

#[test]
fn saving_a_script_unranks_the_game_but_saving_a_sound_does_not() {
    for (file, unranks) in [(("sounds/beep.txt", ""), false), (("cheat.lua", "return {}"), true)] {
        let mut shell = TestShell::playing(ARCADE);
        shell.tap("space");
        shell.send(ShellEvent::FilesChanged(sources(&[ARCADE, &[file]].concat())));
        shell.tap("t");
        assert_eq!((shell.shows(UNRANKED), games(&mut shell)[0].table.is_none()), (unranks, unranks));
    }
}

#[test]
fn a_game_that_was_stepped_slowed_rewound_or_restarted_in_a_later_level_says_so_and_enters_no_high_score() {
    for keys in ["f3 f2", "f4 f4", "f6 space", "z f5"] {
        let mut shell = TestShell::playing(ARCADE);
        shell.tap("space");
        shell.wait(20);
        assert!(!shell.shows(UNRANKED));
        shell.tap(keys);
        shell.wait(5);
        assert!(shell.shows(UNRANKED), "{keys}");
        shell.tap("z t");
        assert!(games(&mut shell).iter().all(|game| game.table.is_none()), "{keys}");
    }
}

#[test]
fn the_menu_and_a_freeze_cost_nothing_but_slow_motion_left_on_does() {
    for (keys, placed) in
        [("space f2 f2 escape escape", true), ("f4 space other other other other other other other other f4", false)]
    {
        let mut shell = TestShell::playing(ARCADE);
        shell.tap(keys);
        shell.wait(5);
        shell.tap("t");
        assert_eq!(games(&mut shell)[0].table.is_some(), placed, "{keys}");
    }
}

#[test]
fn each_attempt_at_the_daily_game_starts_it_again_but_the_next_level_does_not() {
    let daily = Daily { date: "2026-12-25".into(), coin: "play".into() };
    assert_eq!(daily.seed(), 20_261_225);
    let choice = GameChoice { daily: Some(daily), ..GameChoice::default() };
    for (keys, starts_again) in [("z", false), ("t space", true), ("t z", true), ("f5", true)] {
        let mut shell = TestShell::new(AppSetup::default());
        shell.load(choice.clone(), sources(ARCADE));
        shell.tap(keys);
        assert_eq!(shell.opened(), starts_again.then(|| Destination::Game(choice.clone(), Start::Afresh)), "{keys}");
    }
}
