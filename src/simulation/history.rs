//! The events that have led to the present, less those that a rewind has undone.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Event;
use super::undone::Undone;
use crate::model::input::Input;

/// The inputs of this many cycles are packed together.
const PAGE: u64 = 64;

/// A moment between two events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// How many cycles have run.
    pub frame: u64,
    /// How many other events have come since the last of them.
    pub others: usize,
}

impl Position {
    /// The moment just after the cycle `frame`.
    pub fn at(frame: u64) -> Self {
        Self { frame, others: 0 }
    }

    /// The moment after `event`.
    pub fn after(self, event: &Event) -> Self {
        match event {
            Event::Cycle(_) => Self::at(self.frame + 1),
            _ => Self { others: self.others + 1, ..self },
        }
    }
}

/// The inputs of up to [`PAGE`] cycles, packed, since a game can be left running for days.
#[derive(Default)]
struct InputChunk {
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

/// Every event since the oldest one that is still kept.
#[derive(Default)]
pub struct History {
    pages: VecDeque<InputChunk>,
    /// The frame that the first page follows.
    first: u64,
    /// For each frame, the events other than cycles that follow it.
    others: BTreeMap<u64, Vec<Event>>,
    /// The moment after each event that inserted a coin.
    coins: BTreeSet<Position>,
    start: Position,
    end: Position,
}

impl History {
    /// No events yet, for a game that stands at `frame`.
    pub fn starting_at(frame: u64) -> Self {
        Self { first: frame, start: Position::at(frame), end: Position::at(frame), ..Self::default() }
    }

    /// The moment before the first event that it ever had.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The moment after the last event.
    pub fn end(&self) -> Position {
        self.end
    }

    /// Adds an event. `new_coin` is whether it inserted a coin.
    pub fn push(&mut self, event: &Event, new_coin: bool) {
        let before = self.end;
        self.end = before.after(event);
        self.coins.extend(new_coin.then_some(self.end));
        let Event::Cycle(input) = event else {
            return self.others.entry(before.frame).or_default().push(event.clone());
        };
        if (before.frame - self.first).is_multiple_of(PAGE) {
            self.pages.back_mut().into_iter().for_each(|full| full.bytes.shrink_to_fit());
            self.pages.push_back(InputChunk::default());
        }
        let page = self.pages.back_mut().expect("a page has been begun");
        page.starts.push(page.bytes.len() as u32);
        postcard::to_io(input, &mut page.bytes).expect("writing to memory cannot fail");
    }

    /// The input of the cycle that follows `frame`.
    fn input_after(&self, frame: u64) -> Option<Input> {
        let index = frame.checked_sub(self.first)?;
        let page = self.pages.get((index / PAGE) as usize)?;
        postcard::from_bytes(&page.bytes[*page.starts.get((index % PAGE) as usize)? as usize..]).ok()
    }

    /// The event that follows `position`.
    pub fn event_after(&self, position: Position) -> Option<Event> {
        let other = self.others.get(&position.frame).and_then(|events| events.get(position.others));
        other.cloned().or_else(|| self.input_after(position.frame).map(Event::Cycle))
    }

    /// The moment that stands for `frame`: just after its cycle, or after a coin that went in before the next.
    pub fn position_at(&self, frame: u64) -> Position {
        let start = Position::at(frame);
        self.coins.range(start..Position::at(frame + 1)).next_back().copied().unwrap_or(start)
    }

    /// The moment before the event that led to `position`, which is not the beginning.
    pub fn position_before(&self, Position { frame, others }: Position) -> Position {
        match others.checked_sub(1) {
            Some(others) => Position { frame, others },
            None => Position { frame: frame - 1, others: self.others.get(&(frame - 1)).map_or(0, Vec::len) },
        }
    }

    /// The moment at which the coin went in that is running at `position`.
    pub fn coin_before(&self, position: Position) -> Position {
        self.coins.range(..=position).next_back().copied().unwrap_or(self.start)
    }

    /// Drops the events after `position`, and returns what of them can be played forward again.
    pub fn cut(&mut self, position: Position) -> Undone {
        let mut edits = VecDeque::new();
        for (frame, events) in self.others.range(position.frame..) {
            for event in events.iter().skip(if *frame == position.frame { position.others } else { 0 }) {
                if let Event::Edit(edit) = event {
                    edits.push_back((*frame, edit.clone()));
                }
            }
        }
        let inputs = (position.frame..self.end.frame).filter_map(|frame| self.input_after(frame)).collect();
        let coins = self.coins.split_off(&Position { others: position.others + 1, ..position }).len();
        self.others.split_off(&(position.frame + 1));
        self.others.entry(position.frame).and_modify(|events| events.truncate(position.others));
        self.pages.truncate((position.frame - self.first).div_ceil(PAGE) as usize);
        let kept = ((position.frame - self.first) % PAGE) as usize;
        if let Some(page) = self.pages.back_mut().filter(|page| (1..page.starts.len()).contains(&kept)) {
            page.bytes.truncate(page.starts[kept] as usize);
            page.starts.truncate(kept);
        }
        self.end = position;
        Undone { inputs, edits, coins }
    }

    /// Frees what it can of the events before `frame`.
    pub fn forget_before(&mut self, frame: u64) {
        let pages = frame.saturating_sub(self.first) / PAGE;
        self.pages.drain(..pages as usize);
        self.first += pages * PAGE;
        self.others = self.others.split_off(&frame);
        self.coins = self.coins.split_off(&Position::at(frame));
    }
}
