//! The display list, as a test sees it.

use crate::model::color::Color;
use crate::model::display::{DisplayList, DrawState, Figure, ImagePart, Item, LINE_WIDTH, Point, Stroke};
use crate::model::geometry::Vec2;
use crate::script::vm::{Lua, Table};

/// What `t:texts()` gives.
pub fn texts<'a>(lua: &'a Lua, list: &DisplayList) -> Table<'a> {
    lua.list(list.each_view().into_iter().flat_map(|(_, list)| {
        list.items.iter().filter_map(|item| match &item.figure {
            Figure::Text { text, .. } => Some(list.text_of(text)),
            _ => None,
        })
    }))
}

/// What `t:drawn()` gives.
pub fn figures<'a>(lua: &'a Lua, list: &DisplayList) -> Table<'a> {
    lua.list(list.each_view().into_iter().flat_map(|(_, list)| {
        list.groups().flat_map(move |(state, items)| items.iter().map(move |item| describe(lua, list, item, state)))
    }))
}

fn vector([x, y]: Point) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn describe<'a>(lua: &'a Lua, list: &DisplayList, item: &Item, state: DrawState) -> Table<'a> {
    let entry = lua.table();
    entry.set("color", item.color.hex());
    entry.set("tint", state.tint.map(Color::hex));
    entry.set("blend", state.blend.map(|blend| blend.name()));
    if let Some([at, size]) = state.clip {
        let clip = lua.table();
        clip.set("at", vector(at));
        clip.set("size", vector(size));
        entry.set("clip", clip);
    }
    let (name, filled, at) = match &item.figure {
        Figure::Line { from, to } => {
            entry.set("to", vector(*to));
            ("line", false, *from)
        }
        Figure::Circle { at, radius, filled } => {
            entry.set("radius", f64::from(*radius));
            ("circle", *filled, *at)
        }
        Figure::Rect { at, size, filled } => {
            entry.set("size", vector(*size));
            ("rect", *filled, *at)
        }
        Figure::Sprite { image, part, at, scale, .. } => {
            if scale[0] == scale[1] {
                entry.set("scale", f64::from(scale[0]));
            } else {
                entry.set("scale", vector(*scale));
            }
            if *part != ImagePart::all_of(image) {
                let (fields, numbers) = (lua.table(), part.corner.into_iter().chain(part.size).map(i64::from));
                ["x", "y", "width", "height"]
                    .into_iter()
                    .zip(numbers)
                    .for_each(|(name, number)| fields.set(name, number));
                entry.set("part", fields);
            }
            ("sprite", false, *at)
        }
        Figure::Text { text, at, size, flow, .. } => {
            entry.set("width", flow.width.is_finite().then(|| f64::from(flow.width * size)));
            entry.set("shown", (flow.shown < u32::MAX).then(|| i64::from(flow.shown)));
            entry.set("text", list.text_of(text));
            entry.set("size", f64::from(*size));
            ("text", false, *at)
        }
        Figure::MapLayer(view) => {
            entry.set("name", &view.layer().name);
            ("map", false, [view.origin.x as f32, view.origin.y as f32])
        }
        Figure::Light { at, radius, cut } => {
            entry.set("radius", f64::from(*radius));
            entry.set(
                "points",
                (!cut.is_empty()).then(|| lua.list(list.points_of(cut).iter().map(|point| vector(*point)))),
            );
            ("light", false, *at)
        }
        Figure::Darkness => ("darken", false, [0.0; 2]),
        Figure::Nested { at, .. } => ("nested", false, *at),
        Figure::Path { points, stroke } => {
            let points = list.points_of(points);
            entry.set("points", lua.list(points.iter().map(|point| vector(*point))));
            let middle = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
            ("shape", *stroke == Stroke::Filled, middle)
        }
    };
    let angle = match item.figure {
        Figure::Sprite { angle, .. } => angle,
        Figure::Rect { .. } | Figure::Text { .. } => item.style.angle,
        _ => 0.0,
    };
    let has_lines = !filled && ["line", "circle", "rect", "shape"].contains(&name);
    entry.set("angle", (angle != 0.0).then(|| f64::from(angle)));
    entry.set(
        "line_width",
        (has_lines && item.style.line_width != LINE_WIDTH).then(|| f64::from(item.style.line_width)),
    );
    entry.set("figure", format!("{}{name}", if filled { "fill_" } else { "" }));
    entry.set("at", vector(at));
    entry
}
