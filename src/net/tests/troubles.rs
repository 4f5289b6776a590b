use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::model::input::Edit;

#[test]
fn a_guest_that_is_cut_off_comes_back_to_its_place() {
    let mut play = playing(&[], 2, FAR);
    play.hold(1, &["left"]);
    play.wait(30);
    assert!(play.shows(0, "held 0 1 0"));
    play.host.news.clear();
    play.cut(0);
    play.machines[0].hidden_until = play.now() + 5000;
    play.add_guest();
    play.wait(120);
    assert!(play.shows(0, "held 0 0 0") && play.shows(0, "here 1 2 3") && play.status(2).player.is_none());
    play.wait(300);
    assert!(play.shows(0, "held 0 1 0") && play.status(0).player == Some(2));
    assert_eq!(play.host.news, [HostNews::Dropped(2), HostNews::Returned(2)]);
    play.assert_agreed();
}

#[test]
fn the_place_of_a_guest_that_has_vanished_is_freed_in_the_end() {
    let mut play = playing(&[], 2, FAR);
    play.cut(0);
    play.machines[0].hidden_until = u64::MAX;
    play.take_counts();
    play.wait(31 * 60);
    assert!(play.shows(2, "here 1 3") && play.take_counts()[1].longest_stall <= 3);
}

#[test]
fn a_hidden_guest_lets_go_of_its_keys_holds_nobody_up_and_catches_up_silently() {
    let mut play = playing(&[], 2, FAR);
    play.hold(1, &["left"]);
    play.wait(30);
    play.take_counts();
    play.machines[0].hidden_until = play.now() + 20_000;
    play.tap(2, "fire");
    play.wait(60);
    assert!(play.shows(2, "held 0 0 0"));
    while play.now() <= play.machines[0].hidden_until {
        play.tick();
        assert_eq!(play.machines[0].shown.as_ref().unwrap().cues, []);
    }
    play.wait(30);
    assert!(play.shows(1, "fired 0 0 1") && play.shows(2, "held 0 1 0"));
    let counts = play.take_counts();
    assert!(counts[0].joins == 0 && counts[1].longest_stall <= 3);
}

#[test]
fn a_guest_that_differs_keeps_its_recording_and_joins_afresh_but_not_for_ever() {
    let (mut play, line) = (playing(&[], 1, FAR), "fleets:all('probe')[1].luck = -1");
    for times in 1..=3 {
        play.confirmed(0).edit(Edit { line: line.into(), flyer: None }).unwrap();
        play.wait(180);
        assert_eq!(play.machines[0].counts.differences, times);
        if times == 1 {
            assert_eq!((play.machines[0].recordings.len(), play.status(0).player), (2, Some(2)));
            verified(&play.machines[0].recordings[0].bytes());
            play.assert_agreed();
        }
    }
    assert!(matches!(play.machines[0].guest.stage(), Stage::Ended(why) if why.contains("differently")));
}

#[test]
fn guests_are_told_when_the_host_ends_the_game_or_falls_silent() {
    let mut play = playing(&[], 2, FAR);
    play.machines[1].stalled_until = u64::MAX;
    play.pace = Pace::Paused;
    play.host.close();
    play.wait(30);
    assert_eq!(play.machines[0].guest.stage(), Stage::Ended("the host has ended the game".into()));
    assert_eq!(verified(&play.machines[0].recordings[0].bytes()), play.timeline.simulation().checksum());
    play.wait(11 * 60);
    assert_eq!(play.machines[1].guest.stage(), Stage::Reconnecting);
    play.wait(45 * 60);
    assert_eq!(play.machines[1].guest.stage(), Stage::Ended("the host has gone".into()));
}

#[test]
fn a_removed_guest_stays_out_while_the_others_can_still_come_back() {
    let mut play = playing(&[], 2, FAR);
    play.host.remove(play.host.visitors()[0].ticket);
    play.cut(1);
    play.add_guest();
    play.wait(120);
    assert_eq!(play.machines[0].guest.stage(), Stage::Ended("the host has removed you".into()));
    assert_eq!(play.machines[2].guest.stage(), Stage::Ended("the host is letting no new guests in".into()));
    assert!(play.shows(2, "here 1 3"));
}

#[derive(Clone, Debug)]
enum Mishap {
    Stall(u64),
    Hide(u64),
    Cut,
    Join,
    Pause(u64),
    Reload,
    Rewind(u64),
    Coin,
}

fn mishap() -> impl Strategy<Value = Mishap> {
    prop_oneof![
        (20..2500u64).prop_map(Mishap::Stall),
        (20..4000u64).prop_map(Mishap::Hide),
        Just(Mishap::Cut),
        Just(Mishap::Join),
        (1..60u64).prop_map(Mishap::Pause),
        Just(Mishap::Reload),
        (1..200u64).prop_map(Mishap::Rewind),
        Just(Mishap::Coin),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_the_network_and_the_host_do_everyone_ends_with_the_same_game(
        round_trip in 0..400u64,
        jitter in 0..80u64,
        seed: u64,
        mishaps in prop::collection::vec((mishap(), 0..8usize, 1..50u64), 1..10),
    ) {
        let mut play = playing(&[], 1, Conditions { round_trip, jitter, seed });
        for (step, (mishap, who, ticks)) in mishaps.into_iter().enumerate() {
            let (now, who) = (play.now(), who % play.machines.len());
            match mishap {
                Mishap::Stall(time) => play.machines[who].stalled_until = now + time,
                Mishap::Hide(time) => play.machines[who].hidden_until = now + time,
                // A guest that has yet to get in is told that it failed, and does not try again.
                Mishap::Cut if play.machines[who].recordings.is_empty() => {}
                Mishap::Cut => play.cut(who),
                Mishap::Join => play.add_guest(),
                Mishap::Pause(ticks) => {
                    play.pace = Pace::Paused;
                    play.wait(ticks);
                    play.pace = Pace::Live;
                }
                Mishap::Reload => {
                    let probe = PROBE.replace("1000", &(step + 2).to_string());
                    play.timeline.reload(&sources(&[("probe.lua", &probe)]));
                }
                Mishap::Rewind(cycles) => play.timeline.rewind(cycles),
                Mishap::Coin => play.tap(who + 1, "next"),
            }
            for _ in 0..ticks {
                play.press_at_random(&["fire", "left"]);
                play.tick();
            }
        }
        // The wait for everyone to be back is quicker with no predictions.
        (0..play.machines.len()).for_each(|index| play.limit_prediction(index, 0));
        play.wait(420);
        play.assert_agreed();
        prop_assert!(play.take_counts().iter().all(|counts| counts.differences == 0));
    }

    #[test]
    fn no_press_is_lost_or_doubled_by_delay_and_stalls(
        round_trip in 0..400u64,
        jitter in 0..80u64,
        seed: u64,
        taps in prop::collection::vec((0..12u64, prop::option::weighted(0.2, 20..600u64)), 1..20),
    ) {
        let mut play = playing(&[], 1, Conditions { round_trip, jitter, seed });
        play.wait(60);
        for (ticks, stall) in &taps {
            if let Some(time) = stall.filter(|_| play.now() > play.machines[0].stalled_until + 500) {
                play.machines[0].stalled_until = play.now() + time;
            }
            play.tap(1, "fire");
            play.wait(*ticks);
        }
        play.wait(150);
        let fired = format!("fired 0 {} 0", taps.len());
        prop_assert!(play.shows(0, &fired) && play.shows(1, &fired));
    }
}
