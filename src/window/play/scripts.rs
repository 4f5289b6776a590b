//! What scripts have to say, and what happens when they are saved.

use super::Play;
use crate::model::error::ScriptError;
use crate::model::sources::Sources;
use crate::window::console;
use crate::window::overlay::Tone;

/// The topic of the notice that counts repeated errors.
const REPEATS: &str = "repeats";

impl Play {
    /// Puts saved files to work. That lifts the pause for an error, and starts a playback that waited for a fix.
    pub(super) fn reload(&mut self, sources: Sources) {
        self.game.tell_repeats();
        let files = self.game.session.reload(sources);
        self.errors.close();
        self.desk.notices.withdraw(REPEATS);
        self.desk.inspector.attach(self.game.session.arcade_mut());
        self.load_sounds();
        self.collect_news();
        match &files[..] {
            [] => {}
            [file] => self.announce_reload(file),
            [file, others @ ..] => self.announce_reload(&format!("{file} and {} more", others.len())),
        }
        if !self.errors.is_open() {
            self.start_playback();
        }
        // The editor has the focus, so the game is paused; one cycle shows the change, or the mistake in it.
        if self.is_left() && !self.is_held() {
            self.cycle();
        }
    }

    /// Decodes the sounds that are new or changed.
    pub(super) fn load_sounds(&mut self) {
        let mistakes = self.desk.bank.update(self.game.session.arcade().sources());
        self.stop_for(mistakes);
    }

    /// Passes on what the game has printed, stored and got wrong since the last call.
    pub(super) fn collect_news(&mut self) {
        let arcade = self.game.session.arcade_mut();
        self.desk.dress(arcade.manifest(), "");
        console::print(arcade.take_printed());
        for warning in arcade.take_warnings() {
            console::tell(&format!("warning: {warning}"));
            self.desk.notices.add(&format!("warning: {}: {}", warning.place(), warning.message), Tone::Caution);
        }
        let new = arcade.errors_mut().take_new();
        self.stop_for(new);
        self.count_repeats();
        self.game.keep(&mut self.desk);
    }

    fn announce_reload(&mut self, what: &str) {
        let message = format!("reloaded {what}");
        console::tell(&message);
        self.desk.notices.replace("reload", &message, Tone::Good);
    }

    fn stop_for(&mut self, errors: Vec<ScriptError>) {
        if errors.is_empty() {
            return;
        }
        for error in errors {
            console::tell(&error.to_string());
            self.errors.add(error);
        }
        self.game.recording_note().inspect(|note| console::tell(note));
    }

    /// Keeps a notice up for as long as errors that were played past go on happening.
    fn count_repeats(&mut self) {
        let log = self.game.session.arcade().errors();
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
