//! Looking at the flyers from outside. No script runs, so looking changes nothing.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::World;
use super::readable::brief;
use crate::api::collider_of;
use crate::fleets::Member;
use crate::model::camera::Camera;
use crate::model::data::Data;
use crate::model::digest::stir;
use crate::model::error::ScriptError;
use crate::model::geometry::{Collider, Vec2};
use crate::script::kinds::fields;
use crate::script::lint::lint;
use crate::script::sandbox::plain;
use crate::script::vm::{Slot, Table, Value};

/// One flyer, as the inspector shows it.
#[derive(Clone, Debug)]
pub struct FlyerSummary {
    /// Its id.
    pub id: u64,
    /// Its kind.
    pub kind: Rc<str>,
    /// The room that it takes up, if it has a position.
    pub collider: Option<Collider>,
    /// The camera through which it was last drawn.
    pub camera: Camera,
}

/// The `fields` that `copy` can copy, by name, but for those that the host sets.
fn plain_fields<'a>(
    fields: impl IntoIterator<Item = (String, Value<'a>)>,
    mut copy: impl FnMut(&str, Value<'a>) -> Option<Data>,
) -> Vec<(String, Data)> {
    let mut fields: Vec<_> =
        fields.into_iter().filter(|(name, _)| !["kind", "id", "super"].contains(&&**name)).collect();
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    fields.into_iter().filter_map(|(name, value)| copy(&name, value).map(|data| (name, data))).collect()
}

fn own_fields(flyer: Table<'_>) -> impl Iterator<Item = (String, Value<'_>)> {
    let name = |key: Value| key.as_text().map(String::from).or(key.as_integer().map(|index| index.to_string()));
    flyer.entries().filter_map(move |(key, value)| Some((name(key)?, value)))
}

impl World {
    /// Every flyer, oldest first.
    pub fn survey(&self) -> Vec<FlyerSummary> {
        let kinds = self.host.kinds();
        let cameras: HashMap<u64, Camera> = self.bookkeeping.cameras.iter().copied().collect();
        self.enter(|lua| {
            let summary = |member: &Member<Slot>| FlyerSummary {
                id: member.id,
                kind: kinds.all[member.kind].name.clone(),
                collider: collider_of(lua.held_table(member.body).fields(), self.host.has_boxes()).ok().flatten(),
                camera: cameras.get(&member.id).copied().unwrap_or(self.host.drawing.look.get()),
            };
            self.host.roster().members.iter().map(summary).collect()
        })
    }

    pub(super) fn member(&self, id: u64) -> Option<Member<Slot>> {
        let members = &self.host.roster().members;
        Some(members[members.binary_search_by_key(&id, |member| member.id).ok()?])
    }

    /// The own plain-data fields of the flyer with this id, by name, but for `kind` and `id`.
    pub fn fields(&self, id: u64) -> Option<Vec<(String, Data)>> {
        let body = self.member(id)?.body;
        Some(self.enter(|lua| {
            plain_fields(own_fields(lua.held_table(body)), |_, value| plain::to_data(lua, value, true).ok())
        }))
    }

    /// Its other own fields, such as a NaN or a function, each as text.
    pub fn odd_fields(&self, id: u64) -> Vec<(String, String)> {
        self.enter(|lua| {
            let fields = self.member(id).into_iter().flat_map(|member| lua.held_table(member.body).entries());
            let odd = fields.filter(|(_, value)| plain::to_data(lua, *value, true).is_err());
            odd.filter_map(|(name, value)| Some((name.as_text()?.into_owned(), brief(lua, value)))).collect()
        })
    }

    /// One of its own fields, in a few words.
    pub fn describe_field(&self, id: u64, name: &str) -> String {
        self.enter(|lua| brief(lua, self.member(id).map(|it| lua.held_table(it.body).get(name)).unwrap_or_default()))
    }

    /// The kind of the flyer with this id, if it is in the mix.
    pub fn kind_of(&self, id: u64) -> Option<Rc<str>> {
        Some(self.host.kinds().all[self.member(id)?.kind].name.clone())
    }

    /// The names of the handlers of `kind`.
    #[cfg(desktop)]
    pub fn handlers_of(&self, kind: &str) -> Vec<String> {
        let kinds = self.host.kinds();
        kinds.present().filter(|(_, it)| it.name == kind).flat_map(|(_, it)| it.handlers.keys().cloned()).collect()
    }

    /// What messages call the file of `kind`.
    pub fn file_of(&self, kind: &str) -> Option<String> {
        self.host.kinds().present().find(|(_, it)| it.name == kind).map(|(_, it)| self.sources.label(&it.files[0]))
    }

    /// The position of the flyer with this id, if it is of this kind.
    pub fn position_of(&self, id: u64, kind: &str) -> Option<Vec2> {
        let member = self.member(id).filter(|member| *self.host.kinds().all[member.kind].name == *kind)?;
        self.enter(|lua| lua.held_table(member.body).get("position").as_vector()).filter(|at| at.is_finite())
    }

    /// The plain-data fields that it has from its kind.
    pub fn inherited(&self, id: u64) -> Option<Vec<(String, Data)>> {
        let member = self.member(id)?;
        let kind = self.host.kinds().all[member.kind].blueprint.as_ref()?.table;
        Some(self.enter(|lua| {
            let flyer = lua.held_table(member.body);
            let inherited = fields(lua.held_table(kind)).into_iter().filter(|(name, _)| flyer.get(name).is_nil());
            plain_fields(inherited, |_, value| plain::to_data(lua, value, true).ok())
        }))
    }

    /// A hash of every flyer's own fields, in order.
    pub fn checksum(&self) -> u64 {
        self.enter(|lua| self.host.roster().members.iter().fold(0, |hash, member| stir(hash, lua.digest(member.body))))
    }

    /// Likely mistakes in the kinds and the `game.lua` files. It reads every script, so ask once for each change.
    pub fn lint(&self) -> Vec<ScriptError> {
        let kinds = self.host.kinds();
        let blueprints: Vec<_> = kinds.present().map(|(_, blueprint)| blueprint).collect();
        self.enter(|lua| [lint(lua, &self.host.modules, &blueprints), self.host.definition(lua).warnings].concat())
    }

    /// The names of the kinds that have a flyer in the mix, and of their ancestors.
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a page has no command line"))]
    pub fn kinds_in_play(&self) -> BTreeSet<String> {
        let (kinds, roster) = (self.host.kinds(), self.host.roster());
        let in_play = kinds.present().filter(|(kind, _)| !roster.of_kind(*kind).is_empty());
        in_play.flat_map(|(_, blueprint)| blueprint.lineage.iter().cloned()).collect()
    }
}

/// Every flyer, as `--state` writes it.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (kinds, roster, mut repeats) = (self.host.kinds(), self.host.roster(), plain::Repeats::default());
        out.collect_seq(roster.members.iter().map(|&Member { id, kind, body, .. }| {
            let own = [("kind".to_owned(), json!(*kinds.all[kind].name)), ("id".to_owned(), json!(id))];
            let fields = self.enter(|lua| {
                plain_fields(own_fields(lua.held_table(body)), |name, value| {
                    repeats.copy(lua, value, format!("{id}.{name}"))
                })
            });
            let fields = fields.into_iter().map(|(name, data)| (name, data.to_json()));
            serde_json::Value::Object(own.into_iter().chain(fields).collect())
        }))
    }
}
