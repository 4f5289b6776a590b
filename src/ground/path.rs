//! The shortest way from one tile to another, found by A*.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::solid::Body;
use super::surroundings::Surroundings;
use crate::model::geometry::Vec2;

/// The length of a step to the side, and of one to a corner. Their ratio is very nearly the square root of two.
const STRAIGHT: u64 = 985;
const DIAGONAL: u64 = 1393;
/// The four steps to the sides, and then the four to the corners.
const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// The work of looking at one neighbour of a tile.
const NEIGHBOUR_WORK: i64 = 100;

type Cell = [i32; 2];

/// What is known of a tile that has been looked at.
#[derive(Clone, Copy)]
enum Seen {
    Blocked,
    /// The length of the shortest way to it so far, and which of [`STEPS`] ends that way.
    Open(u64, u8),
}

/// The middles of the tiles on a shortest way between two places, with both ends. The way crosses no tile that has part
/// of a solid in it, though it may begin or end in the free part of one. With `diagonal` it may step to a corner, where
/// both tiles beside that corner are open.
pub fn shortest_path(around: &mut Surroundings, from: Vec2, to: Vec2, diagonal: bool) -> Option<Vec<Vec2>> {
    let grid = around.grid;
    let mut end = |at| grid.cell(at).filter(|_| around.holder(Body::new(at, Vec2::default())).is_none());
    let (start, goal) = (end(from)?, end(to)?);
    let estimate = |[column, row]: Cell| {
        let [across, down] = [column.abs_diff(goal[0]), row.abs_diff(goal[1])].map(u64::from);
        STRAIGHT * (across + down) - if diagonal { (2 * STRAIGHT - DIAGONAL) * across.min(down) } else { 0 }
    };
    let mut seen = HashMap::from([(goal, Seen::Open(u64::MAX, 0)), (start, Seen::Open(0, 0))]);
    // Of two ways that promise the same length, the one that has come further is tried first.
    let mut queue = BinaryHeap::from([(Reverse(0), 0, start)]);
    loop {
        let (_, length, cell) = queue.pop().filter(|_| !around.is_spent())?;
        if cell == goal {
            break;
        }
        let mut is_open = [false; STEPS.len()];
        for (number, step) in STEPS.iter().enumerate().take(if diagonal { 8 } else { 4 }) {
            let next = [cell[0] + step[0], cell[1] + step[1]];
            if !grid.has(next) || number >= 4 && !(is_open[number - 4] && is_open[(number - 3) % 4]) {
                continue;
            }
            around.add_work(NEIGHBOUR_WORK);
            let known = seen.entry(next).or_insert_with(|| {
                let tile = Body { at: grid.area(next).middle(), half: grid.tile * 0.5 };
                around.holder(tile).map_or(Seen::Open(u64::MAX, 0), |_| Seen::Blocked)
            });
            let Seen::Open(best, _) = *known else { continue };
            is_open[number] = true;
            let length = length + if number < 4 { STRAIGHT } else { DIAGONAL };
            if length < best {
                *known = Seen::Open(length, number as u8);
                queue.push((Reverse(length + estimate(next)), length, next));
            }
        }
    }
    let before = |cell: &Cell| match seen[cell] {
        Seen::Open(1.., number) => Some([0, 1].map(|axis| cell[axis] - STEPS[usize::from(number)][axis])),
        _ => None,
    };
    let mut way: Vec<Vec2> = std::iter::successors(Some(goal), before).map(|cell| grid.area(cell).middle()).collect();
    way.reverse();
    Some(way)
}
