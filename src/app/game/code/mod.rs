//! The code panel: the source of the picked flyer, with the lines that ran for it in this cycle.

mod finder;
mod follower;
mod stepping;

use std::time::Instant;

use self::finder::Finder;
use self::follower::Follower;
use self::stepping::Stride;
use super::scrubber;
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::inspector::Inspector;
use crate::app::overlay::{CodePanel, CodeTarget, Overlay, Tone};
use crate::app::playhead::{Moved, Playhead};
use crate::app::tool_keys::Tool;
use crate::app::{ArcadeCommand, KeyPress};
use crate::simulation::{LineWatch, Times};

/// The lines that a notch of the wheel scrolls by.
const NOTCH: i32 = 3;

/// Which code is shown, and where in it the user is.
#[derive(Default)]
pub struct Code {
    /// Whether the user has put it away.
    hidden: bool,
    /// Whether it lies at the top of the window, out of the way of a flyer that was clicked lower down.
    at_top: bool,
    /// The id of the flyer that the inspector had when it last looked.
    picked: Option<u64>,
    /// Whether the inspector has yet to be shown a flyer that was chosen here.
    leads_inspector: bool,
    /// Whether a search counts every flyer.
    any_flyer: bool,
    place: Option<Place>,
    follower: Follower,
    finder: Option<Finder>,
}

/// Where the user is.
#[derive(Default)]
struct Place {
    /// What messages call the file. It is empty until the first trace says which to show.
    file: String,
    /// The line at the top, from 0.
    top: u32,
    /// The line that has been clicked or stepped to, which stays as the cycles change.
    line: Option<u32>,
    /// The step of the trace that is at that line.
    step: Option<usize>,
}

impl Place {
    /// Goes to `line`, and scrolls if that is not well in sight.
    fn mark(&mut self, file: &str, line: u32) {
        if self.file != file || !(self.top + 1..self.top + CodePanel::ROWS).contains(&line) {
            (self.file, self.top) = (file.into(), line.saturating_sub(CodePanel::ROWS / 3));
        }
        self.line = Some(line);
    }
}

impl Code {
    /// Shows `line` of the script that a message calls `file`, as it ran for `flyer`.
    pub fn show(&mut self, file: &str, line: u32, flyer: Option<u64>, playhead: &Playhead) {
        let sources = playhead.simulation().saved_sources();
        let Some(file) = sources.script_called(file) else { return };
        self.place.insert(Place::default()).mark(&sources.label(&file), line);
        (self.hidden, self.leads_inspector, self.finder) = (false, true, None);
        self.follower.choose(flyer);
    }

    /// Shows the source of the flyer with this id.
    pub fn show_flyer(&mut self, id: u64) {
        (self.place, self.hidden, self.leads_inspector, self.finder) = (Some(Place::default()), false, true, None);
        self.follower.choose(Some(id));
    }

    /// Catches up with what has `moved`, and keeps to the same flyer as the `inspector`.
    pub fn follow(&mut self, moved: &Moved, inspector: &mut Inspector, playhead: &Playhead, context: &Context) {
        let picked = |inspector: &Inspector| inspector.picked.as_ref().map(|picked| picked.id);
        if self.leads_inspector {
            self.leads_inspector = playhead.is_busy();
            match self.follower.flyer().filter(|id| playhead.simulation().world().kind_of(*id).is_some()) {
                Some(id) if !playhead.is_busy() => inspector.show(playhead.simulation(), id),
                _ => inspector.open_on(playhead.simulation()),
            }
        } else if !inspector.open || picked(inspector) != self.picked {
            (self.place, self.finder) = (picked(inspector).map(|_| Place::default()), None);
            self.at_top = context.overlay().zip(context.pointer).is_some_and(CodePanel::would_cover);
            self.follower.choose(picked(inspector));
        }
        self.picked = picked(inspector);
        if moved.jumped || moved.changed || moved.stepped || playhead.is_busy() || playhead.is_running() {
            self.finder = None;
        }
        self.follower.follow(moved);
    }

    /// When a tick next has work to do for it.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.is_shown().then(|| self.finder.as_ref().map(|_| now).or(self.follower.due(now))).flatten()
    }

    /// Works on the search or the trace for one slice.
    pub fn work(&mut self, playhead: &mut Playhead, context: &mut Context) {
        let Some(place) = self.place.as_mut().filter(|_| !self.hidden && !playhead.is_busy()) else { return };
        if let Some(outcome) = self.finder.as_mut().and_then(|finder| finder.work(playhead, context)) {
            self.finder = None;
            if let Some(sighting) = outcome.filter(|sighting| sighting.flyer != self.follower.flyer()) {
                self.follower.choose(sighting.flyer);
                self.leads_inspector = true;
            }
        } else if self.follower.work(playhead, context) {
            if place.file.is_empty() {
                let (file, line) = self.follower.opening(playhead);
                (place.file, place.top) = (file, line.saturating_sub(2));
            }
            place.step = place.line.and_then(|line| self.follower.steps_at(&place.file, line).next());
        }
    }

    /// Answers a key if it is one of the panel's, and says whether it was. Unless the game is `halted`, or the timeline
    /// is in use, it leaves the game its own keys.
    pub fn key_down(&mut self, key: &KeyPress, halted: bool, playhead: &mut Playhead, context: &mut Context) -> bool {
        let is_bound = actions_of(key.name, &playhead.simulation().manifest().all_keys).next().is_some();
        if self.place.is_none() || is_bound && !halted && !scrubber::is_in_use(playhead) {
            return false;
        }
        match (key.name, Stride::of(key.name)) {
            ("v", _) => {
                self.hidden ^= !key.repeat;
                self.hidden.then(|| context.notices.replace("hidden", "V shows the code again", Tone::Plain));
            }
            _ if self.hidden => return false,
            (_, Some(stride)) => self.step(stride, playhead, context),
            _ if key.repeat => return false,
            ("escape", _) if self.finder.is_some() => self.finder = None,
            ("p", _) => self.find(Times::Last, playhead, context),
            ("n", _) => self.find(Times::First, playhead, context),
            ("y", _) => self.any_flyer ^= true,
            ("e", _) if context.can_edit() => self.edit(playhead, context),
            _ => return false,
        }
        true
    }

    /// Scrolls for a `key` that is a notch of the wheel, and says whether it was one.
    pub fn scroll(&mut self, key: &KeyPress) -> bool {
        let (Some(place), "wheel_up" | "wheel_down") = (&mut self.place, key.name) else { return false };
        let last = (self.follower.lines().len() as u32).saturating_sub(CodePanel::ROWS / 2);
        place.top = place.top.saturating_add_signed(if key.name == "wheel_up" { -NOTCH } else { NOTCH }).min(last);
        true
    }

    /// Answers a click in the panel.
    pub fn press(&mut self, target: CodeTarget, playhead: &mut Playhead, context: &mut Context) {
        match (target, &mut self.place) {
            (CodeTarget::Step(step), _) => self.go_to_step(step),
            (CodeTarget::Scroll(line), Some(place)) => place.top = line.saturating_sub(CodePanel::ROWS / 2),
            (CodeTarget::Line(line), Some(place)) => {
                if place.line.replace(line) != Some(line) {
                    place.step = None;
                }
                self.find(Times::Last, playhead, context);
            }
            _ => {}
        }
    }

    /// Reads the lines of the file that is to be shown. Call it before [`Code::draw`].
    pub fn prepare(&mut self, playhead: &Playhead) {
        self.place.iter().for_each(|place| self.follower.read(&place.file, playhead));
    }

    /// Draws it above whatever is at the foot of the window.
    pub fn draw(&self, overlay: &mut Overlay, playhead: &Playhead, context: &Context) {
        let Some(Place { file, top, line, step }) = self.place.as_ref().filter(|_| !self.hidden) else { return };
        CodePanel {
            file,
            lines: self.follower.lines(),
            top: *top,
            line: *line,
            trace: self.follower.trace(),
            step: *step,
            state: self.finder.as_ref().map_or_else(|| self.follower.state(), Finder::state),
            at_top: self.at_top,
            any_flyer: self.any_flyer,
            can_move: Tool::Freeze.is_allowed(playhead, context),
            can_edit: context.can_edit(),
        }
        .draw(overlay);
    }

    fn is_shown(&self) -> bool {
        self.place.is_some() && !self.hidden
    }

    fn go_to_step(&mut self, index: usize) {
        if let (Some(place), Some(step)) = (&mut self.place, self.follower.trace().steps.get(index)) {
            place.mark(&step.file, step.line);
            place.step = Some(index);
        }
    }

    fn step(&mut self, stride: Stride, playhead: &mut Playhead, context: &mut Context) {
        // The steps that it has are of the cycle that it is about to leave.
        let is_leaving = self.finder.is_some() || playhead.is_busy();
        let Some(place) = self.place.as_ref().filter(|_| !is_leaving && freeze(playhead, context)) else { return };
        match stride.take(&self.follower.trace().steps, place.step) {
            Ok(step) => self.go_to_step(step),
            Err(end) => context.notices.replace("code", end, Tone::Plain),
        }
    }

    /// Goes to the last or the next time that the marked line ran: in this cycle if it can, and else by a search.
    fn find(&mut self, times: Times, playhead: &mut Playhead, context: &mut Context) {
        let Some(Place { file, line: Some(line), step, .. }) = &self.place else {
            return context.notices.replace("code", "click a line first", Tone::Plain);
        };
        let mut steps = self.follower.steps_at(file, *line);
        let near = match times {
            Times::Last => steps.rfind(|other| step.is_none_or(|step| *other < step)),
            _ => steps.find(|other| step.is_none_or(|step| *other > step)),
        };
        drop(steps);
        if !freeze(playhead, context) {
        } else if let Some(step) = near {
            self.go_to_step(step);
        } else {
            let watch = LineWatch::new(file, *line, self.follower.flyer().filter(|_| !self.any_flyer));
            let begun = Finder::new(watch, times, playhead);
            self.finder = begun.map_err(|problem| context.notices.replace("code", &problem, Tone::Caution)).ok();
        }
    }

    fn edit(&self, playhead: &Playhead, context: &mut Context) {
        let Some(Place { file, top, line, .. }) = &self.place else { return };
        if let Some(file) = playhead.simulation().saved_sources().script_called(file) {
            context.send(ArcadeCommand::EditLine(file, line.unwrap_or(top + 1)));
        }
    }
}

/// Stops the game where it is, and says whether that is allowed.
fn freeze(playhead: &mut Playhead, context: &mut Context) -> bool {
    let is_allowed = Tool::Freeze.is_allowed_or_says(playhead, context);
    if is_allowed && !playhead.is_frozen() && !playhead.has_ended() {
        playhead.set_running(false);
    }
    is_allowed
}
