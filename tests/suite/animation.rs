//! Aseprite's files and exported sheets. How `lib.animation` keeps time is tested in Lua, in `tests/modules`.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::support::{Scratch, has, kind};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const VISIBLE: u16 = 1;
const GROUP: u16 = 1;

/// Defines `show(sprite)`, which gives the colours of its top row.
const SHOW: &str = "local Animation = require 'lib.animation' local function show(picture) local row = {} \
                    for x = 0, picture.width - 1 do row[x + 1] = picture:pixel(x, 0) or '-' end return table.concat(row) end";

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// `parts`, after their length.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn layer(flags: u16, sort: u16, depth: u16, blend_mode: u16, opacity: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, sort, depth, 0, 0, blend_mode, opacity, 0, 0, 0, 0])])
}

fn any_cel(layer: u16, x: i16, sort: u16, z_index: i16, rest: &[&[u8]]) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, x as u16, 0]), &[255], &words(&[sort, z_index as u16]), &[0; 5], &rest.concat()])
}

/// A cel of one row.
fn cel<const N: usize>(layer: u16, x: i16, z_index: i16, pixels: &[[u8; N]]) -> Vec<u8> {
    any_cel(layer, x, 2, z_index, &[&words(&[pixels.len() as u16, 1]), &compress_to_vec_zlib(pixels.as_flattened(), 1)])
}

fn tag(name: &str, from: u16, to: u16, direction: u8, repeats: u16) -> Vec<u8> {
    let rest = words(&[repeats, 0, 0, 0, 0, 0, name.len() as u16]);
    sized(&[&words(&[0x2018, 1, 0, 0, 0, 0, from, to]), &[direction], &rest, name.as_bytes()])
}

/// A file of one row, with each frame's milliseconds and chunks. Its groups are composed by themselves.
fn aseprite(width: u16, depth: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, width, 1, depth, 3]);
    header.resize(124, 0);
    let frames = frames.iter().flat_map(|(milliseconds, chunks)| {
        sized(&[&words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0, 0, 0]), &chunks.concat()])
    });
    sized(&[&header, &frames.collect::<Vec<_>>()])
}

/// Three frames of one pixel, whose last two are the tag `run`.
pub fn hero(last: [u8; 4], milliseconds: u16) -> Vec<u8> {
    let first = vec![layer(VISIBLE, 0, 0, 0, 255), tag("run", 1, 2, 1, 0), cel(0, 0, 0, &[RED])];
    aseprite(1, 32, &[(100, first), (50, vec![cel(0, 0, 0, &[GREEN])]), (milliseconds, vec![cel(0, 0, 0, &[last])])])
}

fn png(width: u32, color: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, 1, |x, _| Rgba(color(x))).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// What the frames of `file` look like.
fn frames_of(file: Vec<u8>) -> String {
    let game =
        Scratch::probe(&format!("{SHOW} for _, frame in ipairs(sprite('art'):frames()) do print(show(frame)) end"));
    game.write("game/images/art.ase", file);
    game.prints(1)
}

#[test]
fn layers_are_composed_as_the_editor_shows_them() {
    let layers = vec![
        layer(VISIBLE, 0, 0, 0, 255),
        layer(VISIBLE, 0, 0, 1, 255),
        layer(VISIBLE, GROUP, 0, 0, 51),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(0, GROUP, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | 64, 0, 0, 0, 255),
    ];
    let cels = vec![
        cel(0, -1, 0, &[GREEN, RED, [200, 100, 50, 255], RED]),
        cel(1, 1, 0, &[[128, 255, 0, 255]]),
        cel(3, 2, 0, &[BLUE, BLUE, BLUE]),
        cel(5, 0, 0, &[GREEN; 4]),
        cel(6, 0, 0, &[GREEN; 4]),
    ];
    let linked_and_raised = vec![any_cel(0, -1, 1, 9, &[&words(&[0])]), cel(3, 2, 0, &[BLUE])];
    assert_eq!(
        frames_of(aseprite(4, 32, &[(100, [layers, cels].concat()), (100, linked_and_raised)])),
        "#ff0000ff#646400ff#cc0033ff#0000ff33 #ff0000ff#c86432ff#ff0000ff-"
    );
}

#[test]
fn greys_indexed_colours_and_flipped_tiles_are_read() {
    let plain = layer(VISIBLE, 0, 0, 0, 255);
    assert_eq!(frames_of(aseprite(1, 16, &[(100, vec![plain, cel(0, 0, 0, &[[0x40, 0x80]])])])), "#40404080");

    let palette = sized(&[&words(&[0x0004, 1]), &[0, 3, 9, 9, 9, 255, 0, 0, 0, 0, 255]]);
    let tiles = compress_to_vec_zlib(&[0, 0, 1, 2], 1);
    let tileset = words(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0]);
    let map = compress_to_vec_zlib(&words(&[1, 0, 0, 0, 1, 0x8000]), 1);
    let masks = words(&[3, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    let chunks =
        vec![palette, sized(&[&tileset, &tiles]), layer(VISIBLE, 2, 0, 0, 255), any_cel(0, 0, 3, 0, &[&masks, &map])];
    assert_eq!(frames_of(aseprite(6, 8, &[(100, chunks)])), "#ff0000ff#0000ffff--#0000ffff#ff0000ff");
}

#[test]
fn a_save_changes_the_running_animation_and_a_half_written_one_does_not() {
    let game = Scratch::probe(&format!(
        "{SHOW} function K:init() self.run = Animation.new('hero', 'run') end \
         function K:tick(dt) self.run:tick(dt) print(show(self.run:sprite()):sub(2, 7)) end"
    ));
    game.write("game/images/hero.aseprite", hero(BLUE, 50));
    let mut live = game.start(&[]);
    assert_eq!(live.run(6), "0000ff 0000ff 00ff00 00ff00 00ff00 0000ff");
    game.write("game/images/hero.aseprite", hero(RED, 1000));
    live.0.reload();
    assert_eq!(live.run(4), "ff0000 ff0000 ff0000 ff0000");
    game.write("game/images/hero.aseprite", &hero(BLUE, 50)[..200]);
    live.0.reload();
    assert_eq!(live.run(1), "ff0000");
    game.flyers("run game --frames 1").fails(1, &["images/hero.aseprite", "cut short"]);
}

#[test]
fn an_exported_sheet_plays_in_the_order_of_its_json_with_trimmed_frames_put_back() {
    let frame = |x, left| {
        format!(
            r#"{{ "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 1 }}, "duration": 200, "sourceSize": {{ "w": 2, "h": 1 }},
                  "spriteSourceSize": {{ "x": {left}, "y": 0, "w": 1, "h": 1 }} }}"#
        )
    };
    let meta = r#""meta": { "image": "C:\\art\\packed.gif", "frameTags": [{ "name": "die", "from": 1, "to": 2, "repeat": "1" }] }"#;
    let [a, b, c] = [frame(2, 0), frame(0, 1), frame(1, 0)];
    let hash = format!(r#"{{ "frames": {{ "hero 9": {a}, "hero 10": {b}, "hero 11": {c} }}, {meta} }}"#);
    let array = format!("\u{feff}{{ \"frames\": [{a}, {b}, {c}], {meta} }}");
    for (json_path, json, picture) in [("images/hero.json", hash, "hero"), ("data/hero.json", array, "packed")] {
        let game = Scratch::probe(&format!(
            "{SHOW} local hero = Animation.new('hero') print(show(hero:sprite())) hero:play('die') \
             print(show(hero:sprite()), hero:tick(0.3), hero:tick(0.1), show(hero:sprite()))"
        ));
        game.write(&format!("game/{json_path}"), json);
        game.write(&format!("game/images/{picture}.gif"), png(3, |x| [RED, GREEN, BLUE][x as usize]));
        game.write("game/images/packed.aseprite", hero(BLUE, 50));
        assert_eq!(game.prints(1), "#0000ffff- -#ff0000ff\tfalse\ttrue\t#00ff00ff-");
        has(&game.flyers("check game --frames 1").out, &["0 warnings"]);
    }
}

#[test]
fn a_long_strip_is_cut_and_drawn_turned() {
    let game = Scratch::probe(
        "local strip = sprite 'strip' print(#strip:frames(16, 1), strip:frames(16, 1)[1024]:pixel(15, 0)) \
         function K:draw(screen) screen:sprite(strip, vec(500, 400), vec(0.05, 100), nil, 0.01) end",
    );
    game.write("game/images/strip.png", png(16_384, |x| if x < 12_000 { RED } else { BLUE }));
    assert_eq!(game.flyers("run game --frames 1 --screenshot out.png").ok().trim(), "1024\t#0000ffff");
    let shot = image::load_from_memory(&game.read("out.png")).unwrap().into_rgba8();
    let is_blue = |x| shot.get_pixel(x, 400).0[2] > 200;
    assert_eq!([150, 400, 650, 720, 880].map(is_blue), [false, false, false, true, true]);
}

#[test]
fn what_cannot_be_played_is_named_with_the_cause() {
    let outside = br#"{ "frames": [{ "frame": { "x": 1, "y": 0, "w": 1, "h": 1 } }] }"#.to_vec();
    let huge = vec![layer(VISIBLE, 0, 0, 0, 255), any_cel(0, 0, 2, 0, &[&words(&[60_000, 60_000])])];
    let cases = [
        ("hero.aseprite", hero(BLUE, 50), r#""hero" has no tag "walk"; its tags are run"#),
        ("hero.aseprite", aseprite(1, 32, &[(1, vec![tag("walk", 0, 5, 0, 0)])]), "runs from frame 0 to 5"),
        ("hero.aseprite", aseprite(16_000, 32, &vec![(1, vec![]); 2000]), "2000 frames have 32000000 pixels in all"),
        ("hero.aseprite", aseprite(1, 32, &[(1, huge)]), "hero.aseprite: its visible layers have more than"),
        ("hero.json", outside, "hero.json: frame 0: 1 x 1 pixels at 1, 0 reach outside the sheet"),
        ("hero.json", b"{ \"frames\": ".to_vec(), "hero.json: this is not the JSON of a sheet"),
        ("other.json", Vec::new(), "hero.png: this picture has no frames of its own"),
    ];
    for (name, content, message) in cases {
        let game = Scratch::probe("require('lib.animation').new('hero'):play('walk')");
        game.write("game/images/hero.png", png(1, |_| RED));
        game.write(&format!("game/images/{name}"), content);
        game.flyers("run game --frames 1").fails(1, &[message]);
    }
}

#[test]
fn no_damage_to_a_file_makes_the_host_panic() {
    let (game, whole) = (Scratch::game("fleets:add('probe')", &[]), hero(BLUE, 50));
    for place in (6..34).chain(128..whole.len()) {
        for byte in [0, 3, 255] {
            let mut damaged = whole.clone();
            damaged[place] = byte;
            game.write(&format!("game/images/{place}_{byte}.ase"), damaged);
        }
    }
    let try_next = "function K:tick() self.place = (self.place or 0) + 1 for _, byte in ipairs { 0, 3, 255 } do \
                    print(select(2, pcall(require('lib.animation').new, self.place .. '_' .. byte))) end end";
    game.write("game/probe.lua", kind(try_next));
    let printed = game.prints(whole.len() as u64);
    has(&printed, &["cut short", "pixels of a cel are damaged", "table"]);
    assert!(!printed.contains("Flyers itself failed"), "{printed}");
}
