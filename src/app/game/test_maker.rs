//! Makes a test of the game so far: that its error is gone, or that a field has the value which the user says is right.

use crate::app::console::{Console, Request};
use crate::app::context::Context;
use crate::app::overlay::{Overlay, Tone, draw_console};
use crate::app::playhead::Playhead;
use crate::app::{ArcadeCommand, KeyPress};
use crate::disk::{FieldCheck, RightValue, TestAim};
use crate::model::data::Data;

const ADVICE: &str = "MAKE A TEST. Enter writes it, and Esc does not.";

/// The question of what a field should be, while that is being asked.
#[derive(Default)]
pub struct TestMaker {
    /// Holds the question and the answer, and is open while it is asked.
    pub prompt: Console,
    /// The field, with the value that it has.
    asked: Option<(FieldCheck, Option<Data>)>,
}

impl TestMaker {
    /// Has a test written of the last error. With none, it asks about the `picked` field of the flyer with that id.
    pub fn begin(&mut self, picked: Option<(u64, &str)>, playhead: &mut Playhead, context: &mut Context) {
        playhead.rest();
        let error = playhead.report().errors.counted().last().map(|(error, _)| Box::new(error.clone()));
        if let Some(error) = error {
            context.send(ArcadeCommand::WriteTest(TestAim::NoError(error)));
        } else if let Err(problem) = self.ask(picked, playhead) {
            context.notices.replace("test", &problem, Tone::Caution);
        }
    }

    /// Gives a key to the prompt, and has the test written once there is an answer.
    pub fn key_down(&mut self, key: &KeyPress, context: &mut Context) {
        let (Some(Request::Run(answer)), Some((check, now))) = (self.prompt.key(key, context), &self.asked) else {
            return;
        };
        match RightValue::parse(&answer, now.as_ref()) {
            Some(right) => {
                context.send(ArcadeCommand::WriteTest(TestAim::Field(check.clone(), right)));
                self.prompt.open = false;
            }
            None => self.prompt.write("Write a number, two for a vector, true, false, nil or \"a text\".", Tone::Bad),
        }
    }

    /// Draws the question, while it is asked.
    pub fn draw(&self, overlay: &mut Overlay) {
        draw_console(overlay, &self.prompt, ADVICE);
    }

    fn ask(&mut self, picked: Option<(u64, &str)>, playhead: &mut Playhead) -> Result<(), String> {
        let advice = "no script has failed, so show what is wrong: press F1, click a flyer and then a field's name";
        let ((id, field), simulation) = (picked.ok_or(advice)?, playhead.simulation());
        if playhead.is_busy() {
            return Err("the game is still on its way to that cycle".into());
        }
        let (kind, frame) = (simulation.world().kind_of(id), simulation.frame());
        let kind = kind.ok_or_else(|| format!("flyer #{id} is not there in cycle {frame}"))?.to_string();
        let find = |fields: Option<Vec<(String, Data)>>| fields?.into_iter().find(|it| it.0 == field).map(|it| it.1);
        if find(simulation.inherited(id)).is_some() {
            return Err(format!("{field} comes from its kind, and a test sees only a flyer's own fields"));
        }
        let (now, shown) = (find(simulation.fields(id)), simulation.world().describe_field(id, field));
        self.prompt = Console::default();
        self.prompt.open = true;
        self.prompt.write(
            &format!("After cycle {frame}, {field} of {kind} #{id} is {shown}. What should it be?"),
            Tone::Caution,
        );
        self.asked = Some((FieldCheck { frame, id, kind, field: field.into(), shown }, now));
        playhead.set_running(false);
        Ok(())
    }
}
