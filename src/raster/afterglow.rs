//! The light that lines leave behind them for a few cycles.

use super::ink::{FLEETING, RUN, bytes, bytes_mut, light_of};

/// The share of a line's light that is left one cycle after the beam has gone.
const FIRST_CYCLE: f32 = 0.4;
/// The share of that which outlasts each further cycle.
const LATER_CYCLES: f32 = 0.55;
/// With this share of the scene lit, the afterglow is halved: a crowded or scrolling picture would turn to mush.
const CROWDED: f32 = 0.04;

/// Fading light, for each pixel of the scene.
#[derive(Default)]
pub struct Afterglow {
    /// Empty when there is none.
    light: Vec<u32>,
    /// For each [`RUN`] of `light`, whether any of it is left.
    alive: Vec<bool>,
}

impl Afterglow {
    pub fn forget(&mut self) {
        self.light.clear();
        self.alive.clear();
    }

    /// Takes in the light of a scene that was shown `cycles` ago, and fades what is older.
    pub fn fade(&mut self, scene: &[u32], cycles: u32) {
        if cycles == 0 || scene.is_empty() {
            return;
        }
        self.light.resize(scene.len(), 0);
        self.alive.resize(scene.len().div_ceil(RUN), false);
        let later = |cycles: u32| LATER_CYCLES.powi(cycles.min(64) as i32) * 256.0;
        let crowding = lit_share(scene) / CROWDED;
        let (old, new) = (later(cycles) as u16, (later(cycles - 1) * FIRST_CYCLE / (1.0 + crowding * crowding)) as u16);
        for ((light, run), alive) in self.light.chunks_mut(RUN).zip(scene.chunks(RUN)).zip(&mut self.alive) {
            let fresh = light_of(run, FLEETING);
            if fresh.is_none() && !*alive {
                continue;
            }
            // Rounding down leaves no residue.
            for (light, &fresh) in bytes_mut(light).iter_mut().zip(bytes(&fresh.unwrap_or([0; RUN]))) {
                *light = u8::max(((u16::from(*light) * old) >> 8) as u8, ((u16::from(fresh) * new) >> 8) as u8);
            }
            *alive = light.iter().fold(0, |all, pixel| all | pixel) != 0;
        }
    }

    /// Brightens a row of the picture, which starts at the scene's pixel `start`.
    pub fn show(&self, row: &mut [u32], start: usize) {
        let Some(light) = self.light.get(start..) else { return };
        for (channel, &light) in bytes_mut(row).iter_mut().zip(bytes(light)) {
            *channel = light.max(*channel);
        }
    }
}

/// How much of a scene is lasting light, from 0 to 1, judged by a sample of it.
fn lit_share(scene: &[u32]) -> f32 {
    // A prime step visits every column alike, so a scrolling grid gives a steady answer.
    let sample = scene.iter().step_by(37);
    let count = sample.len();
    let light: u64 = sample.filter(|&pixel| pixel & FLEETING == 0).map(|pixel| u64::from(pixel >> 24)).sum();
    light as f32 / (255.0 * count as f32)
}
