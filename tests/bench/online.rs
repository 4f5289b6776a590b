//! Play over a simulated network: `cargo bench --bench online`, with the names of any parts after `--`.

use std::time::Instant;

use flyers::simulated::{Conditions, SimulatedPlay};

const MINUTE: u64 = 3600;
const FAR: Conditions = Conditions { round_trip: 150, jitter: 30, seed: 1 };
const FLYING: [&str; 4] = ["left", "right", "thrust", "fire"];

fn percentile(samples: &mut [f64], rank: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * rank / 100]
}

/// A game that so many `guests` have joined, with nothing counted yet.
fn joined(game: &str, coin: &str, guests: usize, conditions: Conditions) -> SimulatedPlay {
    let mut play = SimulatedPlay::start(game, &[], coin, conditions).unwrap();
    (0..guests).for_each(|_| play.add_guest());
    settle(&mut play);
    play
}

/// Waits until each guest has joined and found its delay, and drops what was counted meanwhile.
fn settle(play: &mut SimulatedPlay) {
    (0..180).for_each(|_| play.tick());
    assert!(play.have_all_joined());
    play.take_counts();
}

fn press_for(play: &mut SimulatedPlay, ticks: u64, actions: &[&str]) {
    for _ in 0..ticks {
        play.press_at_random(actions);
        play.tick();
    }
    assert_eq!(play.take_errors(), [""; 0]);
}

/// This process's memory in MB, on Linux.
fn memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? / 1024)
}

fn hour() {
    let mut play = joined("asteroids", "co_op", 3, FAR);
    // Predicting is most of the work, and changes nothing that is confirmed. One guest does it, for ten minutes.
    (1..3).for_each(|index| play.limit_prediction(index, 0));
    settle(&mut play);
    for minutes in (10..=60).step_by(10) {
        // Ships that fly at random last for about a minute.
        for _ in 0..10 {
            play.restart();
            press_for(&mut play, MINUTE, &FLYING);
        }
        let counts = play.take_counts();
        let most = |count: fn(&flyers::simulated::Counts) -> u64| counts.iter().map(count).max().unwrap();
        println!(
            "four players, minute {minutes}: {} differences, {} joins, longest stall {} cycles, {:.1} KB/s down and \
            {:.1} up, {} MB for all four",
            most(|it| it.differences),
            most(|it| it.joins),
            most(|it| it.longest_stall),
            most(|it| it.traffic[0]) as f64 / 600_000.0,
            most(|it| it.traffic[1]) as f64 / 600_000.0,
            memory().unwrap_or_default(),
        );
        play.limit_prediction(0, 0);
        settle(&mut play);
    }
}

fn rollback() {
    let games: [(_, _, &[&str]); 3] = [
        ("asteroids", "co_op", &FLYING),
        ("invaders", "play", &["left", "right", "fire"]),
        ("caverns", "descend", &["left", "right", "up", "down", "fire"]),
    ];
    for (game, coin, actions) in games {
        let mut play = joined(game, coin, 1, Conditions { round_trip: 120, ..FAR });
        press_for(&mut play, MINUTE / 2, actions);
        let ticks = play.take_counts().remove(0).ticks;
        let mut times: Vec<f64> = ticks.iter().filter(|(cycles, _)| *cycles == 8).map(|(_, time)| *time).collect();
        let (median, high) = (percentile(&mut times, 50), percentile(&mut times, 95));
        println!(
            "{game}: a tick that predicts 8 cycles takes {median:.1} ms, and 95% take {high:.1} ({} ticks)",
            times.len()
        );
    }
}

fn join() {
    // The ship cannot be harmed, so one coin lasts, and all of it has to be played again.
    let mut play = SimulatedPlay::start("asteroids", &["tests/bench/endless".into()], "quarter", FAR).unwrap();
    press_for(&mut play, 10 * MINUTE, &FLYING);
    play.add_guest();
    let (start, mut ticks) = (Instant::now(), 0);
    while !play.have_all_joined() {
        play.tick();
        ticks += 1;
    }
    let (working, waiting) = (start.elapsed().as_secs_f64(), f64::from(ticks) / 60.0);
    let size = play.recorded_bytes() / 1000;
    println!("joining at minute 10: {working:.2} s of work and {waiting:.2} s of round trips, for {size} KB");
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in [("rollback", rollback as fn()), ("join", join), ("hour", hour)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part();
        }
    }
}
