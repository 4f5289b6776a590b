//! Errors name the file, the line, the cause and the likely fix.

use crate::support::{Scratch, has, kind};

#[test]
fn an_error_gives_the_line_its_text_the_flyer_the_handler_and_a_trace_without_host_frames() {
    let files = [
        ("a.lua", &*kind("function K:tick()\n  table.sort({ 1, 2 }, require('lib.m').order)\nend")),
        ("lib/m.lua", "local M = {}\nfunction M.order(a)\n  return a.x.y\nend\nreturn M"),
    ];
    let outcome = Scratch::game("fleets:add('a')", &files).flyers("run game --frames 9");
    let expected = "game/lib/m.lua:3: attempt to index a number value (local 'a')
  3 | return a.x.y
  in tick of a #1
    game/lib/m.lua:3
    game/a.lua:3
";
    assert_eq!((outcome.status, outcome.err.as_str()), (1, expected));
}

#[test]
fn run_stops_at_the_first_error_unless_it_keeps_going_and_then_counts_the_repeats() {
    let game = Scratch::probe("function K:tick() print('tick') error('at ' .. input.now()) end");
    assert_eq!(game.flyers("run game --frames 5").fails(1, &["at 16"]).out, "tick\n");
    let outcome = game.flyers("run game --frames 5 --keep-going").fails(1, &["probe.lua:2 happened 5 times"]);
    assert_eq!((outcome.out.lines().count(), outcome.err.matches("probe.lua:2: at").count()), (5, 1));
}

#[test]
fn a_slip_in_a_call_suggests_the_fix() {
    for (code, parts) in [
        ("fleets:add('Probe')", &["unknown kind \"Probe\"; did you mean \"probe\"?"][..]),
        ("fleets.add('probe')", &["call fleets:add(...) with a colon"]),
        ("fleets:add('probe', vec(1, 2))", &["should be a table such as", "got a vector"]),
        ("fleets:add('probe', { kind = 'health' })", &["\"kind\" belongs to the host"]),
        ("fleets:remove(nil)", &["expected a flyer, got nil"]),
        ("fleets:insert_coin('othr')", &["did you mean \"other\"?"]),
        ("fleets:remvoe(self)", &["did you mean `remove`?"]),
        ("input.down('fier')", &["unknown action \"fier\"; did you mean \"fire\"?"]),
        ("input.down('space')", &["the actions are fire, left"]),
        ("input:down('fire')", &["with a dot, not a colon"]),
        ("sound.play('shoot')", &["unknown sound \"shoot\"; did you mean \"shot\"?"]),
        ("sprite 'hero'", &["unknown image \"hero\""]),
        ("require 'lib.timr'", &["did you mean \"lib.timer\"?"]),
        ("space.drfit(self)", &["did you mean `drift`?"]),
        ("space:drift(self)", &["with a dot, not a colon"]),
        ("space.drift(self)", &["the flyer has no position"]),
        ("spcae.drift(self)", &["did you mean `space`?"]),
        ("self.speed = 1 print(self.sped + 1)", &["did you mean `speed`?"]),
        ("print(vec(1, 2) + 3)", &["cannot add a vector and a number"]),
        ("print(vec(1))", &["vec: y should be a number, got nil"]),
        ("print(os.time())", &["scripts have no io, os"]),
        ("shape { { 1, 2 }, { 3 } }", &["point 2 should be two finite numbers"]),
        ("error({})", &["error was given a table"]),
        ("coroutine.wrap(function() local _ = nil + 1 end)()", &["attempt to perform arithmetic"]),
    ] {
        let game = Scratch::probe(&format!("function K:tick(_, fleets) {code} end"));
        has(&game.flyers("run game --frames 1").fails(1, &["game/probe.lua:2: ", "in tick of probe #1"]).err, parts);
    }
}

#[test]
fn a_slip_in_drawing_suggests_the_fix() {
    for (code, part) in [
        ("screen:circle(vec(1, 1), 5, 'cyna')", "unknown colour \"cyna\"; did you mean \"cyan\"?"),
        ("screen:circle(vec(1, 1), 5, '#12345')", "#rrggbb"),
        ("screen:circle(1, 1, 5)", "at should be a vector such as vec(1, 2), got the number 1"),
        ("screen.circle(vec(1, 1), 5)", "with a colon"),
        ("screen:cirlce(vec(1, 1), 5)", "did you mean `circle`?"),
        ("screen:shape({ { 1, 2 } }, vec(1, 1))", "should be made by shape"),
        ("screen:text('a', vec(1, 1), 9, 'red', 'centr')", "did you mean \"center\"?"),
        ("screen:line(vec(0 / 0, 1), vec(1, 1))", "a should be finite"),
    ] {
        Scratch::probe(&format!("function K:draw(screen) {code} end"))
            .flyers("run game --frames 1")
            .fails(1, &["probe.lua:2:", part]);
    }
    let game = Scratch::probe(
        "function K:draw(s) self.s = s end function K:tick() if self.s then self.s:circle(vec(1, 1), 1) end end",
    );
    game.flyers("run game --frames 2").fails(1, &["move it to draw"]);
}

#[test]
fn a_file_that_cannot_be_a_kind_says_why() {
    for (text, parts) in [
        ("local Comet = {}\nfunction Comet:move() end\n", &["a.lua:2:", "returns nothing", "`return Comet`"][..]),
        ("", &["a.lua:1:", "returns nothing"]),
        (&kind("K.n =\u{a0}1"), &["a.lua:2:", "U+00A0", "no-break space"]),
        (&kind("K.n += 1"), &["a.lua:2:", "Lua has no +="]),
        (&kind("function K.move(dt) end"), &["a.lua:2:", "defined with a dot", "function Kind:move(dt, fleets)"]),
        (&kind("function K.interact_with_a(other, fleets) end"), &["a.lua:2:", "defined with a dot"]),
        (&kind("K.resident = true function K.tick() self.n = 1 end"), &["a.lua:2:", "with a colon"]),
        (
            &kind("function K:tick(fleets) end"),
            &["a.lua:2:", "passed fleets in another place", "Kind:tick(dt, fleets)"],
        ),
        (&kind("require 'base'"), &["a.lua:2:", "base.lua is a kind"]),
        (&kind("K.tick = 5"), &["a.lua:2:", "tick should be a function, got number"]),
        (&kind("K.within = { 'a' }"), &["a.lua:2:", "each entry of within"]),
        (&kind("K.resident = 'yes'"), &["a.lua:2:", "true or false"]),
        (&kind("K.extends = 'bsae'"), &["a.lua:2:", "did you mean \"base\"?"]),
        (&kind("K.extends = 'a'"), &["a.lua:2:", "no folder beneath"]),
        (&kind("K.extends = 'child'"), &["in a circle", "a -> child"]),
        (&kind("require 'lib.ring'"), &["ring.lua:1:", "in a circle: lib/ring.lua -> lib/ring.lua"]),
    ] {
        let files = [("a.lua", text), ("base.lua", "return {}"), ("lib/ring.lua", "require 'lib.ring'")];
        let game = Scratch::game("", &files);
        if text.contains("child") {
            game.write("game/child.lua", "return { extends = 'a' }");
        }
        game.flyers("run game --frames 1").fails(1, parts);
    }
}

#[test]
fn a_wrong_game_file_says_why() {
    for (text, part) in [
        ("keys = {\n fire = { 'spcae' } }", "game.lua:2: fire: unknown key \"spcae\"; did you mean \"space\"?"),
        ("keys = { quit = 'escape' }", "belongs to the window"),
        ("size = { 0, 1e9 }", "from 16 to 8192"),
        ("background = 'blak'", "did you mean \"black\"?"),
        ("start = 'og', coins = { go = print }", "did you mean \"go\"?"),
        ("coins = { a = print, b = print }", "say which coin"),
        ("coins = { a = 1 }", "should be a function"),
        ("extends = string.lower('ASTEROIDS')", "write the game's name there"),
    ] {
        let game = Scratch::empty();
        game.write("game/game.lua", format!("return {{ {text} }}"));
        game.flyers("run game --frames 1").fails(1, &["game/game.lua:", part]);
    }
}

#[test]
fn check_warns_of_likely_mistakes_without_failing() {
    let a = kind(
        "K.resident, K.within, K.raduis = true, { rok = 0, rock = 0 }, 5
         function K:interact_with_misile() end
         function K:interact_with_alien() end
         function K:tik() end
         function K:update() end
         function K:interacts_with_missile() end
         function K:kick(fleets) total = fleets:count('rocks') end
         function K:move(_, fleets) self:kick(fleets) end",
    );
    let game = Scratch::game("", &[("a.lua", &a), ("missile.lua", "return {}"), ("rock.lua", "return {}")]);
    game.write("mod/game.lua", "return { titel = 'x', coins = { other = function() end } }");
    let outcome = game.flyers("check game --mod mod --frames 5").fails(
        0,
        &[
            "a.lua:3: interact_with_misile is never called: there is no kind \"misile\"; did you mean \"missile\"?",
            "a.lua:4: interact_with_alien is never called: there is no kind \"alien\", unless another mod",
            "a.lua:2: the within entry does nothing: there is no kind \"rok\"",
            "there is no interact_with_rock",
            "nothing uses raduis; did you mean \"radius\"?",
            "a.lua:5: nothing uses tik; did you mean \"tick\"?",
            "a.lua:6: nothing uses update; did you mean \"tick\"?",
            "a.lua:7: nothing uses interacts_with_missile; did you mean \"interact_with_missile\"?",
            "a.lua:8: \"total\" is a global",
            "a.lua:8: there is no kind \"rocks\"; did you mean \"rock\"?",
            "game.lua:1: unknown setting \"titel\"",
        ],
    );
    has(&outcome.out, &["0 errors, 11 warnings"]);
    assert_eq!(game.flyers("check game --mod mod --frames 5 --strict").status, 1);
}

#[test]
fn check_finds_errors_in_every_coin_and_in_files_that_nothing_uses() {
    let game =
        Scratch::game("", &[("lib/unused.lua", "local = 1"), ("sounds/hum.wav", "no"), ("images/hero.png", "no")]);
    game.flyers("check game --frames 5")
        .fails(1, &["in the coin other", "unused.lua:1:", "sounds/hum.wav", "images/hero.png"]);
}

#[test]
fn text_from_a_script_cannot_command_the_terminal() {
    let game = Scratch::probe("function K:tick() print('\\27[2Ja\\r\\255') error('\\27]0;title\\7') end");
    let outcome = game.flyers("run game --frames 1").fails(1, &["\\u{1b}]0;title"]);
    assert_eq!(outcome.out, "\\u{1b}[2Ja\\r\u{fffd}\n");
    assert!(!outcome.err.contains(['\x1b', '\x07']));
}

#[test]
fn a_long_path_is_given_whole() {
    let game = Scratch::game("", &[]);
    let folder = "a_folder_with_a_long_name/and_another_inside_it/and_then_a_third_one";
    game.write(&format!("{folder}/a.lua"), kind("K.resident = true function K:tick() return nil + 1 end"));
    game.flyers(&format!("run game --mod {folder} --frames 1")).fails(1, &[&format!("{folder}/a.lua:2: attempt")]);
}

#[test]
fn a_mods_mistake_that_fails_in_the_game_beneath_points_back_to_the_mod() {
    let base = "K.limit = 4\nfunction K:init()\n  self.fuel = 1\nend\nfunction K:burn(n) return self.fuel - n end\nfunction K:tick() self:burn(1) end";
    let game = Scratch::probe(base);
    for (text, status, part) in [
        (
            "K.extends = 'probe' function K:move() self:burn() end",
            1,
            "mod/probe.lua:2 | K.extends = 'probe' function K:move() self:burn() end",
        ),
        ("K.extends = 'probe'\nfunction K:init()\nend", 1, "`fuel` is set in an init that this kind replaces"),
        ("K.extends = 'probe' function K:move() self.super.move(self) end", 0, "probe.lua:2: self.super goes wrong"),
        ("K.extends, K.limt = 'probe', 9", 0, "probe.lua:2: nothing uses limt; did you mean \"limit\"?"),
        ("K.limit = 9", 0, "add extends = \"probe\""),
        ("K.within = { probe = 0 } function K:interact_with_probe() end", 0, "probe #1 has no position"),
    ] {
        game.write("mod/probe.lua", kind(text));
        game.flyers("run game --mod mod --frames 1").fails(status, &[part]);
    }
    game.write("mod/idle.lua", "return {}");
    game.write("mod/game.lua", "return { coins = { other = function() end } }");
    has(&game.flyers("check game --mod mod --frames 1").ok(), &["never in play, so only loaded: idle\n"]);
}
