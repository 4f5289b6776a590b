//! The host's speed and memory, as ratios in one run: `cargo bench --bench host`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use flyers::{Game, Options};
use mlua::{Function, Lua, Table};
use tempfile::TempDir;

const ROUNDS: usize = 9;
const MINUTE: usize = 3600;

/// Milliseconds for each of `times` calls of `work`.
fn time(times: usize, mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..times).for_each(|_| work());
    start.elapsed().as_secs_f64() * 1000.0 / times as f64
}

fn percentile(samples: &mut [f64], rank: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * rank / 100]
}

fn start(game: &str, coin: &str, mods: &[&Path]) -> Game {
    let mut options = Options::default();
    (options.coin, options.seed) = (Some(coin.into()), 1);
    options.mods = mods.iter().map(|folder| folder.to_path_buf()).collect();
    let mut game = Game::start(game, &options).unwrap();
    assert_eq!(game.take_errors(), [""; 0]);
    game
}

/// Lua that makes the hand-written game.
fn by_hand(count: usize) -> String {
    format!("dofile('tests/bench/by_hand.lua')(dofile('tests/bench/motes/lib/scatter.lua')({count}))")
}

/// Milliseconds a cycle for LuaJIT testing all pairs, if it is installed.
fn luajit() -> Option<f64> {
    let code = format!(
        "local g = {} g.all_pairs() local t = os.clock() for _ = 1, 4 do g.all_pairs() end print((os.clock() - t) * 250)",
        by_hand(5000)
    );
    String::from_utf8(Command::new("luajit").args(["-e", &code]).output().ok()?.stdout).ok()?.trim().parse().ok()
}

fn motes() {
    let lua = Lua::new();
    let plain: Table = lua.load(by_hand(5000)).eval().unwrap();
    let grid: Function = plain.get("grid").unwrap();
    let mut games = ["1000", "5000", "10000"].map(|count| start("tests/bench/motes", count, &[]));
    let mut samples: [Vec<f64>; 5] = Default::default();
    for _ in 0..ROUNDS {
        for ((game, cycles), samples) in games.iter_mut().zip([300, 60, 30]).zip(&mut samples) {
            samples.push(time(cycles, || game.step(&[])));
        }
        samples[3].push(time(60, || grid.call(()).unwrap()));
        samples[4].push(luajit().unwrap_or(f64::NAN));
    }
    let state: serde_json::Value = serde_json::from_str(&games[1].state()).unwrap();
    let ours: u64 = state["flyers"].as_array().unwrap().iter().map(|mote| mote["touches"].as_u64().unwrap()).sum();
    assert_eq!(ours, plain.get::<Function>("touches").unwrap().call::<u64>(()).unwrap(), "both must do the same work");
    let [few, some, many, grid, pairs] = samples.map(|mut samples| percentile(&mut samples, 50));
    println!("5,000 motes: {some:.2} ms a cycle");
    println!("  {:.1}x as fast as LuaJIT testing all pairs ({pairs:.1} ms; NaN without luajit)", pairs / some);
    println!("  {:.1}x as fast as a grid in plain Lua 5.4 ({grid:.2} ms)", grid / some);
    let [little, much] = ["1000", "10000"].map(lua_memory);
    println!(
        "10,000 motes against 1,000: {:.1}x the time, {:.1}x the Lua memory ({much} MB, {little} MB)",
        many / few,
        much / little
    );
}

fn lua_memory(count: &str) -> f64 {
    let args = ["run", "tests/bench/motes", "--coin", count, "--frames", "100", "--profile"];
    let printed =
        String::from_utf8(Command::new(env!("CARGO_BIN_EXE_flyers")).args(args).output().unwrap().stdout).unwrap();
    printed.split(" MB of Lua").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

fn swarm() {
    let mut game = start("swarm", "play", &[]);
    let mut cycles: Vec<f64> = (0..MINUTE / 2).map(|_| time(1, || game.step(&["fire", "thrust"]))).collect();
    let (median, slow) = (percentile(&mut cycles, 50), percentile(&mut cycles, 99));
    println!("swarm: median cycle {median:.2} ms, 99th percentile {slow:.2} ms, {:.2}x", slow / median);
}

/// Asteroids, with its test bot at the keys.
struct Piloted {
    game: Game,
    folder: TempDir,
}

impl Piloted {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("lib")).unwrap();
        fs::copy("scripts/asteroids/tests/support/bot.lua", folder.path().join("lib/bot.lua")).unwrap();
        fs::copy("tests/bench/pilot/pilot.lua", folder.path().join("pilot.lua")).unwrap();
        Self { game: start("asteroids", "quarter", &[folder.path()]), folder }
    }

    /// Plays, and returns what was pressed.
    fn play(&mut self, cycles: usize) -> Vec<Vec<String>> {
        let mut cycle = || {
            let actions = self.game.take_printed();
            press(&mut self.game, &actions);
            actions
        };
        (0..cycles).map(|_| cycle()).collect()
    }
}

fn press(game: &mut Game, actions: &[String]) {
    game.step(&actions.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(game.take_errors(), [""; 0]);
}

fn rewind() {
    // The bot's own thinking is no part of a player's game, so its keys are played again without it.
    let keys = Piloted::new().play(2 * MINUTE);
    let once = |_| {
        let mut game = start("asteroids", "quarter", &[]);
        keys.iter().for_each(|actions| press(&mut game, actions));
        let taken = time(1, || game.rewind(300));
        assert!(game.state().contains("\"frame\":6900") && !game.state().contains("game_over"));
        taken
    };
    let taken = percentile(&mut (0..5).map(once).collect::<Vec<_>>(), 50);
    println!("rewinding two minutes into Asteroids: {taken:.0} ms, {:.0}x as fast as it was played", 115_000.0 / taken);
}

/// This process's resident memory in MB, on Linux.
fn resident() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

fn memory() {
    let mut piloted = Piloted::new();
    let mut marks = Vec::new();
    for minute in 1..=60 {
        piloted.play(MINUTE);
        marks.extend((minute % 10 == 0).then(|| format!("{:.1}", resident())));
    }
    println!("resident MB at every tenth minute of an hour of bot play: {}", marks.join(" "));
    marks.clear();
    for reload in 1..=1000 {
        let rock = format!("return {{ extends = 'asteroid', version = {reload}, {} }}", "function() end, ".repeat(50));
        fs::write(piloted.folder.path().join("asteroid.lua"), rock).unwrap();
        assert_eq!(piloted.game.reload().len(), 1);
        piloted.play(5);
        marks.extend((reload % 200 == 0).then(|| format!("{:.1}", resident())));
    }
    println!("and at every 200th of 1,000 reloads: {}", marks.join(" "));
}

fn main() {
    // Memory comes first, before larger games have grown the process.
    let parts: [(&str, fn()); 4] = [("memory", memory), ("rewind", rewind), ("motes", motes), ("swarm", swarm)];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    parts
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
        .for_each(|(_, part)| part());
}
