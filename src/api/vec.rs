//! `vec`: tables with `x` and `y`, so that reading a part costs a script no call.

use std::rc::Rc;

use mlua::Table;

use super::Host;
use super::args::{Args, describe};
use crate::model::geometry::Vec2;
use crate::script::{Reply, Stack, plain};

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let vm = &host.vm;
    let library = host.library("vec")?;
    let from_angle = |stack: &Stack| Args::of(stack, "vec.from_angle").number(1, "the angle").map(Vec2::from_angle);
    library.raw_set("from_angle", vm.native(move |stack| from_angle(stack).map(Reply::Vector))?)?;
    let callable = host.locked("library")?;
    let construct = vm.native(|stack| {
        let args = Args::of(stack, "vec");
        Ok(Reply::Vector(Vec2::new(args.number(2, "x")?, args.number(3, "y")?)))
    })?;
    callable.raw_set("__call", construct)?;
    library.set_metatable(Some(callable))?;

    let metatable = vm.vec_meta();
    host.locked("vec")?.for_each(|key: String, value: String| metatable.raw_set(key, value))?;
    metatable.raw_set("__index", methods(host)?)?;
    operators(host, metatable)?;
    let owner = vm.clone();
    let show = move |_: &_, vector: Table| Ok(plain::as_vector(&owner, &vector).map_or("vec".into(), describe));
    metatable.raw_set("__tostring", host.sandbox().function(show)?)
}

fn methods(host: &Host) -> mlua::Result<Table> {
    fn method(
        host: &Host,
        methods: &Table,
        name: &'static str,
        body: impl Fn(Vec2, Args) -> Result<Reply, String> + 'static,
    ) -> mlua::Result<()> {
        let colon = move || format!("call it on a vector with a colon, as in v:{name}(...)");
        methods.raw_set(
            name,
            host.vm.native(move |stack| body(stack.vector(1).ok_or_else(colon)?, Args::of(stack, name)))?,
        )
    }
    let all = host.vm.lua().create_table()?;
    method(host, &all, "length", |this, _| Ok(Reply::Number(length(this))))?;
    method(host, &all, "angle", |this, _| Ok(Reply::Number(libm::atan2(this.y, this.x))))?;
    method(host, &all, "dot", |this, args| Ok(Reply::Number(this.dot(args.vector(2, "the other")?))))?;
    method(host, &all, "normalized", |this, _| Ok(Reply::Vector(with_length(this, 1.0))))?;
    method(host, &all, "limited", |this, args| {
        let most = args.number(2, "the length")?.max(0.0);
        Ok(Reply::Vector(if length(this) > most { with_length(this, most) } else { this }))
    })?;
    method(host, &all, "rotated", |this, args| {
        Ok(Reply::Vector(this.turned(Vec2::from_angle(args.number(2, "the angle")?))))
    })?;
    host.sandbox().teach("vec", &all);
    Ok(all)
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

fn operators(host: &Host, metatable: &Table) -> mlua::Result<()> {
    /// Where it `scales`, a number stands for a vector with both parts equal.
    fn operator(
        verb: &'static str,
        scales: bool,
        apply: impl Fn(f64, f64) -> f64,
    ) -> impl Fn(&Stack) -> Result<Reply, String> {
        move |stack| {
            let operand =
                |index| stack.vector(index).or_else(|| stack.number(index).filter(|_| scales).map(|n| Vec2::new(n, n)));
            match (operand(1), operand(2)) {
                (Some(a), Some(b)) => Ok(Reply::Vector(Vec2::new(apply(a.x, b.x), apply(a.y, b.y)))),
                (first, _) => {
                    let other = stack.type_name(if first.is_some() { 2 } else { 1 });
                    Err(format!("cannot {verb} a vector and a {other} value"))
                }
            }
        }
    }
    let vm = &host.vm;
    metatable.raw_set("__add", vm.native(operator("add", false, |a, b| a + b))?)?;
    metatable.raw_set("__sub", vm.native(operator("subtract", false, |a, b| a - b))?)?;
    metatable.raw_set("__mul", vm.native(operator("multiply", true, |a, b| a * b))?)?;
    metatable.raw_set("__div", vm.native(operator("divide", true, |a, b| a / b))?)?;
    metatable.raw_set("__unm", vm.native(operator("negate", false, |a, _| -a))?)?;
    let equal = |stack: &Stack| stack.vector(1).is_some_and(|first| Some(first) == stack.vector(2));
    metatable.raw_set("__eq", vm.native(move |stack| Ok(Reply::Boolean(equal(stack))))?)
}
