//! `space`: its size, and moving and measuring across its edges.

use super::args::{Args, circle_of, describe, vector_of};
use super::library::Library;
use crate::model::DT;
use crate::model::geometry::{Circle, Vec2};
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, FieldName, Lua, Reply};

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let space = Library::named(lua, sandbox, "space");
    space.table.set("dt", DT);
    // As a `move` handler it is passed `fleets` too.
    space.add("space.drift", 3, drift);
    space.add("space.wrap", 1, |args| args.reply(args.host().space().wrapped(args.place(1, "the position")?)));
    space.add("space.offset", 2, |args| args.reply(offset(args)?));
    space.add("space.distance", 2, |args| args.reply(offset(args)?.length()));
    space.add("space.touching", 2, |args| {
        let circle = |index, name| {
            let missing = || format!("space.touching: {name} has no position");
            circle_of(args.flyer(index, name)?.fields())
                .map_err(|problem| format!("space.touching: {name}'s {problem}"))?
                .ok_or_else(missing)
        };
        let (space, [a, b]) = (args.host().space(), [circle(1, "the first flyer")?, circle(2, "the second flyer")?]);
        let [a, b] = [a, b].map(|circle| Circle { at: space.wrapped(circle.at), ..circle });
        args.reply(space.within(a, b, 0.0))
    });
}

#[inline]
fn offset(args: Args) -> Result<Vec2, String> {
    Ok(args.host().space().offset(args.vector(1, "the first position")?, args.vector(2, "the second position")?))
}

#[inline]
fn drift(args: Args<'_>) -> Answer<'_> {
    let flyer = args.flyer(1, "the first argument")?;
    let field = |field, name| match vector_of(flyer.fields(), field, name) {
        Ok(Some(vector)) => Ok(vector),
        Ok(None) if args.get(2).as_table().is_some() => {
            Err("call space.drift(self, dt) with a dot, not a colon".to_owned())
        }
        Ok(None) => Err(format!("space.drift: the flyer has no {name}; set self.{name} in init")),
        Err(problem) => Err(format!("space.drift: the flyer's {problem}")),
    };
    let (position, velocity) = (field(FieldName::Position, "position")?, field(FieldName::Velocity, "velocity")?);
    let moved = position + velocity * args.finite_or(2, "dt", DT)?;
    if !moved.is_finite() {
        return Err(
            format!("space.drift: the flyer's position would be {}, which is not finite", describe(moved)).into()
        );
    }
    flyer.set_field(FieldName::Position, args.call.vector(args.host().space().wrapped(moved)));
    Ok(Reply::Nothing)
}
