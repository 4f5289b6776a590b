//! The replay viewer's bar: where it is in the recording, and its keys.

use std::collections::BTreeSet;

use super::layer::{Overlay, Rect};
use super::words::minutes;
use super::{ACCENT, BAD, CAUTION, FAINT, PANEL_COLOR, TEXT, faded};
use crate::model::display::Point;

const HEIGHT: f32 = 88.0;
const SIZE: f32 = 11.0;
const HINTS: &[(&str, &str)] = &[
    ("Space", "pause"),
    ("Left Right", "seek"),
    ("Up Down", "speed"),
    (", .", "step"),
    ("H", "hide"),
    ("Esc", "leave"),
];

/// What the bar shows.
pub struct Timeline<'a> {
    /// Such as `PAUSED`.
    pub state: String,
    /// The cycles played.
    pub position: u64,
    /// The cycles in the recording.
    pub length: u64,
    /// Where a seek is bound.
    pub target: Option<u64>,
    /// The cycles at which script errors were met.
    pub errors: &'a BTreeSet<u64>,
    /// The first cycle that differed from the recording.
    pub divergence: Option<u64>,
    /// Whether the recording lacks its end.
    pub cut_short: bool,
}

impl Timeline<'_> {
    /// How far along the track a pixel of the window is, from 0 to 1, and whether it is on the bar at all.
    pub fn share_at(window: [u32; 2], pixel: Point) -> (f64, bool) {
        let overlay = Overlay::new(window);
        let (at, track) = (overlay.over(pixel), track(&overlay));
        (f64::from((at[0] - track.x) / track.width).clamp(0.0, 1.0), track.inset(-20.0).holds(at))
    }

    /// Draws it along the foot of the window.
    pub fn draw(&self, overlay: &mut Overlay) {
        let (all, track) = (overlay.area(), track(overlay));
        let share = |cycle: u64| (cycle as f32 / self.length.max(1) as f32).min(1.0);
        let place = |cycle: u64| track.x + track.width * share(cycle);
        overlay.fill(Rect::new(0.0, all.bottom() - HEIGHT, all.width, HEIGHT), faded(PANEL_COLOR, 0.85));
        overlay.foot = HEIGHT;
        overlay.bar(track, share(self.position), ACCENT);
        let marks = self.errors.iter().map(|cycle| (*cycle, BAD)).chain(self.divergence.map(|cycle| (cycle, CAUTION)));
        for (cycle, color) in marks {
            overlay.fill(Rect::new(place(cycle) - 1.0, track.y - 5.0, 3.0, track.height + 10.0), color);
        }
        overlay.circle([place(self.target.unwrap_or(self.position)), track.y + track.height / 2.0], 6.0, true, TEXT);

        let y = track.y - 25.0;
        overlay.text(&self.state, [track.x, y], SIZE, ACCENT);
        let time = format!("cycle {}  {} / {}", self.position, minutes(self.position), minutes(self.length));
        overlay.text_ending(&time, [track.right(), y], SIZE, FAINT);
        let differs = self.divergence.map(|cycle| format!("differs from cycle {cycle}"));
        let troubles: Vec<String> = differs.into_iter().chain(self.cut_short.then(|| "cut short".into())).collect();
        overlay.text_around(&troubles.join(", "), [track.middle() - 60.0, y], SIZE, CAUTION);
        overlay.hints(HINTS, [all.middle(), all.bottom() - 26.0]);
    }
}

fn track(overlay: &Overlay) -> Rect {
    let all = overlay.area();
    Rect::new(24.0, all.bottom() - 51.0, all.width - 48.0, 4.0)
}
