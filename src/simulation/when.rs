//! Looks through a timeline for the cycles in which a line ran. It runs a copy, so the timeline stays where it is.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Instant;

use super::history::Position;
use super::rerun::{Rerun, watch_first_coin};
use super::seek::is_past;
use super::timeline::Past;
use super::{Event, EventsAhead, Simulation, Timeline};
use crate::world::{LineWatch, Sighting};

/// Which of the times that a line ran are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Times {
    /// The latest.
    Last,
    /// The earliest.
    First,
    /// Every one.
    All,
}

/// A search under way. The timeline must get no new event until it ends.
pub struct LineSearch {
    /// What it has found, each with its frame, oldest first.
    pub found: Vec<(u64, Sighting)>,
    watch: Rc<LineWatch>,
    times: Times,
    /// All that there is to look through.
    whole: [Position; 2],
    /// The stretch being looked through, and how far it has come.
    stretch: [Position; 2],
    at: Position,
    ahead: EventsAhead,
    rerun: Rerun,
}

impl LineSearch {
    /// Begins to look through the cycles `frames`, with the events `ahead` where they lie past the timeline's end. For one
    /// flyer it stays within the running coin, since ids start again at each.
    pub fn new(
        timeline: &Timeline,
        watch: Rc<LineWatch>,
        times: Times,
        frames: RangeInclusive<u64>,
        ahead: EventsAhead,
    ) -> Self {
        let mut start = Position::at(frames.start().saturating_sub(1).max(*timeline.frames().start()));
        if watch.flyer.is_some() {
            start = start.max(timeline.history().coin_before(timeline.cursor()));
        }
        if times == Times::All && *frames.start() == 0 {
            watch_first_coin(timeline, watch.clone());
        }
        let found = watch.take().into_iter().map(|sighting| (0, sighting)).collect();
        let end = Position::at(*frames.end()).max(start);
        let at = if times == Times::Last { end } else { start };
        Self { found, watch, times, whole: [start, end], stretch: [at, end], at, ahead, rerun: Rerun::default() }
    }

    /// How much it has been through, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = self.at.frame - self.stretch[0].frame + self.whole[1].frame - self.stretch[1].frame;
        done as f64 / (self.whole[1].frame - self.whole[0].frame).max(1) as f64
    }

    /// Goes on, and says whether it has ended. It gives up for now at `deadline`.
    pub fn run(&mut self, timeline: &mut Timeline, deadline: Option<Instant>) -> Result<bool, String> {
        timeline.aside(|simulation, past| {
            while self.at < self.stretch[1] || self.go_back(past) {
                if !self.rerun.reach(simulation, past, self.at, deadline)? {
                    return Ok(false);
                }
                let is_exact = simulation.watched(self.watch.clone(), |it| self.scan(it, past, deadline));
                if self.at < self.stretch[1] && (is_exact || self.at > past.history.end()) {
                    self.rerun.keep(simulation, past, self.at);
                }
                if is_past(deadline) {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Takes up the stretch from the snapshot before, and says whether there is any need to.
    fn go_back(&mut self, past: Past) -> bool {
        let goes_on = self.times == Times::Last && self.found.is_empty() && self.stretch[0] > self.whole[0];
        if goes_on {
            let snapshot = past.snapshots.latest(past.history.position_before(self.stretch[0]));
            self.at = snapshot.map_or(self.whole[0], |(at, _)| at.max(self.whole[0]));
            self.stretch = [self.at, self.stretch[0]];
        }
        goes_on
    }

    /// Runs on through the stretch, and says whether the copy is still the same as the game was. It is not after a
    /// runaway, which is stopped at another point while it is watched.
    fn scan(&mut self, simulation: &mut Simulation, past: Past, deadline: Option<Instant>) -> bool {
        let runaways = simulation.world().switched_off_count();
        while self.at < self.stretch[1] {
            let Some(event) = past.history.event_after(self.at).or_else(|| self.ahead.next()) else { break };
            let ends_flyer = simulation.apply(&event).new_coin && self.watch.flyer.is_some();
            self.at = self.at.after(&event);
            let sightings = self.watch.take().into_iter().map(|sighting| (self.at.frame, sighting));
            if self.times == Times::All || matches!(event, Event::Cycle(_)) {
                self.found.extend(sightings);
            }
            let is_exact = simulation.world().switched_off_count() <= runaways;
            match self.times {
                Times::First if ends_flyer || !self.found.is_empty() => break,
                Times::Last => _ = self.found.drain(..self.found.len().saturating_sub(1)),
                _ => {}
            }
            if !is_exact || is_past(deadline) {
                return is_exact;
            }
        }
        self.stretch[1] = self.at;
        true
    }
}
