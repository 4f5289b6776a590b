//! How large the window is made for each game, so that it has no bars.

use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use super::surface::is_wayland;
use crate::app::ViewSize;

/// A smaller game is enlarged to about this, in the desktop's own units.
const USUAL_SIZE: [f64; 2] = [1024.0, 768.0];
/// How small the window may be made, unless it opens smaller. The menus can still be read at this size.
const LEAST_SIZE: [f64; 2] = [512.0, 384.0];
/// How much of the monitor the window may take unasked, leaving room for its frame and the task bar.
const MONITOR_SHARE: f64 = 0.88;
/// How many pixels a desktop's rounding may add to a size that was asked for.
const ROUNDING: u32 = 3;

/// Keeps the window in the proportions of what it shows.
#[derive(Default)]
pub struct WindowFitter {
    view: Option<ViewSize>,
    /// The size that was last asked for.
    asked: PhysicalSize<u32>,
    /// Whether the window has been given another size since.
    resized: bool,
    /// Whether the view changed while the window filled the screen.
    postponed: bool,
    /// The size that the player last gave it, which later games are fitted into.
    chosen: Option<[f64; 2]>,
}

impl WindowFitter {
    /// Gives a window that is about to open on `monitor` its size.
    pub fn open(
        &mut self,
        window: WindowAttributes,
        view: ViewSize,
        monitor: Option<MonitorHandle>,
    ) -> WindowAttributes {
        let factor = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        (self.view, self.asked) = (Some(view), usual_size(view, monitor.map(|monitor| monitor.size().into()), factor));
        window.with_inner_size(self.asked.to_logical::<f64>(factor)).with_min_inner_size(self.least_size(factor))
    }

    /// Takes note of a size that the desktop has given the window. Returns the view, if that has yet to be fitted.
    pub fn note_size(&mut self, size: PhysicalSize<u32>) -> Option<ViewSize> {
        self.resized = size.width.abs_diff(self.asked.width).max(size.height.abs_diff(self.asked.height)) > ROUNDING;
        self.view.filter(|_| self.postponed)
    }

    /// The size that `window` should take to show `view`. None if it fills the screen.
    pub fn fit(&mut self, window: &Window, view: ViewSize) -> Option<PhysicalSize<u32>> {
        (self.view, self.postponed) = (Some(view), window.fullscreen().is_some() || window.is_maximized());
        if self.postponed {
            return None;
        }
        if std::mem::take(&mut self.resized) {
            self.chosen = Some(window.inner_size().into());
        }
        let size = self.ask(window, view, window.scale_factor());
        keep_centre(window, size);
        Some(size)
    }

    /// The size that `window` should take now that its scale is `factor`, unless the player has chosen one.
    pub fn rescale(&mut self, window: &Window, factor: f64) -> Option<PhysicalSize<u32>> {
        let view = self.view.filter(|_| !self.resized && self.chosen.is_none() && window.fullscreen().is_none())?;
        Some(self.ask(window, view, factor))
    }

    fn ask(&mut self, window: &Window, view: ViewSize, factor: f64) -> PhysicalSize<u32> {
        self.asked = match self.chosen {
            Some(room) => size_within(view, room),
            None => usual_size(view, window.current_monitor().map(|monitor| monitor.size().into()), factor),
        };
        if is_wayland(window) {
            // Its sizes are whole in its own units, and one pixel too few would cost pixel art a whole multiple.
            let LogicalSize { width, height } = self.asked.to_logical::<f64>(factor);
            self.asked = LogicalSize::new(width.ceil(), height.ceil()).to_physical(factor);
        }
        window.set_min_inner_size(Some(self.least_size(factor)));
        self.asked
    }

    fn least_size(&self, factor: f64) -> LogicalSize<f64> {
        let LogicalSize { width, height } = self.asked.to_logical::<f64>(factor);
        LogicalSize::new(width.min(LEAST_SIZE[0]), height.min(LEAST_SIZE[1]))
    }
}

/// Moves `window` so that its middle stays put when it takes `size`, but not off the top or the left of its monitor.
fn keep_centre(window: &Window, size: PhysicalSize<u32>) {
    let (Ok(corner), Some(monitor)) = (window.outer_position(), window.current_monitor()) else { return };
    let (old, least) = (window.inner_size().cast::<i32>(), monitor.position());
    let x = (corner.x + (old.width - size.width as i32) / 2).max(least.x);
    let y = (corner.y + (old.height - size.height as i32) / 2).max(least.y);
    window.set_outer_position(PhysicalPosition::new(x, y));
}

/// The pixels of a window for `view`, on a `monitor` that has `factor` of them to each of the desktop's units.
/// Pixel art and small games get a whole multiple of their size.
fn usual_size(view: ViewSize, monitor: Option<[f64; 2]>, factor: f64) -> PhysicalSize<u32> {
    let most = monitor.map(|room| scale_to_fit(view, room) * MONITOR_SHARE).filter(|scale| *scale > 0.0);
    let (most, usual) = (most.unwrap_or(f64::INFINITY), scale_to_fit(view, USUAL_SIZE));
    let wanted = usual.max(1.0) * factor;
    let is_whole = (view.pixel_art || usual > 1.0) && most >= 1.0;
    scaled(view, if is_whole { wanted.round().clamp(1.0, most.floor()) } else { wanted.min(most) })
}

/// The pixels of the largest window for `view` inside `room`.
fn size_within(view: ViewSize, room: [f64; 2]) -> PhysicalSize<u32> {
    let scale = scale_to_fit(view, room);
    scaled(view, if view.pixel_art && scale >= 1.0 { scale.floor() } else { scale })
}

fn scale_to_fit(view: ViewSize, room: [f64; 2]) -> f64 {
    (room[0] / f64::from(view.size[0])).min(room[1] / f64::from(view.size[1]))
}

fn scaled(view: ViewSize, scale: f64) -> PhysicalSize<u32> {
    view.size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL_HD: Option<[f64; 2]> = Some([1920.0, 1080.0]);

    fn usual(size: [f32; 2], monitor: Option<[f64; 2]>, factor: f64) -> [u32; 2] {
        usual_size(ViewSize { size, pixel_art: false }, monitor, factor).into()
    }

    #[test]
    fn the_window_is_the_size_of_the_game_where_that_fits_and_shrinks_to_a_small_monitor() {
        for monitor in [FULL_HD, None, Some([0.0; 2])] {
            assert_eq!(usual([1280.0, 720.0], monitor, 1.0), [1280, 720]);
        }
        assert_eq!(usual([1280.0, 720.0], Some([3840.0, 2160.0]), 1.5), [1920, 1080]);
        assert_eq!(usual([1024.0, 768.0], Some([1366.0, 768.0]), 1.0), [901, 676]);
    }

    #[test]
    fn a_small_game_gets_a_whole_multiple_of_real_pixels_on_any_display() {
        assert_eq!(usual([320.0, 180.0], FULL_HD, 1.0), [960, 540]);
        assert_eq!(usual([320.0, 180.0], FULL_HD, 1.25), [1280, 720]);
        assert_eq!(usual([320.0, 240.0], FULL_HD, 1.5), [960, 720]);
        assert_eq!(usual([640.0, 360.0], FULL_HD, 1.0), [1280, 720]);
    }

    #[test]
    fn a_game_is_fitted_into_a_size_that_the_player_chose() {
        let within = |pixel_art| size_within(ViewSize { size: [320.0, 180.0], pixel_art }, [1120.0, 900.0]);
        assert_eq!([within(false), within(true)], [PhysicalSize::new(1120, 630), PhysicalSize::new(960, 540)]);
    }
}
