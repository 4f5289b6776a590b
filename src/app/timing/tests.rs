use std::time::{Duration, Instant};

use super::{CYCLE, Pacer, Stopwatch};

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// How many cycles run in ten seconds when the loop wakes `hertz` times a second.
fn cycles_in_ten_seconds(hertz: u32, speed: f64) -> usize {
    let (start, mut pacer) = (Instant::now(), Pacer::default());
    let wakes = (0..=hertz * 10).map(|wake| start + Duration::from_secs(wake.into()) / hertz);
    wakes.map(|now| std::iter::from_fn(|| pacer.take(now, speed).then_some(())).count()).sum()
}

#[test]
fn the_game_runs_at_the_same_speed_however_often_the_loop_wakes() {
    for hertz in [30, 48, 60, 144, 1000] {
        assert_eq!(cycles_in_ten_seconds(hertz, 1.0), 600, "{hertz} Hz");
    }
}

#[test]
fn speed_scales_the_rate() {
    assert_eq!(cycles_in_ten_seconds(60, 0.25), 150);
    assert_eq!(cycles_in_ten_seconds(60, 4.0), 2400);
}

#[test]
fn a_stall_is_followed_by_one_cycle_and_then_a_full_wait() {
    let (start, mut pacer) = (Instant::now(), Pacer::default());
    assert!(pacer.take(start, 1.0));
    let later = start + ms(5000);
    assert!(pacer.take(later, 1.0));
    assert!(!pacer.take(later, 1.0));
    assert_eq!(pacer.next(), Some(later + CYCLE));
}

#[test]
fn a_short_pause_owes_no_cycles() {
    let (start, mut pacer) = (Instant::now(), Pacer::default());
    pacer.take(start, 1.0);
    pacer.rest();
    assert_eq!(pacer.next(), None);
    assert!(pacer.take(start + ms(60), 1.0));
    assert!(!pacer.take(start + ms(60), 1.0));
}

#[test]
fn the_stopwatch_counts_stalls_but_not_pauses() {
    let (start, mut watch) = (Instant::now(), Stopwatch::default());
    watch.set_running(true, start);
    watch.set_running(true, start + ms(40));
    watch.set_running(false, start + ms(5000));
    watch.set_running(false, start + ms(6000));
    assert_eq!(watch.read(start + ms(7000)), 5000);
    watch.set_running(true, start + ms(9000));
    assert_eq!(watch.read(start + ms(9250)), 5250);
}

#[test]
fn fractions_of_a_millisecond_survive_many_pauses() {
    let (start, mut watch) = (Instant::now(), Stopwatch::default());
    for round in 0..1000 {
        watch.set_running(true, start + ms(round * 10));
        watch.set_running(false, start + ms(round * 10) + Duration::from_micros(1700));
    }
    assert_eq!(watch.read(start + ms(99_000)), 1700);
}
