//! The timeline on the screen, which is the same for a game and for a recording: what it shows, and what its keys do.

use std::time::{Duration, Instant};

use crate::app::KeyPress;
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::overlay::{Overlay, TimelineBar, Tone};
use crate::app::playhead::{Mode, Playhead};
use crate::app::timing::CYCLE;
use crate::model::CYCLES_PER_SECOND;
use crate::model::display::Point;

const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 8.0;
/// How far an arrow key jumps.
pub const SHORT_SEEK: i64 = 5 * CYCLES_PER_SECOND as i64;
const LONG_SEEK: i64 = 60 * CYCLES_PER_SECOND as i64;
/// How long a loop is whose start has not been marked.
const USUAL_LOOP: u64 = 3 * CYCLES_PER_SECOND;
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
    shown: [u64; 2],
    held: Option<HeldKey>,
    /// Whether the user has put it away.
    hidden: bool,
}

/// A step key that is down.
struct HeldKey {
    name: &'static str,
    since: Instant,
    /// When it next moves the game.
    due: Instant,
}

/// Whether the timeline has the keys that it shows.
pub fn is_in_use(playhead: &Playhead) -> bool {
    !playhead.takes_keys() || playhead.is_frozen()
}

/// While the game is frozen, a key that it binds is held for the next step, so H may not be free.
fn can_hide(playhead: &Playhead) -> bool {
    !playhead.takes_keys() || actions_of("h", &playhead.simulation().manifest().all_keys).next().is_none()
}

impl Scrubber {
    /// Answers a key if it is one of the timeline's, and says whether it was.
    pub fn key_down(&mut self, key: &KeyPress, playhead: &mut Playhead, context: &mut Context) -> bool {
        let (here, has_all_keys) = (playhead.destination(), !playhead.takes_keys());
        match key.name {
            "left" | "pad_left" => playhead.seek_by(-SHORT_SEEK),
            "right" | "pad_right" => playhead.seek_by(SHORT_SEEK),
            "page_up" | "pad_left_bumper" => playhead.seek_by(-LONG_SEEK),
            "page_down" | "pad_right_bumper" => playhead.seek_by(LONG_SEEK),
            "up" | "pad_up" if has_all_keys => playhead.speed = (playhead.speed * 2.0).min(FASTEST),
            "down" | "pad_down" if has_all_keys => playhead.speed = (playhead.speed / 2.0).max(SLOWEST),
            "wheel_up" | "equals" => self.zoom(0.5, here),
            "wheel_down" | "minus" => self.zoom(2.0, here),
            _ if key.repeat => return false,
            name @ ("comma" | "period") => {
                self.held = Some(HeldKey { name, since: context.now, due: context.now + HOLD });
                step(name, 1, playhead);
            }
            "home" => playhead.seek_to(0),
            "end" => playhead.seek_to(u64::MAX),
            "left_bracket" => {
                let end = playhead.loop_ends().map(|[_, end]| end).filter(|end| *end > here);
                playhead.set_loop([here, end.unwrap_or(u64::MAX)]);
            }
            "right_bracket" => {
                let start = playhead.loop_ends().map(|[start, _]| start).filter(|start| *start < here);
                playhead.set_loop([start.unwrap_or(here.saturating_sub(USUAL_LOOP)), here]);
                playhead.set_running(true);
            }
            "backslash" => playhead.end_loop(),
            "t" => {
                if !playhead.is_live() {
                    context.notices.add("you have the controls; nothing of this is saved", Tone::Plain);
                }
                playhead.take_over();
            }
            "enter" | "num_enter" | "pad_south" => playhead.set_running(playhead.is_frozen()),
            "space" if has_all_keys => playhead.set_running(playhead.is_frozen()),
            "h" if can_hide(playhead) => {
                self.hidden ^= true;
                if self.hidden {
                    let way_back = if context.browser.is_touched { "a tap" } else { "H" };
                    context.notices.replace("hidden", &format!("{way_back} shows the timeline again"), Tone::Plain);
                }
            }
            "mouse_left" if self.hidden && context.browser.is_touched => self.hidden = false,
            "escape" | "pad_east" => match playhead.mode() {
                Mode::Asking { .. } => playhead.freeze_at(here),
                Mode::Seeking { slow_from: Some(_), .. } => playhead.stop_here(),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// Notes that `key` has come up, or with None that every key has.
    pub fn key_up(&mut self, key: Option<&str>) {
        self.held.take_if(|held| key.is_none_or(|key| key == held.name));
    }

    /// When a step key that is being held next moves the game.
    pub fn next_step(&self) -> Option<Instant> {
        self.held.as_ref().map(|held| held.due)
    }

    /// Moves the game for a step key that is being held.
    pub fn tick(&mut self, playhead: &mut Playhead, now: Instant) {
        if let Some(held) = self.held.as_mut().filter(|held| held.due <= now) {
            held.due = (held.due + CYCLE).max(now);
            step(held.name, 1 << ((now - held.since).div_duration_f32(SPEEDING) as u32).min(3), playhead);
        }
    }

    /// The position on the track that is under `pixel`.
    pub fn position_at(&self, overlay: &Overlay, pixel: Point) -> u64 {
        TimelineBar::cycle_at(overlay, pixel, self.shown)
    }

    /// Moves the track's ends as little as keeps the game between them.
    pub fn follow(&mut self, playhead: &Playhead) {
        self.hidden &= is_in_use(playhead);
        let (range, here) = (playhead.range(), playhead.destination());
        let (first, last) = (range.start().saturating_sub(1), *range.end());
        let usual = if playhead.is_live() { USUAL_SPAN } else { last };
        let span = self.span.unwrap_or(usual).min(last - first);
        let end = if is_in_use(playhead) { self.shown[1] } else { last };
        let end = end.clamp(here, here + span).clamp(first + span, last);
        self.shown = [end - span, end];
    }

    /// Draws it while it is in use. `trouble` is Some in a recording, and says what is wrong with that.
    pub fn draw(
        &self,
        overlay: &mut Overlay,
        playhead: &Playhead,
        halted: bool,
        trouble: Option<String>,
        context: &Context,
    ) {
        let (position, is_looping) = (playhead.destination(), playhead.loop_ends().is_some());
        let speed = if playhead.speed == 1.0 { String::new() } else { format!(" x{}", playhead.speed) };
        let state = match playhead.mode() {
            Mode::Seeking { target, slow_from: Some(from), .. } => {
                let done = playhead.position().saturating_sub(*from) * 100 / target.saturating_sub(*from).max(1);
                format!("SEEKING {}%, Esc stops", done.min(99))
            }
            Mode::Asking { search, .. } => format!("LOOKING BACK {:.0}%, Esc stops", search.progress() * 100.0),
            _ if !is_in_use(playhead) || self.hidden || halted && overlay.is_compact => return,
            _ if playhead.has_ended() => format!("THE END{speed}"),
            _ if playhead.is_frozen() || halted => format!("FROZEN AT CYCLE {position}{speed}"),
            _ if is_looping => format!("LOOPING{speed}"),
            _ => format!("PLAYING{speed}"),
        };
        let go_on = if playhead.is_frozen() { "go on" } else { "freeze" };
        let mut moves = vec![("F2", go_on), (",", "back"), (".", "on"), ("Left", "-5 s"), ("Right", "+5 s")];
        moves.extend([("-", "wider"), ("=", "closer"), ("T", "take over")]);
        let mut tools = match is_looping {
            true => vec![("[", "start"), ("]", "end"), ("\\", "leave loop"), ("F1", "pick a trail")],
            false if overlay.is_compact => vec![("[", "loop from"), ("]", "loop to"), ("F1", "inspect")],
            false => vec![("[", "loop from here"), ("]", "loop to here"), ("F1", "inspect")],
        };
        tools.extend(can_hide(playhead).then_some(("H", "hide")));
        let ways_out = match (&trouble, playhead.is_live()) {
            (None, _) if overlay.is_compact => vec![("F9", "console")],
            (None, _) => vec![("F9", "console"), ("F10", context.test_tool_label())],
            (Some(_), true) => vec![("F9", "console"), ("Esc", "leave")],
            (Some(_), false) => vec![("Up", "fast"), ("Down", "slow"), ("Esc", "leave")],
        };
        // A page has nothing to leave a recording for.
        tools.extend(
            ways_out.into_iter().filter(|(key, _)| *key != "Esc" || playhead.is_live() || !context.is_in_page()),
        );
        TimelineBar {
            state,
            position,
            length: *playhead.range().end(),
            shown: self.shown,
            marks: playhead.marks(),
            repeat: playhead.loop_ends(),
            trouble: trouble.unwrap_or_default(),
            buttons: [moves, tools],
        }
        .draw(overlay);
    }

    fn zoom(&mut self, factor: f64, here: u64) {
        let span = (((self.shown[1] - self.shown[0]) as f64 * factor) as u64).max(LEAST_SPAN);
        (self.span, self.shown[1]) = (Some(span), here + span / 2);
    }
}

/// Moves by `cycles` in the direction of a step `key`, and freezes.
fn step(key: &str, cycles: i64, playhead: &mut Playhead) {
    playhead.freeze_at(playhead.destination().saturating_add_signed(if key == "comma" { -cycles } else { cycles }));
}
