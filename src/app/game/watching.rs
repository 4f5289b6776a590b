//! What the screen does only for a recording: its errors, its faults, and leaving it.

use std::sync::Arc;

use super::messages::Messages;
use crate::app::console::Console;
use crate::app::context::Context;
use crate::app::overlay::{Tone, minutes};
use crate::app::playhead::Playhead;
use crate::app::{Destination, HomePage, KeyPress, PlatformCommand};
use crate::model::error::ScriptError;
use crate::simulation::{Recording, Replay};

/// What is known of the recording being watched.
#[derive(Clone)]
pub struct Watching {
    /// All of it.
    pub recording: Arc<Recording>,
    /// The position at which it was last seen, which is where it was taken over if it has been.
    pub last_watched: u64,
    /// The page that leaving returns to. With none, leaving ends the program.
    back: Option<HomePage>,
    /// The furthest position reached. The terminal has already been told of the errors up to there.
    furthest: Option<u64>,
    divergence: Option<u64>,
}

impl Watching {
    /// Begins on `recording`, with a notice if it lacks its end.
    pub fn new(recording: Arc<Recording>, back: Option<HomePage>, context: &mut Context) -> Self {
        if recording.cut_short() {
            let message = format!("this recording was cut short; it plays up to {}", minutes(recording.cycles()));
            context.notices.add(&message, Tone::Caution);
        }
        Self { recording, last_watched: 0, back, furthest: None, divergence: None }
    }

    /// What is wrong with the recording, in a few words.
    pub fn trouble(&self) -> String {
        let differs = self.divergence.map(|cycle| format!("differs from cycle {cycle}"));
        differs.into_iter().chain(self.recording.cut_short().then(|| "cut short".into())).collect::<Vec<_>>().join(", ")
    }

    /// Leaves if `key` asks for that, and says whether it did. A game that was taken over keeps its own buttons.
    pub fn leaves(&self, key: &KeyPress, is_taken_over: bool, context: &mut Context) -> bool {
        let is_back = matches!(key.name, "pad_east" | "mouse_right") && !is_taken_over;
        match self.back {
            _ if !is_back && !matches!(key.name, "escape" | "pad_start") => return false,
            Some(page) => context.send(PlatformCommand::Open(Destination::Home(page))),
            None if key.name == "escape" => context.send(PlatformCommand::Quit),
            None => {}
        }
        true
    }

    /// Passes on what the recording has printed and got wrong. It stops for no error that was `skipped` or is in a loop.
    pub fn collect(
        &mut self,
        skipped: Vec<ScriptError>,
        playhead: &mut Playhead,
        messages: &mut Messages,
        console: &mut Console,
        context: &mut Context,
    ) {
        let (position, shows) = (playhead.position(), playhead.loop_ends().is_none());
        let first_visit = self.furthest.is_none_or(|furthest| position > furthest);
        self.furthest = self.furthest.max(Some(position));
        if !playhead.is_live() {
            self.last_watched = position;
        }
        let report = playhead.report();
        report.take_warnings();
        let (printed, errors) = (report.take_printed(), report.errors.take_new());
        skipped.iter().chain(&errors).filter(|_| first_visit).for_each(|error| context.log(error));
        if shows {
            console.print(printed, context);
            errors.into_iter().for_each(|error| messages.show(error));
        }
        if let (None, Some(cycle)) = (self.divergence, playhead.replay().and_then(Replay::divergence)) {
            self.divergence = Some(cycle);
            context.notices.add(&divergence_at(cycle), Tone::Bad);
        }
        // A page has no exit status, so its console gets the verdict.
        if context.is_in_page() && first_visit && !playhead.is_live() && position == self.recording.cycles() {
            let verdict = self.divergence.map_or("it is the same as the recording".into(), divergence_at);
            context.log(format_args!("played all {position} cycles: {verdict}"));
        }
    }

    /// Makes a replay that differed from its recording the error of `flyers replay FILE`.
    pub fn close(&self, context: &mut Context) {
        if let (Some(cycle), None) = (self.divergence, self.back) {
            context.send(PlatformCommand::Fail(divergence_at(cycle)));
        }
    }
}

fn divergence_at(cycle: u64) -> String {
    format!("the replay diverges: cycle {cycle} is the first checked cycle that differs")
}
