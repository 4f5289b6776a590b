//! `map:get`, `map:set` and `map:find`.
//!
//! What a script has changed lies in Lua's memory, so it is rewound, and it outlasts a save of the map. For each layer's
//! key there is a table of byte blocks, one for each square of cells that has a change.

use std::cell::Cell as Byte;
use std::collections::BTreeSet;

use super::{CHANGES, LOOKING_WORK, Map, properties};
use crate::api::args::Args;
use crate::model::geometry::Vec2;
use crate::model::map::{Block, Cell, Filling, Grid, Layer, Layout, NUMBER, UNCHANGED, block_of};
use crate::model::text::{quoted, unknown};
use crate::script::vm::{Answer, IntoValue, Lua, Refusal, Reply, Table, Value};

/// What the first change to a square of cells costs, in instructions.
const BLOCK_COST: i64 = 64;
/// What each place that is found costs.
const PLACE_COST: i64 = 4;
/// The work of looking at one cell of a layer that has no changes.
const CELL_WORK: i64 = 2;

/// The changes to one layer of one map.
#[derive(Clone, Copy)]
pub struct Changes<'a>(Table<'a>);

impl<'a> Changes<'a> {
    /// Those of `layer`, if it has any.
    #[inline]
    pub fn of(map: Table<'a>, layer: &Layer) -> Option<Self> {
        map.get(CHANGES).as_table()?.get(layer.key).as_table().map(Self)
    }

    /// Those of `layer`, which are begun if it has none.
    fn begin(lua: &'a Lua, map: Table<'a>, layer: &Layer) -> Self {
        let table_at = |owner: Table<'a>, key: i64| {
            let table = owner.get(key).as_table().unwrap_or_else(|| lua.table());
            owner.set(key, table);
            table
        };
        Self(table_at(table_at(map, CHANGES), layer.key))
    }

    #[inline]
    fn bytes(self, key: i64) -> Option<&'a [[Byte<u8>; 4]]> {
        self.0
            .get(key)
            .as_byte_block()
            .filter(|bytes| bytes.len() == size_of::<Block>())
            .map(|bytes| bytes.as_chunks().0)
    }

    /// A copy of the block with this key.
    pub fn block(self, key: i64) -> Option<Block> {
        self.bytes(key).map(|bytes| std::array::from_fn(|index| value_of(&bytes[index])))
    }

    /// What `cell` of `grid` now holds, given the `changes` to it.
    #[inline]
    pub fn value(changes: Option<Self>, grid: &Grid, cell: Cell) -> u32 {
        let changed = changes.and_then(|changes| {
            let (key, index) = block_of(cell);
            Some(value_of(&changes.bytes(key)?[index])).filter(|value| *value != UNCHANGED)
        });
        changed.unwrap_or_else(|| grid.at(cell))
    }
}

fn value_of(bytes: &[Byte<u8>; 4]) -> u32 {
    u32::from_le_bytes(bytes.each_ref().map(Byte::get))
}

/// One cell of one layer, and what it holds.
#[derive(Clone, Copy)]
struct Found<'m> {
    layer: &'m Layer,
    grid: &'m Grid,
    cell: Cell,
    value: u32,
}

/// From back to front, the layers with grids that argument `index` means. Nil leaves out the automatic ones.
fn grids<'m>(
    map: &'m Map,
    index: usize,
) -> Result<impl DoubleEndedIterator<Item = (&'m Layer, &'m Grid)> + Clone, Refusal> {
    let is_named = !map.args.get(index).is_nil();
    let grids = map.layers(index)?.filter_map(move |(_, layer)| {
        Some((layer, layer.grid.as_ref().filter(|grid| is_named || grid.filling != Filling::Automatic)?))
    });
    if is_named && grids.clone().next().is_none() {
        return Err(map.complaint(&format!("the layer {} has no tiles", quoted(&map.args.text(index, "the layer")?))));
    }
    Ok(grids)
}

/// From front to back, the cell at `at` in each layer that argument `index` means.
fn cells_at<'m>(map: &'m Map, at: Vec2, index: usize) -> Result<impl Iterator<Item = Found<'m>> + Clone, Refusal> {
    Ok(grids(map, index)?.rev().filter_map(move |(layer, grid)| {
        let cell = grid.layout.cell_at(at - layer.offset)?;
        Some(Found { layer, grid, cell, value: Changes::value(Changes::of(map.table, layer), grid, cell) })
    }))
}

pub fn get(args: Args<'_>) -> Answer<'_> {
    let (map, lua) = (Map::of(args)?, args.call);
    let mut cells = cells_at(&map, args.place(2, "at")?, 3)?.peekable();
    if cells.peek().is_none() {
        return args.reply(Value::Nil);
    }
    let Some((value, tile)) = cells.find_map(|found| Some((found.value, found.grid.tiles.get(found.value)?))) else {
        return args.reply(0i64);
    };
    let own = (!tile.properties.is_empty()).then(|| properties(lua, &tile.properties));
    let (number, name) = (Value::Integer((value & NUMBER).into()), tile.names.first().into_value(lua));
    Ok(match own {
        Some(own) => Reply::Three(number, name, Value::Table(own)),
        None if name.is_nil() => Reply::One(number),
        None => Reply::Two(number, name),
    })
}

pub fn set(args: Args<'_>) -> Answer<'_> {
    let (map, lua) = (Map::of(args)?, args.call);
    let mut cells = cells_at(&map, args.place(2, "at")?, 4)?;
    let filled = cells.clone().find(|found| found.value != 0);
    let Some(Found { layer, grid, cell, .. }) = filled.or_else(|| cells.next()) else { return Ok(Reply::Nothing) };
    let value = tile_argument(&map, grid)?;
    if filled.is_none() && value != 0 && args.get(4).is_nil() && cells.next().is_some() {
        return Err(map.complaint("no layer has a tile there, so name the layer that is to have it"));
    }
    let (changes, (key, index)) = (Changes::begin(lua, map.table, layer), block_of(cell));
    if changes.bytes(key).is_none() {
        lua.pay(BLOCK_COST)?;
        changes.0.set(key, lua.byte_block(&[UNCHANGED as u8; size_of::<Block>()]));
    }
    let bytes = changes.bytes(key).into_iter().flat_map(|bytes| &bytes[index]);
    bytes.zip(value.to_le_bytes()).for_each(|(byte, new)| byte.set(new));
    Ok(Reply::Nothing)
}

pub fn find(args: Args<'_>) -> Answer<'_> {
    let (map, lua, name, number) = (Map::of(args)?, args.call, args.get(2).as_text(), args.get(2).as_integer());
    if name.is_none() && number.is_none() {
        return Err(args.wrong(2, "the tile", "a tile's number or name").into());
    }
    let (mut places, mut is_known) = (Vec::new(), false);
    for (layer, grid) in grids(&map, 3)? {
        let (changes, Layout { columns, rows, tile, .. }) = (Changes::of(map.table, layer), grid.layout);
        let cell_work = if changes.is_some() { LOOKING_WORK } else { CELL_WORK };
        lua.pay_work(i64::from(grid.tiles.end()) * LOOKING_WORK + grid.cells.len() as i64 * cell_work)?;
        let mut wanted = vec![false; grid.tiles.end() as usize];
        for (own, tile) in grid.tiles.all() {
            wanted[own as usize] = number == Some(own.into()) || name.as_ref().is_some_and(|name| tile.is_called(name));
        }
        is_known |= wanted.contains(&true);
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
            if wanted.get((Changes::value(changes, grid, cell) & NUMBER) as usize) == Some(&true) {
                lua.pay(PLACE_COST)?;
                places.push(layer.offset + grid.layout.corner(cell) + tile * 0.5);
            }
        }
    }
    match name {
        Some(name) if !is_known => Err(unknown_tile(&map, &name, grids(&map, 3)?.map(|(_, grid)| grid))),
        _ => args.reply(lua.list(places)),
    }
}

fn unknown_tile<'m>(map: &Map, name: &str, grids: impl IntoIterator<Item = &'m Grid>) -> Refusal {
    let names = grids.into_iter().flat_map(|grid| grid.tiles.all()).flat_map(|(_, tile)| &tile.names);
    map.complaint(&unknown("tile", name, names.map(String::as_str).collect::<BTreeSet<_>>()))
}

/// What a cell of `grid` holds for argument 3: a tile's number or name, or nothing.
fn tile_argument(map: &Map, grid: &Grid) -> Result<u32, Refusal> {
    let (args, given) = (map.args, map.args.get(3));
    if let Some(name) = given.as_text() {
        args.call.pay_work(i64::from(grid.tiles.end()) * LOOKING_WORK)?;
        let found = grid.tiles.all().find(|(_, tile)| tile.is_called(&name));
        return found.map(|(number, _)| number).ok_or_else(|| unknown_tile(map, &name, [grid]));
    }
    let number = if given.is_nil() { Some(0) } else { given.to_integer() };
    let number = number.ok_or_else(|| args.wrong(3, "the tile", "a tile's number or name, or nil"))?;
    let value = u32::try_from(number).ok().filter(|value| *value == 0 || grid.tiles.get(*value).is_some());
    value.ok_or_else(|| map.complaint(&format!("tile {number} lies outside the layer's tilesets")))
}
