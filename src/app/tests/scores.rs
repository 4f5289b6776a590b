use super::*;
use crate::model::scores::Finish;

const UNRANKED: &str = "no longer counts for a high score";

fn finishes(shell: &mut TestShell) -> Vec<Finish> {
    shell.send(ShellEvent::Closing);
    shell
        .last(|it| if let ShellCommand::SaveSummary(summary) = it { Some(summary.finishes.clone()) } else { None })
        .unwrap()
}

#[test]
fn a_game_runs_from_its_first_coin_through_its_levels_to_its_score() {
    let mut shell = TestShell::playing(ARCADE);
    for (keys, cycles) in [("other", 99), ("space", 99), ("z", 99), ("t", 99), ("space", 99), ("t", 0)] {
        shell.tap(keys);
        shell.wait(cycles);
    }
    let games: Vec<_> = finishes(&mut shell).iter().map(|it| (it.score, it.placed, it.from, it.to)).collect();
    assert_eq!(games, [(70, true, 101, 301), (70, false, 401, 501)]);
}

#[test]
fn a_game_that_was_frozen_stepped_slowed_rewound_or_continued_says_so_and_enters_no_high_score() {
    for keys in ["f2 f2", "f3 f2", "f4 f4", "f6 space", "z f5"] {
        let mut shell = TestShell::playing(ARCADE);
        shell.tap("space");
        shell.wait(20);
        assert!(!shell.shows(UNRANKED));
        shell.tap(keys);
        shell.wait(5);
        assert!(shell.shows(UNRANKED), "{keys}");
        shell.tap("z t");
        assert!(finishes(&mut shell).iter().all(|game| !game.placed), "{keys}");
    }
}

#[test]
fn the_menu_and_a_freeze_before_the_game_cost_nothing_but_slow_motion_left_on_does() {
    for (keys, placed) in [("f2 f2 space escape escape", true), ("f4 space other other other other f4", false)] {
        let mut shell = TestShell::playing(ARCADE);
        shell.tap(keys);
        shell.wait(5);
        shell.tap("t");
        assert_eq!(finishes(&mut shell)[0].placed, placed, "{keys}");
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
        assert_eq!(shell.opened(), starts_again.then(|| Destination::Game(choice.clone())), "{keys}");
    }
}
