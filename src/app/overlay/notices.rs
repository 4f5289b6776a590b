//! Short messages that stack up in a corner and go away by themselves.

use std::time::{Duration, Instant};

use super::layer::{Overlay, Rect};
use super::words::{first_lines, wrap};
use super::{ACCENT, BAD, CAUTION, GOOD, PANEL_COLOR, RULE, TEXT, faded};
use crate::model::color::Color;
use crate::model::display::text_width;
use crate::model::text::shortened;

const MOST: usize = 5;
const SIZE: f32 = 11.0;
const LINE: f32 = 19.0;
const COLUMNS: usize = 84;
const EDGE: f32 = 14.0;
const FADE: Duration = Duration::from_millis(300);

/// What sort of news a notice is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// Something worked.
    Good,
    /// Something may be wrong.
    Caution,
    /// Something is wrong.
    Bad,
}

impl Tone {
    /// The colour that stands for it.
    pub fn color(self) -> Color {
        match self {
            Self::Plain => ACCENT,
            Self::Good => GOOD,
            Self::Caution => CAUTION,
            Self::Bad => BAD,
        }
    }
}

struct Notice {
    topic: String,
    text: String,
    tone: Tone,
    /// Counted from when it is first drawn, so that a slow start does not use it up.
    until: Option<Instant>,
    pinned: bool,
}

/// The notices on show, oldest first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Shows `text`, once however often it is said.
    pub fn add(&mut self, text: &str, tone: Tone) {
        self.replace(text, text, tone);
    }

    /// Shows `text` in place of the last notice on `topic`.
    pub fn replace(&mut self, topic: &str, text: &str, tone: Tone) {
        let notice = Notice { topic: topic.into(), text: shortened(text, 400), tone, until: None, pinned: false };
        match self.0.iter_mut().find(|old| old.topic == topic) {
            Some(old) => *old = notice,
            None => self.0.push(notice),
        }
        if let Some(oldest) = self.0.iter().position(|notice| !notice.pinned).filter(|_| self.0.len() > MOST) {
            self.0.remove(oldest);
        }
    }

    /// The same, and keeps it up until it is withdrawn.
    pub fn pin(&mut self, topic: &str, text: &str, tone: Tone) {
        self.replace(topic, text, tone);
        self.0.iter_mut().filter(|notice| notice.topic == topic).for_each(|notice| notice.pinned = true);
    }

    /// Takes down every notice.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes down the notice on `topic`.
    pub fn withdraw(&mut self, topic: &str) {
        self.0.retain(|notice| notice.topic != topic);
    }

    /// Draws those whose time is not up.
    pub fn draw(&mut self, overlay: &mut Overlay, now: Instant) {
        self.0.retain(|notice| notice.until.is_none_or(|until| now < until));
        let mut bottom = overlay.area().bottom() - overlay.foot - EDGE;
        let columns = overlay.area().inset(2.0 * EDGE).columns(SIZE).clamp(1, COLUMNS);
        for notice in self.0.iter_mut().rev() {
            let lines = first_lines(wrap(&notice.text, columns), 3 * COLUMNS / columns);
            let (color, seconds) =
                (notice.tone.color(), if matches!(notice.tone, Tone::Plain | Tone::Good) { 3 } else { 7 });
            let left = *notice.until.get_or_insert(now + Duration::from_secs(seconds)) - now;
            notice.until.take_if(|_| notice.pinned);
            let strength = left.div_duration_f32(FADE).min(1.0);
            let width = lines.iter().map(|line| text_width(line, SIZE)).fold(0.0, f32::max) + 28.0;
            let height = lines.len() as f32 * LINE + 12.0;
            let area = Rect::new(EDGE, bottom - height, width, height);
            overlay.fill(area, faded(PANEL_COLOR, strength));
            overlay.outline(area, faded(RULE, strength));
            overlay.fill(Rect { width: 3.0, ..area }, faded(color, strength));
            for (row, line) in lines.iter().enumerate() {
                overlay.text(line, [area.x + 15.0, area.y + 10.0 + row as f32 * LINE], SIZE, faded(TEXT, strength));
            }
            bottom = area.y - 6.0;
        }
    }
}
