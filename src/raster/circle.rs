//! Rings and discs.

use super::budget;
use super::ink::{FULL, Ink};
use super::surface::{Spot, Surface, centred};

/// Inks what lies between two distances from `at`. With no `inner` distance, that is a disc.
pub fn fill(surface: &mut Surface, at: Spot, inner: Option<f64>, outer: f64, ink: Ink) {
    let inner = inner.filter(|&inner| inner > 0.0);
    // A speck smaller than a pixel dims instead of shrinking, or it would twinkle as it moved.
    let (outer, strength) = if outer < 0.6 { (0.6, outer / 0.6) } else { (outer, 1.0) };
    // Within this, a ring is empty and a disc is solid.
    let core = inner.unwrap_or(outer) - 0.5;
    for y in centred(at[1] - outer - 0.5, at[1] + outer + 0.5, surface.height) {
        let down = y as f64 + 0.5 - at[1];
        let chord = |radius: f64| {
            let half = (radius * radius - down * down).max(0.0).sqrt();
            centred(at[0] - half, at[0] + half, surface.width)
        };
        let all = chord(outer + 0.5);
        let middle = if core > down.abs() && strength == 1.0 { chord(core) } else { all.end..all.end };
        if !surface.budget.spend(budget::SETUP + all.len().saturating_sub(middle.len()) * budget::MEASURED) {
            return;
        }
        let row = surface.row(y);
        for edge in [all.start..middle.start, middle.end..all.end] {
            for x in edge {
                let over = f64::from(x as i32) + 0.5 - at[0];
                let distance = (over * over + down * down).sqrt();
                let depth = inner.map_or(outer - distance, |inner| (outer - distance).min(distance - inner));
                row[x] = ink
                    .over(row[x], (((depth + 0.5) * strength * f64::from(FULL)) as i32).clamp(0, FULL as i32) as u32);
            }
        }
        if inner.is_none() {
            surface.span(y, middle, ink, FULL);
        }
    }
}
