use super::*;
use crate::model::input::Edit;

#[test]
fn a_guests_own_key_shows_within_two_cycles_and_reaches_the_others_later() {
    let mut play = playing(&[], 2, FAR);
    assert!((0..3).all(|who| play.shows(who, "here 1 2 3")));
    play.tap(1, "fire");
    assert!(play.shows(1, "fired 0 1 0") && play.shows(0, "fired 0 0 0") && play.shows(2, "fired 0 0 0"));
    for _ in 0..20 {
        play.tick();
        assert!(play.shows(1, "fired 0 1 0"), "the press was taken back");
    }
    assert!((0..3).all(|who| play.shows(who, "fired 0 1 0")));
    play.assert_agreed();
}

#[test]
fn each_sound_plays_once_and_each_line_is_printed_once() {
    let (mut play, mut heard, mut printed) = (playing(&[], 2, FAR), 0, Vec::new());
    for tick in 0..400 {
        for who in 0..3 {
            play.hold(who, if tick < 300 && tick % (20 + 5 * who) == 0 { &["fire"] } else { &[] });
        }
        // The guest's own presses then come far later than it predicted.
        play.machines[0].stalled_until = if tick == 98 { play.now() + 400 } else { play.machines[0].stalled_until };
        play.tick();
        heard += play.machines[0].shown.as_ref().unwrap().cues.len();
        printed.extend(play.confirmed(0).listeners.report.take_printed());
    }
    assert!(play.shows(1, "fired 15 12 10"));
    assert_eq!((heard, printed), (37, play.timeline.listeners.report.take_printed()));
}

#[test]
fn in_a_game_for_one_everyone_has_the_same_controls() {
    let probe = r#"return { resident = true, init = function(self) self.n = 0 end,
      tick = function(self) self.n = self.n + (input.pressed("fire") and 1 or 0) end,
      draw = function(self, screen) screen:text("fired " .. self.n, vec(0, 0)) end }"#;
    let mut play = playing(&[("game.lua", &GAME.replace("players = 3,", "")), ("probe.lua", probe)], 2, FAR);
    for who in 0..3 {
        play.tap(who, "fire");
        play.wait(30);
    }
    assert!((0..3).all(|who| play.shows(who, "fired 3")));
}

#[test]
fn a_guest_watches_a_full_game_until_a_place_is_free() {
    let mut play = playing(&[], 3, FAR);
    assert_eq!((play.status(2).player, play.status(2).is_waiting), (None, true));
    play.tap(3, "fire");
    play.wait(30);
    assert!(play.shows(3, "fired 0 0 0"));
    play.machines[0].guest.leave();
    play.wait(30);
    play.tap(3, "fire");
    play.wait(30);
    assert!(play.status(2).player == Some(2) && play.shows(0, "fired 0 1 0"));
}

#[test]
fn a_late_guest_plays_only_from_the_last_coin_and_still_has_the_whole_recording() {
    let mut play = playing(&[], 0, FAR);
    play.wait(700);
    play.tap(0, "next");
    play.tap(0, "fire");
    play.add_guest();
    play.wait(120);
    assert!(play.shows(1, "fired 1 0 0") && *play.confirmed(0).frames().start() > 800);
    play.assert_agreed();
}

#[test]
fn a_saved_script_and_a_line_of_the_console_reach_everyone_in_the_same_cycle() {
    let mut play = playing(&[], 2, FAR);
    play.timeline.reload(&sources(&[("probe.lua", &PROBE.replace("fired", "shot"))]));
    play.wait(3);
    play.timeline.edit(Edit { line: "fleets:all('probe')[1].presses[1] = 7".into(), flyer: None }).unwrap();
    play.wait(30);
    assert!((0..3).all(|who| play.shows(who, "shot 7 0 0")));
    play.assert_agreed();
    assert!(play.take_counts().iter().all(|counts| (counts.joins, counts.differences) == (1, 0)));
}

#[test]
fn guests_follow_a_rewind_even_to_before_they_came() {
    let mut play = playing(&[], 1, FAR);
    play.wait(700);
    play.tap(0, "next");
    play.tap(1, "fire");
    play.add_guest();
    play.wait(120);
    play.timeline.rewind_to(400);
    play.timeline.take_over();
    play.wait(120);
    assert!((0..3).all(|who| play.shows(who, "fired 0 0 0")));
    play.assert_agreed();
    assert_eq!(play.take_counts().iter().map(|counts| counts.joins).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_pause_stops_everyone_at_the_same_cycle_and_keeps_no_key_for_later() {
    let mut play = playing(&[], 1, FAR);
    play.pace = Pace::Failed;
    play.tap(1, "fire");
    play.wait(30);
    assert_eq!(play.status(0).pace, Pace::Failed);
    assert_eq!(play.machines[0].shown.as_ref().unwrap().frame, play.timeline.simulation().frame());
    play.pace = Pace::Live;
    play.wait(30);
    play.tap(1, "fire");
    assert!(play.shows(1, "fired 0 1 0"));
    play.wait(30);
    assert!(play.shows(0, "fired 0 1 0"));
}

#[test]
fn a_machine_that_cannot_predict_gets_more_delay_and_an_even_picture() {
    let mut play = playing(&[], 1, FAR);
    play.limit_prediction(0, 0);
    play.wait(300);
    play.take_counts();
    play.wait(300);
    let counts = play.take_counts().remove(0);
    assert!(counts.ticks.iter().all(|(predicted, _)| *predicted == 0) && counts.longest_stall <= 2, "{counts:?}");
    assert!(matches!(play.machines[0].guest.stage(), Stage::Following { delay: 9..=15, .. }));
}

#[test]
fn four_play_asteroids_without_a_difference_or_a_stall() {
    let mut play = SimulatedPlay::start("asteroids", &[], "co_op", FAR).unwrap();
    (0..3).for_each(|_| play.add_guest());
    play.wait(100);
    play.take_counts();
    for _ in 0..120 {
        play.press_at_random(&["left", "thrust", "fire"]);
        play.tick();
    }
    assert!(play.take_counts().iter().all(|counts| counts.differences == 0 && counts.longest_stall <= 3));
    play.assert_agreed();
}

#[test]
fn a_game_that_draws_with_random_numbers_is_predicted_just_as_it_then_goes() {
    let probe = r#"return { resident = true, tick = function(self) self.luck = math.random(1e9) end,
      draw = function(self, screen) screen:text(tostring(self.luck), vec(math.random(9), 0)) end }"#;
    let mut play = playing(&[("probe.lua", probe)], 1, FAR);
    let Shown { frame, display, .. } = play.machines[0].shown.take().unwrap();
    assert!(frame > play.timeline.simulation().frame());
    play.wait(frame - play.timeline.simulation().frame());
    assert!(*play.timeline.simulation().display() == display);
}
