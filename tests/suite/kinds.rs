//! `extends`, mods and `require`.

use crate::support::{Scratch, kind};

#[test]
fn a_derived_kind_inherits_and_is_counted_with_its_ancestor() {
    let files = [
        (
            "rock.lua",
            &*kind(
                "K.mass, K.hue, K.resident = 5, 'grey', true function K:tick() print(self.kind, self.mass, self.hue) end",
            ),
        ),
        ("ice.lua", "return { extends = 'rock', hue = 'white' }"),
        (
            "a.lua",
            &kind(
                "function K:move(_, f) print(f:count('rock'), f:count('ice'), f:all('rock')[1].kind, f:first('ice'):is('rock')) end",
            ),
        ),
    ];
    let game = Scratch::game("fleets:add('ice') fleets:add('a')", &files);
    assert_eq!(game.prints(1), "2\t1\tice\ttrue ice\t5\twhite rock\t5\tgrey");
}

#[test]
fn within_merges_key_by_key_and_false_clears_an_entry() {
    let base = kind(
        "K.position, K.within = vec(0, 0), { a = 1, b = 1, c = 1 }
         function K:interact_with_a(o) print(o.kind) end K.interact_with_b, K.interact_with_c = K.interact_with_a, K.interact_with_a",
    );
    let far = "return { position = vec(100, 0) }";
    let files = [
        ("base.lua", &*base),
        ("child.lua", "return { extends = 'base', within = { b = false, c = 100 } }"),
        ("a.lua", far),
        ("b.lua", far),
        ("c.lua", far),
    ];
    assert_eq!(
        Scratch::game("for _, k in ipairs { 'child', 'a', 'b', 'c' } do fleets:add(k) end", &files).prints(1),
        "b c"
    );
}

#[test]
fn mods_that_extend_a_kind_chain_in_order_and_one_that_does_not_replaces_it() {
    let game = Scratch::probe("K.resident = true function K:tick() print('base') end");
    game.set_coin("");
    for name in ["one", "two"] {
        let tick = format!(
            "K.extends = 'probe' function K:tick(...) K.super.move(self) K.super.tick(self, ...) print('{name}') end"
        );
        game.write(&format!("{name}/probe.lua"), kind(&tick));
    }
    game.write("plain/probe.lua", kind("K.resident = true function K:tick() print('plain') end"));
    assert_eq!(game.start(&["one", "two"]).run(1), "base one two");
    assert_eq!(game.start(&["two", "one"]).run(1), "base two one");
    assert_eq!(game.start(&["one", "plain", "two"]).run(1), "plain two");
}

#[test]
fn a_new_kind_extends_the_topmost_version_even_from_a_lower_folder() {
    let files = [("rock.lua", "return { mass = 1 }"), ("ice.lua", "return { extends = 'rock' }")];
    let game = Scratch::game("print(fleets:add('ice').mass)", &files);
    game.write("heavy/rock.lua", "return { extends = 'rock', mass = 9 }");
    assert_eq!(game.start(&["heavy"]).run(0), "9");
}

#[test]
fn require_looks_in_the_asking_folder_then_beneath_and_a_mod_never_replaces_a_lower_module() {
    let asker = kind(
        "K.resident = true function K:tick() print(require 'lib.name', require 'lib.deep', require('lib.timer').new ~= nil) end",
    );
    let files = [("a.lua", &*asker), ("lib/name.lua", "return 'game'"), ("lib/deep/init.lua", "return (...)")];
    let game = Scratch::game("", &files);
    game.write("mod/b.lua", &asker);
    game.write("mod/lib/name.lua", "return 'mod'");
    assert_eq!(game.start(&["mod"]).run(1), "game\tlib.deep\ttrue mod\tlib.deep\ttrue");
}

#[test]
fn a_module_runs_once_and_is_shared() {
    let asker = kind("require('lib.tally').n = require('lib.tally').n + 1");
    let files = [("a.lua", &*asker), ("b.lua", &asker), ("lib/tally.lua", "print('ran') return { n = 0 }")];
    assert_eq!(Scratch::game("print(require('lib.tally').n)", &files).prints(0), "ran 2");
}

#[test]
fn a_mods_keys_and_coins_are_merged_over_the_games() {
    let game = Scratch::probe(
        "function K:tick() print(table.concat(input.keys('fire'), '+'), input.keys('left')[2], input.down('warp')) end",
    );
    game.write(
        "mod/game.lua",
        "return { keys = { fire = { 'Shift' }, warp = 'w' }, coins = { extra = function(f) f:add('probe') end } }",
    );
    let printed = game.flyers("run game --mod mod --coin extra --frames 1 --press warp@1").ok();
    assert_eq!(printed, "left_shift+right_shift\tnil\ttrue\n");
}

#[test]
fn a_folder_that_extends_a_game_plays_by_itself() {
    let game = Scratch::probe("function K:tick() print('probe') end");
    game.write("mod/game.lua", "-- extends = 'nothing'\nreturn { extends = '../game' }");
    game.write("mod/extra.lua", kind("K.resident = true function K:tick() print('extra') end"));
    assert_eq!(game.flyers("run mod --frames 1").ok(), "probe\nextra\n");
}

#[test]
fn a_kind_may_take_its_methods_from_a_class_of_its_own() {
    let files = [
        ("lib/base.lua", "return { radius = 3, tick = function(self) print(self.radius, self:is('a')) end }"),
        ("a.lua", "return setmetatable({}, { __index = require 'lib.base' })"),
    ];
    assert_eq!(Scratch::game("fleets:add('a')", &files).prints(1), "3\ttrue");
}

#[test]
fn a_class_librarys_parent_stays_super_and_its_copies_and_walks_work_on_vectors() {
    let a = "local Base = { is = function() end, tick = function() print('base') end } Base.__index = Base
        local A = setmetatable({ super = Base }, Base)
        function A:tick()
          A.super.tick(self)
          local copy, depth, above = setmetatable({ x = 3, y = 4 }, getmetatable(vec(0, 0))), 0, self
          while above do above, depth = getmetatable(above), depth + 1 end
          print(self:is('a'), copy:length(), depth)
        end
        return A";
    assert_eq!(Scratch::game("fleets:add('a')", &[("a.lua", a)]).prints(1), "base true\t5.0\t2");
}
