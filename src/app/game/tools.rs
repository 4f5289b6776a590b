//! The tools for looking into a game and changing it, and how they work together.

use std::time::{Duration, Instant};

use super::drag::{self, Drag, Handle};
use super::scrubber::Scrubber;
use super::trail::Trail;
use super::why::Why;
use crate::app::console::{Console, Request};
use crate::app::context::Context;
use crate::app::inspector::Inspector;
use crate::app::overlay::{Overlay, Target, Tone, draw_console, draw_inspector};
use crate::app::playhead::{Moved, Playhead, SLICE};
use crate::app::tool_keys::Tool;
use crate::app::{KeyPress, PlatformCommand};
use crate::model::display::Point;
use crate::model::input::Edit;
use crate::simulation::Question;

/// The part of a frame that working out a trail may take while the loop plays.
const TRACING_SLICE: Duration = Duration::from_millis(8);

/// Each tool, with its own state.
#[derive(Default)]
pub struct Tools {
    /// Shows the flyers and their fields.
    pub inspector: Inspector,
    /// Runs lines of Lua.
    pub console: Console,
    /// Moves the game through time.
    pub scrubber: Scrubber,
    /// Shows where the picked flyer goes in a loop.
    pub trail: Trail,
    /// Finds what changed a field.
    pub why: Why,
    drag: Option<Drag>,
    /// What that drag has come to since the last tick.
    dragged: Option<Edit>,
}

impl Tools {
    /// When a tick next has work to do for them.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        (self.dragged.is_some() || self.trail.is_busy()).then_some(now).or(self.scrubber.next_step())
    }

    /// Does what a held key or a drag has come to.
    pub fn before_cycle(&mut self, playhead: &mut Playhead, context: &mut Context) {
        self.scrubber.tick(playhead, context.now);
        let Some(edit) = self.dragged.take() else { return };
        if playhead.loop_ends().is_some() {
            context.notices.replace("edit", "this is set at the loop's start, until the next save", Tone::Plain);
        }
        playhead.tweak(edit.clone(), |old| drag::have_same_target(old, &edit));
    }

    /// Works on the trail for what is left of a frame.
    pub fn after_cycle(&mut self, playhead: &mut Playhead) {
        let slice = if playhead.is_frozen() || self.drag.is_some() { SLICE } else { TRACING_SLICE };
        self.trail.work(self.inspector.picked.as_ref(), playhead, slice);
    }

    /// Catches up with what has `moved`.
    pub fn follow(&mut self, moved: &mut Moved, playhead: &mut Playhead, context: &mut Context) {
        // Profiling costs time, and in a loop the trail needs the room that the profile takes.
        let profiles = self.inspector.open && playhead.loop_ends().is_none();
        self.inspector.follow_profile(playhead.timeline_in_place().profile(), profiles);
        if moved.jumped || moved.changed || moved.stepped {
            self.inspector.refresh(playhead.simulation());
        }
        if moved.changed {
            self.trail.outdate();
        }
        moved.answer.take().into_iter().for_each(|answer| self.why.take_answer(answer, playhead, context));
        self.scrubber.follow(playhead);
    }

    /// Opens or closes the console.
    pub fn toggle_console(&mut self, playhead: &Playhead, context: &mut Context) {
        self.console.open = !self.console.open && is_editable(playhead, context);
    }

    /// Gives a key to the console, and runs or completes its line if the key asks for that.
    pub fn console_key(&mut self, key: &KeyPress, playhead: &mut Playhead, context: &mut Context) {
        let flyer = self.inspector.picked.as_ref().filter(|picked| !picked.gone).map(|picked| picked.id);
        match self.console.key(key) {
            Some(Request::Complete) => {
                let (length, names) = playhead.simulation().world().completions(self.console.before_cursor(), flyer);
                self.console.complete(length, &names);
            }
            Some(Request::Run(line)) => {
                self.trail.keep_ghost();
                let answer = playhead.edit(Edit { line, flyer });
                for line in playhead.report().take_printed() {
                    self.console.write(&line, Tone::Plain);
                    context.send(PlatformCommand::Print(line));
                }
                match answer {
                    Some(Ok(values)) => self.console.write(&values, Tone::Good),
                    Some(Err(mistake)) => self.console.write(&mistake.to_string(), Tone::Bad),
                    None => {}
                }
            }
            None => {}
        }
    }

    /// Shows the flyer `id`, and asks who added it.
    pub fn ask_who_added(&mut self, id: u64, playhead: &mut Playhead) {
        self.inspector.show(playhead.simulation(), id);
        self.why.ask(Question { id, field: Vec::new() }, playhead);
    }

    /// Answers a press of the mouse's button on `target`, or on the game itself, and says whether a tool took it.
    pub fn press(&mut self, target: Option<Target>, playhead: &mut Playhead, context: &mut Context) -> bool {
        let (Some(window), Some(pixel)) = (context.window, context.pointer) else { return false };
        let picked = self.inspector.picked.as_ref().map(|picked| picked.id);
        match target {
            Some(Target::Track) => self.drag = Some(Drag::Playhead),
            Some(Target::LoopEnd(end)) => self.drag = Some(Drag::LoopEnd(end)),
            Some(Target::Kind(kind)) => self.inspector.click_kind(playhead.simulation(), &kind),
            Some(Target::Why(field)) => {
                if let Some(id) = picked.filter(|_| Tool::Console.is_allowed_or_says(playhead, context)) {
                    self.why.ask(Question { id, field: field.into_iter().collect() }, playhead);
                }
            }
            Some(Target::Dial(dial)) => self.drag = picked.map(|id| Drag::value(id, Handle::Number(dial), pixel)),
            Some(Target::Key(_) | Target::Panel) => {}
            None if self.inspector.open => {
                self.inspector.click(playhead.simulation(), window, pixel);
                let spot = self.inspector.picked_spot();
                self.drag =
                    spot.map(|it| Drag::value(it.id, Handle::Position(it.collider.circle.at, it.camera), pixel));
            }
            None => return false,
        }
        self.drag_to(pixel, playhead, context);
        true
    }

    /// Moves whatever the mouse is holding.
    pub fn drag_to(&mut self, pixel: Point, playhead: &mut Playhead, context: &mut Context) {
        let (Some(window), Some(drag)) = (context.window, &mut self.drag) else { return };
        let position = self.scrubber.position_at(window, pixel);
        match drag {
            Drag::Playhead if playhead.loop_ends().is_some() => playhead.freeze_at(position),
            Drag::Playhead => playhead.seek_to(position),
            Drag::LoopEnd(end) => playhead.move_loop_end(*end, position),
            Drag::Value(value) => {
                let Some(edit) = value.moved_to(pixel, window, playhead.simulation()) else { return };
                if !std::mem::replace(&mut value.has_moved, true) {
                    if !Tool::Console.is_allowed_or_says(playhead, context) || !is_editable(playhead, context) {
                        return self.drag = None;
                    }
                    self.trail.keep_ghost();
                }
                self.dragged = Some(edit);
            }
        }
    }

    /// Lets go of whatever the mouse is holding, which may be a button that stands for a step key.
    pub fn release(&mut self, playhead: &mut Playhead) {
        self.scrubber.key_up(None);
        if let (Some(Drag::LoopEnd(_)), Some(ends)) = (self.drag.take(), playhead.loop_ends()) {
            playhead.set_loop(ends);
            playhead.set_running(true);
        }
    }

    /// Draws the tools that mark places in the game, and so lie beneath all else.
    pub fn draw_beneath(&self, overlay: &mut Overlay, playhead: &Playhead, context: &Context) {
        draw_inspector(overlay, &self.inspector, context.picture.game(), Tool::Console.is_allowed(playhead, context));
        self.inspector.picked.iter().for_each(|picked| self.trail.draw(overlay, picked, playhead));
    }

    /// Draws the tools that lie over all else.
    pub fn draw_on_top(&self, overlay: &mut Overlay, playhead: &Playhead) {
        self.why.draw(overlay, playhead);
        draw_console(overlay, &self.console);
    }
}

/// Whether the game can be edited. If not, it says what to do first.
fn is_editable(playhead: &Playhead, context: &mut Context) -> bool {
    if !playhead.is_live() {
        context.notices.replace("edit", "a recording cannot be changed until T takes it over", Tone::Plain);
    }
    playhead.is_live()
}
