//! The host's half of `lib.tiles`: maps that are written as text, with a character for each tile.
//!
//! Item 1 of a map is a byte block, which lies in Lua's memory and so is rewound with the game. It has the number of
//! columns, the number of rows and the side of a tile, and then four bytes for each character in reading order.

use std::cell::Cell;

use super::args::Args;
use super::ground::{self, MoveRules};
use super::library::Library;
use crate::ground::{Area, Grid, Ground, Solid};
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Refusal, Reply, Value};

const HEADER_BYTES: usize = 16;
/// The work of measuring one byte of a map's text, and of storing or searching one character.
const READING_WORK: i64 = 40;
const CHARACTER_WORK: i64 = 8;
/// What each place that `find` gives costs, in instructions.
const PLACE_COST: i64 = 2;

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    if !lua.rules().has("lib.text_map") {
        return;
    }
    let natives = Library { lua, table: lua.table() };
    sandbox.built_in_modules(lua).set("text_map", natives.table);
    natives.add_costly("Tiles.read", 2, read);
    natives.add("map:get", 2, |args| {
        let map = TextMap::own(args)?;
        let character = map.grid.cell(args.vector(2, "the place")?).map(|cell| map.character(cell));
        args.reply(character.map(|character| Value::Text(args.call.text(character.encode_utf8(&mut [0; 4])))))
    });
    natives.add("map:set", 3, set);
    natives.add_costly("map:find", 2, find);
    natives.add_costly("map:slide", 4, slide);
    natives.add_costly("map:move", 4, |args| with_rules(args, ground::move_flyer));
    natives.add_costly("map:ray", 4, |args| with_rules(args, ground::ray));
    natives.add_costly("map:path", 4, |args| with_rules(args, ground::path));
}

#[inline]
fn word([a, b, c, d]: &[Cell<u8>; 4]) -> u32 {
    u32::from_le_bytes([a.get(), b.get(), c.get(), d.get()])
}

/// A map that a script has passed.
struct TextMap<'a> {
    grid: Grid,
    characters: &'a [[Cell<u8>; 4]],
}

impl<'a> TextMap<'a> {
    /// The map before the colon.
    fn own(args: Args<'a>) -> Result<Self, String> {
        let map = args.get(1).as_table().and_then(|map| Self::in_block(map.first().as_byte_block()?));
        map.ok_or_else(|| format!("call {}(...) on a map from Tiles.new, with a colon, not a dot", args.function))
    }

    fn in_block(block: &'a [Cell<u8>]) -> Option<Self> {
        let (header, characters) = block.split_first_chunk::<HEADER_BYTES>()?;
        let [columns, rows, low, high] = header.as_chunks().0 else { return None };
        let side = f64::from_bits(u64::from(word(high)) << 32 | u64::from(word(low)));
        let (size, characters) = ([word(columns) as i32, word(rows) as i32], characters.as_chunks().0);
        let grid = Grid { corner: Vec2::default(), tile: Vec2::new(side, side), size };
        (i64::from(size[0]) * i64::from(size[1]) == characters.len() as i64).then_some(Self { grid, characters })
    }

    fn bytes(&self, [column, row]: [i32; 2]) -> &[Cell<u8>; 4] {
        &self.characters[(row * self.grid.size[0] + column) as usize]
    }

    fn character(&self, cell: [i32; 2]) -> char {
        char::from_u32(word(self.bytes(cell))).unwrap_or(' ')
    }
}

/// The number of columns and of rows of a map.
///
/// Spaces at the ends of lines, and blank lines at the end, do not count, since an editor does not show them. They do
/// count where they are plainly meant: where they fill out lines of different lengths to a whole rectangle.
fn measure(text: &str) -> (usize, usize) {
    let length = |line: &str| line.chars().count();
    let visible_rows = text.trim_end().lines().count();
    let visible = || text.lines().take(visible_rows).filter(|line| !line.is_empty());
    let visible_columns = visible().map(|line| length(line.trim_end())).max().unwrap_or(0);
    let columns = visible().map(length).min().or(text.lines().next().map(length)).unwrap_or(0);
    let blank_rows = text.lines().skip(visible_rows).take_while(|line| length(line) >= columns.max(1)).count();
    let is_filled_out =
        visible().any(|line| length(line.trim_end()) < visible_columns) || blank_rows > 0 && columns > visible_columns;
    if is_filled_out && columns >= visible_columns {
        (columns, visible_rows + blank_rows)
    } else {
        (visible_columns, visible_rows)
    }
}

/// Gives the byte block for a text and a tile's side, and the number of columns and of rows.
fn read(args: Args<'_>) -> Answer<'_> {
    let (text, side) = (args.text(1, "the map")?, args.not_negative(2, "the tile")?);
    args.call.pay_work(text.len() as i64 * READING_WORK)?;
    let (columns, rows) = measure(&text);
    if columns.saturating_mul(rows) > limits::TEXT_MAP_TILES {
        let most = limits::TEXT_MAP_TILES;
        return Err(format!("Tiles.new: the map is {columns} x {rows} tiles, and may have {most} in all").into());
    }
    args.call.pay_work((columns * rows) as i64 * CHARACTER_WORK)?;
    let mut block = [&(columns as i32).to_le_bytes()[..], &(rows as i32).to_le_bytes(), &side.to_le_bytes()].concat();
    let characters = text.lines().take(rows).flat_map(|line| line.chars().chain(std::iter::repeat(' ')).take(columns));
    block.extend(characters.flat_map(|character| u32::from(character).to_le_bytes()));
    Ok(Reply::Three(args.call.byte_block(&block), Value::Integer(columns as i64), Value::Integer(rows as i64)))
}

fn set(args: Args<'_>) -> Answer<'_> {
    let (map, at) = (TextMap::own(args)?, args.vector(2, "the place")?);
    let character = args.get(3).as_bytes().filter(|bytes| bytes.len() <= 4);
    let character = character.and_then(|bytes| str::from_utf8(bytes).ok()?.parse::<char>().ok());
    let character = character.ok_or_else(|| args.wrong(3, "the tile", "one character"))?;
    if let Some(cell) = map.grid.cell(at) {
        map.bytes(cell).iter().zip(u32::from(character).to_le_bytes()).for_each(|(byte, new)| byte.set(new));
    }
    Ok(Reply::Nothing)
}

fn find(args: Args<'_>) -> Answer<'_> {
    let map = TextMap::own(args)?;
    let wanted = Characters::read(args, args.get(2), "the tiles")?;
    args.call.pay_work(map.characters.len() as i64 * CHARACTER_WORK)?;
    let cells: Vec<_> = map.grid.cells(map.grid.bounds()).filter(|cell| wanted.has(map.character(*cell))).collect();
    args.call.pay(cells.len() as i64 * PLACE_COST)?;
    args.reply(args.call.list(cells.into_iter().map(|cell| map.grid.area(cell).middle())))
}

fn slide(args: Args<'_>) -> Answer<'_> {
    let (map, mut rules) = (TextMap::own(args)?, MoveRules::default());
    Characters::read(args, args.get(4), "the solid tiles")?;
    (rules.solid, rules.edges, rules.top_down) = (args.get(4), true, true);
    let contacts = ground::move_box(args, &rules, &TextGround::new(args, map, &rules)?)?;
    let stopped = [contacts.wall.is_some(), contacts.floor || contacts.ceiling];
    Ok(Reply::Two(Value::Boolean(stopped[0] || contacts.crushed), Value::Boolean(stopped[1] || contacts.crushed)))
}

/// Runs `work` on the map before the colon, under the rules that are argument 4.
fn with_rules<'a>(args: Args<'a>, work: fn(Args<'a>, &MoveRules<'a>, &dyn Ground) -> Answer<'a>) -> Answer<'a> {
    let map = TextMap::own(args)?;
    if args.get(4).as_table().is_none() {
        return Err(args.wrong(4, "the rules", r##"a table such as { solid = "#" }"##).into());
    }
    let rules = MoveRules::read(args, 4)?;
    work(args, &rules, &TextGround::new(args, map, &rules)?)
}

/// Some characters of a map.
#[derive(Default)]
struct Characters {
    /// A bit for each ASCII character, which is all that most maps use.
    ascii: u128,
    /// If there are any others, all of them in order.
    others: Vec<char>,
}

impl Characters {
    fn read(args: Args, value: Value, name: &str) -> Result<Self, Refusal> {
        let text = value.as_bytes().ok_or_else(|| {
            let (function, got) = (args.function, value.type_name());
            format!(r##"{function}: {name} must be their characters, such as "#", got {got}"##)
        })?;
        args.call.pay_work(text.len() as i64 * CHARACTER_WORK)?;
        let mut characters = Self::default();
        text.iter().filter(|byte| byte.is_ascii()).for_each(|byte| characters.ascii |= 1 << byte);
        if !text.is_ascii() {
            characters.others.extend(String::from_utf8_lossy(text).chars());
            characters.others.sort_unstable();
        }
        Ok(characters)
    }

    #[inline]
    fn has(&self, character: char) -> bool {
        match character.is_ascii() {
            true => self.ascii >> u32::from(character) & 1 == 1,
            false => self.others.binary_search(&character).is_ok(),
        }
    }
}

/// A map, and what its characters mean to a box.
struct TextGround<'a> {
    map: TextMap<'a>,
    solid: Characters,
    one_way: Characters,
    slope_up: Characters,
    slope_down: Characters,
}

impl<'a> TextGround<'a> {
    fn new(args: Args, map: TextMap<'a>, rules: &MoveRules) -> Result<Self, Refusal> {
        let read = |value: Value, name| match value {
            Value::Nil => Ok(Characters::default()),
            _ => Characters::read(args, value, name),
        };
        Ok(Self {
            map,
            solid: read(rules.solid, "the solid tiles")?,
            one_way: read(rules.one_way, "the one_way tiles")?,
            slope_up: read(rules.slope_up, "the slope_up tiles")?,
            slope_down: read(rules.slope_down, "the slope_down tiles")?,
        })
    }
}

impl Ground for TextGround<'_> {
    fn grid(&self) -> Grid {
        self.map.grid
    }

    fn solids(&self, area: Area, found: &mut Vec<Solid>) {
        self.map.grid.cells(area).for_each(|cell| {
            let character = self.map.character(cell);
            let one_way = self.one_way.has(character);
            let shape = if self.slope_up.has(character) {
                Solid::slope_up
            } else if self.slope_down.has(character) {
                Solid::slope_down
            } else if one_way || self.solid.has(character) {
                Solid::block
            } else {
                return;
            };
            found.push(shape(self.map.grid.area(cell)).one_way(one_way));
        });
    }
}
