//! The thread that turns the newest picture into pixels. When it is slow, frames are lost but cycles are not.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::surface::Surface;
use crate::console;
use crate::model::display::DisplayList;
use crate::raster::{Effects, Raster};

/// How long to wait before trying again a frame that the window was not ready for.
const RETRY: Duration = Duration::from_millis(30);

/// All that the window shows at one moment.
#[derive(Clone)]
pub struct Picture {
    /// What the game drew.
    pub game: Arc<DisplayList>,
    /// What the window draws over it.
    pub overlay: Arc<DisplayList>,
    /// How the game's lines shine.
    pub effects: Effects,
    /// How many cycles have run since the picture before.
    pub cycles: u32,
    /// Whether it does not follow from the picture before, which must leave no afterglow.
    pub cut: bool,
}

/// Where the stage leaves a picture for the painter.
#[derive(Default)]
pub struct Easel {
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

impl Easel {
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

/// Paints what appears on `easel` until it closes, and calls `painted` after each try.
pub fn paint(easel: &Easel, mut surface: Surface, painted: impl Fn()) -> Result<(), String> {
    let mut raster = Raster::new();
    let (began, mut cycles) = (Instant::now(), 0);
    while let Some((picture, size)) = easel.next() {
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
            easel.frames.fetch_add(1, Ordering::Relaxed);
        } else {
            drop(easel.changed.wait_timeout_while(easel.lock(), RETRY, |state| !state.wanted));
            easel.repaint();
        }
    }
    if std::env::var_os("FLYERS_STATS").is_some() {
        let (name, frames, seconds) = (surface.name(), easel.frames(), began.elapsed().as_secs_f64());
        console::complain(format_args!("{name}: {frames} frames of {cycles} cycles in {seconds:.2} s"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(width: f32, cut: bool) -> Picture {
        let game = Arc::new(DisplayList::new([width, 1.0]));
        Picture { overlay: game.clone(), game, effects: Effects::ALL, cycles: 1, cut }
    }

    #[test]
    fn a_slow_painter_gets_only_the_newest_picture_and_the_cycles_that_it_missed() {
        let easel = Easel::default();
        easel.resize([4, 3]);
        for (width, cut) in [(1.0, false), (2.0, true), (3.0, false)] {
            easel.show(picture(width, cut));
        }
        let (newest, _) = easel.next().unwrap();
        assert_eq!((newest.game.size[0], newest.cycles, newest.cut), (3.0, 3, true));
        easel.repaint();
        let (again, _) = easel.next().unwrap();
        assert_eq!((again.game.size[0], again.cycles, again.cut), (3.0, 0, false));
    }

    #[test]
    fn nothing_is_painted_at_size_zero() {
        let easel = Easel::default();
        easel.show(picture(1.0, false));
        std::thread::scope(|scope| {
            let painter = scope.spawn(|| easel.next().map(|(_, size)| size));
            easel.resize([0, 7]);
            std::thread::sleep(Duration::from_millis(20));
            easel.resize([5, 7]);
            assert_eq!(painter.join().unwrap(), Some([5, 7]));
        });
    }
}
