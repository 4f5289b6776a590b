//! Looking at the flyers from outside. No script runs, so looking changes nothing.

use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Table, Value};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::World;
use crate::api::circle_of;
use crate::fleets::{KindId, Member};
use crate::model::data::Data;
use crate::model::geometry::{Circle, Vec2};
use crate::script::{Slot, fields, plain, stir};

/// One flyer, as the inspector shows it.
#[derive(Clone, Debug)]
pub struct FlyerSummary {
    /// Its id.
    pub id: u64,
    /// Its kind.
    pub kind: Rc<str>,
    /// Its circle, if it has a position.
    pub circle: Option<Circle>,
    /// What its last `draw` added to positions to place them in the view.
    pub camera: Vec2,
}

impl World {
    /// Every flyer, oldest first.
    pub fn survey(&self) -> Vec<FlyerSummary> {
        let (kinds, mix) = (self.host.kinds.borrow(), self.host.mix.borrow());
        let cameras: HashMap<u64, Vec2> = self.cameras.borrow().iter().copied().collect();
        let sight = |member: &Member<Slot>| FlyerSummary {
            id: member.id,
            kind: kinds.all[member.kind].name.clone(),
            circle: self.host.vm.peek(member.body, circle_of).ok().flatten(),
            camera: cameras.get(&member.id).copied().unwrap_or_default(),
        };
        mix.roster().members.iter().map(sight).collect()
    }

    fn flyer(&self, id: u64) -> Option<(Table, KindId)> {
        let mix = self.host.mix.borrow();
        let members = &mix.roster().members;
        let member = members[members.binary_search_by_key(&id, |member| member.id).ok()?];
        Some((self.host.vm.held(member.body).as_table()?.clone(), member.kind))
    }

    fn plain_fields(&self, fields: impl Iterator<Item = (String, Value)>) -> Vec<(String, Data)> {
        let wanted = fields.filter(|(name, _)| !["kind", "id", "super"].contains(&name.as_str()));
        let plain = |(name, value)| Some((name, plain::to_data(&self.host.vm, &value, true).ok()?));
        let mut fields: Vec<_> = wanted.filter_map(plain).collect();
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields
    }

    /// The own plain-data fields of the flyer with this id, by name, but for `kind` and `id`.
    pub fn fields(&self, id: u64) -> Option<Vec<(String, Data)>> {
        let named = |(name, value): (Value, Value)| {
            let text = name.as_string().map(|name| name.to_string_lossy());
            Some((text.or(name.as_i64().map(|index| index.to_string()))?, value))
        };
        Some(self.plain_fields(self.flyer(id)?.0.pairs().flatten().filter_map(named)))
    }

    /// The plain-data fields that it has from its kind.
    pub fn inherited(&self, id: u64) -> Option<Vec<(String, Data)>> {
        let (flyer, kind) = self.flyer(id)?;
        let all = fields(&self.host.kinds.borrow().all[kind].blueprint.as_ref()?.table);
        let lacks = |name: &str| flyer.raw_get::<Value>(name).is_ok_and(|own| own.is_nil());
        Some(self.plain_fields(all.into_iter().filter(|(name, _)| lacks(name))))
    }

    /// A hash of every flyer's own fields, in order.
    pub fn checksum(&self) -> u64 {
        self.host
            .mix
            .borrow()
            .roster()
            .members
            .iter()
            .fold(0, |hash, member| stir(hash, self.host.vm.digest(member.body)))
    }
}

/// Every flyer, as `--state` writes it.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.survey().into_iter().map(|FlyerSummary { id, kind, .. }| {
            let own = [("kind".to_owned(), json!(*kind)), ("id".to_owned(), json!(id))];
            let fields = self.fields(id).into_iter().flatten().map(|(name, data)| (name, data.to_json()));
            serde_json::Value::Object(own.into_iter().chain(fields).collect())
        }))
    }
}
