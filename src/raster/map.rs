//! A map's layer is drawn as one sprite for each tile in view, so its tiles meet just as sprites do.

use std::ops::ControlFlow;

use crate::model::display::Item;
use crate::model::map::LayerView;

/// What looking at one cell costs, as [`super::budget`] counts.
const CELL: usize = 4;

/// What looking at the cells of `view` costs, empty or not.
pub fn cost(view: &LayerView) -> usize {
    view.cells().iter().map(|cells| cells.len()).product::<usize>() * CELL
}

/// Gives `draw` each sprite of `view`, which is the figure of `layer`, for as long as it returns true.
pub fn for_each_sprite(view: &LayerView, layer: &Item, mut draw: impl FnMut(&Item) -> bool) {
    _ = view.visit(|picture, place| {
        let sprite =
            Item { figure: picture.figure(place), color: layer.color.times(picture.color), style: layer.style };
        if draw(&sprite) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}
