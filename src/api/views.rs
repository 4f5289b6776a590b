//! The cameras that `space.look` sets, and the views that they come to.

use super::Host;
use crate::model::camera::{Camera, Look};
use crate::model::geometry::Vec2;
use crate::model::limits::PLAYERS;

/// The look that players share, and those that they have to themselves.
#[derive(Clone, Default)]
pub struct Looks {
    shared: Look,
    own: [Option<Look>; PLAYERS as usize],
}

impl Looks {
    /// Sets the look of `player`, or the shared one.
    pub fn set(&mut self, player: Option<u8>, look: Look) {
        match player {
            Some(player) => self.own[usize::from(player) - 1] = Some(look),
            None => self.shared = look,
        }
    }

    /// Returns `player`, or everyone, to the shared look.
    pub fn share(&mut self, player: Option<u8>) {
        match player {
            Some(player) => self.own[usize::from(player) - 1] = None,
            None => self.own = Default::default(),
        }
    }

    fn own(&self, player: u8) -> Option<Look> {
        self.own[usize::from(player) - 1]
    }
}

impl Host {
    /// The camera through which `player` sees the game. With none, it is the shared one.
    pub fn look(&self, player: Option<u8>) -> Camera {
        let looks = self.looks.borrow();
        Camera::new(self.space(), player.and_then(|player| looks.own(player)).unwrap_or(looks.shared))
    }

    /// Whose views there are, in the order of the players. None stands for the shared one. There is at least one.
    pub fn views(&self) -> Vec<Option<u8>> {
        let (looks, mut views) = (self.looks.borrow(), Vec::new());
        for player in self.players() {
            let view = looks.own(player).map(|_| player);
            views.extend((!views.contains(&view)).then_some(view));
        }
        if views.is_empty() { vec![None] } else { views }
    }

    /// Where a place in the world appears, in the view that has it nearest to its middle.
    pub(super) fn in_nearest_view(&self, at: Vec2) -> Vec2 {
        let space = self.space();
        let off_middle = |at: &Vec2| (*at - Vec2::new(space.width, space.height) * 0.5).length();
        let places = self.views().into_iter().map(|view| self.look(view).to_nearest_view(space, at));
        // Unlike `min_by` with `total_cmp`, this does not depend on the sign of a NaN, which differs between platforms.
        places.reduce(|best, next| if off_middle(&next) < off_middle(&best) { next } else { best }).unwrap_or(at)
    }
}
