//! Rings and discs.

use super::budget;
use super::paint::{FULL, Paint};
use super::target::{PixelPoint, Target, centred};
use super::tiles::TILE;

/// Paints what lies between two distances from `at`. With no `inner` distance, that is a disc.
pub fn fill(target: &mut Target, at: PixelPoint, inner: Option<f64>, outer: f64, paint: Paint) {
    let inner = inner.filter(|&inner| inner > 0.0);
    // A speck smaller than a pixel dims instead of shrinking, or it would twinkle as it moved.
    let (outer, strength) = if outer < 0.6 { (0.6, outer / 0.6) } else { (outer, 1.0) };
    // Within this, a ring is empty and a disc is solid.
    let core = inner.unwrap_or(outer) - 0.5;
    let around = |axis: usize, limit| centred(at[axis] - outer - 0.5, at[axis] + outer + 0.5, limit);
    let (columns, rows) = (around(0, target.width), around(1, target.height));
    // A large ring is mostly empty, so only the pixels of its edge are marked.
    let hollow = inner.is_some_and(|inner| inner > 2.0 * TILE as f64);
    if !hollow {
        target.mark(columns, rows.clone(), paint);
    }
    for y in rows {
        let down = y as f64 + 0.5 - at[1];
        let chord = |radius: f64| {
            let half = (radius * radius - down * down).max(0.0).sqrt();
            centred(at[0] - half, at[0] + half, target.width)
        };
        let all = chord(outer + 0.5);
        let middle = if core > down.abs() && strength == 1.0 { chord(core) } else { all.end..all.end };
        if !target.budget.spend(budget::SETUP + all.len().saturating_sub(middle.len()) * budget::MEASURED) {
            return;
        }
        for edge in [all.start..middle.start, middle.end..all.end] {
            if hollow {
                target.mark(edge.clone(), y..y + 1, paint);
            }
            let row = target.row(y);
            for x in edge {
                let over = f64::from(x as i32) + 0.5 - at[0];
                let distance = (over * over + down * down).sqrt();
                let depth = inner.map_or(outer - distance, |inner| (outer - distance).min(distance - inner));
                row[x] = paint
                    .over(row[x], (((depth + 0.5) * strength * f64::from(FULL)) as i32).clamp(0, FULL as i32) as u32);
            }
        }
        if inner.is_none() {
            target.span(y, middle, paint, FULL);
        }
    }
}
