use gilrs::{Axis, Button, EventType};

use super::mapping::{Mapping, Signal};
use crate::app::ShellEvent;
use crate::model::keys::{NAMES, is_button};

/// What the signals, each from its pad, press (`+`), release (`-`) and tilt (`=`), of those that `wanted` picks.
fn events(signals: impl IntoIterator<Item = (usize, Signal)>, wanted: impl Fn(&String) -> bool) -> String {
    let mut mapping = Mapping::default();
    let describe = |event| match event {
        ShellEvent::KeyDown(key) => format!("+{}", key.name),
        ShellEvent::KeyUp(name) => format!("-{name}"),
        ShellEvent::Tilt(name, travel) => format!("{name}={travel}"),
        _ => unreachable!(),
    };
    let events = signals.into_iter().flat_map(|(pad, signal)| mapping.apply(pad, signal));
    events.map(describe).filter(wanted).collect::<Vec<_>>().join(" ")
}

/// The presses and releases under the names of any pad.
fn changes(signals: impl IntoIterator<Item = (usize, Signal)>) -> String {
    events(signals, |event| event[1..].starts_with("pad_"))
}

#[test]
fn every_button_that_a_game_can_bind_is_on_the_pad_and_so_is_start() {
    use Button::*;
    #[rustfmt::skip]
    let buttons = [
        DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North,
        LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Select, Start, Mode, LeftThumb, Unknown,
    ];
    let names = NAMES.iter().filter(|name| is_button(name) && !name.contains("aim")).chain(&["pad_start"]);
    let wanted: Vec<_> = names.map(|name| format!("+{name} -{name}")).collect();
    let taps = buttons.into_iter().flat_map(|button| [1.0, 0.0].map(|depth| (0, Signal::Button(button, depth))));
    assert_eq!(changes(taps), wanted.join(" "));
}

#[test]
fn the_left_stick_is_a_d_pad_and_the_right_one_aims() {
    let moves = [(Axis::RightStickX, 1.0), (Axis::LeftStickX, -1.0), (Axis::LeftStickY, 0.7), (Axis::LeftStickX, 1.0)];
    let signals = moves.into_iter().chain([(Axis::DPadY, -1.0)]).map(|(axis, place)| (0, Signal::Axis(axis, place)));
    assert_eq!(changes(signals), "+pad_aim_right +pad_left +pad_up -pad_left +pad_right +pad_down");
}

#[test]
fn a_trembling_stick_or_trigger_presses_once() {
    let tremble = [0.1, 0.3, 0.45, 0.2, 0.49, 0.51, 0.48, 0.52, f32::NAN, 0.4, 0.9, 0.34, 0.4, 0.3, -0.2];
    assert_eq!(changes(tremble.map(|place| (0, Signal::Axis(Axis::LeftStickX, place)))), "+pad_right -pad_right");
    let trigger = tremble.map(|depth| (0, Signal::Button(Button::LeftTrigger2, depth)));
    assert_eq!(changes(trigger), "+pad_left_trigger -pad_left_trigger");
}

#[test]
fn a_name_stays_down_until_everything_that_holds_it_lets_go() {
    let (stick, button) =
        (|place| Signal::Axis(Axis::LeftStickY, place), |depth| Signal::Button(Button::DPadUp, depth));
    let signals =
        [(0, stick(1.0)), (0, button(1.0)), (1, button(1.0)), (0, button(0.0)), (1, button(0.0)), (0, stick(0.0))];
    assert_eq!(changes(signals.into_iter().take(5)), "+pad_up");
    assert_eq!(changes(signals), "+pad_up -pad_up");
}

#[test]
fn unplugging_a_pad_releases_what_only_it_held() {
    let (south, gone) = (Signal::Button(Button::South, 1.0), Signal::of(EventType::Disconnected).unwrap());
    let signals = [(0, south), (1, south), (1, Signal::Axis(Axis::LeftStickX, -1.0)), (1, gone), (7, gone)];
    assert_eq!(changes(signals), "+pad_south +pad_left -pad_left");
}

#[test]
fn travel_starts_past_the_dead_zone_and_is_rounded() {
    let signals = [0.1, 0.15, 0.32, 0.321, 1.0, -1.0, 0.0].map(|place| (0, Signal::Axis(Axis::RightStickY, place)));
    let tilts = events(signals, |event| event.starts_with("pad_"));
    assert_eq!(tilts, "pad_aim_up=20 pad_aim_up=100 pad_aim_up=0 pad_aim_down=100 pad_aim_down=0");
}

#[test]
fn pads_are_numbered_as_they_are_first_used_and_an_unplugged_one_frees_its_number() {
    let south = Signal::Button(Button::South, 1.0);
    let signals = [(9, south), (4, south), (9, Signal::Gone), (6, south)];
    assert_eq!(
        events(signals, |event| !event.contains('=')),
        "+pad1_south +pad_south +pad2_south -pad1_south +pad1_south"
    );
}
