//! The thread that turns the newest picture into pixels. When it is slow, frames are lost but cycles are not.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::surface::Surface;
use crate::app::Picture;
use crate::console;
use crate::raster::Raster;

/// How long to wait before trying again a frame that the window was not ready for.
const RETRY: Duration = Duration::from_millis(30);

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
    hidden: bool,
    closed: bool,
}

impl PictureSlot {
    /// Replaces the picture. One that was never painted still counts towards the afterglow.
    pub fn show(&self, mut picture: Picture) {
        self.change(|state| {
            if let Some(skipped) = &state.picture {
                picture.cycles = picture.cycles.saturating_add(skipped.cycles);
                picture.cut |= skipped.cut;
            }
            state.picture = Some(picture);
        });
    }

    /// Paints at `size` from now on.
    pub fn resize(&self, size: [u32; 2]) {
        self.change(|state| state.size = size);
    }

    /// Stops painting while nobody can see the window.
    pub fn hide(&self, hidden: bool) {
        self.change(|state| state.hidden = hidden);
    }

    /// Paints the same picture again.
    pub fn repaint(&self) {
        self.change(|_| {});
    }

    /// Sends the painter away.
    pub fn close(&self) {
        self.change(|state| state.closed = true);
    }

    /// How many frames have reached the screen.
    pub fn frames(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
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

    /// Sleeps until there is something to paint, and at what size. None when the window closes.
    fn next(&self) -> Option<(Picture, [u32; 2])> {
        let idle = |state: &mut State| {
            !state.closed && (!state.wanted || state.hidden || state.size.contains(&0) || state.picture.is_none())
        };
        let mut state = self.changed.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
        state.wanted = false;
        let (size, closed) = (state.size, state.closed);
        let kept = state.picture.as_mut().filter(|_| !closed)?;
        let picture = kept.clone();
        (kept.cycles, kept.cut) = (0, false);
        Some((picture, size))
    }
}

/// Paints what appears on `slot` until it closes, and calls `painted` after each try.
pub fn paint(slot: &PictureSlot, mut surface: Surface, painted: impl Fn()) -> Result<(), String> {
    let mut raster = Raster::new();
    let (began, mut cycles) = (Instant::now(), 0);
    while let Some((picture, size)) = slot.next() {
        if picture.cut {
            raster.forget();
        }
        cycles += u64::from(picture.cycles);
        let mut canvas = raster.render(&picture.game, size, picture.effects, picture.cycles);
        if !picture.overlay.items.is_empty() {
            canvas = raster.overlay(&picture.overlay);
        }
        let shown = surface.present(canvas)?;
        painted();
        if shown {
            slot.frames.fetch_add(1, Ordering::Relaxed);
        } else {
            drop(slot.changed.wait_timeout_while(slot.lock(), RETRY, |state| !state.wanted));
            slot.repaint();
        }
    }
    if std::env::var_os("FLYERS_STATS").is_some() {
        let (name, frames, seconds) = (surface.name(), slot.frames(), began.elapsed().as_secs_f64());
        console::complain(format_args!("{name}: {frames} frames of {cycles} cycles in {seconds:.2} s"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::display::DisplayList;
    use crate::raster::Effects;

    fn picture(width: f32, cut: bool) -> Picture {
        let game = Arc::new(DisplayList::new([width, 1.0]));
        Picture { overlay: game.clone(), game, effects: Effects::ALL, cycles: 1, cut }
    }

    #[test]
    fn a_slow_painter_gets_only_the_newest_picture_and_the_cycles_that_it_missed() {
        let slot = PictureSlot::default();
        slot.resize([4, 3]);
        for (width, cut) in [(1.0, false), (2.0, true), (3.0, false)] {
            slot.show(picture(width, cut));
        }
        let (newest, _) = slot.next().unwrap();
        assert_eq!((newest.game.size[0], newest.cycles, newest.cut), (3.0, 3, true));
        slot.repaint();
        let (again, _) = slot.next().unwrap();
        assert_eq!((again.game.size[0], again.cycles, again.cut), (3.0, 0, false));
    }

    #[test]
    fn nothing_is_painted_at_size_zero() {
        let slot = PictureSlot::default();
        slot.show(picture(1.0, false));
        std::thread::scope(|scope| {
            let painter = scope.spawn(|| slot.next().map(|(_, size)| size));
            slot.resize([0, 7]);
            std::thread::sleep(Duration::from_millis(20));
            slot.resize([5, 7]);
            assert_eq!(painter.join().unwrap(), Some([5, 7]));
        });
    }
}
