//! Changing the game by hand: console lines and dragged values, and turning a bug into a test.

use super::GameScreen;
use crate::app::console::Request;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{KeyPress, ShellCommand};
use crate::model::input::Edit;

impl GameScreen {
    /// Whether the game can be edited. If not, it says what to do first.
    pub(super) fn is_editable(&self, context: &mut Context) -> bool {
        if !self.playhead.is_live() {
            context.notices.replace("edit", "a recording cannot be changed until T takes it over", Tone::Plain);
        }
        self.playhead.is_live()
    }

    pub(super) fn toggle_console(&mut self, context: &mut Context) {
        self.console.open = !self.console.open && self.is_editable(context);
        self.release_keys();
    }

    pub(super) fn console_key(&mut self, key: &KeyPress, context: &mut Context) {
        let flyer = self.inspector.picked.as_ref().filter(|picked| !picked.gone).map(|picked| picked.id);
        match self.console.key(key) {
            Some(Request::Complete) => {
                let (length, names) =
                    self.playhead.simulation().world().completions(self.console.before_cursor(), flyer);
                self.console.complete(length, &names);
            }
            Some(Request::Run(line)) => {
                self.settle(context);
                self.keep_ghost();
                let answer = self.playhead.with_session(|session| Some(session.edit(Edit { line, flyer })));
                for line in self.playhead.report_mut().take_printed() {
                    self.console.write(&line, Tone::Plain);
                    context.send(ShellCommand::Print(line));
                }
                match answer {
                    Some(Ok(values)) => self.console.write(&values, Tone::Good),
                    Some(Err(mistake)) => self.console.write(&mistake.to_string(), Tone::Bad),
                    None => {}
                }
                self.after_edit(context);
            }
            None => {}
        }
    }

    /// Makes the assignment that a drag has come to. In a loop it is made at the start, in place of the last like it.
    pub(super) fn apply_drag(&mut self, context: &mut Context) {
        let Some(edit) = self.dragged.take() else { return };
        self.settle(context);
        if self.repeat.is_some() {
            context.notices.replace("edit", "this is set at the loop's start, until the next save", Tone::Plain);
            let target = |edit: &Edit| (edit.flyer, edit.line.split(" = ").next().map(String::from));
            self.restart_loop(|tweaks| {
                tweaks.retain(|old| target(old) != target(&edit));
                tweaks.push(edit);
            });
        } else {
            self.playhead.with_session(|session| _ = session.edit(edit));
        }
        self.after_edit(context);
    }

    fn after_edit(&mut self, context: &mut Context) {
        self.inspector.attach(self.playhead.simulation_mut());
        self.redraw(context);
        self.collect_output(context);
    }

    /// Shows a game that stands still as it would be drawn now, and notes the mistakes in that.
    pub(super) fn redraw(&mut self, context: &mut Context) {
        if !self.is_running(context)
            && let Some((picture, errors)) = self.playhead.with_session(|session| session.redraw())
        {
            context.picture.cut_to(&picture, self.manifest().effects);
            errors.into_iter().for_each(|error| self.playhead.report_mut().errors.push(error));
        }
    }

    /// Has the recording so far written into the topmost mod, with a test that plays it.
    pub(super) fn write_test(&mut self, context: &mut Context) {
        if self.watching.is_some() {
            return context.notices.add("a test is made while playing, not from a replay", Tone::Plain);
        }
        self.playhead.flush_recording();
        let error = self.playhead.report().errors.counted().last().map(|(error, _)| Box::new(error.clone()));
        context.send(ShellCommand::WriteTest(error));
    }
}
