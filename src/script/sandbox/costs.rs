//! What calls cost. Lua's library loops in C, where no instruction is counted, so it pays for that in advance.
//! Pattern matching, `next` and the comparing of strings pay as they go instead; see `build/changes/loops.rs`.

use super::{host_function, table_at};
use crate::model::limits;
use crate::model::rules::Rules;
use crate::script::vm::{Answer, Budget, Call, Function, Lua, NativeBody, Refusal, Reply, Value};

/// What a native of the API costs that does more than a little arithmetic.
const COSTLY_CALL: i64 = 40;
/// The work of one comparison in `table.sort`. Beginning a sort counts as twelve.
const SORTING_WORK: i64 = 100;
/// A coroutine takes far more memory than an instruction can.
const COROUTINE_COST: i64 = 1000;

/// What one call from the host may use.
#[inline]
pub fn call_budget(rules: &Rules) -> Budget {
    // Where work is not counted, this is there only to end a call that would never end.
    let work = if rules.unmetered_work { 10 * limits::CALL_WORK } else { limits::CALL_WORK };
    Budget { instructions: limits::CALL_INSTRUCTIONS, work }
}

/// `body`, which then pays for being a costly call, and stops its caller if the budget is spent.
pub fn costly(body: impl for<'a> Fn(&'a Call) -> Answer<'a> + Copy + 'static) -> impl NativeBody {
    move |call: &Call| -> Answer<'_> {
        match (body(call), call.pay(COSTLY_CALL)) {
            // The failure of a script that it ran says more than that the budget is spent.
            (failed @ Err(Refusal::Failed(_)), _) => failed,
            (answer, paid) => paid.and(answer),
        }
    }
}

type Price = fn(&Call) -> Result<(), Refusal>;

fn length(call: &Call, index: usize) -> i64 {
    call.argument(index).length() as i64
}

fn whole(call: &Call, index: usize) -> Option<i64> {
    call.argument(index).to_integer()
}

/// The stretch of the first argument that two others mark.
fn span(call: &Call, first: usize, last: usize) -> i64 {
    whole(call, last).unwrap_or(length(call, 1)).saturating_sub(whole(call, first).unwrap_or(1))
}

/// About how many items inserting or removing one moves.
fn shifted(call: &Call) -> i64 {
    whole(call, 2).map_or(0, |place| length(call, 1).saturating_sub(place.max(0)) / 2)
}

/// A guess at what a search costs, for rules that count no work.
fn searched(call: &Call) -> Result<(), Refusal> {
    let anchored = call.argument(2).as_bytes().is_some_and(|pattern| pattern.starts_with(b"^"));
    let left = length(call, 1).saturating_sub(whole(call, 3).unwrap_or(0).max(0));
    call.pay(if anchored { 0 } else { left.min(4000) / 8 })
}

/// For a function that gives one value for each byte from its second argument to its third.
fn spread(call: &Call) -> Result<(), Refusal> {
    let place = |index| whole(call, index).map(|place| if place < 0 { place + length(call, 1) } else { place });
    let count = place(3).map_or(0, |last| last.min(length(call, 1)).saturating_sub(place(2).unwrap_or(1).max(1)));
    call.pay_work(count)
}

/// For a function that reads its first argument with care, and only copies or measures the others.
fn formatted(call: &Call) -> Result<(), Refusal> {
    call.pay_work(length(call, 1) + (2..=call.count()).map(|index| length(call, index) / 64).sum::<i64>())
}

const IN_INSTRUCTIONS: &[(&str, Price)] = &[
    ("utf8.len", |call| call.pay(length(call, 1) / 16)),
    ("string.rep", |call| call.pay(whole(call, 2).unwrap_or(0) / 4)),
    ("table.move", |call| call.pay(span(call, 2, 3))),
    ("table.concat", |call| call.pay(span(call, 3, 4))),
    ("table.unpack", |call| call.pay(span(call, 2, 3).min(1_000_000))),
    ("table.insert", |call| call.pay(if call.count() > 2 { shifted(call) } else { 0 })),
    ("table.remove", |call| call.pay(shifted(call))),
];

const WITHOUT_WORK: &[(&str, Price)] = &[
    ("string.find", searched),
    ("string.match", searched),
    ("string.gmatch", |call| call.pay(length(call, 1) / 8)),
    ("string.gsub", |call| call.pay(length(call, 1) / 8)),
];

const IN_WORK: &[(&str, Price)] = &[
    ("string.byte", spread),
    ("utf8.codepoint", spread),
    ("utf8.offset", |call| call.pay_work(whole(call, 2).unwrap_or(0).saturating_abs().min(length(call, 1)))),
    ("string.format", formatted),
    ("string.pack", formatted),
    ("string.packsize", formatted),
    ("string.unpack", |call| {
        let scans = call.argument(1).as_bytes().is_some_and(|format| format.contains(&b'z'));
        call.pay_work(length(call, 1) + if scans { length(call, 2).min(1 << 16) / 64 } else { 0 })
    }),
    ("_G.tonumber", |call| call.pay_work(if call.count() > 1 { length(call, 1) } else { 0 })),
];

/// What `sandbox.lua` calls for a script. A price puts the call on the script's account, even a price of nothing.
const FOR_THE_SANDBOX: &[(&str, Price)] = &[
    ("coroutine.create", |call| call.pay(COROUTINE_COST)),
    ("_G.load", |call| call.pay(call.argument(1).as_bytes().map_or(1000, <[u8]>::len) as i64)),
    ("_G.rawset", |_| Ok(())),
];

/// Puts a price on the library's loops and replaces `table.sort`. Returns a function that charges instructions.
pub fn install(lua: &Lua) -> Function<'_> {
    let rules = lua.rules();
    // Our sort has one price for all that it does, so it takes the library's functions before they have theirs.
    let sort = rules.sort.is_none().then(|| {
        let pay = lua.native(&[], |call| {
            call.pay_work(comparisons(whole(call, 1).unwrap_or(0)).saturating_add(12).saturating_mul(SORTING_WORK))?;
            Ok(Reply::Nothing)
        });
        host_function(lua, include_str!("sort.lua"), pay)
    });
    let others = if rules.unmetered_work { WITHOUT_WORK } else { IN_WORK };
    for &(name, price) in
        [IN_INSTRUCTIONS, others, if rules.counts_host_lua { &[] } else { FOR_THE_SANDBOX }].concat().iter()
    {
        let (library, name) = name.split_once('.').expect("each name has its library");
        let library = table_at(lua.globals(), library);
        let priced = lua.native(&[library.get(name)], move |call| {
            price(call)?;
            Ok(Reply::Forward(call.upvalue(1).as_function().expect("the library has the function")))
        });
        library.set(name, priced);
    }
    let charge = lua.native(&[], |call| call.pay(whole(call, 1).unwrap_or(0)).map(|()| Reply::Nothing));
    table_at(lua.globals(), "table").set("sort", sort.or_else(|| Some(counted_sort(lua, rules.sort?, charge))));
    charge
}

fn comparisons(count: i64) -> i64 {
    count.saturating_mul(count.checked_ilog2().unwrap_or(0).into())
}

/// A sort whose instructions are counted. Where work is, a guess at them is given back, and work is taken instead.
fn counted_sort<'a>(lua: &'a Lua, code: &str, charge: Function<'a>) -> Function<'a> {
    let sort = host_function(lua, code, charge);
    if lua.rules().unmetered_work {
        return sort;
    }
    let exchange = lua.native(&[], |call| {
        let comparisons = comparisons(call.argument(1).as_table().map_or(0, |list| list.length()) as i64);
        call.pay_work(comparisons.saturating_mul(50))?;
        call.refund(comparisons * 16);
        Ok(Reply::Nothing)
    });
    let code = "local exchange, sort = ... return function(list, before) exchange(list) return sort(list, before) end";
    let made = super::run_host_chunk(lua, code, &[exchange, sort].map(Value::Function));
    made[0].as_function().expect("the chunk returns a function")
}
