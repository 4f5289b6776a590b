//! `flyers explore`. Each search is given a number of trials, so that it does the same on any machine.

use crate::support::{Outcome, Scratch, flyers_in, has, kind, project};

/// A game with six actions, whose one flyer has `body` on line 2.
fn game(body: &str) -> Scratch {
    let scratch = Scratch::probe(body);
    let keys = "keys = { a = 'a', b = 'b', c = 'c', d = 'd', e = 'e', f = 'f' }";
    scratch.write("game/game.lua", format!("return {{ {keys}, coins = {{ go = function(it) it:add('probe') end }} }}"));
    scratch
}

/// A lock that keeps its count in `place`, and that any wrong press shuts again. Its error is on line 9.
fn lock(place: &str) -> Scratch {
    game(&format!(
        "local code, count = 'cafebbadface', 0
         function K:init() self.count, self.age, self.noise = 0, 0, 0 end
         function K:tick()
           self.age, self.noise = self.age + 1, math.random()
           for _, action in ipairs(input.actions()) do
             if input.pressed(action) then {place} = code:sub({place} + 1, {place} + 1) == action and {place} + 1 or 0 end
           end
           if {place} == #code then error('the lock is open') end
         end"
    ))
}

fn until(scratch: &Scratch, condition: &str, trials: &str) -> Outcome {
    flyers_in(
        &scratch.path(""),
        &["explore", "game", "--until", condition, "--trials", trials, "--record", "way.flyrec"],
    )
}

/// The length that is given for the first recording.
fn cycles(outcome: &Outcome) -> u32 {
    outcome.err.split(", in ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn an_error_behind_a_dozen_right_presses_is_found_with_a_short_recording() {
    for place in ["self.count", "count"] {
        let scratch = lock(place);
        let found = scratch.flyers("explore game --trials 800 --record bug.flyrec");
        let found = found.fails(1, &["game/probe.lua:9: the lock is open", "flyers replay bug.flyrec"]);
        assert!(cycles(&found) <= 24, "{}", found.err);
        let replayed = scratch.flyers("replay bug.flyrec --verify");
        has(&replayed.err, &["the lock is open"]);
        assert!(!replayed.err.contains("diverge"), "{}", replayed.err);
    }
}

#[test]
fn the_result_depends_on_the_seed_but_not_on_threads_or_memory() {
    let scratch = game(
        "function K:tick(_, fleets)
           self.sum = (self.sum or 0) + (input.down('a') and math.random(3) or 0)
           if input.pressed('b') and self.sum > 9 then fleets:insert_coin('go') end
           assert(self.sum < 150)
         end",
    );
    let run = |options: &str| {
        let outcome = scratch.flyers(&format!("explore game --trials 200 --record bug.flyrec {options}"));
        (outcome.fails(1, &["assertion failed"]).out, scratch.read("bug.flyrec"))
    };
    let first = run("--threads 1");
    assert!(first == run("--threads 3") && first == run("--threads 2 --memory 0"));
    assert_ne!(first.0, run("--seed 2").0);
}

#[test]
fn each_distinct_error_has_a_recording_and_no_other_file_is_written_over() {
    let scratch = game(
        "function K:tick() if input.pressed('a') then error('first ' .. math.random(1000)) end end
         function K:draw() if input.pointer() and input.typed() ~= '' then error('second') end end",
    );
    scratch.write("bug-2.flyrec", "mine");
    let found = scratch.flyers("explore game --trials 20 --record bug.flyrec").fails(1, &["first", "second"]);
    assert_eq!((found.err.matches("probe.lua:2: first").count(), cycles(&found)), (1, 1));
    has(&scratch.flyers("replay bug-3.flyrec --verify").err, &["probe.lua:"]);
    assert_eq!(scratch.read("bug-2.flyrec"), b"mine");
}

#[test]
fn a_runaway_is_one_error() {
    let scratch =
        game("local function f() return 1 + f() end function K:tick() if input.pressed('b') then f() end end");
    let found = scratch.flyers("explore game --trials 6 --record bug.flyrec").fails(1, &["is switched off"]);
    has(&found.out, &[": 1 error,"]);
}

#[test]
fn the_lines_that_never_ran_are_listed_for_the_game_or_else_its_mods() {
    let body = "function K:tick()
                  if input.pressed('e') then
                    self.pressed = true
                  elseif self.never then
                    self.a = 1
                    self.b = 2
                  end
                end";
    let scratch = game(body);
    let out = scratch.flyers("explore game --trials 40").ok();
    assert_eq!(out.lines().count(), 2, "{out}");
    has(&out, &["game/probe.lua:6-7: never ran: self.a = 1", "40 trials: 0 errors, and 2 of 9 lines never ran"]);
    scratch.write("mod/extra.lua", kind("function K:tick()\nprint(1)\nend"));
    let out = scratch.flyers("explore game --mod mod --trials 10").ok();
    assert!(out.starts_with("mod/extra.lua:3: never ran: print(1)") && !out.contains("probe"), "{out}");
}

#[test]
fn until_finds_the_way_through_a_maze_with_a_key_and_says_when_there_is_none() {
    let maze = |door: &str| {
        game(&format!(
            "local rows = {{ '#########', '#...#...#', '#.#.#.#.#', '#.#...#k#', '#{door}#######', '#.....x##', '#########' }}
             function K:init() self.x, self.y, self.has_key = 2, 2, false end
             function K:tick()
               for action, step in pairs {{ a = vec(1, 0), b = vec(-1, 0), c = vec(0, 1), d = vec(0, -1) }} do
                 local x, y = self.x + step.x, self.y + step.y
                 local tile = input.pressed(action) and rows[y]:sub(x, x)
                 if tile and tile ~= '#' and (tile ~= 'D' or self.has_key) then
                   self.x, self.y, self.has_key, self.won = x, y, self.has_key or tile == 'k', tile == 'x'
                 end
               end
             end"
        ))
    };
    let scratch = maze("D");
    has(&until(&scratch, "fleets:first('probe').won", "5000").ok(), &["the condition is true after cycle"]);
    has(&scratch.flyers("replay way.flyrec --verify --state -").ok(), &["\"won\": true"]);
    let scratch = maze("#");
    has(&until(&scratch, "fleets:first('probe').won", "70").fails(1, &[]).out, &["never came true"]);
    assert!(!scratch.path("way.flyrec").exists());
}

#[test]
fn a_flyer_that_is_not_there_yet_is_no_mistake() {
    let scratch =
        game("function K:tick(_, fleets) if input.pressed('f') then fleets:add('gem', { worth = 3 }) end end");
    scratch.write("game/gem.lua", kind(""));
    has(&until(&scratch, "fleets:first('gem').worth == 3 -- a comment", "100").ok(), &["true after cycle 1\n"]);
}

#[test]
fn a_mistake_in_the_call_is_named() {
    let scratch = game("function K:tick() self.age = 1 end");
    for (condition, cause) in [
        ("fleets:count('probe') >", "unexpected symbol"),
        ("fleets.x = 3", "near '='"),
        ("won", "there is no global called won"),
        ("fleets:cuont('probe') > 1", "cuont"),
        ("fleets:count('prob') > 1", "probe"),
        ("fleets:first('probe').age and fleets:first('probe').agee > 1", "after cycle 1"),
        ("fleets:first('probe').place.x", "(field 'place'), in every cycle"),
        ("(function() while true do end end)()", "budget"),
        ("fleets:add('probe') and fleets:count('probe') > 3", "changing the game"),
        (" ", "empty"),
    ] {
        until(&scratch, condition, "3").fails(2, &["--until: ", cause]);
    }
    scratch.flyers("explore game --coin og").fails(2, &["--coin", "go"]);
    scratch.flyers("explore game --seconds 0").fails(2, &["above 0"]);
    scratch.flyers("explore game --record game/probe.lua").fails(2, &["would overwrite"]);
}

#[test]
fn a_file_that_does_not_load_is_an_error_and_a_time_ends_the_search() {
    let scratch = game("");
    scratch.write("game/broken.lua", "return {");
    scratch.flyers("explore game --seconds 0.2 --record bug.flyrec").fails(1, &["game/broken.lua:1", "in 0 cycles"]);
}

#[test]
fn a_short_search_finds_no_error_in_a_built_in_game() {
    for (game, trials) in [("asteroids", "8"), ("caverns", "4"), ("clock", "8"), ("invaders", "8"), ("swarm", "1")] {
        has(&flyers_in(project(), &["explore", game, "--trials", trials]).ok(), &["0 errors"]);
    }
}
