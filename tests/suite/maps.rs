//! Editors' maps, from their files to a screenshot. What scripts can ask of a map is tested in `tests/maps`.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::RgbImage;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::support::{Scratch, has, kind};

const BLACK: [u8; 3] = [0; 3];
const TILESET: &str = r#"<tileset firstgid="1" source="../art/tiles.tsx"/>"#;
const FAR_TILESET: &str = r#"<tileset firstgid="200000000" tilewidth="8"><image source="../art/sheet.png"/></tileset>"#;

/// The colour of the pixel at `x`, `y` of the tile with this `number`. No two pixels of the sheet are alike.
fn texel(number: u32, x: u32, y: u32) -> [u8; 3] {
    [(((number - 1) % 4 * 10 + 1 + x) * 6) as u8, (((number - 1) / 4 * 10 + 1 + y) * 12) as u8, 200]
}

/// A game of 64 x 40 that draws `data/{file}`, and runs `tick` with `map` in scope.
fn game(file: &str, tick: &str) -> Scratch {
    let game = Scratch::empty();
    game.copy_maps("game");
    game.write("game/game.lua", "return { size = { 64, 40 }, effects = false, coins = { go = function() end } }");
    let painter = format!(
        "K.resident = true function K:init() self.map = require('lib.map').load('{file}') end
         function K:tick() local map = self.map {tick} end function K:draw(screen) self.map:draw(screen) end"
    );
    game.write("game/painter.lua", kind(&painter));
    game
}

/// A TMX map with tiles of 8 x 8.
fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map {attributes} orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">{TILESET}{layers}</map>"#
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

fn showing(map: &str, tick: &str) -> Scratch {
    let file = if map.starts_with('<') { "test.tmx" } else { "test.tmj" };
    let game = game(file, tick);
    game.write(&format!("game/data/{file}"), map);
    game
}

fn screenshot_after(game: &Scratch, frames: u32) -> RgbImage {
    game.flyers(&format!("run game --screenshot out.png --frames {frames}")).ok();
    image::load_from_memory(&game.read("out.png")).unwrap().into_rgb8()
}

fn screenshot(map: &str) -> RgbImage {
    screenshot_after(&showing(map, ""), 1)
}

/// Checks the 8 x 8 pixels from `left`, `top`.
#[track_caller]
fn assert_tile(picture: &RgbImage, [left, top]: [u32; 2], expected: impl Fn(u32, u32) -> [u8; 3]) {
    for (x, y) in (0..64).map(|index| (index % 8, index / 8)) {
        assert_eq!(picture.get_pixel(left + x, top + y).0, expected(x, y), "at {x}, {y}");
    }
}

#[test]
fn every_encoding_of_tmx_and_tmj_gives_the_same_picture() {
    let cells = [1u32, 0, 6, 0x8000_0002];
    let plain = screenshot(&tmx("", &layer("", "1,0,\n6,2147483650")));
    assert_tile(&plain, [0, 8], |x, y| texel(6, x, y));
    assert_tile(&plain, [8, 0], |_, _| BLACK);

    let bytes = cells.map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(vec![], Compression::best()), GzEncoder::new(vec![], Compression::best()));
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = compress_to_vec(&bytes[..], CompressionLevel::Fastest);
    let in_tmx = |data: String| tmx("", &format!(r#"<layer width="2" height="2">{data}</layer>"#));
    let in_tmj = |mut layer: Value| {
        [layer["type"], layer["width"], layer["height"]] = [json!("tilelayer"), json!(2), json!(2)];
        let tilesets = json!([{ "firstgid": 1, "source": "../art/tiles.tsx" }]);
        let map = json!({ "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
            "tilesets": tilesets, "layers": [layer] });
        map.to_string().replace('/', "\\/")
    };
    let elements = cells.map(|cell| format!(r#"<tile gid="{cell}"/>"#)).concat().replace(r#" gid="0""#, "");
    let mut maps = vec![in_tmx(format!("<data>{elements}</data>")), in_tmj(json!({ "data": cells }))];
    for (name, packed) in
        [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = base64::engine::general_purpose::STANDARD.encode(packed);
        maps.push(in_tmx(format!("<data encoding='base64' compression='{name}'>\r\n  {text}\r\n</data>")));
        maps.push(in_tmj(json!({ "encoding": "base64", "compression": name, "data": text })));
    }
    for map in maps {
        assert!(screenshot(&map) == plain, "{map}");
    }
}

#[test]
fn a_tile_is_drawn_in_each_of_its_eight_flips() {
    let cells: Vec<String> = (0..8u32).map(|flips| (flips << 29 | 6).to_string()).collect();
    let map = tmx("", &layer("", &cells.join(","))).replace(r#"width="2" height="2""#, r#"width="8" height="1""#);
    let picture = screenshot(&map);
    for flips in 0..8 {
        assert_tile(&picture, [flips * 8, 0], |x, y| {
            let (x, y) = (if flips & 4 == 0 { x } else { 7 - x }, if flips & 2 == 0 { y } else { 7 - y });
            if flips & 1 == 0 { texel(6, x, y) } else { texel(6, y, x) }
        });
    }
}

#[test]
fn a_group_gives_its_layers_its_offset_tint_opacity_and_visibility() {
    let shown = format!(
        r##"<group offsetx="16" tintcolor="#00ffff" opacity="0.5">{}</group>"##,
        layer(r#"offsety="8""#, "1,0,0,0")
    );
    let picture = screenshot(&tmx("", &format!(r#"{shown}<group visible="0">{}</group>"#, layer("", "1,0,0,0"))));
    assert_tile(&picture, [0, 0], |_, _| BLACK);
    assert_tile(&picture, [16, 8], |x, y| [0, texel(1, x, y)[1] / 2, 100]);
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk_and_so_do_its_objects() {
    let chunk = r#"<layer><data encoding="csv"><chunk x="-16" y="16" width="2" height="1">0,3</chunk></data></layer>"#;
    let object = r#"<objectgroup><object id="1" gid="6" x="-104" y="144" width="8" height="8"/></objectgroup>"#;
    let picture = screenshot(&tmx(r#"infinite="1""#, &format!("{chunk}{object}")));
    assert_tile(&picture, [8, 0], |x, y| texel(3, x, y));
    assert_tile(&picture, [24, 8], |x, y| texel(6, x, y));
}

#[test]
fn tiles_are_animated_and_layers_repeat_and_scroll_at_their_own_speeds() {
    let sky = r#"<imagelayer repeatx="1" offsety="20" parallaxx="0.5"><image source="../art/sheet.png"/></imagelayer>"#;
    let map = tmx(r#"parallaxoriginx="32""#, &format!("{sky}{}", layer("", "0,4,0,0")));
    let game = showing(&map, "space.look(vec(40, 20))");
    for (frames, number) in [(5, 4), (6, 8), (18, 4)] {
        let picture = screenshot_after(&game, frames);
        assert_tile(&picture, [0, 0], |x, y| texel(number, x, y));
        assert_tile(&picture, [40 - 4 + 1, 21], |x, y| texel(1, x, y));
    }
}

#[test]
fn isometric_and_hexagonal_maps_are_drawn_and_read_but_are_no_ground() {
    let ground = tmx("", &layer("", "0,0,0,6"));
    for (orientation, corner) in [
        (r#""isometric""#, [4, 8]),
        (r#""staggered" staggeraxis="y" staggerindex="odd""#, [12, 4]),
        (r#""hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even""#, [6, 8]),
    ] {
        let (map, [x, y]) = (ground.replace(r#""orthogonal""#, orientation), corner.map(|at| at + 4));
        let game =
            showing(&map, &format!("assert(map:get(vec({x}, {y})) == 6 and map:get(vec({x} + 3.9, {y} - 3.9)) ~= 6)"));
        assert_tile(&screenshot_after(&game, 1), corner, |x, y| texel(6, x, y));
        let name = orientation.split('"').nth(1).unwrap();
        showing(&map, "map:ray(vec(0, 0), vec(1, 1))")
            .flyers("run game --frames 1")
            .fails(1, &[&format!("the map is {name}")]);
    }
}

#[test]
fn an_ldtk_level_shows_its_colour_its_entities_and_its_stacked_tiles_until_they_are_set() {
    let picture = screenshot_after(&game("world.ldtk", "map:set(vec(4, 28), 0) map:set(vec(20, 28), 'plank')"), 1);
    assert_tile(&picture, [8, 24], |x, y| texel(2, 7 - x, y));
    assert_tile(&picture, [8, 8], |x, y| texel(5, x, y));
    assert_tile(&picture, [0, 24], |_, _| [0, 0, 128]);
    assert_tile(&picture, [16, 24], |_, _| [0, 255, 0]);
    assert_tile(&picture, [32, 24], |_, _| BLACK);
}

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="../art/hero.aseprite"/></tileset>"#;
    let game = showing(&tmx("", &layer("", "1,0,0,0")).replace(TILESET, tileset), "");
    game.write("game/art/hero.aseprite", crate::animation::hero([0; 4], 100));
    assert_eq!(screenshot_after(&game, 1).get_pixel(0, 7).0, [255, 0, 0]);
}

#[test]
fn what_is_wrong_with_a_map_is_named_with_its_file() {
    let good = tmx("", &layer("", "1,0,0,0"));
    let bomb =
        base64::engine::general_purpose::STANDARD.encode(compress_to_vec(&[0; 1 << 16][..], CompressionLevel::Fastest));
    for (old, new, message) in [
        ("tiles.tsx", "lost.tsx", r#"its tileset "art/lost.tsx": there is no such file"#),
        ("../art", "../../art", "lies outside the game's folder"),
        ("../art", "C:/art", "lies outside the game's folder"),
        ("1,0,0,0", "1,0,0,9", r#"the layer "ground": at column 1, row 1, tile 8 lies outside the tileset "tiles""#),
        ("1,0,0,0", "1,0,0", "should have 4 cells, but has 3"),
        (r#""csv">1,0,0,0"#, &format!(r#""base64" compression="zstd">{bomb}"#), "should have 4 cells, but has more"),
        (r#"width="2" height="2" tile"#, r#"width="5000" height="5000" tile"#, "is 5000 x 5000 tiles"),
        (TILESET, FAR_TILESET, "the map is too large"),
        (r#"tilewidth="8""#, r#"tilewidth="wide""#, r#""tilewidth" should be a number, but is "wide""#),
        ("orthogonal", "oblique", r#"the map is "oblique""#),
        ("</map>", "", "cut short"),
        ("</data>", "</date>", "this is not XML"),
        (TILESET, &"<group>".repeat(100_000), "more than 128 deep"),
    ] {
        showing(&good.replace(old, new), "").flyers("run game --frames 1").fails(1, &["game/data/test.tmx: ", message]);
    }
    let game = showing(&good, "");
    game.write("game/art/sheet.png", "");
    game.flyers("run game --frames 1").fails(1, &["game/art/sheet.png: the file is empty"]);
    game.delete("game/art/sheet.png");
    game.flyers("run game --frames 1").fails(1, &[r#"game/art/tiles.tsx: its picture "art/sheet.png": there is no"#]);
}

#[test]
fn the_files_that_a_map_names_and_no_others_go_into_recordings_and_bundles() {
    let game =
        showing(&tmx("", &layer("", "1,2,3,4")).replace("../art/tiles", "..\\My Art\\TILES"), "map:set(vec(0, 0), 5)");
    game.write(
        "game/my art/tiles.tsx",
        String::from_utf8(game.read("game/art/tiles.tsx")).unwrap().replace("sheet", "../R&amp;D"),
    );
    game.write("game/R&D.png", game.read("game/art/sheet.png"));
    game.write("game/art/private.png", game.read("game/art/sheet.png"));
    game.flyers("run game --frames 20 --record out.flyrec --screenshot folder.png").ok();
    let packed = game.flyers("bundle game --frames 2").ok();
    has(&packed, &["my art/TILES.tsx", "R&D.png", "art/coin.tx"]);
    assert!(!packed.contains("private"), "{packed}");
    std::fs::remove_dir_all(game.path("game")).unwrap();
    game.flyers("run game.flyers --frames 20 --screenshot bundle.png").ok();
    assert!(game.read("bundle.png") == game.read("folder.png"));
    game.flyers("replay out.flyrec --verify").ok();
}

#[cfg(unix)]
#[test]
fn a_map_cannot_name_a_link_that_leads_out_of_the_game() {
    let game = game("cave.tmx", "");
    std::fs::rename(game.path("game/art"), game.path("elsewhere")).unwrap();
    std::os::unix::fs::symlink(game.path("elsewhere"), game.path("game/art")).unwrap();
    game.flyers("run game --frames 1").fails(1, &["art/tiles.tsx", "--follow-links"]);
    game.flyers("run game --frames 1 --follow-links").ok();
}

#[test]
fn a_half_written_save_keeps_the_map_and_its_tileset_until_it_is_whole() {
    let map = |cells| tmx("", &layer("", cells));
    let game = showing(&map("1,0,0,0"), "print((map:get(vec(0, 0))))");
    // No other map may keep the tileset among the game's files.
    ["cave.tmx", "world.ldtk"].iter().for_each(|other| game.delete(&format!("game/data/{other}")));
    let mut live = game.start(&[]);
    game.write("game/data/test.tmx", &map("2,0,0,0")[..40]);
    live.0.reload();
    has(&live.errors(), &["game/data/test.tmx: the file is cut short"]);
    live.0.restart();
    assert_eq!(live.run(1), "1");
    game.write("game/data/test.tmx", map("2,0,0,0"));
    live.0.reload();
    assert_eq!(live.run(1), "2");
}

#[test]
fn a_rewind_takes_back_what_was_set_and_plays_on_under_the_saved_map() {
    let map = |cells| tmx("", &layer("", cells));
    let tick = "map:set(vec(0, 0), map:get(vec(0, 0)) + 1) print(map:get(vec(0, 0)) .. map:get(vec(8, 0)))";
    let game = showing(&map("1,1,0,0"), tick);
    let mut live = game.start(&[]);
    assert_eq!(live.run(4), "21 31 41 51");
    game.write("game/data/test.tmx", map("1,7,0,0"));
    live.0.reload();
    live.0.rewind(2);
    live.0.take_printed();
    assert_eq!(live.run(2), "47 57");
}

#[test]
fn no_number_in_a_file_and_no_argument_makes_the_host_panic() {
    let game = game("cave.tmx", "");
    let extremes = ["0", "-1", "0.01", "70000", "4294967295", "-9999999999", "1e300"];
    let (mut paths, mut count) = (Vec::new(), 0);
    // Each number of each file is changed in a copy of its own, which a copy of the map leads to.
    for (map, part, named) in [
        ("cave.tmx", "data/cave.tmx", "cave.tmx"),
        ("cave.tmx", "art/tiles.tsx", "tiles.tsx"),
        ("world.ldtk", "data/world.ldtk", "world.ldtk"),
        ("world.ldtk", "data/world/Top.ldtkl", "Top.ldtkl"),
    ] {
        let [outer, text] =
            [&format!("data/{map}"), part].map(|path| String::from_utf8(game.read(&format!("game/{path}"))).unwrap());
        let outer = outer.replace(r#"template="../art/coin.tx""#, r#"gid="5""#);
        let starts = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(start, _)| start);
        for start in starts.filter(|start| text[..*start].ends_with(['"', ' ', '[', ','])) {
            count += 1;
            let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            let changed = format!("{}{}{rest}", &text[..start], extremes[count % extremes.len()]);
            game.write(&format!("game/data/{count}{map}"), outer.replace(named, &format!("{count}{named}")));
            game.write(&format!("game/{}", part.replace(named, &format!("{count}{named}"))), changed);
            paths.push(format!("'{count}{map}'"));
        }
    }
    let probe = format!(
        "K.resident = true local paths, maps = {{ {} }}, {{}}
         local pool = {{ vec(4, 36), vec(-1e308, 1e308), vec(0 / 0, 1), 'walls', 'Ground', 'rock', 1, -1, 2^53, {{}}, false,
           {{ solid = {{ 1 }} }}, {{ position = vec(1e308, 9), object_id = 2 }}, {{ position = vec(9, 9), radius = 3 }} }}
         local function any() return pool[math.random(#pool + 1)] end
         function K:draw(screen)
           local ok, map = pcall(require('lib.map').load, table.remove(paths))
           maps[#maps + 1] = ok and map or nil
           for _, name in ipairs(ok and {{ 'get', 'set', 'find', 'move', 'ray', 'path', 'objects', 'object', 'layers' }} or {{}}) do
             pcall(map[name], map, vec(4, 4), vec(60, 36))
             pcall(map[name], map, any(), any(), any())
           end
           for _, each in ipairs(#paths == 0 and maps or {{ ok and map or nil }}) do
             screen:camera(math.random(4) == 1 and pool[2] or nil, 2, math.random(0, 1))
             each:draw(screen)
             each:draw_object(screen, pool[13])
           end
           if #paths == 0 then print(#maps) end
         end",
        paths.join(",")
    );
    game.write("game/painter.lua", kind(&probe));
    let loaded: usize = game
        .flyers(&format!("run game --screenshot out.png --frames {count}"))
        .ok()
        .lines()
        .last()
        .unwrap()
        .parse()
        .unwrap();
    assert!(loaded > count / 3 && loaded < count, "{loaded} of {count} loaded");
}

#[test]
fn check_reads_the_maps_that_no_coin_loads() {
    let game = game("cave.tmx", "");
    game.write("game/data/later.tmx", tmx("", &layer("", "9,0,0,0")));
    game.flyers("check game --strict --frames 2").fails(1, &["warning: game/data/later.tmx: ", "lies outside"]);
}
