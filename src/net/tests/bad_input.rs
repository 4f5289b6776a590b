//! What each end does with messages that no Flyers would send.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::model::input::{Input, PlayerInput, Press};
use crate::model::limits;
use crate::net::wire::{self, Sent, ToGuest, ToHost, VERSION};

/// A connection that the simulated network does not carry.
const STRANGER: Connection = 1000;

impl SimulatedPlay {
    /// Hands the host `bytes` from `connection`, and returns the reason if it refuses them.
    fn refusal_of(&mut self, connection: Connection, bytes: Vec<u8>) -> Option<String> {
        let known = self.host.commands.len();
        self.host.hear(NetEvent::Received(connection, bytes), self.now());
        self.host.commands[known..].iter().find_map(|command| match command {
            NetCommand::Send(_, bytes) => {
                if let ToGuest::Refusal(why) = ToGuest::decode(bytes)? {
                    Some(why)
                } else {
                    None
                }
            }
            _ => None,
        })
    }
}

fn hello(version: &str, ticket: u64) -> Vec<u8> {
    wire::encode(&ToHost::Hello { version: version.into(), ticket })
}

/// `bytes` with a few changed, and perhaps cut short.
fn damaged(mut bytes: Vec<u8>, generator: &mut Pcg64) -> Vec<u8> {
    for _ in 0..generator.random_range(1..4) {
        let at = generator.random_range(0..bytes.len());
        bytes[at] = [generator.random(), generator.random_range(0..10), 255][generator.random_range(0..3)];
    }
    bytes.truncate(if generator.random_ratio(1, 8) { generator.random_range(0..bytes.len()) } else { usize::MAX });
    bytes
}

fn wild_input() -> Sent {
    let actions = ["fire", "fire", "left", "cheat"].map(String::from);
    let input = PlayerInput {
        number: 1,
        held: actions.to_vec(),
        presses: actions.iter().map(|action| Press { action: action.clone(), ago: u32::MAX }).collect(),
        pointer: Some([i16::MIN, i16::MAX]),
        tilts: actions.iter().map(|action| (action.clone(), 255)).collect(),
    };
    Sent { cycle: 0, input, typed: "\u{1b}[2J".into() }
}

#[test]
fn another_version_is_told_of_both_whatever_else_it_sends() {
    let mut play = playing(&[], 0, FAR);
    let why = play.refusal_of(STRANGER, [hello("9.9\u{1b}", 1), vec![7; 40]].concat()).unwrap();
    assert!(why.contains(VERSION) && why.contains("9.9") && !why.contains('\u{1b}'), "{why}");
    assert!(play.host.visitors().is_empty());
}

#[test]
fn a_guest_can_send_only_its_own_input() {
    let mut play = playing(&[], 1, FAR);
    assert_eq!(play.refusal_of(STRANGER, hello(VERSION, 5)), None);
    play.refusal_of(STRANGER, wire::encode(&ToHost::Input(Sent::default())));
    play.tick();
    assert_eq!(play.refusal_of(STRANGER, wire::encode(&ToHost::Input(wild_input()))), None);
    let manifest = play.timeline.simulation().manifest().clone();
    let Input { typed, players, .. } = play.host.gather(Input::scripted(1, Vec::new(), &[]), &manifest, play.now());
    let presses = ["fire", "left"].map(|action| Press { action: action.into(), ago: 16 }).to_vec();
    let held = vec!["fire".into(), "left".into()];
    assert_eq!(players[2], PlayerInput { number: 3, held, presses, pointer: Some([0, 300]), tilts: Vec::new() });
    assert!(players[0].held.is_empty() && typed == "[2J");
}

#[test]
fn too_large_too_fast_and_too_many_are_refused_and_the_rest_play_on() {
    let mut play = playing(&[], 1, FAR);
    let large = ToHost::Input(Sent { typed: "x".repeat(limits::GUEST_MESSAGE), ..Sent::default() });
    play.refusal_of(STRANGER, hello(VERSION, 5));
    assert!(play.refusal_of(STRANGER, wire::encode(&large)).unwrap().contains("does not understand"));
    play.refusal_of(STRANGER + 1, hello(VERSION, 5));
    let flood = (0..2000).find_map(|_| play.refusal_of(STRANGER + 1, wire::encode(&ToHost::Alive)));
    assert!(flood.unwrap().contains("messages a second"));
    let crowd = (2..100).find_map(|n| play.refusal_of(STRANGER + n, hello(VERSION, n)));
    assert!(crowd.unwrap().contains("the most") && play.host.visitors().len() == limits::GUESTS);
    play.tap(1, "fire");
    play.wait(30);
    assert!(play.shows(0, "fired 0 1 0"));
}

#[test]
fn no_damaged_message_from_a_guest_harms_the_game_or_another_guest() {
    let (mut play, mut generator) = (playing(&[], 1, FAR), Pcg64::seed_from_u64(1));
    let (mut connection, mut refused) = (STRANGER, 0);
    for round in 0..3000 {
        if play.host.visitors().len() == 1 {
            connection += 1;
            play.refusal_of(connection, hello(VERSION, 5));
        }
        let message =
            [hello(VERSION, 5), wire::encode(&ToHost::Input(wild_input()))][usize::from(round % 9 > 0)].clone();
        refused += usize::from(play.refusal_of(connection, damaged(message, &mut generator)).is_some());
        (round % 10 == 0).then(|| play.tick());
    }
    assert!((300..2700).contains(&refused), "{refused} were refused, so one side went untried");
    assert_eq!(play.take_errors(), [""; 0]);
    play.assert_agreed();
    assert_eq!(play.machines[0].counts.joins, 1);
}

#[test]
fn no_damaged_message_from_a_host_makes_a_guest_panic() {
    let mut play = playing(&[], 0, FAR);
    play.refusal_of(STRANGER, hello(VERSION, 5));
    for tick in 0..40 {
        play.refusal_of(STRANGER, wire::encode(&ToHost::Input(wild_input())));
        let manifest = play.timeline.simulation().manifest().clone();
        play.timeline.cycle(play.host.gather(Input::scripted(1, Vec::new(), &[]), &manifest, 0));
        match tick {
            10 => drop(play.timeline.reload(&sources(&[("other.lua", "return {}")]))),
            20 => play.timeline.rewind(5),
            _ => {}
        }
        play.host.publish(Pace::Live, manifest.players, 0);
    }
    let messages: Vec<Vec<u8>> = std::mem::take(&mut play.host.commands)
        .into_iter()
        .filter_map(|command| if let NetCommand::Send(_, bytes) = command { Some(bytes) } else { None })
        .collect();
    let (mut generator, mut outcomes) = (Pcg64::seed_from_u64(2), [0; 2]);
    for _ in 0..120 {
        let (mut guest, victim) = (Guest::new(5, Default::default()), generator.random_range(0..messages.len()));
        for (index, message) in messages.iter().cloned().enumerate() {
            guest.tick(Input::default(), Effort { cycles: 2, deadline: None, is_hurried: false }, 0);
            let message = if index == victim { damaged(message, &mut generator) } else { message };
            guest.hear(NetEvent::Received(0, message), 0);
        }
        outcomes[usize::from(matches!(guest.stage(), Stage::Ended(_)))] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 5), "{outcomes:?}");
}
