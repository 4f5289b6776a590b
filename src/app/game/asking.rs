//! Asking why: the search, and the answer that stays up at the cycle that it names.

use std::time::Instant;

use super::GameScreen;
use super::mode::Mode;
use super::seeking::SLICE;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::tools::Tool;
use crate::model::error::ScriptError;
use crate::simulation::{Question, Search};

/// A search under way.
pub struct Inquiry {
    /// The work.
    pub search: Search,
    /// The cycle to return to if it finds nothing.
    pub origin: u64,
    question: Question,
}

/// What a search has found.
pub struct Explanation {
    /// In the words of `replay --why`.
    pub text: String,
    /// The cycle that it is shown at.
    pub position: u64,
    /// The handlers to pass over in looking further back: those so far and the one just found. None if none was.
    pub passed_over: Option<Vec<u32>>,
    question: Question,
}

/// The id of the flyer that `error` names.
pub fn flyer_at_fault(error: &ScriptError) -> Option<u64> {
    let (_, after) = error.context.as_ref().unwrap_or(&error.message).split_once(" #")?;
    after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

impl GameScreen {
    /// Starts to look back. Asking again of a field finds the change before.
    pub(super) fn ask(&mut self, question: Question, context: &mut Context) {
        if !self.allows_or_says(Tool::Console, context) {
            return;
        }
        self.settle(context);
        let origin = self.playhead.position();
        let is_repeat = |last: &Explanation| last.question == question && last.position == origin;
        if self.explanation.as_ref().is_some_and(is_repeat) && !question.field.is_empty() && origin > 1 {
            self.playhead.seek(origin - 1, None);
        }
        match self.playhead.look_back(|session| session.ask(&question)) {
            Ok(search) => self.mode = Mode::Asking(Box::new(Inquiry { search, origin, question })),
            Err(problem) => {
                context.notices.add(&problem, Tone::Caution);
                self.freeze_at(origin);
            }
        }
    }

    /// The answer that is on screen.
    pub(super) fn shown_explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref().filter(|it| self.is_frozen() && it.position == self.destination())
    }

    /// Asks again, passing over the handler that the answer on screen names. Says whether there is such an answer.
    pub(super) fn ask_past_handler(&mut self, context: &mut Context) -> bool {
        let Some(Explanation { passed_over: Some(handlers), question, .. }) = self.shown_explanation() else {
            return false;
        };
        let (handlers, question) = (handlers.clone(), question.clone());
        // The search takes in this cycle too, where another handler may have come first.
        self.explanation = None;
        self.ask(question, context);
        if let Mode::Asking(inquiry) = &mut self.mode {
            inquiry.search.passed_over = handlers;
        }
        true
    }

    /// Asks who added the flyer that the error panel blames, and shows that flyer.
    pub(super) fn ask_about_error(&mut self, context: &mut Context) {
        let Mode::Failed { panel, .. } = &self.mode else { return };
        if let Some(id) = panel.shown().and_then(flyer_at_fault).filter(|_| self.allows(Tool::Console, context)) {
            self.inspector.show(self.playhead.simulation_mut(), id);
            self.ask(Question { id, field: Vec::new() }, context);
        }
    }

    /// Searches for one slice, and goes to what it finds.
    pub(super) fn continue_asking(&mut self, context: &mut Context) {
        let Mode::Asking(inquiry) = &mut self.mode else { return };
        let (origin, deadline) = (inquiry.origin, Some(Instant::now() + SLICE));
        match self.playhead.look_back(|session| session.search(&mut inquiry.search, deadline)) {
            None => {}
            Some(Ok(findings)) => {
                let text = findings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
                let position = findings.last().map_or(origin, |last| self.playhead.position_of(last.frame)).max(1);
                context.log(&text);
                let handler = findings.last().and_then(|last| last.handler());
                let passed_over = handler.map(|handler| [&inquiry.search.passed_over[..], &[handler]].concat());
                self.explanation =
                    Some(Explanation { text, position, passed_over, question: inquiry.question.clone() });
                self.freeze_at(position);
            }
            Some(Err(problem)) => {
                context.notices.add(&problem, Tone::Caution);
                self.freeze_at(origin);
            }
        }
    }
}
