//! Takes out of a way all that it can do without.

use super::way::{Move, beginning, length};

/// What starting the game again counts for, in cycles.
const RESTART_COST: u64 = 4;

struct Shortener<F> {
    way: Vec<Move>,
    arrival: F,
    cycles_left: u64,
}

/// A way that is no longer than `way`, with fewer keys. `arrival` gives the cycle in which a way reaches the goal, if it
/// does. It is handed about `cycles` in all.
pub fn shorten(way: Vec<Move>, cycles: u64, arrival: impl FnMut(&[Move]) -> Option<u64>) -> Vec<Move> {
    let mut shortener = Shortener { way, arrival, cycles_left: cycles };
    loop {
        let before = shortener.way.clone();
        shortener.pass();
        if shortener.way == before {
            return before;
        }
    }
}

impl<F: FnMut(&[Move]) -> Option<u64>> Shortener<F> {
    /// Tries the largest changes first.
    fn pass(&mut self) {
        self.try_to(|way| way.iter_mut().for_each(|it| it.others = 0));
        self.try_to(|way| way.iter_mut().for_each(|it| it.typed = None));
        self.try_to(|way| way.iter_mut().for_each(|it| it.pointer = None));
        let mut span = self.way.len();
        while span > 0 {
            let mut start = 0;
            while start < self.way.len() && self.cycles_left > 0 {
                let part = start..self.way.len().min(start + span);
                if !self.try_to(|way| drop(way.drain(part.clone()))) {
                    self.try_to(|way| way[part].iter_mut().for_each(|it| *it = Move::wait(it.cycles)));
                    start += span;
                }
            }
            span /= 2;
        }
        let changes: [fn(&mut Move); 6] = [
            |it| it.cycles = it.cycles.div_ceil(2),
            |it| it.held[0] = None,
            |it| it.held[1] = None,
            |it| it.held[2] = None,
            |it| it.pointer = None,
            |it| it.typed = None,
        ];
        for place in 0..self.way.len() {
            for change in changes {
                while self.try_to(|way| way.get_mut(place).into_iter().for_each(change)) {}
            }
        }
    }

    /// Makes `change` if the way then still arrives, and says whether it has.
    fn try_to(&mut self, change: impl FnOnce(&mut Vec<Move>)) -> bool {
        if self.cycles_left == 0 {
            return false;
        }
        let mut changed = self.way.clone();
        change(&mut changed);
        if changed == self.way {
            return false;
        }
        let arrival = (self.arrival)(&changed);
        self.cycles_left = self.cycles_left.saturating_sub(arrival.unwrap_or(length(&changed)) + RESTART_COST);
        arrival.map(|cycles| self.way = beginning(&changed, cycles)).is_some()
    }
}
