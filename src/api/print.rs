//! `print`: lines are collected here, and written by whoever runs the game.

use super::Host;
use crate::model::limits;
use crate::model::text::shortened;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Answer, Call, Lua, Value};

const LONGEST_LINE: usize = 64 << 10;

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let shared = sandbox.shared(lua);
    shared.set("print", lua.native(&[shared.get("tostring")], costly(print)));
}

/// Its upvalue is the scripts' `tostring`.
fn print(call: &Call) -> Answer<'_> {
    let tostring = call.upvalue(1).as_function().expect("the sandbox has it");
    let mut parts = Vec::new();
    for index in 1..=call.count() {
        let shown = call.call(tostring, &[call.argument(index)])?;
        let text = shown.first().and_then(|text| text.as_text()).unwrap_or_default();
        call.charge(100 + text.len());
        parts.push(shortened(&text, LONGEST_LINE));
    }
    let line = shortened(&parts.join("\t"), LONGEST_LINE);
    let output = &mut *call.lent::<Host>().output.borrow_mut();
    if output.printed_bytes <= limits::PRINTED {
        output.printed_bytes += line.len() + 32;
        let fits = output.printed_bytes <= limits::PRINTED;
        output.printed.push(if fits { line } else { "(more was printed than one cycle may)".into() });
    }
    call.reply(Value::Nil)
}
