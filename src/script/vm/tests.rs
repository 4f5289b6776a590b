//! The unsafe code, through its safe interface. `.ci/valgrind` runs these again with the free lists bypassed.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::{Argument, Budget, CallResult, Cause, FieldName, IntoValue, Lua, Reply, Slot, Value, Vm};
use crate::model::geometry::Vec2;
use crate::model::rules::Rules;

const BUDGET: Budget = Budget { instructions: 1_000_000, work: 10_000_000 };

fn new_vm() -> Vm {
    Vm::new(Rules::default())
}

fn try_run<'a>(lua: &'a Lua, code: &str, arguments: &[Value<'a>]) -> CallResult<Vec<Value<'a>>> {
    lua.metered(BUDGET, || lua.call(lua.compile(code, "=test", lua.globals())?, arguments)).1
}

#[track_caller]
fn run<'a>(lua: &'a Lua, code: &str, arguments: &[Value<'a>]) -> Value<'a> {
    try_run(lua, code, arguments).unwrap().first().copied().unwrap_or_default()
}

#[track_caller]
fn text_of(value: Value) -> String {
    value.as_text().unwrap().into()
}

/// Calls a held function that returns a string.
#[track_caller]
fn ask(vm: &Vm, function: Slot) -> String {
    let answer = vm.enter(&[], |lua| text_of(run(lua, "return (...)()", &[lua.held(function)])));
    vm.enter(&[], |lua| lua.collect(false));
    answer
}

#[test]
fn every_sort_of_value_goes_into_a_table_and_comes_back() {
    new_vm().enter(&[], |lua| {
        let long = "long".repeat(100);
        let made = run(
            lua,
            "return { true, 7, 1.5, 'short', ..., {}, print, coroutine.create(print) }",
            &[(&long).into_value(lua)],
        );
        let copy = lua.list(made.as_table().unwrap().entries().map(|(_, value)| value));
        let names: Vec<_> = copy.items().map(Value::type_name).collect();
        assert_eq!(names, ["boolean", "number", "number", "string", "string", "table", "function", "thread"]);
        assert_eq!((text_of(copy.get(5i64)), copy.get(2i64).as_integer(), copy.length()), (long, Some(7), 8));
        copy.set(Value::Nil, 1i64);
        copy.set(f64::NAN, 1i64);
        assert!(copy.count_keys().is_list && copy.first().is_true());
        assert_eq!(
            ["2", " 0x10 ", "2.5", "2\0", "two"].map(|text| text.into_value(lua).to_integer()),
            [Some(2), Some(16), None, None, None]
        );
    });
}

#[test]
fn a_value_in_hand_outlives_any_collection_and_a_released_one_does_not() {
    let vm = new_vm();
    let (weak, held) = vm.enter(&[], |lua| {
        let weak =
            run(lua, "return setmetatable({ { ('x'):rep(50) }, {} }, { __mode = 'v' })", &[]).as_table().unwrap();
        let (inner, held) = (weak.first().as_table().unwrap(), lua.hold(weak.get(2i64)));
        let bytes = inner.first().as_bytes().unwrap();
        inner.set(1i64, Value::Nil);
        [true, false, true].into_iter().for_each(|all| lua.collect(all));
        assert_eq!((bytes, weak.count_keys().keys), (&[b'x'; 50][..], 2));
        (lua.hold(weak), held)
    });
    let survivors = || {
        vm.enter(&[], |lua| lua.collect(true));
        vm.enter(&[], |lua| lua.held_table(weak).count_keys().keys)
    };
    assert_eq!(survivors(), 1);
    vm.enter(&[], |lua| lua.release(held));
    assert_eq!(survivors(), 0);
}

#[test]
fn a_table_may_change_while_its_entries_are_walked() {
    new_vm().enter(&[], |lua| {
        let table = lua.list(0..100i64);
        for (_, value) in table.entries().take(500) {
            table.set(lua.table(), value);
            lua.collect(false);
        }
        assert!(table.count_keys().keys > 200);
    });
}

#[test]
fn a_new_vector_is_an_ordinary_table_even_inside_an_old_one() {
    let vm = new_vm();
    let flyer = vm.enter(&[], |lua| {
        lua.hold(run(lua, "return setmetatable({ position = 0 }, { __index = { radius = 3 } })", &[]))
    });
    for round in 0..8 {
        let at = Vec2::new(round.into(), 2.0);
        vm.enter(&[], |lua| lua.held_table(flyer).set_position(at));
        (0..=round % 3).for_each(|_| vm.enter(&[], |lua| lua.collect(round == 4)));
        vm.enter(&[], |lua| {
            [Lua::warm_header, Lua::warm_fields, Lua::warm_motion, Lua::warm_vectors]
                .iter()
                .for_each(|warm| warm(lua, flyer));
            assert_eq!(lua.move_held(flyer, |fields| Some((fields.vector(FieldName::Position).ok()??, 7))), Some(7));
            assert_eq!(lua.peek(flyer, |fields| fields.vector(FieldName::Position)), Ok(Some(at)));
            assert_eq!(lua.peek(flyer, |fields| fields.number(FieldName::Radius)), Ok(Some(3.0)));
            let sum = run(
                lua,
                "local at = (...).position at.z, at[1] = 10, 100 return at.x + at.y + at.z + at[1]",
                &[lua.held(flyer)],
            );
            assert_eq!(sum.as_number(), Some(112.0 + at.x));
        });
    }
}

#[test]
fn a_native_has_its_captures_its_upvalues_and_what_it_is_lent_however_far_the_stack_grows() {
    let (calls, scale) = (Cell::new(0u32), 3.0);
    new_vm().enter(&[&calls], |lua| {
        let native = lua.native(&[Value::Integer(0)], move |call| {
            call.lent::<Cell<u32>>().update(|calls| calls + 1);
            call.call(call.argument(1).as_function().unwrap(), &[])?;
            call.set_upvalue(1, call.upvalue(1).as_integer().unwrap() + 1);
            Ok(Reply::Two(Value::Number(call.argument(2).as_number().unwrap() * scale), call.upvalue(1)))
        });
        let code = "local native = ...
            local function deep(n) return n == 0 and 0 or 1 + deep(n - 1) end
            local function twice() native(function() deep(3000) end, 1) return native(function() deep(9000) end, 2) end
            return table.concat({ coroutine.wrap(twice)() }, ' ')";
        assert_eq!(text_of(run(lua, code, &[Value::Function(native)])), "6.0 2");
    });
    assert_eq!(calls.get(), 2);
}

#[test]
fn a_native_that_panics_or_refuses_raises_a_lua_error_and_leaves_nothing_borrowed() {
    let state = RefCell::new(Vec::<u8>::new());
    new_vm().enter(&[&state], |lua| {
        let panics = lua.native(&[], |call| call.reply(i64::from(call.lent::<RefCell<Vec<u8>>>().borrow_mut()[9])));
        let refuses = lua.native(&[], |_| Err("no".into()));
        let message = |native| {
            text_of(run(
                lua,
                "local native = ... return select(2, pcall(function() native() end))",
                &[Value::Function(native)],
            ))
        };
        assert!(message(panics).contains("Flyers itself failed"));
        assert_eq!(message(refuses), "test:1: no");
    });
    assert!(state.try_borrow_mut().is_ok());
}

#[test]
fn misuse_from_rust_panics_instead_of_corrupting_memory() {
    let (vm, other) = (new_vm(), new_vm());
    let snapshot = vm.snapshot(None);
    let panics = |misuse: &dyn Fn(&Lua)| catch_unwind(AssertUnwindSafe(|| vm.enter(&[], misuse))).is_err();
    assert!(panics(&|_| vm.enter(&[], |_| ())));
    assert!(panics(&|_| drop(snapshot.restore())));
    assert!(panics(&|_| drop(vm.snapshot(None))));
    assert!(panics(&|lua| other.enter(&[], |foreign| lua.table().set(1i64, foreign.table()))));
    assert!(panics(&|lua| _ = lua.peek(lua.hold(true), |fields| fields.as_vector())));
    assert!(panics(&|lua| _ = lua.lent::<String>()));
    vm.enter(&[], |lua| {
        assert!(
            text_of(run(lua, "return select(2, load(string.dump(function() end), 'x', 'b'))", &[]))
                .contains("binary chunk")
        );
    });
}

#[test]
fn the_budget_counts_every_instruction_and_the_state_goes_on_after_it() {
    new_vm().enter(&[], |lua| {
        let (counter, spin) =
            (lua.table(), run(lua, "return function(t) t.n = 0 while true do t.n = t.n + 1 end end", &[]));
        lua.collect(false);
        let (used, result) = lua.call_held(lua.hold(spin), [Argument::Held(lua.hold(counter))], BUDGET);
        assert_eq!((used.instructions, result.unwrap_err().cause), (BUDGET.instructions, Cause::Budget));
        // Each turn takes four instructions, and the hook notices at the next thousand.
        assert_eq!(counter.get("n").as_integer(), Some(1_001_000 / 4 - 1));
        assert_eq!(
            try_run(lua, "('a'):rep(9999):find('.-.-.-b')", &[]).err().map(|failure| failure.cause),
            Some(Cause::Budget)
        );
        assert_eq!(run(lua, "return 1 + 1", &[]).as_integer(), Some(2));
    });
}

#[test]
fn a_script_runs_out_of_memory_and_the_host_does_not() {
    new_vm().enter(&[], |lua| {
        lua.allow_memory(64 << 20);
        let failure = try_run(lua, "return ('x'):rep(1000):rep(70000)", &[]).err();
        assert_eq!(failure.map(|failure| failure.cause), Some(Cause::Memory));
        assert_eq!(lua.text(vec![b'x'; 70 << 20]).bytes().len(), 70 << 20);
    });
}

#[test]
fn an_observer_can_see_every_instruction_of_a_coroutine_that_is_already_waiting() {
    let lines = Rc::new(RefCell::new(Vec::new()));
    new_vm().enter(&[], |lua| {
        let resume = run(lua, "local resume = coroutine.wrap(function() coroutine.yield()\nlocal a = 1\nreturn a end) resume() return resume", &[]);
        let seen = lines.clone();
        let observer = move |lua: &Lua| {
            seen.borrow_mut().push(lua.frames()[0].line);
            true
        };
        lua.observe(Some(Rc::new(observer)), true);
        lua.call(resume.as_function().unwrap(), &[]).unwrap();
    });
    assert_eq!(*lines.borrow(), [2, 3]);
}

#[test]
fn a_snapshot_goes_back_to_blocks_of_every_size_even_after_they_are_freed_and_the_vm_is_dropped() {
    let code = "local kept, weak = {}, setmetatable({}, { __mode = 'v' })
        return coroutine.wrap(function()
          for turn = 1, math.huge do
            kept[turn % 3], weak[turn] = { ('x'):rep(1000):rep(turn * turn * 9), ('y'):rep(turn * 99) }, {}
            local alive = 0
            for _ in next, weak do alive = alive + 1 end
            coroutine.yield(turn .. ' ' .. alive .. ' ' .. #(kept[1][1] .. kept[1][2]):upper())
          end
        end)";
    let vm = new_vm();
    let next = vm.enter(&[], |lua| lua.hold(run(lua, code, &[])));
    let (mut snapshots, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..9 {
        snapshots.push(vm.snapshot(snapshots.last()));
        answers.push(ask(&vm, next));
    }
    vm.enter(&[], |lua| lua.release(next));
    vm.enter(&[], |lua| lua.collect(true));
    drop(vm);
    for place in [7, 2, 5, 0, 6] {
        let vm = snapshots[place].restore();
        assert_eq!([ask(&vm, next), ask(&vm, next)], answers[place..place + 2]);
    }
    assert!(snapshots[1].size_beyond(Some(&snapshots[0])) * 4 < snapshots[1].size_beyond(None));
}
