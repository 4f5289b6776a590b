//! What scripts have to say, and what happens when they are saved.

use std::collections::BTreeSet;

use super::Play;
use crate::console;
use crate::model::error::ScriptError;
use crate::model::sources::Sources;
use crate::window::overlay::Tone;

/// The topic of the notice that counts repeated errors.
const REPEATS: &str = "repeats";
/// The topic of the notice about files that did not load.
const BROKEN: &str = "broken";

impl Play {
    /// Puts saved files to work. That lifts the pause for an error, and starts a playback that waited for a fix.
    pub(super) fn reload(&mut self, sources: Sources) {
        self.game.tell_repeats();
        let old_keys = self.manifest().keys.clone();
        let mut files = self.game.session.reload(sources.clone());
        self.errors.close();
        self.desk.notices.withdraw(REPEATS);
        self.desk.inspector.attach(self.game.session.simulation_mut());
        let bad_sounds = self.load_sounds();
        files.retain(|file| !bad_sounds.contains(file));
        self.collect_news();
        self.tell_of_reload(files, &sources);
        if let Some(home) = self.player.home.as_ref().filter(|_| self.manifest().keys != old_keys) {
            for mistake in self.desk.settings.offer_keys(home, &self.game.name, &self.manifest().keys) {
                self.desk.announce(&mistake, Tone::Bad);
            }
        }
        if !self.errors.is_open() {
            self.start_playback();
        }
        // The editor has the focus, so the game is paused; one cycle shows the change, or the mistake in it.
        if self.is_left() && !self.is_held() {
            self.cycle();
        }
    }

    /// Decodes the sounds that are new or changed, and names the files that failed.
    pub(super) fn load_sounds(&mut self) -> Vec<String> {
        let mistakes = self.desk.bank.update(self.game.session.simulation().sources());
        let files = mistakes.iter().map(|mistake| mistake.file.clone()).collect();
        self.stop_for(mistakes);
        files
    }

    /// Passes on what the game has printed, stored and got wrong since the last call.
    pub(super) fn collect_news(&mut self) {
        let simulation = self.game.session.simulation_mut();
        self.desk.dress(simulation.manifest(), &self.game.mods, "");
        simulation.take_printed().into_iter().for_each(console::say);
        for warning in simulation.take_warnings() {
            console::complain(format_args!("warning: {warning}"));
            self.desk.notices.add(&format!("warning: {}: {}", warning.place(), warning.message), Tone::Caution);
        }
        let new = simulation.errors_mut().take_new();
        self.stop_for(new);
        self.count_repeats();
        self.game.keep(&mut self.desk);
    }

    /// Names the `files` that took effect, and keeps a notice up about any of those `saved` that did not.
    fn tell_of_reload(&mut self, files: Vec<String>, saved: &Sources) {
        let labels: BTreeSet<String> = saved.files().map(|file| saved.label(&file)).collect();
        let (kept, gone): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| labels.contains(file));
        for (verb, files) in [("reloaded", kept), ("removed", gone)] {
            if let Some(message) = in_brief(&files).map(|files| format!("{verb} {files}")) {
                console::complain(&message);
                self.desk.notices.replace(verb, &message, Tone::Good);
            }
        }
        let held_back = self.game.session.simulation().sources().changes(saved);
        match in_brief(&held_back.iter().map(|file| saved.label(file)).collect::<Vec<_>>()) {
            Some(files) => {
                self.desk.notices.pin(BROKEN, &format!("running without your changes to {files}"), Tone::Caution)
            }
            None => self.desk.notices.withdraw(BROKEN),
        }
    }

    fn stop_for(&mut self, errors: Vec<ScriptError>) {
        if errors.is_empty() {
            return;
        }
        for error in errors {
            console::complain(&error);
            self.errors.add(error);
        }
        self.game.recording_note().inspect(|note| console::complain(note));
    }

    /// Keeps a notice up for as long as errors that were played past go on happening.
    fn count_repeats(&mut self) {
        let log = self.game.session.simulation().errors();
        let total = log.counted().map(|(_, count)| count).sum();
        let grew = total > std::mem::replace(&mut self.error_count, total);
        if let Some((error, count)) = log.counted().max_by_key(|(_, count)| *count)
            && grew
            && !self.errors.is_open()
        {
            let others = if total > count { format!(" ({total} errors in all)") } else { String::new() };
            let text = format!("{} has failed {count} times{others}", error.place());
            self.desk.notices.replace(REPEATS, &text, Tone::Bad);
        }
    }
}

/// The first of `files`, and how many more there are.
fn in_brief(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    Some(if others.is_empty() { first.clone() } else { format!("{first} and {} more", others.len()) })
}
