//! Scripts that run away are stopped and named, and the game goes on.

use crate::support::{Scratch, has, kind};

/// Runs `code` in a handler beside a healthy flyer, which must keep ticking. Returns the errors.
#[track_caller]
fn survive(code: &str) -> String {
    let healthy = kind(
        "function K:tick(_, fleets) fleets:remove(fleets:add('healthy', { {} })) end function K:draw(s) s:circle(vec(1, 1), 1) print('ok') end",
    );
    let wild = kind(&format!("function K:move(_, fleets) self.fleets = fleets {code} end"));
    let game =
        Scratch::game("fleets:add('wild') fleets:add('healthy')", &[("wild.lua", &wild), ("healthy.lua", &healthy)]);
    let outcome = game.flyers("run game --frames 3 --keep-going").fails(1, &["game/wild.lua:2:"]);
    assert!(outcome.out.ends_with("ok\nok\n") && !outcome.out.contains("escaped"), "{code}\n{}", outcome.err);
    assert!(!outcome.err.contains("healthy.lua") && !outcome.err.contains("[host]"), "{code}\n{}", outcome.err);
    outcome.err
}

#[test]
fn no_kind_of_endless_loop_outlasts_the_budget() {
    let spin = "local function spin() while true do end end";
    let closing = "local guard <close> = setmetatable({}, { __close = spin })";
    for code in [
        "spin()",
        "::again:: goto again",
        "local function tail() return tail() end tail()",
        "coroutine.wrap(spin)()",
        "coroutine.resume(coroutine.create(spin)) print('escaped')",
        "pcall(spin) print('escaped')",
        "return pcall(spin)",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin) print('escaped')",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "while true do coroutine.wrap(function() for _ = 1, 200 do end end)() end",
        closing,
        &format!("{closing} spin()"),
        &format!("coroutine.wrap(function() {closing} spin() end)()"),
        &format!(
            "local co = coroutine.create(function() {closing} coroutine.yield() end) coroutine.resume(co) coroutine.close(co) print('escaped')"
        ),
        "local function nest() local a <close> = setmetatable({}, { __close = nest }) local b <close> = a end pcall(nest) spin()",
        "load(spin) print('escaped')",
        "load('while true do end')()",
        "table.sort({ 1, 2, 3 }, spin)",
        "string.gsub('abc', '.', spin)",
        "print(setmetatable({}, { __tostring = spin }))",
        "for _ in pairs(setmetatable({}, { __pairs = spin })) do end",
        "while true do collectgarbage() end",
        "while true do pcall(vec) end",
        "while true do pcall(fleets.add, fleets, 'nothing') end",
        "local t = {} while true do table.insert(t, 1, 0) end",
        "local s = '' while true do s = s .. 'x' end",
        "local s = ('x'):rep(1e6) while true do local _ = s:upper() end",
        "local t = {} for i = 1, 1e4 do t['k' .. i] = i end while true do pairs(t) end",
        "local s = ('a'):rep(1000) .. '1' while s:find('%d+') do end",
        "string.rep('', 1e15)",
        "table.move({}, 1, 1e15, 2)",
        "table.concat(setmetatable({}, { __index = string.char }), '', 1, 1e15)",
    ] {
        has(&survive(&format!("{spin} {code}")), &["instruction budget", "move of wild is switched off"]);
    }
}

#[test]
fn a_handler_stays_off_through_coins_and_other_saves_until_its_own_file_changes() {
    let game =
        Scratch::probe("function K:move() print('move') while true do end end function K:tick() print('tick') end");
    let mut live = game.start(&[]);
    assert_eq!(live.run_on(2), "move tick tick");
    has(&live.errors(), &["switched off"]);
    game.write("game/other.lua", "return {}");
    live.0.reload();
    live.0.restart();
    assert_eq!(live.run(1), "tick");
    game.write("game/probe.lua", kind("function K:move() print('fixed') end"));
    live.0.reload();
    assert_eq!(live.run(1), "fixed");
}

#[test]
fn fixing_the_init_that_ran_away_switches_its_caller_on_again() {
    let files = [
        ("a.lua", &*kind("function K:tick(_, fleets) fleets:add('b') print('added') end")),
        ("b.lua", &kind("function K:init() while true do end end")),
    ];
    let game = Scratch::game("fleets:add('a')", &files);
    let mut live = game.start(&[]);
    live.run_on(1);
    has(&live.errors(), &["b.lua:2:", "in init of b #2, in tick of a #1"]);
    game.write("game/b.lua", "return {}");
    live.0.reload();
    assert_eq!(live.run(1), "added");
}

#[test]
fn past_the_cycles_budget_the_greediest_handler_is_switched_off() {
    let files = [
        ("hog.lua", &*kind("function K:move() for _ = 1, 9e6 do end end")),
        ("modest.lua", &kind("function K:tick() for _ = 1, 2e6 do end print('ok') end")),
    ];
    let game = Scratch::game("for _ = 1, 11 do fleets:add('hog') end fleets:add('modest')", &files);
    let outcome =
        game.flyers("run game --frames 2 --keep-going").fails(1, &["hog.lua:2:", "whole cycle", "move of hog"]);
    assert_eq!(outcome.out, "ok\nok\n");
}

#[test]
fn a_loop_at_the_top_of_a_file_or_in_a_coin_is_stopped() {
    Scratch::probe("while true do end").flyers("run game --frames 1").fails(1, &["probe.lua:2:", "instruction budget"]);
    Scratch::game("while true do end", &[])
        .flyers("run game --frames 1")
        .fails(1, &["game.lua:2:", "instruction budget"]);
}

#[test]
fn a_script_that_fills_the_memory_is_switched_off_and_leaves_room_for_the_others() {
    for code in [
        "local s = 'x' while true do s = s .. s end",
        "self.t = {} local s = ('x'):rep(1e6) while true do self.t[#self.t + 1] = s .. #self.t end",
        "self.t = {} local big = { ('x'):rep(1e4):byte(1, -1) } while true do self.t = { self.t, { table.unpack(big) }, {} } end",
    ] {
        has(&survive(code), &["switched off"]);
    }
    has(&survive("local s = 'x' while true do s = s .. s end"), &["ran out of memory", "256 MB"]);
}

#[test]
fn garbage_alone_never_runs_out_of_memory() {
    let game =
        Scratch::probe("function K:tick() for _ = 1, 400 do local _ = ('x'):rep(1000):rep(1000) end print('ok') end");
    assert_eq!(game.prints(1), "ok");
}

#[test]
fn recursion_ends_in_an_error() {
    has(&survive("local function deep() return 1 + deep() end deep()"), &["stack overflow", "switched off"]);
    has(&survive("local function deep() coroutine.wrap(deep)() end deep()"), &["stack overflow"]);
    has(
        &survive("local t = setmetatable({}, { __tostring = function(t) print(t) end }) print(t)"),
        &["stack overflow"],
    );
    let game = Scratch::probe("function K:init(fleets) fleets:add('probe') fleets:add('probe') end");
    game.flyers("run game --frames 1").fails(1, &["probe.lua:2:", "inits are 16 deep"]);
}

#[test]
fn data_that_is_not_plain_is_refused_by_the_store_and_left_out_of_the_state() {
    has(&survive("local t = {} t.me = { t } store.set('k', t)"), &["me[1] is a table that is inside itself"]);
    has(&survive("local t = {} for _ = 1, 99 do t = { t } end store.set('k', t)"), &["more than 32 tables deep"]);
    has(&survive("local t = {} for _ = 1, 30 do t = { t, t } end store.set('k', t)"), &["past the 4 MB"]);
    has(&survive("fleets:insert_coin('go', { f = print })"), &["f is a function"]);
    let game = Scratch::probe(
        "function K:init() self.loop = {} self.loop.me = self.loop self.me, self.f, self.nan = self, print, 0 / 0 end",
    );
    assert_eq!(game.start(&[]).flyers()[0].to_string(), r#"{"kind":"probe","id":1,"me":{"ref":1}}"#);
}

#[test]
fn adding_or_drawing_in_a_loop_hits_a_cap_and_is_undone() {
    has(&survive("while true do fleets:add('wild') end"), &["50000 flyers"]);
    let files = [
        ("wild.lua", &*kind("function K:draw(screen) local at = vec(1, 1) while true do screen:line(at, at) end end")),
        ("calm.lua", &kind("function K:draw(screen) screen:circle(vec(1, 1), 1) print('drawn') end")),
    ];
    let game = Scratch::game("fleets:add('wild') fleets:add('calm')", &files);
    assert_eq!(game.flyers("run game --frames 1").fails(1, &["wild.lua:2:", "250000 calls"]).out, "drawn\n");
}

#[test]
fn printing_in_a_loop_is_capped() {
    let outcome = Scratch::probe("function K:tick() while true do print('line') end end").flyers("run game --frames 1");
    assert!(outcome.status == 1 && outcome.out.len() < 1 << 20 && outcome.out.ends_with("than one cycle may)\n"));
}

#[test]
fn a_position_or_radius_that_is_no_finite_number_is_an_error_that_names_the_flyer() {
    for (fields, fault) in [
        ("position = vec(0 / 0, 1)", "position is vec(NaN, 1)"),
        ("position = 5", "position is a number"),
        ("position = vec(1, 1), radius = 1 / 0", "radius is inf"),
        ("position = vec(1, 1), radius = 'big'", "radius is a string"),
        ("layer = 'top'", "layer is a string"),
    ] {
        let a = kind("K.within = { a = 0 } function K:interact_with_a() end function K:draw() end");
        let game = Scratch::game(&format!("fleets:add('a') fleets:add('a', {{ {fields} }})"), &[("a.lua", &a)]);
        game.flyers("run game --frames 1").fails(1, &["game/a.lua:", "a #2", fault]);
    }
    has(
        &survive("self.position, self.velocity = vec(1, 1), vec(1 / 0, 0) space.drift(self)"),
        &["not finite", "wild #1"],
    );
}

#[test]
fn huge_figures_are_clipped() {
    let game = Scratch::probe(
        "function K:draw(s)
           local far, near = vec(1e300, -1e300), vec(5, 5)
           s:line(near, far) s:circle(near, 1e300) s:fill_circle(far, 1e300) s:fill_rect(-far, far) s:text('big', near, 1e300)
           s:shape(shape { { -1e30, 0 }, { 1, 1e30 } }, near, 1e300, 1e300) s:sprite(sprite { '#' }, near, 1e300)
         end",
    );
    game.flyers("run game --frames 1 --screenshot out.png").ok();
    assert!(game.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn one_file_cannot_change_anothers_libraries_or_globals() {
    let vandal = kind(
        "K.resident = true math.sin, string.upper, vec.from_angle, space.drift, shared = nil, nil, nil, nil, 1
         function K:init(fleets)
           getmetatable('').__index, getmetatable(vec(0, 0)).__tostring = {}, error
           assert(not pcall(function() fleets.add = nil end) and not pcall(setmetatable, self, {}))
         end",
    );
    let user =
        kind("K.resident = true function K:tick() print(math.sin(0), ('a'):upper(), vec.from_angle(0), shared) end");
    assert_eq!(Scratch::game("", &[("a.lua", &user), ("b.lua", &vandal)]).prints(1), "0.0\tA\tvec(1, 0)\tnil");
}

#[test]
fn nothing_reaches_outside() {
    let game = Scratch::probe(
        "print(io, os, debug, package, dofile, loadfile, string.dump, ('').dump, load('return io')())
         print(load('\\27Lua', 'x', 'b'))",
    );
    assert_eq!(game.prints(0), ["nil"; 9].join("\t") + " nil\tattempt to load a binary chunk (mode is 't')");
    has(&survive("setmetatable({}, { __gc = print })"), &["__gc is not available"]);
}

#[test]
fn a_library_call_pays_for_the_work_that_it_does_and_is_stopped_part_way() {
    let long = "local a, b = ('a'):rep(1e4):rep(100), ('a'):rep(100):rep(1e4)";
    for code in [
        "local _ = ('a'):rep(1e4):find('.-.-.-.-b$')",
        "local text = ('#.'):rep(20) while not text:find('(.-)\\n') do end",
        "while true do pcall(string.gsub, a, 'a*b', '') end",
        "a:find(a:sub(5e5) .. 'b', 1, true)",
        "local t = {} for i = 1, 1e5 do t[i] = i end for i = 1, 1e5 do t[i] = nil end while not next(t) do end",
        "while a == b do end",
        "while not tonumber(a) do end",
        "while true do pcall(table.concat, { a, b, {} }) end",
    ] {
        has(&survive(&format!("{long} {code}")), &["instruction budget", "move of wild is switched off"]);
    }
}

#[test]
fn a_long_loop_in_the_library_is_stopped() {
    for code in [
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
        "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 60 end }))",
        "table.concat(setmetatable({}, { __len = function() return 1 << 60 end, __index = type }))",
        "local t = setmetatable({}, { __len = function() return 9e5 end }) while true do table.unpack(t) end",
        "while true do local _ = ('%99.99f'):format(1e308) end",
        "local s = ('\\1'):rep(1e5) while true do local _ = ('%q'):format(s) end",
        "while true do math.fmod(1e308, 1e-300) end",
        "local s = 'a' .. ('\\x80'):rep(1e6) while true do utf8.offset(s, 0, #s) end",
        "local s = ('a'):rep(1e4):rep(1e3) while true do pcall(string.unpack, 'z', s) end",
        "local s, t = ('a'):rep(1e6), {} for i = 1, 1e5 do t[i] = s end while true do table.sort(t) end",
        "local rows = {} for y = 1, 512 do rows[y] = ('#'):rep(512) end local big = sprite(rows):copy() while true do big:copy() end",
        "local rows = {} for y = 1, 256 do rows[y] = ('#'):rep(256) end local sheet = sprite(rows) while true do sheet:frames(1, 1) end",
    ] {
        has(&survive(code), &["instruction budget", "move of wild is switched off"]);
    }
}

#[test]
fn a_long_loop_inside_one_instruction_is_stopped() {
    for code in [
        "local t = {} setmetatable(t, { __call = t })()",
        "local t = {} for i = 1, 1 << 19 do t[i + 0.5] = 1 end for i = 1, math.huge do t[i + 0.5] = nil t[(1 << 19) + i + 0.5] = 1 end",
        "local t = {} for i = 1, 1 << 20 do t[i] = i end for i = 1, math.huge do t[-i] = 1 t[-i] = nil end",
        "local t = {} for i = 1, math.huge do t[1 + i * 2 ^ -52] = i end",
        "local t = {} for i = 1, math.huge do t[i * 32767 * 65535 * 131071] = i end",
        "local t = {} for _ = 1, 1990 do t = setmetatable({}, { __index = t }) end while not t.x do end",
        "local t = {} for _ = 1, 1990 do t = setmetatable({}, { __newindex = t }) end while true do t.x = nil end",
        "local function f(n) if n == 0 then return ('x'):rep(5e5):byte(1, -1) end return 1, f(n - 1) end f(1e5)",
        "local function f(n) while n == 0 do pcall(error) end f(n - 1) end f(1.5e5)",
        "local function f(n) while n == 0 do pcall(error, 'x', 1e5) end f(n - 1) end f(1.5e5)",
        "local f = load('local t = ... if t then ' .. ('t = 1 '):rep(5e5) .. 'end return t.x.y') while true do pcall(f) end",
        "local x = 1e308 while true do local _ = x % 1e-300 end",
        "local s = ('1'):rep(1e6) while true do for _ = s, 0 do end end",
        "local t, s = {}, ('x'):rep(1e6) for i = 1, 2e6 do t[i] = {} end while true do local _ = s .. 'x' end",
    ] {
        has(&survive(code), &["instruction budget", "move of wild is switched off"]);
    }
}

#[test]
fn a_long_loop_in_the_compiler_is_stopped() {
    for code in [
        "local s = (' '):rep(1e6) load(function() return s end) print('escaped')",
        "load('local a return a' .. (' or a'):rep(5e5)) print('escaped')",
        "load('local a if a then ' .. ('elseif a then '):rep(2e5) .. 'end') print('escaped')",
        "local s = ('goto a '):rep(3e4) .. '::a::' while true do load(s) end",
        "local t = {} for i = 1, 3e4 do t[i] = 'f() ::a' .. i .. '::' end local s = table.concat(t) while true do load(s) end",
        "local s = ('local function f() ' .. ('local a '):rep(150)):rep(60) .. ('g() '):rep(5e5) .. ('end '):rep(60) load(s) print('escaped')",
    ] {
        has(&survive(code), &["instruction budget", "move of wild is switched off"]);
    }
}

#[test]
fn a_search_among_names_that_share_one_place_in_a_table_is_stopped() {
    // This is Lua's hash of a string, with our seed.
    let step = |hash: u32, byte: u8| hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add(byte.into());
    let hash = |name: &String| name.bytes().rev().fold(0x5eed ^ name.len() as u32, step);
    let names: Vec<_> = (0..).map(|n| format!("k{n}")).filter(|name| hash(name) % 1024 == 0).take(1000).collect();
    let (missing, fields) = (&names[0], names[1..].join(" = 1, "));
    let code = format!("local t = {{ {fields} = 1 }} for _ = 1, 5e5 do local _ = t.{missing} end print('escaped')");
    has(&survive(&code), &["instruction budget"]);
}

#[test]
fn a_long_chain_of_weak_keys_does_not_hold_up_the_collector() {
    let game = Scratch::probe(
        "local nodes, after = {}, setmetatable({}, { __mode = 'k' })
        for i = 1, 150000 do local j = math.random(i) nodes[i] = nodes[j] nodes[j] = {} end
        for i = 1, #nodes - 1 do after[nodes[i]] = nodes[i + 1] end
        K.first, nodes = nodes[1], nil
        function K:tick() local at, links = self.first, 0 while at do at, links = after[at], links + 1 end print(links) end",
    );
    assert_eq!(game.prints(2), "150000 150000");
}

#[test]
fn a_script_does_not_pay_for_the_instructions_of_the_hosts_own_lua() {
    // The first function is Lua's own, in C. The others run more or less of `sandbox.lua`.
    let turns = ["type", "getmetatable", "tostring", "collectgarbage"].map(|name| {
        let game = Scratch::probe(&format!(
            "local turns, call = 0, {name} function K:move() while true do turns = turns + 1 call(K) end end
            function K:tick() print(turns) end"
        ));
        game.flyers("run game --frames 1 --keep-going").fails(1, &["instruction budget"]).out
    });
    assert!(turns.iter().all(|count| *count == turns[0]) && turns[0].len() > 6, "{turns:?}");
}

#[test]
fn honest_work_is_not_taken_for_an_endless_loop() {
    for code in [
        "local t = {} for i = 1, 50000 do t[i] = math.random() end table.sort(t, function(a, b) return a < b end)",
        "for room = 1, 20000 do store.set('room' .. room, true) end",
        "local text, at = ('word '):rep(100000), 1 while at do at = select(2, text:find(' ', at + 1, true)) end",
        "assert(not ('a'):rep(5000):find('a*b'))",
    ] {
        assert_eq!(Scratch::game(&format!("{code} print('done')"), &[]).prints(0), "done");
    }
}

#[test]
fn calls_of_an_empty_handler_count_towards_the_cycles_budget() {
    let game = Scratch::game(
        "for _ = 1, 10000 do fleets:add('a') end",
        &[("a.lua", &kind("function K:interact_with_a() end"))],
    );
    game.flyers("run game --frames 1").fails(1, &["a.lua:2:", "interact_with_a of a is switched off", "`within`"]);
}

#[test]
fn a_test_that_outlasts_its_timeout_fails_at_its_line_and_the_next_one_runs() {
    let tests = "test('waits', function(t)\n while true do t:step() end end)
        test('spins', function()\n while true do pcall(error) end end)
        test('passes', function() end)";
    let game = Scratch::game("", &[("tests/slow.lua", tests)]);
    let outcome =
        game.flyers("test game --timeout 0.3").fails(1, &["slow.lua:2: the test was still", "slow.lua:4: the test"]);
    has(&outcome.out, &["1 passed, 2 failed"]);
    game.flyers("test game --timeout soon").fails(2, &["--timeout", "seconds"]);
}

#[test]
fn a_slow_leak_is_blamed_on_the_kind_that_holds_the_memory_and_not_on_the_last_to_ask() {
    let files = [
        (
            "leaky.lua",
            &*kind("local kept = {} function K:move() kept[#kept + 1] = ('x'):rep(1000):rep(3000) .. #kept end"),
        ),
        ("calm.lua", &kind("function K:tick() local _ = ('y'):rep(1000):rep(9000) print('ok') end")),
    ];
    let game = Scratch::game("fleets:add('leaky') fleets:add('calm')", &files);
    let outcome =
        game.flyers("run game --frames 100 --keep-going").fails(1, &["leaky.lua:2:", "move of leaky is switched off"]);
    assert!(!outcome.err.contains("calm") && outcome.out.lines().count() >= 99, "{}", outcome.err);
}

#[test]
fn a_handler_that_words_every_error_differently_does_not_flood_the_terminal() {
    let game = Scratch::probe("function K:tick() error(('x'):rep(self.id)) end");
    game.set_coin("for _ = 1, 1000 do fleets:add('probe') end");
    let outcome = game.flyers("run game --frames 2 --keep-going").fails(1, &["happened"]);
    assert!(outcome.err.matches("in tick of probe #").count() <= 20, "{}", outcome.err);
}
