//! What a game can read, what leaves the machine with it, and what a command may write over.

use crate::support::{Scratch, flyers_in, has};

/// All that the recording in `bytes` holds, as text.
fn unpacked(bytes: &[u8]) -> String {
    let (mut rest, mut all) = (&bytes[16..], Vec::new());
    while let Some((head, after)) = rest.split_first_chunk::<12>() {
        let (block, after) = after.split_at(u32::from_le_bytes(*head.first_chunk().unwrap()) as usize);
        all.extend(miniz_oxide::inflate::decompress_to_vec(block).unwrap());
        rest = after;
    }
    String::from_utf8_lossy(&all).into_owned()
}

#[test]
fn a_recording_names_no_folder_above_the_game_and_still_verifies() {
    let scratch = Scratch::empty();
    let probe = "return { resident = true, tick = function(self) self.said = select(2, pcall(error, 'x', 2)) end }";
    scratch.write("private/game/game.lua", "return {}");
    scratch.write("private/game/a.lua", probe);
    scratch.write("private/other/game/b.lua", probe);
    scratch.write("private/mod/game.lua", "return { extends = '../game' }");
    scratch.write("here/.keep", "");
    let [game, bundle] = ["private/mod", "private/all.flyers"].map(|path| scratch.path(path).display().to_string());
    let flyers = |words: &[&str]| flyers_in(&scratch.path("here"), words).ok();
    flyers(&["bundle", &game, "--frames", "1", "-o", &bundle]);
    for game in [&game, &bundle] {
        let more = "--mod ../private/other/game --frames 2 --record a.flyrec --state -";
        has(&flyers(&[vec!["run", game], more.split(' ').collect()].concat()), &["game/a.lua:1: x", "/b.lua:1: x"]);
        let held = unpacked(&scratch.read("here/a.flyrec"));
        assert!(held.contains(probe) && !held.contains("private/"));
        flyers(&["replay", "a.flyrec", "--verify"]);
    }
}

#[test]
fn backups_go_into_no_recording_or_bundle() {
    let game = Scratch::game("", &[("data/level.txt", "KEPT"), ("data/slot.save", ""), ("data/old/1.txt", "")]);
    game.write("game/game.lua", "return {}");
    for name in [
        "data/level.txt.bak",
        "data/level.BAK",
        "data/level.txt.bak2",
        "data/level.txt.orig",
        "data/level.txt.save.1",
        "data/level.txt~",
        "data/level (Ann's conflicted copy 2026-01-02).txt",
        "data/world/backups/world.ldtk",
        "data/levels.old/1.txt",
        "fonts/title.ttf.tmp",
        "a.sync-conflict-1.lua",
    ] {
        game.write(&format!("game/{name}"), "SECRET");
    }
    game.flyers("run game --frames 1 --record a.flyrec").ok();
    let held = unpacked(&game.read("a.flyrec"));
    assert!(held.contains("KEPT") && !held.contains("SECRET"));
    let listed = game.flyers("bundle game --frames 1").ok();
    let packed: Vec<_> =
        listed.lines().filter_map(|line| line.strip_prefix("packed game/")?.split(' ').next()).collect();
    assert_eq!(packed, ["data/level.txt", "data/old/1.txt", "data/slot.save", "game.lua"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_the_game_is_refused_by_name_unless_it_is_allowed() {
    for (link, target, path) in [
        ("data/a.txt", "../../private/a.txt", "a.txt"),
        ("data/b", "../../private", "b/a.txt"),
        ("data", "../private", "a.txt"),
        ("data/a.txt", "../.git/config", "a.txt"),
    ] {
        let game = Scratch::empty();
        game.write("private/a.txt", "SECRET");
        game.write("game/.git/config", "SECRET");
        game.write(
            "game/game.lua",
            format!("print(select(2, pcall(require('lib.files').text, '{path}'))) return {{}}"),
        );
        let place = game.path(&format!("game/{link}"));
        std::fs::create_dir_all(place.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, place).unwrap();
        let refusal = [&format!("game/{link}"), "is a link that leads out", "--follow-links"];
        let printed = game.flyers("run game --frames 1 --record a.flyrec").fails(0, &refusal).out;
        assert!(!(printed + &unpacked(&game.read("a.flyrec"))).contains("SECRET"));
        game.flyers("bundle game").fails(1, &refusal);
        assert!(!game.path("game.flyers").exists());
        game.flyers("bundle game --follow-links --frames 1").ok();
        for call in ["game --follow-links", "game.flyers"] {
            assert_eq!(game.flyers(&format!("run {call} --frames 1")).ok(), "SECRET\n");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_unpacked_bundle_cannot_name_a_link_to_another_folder() {
    let game = Scratch::game("", &[]);
    game.write("unpacked/flyers-bundle.json", r#"{ "version": 1, "folders": ["a"] }"#);
    std::os::unix::fs::symlink("../game", game.path("unpacked/a")).unwrap();
    game.flyers("run unpacked --frames 1").fails(2, &["unpacked/a is a link that leads out"]);
    game.flyers("run unpacked --frames 1 --follow-links").ok();
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let game = Scratch::empty();
    game.write("game/game.lua", "return {}");
    game.write("game/data/a.json", "{}");
    game.write("game/data/a.tmx", r#"<map><tileset firstgid="1" source="../art/a.tsx"/></map>"#);
    game.write("game/art/a.tsx", "<tileset/>");
    game.write("player.html", concat!("<!-- the content, for Flyers ", env!("CARGO_PKG_VERSION"), " -->"));
    game.flyers("run game --frames 1 --record a.flyrec").ok();
    game.flyers("bundle game --frames 1").ok();
    std::fs::hard_link(game.path("a.flyrec"), game.path("twin")).unwrap();
    let inputs = || ["game/game.lua", "game/data/a.json", "a.flyrec", "game.flyers"].map(|path| game.read(path));
    let before = inputs();
    for command in [
        "bundle a.flyrec --web --player player.html -o ./a.flyrec",
        "bundle game.flyers",
        "bundle game -o game/art/a.tsx",
        "bundle game -o game/game.lua",
        "replay a.flyrec --gif twin",
        "run game --frames 1 --state game/data/../data/a.json",
        "run clock --mod game.flyers --frames 1 --wav game.flyers",
        "play game --record game/game.lua",
    ] {
        game.flyers(command).fails(2, &["this command reads that file"]);
    }
    game.flyers("run game --frames 1 --record new --state ./new").fails(2, &["named for two different files"]);
    assert!(inputs() == before && !game.path("new").exists());
}
