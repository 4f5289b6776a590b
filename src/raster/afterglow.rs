//! The light that lines leave behind them for a few cycles.

use super::paint::FULL;
use super::quad::{Channels, Quad, Shares, any_bits, brighter};
use super::scene::{PixelRun, RUN, SceneBuffer, light_of, lingering, mark_flagged};
use super::tiles::Tiles;

/// The share of a line's light that is left one cycle after the line has gone.
const FIRST_CYCLE: f32 = 0.36;
/// The share of that which outlasts each further cycle.
const LATER_CYCLES: f32 = 0.52;
/// With this share of the scene lit, the afterglow is halved, because it would blur a crowded or scrolling picture.
const CROWDED: f32 = 0.025;

/// Light that would start fainter than this many 256ths is not worth keeping.
const FAINTEST: u32 = 6;

/// Fading light, for each run of the scene.
#[derive(Default)]
pub struct Afterglow {
    light: Vec<PixelRun>,
    /// Whether any of each run's light is left. Empty until the first fade.
    alive: Vec<bool>,
    /// The tiles that hold those runs.
    pub tiles: Tiles,
}

impl Afterglow {
    /// Takes in the light of a scene that was shown `cycles` ago, and fades what is older.
    pub fn fade(&mut self, scene: &SceneBuffer, cycles: u32) {
        if cycles == 0 {
            return;
        }
        if self.alive.is_empty() {
            self.light = vec![PixelRun::default(); scene.runs.len()];
            self.alive = vec![false; scene.runs.len()];
            self.tiles.reset(scene.stride * RUN, scene.height);
        }
        let later = |cycles: u32| LATER_CYCLES.powi(cycles.min(64) as i32) * FULL as f32;
        let kept = Shares::all(later(cycles) as u32);
        let taken = (later(cycles - 1) * FIRST_CYCLE / (1.0 + (scene.crowding / CROWDED).powi(2))) as u32;
        let mut fading = self.tiles.clone();
        if taken >= FAINTEST {
            fading.add(&scene.lit_tiles, 0);
        }
        self.tiles.clear();
        for span in fading.spans() {
            for start in span.pixel_rows(scene.height).map(|y| y * scene.stride) {
                for index in start + span.columns.start..start + span.columns.end {
                    if self.alive[index] | (scene.lit[index] & (taken >= FAINTEST)) {
                        let mut left = Quad::splat(0);
                        for (light, &quad) in self.light[index].iter_mut().zip(&scene.runs[index]) {
                            *light = brighter(Channels::of(*light).scaled(kept), light_of(lingering(quad), taken));
                            left |= *light;
                        }
                        self.alive[index] = any_bits(left);
                    }
                }
            }
            mark_flagged(&mut self.tiles, &span, &self.alive, scene.stride);
        }
    }

    /// Drops all the light.
    pub fn forget(&mut self) {
        for (light, alive) in self.light.iter_mut().zip(&mut self.alive).filter(|(_, alive)| **alive) {
            (*light, *alive) = Default::default();
        }
        self.tiles.clear();
    }

    /// Brightens the scene's run number `index`.
    #[inline(always)]
    pub fn show(&self, run: PixelRun, index: usize) -> PixelRun {
        if self.alive.get(index) != Some(&true) {
            return run;
        }
        let ([a, b, c, d], light) = (run, &self.light[index]);
        [brighter(a, light[0]), brighter(b, light[1]), brighter(c, light[2]), brighter(d, light[3])]
    }
}
