//! `shape`: an outline packed into a string, which Lua's collector and memory limit then look after.

use super::library::{counted, locked_metatable};
use crate::model::display::Stroke;
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Lua, Value};

const OPEN: u8 = b'o';
const CLOSED: u8 = b'c';

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let make = counted("shape", 1, |args| {
        let packed = pack(args.get(1))?;
        args.call.charge(packed.len() * 4);
        let shape = args.call.list([args.call.text(packed)]);
        shape.set_metatable(args.call.upvalue(1).as_table());
        args.reply(shape)
    });
    sandbox.shared(lua).set("shape", lua.native(&[Value::Table(locked_metatable(lua, "shape"))], costly(make)));
}

fn pack(points: Value) -> Result<Vec<u8>, String> {
    let wrong =
        |got: String| format!("shape: expected 2 to {} points such as {{ 0, -10 }}, got {got}", limits::SHAPE_POINTS);
    let points = points.as_table().ok_or_else(|| wrong(points.type_name().into()))?;
    let count = points.length();
    if !(2..=limits::SHAPE_POINTS).contains(&count) {
        return Err(wrong(count.to_string()));
    }
    let mut packed = vec![if points.get("open").is_true() { OPEN } else { CLOSED }];
    for index in 1..=count {
        for (place, name) in [(1i64, "x"), (2, "y")] {
            let point = points.get(index).as_table();
            let part = point.and_then(|point| point.get(place).to_number().or_else(|| point.get(name).to_number()));
            let wrong = || format!("shape: point {index} should be two finite numbers, such as {{ 0, -10 }}");
            packed
                .extend(part.map(|part| part as f32).filter(|part| part.is_finite()).ok_or_else(wrong)?.to_le_bytes());
        }
    }
    Ok(packed)
}

/// How a packed shape is joined, and its points.
#[inline]
pub fn unpack(packed: &[u8]) -> Option<(Stroke, impl ExactSizeIterator<Item = Vec2>)> {
    let (stroke, points) = match packed.split_first()? {
        (&OPEN, points) => (Stroke::Open, points),
        (&CLOSED, points) => (Stroke::Closed, points),
        _ => return None,
    };
    let point = |[a, b, c, d, e, f, g, h]: &[u8; 8]| {
        Vec2::new(f32::from_le_bytes([*a, *b, *c, *d]).into(), f32::from_le_bytes([*e, *f, *g, *h]).into())
    };
    Some((stroke, points.as_chunks().0.iter().map(point)))
}
