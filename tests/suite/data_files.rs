//! `lib.files`.

use crate::support::{Scratch, has, kind};

fn game(coin: &str, files: &[(&str, &str)]) -> Scratch {
    Scratch::game(&format!("local files = require 'lib.files' {coin}"), files)
}

#[test]
fn text_and_json_are_read_as_editors_save_them() {
    let json = r#"{ "hp": 3, "speed": 1.5, "boss": null, "rows": [[1, null, 3], "é", true] }"#;
    let scratch = game(
        "local level = files.json './levels/../levels\\\\1.json'
         print(files.text 'map.txt' == 'ab\\ncd\\n', level.hp, level.speed, level.boss, level.rows[1][3], level.rows[2])",
        &[("data/map.txt", "\u{feff}ab\r\ncd\r\n"), ("data/levels/1.json", &format!("\u{feff}{json}"))],
    );
    assert_eq!(scratch.prints(1), "true\t3\t1.5\tnil\t3\té");
}

#[test]
fn a_list_keeps_its_length_and_places_through_a_null() {
    let coin = "for place, item in ipairs(files.json 'bag.json') do print(place, item) end";
    let scratch = game(coin, &[("data/bag.json", r#"[null, "key", null]"#)]);
    assert_eq!(scratch.prints(1), "1\tfalse 2\tkey 3\tfalse");
}

#[test]
fn the_topmost_folder_wins_and_a_list_has_every_folders_files_once() {
    let scratch = game(
        "print(files.text 'levels/b.txt', table.concat(files.list 'levels', ' '), #files.list(), #files.list 'none')",
        &[("data/levels/b.txt", "game"), ("data/levels/c/d.txt", ""), ("data/levels.txt", "")],
    );
    scratch.write("mod/data/levels/b.txt", "mod");
    scratch.write("mod/data/levels/a.txt", "");
    assert_eq!(scratch.start(&["mod"]).run(1), "mod\ta.txt b.txt c/d.txt\t4\t0");
}

#[test]
fn each_mistake_is_named() {
    let (deep, large) = ("[".repeat(5000), " ".repeat((4 << 20) + 1));
    let files = [("data/bad.json", "{\n \"a\": 1,\n}"), ("data/deep.json", &deep), ("data/large.txt", &large)];
    let scratch = game("", &files);
    scratch.write("game/data/noted.json", "{\n \"\u{e9}\": 1, // one\n}");
    scratch.write("game/data/binary", [1, 2, 0, 3]);
    scratch.write("game/data/latin.txt", b"a\r\ncaf\xe9");
    scratch.write("game/game.lua", "return {}");
    scratch.flyers("check game --strict --frames 1").ok();
    for (call, message) in [
        ("text '../game.lua'", "\"../game.lua\" leaves data/"),
        ("list '/'", "leaves data/"),
        ("json 'bad.json'", "game/data/bad.json is not JSON: trailing comma at line 3"),
        ("json 'noted.json'", "line 2 column 11; JSON has no comments"),
        ("text 'binary'", "game/data/binary is not UTF-8 text"),
        ("text 'latin.txt'", "latin.txt is not UTF-8 text at line 2"),
        ("json 'deep.json'", "recursion limit"),
        ("json 'data/bad.json'", "no file \"data/bad.json\" in data/; did you mean \"bad.json\"?"),
        ("json 'bad'", "did you mean \"bad.json\"?"),
        ("text 'large.txt'", "a data file may have 4 MB"),
        ("text(7)", "the path should be a string"),
    ] {
        scratch.set_coin(&format!("require('lib.files').{call}"));
        scratch.flyers("run game --frames 1").fails(1, &["game/game.lua:2:", message]);
    }
}

#[test]
fn reading_in_a_loop_spends_the_budget() {
    let scratch = game("while true do files.text 'a.txt' end", &[("data/a.txt", &"a".repeat(1 << 20))]);
    scratch.flyers("run game --frames 1").fails(1, &["budget"]);
}

#[test]
fn a_script_that_read_a_file_as_it_loaded_follows_it_and_survives_a_bad_save() {
    let probe = kind(
        "local files = require 'lib.files' local speed, count = files.json('tuning.json').speed, #files.list 'levels'
         function K:tick() print(speed, count) end",
    );
    let scratch =
        Scratch::game("fleets:add('probe')", &[("probe.lua", &probe), ("data/tuning.json", r#"{"speed": 1}"#)]);
    let mut live = scratch.start(&["mod"]);
    let mut save = |path: &str, text: &str| {
        scratch.write(path, text);
        live.0.reload();
        format!("{} {}", live.run_on(1), live.errors())
    };
    assert_eq!(save("game/data/tuning.json", r#"{"speed": 2}"#), "2\t0 ");
    has(&save("game/data/tuning.json", r#"{"speed": }"#), &["2\t0 ", "tuning.json is not JSON", "line 1"]);
    assert_eq!(save("game/data/tuning.json", r#"{"speed": 3}"#), "3\t0 ");
    assert_eq!(save("mod/data/tuning.json", r#"{"speed": 4}"#), "4\t0 ");
    assert_eq!(save("mod/data/levels/1.txt", ""), "4\t1 ");
}

#[test]
fn a_folders_own_module_wins_and_there_is_no_global() {
    assert_eq!(game("print(files, _G.files)", &[("lib/files.lua", "return 'mine'")]).prints(1), "mine\tnil");
}
