//! Files as people save them.

use crate::support::{Scratch, flyers_in, has, kind, project};

#[test]
fn every_encoding_and_line_ending_gives_the_same_text_and_line_numbers() {
    let text = "-- caf\u{e9}\nlocal K = { resident = true }\nfunction K:tick() print('\u{e9}', #[[\na\n]])\n  error('here')\nend\nreturn K\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        text.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        text.replace("-- caf\u{e9}", "\u{feff}#!/usr/bin/env lua").into_bytes(),
    ] {
        let game = Scratch::game("", &[]);
        game.write("game/a.lua", bytes);
        assert_eq!(
            game.flyers("run game --frames 1").fails(1, &["a.lua:6: here\n  6 | error('here')\n"]).out,
            "\u{e9}\t2\n"
        );
    }
}

#[test]
fn a_script_in_another_encoding_is_named_with_its_line() {
    let game = Scratch::game("", &[]);
    game.write("game/a.lua", b"print('runs')\n-- caf\xe9\nreturn {}");
    let outcome = game.flyers("run game --frames 1").fails(0, &["a.lua:2: this line is not UTF-8", "save the file"]);
    assert_eq!(outcome.out, "runs\n");
}

#[test]
fn accents_are_found_in_either_form() {
    let sample = |name| std::fs::read(project().join(name)).unwrap();
    for (on_disk, in_script) in [("e\u{301}", "\u{e9}"), ("\u{e9}", "e\u{301}"), ("e\u{301}", "e\u{301}")] {
        let game = Scratch::probe(&format!(
            "function K:draw(screen)
              local files = require 'lib.files'
              sound.play '{in_script}' screen:font '{in_script}' sprite '{in_script}'
              print(require '{in_script}', files.text '{in_script}/{in_script}.txt', #files.list '{in_script}')
            end"
        ));
        game.write(&format!("game/sounds/{on_disk}.ogg"), sample("tests/samples/tones.ogg"));
        game.write(&format!("game/fonts/{on_disk}.ttf"), sample("tests/samples/fonts/blocks.ttf"));
        game.write(&format!("game/images/{on_disk}.png"), sample("docs/images/clock.png"));
        game.write(&format!("game/lib/{on_disk}.lua"), "return 'module'");
        game.write(&format!("game/data/{on_disk}/{on_disk}.txt"), "data");
        assert_eq!(game.flyers("run game --frames 1 --wav out.wav").ok(), "module\tdata\t1\n");
    }
}

#[test]
fn every_file_within_the_limits_is_there_and_a_game_past_them_is_refused() {
    let game = Scratch::game("print(#require('lib.files').list())", &[]);
    let deepest = format!("game/data/{}", "a/".repeat(31));
    game.write(&format!("{deepest}found.txt"), "");
    (0..19_998).for_each(|number| drop(std::fs::File::create(game.path(&format!("game/data/{number}"))).unwrap()));
    assert_eq!(game.prints(1), "19999");
    game.write("mod/one_more.lua", "return {}");
    game.flyers("bundle game --mod mod").fails(2, &["mod has too many files", "20000"]);
    game.delete(&format!("{deepest}found.txt"));
    game.write(&format!("{deepest}a/lost.txt"), "");
    game.flyers("bundle game").fails(2, &["game has \"data/a/a", "too deep", "32 folders"]);
    assert!(!game.path("game.flyers").exists());
}

#[test]
fn editors_litter_is_ignored() {
    let litter =
        ["probe.lua~", ".probe.lua.swp", "._probe.lua", "#probe.lua#", "notes.txt", "old/probe.lua", ".git/x.lua"];
    let game = Scratch::probe("");
    litter.iter().for_each(|name| game.write(&format!("game/{name}"), "not Lua"));
    #[cfg(unix)]
    std::os::unix::fs::symlink("user@host.123", game.path("game/.#probe.lua")).unwrap();
    let mut live = game.start(&[]);
    live.run(1);
    litter.iter().for_each(|name| game.write(&format!("game/{name}"), "still not Lua"));
    assert!(live.0.reload().is_empty());
}

#[test]
fn a_files_name_becomes_a_plain_kind() {
    let resident = "return { resident = true }";
    let game =
        Scratch::game("", &[("Comet.lua", resident), ("black-hole.LUA", resident), ("Space Mine.lua", resident)]);
    assert_eq!(game.start(&[]).kinds(), "black_hole comet space_mine");
}

#[test]
fn two_files_for_one_kind_is_an_error_that_names_both_and_changes_nothing() {
    let game = Scratch::game("fleets:add('a_b')", &[("a-b.lua", &kind("function K:tick() print('first') end"))]);
    let mut live = game.start(&[]);
    game.write("game/a_b.lua", "return {}");
    live.0.reload();
    has(&live.errors(), &["a-b.lua", "a_b.lua", "both the kind \"a_b\""]);
    assert_eq!(live.run(1), "first");
    game.flyers("run game --frames 1").fails(1, &["a-b.lua", "a_b.lua"]);
}

#[test]
fn a_folder_may_have_spaces_and_accents() {
    let game = Scratch::game("", &[]);
    game.write("mes mods/\u{e9}toile/a.lua", "print('found') return {}");
    assert_eq!(
        flyers_in(&game.path(""), &["run", "game", "--mod", "mes mods/\u{e9}toile/", "--frames", "1"]).ok(),
        "found\n"
    );
}

#[cfg(unix)]
#[test]
fn links_inside_a_folder_are_followed_and_a_loop_of_them_ends() {
    use std::os::unix::fs::symlink;
    let game = Scratch::game("", &[]);
    game.write("real/lib/m.lua", "return 1");
    game.write("real/old/elsewhere.lua", "print(require 'lib.m') return {}");
    for (target, link) in
        [("real", "link"), ("old/elsewhere.lua", "real/a.lua"), (".", "real/lib/x"), (".", "real/lib/y")]
    {
        symlink(target, game.path(link)).unwrap();
    }
    let mut live = game.start(&["link"]);
    game.write("real/lib/m.lua", "return 2");
    live.0.reload();
    assert_eq!(live.run(0), "1 2");
    symlink("nowhere", game.path("real/b.lua")).unwrap();
    game.flyers("run game --mod link --frames 1").fails(1, &["link/b.lua: cannot be read"]);
}

#[test]
fn a_script_that_is_too_large_or_compiled_is_refused_by_name() {
    let game = Scratch::game("", &[("big.lua", &" ".repeat((4 << 20) + 1)), ("compiled.lua", "\u{1b}LuaT")]);
    game.flyers("run game --frames 1")
        .fails(1, &["big.lua: is too large", "4 MB", "compiled.lua: this is compiled Lua"]);
}
