//! The tools for looking into a game and changing it, and how they work together.

use std::time::{Duration, Instant};

use super::code::Code;
use super::drag::{self, Drag, Handle};
use super::scrubber::Scrubber;
use super::test_maker::TestMaker;
use super::trail::Trail;
use super::why::Why;
use crate::app::KeyPress;
use crate::app::console::{Console, Request};
use crate::app::context::Context;
use crate::app::inspector::Inspector;
use crate::app::overlay::{Overlay, Target, Tone, draw_console, draw_inspector};
use crate::app::playhead::{Moved, Playhead, SLICE};
use crate::app::tool_keys::Tool;
use crate::model::display::Point;
use crate::model::input::Edit;
use crate::simulation::Question;

/// The part of a frame that working out a trail may take while the loop plays.
const TRACING_SLICE: Duration = Duration::from_millis(8);

const CONSOLE_ADVICE: &str = "Lua, with fleets, and the picked flyer as self. Tab completes, Esc closes. Try help.";
const CONSOLE_HELP: &str = "\
A line of Lua runs between two cycles, and its values are shown. So is all that scripts print.
  fleets:count()                   how many flyers there are
  fleets:all(\"kind\")               those of one kind; Tab completes its name
  fleets:add(\"kind\", { ... })      adds one, with these fields
  self                             the flyer that is picked with F1, and its fields
  self.position = vec(100, 100)    changes it
Up and Down recall lines, Ctrl+V or Cmd+V pastes, and the wheel scrolls.
A global lasts until the next coin. A game in which you run a line enters no high score.";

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
    /// Shows the lines that ran for the picked flyer.
    pub code: Code,
    /// Writes a test of the game so far.
    pub test_maker: TestMaker,
    drag: Option<Drag>,
    /// What that drag has come to since the last tick.
    dragged: Option<Edit>,
}

impl Tools {
    /// When a tick next has work to do for them.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let waiting = self.scrubber.next_step().into_iter().chain(self.code.next_tick(now)).min();
        (self.dragged.is_some() || self.trail.is_busy()).then_some(now).or(waiting)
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

    /// Works on the code panel and the trail for what is left of a frame.
    pub fn after_cycle(&mut self, playhead: &mut Playhead, context: &mut Context) {
        self.code.work(playhead, context);
        self.code.prepare(playhead);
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
        self.code.follow(moved, &mut self.inspector, playhead, context);
        self.code.prepare(playhead);
    }

    /// Whether a prompt is open, which takes every key.
    pub fn is_typing(&self) -> bool {
        self.console.open || self.test_maker.prompt.open
    }

    /// Closes any prompt.
    pub fn stop_typing(&mut self) {
        (self.console.open, self.test_maker.prompt.open) = (false, false);
    }

    /// Gives `text` to the prompt that has the keys.
    pub fn paste(&mut self, text: &str) {
        if self.test_maker.prompt.open { &mut self.test_maker.prompt } else { &mut self.console }.paste(text);
    }

    /// Gives a key to that prompt, and runs or completes the console's line if the key asks for that.
    pub fn type_key(&mut self, key: &KeyPress, playhead: &mut Playhead, context: &mut Context) {
        if self.test_maker.prompt.open {
            return self.test_maker.key_down(key, context);
        }
        let flyer = self.inspector.picked.as_ref().filter(|picked| !picked.gone).map(|picked| picked.id);
        match self.console.key(key, context) {
            Some(Request::Complete) => {
                let (length, names) = playhead.simulation().world().completions(self.console.before_cursor(), flyer);
                self.console.complete(length, &names);
            }
            Some(Request::Run(line)) if ["help", "help()", "?"].contains(&line.trim()) => {
                self.console.write(CONSOLE_HELP, Tone::Good);
            }
            Some(Request::Run(_)) if !is_editable(playhead, context) => {}
            Some(Request::Run(line)) => {
                self.trail.keep_ghost();
                let answer = playhead.edit(Edit { line, flyer });
                self.console.print(playhead.report().take_printed(), context);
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
            Some(Target::Place(file, line, flyer)) => self.code.show(&file, line, flyer, playhead),
            Some(Target::Flyer(id)) => self.code.show_flyer(id),
            Some(Target::Code(target)) => self.code.press(target, playhead, context),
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
        let (Some(overlay), Some(drag)) = (context.overlay(), &mut self.drag) else { return };
        let (window, position) = (overlay.window(), self.scrubber.position_at(&overlay, pixel));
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
    pub fn draw_on_top(&self, overlay: &mut Overlay, playhead: &Playhead, context: &Context) {
        self.why.draw(overlay, playhead);
        draw_console(overlay, &self.console, CONSOLE_ADVICE);
        self.test_maker.draw(overlay);
        self.code.draw(overlay, playhead, context);
    }
}

/// Whether the game can be edited. If not, it says what to do first.
fn is_editable(playhead: &Playhead, context: &mut Context) -> bool {
    if !playhead.is_live() {
        context.notices.replace("edit", "a recording cannot be changed until T takes it over", Tone::Plain);
    }
    playhead.is_live()
}
