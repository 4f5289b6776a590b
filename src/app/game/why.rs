//! Asking why: the question, and the answer that stays up at the cycle that it names.

use crate::app::context::Context;
use crate::app::overlay::{Overlay, Tone, draw_explanation};
use crate::app::playhead::Playhead;
use crate::simulation::{Answer, Question, Search};

/// The last question, and what was found.
#[derive(Default)]
pub struct Why {
    question: Option<Question>,
    /// The lines whose changes did not count.
    passed_over: Vec<String>,
    found: Option<Explanation>,
}

struct Explanation {
    /// In the words of `replay --why`.
    text: String,
    /// The position that it is shown at.
    position: u64,
    /// The line that it names, if there may be a change before that one's.
    place: Option<String>,
    /// The id of the flyer whose handler it names.
    actor: Option<u64>,
}

impl Why {
    /// Starts to look back. Asking again of a field finds the change before.
    pub fn ask(&mut self, question: Question, playhead: &mut Playhead) {
        let is_repeat = self.question.as_ref() == Some(&question) && self.shown(playhead).is_some();
        let back = u64::from(is_repeat && !question.field.is_empty());
        (self.question, self.passed_over) = (Some(question), Vec::new());
        self.search((playhead.destination() - back).max(*playhead.range().start()), playhead);
    }

    /// Asks again, passing over the line that the answer on screen names. Says whether there is such an answer.
    pub fn ask_past_line(&mut self, playhead: &mut Playhead) -> bool {
        let Some(place) = self.shown(playhead).and_then(|found| found.place.clone()) else { return false };
        self.passed_over.push(place);
        // The search takes in this cycle too, where another line may have come first.
        self.search(playhead.destination(), playhead);
        true
    }

    /// The id of the flyer and the name of the field that were last asked about.
    pub fn picked_field(&self) -> Option<(u64, &str)> {
        self.question.as_ref().and_then(|question| Some((question.id, question.field.first()?.as_str())))
    }

    /// Takes the answer that `playhead` is now on its way to.
    pub fn take_answer(&mut self, answer: Answer, playhead: &Playhead, context: &mut Context) {
        match answer {
            Ok(findings) => {
                let text = findings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
                context.log(&text);
                let place = findings.last().and_then(|last| last.place());
                let actor = findings.last().and_then(|last| last.actor());
                self.found = Some(Explanation { text, position: playhead.destination(), place, actor });
            }
            Err(problem) => context.notices.add(&problem, Tone::Caution),
        }
    }

    /// Draws the answer, while the game stands at its cycle.
    pub fn draw(&self, overlay: &mut Overlay, playhead: &Playhead) {
        if let Some(found) = self.shown(playhead) {
            draw_explanation(overlay, &found.text, found.actor, found.place.is_some());
        }
    }

    fn search(&mut self, from: u64, playhead: &mut Playhead) {
        let Some(question) = &self.question else { return };
        self.found = None;
        let lap = playhead.loop_ends().and_then(|[start, _]| from.checked_sub(start));
        playhead.ask(from, |timeline| {
            let mut search = Search::new(timeline, question)?;
            search.passed_over.clone_from(&self.passed_over);
            lap.into_iter().for_each(|lap| search.stay_in_loop(timeline.simulation().frame().saturating_sub(lap)));
            Ok(search)
        });
    }

    fn shown(&self, playhead: &Playhead) -> Option<&Explanation> {
        self.found.as_ref().filter(|found| playhead.is_frozen() && found.position == playhead.destination())
    }
}
