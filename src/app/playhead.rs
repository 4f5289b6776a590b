//! Where a game stands in time, and how it is moving. Nothing else in the app moves a timeline.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::timing::Pacer;
use crate::model::display::DisplayList;
use crate::model::error::ScriptError;
use crate::model::input::{Edit, Input};
use crate::model::keys::Bindings;
use crate::model::sources::Sources;
use crate::simulation::{self, Answer, Event, EventsAhead, Marks, Replay, Report, Search, Simulation, Timeline};

/// How long a seek or a search works before the app looks at keys again and shows the progress.
pub const SLICE: Duration = Duration::from_millis(25);

/// How the playhead is moving.
pub enum Mode {
    /// Cycles run. They began to at the position `from`.
    Running { from: u64 },
    /// Cycles run only when they are stepped.
    Frozen,
    /// The game has gone back, and waits for a fix before its undone input plays forward.
    Rewound,
    /// It is on its way to `target`. It has been since `slow_from`, if that has taken more than one slice.
    Seeking { target: u64, then_frozen: bool, slow_from: Option<u64> },
    /// The past is being searched, and it will return to `origin` if nothing is found.
    Asking { search: Box<Search>, origin: u64 },
}

/// What has happened since [`Playhead::take_moved`] was last called.
#[derive(Default)]
pub struct Moved {
    /// The game is somewhere that does not follow from where it was.
    pub jumped: bool,
    /// Files were reloaded, or a line was run.
    pub changed: bool,
    /// A cycle ran, after any jump or change.
    pub stepped: bool,
    /// That cycle used up the undone input.
    pub caught_up: bool,
    /// The errors in the cycles of a recording that were skipped.
    pub skipped_errors: Vec<ScriptError>,
    /// What a search has found. The playhead is on its way there.
    pub answer: Option<Answer>,
}

/// A stretch that plays round and round. A change rewinds the game to its start, so the next lap is played and recorded
/// like any other. Later laps only look through that one again, and so cost no memory and no recording.
#[derive(Default)]
struct Loop {
    /// The position that each lap follows, and its last.
    ends: [u64; 2],
    /// What has been dragged since the last save, which is done at its start.
    tweaks: Vec<Edit>,
}

/// A timeline with its source of events, its mode, its loop and its speed. A position is a cycle of the recording, or
/// of the game if that is live. Every method may be called in any mode.
pub struct Playhead {
    /// As a multiple of the game's own.
    pub speed: f64,
    timeline: Timeline,
    /// The source of its events, until the player takes over.
    replay: Option<Replay>,
    mode: Mode,
    looping: Option<Loop>,
    pacer: Pacer,
    moved: Moved,
}

impl Playhead {
    /// Runs from where `timeline` stands.
    pub fn new(timeline: Timeline, replay: Option<Replay>) -> Self {
        let mode = Mode::Running { from: timeline.simulation().frame() };
        let moved = Moved { jumped: true, ..Moved::default() };
        Self { speed: 1.0, timeline, replay, mode, looping: None, pacer: Pacer::default(), moved }
    }

    /// What has happened since this was last called.
    pub fn take_moved(&mut self) -> Moved {
        std::mem::take(&mut self.moved)
    }

    /// The timeline, to look at.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The timeline, for work that leaves it where it stands, such as profiling or running a copy of the game.
    pub fn timeline_in_place(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    /// The game as it stands.
    pub fn simulation(&self) -> &Simulation {
        self.timeline.simulation()
    }

    /// What the game has to tell.
    pub fn report(&mut self) -> &mut Report {
        &mut self.timeline.listeners.report
    }

    /// The recording that it is playing.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// How it is moving.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// What has happened, by position.
    pub fn marks(&self) -> &Marks {
        self.replay().map_or(&self.timeline.listeners.marks, Replay::marks)
    }

    /// Where it is.
    pub fn position(&self) -> u64 {
        self.replay().map_or(self.simulation().frame(), |replay| replay.position(&self.timeline))
    }

    /// The position at which the game's cycle `frame` was last played.
    pub fn position_of(&self, frame: u64) -> u64 {
        self.replay().map_or(frame, |replay| replay.position_of(frame))
    }

    /// The game's cycle at `position`, if no recorded rewind lies between there and here.
    pub fn frame_near(&self, position: u64) -> u64 {
        (self.simulation().frame() + position).saturating_sub(self.position())
    }

    /// The recorded or undone events that follow the timeline's end.
    pub fn events_ahead(&self) -> EventsAhead {
        self.replay().map_or_else(|| self.timeline.undone_events(), Replay::events_ahead)
    }

    /// Where it is, or will be when its seek or its search is over.
    pub fn destination(&self) -> u64 {
        match self.mode {
            Mode::Seeking { target, .. } | Mode::Asking { origin: target, .. } => target,
            _ => self.position(),
        }
    }

    /// The positions that it can seek to, undone input included. Nothing is drawn before the first cycle.
    pub fn range(&self) -> RangeInclusive<u64> {
        let (first, last) = self.timeline.frames().into_inner();
        let (first, last) = self.replay().map_or((first, last + self.timeline.undone_cycles()), |it| (0, it.length()));
        (first + 1).min(last)..=last
    }

    /// The position that each lap follows, and its last, while there is a loop.
    pub fn loop_ends(&self) -> Option<[u64; 2]> {
        self.looping.as_ref().map(|it| it.ends)
    }

    /// Whether the player's edits reach the game.
    pub fn is_live(&self) -> bool {
        self.replay.is_none()
    }

    /// Whether the player's keys reach the game.
    pub fn takes_keys(&self) -> bool {
        self.is_live() && self.looping.is_none()
    }

    /// Whether a seek or a search is under way.
    pub fn is_busy(&self) -> bool {
        matches!(self.mode, Mode::Seeking { .. } | Mode::Asking { .. })
    }

    /// Whether the game stands still, or will when its seek or its search is over.
    pub fn is_frozen(&self) -> bool {
        !matches!(self.mode, Mode::Running { .. } | Mode::Seeking { then_frozen: false, .. })
    }

    /// Whether cycles are to run.
    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running { .. }) && !self.has_ended()
    }

    /// Whether a recording has no cycle left to play.
    pub fn has_ended(&self) -> bool {
        !self.is_live() && self.looping.is_none() && self.position() >= *self.range().end()
    }

    /// Whether a live game is running, or waiting to run, through input that it has had before.
    pub fn is_playing_back(&self) -> bool {
        let goes_on = matches!(self.mode, Mode::Running { .. } | Mode::Rewound);
        goes_on && self.takes_keys() && self.position() < *self.range().end()
    }

    /// When the next cycle is due, once cycles are running.
    pub fn next_cycle(&self) -> Option<Instant> {
        self.pacer.next()
    }

    /// Whether a cycle is due `now`.
    pub fn is_cycle_due(&mut self, now: Instant) -> bool {
        self.pacer.take(now, self.speed)
    }

    /// Notes that no cycles are running, so that none are made up for later, and has the recording written out.
    pub fn rest(&mut self) {
        self.pacer.rest();
        self.timeline.flush();
    }

    /// Runs one cycle, unless a recording has ended. `input` counts only where none was recorded or undone.
    pub fn cycle(&mut self, input: Input) {
        self.settle();
        if let Some([start, end]) = self.loop_ends()
            && !(start..end).contains(&self.position())
        {
            self.jump_to(start);
        }
        let (was_playing_back, only_looks) = (self.is_playing_back(), self.looping.is_some() || self.is_frozen());
        if let Some(replay) = &mut self.replay {
            return self.moved.stepped = replay.step(&mut self.timeline);
        } else if only_looks && self.timeline.is_in_past() {
            self.timeline.step_through_past();
        } else {
            if self.speed != 1.0 || self.is_frozen() {
                self.timeline.unrank();
            }
            self.timeline.cycle(input);
        }
        (self.moved.stepped, self.moved.caught_up) = (true, was_playing_back && !self.is_playing_back());
    }

    /// Freezes the game, and runs one cycle.
    pub fn step(&mut self, input: Input) {
        self.settle();
        self.mode = Mode::Frozen;
        self.cycle(input);
    }

    /// Lets the game go on with the input that it had, or freezes it. A recording that has ended starts again.
    pub fn set_running(&mut self, running: bool) {
        let (has_ended, from) = (self.has_ended(), self.position());
        match &mut self.mode {
            Mode::Asking { .. } => {}
            Mode::Seeking { then_frozen, .. } => *then_frozen = !running,
            mode if has_ended => *mode = Mode::Seeking { target: from.min(1), then_frozen: false, slow_from: None },
            mode => *mode = if running { Mode::Running { from } } else { Mode::Frozen },
        }
    }

    /// Starts a seek to `position`, or as near as there is. A game that takes keys freezes there.
    pub fn seek_to(&mut self, position: u64) {
        self.start_seek(position, self.is_frozen() || self.takes_keys());
    }

    /// Seeks by `cycles`. It counts from a seek that is under way, so that quick presses add up.
    pub fn seek_by(&mut self, cycles: i64) {
        self.seek_to(self.destination().saturating_add_signed(cycles));
    }

    /// Seeks to `position`, and freezes there.
    pub fn freeze_at(&mut self, position: u64) {
        self.start_seek(position, true);
    }

    /// Starts to look back from `position` with the search that `begin` makes there, or says why it cannot.
    pub fn ask(&mut self, position: u64, begin: impl FnOnce(&Timeline) -> Result<Search, String>) {
        let origin = self.destination();
        self.move_to(position, None);
        match begin(&self.timeline) {
            Ok(search) => self.mode = Mode::Asking { search: Box::new(search), origin },
            Err(problem) => self.answer(Err(problem), origin),
        }
    }

    /// Works on a seek or a search for one slice. The clock only ends the slice, and never changes the outcome.
    pub fn work(&mut self) {
        let deadline = Some(Instant::now() + SLICE);
        if let Mode::Asking { search, origin } = &mut self.mode
            && let (Some(answer), origin) = (search.run(&mut self.timeline, deadline), *origin)
        {
            self.answer(answer, origin);
        }
        let Mode::Seeking { target, then_frozen, slow_from } = self.mode else { return };
        // A recording plays the last cycle in the ordinary way, so that what that prints or gets wrong is shown.
        let plays_last = !self.is_live() && target > 0 && target != self.position();
        if self.move_to(target - u64::from(plays_last), deadline) {
            self.replay.iter_mut().filter(|_| plays_last).for_each(|replay| _ = replay.step(&mut self.timeline));
            self.stop_here();
        } else {
            let slow_from = Some(slow_from.unwrap_or(u64::MAX).min(self.position()));
            self.mode = Mode::Seeking { target, then_frozen, slow_from };
        }
    }

    /// Ends a seek wherever it has got to.
    pub fn stop_here(&mut self) {
        self.mode = if self.is_frozen() { Mode::Frozen } else { Mode::Running { from: self.position() } };
        self.moved.jumped = true;
    }

    /// Goes back `cycles` in a live game, and says whether there was anything to undo. The undone input plays at once
    /// unless it `waits`.
    pub fn rewind(&mut self, cycles: u64, waits: bool) -> bool {
        self.change(|timeline| timeline.rewind(cycles));
        let has_undone = self.timeline.undone_cycles() > 0;
        self.mode = if has_undone && waits { Mode::Rewound } else { Mode::Running { from: self.position() } };
        self.moved.jumped = true;
        has_undone
    }

    /// Goes on from here with the player's own input, in place of any that was recorded or undone.
    pub fn take_over(&mut self) {
        self.settle();
        self.end_loop();
        if self.replay.take().is_some() {
            self.speed = 1.0;
        }
        self.timeline.take_over();
        self.mode = Mode::Running { from: self.position() };
    }

    /// Inserts a coin with `event`, which is a restart or a return to the title, and runs.
    pub fn insert_coin(&mut self, event: Event) {
        self.end_loop();
        self.change(|timeline| timeline.play(event));
        (self.mode, self.moved.jumped) = (Mode::Running { from: self.position() }, true);
    }

    /// Takes on saved files, and returns the names of those that took effect. A loop starts again without its tweaks.
    pub fn reload(&mut self, sources: &Sources) -> Vec<String> {
        self.restart_loop(Vec::clear);
        self.change(|timeline| timeline.reload(sources)).unwrap_or_default()
    }

    /// Replaces the player's own keys.
    pub fn rebind(&mut self, bindings: Bindings) {
        self.change(|timeline| timeline.play(Event::Rebind(Rc::new(bindings))));
    }

    /// Plays an event that only informs a live game, and so shows nothing until its next cycle.
    pub fn tell(&mut self, event: Event) {
        self.timeline.play(event);
    }

    /// Runs a line of Lua in a live game, and returns its values as text.
    pub fn edit(&mut self, edit: Edit) -> Option<Result<String, Box<ScriptError>>> {
        self.change(|timeline| timeline.edit(edit))
    }

    /// Makes an assignment. In a loop it is made at the start, in place of the earlier ones that it `replaces`.
    pub fn tweak(&mut self, edit: Edit, replaces: impl Fn(&Edit) -> bool) {
        if self.looping.is_none() {
            return drop(self.edit(edit));
        }
        self.restart_loop(|tweaks| {
            tweaks.retain(|old| !replaces(old));
            tweaks.push(edit);
        });
    }

    /// Loops between `ends`, as far as the timeline reaches, and goes to the start.
    pub fn set_loop(&mut self, ends: [u64; 2]) {
        let (first, last) = self.range().into_inner();
        if first < last {
            let start = ends[0].min(ends[1]).clamp(first, last - 1);
            self.looping.get_or_insert_default().ends = [start, ends[0].max(ends[1]).clamp(start + 1, last)];
            self.restart_loop(|_| {});
        }
    }

    /// Moves one end of the loop to `position`, and freezes there. [`Playhead::set_loop`] then puts it to use.
    pub fn move_loop_end(&mut self, end: usize, position: u64) {
        self.looping.iter_mut().for_each(|it| it.ends[end] = position);
        self.freeze_at(position);
    }

    /// Lets the game go on from wherever in the loop it is.
    pub fn end_loop(&mut self) {
        if self.looping.take().is_some() && self.is_live() {
            self.speed = 1.0;
            self.set_running(!self.is_frozen());
        }
    }

    /// What a live game would draw now, if it has been changed since it last drew. Its mistakes go to the report.
    pub fn redraw(&mut self) -> Option<DisplayList> {
        let (picture, errors) = self.is_live().then(|| simulation::redraw(&mut self.timeline))??;
        errors.into_iter().for_each(|error| self.report().errors.push(error));
        Some(picture)
    }

    fn start_seek(&mut self, position: u64, then_frozen: bool) {
        let slow_from = if let Mode::Seeking { slow_from, .. } = self.mode { slow_from } else { None };
        let (first, last) = self.range().into_inner();
        self.mode = Mode::Seeking { target: position.clamp(first, last), then_frozen, slow_from };
    }

    fn answer(&mut self, answer: Answer, origin: u64) {
        let found = answer.iter().flatten().last().map(|finding| finding.frame);
        self.freeze_at(found.map_or(origin, |frame| self.position_of(frame)));
        self.moved.answer = Some(answer);
    }

    /// Does what only a live game can, at the position that is shown.
    fn change<T>(&mut self, act: impl FnOnce(&mut Timeline) -> T) -> Option<T> {
        self.settle();
        self.moved.changed |= self.is_live();
        self.is_live().then(|| act(&mut self.timeline))
    }

    /// Ends any seek or search at once, at the position that is shown for it.
    fn settle(&mut self) {
        if self.is_busy() {
            self.jump_to(self.destination());
        }
    }

    fn jump_to(&mut self, position: u64) {
        self.move_to(position, None);
        self.stop_here();
    }

    /// Goes back to the loop's start under the current scripts, with the tweaks as `change` leaves them.
    fn restart_loop(&mut self, change: impl FnOnce(&mut Vec<Edit>)) {
        let Some([start, _]) = self.loop_ends() else { return };
        self.jump_to(start);
        if let (Some(Loop { tweaks, .. }), None) = (&mut self.looping, &self.replay) {
            self.timeline.rewind_for_loop(start, tweaks);
            change(tweaks);
            tweaks.iter().for_each(|tweak| _ = self.timeline.edit(tweak.clone()));
            self.moved.changed = true;
        }
    }

    /// Goes to `target`. It gives up for now at `deadline`, and says whether it has arrived.
    fn move_to(&mut self, target: u64, deadline: Option<Instant>) -> bool {
        if let Some(replay) = &mut self.replay {
            let arrived = replay.seek(&mut self.timeline, target, deadline);
            self.report().take_printed();
            self.moved.skipped_errors.extend(self.timeline.listeners.report.errors.take_new());
            return arrived;
        }
        let mut in_time = self.timeline.seek(target, deadline);
        while in_time && self.position() < target && self.timeline.undone_cycles() > 0 {
            self.timeline.cycle(Input::default());
            in_time = deadline.is_none_or(|deadline| Instant::now() < deadline);
        }
        in_time
    }
}
