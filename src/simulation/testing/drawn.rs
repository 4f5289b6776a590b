//! The display list, as a test sees it.

use crate::model::display::{DisplayList, Figure, Item, Point, Stroke};
use crate::model::geometry::Vec2;
use crate::script::vm::{Lua, Table};

/// What `t:texts()` gives.
pub fn texts<'a>(lua: &'a Lua, list: &DisplayList) -> Table<'a> {
    lua.list(list.items.iter().filter_map(|item| match &item.figure {
        Figure::Text { text, .. } => Some(list.text_of(text)),
        _ => None,
    }))
}

/// What `t:drawn()` gives.
pub fn figures<'a>(lua: &'a Lua, list: &DisplayList) -> Table<'a> {
    lua.list(list.items.iter().map(|item| describe(lua, list, item)))
}

fn vector([x, y]: Point) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn describe<'a>(lua: &'a Lua, list: &DisplayList, item: &Item) -> Table<'a> {
    let entry = lua.table();
    entry.set("color", format!("#{:08x}", u32::from_be_bytes(item.color.0)));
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
        Figure::Sprite { at, scale, .. } => {
            entry.set("scale", f64::from(scale[0]));
            ("sprite", false, *at)
        }
        Figure::Text { text, at, size, .. } => {
            entry.set("text", list.text_of(text));
            entry.set("size", f64::from(*size));
            ("text", false, *at)
        }
        Figure::Nested { at, .. } => ("nested", false, *at),
        Figure::Path { points, stroke } => {
            let points = list.points_of(points);
            entry.set("points", lua.list(points.iter().map(|point| vector(*point))));
            let middle = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
            ("shape", *stroke == Stroke::Filled, middle)
        }
    };
    entry.set("figure", format!("{}{name}", if filled { "fill_" } else { "" }));
    entry.set("at", vector(at));
    entry
}
