//! The lines that ran: `replay --trace` and `--when`, the callers in a why, and the field in an error.

use crate::support::{Scratch, has};

const GUN: &str = "local K = {}
local function launch(fleets, speed)
  return fleets:add('shot', { speed = speed })
end
function K:shoot(fleets)
  local speed = 10 / 3
  return launch(fleets, speed)
end
function K:tick(_, fleets)
  self.age = (self.age or 0) + 1
  -- It fires now and then.
  if self.age % 10 == 0 then
    self:shoot(fleets)
  end
end
return K";

const SHOT: &str = "local K = {}
function K:init()
  self.plan = coroutine.wrap(function()
    coroutine.yield()
    self.spent = true
  end)
end
function K:tick(_, fleets)
  self.plan()
  if self.spent then fleets:remove(self) end
end
return K";

fn recorded(options: &str) -> Scratch {
    let scratch = Scratch::game("fleets:add('gun')", &[("gun.lua", GUN), ("shot.lua", SHOT)]);
    scratch.flyers(&format!("run game --record r {options}")).ok();
    scratch
}

#[test]
fn a_trace_has_each_line_with_what_it_changed() {
    let scratch = recorded("--frames 30");
    let trace = |call: &str| scratch.flyers(&format!("replay r --trace {call}"));
    let expected = "cycle 10: in tick of gun #1
  game/gun.lua:10  self.age = 10
  game/gun.lua:12
  game/gun.lua:13
    game/gun.lua:6  speed = 3.33
    game/gun.lua:7
      game/gun.lua:3
        game/shot.lua:3";
    has(&trace("1.tick --to 10").ok(), &[expected]);
    has(&trace("2.init --to 10").ok(), &["in init of shot #2", "self.plan = function"]);
    has(&trace("2.tick --to 12").ok(), &["\n    game/shot.lua:5  self.spent = true\n", "\n  game/shot.lua:10\n"]);
    trace("2.init --to 11").fails(0, &["was not called in cycle 11"]);
}

#[test]
fn when_lists_the_cycles_and_their_flyers_also_those_that_a_rewind_undid() {
    let when = |scratch: &Scratch, line: &str| scratch.flyers(&format!("replay r --when {line}"));
    let scratch = recorded("--frames 30");
    let expected = "cycle 10: in tick of gun #1\ncycle 20: in tick of gun #1\ncycle 30: in tick of gun #1\n";
    assert_eq!(when(&scratch, "gun.lua:13").ok(), expected);
    assert_eq!(when(&scratch, "game/gun.lua:5").ok(), expected);
    assert_eq!(when(&scratch, "shot.lua:5 --from 13 --to 22").ok(), "cycle 22: in tick of shot #3\n");
    assert_eq!(when(&scratch, "shot.lua:3 --to 10").ok(), "cycle 10: in init of shot #2\n");
    when(&scratch, "gun.lua:13 --to 9").fails(0, &["did not run"]);
    let rewound = recorded("--frames 15 --rewind 5@12");
    assert_eq!(when(&rewound, "gun.lua:13").ok(), "cycle 10: in tick of gun #1\ncycle 15: in tick of gun #1\n");
}

#[test]
fn a_search_and_a_trace_get_past_a_runaway() {
    let scratch = Scratch::probe(
        "function K:move() self.count = 0; while true do self.count = self.count + 1 end end
         function K:tick() self.seen = 0.5 + self.count end",
    );
    let count = scratch.flyers("run game --frames 3 --keep-going --record r --eval fleets:first().count@3").out;
    assert_eq!(scratch.flyers("replay r --when probe.lua:3").ok().lines().count(), 3);
    has(&scratch.flyers("replay r --trace 1.tick --to 3").ok(), &["probe.lua:3"]);
    has(&scratch.flyers("replay r --trace 1.tick --to 1").ok(), &[&format!("self.seen = {}.5", count.trim())]);
}

#[test]
fn an_unknown_handler_or_a_line_with_no_code_is_named_with_status_2() {
    let scratch = recorded("--frames 30");
    for (question, parts) in [
        ("--trace 1.tik", &["gun #1", "\"tik\"", "did you mean \"tick\""][..]),
        ("--trace 2.draw --to 12", &["shot #2", "\"draw\"", "init, tick"]),
        ("--trace 9.tick", &["no flyer #9"]),
        ("--trace tick", &["7.tick"]),
        ("--trace 1.tick --to 31", &["30 cycles"]),
        ("--when gun.lua:11", &["gun.lua:11 has no code"]),
        ("--when gun.lua:15", &["gun.lua:15 has no code", "is 16"]),
        ("--when gun.lua:0", &["gun.lua:0 has no code"]),
        ("--when gnu.lua:3", &["\"gnu.lua\"", "did you mean \"gun.lua\""]),
        ("--when gun.lua", &["ship.lua:140"]),
        ("--when gun.lua:3 --from 31", &["--from"]),
    ] {
        scratch.flyers(&format!("replay r {question}")).fails(2, parts);
    }
}

#[test]
fn why_names_every_caller_even_through_a_tail_call_and_rounds_its_numbers() {
    let scratch = recorded("--frames 10");
    let callers = "game/gun.lua:3, called from game/gun.lua:7, called from game/gun.lua:13\n";
    has(&scratch.flyers("replay r --why 2").ok(), &[callers]);
    has(&scratch.flyers("replay r --why 2.speed").ok(), &["has been 3.33 since", callers]);
    let creeping = Scratch::probe("function K:tick() self.x = (self.x or 5) + 1e-6 end");
    creeping.flyers("run game --frames 2 --record r").ok();
    has(&creeping.flyers("replay r --why 1.x").ok(), &["from 5.000001 to 5.000002"]);
}

#[test]
fn an_error_on_a_nil_field_names_it_and_the_near_spelling() {
    for (line, hint) in [
        ("local _ = vec(1, 1) * self.pul", "`self.pul`; did you mean `pull`?"),
        ("if self.pul > 3 then end", "`self.pul`; did you mean `pull`?"),
        ("local other = self; local _ = math.min(1, other.pul)", "`other.pul`; did you mean `pull`?"),
        ("local _ = (self.age or 0) < self.quarry", "`self.quarry` is nil"),
    ] {
        let scratch = Scratch::probe(&format!("K.pull = 3\nfunction K:tick()\n{line}\nend"));
        scratch.flyers("run game --frames 1").fails(1, &[hint]);
    }
}
