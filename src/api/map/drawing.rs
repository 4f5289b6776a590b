//! `map:draw` and `map:draw_object`. A layer is one item of the display list, however many tiles show.

use std::collections::BTreeMap;

use super::cells::Changes;
use super::{Map, objects};
use crate::api::args::Args;
use crate::api::screen::MapScreen;
use crate::model::CYCLES_PER_SECOND;
use crate::model::area::Area;
use crate::model::geometry::Vec2;
use crate::model::map::{BLOCK, Block, LayerView, Place, block_of};
use crate::script::vm::{Answer, Refusal, Reply};

/// What looking for one block of changes costs, in instructions.
const BLOCK_COST: i64 = 4;

fn millis(args: Args) -> u64 {
    args.host().maps.cycles.get() * 1000 / CYCLES_PER_SECOND
}

pub fn layers(args: Args<'_>) -> Answer<'_> {
    let (map, screen, name) = (Map::of(args)?, MapScreen::argument(args, 2)?, args.get(3).as_text());
    let (space, camera) = (args.host().space(), screen.camera());
    let corners = Place::upright(Vec2::default(), Vec2::new(space.width, space.height)).corners();
    let corners = corners.map(|corner| camera.to_world(corner));
    for (index, layer) in map.layers(3)? {
        let is_wanted = layer.visible || name.as_ref().is_some_and(|name| layer.is_called(name));
        if !is_wanted || layer.grid.is_none() && layer.pieces.is_empty() {
            continue;
        }
        let (shift, scale) = (layer.parallax.shift((corners[0] + corners[2]) * 0.5), layer.parallax.scale);
        let origin = layer.offset + shift;
        let mut view = LayerView {
            level: map.level.clone(),
            index,
            origin: camera.to_view(origin),
            axis: camera.direction_to_view(Vec2::new(scale, 0.0)),
            area: Area::holding(corners.map(|corner| (corner - origin) * (1.0 / scale))),
            millis: millis(args),
            changes: BTreeMap::new(),
            hidden: Vec::new(),
        };
        for (class, number) in layer.pieces.classes() {
            view.hidden.extend(objects::kind_of_class(args, class)?.map(|_| *number));
        }
        view.hidden.sort_unstable();
        if let Some(changes) = Changes::of(map.table, layer) {
            view.changes = changes_in_view(args, changes, &view)?;
        }
        screen.layer(view, shift)?;
    }
    Ok(Reply::Nothing)
}

fn changes_in_view(args: Args, changes: Changes, view: &LayerView) -> Result<BTreeMap<i64, Block>, Refusal> {
    let [columns, rows] = view.cells().map(|cells| (cells.start / BLOCK * BLOCK..cells.end).step_by(BLOCK as usize));
    args.call.pay(columns.len() as i64 * rows.len() as i64 * BLOCK_COST)?;
    let keys = rows.flat_map(|row| columns.clone().map(move |column| block_of([column, row]).0));
    Ok(keys.filter_map(|key| Some((key, changes.block(key)?))).collect())
}

pub fn object(args: Args<'_>) -> Answer<'_> {
    let (map, screen, flyer) = (Map::of(args)?, MapScreen::argument(args, 2)?, args.flyer(3, "the second argument")?);
    let at = flyer.get("position").as_vector().filter(|at| at.is_finite() && !flyer.get("object_id").is_nil());
    let at =
        at.ok_or_else(|| args.wrong(3, "the second argument", "one of the map's objects, or a flyer made of one"))?;
    for (look, place) in objects::find(&map.level, flyer.get("object_id")).into_iter().flat_map(|object| &object.looks)
    {
        screen.picture(look.at(millis(args)), Place { corner: place.corner + at, ..*place })?;
    }
    Ok(Reply::Nothing)
}
