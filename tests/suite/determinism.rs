//! The same scripts, seed and input give the same game in every process.

use crate::support::Scratch;

/// What `code` prints in a handler, which must be the same in several processes.
#[track_caller]
fn agreed(code: &str, frames: u64) -> String {
    let game = Scratch::probe(&format!("function K:tick(_, fleets) {code} end"));
    let first = game.prints(frames);
    (0..4).for_each(|_| assert_eq!(game.prints(frames), first));
    first
}

#[test]
fn pairs_gives_numbers_then_strings_then_booleans_then_things_by_age() {
    let code = "local a, b, c = {}, function() end, coroutine.create(print)
        local t = { 'one', 'two', z = 'z', a = 'a', [c] = 'c', [true] = 'true', [b] = 'b', [a] = 'A', [1.5] = 'half', [-1] = 'neg' }
        for _, name in pairs(t) do print(name) end";
    assert_eq!(agreed(code, 1), "neg one half two a z true A b c");
}

#[test]
fn pairs_orders_table_keys_by_creation_after_collections_have_shuffled_their_addresses() {
    let code = "self.set, self.n = self.set or {}, self.n or 0
        for _ = 1, 20 do self.n = self.n + 1 local _ = {} self.set[{}] = self.n end
        local last = 0
        for key, n in pairs(self.set) do assert(n > last) last = n if n % 3 == 0 then self.set[key] = nil end end
        if self.n == 400 then print(last) end";
    assert_eq!(agreed(code, 20), "400");
}

#[test]
fn pairs_skips_what_is_cleared_meanwhile_and_honours_a_metamethod() {
    let code =
        "for _, t in ipairs { { 1, 2, 3 }, { 1, 2, x = 3 } } do for _, v in pairs(t) do t[2] = nil print(v) end end
        for _, v in pairs(setmetatable({}, { __pairs = function() return ipairs { 'own' } end })) do print(v) end";
    assert_eq!(agreed(code, 1), "1 3 1 3 own");
}

#[test]
fn sort_is_stable() {
    let code = "local list = {}
        for i = 1, 3000 do list[i] = { rank = math.random(5), i = i } end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        for i = 2, #list do local a, b = list[i - 1], list[i] assert(a.rank < b.rank or a.rank == b.rank and a.i < b.i) end
        local mixed, words = { 2, 1.0, 1, 0.5 }, { 'b', 'a' }
        table.sort(mixed) table.sort(words)
        print(#list, table.concat(mixed, ','), table.concat(words))";
    assert_eq!(agreed(code, 1), "3000\t0.5,1.0,1,2\tab");
}

#[test]
fn nothing_shows_an_address_or_the_memory_in_use() {
    let code =
        "local t = {} print(t, print, tostring(t), ('%s %p %5.1f%%p'):format(t, {}, 1), self, collectgarbage('count'))";
    let expected = "table: 0x00000001\tfunction: 0x00000003\ttable: 0x00000001\ttable: 0x00000001 table: 0x00000002   1.0%p\tprobe #1\t0";
    assert_eq!(agreed(code, 1), expected);
}

#[test]
fn weak_tables_empty_at_the_same_cycles() {
    let code = "self.weak, self.keep = self.weak or setmetatable({}, { __mode = 'k' }), self.keep or {}
        for i = 1, 50 do local key = { [tostring(math.random())] = i } self.weak[key], self.keep[math.random(200)] = true, key end
        local n = 0 for _ in pairs(self.weak) do n = n + 1 end print(n)";
    let counts: Vec<u32> = agreed(code, 320).split(' ').map(|count| count.parse().unwrap()).collect();
    assert!(counts[301] < 400 && counts[298] > 400, "a full collection follows cycle 300: {counts:?}");
}

#[test]
fn the_budget_runs_out_at_the_same_instruction() {
    let game = Scratch::probe(
        "function K:move() self.n = 0 for _ in pairs(_G) do end while true do self.n = self.n + 1 end end",
    );
    let run = || game.flyers("run game --frames 1 --state -").fails(1, &["budget"]).out;
    assert_eq!([run(), run()], [run(), run()]);
}

/// Recordings depend on these numbers, on every platform and in every release.
#[test]
fn the_generator_and_the_maths_never_change() {
    let code = "print(math.random(1000000), math.random(-5, 5), math.random() == 0x1.ff0007167ee5p-5)
        print(math.sin(1e10) == -0x1.f334c7896a4e3p-2, vec(1, 2):rotated(3).x == -0x1.45b107ab0a84p+0)";
    assert_eq!(agreed(code, 1), "617605\t-4\ttrue true\ttrue");
}

#[test]
fn the_seed_decides_the_game() {
    let scratch = Scratch::empty();
    let run = |seed: u32| {
        scratch
            .flyers(&format!("run asteroids --coin quarter --frames 400 --press fire@200 --seed {seed} --state -"))
            .ok()
    };
    assert_eq!(run(5), run(5));
    assert_ne!(run(5), run(6));
}

#[test]
fn copied_vectors_are_made_in_the_order_of_their_names() {
    let code =
        "local flyer, names = fleets:add('probe', { c = vec(0, 0), a = vec(0, 0), d = vec(0, 0), b = vec(0, 0) }), {}
        for name in ('dcba'):gmatch('.') do names[flyer[name]] = name end
        for _, name in pairs(names) do print(name) end";
    assert_eq!(agreed(code, 1), "a b c d");
}
