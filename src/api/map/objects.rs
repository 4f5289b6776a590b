//! A map's objects, as the tables that scripts are given.

use std::collections::BTreeMap;

use super::{ENTRY_COST, LOOKING_WORK, Map, properties};
use crate::api::args::Args;
use crate::model::data::Data;
use crate::model::map::{Level, NUMBER, Object};
use crate::model::text::plain_name;
use crate::script::modules::Need;
use crate::script::sandbox::plain;
use crate::script::vm::{Answer, Refusal, Reply, Table, Value};

/// The fields that no property replaces. `id` is the host's.
const RESERVED: [&str; 5] = ["kind", "id", "object_id", "position", "properties"];

/// The kind that `class` names, if there is one: `Moving Platform` and `MovingPlatform` both name `moving_platform`.
pub fn kind_of_class(args: Args, class: &str) -> Result<Option<String>, Refusal> {
    let (kinds, plain) = (args.host().kinds(), plain_name(class));
    args.call.pay_work((kinds.all.len() + class.len()) as i64 * LOOKING_WORK)?;
    let is_alike = |name: &&str| name.split('_').flat_map(str::chars).eq(plain.split('_').flat_map(str::chars));
    let alike = || kinds.names().find(is_alike).filter(|_| !class.is_empty()).map(String::from);
    Ok(if kinds.find(&plain).is_some() { Some(plain.clone()) } else { alike() })
}

/// Remembers which kind each class names, for one call.
#[derive(Default)]
pub struct ClassKinds<'m>(BTreeMap<&'m str, Option<String>>);

impl<'m> ClassKinds<'m> {
    /// The kind of `object`'s class, if there is one.
    pub fn of(&mut self, args: Args, object: &'m Object) -> Result<Option<&str>, Refusal> {
        args.call.pay_work(LOOKING_WORK)?;
        if !self.0.contains_key(&*object.class) {
            self.0.insert(&object.class, kind_of_class(args, &object.class)?);
        }
        Ok(self.0[&*object.class].as_deref())
    }
}

fn to_table<'a>(args: Args<'a>, object: &Object, kind: Option<&str>) -> Result<Table<'a>, Refusal> {
    let (lua, text) = (args.call, object.class.len() + object.name.len());
    lua.pay((ENTRY_COST + 4 * object.points.len() + text / 16) as i64)?;
    let table = lua.table_with_room(0, 8);
    if !object.class.is_empty() {
        table.set("kind", kind.map_or_else(|| plain_name(&object.class), String::from));
        table.set("class", &object.class);
    }
    table.set("object_id", plain::from_data(lua, &object.id));
    table.set("position", object.position);
    table.set("size", object.size);
    // A field that is left out leaves the kind's own in force.
    table.set("name", Some(&object.name).filter(|name| !name.is_empty()));
    table.set("angle", Some(object.angle).filter(|angle| *angle != 0.0));
    table.set("tile", Some(i64::from(object.tile & NUMBER)).filter(|tile| *tile != 0));
    table.set("object_shape", object.shape);
    table.set("points", (!object.points.is_empty()).then(|| lua.list(object.points.iter().copied())));
    let own = properties(lua, &object.properties);
    table.set("properties", own);
    for (name, _) in object.properties.iter().filter(|(name, _)| !RESERVED.contains(&name.as_str())) {
        table.set(name, own.get(name));
    }
    Ok(table)
}

/// The objects of the layers that argument 2 means. Unless it wants `all`, only those whose class names a kind.
pub fn list(args: Args<'_>, all: bool) -> Answer<'_> {
    let map = Map::of(args)?;
    let (mut kinds, mut tables) = (ClassKinds::default(), Vec::new());
    let path = &args.host().maps.project_of(map.open).path;
    args.host().modules.note_reading(Need::DataFile(path["data/".len()..].into()));
    for object in map.layers(2)?.flat_map(|(_, layer)| &layer.objects) {
        let kind = kinds.of(args, object)?;
        if all || kind.is_some() {
            tables.push(to_table(args, object, kind)?);
        }
    }
    args.reply(args.call.list(tables))
}

/// The object of `level` whose id is `id`.
pub fn find<'m>(level: &'m Level, id: Value) -> Option<&'m Object> {
    let text = || id.as_bytes().filter(|bytes| bytes.len() < 256).map(|bytes| Data::Text(bytes.into()));
    level.object(&id.as_integer().map(Data::Integer).or_else(text)?)
}

/// `map:object(id)`. In LDtk a reference may lead to another level.
pub fn one(args: Args<'_>) -> Answer<'_> {
    let map = Map::of(args)?;
    let project = args.host().maps.project_of(map.open);
    for level in std::iter::once(&map.level).chain(&project.levels) {
        args.call.pay_work(LOOKING_WORK)?;
        if let Some(object) = find(level, args.get(2)) {
            let table = to_table(args, object, kind_of_class(args, &object.class)?.as_deref())?;
            return Ok(Reply::Two(Value::Table(table), Value::Text(args.call.text(&level.name))));
        }
    }
    args.reply(Value::Nil)
}
