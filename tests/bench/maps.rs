//! What editors' maps cost: `cargo bench --bench maps`. Each figure is a median, with the least in brackets.

#[path = "../../src/model/mod.rs"]
#[allow(unused, reason = "included whole, so that the crate need not make it public")]
mod model;
#[path = "../../src/raster/mod.rs"]
#[allow(unused, reason = "included whole, so that the crate need not make it public")]
mod raster;

use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use flyers::{Game, Options};
use model::area::Area;
use model::color::Color;
use model::display::{DisplayList, Figure, Image};
use model::geometry::Vec2;
use model::map::{Filling, Grid, Layer, LayerView, Layout, Level, Orientation, Picture, Tile, Tiles};
use raster::{Effects, Raster};
use serde_json::json;
use tempfile::TempDir;

const ROUNDS: usize = 101;
const SIDES: [i32; 2] = [100, 1000];
const LAYERS: usize = 4;

/// Times `work` for each of `subjects` by turns, so that other load falls on all alike.
fn report<T>(what: &str, subjects: &mut [T], mut work: impl FnMut(&mut T)) {
    let mut samples = vec![Vec::new(); subjects.len()];
    for _ in 0..ROUNDS {
        for (subject, samples) in subjects.iter_mut().zip(&mut samples) {
            let start = Instant::now();
            work(subject);
            samples.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    let figures = samples.iter_mut().map(|samples| {
        samples.sort_by(f64::total_cmp);
        format!("{:.3} ms ({:.3})", samples[ROUNDS / 2], samples[0])
    });
    println!("{what}: {}", figures.collect::<Vec<_>>().join(" against "));
}

/// A game whose coin loads `data/map` and runs `coin`, and which draws that map through a moving camera.
fn folder(ending: &str, map: String, coin: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |path: &str, bytes: &[u8]| fs::write(folder.path().join(path), bytes).unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    write(&format!("data/map.{ending}"), map.as_bytes());
    write("sheet.png", include_bytes!("../maps/art/sheet.png"));
    let start = format!("local map = require('lib.map').load('map.{ending}') fleets:add('level', {{ map = map }})");
    write("game.lua", format!("return {{ coins = {{ go = function(fleets) {start} {coin} end }} }}").as_bytes());
    let level = "return { x = 0, draw = function(self, screen) self.map:draw(screen) end,
        tick = function(self) self.x = (self.x + 1) % 1000 self.map:follow(vec(self.x, 800)) end }";
    write("level.lua", level.as_bytes());
    let mover = "local RULES = { solid = { 'layer 3' } }
        return { hitbox = space.box(12, 14), move = function(self) self.map:move(self, vec(math.random(-2, 2), 3), RULES) end }";
    write("mover.lua", mover.as_bytes());
    folder
}

fn start(folder: &TempDir) -> Game {
    let mut game = Game::start(folder.path().to_str().unwrap(), &Options::default()).unwrap();
    game.step(&[]);
    assert_eq!(game.take_errors(), [""; 0]);
    game
}

/// Four layers of 16 x 16 tiles, which are full if `gap` is 1, and else have every so many rows filled.
fn tiled(side: i32, gap: i32) -> String {
    let cells: Vec<i32> = (0..side * side).map(|cell| if cell / side % gap == 0 { 1 + cell % 2 } else { 0 }).collect();
    let layer = |index| json!({ "type": "tilelayer", "name": format!("layer {index}"), "width": side, "height": side, "data": cells });
    let tileset = json!({ "firstgid": 1, "image": "../sheet.png", "tilewidth": 16, "tileheight": 16 });
    let map = json!({ "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
        "tilesets": [tileset], "layers": (0..LAYERS).map(layer).collect::<Vec<_>>() });
    map.to_string()
}

/// A project of 2.4 MB, in 24 levels of auto-layer tiles.
fn ldtk() -> String {
    let tile =
        |cell| json!({ "px": [cell % 48 * 16, cell / 48 * 16], "src": [0, 0], "f": 0, "t": 0, "d": [5, cell], "a": 1 });
    let layer = json!({ "__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 2,
        "intGridCsv": vec![1; 48 * 34], "autoLayerTiles": (0..48 * 34).map(tile).collect::<Vec<_>>() });
    let level = |index| json!({ "identifier": format!("Level_{index}"), "pxWid": 768, "pxHei": 544, "layerInstances": [layer] });
    let definitions = json!({ "layers": [{ "uid": 1, "intGridValues": [{ "value": 1 }] }],
        "tilesets": [{ "uid": 2, "relPath": "../sheet.png", "__cWid": 2, "__cHei": 1, "tileGridSize": 16 }] });
    json!({ "jsonVersion": "1.5.3", "defs": definitions, "levels": (0..24).map(level).collect::<Vec<_>>() }).to_string()
}

/// What a cycle draws of the middle of a map like [`tiled`]'s, in a view of 1024 x 768.
fn frame(side: i32) -> DisplayList {
    let (orientation, tile) = (Orientation::Orthogonal { backwards: [false; 2] }, Vec2::new(16.0, 16.0));
    let (layout, mut tiles) = (Layout { orientation, columns: side, rows: side, tile }, Tiles::default());
    tiles.insert(1, Tile::new(Picture::whole(Arc::new(Image::new(16, 16, [40, 80, 120, 255].repeat(256))))));
    let (tiles, cells) = (Arc::new(tiles), vec![1; (side * side) as usize]);
    let grid =
        || Grid { layout, cells: cells.clone(), tiles: tiles.clone(), shown_by_pieces: false, filling: Filling::Tiles };
    let layers = (0..LAYERS).map(|_| Layer { grid: Some(grid()), ..Layer::new("", 0) }).collect();
    let level = Arc::new(Level::new("", layout.size(), layout, layers));
    let (area, mut list) = (Area::around(level.size * 0.5, Vec2::new(512.0, 384.0)), DisplayList::new([1024.0, 768.0]));
    for index in 0..LAYERS {
        let (level, origin, axis) = (level.clone(), area.low * -1.0, Vec2::new(1.0, 0.0));
        let view = LayerView { level, index, origin, axis, area, millis: 0, changes: [].into(), hidden: Vec::new() };
        list.push(Figure::MapLayer(Arc::new(view)), Color::WHITE);
    }
    list
}

fn main() {
    let project = ldtk();
    let (megabytes, world) = (project.len() as f64 / 1e6, folder("ldtk", project, ""));
    report(&format!("starting a game with an LDtk project of {megabytes:.1} MB"), &mut [&world], |world| {
        drop(start(world))
    });
    report("a coin that loads a level of it again", &mut [start(&world)], Game::restart);

    println!("\n{LAYERS} full layers of 100 x 100 against 1,000 x 1,000");
    let folders = SIDES.map(|side| folder("tmj", tiled(side, 1), ""));
    let mut games = folders.each_ref().map(start);
    report("a coin that loads it again", &mut games, Game::restart);
    report("a whole cycle that draws a screen of it", &mut games, |game| game.step(&[]));
    let mut frames = SIDES.map(|side| (Raster::new(), frame(side)));
    report("painting that frame", &mut frames, |(raster, list)| _ = raster.render(list, [1024, 768], Effects::ALL, 1));
    for folder in &folders {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flyers"));
        let printed =
            command.current_dir(folder).args(["run", ".", "--profile", "--frames", "36000"]).output().unwrap().stdout;
        println!("{}", String::from_utf8(printed).unwrap().lines().find(|line| line.contains("snapshots")).unwrap());
    }

    let movers = "for _ = 1, 500 do fleets:add('mover', { map = map, position = vec(math.random(1500), math.random(1500)) }) end";
    let mut games = SIDES.map(|side| start(&folder("tmj", tiled(side, 5), movers)));
    report("a cycle in which 500 boxes move on it", &mut games, |game| game.step(&[]));
}
