//! The command line.

use serde_json::{Value, json};

use crate::support::{Scratch, flyers_in, has, kind, project};

#[test]
fn a_wrong_call_gets_a_clear_message_and_status_2() {
    let game = Scratch::probe("");
    game.write("mod/a.lua", "return {}");
    game.write("lost/game.lua", "\nreturn { extends = 'astroids' }");
    for (args, part) in [
        ("fly", "fly"),
        ("run game", "--frames"),
        ("run game --frames -1", "-1"),
        ("run astroids --frames 1", "did you mean \"asteroids\"?"),
        ("run mod --frames 1", "has no game.lua; to lay it over a game, write asteroids --mod mod"),
        ("run lost --frames 1", "lost/game.lua:2: \"astroids\" is neither"),
        ("run game --frames 1 --mod nowhere", "cannot open the folder nowhere"),
        ("run game --frames 1 --mod mod/a.lua", "is a file"),
        ("run game --frames 1 --coin othr", "did you mean \"other\"?"),
        ("play game --coin othr", "did you mean \"other\"?"),
        ("run game --frames 1 --press fier@1", "did you mean \"fire\"?"),
        ("run game --frames 1 --press fire", "fire@10"),
        ("run game --frames 1 --press fire@0", "count from 1"),
        ("run game --frames 1 --press fire@9-2", "before the first"),
        ("run game --frames 1 --state nowhere/s.json", "there is no folder nowhere"),
        ("play --renderer vulkan", "software"),
        ("replay nothing", "cannot open nothing"),
        ("export astroids out", "did you mean"),
    ] {
        game.flyers(args).fails(2, &[part]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_points_to_run() {
    Scratch::empty().flyers("").fails(1, &["flyers run"]);
}

#[test]
fn press_holds_an_action_through_its_cycles() {
    let game = Scratch::probe(
        "function K:tick()
           local function flag(on, letter) return on and letter or '-' end
           print(flag(input.pressed('fire'), 'p') .. flag(input.down('fire'), 'd') .. flag(input.released('fire'), 'r'))
         end",
    );
    let printed = game.flyers("run game --frames 7 --press fire@2-3 --press fire@5 --press fire@6").ok();
    assert_eq!(printed.replace('\n', " "), "--- pd- -d- --r pd- pdr --r ");
}

#[test]
fn state_has_every_flyer_oldest_first_with_its_own_plain_fields() {
    let coin = "local a = fleets:add('a', { position = vec(1, 2.5), name = 'q\"\\n', list = { 1, true }, map = { k = {}, [5] = 1 } })
                fleets:add('a', { friend = a, outline = shape { { 0, 0 }, { 1, 1 } } })";
    let game = Scratch::game(coin, &[("a.lua", "return { inherited = 1 }")]);
    game.flyers("run game --frames 3 --state s.json").ok();
    let expected = json!({ "frame": 3, "flyers": [
        { "kind": "a", "id": 1, "position": { "x": 1.0, "y": 2.5 }, "name": "q\"\n", "list": [1, true], "map": { "k": [], "5": 1 } },
        { "kind": "a", "id": 2, "friend": { "ref": 1 } },
    ] });
    assert_eq!(serde_json::from_slice::<Value>(&game.read("s.json")).unwrap(), expected);
}

#[test]
fn only_play_touches_saved_data() {
    let game = Scratch::probe("function K:tick() print(store.get('n')) store.set('n', 1) end");
    assert_eq!([game.prints(2), game.prints(1)], ["nil 1", "nil"]);
    assert!(!game.path("home").exists());
}

#[test]
fn wav_holds_the_mix_panned_by_position() {
    let game = Scratch::probe("function K:tick() if input.pressed('fire') then sound.play('shot', vec(0, 0)) end end");
    game.flyers("run game --frames 60 --press fire@31 --wav out.wav").ok();
    let mut wav = hound::WavReader::open(game.path("out.wav")).unwrap();
    let (rate, samples) = (wav.spec().sample_rate as usize, wav.samples::<i32>().flatten().collect::<Vec<_>>());
    let peak = |half: usize, channel: usize| {
        samples[half * rate..][..rate].iter().skip(channel).step_by(2).map(|sample| sample.abs()).max().unwrap()
    };
    assert_eq!((samples.len(), peak(0, 0)), (2 * rate, 0));
    assert!(peak(1, 0) > 1000 && peak(1, 0) > 2 * peak(1, 1), "{} {}", peak(1, 0), peak(1, 1));
}

#[test]
fn profile_puts_the_slow_handler_first() {
    let game = Scratch::probe("function K:move() end function K:tick() for _ = 1, 2e6 do end end");
    let printed = game.flyers("run game --frames 5 --profile").ok();
    has(&printed, &["5 cycles: median", "collect garbage", "calls a cycle\nprobe:tick", "probe:move"]);
}

#[test]
fn state_writes_a_large_shared_value_once_and_a_small_one_every_time() {
    let coin = "local map, text, pair = {}, ('x'):rep(100000), { 1, 2 }
        for cell = 1, 10000 do map[cell] = cell end
        fleets:add('probe', { broken = { map, print } })
        for _ = 1, 1000 do fleets:add('probe', { map = map, pair = pair, route = { text = text } }) end";
    let state = Scratch::game(coin, &[("probe.lua", "return {}")]).flyers("run game --frames 1 --state -").ok();
    assert!(state.len() < 1_000_000, "{}", state.len());
    let flyers = &serde_json::from_str::<serde_json::Value>(&state).unwrap()["flyers"];
    assert_eq!(
        (flyers[1]["map"][9999].as_i64(), flyers[1]["route"]["text"].as_str().map(str::len)),
        (Some(10000), Some(100000))
    );
    let last = serde_json::json!({
        "kind": "probe", "id": 1001, "map": { "same_as": "2.map" }, "pair": [1, 2],
        "route": { "text": { "same_as": "2.route.text" } },
    });
    assert_eq!(flyers[1000], last);
}

#[test]
fn new_gives_each_game_and_mod_an_id_of_its_own() {
    let id = |options: &str| {
        let scratch = Scratch::empty();
        scratch.flyers(&format!("new mine {options}")).ok();
        let text = String::from_utf8(scratch.read("mine/game.lua")).unwrap();
        text.split_once("\n  id = \"mine-").unwrap().1.split_once('"').unwrap().0.to_owned()
    };
    assert_eq!(std::collections::BTreeSet::from(["", "", "--game", "--game"].map(id)).len(), 4);
}

#[test]
fn new_writes_a_mod_or_a_game_that_checks_clean_and_passes_its_test() {
    let scratch = Scratch::empty();
    let platformer = ("new jump --game --template platformer", "jump", "hero");
    for (args, folder, flyer) in [("new mine", "mine", "gem"), ("new whole --game", "whole", "title"), platformer] {
        has(&scratch.flyers(args).ok(), &[&format!("flyers play {folder}\n")]);
        assert!(
            scratch.path(folder).join(".luarc.json").is_file()
                && scratch.path(folder).join(".types/flyers.lua").is_file()
        );
        scratch.flyers(&format!("check {folder} --strict --frames 120")).ok();
        has(&scratch.flyers(&format!("test {folder}")).ok(), &["ok ", " 0 failed"]);
        has(&scratch.flyers(&format!("run {folder} --frames 1 --state -")).ok(), &[&format!("\"kind\": \"{flyer}\"")]);
    }
    has(
        &flyers_in(&scratch.path(""), &["new", "it's mine"]).ok(),
        &[if cfg!(windows) { "\"it's mine\"" } else { r"'it'\''s mine'" }],
    );
}

#[test]
fn new_starts_a_mod_of_any_built_in_game_and_of_nothing_else() {
    let scratch = Scratch::empty();
    let folders = project().join("scripts").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for game in folders.filter(|folder| folder.join("game.lua").is_file()) {
        let game = game.file_name().unwrap().display();
        scratch.flyers(&format!("new my_{game} --extends {game}")).ok();
        assert!(scratch.path(&format!("my_{game}/.types/built-in/game.lua")).is_file());
        has(&scratch.flyers(&format!("test my_{game}")).ok(), &["1 passed, 0 failed"]);
        scratch.flyers(&format!("check my_{game} --strict --frames 2")).ok();
    }
    scratch.flyers("new mine --extends cavern").fails(2, &["\"cavern\"", "caverns"]);
    scratch.flyers("new mine --extends caverns --game").fails(2, &["--game"]);
    scratch.flyers("new mine --game --template racer").fails(2, &["racer", "maze, platformer"]);
    assert!(!scratch.path("mine").exists());
}

#[test]
fn new_and_export_never_overwrite() {
    let scratch = Scratch::empty();
    scratch.write("mine/game.lua", "precious");
    scratch.flyers("new mine").fails(2, &["game.lua already exists"]);
    scratch.flyers("export asteroids mine").fails(2, &["game.lua already exists"]);
    assert_eq!(
        (scratch.read("mine/game.lua"), scratch.path("mine").read_dir().unwrap().count()),
        (b"precious".to_vec(), 1)
    );
}

#[test]
fn an_exported_game_plays_as_the_built_in_one_does() {
    let scratch = Scratch::empty();
    has(&scratch.flyers("export asteroids asteroids").ok(), &["flyers play ./asteroids"]);
    assert!(scratch.path("asteroids/lib/timer.lua").is_file() && !scratch.path("asteroids/lib/threat.lua").exists());
    let run = |game: &str| scratch.flyers(&format!("run {game} --coin quarter --frames 300 --state -")).ok();
    assert_eq!(run("./asteroids"), run("asteroids"));
}

#[test]
fn a_built_in_game_is_read_from_scripts_when_that_holds_it() {
    let scratch = Scratch::empty();
    scratch.write("scripts/asteroids/game.lua", "print('from disk', require('lib.timer') ~= nil) return {}");
    assert_eq!(scratch.flyers("run asteroids --frames 1").ok(), "from disk\ttrue\n");
}

#[test]
fn test_reports_each_failure_with_its_line_and_goes_on() {
    let tests = "test('passes', function(t) t:add('probe') t:equal({ vec(1, 2) }, { vec(1, 2) }) end)
        test('compares', function(t) t:equal({ 1, x = 2 }, { 1 }, 'the list') end)
        test('meets an error', function(t) t:add('probe') t:step() end)
        test('waits', function(t) t:step_until(function() end, 3) end)
        test('starts afresh', function(t) t:equal(t:count(), 0) end)";
    let game = Scratch::game(
        "",
        &[("probe.lua", &kind("function K:tick() error('bent') end")), ("tests/a.lua", tests), ("tests/b.lua", "(")],
    );
    let parts = [
        "a.lua:2: the list: expected { 1 }, got { 1, x = 2 }",
        "a.lua:3: a script failed",
        "probe.lua:2: bent",
        "a.lua:4: it did not",
        "b.lua:1:",
    ];
    has(
        &game.flyers("test game").fails(1, &parts).out,
        &["ok     tests/a.lua: passes", "FAILED tests/a.lua: waits", "2 passed, 4 failed"],
    );
    game.delete("game/tests/b.lua");
    has(&game.flyers("test game --filter afresh").ok(), &["1 passed, 0 failed"]);
    game.write("mod/tests/own.lua", "test('only this', function(t) t:ok(true) end)");
    has(&game.flyers("test game --mod mod").ok(), &["1 passed, 0 failed"]);
}
