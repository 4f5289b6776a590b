//! The solids near a place, from the map, its edges and the platforms.

use super::Ground;
use super::grid::{Area, Grid};
use super::solid::{Body, Hit, Solid};
use crate::model::geometry::Vec2;
use crate::model::limits;

/// The work of any question, of looking at one cell, and of testing one solid.
const QUESTION_WORK: i64 = 60;
const CELL_WORK: i64 = 15;
const SOLID_WORK: i64 = 20;

/// Answers questions about small areas, and counts the work that they take.
pub struct Surroundings<'a> {
    ground: &'a dyn Ground,
    /// The map's tiles.
    pub(super) grid: Grid,
    has_edges: bool,
    platforms: Vec<Solid>,
    /// Every solid that touches `gathered`. One move asks several questions about nearly the same area.
    near: Vec<Solid>,
    gathered: Option<Area>,
    work: i64,
}

impl<'a> Surroundings<'a> {
    /// With no platforms. If it `has_edges`, everything outside the map is solid.
    pub fn new(ground: &'a dyn Ground, has_edges: bool) -> Self {
        let (platforms, near) = (Vec::new(), Vec::with_capacity(8));
        Self { ground, grid: ground.grid(), has_edges, platforms, near, gathered: None, work: 0 }
    }

    /// The work done so far, in the units of [`limits::CALL_WORK`].
    pub fn work(&self) -> i64 {
        self.work
    }

    /// Counts work that was done elsewhere.
    pub(super) fn add_work(&mut self, work: i64) {
        self.work += work;
    }

    /// Whether it has done more than any call can pay for. Every search then gives up, with a result that is not used.
    pub(super) fn is_spent(&self) -> bool {
        self.work > limits::CALL_WORK
    }

    /// Replaces the platforms.
    pub fn set_platforms(&mut self, platforms: impl IntoIterator<Item = Solid>) {
        let had_none = self.platforms.is_empty();
        self.platforms.clear();
        self.platforms.extend(platforms);
        self.gathered = self.gathered.filter(|_| had_none && self.platforms.is_empty());
    }

    /// How far `body` should go before it looks again: a tile, or more where that cannot take it onto the map.
    pub(super) fn stride(&self, body: Body) -> f64 {
        self.grid.tile.x.max(self.grid.tile.y).max(self.grid.bounds().distance(Area::around(body.at, body.half)))
    }

    /// The solids that may touch `area`.
    pub(super) fn near(&mut self, area: Area) -> impl Iterator<Item = &Solid> {
        if !self.gathered.is_some_and(|gathered| gathered.contains(area)) {
            self.gather(area.grown(self.grid.tile * 0.25));
        }
        self.work += QUESTION_WORK + self.near.len() as i64 * SOLID_WORK;
        self.near.iter().filter(move |solid| solid.area().overlaps(area))
    }

    /// A solid that `body` is inside.
    pub(super) fn holder(&mut self, body: Body) -> Option<Solid> {
        self.near(Area::around(body.at, body.half)).find(|solid| solid.holds(body)).copied()
    }

    /// The first solid that `body` would meet in moving `by`, which should be no further than a stride.
    pub(super) fn first_hit(&mut self, body: Body, by: Vec2) -> Option<Hit> {
        let hits = self.near(body.swept(by)).filter_map(|solid| solid.hit(body, by));
        hits.min_by(|a, b| a.entry.total_cmp(&b.entry).then(a.face.normal.y.total_cmp(&b.face.normal.y)))
    }

    fn gather(&mut self, area: Area) {
        self.gathered = Some(area);
        self.near.clear();
        self.ground.solids(area, &mut self.near);
        self.near.extend(self.platforms.iter().filter(|platform| platform.area().overlaps(area)));
        self.work += (self.grid.count(area) + self.platforms.len() as i64) * CELL_WORK;
        let bounds = self.grid.bounds();
        if self.has_edges && !bounds.contains(area) {
            let (low, high) = (Vec2::new(-f64::INFINITY, -f64::INFINITY), Vec2::new(f64::INFINITY, f64::INFINITY));
            let outside = [
                Area { low, high: Vec2 { x: bounds.low.x, ..high } },
                Area { low, high: Vec2 { y: bounds.low.y, ..high } },
                Area { low: Vec2 { x: bounds.high.x, ..low }, high },
                Area { low: Vec2 { y: bounds.high.y, ..low }, high },
            ];
            self.near.extend(outside.map(Solid::block));
        }
    }
}
