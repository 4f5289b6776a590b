//! Who meets whom in step 3: the calls of an all-pairs loop, in its order, without its cost.

use super::KindId;
use super::crowd::Crowd;
use super::grid::{Grid, IndexedCircle};
use super::mix::{Member, Roster};
use super::rules::{Rules, Search, Searches};
use crate::model::geometry::{Circle, Collider, Space, Vec2};

/// Radii are indexed in tiers, each eight times the last, so that one huge flyer widens no other search.
const TIERS: usize = 4;
const FULL_BATCH: usize = 4000;
/// The meetings of this many flyers of a crowd are copied at once.
const LONGEST_RUN: usize = 64;
/// A seeker with more meetings than this has them sorted by themselves.
const FEW_MEETINGS: usize = 12;

/// One call to make.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meeting {
    /// The place in the roster of the flyer whose handler it is.
    pub seeker: u32,
    /// The other flyer's.
    pub other: u32,
    /// From the rule that matched.
    pub handler: u32,
}

impl Meeting {
    /// Its turn in an all-pairs loop.
    #[inline]
    fn turn(&self) -> u64 {
        u64::from(self.seeker) << 32 | u64::from(self.other)
    }
}

/// The meetings of a stretch of the roster. It is one flat list, since the processor cannot foresee how many each
/// flyer has, and every loop or test on that number would cost about as much as the search.
#[derive(Debug, Default)]
pub struct Batch {
    /// The meetings, and then room for a search to write in.
    room: Vec<Meeting>,
    count: usize,
}

impl Batch {
    /// In the order of their turns.
    pub fn meetings(&self) -> &[Meeting] {
        &self.room[..self.count]
    }

    /// Puts in order meetings that are each at most a few places from their own.
    fn finish_sorting(&mut self) {
        let meetings = &mut self.room[..self.count];
        for mut index in 1..meetings.len() {
            while index > 0 && meetings[index - 1].turn() > meetings[index].turn() {
                meetings.swap(index - 1, index);
                index -= 1;
            }
        }
    }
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
    /// The kind whose neighbours in its own kind `crowd` has listed, and the number of that target.
    listed: Option<(KindId, usize)>,
    crowd: Crowd,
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
        self.grids.resize_with(self.grids.len().max(self.searches.targets.len()), Default::default);
        for number in 0..self.searches.targets.len() {
            self.index(space, roster, number);
        }
        self.listed = self.list_crowd(space, roster.members.len());
    }

    /// Lists the neighbours in the largest kind that meets itself and lies in one tier. Returns its kind and target.
    fn list_crowd(&mut self, space: &Space, places: usize) -> Option<(KindId, usize)> {
        let crowds = self.searches.targets.iter().zip(&self.grids).enumerate().filter(|(_, (target, grids))| {
            target.kinds == [target.usual_seeker] && grids[1..].iter().all(|grid| grid.entries.is_empty())
        });
        let (number, (target, [grid, ..])) = crowds.max_by_key(|(_, (_, grids))| grids[0].entries.len())?;
        self.crowd.list(space, grid, target.usual_gap, places).then_some((target.usual_seeker, number))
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
    pub fn find<B>(&self, space: &Space, roster: &Roster<B>, rules: &Rules, from: usize, batch: &mut Batch) -> usize {
        let (flyers, mut place) = (roster.members.len(), from);
        // A seeker meets each flyer at most once, and a search may write as many again before it leaves some out.
        batch.room.resize(batch.room.len().max(FULL_BATCH + 2 * flyers), Meeting::default());
        batch.count = 0;
        while place < flyers && batch.count < FULL_BATCH {
            let room = &mut batch.room[batch.count..];
            let kind = roster.members[place].kind;
            if let [(handler, Search::Near { target, .. })] = self.searches.of_kind[kind][..]
                && self.listed == Some((kind, target))
                && self.half_boxes.is_empty()
            {
                // These flyers meet nobody else, so the crowd has their meetings in order.
                let alike = roster.members[place..].iter().take(LONGEST_RUN).take_while(|member| member.kind == kind);
                let end = place + alike.count();
                let pairs = self.crowd.pairs(place..end);
                if pairs.len() <= room.len() {
                    (batch.count, place) = (batch.count + write_meetings(pairs, handler, room), end);
                    continue;
                }
            }
            let count = self.find_one(space, roster, rules, place, room);
            if count > FEW_MEETINGS {
                room[..count].sort_unstable_by_key(|meeting| meeting.other);
            }
            (batch.count, place) = (batch.count + count, place + 1);
        }
        batch.finish_sorting();
        place
    }

    /// Writes the meetings of the flyer at `place` to `room`, in no order, and returns how many there are.
    #[inline]
    fn find_one<B>(
        &self,
        space: &Space,
        roster: &Roster<B>,
        rules: &Rules,
        place: usize,
        room: &mut [Meeting],
    ) -> usize {
        let (kind, seeker, mut total) = (roster.members[place].kind, place as u32, 0);
        for &(handler, search) in &self.searches.of_kind[kind] {
            let meeting = |other| Meeting { seeker, other, handler };
            match (search, self.circles[place]) {
                (Search::All(others), _) => {
                    for &other in roster.of_kind(others).iter().filter(|other| **other != seeker) {
                        room[total] = meeting(other);
                        total += 1;
                    }
                }
                (Search::Near { target, gap, mixed }, Some(circle)) => {
                    for grid in self.grids[target].iter().filter(|grid| !grid.entries.is_empty()) {
                        let found = &mut room[total..];
                        let mut count = if self.listed == Some((kind, target)) {
                            write_meetings(self.crowd.pairs(place..place + 1), handler, found)
                        } else {
                            grid.search(space, IndexedCircle { circle, place: seeker }, gap, found, meeting)
                        };
                        if !self.half_boxes.is_empty() {
                            let collider = |place: usize| Collider {
                                circle: self.circles[place].unwrap_or_default(),
                                half_box: self.half_boxes.get(place).copied().flatten(),
                            };
                            let is_near = |other| space.colliders_within(collider(place), collider(other), gap);
                            count = keep(&mut found[..count], is_near);
                        }
                        if mixed {
                            let handles =
                                |other: usize| rules.handler(kind, roster.members[other].kind) == Some(handler);
                            count = keep(&mut found[..count], handles);
                        }
                        total += count;
                    }
                }
                (Search::Near { .. }, None) => {}
            }
        }
        total
    }
}

/// Writes to `room` a meeting for each pair of places, and returns how many there are.
#[inline]
fn write_meetings(pairs: &[[u32; 2]], handler: u32, room: &mut [Meeting]) -> usize {
    room.iter_mut().zip(pairs).for_each(|(room, &[seeker, other])| *room = Meeting { seeker, other, handler });
    pairs.len()
}

/// Moves to the front the meetings whose other flyer's place is `wanted`, and returns how many there are.
#[inline(never)]
fn keep(meetings: &mut [Meeting], wanted: impl Fn(usize) -> bool) -> usize {
    let mut count = 0;
    for index in 0..meetings.len() {
        meetings[count] = meetings[index];
        count += usize::from(wanted(meetings[index].other as usize));
    }
    count
}
