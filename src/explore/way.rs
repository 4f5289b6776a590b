//! A way through a game: what a player does from its start, as a list of moves.

use rand::Rng;

use crate::model::input::{Input, PlayerInput};
use crate::model::manifest::Manifest;

/// What a move may type.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABZ0123456789 ";

/// What the player does for some cycles. The default is nothing, for none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Move {
    pub cycles: u16,
    /// The actions that are down, by their places among the game's.
    pub held: [Option<u16>; 3],
    /// How many players are here beside the first. The actions are dealt out among all, from the last player down.
    pub others: u8,
    /// Where the mouse goes, and what is typed, in the first of those cycles.
    pub pointer: Option<[i16; 2]>,
    pub typed: Option<u8>,
}

impl Move {
    /// Touches nothing for `cycles`.
    pub fn wait(cycles: u16) -> Self {
        Self { cycles, ..Self::default() }
    }
}

/// How many cycles `moves` take.
pub fn length(moves: &[Move]) -> u64 {
    moves.iter().map(|it| u64::from(it.cycles)).sum()
}

/// The first `cycles` of `moves`.
pub fn beginning(moves: &[Move], mut cycles: u64) -> Vec<Move> {
    let cut = |whole: &Move| {
        let kept = cycles.min(whole.cycles.into());
        cycles -= kept;
        (kept > 0).then_some(Move { cycles: kept as u16, ..*whole })
    };
    moves.iter().map_while(cut).collect()
}

/// A number from 0 to just below `count`, or 0.
pub fn below(count: usize, dice: &mut impl Rng) -> usize {
    ((u64::from(dice.next_u32()) * count as u64) >> 32) as usize
}

/// What a player can do in one game.
#[derive(Clone)]
pub struct Repertoire {
    /// Each action, and whether the mouse works it.
    actions: Vec<(String, bool)>,
    view: [usize; 2],
    players: u8,
}

impl Repertoire {
    /// The actions and the view of this game.
    pub fn of(manifest: &Manifest) -> Self {
        let is_clicked = |keys: &[String]| keys.iter().any(|key| key.starts_with("mouse_"));
        let actions = manifest.keys.iter().map(|(action, keys)| (action.clone(), is_clicked(keys)));
        let view = [manifest.space.width, manifest.space.height].map(|side| side.min(i16::MAX.into()) as usize);
        Self { actions: actions.take(u16::MAX.into()).collect(), view, players: manifest.players }
    }

    /// How many actions there are.
    pub fn size(&self) -> usize {
        self.actions.len()
    }

    /// The input of each cycle of `next`, which follows the move `last` and the cycle `frame`.
    pub fn inputs(&self, last: Move, next: Move, frame: u64) -> impl Iterator<Item = Input> + use<> {
        let names = |of: Move, number: u8| {
            let dealt = of.held.into_iter().zip((1..=of.others + 1).rev().cycle());
            let mut names = Vec::new();
            for action in dealt.filter_map(|(action, owner)| action.filter(|_| owner == number)) {
                let name = &self.actions[usize::from(action)].0;
                names.extend((!names.contains(name)).then(|| name.clone()));
            }
            names
        };
        let players = |before: Move| -> Vec<_> {
            let player = |number| PlayerInput::scripted(number, names(next, number), &names(before, number));
            (1..=next.others + 1).map(player).collect()
        };
        let typed = next.typed.map(char::from).into_iter().collect();
        let (mut first, holding) = (Input { typed, ..Input::timed(frame + 1, players(last)) }, players(next));
        first.players[0].pointer = next.pointer;
        let rest = (2..=u64::from(next.cycles)).map(move |cycle| Input::timed(frame + cycle, holding.clone()));
        std::iter::once(first).chain(rest)
    }

    /// The input of each cycle of a way from the game's start.
    pub fn inputs_of_way(&self, way: &[Move]) -> impl Iterator<Item = Input> {
        let (mut last, mut frame) = (Move::default(), 0);
        way.iter().flat_map(move |next| {
            let inputs = self.inputs(last, *next, frame);
            (last, frame) = (*next, frame + u64::from(next.cycles));
            inputs
        })
    }

    /// A few taps. The first is of the action whose turn it is, so that each is soon tried.
    pub fn taps(&self, turn: usize, dice: &mut impl Rng) -> Vec<Move> {
        let mut moves = Vec::new();
        let gap = [1, 1, 1, 12][below(4, dice)];
        for action in [turn % self.size().max(1), below(self.size(), dice), below(self.size(), dice)] {
            moves.extend([Move::wait(gap), self.holding([Some(action), None, None], 1, dice)]);
        }
        moves.push(Move::wait(1));
        moves
    }

    /// A second or two of play in which keys are held, or now and then ten seconds.
    pub fn play(&self, dice: &mut impl Rng) -> Vec<Move> {
        let (count, shortest) = if below(16, dice) == 0 { (12, 8) } else { (7, 2) };
        let mut held = [None; 3];
        let has_company = self.players > 1 && below(3, dice) == 0;
        let others = if has_company { 1 + below(usize::from(self.players) - 1, dice) as u8 } else { 0 };
        let next = |_| {
            for (action, odds_against) in held.iter_mut().zip([1, 3, 7]) {
                if below(3, dice) > 0 {
                    *action = (below(odds_against + 2, dice) < 2).then(|| below(self.size(), dice));
                }
            }
            Move { others, ..self.holding(held, shortest << below(5, dice), dice) }
        };
        (0..count).map(next).collect()
    }

    fn holding(&self, held: [Option<usize>; 3], cycles: u16, dice: &mut impl Rng) -> Move {
        let held = held.map(|action| action.filter(|action| *action < self.size()));
        let points = held.iter().flatten().any(|action| self.actions[*action].1) || below(4, dice) == 0;
        let pointer = points.then(|| self.view.map(|side| below(side, dice) as i16));
        let typed = (below(4, dice) == 0).then(|| LETTERS[below(LETTERS.len(), dice)]);
        Move { cycles, held: held.map(|action| action.map(|action| action as u16)), others: 0, pointer, typed }
    }
}
