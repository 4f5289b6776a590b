//! Hot reload.

use crate::support::{Scratch, has, kind};

#[test]
fn a_live_flyer_gains_new_functions_and_values_and_loses_deleted_ones_but_keeps_its_own_fields() {
    let game = Scratch::probe(
        "K.speed, K.gone = 1, 1 function K:init() self.own = 'mine' end function K:move() print('old') end",
    );
    let mut live = game.start(&[]);
    assert_eq!(live.run(1), "old");
    let new =
        "K.speed = 2 function K:init() print('init') end function K:tick() print(self.speed, self.gone, self.own) end";
    game.write("game/probe.lua", kind(new));
    assert!(live.0.reload()[0].ends_with("probe.lua"));
    assert_eq!(live.run(1), "2\tnil\tmine");
}

#[test]
fn what_requires_or_extends_a_changed_file_runs_again_and_only_its_flyers_are_told() {
    let told = "K.resident = true function K:reloaded(fleets) print(self.kind, self.n, fleets:has(self)) end";
    let files = [
        ("lib/deep.lua", "return { n = 1 }"),
        ("lib/middle.lua", "return { n = require('lib.deep').n }"),
        ("a.lua", &kind(&format!("K.n = require('lib.middle').n {told}"))),
        ("b.lua", "return { extends = 'a', resident = true }"),
        ("c.lua", &kind(&format!("print('c ran') {told}"))),
    ];
    let game = Scratch::game("", &files);
    let mut live = game.start(&[]);
    assert_eq!(live.run(1), "c ran");
    game.write("game/lib/deep.lua", "return { n = 2 }");
    live.0.reload();
    assert_eq!(live.run(1), "a\t2\ttrue b\t2\ttrue");
}

#[test]
fn a_reload_is_all_or_nothing() {
    let user =
        kind("local M = require 'lib.m' K.twice = M.n * 2 function K:tick() print(M.n, self.twice, M.extra) end");
    let game = Scratch::game("fleets:add('a')", &[("lib/m.lua", "return { n = 1 }"), ("a.lua", &user)]);
    let mut live = game.start(&[]);
    game.write("game/lib/m.lua", "return { extra = true }");
    assert!(live.0.reload().is_empty());
    has(&live.errors(), &["a.lua:2:", "nil value (field 'n')"]);
    assert_eq!(live.run(1), "1\t2\tnil");
    game.write("game/lib/m.lua", "return { n = 4 }");
    live.0.reload();
    assert_eq!(live.run(1), "4\t8\tnil");
}

#[test]
fn helper_objects_gain_new_methods_through_any_number_of_reloads() {
    let module = |n: u32| {
        format!(
            "local Gun, Hidden = {{}}, {{}} Gun.__index, Hidden.__index = Gun, Hidden
             function Gun.new() return setmetatable({{ part = setmetatable({{}}, Hidden) }}, Gun) end
             function Gun:say() return {n} end function Hidden:say() return -{n} end
             return {{ Gun = Gun }}"
        )
    };
    let user = kind(
        "local Gun = require('lib.m').Gun
         function K:init() self.guns = {} end
         function K:tick()
           table.insert(self.guns, Gun.new())
           for _, gun in ipairs(self.guns) do print(gun:say() .. gun.part:say()) assert(getmetatable(gun) == Gun) end
         end",
    );
    let game = Scratch::game("fleets:add('a')", &[("lib/m.lua", &module(1)), ("a.lua", &user)]);
    let mut live = game.start(&[]);
    assert_eq!(live.run(1), "1-1");
    for (n, expected) in [(2, "2-2 2-2"), (3, "3-3 3-3 3-3")] {
        game.write("game/lib/m.lua", module(n));
        live.0.reload();
        assert_eq!(live.run(1), expected);
    }
}

#[test]
fn after_a_reload_a_files_own_name_for_its_kind_is_the_table_that_flyers_use() {
    let body = "function K:tick() K.n = (K.n or 0) + 1 print(self.n) end";
    let game = Scratch::probe(body);
    let mut live = game.start(&[]);
    game.write("game/probe.lua", kind(&format!("{body} -- again")));
    live.0.reload();
    assert_eq!(live.run(2), "1 2");
}

#[test]
fn a_table_borrowed_from_another_module_is_not_refilled() {
    let b = kind("function K:tick() print(require('lib.shared').n) end");
    let files =
        [("lib/shared.lua", "return { n = 1 }"), ("a.lua", "return { part = require 'lib.shared' }"), ("b.lua", &b)];
    let game = Scratch::game("fleets:add('b')", &files);
    let mut live = game.start(&[]);
    game.write("game/a.lua", "return { part = { n = 2 } }");
    live.0.reload();
    assert_eq!(live.run(1), "1");
}

#[test]
fn stored_closures_and_coroutines_keep_the_old_code() {
    let version = |n: u32| {
        kind(&format!(
            "function K:init()
               self.closure = function() return {n} end
               self.routine = coroutine.wrap(function() while true do coroutine.yield({n}) end end)
             end
             function K:tick() print({n}, self.closure(), self.routine()) end"
        ))
    };
    let game = Scratch::game("fleets:add('a')", &[("a.lua", &version(1))]);
    let mut live = game.start(&[]);
    live.run(1);
    game.write("game/a.lua", version(2));
    live.0.reload();
    assert_eq!(live.run(1), "2\t1\t1");
}

#[test]
fn a_new_file_covers_a_kind_and_deleting_it_uncovers_the_one_beneath_or_removes_its_flyers() {
    let game = Scratch::probe("function K:tick() print('base') end function K:reloaded() print('told') end");
    let mut live = game.start(&["mod"]);
    game.write("mod/probe.lua", kind("function K:tick() print('mod') end"));
    live.0.reload();
    assert_eq!(live.run(1), "mod");
    game.delete("mod/probe.lua");
    live.0.reload();
    assert_eq!(live.run(1), "told base");
    game.delete("game/probe.lua");
    live.0.reload();
    assert_eq!((live.run(1).as_str(), live.kinds().as_str()), ("", ""));
}

#[test]
fn a_resident_is_added_when_its_file_appears_and_is_never_doubled() {
    let game = Scratch::probe("");
    let mut live = game.start(&["mod"]);
    for text in
        ["return { resident = true }", "return { resident = true, n = 1 }", "return {}", "return { resident = true }"]
    {
        game.write("game/comet.lua", text);
        live.0.reload();
        assert_eq!(live.kinds(), "probe comet");
    }
    game.write("mod/comet.lua", "return { extends = 'comet' }");
    live.0.reload();
    assert_eq!(live.kinds(), "probe comet");
}

#[test]
fn a_resident_whose_init_failed_is_added_once_it_is_fixed() {
    let game = Scratch::game("", &[("a.lua", &kind("K.resident = true function K:init() error('no') end"))]);
    let mut live = game.start(&[]);
    has(&live.errors(), &["a.lua:2: no", "in init of a"]);
    game.write("game/a.lua", "return { resident = true }");
    live.0.reload();
    assert_eq!(live.kinds(), "a");
}

#[test]
fn an_edited_coin_applies_when_it_is_next_inserted() {
    let game = Scratch::probe("");
    let mut live = game.start(&[]);
    game.set_coin("fleets:add('probe') fleets:add('probe')");
    live.0.reload();
    assert_eq!(live.kinds(), "probe");
    live.0.restart();
    assert_eq!(live.kinds(), "probe probe");
}

#[test]
fn a_file_that_does_not_load_leaves_its_last_good_version_running_through_coins_and_other_saves() {
    let files =
        [("a.lua", &*kind("function K:tick() print('a1') end")), ("b.lua", &kind("function K:tick() print('b1') end"))];
    let game = Scratch::game("fleets:add('a') fleets:add('b')", &files);
    let mut live = game.start(&[]);
    game.write("game/a.lua", kind("function K:tick( print('a2') end"));
    live.0.reload();
    has(&live.errors(), &["a.lua:2:", "function K:tick( print"]);
    game.write("game/b.lua", kind("function K:tick() print('b2') end"));
    live.0.reload();
    live.0.restart();
    assert_eq!(live.run(1), "a1 b2");
    game.write("game/a.lua", files[0].1);
    assert_eq!(live.0.reload().len(), 1, "undoing the mistake counts as a fix");
}

#[test]
fn a_game_that_cannot_start_starts_once_it_is_fixed() {
    let game = Scratch::probe("this is not Lua");
    let mut live = game.start(&[]);
    has(&live.errors(), &["probe.lua:2:", "did not load"]);
    game.write("game/probe.lua", kind("function K:tick() print('here') end"));
    live.0.reload();
    assert_eq!(live.run(1), "here");
}

#[test]
fn a_broken_mod_file_at_the_start_leaves_the_version_beneath() {
    let game = Scratch::probe("function K:tick() print('base') end");
    game.write("mod/probe.lua", "return {");
    let mut live = game.start(&["mod"]);
    has(&live.errors(), &["mod/probe.lua:1:"]);
    assert_eq!(live.run(1), "base");
}

#[test]
fn a_module_that_is_required_while_the_game_runs_reloads_too() {
    let user = kind("function K:tick() self.m = self.m or require 'lib.m' print(self.m.n) end");
    let game = Scratch::game("fleets:add('a')", &[("lib/m.lua", "return { n = 1 }"), ("a.lua", &user)]);
    let mut live = game.start(&[]);
    assert_eq!(live.run(1), "1");
    game.write("game/lib/m.lua", "return { n = 2 }");
    live.0.reload();
    assert_eq!(live.run(1), "2");
}

#[test]
fn a_field_newly_set_in_init_is_explained() {
    let game = Scratch::probe("");
    let mut live = game.start(&[]);
    game.write(
        "game/probe.lua",
        kind("function K:init()\n  self.spin = 0\nend\nfunction K:tick(dt) self.spin = self.spin + dt end"),
    );
    live.0.reload();
    live.run_on(1);
    has(&live.errors(), &["probe.lua:5:", "`spin` is set in init", "`reloaded`", "F5"]);
}

#[test]
fn a_new_size_reaches_every_files_space() {
    let game = Scratch::probe("function K:tick() print(space.width) end");
    let mut live = game.start(&["mod"]);
    game.write("mod/game.lua", "return { size = { 640, 480 } }");
    live.0.reload();
    assert_eq!(live.run(1), "640");
}

#[test]
fn a_name_that_has_moved_to_another_table_does_not_pour_one_into_the_other() {
    let module = "local M = { states = { menu = { name = 'menu' }, play = { name = 'play' } }, cache = {} } M.current = M.states.menu return M";
    let user = kind(
        "local M = require 'lib.m'
         function K:init() M.current, M.cache, self.state = M.states.play, M.states.play, M.states.play end
         function K:tick() print(self.state.name, self.state == M.states.play) end",
    );
    let game = Scratch::game("fleets:add('a')", &[("lib/m.lua", module), ("a.lua", &user)]);
    let mut live = game.start(&[]);
    game.write("game/lib/m.lua", module.replace("'play'", "'played'"));
    live.0.reload();
    assert_eq!(live.run(1), "played\ttrue");
}

#[test]
fn a_local_class_with_no_index_of_its_own_is_refilled_too() {
    let body = "local Gun = {} function Gun:say() return 1 end
        function K:init() self.gun = setmetatable({}, { __index = Gun }) end function K:tick() print(self.gun:say()) end";
    let game = Scratch::probe(body);
    let mut live = game.start(&[]);
    game.write("game/probe.lua", kind(&body.replace("return 1", "return 2")));
    live.0.reload();
    assert_eq!(live.run(1), "2");
}

#[test]
fn a_game_file_that_was_broken_at_the_start_starts_the_game_once_it_is_fixed() {
    let game = Scratch::probe("");
    game.set_coin("oops(");
    let mut live = game.start(&[]);
    game.set_coin("fleets:add('probe')");
    live.0.reload();
    assert_eq!(live.kinds(), "probe");
}

#[test]
fn a_mistake_that_was_there_at_the_start_holds_back_no_other_file() {
    let game = Scratch::probe("");
    game.write("mod/game.lua", "return { keys = { fire = 'spcae' } }");
    let mut live = game.start(&["mod"]);
    has(&live.errors(), &["spcae"]);
    game.write("game/probe.lua", kind("function K:tick() print('new') end"));
    live.0.reload();
    assert_eq!(live.run(1), "new");
}

#[test]
fn uncovering_a_broken_file_is_an_error_and_keeps_the_flyers() {
    let game = Scratch::probe("not Lua");
    game.write("mod/probe.lua", "return {}");
    let mut live = game.start(&["mod"]);
    game.delete("mod/probe.lua");
    live.0.reload();
    has(&live.errors(), &["game/probe.lua:2:"]);
    assert_eq!(live.kinds(), "probe");
}

#[test]
fn a_save_that_an_older_mistake_holds_back_says_so() {
    let game =
        Scratch::game("", &[("lib/m.lua", "return {}"), ("a.lua", &kind("require 'lib.m'")), ("b.lua", "return {}")]);
    let mut live = game.start(&[]);
    game.write("game/a.lua", "not Lua");
    game.write("game/lib/m.lua", "return { n = 1 }");
    live.0.reload();
    live.errors();
    game.write("game/b.lua", "return { n = require('lib.m').n + 1 }");
    live.0.reload();
    has(&live.errors(), &["a.lua:1:", "b.lua:1:"]);
}
