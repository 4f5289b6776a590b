//! Looking at the flyers from outside. No script runs, so looking changes nothing.

use std::collections::HashMap;
use std::rc::Rc;

use mlua::Value;
use serde_json::json;

use super::World;
use crate::api::circle_of;
use crate::model::data::Data;
use crate::model::geometry::{Circle, Vec2};
use crate::script::{Slot, plain, stir};

/// One flyer, as the inspector shows it.
#[derive(Clone, Debug)]
pub struct Sighting {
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
    pub fn survey(&self) -> Vec<Sighting> {
        let (kinds, mix) = (self.host.kinds.borrow(), self.host.mix.borrow());
        let cameras: HashMap<u64, Vec2> = self.cameras.borrow().iter().copied().collect();
        let sight = |member: &crate::fleets::Member<Slot>| Sighting {
            id: member.id,
            kind: kinds.all[member.kind].name.clone(),
            circle: self.host.vm.peek(member.body, circle_of).ok().flatten(),
            camera: cameras.get(&member.id).copied().unwrap_or_default(),
        };
        mix.roster().members.iter().map(sight).collect()
    }

    /// The plain-data fields of the flyer with this id, by name, but for `kind` and `id`.
    pub fn fields(&self, id: u64) -> Option<Vec<(String, Data)>> {
        let mix = self.host.mix.borrow();
        let members = &mix.roster().members;
        let flyer = self.host.vm.held(members[members.binary_search_by_key(&id, |member| member.id).ok()?].body);
        let field = |(name, value): (Value, Value)| {
            let name =
                name.as_string().map(|name| name.to_string_lossy()).or(name.as_i64().map(|index| index.to_string()))?;
            let data = plain::to_data(&self.host.vm, &value, true).ok()?;
            (name != "kind" && name != "id").then_some((name, data))
        };
        let mut fields: Vec<_> = flyer.as_table()?.pairs().flatten().filter_map(field).collect();
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        Some(fields)
    }

    /// Every flyer as `--state` writes it.
    pub fn to_json(&self) -> serde_json::Value {
        let flyer = |Sighting { id, kind, .. }| {
            let own = [("kind".to_owned(), json!(*kind)), ("id".to_owned(), json!(id))];
            let fields = self.fields(id).into_iter().flatten().map(|(name, data)| (name, data.to_json()));
            serde_json::Value::Object(own.into_iter().chain(fields).collect())
        };
        self.survey().into_iter().map(flyer).collect()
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
