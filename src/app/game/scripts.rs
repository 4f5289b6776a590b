//! What scripts print, store and get wrong, and what happens when they are saved.

use std::collections::BTreeSet;

use super::GameScreen;
use super::mode::Mode;
use crate::app::ShellCommand;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::console;
use crate::model::error::ScriptError;
use crate::model::image::Image;
use crate::model::sources::Sources;

/// The topic of the notice that counts repeated errors.
const REPEATS: &str = "repeats";
/// The topic of the notice about files that did not load.
const BROKEN: &str = "broken";

impl GameScreen {
    /// Puts saved files to work. That lifts the pause for an error, starts a playback that waited for a fix, and
    /// starts a loop again.
    pub(super) fn reload(&mut self, sources: Sources, context: &mut Context) {
        self.settle(context);
        self.log_repeats(context);
        // What was dragged gives way to what the files now say.
        self.keep_ghost();
        self.restart_loop(Vec::clear);
        let old_keys = self.manifest().default_keys.clone();
        let mut files = self.playhead.reload(sources.clone());
        self.mode.close_errors();
        context.notices.withdraw(REPEATS);
        self.inspector.attach(self.playhead.simulation_mut());
        let bad_sounds = self.load_sounds(context);
        files.retain(|file| !bad_sounds.contains(file));
        if self.is_frozen() {
            self.redraw(context);
        }
        self.collect_output(context);
        self.report_reload(files, &sources, context);
        self.send_icon(context);
        if self.manifest().default_keys != old_keys {
            self.offer_keys(context);
        }
        if !self.mode.has_errors() {
            self.start_playback();
        }
        // The editor has the focus, so the game is paused. One cycle shows the change, or the mistake in it.
        if self.is_paused_by_blur(context) && matches!(self.mode, Mode::Running) {
            self.cycle(context);
        }
    }

    /// Gives the window the game's icon. Without one that loads, it has that of Flyers.
    pub(super) fn send_icon(&self, context: &mut Context) {
        let file = self
            .manifest()
            .icon
            .as_ref()
            .and_then(|name| self.playhead.simulation().sources().image(&Default::default(), name));
        context.send(ShellCommand::SetIcon(file.and_then(|file| Image::decode(&file.content.ok()?).ok())));
    }

    /// Has the game's actions listed in the settings file.
    pub(super) fn offer_keys(&self, context: &mut Context) {
        // A game.lua that failed to load has no actions, and every binding would be called a mistake.
        if !self.manifest().keys.is_empty() {
            context.send(ShellCommand::OfferKeys(self.manifest().default_keys.clone()));
        }
    }

    /// Decodes the sounds that are new or changed, and names the files that failed.
    pub(super) fn load_sounds(&mut self, context: &mut Context) -> Vec<String> {
        let sources = self.playhead.simulation().sources();
        if share_files(&self.sound_sources, sources) {
            return Vec::new();
        }
        self.sound_sources = sources.clone();
        let mistakes = context.sounds.update(sources);
        context.sounds.take_warnings().iter().for_each(|warning| context.warn(warning));
        let files = mistakes.iter().map(|mistake| mistake.file.clone()).collect();
        mistakes.iter().for_each(|mistake| context.warn(mistake));
        files
    }

    /// Passes on what the game has printed, stored and got wrong since the last call.
    pub(super) fn collect_output(&mut self, context: &mut Context) {
        if self.watching.is_some() {
            return self.collect_replayed_output(self.repeat.is_none(), context);
        }
        let report = self.playhead.report_mut();
        report.take_printed().into_iter().for_each(|line| context.send(ShellCommand::Print(line)));
        report.take_warnings().iter().for_each(|warning| context.warn(warning));
        let errors = report.errors.take_new();
        self.stop_for(errors, context);
        self.show_repeats(context);
    }

    /// Says in the terminal how often each error has been repeated.
    pub(super) fn log_repeats(&self, context: &mut Context) {
        console::repeats(&self.playhead.report().errors).for_each(|line| context.log(line));
    }

    /// Names the `files` that took effect, and keeps a notice up about any of those `saved` that did not.
    fn report_reload(&self, files: Vec<String>, saved: &Sources, context: &mut Context) {
        let labels: BTreeSet<String> = saved.files().map(|file| saved.label(&file)).collect();
        let (kept, gone): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| labels.contains(file));
        for (verb, files) in [("reloaded", kept), ("removed", gone)] {
            if let Some(message) = in_brief(&files).map(|files| format!("{verb} {files}")) {
                context.log(&message);
                context.notices.replace(verb, &message, Tone::Good);
            }
        }
        let held_back = self.playhead.simulation().sources().changes(saved);
        match in_brief(&held_back.iter().map(|file| saved.label(file)).collect::<Vec<_>>()) {
            Some(files) => {
                context.notices.pin(BROKEN, &format!("running without your changes to {files}"), Tone::Caution)
            }
            None => context.notices.withdraw(BROKEN),
        }
    }

    fn stop_for(&mut self, errors: Vec<ScriptError>, context: &mut Context) {
        if errors.is_empty() {
            return;
        }
        for error in errors {
            context.log(&error);
            self.mode.open_errors().add(error);
        }
        self.recording_note.iter().for_each(|note| context.log(note));
    }

    /// Keeps a notice up for as long as errors that were played past go on happening.
    fn show_repeats(&mut self, context: &mut Context) {
        let log = &self.playhead.report().errors;
        let total = log.counted().map(|(_, count)| count).sum();
        let grew = total > std::mem::replace(&mut self.error_count, total);
        if let Some((error, count)) = log.counted().max_by_key(|(_, count)| *count)
            && grew
            && context.has_tools()
            && !self.mode.has_errors()
        {
            let others = if total > count { format!(" ({total} errors in all)") } else { String::new() };
            context.notices.replace(REPEATS, &format!("{} has failed {count} times{others}", error.place()), Tone::Bad);
        }
    }
}

/// The first of `files`, and how many more there are.
fn in_brief(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    Some(if others.is_empty() { first.clone() } else { format!("{first} and {} more", others.len()) })
}

/// Whether both hold the very same files, which is far quicker to tell than whether their bytes are equal.
fn share_files(old: &Sources, new: &Sources) -> bool {
    fn addresses(sources: &Sources) -> impl Iterator<Item = (&String, Option<*const u8>)> {
        let files = sources.folders.iter().flat_map(|folder| &folder.files);
        files.map(|(path, content)| (path, content.as_ref().ok().map(|bytes| bytes.as_ptr())))
    }
    addresses(old).eq(addresses(new))
}
