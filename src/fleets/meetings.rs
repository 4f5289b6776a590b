//! Who meets whom in step 3: the calls of an all-pairs loop, in its order, without its cost.

use std::ops::Range;

use super::KindId;
use super::grid::{Grid, IndexedCircle};
use super::mix::{Member, Roster};
use super::rules::{Rules, Search, Searches};
use crate::model::geometry::{Circle, Collider, Space, Vec2};

/// Radii are indexed in tiers, each eight times the last, so that one huge flyer widens no other search.
const TIERS: usize = 4;
const FULL_BATCH: usize = 16_000;

/// One call to make.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The other flyer's place in the roster.
    pub other: u32,
    /// From the rule that matched.
    pub handler: u32,
}

/// The meetings of a stretch of the roster.
#[derive(Debug, Default)]
pub struct Batch {
    /// The place of each flyer that has any, oldest first, and which of `meetings` are its own.
    pub seekers: Vec<(usize, Range<usize>)>,
    /// For each of those flyers, oldest first.
    pub meetings: Vec<Meeting>,
}

/// One cycle's index. It is kept between cycles only to reuse its memory.
#[derive(Debug, Default)]
pub struct Meetings {
    searches: Searches,
    /// By place in the roster; only flyers that a gap applies to are measured.
    circles: Vec<Option<Circle>>,
    /// Half the size of each flyer's box, by place, as far as the last flyer that has one. The circle of such a flyer
    /// encloses its box, so the grids find every flyer that may be near, and the boxes then decide.
    half_boxes: Vec<Option<Vec2>>,
    /// For each of the searches' targets.
    grids: Vec<[Grid; TIERS]>,
    /// Room for the result of one search.
    near: Vec<u32>,
}

impl Meetings {
    /// Indexes the roster. `measure` reads the room that a flyer takes up.
    pub fn prepare<B>(
        &mut self,
        space: &Space,
        roster: &Roster<B>,
        rules: &Rules,
        mut measure: impl FnMut(usize, &Member<B>) -> Option<Collider>,
    ) {
        self.searches.plan(rules, |kind| roster.of_kind(kind).len());
        self.circles.clear();
        self.half_boxes.clear();
        self.circles.extend(roster.members.iter().enumerate().map(|(place, member)| {
            let collider = self.searches.measured[member.kind].then(|| measure(place, member))??;
            if collider.half_box.is_some() {
                self.half_boxes.resize(place, None);
                self.half_boxes.push(collider.half_box);
            }
            Some(collider.wrapped(space).circle)
        }));
        self.near.resize(roster.members.len(), 0);
        self.grids.resize_with(self.grids.len().max(self.searches.targets.len()), Default::default);
        for number in 0..self.searches.targets.len() {
            self.index(space, roster, number);
        }
    }

    /// The median of a sample.
    fn usual_radius(&self, places: &[u32]) -> f64 {
        let mut sample = [0, 1, 2, 3, 4]
            .map(|fifth| self.circles[places[places.len() * fifth / 5] as usize].map_or(0.0, |circle| circle.radius));
        sample.sort_unstable_by(f64::total_cmp);
        sample[2]
    }

    fn index<B>(&mut self, space: &Space, roster: &Roster<B>, number: usize) {
        let target = &self.searches.targets[number];
        let reach = target.usual_gap + self.usual_radius(roster.of_kind(target.usual_seeker));
        let commonest = target.kinds.iter().map(|kind| roster.of_kind(*kind)).max_by_key(|places| places.len());
        let smallest_tier = 2.0 * commonest.map_or(0.0, |places| self.usual_radius(places)).max(reach).max(0.5);
        let grids = &mut self.grids[number];
        grids.iter_mut().for_each(|grid| grid.entries.clear());
        for &place in target.kinds.iter().flat_map(|kind| roster.of_kind(*kind)) {
            if let Some(circle) = self.circles[place as usize] {
                let tier = [1.0, 8.0, 64.0].iter().filter(|size| circle.radius > smallest_tier * **size).count();
                grids[tier].entries.push(IndexedCircle { circle, place });
            }
        }
        grids.iter_mut().for_each(|grid| grid.build(space, reach));
    }

    /// Drops the searches of a handler of `kind` for the rest of the cycle.
    pub fn forget(&mut self, kind: KindId, handler: u32) {
        self.searches.of_kind[kind].retain(|(own, _)| *own != handler);
    }

    /// Fills `batch` with the meetings of the flyers from the place `from` on, until it is full or they are done.
    /// Returns the place to go on from. Searching for many at once keeps the index in the cache.
    pub fn find<B>(
        &mut self,
        space: &Space,
        roster: &Roster<B>,
        rules: &Rules,
        from: usize,
        batch: &mut Batch,
    ) -> usize {
        batch.seekers.clear();
        batch.meetings.clear();
        for place in from..roster.members.len() {
            let start = batch.meetings.len();
            if start >= FULL_BATCH {
                return place;
            }
            self.find_one(space, roster, rules, place, &mut batch.meetings);
            if batch.meetings.len() > start {
                batch.meetings[start..].sort_unstable_by_key(|meeting| meeting.other);
                batch.seekers.push((place, start..batch.meetings.len()));
            }
        }
        roster.members.len()
    }

    #[inline]
    fn find_one<B>(
        &mut self,
        space: &Space,
        roster: &Roster<B>,
        rules: &Rules,
        place: usize,
        found: &mut Vec<Meeting>,
    ) {
        let kind = roster.members[place].kind;
        for &(handler, search) in &self.searches.of_kind[kind] {
            let meeting = |other: &u32| Meeting { other: *other, handler };
            match (search, self.circles[place]) {
                (Search::All(others), _) => {
                    found.extend(roster.of_kind(others).iter().filter(|other| **other as usize != place).map(meeting))
                }
                (Search::Near { target, gap, mixed }, Some(circle)) => {
                    for grid in self.grids[target].iter().filter(|grid| !grid.entries.is_empty()) {
                        let mut count =
                            grid.search(space, IndexedCircle { circle, place: place as u32 }, gap, &mut self.near);
                        if !self.half_boxes.is_empty() {
                            let collider = |place: usize| Collider {
                                circle: self.circles[place].unwrap_or_default(),
                                half_box: self.half_boxes.get(place).copied().flatten(),
                            };
                            let is_near =
                                |other: u32| space.colliders_within(collider(place), collider(other as usize), gap);
                            count = keep(&mut self.near[..count], is_near);
                        }
                        if mixed {
                            let handles =
                                |other| rules.handler(kind, roster.members[other as usize].kind) == Some(handler);
                            count = keep(&mut self.near[..count], handles);
                        }
                        found.extend(self.near[..count].iter().map(meeting));
                    }
                }
                (Search::Near { .. }, None) => {}
            }
        }
    }
}

/// Moves the places that are `wanted` to the front, and returns how many there are.
#[inline(never)]
fn keep(places: &mut [u32], wanted: impl Fn(u32) -> bool) -> usize {
    let mut count = 0;
    for index in 0..places.len() {
        places[count] = places[index];
        count += usize::from(wanted(places[index]));
    }
    count
}
