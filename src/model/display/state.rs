//! The settings that hold for many items of a list in a row. They are kept beside the items, which thus stay small.

use super::{DisplayList, Item, Point};
use crate::model::color::Color;
use crate::model::geometry::Vec2;

/// A way to combine a colour with what is under it, other than covering that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// The two are added, which brightens.
    Add,
    /// The two are multiplied, which darkens.
    Multiply,
}

impl Blend {
    /// Every one.
    pub const ALL: [Self; 2] = [Self::Add, Self::Multiply];

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Multiply => "multiply",
        }
    }
}

/// How the items from one place in a list on are drawn. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawState {
    /// A corner and the size of the box of the view to which they are confined.
    pub clip: Option<[Point; 2]>,
    /// How their colours combine with what is under them.
    pub blend: Option<Blend>,
    /// The colour that theirs are mixed towards, by as much as its alpha.
    pub tint: Option<Color>,
    /// The place that their camera looks at, zoomed and turned. Knowing it lets the world scroll by whole pixels.
    pub focus: Option<Vec2>,
}

impl DisplayList {
    /// Sets the state of the items that are drawn from now on.
    pub fn set_state(&mut self, state: DrawState) {
        self.states.pop_if(|(first, _)| *first == self.items.len());
        if self.states.last().map_or_else(DrawState::default, |(_, last)| *last) != state {
            self.states.push((self.items.len(), state));
        }
    }

    /// Every item from back to front, in groups that share a state.
    pub fn groups(&self) -> impl Iterator<Item = (DrawState, &[Item])> {
        let starts = [(0, DrawState::default())].into_iter().chain(self.states.iter().copied());
        let ends = self.states.iter().map(|(first, _)| *first).chain([self.items.len()]);
        starts.zip(ends).map(|((start, state), end)| (state, &self.items[start..end]))
    }
}
