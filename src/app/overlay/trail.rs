//! How a flyer's path through a loop looks.

use std::collections::BTreeMap;

use super::layer::Overlay;
use super::{ACCENT, CAUTION, FAINT, faded};
use crate::model::camera::Camera;
use crate::model::geometry::{Space, Vec2};
use crate::raster::View;

/// A dot stands for every so many cycles, so that their spacing shows the speed.
const DOT_CYCLES: u64 = 10;

/// Draws `path` in one colour up to the cycle `now` and in another after it, over the `ghost` of an older one.
pub fn draw_trail(
    overlay: &mut Overlay,
    [ghost, path]: [&BTreeMap<u64, Vec2>; 2],
    now: u64,
    space: Space,
    view: View,
    camera: Camera,
) {
    for (path, colors) in [(ghost, [faded(FAINT, 0.7); 2]), (path, [CAUTION, ACCENT])] {
        let mut before = None;
        for (cycle, at) in path {
            let at = camera.to_nearest_view(space, *at);
            let shows = (0.0..=space.width).contains(&at.x) && (0.0..=space.height).contains(&at.y);
            let (place, color) =
                (overlay.over(view.to_window([at.x as f32, at.y as f32])), colors[usize::from(*cycle > now)]);
            // A line is left out where the flyer jumps, as it does across an edge.
            if let Some((last_cycle, last_at, last_place)) = before
                && shows
                && last_cycle + 1 == *cycle
                && Vec2::length(at - last_at) < space.width.min(space.height) / 4.0
            {
                overlay.line(last_place, place, color);
            }
            if shows && cycle.is_multiple_of(DOT_CYCLES) {
                overlay.circle(place, 2.5, true, color);
            }
            before = Some((*cycle, at, place));
        }
    }
}
