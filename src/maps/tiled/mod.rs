//! A Tiled map, from TMX or TMJ.

mod cells;
mod objects;
mod properties;
mod tilesets;

use std::sync::Arc;

use self::objects::Objects;
use self::tilesets::Tilesets;
use super::files::{Fault, Files, grid_size};
use super::node::Node;
use crate::model::area::Area;
use crate::model::color::Color;
use crate::model::geometry::Vec2;
use crate::model::map::{
    Cell, Filling, Grid, Layer, Layout, Level, Look, NUMBER, Orientation, Owner, Parallax, Picture, Place,
};
use crate::model::text::quoted;

/// An infinite map is as large as the squares of this many cells that hold its tiles, as it is in Tiled.
const CHUNK: f64 = 16.0;

/// How the file's places become the level's, which start at its top left corner even if the map is infinite.
#[derive(Clone, Copy)]
struct Frame {
    layout: Layout,
    /// Whether its layers have chunks in place of cells of their own.
    is_infinite: bool,
    /// The file's column and row of the level's first cell.
    first: Vec2,
    /// What is added to a place in Tiled's own picture of the map.
    shift: Vec2,
}

impl Frame {
    fn of(map: &Node) -> Result<Self, String> {
        let mut saved = layout(map)?;
        let (mut first, mut size) = (Vec2::default(), map.vector(["width", "height"], 0.0)?);
        let (rows, is_infinite) = (size.y as i32, map.flag("infinite", false));
        if is_infinite {
            let Area { low, high } = used_cells(map)?.unwrap_or(Area::between(Vec2::default(), Vec2::new(1.0, 1.0)));
            (first, size) = (low, high - low);
        }
        [saved.columns, saved.rows] = grid_size(size.x.floor(), size.y.floor())?;
        let was_at = Layout { rows: rows.max(0), ..saved }.corner([first.x as i32, first.y as i32]);
        Ok(Self { layout: saved, is_infinite, first, shift: saved.corner([0, 0]) - was_at })
    }

    /// The level's place for that of an object.
    fn to_level(self, at: Vec2) -> Vec2 {
        let tile = self.layout.tile;
        if self.layout.orientation != Orientation::Isometric {
            return at + self.shift;
        }
        // There an object's place is measured along the grid's own axes, with the tile's height to each cell.
        let Vec2 { x, y } = at * (1.0 / tile.y) - self.first;
        Vec2::new((x - y + f64::from(self.layout.rows)) * tile.x / 2.0, (x + y) * tile.y / 2.0)
    }
}

/// The layout of `map`, with no cells.
fn layout(map: &Node) -> Result<Layout, String> {
    let mut tile = Vec2::new(map.whole("tilewidth")?.into(), map.whole("tileheight")?.into());
    let order = map.text("renderorder");
    let orientation = match map.text("orientation") {
        "orthogonal" => Orientation::Orthogonal { backwards: [order.starts_with("left"), order.ends_with("up")] },
        "isometric" => Orientation::Isometric,
        name @ ("staggered" | "hexagonal") => {
            // Tiled rounds these down to even numbers.
            tile = Vec2::new(tile.x - tile.x % 2.0, tile.y - tile.y % 2.0);
            let (axis, even) = (usize::from(map.text("staggeraxis") != "x"), map.text("staggerindex") == "even");
            let side = f64::from(map.whole("hexsidelength")?).min([tile.x, tile.y][axis]);
            Orientation::Staggered { axis, even, side: (name == "hexagonal").then_some(side) }
        }
        "" => return Err("this is not a map that Tiled or LDtk has saved".into()),
        other => {
            let drawn = "orthogonal, isometric, staggered and hexagonal";
            return Err(format!("the map is {}; Flyers draws {drawn} maps", quoted(other)));
        }
    };
    if tile.x.min(tile.y) < 1.0 {
        return Err(format!("its tiles are {} x {} pixels, which is too small", tile.x, tile.y));
    }
    Ok(Layout { orientation, columns: 0, rows: 0, tile })
}

/// The columns and rows that hold the chunks of every layer in `group`, if it has any.
fn used_cells(group: &Node) -> Result<Option<Area>, String> {
    let mut corners = Vec::new();
    for layer in group.list("layers") {
        corners.extend(used_cells(layer)?.into_iter().flat_map(|area| [area.low, area.high]));
        for chunk in layer.list("chunks") {
            let low = chunk.vector(["x", "y"], 0.0)? * (1.0 / CHUNK);
            let high = low + chunk.vector(["width", "height"], 0.0)? * (1.0 / CHUNK);
            corners.push(Vec2::new(low.x.floor(), low.y.floor()) * CHUNK);
            corners.push(Vec2::new(high.x.ceil(), high.y.ceil()) * CHUNK);
        }
    }
    Ok((!corners.is_empty()).then(|| Area::holding(corners)))
}

/// Reads `map`, the file at `path`.
pub fn read(files: &mut Files, path: &str, map: &Node) -> Result<Level, Fault> {
    let frame = Frame::of(map)?;
    let tilesets = Tilesets::read(files, path, map, &frame.layout)?;
    let mut top = Layer::new("", 0);
    top.parallax.origin = map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)? + frame.shift;
    let mut reader = LayerReader {
        objects: Objects { path, tilesets: &tilesets, frame, ids: Default::default(), templates: Default::default() },
        layers: Vec::new(),
    };
    reader.read_group(files, map, &top, &[])?;
    let name = path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or(path, |(stem, _)| stem);
    Ok(Level {
        tiles: tilesets.tiles.clone(),
        background: map.color("backgroundcolor")?,
        properties: properties::of(map)?,
        ..Level::new(name, frame.layout.size(), frame.layout, reader.layers)
    })
}

/// Reads the layers of one map into a flat list.
struct LayerReader<'a> {
    objects: Objects<'a>,
    layers: Vec<Layer>,
}

impl LayerReader<'_> {
    /// Adds the layers of `node`, whose own settings are those of `group`, and which is inside the `groups` named.
    fn read_group(&mut self, files: &mut Files, node: &Node, group: &Layer, groups: &[String]) -> Result<(), Fault> {
        for node in node.list("layers") {
            files.spend(
                size_of::<Layer>() + groups.iter().map(|name| size_of::<String>() + name.len()).sum::<usize>(),
            )?;
            self.read_layer(files, node, group, groups).map_err(|fault| fault.inside("layer", node.text("name")))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, files: &mut Files, node: &Node, group: &Layer, groups: &[String]) -> Result<(), Fault> {
        let (factor, outer) = (node.vector(["parallaxx", "parallaxy"], 1.0)?, group.parallax.factor);
        let within = |factor: f64| factor.clamp(-1e6, 1e6);
        let tint = node.color("tintcolor")?.unwrap_or(Color::WHITE);
        let mut layer = Layer {
            groups: groups.into(),
            visible: group.visible && node.flag("visible", true),
            color: group.color.times(tint).times(Color::WHITE.faded(node.number("opacity", 1.0)?)),
            offset: group.offset + node.vector(["offsetx", "offsety"], 0.0)?,
            parallax: Parallax {
                factor: Vec2::new(within(factor.x * outer.x), within(factor.y * outer.y)),
                ..group.parallax
            },
            properties: properties::of(node)?,
            ..Layer::new(node.text("name"), node.number("id", -1.0 - self.layers.len() as f64)? as i64)
        };
        match node.text("type") {
            "group" => return self.read_group(files, node, &layer, &[groups, &[layer.name.clone()]].concat()),
            "tilelayer" => layer.grid = Some(self.grid(files, node)?),
            "objectgroup" => self.objects.fill(files, &mut layer, node)?,
            "imagelayer" if node.text("image").is_empty() => {}
            "imagelayer" => {
                let image = files.image(self.objects.path, node.text("image"), node.color("transparentcolor")?)?;
                let picture = Picture::whole(image);
                let size = picture.size();
                layer.offset = layer.offset + self.objects.frame.shift;
                layer.repeat.x = if node.flag("repeatx", false) { size.x } else { 0.0 };
                layer.repeat.y = if node.flag("repeaty", false) { size.y } else { 0.0 };
                layer.pieces.push(Look::Still(picture), Place::upright(Vec2::default(), size), Owner::Layer);
            }
            _ => Err(node.wrong("type", "one of Tiled's sorts of layer"))?,
        }
        self.layers.push(layer);
        Ok(())
    }

    fn grid(&self, files: &mut Files, node: &Node) -> Result<Grid, String> {
        let (Frame { layout, first, is_infinite, .. }, tilesets) = (self.objects.frame, self.objects.tilesets);
        let mut all = files.empty_cells(layout.columns, layout.rows)?;
        for holder in if is_infinite { node.list("chunks") } else { std::slice::from_ref(node) } {
            let (corner, size) = (holder.vector(["x", "y"], 0.0)?, holder.vector(["width", "height"], 0.0)?);
            let [columns, rows] = grid_size(size.x.floor(), size.y.floor())?;
            files.spend((columns * rows) as usize)?;
            let cells = cells::decode(node, holder, (columns * rows) as usize)?;
            for (index, &value) in (0..).zip(cells.iter()).filter(|(_, value)| **value & NUMBER != 0) {
                let at = corner + Vec2::new((index % columns).into(), (index / columns).into());
                tilesets.tile(value).map_err(|cause| format!("at column {}, row {}, {cause}", at.x, at.y))?;
                let cell: Cell = [(at.x - first.x) as i32, (at.y - first.y) as i32];
                if layout.has(cell) {
                    all[layout.index(cell)] = value;
                }
            }
        }
        Ok(Grid {
            layout,
            cells: all,
            tiles: Arc::clone(&tilesets.tiles),
            shown_by_pieces: false,
            filling: Filling::Tiles,
        })
    }
}
