//! An LDtk project, with every level of every world.

mod definitions;
mod entities;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::definitions::Definitions;
use super::files::{Fault, Files, grid_size};
use super::node::Node;
use crate::model::area::Area;
use crate::model::color::Color;
use crate::model::geometry::Vec2;
use crate::model::map::{
    FLIPPED_ACROSS, FLIPPED_DOWN, Filling, Grid, Layer, Layout, Level, Look, Neighbour, Orientation, Owner, Parallax,
    Picture, Piece, Place, Tiles,
};
use crate::model::text::quoted;

/// LDtk's marks for where a neighbour lies, and what scripts call those.
#[rustfmt::skip]
const SIDES: [(&str, &str); 11] = [
    ("n", "north"), ("e", "east"), ("s", "south"), ("w", "west"),
    ("ne", "north_east"), ("se", "south_east"), ("sw", "south_west"), ("nw", "north_west"),
    (">", "above"), ("<", "below"), ("o", "overlapping"),
];

/// Reads `project`, the file at `path`.
pub fn read(files: &mut Files, path: &str, project: &Node) -> Result<Vec<Level>, Fault> {
    let version = project.text("jsonVersion");
    if !version.starts_with("1.") {
        Err(format!("LDtk {} saved this; open it in LDtk 1.5 and save it again", quoted(version)))?;
    }
    let worlds = std::iter::once(project).chain(project.list("worlds"));
    let entries: Vec<&Node> = worlds.flat_map(|world| world.list("levels")).collect();
    if entries.is_empty() {
        Err("the project has no levels".to_owned())?;
    }
    let mut reader = LevelReader {
        definitions: Definitions::new(path, project.get("defs"))?,
        usual_side: project.number("defaultGridSize", 16.0)?,
        entries: entries.iter().map(|entry| (entry.text("iid"), *entry)).collect(),
    };
    let read = |entry: &Node| {
        let level = match entry.text("externalRelPath") {
            "" => reader.read(files, entry),
            named => {
                let path = files.locate("level", path, named)?;
                files.parsed(&path, |files, level| reader.read(files, &level))
            }
        };
        level.map_err(|fault| fault.inside("level", entry.text("identifier")))
    };
    entries.into_iter().map(read).collect()
}

/// The grid of square cells with this `side` that covers `size`.
fn layout(size: Vec2, side: f64) -> Result<Layout, String> {
    let side = side.max(1.0);
    let [columns, rows] = grid_size((size.x / side).ceil(), (size.y / side).ceil())?;
    Ok(Layout {
        orientation: Orientation::Orthogonal { backwards: [false; 2] },
        columns,
        rows,
        tile: Vec2::new(side, side),
    })
}

/// Reads the levels of one project.
struct LevelReader<'a> {
    definitions: Definitions<'a>,
    /// The side of the project's own grid.
    usual_side: f64,
    /// The project's entry for each level, by its `iid`.
    entries: BTreeMap<&'a str, &'a Node>,
}

impl LevelReader<'_> {
    fn read(&mut self, files: &mut Files, level: &Node) -> Result<Level, Fault> {
        let (size, instances) = (level.vector(["pxWid", "pxHei"], 0.0)?, level.list("layerInstances"));
        let sides: Vec<f64> = instances.iter().filter_map(|layer| layer.get("__gridSize").as_number()).collect();
        let side = sides.iter().find(|side| **side == self.usual_side).or(sides.first()).unwrap_or(&self.usual_side);
        let layout = layout(size, *side)?;
        let mut layers = vec![self.background(files, level, size)?];
        for instance in instances.iter().rev() {
            let layer = self.layer(files, instance, size);
            layers.push(layer.map_err(|fault| fault.inside("layer", instance.text("__identifier")))?);
        }
        let neighbours = self.neighbours(level)?;
        files.spend(neighbours.iter().map(|neighbour| neighbour.name.len()).sum())?;
        Ok(Level {
            background: level.color("__bgColor")?,
            properties: entities::fields(level, &layout, Vec2::default())?,
            neighbours,
            ..Level::new(level.text("identifier"), size, layout, layers)
        })
    }

    fn neighbours(&self, level: &Node) -> Result<Vec<Neighbour>, String> {
        let (mut neighbours, corner) = (Vec::new(), |level: &Node| level.vector(["worldX", "worldY"], 0.0));
        let mut seen = BTreeSet::new();
        for link in level.list("__neighbours").iter().filter(|link| seen.insert(link.text("levelIid"))) {
            let side = SIDES.iter().find(|(mark, _)| *mark == link.text("dir"));
            if let (Some(other), Some((_, side))) = (self.entries.get(link.text("levelIid")), side) {
                let (name, size) = (other.text("identifier").into(), other.vector(["pxWid", "pxHei"], 0.0)?);
                neighbours.push(Neighbour { name, side, corner: corner(other)? - corner(level)?, size });
            }
        }
        Ok(neighbours)
    }

    /// The level's colour and picture, as a layer behind the others.
    fn background(&self, files: &mut Files, level: &Node, size: Vec2) -> Result<Layer, Fault> {
        let mut layer = Layer::new("background", -1);
        if let Some(color) = level.color("__bgColor")? {
            layer.pieces.push(Look::Still(Picture::plain(color)), Place::upright(Vec2::default(), size), Owner::Layer);
        }
        if !level.has("bgRelPath") || !level.has("__bgPos") {
            return Ok(layer);
        }
        let (image, placing) =
            (files.image(self.definitions.path, level.text("bgRelPath"), None)?, level.get("__bgPos"));
        let whole = Picture::whole(image.clone());
        if level.text("bgPos") == "Repeat" {
            let pivot = level.vector(["bgPivotX", "bgPivotY"], 0.5)?;
            let start = Vec2::new((size.x - whole.size().x) * pivot.x, (size.y - whole.size().y) * pivot.y);
            entities::repeat(files, &whole, Area::between(Vec2::default(), size), start, &mut |picture, place| {
                layer.pieces.push(Look::Still(picture), place, Owner::Layer);
            })?;
        } else {
            let ([x, y, width, height], scale) = (placing.numbers("cropRect")?, placing.pair("scale")?);
            // A crop may end inside a pixel, and a part of a picture cannot.
            let corner = Vec2::new(x.round(), y.round());
            let end = Vec2::new((x + width).round().min(whole.size().x), (y + height).round().min(whole.size().y));
            let place = Place::upright(placing.pair("topLeftPx")?, Vec2::new(width * scale.x, height * scale.y));
            let picture = Picture::cut(&image, corner, end - corner);
            picture.into_iter().for_each(|picture| layer.pieces.push(Look::Still(picture), place, Owner::Layer));
        }
        Ok(layer)
    }

    fn layer(&mut self, files: &mut Files, node: &Node, size: Vec2) -> Result<Layer, Fault> {
        files.spend(size_of::<Layer>())?;
        let (definition, layout) =
            (self.definitions.named_by(node, "layerDefUid")?, layout(size, node.number("__gridSize", 0.0)?)?);
        let depth = definition.vector(["parallaxFactorX", "parallaxFactorY"], 0.0)?;
        let (factor, scales) = (Vec2::new(1.0, 1.0) - depth, definition.flag("parallaxScaling", true));
        let mut layer = Layer {
            visible: node.flag("visible", true),
            color: Color::WHITE.faded(node.number("__opacity", 1.0)?),
            offset: node.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
            parallax: match scales {
                true => Parallax { factor, origin: Vec2::default(), scale: factor.x.max(0.01) },
                false => Parallax { factor, origin: size * 0.5, scale: 1.0 },
            },
            ..Layer::new(node.text("__identifier"), definition.whole("uid")?.into())
        };
        let sort = node.text("__type");
        if sort == "Entities" {
            for entity in node.list("entityInstances") {
                entities::add(files, &self.definitions, &mut layer, &layout, entity)?;
            }
            return Ok(layer);
        }
        let mut grid = Grid {
            layout,
            cells: files.empty_cells(layout.columns, layout.rows)?,
            tiles: Arc::default(),
            shown_by_pieces: node.has("__tilesetDefUid"),
            filling: match sort {
                "Tiles" => Filling::Tiles,
                "IntGrid" => Filling::Values,
                "AutoLayer" => Filling::Automatic,
                _ => Err(node.wrong("__type", "one of LDtk's sorts of layer"))?,
            },
        };
        let tiles = node.list(if sort == "Tiles" { "gridTiles" } else { "autoLayerTiles" });
        let tileset = grid.shown_by_pieces.then(|| self.definitions.named_by(node, "__tilesetDefUid")).transpose()?;
        if let Some(tileset) = tileset.filter(|tileset| tileset.has("relPath") || !tiles.is_empty()) {
            let pivot = definition.vector(["tilePivotX", "tilePivotY"], 0.0)?;
            grid.tiles = self.definitions.tiles(files, tileset)?;
            files.spend(tiles.len() * size_of::<Piece>())?;
            tiles
                .iter()
                .try_for_each(|tile| add_tile(&mut layer, &mut grid, tile, pivot, tileset.text("identifier")))?;
        }
        if sort == "IntGrid" {
            grid.tiles = self.definitions.values(files, definition)?;
            grid.cells = values(node, &grid.tiles, grid.cells.len())?;
        }
        layer.grid = Some(grid);
        Ok(layer)
    }
}

/// Adds `node`, a tile of the tileset called `tileset`, in front of the others. Several may lie in one cell.
fn add_tile(layer: &mut Layer, grid: &mut Grid, node: &Node, pivot: Vec2, tileset: &str) -> Result<(), String> {
    let (id, at, flips) = (node.whole("t")?, node.pair("px")?, node.whole("f")?);
    let outside = || format!("at {}, {}, tile {id} lies outside the tileset {}", at.x, at.y, quoted(tileset));
    let tile = id.checked_add(1).filter(|number| *number < grid.tiles.end()).and_then(|number| grid.tiles.get(number));
    let tile = tile.ok_or_else(outside)?;
    let value = (id + 1) | (FLIPPED_ACROSS * (flips & 1)) | (FLIPPED_DOWN * (flips >> 1 & 1));
    let spare = grid.layout.tile - tile.size;
    let place = Place::upright(at + Vec2::new(spare.x * pivot.x, spare.y * pivot.y), tile.size).flipped(value);
    let picture = Picture { color: Color::WHITE.faded(node.number("a", 1.0)?), ..tile.look.at(0).clone() };
    let cell = grid.layout.cell_at(at + grid.layout.tile * 0.5);
    layer.pieces.push(Look::Still(picture), place, cell.map_or(Owner::Layer, Owner::Cell));
    cell.into_iter().for_each(|cell| grid.cells[grid.layout.index(cell)] = value);
    Ok(())
}

/// The `count` cells of an IntGrid layer.
fn values(layer: &Node, known: &Tiles, count: usize) -> Result<Vec<u32>, String> {
    match layer.get("intGridCsv") {
        Node::Cells(cells) if cells.len() == count => {
            let unknown =
                cells.iter().find(|&&value| value != 0 && (value >= known.end() || known.get(value).is_none()));
            unknown
                .map_or(Ok(cells.clone()), |value| Err(format!("it holds the value {value}, which it does not define")))
        }
        _ => Err(layer.wrong("intGridCsv", &format!("a list of {count} values"))),
    }
}
