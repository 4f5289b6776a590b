//! The sign at the foot of the window that says why the game is not simply running.

use super::layer::{Overlay, Rect};
use super::{ACCENT, CAUTION, faded};
use crate::app::playhead::{Mode, Playhead};
use crate::model::CYCLES_PER_SECOND;
use crate::model::display::text_width;

const SIZE: f32 = 13.0;
const HEIGHT: f32 = 48.0;
const MARGIN: f32 = 22.0;

/// Why the game is not simply running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// Another window has the focus.
    Unfocused,
    /// F4 slowed it.
    Slow,
    /// It has gone back this many cycles, and waits.
    Rewound(u64),
    /// The recorded input is playing: this many cycles are left, and this share is done.
    PlayingBack(u64, f32),
    /// A game that was left is being brought back, and this share is done.
    Continuing(f32),
}

impl Sign {
    /// The sign for a game that takes the player's keys, if it needs one.
    pub fn of(playhead: &Playhead, is_paused_by_blur: bool) -> Option<Self> {
        let (here, end) = (playhead.position(), *playhead.range().end());
        match *playhead.mode() {
            _ if !playhead.takes_keys() => None,
            Mode::Rewound => Some(Self::Rewound(end - here)),
            Mode::Running { .. } if is_paused_by_blur => Some(Self::Unfocused),
            Mode::Running { from } if here < end => {
                Some(Self::PlayingBack(end - here, 1.0 - (end - here) as f32 / end.saturating_sub(from).max(1) as f32))
            }
            Mode::Running { .. } if playhead.speed < 1.0 => Some(Self::Slow),
            _ => None,
        }
    }

    /// Draws it. A sign that is `framed` also draws a border round the window, which says that this is the past.
    pub fn draw(self, overlay: &mut Overlay, framed: bool) {
        let seconds = |cycles: u64| cycles as f32 / CYCLES_PER_SECOND as f32;
        let (words, hints, progress): (String, &[(&str, &str)], _) = match self {
            Self::Unfocused => ("PAUSED".into(), &[("", "until this window has the focus")], None),
            Self::Slow => ("SLOW MOTION".into(), &[("F4", "full speed")], None),
            Self::Continuing(share) => {
                (format!("CONTINUING {:>2.0}%", (share * 100.0).min(99.0)), &[("Esc", "new game instead")], Some(share))
            }
            Self::Rewound(cycles) => {
                let hints = &[("", "save a fix, or"), ("Enter", "watch"), ("F6", "further")];
                (format!("REWOUND {:.1} s", seconds(cycles)), hints, None)
            }
            Self::PlayingBack(cycles, share) => {
                let hints = &[("", "a game key takes over"), ("F2", "freeze"), ("F6", "further")];
                (format!("PLAYING BACK -{:.1} s", seconds(cycles)), hints, Some(share))
            }
        };
        let color = if framed { CAUTION } else { ACCENT };
        let all = overlay.area();
        if framed {
            overlay.outline(all.inset(3.0), faded(color, 0.7));
        }
        let (words_width, hints_width) = (text_width(&words, SIZE), Overlay::hints_width(hints));
        let width = (words_width + hints_width + 3.0 * MARGIN).round();
        let area =
            Rect::new((all.middle() - width / 2.0).round(), all.bottom() - overlay.foot - HEIGHT - 20.0, width, HEIGHT);
        overlay.panel(area, color);
        overlay.foot = all.bottom() - area.y;
        if let Some(share) = progress {
            overlay.bar(Rect::new(area.x - 1.0, area.y - 2.0, area.width + 2.0, 4.0), share, color);
        }
        overlay.text(&words, [area.x + MARGIN, area.y + 18.0], SIZE, color);
        overlay.hints(hints, [area.right() - MARGIN - hints_width / 2.0, area.y + 19.0]);
    }
}
