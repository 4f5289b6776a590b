//! What makes a state of a game new. It is described as many small facts, such as that a door's `open` is true, and a
//! state is new if one of its facts is. Numbers and places are rounded, so that the facts run out.

use std::collections::HashSet;

use crate::model::CYCLES_PER_SECOND;
use crate::model::digest::{stir, stir_bytes};
use crate::script::sandbox::plain::host_type;
use crate::script::vm::{Table, Value};
use crate::simulation::Simulation;

/// Only the oldest flyers of each kind are looked at, and only small tables are looked into.
const FLYERS_OF_A_KIND: usize = 8;
const TABLE_ENTRIES: usize = 48;
const TABLE_DEPTH: u32 = 2;
/// Functions that are followed from a handler to the file's local variables.
const CALL_DEPTH: u32 = 3;
/// Whole numbers up to this are told apart from their neighbours.
const EXACT: f64 = 64.0;
/// Places are rounded to the squares of a grid with this many across the view.
const SQUARES: f64 = 40.0;

/// What a fact is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// Which lines have run in the file at this place among the sources' files.
    Lines(usize),
    /// How many seconds the coin has lasted.
    Time,
    /// A hash of a part of the state, such as one field of one kind.
    State(u64),
}

/// A subject, and its value or a hash of that.
pub type Fact = (Subject, u64);

/// Tells `note` the facts of the game as it stands. Their order may differ from run to run.
pub fn of(simulation: &Simulation, note: &mut dyn FnMut(Fact)) {
    let (world, coin) = (simulation.world(), simulation.coin());
    let (kinds, roster) = (world.host.kinds(), world.host.roster());
    note((Subject::Time, (simulation.frame() - coin.frame) / CYCLES_PER_SECOND));
    let mut reader = Reader { note, square: world.host.space().width / SQUARES, followed: HashSet::new() };
    let coin = hash(0, coin.name.unwrap_or_default());
    reader.note(hash(0, "the coin"), coin);
    reader.note(hash(0, "the store"), world.host.carried.borrow().store.digest);
    let census = kinds.present().fold(coin, |census, (kind, _)| stir(census, roster.of_kind(kind).len() as u64));
    world.enter(|lua| {
        for (kind, blueprint) in kinds.present() {
            let (subject, places) = (hash(1, &blueprint.name), roster.of_kind(kind));
            reader.note(subject, rounded(places.len() as f64));
            for place in places.iter().take(FLYERS_OF_A_KIND) {
                let flyer = lua.held_table(roster.members[*place as usize].body);
                reader.flyer(subject, flyer, (places.len() == 1).then_some(census));
            }
            for handler in blueprint.handlers.values().filter(|_| !places.is_empty()) {
                reader.locals(stir(subject, 0), lua.held(*handler), CALL_DEPTH);
            }
        }
    });
}

struct Reader<'a> {
    note: &'a mut dyn FnMut(Fact),
    /// The side of a square.
    square: f64,
    /// The functions and tables that have been reached through local variables.
    followed: HashSet<u64>,
}

impl Reader<'_> {
    fn note(&mut self, subject: u64, value: u64) {
        (self.note)((Subject::State(subject), value));
    }

    /// A flyer that is alone of its kind may be the player's, and is given the `census` of all kinds. A place is then new
    /// again when it has picked up a key, or when there is one gem fewer.
    fn flyer(&mut self, kind: u64, flyer: Table, census: Option<u64>) {
        let (place, is_alone) = (self.place(flyer), census.is_some());
        place.into_iter().for_each(|place| self.note(hash(kind, "its place"), place));
        if let Some((place, census)) = place.zip(census) {
            self.note(hash(kind, "its place in the mix"), stir(place, census));
        }
        for (name, value) in small(flyer).filter(|(name, _)| name.as_bytes() != Some(b"id")) {
            let subject = key(kind, name);
            self.value(subject, value, TABLE_DEPTH);
            if let Some(place) = place.filter(|_| is_alone && is_discrete(value)) {
                self.note(hash(subject, "in its place"), stir(place, summary(value)));
            }
        }
    }

    /// The square that its `position` is in, or its own `x` and `y`.
    fn place(&self, flyer: Table) -> Option<u64> {
        let table = flyer.get("position").as_table().unwrap_or(flyer);
        let [x, y] = [table.get("x").as_number()?, table.get("y").as_number()?];
        let is_tile = [x, y].iter().all(|part| part.fract() == 0.0 && part.abs() <= EXACT);
        let [x, y] = [x, y].map(|part| (if is_tile { part } else { part / self.square }).floor() as i64 as u64);
        Some(stir(stir(is_tile.into(), x), y))
    }

    fn value(&mut self, subject: u64, value: Value, depth: u32) {
        self.note(subject, summary(value));
        if let Some(table) = value.as_table().filter(|table| depth > 0 && host_type(*table).is_none()) {
            self.note(stir(subject, 1), rounded(table.length() as f64));
            small(table).for_each(|(name, value)| self.value(key(subject, name), value, depth - 1));
        }
    }

    /// The local variables of a file that `function` uses.
    fn locals(&mut self, kind: u64, function: Value, depth: u32) {
        let Some(function) = function.as_function().filter(|_| depth > 0) else { return };
        for (name, value) in (1..=u8::MAX).map_while(|index| function.upvalue(index)) {
            if name != "_ENV" && value.serial().is_none_or(|serial| self.followed.insert(serial)) {
                self.value(hash(kind, &name), value, 1);
                self.locals(kind, value, depth - 1);
            }
        }
    }
}

fn hash(start: u64, name: &str) -> u64 {
    stir_bytes(start, name.as_bytes())
}

/// The entries of `table` but for its functions, or none if it is large. Which came first would depend on addresses.
fn small(table: Table<'_>) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
    let is_small = table.entries().nth(TABLE_ENTRIES).is_none();
    table.entries().take_while(move |_| is_small).filter(|(_, value)| value.as_function().is_none())
}

/// The subject of the entry `name` of a table. The items of a list share one.
fn key(table: u64, name: Value) -> u64 {
    stir_bytes(table, name.as_bytes().unwrap_or_default())
}

fn is_discrete(value: Value) -> bool {
    matches!(value, Value::Boolean(_) | Value::Integer(_) | Value::Text(_))
}

fn summary(value: Value) -> u64 {
    match (value, value.as_number()) {
        (_, Some(number)) => rounded(number),
        (Value::Boolean(flag), _) => 1 + u64::from(flag),
        (Value::Text(text), _) => stir_bytes(0, &text.bytes()[..text.bytes().len().min(256)]),
        _ => 3,
    }
}

/// A small whole number as it is, a large one to within an eighth, and any other to within a factor of two.
fn rounded(number: f64) -> u64 {
    let dropped_bits = match number.abs() {
        size if size.is_nan() => return 4,
        size if size.fract() == 0.0 => {
            if size <= EXACT {
                0
            } else {
                49
            }
        }
        size if size < 1.0 / EXACT => return 5,
        _ => 52,
    };
    stir(dropped_bits, number.to_bits() >> dropped_bits)
}
