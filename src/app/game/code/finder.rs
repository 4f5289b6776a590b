//! Takes the game to the last or the next cycle in which a line ran.

use std::rc::Rc;
use std::time::Instant;

use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::playhead::{Playhead, SLICE};
use crate::simulation::{LineSearch, LineWatch, Sighting, Times, lines_with_code};

/// A search under way. The game stands still until it ends.
pub struct Finder {
    search: LineSearch,
    /// What to say if it finds nothing.
    failure: String,
}

impl Finder {
    /// Begins to look from where `playhead` stands, and within its loop if it has one.
    pub fn new(watch: Rc<LineWatch>, times: Times, playhead: &Playhead) -> Result<Self, String> {
        let (sources, place) = (playhead.simulation().sources(), format!("{}:{}", watch.file, watch.line));
        if !sources.script_called(&watch.file).is_some_and(|file| lines_with_code(sources, &file).contains(&watch.line))
        {
            return Err(format!("{place} has no code"));
        }
        let (frame, ends) = (playhead.simulation().frame(), playhead.loop_ends());
        let [start, end] = ends.unwrap_or([0, *playhead.range().end()]).map(|position| playhead.frame_near(position));
        let (frames, way) = match times {
            Times::Last => (start + 1..=frame.saturating_sub(1), "before"),
            _ => (frame + 1..=end, "after"),
        };
        let within = if ends.is_some() { " in the loop" } else { "" };
        let whose = if watch.flyer.is_some() { " for this flyer; Y looks for any" } else { "" };
        let failure = format!("{place} did not run{within} {way} cycle {}{whose}", playhead.position());
        Ok(Self {
            search: LineSearch::new(playhead.timeline(), watch, times, frames, playhead.events_ahead()),
            failure,
        })
    }

    /// Searches for one slice. At the end it sends `playhead` to what it has found, and returns that.
    pub fn work(&mut self, playhead: &mut Playhead, context: &mut Context) -> Option<Option<Sighting>> {
        match self.search.run(playhead.timeline_in_place(), Some(Instant::now() + SLICE)) {
            Ok(false) => return None,
            Ok(true) => {}
            Err(problem) => self.failure = problem,
        }
        let found = self.search.found.drain(..).next();
        match &found {
            Some((frame, _)) => playhead.freeze_at(playhead.position_of(*frame)),
            None => context.notices.replace("code", &self.failure, Tone::Caution),
        }
        Some(found.map(|(_, sighting)| sighting))
    }

    /// How far it has come.
    pub fn state(&self) -> String {
        format!("LOOKING {:.0}%, Esc stops", self.search.progress() * 100.0)
    }
}
