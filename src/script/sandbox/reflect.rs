//! What the host's own Lua has in place of the `debug` library. Scripts never see it.

use crate::script::vm::{Call, Function, IntoValue, Lua, Reply, Table, Value};

fn upvalue_place(call: &Call) -> Option<(Function<'_>, u8)> {
    Some((call.argument(1).as_function()?, call.argument(2).as_integer()?.try_into().ok()?))
}

pub fn install(lua: &Lua) -> Table<'_> {
    let reflect = lua.table();
    let metatable_of = lua.native(&[], |call| call.reply(call.argument(1).as_table().and_then(Table::metatable)));
    reflect.set("metatable_of", metatable_of);
    let set_metatable = lua.native(&[], |call| {
        let metatable = call.argument(2).as_table();
        if let Some(table) = call.argument(1).as_table()
            && metatable.is_none_or(|metatable| metatable.get("__gc").is_nil())
        {
            table.set_metatable(metatable);
        }
        Ok(Reply::Nothing)
    });
    reflect.set("set_metatable", set_metatable);
    reflect.set("serial", lua.native(&[], |call| call.reply(call.argument(1).serial().unwrap_or(0) as i64)));
    let upvalue_count = lua.native(&[], |call| {
        let function = call.argument(1).as_function();
        call.reply((1..=u8::MAX).map_while(|index| function?.upvalue(index)).count())
    });
    reflect.set("upvalue_count", upvalue_count);
    let upvalue = lua.native(&[], |call| {
        let found = upvalue_place(call).and_then(|(function, index)| function.upvalue(index));
        Ok(found.map_or(Reply::One(Value::Nil), |(name, value)| Reply::Two(name.into_value(call), value)))
    });
    reflect.set("upvalue", upvalue);
    let set_upvalue = lua.native(&[], |call| {
        upvalue_place(call).into_iter().for_each(|(function, index)| function.set_upvalue(index, call.argument(3)));
        Ok(Reply::Nothing)
    });
    reflect.set("set_upvalue", set_upvalue);
    reflect
}
