//! LDtk's entities, their fields, and the ways in which the editor fits a tile to one.

use super::definitions::Definitions;
use crate::maps::files::{Fault, Files};
use crate::maps::node::{Node, list_data, text_data};
use crate::model::area::Area;
use crate::model::color::Color;
use crate::model::data::Data;
use crate::model::geometry::Vec2;
use crate::model::map::{Layer, Layout, Look, Object, Picture, Piece, Place, Properties};
use crate::model::text::quoted;

/// Takes one part of a picture, and where it lies.
type Show<'a> = &'a mut dyn FnMut(Picture, Place);

fn times(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x * b.x, a.y * b.y)
}

/// The fields of an entity or a level. A point is the middle of its cell in `layout`, whose corner is at `offset`.
pub fn fields(owner: &Node, layout: &Layout, offset: Vec2) -> Result<Properties, String> {
    let mut properties = Properties::new();
    for field in owner.list("fieldInstances") {
        let sort = field.text("__type").trim_start_matches("Array<").trim_end_matches('>');
        let one = |value: &Node| match (sort, value) {
            ("Point", Node::Fields(_)) => {
                let cell = value.vector(["cx", "cy"], 0.0)? + Vec2::new(0.5, 0.5);
                Ok(Some(Data::Vector(offset + times(cell, layout.tile))))
            }
            ("EntityRef", Node::Fields(_)) => Ok(Some(text_data(value.text("entityIid")))),
            _ => Ok::<_, String>(value.to_data()),
        };
        let value = match field.get("__value") {
            Node::List(items) => {
                Some(list_data(items.iter().map(one).collect::<Result<Vec<_>, _>>()?.into_iter().flatten()))
            }
            value => one(value)?,
        };
        properties.extend(value.map(|value| (field.text("__identifier").into(), value)));
    }
    Ok(properties)
}

/// The first list of points among `properties`.
fn path(properties: &Properties) -> Vec<Vec2> {
    let points = |value: &Data| {
        let Data::Table(items) = value else { return None };
        let point = |(_, item): &(Data, Data)| if let Data::Vector(at) = item { Some(*at) } else { None };
        items.iter().map(point).collect::<Option<Vec<_>>>().filter(|points| !points.is_empty())
    };
    properties.iter().find_map(|(_, value)| points(value)).unwrap_or_default()
}

/// Adds `entity` to `layer`, with its tile if it has one.
pub fn add(
    files: &mut Files,
    definitions: &Definitions,
    layer: &mut Layer,
    layout: &Layout,
    entity: &Node,
) -> Result<(), Fault> {
    let (class, definition) = (entity.text("__identifier"), definitions.named_by(entity, "defUid")?);
    let (size, pivot) = (entity.vector(["width", "height"], 0.0)?, entity.pair("__pivot")?);
    let corner = entity.pair("px")? - times(size, pivot);
    let (position, properties) = (layer.offset + corner + size * 0.5, fields(entity, layout, layer.offset)?);
    let mut points = path(&properties);
    points.splice(..0, (!points.is_empty()).then_some(position));

    let tile = entity.get("__tile");
    let sheet = entity.has("__tile").then(|| definitions.sheet(files, definitions.named_by(tile, "tilesetUid")?));
    let mut looks = Vec::new();
    if let Some(sheet) = sheet.transpose()?.flatten() {
        let picture = Picture::cut(&sheet, tile.vector(["x", "y"], 0.0)?, tile.vector(["w", "h"], 0.0)?);
        let picture = picture.ok_or_else(|| format!("the tile of {} lies outside its tileset", quoted(class)))?;
        let color = Color::WHITE.faded(definition.number("tileOpacity", 1.0)?);
        let mut show = |part, place| looks.push((Look::Still(Picture { color, ..part }), place));
        fit(files, definition, &picture, Area::around(Vec2::default(), size * 0.5), pivot, &mut show)?;
    }
    let (id, class, name) = (text_data(entity.text("iid")), class.into(), String::new());
    let object =
        Object { id, class, name, shape: "rectangle", position, size, angle: 0.0, points, looks, tile: 0, properties };
    files.spend_on(&object)?;
    layer.pieces.push_object(&object, layer.offset);
    layer.objects.push(object);
    Ok(())
}

/// Shows `picture` in an entity's `area`, in the way that its `definition` asks for.
fn fit(
    files: &mut Files,
    definition: &Node,
    picture: &Picture,
    area: Area,
    pivot: Vec2,
    show: Show,
) -> Result<(), String> {
    let (own, size, mode) = (picture.size(), area.high - area.low, definition.text("tileRenderMode"));
    let (across, down) = (size.x / own.x, size.y / own.y);
    let scaled = |scale: f64| Place::upright(area.low + times(size - own * scale, pivot), own * scale);
    match mode {
        "FitInside" => show(picture.clone(), scaled(across.min(down))),
        "FullSizeUncropped" => show(picture.clone(), scaled(1.0)),
        "Cover" => crop(picture, scaled(across.max(down)), area, show),
        "FullSizeCropped" => crop(picture, scaled(1.0), area, show),
        "Repeat" => repeat(files, picture, area, area.low, show)?,
        "NineSlice" => {
            let [top, right, bottom, left] = definition.numbers("nineSliceBorders")?;
            let edges = |start: Vec2, size: Vec2, column: usize, row: usize| {
                start + Vec2::new([0.0, left, size.x - right, size.x][column], [0.0, top, size.y - bottom, size.y][row])
            };
            for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
                let slice = |start, size| [edges(start, size, column, row), edges(start, size, column + 1, row + 1)];
                let ([from, to], [low, high]) = (slice(Vec2::default(), own), slice(area.low, size));
                if let Some(part) = picture.part_at(from, to - from) {
                    repeat(files, &part, Area { low, high }, low, show)?;
                }
            }
        }
        _ => show(picture.clone(), Place::upright(area.low, size)),
    }
    Ok(())
}

/// Shows the pixels of `picture` that lie in an area, when all of it would lie upright at `place`.
fn crop(picture: &Picture, place: Place, Area { low, high }: Area, show: Show) {
    let own = picture.size();
    let scale = Vec2::new(place.across.x / own.x, place.down.y / own.y);
    let [from, to] = [low, high].map(|at| {
        let Vec2 { x, y } = at - place.corner;
        Vec2::new((x / scale.x).round().clamp(0.0, own.x), (y / scale.y).round().clamp(0.0, own.y))
    });
    if let Some(part) = picture.part_at(from, to - from) {
        show(part, Place::upright(place.corner + times(from, scale), times(to - from, scale)));
    }
}

/// Fills `area` with copies of `picture`, one of which has its corner at `start`.
pub fn repeat(files: &mut Files, picture: &Picture, area: Area, start: Vec2, show: Show) -> Result<(), String> {
    let ([low, high], own) = ([area.low, area.high].map(|at| at - start), picture.size());
    let copies = |low: f64, high: f64, side: f64| (low / side).floor() as i64..(high / side).ceil() as i64;
    for row in copies(low.y, high.y, own.y) {
        files.spend(size_of::<Piece>())?;
        for column in copies(low.x, high.x, own.x) {
            files.spend(2 * size_of::<Piece>())?;
            let corner = start + times(own, Vec2::new(column as f64, row as f64));
            crop(picture, Place::upright(corner, own), area, show);
        }
    }
    Ok(())
}
