//! Snapshots hold everything, so going back and running on is the same as never having gone back.

use flyers::{Game, Options};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::{Scratch, has, kind};

/// A flyer whose state is in every place that a snapshot could miss. It prints a sum of it all in each cycle.
fn juggler(step: u32) -> String {
    kind(&format!(
        "K.resident = true
        local total, weak, kept, text = 0, setmetatable({{}}, {{ __mode = 'k' }}), {{}}, ''
        local counter = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n) end end)
        local words = ('one two three '):rep(500):gmatch('%a+')
        function K:tick(_, fleets)
          local key, alive = {{}}, 0
          weak[key], kept[math.random(30)], total = true, key, total + {step} * (input.down('fire') and 7 or 1)
          for _ in pairs(weak) do alive = alive + 1 end
          text = #text < 400000 and text .. ('x'):rep(math.random(9000)) or ''
          print(total, alive, counter(), words(), #text, weak[next(weak)], tostring(key), store.get('n'), fleets:count())
          store.set('n', total)
          local roll = math.random(100)
          if roll <= 10 then fleets:add('spinner', {{ life = math.random(40) }})
          elseif roll <= 14 then error('dropped')
          elseif roll == 15 and math.random(3) == 1 then fleets:insert_coin('go') end
          for _ = 1, 20000 do end
        end"
    ))
}

const SPINNER: &str =
    "function K:tick(_, fleets) self.life = self.life - 1 if self.life == 0 then fleets:remove(self) end end
    function K:move() while self.id == 9 do self.turns = (self.turns or 0) + 1 end end";

fn frame(game: &Game) -> u64 {
    serde_json::from_str::<serde_json::Value>(&game.state()).unwrap()["frame"].as_u64().unwrap()
}

/// Runs a cycle, whose input depends only on its number. Returns all that can be seen of it.
fn step(game: &mut Game) -> (Vec<String>, String) {
    game.step(if frame(game) % 7 < 3 { &["fire"] } else { &[] });
    (game.take_printed(), game.state())
}

#[test]
fn going_back_and_running_on_gives_the_same_as_never_going_back() {
    let mut undone = 0;
    for seed in 0..6 {
        let scratch = Scratch::game("", &[("juggler.lua", &juggler(1)), ("spinner.lua", &kind(SPINNER))]);
        let mut options = Options::default();
        options.seed = seed;
        let [mut straight, mut winding] =
            [(); 2].map(|()| Game::start(scratch.path("game").to_str().unwrap(), &options).unwrap());
        let (mut dice, mut seen) = (Pcg64::seed_from_u64(seed), vec![Default::default()]);
        for stretch in 0..6 {
            let start = frame(&straight);
            for _ in 0..dice.random_range(30..150) {
                seen.push(step(&mut straight));
                assert_eq!(step(&mut winding), seen[seen.len() - 1], "seed {seed}");
                let now = frame(&straight);
                // A rewound game is unranked, so both games are rewound, and one of them by nothing.
                if dice.random_ratio(1, 12) && now > start {
                    straight.rewind(0);
                    winding.rewind(dice.random_range(0..now - start));
                    for again in frame(&winding) + 1..=now {
                        assert_eq!(step(&mut winding), seen[again as usize], "seed {seed}, cycle {again}");
                        undone += 1;
                    }
                }
            }
            match dice.random_range(0..4) {
                0 => scratch.write("game/juggler.lua", "not Lua"),
                1 => [&mut straight, &mut winding].into_iter().for_each(Game::restart),
                _ => scratch.write("game/juggler.lua", juggler(stretch + 2)),
            }
            assert_eq!(straight.reload(), winding.reload());
        }
    }
    assert!(undone > 1000, "only {undone} cycles were run again");
}

#[test]
fn run_rewinds_through_coins_and_errors_and_ends_as_it_would_have() {
    let forgetful = juggler(1).replace("store.get('n')", "0");
    let scratch = Scratch::game("", &[("juggler.lua", &forgetful), ("spinner.lua", &kind(SPINNER))]);
    let run = |more: &str| {
        scratch
            .flyers(&format!("run game --frames 700 --press fire@20-500 --keep-going {more}"))
            .fails(1, &["dropped"])
            .out
    };
    let straight = run("--state straight.json");
    let winding = run("--state winding.json --rewind 550@600 --rewind 1@300 --rewind 30@700 --record r");
    assert_eq!(scratch.read("straight.json"), scratch.read("winding.json"));
    assert_eq!(winding.lines().count(), 700 + 550 + 1 + 30);
    assert_eq!(straight.lines().skip(670).collect::<Vec<_>>(), winding.lines().skip(700 + 551).collect::<Vec<_>>());
    has(&scratch.flyers("replay r --verify").out, &["verified: 1281 cycles"]);
}

#[test]
fn a_rewind_that_cannot_happen_is_a_wrong_call() {
    let scratch = Scratch::probe("");
    for (options, part) in [
        ("--rewind 10@200", "cycle 200 is past --frames 100"),
        ("--rewind 10@90 --rewind 10@50", "leaves the game at cycle 80"),
        ("--rewind 10", "300@3600"),
        ("--rewind 10@0", "cycles count from 1"),
    ] {
        scratch.flyers(&format!("run game --frames 100 {options}")).fails(2, &[part]);
    }
}

#[test]
fn a_game_too_large_for_snapshots_is_still_rewound() {
    let scratch =
        Scratch::probe("local bulk = ('x'):rep(1000):rep(80000) function K:tick() self.n = (self.n or #bulk) + 1 end");
    let mut live = scratch.start(&[]);
    live.run(20);
    live.0.rewind(5);
    assert_eq!(live.flyers()[0]["n"], 80_000_015);
}

#[test]
fn a_rewind_or_a_restart_with_data_unranks_the_game_until_a_coin_with_no_data() {
    let scratch = Scratch::probe(
        "function K:tick(_, fleets)
           print(store.ranked())
           if input.pressed('fire') then fleets:insert_coin('go', {}) elseif input.pressed('left') then fleets:insert_coin('go') end
         end",
    );
    let mut live = scratch.start(&[]);
    let mut after = |act: fn(&mut Game)| {
        act(&mut live.0);
        live.0.take_over();
        live.0.take_printed();
        live.run(1)
    };
    assert_eq!(after(Game::restart), "true");
    assert_eq!(after(|game| game.step(&["fire"])), "true", "a next level is the same game");
    assert_eq!(after(Game::restart), "false");
    assert_eq!(after(|game| game.step(&["fire"])), "false");
    assert_eq!(after(|game| game.step(&["left"])), "true");
    assert_eq!(after(|game| game.rewind(1)), "false");
    assert_eq!(after(Game::restart), "true");
}
