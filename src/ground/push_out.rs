//! Finds the nearest free place for a box that starts inside a solid.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::ray::first_on_line;
use super::slide::longer_part;
use super::solid::Body;
use super::surroundings::Surroundings;
use crate::model::geometry::Vec2;

/// The places that are tried. In solid rock they reach about twenty tiles.
const MOST_TRIED: usize = 2000;
/// The work of queueing the places beside one solid.
const TRY_WORK: i64 = 400;

/// The nearest place at which `body` is inside no solid, if there is one.
///
/// A box whose middle is in the open is only short of room, as when it stands up in a low tunnel. It moves no further
/// than its own size, and never to the other side of a wall.
pub(super) fn free_place(around: &mut Surroundings, body: Body) -> Option<Vec2> {
    if around.holder(body).is_none() {
        return Some(body.at);
    }
    let buried_in = around.holder(Body::new(body.at, Vec2::default()));
    let furthest = if buried_in.is_some() { f64::MAX } else { 2.0 * longer_part(body.half) };
    let may_cross_walls = buried_in.is_some_and(|solid| solid.platform.is_none());
    // The queue has each place's distance and its number in `places`. The bits of a distance sort as it does.
    let (mut places, mut queue) = (vec![body.at], BinaryHeap::from([Reverse((0, 0))]));
    let mut seen = HashSet::new();
    for _ in 0..MOST_TRIED {
        let Reverse((_, number)) = queue.pop().filter(|_| !around.is_spent())?;
        let at = places[number];
        let Some(solid) = around.holder(Body { at, ..body }) else {
            if may_cross_walls || first_on_line(around, body.at, at).is_none() {
                return Some(at);
            }
            continue;
        };
        around.add_work(TRY_WORK);
        for place in solid.faces(body.half).map(|face| face.onto(at)).filter(|place| place.is_finite()) {
            let distance = (place - body.at).length();
            if distance <= furthest && seen.insert([place.x, place.y].map(f64::to_bits)) {
                queue.push(Reverse((distance.to_bits(), places.len())));
                places.push(place);
            }
        }
    }
    None
}
