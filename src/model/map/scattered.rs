//! Things that lie anywhere, kept so that those in an area are found without looking at the rest.

use std::collections::BTreeMap;

use crate::model::area::Area;
use crate::model::geometry::Vec2;

/// The side in pixels of the smallest squares that things are sorted into, and how many times larger each next size is.
const SMALLEST: f64 = 128.0;
const GROWTH: f64 = 16.0;

/// By row and column, the things whose top left corner is in each square. None is larger than a square.
type Squares = BTreeMap<[i32; 2], Vec<usize>>;

/// Things, each with the area that it takes up.
#[derive(Debug)]
pub struct Scattered<T> {
    list: Vec<(Area, T)>,
    /// For each size of square, smallest first.
    tiers: Vec<Squares>,
}

impl<T> Default for Scattered<T> {
    fn default() -> Self {
        Self { list: Vec::new(), tiers: Vec::new() }
    }
}

fn sides() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(SMALLEST), |side| Some(side * GROWTH))
}

fn square_of(at: Vec2, side: f64) -> [i32; 2] {
    [at.y, at.x].map(|along| (along / side).floor().clamp(-1e9, 1e9) as i32)
}

impl<T> Scattered<T> {
    /// Adds `thing`, which takes up a finite area.
    pub fn push(&mut self, area @ Area { low, high }: Area, thing: T) {
        let longest = (high.x - low.x).max(high.y - low.y);
        let Some((tier, side)) = sides().enumerate().take(32).find(|(_, side)| longest <= *side) else { return };
        self.tiers.resize_with(self.tiers.len().max(tier + 1), Squares::new);
        self.tiers[tier].entry(square_of(low, side)).or_default().push(self.list.len());
        self.list.push((area, thing));
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those that meet or touch `area`, in the order that they were added.
    pub fn within(&self, area @ Area { low, high }: Area) -> impl Iterator<Item = &T> {
        let meets = |index: &&usize| self.list[**index].0.overlaps(area);
        let mut found: Vec<usize> = Vec::new();
        for (squares, side) in self.tiers.iter().zip(sides()) {
            let ([top, left], [bottom, right]) = (square_of(low - Vec2::new(side, side), side), square_of(high, side));
            let mut from = [top, left];
            while let Some((&[row, column], things)) = squares.range(from..).next().filter(|(at, _)| at[0] <= bottom) {
                if (left..=right).contains(&column) {
                    found.extend(things.iter().filter(meets));
                }
                from = if column < right { [row, left.max(column + 1)] } else { [row + 1, left] };
            }
        }
        found.sort_unstable();
        found.into_iter().map(|index| &self.list[index].1)
    }
}
