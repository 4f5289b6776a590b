//! A map's tilesets, as one list of tiles by the numbers that its cells hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{objects, properties};
use crate::maps::files::{Fault, Files};
use crate::maps::node::Node;
use crate::model::geometry::Vec2;
use crate::model::map::{Layout, Look, NUMBER, Orientation, Picture, Tile, Tiles};
use crate::model::text::quoted;

/// About how many bytes a collision shape can take as solid ground, over the square of its number of points.
const SOLID_SIZE: usize = 50;

/// The tilesets that have been read.
pub struct Tilesets {
    pub tiles: Arc<Tiles>,
    /// By its first number, the name of each, and its path if it is a file of its own.
    sets: BTreeMap<u32, (String, Option<String>)>,
}

impl Tilesets {
    /// Adds each tileset of `map`, the file at `path`.
    pub fn read(files: &mut Files, path: &str, map: &Node, layout: &Layout) -> Result<Self, Fault> {
        let (mut tiles, mut sets, entries) = (Tiles::default(), BTreeMap::new(), map.list("tilesets"));
        for (index, entry) in entries.iter().enumerate() {
            let first = entry.whole("firstgid")?.max(1);
            // A sheet that has grown since the map was saved must not take the next one's numbers.
            let next = entries.get(index + 1).map(|next| next.whole("firstgid")).transpose()?;
            let numbers = [first, next.filter(|next| *next > first).unwrap_or(NUMBER)];
            if entry.has("source") {
                let source = files.locate("tileset", path, entry.text("source"))?;
                let name =
                    files.parsed(&source, |files, set| add(&mut tiles, files, &source, &set, numbers, layout))?;
                sets.insert(first, (name, Some(source)));
            } else {
                let name = add(&mut tiles, files, path, entry, numbers, layout)?;
                sets.insert(first, (name, None));
            }
        }
        Ok(Self { tiles: Arc::new(tiles), sets })
    }

    /// The number of the first tile of the tileset at `path`, if the map has it.
    pub fn first_of(&self, path: &str) -> Option<u32> {
        self.sets.iter().find(|(_, (_, source))| source.as_deref() == Some(path)).map(|(first, _)| *first)
    }

    /// The tile in a cell that holds `value`.
    pub fn tile(&self, value: u32) -> Result<&Tile, String> {
        let number = value & NUMBER;
        self.tiles.get(number).ok_or_else(|| match self.sets.range(..=number).next_back() {
            Some((first, (name, _))) => outside(number - first, name),
            None => format!("tile {number} is in no tileset"),
        })
    }
}

/// Adds the tiles of `set`, in the file at `path`, with the numbers from `first` up to `end`. Returns its name.
fn add(
    tiles: &mut Tiles,
    files: &mut Files,
    path: &str,
    set: &Node,
    [first, end]: [u32; 2],
    layout: &Layout,
) -> Result<String, Fault> {
    if !set.has("tilewidth") {
        Err("this is not a tileset".to_owned())?;
    }
    let (name, pictures) = (set.text("name"), pictures(files, path, set)?);
    let described: Result<BTreeMap<u32, &Node>, String> =
        set.list("tiles").iter().map(|tile| Ok((tile.whole("id")?, tile))).collect();
    let (described, offset) = (described?, set.get("tileoffset").vector(["x", "y"], 0.0)?);
    for (&id, picture) in pictures.range(..end.saturating_sub(first)) {
        let size = picture.size();
        let mut tile = Tile {
            size: if set.text("tilerendersize") == "grid" { layout.tile } else { size },
            offset: Vec2::new(offset.x / size.x, offset.y / size.y),
            keeps_shape: set.text("fillmode") == "preserve-aspect-fit",
            anchor: anchor(set.text("objectalignment"), layout),
            ..Tile::new(picture.clone())
        };
        if let Some(node) = described.get(&id) {
            describe(&mut tile, node, &pictures, name).map_err(|cause| format!("tile {id}: {cause}"))?;
        }
        files
            .spend(tile.outlines.iter().map(|it| SOLID_SIZE * it.points.len().pow(2)).fold(0, usize::saturating_add))?;
        let number = first + id;
        files.spend(tiles.growth(number))?;
        tiles.insert(number, tile);
    }
    Ok(name.into())
}

fn outside(id: u32, tileset: &str) -> String {
    format!("tile {id} lies outside the tileset {}", quoted(tileset))
}

/// The picture of each tile of `set`, by its id.
fn pictures(files: &mut Files, path: &str, set: &Node) -> Result<BTreeMap<u32, Picture>, Fault> {
    let mut pictures = BTreeMap::new();
    let image = |files: &mut Files, owner: &Node| match owner.text("image") {
        "" => Err("it holds a picture inside itself; save that as a file of its own".to_owned().into()),
        named => files.image(path, named, owner.color("transparentcolor")?),
    };
    if set.has("image") {
        let sheet = image(files, set)?;
        let [margin, spacing] = [set.whole("margin")?, set.whole("spacing")?].map(f64::from);
        let size = Vec2::new(set.whole("tilewidth")?.max(1).into(), set.whole("tileheight")?.max(1).into());
        let fitting = |whole: u32, one: f64| ((f64::from(whole) - margin + spacing) / (one + spacing)) as u32;
        // The map's numbers follow the columns that the tileset was saved with, even if the picture has grown since.
        let (across, down) = (fitting(sheet.width, size.x), fitting(sheet.height, size.y));
        let columns = Some(set.whole("columns")?).filter(|columns| *columns > 0).unwrap_or(across);
        files.spend(size_of::<Picture>().saturating_mul(across as usize * down as usize))?;
        for (row, column) in (0..down).flat_map(|row| (0..across.min(columns)).map(move |column| (row, column))) {
            let corner = |index: u32, one: f64| margin + f64::from(index) * (one + spacing);
            let picture = Picture::cut(&sheet, Vec2::new(corner(column, size.x), corner(row, size.y)), size);
            pictures.extend(picture.map(|picture| (row.saturating_mul(columns).saturating_add(column), picture)));
        }
    }
    for tile in set.list("tiles").iter().filter(|tile| tile.has("image")) {
        let (id, sheet) = (tile.whole("id")?, image(files, tile)?);
        let size = Vec2::new(tile.number("width", sheet.width.into())?, tile.number("height", sheet.height.into())?);
        let picture = Picture::cut(&sheet, tile.vector(["x", "y"], 0.0)?, size);
        pictures.insert(id, picture.ok_or_else(|| format!("tile {id} lies outside {}", quoted(tile.text("image"))))?);
    }
    Ok(pictures)
}

/// The point of a tile that lies at an object's place, as shares of its size.
fn anchor(alignment: &str, layout: &Layout) -> Vec2 {
    let alignment = match alignment {
        "" | "unspecified" if layout.orientation == Orientation::Isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        given => given,
    };
    let share = |low, high| 0.5 + (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low))) / 2.0;
    Vec2::new(share("left", "right"), share("top", "bottom"))
}

/// Gives `tile` its class, properties, collision shapes and animation.
fn describe(tile: &mut Tile, node: &Node, pictures: &BTreeMap<u32, Picture>, tileset: &str) -> Result<(), String> {
    let size = tile.look.at(0).size();
    tile.names.extend(Some(properties::class(node)).filter(|class| !class.is_empty()).map(String::from));
    tile.properties = properties::of(node)?;
    for object in node.get("objectgroup").list("objects") {
        let outline = objects::collision_shape(object)?;
        tile.outlines.extend(outline.map(|outline| outline.mapped(|at| Vec2::new(at.x / size.x, at.y / size.y))));
    }
    let (mut frames, mut end) = (Vec::new(), 0);
    for frame in node.list("animation") {
        let id = frame.whole("tileid")?;
        end += u64::from(frame.whole("duration")?);
        frames.push((end, pictures.get(&id).ok_or_else(|| outside(id, tileset))?.clone()));
    }
    if end > 0 {
        tile.look = Look::Animated(frames.into());
    }
    Ok(())
}
