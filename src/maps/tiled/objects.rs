//! Tiled's objects, with what they inherit from a template and from a tile.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::tilesets::Tilesets;
use super::{Frame, properties};
use crate::maps::files::{Fault, Files};
use crate::maps::node::{Node, text_data};
use crate::model::area::Area;
use crate::model::data::Data;
use crate::model::geometry::Vec2;
use crate::model::limits::MAP_POINTS;
use crate::model::map::{Layer, NUMBER, Object, Outline, Place, Tile};
use crate::model::text::quoted;

/// The fields that mark an object as something other than a rectangle.
const SHAPES: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

/// An object that others inherit from.
#[derive(Default)]
pub struct Template {
    object: Node,
    /// Its tile, by the map's numbers.
    tile: u32,
}

/// Reads the objects of one map.
pub struct Objects<'a> {
    /// Where the map's file is.
    pub path: &'a str,
    pub tilesets: &'a Tilesets,
    pub frame: Frame,
    /// Those that objects have been given.
    pub ids: BTreeSet<i64>,
    /// By path.
    pub templates: BTreeMap<String, Rc<Template>>,
}

impl Objects<'_> {
    /// Gives `layer` the objects of `group`, and the pictures of those that are tiles.
    pub fn fill(&mut self, files: &mut Files, layer: &mut Layer, group: &Node) -> Result<(), Fault> {
        let mut shown = Vec::new();
        for node in group.list("objects") {
            let template = self.template(files, node)?;
            let in_object = |cause| format!("object {}: {cause}", node.whole("id").unwrap_or_default());
            let mut object = self.read(node, &template).map_err(in_object)?;
            files.spend_on(&object)?;
            // Other programs write these files too, and may leave ids out or repeat them.
            if !node.has("id") || !self.ids.insert(node.whole("id")?.into()) {
                let spare = -1 - self.ids.len() as i64;
                self.ids.insert(spare);
                object.id = Data::Integer(spare);
            }
            if holder(node, &template.object, "visible").flag("visible", true) {
                shown.push((self.frame.to_level(node.vector(["x", "y"], 0.0)?).y, layer.objects.len()));
            }
            object.position = object.position + layer.offset;
            object.points.iter_mut().for_each(|point| *point = *point + layer.offset);
            layer.objects.push(object);
        }
        if group.text("draworder") != "index" {
            shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        shown.into_iter().for_each(|(_, index)| layer.pieces.push_object(&layer.objects[index], layer.offset));
        Ok(())
    }

    /// The template of `object`, which is an empty one if it has none.
    fn template(&mut self, files: &mut Files, object: &Node) -> Result<Rc<Template>, Fault> {
        if !object.has("template") {
            return Ok(Rc::default());
        }
        let path = files.locate("template", self.path, object.text("template"))?;
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let template = files.parsed(&path, |files, root| {
            let (object, tileset) = (root.get("object").clone(), root.get("tileset"));
            if !root.has("object") {
                Err("this is not a template".to_owned())?;
            }
            let mut tile = object.whole("gid")?;
            if tile != 0 {
                let source = files.locate("tileset", &path, tileset.text("source"))?;
                let lacking = || format!("its tileset {} is not one of the map's; save the map again", quoted(&source));
                let first = self.tilesets.first_of(&source).ok_or_else(lacking)?;
                let id = (tile & NUMBER).saturating_sub(tileset.whole("firstgid")?);
                tile = tile & !NUMBER | first.saturating_add(id).min(NUMBER);
            }
            Ok(Rc::new(Template { object, tile }))
        })?;
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    fn read(&self, node: &Node, template: &Template) -> Result<Object, String> {
        let value = if node.has("gid") { node.whole("gid")? } else { template.tile };
        let tile = (value & NUMBER != 0).then(|| self.tilesets.tile(value)).transpose()?;
        let mut object = placed(node, &template.object, tile, &|at| self.frame.to_level(at))?;
        let tile_class = tile.and_then(|tile| tile.names.first()).map_or("", String::as_str);
        let classes = [properties::class(node), properties::class(&template.object), tile_class];
        object.class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default().into();
        object.name = holder(node, &template.object, "name").text("name").into();
        object.tile = value;
        let place = Place { corner: object.place().corner - object.position, ..object.place() };
        object.looks.extend(tile.map(|tile| (tile.look.clone(), place)));
        if object.shape == "text" {
            let text = holder(node, &template.object, "text").get("text").text("text");
            object.properties.push(("text".into(), text_data(text)));
        }
        object.properties.extend(tile.into_iter().flat_map(|tile| tile.properties.clone()));
        object.properties.extend(properties::of(&template.object)?);
        object.properties.extend(properties::of(node)?);
        Ok(object)
    }
}

/// The shape of an object that was drawn on a tile, in that tile's pixels.
pub fn collision_shape(node: &Node) -> Result<Option<Outline>, String> {
    Ok(placed(node, &Node::Absent, None, &|at| at)?.outline())
}

/// Whichever of an object and its template has the say about `key`.
fn holder<'a>(object: &'a Node, template: &'a Node, key: &str) -> &'a Node {
    if object.has(key) { object } else { template }
}

/// An object with only its id, shape and place. `to_level` turns the file's places into the layer's.
fn placed(
    node: &Node,
    template: &Node,
    tile: Option<&Tile>,
    to_level: &dyn Fn(Vec2) -> Vec2,
) -> Result<Object, String> {
    let number = |key| holder(node, template, key).number(key, 0.0);
    let is_marked = |holder: &Node, shape| holder.has(shape) && !matches!(holder.get(shape), Node::Flag(false));
    let marked = |holder: &Node| SHAPES.into_iter().find(|shape| is_marked(holder, shape));
    let shape = if tile.is_some() { "tile" } else { marked(node).or(marked(template)).unwrap_or("rectangle") };
    let (at, angle) = (node.vector(["x", "y"], 0.0)?, number("rotation")?.to_radians());
    let (pivot, mut size) = (to_level(at), Vec2::new(number("width")?, number("height")?));

    let corners = holder(node, template, shape).list(shape);
    if corners.len() > MAP_POINTS {
        return Err(format!("it has {} points, and may have {MAP_POINTS}", corners.len()));
    }
    let points: Result<Vec<_>, String> =
        corners.iter().map(|it| Ok(to_level(at + it.vector(["x", "y"], 0.0)?))).collect();
    let (points, mut middle) = (points?, to_level(at + size * 0.5));
    if let Some(tile) = tile {
        size = if size.x > 0.0 && size.y > 0.0 { size } else { tile.look.at(0).size() };
        let place = tile.filling(pivot - Vec2::new(size.x * tile.anchor.x, size.y * tile.anchor.y), size);
        (middle, size) = (place.middle(), place.across + place.down);
    } else if !points.is_empty() {
        let Area { low, high } = Area::holding(points.iter().copied());
        (middle, size) = ((low + high) * 0.5, high - low);
    }
    let turned = |at: Vec2| if angle == 0.0 { at } else { pivot + (at - pivot).turned(Vec2::from_angle(angle)) };
    Ok(Object {
        id: Data::Integer(node.whole("id")?.into()),
        class: String::new(),
        name: String::new(),
        shape,
        position: turned(middle),
        size,
        angle,
        points: points.into_iter().map(turned).collect(),
        looks: Vec::new(),
        tile: 0,
        properties: Vec::new(),
    })
}
