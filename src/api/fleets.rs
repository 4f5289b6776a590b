//! `fleets`, and every flyer's `is`.

use std::rc::Rc;

use super::args::Args;
use super::library::{Library, counted};
use super::{Coin, Host};
use crate::fleets::KindId;
use crate::model::limits;
use crate::model::text::{absent_kind, quoted, unknown};
use crate::script::modules::kind_of;
use crate::script::sandbox::{Sandbox, costly, plain};
use crate::script::vm::{Answer, Function, Lua, Refusal, Reply, Table, Value};

/// Returns the `fleets` that handlers are passed.
pub fn install<'a>(lua: &'a Lua, sandbox: &Sandbox) -> Table<'a> {
    let (fleets, methods) = Library::object(lua, sandbox, "fleets");
    method(methods, "fleets:add", 3, |host, args| {
        args.reply(host.add(args.call, &args.text(2, "the kind")?, args.get(3))?)
    });
    method(methods, "fleets:remove", 2, |host, args| args.reply(host.mix.borrow_mut().remove(serial_of(args)?)));
    method(methods, "fleets:has", 2, |host, args| {
        args.reply(!args.get(2).is_nil() && host.mix.borrow().has(serial_of(args)?))
    });
    method(methods, "fleets:all", 2, |host, args| {
        let roster = host.roster();
        let mut places: Vec<u32> = family(args)?.iter().flat_map(|kind| roster.of_kind(*kind)).copied().collect();
        places.sort();
        args.call.charge(places.len() * 10);
        args.reply(args.call.list(places.iter().map(|place| args.call.held(roster.members[*place as usize].body))))
    });
    method(methods, "fleets:first", 2, |host, args| {
        let roster = host.roster();
        let oldest = family(args)?.iter().filter_map(|kind| roster.of_kind(*kind).first()).min();
        args.reply(oldest.map(|place| args.call.held(roster.members[*place as usize].body)))
    });
    method(methods, "fleets:count", 2, |host, args| {
        let roster = host.roster();
        args.reply(family(args)?.iter().map(|kind| roster.of_kind(*kind).len()).sum::<usize>())
    });
    method(methods, "fleets:insert_coin", 3, |host, args| {
        let (name, manifest) = (args.text(2, "the name")?.into_owned(), host.manifest());
        if !manifest.coins.contains(&name) {
            return Err(unknown("coin", &name, manifest.coins.iter().map(String::as_str)).into());
        }
        let data = (!args.get(3).is_nil()).then(|| plain::to_data(args.call, args.get(3), false)).transpose();
        let data = data.map_err(|why| format!("fleets:insert_coin: the data must be plain, but {why}"))?;
        host.waiting_coin.replace(Some(Coin { name: Some(name), data: data.map(Rc::new) }));
        args.reply(Value::Nil)
    });
    method(methods, "fleets:pause", 2, |host, args| {
        let seconds = if args.get(2).is_nil() { f64::INFINITY } else { args.not_negative(2, "the seconds")? };
        host.pause.borrow_mut().extend(seconds);
        Ok(Reply::Nothing)
    });
    method(methods, "fleets:resume", 1, |host, _| {
        host.pause.take();
        Ok(Reply::Nothing)
    });
    method(methods, "fleets:paused", 1, |host, args| args.reply(host.pause.borrow().is_on()));
    fleets
}

fn method(
    methods: Library,
    name: &'static str,
    most: usize,
    body: impl for<'c> Fn(&Host, Args<'c>) -> Answer<'c> + Copy + 'static,
) {
    methods.add_costly(name, most, move |args| {
        if !args.get(1).as_table().is_some_and(|fleets| args.call.holds(args.host().fleets, fleets)) {
            return Err(format!("call {name}(...) with a colon, not a dot").into());
        }
        body(args.host(), args)
    });
}

pub fn is(lua: &Lua) -> Function<'_> {
    fn body(args: Args<'_>) -> Answer<'_> {
        let own = args.get(1).as_table().and_then(|flyer| flyer.metatable()?.get("kind").as_text());
        let own = own.ok_or("call it on a flyer with a colon, as in other:is(\"rock\")")?;
        let args = Args { function: "is", ..args };
        args.text(2, "the kind")?;
        let family = family(args)?;
        args.reply(args.host().kinds().find(&own).is_some_and(|own| family.contains(&own)))
    }
    lua.native(&[], costly(counted("flyer:is", 2, body)))
}

/// The serial number of the flyer that a method is asked about.
fn serial_of(args: Args) -> Result<u64, String> {
    let flyer = args.get(2).as_table().filter(|table| plain::host_type(*table).as_deref() == Some("flyer"));
    flyer
        .map(Table::serial)
        .ok_or_else(|| format!("{}: expected a flyer, got {}", args.function, args.get(2).type_name()))
}

/// The kinds that a method is asked about. An absent one covers none, since it may belong to a mod that is not loaded.
fn family(args: Args) -> Result<Rc<[KindId]>, String> {
    let (host, kinds) = (args.host(), args.host().kinds());
    if args.get(2).is_nil() {
        return Ok((0..kinds.all.len()).collect());
    }
    let name = args.text(2, "the kind")?;
    if let Some(kind) = kinds.find(&name) {
        return Ok(kinds.all[kind].family.clone());
    }
    let message = || match host.unloaded_file(&name) {
        Some(label) => format!("there is no kind {} until {label} loads", quoted(&name)),
        None => absent_kind(&name, kinds.names()),
    };
    let warning = host.remark_once(args.call, quoted(&name), message);
    host.output.borrow_mut().warnings.extend(warning);
    Ok(Rc::default())
}

impl Host {
    /// Makes a flyer and runs its `init`, on the budget of the call that is under way.
    pub fn add<'a>(&self, lua: &'a Lua, name: &str, fields: Value<'a>) -> Result<Table<'a>, Refusal> {
        let kinds = self.kinds();
        let kind = kinds.find(name).ok_or_else(|| self.why_absent(name))?;
        if self.mix.borrow().population() >= limits::FLYERS {
            self.crowded_at.set(lua.table().serial());
            return Err(format!("cannot add {}: a game may have {} flyers", quoted(name), limits::FLYERS).into());
        } else if self.init_depth.get() >= limits::INIT_DEPTH {
            let depth = limits::INIT_DEPTH;
            return Err(
                format!("cannot add {}: inits are {depth} deep; does one add its own kind?", quoted(name)).into()
            );
        }
        let flyer = copy_fields(lua, name, fields)?;
        flyer.set_metatable(Some(lua.held_table(kinds.all[kind].metatable)));
        let id = self.mix.borrow_mut().add(kind, flyer.serial(), lua.hold(flyer));
        flyer.set("kind", name);
        flyer.set("id", id as i64);
        let init = kinds.all[kind].blueprint.as_ref().and_then(|blueprint| blueprint.handlers.get("init"));
        let Some(init) = init else { return Ok(self.check_hitbox(lua, name, flyer)) };
        self.init_depth.set(self.init_depth.get() + 1);
        let result = lua.call(lua.held_function(*init), &[Value::Table(flyer), lua.held(self.fleets)]);
        self.init_depth.set(self.init_depth.get() - 1);
        result.map(|_| self.check_hitbox(lua, name, flyer)).map_err(|mut failure| {
            self.mix.borrow_mut().remove(flyer.serial());
            failure.context.get_or_insert_with(|| format!("in init of {name} #{id}"));
            failure.flyer.get_or_insert(id);
            failure.into()
        })
    }

    /// Returns a new `flyer` of the kind `name`, after warning if its `hitbox` was likely meant to be a box.
    fn check_hitbox<'a>(&self, lua: &'a Lua, name: &str, flyer: Table<'a>) -> Table<'a> {
        if !lua.rules().fewer_warnings && flyer.fields().imitation_box().is_some() {
            let message = || {
                format!("the hitbox of {name} is a plain table, so it is still a circle; use space.box(width, height)")
            };
            let warning = self.remark_once(lua, format!("hitbox of {name}"), message);
            self.output.borrow_mut().warnings.extend(warning);
        }
        flyer
    }

    /// What messages call the file of the absent kind `name`, if it has one.
    fn unloaded_file(&self, name: &str) -> Option<String> {
        let sources = self.modules.sources();
        sources.files().find(|file| kind_of(file).as_deref() == Some(name)).map(|file| sources.label(&file))
    }

    fn why_absent(&self, name: &str) -> String {
        match self.unloaded_file(name) {
            Some(label) => format!("cannot add {}: {label} did not load", quoted(name)),
            None => unknown("kind", name, self.kinds().names()),
        }
    }
}

fn copy_fields<'a>(lua: &'a Lua, name: &str, fields: Value<'a>) -> Result<Table<'a>, String> {
    let flyer = lua.table_with_room(0, 8);
    match fields {
        Value::Nil => {}
        Value::Table(fields) if plain::as_vec(lua, fields).is_none() => {
            let mut vectors = Vec::new();
            for (key, value) in fields.entries() {
                lua.charge(20);
                vectors
                    .extend(value.as_table().and_then(|table| plain::as_vec(lua, table)).map(|vector| (key, vector)));
                flyer.set(key, value);
            }
            // The order in which tables are made shows in `pairs`, so it must not follow the hash.
            vectors.sort_by_key(|(key, _)| (key.as_integer(), key.as_bytes()));
            vectors.into_iter().for_each(|(key, vector)| flyer.set(key, vector));
        }
        other => {
            let got = if other.as_table().is_some() { "a vector" } else { other.type_name() };
            return Err(format!("fleets:add: the fields should be a table such as {{ position = at }}, got {got}"));
        }
    }
    // A table with both is a copy of another flyer's fields.
    let taken = match (flyer.get("kind"), flyer.get("id")) {
        (Value::Nil, Value::Nil) | (Value::Text(_), Value::Integer(_)) => return Ok(flyer),
        (Value::Text(kind), Value::Nil) if kind.bytes() == name.as_bytes() => return Ok(flyer),
        (_, Value::Nil) => "kind",
        _ => "id",
    };
    Err(format!("fleets:add: the field {taken:?} belongs to the host; call yours something else"))
}
