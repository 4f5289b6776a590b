//! What an LDtk project defines once for all its levels. A tileset is read only if a level uses it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::maps::files::{Fault, Files};
use crate::maps::node::{Node, text_data};
use crate::model::color::Color;
use crate::model::geometry::Vec2;
use crate::model::image::Image;
use crate::model::map::{Picture, Tile, Tiles};
use crate::model::text::quoted;

/// The layers, entities and tilesets of a project.
pub struct Definitions<'a> {
    /// Where the project's file is.
    pub path: &'a str,
    /// By `uid`, which no two share.
    all: BTreeMap<u32, &'a Node>,
    /// By the `uid` of a tileset or of an IntGrid layer.
    tiles: BTreeMap<u32, Arc<Tiles>>,
}

impl<'a> Definitions<'a> {
    pub fn new(path: &'a str, definitions: &'a Node) -> Result<Self, String> {
        let all = ["layers", "entities", "tilesets"].into_iter().flat_map(|sort| definitions.list(sort));
        let all: Result<_, String> = all.map(|node| Ok((node.whole("uid")?, node))).collect();
        Ok(Self { path, all: all?, tiles: BTreeMap::new() })
    }

    /// The definition that `owner` names by the `uid` at `key`.
    pub fn named_by(&self, owner: &Node, key: &str) -> Result<&'a Node, String> {
        self.all.get(&owner.whole(key)?).copied().ok_or_else(|| owner.wrong(key, "something that the project defines"))
    }

    /// The picture of `tileset`. None for the icons that are part of LDtk itself, and if it has been given none.
    pub fn sheet(&self, files: &mut Files, tileset: &Node) -> Result<Option<Arc<Image>>, Fault> {
        tileset.has("relPath").then(|| files.image(self.path, tileset.text("relPath"), None)).transpose()
    }

    /// The tiles of `tileset`. Each one's number is one more than its id.
    pub fn tiles(&mut self, files: &mut Files, tileset: &Node) -> Result<Arc<Tiles>, Fault> {
        let uid = tileset.whole("uid")?;
        if let Some(tiles) = self.tiles.get(&uid) {
            return Ok(tiles.clone());
        }
        let name = quoted(tileset.text("identifier"));
        let no_file = || format!("its tileset {name} has no picture in a file; LDtk's own icons stay in LDtk");
        let sheet = self.sheet(files, tileset)?.ok_or_else(no_file)?;
        let (columns, rows) = (tileset.whole("__cWid")?, tileset.whole("__cHei")?);
        files.spend(size_of::<Tile>().saturating_mul(columns as usize).saturating_mul(rows as usize))?;
        let [side, spacing, padding] =
            ["tileGridSize", "spacing", "padding"].map(|key| tileset.whole(key).map(f64::from));
        let (side, spacing, padding, mut tiles) = (side?, spacing?, padding?, Tiles::default());
        for id in 0..columns * rows {
            let [x, y] = [id % columns, id / columns].map(|index| padding + f64::from(index) * (side + spacing));
            // LDtk counts a last column or row that the picture only partly fills.
            let size = Vec2::new(side.min(f64::from(sheet.width) - x), side.min(f64::from(sheet.height) - y));
            Picture::cut(&sheet, Vec2::new(x, y), size).into_iter().for_each(|it| tiles.insert(id + 1, Tile::new(it)));
        }
        for tag in tileset.list("enumTags") {
            let (Node::Cells(ids), name) = (tag.get("tileIds"), tag.text("enumValueId")) else { continue };
            files.spend(ids.len().saturating_mul(size_of::<String>() + name.len()))?;
            for id in ids {
                tiles.get_mut(id.saturating_add(1)).into_iter().for_each(|tile| tile.names.push(name.into()));
            }
        }
        for custom in tileset.list("customData") {
            if let Some(tile) = tiles.get_mut(custom.whole("tileId")?.saturating_add(1)) {
                tile.properties.push(("data".into(), text_data(custom.text("data"))));
            }
        }
        Ok(self.tiles.entry(uid).or_insert(Arc::new(tiles)).clone())
    }

    /// The values of the IntGrid `layer`, each as a square of its colour.
    pub fn values(&mut self, files: &mut Files, layer: &Node) -> Result<Arc<Tiles>, String> {
        let uid = layer.whole("uid")?;
        if let Some(tiles) = self.tiles.get(&uid) {
            return Ok(tiles.clone());
        }
        let groups = layer.list("intGridValuesGroups").iter();
        let groups: BTreeMap<u32, &str> =
            groups.map(|group| Ok((group.whole("uid")?, group.text("identifier")))).collect::<Result<_, String>>()?;
        let (side, mut tiles) = (layer.number("gridSize", 0.0)?, Tiles::default());
        for value in layer.list("intGridValues") {
            let (number, color) = (value.whole("value")?.max(1), value.color("color")?.unwrap_or(Color::WHITE));
            let names = [value.text("identifier"), groups.get(&value.whole("groupUid")?).unwrap_or(&"")];
            files.spend(tiles.growth(number).saturating_add(names[1].len()))?;
            let names = names.into_iter().filter(|name| !name.is_empty()).map(String::from).collect();
            tiles.insert(number, Tile { size: Vec2::new(side, side), names, ..Tile::new(Picture::plain(color)) });
        }
        Ok(self.tiles.entry(uid).or_insert(Arc::new(tiles)).clone())
    }
}
