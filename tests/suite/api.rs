//! What scripts can call. Most of it is tested in Lua, in `tests/api`.

use std::fs;

use crate::support::{Scratch, flyers_in, has, kind, project};

#[test]
fn the_lua_tests_of_the_api_pass() {
    has(&flyers_in(project(), &["test", "tests/api"]).ok(), &[" passed, 0 failed"]);
}

#[test]
fn no_wrong_or_extreme_argument_makes_the_host_panic_or_hang() {
    let scratch = Scratch::empty();
    // The generator makes this test repeatable and varied, and the others rightly spend the budget on a huge count.
    let spared = ["math.randomseed", "string.rep", "table.concat", "table.move", "table.unpack", "unpack"];
    let api = scratch.flyers("api").ok();
    let names: Vec<_> = api.lines().filter(|name| !name.starts_with("test") && !spared.contains(name)).collect();
    scratch.write("game/lib/names.lua", format!("return {{ '{}' }}", names.join("', '")));
    for file in project().join("tests/fuzz").read_dir().unwrap().flatten() {
        scratch.write(&format!("game/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    for seed in 1..=3 {
        let args = ["run", "game", "--frames", "40", "--seed", &seed.to_string(), "--keep-going"];
        let outputs = ["--screenshot", "out.png", "--state", "out.json", "--wav", "out.wav", "--record", "out"];
        let outcome = flyers_in(&scratch.path(""), &[&args[..], &outputs].concat());
        assert!(
            outcome.status <= 1 && !outcome.err.contains("stuck") && !outcome.err.contains("of fuzzer"),
            "{}",
            outcome.err
        );
        let state: serde_json::Value = serde_json::from_slice(&scratch.read("out.json")).unwrap();
        let fuzzer = state["flyers"].as_array().unwrap().iter().find(|flyer| flyer["kind"] == "fuzzer").unwrap();
        let missed: Vec<_> = names.iter().filter(|name| fuzzer["called"][name] != true).collect();
        assert!(missed.is_empty(), "add an object that has {missed:?} to `objects` in tests/fuzz/fuzzer.lua");
        has(&scratch.flyers("replay out --verify").ok(), &["verified: 40 cycles"]);
    }
}

#[test]
fn ordinary_pure_lua_libraries_work_from_a_mods_lib() {
    let class = "
        local unpack, setfenv = unpack or table.unpack, setfenv
        local jit = rawget(_G, 'jit') or jit or (love and love.timer)
        Class = { _VERSION = _VERSION, made = setmetatable({}, { __mode = 'k' }) }
        function Class.new(...) local self = setmetatable({ ... }, { __index = Class, __len = function() return 7 end }) Class.made[self] = true return self end
        function Class:spread() return unpack(self, 1, 2) end
        function Class.eval(code, env) return (loadstring or load)('return ' .. code, 'eval', 't', env)() end
        Class.util = require 'vendor_util'
        return Class";
    let user = "local C = require 'lib.class' local c = C.new(3, 4)
        print(c:spread()) print(#c, C.made[c], C.eval('x * 2', { x = 4 }), C.util, math.pow(2, 3), math.atan2(0, 1), 5 // 2 | 8)";
    let game = Scratch::game("", &[]);
    for (path, text) in [("lib/class.lua", class), ("lib/vendor_util.lua", "return 'util'"), ("a.lua", &kind(user))] {
        game.write(&format!("mod/{path}"), text);
    }
    assert_eq!(game.start(&["mod"]).run(0), "3\t4 7\ttrue\t8\tutil\t8.0\t0.0\t10");
}

fn png(color: png::ColorType, pixel: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat(2)).unwrap();
    bytes
}

fn middle_pixel(screenshot: &[u8]) -> [u8; 3] {
    let mut reader = png::Decoder::new(std::io::Cursor::new(screenshot)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let start = frame.line_size * (frame.height as usize / 2) + frame.line_size / 2;
    pixels[start..start + 3].try_into().unwrap()
}

#[test]
fn a_sprite_comes_from_the_topmost_png_of_its_name_and_a_broken_save_keeps_the_last_good_one() {
    let game = Scratch::probe(
        "local hero = sprite 'hero' function K:draw(s) s:sprite(hero, vec(500, 400), 50) print(hero.width) end",
    );
    game.write("game/images/hero.png", png(png::ColorType::Grayscale, &[80]));
    game.write("mod/images/Hero.PNG", png(png::ColorType::Rgba, &[0, 0, 200, 255]));
    game.write("mod/game.lua", "return { effects = false }");
    game.flyers("run game --mod mod --frames 1 --screenshot out.png").ok();
    assert_eq!(middle_pixel(&game.read("out.png")), [0, 0, 200]);

    let mut live = game.start(&[]);
    game.write("game/images/hero.png", "half a file");
    assert_eq!((live.0.reload(), live.errors()), (vec![], String::new()), "it is held back with only a warning");
    live.0.restart();
    assert_eq!(live.run(1), "2");
}

/// The names in `text` that follow `marker` at the start of a line, up to their `(`.
fn names(text: &str, marker: &str) -> Vec<String> {
    text.lines().filter_map(|line| Some(line.strip_prefix(marker)?.split_once('(')?.0.to_owned())).collect()
}

#[test]
fn the_api_the_definitions_and_the_reference_agree() {
    let read = |path: &str| fs::read_to_string(project().join(path)).unwrap();
    let offered = Scratch::empty().flyers("api").ok();
    let lua_own = "_VERSION assert collectgarbage coroutine error getmetatable ipairs load math next pairs pcall print \
        rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type utf8 xpcall";
    let is_luas = |name: &str| lua_own.split(' ').any(|own| name.split('.').next() == Some(own));
    // A build of Lua may have these for compatibility; the API promises them.
    let promised = ["math.atan2", "math.pow"];
    let mut offered: Vec<String> =
        offered.lines().filter(|name| promised.contains(name) || !is_luas(name)).map(str::to_lowercase).collect();

    let definitions = read("assets/types/flyers.lua") + &read("assets/types/test.lua");
    let mut defined = names(&definitions, "function ");
    let mut class = "";
    for line in definitions.lines() {
        class = line.strip_prefix("---@class ").unwrap_or(class);
        let field = line.strip_prefix("---@field ").and_then(|field| field.split(' ').next());
        defined.extend(class.strip_suffix("lib").zip(field).map(|(library, field)| format!("{library}.{field}")));
        defined.extend(line.strip_suffix(" = {}").filter(|name| !name.starts_with("local")).map(str::to_owned));
    }
    let mut defined: Vec<String> = defined.iter().map(|name| name.to_lowercase()).collect();

    let reference = read("docs/api.md") + &read("docs/testing.md");
    let cells = reference.lines().filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
    let spell = |code: &str| {
        let name = code.split(['(', ' ', '{', '`']).next().unwrap_or("");
        [("v:", "vec:"), ("t:", "test:")]
            .iter()
            .find_map(|(short, long)| Some(format!("{long}{}", name.strip_prefix(short)?)))
            .unwrap_or(name.into())
    };
    let documented: Vec<String> = cells.flat_map(|cell| cell.split(", `").map(spell).collect::<Vec<_>>()).collect();

    offered.sort();
    defined.sort();
    assert_eq!(offered, defined);
    let libraries = ["space", "input", "sound", "store"];
    for name in offered.iter().filter(|name| !libraries.contains(&name.as_str())) {
        assert!(documented.contains(name), "the reference lacks {name}");
    }
    let owned = |name: &&String| {
        name.split_once(['.', ':']).is_some_and(|(owner, _)| {
            offered.iter().any(|known| known.starts_with(&format!("{owner}:")) || libraries.contains(&owner))
        })
    };
    for name in documented.iter().filter(owned).filter(|name| !name.starts_with("flyer.")) {
        assert!(offered.contains(name), "the reference has {name}, which does not exist");
    }
}
