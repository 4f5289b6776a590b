//! One whole move of a box: out of any solid, then with the platforms that carry or push it, and then by its own step.

use super::grid::Area;
use super::push_out::free_place;
use super::slide::{Contacts, SETTLE, View, slide};
use super::solid::{Body, SKIN, Solid};
use super::surroundings::Surroundings;
use crate::model::geometry::Vec2;

/// A solid box that something else moves.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// Its place in the list that it came from.
    pub number: u32,
    /// Where it is now.
    pub body: Body,
    /// Where its middle was when the box last moved.
    pub before: Vec2,
    /// Whether it stops only what comes down on it from above.
    pub one_way: bool,
}

impl Platform {
    /// The solid that it is now.
    pub fn solid(&self) -> Solid {
        self.solid_at(self.body.at)
    }

    fn solid_before(&self) -> Solid {
        self.solid_at(self.before)
    }

    fn solid_at(&self, at: Vec2) -> Solid {
        let mut solid = Solid::block(Area::around(at, self.body.half)).one_way(self.one_way);
        solid.platform = Some(self.number);
        solid
    }

    fn travel(&self) -> Vec2 {
        self.body.at - self.before
    }

    fn has_moved(&self) -> bool {
        self.body.at != self.before
    }
}

/// Moves `body` by `step`, after the `platforms` have had their effect on it. A body that is crushed may be left inside
/// a platform, but is never pushed into the map.
pub fn move_among(
    around: &mut Surroundings,
    body: &mut Body,
    step: Vec2,
    platforms: &[Platform],
    view: View,
) -> Contacts {
    around.set_platforms(platforms.iter().map(Platform::solid_before));
    let free = free_place(around, *body).or_else(|| {
        around.set_platforms([]);
        (!platforms.is_empty()).then(|| free_place(around, *body))?
    });
    let Some(free) = free else { return Contacts { crushed: true, ..Contacts::default() } };
    body.at = free;

    let was_pinned = platforms.iter().any(Platform::has_moved) && follow_platforms(around, body, platforms, view);
    let crushed = was_pinned || platforms.iter().any(|platform| platform.solid().holds(*body));

    around.set_platforms(platforms.iter().map(Platform::solid));
    let can_stand = view == View::Side && step.y >= 0.0;
    let mut contacts = Contacts { crushed, ..slide(around, body, step, view, can_stand) };
    if can_stand {
        contacts.floor = contacts.floor || around.first_hit(*body, SETTLE).is_some_and(|hit| hit.face.is_floor());
        let ridden = platforms.iter().find(|platform| platform.solid().hit(*body, SETTLE).is_some());
        contacts.riding = ridden.map(|platform| platform.number as usize);
    }
    contacts
}

/// Lets one platform carry `body`, and any push it. Says whether something kept it from getting out of the way.
fn follow_platforms(around: &mut Surroundings, body: &mut Body, platforms: &[Platform], view: View) -> bool {
    let (start, mut was_pinned) = (*body, false);
    let moving = || platforms.iter().filter(|platform| platform.has_moved());
    around.set_platforms(platforms.iter().filter(|platform| !platform.has_moved()).map(Platform::solid));
    if view == View::Side
        && let Some(ridden) = moving().find(|platform| platform.solid_before().hit(start, SETTLE).is_some())
    {
        slide(around, body, ridden.travel(), view, false);
    }
    for platform in moving() {
        // As the platform sees it, the box has moved and the platform has not.
        let Some(hit) = platform.solid_before().hit(start, body.at - start.at - platform.travel()) else { continue };
        let depth = |body: &Body| -hit.face.gap(body.at - platform.travel());
        let push = hit.face.normal * depth(body);
        slide(around, body, push, view, false);
        was_pinned |= !platform.one_way && depth(body) > SKIN;
    }
    was_pinned
}
