//! `flyers replay --trace` and `--when`: the lines that ran in a call, and the cycles in which a line ran.

use std::ops::RangeInclusive;
use std::str::FromStr;

use indicatif::ProgressBar;

use super::{Stop, output};
use crate::model::CYCLES_PER_SECOND;
use crate::model::limits;
use crate::model::sources::{Sources, is_script};
use crate::model::text::{did_you_mean, quoted, unknown};
use crate::simulation::{Event, LineSearch, LineWatch, Replay, Rerun, Timeline, Times, TraceMaker, lines_with_code};

/// `--when` plays this many cycles at a time, and then looks through them.
const STRETCH: usize = 20 * CYCLES_PER_SECOND as usize;

/// A flyer's id, and one of its handlers.
#[derive(Clone)]
pub struct CallName(u64, String);

/// A file as it was typed, and a line of it.
#[derive(Clone)]
pub struct LineName(String, u32);

impl FromStr for CallName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.trim().trim_start_matches('#').split_once(['.', ':']).filter(|(_, name)| !name.is_empty());
        (parts.and_then(|(id, handler)| Some(Self(id.parse().ok()?, handler.into()))))
            .ok_or("write it as a flyer's id and a handler, such as 7.tick")
    }
}

impl FromStr for LineName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.trim().trim_end_matches(':').rsplit_once(':');
        (parts.and_then(|(file, line)| Some(Self(file.into(), line.parse().ok()?))))
            .ok_or("write it as a file and a line, such as ship.lua:140")
    }
}

impl CallName {
    /// Answers `--trace` for the cycle that `timeline` stands after, which is at `position` in the recording.
    pub fn trace(&self, timeline: &mut Timeline, position: u64) -> Result<(), Stop> {
        let (Self(id, handler), wrong) = (self, |problem| Stop::WrongCall(format!("--trace: {problem}")));
        let mut run = |maker| Rerun::default().trace(timeline, maker, None).map(Option::unwrap_or_default);
        let (trace, _) = run(TraceMaker::new(*id, Some(handler), limits::PRINTED_STEPS)).map_err(Stop::Failed)?;
        if trace.calls.is_empty() {
            // A flyer that has just left is known only by its last calls.
            let (others, _) = run(TraceMaker::new(*id, None, 1)).map_err(Stop::Failed)?;
            let world = timeline.simulation().world();
            let kind = world.kind_of(*id).or(others.calls.first().map(|call| call.kind.clone()));
            let kind = kind.ok_or_else(|| wrong(format!("there is no flyer #{id} in cycle {position}")))?;
            let handlers = world.handlers_of(&kind);
            if !handlers.contains(handler) {
                return Err(wrong(format!(
                    "{kind} #{id}: {}",
                    unknown("handler", handler, handlers.iter().map(|it| &**it))
                )));
            }
            output::complain(format_args!("{handler} of {kind} #{id} was not called in cycle {position}"));
        }
        let mut steps = trace.steps.iter().filter(|step| !step.is_heading).peekable();
        for (index, call) in trace.calls.iter().enumerate() {
            output::say(format_args!("cycle {position}: {}", call.words));
            while let Some(step) = steps.next_if(|step| step.call == index) {
                let line =
                    format!("{}{}:{}  {}", "  ".repeat(1 + step.depth.min(20)), step.file, step.line, step.outcome());
                output::say(line.trim_end());
            }
        }
        if trace.is_cut {
            output::complain(format_args!("the trace stops here, after {} lines", limits::PRINTED_STEPS));
        }
        Ok(())
    }
}

impl LineName {
    /// Answers `--when` for these `positions` of a recording, which it plays from its start.
    pub fn find(
        &self,
        replay: &mut Replay,
        timeline: &mut Timeline,
        positions: RangeInclusive<u64>,
        bar: &ProgressBar,
    ) -> Result<(), Stop> {
        let (mut file, mut has_run, mut is_start) = (self.check(timeline.simulation().sources()), false, true);
        loop {
            // A stretch ends before a rewind, so that the cycles which that undoes are looked through too.
            let cycles = replay.events_ahead().filter(|event| matches!(event, Event::Cycle(_))).take(STRETCH).count();
            let mut first = is_start.then_some(0);
            for _ in 0..cycles.max(1) {
                if replay.position(timeline) < *positions.end() && replay.step(timeline) {
                    first.get_or_insert(timeline.simulation().frame());
                }
            }
            let Some(first) = first else { break };
            timeline.listeners.report.take_printed();
            // The file may have been saved in the course of the game.
            file = self.check(timeline.simulation().sources()).or(file);
            let frames =
                first + positions.start().saturating_sub(replay.position_of(first))..=timeline.simulation().frame();
            if let Some(file) = file.as_ref().ok().filter(|_| !frames.is_empty()) {
                let (watch, ahead) = (LineWatch::new(file, self.1, None), Box::new(std::iter::empty()));
                let mut search = LineSearch::new(timeline, watch, Times::All, frames, ahead);
                search.run(timeline, None).map_err(Stop::Failed)?;
                let found = search.found.iter().map(|(frame, sighting)| (replay.position_of(*frame), sighting));
                for (position, sighting) in found.filter(|(position, _)| positions.contains(position)) {
                    bar.suspend(|| output::say(format_args!("cycle {position}: {}", sighting.words)));
                    has_run = true;
                }
            }
            bar.set_position(replay.position(timeline));
            is_start = false;
        }
        bar.finish_and_clear();
        let file = file.map_err(|problem| Stop::WrongCall(format!("--when: {problem}")))?;
        if !has_run {
            let (first, last) = positions.into_inner();
            output::complain(format_args!("{file}:{} did not run from cycle {first} to {last}", self.1));
        }
        Ok(())
    }

    /// What messages call its file, or why it is no line with code.
    fn check(&self, sources: &Sources) -> Result<String, String> {
        let Self(name, line) = self;
        let Some(file) = sources.script_called(name) else {
            let paths: Vec<String> = sources.files().map(|file| file.path).filter(|path| is_script(path)).collect();
            let hint = did_you_mean(name, paths.iter().map(String::as_str)).unwrap_or_default();
            return Err(format!("the recording has no script {}{hint}", quoted(name)));
        };
        let (label, lines) = (sources.label(&file), lines_with_code(sources, &file));
        match lines.iter().min_by_key(|other| other.abs_diff(*line)) {
            Some(nearest) if nearest == line => Ok(label),
            Some(nearest) => Err(format!("{label}:{line} has no code; the nearest line that has is {nearest}")),
            None => Err(format!("{label}:{line} has no code")),
        }
    }
}
