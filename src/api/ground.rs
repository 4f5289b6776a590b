//! `map:move`, `map:ray` and `map:path`, for any sort of map. The map's own code says which of its tiles are solid.

use std::cell::Cell;

use super::args::{Args, collider_of};
use crate::ground::{Body, Contacts, Ground, Platform, Surroundings, View, cast_ray, move_among, shortest_path};
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::model::text::unknown;
use crate::script::vm::{Answer, Refusal, Reply, Table, Value};

const RULE_NAMES: [&str; 8] =
    ["solid", "one_way", "slope_up", "slope_down", "platforms", "edges", "top_down", "diagonal"];
/// The work of reading one platform and following it.
const PLATFORM_WORK: i64 = 300;
/// What each place on a path costs, in instructions.
const PLACE_COST: i64 = 4;

/// The table of `rules` that a script has passed.
#[derive(Clone, Copy, Default)]
pub struct MoveRules<'a> {
    /// The tiles that stop a box from every side, in the map's own terms.
    pub solid: Value<'a>,
    /// The tiles that stop it only from above.
    pub one_way: Value<'a>,
    /// The slopes that rise to the right.
    pub slope_up: Value<'a>,
    /// The slopes that fall to the right.
    pub slope_down: Value<'a>,
    /// Whether everything outside the map is solid.
    pub edges: bool,
    /// Whether the game is seen from above.
    pub top_down: bool,
    diagonal: bool,
    platforms: Option<Table<'a>>,
}

impl<'a> MoveRules<'a> {
    /// The rules at `index`, which may be nil.
    pub fn read(args: Args<'a>, index: usize) -> Result<Self, String> {
        let mut rules = Self::default();
        if args.get(index).is_nil() {
            return Ok(rules);
        }
        let table = args.get(index).as_table();
        for (key, value) in table.ok_or_else(|| args.wrong(index, "the rules", "a table"))?.entries() {
            match key.as_bytes() {
                Some(b"solid") => rules.solid = value,
                Some(b"one_way") => rules.one_way = value,
                Some(b"slope_up") => rules.slope_up = value,
                Some(b"slope_down") => rules.slope_down = value,
                Some(b"edges") => rules.edges = value.is_true(),
                Some(b"top_down") => rules.top_down = value.is_true(),
                Some(b"diagonal") => rules.diagonal = value.is_true(),
                Some(b"platforms") => {
                    let list = value.as_table().filter(|list| !list.first().is_nil() || list.get("position").is_nil());
                    let wrong =
                        || format!("{}: platforms should be a list of flyers, such as {{ lift }}", args.function);
                    rules.platforms = Some(list.ok_or_else(wrong)?);
                }
                Some(name) => {
                    let name = String::from_utf8_lossy(name);
                    return Err(format!("{}: {}", args.function, unknown("rule", &name, RULE_NAMES)));
                }
                None => return Err(format!("{}: each rule needs a name, such as solid =", args.function)),
            }
        }
        Ok(rules)
    }

    /// Each of the platforms but `mover`, as if it had not moved, with its serial number.
    fn platforms(&self, args: Args<'a>, mover: Option<Table>) -> Result<Vec<(u64, Platform)>, Refusal> {
        let Some(list) = self.platforms else { return Ok(Vec::new()) };
        let (mut platforms, one_way) = (Vec::new(), ["one_way", "__index"].map(|name| args.call.text(name)));
        for (item, number) in list.items().zip(1..) {
            args.call.pay_work(PLATFORM_WORK)?;
            let wrong = |problem| format!("{}: platform {number}{problem}", args.function);
            let flyer = item.as_table().ok_or_else(|| wrong(format!(" is a {}, not a flyer", item.type_name())))?;
            if Some(flyer) != mover {
                let body = body_of(flyer).map_err(wrong)?;
                let one_way = inherited(flyer, one_way.map(Value::Text)).is_true();
                platforms.push((flyer.serial(), Platform { number, body, before: body.at, one_way }));
            }
        }
        Ok(platforms)
    }

    /// The flyer that is the platform with this number.
    fn platform(&self, number: Option<usize>) -> Value<'a> {
        self.platforms.zip(number).map_or(Value::Nil, |(list, number)| list.get(number))
    }

    /// The map and the platforms as they stand.
    fn surroundings<'g>(&self, args: Args<'a>, ground: &'g dyn Ground) -> Result<Surroundings<'g>, Refusal> {
        let mut around = Surroundings::new(ground, self.edges);
        around.set_platforms(self.platforms(args, None)?.iter().map(|(_, platform)| platform.solid()));
        Ok(around)
    }
}

/// The field `name` of a flyer or of its kind. `index` is the string `__index`.
fn inherited<'a>(flyer: Table<'a>, [name, index]: [Value<'a>; 2]) -> Value<'a> {
    let tables = std::iter::successors(Some(flyer), |table| table.metatable()?.get(index).as_table());
    tables.take(64).map(|table| table.get(name)).find(|value| !value.is_nil()).unwrap_or_default()
}

/// A flyer's `hitbox`, or else the square round its `radius`. An error goes after the words for the flyer.
fn body_of(flyer: Table) -> Result<Body, String> {
    let collider = collider_of(flyer.fields(), true).map_err(|problem| format!("'s {problem}"))?;
    let collider = collider.ok_or(" has no position")?;
    let radius = collider.circle.radius;
    let half = collider.half_box.or_else(|| flyer.fields().imitation_box().map(|size| size * 0.5));
    Ok(Body::new(collider.circle.at, half.unwrap_or(Vec2::new(radius, radius))))
}

/// Sets where each of `platforms` was when `mover` last moved among it, and remembers where it is now.
///
/// The places are kept in a table with weak keys, so they are rewound with the game and go when the mover does.
fn recall_platforms(args: Args, mover: Table, platforms: &mut [(u64, Platform)]) {
    let lua = args.call;
    let slot = args.host().platform_places.get().unwrap_or_else(|| lua.hold(lua.weak_keyed_table()));
    args.host().platform_places.set(Some(slot));
    let places = lua.held_table(slot);
    let block = places.get(mover).as_byte_block().unwrap_or_default();
    let word = |bytes: &[Cell<u8>; 8]| u64::from_le_bytes(bytes.each_ref().map(Cell::get));
    // A record is a serial number, an x and a y, and they are in order.
    let (records, mut newer): (&[[_; 3]], Vec<_>) = (block.as_chunks().0.as_chunks().0, Vec::new());
    for (serial, platform) in platforms {
        if let Ok(found) = records.binary_search_by_key(serial, |record| word(&record[0])) {
            let [_, x, y] = records[found].each_ref().map(|bytes| f64::from_bits(word(bytes)));
            platform.before = Vec2::new(x, y);
        }
        newer.push([*serial, platform.body.at.x.to_bits(), platform.body.at.y.to_bits()]);
    }
    newer.sort_unstable();
    let bytes = newer.into_iter().flatten().flat_map(u64::to_le_bytes);
    if block.len() == bytes.size_hint().0 {
        block.iter().zip(bytes).for_each(|(cell, byte)| cell.set(byte));
    } else {
        places.set(mover, lua.byte_block(&bytes.collect::<Vec<_>>()));
    }
}

/// Moves the flyer that is argument 2 by argument 3, and says what it met.
pub fn move_box<'a>(args: Args<'a>, rules: &MoveRules<'a>, ground: &dyn Ground) -> Result<Contacts, Refusal> {
    let (flyer, step) = (args.flyer(2, "the first argument")?, args.place(3, "the step")?);
    let mut body = body_of(flyer).map_err(|problem| format!("{}: the flyer{problem}", args.function))?;
    let (tile, most) = (ground.grid().tile, limits::MOVED_BOX_TILES);
    if 2.0 * body.half.x > most * tile.x || 2.0 * body.half.y > most * tile.y {
        return Err(format!("{}: the flyer's box may be {most} tiles wide and high", args.function).into());
    }
    let mut platforms = rules.platforms(args, Some(flyer))?;
    if rules.platforms.is_some() {
        recall_platforms(args, flyer, &mut platforms);
    }
    let platforms: Vec<_> = platforms.into_iter().map(|(_, platform)| platform).collect();
    let mut around = Surroundings::new(ground, rules.edges);
    let view = if rules.top_down { View::Top } else { View::Side };
    let contacts = move_among(&mut around, &mut body, step, &platforms, view);
    args.call.pay_work(around.work())?;
    if !body.at.is_finite() {
        return Err(format!("{}: the flyer's position would not be finite", args.function).into());
    }
    flyer.set_position(body.at);
    Ok(contacts)
}

/// `map:move(flyer, step, rules)`.
pub fn move_flyer<'a>(args: Args<'a>, rules: &MoveRules<'a>, ground: &dyn Ground) -> Answer<'a> {
    let Contacts { floor, ceiling, wall, riding, crushed } = move_box(args, rules, ground)?;
    let contacts = args.call.table_with_room(0, 4);
    contacts.set("floor", floor);
    contacts.set("ceiling", ceiling);
    contacts.set("crushed", crushed);
    wall.into_iter().for_each(|side| contacts.set("wall", i64::from(side)));
    riding.into_iter().for_each(|_| contacts.set("riding", rules.platform(riding)));
    args.reply(contacts)
}

/// `map:ray(from, to, rules)`.
pub fn ray<'a>(args: Args<'a>, rules: &MoveRules<'a>, ground: &dyn Ground) -> Answer<'a> {
    let mut around = rules.surroundings(args, ground)?;
    let hit = cast_ray(&mut around, args.place(2, "from")?, args.place(3, "to")?);
    args.call.pay_work(around.work())?;
    let Some(hit) = hit else { return args.reply(Value::Nil) };
    // Adding zero turns -0 into 0.
    let [at, normal] = [hit.at, hit.normal + Vec2::default()].map(|vector| Value::Table(args.call.vector(vector)));
    Ok(hit.platform.map_or(Reply::Two(at, normal), |_| Reply::Three(at, normal, rules.platform(hit.platform))))
}

/// `map:path(from, to, rules)`.
pub fn path<'a>(args: Args<'a>, rules: &MoveRules<'a>, ground: &dyn Ground) -> Answer<'a> {
    let mut around = rules.surroundings(args, ground)?;
    let way = shortest_path(&mut around, args.place(2, "from")?, args.place(3, "to")?, rules.diagonal);
    args.call.pay_work(around.work())?;
    args.call.pay(way.as_ref().map_or(0, Vec::len) as i64 * PLACE_COST)?;
    args.reply(way.map(|way| args.call.list(way)))
}
