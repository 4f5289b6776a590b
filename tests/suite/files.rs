//! Files as people save them.

use crate::support::{Scratch, flyers_in, has, kind};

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
        utf16(text, u16::to_le_bytes),
        text.chars().map(|letter| letter as u8).collect(),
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
fn links_are_followed_and_a_loop_of_them_ends() {
    use std::os::unix::fs::symlink;
    let game = Scratch::game("", &[]);
    game.write("real/lib/m.lua", "return 1");
    game.write("elsewhere.lua", "print(require 'lib.m') return {}");
    for (target, link) in
        [("real", "link"), ("../elsewhere.lua", "real/a.lua"), (".", "real/lib/x"), (".", "real/lib/y")]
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
