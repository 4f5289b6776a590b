use std::time::Duration;

use crate::model::resolution::Resolution;
use crate::raster::{Canvas, FrameTime, PixelRect, ResolutionChooser};

const UHD: [u32; 2] = [3840, 2160];

/// The divisors of `frames` frames, without repeats. `cost` gives the milliseconds of drawing for a frame and divisor.
fn divisors(window: [u32; 2], setting: Resolution, frames: u32, cost: impl Fn(u32, u32) -> u64) -> Vec<u32> {
    let mut chooser = ResolutionChooser::default();
    let mut chosen: Vec<_> = (0..frames)
        .map(|frame| {
            let divisor = chooser.divisor(window, setting);
            let drawing = Duration::from_millis(cost(frame, divisor));
            chooser.record(FrameTime { drawing, presenting: Duration::from_millis(2) });
            divisor
        })
        .collect();
    chosen.dedup();
    chosen
}

#[test]
fn slow_frames_lower_the_resolution_within_a_second_and_only_as_far_as_needed() {
    for frames in [30, 100_000] {
        assert_eq!(divisors(UHD, Resolution::Auto, frames, |_, divisor| 28 / u64::from(divisor.pow(2))), [1, 2]);
    }
}

#[test]
fn a_few_slow_frames_change_nothing() {
    assert_eq!(divisors(UHD, Resolution::Auto, 9000, |frame, _| if frame % 100 < 6 { 50 } else { 9 }), [1]);
}

#[test]
fn the_resolution_stays_high_enough_to_read() {
    assert_eq!(divisors(UHD, Resolution::Auto, 900, |_, _| 99), [1, 2, 3]);
    assert_eq!(divisors([1920, 1080], Resolution::Auto, 900, |_, _| 99), [1]);
}

#[test]
fn the_resolution_returns_when_frames_stay_quick_and_ever_more_rarely_if_that_proves_wrong() {
    assert_eq!(divisors(UHD, Resolution::Auto, 900, |frame, _| if frame < 15 { 30 } else { 1 }), [1, 2, 1]);
    let an_hour = divisors(UHD, Resolution::Auto, 216_000, |_, divisor| if divisor == 1 { 30 } else { 1 });
    assert!(an_hour.len() <= 12, "{an_hour:?}");
}

#[test]
fn a_setting_fixes_the_resolution() {
    for (setting, divisor) in [(Resolution::Full, 1), (Resolution::Rows(1080), 2), (Resolution::Rows(1000), 3)] {
        assert_eq!(divisors(UHD, setting, 900, |frame, _| if frame < 99 { 99 } else { 0 }), [divisor]);
    }
    assert_eq!(divisors([800, 600], Resolution::Rows(1080), 9, |_, _| 1), [1]);
}

#[test]
fn a_canvas_enlarged_piece_by_piece_fills_the_window_with_squares() {
    let canvas = Canvas { width: 5, height: 3, pixels: (1..=15).collect() };
    for factor in 1..6 {
        let window = [5 * factor + factor / 2, 3 * factor + factor - 1];
        let mut pixels = vec![0; (window[0] * window[1]) as usize];
        for (left, top, width, height) in [(0, 0, 2, 3), (2, 0, 3, 1), (2, 1, 3, 2)] {
            canvas.enlarge_into(PixelRect { left, top, width, height }, factor, &mut pixels, window);
        }
        let shown = Canvas { width: window[0], height: window[1], pixels };
        assert!(shown.places().all(|(x, y)| shown.at(x, y) == canvas.at((x / factor).min(4), (y / factor).min(2))));
    }
}
