//! What scripts print and get wrong, and what became of the files that were saved.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use crate::app::KeyPress;
use crate::app::console::Console;
use crate::app::context::Context;
use crate::app::overlay::{ErrorPanel, Overlay, Tone};
use crate::app::playhead::Playhead;
use crate::app::tool_keys::Tool;
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::sources::Sources;
use crate::model::touch;
use crate::simulation::Report;

/// The topic of the notice that counts repeated errors.
const REPEATS: &str = "repeats";
/// The topic of the notice about files that did not load.
const BROKEN: &str = "broken";
/// A key that was pressed this shortly before an error may be being hammered, and must rest before the panel takes it.
const RECENT_PLAY: Duration = Duration::from_secs(5);
const REST: Duration = Duration::from_secs(1);

/// The errors that the game has stopped for.
#[derive(Default)]
pub struct Messages {
    /// A line that says where the game's recording is.
    pub recording_note: Option<String>,
    panel: Option<ErrorPanel>,
    /// How many times errors had happened when that was last shown.
    error_count: u64,
    /// When each key was last pressed in play. While the panel is open, when each recent one last failed to rest.
    played: BTreeMap<&'static str, Instant>,
}

impl Messages {
    /// Whether the game has stopped to show errors.
    pub fn has_errors(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether there is another error than the one on screen.
    #[cfg(any(test, not(desktop)))]
    pub fn has_several_errors(&self) -> bool {
        self.panel.as_ref().is_some_and(|panel| panel.count() > 1)
    }

    /// Notes that the game was given `key`. A thumb that was on a touch button may next land on the panel's.
    pub fn note_play(&mut self, key: &'static str, now: Instant) {
        self.played.insert(if touch::is_key(key) { "mouse_left" } else { key }, now);
    }

    /// Whether `key` would close the panel unread, being still pressed for the game that has stopped.
    pub fn is_still_playing(&mut self, key: &KeyPress, now: Instant) -> bool {
        let can_close = matches!(key.name, "enter" | "num_enter" | "pad_south" | "mouse_left") && self.has_errors();
        let Some(last) = self.played.get_mut(key.name).filter(|last| can_close && now - **last < REST) else {
            return false;
        };
        *last = now;
        true
    }

    /// The id of the flyer that the error on screen names.
    pub fn flyer_at_fault(&self) -> Option<u64> {
        self.panel.as_ref()?.shown()?.flyer
    }

    /// Stops the game to show `error`, after any others.
    pub fn show(&mut self, error: ScriptError) {
        self.panel.get_or_insert_default().add(error);
    }

    /// Closes the panel of errors.
    pub fn dismiss(&mut self) {
        self.panel = None;
    }

    /// Answers a key if it is one of the panel's, and says whether it was. Space is one unless the game `takes_keys`.
    pub fn key_down(&mut self, key: &KeyPress, takes_keys: bool) -> bool {
        match (&mut self.panel, key.name) {
            (Some(panel), "tab" | "pad_right" | "pad_left") => panel.show_next(key.name != "pad_left"),
            (Some(_), "enter" | "num_enter" | "pad_south") if !key.repeat => self.dismiss(),
            (Some(_), "space") if !key.repeat && !takes_keys => self.dismiss(),
            _ => return false,
        }
        true
    }

    /// Passes on what a live game has printed and got wrong since the last call.
    pub fn collect(&mut self, report: &mut Report, console: &mut Console, context: &mut Context) {
        console.print(report.take_printed(), context);
        report.take_warnings().iter().for_each(|warning| context.warn(warning));
        let errors = report.errors.take_new();
        let note = self.recording_note.clone().filter(|_| !errors.is_empty());
        if !errors.is_empty() && !self.has_errors() {
            self.played.retain(|_, last| context.now - std::mem::replace(last, context.now) < RECENT_PLAY);
        }
        for error in errors {
            context.log(&error);
            context.mark(&error, false);
            self.show(error);
        }
        note.into_iter().for_each(|note| context.log(note));
        self.show_repeats(&report.errors, context);
    }

    /// Ends with the errors in `log`, since the scripts are changing or closing. The terminal gets their counts.
    pub fn conclude(&mut self, log: &ErrorLog, context: &mut Context) {
        log.repeats().for_each(|line| context.log(line));
        context.notices.withdraw(REPEATS);
        self.dismiss();
    }

    /// Draws the panel of errors, if it is open.
    pub fn draw(&self, overlay: &mut Overlay, playhead: &Playhead, is_recording: bool, context: &Context) {
        let (Some(panel), log) = (&self.panel, &playhead.timeline().listeners.report.errors) else { return };
        let can_ask = self.flyer_at_fault().is_some() && Tool::Console.is_allowed(playhead, context);
        let mut tools = Vec::from_iter(can_ask.then_some(("W", "who added this flyer?")));
        if is_recording {
            let note = format!("in cycle {} of the recording", playhead.position());
            return panel.draw(overlay, log, &note, [&[("Enter", "go on")], &tools]);
        }
        let note = self.recording_note.as_deref().unwrap_or_default();
        if !context.has_tools() {
            let save = context.is_in_page().then_some(("F10", context.test_tool_label()));
            let hints: Vec<_> = [("Enter", "play on"), ("Esc", "menu")].into_iter().chain(save).collect();
            return ErrorPanel::draw_plain(overlay, note, &hints);
        }
        let mut hints = Vec::from_iter(context.fix_advice().map(|advice| ("", advice)));
        hints.extend([("Enter", "play on"), ("Esc", "menu")]);
        if Tool::Rewind.is_allowed(playhead, context) {
            hints.extend([("F6", "rewind"), ("F5", "restart")]);
            tools.extend([(",", "look back"), ("F9", "console")]);
        }
        tools.extend(Tool::Test.is_allowed(playhead, context).then_some(("F10", context.test_tool_label())));
        panel.draw(overlay, log, note, [&hints, &tools]);
    }

    /// Keeps a notice up for as long as errors that were played past go on happening.
    fn show_repeats(&mut self, log: &ErrorLog, context: &mut Context) {
        let total = log.counted().map(|(_, count)| count).sum();
        let grew = total > std::mem::replace(&mut self.error_count, total);
        if let Some((error, count)) = log.counted().max_by_key(|(_, count)| *count)
            && grew
            && context.has_tools()
            && !self.has_errors()
        {
            let others = if total > count { format!(" ({total} errors in all)") } else { String::new() };
            context.notices.replace(REPEATS, &format!("{} has failed {count} times{others}", error.place()), Tone::Bad);
        }
    }
}

/// Names the `files` that took effect, and keeps a notice up about any of those `saved` that are not `running`.
pub fn report_reload(files: Vec<String>, saved: &Sources, running: &Sources, context: &mut Context) {
    let labels: BTreeSet<String> = saved.files().map(|file| saved.label(&file)).collect();
    let (kept, gone): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| labels.contains(file));
    for (verb, files) in [("reloaded", kept), ("removed", gone)] {
        if let Some(message) = in_brief(&files).map(|files| format!("{verb} {files}")) {
            context.log(&message);
            context.notices.replace(verb, &message, Tone::Good);
        }
    }
    match in_brief(&running.changes(saved).iter().map(|file| saved.label(file)).collect::<Vec<_>>()) {
        Some(files) => context.notices.pin(BROKEN, &format!("running without your changes to {files}"), Tone::Caution),
        None => context.notices.withdraw(BROKEN),
    }
}

/// The first of `files`, and how many more there are.
fn in_brief(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    Some(if others.is_empty() { first.clone() } else { format!("{first} and {} more", others.len()) })
}
