//! `space`: its size, moving and measuring across its edges, and the camera that looks at it.

use super::args::{Args, collider_of, describe, sound_radius, vector_of};
use super::library::{Library, lock};
use crate::model::DT;
use crate::model::camera::Look;
use crate::model::geometry::{Circle, Space, Vec2};
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, FieldName, Fields, Lua, Reply};

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let space = Library::named(lua, sandbox, "space");
    space.table.set("dt", DT);
    // As a `move` handler it is passed `fleets` too.
    space.add("space.drift", 3, drift);
    space.add("space.wrap", 1, |args| args.reply(args.host().space().wrapped(args.place(1, "the position")?)));
    space.add("space.offset", 2, |args| args.reply(offset(args)?));
    space.add("space.distance", 2, |args| args.reply(offset(args)?.length()));
    space.add("space.touching", 2, touching);
    if lua.rules().has("space.box") {
        lock(lua.box_metatable(), "box");
    }
    space.add("space.box", 2, new_box);
    let for_player = usize::from(lua.rules().has("input.player"));
    space.add("space.look", 3 + for_player, look);
    space.add("space.share_view", 1, |args| {
        args.host().looks.borrow_mut().share(any_player(args, 1)?);
        Ok(Reply::Nothing)
    });
    space.add("space.pointer", for_player, |args| {
        let (host, player) = (args.host(), any_player(args, 1)?);
        let pointer = host.carried.borrow().controls.of(player).pointer;
        let place = pointer.map(|(at, owner)| host.look(Some(owner)).to_world(at)).filter(|at| at.is_finite());
        args.reply(place.map(|at| host.space().wrapped(at)))
    });
}

/// The player at `index`, if one is given. `space` itself, which a colon passes first, is none.
fn any_player(args: Args, index: usize) -> Result<Option<u8>, String> {
    let is_colon = index == 1 && args.get(1).as_table().is_some_and(|table| !table.get("look").is_nil());
    let is_given = !args.get(index).is_nil() && !is_colon && args.call.rules().has("input.player");
    is_given.then(|| args.player(index)).transpose()
}

#[inline]
fn touching(args: Args<'_>) -> Answer<'_> {
    let (space, boxes) = (args.host().space(), args.host().has_boxes());
    let collider = |index, name| {
        let found = collider_of(args.flyer(index, name)?.fields(), boxes);
        let found = found.map_err(|problem| format!("space.touching: {name}'s {problem}"))?;
        found.map(|collider| collider.wrapped(&space)).ok_or_else(|| format!("space.touching: {name} has no position"))
    };
    args.reply(space.colliders_within(collider(1, "the first flyer")?, collider(2, "the second flyer")?, 0.0))
}

fn new_box(args: Args<'_>) -> Answer<'_> {
    let hitbox = args.call.table();
    for (index, field, name) in [(1, "width", "the width"), (2, "height", "the height")] {
        args.not_negative(index, name)?;
        hitbox.set(field, args.get(index));
    }
    hitbox.set_metatable(Some(args.call.box_metatable()));
    args.host().has_boxes.set(true);
    args.reply(hitbox)
}

fn look(args: Args<'_>) -> Answer<'_> {
    let at = (!args.get(1).is_nil()).then(|| args.place(1, "at")).transpose()?;
    let zoom = args.finite_or(2, "the zoom", 1.0).ok().filter(|zoom| *zoom > 0.0);
    let zoom = zoom.ok_or_else(|| args.wrong(2, "the zoom", "a finite number above 0"))?;
    let (angle, player) = (args.finite_or(3, "the angle", 0.0)?, any_player(args, 4)?);
    args.host().looks.borrow_mut().set(player, Look { at, zoom, angle });
    Ok(Reply::Nothing)
}

#[inline]
fn offset(args: Args) -> Result<Vec2, String> {
    Ok(args.host().space().offset(args.vector(1, "the first position")?, args.vector(2, "the second position")?))
}

/// Where `space.drift` would put a flyer in one cycle, unless it would fail, and its circle there if that is sound.
#[inline]
pub fn drifted(flyer: Fields, space: Space) -> Option<(Vec2, Option<Circle>)> {
    let at = moved(flyer, space, DT)?;
    Some((at, sound_radius(flyer).map(|radius| Circle { at, radius })))
}

#[inline(always)]
fn moved(flyer: Fields, space: Space, dt: f64) -> Option<Vec2> {
    let moved = flyer.vector(FieldName::Position).ok()?? + flyer.vector(FieldName::Velocity).ok()?? * dt;
    moved.is_finite().then(|| space.wrapped(moved))
}

#[inline(always)]
fn drift(args: Args<'_>) -> Answer<'_> {
    let dt = if args.get(2).is_nil() { Some(DT) } else { args.get(2).as_number() };
    if let (Some(flyer), Some(dt)) = (args.get(1).as_table(), dt)
        && let Some(at) = moved(flyer.fields(), args.host().space(), dt)
    {
        flyer.set_position(at);
        return Ok(Reply::Nothing);
    }
    refuse_drift(args)
}

/// Says why `space.drift` cannot move a flyer.
#[cold]
fn refuse_drift(args: Args<'_>) -> Answer<'_> {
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
    Err(format!("space.drift: the flyer's position would be {}, which is not finite", describe(moved)).into())
}
