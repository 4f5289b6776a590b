//! Generated programs give the same results on our Lua as on the stock one, and are stopped at the same instruction.

use std::fs;
use std::process::Command;

use super::{Budget, Cause, Value, Vm};
use crate::model::rules::Rules;

const PROGRAMS: i64 = 150;
/// Each program is an endless function, which is called this often, with a collection after each call.
const CALLS: usize = 3;
/// `stock.c` has these two figures too.
const BUDGET: Budget = Budget { instructions: 20_000, work: i64::MAX };

fn generate(seed: i64) -> String {
    Vm::new(Rules::default()).enter(&[], |lua| {
        let generator = lua.compile(include_str!("../../../tests/stock/generator.lua"), "=generator", lua.globals());
        lua.call(generator.unwrap(), &[Value::Integer(seed)]).unwrap()[0].as_text().unwrap().into_owned()
    })
}

/// What `program` logs on our Lua.
fn log_of(program: &str) -> String {
    let vm = Vm::new(Rules::default());
    let [run, log] = vm.enter(&[], |lua| {
        let made = lua.call(lua.compile(program, "=program", lua.globals()).unwrap(), &[]).unwrap();
        [0, 1].map(|index| lua.hold(made[index]))
    });
    for call in 0..CALLS {
        vm.enter(&[], |lua| lua.collect(call == 1));
        assert_eq!(vm.enter(&[], |lua| lua.call_held(run, [], BUDGET).1).unwrap_err().cause, Cause::Budget);
    }
    vm.enter(&[], |lua| lua.held_table(log).items().map(|line| line.as_text().unwrap() + "\n").collect())
}

#[test]
fn generated_programs_do_on_our_lua_what_they_do_on_the_stock_one() {
    let folder = tempfile::tempdir().unwrap();
    let (stock, file) = (folder.path().join("stock"), folder.path().join("program.lua"));
    let mut compiler = Command::new("cc");
    compiler.args(["-DLUA_COMPAT_5_3", "-I", env!("STOCK_LUA"), "tests/stock/stock.c", "-lm", "-o"]).arg(&stock);
    assert!(compiler.status().unwrap().success());
    let mut lines = 0;
    for seed in 1..=PROGRAMS {
        let program = generate(seed);
        fs::write(&file, &program).unwrap();
        let theirs = Command::new(&stock).stdin(fs::File::open(&file).unwrap()).output().unwrap();
        let (ours, theirs) = (log_of(&program), String::from_utf8_lossy(&theirs.stdout));
        let difference = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
        assert!(ours == theirs, "seed {seed} gives {difference:?}, or a log of another length:\n{program}");
        lines += ours.lines().count() as i64;
    }
    assert!(lines > 300 * PROGRAMS, "the programs log only {lines} lines");
}
