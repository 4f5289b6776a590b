//! What the names in a table of rules make of a map's tiles, layers and objects.

use std::collections::BTreeSet;

use super::Map;
use crate::api::args::Args;
use crate::api::ground::MoveRules;
use crate::model::geometry::Vec2;
use crate::model::map::{FLIPPED_ACROSS, Layer, NUMBER, Tile};
use crate::model::text::unknown;
use crate::script::vm::{Refusal, Value};

/// Names in one rule.
const MOST_NAMES: usize = 1000;

/// What a rule makes of a tile. Where several rules name it, the first of these counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    SlopeUp,
    SlopeDown,
    OneWay,
    Solid,
}

impl Role {
    /// The role of a tile whose cell holds `value`: a slope that is flipped across runs the other way.
    pub fn flipped(self, value: u32) -> Self {
        match self {
            Self::SlopeUp if value & FLIPPED_ACROSS != 0 => Self::SlopeDown,
            Self::SlopeDown if value & FLIPPED_ACROSS != 0 => Self::SlopeUp,
            role => role,
        }
    }
}

/// Each role, with the name of its rule. A rule that is left out means whatever has that name in the map.
const ROLES: [(Role, &str); 4] =
    [(Role::SlopeUp, "slope_up"), (Role::SlopeDown, "slope_down"), (Role::OneWay, "one_way"), (Role::Solid, "solid")];

/// The rules in the order of [`ROLES`].
fn lists<'a>(rules: &MoveRules<'a>) -> [Value<'a>; 4] {
    [rules.slope_up, rules.slope_down, rules.one_way, rules.solid]
}

/// The items of a rule, which is one item or a list of them.
fn items(rule: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let list = rule.as_table().into_iter().flat_map(|list| list.items().take(MOST_NAMES + 1));
    list.chain(rule.as_table().is_none().then_some(rule))
}

/// One item of a rule.
enum Name {
    Text(String),
    Number(i64),
}

/// The items of each rule, in the order of [`ROLES`]. None is a rule that was left out.
#[derive(Default)]
pub struct Names([Option<Vec<Name>>; 4]);

impl Names {
    pub fn read(args: Args, rules: &MoveRules) -> Result<Self, String> {
        let name =
            |item: Value| item.as_text().map(|text| Name::Text(text.into())).or(item.as_integer().map(Name::Number));
        let mut names = Self::default();
        for (index, rule) in lists(rules).into_iter().enumerate().filter(|(_, rule)| !rule.is_nil()) {
            let expected = format!("a list of up to {MOST_NAMES} names, such as {{ \"walls\" }}");
            let wrong = || format!("{}: {} should be {expected}", args.function, ROLES[index].1);
            let list: Option<Vec<Name>> = items(rule).map(name).collect();
            names.0[index] = Some(list.filter(|list| list.len() <= MOST_NAMES).ok_or_else(wrong)?);
        }
        Ok(names)
    }

    /// Whether they are what `rules` holds.
    #[inline]
    pub fn are(&self, rules: &MoveRules) -> bool {
        self.0.iter().zip(lists(rules)).all(|(names, rule)| {
            let Some(names) = names else { return rule.is_nil() };
            let mut items = items(rule);
            let is_next = |name: &Name| match (name, items.next()) {
                (Name::Text(name), Some(item)) => item.as_bytes() == Some(name.as_bytes()),
                (Name::Number(number), Some(item)) => item.as_integer() == Some(*number),
                (_, None) => false,
            };
            names.iter().all(is_next) && items.next().is_none()
        })
    }

    /// How many there are in all.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().map(Vec::len).sum()
    }

    /// Whether collision shapes say what is solid, as there is no rule for that.
    pub fn go_by_shapes(&self) -> bool {
        self.0[Role::Solid as usize].is_none()
    }

    /// The role of something that `has` some names, and perhaps a `number`.
    pub fn role(&self, has: impl Fn(&str) -> bool, number: Option<u32>) -> Option<Role> {
        let means = |name: &Name| match name {
            Name::Text(name) => has(name),
            Name::Number(wanted) => number.map(i64::from) == Some(*wanted),
        };
        let mut rules = self.0.iter().zip(ROLES);
        rules
            .find(|(names, (_, own))| names.as_ref().map_or_else(|| has(own), |it| it.iter().any(means)))
            .map(|(_, it)| it.0)
    }

    /// The role of a tile of `layer` when no rule names either. A layer with parallax is only scenery.
    pub fn role_by_shape(&self, layer: &Layer, tile: &Tile) -> Option<Role> {
        let scrolls_with_level = layer.parallax.factor == Vec2::new(1.0, 1.0);
        (self.go_by_shapes() && scrolls_with_level && !tile.outlines.is_empty()).then_some(Role::Solid)
    }

    /// Refuses a name that nothing in the map has.
    pub fn check(&self, map: &Map) -> Result<(), Refusal> {
        let (layers, mut known) = (&map.level.layers, BTreeSet::new());
        for layer in layers {
            let tiles = layer.grid.iter().flat_map(|grid| grid.tiles.all()).flat_map(|(_, tile)| &tile.names);
            let classes = layer.objects.iter().map(|object| &object.class).filter(|class| !class.is_empty());
            known.extend(tiles.chain(classes).chain([&layer.name]).map(String::as_str));
        }
        let has_tile =
            |number: u32| layers.iter().flat_map(|layer| &layer.grid).any(|grid| grid.tiles.get(number).is_some());
        self.0.iter().flatten().flatten().try_for_each(|name| match name {
            Name::Text(name) if !known.contains(&**name) && !layers.iter().any(|layer| layer.answers_to(name)) => {
                Err(map.complaint(&unknown("name", name, known.iter().copied())))
            }
            Name::Number(number) if !(1..=NUMBER.into()).contains(number) || !has_tile(*number as u32) => {
                Err(map.complaint(&format!("no tile has the number {number}")))
            }
            _ => Ok(()),
        })
    }
}
