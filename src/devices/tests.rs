use super::{Gamepads, PadAxis as Axis, PadSignal as Signal, Wheel};
use crate::app::ShellEvent;

/// What the signals, each from its pad, press (`+`), release (`-`) and tilt (`=`), of those that `wanted` picks.
fn events(signals: impl IntoIterator<Item = (usize, Signal)>, wanted: impl Fn(&String) -> bool) -> String {
    let mut gamepads = Gamepads::default();
    let describe = |event| match event {
        ShellEvent::KeyDown(key) => format!("+{}", key.name),
        ShellEvent::KeyUp(name) => format!("-{name}"),
        ShellEvent::Tilt(name, travel) => format!("{name}={travel}"),
        ShellEvent::PadGone(number) => format!("gone{number}"),
        _ => unreachable!(),
    };
    let events = signals.into_iter().flat_map(|(pad, signal)| gamepads.apply(pad, signal));
    events.map(describe).filter(wanted).collect::<Vec<_>>().join(" ")
}

/// The presses and releases under the names of any pad.
fn changes(signals: impl IntoIterator<Item = (usize, Signal)>) -> String {
    events(signals, |event| event[1..].starts_with("pad_"))
}

#[test]
fn the_left_stick_is_a_d_pad_and_the_right_one_aims() {
    let moves = [(Axis::RightX, 1.0), (Axis::LeftX, -1.0), (Axis::LeftY, 0.7), (Axis::LeftX, 1.0)];
    let signals = moves
        .into_iter()
        .chain([(Axis::DPadY, -1.0), (Axis::DPadX, -1.0)])
        .map(|(axis, place)| (0, Signal::Axis(axis, place)));
    assert_eq!(changes(signals), "+pad_aim_right +pad_left +pad_up -pad_left +pad_right +pad_down +pad_left");
}

#[test]
fn a_trembling_stick_or_trigger_presses_once() {
    let tremble = [0.1, 0.3, 0.45, 0.2, 0.49, 0.51, 0.48, 0.52, f32::NAN, 0.4, 0.9, 0.34, 0.4, 0.3, -0.2];
    assert_eq!(changes(tremble.map(|place| (0, Signal::Axis(Axis::LeftX, place)))), "+pad_right -pad_right");
    let trigger = tremble.map(|depth| (0, Signal::Button("pad_left_trigger", depth)));
    assert_eq!(changes(trigger), "+pad_left_trigger -pad_left_trigger");
}

#[test]
fn a_name_stays_down_until_everything_that_holds_it_lets_go() {
    let (stick, button) = (|place| Signal::Axis(Axis::LeftY, place), |depth| Signal::Button("pad_up", depth));
    let signals =
        [(0, stick(1.0)), (0, button(1.0)), (1, button(1.0)), (0, button(0.0)), (1, button(0.0)), (0, stick(0.0))];
    assert_eq!(changes(signals.into_iter().take(5)), "+pad_up");
    assert_eq!(changes(signals), "+pad_up -pad_up");
}

#[test]
fn unplugging_a_pad_releases_what_only_it_held() {
    let (south, gone) = (Signal::Button("pad_south", 1.0), Signal::Gone);
    let signals = [(0, south), (1, south), (1, Signal::Axis(Axis::LeftX, -1.0)), (1, gone), (7, gone)];
    assert_eq!(changes(signals), "+pad_south +pad_left -pad_left");
}

#[test]
fn travel_starts_past_the_dead_zone_and_is_rounded() {
    let signals = [0.1, 0.15, 0.32, 0.321, 1.0, -1.0, 0.0].map(|place| (0, Signal::Axis(Axis::RightY, place)));
    let tilts = events(signals, |event| event.starts_with("pad_"));
    assert_eq!(tilts, "pad_aim_up=20 pad_aim_up=100 pad_aim_up=0 pad_aim_down=100 pad_aim_down=0");
}

#[test]
fn the_dead_zone_is_round_so_a_stick_keeps_its_direction_and_its_reach() {
    let travel = |degrees: f32, reach: f32| {
        let (up, right) = degrees.to_radians().sin_cos();
        let signals = [(0, Signal::Axis(Axis::LeftX, right * reach)), (0, Signal::Axis(Axis::LeftY, up * reach))];
        let tilts = events(signals, |event| event.starts_with("pad_"));
        ["pad_right=", "pad_up="].map(|name| {
            tilts.split(' ').filter_map(|it| it.strip_prefix(name)).next_back().map_or(0, |it| it.parse().unwrap())
        })
    };
    assert_eq!([travel(8.0, 1.0), travel(45.0, 1.0), travel(45.0, 1.41)], [[99, 14], [71, 71], [71, 71]]);
    assert_eq!([travel(45.0, 0.14), travel(45.0, 0.2)], [[0, 0], [4, 4]]);
}

#[test]
fn pads_are_numbered_as_they_are_first_used_and_an_unplugged_one_frees_its_number() {
    let south = Signal::Button("pad_south", 1.0);
    let signals = [(9, south), (4, south), (9, Signal::Gone), (6, south)];
    assert_eq!(
        events(signals, |event| !event.contains('=')),
        "+pad1_south +pad_south +pad2_south -pad1_south gone1 +pad1_south"
    );
}

#[test]
fn small_scrolls_add_up_to_a_notch() {
    let mut wheel = Wheel::default();
    assert_eq!([-0.4, -0.4, -0.4, 0.5].map(|notches| wheel.turn(notches)), [None, None, Some("wheel_down"), None]);
}
