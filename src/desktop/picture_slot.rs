//! What the other threads tell the painter: the newest picture, and the state of the window.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::surface::Surface;
use crate::app::Picture;

/// The next frame to paint.
pub struct PaintJob {
    /// What to paint.
    pub picture: Picture,
    /// The window's size.
    pub window: [u32; 2],
    /// Whether the desktop has lost the window's pixels, and so needs all of them and not only the changes.
    pub exposed: bool,
}

/// Where the app's thread leaves a picture for the painter.
#[derive(Default)]
pub struct PictureSlot {
    state: Mutex<State>,
    changed: Condvar,
    frames: AtomicU64,
}

#[derive(Default)]
struct State {
    picture: Option<Picture>,
    size: [u32; 2],
    /// Whether the screen lacks the picture.
    wanted: bool,
    exposed: bool,
    hidden: bool,
    /// Whether the painter is waiting for the desktop to ask for another frame.
    awaiting_redraw: bool,
    /// A surface in place of one that was lost, or the reason that there is none.
    replacement: Option<Result<Surface, String>>,
    closed: bool,
}

impl PictureSlot {
    /// Replaces the picture.
    pub fn show(&self, picture: Picture) {
        self.change(|state| state.picture = Some(picture.replacing(state.picture.as_ref())));
    }

    /// Paints at `size` from now on.
    pub fn resize(&self, size: [u32; 2]) {
        self.change(|state| state.size = size);
    }

    /// Stops painting while nobody can see the window.
    pub fn hide(&self, hidden: bool) {
        self.change(|state| state.hidden = hidden);
    }

    /// Answers the desktop's request to redraw the window. If the painter was waiting for one, it may go on.
    /// Otherwise it paints the same picture again.
    pub fn repaint(&self) {
        let mut state = self.lock();
        if !std::mem::take(&mut state.awaiting_redraw) {
            (state.wanted, state.exposed) = (true, true);
        }
        self.changed.notify_one();
    }

    /// Hands the painter the surface that it asked for.
    pub fn replace_surface(&self, surface: Result<Surface, String>) {
        self.change(|state| (state.replacement, state.exposed) = (Some(surface), true));
    }

    /// Makes the painter end.
    pub fn close(&self) {
        self.change(|state| state.closed = true);
    }

    /// How many frames have reached the screen.
    pub fn frames(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
    }

    /// Counts a frame that has reached the screen.
    pub(super) fn count_frame(&self) {
        self.frames.fetch_add(1, Ordering::Relaxed);
    }

    /// Holds back the next frame until [`PictureSlot::repaint`] is called.
    pub(super) fn await_redraw(&self) {
        self.lock().awaiting_redraw = true;
    }

    /// Has the last frame painted again after `delay`, or sooner if there is a new one.
    pub(super) fn retry_after(&self, delay: Duration) {
        drop(self.changed.wait_timeout_while(self.lock(), delay, |state| !state.wanted));
        self.change(|state| state.exposed = true);
    }

    /// Sleeps until [`PictureSlot::replace_surface`] is called. None when the window closes.
    pub(super) fn wait_for_surface(&self) -> Option<Result<Surface, String>> {
        let waited = self.changed.wait_while(self.lock(), |state| !state.closed && state.replacement.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).replacement.take()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        state.wanted = true;
        self.changed.notify_one();
    }

    /// Sleeps until there is something to paint. None when the window closes.
    pub(super) fn next(&self) -> Option<PaintJob> {
        let idle = |state: &mut State| {
            let unseen = state.hidden || state.awaiting_redraw || state.size.contains(&0);
            !state.closed && (!state.wanted || unseen || state.picture.is_none())
        };
        let mut state = self.changed.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
        state.wanted = false;
        let (window, closed, exposed) = (state.size, state.closed, std::mem::take(&mut state.exposed));
        let kept = state.picture.as_mut().filter(|_| !closed)?;
        let picture = kept.clone();
        (kept.cycles, kept.cut) = (0, false);
        Some(PaintJob { picture, window, exposed })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::display::DisplayList;
    use crate::raster::Effects;

    fn picture(width: f32, cut: bool) -> Picture {
        let game = Arc::new(DisplayList::new([width, 1.0]));
        Picture { overlay: game.clone(), game, effects: Effects::ALL, resolution: Default::default(), cycles: 1, cut }
    }

    #[test]
    fn a_slow_painter_gets_only_the_newest_picture_and_the_cycles_that_it_missed() {
        let slot = PictureSlot::default();
        slot.resize([4, 3]);
        for (width, cut) in [(1.0, false), (2.0, true), (3.0, false)] {
            slot.show(picture(width, cut));
        }
        let newest = slot.next().unwrap().picture;
        assert_eq!((newest.game.size[0], newest.cycles, newest.cut), (3.0, 3, true));
        slot.repaint();
        let PaintJob { picture: again, exposed, .. } = slot.next().unwrap();
        assert!(exposed);
        assert_eq!((again.game.size[0], again.cycles, again.cut), (3.0, 0, false));
    }

    #[test]
    fn nothing_is_painted_at_size_zero() {
        let slot = PictureSlot::default();
        slot.show(picture(1.0, false));
        std::thread::scope(|scope| {
            let painter = scope.spawn(|| slot.next().map(|job| job.window));
            slot.resize([0, 7]);
            std::thread::sleep(Duration::from_millis(20));
            slot.resize([5, 7]);
            assert_eq!(painter.join().unwrap(), Some([5, 7]));
        });
    }
}
