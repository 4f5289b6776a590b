use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::InputQueue;
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;

fn game() -> Manifest {
    let bound = [("fire", &["space", "z"][..]), ("left", &["a"]), ("start", &["z"])];
    let keys = bound.map(|(action, keys)| (action.to_owned(), keys.iter().map(|key| key.to_string()).collect()));
    Manifest { keys: keys.into(), ..Manifest::default() }
}

fn tap(queue: &mut InputQueue, key: &'static str, at: u64) {
    queue.press(key, "", at);
    queue.release(key);
}

fn presses(input: &Input) -> Vec<(&str, u32)> {
    input.players[0].presses.iter().map(|press| (press.action.as_str(), press.ago)).collect()
}

#[test]
fn a_tap_shorter_than_a_cycle_is_exactly_one_press() {
    let mut queue = InputQueue::default();
    tap(&mut queue, "space", 5);
    let input = queue.take(16, &game());
    assert_eq!((presses(&input), input.players[0].held.len(), input.elapsed), (vec![("fire", 11)], 0, 16));
    assert_eq!(queue.take(33, &game()), Input { elapsed: 17, ..Input::scripted(1, Vec::new(), &[]) });
}

#[test]
fn a_held_key_is_pressed_once_and_down_until_it_is_released() {
    let mut queue = InputQueue::default();
    queue.press("a", "", 0);
    assert_eq!(queue.take(16, &game()).players[0].presses.len(), 1);
    let input = queue.take(33, &game());
    assert_eq!((input.players[0].presses.len(), input.players[0].held.clone()), (0, vec!["left".to_owned()]));
    queue.release("a");
    assert!(queue.take(50, &game()).players[0].held.is_empty());
}

#[test]
fn one_key_may_serve_two_actions_and_one_action_may_have_two_keys() {
    let mut queue = InputQueue::default();
    queue.press("z", "", 0);
    assert_eq!(presses(&queue.take(1, &game())), [("fire", 1), ("start", 1)]);
    queue.press("space", "", 2);
    queue.release("z");
    let input = queue.take(2, &game());
    assert_eq!((presses(&input), &input.players[0].held), (vec![("fire", 0)], &vec!["fire".to_owned()]));
}

#[test]
fn two_presses_of_one_action_arrive_in_successive_cycles_with_the_time_held_back() {
    let mut queue = InputQueue::default();
    tap(&mut queue, "space", 100);
    tap(&mut queue, "space", 400);
    tap(&mut queue, "a", 450);
    let first = queue.take(1000, &game());
    assert_eq!((first.elapsed, presses(&first)), (400, vec![("fire", 300)]));
    let second = queue.take(1016, &game());
    assert_eq!((second.elapsed, presses(&second)), (616, vec![("fire", 616), ("left", 566)]));
}

#[test]
fn losing_focus_releases_every_key_but_keeps_the_presses_before_it() {
    let mut queue = InputQueue::default();
    queue.press("a", "", 0);
    queue.release_all();
    let input = queue.take(16, &game());
    assert_eq!((presses(&input), input.players[0].held.len()), (vec![("left", 16)], 0));
}

#[test]
fn typed_text_is_what_the_layout_gave_without_control_characters() {
    let mut queue = InputQueue::default();
    queue.press("a", "q", 0);
    queue.press("enter", "\r", 1);
    queue.press("other", "é", 2);
    let input = queue.take(16, &game());
    assert_eq!((input.typed.as_str(), presses(&input)), ("qé", vec![("left", 16)]));
}

#[test]
fn discarding_drops_presses_and_time_but_not_releases() {
    let mut queue = InputQueue::default();
    queue.press("a", "", 0);
    queue.take(16, &game());
    queue.release("a");
    queue.press("space", " ", 20);
    queue.discard(30);
    assert_eq!(queue.take(33, &game()), Input { elapsed: 3, ..Input::scripted(1, Vec::new(), &[]) });
}

#[test]
fn a_press_that_was_stamped_before_the_last_cycle_counts_from_that_cycle() {
    let mut queue = InputQueue::default();
    queue.take(16, &game());
    tap(&mut queue, "a", 15);
    assert_eq!(presses(&queue.take(33, &game())), [("left", 17)]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_press_arrives_once_in_order_at_its_own_time(steps in prop::collection::vec((0..40u64, 0..3usize), 0..80)) {
        let mut queue = InputQueue::default();
        let (mut now, mut sent, mut inputs) = (0, Vec::new(), Vec::new());
        for (wait, step) in &steps {
            now += wait;
            match [("space", "fire"), ("a", "left")].get(*step) {
                Some((key, action)) => {
                    tap(&mut queue, key, now);
                    sent.push((action.to_string(), now));
                }
                None => inputs.push(queue.take(now, &game())),
            }
        }
        inputs.extend((0..=steps.len()).map(|_| queue.take(now, &game())));
        let (mut time, mut received) = (0, Vec::new());
        for input in inputs {
            time += u64::from(input.elapsed);
            prop_assert!(input.players[0].presses.iter().all(|press| press.ago <= input.elapsed));
            received.extend(input.players[0].presses.iter().map(|press| (press.action.clone(), time - u64::from(press.ago))));
        }
        prop_assert_eq!((time, received), (now, sent));
    }
}

#[test]
fn a_stick_gives_its_travel_until_a_key_of_the_same_action_is_down_and_a_button_with_two_names_is_one_press() {
    let keys = Bindings::from([("left".into(), ["a", "pad_left", "pad1_left"].map(String::from).into())]);
    let game = Manifest { keys, ..Manifest::default() };
    let mut queue = InputQueue::default();
    queue.tilt("pad_left", 70);
    queue.press("pad1_left", "", 0);
    queue.press("pad_left", "", 0);
    let input = queue.take(16, &game);
    assert_eq!((input.players[0].presses.len(), input.players[0].tilts.clone()), (1, vec![("left".to_owned(), 70)]));
    assert!(queue.take(33, &game).players[0].presses.is_empty());
    queue.press("a", "", 40);
    assert!(queue.take(50, &game).players[0].tilts.is_empty());
}
