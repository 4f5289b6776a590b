//! Lua as people bring it, warnings about what would be ignored in silence, and hints that do not mislead.

use crate::support::{Scratch, flyers_in, has, kind, project};

/// A game that passes `check --strict`, unlike one with the coin `other`.
fn checkable(files: &[(&str, &str)]) -> Scratch {
    let game = Scratch::game("", files);
    game.write("game/game.lua", "return { coins = { go = function() end } }");
    game.write("game/tests/loads.lua", "test('it loads', function(t) t:coin('go') t:step() end)");
    game
}

/// Checks that each command succeeds, and gives one warning, which has `parts`.
#[track_caller]
fn warns_everywhere(game: &Scratch, target: &str, parts: &[&str]) {
    for command in ["run --frames 2", "check --frames 2", "test"] {
        let outcome = game.flyers(&format!("{command} {target}")).fails(0, parts);
        assert_eq!(outcome.err.matches("warning:").count(), 1, "{command}: {}", outcome.err);
    }
    game.flyers(&format!("check --strict --frames 2 {target}")).fails(1, parts);
}

#[test]
fn classes_and_libraries_pass_their_own_tests() {
    let (scratch, folder) = (Scratch::empty(), project().join("tests/language"));
    let outcome = flyers_in(&scratch.path(""), &["test", folder.to_str().unwrap()]);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""), "{}", outcome.out);
}

#[test]
fn the_time_comes_from_the_seed_and_a_replay_has_the_same() {
    let game = Scratch::game("print(require 'when')", &[("vendor/when.lua", "return os.time()")]);
    let time = game.flyers("run game --frames 1 --seed 5 --record r").ok();
    assert_ne!(time, game.flyers("run game --frames 1 --seed 6").ok());
    has(&game.flyers("replay r --verify").ok(), &[&time]);
}

#[test]
fn extra_arguments_get_one_warning_but_trailing_nils_and_drift_as_a_handler_get_none() {
    let probe = kind(
        "K.resident, K.move, K.position, K.velocity = true, space.drift, vec(1, 1), vec(1, 1)
         function K:tick(_, fleets) fleets:count('probe', nil) math.random(1, 2, 3) end",
    );
    let parts = ["probe.lua:3: math.random takes 2 arguments and ignores the rest"];
    warns_everywhere(&checkable(&[("probe.lua", &probe)]), "game", &parts);
}

#[test]
fn extra_arguments_in_a_test_get_a_warning() {
    let test = "test('a', function(t) t:ok(pcall(string.find, 'a', 'a')) t:equal(1, 1, 'one')\nt:step(1, 2) end)";
    let outcome = checkable(&[("tests/a.lua", test), ("tests/b.lua", "test('b', function(t) t:sounds(1) end)")])
        .flyers("test game")
        .fails(0, &["a.lua:2: t:step takes 1 argument and", "b.lua:1: t:sounds takes no arguments"]);
    assert_eq!(outcome.err.matches("warning:").count(), 2);
}

#[test]
fn a_change_to_a_shared_metatable_reaches_no_other_file_and_gets_a_warning() {
    let game = checkable(&[
        ("a.lua", &kind("K.resident = true function K:tick() assert(next(getmetatable '') == nil) end")),
        ("b.lua", &kind("getmetatable('').__mod = string.format rawset(getmetatable '', 'x', 1)")),
    ]);
    warns_everywhere(&game, "game", &["b.lua:2: the metatables of strings"]);
}

#[test]
fn a_module_that_another_of_its_name_is_used_in_place_of_gets_a_warning() {
    let game = checkable(&[("a.lua", &kind("require 'lib.depths' require 'timer'")), ("lib/depths.lua", "return {}")]);
    game.write("mod/lib/depths.lua", "return {}");
    warns_everywhere(&game, "game --mod mod", &["mod/lib/depths.lua: this cannot replace game/lib/depths.lua"]);
    game.write("mod/b.lua", kind("function K:tick() require 'lib.depths' end"));
    assert_eq!(game.flyers("run game --mod mod --frames 1").err, "");
    game.write("game/vendor/timer.lua", "return {}");
    game.write("game/lib/timer.lua", "return {}");
    warns_everywhere(&game, "game", &["game/vendor/timer.lua: nothing uses", "require it as \"vendor.timer\""]);
}

#[test]
fn a_kind_in_a_subfolder_and_a_mod_of_another_game_get_a_warning() {
    let game = checkable(&[]);
    game.write("mod/game.lua", "return { extends = 'clock' }");
    warns_everywhere(&game, "game --mod mod", &["clock"]);
    game.write("game/enemies/bat.lua", kind("function K:tick() end"));
    warns_everywhere(&game, "game", &["enemies"]);
}

#[test]
fn a_constructor_that_the_host_does_not_call_gets_a_warning() {
    let class = "return function() return setmetatable({}, { __call = function(class) class:new() end }) end";
    let robot = "local Robot = require 'class'()\nfunction Robot:new() end\nreturn Robot";
    let game = checkable(&[("vendor/class.lua", class), ("robot.lua", robot)]);
    warns_everywhere(&game, "game", &["robot.lua:2: fleets:add does not call new"]);
}

#[test]
fn a_table_too_large_to_refill_gets_a_warning() {
    let rows = "local rows = {} for row = 1, 210000 do rows[row] = {} end return rows";
    let test = "test('edit', function(t) require 'lib.rows' t:edit('lib/rows.lua', '210000', '210001') end)";
    checkable(&[("lib/rows.lua", rows), ("tests/edit.lua", test)])
        .flyers("test game")
        .fails(0, &["game/lib/rows.lua: this holds too many tables to refill"]);
}

#[test]
fn check_fails_only_on_the_library_files_that_something_requires() {
    let broken = "return 1ULL";
    let game = checkable(&[
        ("lib/kit/spec.lua", "require 'lib.kit.jit'"),
        ("lib/kit/jit.lua", broken),
        ("vendor/other.lua", broken),
        ("vendor/sloppy.lua", "count = 1 return {}"),
        ("a.lua", &kind("require 'sloppy'")),
    ]);
    for path in ["data/level.lua", "data/level.json", "images/a/b.png", "images/c.jpg", "sounds/d.mp3", "fonts/e.ttf"] {
        game.write(&format!("game/{path}"), broken);
    }
    game.flyers("check game --frames 1").fails(0, &["jit.lua:1:", "in a file that nothing requires"]);
    for (name, file) in [("lib.kit.spec", "jit.lua:1:"), ("other", "other.lua:1:")] {
        game.write("game/a.lua", kind(&format!("function K:tick() require '{name}' end")));
        game.flyers("check game --frames 1").fails(1, &[file]);
    }
}

#[test]
fn a_kind_whose_file_does_not_load_is_not_called_missing() {
    let user = kind("K.within = { rock = 0 } function K:interact_with_rock() end");
    let outcome = checkable(&[("a.lua", &user), ("rock.lua", "return")]).flyers("check game --frames 1");
    assert!(!outcome.fails(1, &["rock.lua:1:"]).err.contains("warning"));
}

/// The hint for the error in `code`, in a game whose other words are near to many.
fn hint_for(code: &str) -> String {
    let other = kind("-- but\nLIVES = 3 K.step, K.label = 1, 'scores' local heat = 1");
    let probe = kind(&format!("local speed = 1 -- sped up\nfunction K:tick()\n{code}\nend"));
    let game = Scratch::game("fleets:add('probe')", &[("probe.lua", &probe), ("other.lua", &other)]);
    let outcome = game.flyers("run game --frames 1").fails(1, &["probe.lua:4:"]);
    outcome.err.split_once("hint: ").map(|(_, hint)| hint.trim().to_owned()).unwrap_or_default()
}

#[test]
fn no_hint_is_given_for_a_name_that_only_looks_like_another() {
    for code in ["print(SCORE + 1)", "print(score + 1)", "print(head + 1)", "print(haet + 1)", "self:stop()"] {
        assert_eq!(hint_for(code), "", "{code}");
    }
    assert_eq!(hint_for("print('a += b', 4 // 2 2)"), "");
}

#[test]
fn habits_from_elsewhere_get_real_hints() {
    for (code, part) in [
        ("bit.band(1, 2)", "goes in vendor/"),
        ("loadstring('')", "goes in vendor/"),
        ("sound.stop('shot')", "sound.music(nil)"),
        ("sound.pause()", "`sound` has music, play, sustain, track"),
        ("space.dist()", "did you mean `distance`?"),
        ("love.graphics.circle()", "not LÖVE: draw with the `screen`"),
        ("love.anything()", "not LÖVE"),
        ("print(('%d'):format(1.5))", "%.0f"),
        ("print(('a'):rep(1.5))", "math.floor"),
        ("print(table.getn({}))", "#list"),
        ("print(LIVES + 1)", "each file has its own globals"),
        ("print(SPEED + 1)", "did you mean `speed`?"),
        ("print(sped + 1)", "did you mean `speed`?"),
        ("// a comment", "begins with --"),
        ("print(1) // says one", "begins with --"),
    ] {
        has(&hint_for(code), &[part]);
    }
}
