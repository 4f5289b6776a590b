//! What the screen does only for a recording: its end, its errors, and leaving it.

use super::GameScreen;
use crate::app::context::Context;
use crate::app::overlay::{Tone, minutes};
use crate::app::{Destination, HomePage, KeyPress, ShellCommand};
use crate::simulation::Recording;

/// What is known of the recording being watched.
#[derive(Default)]
pub struct Watching {
    cut_short: bool,
    /// The page that leaving returns to. With none, leaving ends the program.
    back: Option<HomePage>,
    /// The furthest cycle reached. The terminal has already been told of the errors up to there.
    furthest: Option<u64>,
    divergence: Option<u64>,
}

impl Watching {
    /// Begins on `recording`, with a notice if it lacks its end.
    pub fn new(recording: &Recording, back: Option<HomePage>, context: &mut Context) -> Self {
        let (length, cut_short) = (recording.cycles(), recording.cut_short());
        if cut_short {
            let message = format!("this recording was cut short; it plays up to {}", minutes(length));
            context.notices.add(&message, Tone::Caution);
        }
        Self { cut_short, back, ..Self::default() }
    }

    /// What is wrong with the recording, in a few words.
    pub fn trouble(&self) -> String {
        let differs = self.divergence.map(|cycle| format!("differs from cycle {cycle}"));
        differs.into_iter().chain(self.cut_short.then(|| "cut short".into())).collect::<Vec<_>>().join(", ")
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
        !self.playhead.is_live() && self.repeat.is_none() && self.playhead.position() >= *self.playhead.range().end()
    }

    /// Leaves a recording if `key` asks for that, and says whether it did.
    pub(super) fn leaves_recording(&self, key: &KeyPress, context: &mut Context) -> bool {
        let Some(Watching { back, .. }) = self.watching else { return false };
        let is_back = matches!(key.name, "pad_east" | "mouse_right") && !self.playhead.is_live();
        match back {
            _ if !is_back && !matches!(key.name, "escape" | "pad_start") => return false,
            Some(page) => context.send(ShellCommand::Open(Destination::Home(page))),
            None if key.name == "escape" => context.send(ShellCommand::Quit),
            None => {}
        }
        true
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
            if shown {
                self.mode.open_errors().add(error);
            }
        }
        if let (None, Some(cycle)) = (watching.divergence, self.playhead.divergence()) {
            watching.divergence = Some(cycle);
            context.notices.add(&divergence_at(cycle), Tone::Bad);
        }
    }
}

fn divergence_at(cycle: u64) -> String {
    format!("the replay diverges: cycle {cycle} is the first checked cycle that differs")
}
