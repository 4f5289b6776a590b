//! Looks back through a timeline for what last changed a field, or for what added and removed a flyer.

use std::fmt;
use std::str::FromStr;
use std::time::Instant;

use super::history::Position;
use super::rerun::watch_first_coin;
use super::seek::{go_to, is_past};
use super::{Event, Timeline};
use crate::model::text::unknown;
use crate::world::{Subject, Testimony, Witness};

/// The most cycles that are run forward at a time, to look for a change in a field and in whether a flyer is there.
const FIELD_SPAN: u64 = 120;
const FLYER_SPAN: u64 = 1200;

/// A flyer of the running coin, and perhaps one of its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The flyer's id.
    pub id: u64,
    /// The field's name, and then any names inside it. It is empty to ask of the flyer itself.
    pub field: Vec<String>,
}

impl FromStr for Question {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.trim().trim_start_matches('#').split('.');
        let id = parts.next().and_then(|id| id.parse().ok());
        let field: Vec<String> = parts.map(String::from).collect();
        id.filter(|_| !field.contains(&String::new()))
            .map(|id| Self { id, field })
            .ok_or("write it as a flyer's id, such as 7, or as 7.health")
    }
}

/// One change, and its cause.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The cycle in which it happened, or after which.
    pub frame: u64,
    id: u64,
    subject: Subject,
    testimony: Testimony,
    /// Whether no later change has been passed over.
    is_last: bool,
}

impl Finding {
    /// The line that changed the field, for [`Search::passed_over`]. None if there is nothing before it to find.
    pub fn place(&self) -> Option<String> {
        let has_more = matches!(self.subject, Subject::Field(_)) && self.testimony.from.is_some();
        self.testimony.place.clone().filter(|_| has_more)
    }

    /// The id of the flyer whose handler made the change.
    pub fn actor(&self) -> Option<u64> {
        self.testimony.actor
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, id, subject, testimony: Testimony { kind, from, to, call, place, callers, .. }, is_last } =
            self;
        let callers: String = callers.iter().map(|caller| format!(", called from {caller}")).collect();
        let Subject::Field(path) = subject else {
            let verb = if *subject == Subject::Arrival { "added" } else { "removed" };
            // The flyer that was met would crowd the line.
            let call = call.split(", meeting ").next().unwrap_or(call);
            write!(out, "cycle {frame}: {kind} #{id} was {verb} {call}")?;
            return place.iter().try_for_each(|place| write!(out, ", at {place}{callers}"));
        };
        write!(out, "cycle {frame}: {} of {kind} #{id} ", path.join("."))?;
        match from {
            Some(from) => write!(out, "went from {from} to {to}\n  {call}")?,
            None if *is_last => write!(out, "has been {to} since it was added\n  {call}")?,
            None => write!(out, "was {to} when it was added\n  {call}")?,
        }
        place.iter().try_for_each(|place| write!(out, "\n  {place}{callers}"))
    }
}

/// The changes found, oldest first, or why there are none.
pub type Answer = Result<Vec<Finding>, String>;

/// A search under way. It leaves the timeline anywhere in the past, and nothing else may move that until it ends.
pub struct Search {
    /// The lines whose changes do not count, such as one that makes a change in every cycle.
    pub passed_over: Vec<String>,
    id: u64,
    /// What is still to be found, the latest last.
    subjects: Vec<Subject>,
    found: Vec<Finding>,
    /// The frame that it began at, and the earliest moment that it can look at.
    origin: u64,
    floor: Position,
    /// Whether that is only where a loop starts.
    is_in_loop: bool,
    /// The stretch being looked through. Nothing after it is left to look at.
    start: Position,
    end: Position,
    span: u64,
    /// Once it has come to the stretch: the subject's state, and the moment before the last event that changed that.
    scan: Option<(Option<u64>, Option<Position>)>,
    /// The moment before an event that is to be examined.
    suspect: Option<Position>,
}

impl Search {
    /// Begins to look back from where `timeline` stands.
    pub fn new(timeline: &Timeline, Question { id, field }: &Question) -> Result<Self, String> {
        let (world, id) = (timeline.simulation().world(), *id);
        if !(1..=world.last_id()).contains(&id) {
            let (frame, last) = (timeline.simulation().frame(), world.last_id());
            return Err(format!("there is no flyer #{id}: by cycle {frame}, the running coin has had {last} flyers"));
        }
        let subjects = match field.is_empty() {
            true if world.state_of(id, &Subject::Departure) == Some(1) => vec![Subject::Arrival, Subject::Departure],
            true => vec![Subject::Arrival],
            false => vec![Subject::Field(field.clone())],
        };
        let (here, reach) = (timeline.cursor(), Position::at(*timeline.frames().start()));
        let floor = timeline.history().coin_before(here).max(reach).min(here);
        let (passed_over, found, scan, suspect) = Default::default();
        Ok(Self {
            passed_over,
            id,
            subjects,
            found,
            origin: here.frame,
            floor,
            is_in_loop: false,
            start: here,
            end: here,
            span: 1,
            scan,
            suspect,
        })
    }

    /// Has it look no further back for a field than the `frame` that a loop follows.
    pub fn stay_in_loop(&mut self, frame: u64) {
        if matches!(self.subjects[..], [Subject::Field(_)]) && (self.floor..=self.end).contains(&Position::at(frame)) {
            (self.floor, self.is_in_loop) = (Position::at(frame), true);
        }
    }

    /// Goes on, and gives up for now at `deadline`.
    pub fn run(&mut self, timeline: &mut Timeline, deadline: Option<Instant>) -> Option<Answer> {
        loop {
            let answer = self.advance(timeline, deadline);
            if answer.is_some() || is_past(deadline) {
                return answer;
            }
        }
    }

    /// How much of the past it has been through, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.origin - self.end.frame) as f64 / (self.origin - self.floor.frame).max(1) as f64
    }

    /// Does a little of the work.
    fn advance(&mut self, timeline: &mut Timeline, deadline: Option<Instant>) -> Option<Answer> {
        let Some(subject) = self.subjects.last().cloned() else { return Some(self.answer()) };
        let state = |timeline: &Timeline| timeline.simulation().world().state_of(self.id, &subject);
        let is_field = matches!(subject, Subject::Field(_));
        if let Some(suspect) = self.suspect {
            if go_to(timeline, suspect, deadline) {
                self.examine(timeline, subject);
            }
        } else if self.end == self.floor && self.is_in_loop {
            return Some(self.answer());
        } else if self.end == self.floor {
            return self.examine_coin(timeline, subject, deadline);
        } else if self.start == self.end {
            let start = Position::at(self.end.frame.saturating_sub(self.span));
            // A stretch that starts at a snapshot needs no cycle run twice.
            let near = self.span.min(FIELD_SPAN);
            let snapshot = timeline.snapshot_before(start).filter(|found| start.frame - found.frame <= near);
            self.start = snapshot.unwrap_or(start).max(self.floor);
            if snapshot == Some(self.start) {
                // A seek would also spend time on making steps back from there quick.
                timeline.restore(self.start);
            }
            self.span = (self.span * 2).min(if is_field { FIELD_SPAN } else { FLYER_SPAN });
        } else if let Some((before, suspect)) = self.scan {
            let position = timeline.cursor();
            timeline.step();
            let after = state(timeline);
            let suspect = if after == before { suspect } else { Some(position) };
            self.scan = Some((after, suspect));
            // A flyer is added and removed only once.
            if timeline.cursor() == self.end || suspect.is_some() && !is_field {
                (self.scan, self.suspect, self.end) = (None, suspect, self.start);
            }
        } else if go_to(timeline, self.start, deadline) {
            match state(timeline) {
                Some(1) if !is_field => self.end = self.start,
                state => self.scan = Some((state, None)),
            }
        }
        None
    }

    /// Examines the event that follows where the timeline stands.
    fn examine(&mut self, timeline: &mut Timeline, subject: Subject) {
        let before = timeline.cursor();
        let event = timeline.history().event_after(before).expect("the scan has been through it");
        let doing = if matches!(event, Event::Reload(_)) { "as the scripts were reloaded" } else { "by the host" };
        let testimony = Witness::examine(self.id, &subject, &self.passed_over, |witness| {
            timeline.aside(|simulation, _| {
                simulation.world.watch(witness, doing);
                simulation.apply(&event);
                simulation.world.stop_watching();
            });
        });
        // A flyer that was removed may have been added in the same event.
        let is_departure = subject == Subject::Departure && testimony.is_some();
        self.end = if is_departure { before.after(&event) } else { before };
        // A change that was passed over is likely to have another just before it.
        (self.start, self.suspect, self.span) = (self.end, None, 1);
        self.note(before.after(&event).frame, subject, testimony);
    }

    /// Examines the seeding of the mix, which is all that is left.
    fn examine_coin(&mut self, timeline: &mut Timeline, subject: Subject, deadline: Option<Instant>) -> Option<Answer> {
        let testimony = if self.floor == timeline.history().start() {
            Witness::examine(self.id, &subject, &self.passed_over, |witness| watch_first_coin(timeline, witness))
        } else if self.floor.frame > *timeline.frames().start() || self.floor.others > 0 {
            let before = timeline.history().position_before(self.floor);
            if !go_to(timeline, before, deadline) {
                return None;
            }
            let event = timeline.history().event_after(before)?;
            Witness::examine(self.id, &subject, &self.passed_over, |witness| {
                timeline.aside(|simulation, _| {
                    simulation.world.watch_successors(witness);
                    simulation.apply(&event);
                    simulation.world.stop_watching();
                });
            })
        } else {
            None
        };
        let is_lost = testimony.is_none();
        self.note(self.floor.frame, subject, testimony);
        is_lost.then(|| self.answer())
    }

    fn note(&mut self, frame: u64, subject: Subject, testimony: Option<Testimony>) {
        if let Some(testimony) = testimony {
            self.found
                .insert(0, Finding { frame, id: self.id, subject, testimony, is_last: self.passed_over.is_empty() });
            self.subjects.pop();
        }
    }

    fn answer(&mut self) -> Answer {
        match &mut self.found[..] {
            [] => {
                let other = if self.passed_over.is_empty() { "" } else { " else" };
                let limit = if self.is_in_loop { "where the loop starts" } else { "the earliest in reach" };
                Err(format!("nothing{other} has changed that since cycle {}, {limit}", self.floor.frame))
            }
            [Finding { subject: Subject::Field(path), testimony, id, is_last: true, .. }]
                if testimony.from.is_none() && testimony.to == "nil" =>
            {
                testimony.fields.sort();
                testimony.fields.dedup();
                let problem = unknown("field", &path.join("."), testimony.fields.iter().map(String::as_str));
                Err(format!("{} #{id}: {problem}", testimony.kind))
            }
            _ => Ok(std::mem::take(&mut self.found)),
        }
    }
}
