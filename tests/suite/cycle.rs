//! The seven steps, and coins.

use crate::support::{Scratch, has, kind};

const TALKER: &str = "
    for _, name in ipairs { 'move', 'begin_interactions', 'interact_with', 'end_interactions', 'tick', 'draw' } do
      K[name] = function(self) print(name .. self.id) end
    end";

#[test]
fn each_step_reaches_every_flyer_oldest_first_before_the_next_starts() {
    let game = Scratch::game("fleets:add('b') fleets:add('a')", &[("a.lua", &kind(TALKER)), ("b.lua", &kind(TALKER))]);
    let steps = ["move", "begin_interactions", "interact_with", "end_interactions", "tick", "draw"];
    assert_eq!(game.prints(1), steps.map(|step| format!("{step}1 {step}2")).join(" "));
}

#[test]
fn dt_is_always_a_sixtieth_and_every_handler_is_optional() {
    let game = Scratch::game(
        "fleets:add('idle') fleets:add('a')",
        &[
            ("idle.lua", "return {}"),
            ("a.lua", &kind("function K:move(dt) print(dt == 1 / 60, space.dt == dt) end K.tick = K.move")),
        ],
    );
    assert_eq!(game.prints(2), ["true\ttrue"; 4].join(" "));
}

#[test]
fn a_flyer_meets_the_others_oldest_first_and_never_itself() {
    let talker = kind("function K:interact_with(other) print(self.id .. '>' .. other.id) end");
    let game =
        Scratch::game("fleets:add('a') fleets:add('b') fleets:add('a')", &[("a.lua", &talker), ("b.lua", &talker)]);
    assert_eq!(game.prints(1), "1>2 1>3 2>1 2>3 3>1 3>2");
}

#[test]
fn dispatch_tries_the_kind_then_its_ancestors_then_the_general_handler() {
    let files = [
        ("rock.lua", "return {}"),
        ("ice.lua", "return { extends = 'rock' }"),
        ("slush.lua", "return { extends = 'ice' }"),
        ("ore.lua", "return { extends = 'rock' }"),
        ("dust.lua", "return {}"),
        (
            "a.lua",
            &kind(
                "function K:interact_with_rock(o) print('rock:' .. o.kind) end
                 function K:interact_with_ice(o) print('ice:' .. o.kind) end
                 function K:interact_with(o) print('any:' .. o.kind) end",
            ),
        ),
    ];
    let game =
        Scratch::game("for _, k in ipairs { 'a', 'rock', 'ice', 'slush', 'ore', 'dust' } do fleets:add(k) end", &files);
    assert_eq!(game.prints(1), "rock:rock ice:ice ice:slush rock:ore any:dust");
}

#[test]
fn a_removed_flyer_finishes_the_cycle_but_is_not_drawn() {
    let game = Scratch::probe(
        "function K:move(_, fleets) print(fleets:remove(self), fleets:remove(self)) end
         function K:tick(_, fleets) print('tick', fleets:has(self), fleets:count('probe'), #fleets:all('probe')) end
         function K:draw() print('draw') end",
    );
    assert_eq!(game.prints(3), "true\tfalse tick\ttrue\t1\t1");
}

#[test]
fn an_added_flyer_is_drawn_at_once_and_first_moves_in_the_next_cycle() {
    let parent = kind(
        "function K:move(_, fleets)
           if not self.child then self.child = fleets:add('child') print('added') end
           print(fleets:has(self.child), fleets:count('child'))
         end",
    );
    let child = kind(
        "function K:init() print('init') end function K:move() print('move') end function K:draw() print('draw') end",
    );
    let game = Scratch::game("fleets:add('parent')", &[("parent.lua", &parent), ("child.lua", &child)]);
    assert_eq!(game.prints(2), "init added false\t0 draw true\t1 move draw");
}

#[test]
fn adding_then_removing_cancels() {
    let game = Scratch::probe("function K:tick(_, fleets) print(fleets:remove(fleets:add('probe'))) end");
    let mut live = game.start(&[]);
    assert_eq!((live.run(2).as_str(), live.kinds().as_str()), ("true true", "probe"));
}

#[test]
fn draw_goes_by_layer_and_then_by_age_with_no_window() {
    let coin = "for _, layer in ipairs { 1, false, -2.5, 1, 0 } do fleets:add('a', { layer = layer or nil }) end fleets:add('b')";
    let draw = "function K:draw() print(self.id) end";
    let game = Scratch::game(coin, &[("a.lua", &kind(draw)), ("b.lua", &kind(&format!("K.layer = -1 {draw}")))]);
    assert_eq!(game.prints(1), "3 6 2 5 1 4");
}

#[test]
fn init_runs_inside_add_with_the_fields_the_kind_and_the_id() {
    let a = kind(
        "function K:init(fleets) print(self.kind, self.id, self.n, self:is('a'), self:is('b'), fleets ~= nil) end",
    );
    let game = Scratch::game("print(fleets:add('a', { n = 7 }).id)", &[("a.lua", &a), ("b.lua", "return {}")]);
    assert_eq!(game.prints(0), "a\t1\t7\ttrue\tfalse\ttrue 1");
}

#[test]
fn vectors_among_the_fields_are_copied_and_other_values_shared() {
    let coin = "local at, list = vec(1, 2), {}
                local a = fleets:add('a', { position = at, list = list })
                at.x = 9
                print(a.position, a.list == list)";
    assert_eq!(Scratch::game(coin, &[("a.lua", "return {}")]).prints(0), "vec(1, 2)\ttrue");
}

#[test]
fn within_uses_the_circles_as_they_stand_after_step_two() {
    let seeker = kind(
        "K.radius, K.within = 10, { target = 5 }
         function K:begin_interactions() self.position = vec(998, 100) end
         function K:interact_with_target(other) self.position = vec(500, 500) print(other.id) end
         function K:interact_with_far(other) print(other.id) end",
    );
    let coin = "fleets:add('seeker', { position = vec(500, 500) })
                for _, x in ipairs { 15, 15.01, 981, 500 } do fleets:add('target', { position = vec(x, 100), radius = 2 }) end
                fleets:add('target') fleets:add('far')";
    let game = Scratch::game(coin, &[("seeker.lua", &seeker), ("target.lua", "return {}"), ("far.lua", "return {}")]);
    assert_eq!(game.prints(1), "2 4 7");
}

#[test]
fn a_coin_takes_effect_after_draw_in_a_fresh_state_with_a_copy_of_its_data() {
    let a = kind(
        "loads = (loads or 0) + 1
         function K:move(_, fleets)
           if self.data then return print(loads, self.data.at, self.id) end
           local data = { at = vec(1, 2), code = 'fleets:add(\"a\", { data = data })' }
           loads = 50
           fleets:insert_coin('other', data)
           data.at.x = 9
         end
         function K:draw() print('draw') end",
    );
    assert_eq!(Scratch::game("fleets:add('a')", &[("a.lua", &a)]).prints(2), "draw 1\tvec(1, 2)\t1 draw");
}

#[test]
fn a_coins_flyers_come_first_and_then_the_residents_by_name() {
    let files =
        [("z.lua", "return {}"), ("c.lua", "return { resident = true }"), ("b.lua", "return { resident = true }")];
    let game = Scratch::game("fleets:add('z')", &files);
    let mut live = game.start(&[]);
    assert_eq!(live.kinds(), "z b c");
    live.0.restart();
    assert_eq!(live.kinds(), "z b c");
}

#[test]
fn the_clock_the_generator_the_store_and_held_keys_outlast_a_coin() {
    let report = "print(input.now(), math.random(1000000), store.get('n'), input.down('fire'), input.pressed('fire'))";
    let run = |extra: &str| {
        let game = Scratch::probe(&format!("function K:tick(_, fleets) {report} store.set('n', 1) {extra} end"));
        game.flyers("run game --frames 3 --press fire@1-3").ok()
    };
    assert_eq!(run("fleets:insert_coin('go')"), run(""));
    has(&run(""), &["16\t", "\tnil\ttrue\ttrue\n33\t", "\t1\ttrue\tfalse\n50\t"]);
}

#[test]
fn a_coin_that_fails_leaves_the_old_world_running() {
    let game = Scratch::probe(
        "function K:tick(_, fleets)
           self.n = (self.n or 0) + 1 print(self.n, store.get('x'))
           if self.n == 1 then fleets:insert_coin('other', { code = 'store.set(\"x\", 1) error(\"bent\")' }) end
         end",
    );
    let mut live = game.start(&[]);
    assert_eq!(live.run_on(2), "1\tnil 2\tnil");
    has(&live.errors(), &["bent", "in the coin other"]);
}

#[test]
fn a_failing_call_is_abandoned_and_everything_else_goes_on() {
    let a = kind(
        "function K:move() if self.id == 1 then error('no') end print('move') end function K:tick() print('tick') end",
    );
    let game = Scratch::game("fleets:add('a') fleets:add('a')", &[("a.lua", &a)]);
    assert_eq!(game.start(&[]).run_on(2), "move tick tick move tick tick");
}

#[test]
fn a_flyer_whose_init_fails_is_not_added() {
    let game = Scratch::game(
        "print(pcall(fleets.add, fleets, 'a'))",
        &[("a.lua", &kind("function K:init() error('no', 0) end"))],
    );
    let mut live = game.start(&[]);
    assert_eq!((live.run(1).as_str(), live.kinds().as_str()), ("false\tno", ""));
}
