//! A recording as the source of a timeline's events. It notices where the game goes otherwise than it did.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::checkpoint::Checkpoint;
use super::history::Position;
use super::recording::{CursorPlace, Entry, EntryReader, Moment, Outline, Recording, RecordingPlace, Stretches};
use super::seek::{self, is_past};
use super::{CallMonitor, Event, EventsAhead, Marks, Setup, Timeline};
use crate::model::error::ScriptError;
use crate::model::sources::Sources;
use crate::past::Revision;

/// A bookmark is made after this many cycles.
const BOOKMARK_CYCLES: u64 = 30;

/// A recording being played into a timeline, which each method must be given. Others may seek in that timeline, but
/// whoever plays an event into it has taken it over. A *position* counts every recorded cycle, the undone ones too.
pub struct Replay {
    recording: Arc<Recording>,
    cursor: RecordingPlace,
    reader: EntryReader,
    /// Whether it runs under other files than its own, so that its reloads and checksums mean nothing.
    has_other_files: bool,
    /// The position that the cursor has been read up to, where the timeline ends.
    frontier: u64,
    stretches: Stretches,
    /// The moments on the timeline from which the recording can be read again, in order.
    bookmarks: Vec<(Moment, CursorPlace)>,
    marks: Marks,
    divergence: Option<u64>,
}

impl Replay {
    /// Stands at the start of `recording`. The timeline has only the recording's own files and store.
    pub fn start(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> (Self, Timeline) {
        let timeline = Timeline::start(recording.setup.clone(), monitor, None);
        (Self::at(Moment::default(), RecordingPlace::after_start(&recording), recording), timeline)
    }

    /// Stands as late in `recording` as it can without playing anything, which is at a coin. It can only go forward.
    pub fn start_at_last_coin(recording: Arc<Recording>, monitor: Arc<CallMonitor>) -> (Self, Timeline) {
        if let Some(last) = Outline::of(&recording).checkpoint
            && let mut cursor = RecordingPlace::at(last.place, &recording)
            && let Ok(Some(Entry::Checkpoint(bytes))) = cursor.next(&recording)
            && let Some(checkpoint) = Checkpoint::from_bytes(&bytes).filter(|it| it.frame == last.moment.frame)
        {
            let (sources, checkpoint) = (Rc::unwrap_or_clone(last.sources), Some(checkpoint));
            let timeline = Timeline::start(Setup { sources, checkpoint, ..recording.setup.clone() }, monitor, None);
            let mut replay = Self::at(last.moment, cursor, recording);
            replay.stretches.note_rewind(last.moment);
            return (replay, timeline);
        }
        Self::start(recording, monitor)
    }

    fn at(moment: Moment, cursor: RecordingPlace, recording: Arc<Recording>) -> Self {
        let (bookmarks, frontier) = (vec![(moment, cursor.place())], moment.position);
        let (reader, has_other_files, stretches, marks, divergence) = Default::default();
        Self { recording, cursor, reader, has_other_files, frontier, stretches, bookmarks, marks, divergence }
    }

    /// The last position.
    pub fn length(&self) -> u64 {
        self.recording.cycles()
    }

    /// Where `timeline` stands, which after a rewind is more than the game's own count of cycles.
    pub fn position(&self, timeline: &Timeline) -> u64 {
        if timeline.is_in_past() { self.position_of(timeline.simulation().frame()) } else { self.frontier }
    }

    /// The position at which the game's cycle `frame` was last played.
    pub fn position_of(&self, frame: u64) -> u64 {
        self.stretches.position_of(frame)
    }

    /// What has been met so far, by position.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The first checked cycle whose state differed from the recorded one.
    pub fn divergence(&self) -> Option<u64> {
        self.divergence
    }

    /// The events that it has yet to play, as far as the next rewind.
    pub fn events_ahead(&self) -> EventsAhead {
        let (recording, mut reader) = (self.recording.clone(), EntryReader::default());
        let mut cursor = RecordingPlace::at(self.cursor.place(), &recording);
        let entries = std::iter::from_fn(move || cursor.next(&recording).ok()?);
        let entries = entries.take_while(|entry| !matches!(entry, Entry::Rewind(_)));
        Box::new(entries.filter_map(move |entry| reader.event_of(entry)))
    }

    /// Plays up to the next cycle and the checksum after it. False if there is no cycle left.
    pub fn step(&mut self, timeline: &mut Timeline) -> bool {
        let start = self.position(timeline);
        if start >= self.frontier {
            timeline.seek(u64::MAX, None);
        } else if self.stretches.frame_at(start + 1) == Some(timeline.simulation().frame() + 1) {
            let mut output = timeline.step_through_past();
            timeline.listeners.report.add(&mut output);
            return true;
        } else {
            self.return_to_bookmark(timeline, start, None);
            self.seek(timeline, start, None);
        }
        self.read_on(timeline)
    }

    /// Goes to just after the cycle at `position`, or to the end, and leaves what the game tells on the way in the
    /// report. It gives up for now at `deadline`, and says whether it has arrived.
    pub fn seek(&mut self, timeline: &mut Timeline, position: u64, deadline: Option<Instant>) -> bool {
        if position < self.position(timeline) {
            // An error that is played again is told again.
            timeline.listeners.report.errors = Default::default();
        }
        let known = position.min(self.frontier);
        let frame = if known == self.frontier { Some(u64::MAX) } else { self.stretches.frame_at(known) };
        let is_there = match frame.filter(|frame| frame >= timeline.frames().start()) {
            Some(frame) => timeline.seek(frame, deadline),
            None => self.return_to_bookmark(timeline, known, deadline),
        };
        while is_there && self.frontier < position && self.read_on(timeline) {
            if self.frontier < position && is_past(deadline) {
                return false;
            }
        }
        is_there
    }

    /// Forgets all that it has read since the last bookmark at or before `position`.
    fn return_to_bookmark(&mut self, timeline: &mut Timeline, position: u64, deadline: Option<Instant>) -> bool {
        if *timeline.frames().start() > 0 {
            // A timeline that has forgotten its beginning could not make the recorded rewinds again.
            let fresh;
            (fresh, *timeline) = Self::start(self.recording.clone(), timeline.monitor.clone());
            *self = Self { marks: std::mem::take(&mut self.marks), divergence: self.divergence, ..fresh };
        }
        let kept = self.bookmarks.partition_point(|(moment, _)| moment.position <= position);
        let (moment, place) = self.bookmarks[kept - 1];
        if !seek::go_to(timeline, Position::at(moment.frame), deadline) {
            return false;
        }
        timeline.cut();
        timeline.listeners.forget_after(moment.frame);
        self.bookmarks.truncate(kept);
        self.stretches.forget_from(moment.position);
        (self.cursor, self.frontier) = (RecordingPlace::at(place, &self.recording), moment.position);
        true
    }

    /// Plays the entries that follow the frontier, as far as one cycle and its checksum. False if there is no cycle.
    fn read_on(&mut self, timeline: &mut Timeline) -> bool {
        let start = self.frontier;
        while let (place, Ok(Some(entry))) = (self.cursor.place(), self.cursor.next(&self.recording)) {
            if self.frontier > start && !matches!(entry, Entry::Check(_)) {
                self.cursor.return_to(place);
                break;
            }
            self.play(timeline, entry);
        }
        self.reader = EntryReader::default();
        if self.frontier > start && self.frontier.is_multiple_of(BOOKMARK_CYCLES) {
            let moment = Moment { position: self.frontier, frame: timeline.simulation().frame() };
            self.bookmarks.push((moment, self.cursor.place()));
        }
        self.frontier > start
    }

    fn play(&mut self, timeline: &mut Timeline, entry: Entry) {
        match entry {
            Entry::File(..) | Entry::Reload | Entry::Check(_) if self.has_other_files => return,
            Entry::Check(sum) if self.divergence.is_none() && sum != timeline.simulation().checksum() => {
                self.divergence = Some(self.frontier);
            }
            Entry::Rewind(cycles) => self.rewind(timeline, cycles),
            _ => {}
        }
        let Some(event) = self.reader.event_of(entry) else { return };
        self.frontier += u64::from(matches!(event, Event::Cycle(_)));
        timeline.play(event);
        for (_, mark) in timeline.listeners.marks.since(timeline.simulation().frame()) {
            self.marks.add(self.frontier, mark);
        }
    }

    fn rewind(&mut self, timeline: &mut Timeline, cycles: u64) {
        timeline.repeat_rewind(cycles);
        let frame = timeline.simulation().frame();
        self.stretches.note_rewind(Moment { position: self.frontier, frame });
        self.bookmarks.retain(|(moment, _)| moment.frame <= frame);
    }

    /// Plays `recording` under `sources` instead of its own files, as far as `frame` of the timeline that its rewinds
    /// leave, or to its end. `go_on` is given what each cycle has printed, and may stop it.
    #[cfg_attr(not(desktop), expect(dead_code, reason = "a page runs no tests"))]
    pub fn under(
        sources: Sources,
        recording: Arc<Recording>,
        frame: Option<u64>,
        monitor: Arc<CallMonitor>,
        mut go_on: impl FnMut(Vec<String>) -> bool,
    ) -> Result<Timeline, String> {
        let Outline { stretches, end: Moment { frame: last, .. }, .. } = Outline::of(&recording);
        if let Some(frame) = frame.filter(|frame| *frame > last) {
            return Err(format!("cycle {frame} is past the end of the recording, which is cycle {last}"));
        }
        let setup = Setup { sources, revision: Revision::default(), ..recording.setup.clone() };
        let mut timeline = Timeline::start(setup, monitor, None);
        let cursor = RecordingPlace::after_start(&recording);
        let mut replay = Self { has_other_files: true, ..Self::at(Moment::default(), cursor, recording) };
        let end = frame.map_or(u64::MAX, |frame| stretches.position_of(frame));
        let mut failure: Option<(u64, ScriptError)> = None;
        let mut has_more = true;
        while failure.is_none() {
            let report = &mut timeline.listeners.report;
            // An error counts only if no rewind has undone it.
            let frame = if has_more { stretches.frame_at(replay.frontier) } else { Some(last) };
            failure = frame.zip(report.errors.take_new().into_iter().next());
            if !has_more || replay.frontier >= end || !go_on(report.take_printed()) {
                break;
            }
            has_more = replay.read_on(&mut timeline);
        }
        go_on(timeline.listeners.report.take_printed());
        failure.map_or(Ok(timeline), |(frame, error)| Err(format!("a script failed in cycle {frame}:\n{error}")))
    }
}
