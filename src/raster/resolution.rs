//! Choosing how many pixels to draw, so that frames keep up on a large screen.
//!
//! A frame is drawn at the window's size divided by a whole number, and each of its pixels is shown as a square of
//! that many. Nothing is blurred, so text is as sharp as on a screen of the smaller size.

use std::time::Duration;

use super::view::{own_pixels, whole_multiple};
use crate::model::display::DisplayList;
use crate::model::resolution::Resolution;

/// A frame that takes longer than this leaves too little of a sixtieth of a second for anything else.
const LATE: Duration = Duration::from_micros(15_000);
/// The resolution is lowered once this many of the last 64 frames were late.
const LATE_FRAMES: u32 = 8;
/// The resolution is raised only if frames are expected to take less than this afterwards.
const AMPLE: Duration = Duration::from_micros(10_000);
/// For how many frames that must hold at first. Each rise makes the wait for the next four times as long.
const FIRST_WAIT: u32 = 600;
/// The fewest pixels on the shorter side that are drawn unasked. The tools' smallest text is then about 8 pixels high.
const LEAST_SIDE: u32 = 640;

/// How long the work on one frame took, without any wait for the screen.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// Drawing it, which takes time in proportion to the pixels drawn.
    pub drawing: Duration,
    /// Handing it to the desktop.
    pub presenting: Duration,
}

/// Follows the time that frames take, and chooses the number by which to divide the window's size.
#[derive(Debug, Default)]
pub struct ResolutionChooser {
    /// The window's size and the setting, which the other fields are for.
    given: Option<([u32; 2], Resolution)>,
    divisor: u32,
    /// A bit for each of the last frames, set if it was late.
    late: u64,
    /// Counts up for each frame that would have been quick at the next higher resolution, and down for others.
    quick: u32,
    /// What `quick` must reach.
    wait: u32,
}

impl ResolutionChooser {
    /// The number by which to divide `window` for the next frame.
    pub fn divisor(&mut self, window: [u32; 2], setting: Resolution) -> u32 {
        if self.given != Some((window, setting)) {
            let shorter = window[0].min(window[1]).max(1);
            let divisor = if let Resolution::Rows(rows) = setting { window[1].div_ceil(rows.max(1)) } else { 1 };
            let given = Some((window, setting));
            *self = Self { given, divisor: divisor.clamp(1, shorter), wait: FIRST_WAIT, ..Self::default() };
        }
        self.divisor
    }

    /// Takes note of a frame that was drawn with the last divisor.
    pub fn record(&mut self, FrameTime { drawing, presenting }: FrameTime) {
        let Some(([width, height], Resolution::Auto)) = self.given else { return };
        self.late = self.late << 1 | u64::from(drawing + presenting > LATE);
        if self.late.count_ones() >= LATE_FRAMES && width.min(height) / (self.divisor + 1) >= LEAST_SIDE {
            (self.divisor, self.late, self.quick) = (self.divisor + 1, 0, 0);
        } else if self.divisor > 1 {
            let expected = drawing * self.divisor.pow(2) / (self.divisor - 1).pow(2) + presenting;
            self.quick = if expected < AMPLE { self.quick + 1 } else { self.quick.saturating_sub(10) };
            if self.quick >= self.wait {
                (self.divisor, self.late, self.quick) = (self.divisor - 1, 0, 0);
                self.wait = self.wait.saturating_mul(4);
            }
        }
    }
}

/// The number by which to divide `window` for `list`, given the one that was `chosen` for any other picture.
///
/// Pixel art alone is drawn at its own size, however large the window. If it is `overlaid`, the overlay gets at least
/// the chosen resolution, and the pixel art stays where it was.
pub fn pixel_art_divisor(list: &DisplayList, window: [u32; 2], overlaid: bool, chosen: u32) -> u32 {
    let Some(multiple) = whole_multiple(list, window) else { return chosen };
    // A GPU leaves out the last of an odd number of columns or rows where they do not fill the window. That must be a bar.
    let loses_edge = |divisor: u32| {
        let mut sides = window.into_iter().zip(own_pixels(list).map(|side| side * multiple));
        sides.any(|(room, shown)| shown % 2 > room % 2 && room - shown < divisor)
    };
    let most = if overlaid { chosen } else { multiple };
    (2..=most).rfind(|&divisor| multiple.is_multiple_of(divisor) && !loses_edge(divisor)).unwrap_or(1)
}
