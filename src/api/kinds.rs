//! The kinds of one world. A kind keeps its number and its flyers' metatable through every reload.

use std::collections::HashMap;
use std::rc::Rc;

use super::Host;
use super::library::locked_metatable;
use crate::fleets::KindId;
use crate::script::kinds::Blueprint;
use crate::script::sandbox::costly;
use crate::script::vm::{IntoValue, Lua, Slot, Table};

/// A kind that exists, or once did.
pub struct Kind {
    /// Its name.
    pub name: Rc<str>,
    /// `None` once its last file is gone.
    pub blueprint: Option<Blueprint>,
    /// Itself and every kind that extends it.
    pub family: Rc<[KindId]>,
    /// The metatable of its flyers.
    pub metatable: Slot,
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

    /// The kind itself and then its ancestors, each once.
    pub fn lineage(&self, kind: KindId) -> Vec<KindId> {
        let mut lineage = Vec::new();
        for ancestor in self.all[kind].blueprint.iter().flat_map(|blueprint| &blueprint.lineage) {
            lineage.extend(self.find(ancestor).filter(|ancestor| !lineage.contains(ancestor)));
        }
        lineage
    }
}

impl Host {
    /// Makes these the kinds that exist, for live flyers too.
    pub fn define(&self, lua: &Lua, blueprints: Vec<Blueprint>) {
        let old = self.kinds();
        old.present().for_each(|(_, blueprint)| blueprint.release(lua));
        let absent =
            |name: &Rc<str>, metatable| Kind { name: name.clone(), blueprint: None, family: Rc::default(), metatable };
        let all = old.all.iter().map(|kind| absent(&kind.name, kind.metatable)).collect();
        let mut kinds = Kinds { all, numbers: old.numbers.clone() };
        for blueprint in blueprints {
            let name: Rc<str> = blueprint.name.as_str().into();
            let number = *kinds.numbers.entry(name.clone()).or_insert(kinds.all.len());
            if number == kinds.all.len() {
                kinds.all.push(absent(&name, lua.hold(flyer_metatable(lua, &name))));
            }
            lua.held_table(kinds.all[number].metatable).set("__index", lua.held(blueprint.table));
            kinds.all[number].blueprint = Some(blueprint);
        }
        let mut families = vec![Vec::new(); kinds.all.len()];
        for number in 0..kinds.all.len() {
            kinds.lineage(number).into_iter().for_each(|ancestor| families[ancestor].push(number));
        }
        kinds.all.iter_mut().zip(families).for_each(|(kind, family)| kind.family = family.into());
        self.kinds.replace(Rc::new(kinds));
    }
}

fn flyer_metatable<'a>(lua: &'a Lua, name: &str) -> Table<'a> {
    let metatable = locked_metatable(lua, "flyer");
    metatable.set("kind", name);
    let show = costly(|call| {
        let id = call.argument(1).as_table().and_then(|flyer| flyer.get("id").as_integer());
        call.reply(format!("{} #{}", call.upvalue(1).as_text().unwrap_or_default(), id.unwrap_or(0)))
    });
    metatable.set("__tostring", lua.native(&[name.into_value(lua)], show));
    metatable
}
