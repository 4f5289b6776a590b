//! The timeline, which is the same for a game and for a recording: when it shows, and what its keys do.

use std::time::{Duration, Instant};

use super::GameScreen;
use super::mode::Mode;
use super::rewind::Playback;
use super::seeking::Seek;
use crate::app::KeyPress;
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::overlay::{Overlay, TimelineBar, Tone};
use crate::app::timing::CYCLE;
use crate::model::CYCLES_PER_SECOND;

const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 8.0;
/// How far an arrow key jumps.
pub const SHORT_SEEK: i64 = 5 * CYCLES_PER_SECOND as i64;
const LONG_SEEK: i64 = 60 * CYCLES_PER_SECOND as i64;
/// The cycles that the track spans in a live game at first, and the fewest that it can.
const USUAL_SPAN: u64 = 20 * CYCLES_PER_SECOND;
const LEAST_SPAN: u64 = 2 * CYCLES_PER_SECOND;
/// A step key that is held for this long keeps moving, and after each `SPEEDING` it moves faster.
const HOLD: Duration = Duration::from_millis(220);
const SPEEDING: Duration = Duration::from_secs(2);

/// The part of the past that the track shows, and the key that is moving the game along it.
#[derive(Default)]
pub struct Scrubber {
    /// How many cycles it spans, once the user has chosen that.
    span: Option<u64>,
    /// The cycles at its two ends.
    pub shown: [u64; 2],
    /// The step key that is down.
    pub held: Option<HeldKey>,
    /// Whether the user has put the timeline of a recording away.
    hidden: bool,
}

/// A step key that is down.
#[derive(Clone, Copy)]
pub struct HeldKey {
    /// Its name.
    pub name: &'static str,
    since: Instant,
    /// When it next moves the game.
    pub due: Instant,
}

impl GameScreen {
    /// Whether the timeline has the keys that it shows.
    pub(super) fn has_timeline(&self) -> bool {
        !self.playhead.is_live() || self.is_frozen() || self.repeat.is_some()
    }

    /// Answers a key if it is one of the timeline's, and says whether it was.
    pub(super) fn timeline_key(&mut self, key: &KeyPress, context: &mut Context) -> bool {
        let is_busy = matches!(self.mode, Mode::Seeking(Seek { slow_from: Some(_), .. }));
        let takes_no_keys = !self.playhead.is_live() || self.repeat.is_some();
        match key.name {
            "left" | "pad_left" => self.seek_by(-SHORT_SEEK),
            "right" | "pad_right" => self.seek_by(SHORT_SEEK),
            "page_up" | "pad_left_bumper" => self.seek_by(-LONG_SEEK),
            "page_down" | "pad_right_bumper" => self.seek_by(LONG_SEEK),
            "up" | "pad_up" if takes_no_keys => self.speed = (self.speed * 2.0).min(FASTEST),
            "down" | "pad_down" if takes_no_keys => self.speed = (self.speed / 2.0).max(SLOWEST),
            "wheel_up" | "equals" => self.zoom(0.5),
            "wheel_down" | "minus" => self.zoom(2.0),
            _ if key.repeat => return false,
            name @ ("comma" | "period") => {
                self.scrubber.held = Some(HeldKey { name, since: context.now, due: context.now + HOLD });
                self.step_by(if name == "comma" { -1 } else { 1 });
            }
            "home" => self.seek_to(0),
            "end" => self.seek_to(u64::MAX),
            "left_bracket" => self.mark_loop_start(context),
            "right_bracket" => self.mark_loop_end(context),
            "backslash" => self.end_loop(),
            "t" => self.take_over(context),
            "enter" | "num_enter" | "pad_south" => self.play_or_freeze(),
            "space" if takes_no_keys && self.mode.has_errors() => self.mode.close_errors(),
            "space" if takes_no_keys => self.play_or_freeze(),
            // While the game is frozen, a key that it binds is held for the next step.
            "h" if takes_no_keys || actions_of("h", &self.manifest().keys).next().is_none() => {
                self.scrubber.hidden ^= true;
                if self.scrubber.hidden {
                    context.notices.replace("hidden", "H shows the timeline again", Tone::Plain);
                }
            }
            "escape" | "pad_east" if matches!(self.mode, Mode::Asking(_)) => self.freeze_at(self.destination()),
            "escape" | "pad_east" if is_busy => self.end_seek(context),
            _ => return false,
        }
        true
    }

    /// Moves by a few cycles, and freezes.
    pub(super) fn step_by(&mut self, cycles: i64) {
        self.freeze_at(self.destination().saturating_add_signed(cycles));
    }

    /// Moves the game for a step key that is being held.
    pub(super) fn follow_held_key(&mut self, now: Instant) {
        let Some(held) = self.scrubber.held.as_mut().filter(|held| held.due <= now) else { return };
        let cycles = 1 << ((now - held.since).div_duration_f32(SPEEDING) as u32).min(3);
        held.due = (held.due + CYCLE).max(now);
        let cycles = if held.name == "comma" { -cycles } else { cycles };
        self.step_by(cycles);
    }

    /// Freezes the game, or lets it go on with the input that it had.
    pub(super) fn play_or_freeze(&mut self) {
        let (frozen, has_ended) = (self.is_frozen(), self.has_ended());
        match &mut self.mode {
            Mode::Asking(_) => {}
            Mode::Seeking(seek) => seek.then_frozen = !frozen,
            _ if has_ended => {
                self.mode = Mode::Running;
                self.seek_to(0);
            }
            _ => self.mode.set_base(if frozen { Mode::Running } else { Mode::Frozen }),
        }
    }

    /// Notes that a live game is about to run through input that it has had before.
    pub(super) fn note_playback(&mut self) {
        let (from, to) = (self.playhead.position(), *self.playhead.range().end());
        let goes_on = matches!(self.mode, Mode::Running) && self.playhead.is_live() && self.repeat.is_none();
        if goes_on && from < to {
            self.playback.get_or_insert(Playback { from, to });
        }
    }

    /// Lets the game go on from here with the player's own input.
    fn take_over(&mut self, context: &mut Context) {
        self.settle(context);
        if !self.playhead.is_live() {
            context.notices.add("you have the controls; nothing of this is saved", Tone::Plain);
        }
        self.end_loop();
        self.playhead.take_over();
        (self.mode, self.playback, self.speed) = (Mode::Running, None, 1.0);
        self.after_jump(context);
    }

    fn zoom(&mut self, factor: f64) {
        let ([from, to], here) = (self.scrubber.shown, self.destination());
        let span = (((to - from) as f64 * factor) as u64).max(LEAST_SPAN);
        self.scrubber.span = Some(span);
        self.scrubber.shown[1] = here + span / 2;
    }

    /// Moves the track's ends as little as keeps the game between them.
    pub(super) fn follow_with_track(&mut self) {
        self.scrubber.hidden &= self.has_timeline();
        let (range, here) = (self.playhead.range(), self.destination());
        let (first, last) = (range.start().saturating_sub(1), *range.end());
        let usual = if self.playhead.is_live() { USUAL_SPAN } else { last };
        let span = self.scrubber.span.unwrap_or(usual).min(last - first);
        let end = if self.has_timeline() { self.scrubber.shown[1] } else { last };
        let end = end.clamp(here, here + span).clamp(first + span, last);
        self.scrubber.shown = [end - span, end];
    }

    pub(super) fn draw_timeline(&self, overlay: &mut Overlay, context: &Context) {
        let (position, is_live) = (self.destination(), self.playhead.is_live());
        let speed = if self.speed == 1.0 { String::new() } else { format!(" x{}", self.speed) };
        let state = match &self.mode {
            Mode::Seeking(Seek { target, slow_from: Some(from), .. }) => {
                let done = self.playhead.position().saturating_sub(*from) * 100 / target.saturating_sub(*from).max(1);
                format!("SEEKING {}%, Esc stops", done.min(99))
            }
            Mode::Asking(inquiry) => format!("LOOKING BACK {:.0}%, Esc stops", inquiry.search.progress() * 100.0),
            _ if !self.has_timeline() || self.scrubber.hidden => return,
            _ if self.has_ended() => format!("THE END{speed}"),
            _ if self.is_frozen() || self.mode.has_errors() => format!("FROZEN AT CYCLE {position}{speed}"),
            _ if self.repeat.is_some() => format!("LOOPING{speed}"),
            _ => format!("PLAYING{speed}"),
        };
        let go_on = if self.is_frozen() { "go on" } else { "freeze" };
        let mut moves = vec![("F2", go_on), (",", "back"), (".", "on"), ("Left", "-5 s"), ("Right", "+5 s")];
        moves.extend([("-", "wider"), ("=", "closer"), ("T", "take over")]);
        let mut tools = match self.repeat {
            Some(_) => vec![("[", "start"), ("]", "end"), ("\\", "leave loop")],
            None => vec![("[", "loop from here"), ("]", "loop to here")],
        };
        tools.push(("F1", if self.repeat.is_some() { "pick a trail" } else { "inspect" }));
        if !is_live || self.repeat.is_some() || actions_of("h", &self.manifest().keys).next().is_none() {
            tools.push(("H", "hide"));
        }
        tools.extend(match self.watching {
            None => &[("F9", "console"), ("F10", "make a test")][..],
            Some(_) if is_live => &[("F9", "console"), ("Esc", "leave")],
            Some(_) => &[("Up", "fast"), ("Down", "slow"), ("Esc", "leave")],
        });
        tools.retain(|(key, _)| !context.is_in_page() || !["Esc", "F10"].contains(key));
        TimelineBar {
            state,
            position,
            length: *self.playhead.range().end(),
            shown: self.scrubber.shown,
            marks: self.playhead.marks(),
            repeat: self.repeat.as_ref().map(|repeat| repeat.ends),
            trouble: self.watching.as_ref().map(|watching| watching.trouble()).unwrap_or_default(),
            buttons: [moves, tools],
        }
        .draw(overlay);
    }
}
