//! Games in zips: those that `flyers bundle` writes, and those that people make themselves.

use std::io::{Cursor, Write};
use std::process::Command;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Scratch, flyers_in, has, kind, project};

const GAME: &[u8] = b"return { coins = { go = function() print(require 'lib.caf\xc3\xa9') end } }";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn names(zip: Vec<u8>) -> Vec<String> {
    ZipArchive::new(Cursor::new(zip)).unwrap().file_names().map(|name| name.unwrap().into()).collect()
}

/// A game whose probe prints `game`, and a mod whose probe extends it and prints `mod` too.
pub fn game_and_mod() -> Scratch {
    let scratch = Scratch::probe("function K:tick() print('game') end");
    scratch.write("game/game.lua", "return { coins = { go = function(fleets) fleets:add('probe') end } }");
    scratch.write("mod/probe.lua", "local K = { extends = 'probe' } function K:move() print('mod') end return K");
    scratch
}

#[test]
fn a_bundle_holds_what_the_game_needs_and_is_the_same_for_the_same_files() {
    let [first, second] = [0, 1].map(|_| {
        let game = game_and_mod();
        for name in ["tests/a.lua", ".luarc.json", "probe.lua~", "notes.txt", "images/hero.psd", "data/level.txt"] {
            game.write(&format!("game/{name}"), "-- text");
        }
        let listed = ["packed game/data/level.txt (1 KB)\npacked game/game.lua", "left out game/images/hero.psd"];
        has(&game.flyers("bundle game --frames 5").ok(), &[listed[0], listed[1], "wrote game.flyers"]);
        std::fs::remove_dir_all(game.path("game")).unwrap();
        assert_eq!(game.flyers("run game.flyers --frames 1").ok(), "game\n");
        game.read("game.flyers")
    });
    assert_eq!(first, second);
    assert_eq!(names(first), ["data/level.txt", "game.lua", "probe.lua"]);
}

#[test]
fn a_bundle_keeps_its_mods_in_order_even_when_it_is_unpacked() {
    let game = game_and_mod();
    let wanted = game.flyers("run game --mod mod --frames 2 --state -").ok();
    game.flyers("bundle game --mod mod -o both.flyers --frames 5").ok();
    assert_eq!(game.flyers("run both.flyers --frames 2 --state -").ok(), wanted);
    ZipArchive::new(Cursor::new(game.read("both.flyers"))).unwrap().extract(game.path("unpacked")).unwrap();
    assert_eq!(game.flyers("run unpacked --frames 2 --state -").ok(), wanted);
}

#[test]
fn the_sample_bundle_of_version_1_plays() {
    let game = Scratch::empty();
    game.write("old.flyers", std::fs::read(project().join("tests/samples/bundle-1.flyers")).unwrap());
    assert_eq!(game.flyers("run old.flyers --frames 1").ok(), "the game and its mod\n");
}

#[test]
fn a_bundle_of_a_mod_names_its_built_in_game_and_can_be_laid_over_it() {
    let game = Scratch::empty();
    game.write("mine/game.lua", "return { extends = 'clock' }");
    game.write("mine/hello.lua", kind("K.resident = true function K:init() print('hello') end"));
    game.flyers("bundle mine --frames 5").ok();
    assert_eq!(names(game.read("mine.flyers")), ["game.lua", "hello.lua"]);
    for call in ["mine.flyers", "clock --mod mine.flyers"] {
        assert_eq!(game.flyers(&format!("run {call} --frames 1")).ok(), "hello\n");
    }
}

#[test]
fn a_game_that_fails_its_check_is_not_bundled() {
    let game = Scratch::probe("function K:tick() error('oops') end");
    game.write("out.flyers", "the last good one");
    game.flyers("bundle game -o out.flyers --frames 5").fails(1, &["probe.lua:2: oops", "out.flyers is not written"]);
    assert_eq!(game.read("out.flyers"), b"the last good one");
}

#[test]
fn a_folder_zipped_by_windows_or_the_finder_plays() {
    let module: &[u8] = b"return 'found'";
    for files in [
        vec![("My Game/game.lua", GAME), ("My Game/Lib/caf\u{e9}.lua", module), ("My Game/images/Thumbs.db", b"x")],
        vec![("game\\game.lua", GAME), ("game\\lib\\caf\u{e9}.lua", module), ("README.txt", b"x")],
        vec![("./game.lua", GAME), ("./lib/caf\u{e9}.lua", module)],
        vec![("data/game.lua", GAME), ("data/lib/cafe\u{301}.lua", module), ("__MACOSX/data/._game.lua", b"x")],
    ] {
        let game = Scratch::empty();
        game.write("My.ZIP", zip(&files));
        let outcome = game.flyers("run My.ZIP --frames 1");
        assert_eq!((&*outcome.out, &*outcome.err), ("found\n", ""), "{}", files[0].0);
    }
}

#[test]
fn names_in_a_code_page_play_where_the_scripts_bear_them_out() {
    let game = Scratch::empty();
    let write = |letter: u8| {
        let mut bytes = zip(&[("game.lua", GAME), ("lib/caf@.lua", b"return 'found'")]);
        while let Some(at) = bytes.windows(4).position(|bytes| bytes == b"caf@") {
            bytes[at + 3] = letter;
        }
        game.write("a.zip", bytes);
    };
    write(0x82);
    assert_eq!(game.flyers("run a.zip --frames 1").ok(), "found\n");
    write(0xe9);
    game.flyers("run a.zip --frames 1").fails(2, &["a.zip has names that are not UTF-8", "make it again"]);
}

#[test]
fn a_zip_extends_only_a_built_in_game_or_what_it_holds() {
    let game = game_and_mod();
    let outside = game.path("game").to_str().unwrap().replace('\\', "/");
    for base in ["../game", "./game", "game", &outside] {
        game.write("a.zip", zip(&[("game.lua", format!("return {{ extends = '{base}' }}").as_bytes())]));
        game.flyers("run a.zip --frames 1").fails(2, &["a.zip/game.lua:1: a zip may extend only"]);
    }
    let base: &[u8] = b"print('held') return {}";
    for files in [
        [("mine/game.lua", &b"return { extends = '../game' }"[..]), ("game/game.lua", base)],
        [("game.lua", b"return { extends = './game' }"), ("game/game.lua", base)],
    ] {
        game.write("a.zip", zip(&files));
        assert_eq!(game.flyers("run a.zip --frames 1").ok(), "held\n");
    }
}

#[test]
fn a_game_with_a_file_that_cannot_be_read_is_not_bundled() {
    let game = game_and_mod();
    game.write("game/data/large.txt", vec![b' '; (32 << 20) + 1]);
    game.flyers("bundle game").fails(1, &["game/data/large.txt is too large", "game.flyers is not written"]);
}

#[test]
fn a_zipped_mod_needs_no_game_file_and_its_errors_name_the_zip() {
    let game = game_and_mod();
    game.write("extra.zip", zip(&[("extra/probe.lua", b"\nerror('here')")]));
    game.flyers("run game --mod extra.zip --frames 1").fails(1, &["extra.zip/extra/probe.lua:2: here"]);
    game.flyers("run extra.zip --frames 1").fails(2, &["extra.zip has no game.lua"]);
}

#[test]
fn a_bad_zip_is_refused_with_the_cause() {
    let good = zip(&[("game.lua", GAME)]);
    let mut flipped = good.clone();
    flipped[50] ^= 1;
    // The directory at the end says that the file is shorter than it is.
    let mut lying = zip(&[("game.lua", &[b' '; 100_000])]);
    let entry = lying.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    lying[entry + 24..entry + 28].copy_from_slice(&1000_u32.to_le_bytes());
    let large = vec![0; 30 << 20];
    let many = ["data/a", "data/b", "data/c", "data/d", "data/e"].map(|name| (name, &large[..]));
    let index = |text: &str| zip(&[("flyers-bundle.json", text.as_bytes()), ("a/game.lua", GAME)]);
    for (bytes, cause) in [
        (good[..good.len() - 30].to_vec(), "cut short"),
        (b"<html>".to_vec(), "not a zip"),
        (flipped, "\"game.lua\" cannot be unpacked"),
        (lying, "\"game.lua\" cannot be unpacked"),
        (zip(&[("game.lua", GAME), ("../evil.lua", b"")]), "\"../evil.lua\" leads out of it"),
        (zip(&[("game.lua", GAME), ("/etc/evil", b"")]), "leads out of it"),
        (zip(&[("game.lua", GAME), ("C:\\evil", b"")]), "leads out of it"),
        (zip(&[("game.lua", &large[..5 << 20])]), "a script may have 4 MB"),
        (zip(&many), "may have 128 MB"),
        (zip(&[("holiday.jpg", b"")]), "holds no game"),
        (index(r#"{"version": 2}"#), "a newer Flyers"),
        (index(r#"{"version": 1, "folders": ["../a"]}"#), "is damaged"),
        (index(r#"{"version": 1, "extends": "pong", "folders": ["a"]}"#), "needs the built-in game \"pong\""),
    ] {
        let game = Scratch::empty();
        game.write("bad.flyers", bytes);
        game.flyers("run bad.flyers --frames 1").fails(2, &["bad.flyers ", cause]);
    }
}

#[test]
fn a_bundled_program_is_its_game_and_prints_its_licences() {
    let game = game_and_mod();
    game.flyers("bundle game --mod mod --exe -o mine --frames 5").ok();
    let run = |flag| String::from_utf8(Command::new(game.path("mine")).arg(flag).output().unwrap().stdout).unwrap();
    has(&run("--licences"), &["Lua.org", "symphonia", "Mozilla Public License"]);
    has(&run("--help"), &["A game made with Flyers", "--tools"]);
    assert_eq!(game.flyers("run mine --frames 1").ok(), game.flyers("run game --mod mod --frames 1").ok());
    game.flyers("bundle game --exe --player mine").fails(2, &["mine already holds a game"]);
    game.flyers("bundle game --exe --player game/game.lua").fails(2, &["is not a flyers program"]);
}

/// Stands in for the web player, which only Emscripten can build. `tests/browser` plays the real one.
pub const PLAYER: &str = concat!("<head><!-- the content, for Flyers ", env!("CARGO_PKG_VERSION"), " --></head>");

#[test]
fn a_page_holds_its_game_wherever_that_was_and_keeps_its_title_as_text() {
    let [first, second] = [0, 1].map(|_| {
        let game = game_and_mod();
        game.write("player.html", PLAYER);
        game.write("mod/game.lua", "return { title = '</title><script>&' }");
        let folder = game.path("game");
        let words = ["bundle", folder.to_str().unwrap(), "--mod", "mod", "--web", "--player", "player.html"];
        has(&flyers_in(&game.path(""), &words).ok(), &["wrote game.html"]);
        std::fs::read_to_string(game.path("game.html")).unwrap()
    });
    assert!(first == second, "the page depends on where the game is");
    has(&first, &["<head><title>&lt;/title>&lt;script>&amp;</title><script id=\"content\""]);
    assert_eq!(first.matches("<script").count(), 1);
}

#[test]
fn a_page_carries_the_editor_only_when_that_is_asked_for() {
    let game = game_and_mod();
    let part = |text| format!("<!-- the editor -->{text}<!-- the end of the editor -->");
    game.write("player.html", format!("{PLAYER}one{}two{}three", part("its notices"), part("its code")));
    game.flyers("bundle game --web --player player.html -o plain.html").ok();
    game.flyers("bundle game --web --editor --player player.html -o editor.html").ok();
    let page = |name| std::fs::read_to_string(game.path(name)).unwrap();
    assert!(page("plain.html").ends_with("</head>onetwothree"));
    has(&page("editor.html"), &["its notices", "its code"]);
    game.write("bare.html", PLAYER);
    game.flyers("bundle game --web --editor --player bare.html").fails(2, &["bare.html has no editor in it"]);
    game.flyers("bundle game --editor").fails(2, &["--web"]);
    game.flyers("run game --frames 5 --record bug.flyrec").ok();
    game.flyers("bundle bug.flyrec --web --editor --player player.html").fails(2, &["takes no --mod or --editor"]);
}

#[test]
fn a_page_needs_the_web_player_and_a_whole_recording() {
    let game = game_and_mod();
    game.write("player.html", PLAYER);
    game.write("bad.flyrec", "no recording");
    game.flyers("run game --frames 5 --record bug.flyrec").ok();
    has(&game.flyers("bundle bug.flyrec --web --player player.html").ok(), &["wrote bug.html"]);
    game.flyers("bundle bad.flyrec --web --player player.html").fails(1, &["bad.flyrec: "]);
    game.flyers("bundle bug.flyrec").fails(2, &["is a recording, which goes with --web"]);
    game.flyers("bundle game --web --player bug.html").fails(2, &["bug.html is not the web player"]);
    game.flyers("bundle game --web --player player.html -o player.html").fails(2, &["this command reads that file"]);
    assert!(!game.path("bad.html").exists() && !game.path("game.html").exists());
}
