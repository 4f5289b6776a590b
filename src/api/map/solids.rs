//! A map as solid ground, under one table of rules.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::cells::Changes;
use super::objects::ClassKinds;
use super::roles::{Names, Role};
use super::{LOOKING_WORK, Map};
use crate::api::args::Args;
use crate::api::ground::MoveRules;
use crate::ground::{self, Ground, Solid};
use crate::model::area::Area;
use crate::model::geometry::Vec2;
use crate::model::limits::CALL_WORK;
use crate::model::map::{
    Filling, Grid, Layer, Layout, Level, NUMBER, Object, Orientation, Outline, Place, Scattered, Tile,
};
use crate::script::vm::{Answer, Refusal};

/// How many choices a coin keeps worked out.
const MOST_KEPT: usize = 32;
/// The work of finding the solids of one cell of one layer, or one solid of an object.
const CELL_WORK: i64 = 20;
/// What keeping one solid of an object costs, in instructions.
const SOLID_COST: i64 = 20;

/// What some rules come to on one level.
pub struct Chosen {
    /// The level's place among the open ones.
    open: usize,
    names: Names,
    /// The finest grid that has solids.
    grid: ground::Grid,
    layers: Vec<ChosenLayer>,
    objects: Scattered<Solid>,
}

/// A layer of tiles, some of which are solid.
struct ChosenLayer {
    index: usize,
    grid: ground::Grid,
    /// By each tile's number.
    roles: Vec<Option<Role>>,
    /// How far a solid may lie outside its cell.
    overhang: f64,
    /// By the value of a cell, its solids as if it were the first cell. They are worked out when first needed.
    solids: RefCell<BTreeMap<u32, Vec<Solid>>>,
}

fn grid_of(layout: &Layout, corner: Vec2) -> ground::Grid {
    ground::Grid { corner, tile: layout.tile, size: [layout.columns, layout.rows] }
}

/// The solids of something with this role, which fills `area` unless it has `outlines`.
fn solids(role: Role, area: Area, outlines: &[Outline]) -> Vec<Solid> {
    let of_outline = |Outline { points, is_closed }: &Outline| match is_closed {
        true => Solid::polygon(points),
        false => points.windows(2).map(|ends| Solid::line(ends[0], ends[1])).collect(),
    };
    let solids = match role {
        Role::SlopeUp => vec![Solid::slope_up(area)],
        Role::SlopeDown => vec![Solid::slope_down(area)],
        _ if outlines.is_empty() => vec![Solid::block(area)],
        _ => outlines.iter().flat_map(of_outline).collect(),
    };
    solids.into_iter().map(|solid| solid.one_way(role == Role::OneWay)).collect()
}

/// The collision shapes of `tile` when it lies at `place`.
fn outlines(tile: &Tile, place: Place) -> Vec<Outline> {
    tile.outlines.iter().map(|outline| outline.mapped(|share| place.point(share))).collect()
}

impl Chosen {
    fn new(map: &Map, names: Names) -> Result<Self, Refusal> {
        let (args, level) = (map.args, &*map.level);
        if !matches!(level.layout.orientation, Orientation::Orthogonal { .. }) {
            return Err(map.complaint(&format!("the map is {}, and this needs an orthogonal one", level.layout.name())));
        }
        let grids =
            level.layers.iter().enumerate().filter_map(|(index, layer)| Some((index, layer, layer.grid.as_ref()?)));
        for layer in &level.layers {
            let tiles = layer.grid.iter().flat_map(|grid| grid.tiles.all());
            let points: usize = tiles.flat_map(|(_, tile)| &tile.outlines).map(|outline| outline.points.len()).sum();
            let things =
                1 + layer.objects.len() + points + layer.grid.as_ref().map_or(0, |grid| grid.tiles.end() as usize);
            args.call.pay_work(things as i64 * (LOOKING_WORK + names.count() as i64 * CELL_WORK))?;
        }
        names.check(map)?;

        let has_values = grids.clone().any(|(.., grid)| grid.filling == Filling::Values);
        let layers: Vec<_> =
            grids.filter_map(|(index, layer, grid)| ChosenLayer::new(&names, index, layer, grid, has_values)).collect();
        let finest = layers.iter().map(|layer| layer.grid).min_by(|a, b| a.tile.x.total_cmp(&b.tile.x));
        let objects = object_solids(args, level, &names)?;
        if layers.is_empty() && objects.is_empty() && names.go_by_shapes() {
            let example = "{ solid = { \"walls\" } }";
            args.warn("no solids", || {
                format!("{}: the map has no collision shapes; give rules such as {example}", args.function)
            });
        }
        let grid = finest.unwrap_or_else(|| grid_of(&level.layout, Vec2::default()));
        Ok(Self { open: map.open, names, grid, layers, objects })
    }
}

/// The solids of the objects that `names` choose. An object whose class names a kind is a flyer, and is no part of the
/// map unless a rule names that class.
fn object_solids(args: Args, level: &Level, names: &Names) -> Result<Scattered<Solid>, Refusal> {
    let (mut found, mut kinds) = (Scattered::default(), ClassKinds::default());
    let of_object = |object: &Object, role: Role, tile: Option<&Tile>| {
        let own = tile.map(|tile| outlines(tile, object.place())).filter(|outlines| !outlines.is_empty());
        let outlines = own.or_else(|| Some(vec![object.outline()?]))?;
        let area = Area::holding(outlines.iter().flat_map(|outline| outline.points.iter().copied()));
        Some(solids(role.flipped(object.tile), area, &outlines))
    };
    for layer in &level.layers {
        let by_layer = names.role(|name| layer.answers_to(name), None);
        for object in &layer.objects {
            let tile = level.tiles.get(object.tile);
            let unnamed = by_layer.or_else(|| names.role_by_shape(layer, tile?));
            let role = match names.role(|name| name == object.class, None) {
                None if unnamed.is_some() && kinds.of(args, object)?.is_none() => unnamed,
                named => named,
            };
            let Some(role) = role else { continue };
            let shapes =
                tile.iter().flat_map(|tile| &tile.outlines).map(|outline| &outline.points).chain([&object.points]);
            args.call.pay_work(shapes.map(|points| (points.len() as i64).pow(2)).sum::<i64>() * CELL_WORK)?;
            for solid in of_object(object, role, tile).into_iter().flatten() {
                args.call.pay(SOLID_COST)?;
                found.push(solid.area(), solid);
            }
        }
    }
    Ok(found)
}

impl ChosenLayer {
    /// None if no tile of it can be solid. Where the level `has_values`, a number in a rule means one of those.
    fn new(names: &Names, index: usize, layer: &Layer, grid: &Grid, has_values: bool) -> Option<Self> {
        let by_layer = names.role(|name| layer.answers_to(name), None);
        let is_numbered = !has_values || grid.filling == Filling::Values;
        let (mut roles, mut overhang) = (vec![None; grid.tiles.end() as usize], 0.0f64);
        for (number, tile) in grid.tiles.all() {
            let own = names.role(|name| tile.is_called(name), is_numbered.then_some(number));
            let role = own.or(by_layer).or_else(|| names.role_by_shape(layer, tile));
            roles[number as usize] = role;
            if role.is_some() && !tile.outlines.is_empty() {
                overhang = overhang.max(tile.overhang(&grid.layout));
            }
        }
        let (grid, solids) = (grid_of(&grid.layout, layer.offset), RefCell::default());
        roles.iter().any(Option::is_some).then_some(Self { index, grid, roles, overhang, solids })
    }
}

/// One map under some rules, for one call.
struct MapGround<'a> {
    map: Map<'a>,
    chosen: Rc<Chosen>,
    /// The work that it has done.
    work: Cell<i64>,
}

impl Ground for MapGround<'_> {
    fn grid(&self) -> ground::Grid {
        self.chosen.grid
    }

    fn solids(&self, area: Area, found: &mut Vec<Solid>) {
        // The call is out of budget by now, so what it finds no longer matters.
        if self.work.get() > CALL_WORK {
            return;
        }
        let (mut cells, before) = (0, found.len());
        for chosen in &self.chosen.layers {
            let layer = &self.map.level.layers[chosen.index];
            let Some(grid) = &layer.grid else { continue };
            let (changes, mut known) = (Changes::of(self.map.table, layer), chosen.solids.borrow_mut());
            for cell in chosen.grid.cells(area.grown(Vec2::new(chosen.overhang, chosen.overhang))) {
                cells += 1;
                let value = Changes::value(changes, grid, cell);
                let Some(&Some(role)) = chosen.roles.get((value & NUMBER) as usize) else { continue };
                let in_first_cell = known.entry(value).or_insert_with(|| {
                    let drawn =
                        grid.tiles.get(value).map(|tile| outlines(tile, tile.in_cell(&grid.layout, [0; 2], value)));
                    let whole = Area { low: Vec2::default(), high: grid.layout.tile };
                    solids(role.flipped(value), whole, &drawn.unwrap_or_default())
                });
                let corner = chosen.grid.area(cell).low;
                found.extend(
                    in_first_cell.iter().map(|solid| solid.moved(corner)).filter(|solid| solid.area().overlaps(area)),
                );
            }
        }
        found.extend(self.chosen.objects.within(area));
        self.work.set(self.work.get() + (cells + (found.len() - before) as i64) * CELL_WORK);
    }
}

/// Answers with `method`, given the map's solids under the rules that are argument 4.
#[inline]
pub fn with_ground<'a>(args: Args<'a>, method: fn(Args<'a>, &MoveRules<'a>, &dyn Ground) -> Answer<'a>) -> Answer<'a> {
    let (map, rules, kept) = (Map::of(args)?, MoveRules::read(args, 4)?, &args.host().maps.chosen);
    let known = kept.borrow().iter().find(|chosen| chosen.open == map.open && chosen.names.are(&rules)).cloned();
    let chosen = match known {
        Some(chosen) => chosen,
        None => {
            let (chosen, mut kept) = (Rc::new(Chosen::new(&map, Names::read(args, &rules)?)?), kept.borrow_mut());
            kept.insert(0, chosen.clone());
            kept.truncate(MOST_KEPT);
            chosen
        }
    };
    let ground = MapGround { work: Cell::new(chosen.names.count() as i64 * CELL_WORK), map, chosen };
    let answer = method(args, &rules, &ground)?;
    args.call.pay_work(ground.work.get())?;
    Ok(answer)
}
