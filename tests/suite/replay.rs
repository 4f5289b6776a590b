//! Recordings, replays and rewinds.

use std::fs;

use flyers::{Game, Options};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::{Live, Scratch, has, kind, project};

const ACTIONS: [&str; 6] = ["left", "right", "thrust", "fire", "hyperspace", "start"];
/// The mark and the version.
const HEADER: usize = 16;

/// A bot that changes its mind a few times a second.
fn flail(game: &mut Game, dice: &mut Pcg64, cycles: u64) {
    let mut held = Vec::new();
    for _ in 0..cycles {
        if dice.random_ratio(1, 6) {
            held = ACTIONS
                .into_iter()
                .filter(|action| dice.random_bool(if *action == "hyperspace" { 0.03 } else { 0.4 }))
                .collect();
        }
        game.step(&held);
    }
}

fn record(scratch: &Scratch, game: &str, seed: u64, mods: &[&str]) -> Game {
    let mut options = Options::default();
    (options.seed, options.record) = (seed, Some(scratch.path("r")));
    options.mods = mods.iter().map(|name| scratch.path(name)).collect();
    Game::start(game, &options).unwrap()
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn games_with_mods_coins_errors_reloads_and_rewinds_verify_in_another_process_without_the_mods() {
    for seed in 0..8 {
        let scratch = Scratch::empty();
        for name in ["shield", "boss", "black_hole"] {
            scratch.flyers(&format!("export mods/{name} {name}")).ok();
        }
        let wobbler = |code: &str| {
            scratch.write("own/wobbler.lua", kind(&format!("K.resident = true function K:tick() {code} end")))
        };
        wobbler("self.n = math.random()");
        let (mut game, mut dice) =
            (record(&scratch, "asteroids", seed, &["shield", "boss", "black_hole", "own"]), Pcg64::seed_from_u64(seed));
        for stage in 0..8 {
            let cycles = dice.random_range(100..300);
            flail(&mut game, &mut dice, cycles);
            match stage {
                0 => wobbler("if math.random(9) == 1 then error('wobble') end"),
                1 => wobbler("not Lua"),
                2 | 6 => game.rewind(dice.random_range(1..400)),
                3 => wobbler("while true do self.n = math.random() end"),
                4 => game.restart(),
                5 => wobbler("for key in pairs(self) do self.last = key end store.set('n', math.random())"),
                _ => scratch.delete("own/wobbler.lua"),
            }
            game.reload();
        }
        flail(&mut game, &mut dice, 50);
        let state = game.state();
        drop(game);
        let elsewhere = Scratch::empty();
        elsewhere.write("r", scratch.read("r"));
        let outcome = elsewhere.flyers("replay r --verify --state s.json").fails(0, &["wobble", "instruction budget"]);
        has(&outcome.out, &["verified"]);
        assert_eq!(json(&String::from_utf8(elsewhere.read("s.json")).unwrap()), json(&state));
        assert_eq!(elsewhere.path("").read_dir().unwrap().count(), 2, "a replay writes only what it is asked to");
    }
}

#[test]
fn every_built_in_game_verifies() {
    let scratch = Scratch::empty();
    for (game, frames) in [("caverns", 400), ("clock", 200), ("swarm", 70)] {
        scratch.flyers(&format!("run {game} --frames {frames} --press start@5 --press start@40 --record r")).ok();
        has(&scratch.flyers("replay r --verify").ok(), &[&format!("verified: {frames} cycles")]);
    }
}

#[test]
fn ten_minutes_of_asteroids_take_under_200_kb() {
    let scratch = Scratch::empty();
    flail(&mut record(&scratch, "asteroids", 1, &[]), &mut Pcg64::seed_from_u64(1), 36_000);
    assert!(scratch.read("r").len() < 200_000, "{} bytes", scratch.read("r").len());
}

#[test]
fn rewinding_and_playing_forward_with_unchanged_scripts_reaches_the_same_state() {
    for seed in 0..4 {
        let mut options = Options::default();
        (options.seed, options.coin) = (seed, Some("quarter".into()));
        let mut game = Game::start("asteroids", &options).unwrap();
        flail(&mut game, &mut Pcg64::seed_from_u64(seed), 800);
        let present = game.state();
        game.rewind(300);
        game.rewind(300);
        assert_eq!(json(&game.state())["frame"], 200);
        (0..600).for_each(|_| game.step(&["hyperspace"]));
        assert_eq!(game.state(), present);
    }
}

#[test]
fn after_a_rewind_the_recorded_input_plays_under_the_current_scripts_until_the_player_takes_over() {
    let counter = |step: u32| {
        kind(&format!("function K:tick() self.n = (self.n or 0) + (input.down('fire') and {step} or 0) end"))
    };
    let scratch = Scratch::game("fleets:add('a')", &[("a.lua", &counter(1))]);
    let mut live = scratch.start(&[]);
    let count = |live: &Live| live.flyers()[0]["n"].as_u64().unwrap();
    (0..10).for_each(|_| live.0.step(&["fire"]));
    scratch.write("game/a.lua", counter(100));
    live.0.reload();
    live.0.rewind(4);
    assert_eq!(count(&live), 6, "the past is run as it was");
    live.run(2);
    assert_eq!(count(&live), 206);
    live.0.rewind(1);
    assert_eq!(count(&live), 106, "the new past is the past now");
    live.0.take_over();
    live.run(2);
    assert_eq!(count(&live), 106);
    live.0.rewind(1000);
    assert_eq!(count(&live), 1, "it stops at the coin's first cycle");
}

#[test]
fn the_store_goes_back_with_a_rewind_also_over_a_coin_and_an_unranked_game_adds_no_high_score() {
    let game = "return { start = 'play', coins = { play = function(fleets) fleets:add('miner') end } }";
    let miner = kind(
        "function K:init() self.gold, self.age = store.get('gold') or 0, 0 end
         function K:tick(_, fleets)
           self.age = self.age + 1
           if self.age == 9 then
             store.set('gold', self.gold + 10)
             store.set('high_scores', { { score = self.gold + 10 } })
             fleets:insert_coin('play', { level = 2 })
           end
         end",
    );
    let scratch = Scratch::game("", &[("game.lua", game), ("miner.lua", &miner)]);
    let asked = "store.get('gold'),store.get('high_scores')[1].score@39";
    let ending = |rewind: &str| scratch.flyers(&format!("run game --frames 39 --eval {asked} {rewind}")).ok();
    assert_eq!(
        [ending(""), ending("--rewind 25@28")].map(|text| text.replace(char::is_whitespace, "")),
        ["4040", "4030"]
    );
}

/// The blocks of a recording, unpacked.
fn blocks(recording: &[u8]) -> Vec<Vec<u8>> {
    let (mut blocks, mut rest) = (Vec::new(), &recording[HEADER..]);
    while !rest.is_empty() {
        let end = 12 + u32::from_le_bytes(rest[..4].try_into().unwrap()) as usize;
        blocks.push(miniz_oxide::inflate::decompress_to_vec(&rest[12..end]).unwrap());
        rest = &rest[end..];
    }
    blocks
}

/// A recording of these blocks, whose checksums are right whatever the blocks hold.
fn packed(blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut recording = b"FLYERS REC\r\n\x02\0\0\0".to_vec();
    for block in blocks.iter().map(|block| miniz_oxide::deflate::compress_to_vec(block, 1)) {
        let header = [block.len() as u32, crc32fast::hash(&block)].map(u32::to_le_bytes).concat();
        recording.extend([&header[..], &crc32fast::hash(&header).to_le_bytes(), &block].concat());
    }
    recording
}

/// Two hundred cycles of a game that goes otherwise after cycle 130 if `1111` in its script is changed.
fn small_recording() -> (Scratch, Vec<u8>) {
    let scratch = Scratch::probe("function K:tick() self.n = input.now() > 2170 and 1111 or math.random() end");
    scratch.flyers("run game --frames 200 --press fire@9-70 --record r").ok();
    let recording = scratch.read("r");
    (scratch, recording)
}

#[test]
fn verify_names_the_first_checked_cycle_that_differs() {
    let (scratch, recording) = small_recording();
    scratch.write("r", tampered(&recording, "and 1111 or", 4));
    scratch.flyers("replay r --verify").fails(1, &["cycle 180 is the first checked cycle that differs"]);
}

/// `recording` with one byte of its first block changed: the one at `offset` in `text`.
fn tampered(recording: &[u8], text: &str, offset: usize) -> Vec<u8> {
    let mut blocks = blocks(recording);
    let place = blocks[0].windows(text.len()).position(|bytes| bytes == text.as_bytes()).unwrap();
    blocks[0][place + offset] += 1;
    [&recording[..HEADER], &packed(&blocks)[HEADER..]].concat()
}

#[test]
fn verify_covers_what_any_cycle_drew_cued_and_stored() {
    for act in [
        "screen:text('n' .. 0.25, vec(1, 1))",
        "sound.play('blip', nil, 0.25)",
        "store.set('k', 0.25) store.set('k', 0)",
    ] {
        let scratch = Scratch::probe(&format!("function K:draw(screen) if input.now() == 100 then {act} end end"));
        scratch.flyers("run game --frames 70 --record r").ok();
        has(&scratch.flyers("replay r --verify").ok(), &["verified"]);
        scratch.write("r", tampered(&scratch.read("r"), act, act.find("0.25").unwrap() + 3));
        scratch.flyers("replay r --verify").fails(1, &["cycle 60 is the first"]);
    }
}

#[test]
fn a_recording_of_an_earlier_release_that_differs_says_so() {
    let (scratch, sample) = (Scratch::empty(), project().join("tests/samples/recording-v1-language.flyrec"));
    scratch.write("r", tampered(&fs::read(sample).unwrap(), "step ^ 0.37", 10));
    scratch.flyers("replay r --verify").fails(1, &["diverges", "an earlier release made it"]);
}

#[test]
fn the_mouse_is_recorded_and_a_minute_of_it_takes_under_a_sixtieth_of_2_mb() {
    let scratch = Scratch::probe("function K:tick() self.at = input.pointer() end");
    let size = |points: &str| {
        scratch.flyers(&format!("run game --frames 3600 --record r {points}")).ok();
        scratch.read("r").len()
    };
    let (mut dice, mut at) = (Pcg64::seed_from_u64(1), [500, 400]);
    let wander = |cycle| {
        at = at.map(|part: i32| (part + dice.random_range(-25..=25)).clamp(0, 799));
        format!("--point={},{}@{cycle} ", at[0], at[1])
    };
    let (still, moving) = (size(""), size(&(1..=1500).map(wander).collect::<String>()));
    assert!((moving - still) * 3600 / 1500 + 3600 < 2_000_000 / 60, "{still} bytes, and {moving} with the mouse");
    let state = scratch.flyers("replay r --verify --state -").ok();
    has(&state, &[&format!("\"x\": {}.0", at[0]), "verified"]);
}

#[test]
fn a_recording_that_was_cut_short_plays_as_far_as_it_goes_and_says_so() {
    let (scratch, recording) = small_recording();
    let whole_blocks = packed(&blocks(&recording)[..3]);
    let zeroed = |more: usize| [&packed(&blocks(&recording))[..whole_blocks.len() + more], &[0; 500]].concat();
    for cut in [&recording[..recording.len() - 40], &zeroed(0), &zeroed(5), &zeroed(20)] {
        scratch.write("r", cut);
        has(&scratch.flyers("replay r --verify").fails(0, &["was cut short"]).out, &["verified"]);
    }
    has(&scratch.flyers("replay r --verify").out, &["120 cycles"]);
}

#[test]
fn a_bad_file_gets_a_clear_message() {
    let (scratch, recording) = small_recording();
    let changed = |place: usize, byte: u8| [&recording[..place], &[byte], &recording[place + 1..]].concat();
    let nested = [&[1, 2, 0, 0, 0, 1, 1, b'k'][..], &[5, 1, 0, 0].repeat(500_000)].concat();
    for (bytes, part) in [
        (Vec::new(), "not a Flyers recording"),
        (b"GIF89a and so on and so on".to_vec(), "not a Flyers recording"),
        (changed(12, 3), "version 3, made by a newer Flyers"),
        (changed(HEADER + 3, 0x7f), "damaged: block 1"),
        (changed(500, !recording[500]), "damaged: block 1"),
        (recording[..200].to_vec(), "cut short before its game begins"),
        (packed(&[vec![3; 60 << 20]]), "damaged"),
        (packed(&[nested]), "damaged"),
    ] {
        scratch.write("bad", bytes);
        scratch.flyers("replay bad --verify").fails(1, &["bad: ", part]);
    }
}

#[test]
fn no_mutation_of_a_recording_makes_the_reader_panic() {
    let (scratch, recording) = small_recording();
    let (original, mut dice) = (blocks(&recording), Pcg64::seed_from_u64(7));
    let mut statuses = [0; 2];
    for round in 0..250 {
        let mut mutate = |bytes: &mut Vec<u8>| {
            // Most of the first block is text; its structure is at the end.
            let place =
                bytes.len() - 1 - dice.random_range(0..bytes.len().min(if round % 2 == 0 { 300 } else { usize::MAX }));
            match dice.random_range(0..4) {
                0 => bytes[place] = dice.random(),
                1 => drop(bytes.remove(place)),
                2 => drop(bytes.splice(place..place, [0xff; 5])),
                _ => bytes[place] = dice.random_range(0..8),
            }
        };
        let mut blocks = original.clone();
        mutate(&mut blocks[round % original.len()]);
        let mut bytes = packed(&blocks);
        if round % 7 == 0 {
            mutate(&mut bytes);
        }
        scratch.write("bad", bytes);
        statuses[scratch.flyers("replay bad --verify").status as usize] += 1;
    }
    assert!(statuses.iter().all(|count| *count > 10), "some should play and some be refused: {statuses:?}");
}

#[test]
fn gif_exports_a_stretch() {
    let scratch = Scratch::empty();
    scratch.flyers("run asteroids --frames 200 --record r").ok();
    scratch.flyers("replay r --gif out.gif --from 141 --to 170 --width 200").ok();
    let mut gif = gif::Decoder::new(fs::File::open(scratch.path("out.gif")).unwrap()).unwrap();
    let size = (gif.width(), gif.height());
    let centiseconds: u16 = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay)).sum();
    assert_eq!((size, centiseconds), ((200, 150), 50));
    scratch.flyers("replay r --gif out.gif --from 300").fails(2, &["has 200 cycles"]);
    scratch.flyers("replay r --gif r").fails(2, &["would overwrite it"]);
}

#[test]
fn a_rewind_keeps_the_last_good_version_of_a_file_that_is_broken_now() {
    let scratch = Scratch::probe("function K:tick() self.version = 1 end");
    let mut live = scratch.start(&[]);
    for text in ["function K:tick() self.version = 2 end", "not Lua"] {
        live.run_on(5);
        scratch.write("game/probe.lua", kind(text));
        live.0.reload();
    }
    live.0.rewind(8);
    live.run(1);
    assert_eq!(live.flyers()[0]["version"], 2);
}
