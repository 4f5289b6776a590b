//! The timeline with no window: `run --eval`, `replay --why` and `t:replay`.

use crate::support::{Outcome, Scratch, flyers_in, has, kind};

const GUN: &str = "local K = {}
function K:tick(_, fleets)
  self.age = (self.age or 0) + 1
  if self.age == 10 then
    fleets:add('shot', { position = vec(100, 100), velocity = vec(600, 0) })
  end
end
return K";

const SHOT: &str = "local K = { radius = 1, within = { sentry = 0 } }
K.move = space.drift
function K:interact_with_sentry(sentry, fleets)
  sentry.health = sentry.health - 10
  fleets:remove(self)
end
return K";

const SENTRY: &str = "local K = { radius = 5, armour = 3 }
function K:init()
  self.health, self.position, self.age = 80, vec(200, 100), 0
  self.plan = coroutine.wrap(function()
    self.position.y = 0 / 0
    coroutine.yield()
  end)
end
function K:tick()
  self.age = self.age + 1
  self.alert = self.age == 5 or nil
  if self.age == 300 then self.plan() end
end
return K";

/// Gun #1 fires shot #3 in cycle 10, which hits sentry #2 in cycle 20.
fn fight() -> Scratch {
    let files = [("gun.lua", GUN), ("shot.lua", SHOT), ("sentry.lua", SENTRY)];
    Scratch::game("fleets:add('gun'); fleets:add('sentry')", &files)
}

/// Runs the game for `frames` with `lines`, and records it in `r`.
fn evaluate(scratch: &Scratch, frames: &str, lines: &[&str]) -> Outcome {
    let mut args = vec!["run", "game", "--record", "r", "--frames"];
    args.extend(frames.split(' '));
    args.extend(lines.iter().flat_map(|line| ["--eval", line]));
    flyers_in(&scratch.path(""), &args)
}

#[test]
fn why_names_the_cycle_the_handler_both_flyers_and_the_line() {
    let scratch = fight();
    evaluate(&scratch, "400", &[]).ok();
    let why = |question: &str| scratch.flyers(&format!("replay r --why {question}")).ok();
    assert_eq!(
        why("2.health"),
        "cycle 20: health of sentry #2 went from 80 to 70\n  in interact_with_sentry of shot #3, meeting sentry #2\n  game/shot.lua:4\n"
    );
    assert_eq!(
        why("3"),
        "cycle 10: shot #3 was added in tick of gun #1, at game/gun.lua:5\n\
         cycle 20: shot #3 was removed in interact_with_sentry of shot #3, at game/shot.lua:5\n"
    );
    has(&why("2.position"), &["cycle 300:", "from vec(200, 100) to vec(200, nan)", "sentry.lua:5"]);
    has(&why("2.position.x"), &["cycle 0:", "has been 200.0 since it was added", "in the coin go", "sentry.lua:3"]);
    has(&why("2.alert"), &["cycle 6:", "from true to nil", "sentry.lua:11"]);
    has(&why("3.position"), &["cycle 20:", "in move of shot #3", "shot.lua:2"]);
    has(&why("2.health --to 19"), &["cycle 0:", "has been 80"]);
    has(&why("2.armour"), &["has been 3"]);
    assert_eq!(why("1"), "cycle 0: gun #1 was added in the coin go, at game/game.lua:2\n");
}

#[test]
fn why_follows_coins_console_lines_and_rewinds() {
    let scratch = fight();
    let lines = ["fleets:insert_coin('go')@30", "fleets:first('sentry').armour = 9@60"];
    evaluate(&scratch, "100 --rewind 40@80", &lines).ok();
    let why = |question: &str| scratch.flyers(&format!("replay r --why {question}"));
    has(&why("2").ok(), &["cycle 31: sentry #2 was added in the coin go"]);
    has(&why("2.armour").ok(), &["cycle 60:", "from 3 to 9", "in the console line"]);
    has(&why("2.health").fails(0, &["--to 91"]).out, &["cycle 51:"]);
}

#[test]
fn a_wrong_call_is_named_and_ends_with_status_2() {
    let scratch = fight();
    evaluate(&scratch, "30", &[]).ok();
    scratch.flyers("replay r --why 99").fails(2, &["no flyer #99"]);
    scratch.flyers("replay r --why 2.helth").fails(2, &["sentry #2", "\"helth\"", "did you mean \"health\""]);
    scratch.flyers("replay r --why 2 --to 31").fails(2, &["--to 31", "30 cycles"]);
    for question in ["sentry", "2.", ".health"] {
        scratch.flyers(&format!("replay r --why {question}")).fails(2, &[question, "7.health"]);
    }
    evaluate(&scratch, "30", &["1@31"]).fails(2, &["cycle 31 is past --frames 30"]);
    evaluate(&scratch, "30", &["1 + 1"]).fails(2, &["1 + 1", "@100"]);
    scratch.write("game/game.lua", "return { tool_keys = false }");
    evaluate(&scratch, "30", &["1@1"]).fails(2, &["tool_keys"]);
}

#[test]
fn a_line_prints_its_values_changes_the_game_and_is_recorded() {
    let scratch = fight();
    let lines = [
        "store.ranked(), fleets:count(), 'a@b', 0.1 + 0.2@1",
        "gun = fleets:add('gun', { t = { 1, { x = vec(1, 2) }, 'a' } })@2",
        "gun, fleets:all('gun')@2",
        "local t = {}; t.t = t; return t@3",
    ];
    assert_eq!(
        evaluate(&scratch, "40 --state ran", &lines).ok(),
        "false\t2\ta@b\t0.3\n\
         gun #3 { id = 3, kind = \"gun\", t = { 1, { x = vec(1, 2) }, \"a\" } }\t{ gun #1, gun #3 }\n\
         { t = {...} }\n"
    );
    scratch.flyers("replay r --verify --state replayed").ok();
    assert_eq!(scratch.read("ran"), scratch.read("replayed"));
    evaluate(&scratch, "40 --state rewound --rewind 30@31", &lines).ok();
    assert_eq!(scratch.read("ran"), scratch.read("rewound"));
    scratch.flyers("replay r --verify").ok();
}

#[test]
fn a_mistake_in_a_line_is_told_and_the_game_goes_on() {
    let scratch = fight();
    let lines =
        ["nope()@1", "while true do fleets:add('gun') end@2", "= =@3", "while true do end@4", "fleets:count()@30"];
    let outcome = evaluate(&scratch, "30", &lines).fails(1, &["console: attempt to call", "budget", "near '='"]);
    assert_eq!(outcome.out, "2\n");
    scratch.flyers("replay r --verify").ok();
}

#[test]
fn a_test_replays_a_recording_under_the_scripts_as_they_are_now() {
    let tick = |check: &str| kind(&format!("function K:tick() self.age = (self.age or 0) + 1; {check} end"));
    let scratch = Scratch::probe("");
    scratch.write("game/probe.lua", tick("assert(not (self.age == 50 and self.armed), 'boom')"));
    evaluate(&scratch, "60 --rewind 20@30", &["fleets:first().armed = vec(1, 2)@40"]).fails(1, &["boom"]);
    scratch.write("game/tests/crash.flyrec", scratch.read("r"));
    scratch.write(
        "game/tests/crash.lua",
        "test('early', function(t) t:equal(t:replay('tests/crash.flyrec', 25), { { kind = 'probe', id = 1, age = 25 } }) end)
         test('whole', function(t) t:equal(t:replay('tests/crash.flyrec')[1].armed, { x = 1, y = 2 }) end)
         test('wrong', function(t)
           t:fails(function() t:replay('tests/crash.flyrec', 51) end, 'cycle 51 is past the end')
           t:fails(function() t:replay('tests/none.flyrec') end, 'none.flyrec')
           t:fails(function() t:replay('../r') end, 'must lie inside')
           t:fails(function() t:replay('game.lua') end, 'not a Flyers recording')
         end)",
    );
    has(&scratch.flyers("test game").fails(1, &["cycle 50", "boom"]).out, &["2 passed, 1 failed"]);
    scratch.write("game/probe.lua", tick(""));
    has(&scratch.flyers("test game").ok(), &["3 passed"]);
}
