//! From what gamepads report to the presses, releases and travel of named buttons.

use std::collections::BTreeMap;

use crate::app::{KeyPress, ShellEvent};
use crate::model::input::FULL_TILT;
use crate::model::keys::{PADS, on_pad, pad_number};

/// How far a stick or trigger must move to press, and how far back to release. The gap keeps it from chattering.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;
/// A stick at rest is seldom quite in the middle, so travel is counted from this far out, in any direction.
const DEAD_ZONE: f32 = 0.15;

/// For the left stick and the right one, the names of the low end and the high end of each axis.
const WAYS: [[[&str; 2]; 2]; 2] = [
    [["pad_left", "pad_right"], ["pad_down", "pad_up"]],
    [["pad_aim_left", "pad_aim_right"], ["pad_aim_down", "pad_aim_up"]],
];

/// What a gamepad reports.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(test, gamepads)), expect(dead_code))]
pub enum PadSignal {
    /// The button or trigger of this name is this far down, from 0 to 1.
    Button(&'static str, f32),
    /// An axis is here, from -1 (left or down) to 1.
    Axis(PadAxis, f32),
    /// The pad was unplugged.
    Gone,
}

/// One way that the left stick, the right stick or the d-pad moves. Most d-pads are four buttons instead.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(test, gamepads)), expect(dead_code))]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a browser gives every d-pad as buttons"))]
    DPadX,
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a browser gives every d-pad as buttons"))]
    DPadY,
}

/// One direction of one control: the pad, the name, and whether it is a stick rather than the d-pad or a button.
type Control = (usize, &'static str, bool);

/// Whether a control or a name is down, and its travel past the dead zone.
type Position = (bool, u8);

/// A name is down while any of its controls holds it, and is tilted as far as the furthest of them.
#[derive(Default)]
pub struct Gamepads {
    controls: BTreeMap<Control, Position>,
    /// Where each pad's left stick and right stick are, across and up.
    sticks: BTreeMap<usize, [[f32; 2]; 2]>,
    /// The pads that are numbered from 1. Each takes the first free number when it is first used.
    numbered: [Option<usize>; PADS],
}

impl Gamepads {
    /// What `signal` from `pad` changes: travel first, then releases, then presses, and last that the pad has gone.
    ///
    /// A press comes under its pad's own name before it comes under `pad_`. Menus take only the second, so a press that
    /// closes a menu cannot go on to reach the game.
    pub fn apply(&mut self, pad: usize, signal: PadSignal) -> Vec<ShellEvent> {
        let (before, mut gone) = (self.names(), None);
        match signal {
            PadSignal::Button(_, place) | PadSignal::Axis(_, place) if !place.is_finite() => {}
            PadSignal::Button(name, depth) => self.push((pad, name, false), depth, past_dead_zone(depth)),
            PadSignal::Axis(PadAxis::DPadX, place) => self.push_axis(pad, (WAYS[0][0], false), place, place.abs()),
            PadSignal::Axis(PadAxis::DPadY, place) => self.push_axis(pad, (WAYS[0][1], false), place, place.abs()),
            PadSignal::Axis(axis, place) => {
                let stick = usize::from(matches!(axis, PadAxis::RightX | PadAxis::RightY));
                let places = &mut self.sticks.entry(pad).or_default()[stick];
                places[usize::from(matches!(axis, PadAxis::LeftY | PadAxis::RightY))] = place;
                let places = *places;
                for (names, place) in WAYS[stick].into_iter().zip(places) {
                    self.push_axis(pad, (names, true), place, places[0].hypot(places[1]));
                }
            }
            PadSignal::Gone => {
                self.controls.retain(|(holder, ..), _| *holder != pad);
                self.sticks.remove(&pad);
                let index = self.numbered.iter().position(|slot| *slot == Some(pad));
                gone = index.inspect(|index| self.numbered[*index] = None).map(|index| ShellEvent::PadGone(index + 1));
            }
        }
        let after = self.names();
        let mut names: Vec<&'static str> =
            before.keys().chain(after.keys().filter(|name| !before.contains_key(*name))).copied().collect();
        names.sort_by_key(|name| pad_number(name).is_none());
        let (mut tilts, mut releases, mut presses) = (Vec::new(), Vec::new(), Vec::new());
        for name in names {
            let [(was_down, old_travel), (down, travel)] =
                [&before, &after].map(|side| side.get(name).copied().unwrap_or_default());
            tilts.extend((travel != old_travel).then_some(ShellEvent::Tilt(name, travel)));
            releases.extend((was_down && !down).then_some(ShellEvent::KeyUp(name)));
            presses.extend((down && !was_down).then(|| ShellEvent::KeyDown(KeyPress::button(name))));
        }
        tilts.into_iter().chain(releases).chain(presses).chain(gone).collect()
    }

    /// Moves one axis of a control that is `distance` from its middle. The axes share out the travel, so that the dead
    /// zone is round and a direction is kept.
    fn push_axis(&mut self, pad: usize, (names, is_stick): ([&'static str; 2], bool), place: f32, distance: f32) {
        let scale = past_dead_zone(distance) / distance.max(DEAD_ZONE);
        for (name, depth) in names.into_iter().zip([-place, place]) {
            self.push((pad, name, is_stick), depth, depth * scale);
        }
    }

    /// Moves a control to `depth`, which is this `share` of its travel.
    fn push(&mut self, control: Control, depth: f32, share: f32) {
        let (down, travel) = self.controls.entry(control).or_default();
        *down = depth >= PRESS || *down && depth > RELEASE;
        *travel = (share.max(0.0) * f32::from(FULL_TILT)).round() as u8;
        if *travel > 0
            && !self.numbered.contains(&Some(control.0))
            && let Some(free) = self.numbered.iter_mut().find(|slot| slot.is_none())
        {
            *free = Some(control.0);
        }
    }

    /// The position of every name that is not at rest.
    fn names(&self) -> BTreeMap<&'static str, Position> {
        let mut names = BTreeMap::<_, Position>::new();
        for (&(pad, name, _), &(down, travel)) in self.controls.iter().filter(|(_, (_, travel))| *travel > 0) {
            let own =
                self.numbered.iter().position(|slot| *slot == Some(pad)).and_then(|index| on_pad(index + 1, name));
            for name in own.into_iter().chain([name]) {
                let position = names.entry(name).or_default();
                *position = (position.0 || down, position.1.max(travel));
            }
        }
        names
    }
}

/// The share of its travel that a control has gone when it is `distance` from rest.
fn past_dead_zone(distance: f32) -> f32 {
    ((distance - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}
