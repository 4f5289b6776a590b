//! `fleets`, and every flyer's `is`.

use std::rc::Rc;

use mlua::{Function, IntoLua, Table, Value};

use super::{Coin, Host, args};
use crate::fleets::KindId;
use crate::model::limits;
use crate::model::text::{absent_kind, quoted, unknown};
use crate::script::{Fault, kind_of, plain, report, type_name};

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let all = host.methods_of(&host.fleets, "fleets")?;
    method(host, &all, "add", |host, kind, fields| host.add(&args::text(&kind, "fleets:add", "the kind")?, &fields))?;
    method(host, &all, "remove", |host, flyer, _| {
        let serial = host.serial_of(&flyer, "fleets:remove")?;
        Ok(host.mix.borrow_mut().remove(serial))
    })?;
    method(host, &all, "has", |host, flyer, _| {
        Ok(!flyer.is_nil() && host.mix.borrow().has(host.serial_of(&flyer, "fleets:has")?))
    })?;
    method(host, &all, "all", |host, kind, _| {
        let family = host.family(&kind, "fleets:all")?;
        let roster = host.roster();
        let mut places: Vec<u32> = family.iter().flat_map(|kind| roster.of_kind(*kind)).copied().collect();
        places.sort();
        host.vm.charge(places.len() * 10);
        Ok(host
            .vm
            .lua()
            .create_sequence_from(places.iter().map(|place| host.vm.held(roster.members[*place as usize].body)))?)
    })?;
    method(host, &all, "first", |host, kind, _| {
        let family = host.family(&kind, "fleets:first")?;
        let roster = host.roster();
        let oldest = family.iter().filter_map(|kind| roster.of_kind(*kind).first()).min();
        Ok(oldest.map(|place| host.vm.held(roster.members[*place as usize].body)))
    })?;
    method(host, &all, "count", |host, kind, _| {
        let family = host.family(&kind, "fleets:count")?;
        Ok(family.iter().map(|kind| host.mix.borrow().roster().of_kind(*kind).len()).sum::<usize>())
    })?;
    method(host, &all, "insert_coin", |host, name, data| {
        host.coin.replace(Some(host.coin_from(&name, &data)?));
        Ok(Value::Nil)
    })
}

fn method<R: IntoLua>(
    host: &Rc<Host>,
    methods: &Table,
    name: &'static str,
    body: impl Fn(&Host, Value, Value) -> Result<R, Fault> + 'static,
) -> mlua::Result<()> {
    let this = host.clone();
    let function = host.sandbox().function(move |_, (fleets, first, second): (Value, Value, Value)| {
        if fleets.as_table() != Some(&this.fleets) {
            return Err(format!("call fleets:{name}(...) with a colon, not a dot").into());
        }
        body(&this, first, second)
    })?;
    methods.raw_set(name, function)
}

pub fn is(host: &Rc<Host>) -> mlua::Result<Function> {
    let this = host.clone();
    host.sandbox().function(move |_, (flyer, kind): (Value, Value)| {
        let own = flyer.as_table().and_then(|flyer| flyer.metatable()?.raw_get::<String>("kind").ok());
        let own = own.ok_or_else(|| "call it on a flyer with a colon, as in other:is(\"rock\")".to_owned())?;
        args::text(&kind, "is", "the kind")?;
        let family = this.family(&kind, "is")?;
        Ok(this.kinds.borrow().find(&own).is_some_and(|own| family.contains(&own)))
    })
}

impl Host {
    /// Makes a flyer and runs its `init`. It must be called inside a call to a script.
    pub fn add(&self, name: &str, fields: &Value) -> Result<Table, Fault> {
        let (kind, metatable, init) = self.kind_to_add(name)?;
        if self.mix.borrow().population() >= limits::FLYERS {
            self.crowded_at.set(self.vm.serial(&self.vm.lua().create_table()?));
            return Err(format!("cannot add {}: a game may have {} flyers", quoted(name), limits::FLYERS).into());
        } else if self.init_depth.get() >= limits::INIT_DEPTH {
            let depth = limits::INIT_DEPTH;
            return Err(
                format!("cannot add {}: inits are {depth} deep; does one add its own kind?", quoted(name)).into()
            );
        }
        let flyer = self.copy_fields(name, fields)?;
        flyer.set_metatable(Some(metatable))?;
        let serial = self.vm.serial(&flyer);
        let id = self.mix.borrow_mut().add(kind, serial, self.vm.hold(&flyer)?);
        flyer.raw_set("kind", name)?;
        flyer.raw_set("id", id)?;
        let Some(init) = init else { return Ok(flyer) };
        self.init_depth.set(self.init_depth.get() + 1);
        let result = self.sandbox().nested(&init, (&flyer, &self.fleets));
        self.init_depth.set(self.init_depth.get() - 1);
        result.map(|_| flyer).map_err(|mut failure| {
            self.mix.borrow_mut().remove(serial);
            failure.context.get_or_insert_with(|| format!("in init of {name} #{id}"));
            failure.into()
        })
    }

    fn kind_to_add(&self, name: &str) -> Result<(KindId, Table, Option<Function>), String> {
        let kinds = self.kinds.borrow();
        if let Some(number) = kinds.find(name) {
            let kind = &kinds.all[number];
            let init = kind.blueprint.as_ref().and_then(|blueprint| blueprint.handlers.get("init").cloned());
            return Ok((number, kind.metatable.clone(), init));
        }
        let sources = self.library.sources();
        Err(match sources.files().find(|file| kind_of(file).as_deref() == Some(name)) {
            Some(file) => {
                format!("cannot add {}: {} did not load", quoted(name), sources.label(&file))
            }
            _ => unknown("kind", name, kinds.names()),
        })
    }

    fn copy_fields(&self, name: &str, fields: &Value) -> Result<Table, Fault> {
        let flyer = self.vm.lua().create_table_with_capacity(0, 8)?;
        match fields {
            Value::Nil => {}
            Value::Table(fields) if plain::as_vector(&self.vm, fields).is_none() => {
                let mut vectors = Vec::new();
                fields.for_each(|key: Value, value: Value| {
                    self.vm.charge(20);
                    let vector = value.as_table().and_then(|table| plain::as_vector(&self.vm, table));
                    vectors.extend(vector.map(|vector| (key.clone(), vector)));
                    flyer.raw_set(key, value)
                })?;
                // The order in which tables are made shows in `pairs`, so it must not follow the hash.
                vectors.sort_by_cached_key(|(key, _)| {
                    (key.as_i64(), key.as_string().map(|name| name.as_bytes().to_vec()))
                });
                for (key, vector) in vectors {
                    flyer.raw_set(key, plain::new_vector(&self.vm, vector)?)?;
                }
            }
            other => {
                let got = if other.is_table() { "a vector" } else { type_name(other) };
                Err(format!("fleets:add: the fields should be a table such as {{ position = at }}, got {got}"))?;
            }
        }
        // A table with both is a copy of another flyer's fields.
        let taken = match (flyer.raw_get::<Value>("kind")?, flyer.raw_get::<Value>("id")?) {
            (Value::Nil, Value::Nil) | (Value::String(_), Value::Integer(_)) => return Ok(flyer),
            (Value::String(kind), Value::Nil) if kind == name => return Ok(flyer),
            (_, Value::Nil) => "kind",
            _ => "id",
        };
        Err(format!("fleets:add: the field {taken:?} belongs to the host; call yours something else").into())
    }

    fn serial_of(&self, flyer: &Value, function: &str) -> Result<u64, String> {
        let table = flyer.as_table().filter(|table| plain::host_type(table).as_deref() == Some("flyer"));
        table
            .map(|table| self.vm.serial(table))
            .ok_or_else(|| format!("{function}: expected a flyer, got {}", type_name(flyer)))
    }

    /// The kinds that `name` covers. An absent one covers none, since it may belong to a mod that is not loaded.
    fn family(&self, name: &Value, function: &str) -> Result<Vec<KindId>, String> {
        let kinds = self.kinds.borrow();
        if name.is_nil() {
            return Ok((0..kinds.all.len()).collect());
        }
        let name = args::text(name, function, "the kind")?;
        if let Some(kind) = kinds.find(&name) {
            return Ok(kinds.all[kind].family.clone());
        }
        if self.absent_kinds.borrow().len() < 100 && self.absent_kinds.borrow_mut().insert(quoted(&name)) {
            let warning = report::here(&self.library, absent_kind(&name, kinds.names()));
            self.cabinet.warnings.borrow_mut().push(warning);
        }
        Ok(Vec::new())
    }

    /// The coin that `fleets:insert_coin` would insert for these arguments.
    pub fn coin_from(&self, name: &Value, data: &Value) -> Result<Coin, String> {
        let name = args::text(name, "fleets:insert_coin", "the name")?;
        let coins = &self.rules.borrow().coins;
        if !coins.contains_key(&name) {
            return Err(unknown("coin", &name, coins.keys().map(String::as_str)));
        }
        let data = (!data.is_nil()).then(|| plain::to_data(&self.vm, data, false)).transpose();
        let data = data.map_err(|why| format!("fleets:insert_coin: the data must be plain, but {why}"))?;
        Ok(Coin { name: Some(name), data })
    }
}
