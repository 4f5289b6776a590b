//! The kinds of one world. A kind keeps its number and its flyers' metatable through every reload.

use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Table, Value};

use super::Host;
use crate::fleets::KindId;
use crate::script::Blueprint;

/// A kind that exists, or once did.
pub struct Kind {
    /// Its name.
    pub name: Rc<str>,
    /// `None` once its last file is gone.
    pub blueprint: Option<Blueprint>,
    /// Itself and every kind that extends it.
    pub family: Vec<KindId>,
    /// The metatable of its flyers.
    pub metatable: Table,
}

/// Every kind, by number.
#[derive(Default)]
pub struct Kinds {
    /// In the order that they first appeared.
    pub all: Vec<Kind>,
    numbers: HashMap<Rc<str>, KindId>,
}

impl Kinds {
    /// The number of the kind called `name`, if it exists now.
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.numbers.get(name).copied().filter(|kind| self.all[*kind].blueprint.is_some())
    }

    /// The kinds that exist now.
    pub fn present(&self) -> impl Iterator<Item = (KindId, &Blueprint)> {
        self.all.iter().enumerate().filter_map(|(number, kind)| Some((number, kind.blueprint.as_ref()?)))
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.present().map(|(_, blueprint)| blueprint.name.as_str())
    }
}

impl Host {
    /// Makes these the kinds that exist, for live flyers too.
    pub fn define(&self, blueprints: Vec<Blueprint>) -> mlua::Result<()> {
        let kinds = &mut *self.kinds.borrow_mut();
        kinds.all.iter_mut().for_each(|kind| (kind.blueprint, kind.family) = (None, Vec::new()));
        for blueprint in blueprints {
            let name: Rc<str> = blueprint.name.as_str().into();
            let number = *kinds.numbers.entry(name.clone()).or_insert(kinds.all.len());
            if number == kinds.all.len() {
                let metatable = self.flyer_metatable(name.clone())?;
                kinds.all.push(Kind { name, blueprint: None, family: Vec::new(), metatable });
            }
            kinds.all[number].metatable.raw_set("__index", &blueprint.table)?;
            kinds.all[number].blueprint = Some(blueprint);
        }
        let descents: Vec<(KindId, KindId)> = (kinds.present())
            .flat_map(|(number, blueprint)| blueprint.lineage.iter().map(move |ancestor| (ancestor, number)))
            .filter_map(|(ancestor, number)| Some((kinds.find(ancestor)?, number)))
            .collect();
        for (ancestor, number) in descents {
            if !kinds.all[ancestor].family.contains(&number) {
                kinds.all[ancestor].family.push(number);
            }
        }
        Ok(())
    }

    fn flyer_metatable(&self, name: Rc<str>) -> mlua::Result<Table> {
        let metatable = self.locked("flyer")?;
        metatable.raw_set("kind", &*name)?;
        let show =
            move |_: &_, flyer: Table| Ok(format!("{name} #{}", flyer.raw_get::<Value>("id")?.as_i64().unwrap_or(0)));
        metatable.raw_set("__tostring", self.sandbox().function(show)?).map(|()| metatable)
    }
}
