//! Seeded random walks. What a script can see of one move is tested in Lua, in `tests/modules`.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::model::geometry::Vec2;

const SIDE: i32 = 12;
/// How far the checks let a box be inside a solid.
const TOLERANCE: f64 = 1e-4;

/// A map with a wall round it, and the convex outlines that its solids were made from.
struct Cave {
    grid: Grid,
    solids: Vec<Solid>,
    outlines: Vec<Vec<Vec2>>,
}

impl Ground for Cave {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn solids(&self, area: Area, found: &mut Vec<Solid>) {
        found.extend(self.solids.iter().filter(|solid| solid.area().overlaps(area)));
    }
}

fn corners(Area { low, high }: Area) -> [Vec2; 4] {
    [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}

impl Cave {
    /// Column 6 is a wall from top to bottom, made of blocks or of one thin line.
    fn new(random: &mut Pcg32) -> Self {
        let side = [16.0, 7.3, 50.0][random.random_range(0..3)];
        let grid = Grid { corner: Vec2::default(), tile: Vec2::new(side, side), size: [SIDE; 2] };
        let (mut solids, mut outlines, has_line) = (Vec::new(), Vec::new(), random.random_bool(0.5));
        for cell in grid.cells(grid.bounds()) {
            let (area, is_border) = (grid.area(cell), cell.contains(&0) || cell.contains(&(SIDE - 1)));
            let [a, b, c, d] = corners(area);
            let mut inside = || area.low + Vec2::new(random.random(), random.random()) * side;
            let triangle = vec![inside(), inside(), inside()];
            let sort = if is_border || cell[0] == 6 && !has_line { 0 } else { random.random_range(0..20) };
            let (pieces, outline) = match sort {
                0 | 1 => (vec![Solid::block(area)], vec![a, b, c, d]),
                2 => (vec![Solid::slope_up(area)], vec![b, c, d]),
                3 => (vec![Solid::slope_down(area)], vec![a, c, d]),
                4 => (Solid::polygon(&triangle), triangle),
                5 => (vec![Solid::block(area).one_way(true)], vec![]),
                _ => continue,
            };
            solids.extend(pieces);
            outlines.extend((!outline.is_empty()).then_some(outline));
        }
        if has_line {
            let ends = vec![Vec2::new(6.0 * side, 0.0), Vec2::new(7.0 * side, f64::from(SIDE) * side)];
            solids.push(Solid::line(ends[0], ends[1]));
            outlines.push(ends);
        }
        Self { grid, solids, outlines }
    }

    /// Whether `body` is inside a solid, by the separating axis test on the outlines.
    fn holds(&self, body: Body) -> bool {
        let reach = self.grid.tile.x + body.half.x;
        let is_near = |outline: &&Vec<Vec2>| (outline[0].x - body.at.x).abs() <= reach;
        self.outlines.iter().filter(is_near).any(|outline| overlaps(outline, body))
    }

    /// A box in the open, left of the dividing wall.
    fn free_body(&self, random: &mut Pcg32) -> Body {
        let side = self.grid.tile.x;
        loop {
            let mut half = || [0.0, 0.5, 0.375, random.random_range(0.0..0.7)][random.random_range(0..4)] * side;
            let half = Vec2::new(half(), half());
            let body = Body::new(Vec2::new(random.random_range(1.0..6.0), random.random_range(1.0..11.0)) * side, half);
            if !self.holds(Body { half: half + Vec2::new(0.01, 0.01), ..body }) {
                return body;
            }
        }
    }

    fn is_in_left_room(&self, at: Vec2) -> bool {
        let tiles = at * (1.0 / self.grid.tile.x);
        (0.99..6.01 + tiles.y / f64::from(SIDE)).contains(&tiles.x) && (0.99..11.01).contains(&tiles.y)
    }
}

fn overlaps(outline: &[Vec2], body: Body) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| *b - *a);
    let mut axes = sides.chain([Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)]).map(|side| Vec2::new(side.y, -side.x));
    axes.all(|axis| {
        let axis = axis * (1.0 / axis.length());
        let reach = axis.x.abs() * body.half.x + axis.y.abs() * body.half.y - TOLERANCE;
        let places = || outline.iter().map(|point| axis.dot(*point - body.at));
        places().any(|place| place < reach) && places().any(|place| place > -reach)
    })
}

/// Mostly short, sometimes enormous, and often level, upright or exactly diagonal.
fn any_step(random: &mut Pcg32) -> Vec2 {
    let length = [0.3, 3.0, 3.0, 8.0, 40.0, 1e4, 1e9][random.random_range(0..7)];
    let mut part = || [0.0, 1.0, -1.0, random.random_range(-1.0..1.0)][random.random_range(0..4)];
    Vec2::new(part(), part()) * length
}

fn any_view(random: &mut Pcg32) -> View {
    if random.random_bool(0.5) { View::Side } else { View::Top }
}

#[test]
fn no_box_ends_inside_a_solid_or_passes_through_one() {
    for seed in 0..150 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (cave, view) = (Cave::new(random), any_view(random));
        let mut body = cave.free_body(random);
        for _ in 0..100 {
            let (start, step, mut around) = (body, any_step(random), Surroundings::new(&cave, false));
            let contacts = move_among(&mut around, &mut body, step, &[], view);
            let story = format_args!("seed {seed}: {start:?} by {step:?} ended at {body:?}");
            assert!(!cave.holds(body) && !contacts.crushed, "{story}, inside a solid");
            assert!(cave.is_in_left_room(body.at), "{story}, beyond a wall");
            assert!(around.work() < 200_000, "{story}, after {} work", around.work());
            if contacts == Contacts::default() {
                let on_the_way = |part: i32| Body { at: start.at + step * (f64::from(part) / 16.0), ..body };
                assert!((body.at - start.at - step).length() < TOLERANCE, "{story}, though it met nothing");
                assert!(!(1..16).any(|part| cave.holds(on_the_way(part))), "{story}, through a solid");
            }
        }
    }
}

#[test]
fn no_platform_pushes_a_box_into_the_map_or_overlaps_one_without_crushing_it() {
    let mut crushes = 0;
    for seed in 0..150 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (cave, view) = (Cave::new(random), any_view(random));
        let mut body = cave.free_body(random);
        let mut platforms = [0, 1, 2].map(|number| {
            let body = Body::new(cave.free_body(random).at, cave.grid.tile * 0.8);
            Platform { number, body, before: body.at, one_way: number == 2 }
        });
        for _ in 0..60 {
            for platform in &mut platforms {
                let chase = (body.at - platform.body.at) * random.random_range(0.0..0.3);
                (platform.before, platform.body.at) = (platform.body.at, platform.body.at + chase);
            }
            let step = any_step(random);
            let contacts = move_among(&mut Surroundings::new(&cave, false), &mut body, step, &platforms, view);
            assert!(!cave.holds(body) && cave.is_in_left_room(body.at), "seed {seed}: {body:?}");
            let is_inside = |platform: &Platform| overlaps(&corners(platform.solid().area()), body);
            assert!(contacts.crushed || !platforms[..2].iter().any(is_inside), "seed {seed}: {body:?}");
            crushes += usize::from(contacts.crushed);
        }
    }
    assert!(crushes > 100, "only {crushes} boxes were crushed");
}

#[test]
fn a_box_that_starts_anywhere_is_pushed_out_or_is_crushed_where_it_is() {
    let mut freed = 0;
    for seed in 0..1000 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let cave = Cave::new(random);
        let at = Vec2::new(random.random(), random.random()) * cave.grid.bounds().high.x;
        let start = Body::new(at, cave.grid.tile * 0.4);
        let mut body = start;
        let contacts = move_among(&mut Surroundings::new(&cave, true), &mut body, Vec2::default(), &[], View::Side);
        assert!(if contacts.crushed { body == start } else { !cave.holds(body) }, "seed {seed}: {body:?}");
        freed += usize::from(cave.holds(start) && !contacts.crushed);
    }
    assert!(freed > 500, "only {freed} boxes were pushed out");
}

#[test]
fn a_ray_is_clear_as_far_as_its_end_which_is_on_a_surface() {
    for seed in 0..1000 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut cave = Cave::new(random);
        cave.solids.retain(|solid| !solid.one_way);
        let (from, heading) = (cave.free_body(random).at, Vec2::from_angle(random.random_range(0.0..7.0)));
        let hit = cast_ray(&mut Surroundings::new(&cave, false), from, from + heading * 1e4).unwrap();
        let dot = |at, half| Body { at, half: Vec2::new(half, half) };
        assert!(cave.holds(dot(hit.at, 0.01)) && hit.normal.dot(heading) < 0.0, "seed {seed}: {hit:?}");
        let on_the_way = |part: i32| dot(from + (hit.at - from) * (f64::from(part) / 50.0), 0.0);
        assert!(!(0..50).any(|part| cave.holds(on_the_way(part))), "seed {seed}: {hit:?}");
    }
}

#[test]
fn a_box_walks_over_a_concave_outline_without_leaving_it_or_slowing() {
    let points =
        [[0, 90], [30, 90], [60, 70], [70, 75], [100, 45], [130, 45], [160, 80], [200, 80], [200, 99], [0, 99]];
    let solids = Solid::polygon(&points.map(|[x, y]| Vec2::new(x.into(), y.into())));
    let grid = Grid { corner: Vec2::default(), tile: Vec2::new(16.0, 16.0), size: [13, 7] };
    let hill = Cave { grid, solids, outlines: Vec::new() };
    for speed in [0.25, 1.0, 6.0, 45.0] {
        let mut body = Body::new(Vec2::new(10.0, 82.0), Vec2::new(5.0, 8.0));
        for (way, end) in [(1.0, Vec2::new(190.0, 72.0)), (-1.0, Vec2::new(10.0, 82.0))] {
            for _ in 0..(180.0 / speed) as usize {
                let step = Vec2::new(way * speed, 0.1);
                let contacts = move_among(&mut Surroundings::new(&hill, false), &mut body, step, &[], View::Side);
                assert_eq!(contacts, Contacts { floor: true, ..Contacts::default() }, "{body:?}");
            }
            assert!((body.at - end).length() < TOLERANCE, "{body:?}");
        }
    }
}
