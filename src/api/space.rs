//! `space`: its size, and moving and measuring across its edges.

use std::rc::Rc;

use mlua::Table;

use super::Host;
use super::args::{Args, circle_of, describe, vector_of};
use crate::model::DT;
use crate::model::geometry::{Circle, Space, Vec2};
use crate::script::{Key, Reply};

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let library = host.library("space")?;
    library.raw_set("dt", DT)?;
    add(host, &library, "space.drift", drift)?;
    add(host, &library, "space.wrap", |space, args| Ok(Reply::Vector(space.wrapped(args.place(1, "the position")?))))?;
    add(host, &library, "space.offset", |space, args| offset(space, args).map(Reply::Vector))?;
    add(host, &library, "space.distance", |space, args| Ok(Reply::Number(offset(space, args)?.length())))?;
    add(host, &library, "space.touching", |space, args| {
        let circle = |index, name| {
            let missing = || format!("space.touching: {name} has no position");
            circle_of(args.flyer(index, name)?)
                .map_err(|fault| format!("space.touching: {name}'s {fault}"))?
                .ok_or_else(missing)
        };
        let [a, b] = [circle(1, "the first flyer")?, circle(2, "the second flyer")?];
        let [a, b] = [a, b].map(|circle| Circle { at: space.wrapped(circle.at), ..circle });
        Ok(Reply::Boolean(space.within(a, b, 0.0)))
    })
}

fn add(
    host: &Rc<Host>,
    library: &Table,
    name: &'static str,
    body: impl Fn(Space, Args) -> Result<Reply, String> + 'static,
) -> mlua::Result<()> {
    let this = host.clone();
    library.raw_set(
        name.trim_start_matches("space."),
        host.vm.native(move |stack| body(this.space(), Args::of(stack, name)))?,
    )
}

#[inline]
fn offset(space: Space, args: Args) -> Result<Vec2, String> {
    Ok(space.offset(args.vector(1, "the first position")?, args.vector(2, "the second position")?))
}

#[inline]
fn drift(space: Space, args: Args) -> Result<Reply, String> {
    let flyer = args.flyer(1, "the first argument")?;
    let field = |key, name| match vector_of(flyer, key, name) {
        Ok(Some(vector)) => Ok(vector),
        Ok(None) if args.stack.is_table(2) => Err("call space.drift(self, dt) with a dot, not a colon".to_owned()),
        Ok(None) => Err(format!("space.drift: the flyer has no {name}; set self.{name} in init")),
        Err(fault) => Err(format!("space.drift: the flyer's {fault}")),
    };
    let moved = field(Key::Position, "position")? + field(Key::Velocity, "velocity")? * args.finite_or(2, "dt", DT)?;
    if !moved.is_finite() {
        return Err(format!("space.drift: the flyer's position would be {}, which is not finite", describe(moved)));
    }
    Ok(Reply::Position(space.wrapped(moved)))
}
