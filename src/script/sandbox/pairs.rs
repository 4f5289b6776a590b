//! The scripts' `pairs`, whose order does not depend on how a table came to be.

use crate::script::vm::{Answer, Call, Function, Lua, Reply, Value};

/// The upvalues of an iterator. It has no keys where the table is a list.
const TABLE: usize = 1;
const DONE: usize = 2;
const COUNT: usize = 3;
const KEYS: usize = 4;

pub fn install(lua: &Lua) -> Function<'_> {
    lua.native(&[lua.globals().get("pairs"), Value::Text(lua.text("__pairs"))], pairs)
}

fn pairs(call: &Call) -> Answer<'_> {
    let argument = call.argument(1);
    let table = argument.as_table().ok_or_else(|| format!("pairs expects a table, got {}", argument.type_name()))?;
    if table.metatable().is_some_and(|metatable| !metatable.get(call.upvalue(2)).is_nil()) {
        return Ok(Reply::Forward(call.upvalue(1).as_function().expect("it is Lua's own pairs")));
    }
    let found = table.count_keys();
    let count = found.keys as i64;
    call.pay(if found.is_list { count } else { count * 8 })?;
    call.pay_work(found.capacity as i64)?;
    if !found.is_list && !call.rules().free_loops {
        // Sorting compares each name many times.
        call.pay_work(found.name_bytes as i64)?;
    }
    let keys = if found.is_list { Value::Nil } else { Value::Table(call.list(table.sorted_keys())) };
    let iterator = call.native(&[argument, Value::Integer(0), Value::Integer(count), keys], step);
    Ok(Reply::Three(Value::Function(iterator), argument, Value::Nil))
}

/// It skips a key whose value has been cleared meanwhile, as `next` does.
fn step(call: &Call) -> Answer<'_> {
    let [done, count] = [DONE, COUNT].map(|index| call.upvalue(index).as_integer().unwrap_or(0));
    let (table, keys) = (call.upvalue(TABLE).as_table().expect("pairs has checked it"), call.upvalue(KEYS).as_table());
    for place in done + 1..=count {
        let key = keys.map_or(Value::Integer(place), |keys| keys.get(place));
        let value = table.get(key);
        if !value.is_nil() {
            call.set_upvalue(DONE, place);
            return Ok(Reply::Two(key, value));
        }
    }
    call.set_upvalue(DONE, count);
    call.reply(Value::Nil)
}
