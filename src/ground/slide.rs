//! Moves a box along a step, sliding on what it meets.
//!
//! A step is taken in *legs*. Each is straight, and ends where the box meets a face or comes to the end of the one that
//! it slides on. The box then heads the way of the step again, so one long step ends where many short ones would.

use super::solid::{Body, Face, Hit, SKIN};
use super::surroundings::Surroundings;
use crate::model::geometry::Vec2;

/// A longer step is shortened to this many pixels, which keeps the arithmetic exact enough.
const LONGEST_STEP: f64 = 1e12;
/// A leg along a face is at least this long, so that a box at the very end of one gets past it.
const SHORTEST_LEG: f64 = 16.0 * SKIN;
/// A box looks this steeply down for a floor to follow, which is more than any floor falls.
const LOOK_DOWN: f64 = 1.5;
/// A box stands on a floor that it would meet in this step.
pub(super) const SETTLE: Vec2 = Vec2::new(0.0, 4.0 * SKIN);

/// From where a game is seen, which decides what a slanted face does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// A box walks up and down floors at its full speed across, rests on them, and cannot climb anything steeper.
    Side,
    /// A box slides along every face alike.
    Top,
}

/// What a box met as it moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// It met a floor, or stands on one.
    pub floor: bool,
    /// It met a ceiling.
    pub ceiling: bool,
    /// It met a wall on its left, which is -1, or on its right, which is 1.
    pub wall: Option<i8>,
    /// The platform that it stands on.
    pub riding: Option<usize>,
    /// It has no room where it is.
    pub crushed: bool,
}

impl Contacts {
    fn note(&mut self, face: Face) {
        if face.is_floor() {
            self.floor = true;
        } else if face.is_ceiling() {
            self.ceiling = true;
        } else {
            self.wall = Some(if face.normal.x < 0.0 { 1 } else { -1 });
        }
    }
}

/// One straight part of a step.
struct Leg {
    /// The step that the box would take if all of it went this way.
    heading: Vec2,
    /// The share of the step that it takes, unless it ends at `hit`.
    share: f64,
    hit: Option<Hit>,
}

/// A box part way through its step.
struct Slider<'a, 'b> {
    around: &'a mut Surroundings<'b>,
    body: Body,
    step: Vec2,
    view: View,
    /// The share of the step that is still to take.
    left: f64,
    contacts: Contacts,
}

/// The longer of the parts of `vector`.
pub(super) fn longer_part(vector: Vec2) -> f64 {
    vector.x.abs().max(vector.y.abs())
}

/// Moves `body`, which is inside no solid, by `step`. If it `follows_floors`, one that falls away takes it down too.
pub(super) fn slide(
    around: &mut Surroundings,
    body: &mut Body,
    step: Vec2,
    view: View,
    follows_floors: bool,
) -> Contacts {
    let step = step * (LONGEST_STEP / longer_part(step)).min(1.0);
    let mut slider = Slider { around, body: *body, step, view, left: 1.0, contacts: Contacts::default() };
    while slider.left > 0.0 && step.is_finite() && !slider.around.is_spent() {
        let Some(leg) = slider.next_leg(follows_floors) else { break };
        slider.take(leg);
    }
    // A step that was taken in several legs should still add up exactly.
    let exact = |reached: f64, aim: f64| if (reached - aim).abs() < SKIN / 1000.0 { aim } else { reached };
    let (reached, aim) = (slider.body.at, body.at + step);
    body.at = Vec2::new(exact(reached.x, aim.x), exact(reached.y, aim.y));
    slider.contacts
}

impl Slider<'_, '_> {
    /// The way that the box can go from where it is. None if it is stopped.
    fn next_leg(&mut self, follows_floors: bool) -> Option<Leg> {
        let mut leg = match follows_floors.then(|| self.floor_ahead()).flatten() {
            Some(floor) => self.along(floor)?,
            None => self.leg(self.step, self.left)?,
        };
        // It may touch two faces at once, in a corner or at the foot of a slope.
        for _ in 0..2 {
            let Some(hit) = self.touched(leg.hit) else { return Some(leg) };
            leg = self.along(hit)?;
        }
        self.touched(leg.hit).is_none().then_some(leg)
    }

    /// `hit`, if the box is already at its face.
    fn touched(&self, hit: Option<Hit>) -> Option<Hit> {
        hit.filter(|hit| hit.face.gap(self.body.at) <= SKIN)
    }

    /// The floor that the box stands on, and that goes on in the direction of its step.
    fn floor_ahead(&mut self) -> Option<Hit> {
        let look = Vec2::new(self.step.x.signum(), LOOK_DOWN) * (64.0 * SKIN);
        let hit = (self.step.x != 0.0).then(|| self.around.first_hit(self.body, look))?;
        self.touched(hit).filter(|hit| hit.face.is_floor())
    }

    /// The leg along the face of `hit`, as far as its end.
    fn along(&mut self, Hit { face, solid, .. }: Hit) -> Option<Leg> {
        self.contacts.note(face);
        let (step, normal) = (self.step, face.normal);
        let heading = match self.view {
            View::Side if face.is_floor() => Vec2::new(step.x, -step.x * normal.x / normal.y),
            View::Side if normal.y < 0.0 => Vec2::new(-step.y * normal.y / normal.x, step.y),
            _ => step - normal * step.dot(normal),
        };
        let ends = solid.faces(self.body.half).filter(|other| other.normal != normal).filter_map(|other| {
            let leaving = other.normal.dot(heading);
            (leaving > 0.0).then(|| -other.gap(self.body.at) / leaving)
        });
        let share = ends.fold(self.left, f64::min).max(SHORTEST_LEG / longer_part(heading));
        self.leg(heading, share.min(self.left))
    }

    /// The leg towards `heading` that takes at most `share` of the step. None if that goes nowhere.
    fn leg(&mut self, heading: Vec2, share: f64) -> Option<Leg> {
        let length = Some(longer_part(heading)).filter(|length| *length > 0.0)?;
        let share = share.min(self.around.stride(self.body) / length);
        Some(Leg { heading, share, hit: self.around.first_hit(self.body, heading * share) })
    }

    fn take(&mut self, Leg { heading, share, hit }: Leg) {
        let at = self.body.at;
        let Some(Hit { face, .. }) = hit else {
            (self.body.at, self.left) = (at + heading * share, self.left - share);
            return;
        };
        let share = face.gap(at) / -face.normal.dot(heading);
        (self.body.at, self.left) = (face.onto(at + heading * share), self.left - share);
        self.contacts.note(face);
    }
}
