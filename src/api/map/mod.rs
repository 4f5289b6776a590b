//! `lib.editor_map`: what the host does for `lib.map`.
//!
//! A map is a table. Its item 1 says which of the [`OpenMaps`] it shows, and item 2 holds what `set` has changed. The
//! level itself is in none of Lua's memory, so neither a snapshot nor a coin has to copy it.

mod cells;
mod drawing;
mod objects;
mod open;
mod roles;
mod solids;

use std::sync::Arc;

pub use self::open::OpenMaps;
use super::args::Args;
use super::library::{Library, counted};
use super::{Host, files, ground, whole};
use crate::model::map::{Layer, Level, Properties};
use crate::model::text::unknown;
use crate::script::sandbox::{Sandbox, costly, plain};
use crate::script::vm::{Answer, Function, Lua, Refusal, Reply, Table, Value};

/// The items of a map's table: its place among the open maps, its changes, and the checksum of the level that its
/// fields describe.
const OPEN: i64 = 1;
const CHANGES: i64 = 2;
const DESCRIBED: i64 = 3;
/// The work of looking at one layer, level, object, kind or path.
const LOOKING_WORK: i64 = 50;
/// What making the table for one object, layer or neighbour costs, in instructions, beside its properties and points.
const ENTRY_COST: usize = 40;

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    if !lua.rules().has("lib.editor_map") {
        return;
    }
    let maps = Library { lua, table: lua.table() };
    sandbox.built_in_modules(lua).set("editor_map", maps.table);
    maps.add_costly("editor_map.loader", 1, |args| {
        args.reply(args.call.native(&[args.get(1)], costly(counted("Map.load", 2, load))))
    });
    maps.add_costly("editor_map.after_reload", 2, |args| {
        let owner = args.get(1).as_table().ok_or_else(|| args.wrong(1, "the owner", "a table"))?;
        args.host().maps.followers(args.call).set(owner, args.get(2));
        Ok(Reply::Nothing)
    });
    maps.add_costly("editor_map.spawnable", 1, |args| objects::list(args, false));
    maps.add_costly("Map.levels", 1, |args| {
        let project = args.host().maps.project(args, &files::path_argument(args, "the path")?)?;
        args.call.pay(project.levels.len() as i64)?;
        args.reply(args.call.list(project.levels.iter().map(|level| &level.name)))
    });
    maps.add_costly("map:layers", 1, layers);
    maps.add_costly("map:objects", 2, |args| objects::list(args, true));
    maps.add_costly("map:object", 2, objects::one);
    maps.add_costly("map:draw", 3, drawing::layers);
    maps.add_costly("map:draw_object", 3, drawing::object);
    maps.add_costly("map:find", 3, cells::find);
    maps.add("map:get", 3, cells::get);
    maps.add("map:set", 4, cells::set);
    maps.add("map:move", 4, |args| solids::with_ground(args, ground::move_flyer));
    maps.add("map:ray", 4, |args| solids::with_ground(args, ground::ray));
    maps.add("map:path", 4, |args| solids::with_ground(args, ground::path));
}

/// The map that a method is called on.
struct Map<'a> {
    args: Args<'a>,
    table: Table<'a>,
    /// Its place among the [`OpenMaps`].
    open: usize,
    level: Arc<Level>,
}

impl<'a> Map<'a> {
    #[inline]
    fn of(args: Args<'a>) -> Result<Self, Refusal> {
        let found = args.get(1).as_table().and_then(|table| {
            let (open, level) = args.host().maps.shown_by(table)?;
            Some(Self { args, table, open, level })
        });
        Ok(found.ok_or_else(|| format!("call {}(...) with a colon, on what Map.load gave", args.function))?)
    }

    /// From back to front, the layers that the name at `index` means, each with its index. Nil means them all.
    fn layers(&self, index: usize) -> Result<impl DoubleEndedIterator<Item = (usize, &Layer)> + Clone, Refusal> {
        let (args, all) = (self.args, &self.level.layers);
        let name = (!args.get(index).is_nil()).then(|| args.text(index, "the layer")).transpose()?;
        args.call.pay_work(all.len() as i64 * LOOKING_WORK)?;
        if let Some(name) = name.as_ref().filter(|name| !all.iter().any(|layer| layer.answers_to(name))) {
            return Err(self.complaint(&unknown("layer", name, all.iter().map(|layer| layer.name.as_str()))));
        }
        Ok(all.iter().enumerate().filter(move |(_, layer)| name.as_ref().is_none_or(|name| layer.answers_to(name))))
    }

    /// The error that names the function, the map's file and `cause`.
    fn complaint(&self, cause: &str) -> Refusal {
        format!("{}: {}: {cause}", self.args.function, self.args.host().maps.project_of(self.open).path).into()
    }
}

fn load(args: Args<'_>) -> Answer<'_> {
    let path = files::path_argument(args, "the path")?;
    let name = (!args.get(2).is_nil()).then(|| args.text(2, "the level")).transpose()?;
    let (lua, maps) = (args.call, &args.host().maps);
    let map = lua.list([maps.open(args, &path, name.as_deref())?]);
    map.set(CHANGES, false);
    map.set_metatable(lua.upvalue(1).as_table().filter(|class| class.get("__gc").is_nil()));
    maps.followers(lua).set(map, true);
    describe(lua, args.host(), map);
    args.reply(map)
}

/// Gives `map` the fields of its level, unless it has them.
fn describe<'a>(lua: &'a Lua, host: &Host, map: Table<'a>) {
    let Some((_, level)) = host.maps.shown_by(map) else { return };
    if map.get(DESCRIBED).as_integer() == Some(level.checksum as i64) {
        return;
    }
    map.set(DESCRIBED, level.checksum as i64);
    map.set("name", &level.name);
    map.set("size", level.size);
    map.set("tile", whole(level.layout.tile.x));
    map.set("tile_size", level.layout.tile);
    map.set("columns", i64::from(level.layout.columns));
    map.set("rows", i64::from(level.layout.rows));
    map.set("background", level.background.map(|color| color.hex()));
    map.set("properties", properties(lua, &level.properties));
    let neighbours = level.neighbours.iter().map(|neighbour| {
        let entry = lua.table_with_room(0, 4);
        lua.charge(ENTRY_COST);
        entry.set("name", &neighbour.name);
        entry.set("side", neighbour.side);
        entry.set("offset", neighbour.corner);
        entry.set("size", neighbour.size);
        entry
    });
    map.set("neighbours", lua.list(neighbours));
}

fn properties<'a>(lua: &'a Lua, properties: &Properties) -> Table<'a> {
    let table = lua.table_with_room(0, properties.len());
    properties.iter().for_each(|(name, value)| table.set(name, plain::from_data(lua, value)));
    table
}

fn layers(args: Args<'_>) -> Answer<'_> {
    let (map, lua) = (Map::of(args)?, args.call);
    let list = lua.table();
    for (number, layer) in (1i64..).zip(&map.level.layers) {
        lua.pay(ENTRY_COST as i64)?;
        let entry = lua.table();
        entry.set("name", &layer.name);
        entry.set("visible", layer.visible);
        entry.set("properties", properties(lua, &layer.properties));
        list.set(number, entry);
    }
    args.reply(list)
}

impl Host {
    /// Brings the fields of every map up to date after a reload. Returns what else scripts have asked to be called
    /// then, oldest first, each with its argument.
    pub fn describe_maps<'a>(&self, lua: &'a Lua) -> Vec<(Function<'a>, Value<'a>)> {
        let mut followers: Vec<_> = self.maps.any_followers(lua).into_iter().flat_map(Table::entries).collect();
        followers.sort_by_key(|(owner, _)| owner.serial());
        let maps = followers.iter().filter(|(_, wish)| wish.as_boolean().is_some());
        maps.filter_map(|(map, _)| map.as_table()).for_each(|map| describe(lua, self, map));
        followers.into_iter().filter_map(|(owner, wish)| Some((wish.as_function()?, owner))).collect()
    }
}
