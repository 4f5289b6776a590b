//! What the files in `vendor/` get beside every script's globals. `vendor.lua` puts it together.

use super::Host;
use crate::script::sandbox::{Sandbox, costly, host_function};
use crate::script::vm::{Answer, Call, Lua};

/// Walking the stack takes far longer than an instruction.
const TRACEBACK_COST: i64 = 2000;

/// What `os.time` starts from in a game that has no recorded time: a second in the years 2020 to 2023.
pub fn time_from_seed(seed: u64) -> u64 {
    1_577_836_800 + seed % 100_000_000
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let host = lua.table();
    host.set("began", lua.native(&[], |call| call.reply(call.lent::<Host>().carried.borrow().began as i64)));
    host.set("now", sandbox.shared(lua).get("input").as_table().map(|input| input.get("now")));
    host.set("calls", lua.native(&[], costly(calls)));
    sandbox.set_vendor_globals(lua, host_function(lua, include_str!("vendor.lua"), host));
}

/// A line for each of the script's calls, innermost first.
fn calls(call: &Call) -> Answer<'_> {
    call.pay(TRACEBACK_COST)?;
    call.reply(call.list(call.frames().into_iter().map(|frame| {
        let name = frame.name.map(|name| format!(" in function '{name}'")).unwrap_or_default();
        format!("\n\t{}:{}:{name}", frame.chunk, frame.line)
    })))
}
