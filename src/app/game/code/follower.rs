//! Keeps the trace of one flyer up to date with the playhead, and the text that it ran.

use std::rc::Rc;
use std::time::Instant;

use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::playhead::{Moved, Playhead, SLICE};
use crate::model::limits;
use crate::model::sources::{Content, Sources};
use crate::model::text::decode;
use crate::simulation::{Rerun, Trace, TraceMaker};

/// While the game runs, it rests for this many times as long as each trace took.
const REST: u32 = 3;

/// What ran for a flyer in the cycle that is shown.
#[derive(Default)]
pub struct Follower {
    /// The flyer's id.
    flyer: Option<u64>,
    trace: Trace,
    /// Its kind, the position that the trace is of, and the files that ran there.
    kind: Option<Rc<str>>,
    position: u64,
    sources: Option<Sources>,
    is_fresh: bool,
    rests_until: Option<Instant>,
    rerun: Rerun,
    /// The file that was last read, its lines, and whether it has been saved since it ran.
    content: Option<Content>,
    lines: Vec<String>,
    is_outdated: bool,
}

impl Follower {
    /// Follows the flyer with this id from now on, or none.
    pub fn choose(&mut self, flyer: Option<u64>) {
        *self = Self { flyer, ..Self::default() };
    }

    /// The id of the flyer that it follows.
    pub fn flyer(&self) -> Option<u64> {
        self.flyer
    }

    /// The latest trace.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The steps of that at one line.
    pub fn steps_at(&self, file: &str, line: u32) -> impl DoubleEndedIterator<Item = usize> {
        let steps = self.trace.steps.iter().enumerate();
        steps.filter(move |(_, step)| step.line == line && *step.file == *file).map(|(index, _)| index)
    }

    /// Notes what has `moved`.
    pub fn follow(&mut self, moved: &Moved) {
        self.is_fresh &= !(moved.jumped || moved.changed || moved.stepped);
        if moved.jumped || moved.changed {
            (self.rerun, self.rests_until) = Default::default();
        }
    }

    /// When it next has work to do.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        (!self.is_fresh).then(|| self.rests_until.unwrap_or(now))
    }

    /// Works on the trace for one slice, and says whether there is a new one.
    pub fn work(&mut self, playhead: &mut Playhead, context: &mut Context) -> bool {
        if self.due(context.now).is_none_or(|due| due > context.now) {
            return false;
        }
        let (start, world) = (Instant::now(), playhead.simulation().world());
        let kind = self.flyer.and_then(|id| world.kind_of(id));
        let traced = self.flyer.map(|id| {
            let maker = TraceMaker::new(id, None, limits::SHOWN_STEPS);
            self.rerun.trace(playhead.timeline_in_place(), maker, Some(start + SLICE))
        });
        self.rests_until = playhead.is_running().then(|| context.now + start.elapsed() * REST);
        (self.trace, self.sources) = match traced {
            Some(Ok(None)) => return false,
            Some(Ok(Some((trace, sources)))) => (trace, Some(sources)),
            Some(Err(problem)) => {
                context.notices.replace("code", &problem, Tone::Caution);
                Default::default()
            }
            None => Default::default(),
        };
        self.kind = kind.or(self.trace.calls.last().map(|call| call.kind.clone())).or(self.kind.take());
        (self.position, self.is_fresh) = (playhead.position(), true);
        true
    }

    /// The file and the line to show first: the first that ran, or else the top of the kind's file.
    pub fn opening(&self, playhead: &Playhead) -> (String, u32) {
        let own = || self.kind.as_ref().and_then(|kind| playhead.simulation().world().file_of(kind));
        let first = self.trace.steps.first().map(|step| (step.file.to_string(), step.line));
        first.unwrap_or_else(|| (own().unwrap_or_default(), 1))
    }

    /// Reads the script that messages call `file`, as it was when it ran.
    pub fn read(&mut self, file: &str, playhead: &Playhead) {
        let content_in = |sources: &Sources| sources.get(&sources.script_called(file)?).cloned();
        let now = content_in(playhead.simulation().saved_sources());
        let content = self.sources.as_ref().and_then(content_in).or(now.clone());
        self.is_outdated = content != now;
        if content != self.content {
            let text = content.as_ref().and_then(|content| content.as_deref().ok()).map(decode).unwrap_or_default();
            (self.content, self.lines) = (content, text.lines().map(|line| line.replace('\t', "  ")).collect());
        }
    }

    /// The lines that it has read.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Whose lines are lit, and when.
    pub fn state(&self) -> String {
        let (Some(id), Some(kind)) = (self.flyer, &self.kind) else { return String::new() };
        let remark = match &self.trace {
            _ if self.is_outdated => ", before your save",
            trace if trace.is_cut => ", its first lines only",
            trace if trace.steps.is_empty() => ": no line ran",
            _ => "",
        };
        format!("{kind} #{id} in cycle {}{remark}", self.position)
    }
}
