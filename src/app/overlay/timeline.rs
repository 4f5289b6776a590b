//! How the timeline looks: a track with its marks and its loop, and rows of keys that are also buttons.

use super::hints::{HintRows, SMALL_HINT_SIZE};
use super::layer::{Overlay, Rect};
use super::words::minutes;
use super::{ACCENT, BAD, CAUTION, FAINT, GOOD, PANEL_COLOR, RULE, TEXT, Target, faded};
use crate::model::CYCLES_PER_SECOND;
use crate::model::color::Color;
use crate::model::display::{Point, text_width};
use crate::simulation::{Mark, Marks};

/// The room above the track, and between the track and the keys.
const HEAD: f32 = 40.0;
const UNDER_TRACK: f32 = 24.0;
const EDGE: f32 = 24.0;
/// Where the names of the marks begin, from the left of the track.
const MARK_NAMES_LEFT: f32 = 310.0;
const SIZE: f32 = 10.0;
const MARKS: [(Mark, &str, Color); 4] = [
    (Mark::Coin, "coin", TEXT),
    (Mark::Reload, "save", GOOD),
    (Mark::Edit, "edit", ACCENT),
    (Mark::Error, "error", BAD),
];

/// What the timeline shows.
pub struct TimelineBar<'a> {
    /// Such as `LOOPING`.
    pub state: String,
    /// The cycle that the game is at.
    pub position: u64,
    /// The last cycle that there is.
    pub length: u64,
    /// The cycles at the two ends of the track.
    pub shown: [u64; 2],
    /// What has happened.
    pub marks: &'a Marks,
    /// The loop's start and end.
    pub repeat: Option<[u64; 2]>,
    /// What is wrong with a recording.
    pub trouble: String,
    /// Each key, and what it does.
    pub buttons: [Vec<(&'a str, &'a str)>; 2],
}

impl TimelineBar<'_> {
    /// The cycle above or below a pixel of the window, on a track that has `shown` at its ends.
    pub fn cycle_at(overlay: &Overlay, pixel: Point, [from, to]: [u64; 2]) -> u64 {
        let share = (overlay.over(pixel)[0] - EDGE) / (overlay.area().width - 2.0 * EDGE);
        (from as f64 + f64::from(share) * (to - from) as f64).round() as u64
    }

    /// Draws it along the foot of the window.
    pub fn draw(&self, overlay: &mut Overlay) {
        let (all, [from, to]) = (overlay.area(), self.shown);
        let buttons = HintRows::new(overlay, &[&self.buttons[0], &self.buttons[1]], SMALL_HINT_SIZE, all.width - 8.0);
        let track = Rect::new(EDGE, all.bottom() - 6.0 - buttons.height() - UNDER_TRACK, all.width - 2.0 * EDGE, 4.0);
        // A narrow bar has the state on a line of its own.
        let is_narrow = track.width < 3.0 * MARK_NAMES_LEFT - 60.0;
        let top = track.y - HEAD - if is_narrow { 20.0 } else { 0.0 };
        let share = |cycle: u64| (cycle.saturating_sub(from) as f32 / (to - from).max(1) as f32).min(1.0);
        let place = |cycle: u64| track.x + track.width * share(cycle);
        let panel = Rect::new(0.0, top, all.width, all.bottom() - top);
        overlay.fill(panel, faded(PANEL_COLOR, 0.92));
        overlay.foot = panel.height;
        overlay.target(panel, Target::Panel);
        let is_pointed_at = overlay.target(track.inset(-18.0), Target::Track);

        let mut ticks = [1, 10, 60, 600].into_iter().map(|seconds| seconds * CYCLES_PER_SECOND);
        let tick = ticks.find(|tick| (to - from) / tick <= 60).unwrap_or(to);
        for cycle in (from.next_multiple_of(tick)..=to).step_by(tick as usize) {
            overlay.fill(Rect::new(place(cycle), track.bottom(), 1.0, 5.0), RULE);
        }
        overlay.bar(track, share(self.position), faded(ACCENT, 0.7));
        if let Some(ends) = self.repeat {
            let [left, right] = [ends[0].min(ends[1]), ends[0].max(ends[1])].map(place);
            overlay.fill(Rect::new(left, track.y - 7.0, right - left, track.height + 14.0), faded(CAUTION, 0.25));
            for (index, end) in ends.into_iter().enumerate().filter(|(_, end)| (from..=to).contains(end)) {
                let handle = Rect::new(place(end) - 2.0, track.y - 10.0, 4.0, track.height + 20.0);
                let is_pointed_at =
                    overlay.target(handle.inset(if overlay.is_touch { -14.0 } else { -5.0 }), Target::LoopEnd(index));
                overlay.fill(handle, if is_pointed_at { TEXT } else { CAUTION });
            }
        }
        let y = track.y - 28.0;
        let mut x = track.x + if is_narrow { 0.0 } else { MARK_NAMES_LEFT };
        for (mark, name, color) in MARKS {
            let marks = self.marks.since(from).take_while(|(cycle, _)| *cycle <= to);
            let cycles: Vec<u64> = marks.filter(|(_, sort)| *sort == mark).map(|(cycle, _)| cycle).collect();
            for cycle in &cycles {
                overlay.fill(Rect::new(place(*cycle) - 1.0, track.y - 6.0, 2.0, track.height + 12.0), color);
            }
            if !cycles.is_empty() && self.trouble.is_empty() && !is_narrow {
                overlay.fill(Rect::new(x, y - 1.0, 2.0, SIZE + 2.0), color);
                overlay.text(name, [x + 8.0, y], SIZE, FAINT);
                x += text_width(name, SIZE) + 24.0;
            }
        }
        let knob = [place(self.position), track.y + track.height / 2.0];
        overlay.target(Rect::new(knob[0], knob[1], 0.0, 0.0).inset(-7.0), Target::Track);
        overlay.circle(knob, if is_pointed_at { 8.0 } else { 6.0 }, true, TEXT);

        overlay.text(
            &self.state,
            [track.x, top + 12.0],
            SIZE + 1.0,
            if self.repeat.is_some() { CAUTION } else { ACCENT },
        );
        overlay.text(&self.trouble, [x, y], SIZE, CAUTION);
        let time = format!("cycle {}  {} / {}", self.position, minutes(self.position), minutes(self.length));
        if !is_narrow || self.trouble.is_empty() {
            overlay.text_ending(&time, [track.right(), y], SIZE, FAINT);
        }
        buttons.draw(overlay, [all.middle(), all.bottom() - 6.0]);
    }
}
