//! A list that lays the views of several players side by side.

use std::sync::Arc;

use super::{DisplayList, Figure};
use crate::model::color::Color;

/// What shows between the views.
const BETWEEN: Color = Color([0x2a, 0x2e, 0x38, 0xff]);
/// How much of a view's width that takes.
const GAP: f32 = 1.0 / 128.0;

impl DisplayList {
    /// The `lists` of the `views` in rows, each at its own size, with the first in the top left corner. One is left as
    /// it is.
    pub fn side_by_side(views: Vec<Option<u8>>, mut lists: Vec<Self>) -> Self {
        if lists.len() == 1 {
            return lists.remove(0);
        }
        let columns = (lists.len() - 1).isqrt() + 1;
        let (size, gap) = (lists[0].size, (lists[0].size[0] * GAP).ceil());
        let corner = |cell: [usize; 2]| [0, 1].map(|axis| cell[axis] as f32 * (size[axis] + gap));
        let whole = corner([columns, lists.len().div_ceil(columns)]).map(|side| side - gap);
        let mut all = Self { views, background: BETWEEN, pixel_art: lists[0].pixel_art, ..Self::new(whole) };
        for (index, list) in lists.into_iter().enumerate() {
            let at = corner([index % columns, index / columns]);
            all.push(Figure::Nested { list: Arc::new(list), at, size }, Color::WHITE);
        }
        all
    }

    /// Each view that it holds, with its player. A list of one view is that view, and is taken to be shared.
    pub fn each_view(&self) -> Vec<(Option<u8>, &Self)> {
        let nested = self.views.iter().zip(&self.items).filter_map(|(player, item)| match &item.figure {
            Figure::Nested { list, .. } => Some((*player, &**list)),
            _ => None,
        });
        if self.views.is_empty() { vec![(None, self)] } else { nested.collect() }
    }

    /// What `player` sees on a screen of their own: their view, or else the shared one, or else all that there are.
    pub fn seen_by(&self, player: Option<u8>) -> &Self {
        let find = |wanted| self.each_view().into_iter().find(|(owner, _)| *owner == wanted).map(|(_, list)| list);
        player.and_then(|_| find(player).or_else(|| find(None))).unwrap_or(self)
    }
}
