//! What the screen does only for a recording: its keys, and the marks on its timeline.

use std::collections::BTreeSet;

use super::GameScreen;
use super::mode::Mode;
use super::seeking::Seek;
use crate::app::context::Context;
use crate::app::overlay::{Overlay, Timeline, Tone, minutes};
use crate::app::tools::Tool;
use crate::app::{Destination, HomePage, KeyPress, ShellCommand};
use crate::model::CYCLES_PER_SECOND;
use crate::model::display::Point;
use crate::simulation::Recording;

const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 8.0;
const SHORT_SEEK: i64 = 5 * CYCLES_PER_SECOND as i64;
const LONG_SEEK: i64 = 60 * CYCLES_PER_SECOND as i64;
/// More marks than this would fill the timeline, and a recording could make any number.
const MOST_MARKS: usize = 500;

/// What is known of the recording being watched.
#[derive(Default)]
pub struct Watching {
    /// The cycles in the recording.
    pub length: u64,
    cut_short: bool,
    /// The page that leaving returns to. With none, leaving ends the program.
    back: Option<HomePage>,
    /// The cycles at which new errors were met.
    error_cycles: BTreeSet<u64>,
    /// The furthest cycle reached. The terminal has already been told of the errors up to there.
    furthest: Option<u64>,
    divergence: Option<u64>,
    /// Whether the mouse is dragging along the timeline.
    scrubbing: bool,
    timeline_hidden: bool,
}

impl Watching {
    /// Begins on `recording`, with a notice if it lacks its end.
    pub fn new(recording: &Recording, back: Option<HomePage>, context: &mut Context) -> Self {
        let (length, cut_short) = (recording.cycles(), recording.cut_short());
        if cut_short {
            let message = format!("this recording was cut short; it plays up to {}", minutes(length));
            context.notices.add(&message, Tone::Caution);
        }
        Self { length, cut_short, back, ..Self::default() }
    }

    /// Makes a replay that differed from its recording the error of `flyers replay FILE`.
    pub fn close(&self, context: &mut Context) {
        if let (Some(cycle), None) = (self.divergence, self.back) {
            context.send(ShellCommand::Fail(divergence_at(cycle)));
        }
    }
}

impl GameScreen {
    /// Whether a recording has no cycle left to play.
    pub(super) fn has_ended(&self) -> bool {
        self.watching.as_ref().is_some_and(|watching| self.playhead.position() >= watching.length)
    }

    /// Shortens a recording that turns out to have no more cycles.
    pub(super) fn end_recording_here(&mut self) {
        self.watching.iter_mut().for_each(|watching| watching.length = self.playhead.position());
    }

    pub(super) fn watching_key(&mut self, key: &KeyPress, context: &mut Context) {
        let seeking_slowly = self.seek().is_some_and(|seek| seek.slow_from.is_some());
        let Some(watching) = &mut self.watching else { return };
        match key.name {
            "left" | "pad_left" => self.seek_by(-SHORT_SEEK),
            "right" | "pad_right" => self.seek_by(SHORT_SEEK),
            "page_up" | "pad_left_bumper" => self.seek_by(-LONG_SEEK),
            "page_down" | "pad_right_bumper" => self.seek_by(LONG_SEEK),
            "up" | "pad_up" => self.speed = (self.speed * 2.0).min(FASTEST),
            "down" | "pad_down" => self.speed = (self.speed / 2.0).max(SLOWEST),
            "comma" => self.step_by(-1),
            "period" => self.step_by(1),
            _ if key.repeat => {}
            "home" => self.seek_to(0),
            "end" => self.seek_to(u64::MAX),
            "space" if self.mode.has_errors() => self.mode.close_errors(),
            "space" | "enter" | "pad_south" => self.play_or_pause(),
            "h" => watching.timeline_hidden ^= true,
            "escape" | "pad_east" if seeking_slowly => self.end_seek(context),
            "escape" if watching.back.is_none() => context.send(ShellCommand::Quit),
            "escape" | "pad_east" | "pad_start" | "mouse_right" => {
                watching.back.into_iter().for_each(|page| context.send(ShellCommand::Open(Destination::Home(page))));
            }
            "mouse_left" => {
                let (Some(window), Some(pixel)) = (context.window, context.pointer) else { return };
                watching.scrubbing = Timeline::share_at(window, pixel).1 && !watching.timeline_hidden;
                if watching.scrubbing { self.scrub(pixel, context) } else { self.inspect(context) }
            }
            _ => {}
        }
    }

    /// The tools do to a recording what comes nearest to what they do to a game.
    pub(super) fn watching_tool(&mut self, tool: Tool) {
        match tool {
            Tool::Freeze => self.play_or_pause(),
            Tool::Step => self.step_by(1),
            Tool::Restart => self.seek_to(0),
            Tool::Rewind => self.seek_by(-SHORT_SEEK),
            _ => {}
        }
    }

    /// Seeks to the place under the mouse, if it is dragging along the timeline.
    pub(super) fn scrub(&mut self, pixel: Point, context: &Context) {
        if let (Some(Watching { scrubbing: true, length, .. }), Some(window)) = (&self.watching, context.window) {
            self.seek_to((Timeline::share_at(window, pixel).0 * *length as f64).round() as u64);
        }
    }

    pub(super) fn stop_scrubbing(&mut self) {
        self.watching.iter_mut().for_each(|watching| watching.scrubbing = false);
    }

    /// Takes a replayed cycle's output. Errors stop the replay only in a cycle that is `shown`; one that a seek
    /// passes just leaves its mark.
    pub(super) fn collect_replayed_output(&mut self, shown: bool, context: &mut Context) {
        let Some(watching) = &mut self.watching else { return };
        let position = self.playhead.position();
        let first_visit = watching.furthest.is_none_or(|furthest| position > furthest);
        watching.furthest = watching.furthest.max(Some(position));
        let report = self.playhead.report_mut();
        let printed = report.take_printed().into_iter().filter(|_| shown);
        printed.for_each(|line| context.send(ShellCommand::Print(line)));
        report.take_warnings();
        for error in report.errors.take_new() {
            if first_visit {
                context.log(&error);
            }
            if watching.error_cycles.len() < MOST_MARKS {
                watching.error_cycles.insert(position);
            }
            if shown {
                self.mode.open_errors().add(error);
            }
        }
        if let (None, Some(cycle)) = (watching.divergence, self.playhead.divergence()) {
            watching.divergence = Some(cycle);
            context.notices.add(&divergence_at(cycle), Tone::Bad);
        }
    }

    pub(super) fn draw_timeline(&self, overlay: &mut Overlay) {
        let Some(watching) = &self.watching else { return };
        let (position, seek) = (self.playhead.position(), self.seek());
        let speed = if self.speed == 1.0 { String::new() } else { format!(" x{}", self.speed) };
        let state = match seek {
            Some(Seek { target, slow_from: Some(from), .. }) => {
                format!(
                    "SEEKING {}%, Esc stops",
                    position.saturating_sub(from) * 100 / target.saturating_sub(from).max(1)
                )
            }
            _ if watching.timeline_hidden => return,
            _ if self.has_ended() => format!("THE END{speed}"),
            _ if self.is_frozen() || self.mode.has_errors() => format!("PAUSED{speed}"),
            _ => format!("PLAYING{speed}"),
        };
        let Watching { length, cut_short, divergence, ref error_cycles, .. } = *watching;
        let target = seek.map(|seek| seek.target);
        Timeline { state, position, length, target, errors: error_cycles, divergence, cut_short }.draw(overlay);
    }

    fn play_or_pause(&mut self) {
        let frozen = self.is_frozen();
        if let Mode::Seeking(seek) = &mut self.mode {
            seek.then_frozen = !frozen;
        } else if self.has_ended() {
            self.mode = Mode::Running;
            self.seek_to(0);
        } else {
            self.mode.set_base(if frozen { Mode::Running } else { Mode::Frozen });
        }
    }

    fn step_by(&mut self, cycles: i64) {
        self.seek_by(cycles);
        if let Mode::Seeking(seek) = &mut self.mode {
            seek.then_frozen = true;
        }
    }
}

fn divergence_at(cycle: u64) -> String {
    format!("the replay diverges: cycle {cycle} is the first checked cycle that differs")
}
