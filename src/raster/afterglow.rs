//! The light that lines leave behind them for a few cycles.

use super::ink::FULL;
use super::quad::{Channels, Quad, Shares, any_bits, brighter};
use super::scene::{Run, Scene, light_of, lingering};

/// The share of a line's light that is left one cycle after the beam has gone.
const FIRST_CYCLE: f32 = 0.36;
/// The share of that which outlasts each further cycle.
const LATER_CYCLES: f32 = 0.52;
/// With this share of the scene lit, the afterglow is halved: a crowded or scrolling picture would turn to mush.
const CROWDED: f32 = 0.025;

/// Light that would start fainter than this many 256ths is not worth keeping.
const FAINTEST: u32 = 6;

/// Fading light, for each run of the scene.
#[derive(Default)]
pub struct Afterglow {
    light: Vec<Run>,
    /// Whether any of each run's light is left. Empty when none ever was.
    alive: Vec<bool>,
}

impl Afterglow {
    pub fn forget(&mut self) {
        self.light.clear();
        self.alive.clear();
    }

    /// Takes in the light of a scene that was shown `cycles` ago, and fades what is older.
    pub fn fade(&mut self, scene: &Scene, cycles: u32) {
        if cycles == 0 {
            return;
        }
        self.light.resize(scene.lit.len(), Run::default());
        self.alive.resize(scene.lit.len(), false);
        let later = |cycles: u32| LATER_CYCLES.powi(cycles.min(64) as i32) * FULL as f32;
        let kept = Shares::all(later(cycles) as u32);
        let taken = (later(cycles - 1) * FIRST_CYCLE / (1.0 + (scene.crowding / CROWDED).powi(2))) as u32;
        for (index, (alive, &lit)) in self.alive.iter_mut().zip(&scene.lit).enumerate() {
            if *alive | (lit & (taken >= FAINTEST)) {
                let mut left = Quad::splat(0);
                for (light, &quad) in self.light[index].iter_mut().zip(&scene.runs[index]) {
                    *light = brighter(Channels::of(*light).scaled(kept), light_of(lingering(quad), taken));
                    left |= *light;
                }
                *alive = any_bits(left);
            }
        }
    }

    /// Brightens the scene's run number `index`.
    #[inline(always)]
    pub fn show(&self, run: Run, index: usize) -> Run {
        if self.alive.get(index) != Some(&true) {
            return run;
        }
        let ([a, b, c, d], light) = (run, &self.light[index]);
        [brighter(a, light[0]), brighter(b, light[1]), brighter(c, light[2]), brighter(d, light[3])]
    }
}
