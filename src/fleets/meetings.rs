//! Who meets whom in step 3: the calls of an all-pairs loop, in its order, without its cost.

use std::ops::Range;

use super::KindId;
use super::grid::{Entry, Grid};
use super::mix::{Member, Roster};
use crate::model::geometry::{Circle, Space};

/// Radii are indexed in tiers, each eight times the last, so that one huge flyer widens no other search.
const TIERS: usize = 4;
const FULL_BATCH: usize = 16_000;

/// That flyers of one kind want to meet those of another.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// The exact kind of the others.
    pub other: KindId,
    /// The owner's number for the handler to call.
    pub handler: u32,
    /// The largest gap between the circles, if there is one.
    pub gap: Option<f64>,
}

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
    /// For each kind, its rules about kinds that are present.
    rules: Vec<Vec<Rule>>,
    /// By place in the roster; only flyers that a gap applies to are measured.
    circles: Vec<Option<Circle>>,
    grids: Vec<[Grid; TIERS]>,
    /// Room for the result of one search.
    near: Vec<u32>,
}

impl Meetings {
    /// Indexes the roster. `rules` holds each kind's rules, and `measure` reads a flyer's circle.
    pub fn prepare<B>(
        &mut self,
        space: &Space,
        roster: &Roster<B>,
        rules: &[Vec<Rule>],
        mut measure: impl FnMut(usize, &Member<B>) -> Option<Circle>,
    ) {
        self.rules.resize(rules.len(), Vec::new());
        self.grids.resize_with(rules.len(), Default::default);
        let mut measured = vec![false; rules.len()];
        for (kind, (live, all)) in self.rules.iter_mut().zip(rules).enumerate() {
            live.clear();
            if !roster.of_kind(kind).is_empty() {
                live.extend(all.iter().filter(|rule| !roster.of_kind(rule.other).is_empty()));
            }
            for rule in live.iter().filter(|rule| rule.gap.is_some()) {
                (measured[kind], measured[rule.other]) = (true, true);
            }
        }
        self.circles.clear();
        self.circles.extend(roster.members.iter().enumerate().map(|(place, member)| {
            let circle = measured[member.kind].then(|| measure(place, member))??;
            Some(Circle { at: space.wrapped(circle.at), ..circle })
        }));
        self.near.resize(roster.members.len(), 0);
        for kind in (0..rules.len()).filter(|kind| measured[*kind]) {
            if let Some(reach) = self.usual_reach(roster, kind) {
                self.index(space, roster.of_kind(kind), kind, reach);
            }
        }
    }

    /// How far the most numerous kind that searches for `kind` looks, if any does.
    fn usual_reach<B>(&self, roster: &Roster<B>, kind: KindId) -> Option<f64> {
        let seekers = self.rules.iter().enumerate().filter_map(|(seeker, rules)| {
            Some((roster.of_kind(seeker), rules.iter().find(|rule| rule.other == kind)?.gap?))
        });
        let (places, gap) = seekers.max_by_key(|(places, _)| places.len())?;
        Some(gap + self.usual_radius(places))
    }

    /// The median of a sample.
    fn usual_radius(&self, places: &[u32]) -> f64 {
        let mut sample = [0, 1, 2, 3, 4]
            .map(|fifth| self.circles[places[places.len() * fifth / 5] as usize].map_or(0.0, |circle| circle.radius));
        sample.sort_unstable_by(f64::total_cmp);
        sample[2]
    }

    fn index(&mut self, space: &Space, places: &[u32], kind: KindId, reach: f64) {
        let smallest_tier = 2.0 * self.usual_radius(places).max(reach).max(0.5);
        let grids = &mut self.grids[kind];
        grids.iter_mut().for_each(|grid| grid.entries.clear());
        for &place in places {
            if let Some(circle) = self.circles[place as usize] {
                let tier = [1.0, 8.0, 64.0].iter().filter(|size| circle.radius > smallest_tier * **size).count();
                grids[tier].entries.push(Entry { circle, place });
            }
        }
        grids.iter_mut().for_each(|grid| grid.build(space, reach));
    }

    /// Drops the rules of a handler for the rest of the cycle.
    pub fn forget(&mut self, handler: u32) {
        self.rules.iter_mut().for_each(|rules| rules.retain(|rule| rule.handler != handler));
    }

    /// Fills `batch` with the meetings of the flyers from the place `from` on, until it is full or they are done.
    /// Returns the place to go on from. Searching for many at once keeps the index in the cache.
    pub fn find<B>(&mut self, space: &Space, roster: &Roster<B>, from: usize, batch: &mut Batch) -> usize {
        batch.seekers.clear();
        batch.meetings.clear();
        for place in from..roster.members.len() {
            let start = batch.meetings.len();
            if start >= FULL_BATCH {
                return place;
            }
            self.find_one(space, roster, place, &mut batch.meetings);
            if batch.meetings.len() > start {
                batch.meetings[start..].sort_unstable_by_key(|meeting| meeting.other);
                batch.seekers.push((place, start..batch.meetings.len()));
            }
        }
        roster.members.len()
    }

    #[inline]
    fn find_one<B>(&mut self, space: &Space, roster: &Roster<B>, place: usize, found: &mut Vec<Meeting>) {
        for rule in &self.rules[roster.members[place].kind] {
            let mut meet = |others: &[u32]| {
                let others = others.iter().filter(|other| **other as usize != place);
                found.extend(others.map(|other| Meeting { other: *other, handler: rule.handler }));
            };
            match (rule.gap, self.circles[place]) {
                (None, _) => meet(roster.of_kind(rule.other)),
                (Some(gap), Some(circle)) => {
                    for grid in self.grids[rule.other].iter().filter(|grid| !grid.entries.is_empty()) {
                        let count = grid.search(space, circle, gap, &mut self.near);
                        meet(&self.near[..count]);
                    }
                }
                (Some(_), None) => {}
            }
        }
    }
}
