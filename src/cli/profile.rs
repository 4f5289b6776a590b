//! The table that `--profile` prints.

use std::time::Duration;

use super::output::say;
use crate::script::vm::Lua;
use crate::simulation::Timeline;

const MOST_HANDLERS: usize = 20;

/// Prints the simulation's profile, with the spread of the `cycles`' own times.
pub fn print(timeline: &mut Timeline, mut cycles: Vec<Duration>) {
    let megabytes = |bytes: usize| bytes as f64 / f64::from(1 << 20);
    let profile = timeline.profile().take().unwrap_or_default();
    let (snapshots, simulation) = (timeline.snapshots().cost(), timeline.simulation());
    cycles.sort_unstable();
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    let percentile =
        |rank: usize| cycles.get(cycles.len().saturating_sub(1) * rank / 100).copied().map_or(0.0, milliseconds);
    let whole: Duration = profile.steps.iter().map(|(_, time)| *time).sum();
    let columns = |time: Duration| {
        let share = 100.0 * time.as_secs_f64() / whole.as_secs_f64().max(f64::MIN_POSITIVE);
        format!("{:>10.3} {share:>5.1}%", milliseconds(time) / profile.cycles.max(1) as f64)
    };
    say(format_args!(
        "{} cycles: median {:.3} ms, 99th percentile {:.3} ms, longest {:.3} ms",
        profile.cycles,
        percentile(50),
        percentile(99),
        percentile(100)
    ));
    let memory = megabytes(simulation.world().enter(Lua::memory));
    let flyers = simulation.survey().len();
    say(format_args!("at the end: {flyers} flyers, {memory:.1} MB of Lua memory"));
    say(format_args!(
        "snapshots add {:.1}% to the cycles' time, the longest took {:.1} ms, and they hold {:.1} MB",
        100.0 * snapshots.copying / snapshots.playing.max(f64::MIN_POSITIVE),
        snapshots.longest * 1000.0,
        megabytes(snapshots.bytes)
    ));
    say(format_args!("\n{:<44} {:>10} {:>6}", "step", "ms a cycle", "share"));
    for (step, time) in &profile.steps {
        say(format_args!("{step:<44} {}", columns(*time)));
    }
    say(format_args!("\n{:<44} {:>10} {:>6} {:>14}", "kind and handler", "ms a cycle", "share", "calls a cycle"));
    for row in profile.handlers.iter().take(MOST_HANDLERS) {
        let calls = row.calls as f64 / profile.cycles.max(1) as f64;
        say(format_args!("{:<44} {} {calls:>14.1}", format!("{}:{}", row.kind, row.handler), columns(row.time)));
    }
}
