//! `shape`: an outline packed into a string, which Lua's collector and memory limit then look after.

use std::rc::Rc;

use mlua::{Table, Value};

use super::Host;
use crate::model::display::Stroke;
use crate::model::geometry::Vec2;
use crate::model::limits;
use crate::script::{Fault, type_name};

const OPEN: u8 = b'o';
const CLOSED: u8 = b'c';

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let (metatable, vm) = (host.locked("shape")?, host.vm.clone());
    let shape = host.sandbox().function(move |lua, points: Value| {
        let packed = pack(&points)?;
        vm.charge(packed.len() * 4);
        let shape = lua.create_sequence_from([lua.create_string(packed)?])?;
        shape.set_metatable(Some(metatable.clone()))?;
        Ok(shape)
    })?;
    host.sandbox().shared.raw_set("shape", shape)
}

fn pack(points: &Value) -> Result<Vec<u8>, Fault> {
    let wrong =
        |got: String| format!("shape: expected 2 to {} points such as {{ 0, -10 }}, got {got}", limits::SHAPE_POINTS);
    let points = points.as_table().ok_or_else(|| wrong(type_name(points).into()))?;
    let count = points.raw_len();
    if !(2..=limits::SHAPE_POINTS).contains(&count) {
        return Err(wrong(count.to_string()).into());
    }
    let mut packed = vec![if points.raw_get::<bool>("open")? { OPEN } else { CLOSED }];
    for index in 1..=count {
        for (place, name) in [(1, "x"), (2, "y")] {
            let part = |point: Table| point.raw_get::<f64>(place).or_else(|_| point.raw_get(name)).ok();
            let part =
                points.raw_get(index).ok().and_then(part).map(|part| part as f32).filter(|part| part.is_finite());
            let part =
                part.ok_or_else(|| format!("shape: point {index} should be two finite numbers, such as {{ 0, -10 }}"))?;
            packed.extend(part.to_le_bytes());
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
