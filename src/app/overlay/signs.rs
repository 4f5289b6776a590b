//! The sign at the foot of the window that says why the game is not simply running.

use super::hints::{HINT_SIZE, HintRows};
use super::layer::{Overlay, Rect};
use super::{ACCENT, CAUTION, faded};
use crate::app::context::Context;
use crate::app::playhead::{Mode, Playhead};
use crate::model::CYCLES_PER_SECOND;
use crate::model::display::text_width;

const SIZE: f32 = 13.0;
const PADDING: f32 = 11.5;
const MARGIN: f32 = 22.0;

/// Why the game is not simply running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// Another window has the focus.
    Unfocused,
    /// Something else in the browser has it.
    UnfocusedPage,
    /// F4 slowed it.
    Slow,
    /// It has gone back this many cycles, and waits, with this advice on a fix if one can be made.
    Rewound { cycles: u64, advice: Option<&'static str> },
    /// The recorded input is playing: this many cycles are left, and this share is done.
    PlayingBack(u64, f32),
    /// A game that was left is being brought back, and this share is done.
    Continuing(f32),
    /// A guest is waiting or watching, as `words` and their `note` say. A share of the wait may be known to be done.
    Online { words: &'static str, note: &'static str, progress: Option<f32> },
}

impl Sign {
    /// The sign for a game that takes the player's keys, if it needs one.
    pub fn of(playhead: &Playhead, is_paused_by_blur: bool, context: &Context) -> Option<Self> {
        let (here, end) = (playhead.position(), *playhead.range().end());
        match *playhead.mode() {
            _ if !playhead.takes_keys() => None,
            Mode::Rewound => Some(Self::Rewound { cycles: end - here, advice: context.fix_advice() }),
            Mode::Running { .. } if is_paused_by_blur && context.is_in_page() => Some(Self::UnfocusedPage),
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
        let (after_rewind, noted);
        let (words, hints, progress): (String, &[(&str, &str)], _) = match self {
            Self::Unfocused => ("PAUSED".into(), &[("", "until this window has the focus")], None),
            Self::UnfocusedPage => ("PAUSED".into(), &[("", "click or tap to go on")], None),
            Self::Online { words, note, progress } => {
                let share = progress.map(|share| format!(" {:>2.0}%", (share * 100.0).min(99.0)));
                noted = [("", note)];
                (format!("{words}{}", share.unwrap_or_default()), &noted, progress)
            }
            Self::Slow => ("SLOW MOTION".into(), &[("F4", "full speed")], None),
            Self::Continuing(share) => {
                (format!("CONTINUING {:>2.0}%", (share * 100.0).min(99.0)), &[("Esc", "new game instead")], Some(share))
            }
            Self::Rewound { cycles, advice } => {
                after_rewind = [("", advice.unwrap_or_default()), ("Enter", "watch"), ("F6", "further")];
                (format!("REWOUND {:.1} s", seconds(cycles)), &after_rewind[usize::from(advice.is_none())..], None)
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
        let (words_width, hints) =
            (text_width(&words, SIZE), HintRows::new(overlay, &[hints], HINT_SIZE, all.width - 3.0 * MARGIN));
        let (mut width, mut height) = (words_width + hints.width() + 3.0 * MARGIN, hints.height() + 2.0 * PADDING);
        let is_stacked = width > all.width - MARGIN;
        if is_stacked {
            (width, height) = (words_width.max(hints.width()) + 2.0 * MARGIN, height + SIZE + 18.0);
        }
        let top = all.bottom() - overlay.foot - height - 20.0;
        let area = Rect::new((all.middle() - width / 2.0).round(), top, width.round(), height);
        overlay.panel(area, color);
        overlay.foot = all.bottom() - area.y;
        if let Some(share) = progress {
            overlay.bar(Rect::new(area.x - 1.0, area.y - 2.0, area.width + 2.0, 4.0), share, color);
        }
        if is_stacked {
            overlay.text_around(&words, [area.middle(), area.y + 18.0], SIZE, color);
        } else {
            overlay.text(&words, [area.x + MARGIN, (area.y + (height - SIZE) / 2.0).round()], SIZE, color);
        }
        let middle = if is_stacked { area.middle() } else { area.right() - MARGIN - hints.width() / 2.0 };
        hints.draw(overlay, [middle, area.bottom() - PADDING + 1.5]);
    }
}
