//! The host's speed and memory, as ratios in one run: `cargo bench --bench host`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use flyers::{Game, Options};
use tempfile::TempDir;

/// Rounds are short and each ratio is taken inside one, so that a busy spell slows both of its sides.
const ROUNDS: usize = 41;
const MINUTE: usize = 3600;
const SONGS: [&str; 4] = [
    "assets/home.toml",
    "scripts/asteroids/sounds/deluxe.toml",
    "scripts/caverns/sounds/caverns.toml",
    "scripts/swarm/sounds/swarm.toml",
];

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

/// Runs the hand-written game in `lua` for `cycles`. Returns the milliseconds a cycle and the touches, if it is installed.
fn by_hand(lua: &str, method: &str, cycles: usize) -> Option<(f64, u64)> {
    let code = format!(
        "local game = dofile('tests/bench/by_hand.lua')(dofile('tests/bench/motes/lib/scatter.lua')(5000))
        game.{method}() local start = os.clock() for _ = 1, {cycles} do game.{method}() end
        print((os.clock() - start) * 1000 / {cycles}, game.touches())"
    );
    let printed = String::from_utf8(Command::new(lua).args(["-e", &code]).output().ok()?.stdout).ok()?;
    let (time, touches) = printed.trim().split_once('\t')?;
    Some((time.parse().ok()?, touches.parse().ok()?))
}

fn median(samples: &[f64]) -> f64 {
    percentile(&mut samples.to_vec(), 50)
}

/// The median of the ratios of samples that were taken together.
fn ratio(above: &[f64], below: &[f64]) -> f64 {
    median(&above.iter().zip(below).map(|(above, below)| above / below).collect::<Vec<_>>())
}

fn motes() {
    let drifting = [Path::new("tests/bench/drifting")];
    let mut games = [("1000", &[][..], 100), ("5000", &[], 20), ("10000", &[], 10), ("5000", &drifting, 20)]
        .map(|(count, mods, cycles)| (start("tests/bench/motes", count, mods), cycles));
    let rivals = [("lua5.4", "grid", 10), ("luajit", "grid", 60), ("luajit", "all_pairs", 1)];
    let mut samples: [Vec<f64>; 7] = Default::default();
    for _ in 0..ROUNDS {
        let ours = games.iter_mut().map(|(game, cycles)| time(*cycles, || game.step(&[])));
        let theirs =
            rivals.iter().map(|(lua, method, cycles)| by_hand(lua, method, *cycles).map_or(f64::NAN, |it| it.0));
        samples.iter_mut().zip(ours.chain(theirs)).for_each(|(samples, time)| samples.push(time));
    }
    for (game, cycles) in [&games[1], &games[3]] {
        let state: serde_json::Value = serde_json::from_str(&game.state()).unwrap();
        let ours: u64 = state["flyers"].as_array().unwrap().iter().map(|mote| mote["touches"].as_u64().unwrap()).sum();
        let theirs = by_hand("luajit", "grid", ROUNDS * cycles - 1);
        assert!(theirs.is_none_or(|(_, touches)| touches == ours), "both must do the same work");
    }
    let [few, some, many, drifting, grid, jit_grid, jit_pairs] = &samples;
    println!("5,000 motes: {:.2} ms a cycle; a rival that is not installed is NaN", median(some));
    println!("  {:.1}x as fast as LuaJIT on all pairs ({:.1} ms)", ratio(jit_pairs, some), median(jit_pairs));
    println!("  {:.1}x as fast as a grid in Lua 5.4 ({:.2} ms)", ratio(grid, some), median(grid));
    println!("with move = space.drift: {:.2} ms a cycle", median(drifting));
    println!("  {:.2}x as fast as a grid in LuaJIT ({:.2} ms)", ratio(jit_grid, drifting), median(jit_grid));
    let [little, much] = ["1000", "10000"].map(lua_memory);
    println!(
        "10,000 against 1,000: {:.1}x the time, {:.1}x the Lua memory ({much} MB)",
        ratio(many, few),
        much / little
    );
}

fn lua_memory(count: &str) -> f64 {
    let line = profile_line(&format!("tests/bench/motes --coin {count} --frames 100"), "MB of Lua");
    line.split(" MB of Lua").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

fn swarm() {
    for coin in ["play", "horde"] {
        let run = |_| {
            let mut game = start("swarm", coin, &[]);
            (0..MINUTE / 2).map(|_| time(1, || game.step(&["fire", "thrust"]))).collect::<Vec<f64>>()
        };
        let mut runs: Vec<_> = (0..3).map(run).collect();
        // Every run does the same work in the same cycle, so the least of them leaves out what else the machine did.
        let mut best: Vec<f64> =
            (0..MINUTE / 2).map(|cycle| runs.iter().map(|run| run[cycle]).fold(f64::MAX, f64::min)).collect();
        let singly: Vec<String> = runs.iter_mut().map(|run| format!("{:.1}", percentile(run, 99))).collect();
        let (median, worst) = (percentile(&mut best, 50), percentile(&mut best, 99));
        println!("swarm's {coin}: median cycle {median:.2} ms, 99th percentile {worst:.1} ms");
        println!("  99th percentile of each of the three runs alone, which has every snapshot: {}", singly.join(", "));
    }
    for _ in 0..3 {
        let args = format!("swarm --coin horde --mod {ENDLESS} --frames {}", MINUTE / 2);
        println!("the horde: {}", profile_line(&args, "snapshots"));
    }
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

    fn play(&mut self, cycles: usize) {
        for _ in 0..cycles {
            let actions = self.game.take_printed();
            self.game.step(&actions.iter().map(String::as_str).collect::<Vec<_>>());
            assert_eq!(self.game.take_errors(), [""; 0]);
        }
    }
}

/// Each game with a coin, the keys to hold by turns, and the minutes to play. A minute of Swarm takes ten seconds.
const LONG_GAMES: [(&str, &str, [&str; 3], [usize; 2]); 3] = [
    ("asteroids", "quarter", ["fire", "left", "thrust"], [30, 60]),
    ("caverns", "descend", ["fire", "left", "up"], [30, 60]),
    ("swarm", "play", ["left", "right", "thrust"], [3, 3]),
];
const ENDLESS: &str = "tests/bench/endless";

fn rewind() {
    for (name, coin, keys, [minutes, _]) in LONG_GAMES {
        let (mut game, mut cycles) = (start(name, coin, &[Path::new(ENDLESS)]), 0);
        for minutes in [1, minutes] {
            let end = minutes * MINUTE + 300;
            (cycles..end).for_each(|cycle| game.step(&[keys[cycle / 25 % 3]]));
            cycles = end;
            let (mut seeks, mut steps) = (Vec::new(), Vec::new());
            // Each seek goes further back than the last one and its steps did, into snapshots that play has left.
            for back in [300, 777, 1234, 2222, 3400] {
                seeks.push(time(1, || game.rewind(back)));
                steps.extend((0..200).map(|_| time(1, || game.rewind(1))));
                assert!(game.state().starts_with(&format!("{{\"frame\":{},", end as u64 - back - 200)));
                (0..back + 200).for_each(|_| game.step(&[]));
            }
            println!(
                "{name} at minute {minutes}: a seek {:.0} ms, at most {:.0}; a step back {:.1} ms, 99th percentile {:.0}, at most {:.0}",
                percentile(&mut seeks, 50),
                percentile(&mut seeks, 100),
                percentile(&mut steps, 50),
                percentile(&mut steps, 99),
                percentile(&mut steps, 100)
            );
        }
    }
}

/// The line of `run --profile` that has `text`, for these arguments.
fn profile_line(args: &str, text: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_flyers")).args(["run", "--profile"]).args(args.split(' ')).output();
    String::from_utf8(output.unwrap().stdout).unwrap().lines().find(|line| line.contains(text)).unwrap().to_owned()
}

fn snapshots() {
    for (name, coin, [_, second, third], [_, minutes]) in LONG_GAMES {
        let frames = minutes * MINUTE;
        let args = format!(
            "{name} --coin {coin} --mod {ENDLESS} --frames {frames} --press {second}@1-{frames} --press {third}@1-{frames}"
        );
        println!("{name} after {minutes} minutes: {}", profile_line(&args, "snapshots"));
    }
}

/// A cycle with this many kinds of one flyer each, which all meet whatever they touch.
fn kinds() {
    let cycle_time = |count: usize| {
        let folder = TempDir::new().unwrap();
        let kind = "return { resident = true, radius = 4, within = { ['*'] = 0 }, interact_with = function() end,
            init = function(self) self.position = vec(math.random(1024), math.random(768)) end }";
        (0..count).for_each(|number| fs::write(folder.path().join(format!("kind{number}.lua")), kind).unwrap());
        fs::write(folder.path().join("game.lua"), "return { coins = { go = function() end } }").unwrap();
        let mut game = start(folder.path().to_str().unwrap(), "go", &[]);
        median(&(0..ROUNDS).map(|_| time(10, || game.step(&[]))).collect::<Vec<_>>())
    };
    let [few, many] = [250, 1000].map(cycle_time);
    println!("1,000 kinds against 250: {:.1}x the time ({many:.2} ms a cycle)", many / few);
}

/// What each built-in song adds to `flyers run --wav` at its full intensity, and what it takes to load.
fn songs() {
    const COPIES: usize = 200;
    let run = |song: &str, copies: usize, cycles: usize| {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("sounds")).unwrap();
        for copy in 0..copies {
            fs::copy(song, folder.path().join(format!("sounds/{copy}.toml"))).unwrap();
        }
        let coin = if copies > 0 { "sound.music '0'" } else { "" };
        fs::write(folder.path().join("game.lua"), format!("return {{ coins = {{ go = function() {coin} end }} }}"))
            .unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_flyers"));
        command.current_dir(&folder).args(["run", ".", "--wav", "out.wav", "--frames", &cycles.to_string()]);
        // The quickest run leaves out what else the machine did.
        (0..7).map(|_| time(1, || assert!(command.output().unwrap().status.success()))).fold(f64::MAX, f64::min)
    };
    for song in SONGS {
        let playing = run(song, 1, MINUTE) - run(song, 0, MINUTE);
        let loading = (run(song, COPIES, 1) - run(song, 0, 1)) / COPIES as f64;
        println!("{song}: {:.2}% of a core, and {loading:.2} ms to load", playing / 60_000.0 * 100.0);
    }
}

/// What a trace and a search for a line add to playing a recorded minute of Asteroids.
fn looking() {
    let folder = TempDir::new().unwrap();
    let mut options = Options::default();
    (options.coin, options.mods) = (Some("quarter".into()), vec![ENDLESS.into()]);
    options.record = Some(folder.path().join("minute.flyrec"));
    let mut game = Game::start("asteroids", &options).unwrap();
    (0..MINUTE).for_each(|cycle| game.step(&[["fire", "left", "thrust"][cycle / 25 % 3]]));
    let state: serde_json::Value = serde_json::from_str(&game.state()).unwrap();
    let ship = &state["flyers"].as_array().unwrap().iter().find(|flyer| flyer["kind"] == "ship").unwrap()["id"];
    drop(game);
    let replay = |args: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flyers"));
        command.current_dir(&folder).args(["replay", "minute.flyrec"]).args(args.split(' '));
        // The quickest run leaves out what else the machine did.
        (0..9).map(|_| time(1, || assert!(command.output().unwrap().status.success()))).fold(f64::MAX, f64::min)
    };
    let source = fs::read_to_string("scripts/asteroids/ship.lua").unwrap();
    let line = source.lines().position(|line| line.contains("self:fire(")).unwrap() + 1;
    let playing = replay("--verify");
    let [trace, search] =
        [format!("--trace {ship}.draw"), format!("--when asteroids/ship.lua:{line}")].map(|it| replay(&it) - playing);
    println!(
        "a minute of Asteroids plays in {playing:.0} ms; a trace adds {trace:.0} ms, and a search of it all {search:.0} ms"
    );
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
        piloted.play(300);
        marks.extend((reload % 200 == 0).then(|| format!("{:.1}", resident())));
    }
    println!("and at every 200th of 1,000 reloads, five seconds apart: {}", marks.join(" "));
}

fn boxes() {
    for (coin, among) in [("plain", "on a text map"), ("lifts", "with four moving platforms too")] {
        let mut game = start("tests/bench/boxes", coin, &[]);
        let mut cycles: Vec<f64> = (0..MINUTE).map(|_| time(1, || game.step(&[]))).collect();
        let (median, worst) = (percentile(&mut cycles, 50), percentile(&mut cycles, 90));
        println!("500 boxes {among}: median cycle {median:.2} ms, 90th percentile {worst:.2} ms");
    }
}

fn main() {
    // Memory comes first, before larger games have grown the process.
    let parts: [(&str, fn()); 9] = [
        ("memory", memory),
        ("rewind", rewind),
        ("snapshots", snapshots),
        ("motes", motes),
        ("kinds", kinds),
        ("swarm", swarm),
        ("songs", songs),
        ("boxes", boxes),
        ("looking", looking),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    parts
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
        .for_each(|(_, part)| part());
}
