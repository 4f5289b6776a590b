//! `vec`: tables with `x` and `y`, so that reading a part costs a script no call.

use super::args::{Args, describe};
use super::library::{ANY_NUMBER, Library, counted, lock, locked_metatable};
use crate::model::geometry::Vec2;
use crate::script::sandbox::{Sandbox, plain};
use crate::script::vm::{Answer, Lua, Table};

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let vec = Library::named(lua, sandbox, "vec");
    vec.add("vec.from_angle", 1, |args| args.reply(Vec2::from_angle(args.number(1, "the angle")?)));
    let callable = locked_metatable(lua, "library");
    let make = counted("vec", 3, |args| args.reply(Vec2::new(args.number(2, "x")?, args.number(3, "y")?)));
    callable.set("__call", lua.native(&[], make));
    vec.table.set_metatable(Some(callable));

    let (metatable, methods) = (Library { lua, table: lua.vector_metatable() }, methods(lua));
    sandbox.add_object(lua, "vec", methods);
    lock(metatable.table, "vec");
    metatable.table.set("__index", methods);
    operators(metatable);
    metatable.add_costly("__tostring", ANY_NUMBER, |args| {
        args.reply(args.get(1).as_table().and_then(|it| plain::as_vec(args.call, it)).map_or("vec".into(), describe))
    });
}

fn methods(lua: &Lua) -> Table<'_> {
    fn method(
        all: Library,
        name: &'static str,
        most: usize,
        body: impl for<'c> Fn(Vec2, Args<'c>) -> Answer<'c> + Copy + 'static,
    ) {
        all.add(name, most, move |args| {
            let function = &name["vec:".len()..];
            let colon = || format!("call it on a vector with a colon, as in v:{function}(...)");
            body(args.get(1).as_vector().ok_or_else(colon)?, Args { function, ..args })
        });
    }
    let all = Library { lua, table: lua.table() };
    method(all, "vec:length", 1, |this, args| args.reply(length(this)));
    method(all, "vec:angle", 1, |this, args| args.reply(libm::atan2(this.y, this.x)));
    method(all, "vec:dot", 2, |this, args| args.reply(this.dot(args.vector(2, "the other")?)));
    method(all, "vec:normalized", 1, |this, args| args.reply(with_length(this, 1.0)));
    method(all, "vec:limited", 2, |this, args| {
        let most = args.number(2, "the length")?.max(0.0);
        args.reply(if length(this) > most { with_length(this, most) } else { this })
    });
    method(all, "vec:rotated", 2, |this, args| args.reply(this.turned(Vec2::from_angle(args.number(2, "the angle")?))));
    method(all, "vec:floor", 1, |this, args| args.reply(whole(this, f64::floor)));
    // Halves go up on both sides of zero, so that things a whole distance apart stay that far apart.
    method(all, "vec:round", 1, |this, args| {
        args.reply(whole(this, |part| part.floor() + f64::from(part - part.floor() >= 0.5)))
    });
    all.table
}

/// Adding zero turns a negative zero, which would print with its sign, into a plain one.
fn whole(vector: Vec2, round: impl Fn(f64) -> f64) -> Vec2 {
    Vec2::new(round(vector.x) + 0.0, round(vector.y) + 0.0)
}

/// Squaring loses very long and very short vectors, which the slower way keeps.
fn length(vector: Vec2) -> f64 {
    Some(vector.length())
        .filter(|length| (1e-150..1e150).contains(length))
        .unwrap_or_else(|| libm::hypot(vector.x, vector.y))
}

fn with_length(vector: Vec2, wanted: f64) -> Vec2 {
    match length(vector) {
        0.0 => Vec2::default(),
        length => Vec2::new(vector.x / length, vector.y / length) * wanted,
    }
}

fn operators(metatable: Library) {
    metatable.add("__add", ANY_NUMBER, |args| operate(args, "add", false, |a, b| a + b));
    metatable.add("__sub", ANY_NUMBER, |args| operate(args, "subtract", false, |a, b| a - b));
    metatable.add("__mul", ANY_NUMBER, |args| operate(args, "multiply", true, |a, b| a * b));
    metatable.add("__div", ANY_NUMBER, |args| operate(args, "divide", true, |a, b| a / b));
    metatable.add("__unm", ANY_NUMBER, |args| operate(args, "negate", false, |a, _| -a));
    metatable.add("__eq", ANY_NUMBER, |args| {
        args.reply(args.get(1).as_vector().is_some_and(|first| Some(first) == args.get(2).as_vector()))
    });
}

/// Where it `scales`, a number stands for a vector with both parts equal.
#[inline]
fn operate<'a>(args: Args<'a>, verb: &str, scales: bool, apply: impl Fn(f64, f64) -> f64) -> Answer<'a> {
    let operand = |index| {
        let value = args.get(index);
        value.as_vector().or_else(|| value.as_number().filter(|_| scales).map(|number| Vec2::new(number, number)))
    };
    match (operand(1), operand(2)) {
        (Some(a), Some(b)) => args.reply(Vec2::new(apply(a.x, b.x), apply(a.y, b.y))),
        (first, _) => {
            let other = args.get(if first.is_some() { 2 } else { 1 }).type_name();
            Err(format!("cannot {verb} a vector and a {other} value").into())
        }
    }
}
